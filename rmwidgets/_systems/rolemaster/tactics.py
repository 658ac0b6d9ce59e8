"""The tactics that both systems share: which spell, which weapon, how much parry, and how to close."""

from collections.abc import Callable
from typing import Any

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.names import find, fold
from rmwidgets._core.requests import Request
from rmwidgets._core.tactics import USUAL_PARRY, Tactics
from rmwidgets._systems.rolemaster.attack_tables import is_ranged
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.orders import BaseOrders, unusable
from rmwidgets._systems.rolemaster.sheet import SHEETS, Spell
from rmwidgets._systems.rolemaster.spell_effects import unnumbered

LEFT_OUT = (
    "spells other than bolts, sleep, and a ball that was ordered",
    "missile parries, and running out of arrows",
    "improvised weapons: one whose weapon is broken, or an engaged archer with only a bow, stands idle",
)


def hits_left(me: BaseFighter) -> tuple[int, int] | None:
    return (me.sheet.hits - me.health.taken, me.sheet.hits) if me.conscious else None


def guarding(tactics: Tactics) -> str:
    if tactics.parry is None:
        return f"parry as ordered, or else with {USUAL_PARRY:.0%} of OB"
    return f"parry with {tactics.parry:.0%} of OB"


def melee_weapon(me: BaseFighter, orders: BaseOrders, tables: Library) -> str:
    """The ordered one if it will do, or else the first that is whole."""
    sheet = me.sheet
    for name in (orders.weapon, *sheet.attacks):
        if name in sheet.attacks:
            _, weapon = me.armed_with(tables, name)
            flies = is_ranged(name, weapon)
            if not (flies or unusable(me, name, weapon)):
                return name
    return ""


def _spell(me: BaseFighter, orders: BaseOrders, target: str, rounds_for: Callable[[Spell], int]) -> str:
    """The ordered one if it can decide a fight, or else the most levels of spell for the rounds they take."""

    sleepless = target and find("sleep", me.state[SHEETS, target].immune)

    def will_do(name: str, spell: Spell) -> bool:
        sleep = spell.kind == "basic" and fold(unnumbered(name)) == "sleep"
        decisive = spell.kind == "directed" or (sleep and not sleepless)
        chosen = name == orders.spell and spell.kind == "area"
        return (decisive or chosen) and spell.level <= me.sheet.level and me.can_afford(spell.cost)

    spells = {name: spell for name, spell in me.sheet.spells.items() if will_do(name, spell)}
    if orders.spell in spells:
        return orders.spell
    return max(spells, key=lambda name: spells[name].level / rounds_for(spells[name]), default="")


def declaration(
    me: BaseFighter,
    orders: BaseOrders,
    tables: Library,
    target: str,
    tactics: Tactics,
    *,
    engaged: Callable[[], bool],
    rounds_for: Callable[[Spell], int],
) -> Request | None:
    """Only what differs from the standing orders is said."""
    sheet = me.sheet
    wanted: dict[str, Any] = {"target": target}
    if spell := _spell(me, orders, target, rounds_for) if tactics.cast and sheet.spells else "":
        wanted |= {"action": "cast", "spell": spell}
    else:
        blade = melee_weapon(me, orders, tables)
        wanted["action"] = "attack"
        if blade and len(sheet.attacks) > 1 and not sheet.pattern and blade != orders.weapon:
            held = orders.weapon or next(iter(sheet.attacks))
            if held != blade and (engaged() or me.under(f"broken {held}")):
                wanted["weapon"] = blade
        wanted["parry"] = _parry(me, orders, tables, blade, tactics)
    said = {order: value for order, value in wanted.items() if value != getattr(orders, order)}
    return requests.declare(me.name, said) if said else None


def _parry(me: BaseFighter, orders: BaseOrders, tables: Library, blade: str, tactics: Tactics) -> int:
    """Unless they are ordered to, claws and teeth do not parry."""
    ob = max(0, me.sheet.attack(blade).ob) if blade else 0
    if tactics.parry is None and orders.parry:
        return min(orders.parry, ob)
    if not ob or me.armed_with(tables, blade)[1].kind == "natural":
        return 0
    return round(ob * (USUAL_PARRY if tactics.parry is None else tactics.parry))
