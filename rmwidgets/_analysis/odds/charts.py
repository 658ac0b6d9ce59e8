"""Charts that compare attacks: against each armor type, or as OB is moved to DB."""

from collections.abc import Sequence
from typing import Any

from matplotlib.ticker import PercentFormatter

from rmwidgets._analysis.odds.display import percent
from rmwidgets._analysis.plotting import COLORS, Plot, literal

ARMOR_TYPES = range(1, 21)
MAX_LINES = len(COLORS)

Line = tuple[str, Sequence[Any]]
"""A label, and the odds at each step."""

_PANELS = {"Mean hits": "mean_hits", "Critical": "p_critical", "Kill": "p_kill"}


def by_armor(lines: Sequence[Line]) -> Plot:
    chart = _chart(ARMOR_TYPES, "armor type", lines)
    for panel in chart.axes:
        panel.set_xticks([1, 5, 9, 13, 17, 20])
    return chart


def by_parry(parries: Sequence[int], dealt: Line, taken: Line) -> Plot:
    return _chart(parries, "OB moved to DB", (dealt, taken))


def _chart(steps: Sequence[int], across: str, lines: Sequence[Line]) -> Plot:
    chart = Plot(9)
    for panel, figure in zip(chart.panels(*_PANELS), _PANELS.values(), strict=True):
        for label, odds in lines:
            doubt = max(each.p_doubt for each in odds)
            remark = f" (up to {percent(doubt)} left to the GM)" if doubt else ""
            panel.plot(steps, [getattr(each, figure) for each in odds], label=f" {literal(label)}{remark}")
        panel.set_xlabel(across)
        panel.set_ylim(bottom=0)
        panel.grid(axis="y", alpha=0.3)
        if figure.startswith("p_"):
            panel.yaxis.set_major_formatter(PercentFormatter(1))
    chart.legend(handles=chart.axes[0].lines, loc="outside lower center", ncols=3, frameon=False)
    return chart
