"""What every system has: figures on sides, tokens on a grid, and a count of rounds."""

import math
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core.checking import Name, Words
from rmwidgets._core.errors import RulesError
from rmwidgets._core.grid import Grid, Hex
from rmwidgets._core.names import find, fold, unknown
from rmwidgets._core.state import Change, Part, State

PARTY = "party"
MAX_COMBATANTS = 1000


class Figure(Struct, frozen=True, omit_defaults=True):
    """A combatant's place in the game. `seat` is its order of arrival; a `player` rolls real dice."""

    seat: int
    side: str
    player: bool = False
    hidden: bool = False
    group: str = ""
    reserve: bool = False
    prepped: int = 0  # A checksum of the numbers that prep last gave it.

    @property
    def ours(self) -> bool:
        """Whether it is of the party, which travels together and whose eyes are the players'."""
        return self.player or fold(self.side) == PARTY


class Token(Struct, frozen=True, omit_defaults=True):
    """An `idle` one has seen nothing to face yet, and turns to the first enemy to arrive."""

    hex: Hex
    facing: int = 0
    idle: bool = False


class Scene(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    round: int = 1
    grid: Grid = Grid()


class Recruit(Struct, frozen=True, omit_defaults=True):
    """A combatant on its way from prep into a game. A `numbered` one takes the next free number."""

    name: Name
    numbers: dict[str, Any]
    system: str
    side: Name
    numbered: bool = False
    near: str | Hex | None = None
    facing: str | int | None = None
    player: bool | None = None
    hidden: bool = False
    group: Words = ""
    reserve: bool = False
    orders: dict[str, Any] = {}
    portrait: Annotated[str, Meta(pattern="^(data:image/|$)")] = ""
    record: dict[str, Any] | None = None
    saved_as: str | None = None  # For one from a file: the version that it was saved as, if it says.
    forebears: tuple[dict[str, Any], ...] = ()  # Records that it has had in prep, and grown out of.
    idle: bool = False


def christened(
    recruits: Iterable[Recruit], taken: Iterable[str], retired: Iterable[str] = ()
) -> list[Recruit]:
    """Recruits under names of their own. Nobody is renumbered, and no number is given out twice."""
    names, used = set(map(fold, taken)), set(map(fold, retired))
    named = []
    for recruit in recruits:
        name = recruit.name
        if recruit.numbered:
            numbered = (f"{recruit.name} {n}" for n in count(1))
            name = next(each for each in numbered if fold(each) not in names and fold(each) not in used)
        if fold(name) in names:
            raise RulesError(
                f"{name} is here already. For a look-alike, multiply: orc * 1 takes the next number."
            )
        if len(names) >= MAX_COMBATANTS:
            raise RulesError(f"An encounter holds at most {MAX_COMBATANTS} combatants.")
        names.add(fold(name))
        named.append(replace(recruit, name=name, numbered=False))
    return named


FIGURES = Part("figure", Figure, travels=True)
TOKENS = Part("token", Token)
PORTRAITS = Part("portrait", str, "", travels=True)
SCENE = Part("scene", Scene, Scene(), personal=False)
TABLE_FILES = Part("tables", tuple[str, ...], (), travels=True, personal=False)
"""The GM's own table files, as the game has stored them."""
SHELF = Part("shelf", tuple[Change, ...], travels=True, personal=False)
"""Encounters that were left for another, by name, as they stood."""


def scene(state: State) -> Scene:
    return state[SCENE, ""]


def seated(state: State) -> list[str]:
    """Everyone, reserves included, in order of arrival."""
    figures = state.all(FIGURES)
    return sorted(figures, key=lambda name: figures[name].seat)


def present(state: State) -> list[str]:
    return list(state.drawn_from(FIGURES, _present))


def _present(state: State) -> list[str]:
    figures = state.all(FIGURES)
    return [name for name in seated(state) if not figures[name].reserve]


def bands(state: State) -> list[str]:
    """The sides and groups of those who are present."""
    figures = [state[FIGURES, name] for name in present(state)]
    return list(dict.fromkeys([f.side for f in figures] + [f.group for f in figures if f.group]))


def called(state: State, who: Sequence[str]) -> list[str]:
    """The combatants meant by names, sides, groups, "all", or "Orc" for Orc 1, Orc 2 and so on."""
    if not who:
        raise RulesError("Say who: a name, a side, a group or 'all'.")
    figures = state.all(FIGURES)
    names: list[str] = []
    for given in who:
        if name := find(given, figures):
            names.append(name)
            continue
        members = [name for name in present(state) if fold(given) in map(fold, _titles(name, figures[name]))]
        if not members:
            raise unknown(given, [*figures, *bands(state)], "combatant, side or group")
        names += members
    return list(dict.fromkeys(names))


def _titles(name: str, figure: Figure) -> Iterable[str]:
    return filter(None, ("all", figure.side, figure.group, name.rstrip("0123456789")))


def hexes_between(state: State, a: str, b: str) -> int | None:
    """None unless both stand on the map."""
    tokens = state.all(TOKENS)
    return scene(state).grid.distance(tokens[a].hex, tokens[b].hex) if a in tokens and b in tokens else None


def foes(state: State, name: str) -> list[str]:
    """The other sides' combatants, nearest first; off the map, starting with the opposite number."""
    figures, everyone = state.all(FIGURES), present(state)
    side = figures[name].side
    others = [each for each in everyone if figures[each].side != side and not figures[each].hidden]
    if others and name in everyone:
        start = [each for each in everyone if figures[each].side == side].index(name) % len(others)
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


def reveal(state: State, name: str) -> None:
    if state[FIGURES, name].hidden:
        state.update(FIGURES, name, hidden=False)
