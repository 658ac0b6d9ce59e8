"""Converting AD&D numbers to an Arms Law stat line."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from rmwidgets._core.validation import Count, Name, Number
from rmwidgets._systems.arms_law.charts import quickness_db, stat_bonus, stat_from_3_18
from rmwidgets._systems.rolemaster.attack_tables import weapon_of
from rmwidgets._tables.library import TableLibrary

Score = Annotated[int, Meta(ge=1, le=25)]
_PER_LEVEL = {"warrior": 5, "rogue": 2, "mage": 0, "priest": 1}
_UNSKILLED = -25


class Adventurer(Struct):
    hit_points: Count
    thac0: Number
    level: Count
    group: Literal["warrior", "rogue", "mage", "priest"]
    strength: Score
    dexterity: Score
    weapons: tuple[Name, ...]
    unskilled: tuple[Name, ...]
    level_bonus: Number | None
    at: Annotated[int, Meta(ge=1, le=20)]


def stat_line(old: Adventurer) -> dict[str, Any]:
    tables, quickness = TableLibrary(), stat_from_3_18(old.dexterity)
    strength_bonus, agility_bonus = stat_bonus(stat_from_3_18(old.strength)), stat_bonus(quickness)
    from_level = old.level * (_PER_LEVEL[old.group] if old.level_bonus is None else old.level_bonus)
    skills = dict.fromkeys(old.unskilled, _UNSKILLED) | dict.fromkeys(old.weapons, 7 * (20 - old.thac0))
    names = dict.fromkeys((*old.weapons, *old.unskilled))
    return {
        "level": old.level,
        "hits": 2 * old.hit_points + 10,
        "at": old.at,
        "db": quickness_db(agility_bonus, at=old.at),
        "quickness": quickness,
        "bonuses": {"St": strength_bonus, "Ag": agility_bonus, "Qu": agility_bonus},
        "attacks": {
            name: skills[name]
            + from_level
            + (agility_bonus if weapon_of(tables, name).kind == "missile" else strength_bonus)
            for name in names
        },
    }
