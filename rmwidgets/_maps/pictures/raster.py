"""Finding which hex each pixel of a scaled map lies in, and which pixels the fog covers."""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw

from rmwidgets._maps import fog
from rmwidgets._maps.files.images import Pixels
from rmwidgets._maps.grid import Grid, Hex, Point
from rmwidgets._maps.layers import GLIMPSED, Plan
from rmwidgets._maps.map_state import marked


def hex_array(grid: Grid) -> NDArray[np.uint8]:
    """A zero for each hex, by [row, column], with a border that stands for everything off the grid."""
    return np.zeros((grid.rows + 2, grid.columns + 2), np.uint8)


@lru_cache(maxsize=3)
def pixel_hexes(grid: Grid, size: Point, pixels: Pixels) -> NDArray[np.int32]:
    """Each pixel's hex, as an index into a flattened `hex_array`. There is a border of one extra pixel."""
    x, y = (
        ((np.arange(-1, pixels[n] + 1) + 0.5) * size[n] / pixels[n] - grid.origin[n]) / grid.pitch[n] + 1
        for n in (0, 1)
    )
    x, y = x[np.newaxis, :], y[:, np.newaxis]
    across, along = (y, x) if grid.pointy else (x, y)
    # The odd lines of hexes have their centers in rectangles, and so have the even ones: take the nearer.
    places, gaps = [], []
    for parity, shift in ((1, 0), (0, -0.5 if grid.odd else 0.5)):
        line, step = 2 * np.rint((across - parity) / 2) + parity, np.rint(along - shift)
        gaps.append((0.75 * (across - line) ** 2).astype("f") + ((along - shift - step) ** 2).astype("f"))
        column, row = (step, line) if grid.pointy else (line, step)
        column, row = column.clip(0, grid.columns + 1), row.clip(0, grid.rows + 1)
        places.append(row.astype(np.int32) * (grid.columns + 2) + column.astype(np.int32))
    return np.where(gaps[0] <= gaps[1], places[0], places[1])


def fog_mask(plan: Plan, pixels: Pixels, seen: Collection[Hex], corner: Point = (0, 0)) -> Image.Image:
    """A mask of all that is not explored. The plan may be of a part of the map, which begins at `corner`."""
    glimpsed = {place for place, letter in marked(plan.seen).items() if letter == GLIMPSED}
    mask = _hex_mask(plan.grid, plan.size, pixels, [each for each in seen if each not in glimpsed])
    if not plan.explored:
        return mask
    zoom, shaped = np.divide(pixels, plan.size), Image.new("1", pixels, 1)
    pen = ImageDraw.Draw(shaped)
    # An island may lie within a hole, so the largest is drawn first.
    parts = shapely.get_parts(fog.explored(plan, fog.WALL_FACE))
    for part in sorted(parts, key=lambda each: -each.envelope.area):
        for n, ring in enumerate(shapely.get_rings(part)):
            pen.polygon(((shapely.get_coordinates(ring) - corner) * zoom).ravel().tolist(), int(n > 0), 1)
    return ImageChops.logical_and(mask, shaped)


def _hex_mask(grid: Grid, size: Point, pixels: Pixels, seen: Collection[Hex]) -> Image.Image:
    """A mask of every pixel that is not wholly within the seen hexes."""
    if not seen:
        return Image.new("1", pixels, 1)
    places = np.fromiter(chain.from_iterable(seen), int).reshape(-1, 2)
    places = places[((places >= 1) & (places <= (grid.columns, grid.rows))).all(axis=1)]
    known = hex_array(grid)
    known[places[:, 1], places[:, 0]] = 1
    clear = known.take(pixel_hexes(grid, size, pixels))
    # A pixel on a hex's edge has some of the color from beyond it, so the fog grows by one all round.
    clear = clear[:-2] & clear[1:-1] & clear[2:]
    clear = clear[:, :-2] & clear[:, 1:-1] & clear[:, 2:]
    return Image.fromarray(clear == 0)
