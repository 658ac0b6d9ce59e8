"""The hexes that combatants fill, how high they are, and how far apart."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from rmwidgets._core import roster
from rmwidgets._core.caching import Lazy, cached
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import Part, State
from rmwidgets._maps import map_state
from rmwidgets._maps.grid import Arc, Hex
from rmwidgets._maps.scene import SCENE, TOKENS, scene, turn


class Height(Struct, frozen=True, omit_defaults=True):
    """How many hexes above the ground. One who is not `flying` stands on something.

    One who is `borne` is kept up only by an effect, such as a spell.
    """

    hexes: float
    flying: bool = False
    borne: bool = False


HEIGHTS = Part("height", Height)
# Every system keeps its sheets under this name, and each says how many hexes it is `across`.
_SHEETS: Part[Any] = Part("sheet", object)


@cached(_SHEETS, ROSTER)
def _large(state: State) -> dict[str, int]:
    """How wide each is who is wider than a hex. A rider is as wide as its mount."""
    widths = {name: sheet.across for name, sheet in state.all(_SHEETS).items()}
    widths |= {rider: widths.get(mount, 1) for mount, rider in roster.riders(state).items()}
    return {name: width for name, width in widths.items() if width > 1}


def across(state: State, name: str) -> int:
    return _large(state).get(name, 1)


def filled(state: State, name: str, place: Hex | None = None) -> Sequence[Hex]:
    """The hexes that a combatant on the map fills, or would fill in that place."""
    place, width = place or state[TOKENS, name].hex, _large(state).get(name)
    return map_state.ground(state).filled(place, width) if width else (place,)


def taken(state: State, mover: str, stands: Callable[[str], bool]) -> dict[Hex, str]:
    """Who stands on each hex, other than a mover and whatever moves with it."""
    tokens, own = state.all(TOKENS), (mover, roster.mount_of(state, mover), roster.riders(state).get(mover))
    others = (name for name in roster.present(state) if name in tokens and name not in own and stands(name))
    large = _large(state)
    return {
        at: name for name in others for at in (filled(state, name) if name in large else (tokens[name].hex,))
    }


def height(state: State, name: str) -> float:
    """In hexes. A rider is as high as its mount."""
    heights = state.all(HEIGHTS)
    aloft = heights.get(roster.mount_of(state, name) or name) if heights else None
    return aloft.hexes if aloft else 0


def flies(state: State, name: str) -> bool:
    heights = state.all(HEIGHTS)
    aloft = heights.get(roster.mount_of(state, name) or name) if heights else None
    return aloft is not None and aloft.flying


def flat_gap(state: State, name: str, other: str, place: Hex | None = None) -> int:
    """The hexes from the edge of one body to that of another, with the first in `place` if that is given."""
    grid, large, tokens = scene(state).grid, _large(state), state.all(TOKENS)
    if name not in large and other not in large:
        return grid.distance(place or tokens[name].hex, tokens[other].hex)
    theirs = filled(state, other)
    return min(grid.distance(one, two) for one in filled(state, name, place) for two in theirs)


@cached(TOKENS, _SHEETS, ROSTER, HEIGHTS, SCENE)
def _points(state: State) -> dict[str, tuple[int, int] | None]:
    """The axial place of each who fills one hex, unless anyone is aloft. Most gaps are between two such."""
    axial, large = scene(state).grid.axial, _large(state)
    tokens = {} if state.all(HEIGHTS) else state.all(TOKENS)
    return Lazy(lambda name: axial(tokens[name].hex) if name in tokens and name not in large else None)


def hexes_between(state: State, a: str, b: str, place: Hex | None = None) -> int | None:
    """As `flat_gap`, but counting height. It is None unless both are on the map."""
    tokens = state.all(TOKENS)
    if a not in tokens or b not in tokens:
        return None
    if place is None and (one := (points := _points(state))[a]) and (two := points[b]):
        q, r = one[0] - two[0], one[1] - two[1]
        return (abs(q) + abs(r) + abs(q + r)) // 2
    flat = flat_gap(state, a, b, place)
    if not state.all(HEIGHTS):
        return flat
    (low, below), (high, _) = sorted((height(state, name), name) for name in (a, b))
    return round(math.hypot(flat, max(0, high - low - (across(state, below) - 1))))


def _off_center(state: State, name: str) -> float:
    """A body of three hexes has its middle at their corner, a third of a step along both axes."""
    return 1 / 3 if across(state, name) == 2 and len(filled(state, name)) == 3 else 0


def arc(state: State, name: str, other: str) -> Arc:
    """Where another lies, from the middle of one body to that of the other."""
    token, shift = state[TOKENS, name], _off_center(state, other) - _off_center(state, name)
    return scene(state).grid.arc(token.hex, token.facing, state[TOKENS, other].hex, shift)


def face(state: State, name: str, other: str) -> None:
    """Turn a token towards another, if they stand on different hexes of the map."""
    tokens = state.all(TOKENS)
    if name in tokens and other in tokens and tokens[name].hex != tokens[other].hex:
        shift = _off_center(state, other) - _off_center(state, name)
        turn(state, name, scene(state).grid.towards(tokens[name].hex, tokens[other].hex, shift))


@cached(ROSTER)
def _lineups(state: State) -> dict[str, tuple[list[str], list[str]]]:
    """For each side, its own and its visible foes, in order of arrival."""
    members, everyone = state.all(ROSTER), roster.in_play(state)
    return Lazy(
        lambda side: (
            [each for each in everyone if members[each].side == side],
            [each for each in everyone if members[each].side != side and not members[each].hidden],
        )
    )


def foes(state: State, name: str) -> list[str]:
    """A combatant's visible foes, nearest first. Off the map, a side's nth member starts with the nth foe."""
    own, others = _lineups(state)[state[ROSTER, name].side]
    start = own.index(name) % len(others) if others and name in own else 0
    others = others[start:] + others[:start]
    if name not in state.all(TOKENS):
        return others
    # In a crowd this is asked of every pair, so the usual case is worked out in line.
    points = _points(state)
    (q, r), ordinary = points[name] or (0, 0), points[name] is not None
    gaps = [
        abs(q - there[0]) + abs(r - there[1]) + abs(q + r - there[0] - there[1])
        if ordinary and (there := points[other])
        else 2 * (math.inf if (hexes := hexes_between(state, name, other)) is None else hexes)
        for other in others
    ]
    return [others[n] for n in sorted(range(len(others)), key=gaps.__getitem__)]
