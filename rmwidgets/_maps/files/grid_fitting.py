"""Laying a grid over a picture."""

import math
from itertools import product

from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._maps.files import grid_detection
from rmwidgets._maps.grid import MAX_SIDE, Grid, Hex, Point

LINE_SPACING = math.sqrt(3) / 2
"""From one line of regular hexes to the next, in widths of a hex."""

_MIN_CLICK_DISTANCE = 8
_MIN_HEXES_ALONG = 6
_MAX_STRETCH = 1.5
_EPSILON = 1e-6


def covering(size: Point, *, width: float, pointy: bool = False, through: Point | None = None) -> Grid:
    """Regular hexes, `width` pixels from side to side, that cover a picture. One is centered on `through`."""
    if not 0.001 <= width <= 1_000_000:
        raise RulesError(f"A hex cannot be {width:g} pixels wide.")
    corner = (width * LINE_SPACING / 3, width / 2)
    pitch = _regular_pitch(width, pointy)
    return lattice(size, pitch, pointy=pointy, through=through or (corner[::-1] if pointy else corner))


def lattice(size: Point, pitch: Point, *, through: Point, pointy: bool = False) -> Grid:
    """The grid that covers a picture with hexes of this pitch, one of them centered on `through`."""
    if not all(map(math.isfinite, through)):
        raise RulesError(f"{through} is not a place on the picture.")
    (x, y), (dx, dy) = (through[::-1], pitch[::-1]) if pointy else (through, pitch)
    # Worked out for flat hexes, which reach 2/3 of the pitch to each side and 1/2 up and down.
    back = math.ceil(x / dx + 2 / 3 - _EPSILON) - 1
    down = y / dy + back / 2
    down -= math.ceil(down - 1 / 2 - _EPSILON)
    origin = (x - back * dx, down * dy)
    grid = Grid(pointy=pointy, odd=down > _EPSILON, origin=origin[::-1] if pointy else origin, pitch=pitch)
    return _extend_to_cover(grid, size)


def fit(size: Point, picture: bytes | None, a: Point, b: Point, hexes: tuple[Hex, Hex] | None = None) -> Grid:
    """The grid of a picture with printed hexes, from clicks on the centers of two of them.

    Given their numbers as `hexes`, it goes exactly through the clicks. Otherwise it follows the printed
    lines, and if there are none it takes the two hexes for neighbours.
    """
    if not all(abs(n) <= 1_000_000 for n in (*a, *b)):
        raise RulesError("Click the centers of two hexes on the picture.")
    if math.dist(a, b) < _MIN_CLICK_DISTANCE:
        raise RulesError("Those clicks are too close together. Click the centers of two different hexes.")
    printed = grid_detection.find(picture, size, a, b) if picture else None
    if hexes:
        return _fit_numbered(size, a, b, hexes, printed)
    if printed:
        return lattice(size, printed.pitch, pointy=printed.pointy, through=printed.origin)
    if _MIN_HEXES_ALONG * math.dist(a, b) > max(size):
        raise RulesError(
            "No printed hexes were found there, and those clicks are too far apart for neighbours. "
            "Click the centers of two hexes that touch."
        )
    # Flat hexes have neighbours at 30° and 90° from the horizontal, and pointy ones at 0° and 60°.
    degrees = math.degrees(math.atan2(abs(b[1] - a[1]), abs(b[0] - a[0])))
    return covering(size, width=math.dist(a, b), pointy=round(degrees / 30) % 2 == 0, through=a)


def _fit_numbered(size: Point, a: Point, b: Point, hexes: tuple[Hex, Hex], printed: Grid | None) -> Grid:
    if hexes[0] == hexes[1]:
        raise RulesError("Those are the same hex. Give the numbers of two different hexes.")
    layouts = product([printed.pointy] if printed else [False, True], [False, True])
    blanks = [Grid(pointy=pointy, odd=odd, origin=(0, 0), pitch=(1, 1)) for pointy, odd in layouts]
    grids = [grid for blank in blanks if (grid := _pin_hexes(blank, a, b, hexes, printed))]
    if not grids:
        raise RulesError("Those hexes cannot lie where they were clicked. Check their columns and rows.")

    def misfit(grid: Grid) -> float:
        stretch = _stretch(grid.pitch, printed.pitch if printed else _regular_pitch(1, grid.pointy))
        return round(stretch + math.dist(grid.center(hexes[0]), a) / min(grid.pitch), 6)

    grid = min(grids, key=misfit)
    # Numbers start at 1. A margin may go without hexes, but not a part with room for a whole line of them.
    if min(x for x, _ in grid.corners((0, 1))) >= 0 or min(y for _, y in grid.corners((1, 0))) >= 0:
        return lattice(size, grid.pitch, pointy=grid.pointy, through=grid.origin)
    return _extend_to_cover(grid, size)


def _pin_hexes(blank: Grid, a: Point, b: Point, hexes: tuple[Hex, Hex], printed: Grid | None) -> Grid | None:
    """Stretch a grid whose pitch is 1 to put two hexes on two points, if it still looks like hexes then."""
    (ax, ay), (bx, by) = map(blank.center, hexes)
    shape = printed.pitch if printed else _regular_pitch(1, blank.pointy)
    # Two hexes in one line say nothing of the pitch across it, which then keeps its proportion.
    width = math.dist(a, b) / math.hypot((bx - ax) * shape[0], (by - ay) * shape[1])
    dx = (b[0] - a[0]) / (bx - ax) if ax != bx else width * shape[0]
    dy = (b[1] - a[1]) / (by - ay) if ay != by else width * shape[1]
    if min(dx, dy) <= 0 or _stretch((dx, dy), shape) > _MAX_STRETCH:
        return None
    origin = ((a[0] + b[0] - (ax + bx) * dx) / 2, (a[1] + b[1] - (ay + by) * dy) / 2)
    grid = replace(blank, origin=origin, pitch=(dx, dy))
    return grid if grid.hex_at(a) == tuple(hexes[0]) else None


def _extend_to_cover(grid: Grid, size: Point) -> Grid:
    """Give a grid as many columns and rows as it takes to reach the picture's far edges."""
    along = 1 if grid.odd else 1 / 2
    reach = (along, 2 / 3) if grid.pointy else (2 / 3, along)
    columns, rows = (
        max(1, math.ceil((size[n] - grid.origin[n]) / grid.pitch[n] + reach[n] - _EPSILON)) for n in (0, 1)
    )
    if max(columns, rows) > MAX_SIDE:
        raise RulesError(f"That makes {columns:,} by {rows:,} hexes, and the most is {MAX_SIDE} each way.")
    return replace(grid, columns=columns, rows=rows)


def _regular_pitch(width: float, pointy: bool) -> Point:
    return (width, width * LINE_SPACING) if pointy else (width * LINE_SPACING, width)


def _stretch(pitch: Point, shape: Point) -> float:
    """How much two pitches differ in proportion: 1 if not at all, and otherwise more."""
    ratio = (pitch[0] / shape[0]) / (pitch[1] / shape[1])
    return max(ratio, 1 / ratio)
