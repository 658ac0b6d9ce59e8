"""The orders, the turn's fields and the activity costs that RMSS and Arms Law have in common."""

from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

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


@dataclass(frozen=True, match_args=False)  # This only tells mypy that the fields are read-only.
class BaseTurn(Protocol):
    """The fields that each system's `Turn` has. The shared rules read no others."""

    used: int  # The percent of the round spent.
    moved: int  # The part of `used` that went on movement.
    effort: int  # The exhaustion spent, in sixtieths of a point.
    done: tuple[str, ...]  # The keys of the steps played.
    swung: tuple[str, ...]  # The weapons attacked with.
    struck: str  # The foe attacked in melee.
    parried: str  # The foe parried.
    shielded: str  # The foe that the shield has met.
    # These outlast the round.
    foe: str  # The foe last attacked.
    in_melee: bool  # Whether that attack was in melee.
    wielded: str  # The weapon last used before this round.
    prepared: int  # The rounds spent preparing a spell.
