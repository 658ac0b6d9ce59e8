"""What to simulate, from an encounter or a game and the options that a GM gave."""

import dataclasses
import secrets
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

from msgspec.structs import replace

from rmwidgets._analysis.simulation.setup import Setup, make_setup, opening_state, with_roused
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._engine.engine import Engine
from rmwidgets._prep.encounter import Encounter
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared.recruits import with_unique_names
from rmwidgets._tables.tables import Tables

MAX_FIGHTS = 1_000_000
Reserves = int | Mapping[str, int] | None
_PARRIES = (0, 0.25, 0.5, 0.75, 1)


def checked_fights(fights: object) -> int:
    if not (isinstance(fights, Integral) and 1 <= int(fights) <= MAX_FIGHTS):
        raise RulesError(f"Simulate from 1 to {MAX_FIGHTS:,} fights, not {fights!r:.60}.")
    return int(fights)


def checked_seed(seed: object) -> str:
    if not isinstance(seed, Integral | str | None):
        raise RulesError(f"A seed is a whole number or a text, not {seed!r:.60}.")
    return str(secrets.randbelow(10**6) if seed is None else seed)


def of_encounter(
    encounter: Encounter,
    tactics: object = None,
    reserves: object = None,
    rouse: object = (),
    extras: Sequence[Any] = (),
) -> Setup:
    rules, tables, start = ruleset(encounter._system()), encounter._tables or Tables(), encounter._request()
    taken = [each.name for each in start["recruits"]]
    start["recruits"] = [*start["recruits"], *with_unique_names(list(extras), taken)]
    state = with_roused(rules, tables, opening_state(rules, tables, start), rouse)
    return make_setup(rules, tables, state, tactics, reserves)


def of_game(engine: Engine, tactics: object = None, reserves: object = None, rouse: object = ()) -> Setup:
    with engine.lock:
        tables = engine.tables(engine.state)
        state = with_roused(engine.rules, tables, engine.state, rouse)
        return make_setup(engine.rules, tables, state, tactics, reserves)


def with_each_parry(setup: Setup, name: str) -> tuple[str, dict[str, Setup]]:
    """A character's proper name, and the fight with each way for it to parry, by that way in words."""
    name, versions = match(name, setup.party, "one of the party"), {}
    for share in _PARRIES:
        tactics = replace(setup.tactics[name], parry=share)
        words = setup.rules.auto_player.guarding(tactics)
        versions[words] = dataclasses.replace(setup, tactics=setup.tactics | {name: tactics})
    return name, versions
