"""The Arms Law sheet, orders and actions, described as forms."""

from typing import get_args

from rmwidgets._core.difficulty import DIFFICULTIES
from rmwidgets._core.forms import Form, Section, choice, number, shown, text, who, whom
from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.state import State
from rmwidgets._systems.arms_law import armor_wear, charts, offense, other_actions, status, switches, weapons
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.loading import Hurry
from rmwidgets._systems.arms_law.state import Instead, Intent
from rmwidgets._systems.rolemaster import forms
from rmwidgets._systems.rolemaster.charts import covers
from rmwidgets._systems.rolemaster.forms import DIFFICULTY, MOD
from rmwidgets._systems.rolemaster.harm import NAMED_EFFECTS


def sheet_of(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    me = Fighter(state, name)
    sheet, now = me.sheet, status.numbers(state, name)

    def own_bonus(attack: str) -> Bonus:
        return offense.own_bonus(me, offense.swing(me, tables, weapons.lookup(me, tables, attack), "melee"))

    more = [number("quickness", sheet.quickness), number("encumbrance", sheet.encumbrance)]
    if armor_wear.wears_out(me):
        more += [number("armor_bonus", sheet.armor_bonus), shown("armor damage", f"{now['armor_damage']}%")]
    return forms.sections(
        me, tables, now, own_bonus, sheet.constitution * switches.EXHAUSTION.on(state), more
    )


def orders_form(state: State, name: str) -> Form:
    me = Fighter(state, name)
    now, sheet = me.orders, me.sheet
    phases = ["fire A", "fire B"]
    phases += ["move"] * switches.MOVING_FIRE.on(state) + ["melee"] * switches.MELEE_THROW.on(state)
    martial = any(art in sheet.table(each) for each in sheet.attacks for art in ("strik", "sweep"))
    attack_fields = (
        choice("second_weapon", ("", *sheet.attacks), now.second_weapon),
        choice("phase", dict.fromkeys([*phases, now.phase]), now.phase, "shoots in"),
        choice("reload", ("quick", "full"), now.reload),
        *forms.flurry_fields(me),
        *[number("first_strike", now.first_strike)] * martial,
    )
    return forms.base_orders_form(me, get_args(Intent), charts.paces(), attack_fields)


def options(state: State, name: str, target: str) -> tuple[Form, ...]:
    me = Fighter(state, name) if name else None
    effects = (*NAMED_EFFECTS, "pinned", *covers(), *charts.column("hardships", "times"))
    skill = forms.skill_field(me.sheet.skills if me else ())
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
    pace = choice("pace", ("", *charts.paces()))
    pressure = choice("pressure", ("", *DIFFICULTIES), label="maneuver")
    deed = (text("what", options=other_actions.KNOWN), number("activity", label="activity %"))
    hurry = (number("rush", label="rush loading by %"), choice("hurry", ("", *get_args(Hurry))), who("smith"))
    return (
        forms.attack_form(
            me, target, *[number("angle", label="degrees turned")] * switches.RETARGETING.on(state)
        ),
        forms.cast_form(me, target),
        Form("Prepare", "prepare", {"caster": name}),
        *forms.care_forms(name),
        *forms.effect_and_gear_forms(state, name),
        Form("Move", "move", {"name": name}, (number("feet"), pace, pressure)),
        Form("Other action", "act", {"name": name}, deed, hurry),
        Form("Hold", "hold", {"name": name}, (text("target", target, "waiting for"),), key="o"),
        Form("Cancel", "cancel", {"name": name}, (choice("instead", ("", *get_args(Instead))),), key="x"),
        forms.conflict_form(name, target),
        *usual,
    )
