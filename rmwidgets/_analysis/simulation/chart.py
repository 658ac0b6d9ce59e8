"""A simulation as a chart."""

from collections import Counter
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from rmwidgets._analysis.plotting import COLORS, Plot, literal
from rmwidgets._analysis.simulation.estimates import Estimate
from rmwidgets._analysis.simulation.fight import DEAD, DOWN
from rmwidgets._analysis.simulation.tally import Tally


def chart(tally: Tally) -> Plot:
    party = tally.setup.party
    figure = Plot(10, max(2.6, 1.2 + 0.36 * min(len(party), 40)))
    wins, fates, rounds = figure.panels("Who wins", "What it costs", "Rounds")
    _bars(wins, tally.wins(), color=COLORS)
    falls = {name: tally.chance(name, DEAD, DOWN) for name in party}
    _bars(
        fates, falls, color="white", edgecolor=COLORS[1], hatch="////", label="down or dead", whiskers=False
    )
    _bars(fates, {name: tally.chance(name, DEAD) for name in party}, color=COLORS[1], label="dead")
    fates.legend(frameon=False, fontsize=8, loc="lower right", bbox_to_anchor=(1, 0.98))
    lengths = Counter(filter(None, tally.rounds))
    rounds.bar(list(lengths), [count / len(tally) for count in lengths.values()], color=COLORS[-1])
    rounds.xaxis.set_major_locator(MaxNLocator(integer=True))
    rounds.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def side_by_side(wins: dict[str, Estimate], risk: str, risks: dict[str, Estimate]) -> Plot:
    figure = Plot(10, 1.2 + 0.4 * len(wins))
    left, right = figure.panels("The party wins", risk)
    _bars(left, wins, color=COLORS[0])
    _bars(right, risks, color=COLORS[1])
    return figure


def _bars(panel: Axes, estimates: dict[str, Estimate], *, whiskers: bool = True, **style: Any) -> None:
    """Draw a bar for each estimate, with whiskers for its confidence interval."""
    values = [each.value for each in estimates.values()]
    below = [each.value - each.low for each in estimates.values()]
    above = [each.high - each.value for each in estimates.values()]
    panel.barh(
        list(map(literal, estimates)),
        values,
        0.65,
        xerr=[below, above] if whiskers else None,
        capsize=2,
        **style,
    )
    panel.set(xlim=(0, 1), ylim=(len(estimates) - 0.5, -0.5))
    panel.xaxis.set_major_formatter(PercentFormatter(1, 0))
