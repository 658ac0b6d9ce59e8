"""RuneQuest sums that need no game, for filling in a stat line or settling a roll."""

from rmwidgets._analysis.odds_runequest import attack_odds, skill_odds
from rmwidgets._core.checking import checked
from rmwidgets._systems.runequest import charts, sums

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

damage_bonus = checked(charts.damage_bonus)
bound_spirits = checked(sums.bound_spirits)
category_modifier = checked(sums.category_modifier)
encumbrance_penalty = checked(sums.encumbrance_penalty)
gain_chance = checked(sums.gain_chance)
hit_points = checked(sums.hit_points)
move = checked(sums.move)
resistance_chance = checked(sums.resistance_chance)
species_maximum = checked(sums.species_maximum)
success_level = checked(sums.success_level)
training_hours = checked(sums.training_hours)
