"""The shapes that rooms take from the walls round them."""

from functools import lru_cache
from typing import NamedTuple

import shapely

from rmwidgets._core.caching import Keyed
from rmwidgets._maps.geometry import shapes
from rmwidgets._maps.geometry.shapes import Area
from rmwidgets._maps.grid import Point
from rmwidgets._maps.layers import Plan, stamp

CRACK = 0.02
"""Half the widest gap between two walls that counts as shut, in hexes. A room's shape ends so far short."""
OPEN_AIR = 3
"""The radius of a room that no walls enclose, in hexes."""
_ROCK = "k"


class FloorPlan(NamedTuple):
    """Each room's shape by its key, and the keys of those that no walls enclose."""

    rooms: dict[str, Area]
    unwalled: frozenset[str] = frozenset()


def floor_plan(plan: Plan) -> FloorPlan:
    """Rooms that share their walls divide the floor by whose point is nearest."""
    doors = [(door.start, door.end) for door in plan.doors.values()]
    points = {key: room.at for key, room in plan.rooms.items()}
    # Opening a door changes the map's stamp, but no room's shape.
    return _shapes(Keyed(stamp(plan.grid, plan.size, plan.walls, doors, plan.terrain, points), plan))


@lru_cache(maxsize=8)
def _shapes(keyed: Keyed[Plan]) -> FloorPlan:
    plan, grid = keyed.value, keyed.value.grid
    if grid.overland or not plan.rooms:
        return FloorPlan(
            {key: shapes.of_hexes(grid, [grid.hex_at(room.at)]) for key, room in plan.rooms.items()}
        )
    sheet, floors = shapely.box(0, 0, *plan.size), _floors(plan)
    tree, sharing = shapely.STRtree(floors), dict[int, dict[str, Point]]()
    for key, room in plan.rooms.items() if floors else ():
        sharing.setdefault(int(tree.nearest(shapely.Point(room.at))), {})[key] = room.at
    found: dict[str, Area] = dict.fromkeys(plan.rooms, shapes.NOWHERE)
    unwalled = set()
    for number, points in sharing.items():
        floor = floors[number]
        outdoors = (
            floor.area > sheet.area / 2 and floor.intersection(sheet.boundary).length > sheet.length / 4
        )
        for key, cell in _nearest_to(points, sheet).items():
            found[key] = shapes.common(floor, cell)
            if outdoors:
                unwalled.add(key)
                found[key] = shapes.common(
                    found[key], shapes.disc(grid, grid.hex_at(points[key]), OPEN_AIR + 0.3)
                )
            shapely.prepare(found[key])
    return FloorPlan(found, frozenset(unwalled))


def _floors(plan: Plan) -> list[shapely.Polygon]:
    """The pieces into which walls, doors and rock cut the sheet."""
    lines = [*plan.walls.values(), *((door.start, door.end) for door in plan.doors.values())]
    width = CRACK * plan.grid.hex_pixels
    solid = shapely.buffer(
        [shapely.LineString(each) for each in lines], width, cap_style="square", join_style="mitre"
    )
    rock = [
        (n, int(row))
        for row, each in plan.terrain.items()
        for n, letter in enumerate(each, 1)
        if letter == _ROCK
    ]
    barriers = shapes.union([*solid, shapes.of_hexes(plan.grid, rock)])
    return list(shapely.get_parts(shapes.without(shapely.box(0, 0, *plan.size), barriers)))


def _nearest_to(points: dict[str, Point], sheet: shapely.Polygon) -> dict[str, Area]:
    if len(set(points.values())) == 1:
        return dict.fromkeys(points, sheet)
    cells = shapely.get_parts(
        shapely.voronoi_polygons(shapely.MultiPoint(list(points.values())), extend_to=sheet)
    )
    tree = shapely.STRtree(cells)
    return {key: cells[int(tree.nearest(shapely.Point(at)))] for key, at in points.items()}
