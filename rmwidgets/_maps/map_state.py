"""Reading and changing the map in a game's state: its plan, its ground, and what the party can see."""

import re
import weakref
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.caching import Keyed
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import Part, State
from rmwidgets._maps.geometry.ground import Ground
from rmwidgets._maps.grid import Hex, Point
from rmwidgets._maps.layers import BOARD, DOORS, LABELS, SEEN, TERRAIN, WALLS, Board, Plan, stamp
from rmwidgets._maps.scene import SCENE, TOKENS, scene

FARTHEST = 60
"""The longest path that is searched for, in hexes. It is more than anyone covers in a round."""


def board(state: State) -> Board:
    return state[BOARD, ""]


def plan(state: State) -> Plan:
    return Plan(
        scene(state).grid,
        board(state),
        walls=dict(state.all(WALLS)),
        doors=dict(state.all(DOORS)),
        labels=dict(state.all(LABELS)),
        terrain=dict(state.all(TERRAIN)),
        seen=dict(state.all(SEEN)),
    )


def put_plan(state: State, new: Plan) -> None:
    """Replace the state's map with a plan."""
    state.update(SCENE, "", grid=new.grid)
    state.put(BOARD, "", new.board)
    layers: tuple[tuple[Part[Any], Mapping[str, object]], ...] = (
        (WALLS, new.walls),
        (DOORS, new.doors),
        (LABELS, new.labels),
        (TERRAIN, new.terrain),
        (SEEN, new.seen),
    )
    for part, values in layers:
        for key in [*state.all(part), *values]:
            state.write(part.name, key, values.get(key) or None)


def restamp(state: State) -> None:
    """Give the map a new stamp after a change, so that cached results are not reused."""
    state.update(BOARD, "", stamp=stamp(board(state).stamp, state.changes()))


def ground(state: State, *, doors: bool = True, flying: bool = False) -> Ground:
    """The map's `Ground`, cached because it is slow to build.

    With `doors=False`, every door is open. To one who is `flying`, all terrain but solid rock is open.
    """
    return _ground(Keyed((board(state).stamp, scene(state).grid), weakref.proxy(state)), doors, flying)


@lru_cache(maxsize=8)
def _ground(state: Keyed[State], doors: bool, flying: bool) -> Ground:
    sealed = _extend_edge_walls(plan(state.value))
    if flying:
        sealed = replace(
            sealed, terrain={row: re.sub("[^k]", " ", each) for row, each in sealed.terrain.items()}
        )
    return Ground(sealed if doors else replace(sealed, doors={}))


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


def in_sight(state: State) -> set[Hex]:
    """What the party can see from where it stands."""
    members, sight = state.all(ROSTER), board(state).sight
    eyes = {
        token.hex
        for name, token in state.all(TOKENS).items()
        if members[name].ours and not members[name].reserve
    }
    return set().union(*(ground(state).visible(eye, sight) for eye in eyes))


def explore(state: State) -> None:
    """If the fog lifts by sight, mark whatever the party can see as seen."""
    if board(state).fog == "sight":
        mark(state, SEEN, in_sight(state), "#")
