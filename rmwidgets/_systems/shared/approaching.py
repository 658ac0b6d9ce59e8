"""Finding a way to a foe on the map, round walls and through shut doors."""

from collections.abc import Sequence

from rmwidgets._core import requests
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._maps import map_state, scene
from rmwidgets._maps.geometry.pathfinding import Route
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.layers import DOORS
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.shared.map_drawing import distance_to_segment
from rmwidgets._systems.shared.tokens import ground_for

_LONGEST = 4 * map_state.FARTHEST


def route(state: State, name: str, goal: Hex, *, opens_doors: bool) -> Sequence[Hex]:
    """The hexes to a goal. If there is no way, one who `opens_doors` goes to the first door."""
    start = state[TOKENS, name].hex
    if found := ground_for(state, name).path(start, goal, limit=_LONGEST) or _for_one_hex(state, start, goal):
        return found.hexes
    return _to_a_door(state, name, goal)[:-1] if opens_doors else ()


def _for_one_hex(state: State, start: Hex, goal: Hex) -> Route | None:
    """A body that is too large for the way follows it as far as it fits."""
    return map_state.ground(state).path(start, goal, limit=_LONGEST)


def opening(state: State, name: str, target: str, *, opens_doors: bool) -> Request | None:
    """The request to open the door that it stands at, if that is the only way to its target."""
    tokens = state.all(TOKENS)
    if not (opens_doors and state.all(DOORS) and name in tokens and target in tokens):
        return None
    start, goal = tokens[name].hex, tokens[target].hex
    if map_state.ground(state).path(start, goal, limit=_LONGEST):
        return None
    way = _to_a_door(state, name, goal)
    # It may reach past a companion who stands in front of the door.
    crowded = len(way) == 3 and any(token.hex == way[1] for token in tokens.values())
    if len(way) != 2 and not crowded:
        return None
    return requests.open_door(door_between(state, *way[-2:]), name)


def door_between(state: State, here: Hex, there: Hex) -> str:
    """The key of the shut door that bars a step."""
    (x, y), (far_x, far_y) = map(scene.scene(state).grid.center, (here, there))
    sill = ((x + far_x) / 2, (y + far_y) / 2)
    shut = {
        key: distance_to_segment(sill, door.start, door.end)
        for key, door in state.all(DOORS).items()
        if not (door.open or door.window)
    }
    return min(sorted(shut), key=shut.__getitem__)


def _to_a_door(state: State, name: str, goal: Hex) -> Sequence[Hex]:
    """The way as far as the hex beyond the first shut door. One who lies hidden leaves doors alone."""
    if state[ROSTER, name].hidden or all(door.open for door in state.all(DOORS).values()):
        return ()
    start = state[TOKENS, name].hex
    through = map_state.ground(state, doors="unbarred").path(start, goal, limit=_LONGEST)
    if through is None:
        return ()
    this_side = map_state.ground(state).reach(start, through.cost)
    for n, there in enumerate(through.hexes[1:], 2):
        if there not in this_side:
            return through.hexes[:n]
    return ()
