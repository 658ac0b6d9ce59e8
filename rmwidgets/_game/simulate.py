"""`simulate` and `how_many`: how a fight will go, and how many foes would be too many."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from numbers import Integral, Real
from typing import Any, Self

from rmwidgets._analysis.simulation import workers
from rmwidgets._analysis.simulation.estimates import percent
from rmwidgets._analysis.simulation.setup import Setup, make_setup, opening_state, with_roused
from rmwidgets._analysis.simulation.tally import Tally, left_out, tactics_in_words
from rmwidgets._core.errors import RulesError
from rmwidgets._game.game import Game
from rmwidgets._game.progress_bar import progress
from rmwidgets._game.simulation_result import Simulation
from rmwidgets._maps import map_state
from rmwidgets._prep.combatant import Combatant, recruits
from rmwidgets._prep.encounter import Encounter
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared.recruits import with_unique_names
from rmwidgets._tables.tables import Tables
from rmwidgets._views import simulation_report

MAX_FIGHTS = 1_000_000
MAX_FOES = 64

Reserves = int | Mapping[str, int] | None


def simulate(
    encounter: Encounter | Game,
    fights: int = 1000,
    *,
    seed: int | str | None = None,
    tactics: Mapping[str, Any] | None = None,
    reserves: Reserves = None,
    rouse: str | Sequence[str] = (),
    executor: Executor | None = None,
) -> Simulation:
    """Play a fight many times by the game's own rules. If it is interrupted, it gives what it has.

    Args:
        encounter: An `Encounter`, or a `Game` to go on from where it stands. Neither is changed.
        fights: How many.
        seed: The same seed gives the same fights on any number of workers.
        tactics: For everyone, as {"parry": 0.5}; or by side, group or name, as {"raiders": {"flee": 0.3}}.
            They are `target` (nearest, weakest, strongest), `parry` as a share of OB, `close`, `cast`, and
            `flee`, the share of its hits under which a combatant runs.
        reserves: The round in which they come in, or a round for each group. Otherwise they stay out.
        rouse: The dormant who take part: a room, a group or names. The party begins where it first sees them.
        executor: Where the fights are played. By default, on every core.

    Example:
        >>> duel = Encounter("Duel")
        >>> duel.add(Combatant("Brenna", hits=95, attacks={"broadsword": 120}), side="party")
        >>> duel.add(Combatant("Rat", hits=5))
        >>> simulate(duel, 20, seed=1).wins.to_dict()
        {'party': 1.0, 'foes': 0.0}
    """
    fights, seed = _checked_fights(fights), _checked_seed(seed)
    if isinstance(encounter, Game):
        with (engine := encounter._engine).lock:
            state = with_roused(engine.rules, encounter.tables, engine.state, rouse)
            start = make_setup(engine.rules, encounter.tables, state, tactics, reserves)
            picture = engine.picture(map_state.board(start.state).picture)
    elif isinstance(encounter, Encounter):
        start, picture = _encounter_setup(encounter, [], tactics, reserves, rouse), encounter._map._picture
    else:
        raise RulesError(f"Give an Encounter or a Game, not {encounter!r:.60}.")
    tally = Tally(start)
    try:
        _play(tally, seed, fights, executor)
    except KeyboardInterrupt:
        if not tally:
            raise
    return Simulation(tally, seed, picture, fights)


def _checked_fights(fights: object) -> int:
    if not (isinstance(fights, Integral) and 1 <= int(fights) <= MAX_FIGHTS):
        raise RulesError(f"Simulate from 1 to {MAX_FIGHTS:,} fights, not {fights!r:.60}.")
    return int(fights)


def _checked_seed(seed: object) -> str:
    if not isinstance(seed, Integral | str | None):
        raise RulesError(f"A seed is a whole number or a text, not {seed!r:.60}.")
    return str(secrets.randbelow(10**6) if seed is None else seed)


def _encounter_setup(
    encounter: Encounter, extras: list[Any], tactics: object, reserves: object, rouse: object = ()
) -> Setup:
    rules, tables, start = ruleset(encounter._system()), encounter._tables or Tables(), encounter._request()
    taken = [each.name for each in start["recruits"]]
    start["recruits"] = [*start["recruits"], *with_unique_names(extras, taken)]
    return make_setup(
        rules,
        tables,
        with_roused(rules, tables, opening_state(rules, tables, start), rouse),
        tactics,
        reserves,
    )


def _play(tally: Tally, seed: str, fights: int, executor: Executor | None, label: str = "") -> None:
    if not (executor is None or hasattr(executor, "submit")):
        raise RulesError(f"An executor is one from concurrent.futures, not {executor!r:.60}.")
    batches = workers.play_batches(tally.setup, seed, fights, executor)
    with closing(batches), progress(fights, label) as advance:
        for batch in batches:
            for ending in batch:
                tally.add(ending)
            advance(len(batch))


class FoeCount(int):
    """A number of foes, which displays with the trials that led to it."""

    _report: simulation_report.Report

    @classmethod
    def _of(cls, count: int, report: simulation_report.Report) -> Self:
        self = cls(count)
        self._report = report
        return self

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(simulation_report.as_text(self._report))

    def _repr_html_(self) -> str:
        return simulation_report.as_html(self._report)


def how_many(
    foe: Combatant,
    encounter: Encounter,
    *,
    risk: float = 0.1,
    fights: int = 400,
    seed: int | str | None = None,
    tactics: Mapping[str, Any] | None = None,
    reserves: Reserves = None,
    executor: Executor | None = None,
    side: str = "foes",
    near: str | tuple[int, int] | None = None,
    **orders: Any,
) -> int:
    """The most of a foe that can be added to an encounter with less than this `risk` of a death in the party.

    `side`, `near` and `orders` are as for `Encounter.add`, and the other options as for `simulate`.

    Args:
        foe: The combatant of which copies are added.
        encounter: The fight that they would join. It is not changed.
        risk: The chance of a death to stay under.
        fights: How many are simulated for each number of foes that is tried.

    Example:
        >>> camp = Encounter("Camp")
        >>> camp.add(Combatant("Cook", hits=10), side="party")
        >>> how_many(Combatant("Troll", hits=200, attacks={"club": 150}), camp, fights=20, seed=1)
        0
    """
    if not isinstance(foe, Combatant):
        raise RulesError(f"Ask how many of one Combatant, not of {foe!r:.60}.")
    if not isinstance(encounter, Encounter):
        raise RulesError(f"Give the Encounter that they would join, not {encounter!r:.60}.")
    if not (isinstance(risk, Real) and 0 < risk < 1):
        raise RulesError(f"A risk is between 0 and 1, such as 0.1, not {risk!r:.60}.")
    fights, seed = _checked_fights(fights), _checked_seed(seed)
    trials: dict[int, Tally] = {}

    def safe(count: int) -> bool:
        band = recruits(list(foe * count), encounter._stated_system, orders, side=side, near=near)
        trials[count] = tally = Tally(_encounter_setup(encounter, band, tactics, reserves))
        _play(tally, str(seed), fights, executor, f"{foe.name} × {count}:")
        return tally.death().value < risk

    most = _largest(safe)
    rows = [
        {foe.name: str(count), "a death in the party": tally.death().as_percent()}
        for count, tally in sorted(trials.items())
    ]
    shown = trials[max(1, most)].setup
    report = simulation_report.Report(
        title=f"{foe.name}: {most}{' or more' * (most == MAX_FOES)}, for under {percent(risk)} of a death",
        figures=[("fights at each count", f"{fights:,}"), ("seed", seed)],
        rows=rows,
        tactics=list(tactics_in_words(shown)),
        left_out=list(left_out(shown)),
    )
    return FoeCount._of(most, report)


def _largest(holds: Callable[[int], bool]) -> int:
    """The largest count for which a test holds, found by doubling and then bisecting."""
    good, bad = 0, 1
    while holds(bad):
        if bad == MAX_FOES:
            return bad
        good, bad = bad, 2 * bad
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good
