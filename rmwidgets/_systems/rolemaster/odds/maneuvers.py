"""The exact odds of maneuvers, resistance rolls and basic spells."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache

from rmwidgets._core import probability
from rmwidgets._core.dice import OPEN, Dice
from rmwidgets._core.library import Library
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._systems.rolemaster import attack_tables, charts


@cache
def _tops(chart: str) -> list[int]:
    return [int(row["roll_max"]) for row in builtin_csv(chart) if row["roll_max"]]


def chart_odds(chart: str, dice: Dice, bonus: int, read: Callable[[int, int], str]) -> dict[str, float]:
    """The chance of each result that `read` gives for a throw and a total. Unmodified rows come last."""
    found: dict[str, float] = defaultdict(float)
    for roll, chance in sorted(
        probability.spread(dice, _tops(chart), plus=bonus, apart=dice.unmodified).items()
    ):
        found[read(*roll)] += chance
    return dict(found)


def moving(bonus: int, difficulty: str) -> dict[str, float]:
    """The chance of each cell of the moving maneuver table."""
    return chart_odds(
        "rmss/moving-maneuver", OPEN, bonus, lambda _, total: charts.moving_result(difficulty, total)
    )


def completes(cell: str) -> bool:
    return int(cell) >= 100 if cell.isdecimal() else cell == "special"


@lru_cache(maxsize=1024)
def chance_to_reach(needed: int) -> float:
    """The chance that an open-ended roll comes to at least this much."""
    return probability.spread(OPEN, (needed - 1,)).get((0, needed), 0.0)


# For the console, which shows these before it asks for the roll


def of_moving(bonus: int, difficulty: str) -> dict[str, float]:
    shown = {"success": 0.0, "partial": 0.0, "fail": 0.0}
    for cell, chance in moving(bonus, difficulty).items():
        shown["fail" if cell == "fail" else "success" if completes(cell) else "partial"] += chance
    return shown


def of_resistance(needed: int, bonus: int) -> dict[str, float]:
    return {"resists": chance_to_reach(needed - bonus)}


def of_basic_spell(
    tables: Library, table: str, net: int, column_for: Callable[[int], str], needed: int, bonus: int
) -> dict[str, float]:
    """`column_for` gives the target's column for a total. Its resistance roll has `bonus` and the cell's."""
    shown, modifiers = {"affected": 0.0, "fails": 0.0}, defaultdict[int, float](float)
    for natural in probability.FACES:
        column = column_for(natural + net)
        cell = attack_tables.unmodified_cell(tables, table, natural, column, None) or tables.cell(
            table, natural + net, column
        )
        if cell.doubt:
            shown["unknown"] = shown.get("unknown", 0.0) + 0.01
        elif cell.fumble:
            shown["fails"] += 0.01
        else:
            modifiers[cell.rr or 0] += 0.01
    shown["affected"] = sum(
        chance * (1 - chance_to_reach(needed - bonus - rr)) for rr, chance in modifiers.items()
    )
    return shown
