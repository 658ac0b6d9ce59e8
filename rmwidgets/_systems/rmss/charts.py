"""The small RMSS charts, and the sums that need no game."""

from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import Literal, NamedTuple

from rmwidgets._core.names import match
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._systems.rolemaster.charts import (
    Pace,
    armor,
    db_after_armor,
    excess_load_steps,
    paces_in,
    row_for,
    stride,
)

GradedChart = Literal["static-maneuver", "casting-results"]

_PREPARATION_COLUMNS = (
    (9, "prep_9_up"),
    (7, "prep_7_8"),
    (5, "prep_5_6"),
    (3, "prep_3_4"),
    (2, "prep_2"),
    (1, "prep_1"),
    (0, "prep_0"),
)


class CommonAction(NamedTuple):
    """A common action. One that `repeats` stays in the orders, and one with a `skill` can be rolled for."""

    activity: int
    repeats: bool
    skill: str


@cache
def common_actions() -> dict[str, CommonAction]:
    return {
        row["action"]: CommonAction(int(row["percent"]), bool(row["repeats"]), row["skill"])
        for row in builtin_csv("rmss/activity")
    }


def paces() -> dict[str, Pace]:
    return paces_in("rmss/pace")


def pace_difficulty(pace: str, weight_penalty: int) -> str:
    """The difficulty of a pace under this load: "none" if it needs no roll, and blank if it is too fast."""
    rows = builtin_csv("rmss/pace-limits")
    row = next(
        row for row in rows if not row["weight_penalty_to"] or weight_penalty >= int(row["weight_penalty_to"])
    )
    return row[pace.replace(" ", "_")]


def graded(chart: GradedChart, natural: int, total: int) -> dict[str, str]:
    """The chart's row for a static or casting maneuver. An unmodified 66 or 100 has a row of its own."""
    unmodified = (row for row in builtin_csv(f"rmss/{chart}") if row["roll_min"] == f"um {natural}")
    return next(unmodified, None) or row_for(f"rmss/{chart}", total)


def preparation(levels_over: int, rounds: int | None) -> int:
    """The casting modifier for rounds of preparation. None is an instantaneous spell."""
    rows = builtin_csv("rmss/spell-preparation")
    row = next(row for row in rows if not row["level_diff_min"] or levels_over >= int(row["level_diff_min"]))
    if rounds is None:
        return int(row["instantaneous"])
    return int(row[next(column for least, column in _PREPARATION_COLUMNS if rounds >= least)])


def preparation_needed(levels_over: int) -> int:
    """The rounds of preparation that let a spell of the caster's level or less be cast automatically."""
    return next(rounds for rounds in count() if preparation(levels_over, rounds) >= 0)


def casting(group: str, condition: str, realms: Iterable[str]) -> int:
    """A casting modifier. A hybrid suffers the worst of its realms."""
    row = next(
        r for r in builtin_csv("rmss/casting-modifiers") if (r["group"], r["condition"]) == (group, condition)
    )
    return min((int(row.get(realm, row["essence"])) for realm in realms), default=0)


def casting_in_armor(at: int, realms: Iterable[str]) -> int:
    bands = (row["condition"] for row in builtin_csv("rmss/casting-modifiers") if row["group"] == "armor")
    worn = next(band for band in bands if at <= int(band.removeprefix("at ").rpartition("-")[2]))
    return casting("armor", worn, realms)


def exhaustion_penalty(spent: int, of: int) -> int:
    if spent >= of:
        return -100
    bands = ((90, -60), (75, -30), (50, -15), (25, -5))
    return next((penalty for percent, penalty in bands if 100 * spent > percent * of), 0)


def exhaustion_points(co_bonus: int) -> int:
    """The exhaustion points that a character can spend before dropping."""
    return max(1, 40 + 3 * co_bonus)


def rounds_until_exhausted(pace: str, *, co_bonus: int = 0) -> int:
    """Whole rounds for which a rested character can keep up a pace."""
    return 60 * exhaustion_points(co_bonus) // paces()[match(pace, paces(), "pace")].fatigue


def encumbrance(load: float, body_weight: float) -> int:
    """The penalty for a load in pounds: -8 for each tenth of body weight begun after the first."""
    return -8 * excess_load_steps(load, body_weight)


def weight_penalty(*, at: int = 1, encumbrance: int = 0, st_bonus: int = 0) -> int:
    """What armor and load take off movement, after Strength."""
    return min(0, armor(at).quickness - abs(encumbrance) + 3 * st_bonus)


def base_rate(
    *, inches: float = 72, qu_bonus: int = 0, st_bonus: int = 0, at: int = 1, encumbrance: int = 0
) -> int:
    """Feet walked in a round by someone of this height, under armor and load."""
    slowed = weight_penalty(at=at, encumbrance=encumbrance, st_bonus=st_bonus)
    return 50 + stride(inches) + 3 * qu_bonus + slowed


def maneuver_penalty(*, at: int = 1, armor_skill: int = 0, encumbrance: int = 0, st_bonus: int = 0) -> int:
    """The moving maneuver penalty (MMP) of armor and load."""
    worn = armor(at)
    return min(0, 3 * st_bonus - abs(encumbrance)) + min(
        worn.best_maneuver, worn.worst_maneuver + armor_skill
    )


def quickness_db(qu_bonus: int, *, at: int = 1) -> int:
    """DB from Quickness. Armor can cancel it but not reverse it; a natural penalty stands."""
    return db_after_armor(3 * qu_bonus, at)
