"""The tactics that both systems share: which spell, which weapon, how much parry, and how to close."""

from collections.abc import Callable, Mapping
from typing import Any

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.names import find, fold
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.tactics import USUAL_PARRY, AutoPlayer, Tactics
from rmwidgets._systems.rolemaster.attack_tables import is_ranged
from rmwidgets._systems.rolemaster.fighter import B, BaseFighter
from rmwidgets._systems.rolemaster.orders import unusable
from rmwidgets._systems.rolemaster.sheet import SHEETS, Spell
from rmwidgets._systems.rolemaster.spell_effects import unnumbered

_LEFT_OUT = (
    "spells other than bolts, sleep, and a ball that was ordered",
    "missile parries, and running out of arrows",
    "improvised weapons: one whose weapon is broken, or an engaged archer with only a bow, stands idle",
)


def auto_player(
    view: Callable[[State, str], B],
    preparation: Callable[[B, Spell], int],
    instead: Callable[[State, Library, Request, Mapping[str, Tactics]], Request],
    left_out: tuple[str, ...] = (),
) -> AutoPlayer:
    """A system's automatic player. `preparation` gives the rounds that a caster spends preparing a spell."""

    def hits_left(state: State, name: str) -> tuple[int, int] | None:
        me = view(state, name)
        return (me.sheet.hits - me.health.taken, me.sheet.hits) if me.conscious else None

    def orders(state: State, tables: Library, name: str, target: str, tactics: Tactics) -> Request | None:
        return _declaration(view(state, name), tables, target, tactics, preparation)

    return AutoPlayer(
        hits_left=hits_left,
        target=lambda state, name: view(state, name).orders.target,
        orders=orders,
        instead=instead,
        guarding=_describe_parry,
        left_out=(*_LEFT_OUT, *left_out),
    )


def _describe_parry(tactics: Tactics) -> str:
    if tactics.parry is None:
        return f"parry as ordered, or else with {USUAL_PARRY:.0%} of OB"
    return f"parry with {tactics.parry:.0%} of OB"


def melee_weapon(me: BaseFighter, tables: Library) -> str:
    """The ordered one if it will do, or else the first that is whole."""
    sheet = me.sheet
    for name in (me.orders.weapon, *sheet.attacks):
        if name in sheet.attacks:
            _, weapon = me.armed_with(tables, name)
            flies = is_ranged(name, weapon)
            if not (flies or unusable(me, name, weapon)):
                return name
    return ""


def _spell(me: B, target: str, preparation: Callable[[B, Spell], int]) -> str:
    """The ordered one if it can decide a fight, or else the most levels of spell for the rounds they take."""

    sleepless = target and find("sleep", me.state[SHEETS, target].immune)

    def will_do(name: str, spell: Spell) -> bool:
        sleep = spell.kind == "basic" and fold(unnumbered(name)) == "sleep"
        decisive = spell.kind == "directed" or (sleep and not sleepless)
        chosen = name == me.orders.spell and spell.kind == "area"
        return (decisive or chosen) and spell.level <= me.sheet.level and me.can_afford(spell.cost)

    spells = {name: spell for name, spell in me.sheet.spells.items() if will_do(name, spell)}
    if me.orders.spell in spells:
        return me.orders.spell
    return max(spells, key=lambda name: spells[name].level / (1 + preparation(me, spells[name])), default="")


def _declaration(
    me: B, tables: Library, target: str, tactics: Tactics, preparation: Callable[[B, Spell], int]
) -> Request | None:
    """Only what differs from the standing orders is said."""
    sheet = me.sheet
    wanted: dict[str, Any] = {"target": target}
    if spell := _spell(me, target, preparation) if tactics.cast and sheet.spells else "":
        wanted |= {"action": "cast", "spell": spell}
    else:
        blade = melee_weapon(me, tables)
        wanted["action"] = "attack"
        if blade and len(sheet.attacks) > 1 and not sheet.pattern and blade != me.orders.weapon:
            held = me.orders.weapon or next(iter(sheet.attacks))
            if held != blade and (me.engaged or me.under(f"broken {held}")):
                wanted["weapon"] = blade
        wanted["parry"] = _parry(me, tables, blade, tactics)
    said = {order: value for order, value in wanted.items() if value != getattr(me.orders, order)}
    return requests.declare(me.name, said) if said else None


def _parry(me: BaseFighter, tables: Library, blade: str, tactics: Tactics) -> int:
    """Unless they are ordered to, claws and teeth do not parry."""
    ob = max(0, me.sheet.attack(blade).ob) if blade else 0
    if tactics.parry is None and me.orders.parry:
        return min(me.orders.parry, ob)
    if not ob or me.armed_with(tables, blade)[1].kind == "natural":
        return 0
    return round(ob * (USUAL_PARRY if tactics.parry is None else tactics.parry))
