"""Arms Law sums that need no game, and combatants converted from AD&D."""

from collections.abc import Sequence
from typing import Any

from rmwidgets._analysis.odds.maneuvers import moving_odds, resistance_odds
from rmwidgets._core.validation import check, checked
from rmwidgets._prep.combatant import Combatant
from rmwidgets._systems.arms_law import adnd, charts

__all__ = [
    "armor_endurance",
    "armor_repair",
    "base_rate",
    "encumbrance",
    "from_adnd",
    "moving_odds",
    "offensive_bonus",
    "quickness_db",
    "rank_bonus",
    "resistance_odds",
    "rounds_until_exhausted",
    "stat_bonus",
    "stat_from_3_18",
    "stun_limit",
]

armor_endurance = checked(charts.armor_endurance)
armor_repair = checked(charts.armor_repair)
base_rate = checked(charts.base_rate)
encumbrance = checked(charts.encumbrance)
offensive_bonus = checked(charts.offensive_bonus)
quickness_db = checked(charts.quickness_db)
rank_bonus = checked(charts.rank_bonus)
rounds_until_exhausted = checked(charts.rounds_until_exhausted)
stat_bonus = checked(charts.stat_bonus)
stat_from_3_18 = checked(charts.stat_from_3_18)
stun_limit = checked(charts.stun_limit)


def from_adnd(
    name: str,
    *,
    hit_points: int,
    thac0: int = 20,
    level: int = 1,
    group: str = "warrior",
    strength: int = 10,
    dexterity: int = 10,
    weapons: Sequence[str] = (),
    unskilled: Sequence[str] = (),
    level_bonus: int | None = None,
    at: int = 1,
    **numbers: Any,
) -> Combatant:
    """An Arms Law combatant from AD&D numbers.

    Args:
        name: Shown as typed.
        hit_points: As in AD&D.
        thac0: Without Strength or magic.
        level: As in AD&D.
        group: "warrior", "rogue", "mage" or "priest".
        strength: From 3 to 18.
        dexterity: From 3 to 18.
        weapons: The attack tables of the weapons with which it is proficient.
        unskilled: Those of the others that it carries.
        level_bonus: OB for each level, in place of the group's 5, 2, 0 or 1.
        at: The armor type nearest to what it wears.
        **numbers: Any other numbers of a `Combatant`. They replace those that are worked out.
    """
    given: dict[str, Any] = {"hit_points": hit_points, "thac0": thac0, "level": level, "group": group}
    given |= {"at": at, "strength": strength, "dexterity": dexterity, "level_bonus": level_bonus}
    old = check({**given, "weapons": weapons, "unskilled": unskilled}, adnd.Adventurer, str(name))
    return Combatant(name, system="arms_law", **adnd.stat_line(old) | numbers)
