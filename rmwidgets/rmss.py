"""RMSS sums that need no game, for filling in a stat line."""

from rmwidgets._systems.rmss.charts import (
    base_rate,
    encumbrance,
    exhaustion_points,
    maneuver_penalty,
    missile_bonus,
    quickness_db,
    resistance_target,
    rounds_until_exhausted,
    weight_penalty,
)

__all__ = [
    "base_rate",
    "encumbrance",
    "exhaustion_points",
    "maneuver_penalty",
    "missile_bonus",
    "quickness_db",
    "resistance_target",
    "rounds_until_exhausted",
    "weight_penalty",
]
