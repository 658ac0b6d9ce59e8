"""RuneQuest formulas and odds that need no game, for filling in a stat line or settling a roll."""

from rmwidgets._analysis.odds.runequest import attack_odds, skill_odds
from rmwidgets._core.validation import checked
from rmwidgets._systems.runequest import charts, formulas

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
bound_spirits = checked(formulas.bound_spirits)
category_modifier = checked(formulas.category_modifier)
encumbrance_penalty = checked(formulas.encumbrance_penalty)
gain_chance = checked(formulas.gain_chance)
hit_points = checked(formulas.hit_points)
move = checked(formulas.move)
resistance_chance = checked(formulas.resistance_chance)
species_maximum = checked(formulas.species_maximum)
success_level = checked(formulas.success_level)
training_hours = checked(formulas.training_hours)
