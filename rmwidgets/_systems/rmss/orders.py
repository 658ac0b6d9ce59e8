"""Declarations: only what is said changes, and orders stand until they are changed."""

import re
from functools import cache
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rmwidgets._core import scene
from rmwidgets._core.checking import Count, Name
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._core.shipped import figures
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import charts, offense, switches
from rmwidgets._systems.rmss.fighter import REACH, Fighter
from rmwidgets._systems.rmss.harm import weapon_in_hand
from rmwidgets._systems.rmss.turn import MOVE_LIMIT, ORDERS, PHASES, Deed, Intent, Orders, Phase, Style
from rmwidgets._systems.rolemaster.reading import library

Said = Annotated[str, Meta(max_length=200)] | None
"""None leaves an order as it is, and "" clears it."""


@cache
def usual_activity() -> dict[str, int]:
    return {row["action"]: int(row["percent"]) for row in figures("rmss/activity")} | {"reload": 40}


def repeats(me: Fighter, deed: Deed) -> bool:
    """Whether a declared deed carries over to the next round."""
    habitual = {row["action"] for row in figures("rmss/activity") if row["repeats"]} | {"reload"}
    return deed.what in habitual or me.task(deed.what) is not None


def declare(
    play: Play,
    *,
    who: tuple[Name, ...],
    attack: Said = None,
    cast: Said = None,
    prepare: Said = None,
    action: Intent | None = None,
    target: Said = None,
    weapon: Said = None,
    second_weapon: Said = None,
    spell: Said = None,
    style: Style | None = None,
    phase: Phase | None = None,
    activity: Count | None = None,
    parry: Count | None = None,
    missile_parry: Count | None = None,
    shield: Said = None,
    pace: Said = None,
    snap: Said = None,
    normal: Said = None,
    deliberate: Said = None,
    clear: bool = False,
) -> None:
    if sum(each is not None for each in (attack, cast, prepare)) > 1:
        raise RulesError("Declare one of attack, cast and prepare.")
    action = "attack" if attack is not None else "cast" if cast else "prepare" if prepare else action
    target, spell = target if attack is None else attack, cast or prepare or spell
    names = scene.called(play.state, who)
    for name in names:
        me = Fighter(play.state, play.name(name))
        sheet, before = me.sheet, me.orders
        said: dict[str, Any] = {
            "action": action,
            "target": target and play.name(target),
            "weapon": weapon and match(weapon, sheet.attacks, f"attack of {name}"),
            "second_weapon": second_weapon and match(second_weapon, sheet.attacks, f"attack of {name}"),
            "spell": spell and match(spell, sheet.spells, f"spell of {name}"),
            "style": style,
            "phase": phase,
            "activity": activity,
            "parry": parry,
            "missile_parry": missile_parry,
            "shield": shield and play.name(shield),
            "pace": pace and match(pace, charts.paces(), "pace"),
        }
        orders = replace(Orders() if clear else before, **{k: v for k, v in said.items() if v is not None})
        orders = _with_deeds(orders, dict(zip(PHASES, (snap, normal, deliberate), strict=True)), phase)
        if orders.action in ("cast", "prepare") and not orders.spell:
            orders = replace(orders, spell=next(iter(sheet.spells), ""))
        play.state.put(ORDERS, name, replace(orders, activity=orders.activity or None))
        if target and not me.turn.used:
            scene.face(play.state, name, orders.target)
        if orders.parry != before.parry and (me.turn.parried or me.turn.swung):
            play.warn(f"{name} has already fought with this round's parry.")
        for objection in _objections(play, me):
            play.warn(f"{name} {objection}.")
    play.title = f"Orders for {names[0] if len(names) == 1 else ', '.join(who)}"
    play.outcome = summary(Fighter(play.state, names[0])) or "none"


def _with_deeds(orders: Orders, said: dict[Phase, str | None], phase: Phase | None) -> Orders:
    deeds = {deed.phase: deed for deed in orders.deeds}
    for when, text in said.items():
        if text is not None:
            deeds.pop(when, None)
        if text and text.strip():
            deeds[when] = _deed(when, text)
    orders = replace(orders, deeds=tuple(deeds[when] for when in PHASES if when in deeds))
    free = [when for when in PHASES[1:] if when not in deeds]
    crowded_out = phase is None and said[orders.phase] and free
    return replace(orders, phase=free[0]) if crowded_out else orders


def _deed(phase: Phase, text: str) -> Deed:
    """From "draw", "move 30" or "saw the rope 100%"."""
    amount = re.search(r"\s([0-9]{1,3})\s*%?\s*$", text)
    what = text[: amount.start() if amount else None].strip()
    if amount:
        return Deed(phase, find(what, usual_activity()) or what, int(amount[1]))
    try:
        what = match(what, usual_activity(), "usual action")
    except RulesError as error:
        raise RulesError(f"{error} For anything else give its activity, as in '{what} 50'.") from None
    return Deed(phase, what, usual_activity()[what])


def least_activity(me: Fighter) -> int:
    """The least that the main action can be done in, as far as is known without tables."""
    orders = me.orders
    if orders.action == "cast":
        spell = me.sheet.spells.get(orders.spell)
        return 10 if spell and spell.instant else 75
    return {"attack": orders.activity or 0, "prepare": 90, "none": 0}[orders.action]


def _objections(play: Play, me: Fighter) -> list[str]:
    orders, held = me.orders, weapon_in_hand(me)
    swing = offense.swing(me, library(play), held) if held and orders.action == "attack" else None
    least = max(least_activity(me), offense.LEAST_ACTIVITY[swing.kind] if swing else 0)
    declared = least + sum(deed.activity for deed in orders.deeds) + 50 * bool(orders.missile_parry)
    ob = me.sheet.attack(held).ob if held else 0
    both_hands = swing and orders.weapon and swing.weapon.kind in ("two-handed", "missile")
    phased = switches.PHASES.on(play.state)
    checks = [
        (declared > me.allowance, f"has declared {declared}% of a round"),
        (orders.parry + orders.missile_parry > max(0, ob), f"parries with more than an OB of {ob}"),
        (orders.missile_parry and not me.sheet.shield, "needs a shield to parry a missile"),
        (both_hands and me.sheet.shield, f"cannot use a shield with the {held}"),
        (
            orders.style == "press" and (me.feet_to(orders.target) or 0) > REACH,
            "can press only an adjacent foe",
        ),
    ]
    for deed in orders.deeds:
        limit = MOVE_LIMIT[deed.phase]
        checks += [
            (
                phased and orders.action != "none" and deed.phase == orders.phase,
                f"has two {deed.phase} actions",
            ),
            (
                phased and deed.what == "move" and deed.activity > limit,
                f"may move {limit}% as a {deed.phase} action",
            ),
        ]
    return [text for broken, text in checks if broken]


def summary(me: Fighter) -> str:
    """The orders in a few words, as in "Orc 1, parry 40, snap"."""
    orders = me.orders
    magic = orders.action in ("cast", "prepare")
    words = (
        f"{orders.action} {orders.spell}".strip() if magic else "waits" * (orders.action == "none"),
        orders.target * (orders.action in ("attack", "cast")),
        *(() if magic else (orders.weapon, orders.second_weapon, orders.style or "")),
        f"parry {orders.parry}" * bool(orders.parry and not magic),
        f"missile parry {orders.missile_parry}" * bool(orders.missile_parry),
        f"shield to {orders.shield}" * bool(orders.shield),
        orders.phase * (orders.phase != "normal"),
        *(f"{deed.phase} {deed}%" for deed in orders.deeds),
    )
    return ", ".join(filter(None, words))


def attention(me: Fighter) -> str:
    """Why standing orders no longer make sense; blank while they do."""
    orders, sheet = me.orders, me.sheet
    if not me.conscious or orders.action == "none":
        return ""
    if orders.target and orders.action != "prepare" and not me.standing(orders.target):
        return f"{orders.target} is out of the fight"
    if orders.action == "attack":
        broken = orders.weapon and (orders.weapon not in sheet.attacks or me.under(f"broken {orders.weapon}"))
        return f"the {orders.weapon} is gone" if broken else "disarmed" * me.under("disarmed")
    spell = sheet.spells.get(orders.spell)
    if spell is None:
        return "no spell chosen"
    return "too few PP" if sheet.pp and not spell.item and spell.level > sheet.pp - me.health.pp_spent else ""
