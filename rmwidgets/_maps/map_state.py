"""Reading and changing the map in a game's state: its plan and its ground."""

import re
import weakref
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, Literal

from msgspec.structs import replace

from rmwidgets._core.caching import Keyed, Lazy, cached
from rmwidgets._core.state import Part, State
from rmwidgets._maps.geometry.ground import Ground
from rmwidgets._maps.grid import Hex, Point
from rmwidgets._maps.layers import BOARD, DOORS, LAYERS, TERRAIN, WALLS, Board, Plan, stamp
from rmwidgets._maps.scene import SCENE, scene

FARTHEST = 60
"""The longest path that is searched for, in hexes. It is more than anyone covers in a round."""


Doors = Literal["open", "unbarred", "known", "all"]
_BARRING: dict[Doors, tuple[str, ...]] = {
    "unbarred": ("a window", "secret", "locked", "stuck"),
    "known": ("a window", "secret"),
    "all": ("a window",),
}


def board(state: State) -> Board:
    return state[BOARD, ""]


def plan(state: State) -> Plan:
    layers: dict[str, Any] = {field: dict(state.all(part)) for field, part in LAYERS.items()}
    return Plan(scene(state).grid, board(state), **layers)


def put_plan(state: State, new: Plan) -> None:
    """Replace the state's map with a plan."""
    state.update(SCENE, "", grid=new.grid)
    state.put(BOARD, "", new.board)
    for field, part in LAYERS.items():
        values = getattr(new, field)
        for key in [*state.all(part), *values]:
            state.write(part.name, key, values.get(key) or None)


def restamp(state: State) -> None:
    """Give the map a new stamp after a change, so that cached results are not reused."""
    state.update(BOARD, "", stamp=stamp(board(state).stamp, state.changes()))


def ground(state: State, *, doors: Doors = "open", flying: bool = False, across: int = 1) -> Ground:
    """The map's `Ground`, cached because it is slow to build.

    `doors` says which of them let one through. To one who is `flying`, all terrain but solid rock is open.
    """
    return _grounds(state)[doors, flying, across]


@cached(BOARD, SCENE)
def _grounds(state: State) -> dict[tuple[Doors, bool, int], Ground]:
    keyed = Keyed((board(state).stamp, scene(state).grid), weakref.proxy(state))
    return Lazy(lambda kind: _ground(keyed, *kind))


@lru_cache(maxsize=16)
def _ground(state: Keyed[State], doors: Doors, flying: bool, across: int) -> Ground:
    sealed = _extend_edge_walls(plan(state.value))
    if flying:
        sealed = replace(
            sealed, terrain={row: re.sub("[^k]", " ", each) for row, each in sealed.terrain.items()}
        )
    if doors == "open":
        return Ground(sealed, across)
    shut = {key: door for key, door in sealed.doors.items() if door.barred in _BARRING[doors]}
    # This is only for paths, and so outlives the opening of a door that it has open anyway.
    bare = Plan(sealed.grid, walls=sealed.walls, doors=shut, terrain=sealed.terrain)
    return _bare_ground(Keyed(stamp(bare), bare), across)


@lru_cache(maxsize=8)
def _bare_ground(plan: Keyed[Plan], across: int) -> Ground:
    return Ground(plan.value, across)


def _extend_edge_walls(plan: Plan) -> Plan:
    """Extend walls that reach the picture's edge, or the hexes overhanging it would be a way round them."""
    if plan.board.size is None:
        return plan
    corners = {point for wall in plan.walls.values() for point in wall}
    corners.update(point for door in plan.doors.values() for point in (door.start, door.end))
    spurs = [
        (corner, beyond)
        for corner in sorted(corners)
        for beyond in _points_beyond_edge(corner, plan.board.size, 2 * max(plan.grid.pitch))
    ]
    return replace(plan, walls=plan.walls | {f"spur {n}": spur for n, spur in enumerate(spurs)})


def _points_beyond_edge(point: Point, size: Point, reach: float) -> Iterator[Point]:
    """For each edge of the picture within a pixel of `point`, the point `reach` pixels outside it."""
    x, y = point
    if not 1 < x < size[0] - 1:
        yield x + (reach if x > 1 else -reach), y
    if not 1 < y < size[1] - 1:
        yield x, y + (reach if y > 1 else -reach)


def obstructed(state: State) -> bool:
    """Whether the map has anything that could stand in the way."""
    return bool(state.all(WALLS) or state.all(DOORS) or state.all(TERRAIN))


def marked(rows: Mapping[str, str]) -> dict[Hex, str]:
    """The letters of a layer, by hex."""
    return {
        (column, int(row)): letter
        for row, letters in rows.items()
        for column, letter in enumerate(letters, 1)
        if letter != " "
    }


def with_marks(rows: Mapping[str, str], hexes: Iterable[Hex], letter: str) -> dict[str, str]:
    """The rows of a layer that hold these hexes, with `letter` written on each of the hexes."""
    edited: dict[str, list[str]] = {}
    for column, row in hexes:
        letters = edited.get(str(row)) or edited.setdefault(str(row), list(rows.get(str(row), "")))
        letters += " " * (column - len(letters))
        letters[column - 1] = letter
    return {row: "".join(letters).rstrip() for row, letters in edited.items()}


def mark(state: State, part: Part[str], hexes: Iterable[Hex], letter: str) -> None:
    for row, letters in with_marks(state.all(part), hexes, letter).items():
        state.put(part, row, letters)
