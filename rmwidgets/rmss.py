"""RMSS sums that need no game: for filling in a stat line, for the road and for the market."""

from rmwidgets._analysis.odds.maneuvers import moving_odds, resistance_odds, static_odds
from rmwidgets._core.money import coin_weight, coins, tin
from rmwidgets._core.validation import checked
from rmwidgets._systems.rmss import charts
from rmwidgets._systems.rmss.character import stats
from rmwidgets._systems.rmss.downtime.item_prices import item_price
from rmwidgets._systems.rmss.downtime.travel import travel_rate
from rmwidgets._systems.rolemaster import charts as rolemaster_charts

__all__ = [
    "base_rate",
    "coin_weight",
    "coins",
    "encumbrance",
    "exhaustion_points",
    "item_price",
    "maneuver_penalty",
    "missile_bonus",
    "moving_odds",
    "quickness_db",
    "resistance_odds",
    "resistance_target",
    "rounds_until_exhausted",
    "stat_from_3_18",
    "static_odds",
    "tin",
    "travel_rate",
]

base_rate = checked(charts.base_rate)
encumbrance = checked(charts.encumbrance)
exhaustion_points = checked(charts.exhaustion_points)
maneuver_penalty = checked(charts.maneuver_penalty)
missile_bonus = checked(rolemaster_charts.missile_bonus)
quickness_db = checked(charts.quickness_db)
resistance_target = checked(rolemaster_charts.resistance_target)
rounds_until_exhausted = checked(charts.rounds_until_exhausted)
stat_from_3_18 = checked(stats.stat_from_3_18)
