"""The charts of healing and experience."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple, TypeVar

from rmwidgets._core.modifiers import Bonus, Modifier
from rmwidgets._core.names import fold
from rmwidgets._files.builtin import banded, builtin_csv

K = TypeVar("K")

Severity = Literal["light", "medium", "severe"]


class RaceHealing(NamedTuple):
    """`recovery` is a percent of the chart's days. In death, a stat loses 1d`decay` - 1 a round."""

    recovery: int = 100
    decay: int = 4


def healing_days(tissue: str, severity: str, total: int) -> int:
    return int(banded("downtime/healing-days", total, tissue=tissue)[severity])


def race_healing(race: str) -> RaceHealing:
    """A race that is not in the chart heals as Common Men do."""
    for row in builtin_csv("downtime/race-healing"):
        if fold(race) in map(fold, (row["race"], *row["aliases"].split(";"))):
            return RaceHealing(int(row["recovery_percent"]), int(row["decay_sides"]))
    return RaceHealing()


def maneuver_points(difficulty: str) -> int:
    rows = builtin_csv("downtime/maneuver-experience")
    return next(int(row["points"]) for row in rows if row["difficulty"] == difficulty)


def kill_points(foe_level: int, killer_level: int) -> int:
    rows = builtin_csv("downtime/kills")
    if foe_level >= len(rows):
        return 200 + 50 * max(0, foe_level - killer_level)
    return int(rows[foe_level][str(min(max(killer_level, 1), 11))])


def shares(amount: int, weights: Mapping[K, float]) -> dict[K, int]:
    """Whole shares in proportion, which add up to the amount. The largest fractions get what is over."""
    whole = sum(map(Fraction, weights.values()))
    if not whole:
        return dict.fromkeys(weights, 0)
    exact = {key: amount * Fraction(weight) / whole for key, weight in weights.items()}
    shared = {key: math.floor(share) for key, share in exact.items()}
    for key in sorted(exact, key=lambda key: shared[key] - exact[key])[: amount - sum(shared.values())]:
        shared[key] += 1
    return shared


def scales(*steps: tuple[str, int]) -> Bonus:
    """A scaling modifier for each percentage that is not 100."""
    return tuple(Modifier(label, percent, "scale") for label, percent in steps if percent != 100)
