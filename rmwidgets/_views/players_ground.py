"""The ground as the players' screen is sent it: only what they have seen, and nothing that is secret."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

import shapely
from msgspec.structs import replace

from rmwidgets._maps import fog, map_state
from rmwidgets._maps.geometry import shapes
from rmwidgets._maps.geometry.shapes import Area
from rmwidgets._maps.grid import Grid, Hex, Point
from rmwidgets._maps.layers import Door, Wall
from rmwidgets._views import hex_map
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import GroundView, Mark

_ON_THE_WALL = 0.03
"""A wall within so many hexes of explored ground has been seen."""


def ground(game: Snapshot, seen: set[Hex] | None) -> GroundView:
    """`seen` is None where there is no fog."""
    full, plan = hex_map.ground(game, keyed=False), map_state.plan(game.state)
    grid, hex_of = plan.grid, map_state.ground(game.state).hex_of
    whole, explored = fog.whole_hexes(plan.seen), fog.explored(plan, _ON_THE_WALL)

    def on_whole_hex(point: Point) -> bool:
        """What is just behind a wall may lie on a hex that is in view."""
        return grid.hex_at(point) in whole and hex_of(point) in whole

    def is_seen(point: Point) -> bool:
        return seen is None or hex_of(point) in whole or shapes.holds(fog.explored(plan), point)

    # A picture shows its own walls and doors, and one of its closed doors may be a secret one.
    hidden = [(each.start, each.end) for each in plan.doors.values() if each.secret]
    walls = [] if full.pictured else [*plan.walls.values(), *hidden]
    doors = [
        Door(each.start, each.end, each.open, window=each.window)
        for each in plan.doors.values()
        if each.open or not (full.pictured or each.secret)
    ]
    marks = [
        Mark("trap", "trap", each.at, spent=not each.armed)
        for each in plan.traps.values()
        if each.status != "hidden"
    ]
    marks += [
        Mark("stairs", "way on", each.at)
        for each in plan.stairs.values()
        if not (full.pictured or grid.overland)
    ]
    walls = _seamless(walls) if hidden else walls
    if seen is not None:
        stretches = (each for wall in walls for each in _stretches(wall, grid)) if whole else ()
        walls = [
            *(each for each in stretches if _borders_seen(on_whole_hex, grid, *each)),
            *_within(explored, walls, grid),
        ]
        doors = [
            each
            for each in doors
            if shapes.holds(explored, each.middle) or _borders_seen(on_whole_hex, grid, each.start, each.end)
        ]
    terrain = plan.terrain if seen is None else _explored_terrain(plan.terrain, seen)
    return replace(
        full,
        walls={str(n): wall for n, wall in enumerate(walls)},
        doors={str(n): door for n, door in enumerate(doors)},
        labels={
            str(n): each
            for n, each in enumerate(
                each for each in plan.labels.values() if not each.secret and is_seen(each.at)
            )
        },
        terrain=terrain,
        kinds=hex_map.terrain_kinds(terrain, overland=grid.overland),
        marks=[each for each in marks if is_seen(each.at)],
    )


def _seamless(walls: list[Wall]) -> list[Wall]:
    """The same lines with no joint where a secret door is."""
    if not walls:
        return []
    lines = shapely.set_precision(shapely.MultiLineString(walls), 0.1)
    merged = shapely.get_parts(shapely.line_merge(lines).simplify(0.15).normalize())
    return [tuple(map(tuple, shapely.get_coordinates(each).round(1).tolist())) for each in merged]


def _within(area: Area, walls: list[Wall], grid: Grid) -> list[Wall]:
    """The walls' parts in an area, without the stubs of those that only meet it from behind."""
    if area.is_empty or not walls:
        return []
    lines = [each for each in map(shapely.LineString, walls) if area.intersects(each)]
    parts = shapely.get_parts(shapely.get_parts(shapely.intersection(lines, area))) if lines else ()
    least = 3 * _ON_THE_WALL * grid.hex_pixels
    return [
        tuple(map(tuple, shapely.get_coordinates(each).round(1).tolist()))
        for each in parts
        if each.length > least
    ]


def _explored_terrain(terrain: dict[str, str], seen: set[Hex]) -> dict[str, str]:
    rows = {
        row: "".join(each if (column, int(row)) in seen else " " for column, each in enumerate(letters, 1))
        for row, letters in terrain.items()
    }
    return {row: letters.rstrip() for row, letters in sorted(rows.items()) if letters.strip()}


def _borders_seen(is_seen: Callable[[Point], bool], grid: Grid, a: Point, b: Point) -> bool:
    """Whether a short stretch of wall has a seen hex on either side of it."""
    start, end = complex(*a), complex(*b)
    aside = 0.3j * grid.hex_pixels * (end - start) / (abs(end - start) or 1)
    spots = ((start + end) / 2 + way * aside for way in (-1, 1))
    return any(is_seen((spot.real, spot.imag)) for spot in spots)


def _stretches(wall: Wall, grid: Grid) -> Iterator[tuple[Point, Point]]:
    """A wall in pieces of at most a hex, so that only the pieces in view need be sent."""
    for a, b in pairwise(wall):
        count = min(2000, math.ceil(math.dist(a, b) / grid.hex_pixels))
        stops = [(a[0] + (b[0] - a[0]) * n / count, a[1] + (b[1] - a[1]) * n / count) for n in range(count)]
        yield from pairwise([*stops, b])
