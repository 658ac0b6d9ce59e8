"""The orders, the turn's fields and the activity costs that RMSS and Arms Law have in common."""

from msgspec import Struct

ROUND_SECONDS = 10
PREPARE, CAST, CAST_INSTANTLY = 90, 75, 10
"""The percent of a round that it takes to prepare a spell, to cast one, and to cast an instantaneous one."""
MELEE_EFFORT, LIGHT_EFFORT = 30, 10
"""Sixtieths of an exhaustion point: the cost of melee, and of a shot, a spell or concentration."""


class BaseOrders(Struct, frozen=True, omit_defaults=True):
    """Orders stand from round to round until they are changed. The defaults mean no orders at all."""

    action: str = "attack"
    target: str = ""
    weapon: str = ""
    second_weapon: str = ""
    spell: str = ""
    parry: int = 0
    missile_parry: int = 0
    shield: str = ""
    pace: str = ""


class BaseTurn(Struct, frozen=True, omit_defaults=True):
    """What a combatant has done in this round."""

    tiebreak: int = 0
    used: int = 0  # The percent of the round spent.
    moved: int = 0  # The part of `used` that went on movement.
    effort: int = 0  # The exhaustion spent, in sixtieths of a point.
    done: tuple[str, ...] = ()  # The keys of the steps played.
    swung: tuple[str, ...] = ()  # The weapons attacked with.
    struck: str = ""  # The foe attacked in melee.
    parried: str = ""  # The foe parried.
    shielded: str = ""  # The foe that the shield has met.
    missile_parried: bool = False
    preparing: bool = False
    # These outlast the round.
    foe: str = ""  # The foe last attacked.
    in_melee: bool = False  # Whether that attack was in melee.
    wielded: str = ""  # The weapon last used before this round.
    prepared: int = 0  # The rounds spent preparing a spell.
