"""The RMSS sheet, orders and actions, described as forms."""

from typing import get_args

from msgspec.structs import replace

from rmwidgets._core.forms import (
    Field,
    Form,
    Section,
    choice,
    number,
    text,
    toggle,
    who,
    whom,
)
from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.roster import PARTY, bands
from rmwidgets._core.state import State
from rmwidgets._systems.rmss import charts, exhaustion, offense, status, switches, weapons
from rmwidgets._systems.rmss.casting import Hands, Voice
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.maneuvers import Danger, Light
from rmwidgets._systems.rmss.orders import usual_activity
from rmwidgets._systems.rmss.state import PHASES, Intent, Style
from rmwidgets._systems.rolemaster import forms
from rmwidgets._systems.rolemaster.charts import covers
from rmwidgets._systems.rolemaster.harm import NAMED_EFFECTS, weapon_in_hand


def orders_form(state: State, name: str) -> Form:
    me = Fighter(state, name)
    orders, sheet, held = me.orders, me.sheet, weapon_in_hand(me)
    intents = get_args(Intent) if sheet.spells else ("attack", "none")
    action = choice("action", intents, orders.action, "does")
    target = Field("target", "target", "who", orders.target, key="t")
    weapons = ("", *sheet.attacks)
    deeds = {deed.phase: str(deed) for deed in orders.deeds}
    more = [choice("phase", PHASES, orders.phase)] * switches.PHASES.on(state)
    if orders.action == "attack":
        top = max(sheet.attack(held).ob if held else 0, orders.parry)
        fields = [target, Field("parry", "parry", "slider", orders.parry, top=top, key="p")]
        more += [
            action,
            choice("weapon", weapons, orders.weapon),
            choice("style", ("", *get_args(Style)), orders.style or ""),
            number("activity", orders.activity, "activity %"),
            choice("second_weapon", weapons, orders.second_weapon),
            *forms.flurry_fields(me),
        ]
    else:
        fields = [
            action,
            *([choice("spell", sheet.spells, orders.spell), target] if orders.action != "none" else []),
        ]
    if sheet.shield:
        more.append(who("shield", orders.shield, "shield faces"))
    more.append(number("missile_parry", orders.missile_parry))
    more += [text(phase, deeds.get(phase, ""), f"{phase} action", usual_activity()) for phase in PHASES]
    more.append(choice("pace", ("", *charts.paces()), orders.pace))
    return Form(f"Orders for {name}", "declare", {"who": name}, tuple(fields), tuple(more))


def options(state: State, name: str, target: str) -> tuple[Form, ...]:
    difficulty, mod = forms.DIFFICULTY, forms.MOD
    watchers = PARTY if PARTY in bands(state) else name
    me = Fighter(state, name) if name else None
    skills = me.sheet.skills if me else {}
    target = target or (me.likely_target() if me else "")
    usual = (
        Form("Alertness", "alertness", {}, (whom("who", watchers), difficulty, mod), key="l"),
        Form(
            "Maneuver",
            "maneuver",
            fields=(whom("who", name), text("skill", options=skills), difficulty, mod),
            more=(
                choice("kind", ("", "static", "moving")),
                choice("reading", ("share", "chance", "activity"), label="number is a"),
                number("bonus", label="skill bonus"),
                number("activity", label="activity %"),
                number("feet"),
                text("to", label="to hex"),
                choice("light", ("", *get_args(Light))),
                choice("danger", ("", *get_args(Danger))),
            ),
            key="m",
        ),
        forms.resist_form(name),
        Form("Orientation", "orient", {}, (whom("who", name), difficulty, mod)),
        forms.effect_form(name, (*NAMED_EFFECTS, *covers(), *exhaustion.hardships())),
        Form(
            "Group orders",
            "declare",
            {},
            (whom("who"), who("attack"), number("parry"), choice("phase", ("", *PHASES))),
        ),
    )
    if me is None:
        return usual
    conflict = forms.conflict_form(name, target)
    return (
        forms.attack_form(me, target, choice("style", ("", *get_args(Style)))),
        forms.cast_form(
            me,
            me.orders.spell,
            target,
            choice("hands", get_args(Hands), "one", "free hands"),
            choice("voice", get_args(Voice), "whisper"),
            *(number(each, label=f"{each} load, lb") for each in ("metal", "organic", "living")),
        ),
        Form("Prepare", "prepare", {"caster": name}),
        *forms.care_forms(name),
        Form(
            "Move",
            "move",
            {"name": name},
            (number("feet"), choice("pace", ("", *charts.paces()))),
            (text("to", label="to hex"), toggle("disengage")),
        ),
        Form(
            "Other action",
            "act",
            {"name": name},
            (text("what", options=usual_activity()), number("activity", label="activity %")),
            (number("total", label="needs % in all"), toggle("continuous")),
        ),
        Form("Hold", "hold", {"name": name}, key="o"),
        Form("Cancel", "cancel", {"name": name}, key="x"),
        replace(conflict, fields=(*conflict.fields, toggle("fleeing", label="fleeing their melee"))),
        *usual,
    )


def sheet_of(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    me = Fighter(state, name)
    target = me.likely_target()

    def own_bonus(attack: str) -> Bonus:
        return offense.own_bonus(me, weapons.swing(me, tables, attack, target))

    stamina = me.stamina if switches.EXHAUSTION.on(state) else 0
    # Its injuries are listed with their recovery.
    return forms.sections(me, tables, status.numbers(state, name), own_bonus, stamina, injuries=False)
