"""What Enter offers in both systems when the attack or spell that was meant would break a rule."""

from collections.abc import Callable, Iterator
from itertools import islice

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.objections import ObjectionKind
from rmwidgets._core.requests import PASS, Request
from rmwidgets._maps import bodies
from rmwidgets._systems.rolemaster.attack_tables import is_ranged
from rmwidgets._systems.rolemaster.fighter import AnyFighter, BaseFighter
from rmwidgets._systems.rolemaster.orders import why_unusable
from rmwidgets._systems.rolemaster.sheet import Spell
from rmwidgets._systems.rolemaster.tactics import best_spell

_REMEDIES: dict[ObjectionKind, str] = {"disarmed": "pick up", "down": "stand up", "undrawn": "draw"}
_FOES_TRIED = 6
"""Each foe tried costs a search of the map, and in a crowd only the nearest few can be reached."""


def foes_to_try(me: BaseFighter, first: str) -> Iterator[str]:
    """The `first` choice of foe, then the nearest others who are standing."""
    yield first
    others = (each for each in bodies.foes(me.state, me.name) if each != first and me.standing(each))
    yield from islice(others, _FOES_TRIED)


def get_ready(me: BaseFighter, against: set[ObjectionKind], activity: Callable[[str], int]) -> Request | None:
    """Pick up a weapon, stand up or draw, if that lifts an objection. Without the time for it, pass."""
    for kind, what in _REMEDIES.items():
        if kind in against:
            return requests.act(me.name, what) if activity(what) <= me.left else PASS
    return None


def switch_weapon(me: BaseFighter, tables: Library, unfit: str) -> Request | None:
    """Declare another weapon in place of the `unfit` one, if any is usable."""
    for name in me.sheet.attacks:
        weapon = me.weapon(tables, name)
        ranged = is_ranged(name, weapon)
        faulty = why_unusable(me, name, weapon)
        if name not in (unfit, me.orders.weapon) and not (faulty or (ranged and me.engaged)):
            parry = 0 if ranged else min(me.orders.parry, max(0, me.sheet.attack(name).ob))
            return declare(me, weapon=name, second_weapon="", parry=parry)
    return None


def take_up_a_spell(me: AnyFighter, preparation: Callable[[AnyFighter, Spell], int]) -> Request | None:
    """One of the GM's casters who has been given no weapon, target or spell declares its best spell."""
    orders = me.orders
    if not me.sheet.spells or me.member.player or orders.spell or orders.weapon or orders.target:
        return None
    spell = not me.turn.used and (target := me.likely_target()) and best_spell(me, target, preparation)
    return declare(me, cast=spell) if spell else None


def declare(me: BaseFighter, **orders: object) -> Request:
    return requests.declare(me.name, orders)
