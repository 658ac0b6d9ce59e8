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

from rmwidgets._maps.files import images
from rmwidgets._maps.grid import Grid, Point

Array = NDArray[np.floating]

_LONGEST = 1800
_MIN_HEX_PIXELS = 10
"""The smallest hex to look for, in pixels of the scaled picture."""
_MAX_FREQUENCY = 0.36
"""Cycles a pixel. Little of a line is left above this frequency."""
_STEP = 1.0003
_SHOULDER = 30
"""Steps to either side of a peak that belong to it."""
_STRETCH = 1.25
_MIN_LIKENESS = 0.13
"""Art alone comes to a likeness of 0.1 at most, and perfect hexes to about 0.5."""


def find(picture: bytes, size: Point, a: Point, b: Point) -> Grid | None:
    """Find a printed grid with a center near each click. The result's columns and rows are not set."""
    lines = _fine_detail(images.scaled(picture, _LONGEST))
    zoom = size[0] / lines.shape[1], size[1] / lines.shape[0]
    widest = min((1.3 * math.dist(a, b) + 8) / min(zoom), min(lines.shape) / 1.5)
    if widest <= _MIN_HEX_PIXELS:
        return None
    spectrum = _spectrum(lines)
    best, found = 0.0, None
    for pointy in (False, True):
        for pitch in _pitches(spectrum.T if pointy else spectrum, widest):
            tile = _mean_tile(lines.T if pointy else lines, pitch)
            likeness, center = _match_hex(tile, pitch)
            (x, y), (dx, dy) = (center[::-1], pitch[::-1]) if pointy else (center, pitch)
            grid = Grid(pointy=pointy, origin=(x * zoom[0], y * zoom[1]), pitch=(dx * zoom[0], dy * zoom[1]))
            miss = max(math.dist(click, grid.center(grid.hex_at(click))) for click in (a, b))
            # A third of the true pitch makes hexes too, but much fainter ones.
            strength = likeness * float(tile.std())
            if likeness > _MIN_LIKENESS and miss < 0.35 * max(grid.pitch) and strength > best:
                best, found = strength, grid
    return found


def _fine_detail(image: Image.Image) -> Array:
    """The picture's fine detail, with bold strokes of the art counting for no more than faint ones."""
    gray = image.convert("L")
    detail = np.asarray(gray, np.float32) - np.asarray(gray.filter(ImageFilter.GaussianBlur(3)), np.float32)
    limit = 4 + float(np.percentile(np.abs(detail[::3, ::3]), 90))
    return np.clip(detail, -limit, limit)


def _spectrum(lines: Array) -> Array:
    """Log strength by frequency down and across, from 0 to 1/2. Only what slants both ways counts."""
    # Padding samples the spectrum finely enough that no peak falls between two samples.
    height, width = (256 * math.ceil(1.5 * side / 256) for side in lines.shape)
    strength = np.abs(np.fft.rfft2(lines, (height, width)))
    down = np.arange(height // 2 + 1)
    both = np.minimum(strength[down], strength[-down])
    return np.asarray(np.log(both + both.mean() + 1e-9))


def _pitches(spectrum: Array, widest: float) -> Iterator[Point]:
    """The likeliest pitches. Level sides repeat every dy/2 down; slanted ones every 2dx/3 and dy."""
    heights = _log_range(_MIN_HEX_PIXELS, widest)
    likely = []
    for level, dy in _peaks(spectrum, heights, np.zeros_like(heights), 2 / heights, count=16):
        regular = dy * math.sqrt(3) / 2
        steps = _log_range(regular / _STRETCH, regular * _STRETCH)
        for slanted, dx in _peaks(spectrum, steps, 1.5 / steps, np.full_like(steps, 1 / dy), count=1):
            likely.append((min(level, slanted), dx, dy))
    for _, dx, dy in sorted(likely, reverse=True)[:4]:
        yield dx, dy


def _log_range(low: float, high: float) -> Array:
    return np.asarray(np.exp(np.arange(math.log(low), math.log(high), math.log(_STEP))))


def _peaks(
    spectrum: Array, pitches: Array, across: Array, down: Array, *, count: int
) -> Iterator[tuple[float, float]]:
    """The best scores and their pitches. A pitch scores by how far its harmonics stand above the gaps."""
    multiples = np.clip(_MAX_FREQUENCY // np.hypot(across, down), 1, 40).astype(int)
    rows, columns = down * 2 * (spectrum.shape[0] - 1), across * 2 * (spectrum.shape[1] - 1)

    def at(times: NDArray[np.number], where: slice = slice(None)) -> Array:
        row, column = (np.rint(times * bins[where]).astype(int) for bins in (rows, columns))
        return np.asarray(spectrum[row, column])

    times = np.arange(1, multiples.max(initial=1) + 1)[:, np.newaxis]
    # Past its last multiple, a frequency's peak and gap are the same place, and cancel.
    scores = (at(np.minimum(times, multiples)) - at(np.minimum(times - 0.5, multiples))).sum(axis=0)
    scores /= np.sqrt(multiples)
    for _ in range(min(count, math.ceil(len(scores) / (2 * _SHOULDER)))):
        n = int(scores.argmax())
        near = slice(max(0, n - _SHOULDER), n + _SHOULDER)
        # The middle of a peak is finer than the spectrum's own steps.
        strength = at(times[: multiples[n]], near).sum(axis=0)
        weights = np.maximum(strength - strength.max() + 0.3 * np.ptp(strength), 1e-9)
        yield float(scores[n]), float(np.average(pitches[near], weights=weights))
        scores[near] = -np.inf


def _mean_tile(lines: Array, pitch: Point) -> Array:
    """The mean of the picture's tiles, each two columns wide and one row high."""
    for period in (pitch[1], 2 * pitch[0]):
        bins = int(period)
        where = ((np.arange(len(lines)) + 0.5) / period % 1 * bins).astype(int)
        lines = np.stack([lines[where == n].sum(axis=0) / max(1, (where == n).sum()) for n in range(bins)]).T
    return lines


def _match_hex(tile: Array, pitch: Point) -> tuple[float, Point]:
    """How well a tile matches a hex, judged by the faintest pair of sides, and where the center is."""
    height, width = tile.shape
    waves = np.fft.rfft2(_normalize(tile))
    sides = (np.fft.rfft2(_normalize(way)).conj() for way in _draw_sides(width, height))
    matches = np.array([np.fft.irfft2(waves * side, tile.shape) for side in sides])
    # The lines may be lighter than the art or darker.
    likeness = np.maximum(matches.min(axis=0), -matches.max(axis=0))
    y, x = divmod(int(likeness.argmax()), width)
    return float(likeness[y, x]), (x / width * 2 * pitch[0], y / height * pitch[1])


def _normalize(levels: Array) -> Array:
    levels = levels - levels.mean()
    return np.asarray(levels / (np.linalg.norm(levels) + 1e-9))


def _draw_sides(width: int, height: int) -> Iterator[Array]:
    """Three pictures of a tile with a hex's center on its corner, each with the sides that run one way."""
    fine = 4
    grid = Grid(origin=(0, 0), pitch=(fine * width / 2, fine * height))
    for way in range(3):
        image = Image.new("L", (fine * width, fine * height))
        for place in product(range(4), range(3)):
            ImageDraw.Draw(image).line(grid.corners(place)[way : way + 2], 255, fine + 1)
        yield np.asarray(image.reduce(fine), np.float32)
