"""An Arms Law combatant at a glance, and its sheet, orders and actions as forms."""

from collections.abc import Iterator
from typing import Any, get_args

from rmwidgets._core.forms import Badge, Field, Form, Section, Status, choice, number, shown, text, who, whom
from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.state import State
from rmwidgets._systems.arms_law import armor_wear, charts, offense, orders, other_actions, switches, weapons
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.loading import Hurry
from rmwidgets._systems.arms_law.state import Instead, Intent
from rmwidgets._systems.rolemaster import forms
from rmwidgets._systems.rolemaster import orders as shared_orders
from rmwidgets._systems.rolemaster.charts import DIFFICULTIES, covers
from rmwidgets._systems.rolemaster.forms import DIFFICULTY, MOD
from rmwidgets._systems.rolemaster.harm import NAMED_EFFECTS, weapon_in_hand
from rmwidgets._systems.rolemaster.status import base_numbers, base_status


def status(state: State, name: str) -> Status:
    me = Fighter(state, name)
    target = me.orders.target or me.turn.foe
    plan = shared_orders.with_foe(me, orders.summary(me), me.orders, target)
    attention = shared_orders.attention(me, me.orders)
    return base_status(me, me.initiative if me.conscious else None, plan, target, attention, _badges(me))


def _badges(me: Fighter) -> Iterator[Badge]:
    turn = me.turn
    if turn.held is not None:
        yield Badge(f"waiting for {turn.held}" if turn.held else "waiting", "…", public="waiting")
    if turn.lost or turn.loses_next:
        yield Badge("disoriented" if turn.lost else "loses next round", "?", "daze")
    if me.tiredness:
        yield Badge("exhausted", "↓", "daze")
    if turn.prepared:
        yield Badge(f"prepared {turn.prepared}", "•", "boon")
    if turn.unloaded:
        yield Badge("unstrung" if min(turn.unloaded.values()) < 0 else "reloading", "")
    if (percent := armor_wear.percent_damaged(me)) >= charts.SELF_REPAIR:
        yield Badge(f"armor {percent}% damaged", "↓", "harm")


def numbers(state: State, name: str) -> dict[str, Any]:
    me = Fighter(state, name)
    figures = base_numbers(me, me.initiative, me.turn.used, tiring=switches.EXHAUSTION.on(state))
    return figures | {"armor_damage": armor_wear.percent_damaged(me)}


def sheet_of(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    me = Fighter(state, name)
    sheet, now = me.sheet, numbers(state, name)

    def own_bonus(attack: str) -> Bonus:
        return offense.own_bonus(me, offense.swing(me, tables, weapons.arm(me, tables, attack), "melee"))

    more = [number("quickness", sheet.quickness), number("encumbrance", sheet.encumbrance)]
    if armor_wear.wears_out(me):
        more += [number("armor_bonus", sheet.armor_bonus), shown("armor damage", f"{now['armor_damage']}%")]
    return forms.sections(
        me, tables, now, own_bonus, sheet.constitution * switches.EXHAUSTION.on(state), more
    )


def orders_form(state: State, name: str) -> Form:
    me = Fighter(state, name)
    now, sheet, held = me.orders, me.sheet, weapon_in_hand(me)
    intents = [each for each in get_args(Intent) if sheet.spells or each not in ("cast", "prepare")]
    action, target = (
        choice("action", intents, now.action, "does"),
        Field("target", "target", "who", now.target, key="t"),
    )
    more = [number("missile_parry", now.missile_parry), choice("pace", ("", *charts.paces()), now.pace)]
    if sheet.shield:
        more.insert(0, who("shield", now.shield, "shield faces"))
    if now.action != "attack":
        spell = (
            [choice("spell", sheet.spells, now.spell), target] if now.action in ("cast", "prepare") else []
        )
        return Form(f"Orders for {name}", "declare", {"who": name}, (action, *spell), tuple(more))
    top = max(sheet.attack(held).ob if held else 0, now.parry)
    phases = ["fire A", "fire B"]
    phases += ["move"] * switches.MOVING_FIRE.on(state) + ["melee"] * switches.MELEE_THROW.on(state)
    martial = any(art in sheet.table(each) for each in sheet.attacks for art in ("strik", "sweep"))
    attacking = (
        action,
        choice("weapon", ("", *sheet.attacks), now.weapon),
        choice("second_weapon", ("", *sheet.attacks), now.second_weapon),
        choice("phase", dict.fromkeys([*phases, now.phase]), now.phase, "shoots in"),
        choice("reload", ("quick", "full"), now.reload),
        *forms.flurry_fields(me),
        *[number("first_strike", now.first_strike)] * martial,
    )
    fields = (target, Field("parry", "parry", "slider", now.parry, top=top, key="p"))
    return Form(f"Orders for {name}", "declare", {"who": name}, fields, (*attacking, *more))


def options(state: State, name: str, target: str) -> tuple[Form, ...]:
    me = Fighter(state, name) if name else None
    effects = (*NAMED_EFFECTS, "pinned", *covers(), *charts.column("hardships", "times"))
    skill = text("skill", options=me.sheet.skills if me else ())
    reading = choice("reading", ("share", "chance"), label="number is a")
    measures = (
        reading,
        number("feet"),
        text("to", label="to hex"),
        number("bonus", label="skill bonus"),
        number("activity", label="activity %"),
    )
    later = choice("phase", ("", "orient", "final"), label="put off until")
    usual = (
        Form("Maneuver", "maneuver", {}, (whom("who", name), skill, DIFFICULTY, MOD), measures, key="m"),
        Form("Orientation", "orient", {}, (whom("who", name), DIFFICULTY, MOD, later), key="l"),
        forms.resist_form(name),
        forms.effect_form(name, effects),
        Form("Group orders", "declare", {}, (whom("who"), who("attack"), number("parry"))),
        Form(
            "Rest", "rest", {}, (number("hours", 8), number("days"), choice("activity", ("rest", "active")))
        ),
    )
    if me is None:
        return usual
    target = target or me.likely_target()
    pace, pressure = (
        choice("pace", ("", *charts.paces())),
        choice("pressure", ("", *DIFFICULTIES), label="maneuver"),
    )
    deed = (text("what", options=other_actions.KNOWN), number("activity", label="activity %"))
    hurry = (number("rush", label="rush loading by %"), choice("hurry", ("", *get_args(Hurry))), who("smith"))
    return (
        forms.attack_form(
            me, target, *[number("angle", label="degrees turned")] * switches.RETARGETING.on(state)
        ),
        forms.cast_form(me, me.orders.spell, target),
        Form("Prepare", "prepare", {"caster": name}),
        *forms.care_forms(name),
        Form("Move", "move", {"name": name}, (number("feet"), pace, pressure)),
        Form("Other action", "act", {"name": name}, deed, hurry),
        Form("Hold", "hold", {"name": name}, (text("target", target, "waiting for"),), key="o"),
        Form("Cancel", "cancel", {"name": name}, (choice("instead", ("", *get_args(Instead))),), key="x"),
        forms.conflict_form(name, target),
        *usual,
    )
