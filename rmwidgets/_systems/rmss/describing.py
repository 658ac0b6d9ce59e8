"""The RMSS sheet, orders and actions, described as forms."""

from typing import get_args

from rmwidgets._core.forms import (
    Field,
    Form,
    Item,
    Section,
    choice,
    editor,
    number,
    shown,
    text,
    toggle,
    who,
    whom,
)
from rmwidgets._core.modifiers import spelled_out
from rmwidgets._core.scene import FIGURES, PARTY, bands
from rmwidgets._core.state import State
from rmwidgets._systems.rmss import charts, offense, resistance, status, swings, switches
from rmwidgets._systems.rmss.casting import Hands, Voice
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.harm import NAMED_EFFECTS, weapon_in_hand
from rmwidgets._systems.rmss.orders import usual_activity
from rmwidgets._systems.rmss.turn import PHASES, Intent, Style
from rmwidgets._systems.rolemaster.sheet import Helm, Sheet, Shield, Size, SpellKind
from rmwidgets._tables.library import Library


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
    difficulty, mod = choice("difficulty", charts.DIFFICULTIES, "medium"), number("mod")
    watchers = PARTY if PARTY in bands(state) else name
    me = Fighter(state, name) if name else None
    skills, spells = (me.sheet.skills, me.sheet.spells) if me else ({}, {})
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
            ),
            key="m",
        ),
        Form(
            "Resist",
            "resist",
            fields=(
                whom("who", name),
                number("level", 1),
                text("against", "essence", options=resistance.STATS),
                mod,
            ),
            key="r",
        ),
        Form("Orientation", "orient", {}, (whom("who", name), difficulty, mod)),
        Form(
            "Named effect",
            "effect",
            fields=(
                whom("who", name),
                text("name", label="effect", options=(*NAMED_EFFECTS, *charts.covers())),
                *(number("rounds"), number("bonus"), number("db", label="DB")),
            ),
            key="e",
        ),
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
        Form(
            "Attack",
            "attack",
            {"attacker": name},
            (who("target", target), choice("weapon", ("", *me.sheet.attacks))),
            (
                choice("style", ("", *get_args(Style))),
                choice("position", ("", "front", "flank", "rear")),
                number("feet"),
                text("cell", label="result from the book"),
            ),
            key="a",
        ),
        Form(
            "Cast",
            "cast",
            {"caster": name},
            (
                text("spell", me.orders.spell or next(iter(spells), ""), options=spells),
                whom("target", target),
            ),
            (
                number("level"),
                choice("kind", ("", *get_args(SpellKind))),
                number("ob", label="OB"),
                number("rounds"),
                text("center", label="centered on hex"),
                number("pp", label="PP"),
                choice("hands", get_args(Hands), "one", "free hands"),
                choice("voice", get_args(Voice), "whisper"),
            ),
            key="c",
        ),
        Form("Prepare", "prepare", {"caster": name}),
        Form("Wound", "wound", {"name": name}, (number("hits"), text("effects")), key="w"),
        Form(
            "Heal",
            "heal",
            {"name": name},
            (*map(number, ("hits", "stun", "bleed", "penalty")), number("pp", label="PP"), toggle("revive")),
            key="h",
        ),
        Form("Move", "move", {"name": name}, (number("feet"), choice("pace", ("", *charts.paces())))),
        Form(
            "Other action",
            "act",
            {"name": name},
            (text("what", options=usual_activity()), number("activity", label="activity %")),
            (number("total", label="needs % in all"), toggle("continuous")),
        ),
        Form("Hold", "hold", {"name": name}, key="o"),
        Form("Cancel", "cancel", {"name": name}, key="x"),
        Form(
            "Conflict",
            "conflict",
            {"name": name},
            (
                difficulty,
                who("other", target),
                choice("other_difficulty", charts.DIFFICULTIES, "medium", "theirs"),
            ),
        ),
        *usual,
    )


def sheet_of(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    me = Fighter(state, name)
    sheet, health, now = me.sheet, me.health, status.numbers(state, name)
    numbers = (
        *(number("level", sheet.level), number("hits", sheet.hits), number("at", sheet.at, "AT")),
        number("db", sheet.db, "DB"),
        number("shield", sheet.shield)
        if isinstance(sheet.shield, int)
        else choice("shield", get_args(Shield), sheet.shield),
        number("move", sheet.move),
    )
    others = (
        *(
            choice("size", get_args(Size), sheet.size),
            choice("helm", ("", *get_args(Helm)), sheet.headgear or ""),
        ),
        *(text("race", sheet.race), number("pp", sheet.pp, "PP"), number("constitution", sheet.constitution)),
        *(
            number(f"bonuses.{stat}", sheet.bonuses.get(stat, 0), f"{stat} bonus")
            for stat in ("Qu", "Co", "St", "Ag", "SD")
        ),
        *(
            text("side", state[FIGURES, name].side),
            toggle("player", state[FIGURES, name].player, "rolls own dice"),
        ),
        toggle("hidden", state[FIGURES, name].hidden),
    )
    condition = [
        number(field, now[field])
        for field in ("hits_taken", "stun", "no_parry", "must_parry", "bleed", "penalty")
    ]
    condition += [number("pp_spent", health.pp_spent, "PP spent")] * bool(sheet.pp)
    condition += [number("initiative", now["initiative"]), shown("activity", f"{me.turn.used}%")]
    condition += [shown("exhaustion", f"{health.fatigue // 60}/{me.stamina}")] * switches.EXHAUSTION.on(state)
    wounds = [
        Item(
            f"{i.location} {i.wound}".strip() or "wound",
            ", ".join(filter(None, (f"bleed {i.bleed}" * bool(i.bleed), str(i.penalty or "")))),
        )
        for i in health.injuries
    ]
    wounds += [
        Item(timer.label, forms=(Form("End", "effect", {"who": name, "name": timer.label, "rounds": 0}),))
        for timer in health.of("effect")
    ]
    target = me.likely_target()
    return (
        Section("Numbers", editor(name, numbers, others)),
        Section(
            "Attacks",
            items=tuple(_attack(me, tables, each, target) for each in sheet.attacks),
            add=Form(
                "Add",
                "arm",
                {"name": name},
                (text("attack", options=tables.attack_names()), number("ob", 0, "OB")),
            ),
        ),
        Section("Wounds", editor(name, condition), tuple(wounds)),
        *([Section("Spells", items=tuple(_spells(sheet, name, target)))] if sheet.spells else []),
        *([Section("Skills", items=tuple(_skills(sheet, name)))] if sheet.skills else []),
    )


def _attack(me: Fighter, tables: Library, attack: str, target: str) -> Item:
    swing, entry = swings.swing(me, tables, attack, target), me.sheet.attacks[attack]
    path = f"attacks.{attack}" if isinstance(entry, int) else f"attacks.{attack}.ob"
    own = offense.own_bonus(me, swing)
    known = f"fumbles on 01-{swing.weapon.fumble:02}" if tables.weapon(swing.table) else "no table"
    edit = editor(me.name, (number(path, me.sheet.attack(attack).ob, "OB"),))
    roll = Form("Roll", "attack", {"attacker": me.name, "target": target, "weapon": attack})
    return Item(attack, spelled_out(own) if len(own) > 1 else known, (edit, roll) if target else (edit,))


def _spells(sheet: Sheet, name: str, target: str) -> list[Item]:
    return [
        Item(
            title,
            f"level {spell.level}, {spell.kind}",
            (
                Form(
                    "Cast",
                    "cast",
                    {"caster": name, "spell": title, "target": target * (spell.kind != "utility")},
                ),
            ),
        )
        for title, spell in sheet.spells.items()
    ]


def _skills(sheet: Sheet, name: str) -> list[Item]:
    return [
        Item(skill, f"{bonus:+}", (Form("Roll", "maneuver", {"who": name, "skill": skill}),))
        for skill, bonus in sheet.skills.items()
    ]
