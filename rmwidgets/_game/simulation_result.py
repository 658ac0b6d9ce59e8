"""`Simulation`: the results of many fights, as figures, tables and a chart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

from rmwidgets._analysis.simulation import assumptions
from rmwidgets._analysis.simulation.fight import DEAD, DOWN, FATES, last_fight
from rmwidgets._analysis.simulation.setup import state_changes
from rmwidgets._analysis.simulation.tally import Tally
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import kind_of
from rmwidgets._core.steps import Mode
from rmwidgets._game import cell_commands
from rmwidgets._game.game import Game
from rmwidgets._maps import map_state
from rmwidgets._maps.scene import scene
from rmwidgets._views import simulation_report

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Simulation:
    """The results of `simulate`. It displays with the tactics used, and with what was not modeled."""

    def __init__(
        self, run: Sequence[Tally], seed: str, picture: bytes | None, interrupted_of: int = 0
    ) -> None:
        self._tally, self._run = run[-1], [each.setup for each in run]
        self._setup = run[-1].setup
        self._seed = seed
        self._picture = picture
        self._interrupted_of = interrupted_of

    def __len__(self) -> int:
        return len(self._tally)

    @property
    def wins(self) -> "pd.Series[float]":
        """Each side's share of the fights. The rest were draws."""
        import pandas as pd

        return pd.Series({side: each.value for side, each in self._tally.wins().items()}, name="wins")

    @property
    def p_death(self) -> float:
        """The chance that anyone in the party dies, is mortally wounded, or is left down on a lost field."""
        return self._tally.death().value

    def summary(self) -> "pd.DataFrame":
        """Every figure with its 95% confidence interval. "down" includes the dead."""
        import pandas as pd

        tally = self._tally
        rows = [("wins", side, *each) for side, each in tally.wins().items()]
        rows += [("draw", "", *tally.draws()), ("death", "", *tally.death()), ("rounds", "", *tally.length())]
        for name in self._setup.names:
            rows.append(("dead", name, *tally.chance(name, DEAD)))
            rows.append(("down", name, *tally.chance(name, DEAD, DOWN)))
        return pd.DataFrame(rows, columns=["measure", "who", "value", "low", "high"])

    def to_pandas(self) -> "pd.DataFrame":
        """A row per fight: its number, `winner`, `rounds`, and a column such as "Brenna fate" for each."""
        import pandas as pd

        def coded(codes: Any, names: Any) -> "pd.Categorical":
            return pd.Categorical.from_codes(list(codes), categories=pd.Index(names))

        tally = self._tally
        columns = {
            "fight": range(1, len(tally) + 1),
            "winner": coded(tally.winners, self._setup.sides),
            "rounds": list(tally.rounds),
        }
        fates = {f"{name} fate": coded(tally.fates(name), FATES) for name in self._setup.names}
        return pd.DataFrame(columns | fates)

    def spent(self) -> "pd.DataFrame":
        """What the party uses up: `who`, `what`, and the `mean` for a fight."""
        import pandas as pd

        rows = [(*key, count / len(self)) for key, count in self._tally.spent.items()]
        return pd.DataFrame(rows, columns=["who", "what", "mean"])

    def falls(self) -> "pd.DataFrame":
        """`who` of the party falls, `by` whom and by what `means`, and in what `share` of fights."""
        import pandas as pd

        rows = [(*key, count / len(self)) for key, count in self._tally.falls.most_common()]
        return pd.DataFrame(rows, columns=["who", "by", "means", "share"])

    def plot(self) -> "Figure":
        """Who wins, what it costs the party, and how long it takes."""
        from rmwidgets._analysis.simulation.chart import chart

        return chart(self._tally)

    def fight(self, number: int) -> Game:
        """One fight as a game in memory, with its whole log. Its `replay()` steps through it."""
        if not (isinstance(number, Integral) and 1 <= number <= len(self)):
            raise RulesError(f"The fights are numbered from 1 to {len(self)}, not {number!r:.60}.")
        setup = self._setup
        game = Game(system=setup.rules.name, tables=setup.tables)
        fight = last_fight(self._run, self._seed, int(number))
        engine = game._engine
        engine.state.apply(state_changes(setup.rules, fight.opening))
        engine.add_picture(map_state.board(setup.state).picture, self._picture)
        for request in fight.requests():
            fight.play.do(request)
            engine.submit(cell_commands.command(request.do, request.args, fight.play.thrown), Mode.CELL)
        return game

    def _report(self) -> simulation_report.Report:
        tally, setup = self._tally, self._setup
        count = f"{len(tally):,} fights"
        if self._interrupted_of:
            count = f"{len(tally):,} of {self._interrupted_of:,} fights, interrupted"
        length = tally.length()
        figures = [(f"won by {side}", each.as_percent()) for side, each in tally.wins().items()]
        figures += [("a draw", tally.draws().as_percent())] * bool(tally.draws().value)
        rounds = f"{length.value:.1f}" + f" ({length.low:.1f} to {length.high:.1f})" * (len(tally) > 1)
        figures += [("a death in the party", tally.death().as_percent()), ("rounds", rounds)]
        name = scene(setup.state).name or "The fight"
        return simulation_report.Report(
            title=f"{name}: {count}, seed {self._seed}",
            figures=figures,
            rows=list(self._fates()),
            tactics=list(assumptions.tactics_in_words(setup)),
            left_out=list(assumptions.left_out(setup)),
        )

    def _fates(self) -> Iterator[dict[str, str]]:
        tally = self._tally
        for name in self._setup.party:
            dead, down = tally.chance(name, DEAD), tally.chance(name, DEAD, DOWN)
            causes: Counter[str] = Counter()
            for (victim, by, means), count in tally.falls.items():
                causes[", ".join(filter(None, (kind_of(by), means)))] += count * (victim == name)
            spent = ((what, count / len(tally)) for (who, what), count in tally.spent.items() if who == name)
            yield {
                "name": name,
                "dead": dead.as_percent(),
                "down or dead": down.as_percent(),
                "most often to": max(+causes, key=causes.__getitem__, default=""),
                "spends": ", ".join(f"{count:.1f} {what}" for what, count in spent if count >= 0.05),
            }

    def __repr__(self) -> str:
        return simulation_report.as_text(self._report())

    def _repr_html_(self) -> str:
        return simulation_report.as_html(self._report(), self.plot())
