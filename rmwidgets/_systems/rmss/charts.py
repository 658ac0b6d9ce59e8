"""The small RMSS charts, and the sums that need no game."""

import math
from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import Literal, NamedTuple

from rmwidgets._core.dice import nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._core.shipped import figures

Difficulty = Literal[
    "routine", "easy", "light", "medium", "hard", "very hard", "extremely hard", "sheer folly", "absurd"
]
Against = Literal["melee", "missile", "basic_spell", "directed_spell", "area_spell"]

DIFFICULTIES: dict[str, int] = {
    "routine": 30,
    "easy": 20,
    "light": 10,
    "medium": 0,
    "hard": -10,
    "very hard": -20,
    "extremely hard": -30,
    "sheer folly": -50,
    "absurd": -70,
}

_SHIELD_BY_BONUS = {20: "normal", 25: "full", 30: "wall"}
_PREPARATION_COLUMNS = (
    (9, "prep_9_up"),
    (7, "prep_7_8"),
    (5, "prep_5_6"),
    (3, "prep_3_4"),
    (2, "prep_2"),
    (1, "prep_1"),
    (0, "prep_0"),
)


class Armor(NamedTuple):
    """An armor type's penalties, each 0 or less."""

    best_maneuver: int
    worst_maneuver: int
    missile: int
    quickness: int


class Pace(NamedTuple):
    """`fatigue` is a round's cost in sixtieths of an exhaustion point."""

    name: str
    multiplier: float
    fatigue: int


class UsualDeed(NamedTuple):
    """A common action. One that `repeats` stays in the orders, and one with a `skill` can be rolled for."""

    activity: int
    repeats: bool
    skill: str


@cache
def armor(at: int) -> Armor:
    if not 1 <= at <= 20:
        raise RulesError(f"Armor types run from 1 to 20, not {at}.")
    row = figures("rmss/armor")[at - 1]
    return Armor(
        best_maneuver=int(row["min_maneuver_mod"]),
        worst_maneuver=int(row["max_maneuver_mod"]),
        missile=-int(row["missile_penalty"]),
        quickness=-int(row["quickness_penalty"]),
    )


@cache
def usual_deeds() -> dict[str, UsualDeed]:
    return {
        row["action"]: UsualDeed(int(row["percent"]), bool(row["repeats"]), row["skill"])
        for row in figures("rmss/activity")
    }


@cache
def paces() -> dict[str, Pace]:
    return {
        row["pace"]: Pace(
            row["pace"],
            float(row["multiplier"]),
            60 * int(row["exhaustion_points"]) // int(row["per_rounds"]),
        )
        for row in figures("rmss/pace")
    }


def pace_difficulty(pace: str, weight_penalty: int) -> str:
    """The maneuver that a pace calls for under this load: "none", or "" if it is too fast."""
    rows = figures("rmss/pace-limits")
    row = next(
        row for row in rows if not row["weight_penalty_to"] or weight_penalty >= int(row["weight_penalty_to"])
    )
    return row[pace.replace(" ", "_")]


@cache
def _factors(chart: str) -> dict[str, dict[str, str]]:
    return {row["factor"]: row for row in figures(f"rmss/{chart}-modifiers")}


def offensive(factor: str, against: Against) -> int:
    return int(_factors("offensive")[factor][against])


def defensive(factor: str, against: Against) -> int | None:
    """None where no attack of this kind is possible."""
    value = _factors("defensive")[factor][against]
    return None if value == "na" else int(value or 0)


def covers() -> list[str]:
    return [factor for factor in _factors("defensive") if factor.endswith("cover")]


def shield_kind(shield: int | str) -> str:
    """A shield given as its melee bonus is taken for the kind that has that bonus, if one does."""
    return shield if isinstance(shield, str) else _SHIELD_BY_BONUS.get(shield, "")


def shield_bonus(shield: int | str, against: Against) -> int:
    if kind := shield_kind(shield):
        return defensive(kind if kind in _factors("defensive") else f"{kind} shield", against) or 0
    if against == "directed_spell":
        return max(0, int(shield) - 5)
    return int(shield) if against in ("melee", "missile") else 0


def _row(chart: str, total: int) -> dict[str, str]:
    rows = (row for row in figures(chart) if not row["roll_min"].startswith("um"))
    return next(row for row in rows if not row["roll_max"] or total <= int(row["roll_max"]))


def graded(chart: Literal["static-maneuver", "casting-results"], natural: int, total: int) -> dict[str, str]:
    """The row for a static maneuver, where a bare 66 or 100 has its own."""
    unmodified = (row for row in figures(f"rmss/{chart}") if row["roll_min"] == f"um {natural}")
    return next(unmodified, None) or _row(f"rmss/{chart}", total)


def moving_result(difficulty: str, total: int) -> str:
    """A percentage, or "fail" or "special" for a worded result."""
    return _row("rmss/moving-maneuver", total)[difficulty.replace(" ", "_")]


def preparation(levels_over: int, rounds: int | None) -> int:
    """The casting modifier for rounds of preparation. None is an instantaneous spell."""
    rows = figures("rmss/spell-preparation")
    row = next(row for row in rows if not row["level_diff_min"] or levels_over >= int(row["level_diff_min"]))
    if rounds is None:
        return int(row["instantaneous"])
    return int(row[next(column for least, column in _PREPARATION_COLUMNS if rounds >= least)])


def preparation_needed(levels_over: int) -> int:
    """For casting a spell of the caster's level or less automatically: the rounds that leave no penalty."""
    return next(rounds for rounds in count() if preparation(levels_over, rounds) >= 0)


def casting(group: str, condition: str, realms: Iterable[str]) -> int:
    """A casting modifier. A hybrid suffers the worst of its realms."""
    row = next(
        r for r in figures("rmss/casting-modifiers") if (r["group"], r["condition"]) == (group, condition)
    )
    return min((int(row.get(realm, row["essence"])) for realm in realms), default=0)


def casting_in_armor(at: int, realms: Iterable[str]) -> int:
    bands = (row["condition"] for row in figures("rmss/casting-modifiers") if row["group"] == "armor")
    worn = next(band for band in bands if at <= int(band.removeprefix("at ").rpartition("-")[2]))
    return casting("armor", worn, realms)


def share_penalty(spent: int, of: int) -> int:
    """For hits taken or power points used: -10 for each quarter begun after the first."""
    return next((-10 * quarters for quarters in (3, 2, 1) if 4 * spent > quarters * of), 0)


def exhaustion_penalty(spent: int, of: int) -> int:
    if spent >= of:
        return -100
    bands = ((90, -60), (75, -30), (50, -15), (25, -5))
    return next((penalty for percent, penalty in bands if 100 * spent > percent * of), 0)


def exhaustion_points(co_bonus: int) -> int:
    """What a character can spend before dropping."""
    return max(1, 40 + 3 * co_bonus)


def rounds_until_exhausted(pace: str, *, co_bonus: int = 0) -> int:
    """Whole rounds for which a rested character can keep up a pace."""
    return 60 * exhaustion_points(co_bonus) // paces()[match(pace, paces(), "pace")].fatigue


def resistance_target(attack_level: int, target_level: int) -> int:
    """The total that a resistance roll must reach."""

    def step(level: int) -> int:
        bands = ((1, 5, 5), (5, 10, 3), (10, 15, 2), (15, level, 1))
        return sum(each * max(0, min(level, top) - bottom) for bottom, top, each in bands)

    return 50 + step(attack_level) - step(target_level)


def encumbrance(load: float, body_weight: float) -> int:
    """The penalty for a load in pounds: -8 for each tenth of body weight begun after the first."""
    if body_weight <= 0:
        raise RulesError(f"A body weighs more than nothing, not {body_weight}.")
    return -8 * max(0, math.ceil(round(10 * load / body_weight, 9)) - 1)


def weight_penalty(*, at: int = 1, encumbrance: int = 0, st_bonus: int = 0) -> int:
    """What armor and load take off movement, after Strength."""
    return min(0, armor(at).quickness + encumbrance + 3 * st_bonus)


def base_rate(*, inches: float = 72, qu_bonus: int = 0, weight_penalty: int = 0) -> int:
    """Feet walked in a round by someone of this height."""
    return 50 + 5 * nearest((inches - 72) / 6) + 3 * qu_bonus + weight_penalty


def maneuver_penalty(*, at: int = 1, armor_skill: int = 0, encumbrance: int = 0, st_bonus: int = 0) -> int:
    """The moving maneuver penalty (MMP) of armor and load."""
    worn = armor(at)
    return min(0, encumbrance + 3 * st_bonus) + min(worn.best_maneuver, worn.worst_maneuver + armor_skill)


def quickness_db(qu_bonus: int, *, at: int = 1) -> int:
    """DB from Quickness. Armor can cancel it but not reverse it; a natural penalty stands."""
    return 3 * qu_bonus if qu_bonus < 0 else max(0, 3 * qu_bonus + armor(at).quickness)


def missile_bonus(bow: int, arrow: int) -> int:
    """The weapon bonus of a shot."""
    return nearest((bow + arrow) / 2)
