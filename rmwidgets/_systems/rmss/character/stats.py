"""The formulas for stats: their bonuses, price, potentials and gains."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rmwidgets._core.dice import Dice, nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._systems.rmss.character.record import STATS, Record
from rmwidgets._systems.rolemaster.sheet import Stat

AVERAGE = 50
"""What a stat counts as until it is given."""
FLAT_POOL = 660


class Potential(NamedTuple):
    base: int
    dice: Dice
    fixed: int


def _row(chart: str, stat: int) -> dict[str, str]:
    rows = builtin_csv(f"characters/{chart}")
    return next((row for row in reversed(rows) if stat >= int(row["stat_from"])), rows[0])


def basic_bonus(stat: int) -> int:
    return int(_row("stat-bonus", stat)["bonus"])


def stat_from_3_18(score: int) -> int:
    """Another game's score of three six-sided dice as a stat."""
    if not 3 <= score <= 18:
        raise RulesError(f"A score is from 3 to 18, not {score}.")
    return 5 * score + 5


def price(stat: int) -> int:
    return stat if stat <= 90 else 90 + (stat - 90) ** 2


def potential(stat: int) -> Potential:
    row = _row("potentials", stat)
    return Potential(int(row["base"]), Dice(int(row["dice"]), int(row["sides"])), int(row["fixed"]))


def after_gain(stat: int, most: int, dice: tuple[int, int], low_doubles: str) -> tuple[int, str]:
    """A stat after a gain roll, and which of the dice counted."""
    low, high = sorted(dice)
    if low == high <= 5:
        loss = low if low_doubles == "one die" else low + high
        return max(min(1, stat), stat - loss), "low doubles"
    if low == high or most - stat > 20:
        gain, why = low + high, "both dice"
    else:
        gain, why = (high, "the higher die") if most - stat > 10 else (low, "the lower die")
    return max(stat, min(most, stat + gain)), why


def development_points(stats: Mapping[Stat, int]) -> int:
    return nearest(sum(stats.get(stat, AVERAGE) for stat in STATS[:5]) / 5)


def before(record: Record, stages: Iterable[str]) -> dict[Stat, int]:
    """The stats without the gains of these stages."""
    gains = [record.gains[stage] for stage in stages]
    return {stat: value - sum(each.get(stat, 0) for each in gains) for stat, value in record.stats.items()}
