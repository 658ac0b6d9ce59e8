"""`how_many`: how many foes would be too many."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from numbers import Real
from typing import Any, Self

from rmwidgets._analysis.simulation import stopping
from rmwidgets._analysis.simulation.assumptions import left_out, tactics_in_words
from rmwidgets._analysis.simulation.estimates import percent
from rmwidgets._analysis.simulation.tally import Tally
from rmwidgets._core.errors import RulesError
from rmwidgets._game import simulation_setups as setups
from rmwidgets._game.progress_bar import play_watched
from rmwidgets._game.simulation_setups import Reserves
from rmwidgets._maps.scene import TOKENS
from rmwidgets._prep.combatant import Combatant, recruits
from rmwidgets._prep.encounter import Encounter
from rmwidgets._views import simulation_report

MAX_FOES = 64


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
    rouse: str | Sequence[str] = (),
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
        fights: The most that are simulated for each number of foes. A clear case takes far fewer.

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
    fights, seed = setups.checked_fights(fights), setups.checked_seed(seed)
    trials: dict[int, Tally] = {}

    def safe(count: int) -> bool:
        band = recruits(list(foe * count), encounter._stated_system, orders, side=side, near=near)
        trials[count] = tally = Tally(setups.of_encounter(encounter, tactics, reserves, rouse, band))

        def decided() -> bool:
            return stopping.is_decided(tally.deaths, len(tally), float(risk), fights)

        play_watched([tally], str(seed), fights, executor, decided, f"{foe.name} × {count}:")
        return tally.death().value < risk

    most = _largest(safe)
    rows = [
        {
            foe.name: str(count),
            "fights": f"{len(tally):,}",
            "a death in the party": tally.death().as_percent(),
        }
        for count, tally in sorted(trials.items())
    ]
    shown = trials[max(1, most)].setup
    unplaced = near is None and bool(shown.state.all(TOKENS))
    faced = f"{most}{' or more' * (most == MAX_FOES)} can be faced"
    report = simulation_report.Report(
        title=f"{foe.name}: {faced} with under a {percent(risk)} chance of a death",
        figures=[("seed", seed), *[("they stand", "off the map, since no near= was given")] * unplaced],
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
