"""The exact odds of the static maneuver and the casting maneuver."""

from collections.abc import Collection

from rmwidgets._core.dice import Dice
from rmwidgets._systems.rmss import charts
from rmwidgets._systems.rolemaster.odds import maneuvers


def graded(dice: Dice, chart: charts.GradedChart, bonus: int) -> dict[str, float]:
    """The chance of each of a chart's results."""
    return maneuvers.chart_odds(
        f"rmss/{chart}", dice, bonus, lambda natural, total: charts.graded(chart, natural, total)["result"]
    )


def of_graded(
    dice: Dice, chart: charts.GradedChart, bonus: int, successes: Collection[str]
) -> dict[str, float]:
    """The chances of success, partial success and failure, for the console."""
    shown = {"success": 0.0, "partial": 0.0, "fail": 0.0}
    for result, chance in graded(dice, chart, bonus).items():
        shown["success" if result in successes else "fail" if "failure" in result else "partial"] += chance
    return shown
