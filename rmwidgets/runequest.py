"""RuneQuest sums that need no game, for filling in a stat line or settling a roll."""

from rmwidgets._analysis.odds_runequest import attack_odds, skill_odds
from rmwidgets._systems.runequest.charts import damage_bonus
from rmwidgets._systems.runequest.sums import (
    bound_spirits,
    category_modifier,
    encumbrance_penalty,
    gain_chance,
    hit_points,
    move,
    resistance_chance,
    species_maximum,
    success_level,
    training_hours,
)

__all__ = [
    "attack_odds",
    "bound_spirits",
    "category_modifier",
    "damage_bonus",
    "encumbrance_penalty",
    "gain_chance",
    "hit_points",
    "move",
    "resistance_chance",
    "skill_odds",
    "species_maximum",
    "success_level",
    "training_hours",
]
