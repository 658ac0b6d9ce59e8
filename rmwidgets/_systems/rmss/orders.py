"""The RMSS `declare` action. Only what is given changes, and orders stand until they are changed."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name
from rmwidgets._maps import bodies
from rmwidgets._systems.rmss import charts, switches, weapons
from rmwidgets._systems.rmss.fighter import MISSILE_PARRY_ACTIVITY, Fighter
from rmwidgets._systems.rmss.state import MOVE_LIMIT, ORDERS, PHASES, Deed, Intent, Orders, Phase, Style
from rmwidgets._systems.rolemaster import hands, martial_arts, spell_costs
from rmwidgets._systems.rolemaster.charts import covers
from rmwidgets._systems.rolemaster.fighter import REACH
from rmwidgets._systems.rolemaster.orders import Text, expand_shorthand, in_words, match_names, revised
from rmwidgets._systems.rolemaster.state import PREPARE

_NO_ORDERS = Orders()


def usual_activity() -> dict[str, int]:
    return {name: deed.activity for name, deed in charts.common_actions().items()}


def repeats(me: Fighter, deed: Deed) -> bool:
    """Whether a declared deed carries over to the next round."""
    usual = charts.common_actions().get(deed.what)
    return bool(usual and usual.repeats) or me.task(deed.what) is not None


def declare(
    play: Play,
    *,
    who: tuple[Name, ...],
    attack: Text = None,
    cast: Text = None,
    prepare: Text = None,
    action: Literal[Intent, ""] | None = None,
    target: Text = None,
    weapon: Text = None,
    second_weapon: Text = None,
    spell: Text = None,
    style: Literal[Style, ""] | None = None,
    phase: Literal[Phase, ""] | None = None,
    activity: Count | None = None,
    parry: Count | None = None,
    missile_parry: Count | None = None,
    shield: Text = None,
    pace: Text = None,
    snap: Text = None,
    normal: Text = None,
    deliberate: Text = None,
    blows: martial_arts.Blows | None = None,
    others: martial_arts.Others | None = None,
    clear: bool = False,
) -> None:
    """Change the orders given. A blank or a 0 resets an order to its default."""
    action, target, spell = expand_shorthand(attack, cast, prepare, action, target, spell)
    said: dict[str, Any] = dict(action=action, style=style, phase=phase, activity=activity)
    said |= dict(parry=parry, missile_parry=missile_parry, pace=pace and match(pace, charts.paces(), "pace"))
    names = roster.called(play.state, who)
    for name in names:
        me = Fighter(play.state, play.name(name))
        sheet, before = me.sheet, me.orders
        said |= match_names(play, me, target, weapon, second_weapon, spell, shield)
        orders = revised(me, _NO_ORDERS if clear else before, said)
        orders = _with_deeds(orders, {"snap": snap, "normal": normal, "deliberate": deliberate}, bool(phase))
        play.state.put(ORDERS, name, orders)
        martial_arts.declare_flurry(play, me, blows, others, clear=clear)
        if target and not me.turn.used:
            bodies.face(play.state, name, orders.target)
        if orders.parry != before.parry and (me.turn.parried or me.turn.swung):
            play.warn(f"{name} has already fought with this round's parry.")
        for objection in _objections(play, me) if play.narrated else ():
            play.warn(f"{name} {objection}.")
        if sheet.shield and play.narrated and not hands.shield_hand_free(me, play.tables):
            play.say("note", f"{name} has no hand for the shield.")
    play.title = f"Orders for {names[0] if len(names) == 1 else ', '.join(who)}"
    play.outcome = summary(Fighter(play.state, names[0])) or "none"


def _with_deeds(orders: Orders, said: dict[Phase, str | None], phase_is_fixed: bool) -> Orders:
    """Set the deeds given. One that takes the main action's phase moves it, unless that `phase_is_fixed`."""
    deeds = {deed.phase: deed for deed in orders.deeds}
    for when, text in said.items():
        if text and text.strip():
            deeds[when] = _deed(when, text)
        elif text is not None:
            deeds.pop(when, None)
    orders = replace(orders, deeds=tuple(deeds[when] for when in PHASES if when in deeds))
    free = [when for when in PHASES[1:] if when not in deeds]
    if said[orders.phase] and orders.phase in deeds and free and not phase_is_fixed:
        return replace(orders, phase=free[0])
    return orders


def _deed(phase: Phase, text: str) -> Deed:
    """Parse a deed such as "draw", "move 30" or "saw the rope 100%"."""
    amount = re.search(r"\s([0-9]{1,3})\s*%?\s*$", text)
    what = text[: amount.start() if amount else None].strip()
    if amount:
        return Deed(phase, find(what, usual_activity()) or what, int(amount[1]))
    try:
        what = match(what, usual_activity(), "usual action")
    except RulesError as error:
        raise RulesError(f"{error} For anything else give its activity, as in '{what} 50'.") from None
    return Deed(phase, what, min(100, usual_activity()[what]))


def least_activity(me: Fighter) -> int:
    """The least activity that the main action needs, as far as is known without the tables."""
    orders = me.orders
    match orders.action:
        case "attack":
            return orders.activity or 0
        case "cast":
            return spell_costs.casting_activity(me.sheet.spells.get(orders.spell))
        case "prepare":
            return PREPARE
        case "none":
            return 0


def _objections(play: Play, me: Fighter) -> Iterator[str]:
    """The rules that the orders break, each worded to follow the combatant's name."""
    orders, sheet = me.orders, me.sheet
    weapon = weapons.parrying_weapon(me, play.tables, orders.target)
    declared = least_activity(me)
    if weapon and orders.action == "attack":
        declared = max(declared, weapons.LEAST_ACTIVITY[weapons.swing(me, play.tables, weapon).kind])
    declared += sum(deed.activity for deed in orders.deeds)
    if orders.missile_parry:
        declared += MISSILE_PARRY_ACTIVITY
    if declared > me.allowance:
        yield f"has declared {declared}% of a round"
    ob = sheet.attack(weapon).total_ob if weapon else 0
    if orders.parry + orders.missile_parry > max(0, ob):
        yield f"parries with more than an OB of {ob}"
    if orders.missile_parry and not (sheet.wears("shield") or any(map(me.under, covers()))):
        yield "needs a shield or cover to parry a missile"
    if orders.style == "press" and (me.feet_to(orders.target) or 0) > REACH:
        yield "can press only an adjacent foe"
    if not switches.PHASES.on(play.state):
        return
    for deed in orders.deeds:
        if orders.action != "none" and deed.phase == orders.phase:
            yield f"has two {deed.phase} actions"
        if deed.what == "move" and deed.activity > MOVE_LIMIT[deed.phase]:
            yield f"may move {MOVE_LIMIT[deed.phase]}% as a {deed.phase} action"


def summary(me: Fighter) -> str:
    """The orders in a few words, as in "Orc 1, parry 40, snap"."""
    orders = me.orders
    words = in_words(me, orders.style or "")
    if orders.phase != "normal":
        words.append(orders.phase)
    words += [f"{deed.phase} {deed}%" for deed in orders.deeds]
    return ", ".join(filter(None, words))
