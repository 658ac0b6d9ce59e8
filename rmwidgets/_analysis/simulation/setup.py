"""All that a simulated fight starts from, in a form that can be sent to another process."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rmwidgets._analysis.simulation import aid
from rmwidgets._core import roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import Change, State
from rmwidgets._core.steps import Mode, Play
from rmwidgets._core.tactics import Tactics
from rmwidgets._core.validation import Name, check, plain
from rmwidgets._maps import map_state
from rmwidgets._maps.layers import TRAPS
from rmwidgets._maps.scene import SHELF, TOKENS
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared import marching, tokens
from rmwidgets._tables.tables import Tables

MAX_ROUNDS = 60
"""A fight that is not over after this many is a draw."""

Round = Annotated[int, Meta(ge=1, le=1_000_000)]


@dataclass
class Setup:
    """The start of a fight. `arrivals` gives the round in which each reserve group comes in."""

    rules: Ruleset
    tables: Tables
    state: State
    tactics: dict[str, Tactics]
    arrivals: dict[str, int]

    @cached_property
    def names(self) -> list[str]:
        """The combatants who take part."""
        return list(self.tactics)

    @cached_property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(self.state[ROSTER, name].side for name in self.tactics))

    @cached_property
    def party(self) -> list[str]:
        """Those whose deaths are counted: the players', or else the first side's."""
        members = self.state.all(ROSTER)
        ours = [name for name in self.names if members[name].ours]
        return ours or [name for name in self.names if members[name].side == self.sides[0]]

    @cached_property
    def party_sides(self) -> set[int]:
        return {self.sides.index(self.state[ROSTER, name].side) for name in self.party}

    @cached_property
    def casters(self) -> set[str]:
        sheets, lists = self.state.all(self.rules.sheets), self.tables._library.lists
        return {name for name in self.names if self.rules.spells_of(sheets[name], lists)}

    @cached_property
    def helpers(self) -> set[str]:
        """The casters who can heal or protect."""
        player = self.rules.auto_player
        return {n for n in self.casters for use in ("heal", "buff") if aid.spells(player, self.state, n, use)}

    @cached_property
    def herbalists(self) -> set[str]:
        return {name for name in self.names if aid.remedies(self.state, self.tables._library, name)}


def opening_state(rules: Ruleset, tables: Tables, start: Mapping[str, Any]) -> State:
    """The state in which an encounter begins."""
    request = Request("start", plain(start))
    play = Play(rules, State(), tables._library, request, mode=Mode.CELL, random=Random(0))
    play.run()
    return play.state


def with_roused(rules: Ruleset, tables: Tables, state: State, who: object) -> State:
    """A draft in which some of the dormant are fighting, and the party has come within sight of them."""
    request = Request("stance", plain({"who": who, "to": "fighting"}))
    play = Play(rules, state, tables._library, request, mode=Mode.CELL, random=Random(0))
    if not who:
        return play.state
    play.run()
    state, places = play.state, play.state.all(TOKENS)
    ours, theirs = (
        [places[name].hex for name in names if name in places]
        for names in (roster.party(state), play.facts.stances)
    )
    if ours and theirs and (route := map_state.ground(state, doors="all").path(ours[0], theirs[0])):
        sees = map_state.ground(state).sees
        first = next(each for each in route.hexes if sees(each, theirs[0]))
        if first != ours[0]:
            marching.gather(state, roster.party(state), first)
            tokens.face_the_enemy(state)
    return state


def make_setup(rules: Ruleset, tables: Tables, state: State, tactics: object, reserves: object) -> Setup:
    arrivals = _arrivals(state, reserves)
    members = state.all(ROSTER)
    absent = {name for name, member in members.items() if member.reserve and member.group not in arrivals}
    names = [name for name in roster.everyone_in(state) if name not in absent and not members[name].stance]
    if len({members[name].side for name in names}) < 2:
        if roster.dormant(state):
            raise RulesError(
                "The foes are all dormant. Say which fight to simulate, as in rouse='Guard room'."
            )
        raise RulesError("A fight needs two sides. Add combatants with another side=.")
    for name in names:
        if lacking := rules.lacks(state[rules.sheets, name], tables._library):
            raise RulesError(
                f"{name} cannot be simulated without a table for {lacking[0]}. Give it in tables=."
            )
    return Setup(rules, tables, _without_the_dungeon(state), _tactics(state, names, tactics), arrivals)


def _without_the_dungeon(state: State) -> State:
    """The dormant and the traps are kept out of it, also when a fight is played again as a game."""
    for name in roster.dormant(state):
        state.update(ROSTER, name, reserve=True, group="dormant")
    for key in list(state.all(TRAPS)):
        state.update(TRAPS, key, status="disarmed")
    return state


class _Reserves(Struct):
    reserves: Round | dict[Name, Round] | None


def _arrivals(state: State, reserves: object) -> dict[str, int]:
    groups = list(dict.fromkeys(member.group for member in state.all(ROSTER).values() if member.reserve))
    given = check({"reserves": reserves}, _Reserves, "simulate").reserves or {}
    if isinstance(given, int):
        return dict.fromkeys(groups, given)
    return {match(group, groups, "reserve group"): arrival for group, arrival in given.items()}


def _tactics(state: State, names: list[str], given: object) -> dict[str, Tactics]:
    """Each combatant's tactics. One given for a name beats one for its group or side, or for everyone."""
    if not isinstance(given, Mapping | None):
        raise RulesError("Give tactics as in {'parry': 0.5} or {'raiders': {'flee': 0.3}}.")
    everyone = state.draft()
    for name in names:
        everyone.update(ROSTER, name, reserve=False)
    wishes = [
        (roster.called(everyone, [str(key)]), value) if isinstance(value, Mapping) else (names, {key: value})
        for key, value in (given or {}).items()
    ]
    chosen: dict[str, dict[str, Any]] = {name: {} for name in names}
    for who, wish in sorted(wishes, key=lambda each: -len(each[0])):
        check(wish, Tactics, "tactics")
        spelled = {find(key, Tactics.__struct_fields__) or key: value for key, value in wish.items()}
        for name in filter(chosen.__contains__, who):
            chosen[name] |= spelled
    return {name: check(wish, Tactics, "tactics") for name, wish in chosen.items()}


def state_changes(rules: Ruleset, state: State) -> list[Change]:
    """A state as changes, without shelved encounters or waiting actions."""
    parts = (part for part in rules.parts if part is not SHELF)
    return [Change(part.name, key, value) for part in parts for key, value in state.all(part).items()]


class _Packed(Struct):
    system: str
    files: tuple[tuple[str, bytes], ...]
    state: list[Change]
    tactics: dict[str, Tactics]
    arrivals: dict[str, int]


def pack(run: Sequence[Setup]) -> bytes:
    return msgspec.json.encode(
        [
            _Packed(s.rules.name, s.tables._files, state_changes(s.rules, s.state), s.tactics, s.arrivals)
            for s in run
        ]
    )


@lru_cache(maxsize=8)
def unpack(message: bytes) -> list[Setup]:
    return list(map(_unpacked, msgspec.json.decode(message, type=list[_Packed])))


def _unpacked(sent: _Packed) -> Setup:
    rules, state = ruleset(sent.system), State()
    kinds = {part.name: part.kind for part in rules.parts}
    for change in sent.state:
        state.write(change.part, change.key, msgspec.convert(change.value, kinds[change.part]))
    return Setup(rules, _tables(sent.files), state, sent.tactics, sent.arrivals)


@lru_cache(maxsize=2)
def _tables(files: tuple[tuple[str, bytes], ...]) -> Tables:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(n), name) for n, (name, _) in enumerate(files)]
        for path, (_, content) in zip(paths, files, strict=True):
            path.parent.mkdir(parents=True)
            path.write_bytes(content)
        return Tables(*paths)
