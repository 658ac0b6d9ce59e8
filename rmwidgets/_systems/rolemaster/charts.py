"""The small charts that both systems read."""

import math
from functools import cache
from typing import Literal, NamedTuple

from rmwidgets._core.dice import nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._files.builtin import builtin_csv

Against = Literal["melee", "missile", "basic_spell", "directed_spell", "area_spell"]
FAMILY: dict[Against, str] = {
    "melee": "melee",
    "missile": "missile",
    **dict.fromkeys(("directed_spell", "area_spell", "basic_spell"), "spell"),
}
"""What the effect notation calls each kind of attack."""

_SHIELD_BY_BONUS = {20: "normal", 25: "full", 30: "wall"}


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


@cache
def armor(at: int) -> Armor:
    if not 1 <= at <= 20:
        raise RulesError(f"Armor types run from 1 to 20, not {at}.")
    row = builtin_csv("rmss/armor")[at - 1]
    return Armor(
        best_maneuver=int(row["min_maneuver_mod"]),
        worst_maneuver=int(row["max_maneuver_mod"]),
        missile=-int(row["missile_penalty"]),
        quickness=-int(row["quickness_penalty"]),
    )


@cache
def _factors(chart: str) -> dict[str, dict[str, str]]:
    return {row["factor"]: row for row in builtin_csv(f"rmss/{chart}-modifiers")}


def offensive(factor: str, against: Against) -> int:
    return int(_factors("offensive")[factor][against])


def defensive(factor: str, against: Against) -> int | None:
    """A factor's modifier to DB, or None if it makes this kind of attack impossible."""
    value = _factors("defensive")[factor][against]
    return None if value == "na" else int(value or 0)


def covers() -> list[str]:
    return [factor for factor in _factors("defensive") if factor.endswith("cover")]


def shield_kind(shield: int | str) -> str:
    """The kind of a shield. One given as a melee bonus is the kind with that bonus, or else blank."""
    return shield if isinstance(shield, str) else _SHIELD_BY_BONUS.get(shield, "")


def shield_bonus(shield: int | str, against: Against) -> int:
    if kind := shield_kind(shield):
        return defensive(kind if kind in _factors("defensive") else f"{kind} shield", against) or 0
    if against == "directed_spell":
        return max(0, int(shield) - 5)
    return int(shield) if against in ("melee", "missile") else 0


def row_for(chart: str, total: int) -> dict[str, str]:
    rows = (row for row in builtin_csv(chart) if not row["roll_min"].startswith("um"))
    return next(row for row in rows if not row["roll_max"] or total <= int(row["roll_max"]))


def moving_result(difficulty: str, total: int) -> str:
    """A cell of the moving maneuver table: a percentage, or "fail" or "special" for a worded result."""
    return row_for("rmss/moving-maneuver", total)[difficulty.replace(" ", "_")]


def spent_penalty(spent: int, of: int) -> int:
    """The penalty for hits taken or power points used: -10 for each quarter begun after the first."""
    return next((-10 * quarters for quarters in (3, 2, 1) if 4 * spent > quarters * of), 0)


def resistance_target(attack_level: int, target_level: int) -> int:
    """The total that a resistance roll must reach."""

    def step(level: int) -> int:
        bands = ((1, 5, 5), (5, 10, 3), (10, 15, 2), (15, level, 1))
        return sum(each * max(0, min(level, top) - bottom) for bottom, top, each in bands)

    return 50 + step(attack_level) - step(target_level)


@cache
def paces_in(chart: str) -> dict[str, Pace]:
    return {
        row["pace"]: Pace(
            row["pace"],
            float(row["multiplier"]),
            60 * int(row["exhaustion_points"]) // int(row["per_rounds"]),
        )
        for row in builtin_csv(chart)
    }


def excess_load_steps(load: float, body_weight: float) -> int:
    """The tenths of body weight that a load has begun, after the first."""
    if body_weight <= 0:
        raise RulesError(f"A body weighs more than nothing, not {body_weight}.")
    return max(0, math.ceil(round(10 * load / body_weight, 9)) - 1)


def db_after_armor(db: int, at: int) -> int:
    """Armor can cancel the DB from Quickness but not reverse it. A natural penalty stands."""
    return db if db < 0 else max(0, db + armor(at).quickness)


def stride(inches: float) -> int:
    """What height adds to the base rate."""
    return 5 * nearest((inches - 72) / 6)


def missile_bonus(bow: int, arrow: int) -> int:
    """The weapon bonus of a shot: the mean of the bow's and the arrow's."""
    return nearest((bow + arrow) / 2)
