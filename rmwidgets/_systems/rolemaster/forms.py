"""The sheet and the forms that are the same in both systems."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from rmwidgets._core.difficulty import DIFFICULTIES
from rmwidgets._core.forms import (
    Field,
    Form,
    Item,
    Section,
    choice,
    editor,
    noted,
    number,
    shown,
    text,
    toggle,
    who,
    whom,
)
from rmwidgets._core.library import Library
from rmwidgets._core.lists import SpellKind
from rmwidgets._core.modifiers import Bonus, spelled_out
from rmwidgets._core.state import State
from rmwidgets._maps.pictures import art
from rmwidgets._systems.rolemaster import hands, martial_arts, resistance
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.harm import weapon_in_hand
from rmwidgets._systems.rolemaster.health import Injury
from rmwidgets._systems.rolemaster.limbs import limbs
from rmwidgets._systems.rolemaster.sheet import Helm, Shield, Size, Spell
from rmwidgets._systems.rolemaster.state import ROUND_SECONDS
from rmwidgets._systems.rolemaster.status import is_evident
from rmwidgets._systems.shared.effects import forms as effect_forms
from rmwidgets._systems.shared.equipping import weapon_as_seen
from rmwidgets._systems.shared.gear import forms as gear_forms
from rmwidgets._tables.conditions import condition_names
from rmwidgets._tables.creatures import attack_patterns

DIFFICULTY, MOD = choice("difficulty", DIFFICULTIES, "medium"), number("mod")


def skill_field(own: Iterable[str]) -> Field:
    return Field("skill", "skill", "text", "", tuple(own), lookup="skills?")


def resist_form(name: str) -> Form:
    against = text("against", "essence", options=resistance.STATS)
    return Form("Resist", "resist", fields=(whom("who", name), number("level", 1), against, MOD), key="r")


def effect_form(name: str, effects: Iterable[str]) -> Form:
    effect = text("name", label="effect", options=dict.fromkeys((*effects, *condition_names())))
    fields = (
        whom("who", name),
        effect,
        number("rounds"),
        number("bonus"),
        number("db", label="DB"),
        text("effects"),
    )
    return Form("Named effect", "effect", fields=fields, key="e")


def base_orders_form(
    me: BaseFighter,
    intents: Iterable[str],
    paces: Iterable[str],
    attack_fields: Iterable[Field],
    first: Iterable[Field] = (),
    last: Iterable[Field] = (),
) -> Form:
    """The orders form. A system adds `attack_fields` for an attacker, and `first` and `last` for anyone."""
    orders, sheet, spell_actions = me.orders, me.sheet, ("cast", "prepare")
    offered = [each for each in intents if sheet.spells or each not in spell_actions]
    action = choice("action", offered, orders.action, "does")
    target = Field("target", "target", "who", orders.target, key="t")
    fields, more = [action], [*first]
    if orders.action == "attack":
        held = weapon_in_hand(me)
        top = max(sheet.attack(held).ob if held else 0, orders.parry)
        fields = [target, Field("parry", "parry", "slider", orders.parry, top=top, key="p")]
        more += [action, choice("weapon", ("", *sheet.attacks), orders.weapon), *attack_fields]
    elif orders.action in spell_actions:
        fields += [noted(choice("spell", sheet.spells, orders.spell), _spell_notes(me)), target]
    if sheet.shield:
        more.append(who("shield", orders.shield, "shield faces"))
    more += [number("missile_parry", orders.missile_parry), *last, choice("pace", ("", *paces), orders.pace)]
    return Form(f"Orders for {me.name}", "declare", {"who": me.name}, tuple(fields), tuple(more))


def attack_form(me: BaseFighter, target: str, *more: Field) -> Form:
    fields = (who("target", target), choice("weapon", ("", *me.sheet.attacks)))
    place = (choice("position", ("", "front", "flank", "rear")), number("feet"))
    book = text("cell", label="result from the book")
    return Form("Attack", "attack", {"attacker": me.name}, fields, (*more, *place, book), key="a")


def cast_form(me: BaseFighter, target: str, *more: Field) -> Form:
    spells = me.sheet.spells
    spell = noted(text("spell", me.orders.spell or next(iter(spells), ""), options=spells), _spell_notes(me))
    figures = (
        number("level"),
        choice("kind", ("", *get_args(SpellKind))),
        number("ob", label="OB"),
        number("rounds"),
        text("center", label="centered on hex"),
        number("pp", label="PP"),
        *[toggle("adder", True, "by spell adder")] * bool(me.free_spells),
    )
    return Form(
        "Cast", "cast", {"caster": me.name}, (spell, whom("target", target)), (*figures, *more), key="c"
    )


def _spell_notes(me: BaseFighter) -> dict[str, str]:
    def note(spell: Spell) -> str:
        above = ", above own level" * (spell.level > me.sheet.level and not spell.item)
        return f"{spell.cost} PP{above}"

    return {name: note(spell) for name, spell in me.sheet.spells.items()}


def flurry_fields(me: BaseFighter) -> list[Field]:
    """The fields for several blows and a second foe, for a martial artist whose attacks allow them."""
    attacks, flurry = [me.sheet.attack(name) for name in me.sheet.attacks], martial_arts.flurry_of(me)
    fields = [number("blows", flurry.blows)] * any(attack.blows > 1 for attack in attacks)
    if any(attack.foes > 1 for attack in attacks):
        fields.append(who("others", next(iter(flurry.others), ""), "second foe"))
    return fields


def care_forms(name: str) -> tuple[Form, ...]:
    healing = (*map(number, ("hits", "stun", "bleed", "penalty")), number("pp", label="PP"), toggle("revive"))
    restore = text("restore", options=("all", "soul", "arm", "hand", "leg", "foot", "eye"))
    return (
        Form("Wound", "wound", {"name": name}, (number("hits"), text("effects")), key="w"),
        Form("Heal", "heal", {"name": name}, healing, (restore,), key="h"),
    )


def effect_and_gear_forms(state: State, name: str) -> tuple[Form, ...]:
    return (*gear_forms.options(state, name), effect_forms.hazard_form(name, ("fall", "fire bolt", "B heat")))


def conflict_form(name: str, target: str, *more: Field) -> Form:
    theirs = choice("other_difficulty", DIFFICULTIES, "medium", "theirs")
    return Form("Conflict", "conflict", {"name": name}, (DIFFICULTY, who("other", target), theirs, *more))


def sections(
    me: BaseFighter,
    tables: Library,
    now: dict[str, Any],
    own_bonus: Callable[[str], Bonus],
    stamina: int,
    more: Iterable[Field] = (),
    *,
    injuries: bool = True,
) -> tuple[Section, ...]:
    """The sections of the sheet. `now` are the combatant's numbers, and `more` the system's own fields.

    `stamina` is its exhaustion points, or 0 if exhaustion is off.
    """
    name, sheet, health, lists = me.name, me.written, me.health, tables.lists
    numbers = (
        *(number("level", sheet.level), number("hits", sheet.hits), number("at", sheet.at, "AT")),
        number("db", sheet.db, "DB"),
        number("shield", sheet.shield)
        if isinstance(sheet.shield, int)
        else choice("shield", get_args(Shield), sheet.shield),
        number("move", sheet.move),
    )
    others = (
        *more,
        choice("size", get_args(Size), sheet.size),
        choice("helm", ("", *get_args(Helm)), sheet.headgear or ""),
        *(text("race", sheet.race), number("pp", sheet.pp, "PP"), number("constitution", sheet.constitution)),
        text("immune", ", ".join(sheet.immune), "immune to"),
        *(
            number(f"bonuses.{stat}", sheet.bonuses.get(stat, 0), f"{stat} bonus")
            for stat in ("Qu", "Co", "St", "Ag", "SD")
        ),
        number("night_vision", sheet.night_vision, "sees in the dark, ft"),
        number("morale", sheet.morale),
        text("figure", sheet.figure, options=art.figure_names()),
        text("side", me.member.side),
        toggle("player", me.member.player, "rolls own dice"),
        toggle("hidden", me.member.hidden),
    )
    condition = [
        number(field, now[field])
        for field in ("hits_taken", "stun", "no_parry", "must_parry", "bleed", "penalty")
    ]
    condition += [number("pp_spent", health.pp_spent, "PP spent")] * bool(sheet.pp)
    condition += [number("initiative", now["initiative"]), shown("activity", f"{now['activity']}%")]
    condition += [shown("exhaustion", f"{health.fatigue // 60}/{stamina}")] * bool(stamina)
    wounds = [_injury(each) for each in health.injuries if injuries]
    wounds += [
        Item(str(harm), "lasting", (Form("Restore", "heal", {"name": name, "restore": str(harm)}),))
        for harm in health.lasting
    ]
    wounds += [effect_forms.row(name, timer.label, "", is_evident(timer)) for timer in health.of("effect")]
    wounds += effect_forms.rows(name, me.ongoing, ROUND_SECONDS)
    target = me.likely_target()
    attacks = tuple(_attack(me, tables, each, own_bonus(each), target) for each in sheet.attacks)
    new_attack = (text("attack", options=tables.attack_names()), number("ob", 0, "OB"))
    pattern = tuple(Item(*row) for row in attack_patterns.in_words(sheet.pattern))
    spells = tuple(_spell(name, title, spell, target) for title, spell in me.sheet.spells.items())
    skills = tuple(_skill(name, skill, bonus) for skill, bonus in sheet.skills.items())
    body = tuple(limbs(me)) if hands.can_open_doors(me, tables) else ()  # The diagram is no beast's.
    return (
        Section("Numbers", editor(name, numbers, others)),
        Section("Attacks", items=attacks, add=Form("Add", "arm", {"name": name}, new_attack)),
        *([Section("Pattern", items=pattern)] if sheet.pattern else []),
        *(
            [Section("Spells", items=spells, note=_power(me), search="Find a spell" * (len(spells) > 12))]
            if spells
            else []
        ),
        *gear_forms.sections(me.state, lists, name),
        Section("Wounds", editor(name, condition), tuple(wounds), body=body),
        *([Section("Skills", items=skills)] if skills else []),
    )


def _injury(injury: Injury) -> Item:
    details = (injury.severity, f"bleed {injury.bleed}" * bool(injury.bleed), str(injury.penalty or ""))
    return Item(injury.label, ", ".join(filter(None, details)))


def _attack(me: BaseFighter, tables: Library, attack: str, own: Bonus, target: str) -> Item:
    entry, table = me.sheet.attacks[attack], me.sheet.table(attack)
    path = f"attacks.{attack}" if isinstance(entry, int) else f"attacks.{attack}.ob"
    known = f"fumbles on 01-{me.weapon(tables, attack).fumble:02}" if tables.weapon(table) else "no table"
    edit = editor(me.name, (number(path, me.sheet.attack(attack).ob, "OB"),))
    roll = Form("Roll", "attack", {"attacker": me.name, "target": target, "weapon": attack})
    seen, detail = weapon_as_seen(me.state, me.name, attack), spelled_out(own) if len(own) > 1 else known
    return Item(seen, detail, (edit, roll) if target else (edit,), secret=attack * (seen != attack))


def _power(me: BaseFighter) -> str:
    free = f", {me.free_spells} free" * bool(me.free_spells)
    return f"{me.pp_left} of {me.sheet.pp} PP{free}" * bool(me.sheet.pp)


def _spell(name: str, title: str, spell: Spell, target: str) -> Item:
    args, hostile = {"caster": name, "spell": title}, spell.kind != "utility"
    cast = Form("Cast", "cast", args | {"target": target * hostile})
    detail = ", ".join(filter(None, (f"level {spell.level}, {spell.kind}", spell.effects, spell.duration)))
    return Item(
        title, detail, (cast,) if spell.range == 0 else (cast, gear_forms.on_whom("Cast on", "cast", args))
    )


def _skill(name: str, skill: str, bonus: int) -> Item:
    return Item(skill, f"{bonus:+}", (Form("Roll", "maneuver", {"who": name, "skill": skill}),))
