"""The state that every system shares: the scene's name, round and grid, and the tokens."""

import math

from msgspec import Struct

from rmwidgets._core.roster import ROSTER, present
from rmwidgets._core.state import Change, Part, State
from rmwidgets._maps.grid import Grid, Hex


class Token(Struct, frozen=True, omit_defaults=True):
    """A combatant's place. An `idle` token has had nobody to face, and turns to the first enemy to arrive."""

    hex: Hex
    facing: int = 0
    idle: bool = False


class Scene(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    round: int = 1
    grid: Grid = Grid()


TOKENS = Part("token", Token)
SCENE = Part("scene", Scene, Scene(), personal=False)
TABLE_FILES = Part("tables", tuple[str, ...], (), travels=True, personal=False)
"""The GM's own table files, as the game has stored them."""
SHELF = Part("shelf", tuple[Change, ...], travels=True, personal=False)
"""The state of each encounter that was set aside for another, by name."""


def scene(state: State) -> Scene:
    return state[SCENE, ""]


def hexes_between(state: State, a: str, b: str) -> int | None:
    """The distance between two combatants in hexes, or None unless both are on the map."""
    tokens = state.all(TOKENS)
    return scene(state).grid.distance(tokens[a].hex, tokens[b].hex) if a in tokens and b in tokens else None


def foes(state: State, name: str) -> list[str]:
    """A combatant's visible foes, nearest first. Off the map, a side's nth member starts with the nth foe."""
    members, everyone = state.all(ROSTER), present(state)
    side = members[name].side
    others = [each for each in everyone if members[each].side != side and not members[each].hidden]
    if others and name in everyone:
        start = [each for each in everyone if members[each].side == side].index(name) % len(others)
        others = others[start:] + others[:start]

    if name not in state.all(TOKENS):
        return others

    def distance(other: str) -> float:
        hexes = hexes_between(state, name, other)
        return math.inf if hexes is None else hexes

    return sorted(others, key=distance)


def face(state: State, name: str, other: str) -> None:
    """Turn a token towards another, if they stand on different hexes of the map."""
    if hexes_between(state, name, other):
        turn(state, name, scene(state).grid.towards(state[TOKENS, name].hex, state[TOKENS, other].hex))


def turn(state: State, name: str, facing: int) -> None:
    state.put(TOKENS, name, Token(state[TOKENS, name].hex, facing))
