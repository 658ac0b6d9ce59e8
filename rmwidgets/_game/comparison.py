"""`Comparison`: several simulations side by side."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from rmwidgets._analysis.simulation import assumptions
from rmwidgets._analysis.simulation.estimates import Estimate, differ
from rmwidgets._core.names import match
from rmwidgets._game.simulation_result import Simulation
from rmwidgets._views import simulation_report

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Comparison(Mapping[str, Simulation]):
    """Simulations by name: versions of an encounter, the fights of a run, or ways to parry."""

    def __init__(self, title: str, results: dict[str, Simulation], watched: str = "") -> None:
        self._title, self._results, self._watched = title, results, watched

    def __getitem__(self, name: str) -> Simulation:
        return self._results[match(name, self._results, "simulation")]

    def __contains__(self, name: object) -> bool:
        return name in self._results

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    @property
    def safest(self) -> str:
        """The one with the least chance of a death: in parry advice, that character's own."""
        return min(self, key=lambda name: (self._risk(name).value, -self[name]._tally.party_wins().value))

    def _risk(self, name: str) -> Estimate:
        tally = self._results[name]._tally
        return tally.share(tally.losses[self._watched]) if self._watched else tally.death()

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each: `fights`, `rounds`, and the chances of `wins` and `death` with their intervals."""
        import pandas as pd

        rows = [
            (len(each), each._tally.length().value, *each._tally.party_wins(), *self._risk(name))
            for name, each in self.items()
        ]
        chances = [f"{each}{end}" for each in ("wins", "death") for end in ("", "_low", "_high")]
        return pd.DataFrame(rows, pd.Index(list(self), name="name"), ["fights", "rounds", *chances])

    def plot(self) -> "Figure":
        from rmwidgets._analysis.simulation.chart import side_by_side

        wins = {name: each._tally.party_wins() for name, each in self.items()}
        return side_by_side(wins, self._risk_title, {name: self._risk(name) for name in self})

    @property
    def _risk_title(self) -> str:
        return f"{self._watched} dies or is left behind" if self._watched else "A death in the party"

    def _report(self) -> simulation_report.Report:
        rows = [
            {
                "name": name,
                "fights": f"{len(each):,}" + ", interrupted" * bool(each._interrupted_of),
                "The party wins": each._tally.party_wins().as_percent(),
                self._risk_title: self._risk(name).as_percent(),
                "rounds": f"{each._tally.length().value:.1f}",
            }
            for name, each in self.items()
        ]
        shown = self[self.safest] if self._watched else next(iter(self.values()))
        figures = [("seed", shown._seed)]
        if self._watched:
            clear = differ([self._risk(name) for name in self])
            figures.append((f"safest for {self._watched}", self.safest if clear else "too close to call"))
        words = assumptions.tactics_in_words(shown._setup), assumptions.left_out(shown._setup)
        return simulation_report.Report(self._title, figures, rows, list(words[0]), list(words[1]))

    def __repr__(self) -> str:
        return simulation_report.as_text(self._report())

    def _repr_html_(self) -> str:
        return simulation_report.as_html(self._report(), self.plot())
