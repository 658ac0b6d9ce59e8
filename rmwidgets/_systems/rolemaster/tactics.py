"""The automatic player of both systems: which spell, which weapon and how much parry it declares."""

from collections.abc import Callable, Mapping
from typing import Any

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.lists import unnumbered
from rmwidgets._core.names import find, fold
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.tactics import PARRY_WHEN_HURT, USUAL_PARRY, AutoPlayer, Boon, Tactics
from rmwidgets._systems.rolemaster.attack_tables import is_ranged
from rmwidgets._systems.rolemaster.fighter import AnyFighter, BaseFighter
from rmwidgets._systems.rolemaster.orders import why_unusable
from rmwidgets._systems.rolemaster.sheet import Spell
from rmwidgets._tables.parsing.clause_notation import parse_effect

_LEFT_OUT = (
    "attack spells other than bolts, sleep, and a ball that was ordered",
    "missile parries, and items other than lights and those that heal",
    "improvised weapons: one whose weapon is broken, or an engaged archer with only a bow, stands idle",
)


def auto_player(
    view: Callable[[State, str], AnyFighter],
    preparation: Callable[[AnyFighter, Spell], int],
    instead: Callable[[State, Library, Request, Mapping[str, Tactics]], Request],
    left_out: tuple[str, ...] = (),
) -> AutoPlayer:
    """A system's automatic player. `preparation` gives the rounds that a caster spends preparing a spell."""

    def hits_left(state: State, name: str) -> tuple[int, int] | None:
        me = view(state, name)
        return (me.sheet.hits - me.health.taken, me.sheet.hits) if me.conscious else None

    def orders(state: State, tables: Library, name: str, target: str, tactics: Tactics) -> Request | None:
        return _declaration(view(state, name), tables, target, tactics, preparation)

    def boons(state: State, name: str) -> list[Boon]:
        me = view(state, name)
        return [
            Boon(title, spell.effects, spell.duration, spell.range, preparation(me, spell))
            for title, spell in me.sheet.spells.items()
            if spell.kind == "utility" and spell.level <= me.sheet.level and me.can_afford(me.cost_of(spell))
        ]

    def patch_up(state: State, name: str) -> Request | None:
        health = view(state, name).health
        stun = max(health.rounds("stun"), health.rounds("no parry")) + health.rounds("must parry")
        needed = (stun or health.bleed) and not health.dead
        return Request("heal", {"name": name, "stun": stun, "bleed": health.bleed}) if needed else None

    return AutoPlayer(
        hits_left=hits_left,
        target=lambda state, name: view(state, name).orders.target,
        orders=orders,
        instead=instead,
        guarding=_describe_parry,
        left_out=(*_LEFT_OUT, *left_out),
        boons=boons,
        power="PP",
        power_left=lambda state, name: view(state, name).pp_left,
        patch_up=patch_up,
    )


def _describe_parry(tactics: Tactics) -> str:
    if tactics.parry is None:
        return f"parry as ordered, or else with {USUAL_PARRY:.0%} of OB, and {PARRY_WHEN_HURT:.0%} when hurt"
    return f"parry with {tactics.parry:.0%} of OB"


def _melee_weapon(me: BaseFighter, tables: Library) -> str:
    """The declared weapon if it is usable in melee, or else the first that is."""
    sheet = me.sheet
    for name in (me.orders.weapon, *sheet.attacks):
        if name in sheet.attacks:
            weapon = me.weapon(tables, name)
            ranged = is_ranged(name, weapon)
            if not (ranged or why_unusable(me, name, weapon)):
                return name
    return ""


def best_spell(me: AnyFighter, target: str, preparation: Callable[[AnyFighter, Spell], int]) -> str:
    """The declared spell if it can decide a fight, or else the one with the most levels per round taken."""

    foe = type(me)(me.state, target).sheet if target else me.sheet
    sleepless = target and find("sleep", foe.immune)

    def will_do(name: str, spell: Spell) -> bool:
        sleep = spell.kind == "basic" and fold(unnumbered(name)) == "sleep"
        if levels := parse_effect(spell.effects).levels:
            sleep = sleep and levels.base.isdecimal() and foe.level <= int(levels.base)
        decisive = spell.kind == "directed" or (sleep and not sleepless)
        chosen = name == me.orders.spell and spell.kind == "area"
        return (decisive or chosen) and spell.level <= me.sheet.level and me.can_afford(me.cost_of(spell))

    spells = {name: spell for name, spell in me.sheet.spells.items() if will_do(name, spell)}
    if me.orders.spell in spells:
        return me.orders.spell
    return max(spells, key=lambda name: spells[name].level / (1 + preparation(me, spells[name])), default="")


def _declaration(
    me: AnyFighter,
    tables: Library,
    target: str,
    tactics: Tactics,
    preparation: Callable[[AnyFighter, Spell], int],
) -> Request | None:
    """The orders that the tactics call for. Only what differs from the standing orders is declared."""
    sheet = me.sheet
    wanted: dict[str, Any] = {"target": target}
    if spell := best_spell(me, target, preparation) if tactics.cast and sheet.spells else "":
        wanted |= {"action": "cast", "spell": spell}
    else:
        weapon = _melee_weapon(me, tables)
        wanted["action"] = "attack"
        if weapon and len(sheet.attacks) > 1 and not sheet.pattern and weapon != me.orders.weapon:
            held = me.orders.weapon or next(iter(sheet.attacks))
            if held != weapon and (me.engaged or me.under(f"broken {held}") or held in me.lacking):
                wanted["weapon"] = weapon
        wanted["parry"] = _parry(me, tables, weapon, tactics)
    said = {order: value for order, value in wanted.items() if value != getattr(me.orders, order)}
    return requests.declare(me.name, said) if said else None


def _parry(me: BaseFighter, tables: Library, weapon: str, tactics: Tactics) -> int:
    """The OB to parry with. Natural weapons do not parry unless they are ordered to."""
    ob = max(0, me.sheet.attack(weapon).ob) if weapon else 0
    if not ob or me.weapon(tables, weapon).kind == "natural":
        return min(me.orders.parry, ob) if tactics.parry is None else 0
    if tactics.parry is not None:
        return round(ob * tactics.parry)
    usual = min(me.orders.parry, ob) or round(ob * USUAL_PARRY)
    return max(usual, round(ob * PARRY_WHEN_HURT)) if 2 * me.health.taken > me.sheet.hits else usual
