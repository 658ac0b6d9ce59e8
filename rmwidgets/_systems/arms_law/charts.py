"""The small Arms Law charts, and the sums that need no game."""

import math
from functools import cache
from typing import NamedTuple

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._systems.rolemaster.charts import (
    Pace,
    armor,
    db_after_armor,
    excess_load_steps,
    paces_in,
    stride,
)

_PROFESSIONS = {"fighter": 20, "rogue": 15, "thief": 10, "warrior monk": 10, "ranger": 5, "other": 0}
SELF_REPAIR, COSTLY_REPAIR = 20, 60
"""The damage, in percent, up to which a wearer can mend armor, and above which it is slow and costly."""


class Repair(NamedTuple):
    """`cost` is in percent of the armor's price."""

    hours: float
    cost: float
    craftsman: bool


@cache
def column(chart: str, name: str) -> dict[str, int]:
    """One column of a chart, keyed by the chart's first column."""
    return {next(iter(row.values())): int(row[name]) for row in builtin_csv(f"arms_law/{chart}")}


def paces() -> dict[str, Pace]:
    return paces_in("arms_law/pace")


def _pace_row(pace: str) -> dict[str, str]:
    return next(row for row in builtin_csv("arms_law/pace") if row["pace"] == pace)


def pace_difficulty(pace: str) -> str:
    return _pace_row(pace)["difficulty"]


def pace_allowed(pace: str, at: int, load: int) -> bool:
    row = _pace_row(pace)
    return at <= int(row["highest_at"]) and (
        not row["worst_encumbrance"] or load >= int(row["worst_encumbrance"])
    )


def reloading_penalty(reload: int, rounds: int) -> int | None:
    """The penalty to a shot after so many rounds of loading, or None if the weapon cannot be shot yet."""
    rows = builtin_csv("arms_law/reloading")
    row = next(row for row in rows if not row["reload_up_to"] or reload <= int(row["reload_up_to"]))
    penalty = row.get(f"rounds_{min(rounds, 3)}")
    return int(penalty) if penalty else None


@cache
def stat_bonus(stat: int) -> int:
    """The bonus of a stat from 1 to 100, or a little over."""
    bands = column("stat-bonus", "bonus")
    return next(bonus for least, bonus in bands.items() if max(1, stat) >= int(least))


def stat_from_3_18(score: int) -> int:
    """A score of three six-sided dice as a stat."""
    return 5 * score + 5


def rank_bonus(ranks: int) -> int:
    """The bonus of a skill: 5 a rank to the tenth, 2 to the twentieth, then 1 to the thirtieth."""
    if ranks < 0:
        raise RulesError(f"A skill has 0 ranks or more, not {ranks}.")
    return 3 * min(ranks, 10) + min(ranks, 20) + min(ranks, 30) if ranks else -25


def offensive_bonus(ranks: int, *, stat: int = 50, profession: str = "") -> int:
    """An attack's `ob`. The stat is Strength, or Agility for bows and slings."""
    trade = _PROFESSIONS[match(profession or "other", _PROFESSIONS, "profession")]
    return rank_bonus(ranks) + stat_bonus(stat) + trade


def quickness_db(qu_bonus: int, *, at: int = 1) -> int:
    """DB from Quickness. Armor can cancel it but not reverse it; a natural penalty stands."""
    return db_after_armor(qu_bonus, at)


def encumbrance(load: float, body_weight: float) -> int:
    """The penalty for a load in pounds: -10 for each tenth of body weight begun after the first."""
    return -10 * excess_load_steps(load, body_weight)


def base_rate(
    *, inches: float = 72, qu_bonus: int = 0, st_bonus: int = 0, at: int = 1, encumbrance: int = 0
) -> int:
    """Feet walked in a round. Strength cancels load and then armor, which can only cancel Quickness."""
    spare = max(0, st_bonus) - abs(encumbrance)
    slowed = min(0, armor(at).quickness + max(0, spare))
    return 50 + stride(inches) + qu_bonus + min(0, spare) + max(slowed, -max(0, qu_bonus))


def rounds_until_exhausted(pace: str, *, constitution: int = 50) -> int:
    """Whole rounds for which a rested character can keep up a pace."""
    return 60 * constitution // paces()[match(pace, paces(), "pace")].fatigue


def stun_limit(hits: int) -> int:
    """The most rounds of stun that leave a combatant conscious, under that optional rule."""
    return 5 + math.ceil(hits / 10)


def armor_endurance(at: int, *, bonus: int = 0) -> int:
    """The damage that armor takes before it falls apart."""
    armor(at)  # Refuses an unknown armor type.
    return max(1, 50 * at + 20 * bonus)


def armor_repair(percent: float) -> Repair:
    """What it takes to mend so much damage. A craftsman's day is 8 hours."""
    if not 0 <= percent <= 100:
        raise RulesError(f"Armor damage runs from 0 to 100 percent, not {percent}.")
    if percent <= SELF_REPAIR:
        return Repair(2 * percent, percent / 10, craftsman=False)
    costly = max(0, percent - COSTLY_REPAIR)
    return Repair(8 * (percent + costly) / 10, (percent + 2 * costly) / 2, craftsman=True)
