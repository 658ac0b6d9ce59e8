"""The RuneQuest formulas that need no game and no table."""

import enum
import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, get_args

from rmwidgets._core.dice import formula, nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import fold, match
from rmwidgets._tables.readers.runequest_charts import Category

Characteristic = Literal[
    "strength", "constitution", "size", "intelligence", "power", "dexterity", "appearance", "charisma"
]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
PHYSICAL = ("strength", "constitution", "size", "dexterity", "appearance")
CATEGORIES: tuple[Category, ...] = get_args(Category)
STUDIED = ("knowledge", "magic")
"""The categories that do not grow by experience."""

ROUND_SECONDS = 12
HOURS_FROM_NOTHING = 50
STUDY_TIME = {"training": 1, "practice": 2, "research": 4}

_HALF = Fraction(1, 2)
_MODIFIERS: dict[Category, tuple[dict[Characteristic, int | Fraction], int]] = {
    "agility": ({"strength": 1, "dexterity": 1, "size": -1}, -10),
    "communication": ({"appearance": 1, "intelligence": 1, "charisma": 1}, -30),
    "knowledge": ({"intelligence": 2}, -20),
    "magic": ({"intelligence": 1, "dexterity": 1}, -20),
    "manipulation": ({"dexterity": 1, "strength": _HALF, "intelligence": _HALF}, -20),
    "perception": ({"intelligence": 1, "constitution": 1}, -20),
    "reasoning": ({"intelligence": 2}, -20),
}
_FUMBLES = ((50, 97), (65, 98), (80, 99))
"""A skill under the first number fumbles from the second."""


class Level(enum.IntEnum):
    FUMBLE = 0
    FAILURE = 1
    SUCCESS = 2
    SPECIAL = 3
    CRITICAL = 4

    def __str__(self) -> str:
        return self.name.lower()


def short(characteristic: str) -> str:
    return characteristic[:3].upper()


def find_characteristic(name: str) -> Characteristic | None:
    """From "STR" or "strength"."""
    return next((each for each in CHARACTERISTICS if fold(name) in (each, each[:3])), None)


def level_of(roll: int, skill: int) -> Level:
    """A d100's level of success. A special is a fifth of the skill and a critical a twentieth, rounded."""
    if roll >= next((lowest for under, lowest in _FUMBLES if skill < under), 100):
        return Level.FUMBLE
    if roll >= 96 or roll > max(skill, 1):
        return Level.FAILURE
    if roll <= (skill + 10) // 20:
        return Level.CRITICAL
    return Level.SPECIAL if roll <= (skill + 2) // 5 else Level.SUCCESS


def success_level(roll: int, *, skill: int) -> str:
    """What a d100 is worth: "critical", "special", "success", "failure" or "fumble"."""
    if not 1 <= roll <= 100:
        raise RulesError(f"A d100 gives 1 to 100, not {roll}.")
    return str(level_of(roll, skill))


def resistance_chance(active: int, passive: int, *, ratio: bool = False) -> int:
    """The skill to roll against for one force to overcome another, by their difference or their `ratio`."""
    if not ratio:
        return 50 + 5 * (active - passive)
    return nearest(Fraction(100 * active, active + passive)) if active + passive else 50


def hit_points(*, constitution: int, size: int) -> int:
    """The average of CON and SIZ, rounded up."""
    return (constitution + size + 1) // 2


def move(*, size: int, dexterity: int, quadruped: bool = False) -> int:
    """MV, in meters."""
    return math.ceil((size + dexterity) / (3 if quadruped else 5))


def bound_spirits(charisma: int) -> int:
    """How many spirits anyone but a shaman can have bound."""
    return (charisma + 1) // 2


def species_maximum(dice: str) -> int:
    """The lowest roll plus the highest: 21 for "3d6"."""
    parsed = formula(dice)
    return 2 * parsed.constant + sum(sign * each.count * (each.sides + 1) for sign, each in parsed.dice)


def modifier_of(category: Category, scores: Mapping[Characteristic, int]) -> int:
    weights, constant = _MODIFIERS[category]
    return nearest(sum(weight * scores.get(name, 10) for name, weight in weights.items()) + constant)


def modifier_in_words(category: Category) -> str:
    """As in "STR + DEX - SIZ - 10"."""
    weights, constant = _MODIFIERS[category]
    signs: dict[int | Fraction, str] = {1: "+ ", -1: "- ", 2: "+ 2 × ", _HALF: "+ ½ "}
    return " ".join([*(signs[by] + short(name) for name, by in weights.items()), f"- {-constant}"])[2:]


def category_modifier(category: str, **characteristics: int) -> int:
    """A skill category's modifier. A characteristic that is not given is 10."""
    scores = {
        find_characteristic(name) or match(name, CHARACTERISTICS, "characteristic"): score
        for name, score in characteristics.items()
    }
    name = match(category, CATEGORIES, "category")
    chosen = next(each for each in CATEGORIES if each == name)
    return modifier_of(chosen, {each: scores.get(each, 10) for each in CHARACTERISTICS})


def applied_modifier(base: int, modifier: int) -> int:
    """A modifier at most doubles a base, and never takes it below 0."""
    return max(-base, min(base, modifier))


def encumbrance_penalty(enc: int, *, strength: int, size: int, skill: str = "") -> int:
    """What a load takes from an Agility or Manipulation skill. "dodge" and "swim" count all of it."""
    step = 1 + max(0, math.ceil((size - 20) / 10))
    if each := {"dodge": 1, "dodging": 1, "swim": 5, "swimming": 5}.get(fold(skill)):
        return -each * (enc // step)
    return -(max(0, enc - strength) // step)


def gain_chance(base: int, *, modifier: int = 0) -> int:
    """The percent chance that an experience roll raises a skill."""
    return max(100 - base, modifier, 0)


def training_hours(base: int, *, modifier: int = 0, by: str = "training") -> int:
    """The hours of "training", "practice" or "research" that earn a check."""
    slower = STUDY_TIME[match(by, STUDY_TIME, "way to study")]
    return slower * (max(1, base + applied_modifier(base, modifier)) if base else HOURS_FROM_NOTHING)


def contest_rank(level: Level, roll: int) -> tuple[int, ...]:
    """A roll's rank in a contest: the higher wins, and equals tie. A failure has none and cannot win."""
    return (level, roll) if level >= Level.SUCCESS else ()


def tie_break_force(chance: int) -> int:
    """What a skill is worth in the resistance roll that breaks a tied contest."""
    return max(0, nearest(chance / 10))
