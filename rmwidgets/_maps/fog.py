"""What the party has explored: its hexes, and its exact shape."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import shapely

from rmwidgets._core.state import State
from rmwidgets._maps import light, map_state
from rmwidgets._maps.geometry import shapes
from rmwidgets._maps.geometry.shapes import Area
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.layers import EXPLORED, GLIMPSED, SEEN, WHOLE, Plan
from rmwidgets._maps.scene import scene

_TILE = 10
"""The side of a tile of `EXPLORED`, in hexes."""
_SMOOTHING = 0.01  # Hexes.
WALL_FACE = 0.1
"""How far into a wall the players see, in hexes. That shows a wall that is painted on a picture."""


@lru_cache(maxsize=2048)
def _read(text: str) -> Area:
    shape = (
        shapely.from_wkt(text, on_invalid="ignore") if text.startswith(("POLYGON", "MULTIPOLYGON")) else None
    )
    if shape is None:
        return shapes.NOWHERE
    return shapes.area_of(shape if shape.is_valid else shapely.make_valid(shape))


@lru_cache(maxsize=256)
def _roughly(text: str, hex_pixels: float) -> Area:
    """A tile with what smoothing may have taken off it, so that the same view never writes it twice."""
    area = shapes.grown(_read(text), 2 * _SMOOTHING * hex_pixels + 0.1)
    shapely.prepare(area)
    return area


def _write(state: State, tile: str, area: Area) -> None:
    smooth = area.simplify(_SMOOTHING * scene(state).grid.hex_pixels)
    rounded = shapes.area_of(shapely.set_precision(smooth, 0.1))
    state.put(EXPLORED, tile, "" if rounded.is_empty else shapely.to_wkt(rounded, rounding_precision=1))


def _tiles(state: State, area: Area) -> Iterator[tuple[str, Area]]:
    """The area's part of each tile, as far as the map goes."""
    grid = scene(state).grid
    side, (width, height) = round(_TILE * grid.hex_pixels) or 1, map_state.board(state).size or grid.extent
    left, top, right, bottom = area.bounds
    for x in range(int(max(0, left) // side), int(min(right, width) // side) + 1):
        for y in range(int(max(0, top) // side), int(min(bottom, height) // side) + 1):
            box = shapely.box(x * side, y * side, min(width, (x + 1) * side), min(height, (y + 1) * side))
            if box.area and not (part := shapes.common(area, box)).is_empty:
                yield f"{x} {y}", part


def explore(state: State, passed: Iterable[light.Sight] = ()) -> None:
    """If the fog lifts by sight, lift it from what the party sees, and from what it `passed` on its way."""
    if map_state.board(state).fog != "sight":
        return
    plan, sights = map_state.ground(state).plan, dict.fromkeys([*passed, light.sight(state)])
    area = shapes.union([each.area for each in sights])
    if plan.grid.overland or len(sights) == 1:
        hexes = set().union(*(each.hexes for each in sights))
    else:
        hexes = shapes.hexes_in(plan, area)
    rows = state.all(SEEN)
    new = [(column, row) for column, row in hexes if not rows.get(str(row), "")[column - 1 : column].strip()]
    map_state.mark(state, SEEN, new, WHOLE if plan.grid.overland else GLIMPSED)
    for tile, part in () if area.is_empty else _tiles(state, area):
        if not _roughly(before := state[EXPLORED, tile], plan.grid.hex_pixels).covers(part):
            _write(state, tile, shapes.union([_read(before), part]))


def forget(state: State, hexes: list[Hex]) -> None:
    """Bring the fog back over some hexes."""
    map_state.mark(state, SEEN, hexes, " ")
    if state.all(EXPLORED):
        hidden = shapes.of_hexes(scene(state).grid, hexes)
        for tile, text in list(state.all(EXPLORED).items()):
            if _read(text).intersects(hidden):
                _write(state, tile, shapes.without(_read(text), hidden))


def outlines(tiles: Mapping[str, str]) -> list[shapes.Ring]:
    """The explored area, tile by tile, which is quick."""
    return [ring for text in tiles.values() for ring in _outline(text)]


@lru_cache(maxsize=2048)
def _outline(text: str) -> list[shapes.Ring]:
    return shapes.rings(_read(text))


def explored(plan: Plan, margin: float = 0) -> Area:
    """The explored area in one piece, with a margin in hexes."""
    return _joined(tuple(sorted(plan.explored.values())), margin * plan.grid.hex_pixels)


@lru_cache(maxsize=16)
def _joined(tiles: tuple[str, ...], margin: float) -> Area:
    area = (
        shapes.grown(_joined(tiles, 0), margin) if margin else shapes.union([_read(each) for each in tiles])
    )
    shapely.prepare(area)
    return area


def whole_hexes(rows: Mapping[str, str]) -> set[Hex]:
    """The hexes that are clear from side to side, whatever walls run through them."""
    return {place for place, letter in map_state.marked(rows).items() if letter == WHOLE}
