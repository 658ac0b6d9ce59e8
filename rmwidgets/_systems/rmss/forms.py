"""The RMSS sheet, orders and actions, described as forms."""

from typing import get_args

from rmwidgets._core.forms import Form, Section, choice, number, text, toggle, who, whom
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
from rmwidgets._systems.rolemaster.harm import NAMED_EFFECTS


def orders_form(state: State, name: str) -> Form:
    me = Fighter(state, name)
    orders = me.orders
    attack_fields = (
        choice("style", ("", *get_args(Style)), orders.style or ""),
        number("activity", orders.activity, "activity %"),
        choice("second_weapon", ("", *me.sheet.attacks), orders.second_weapon),
        *forms.flurry_fields(me),
    )
    phase = [choice("phase", PHASES, orders.phase)] * switches.PHASES.on(state)
    declared = {deed.phase: str(deed) for deed in orders.deeds}
    deeds = [text(each, declared.get(each, ""), f"{each} action", usual_activity()) for each in PHASES]
    return forms.base_orders_form(me, get_args(Intent), charts.paces(), attack_fields, phase, deeds)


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
            fields=(whom("who", name), forms.skill_field(skills), difficulty, mod),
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
    return (
        forms.attack_form(me, target, choice("style", ("", *get_args(Style)))),
        forms.cast_form(
            me,
            target,
            choice("hands", get_args(Hands), "one", "free hands"),
            choice("voice", get_args(Voice), "whisper"),
            *(number(each, label=f"{each} load, lb") for each in ("metal", "organic", "living")),
        ),
        Form("Prepare", "prepare", {"caster": name}),
        *forms.care_forms(name),
        *forms.effect_and_gear_forms(state, name),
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
        forms.conflict_form(name, target, toggle("fleeing", label="fleeing their melee")),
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
