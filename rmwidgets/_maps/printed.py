"""Finding the hexes that are printed on a picture.

The sides of flat hexes run three ways, and each way they lie on evenly spaced lines. However faint, such
lines put a row of evenly spaced peaks in the picture's spectrum, and the spacing gives the pitch. Cutting
the picture into tiles of that pitch and adding them up then cancels the art and leaves the hexes, which
shows where they are and whether they are hexes at all. Pointy hexes are flat ones in the mirrored picture.
"""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from rmwidgets._core.grid import Grid, Point
from rmwidgets._maps import images

Array = NDArray[np.floating]

_LONGEST = 1800
_NARROWEST = 10
"""The smallest hex to look for, in pixels of the scaled picture."""
_FINEST = 0.36
"""Cycles a pixel. Little of a line is left above this frequency."""
_STEP = 1.0003
_STRETCH = 1.25
_CONVINCING = 3.0


def find(picture: bytes, size: Point, a: Point, b: Point) -> Grid | None:
    """Printed hexes with a center near each click. The result has their shape and place, but no extent."""
    lines = _lines(images.scaled(picture, _LONGEST))
    if min(lines.shape) < 3 * _NARROWEST:
        return None
    zoom = size[0] / lines.shape[1], size[1] / lines.shape[0]
    widest = min(1.4 * math.dist(a, b) / min(zoom), min(lines.shape) / 1.5)
    spectrum = _spectrum(lines)
    best, found = _CONVINCING, None
    for pointy in (False, True):
        for pitch in _pitches(spectrum.T if pointy else spectrum, widest):
            clarity, center = _located(_folded(lines.T if pointy else lines, pitch), pitch)
            (x, y), (dx, dy) = (center[::-1], pitch[::-1]) if pointy else (center, pitch)
            grid = Grid(pointy=pointy, origin=(x * zoom[0], y * zoom[1]), pitch=(dx * zoom[0], dy * zoom[1]))
            miss = max(math.dist(click, grid.center(grid.hex_at(click))) for click in (a, b))
            if clarity > best and miss < 0.35 * max(grid.pitch):
                best, found = clarity, grid
    return found


def _lines(image: Image.Image) -> Array:
    """The picture's fine detail, with bold strokes of the art counting for no more than faint ones."""
    gray = image.convert("L")
    detail = np.asarray(gray, np.float32) - np.asarray(gray.filter(ImageFilter.GaussianBlur(3)), np.float32)
    limit = 2 + 2 * float(np.median(np.abs(detail[::3, ::3])))
    return np.clip(detail, -limit, limit)


def _spectrum(lines: Array) -> Array:
    """Log strength by frequency down and across, from 0 to 1/2. Only what slants both ways counts."""
    # Padding samples the spectrum finely enough that no peak falls between two samples.
    height, width = (256 * math.ceil(1.5 * side / 256) for side in lines.shape)
    strength = np.abs(np.fft.rfft2(lines, (height, width)))
    down = np.arange(height // 2 + 1)
    both = np.minimum(strength[down], strength[-down])
    return np.asarray(np.log(both + 0.2 * both.mean() + 1e-9))


def _pitches(spectrum: Array, widest: float) -> Iterator[Point]:
    """The likeliest few. Level sides repeat every dy/2 down; slanted ones every 2dx/3 across and dy down."""
    heights = _range(_NARROWEST, widest)
    level = _comb(spectrum, np.zeros_like(heights), 2 / heights)
    likely = []
    for n in _peaks(level, 16):
        dy = float(heights[n])
        regular = dy * math.sqrt(3) / 2
        steps = _range(regular / _STRETCH, regular * _STRETCH)
        slanted = _comb(spectrum, 1.5 / steps, np.full_like(steps, 1 / dy))
        likely.append((min(level[n], slanted.max()), float(steps[slanted.argmax()]), dy))
    for _, dx, dy in sorted(likely, reverse=True)[:3]:
        yield dx, dy


def _range(low: float, high: float) -> Array:
    return np.asarray(np.exp(np.arange(math.log(low), math.log(high), math.log(_STEP))))


def _comb(spectrum: Array, across: Array, down: Array) -> Array:
    """For each frequency, how far its multiples stand above the gaps between them."""
    teeth = np.clip(_FINEST // np.hypot(across, down), 1, 40)
    rows, columns = (2 * (side - 1) for side in spectrum.shape)

    def at(multiple: float) -> Array:
        times = np.minimum(multiple, teeth)  # Past the last tooth, a tooth and its gap cancel.
        return spectrum[
            np.rint(times * down * rows).astype(int), np.rint(times * across * columns).astype(int)
        ]

    total = sum(at(n) - at(n - 0.5) for n in range(1, int(teeth.max(initial=1)) + 1))
    return np.asarray(total / np.sqrt(teeth))


def _peaks(scores: Array, count: int) -> Iterator[int]:
    """The highest, leaving out each one's shoulders."""
    left = scores.copy()
    for _ in range(min(count, len(left))):
        n = int(left.argmax())
        left[max(0, n - 30) : n + 30] = -np.inf
        yield n


def _folded(lines: Array, pitch: Point) -> Array:
    """The mean of the picture's tiles, each two columns wide and one row high."""
    for period in (pitch[1], 2 * pitch[0]):
        bins = int(period)
        where = ((np.arange(len(lines)) + 0.5) / period % 1 * bins).astype(int)
        lines = np.stack([lines[where == n].sum(axis=0) / max(1, (where == n).sum()) for n in range(bins)]).T
    return np.asarray(lines - lines.mean())


def _located(tile: Array, pitch: Point) -> tuple[float, Point]:
    """How clearly a tile shows the faintest of a hex's three pairs of sides, and where a center is."""
    height, width = tile.shape
    waves = np.fft.rfft2(tile)
    matches = np.array(
        [np.fft.irfft2(waves * np.fft.rfft2(sides).conj(), tile.shape) for sides in _sides(width, height)]
    )
    matches /= matches.std(axis=(1, 2), keepdims=True) + 1e-9
    # The lines may be lighter than the art or darker.
    clarity = np.maximum(matches.min(axis=0), -matches.max(axis=0))
    y, x = divmod(int(clarity.argmax()), width)
    return float(clarity[y, x]), (x / width * 2 * pitch[0], y / height * pitch[1])


def _sides(width: int, height: int) -> Iterator[Array]:
    """Three pictures of a tile with a hex's center on its corner, each with the sides that run one way."""
    fine = 4
    grid = Grid(origin=(0, 0), pitch=(fine * width / 2, fine * height))
    for way in range(3):
        image = Image.new("L", (fine * width, fine * height))
        for place in product(range(4), range(3)):
            ImageDraw.Draw(image).line(grid.corners(place)[way : way + 2], 255, fine + 1)
        yield np.asarray(image.reduce(fine), np.float32)
