"""Simulations that fill in while the GM goes on: an encounter's gauge, and the console's forecasts."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

from IPython.display import display

from rmwidgets import _cells
from rmwidgets._analysis.simulation import stopping, workers
from rmwidgets._analysis.simulation.estimates import differ, percent
from rmwidgets._analysis.simulation.setup import Setup
from rmwidgets._analysis.simulation.tally import Tally
from rmwidgets._core.errors import RulesError
from rmwidgets._engine.engine import Engine, Forecast
from rmwidgets._game import simulation_setups as setups
from rmwidgets._game.progress_bar import bars_html
from rmwidgets._prep.encounter import Encounter
from rmwidgets._views import displays, simulation_report

WITHIN = 0.1
ADVICE_FIGHTS = 100
_STEP = 20
_VERDICTS = ((0.02, "Safe"), (0.1, "Fair"), (0.3, "Dangerous"), (0.6, "Deadly"), (2, "Overwhelming"))
"""By the chance of a death in the party that each is under."""


def _in_the_background(
    versions: Sequence[Setup], show: Callable[[list[Tally], bool], bool], fights: int = 0
) -> None:
    """Play each in step. `show` is given the tallies and whether that is all, and says whether to go on."""

    def play() -> None:
        _cells.detach()
        tallies, done = [Tally(each, stopping.Z_WHEN_STOPPING) for each in versions], False
        try:
            while not done:
                for each in tallies:
                    workers.play([each], "1", len(each) + _STEP, workers.spare_worker(), bool, queued=2)
                first = tallies[0]
                done = (
                    len(first) >= fights
                    if fights
                    else stopping.is_known(first.won.values(), len(first), WITHIN)
                )
                done = not show(tallies, done) or done
        except RulesError:
            show([], True)
        except RuntimeError:
            # The worker has died, or Python is shutting down.
            workers.spare_worker.cache_clear()
            show([], True)

    threading.Thread(target=play, name="rmwidgets forecast", daemon=True).start()


class Gauge:
    """How dangerous an encounter is, in an output of its own. Call it when the encounter has changed."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter, self._cell = encounter, _cells.current()
        self._output: Any = None
        self._setup: Setup | None = None
        self()

    def __call__(self) -> None:
        if not self._cell or self._cell.unattended:
            return
        try:
            setup = self._setup = setups.of_encounter(self._encounter)
        except RulesError:
            self._setup = None
            self._show("")
            return
        self._show(simulation_report.gauge("Danger", "is being simulated…"))
        _in_the_background([setup], lambda tallies, done: self._fill_in(setup, tallies, done))

    def _fill_in(self, setup: Setup, tallies: list[Tally], done: bool) -> bool:
        if setup is not self._setup or not self._cell or self._cell.superseded:
            return False
        if not tallies:
            self._show(simulation_report.gauge("Danger", "is unknown. rm.simulate says why."))
            return False
        verdict = next(word for under, word in _VERDICTS if tallies[0].death().value < under)
        detail = f"in {len(tallies[0])} simulated fights{'' if done else ' so far'}"
        self._show(simulation_report.gauge(verdict, detail, bars_html(tallies[0])))
        return True

    def _show(self, html: str) -> None:
        shown = {"text/plain": "", "text/html": html}
        if self._output:
            self._output.update(shown, raw=True)
        elif html and _cells.current() is self._cell:
            self._output = display(shown, raw=True, display_id=True)


displays.gauge_for.register(Encounter, Gauge)


def chances(engine: Engine) -> None:
    def words(tallies: list[Tally]) -> str:
        wins, death = tallies[0].party_wins(), tallies[0].death()
        return f"From here the party wins {wins.as_percent()}, with a death in {death.as_percent()}."

    _tell(engine, [setups.of_game(engine)], words)


def parry_advice(engine: Engine, name: str) -> None:
    name, versions = setups.with_each_parry(setups.of_game(engine), name)

    def words(tallies: list[Tally]) -> str:
        risks = {way: each.share(each.losses[name]) for way, each in zip(versions, tallies, strict=True)}
        best = f"{name} is safest to {min(risks, key=risks.__getitem__)}."
        verdict = best if differ(list(risks.values())) else f"How {name} parries is too close to call."
        listed = ", ".join(percent(each.value) for each in risks.values())
        return f"{verdict} From no parry to all, the chances of dying or being left behind are {listed}."

    _tell(engine, list(versions.values()), words, ADVICE_FIGHTS)


def _tell(
    engine: Engine, versions: list[Setup], words: Callable[[list[Tally]], str], fights: int = 0
) -> None:
    """The console has it as a notice, until the game moves on or another is asked for."""
    forecast = engine.forecast = Forecast(engine.history.revision, "Simulating from here…")
    engine.changed()

    def show(tallies: list[Tally], done: bool) -> bool:
        with engine.lock:
            if current := engine.forecast is forecast and forecast.revision == engine.history.revision:
                forecast.text = "This fight cannot be simulated. rm.simulate says why."
                if tallies:
                    forecast.text = f"{words(tallies)} ({len(tallies[0])} fights{'' if done else ' so far'})"
                engine.changed()
        return current

    _in_the_background(versions, show, fights)
