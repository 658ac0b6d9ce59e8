"""What Enter offers in both systems when the attack or spell that was meant would break a rule."""

from collections.abc import Callable, Iterator
from itertools import islice

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.objections import ObjectionKind
from rmwidgets._core.requests import PASS, Request
from rmwidgets._maps import scene
from rmwidgets._systems.rolemaster.attack_tables import is_ranged
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.orders import unusable

_CHORES: dict[ObjectionKind, str] = {"disarmed": "pick up", "down": "stand up", "undrawn": "draw"}
_FOES_TRIED = 6
"""Each costs a search of the map, and in a crowd the nearest few are the only hope."""


def foes(me: BaseFighter, first: str) -> Iterator[str]:
    """The one in mind, then the nearest others who stand."""
    yield first
    others = (each for each in scene.foes(me.state, me.name) if each != first and me.standing(each))
    yield from islice(others, _FOES_TRIED)


def chore(me: BaseFighter, against: set[ObjectionKind], activity: Callable[[str], int]) -> Request | None:
    """Pick up a weapon, stand up or draw, if that lifts an objection. Without the time for it, pass."""
    for kind, what in _CHORES.items():
        if kind in against:
            return requests.act(me.name, what) if activity(what) <= me.left else PASS
    return None


def rearming(me: BaseFighter, tables: Library, unfit: str) -> Request | None:
    """Take up another weapon, if it has one that will do."""
    for name in me.sheet.attacks:
        weapon = me.armed_with(tables, name)[1]
        flies = is_ranged(name, weapon)
        faulty = unusable(me, name, weapon)
        if name not in (unfit, me.orders.weapon) and not (faulty or (flies and me.engaged)):
            parry = 0 if flies else min(me.orders.parry, max(0, me.sheet.attack(name).ob))
            return ordered(me, weapon=name, second_weapon="", parry=parry)
    return None


def ordered(me: BaseFighter, **orders: object) -> Request:
    return requests.declare(me.name, orders)
