"""The RuneQuest sheet, statement of intent and actions, described as forms."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.forms import (
    Field,
    Form,
    Item,
    Limb,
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
from rmwidgets._core.modifiers import total
from rmwidgets._core.names import find
from rmwidgets._core.state import State
from rmwidgets._maps.pictures import art
from rmwidgets._systems.runequest.body import PARRY, RANGED, Skill
from rmwidgets._systems.runequest.character.record import RECORDS
from rmwidgets._systems.runequest.fighter import Fighter, fighter
from rmwidgets._systems.runequest.formulas import CATEGORIES, CHARACTERISTICS, ROUND_SECONDS, short
from rmwidgets._systems.runequest.maneuvers import FORCES, NAMED_ROLLS, USUAL_TIMES
from rmwidgets._systems.runequest.positions import likely_target
from rmwidgets._systems.runequest.state import DEFENSES, LOCATIONS, NAMED_EFFECTS, SHEETS, STYLES, Effect
from rmwidgets._systems.runequest.status import is_evident
from rmwidgets._systems.shared.effects import forms as effect_forms
from rmwidgets._systems.shared.gear import forms as gear_forms
from rmwidgets._tables.conditions import condition_names
from rmwidgets._tables.lists.reading import built_in
from rmwidgets._tables.readers.runequest_charts import Location

_SCORES = tuple(map(short, CHARACTERISTICS))


def add_form(name: str, under: str, *fields: Field) -> Form:
    return Form(f"Add to {under}", "enter", {"name": name, "under": under}, fields, into="entry")


def remove_button(name: str, path: str) -> Form:
    return Form("Remove", "edit", {"name": name, "numbers": {path: None}})


def skill_editor(me: Fighter, skill: Skill) -> Form:
    """A form that edits a skill, wherever the sheet keeps it."""
    sheet, path = me.sheet, f"skills.{skill.name}"
    lists: tuple[tuple[str, dict[str, Any]], ...] = (("skills", sheet.skills), ("attacks", sheet.attacks))
    for under, entries in lists:
        if key := find(skill.name, entries):
            path = f"{under}.{key}{'' if isinstance(entries[key], int) else '.skill'}"
    if skill.name == "dodge" and not find("dodge", sheet.skills):
        path = "dodge"
    return editor(me.name, [number(path, skill.base, "base" if sheet.bases else "skill")])


def skill_item(me: Fighter, skill: Skill, detail: str = "", *forms: Form, minor: bool = False) -> Item:
    chance = me.chance(skill)
    return Item(skill.name, detail, (skill_editor(me, skill), *forms), f"{total(chance)}%", chance, minor)


def roll_button(name: str, what: str) -> Form:
    return Form("Roll", "maneuver", {"who": name, "skill": what})


def score_fields(state: State, name: str) -> list[Field]:
    return [number(each, getattr(state[SHEETS, name], each), short(each)) for each in CHARACTERISTICS]


def _limb(me: Fighter, location: Location) -> Limb:
    damage, points = me.wounds.at.get(location, 0), me.body.points[location]
    armor = total(me.armor(location))
    limb = Limb(location, f"{points - damage}/{points}", f"{armor} AP" if armor else "")
    return replace(limb, harm="disabled" if damage >= points else "hurt" if damage else "whole")


def _wounds(me: Fighter) -> Section:
    fields = [number(each, me.wounds.at.get(each, 0)) for each in LOCATIONS]
    fields += [number("general", me.wounds.general), number("mp", me.magic_points, "MP left")]
    note = f"{me.wounds.total} taken" if me.wounds.total else ""
    limbs = tuple(_limb(me, each) for each in LOCATIONS)
    return Section("Wounds", editor(me.name, fields), note=note, body=limbs)


def _attacks(state: State, me: Fighter) -> Section:
    target, items = likely_target(state, me.name), []
    for name, weapon in me.body.weapons.items():
        bonus = "" if weapon.kind == "missile" or me.body.damage_bonus == "0" else f" {me.body.damage_bonus}"
        reach = f"{weapon.range}/{weapon.long_range} m" if weapon.kind in RANGED and weapon.range else ""
        details = (weapon.damage + bonus, f"SR {me.body.strike_rank(weapon)}", reach, me.why_unusable(weapon))
        roll = Form("Roll", "attack", {"attacker": me.name, "target": target, "weapon": name})
        buttons = [roll] if target else []
        items.append(skill_item(me, me.body.skill(name), ", ".join(filter(None, details)), *buttons))
    for guard in me.body.parrying_weapons():
        items.append(skill_item(me, me.body.skill(guard.weapon + PARRY), f"stops {guard.points}"))
    items.append(skill_item(me, me.body.skill("dodge")))
    names = [row.weapon for row in me.charts.weapons.values()]
    add = add_form(me.name, "attacks", text("name", "", "weapon", names), number("skill"), text("damage"))
    return Section("Attacks and defenses", items=tuple(items), add=add)


def _spells(state: State, me: Fighter) -> Section:
    items, target = [], likely_target(state, me.name)
    for name in me.sheet.spells:
        spell = me.body.spell(name)
        details = (spell.damage and f"{spell.damage} damage", spell.healing and f"heals {spell.healing}")
        aimed = {"target": target} if spell.hostile else {}
        cast = [Form("Cast", "cast", {"caster": me.name, "spell": name, **aimed})] * bool(target or not aimed)
        cast += [gear_forms.on_whom("Cast on", "cast", {"caster": me.name, "spell": name})] * (
            spell.range != 0
        )
        detail = ", ".join(
            filter(None, (*details, _effect_text(spell.effect), spell.effects, spell.duration))
        )
        items.append(
            Item(name, detail, (*cast, remove_button(me.name, f"spells.{name}")), f"{spell.points} MP")
        )
    listed = (each.name for each in built_in().runequest_spells.values())
    fields = [text("name", "", "spell", listed), number("points", 1, "MP"), text("damage"), text("healing")]
    fields += map(number, ("rounds", "bonus", "armor"))
    return Section("Spells", items=tuple(items), add=add_form(me.name, "spells", *fields))


def _effect_text(effect: Effect) -> str:
    amounts = {"to skills": effect.bonus, "armor": effect.armor}
    amounts |= {short(each): points for each, points in effect.raises.items()}
    lasting = [plural(effect.rounds, "round")] if effect.rounds else []
    return ", ".join([*(f"{value:+} {label}" for label, value in amounts.items() if value), *lasting])


def _effects(me: Fighter) -> Iterable[Section]:
    items = tuple(
        effect_forms.row(me.name, label, _effect_text(each), is_evident(label, each))
        for label, each in me.effects.items()
    ) + tuple(effect_forms.rows(me.name, me.ongoing, ROUND_SECONDS))
    return [Section("Effects", items=items)] * bool(items)


def gear_fields(me: Fighter) -> tuple[list[Field], list[Field]]:
    """Two lists of fields: overall armor with the shield, and armor by location."""
    kinds = [row.armor for row in me.charts.armor.values()]
    worn = {each: str(me.body.worn(each)) for each in LOCATIONS}
    all_over = worn["head"] if len(set(worn.values())) == 1 else ""
    shield = text("shield", me.sheet.shield, "shield", me.charts.shields)
    by_location = [text(f"armor.{each}", worn[each], f"{each} armor", kinds) for each in LOCATIONS]
    return [text("armor", all_over, "armor", kinds), shield], by_location


def _fighting(state: State, name: str) -> tuple[Section, ...]:
    me = fighter(state, name)
    return (_wounds(me), *_effects(me), _attacks(state, me), _spells(state, me))


def fight_sections(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    talents = tuple(gear_forms.talent_rows(state, tables.lists, name))
    usable = gear_forms.usable_section(state, tables.lists, name)
    return (*_fighting(state, name), *usable, *[Section("Talents", items=talents)] * bool(talents))


def add_skill_form(me: Fighter) -> Form:
    name, category = text("name", "", "name", me.body.skill_names()), choice("category", ("", *CATEGORIES))
    percent = number("skill", None, "base" if me.sheet.bases else "skill")
    return add_form(me.name, "skills", name, percent, category)


def sheet_of(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    me = fighter(state, name)
    body, (gear, by_location) = me.body, gear_fields(me)
    derived = [shown("MV", body.move), shown("dmg bonus", body.damage_bonus)]
    numbers = [*score_fields(state, name), *gear, number("enc", me.sheet.enc, "ENC"), *derived]
    nature = (
        number("night_vision", me.sheet.night_vision, "sees in the dark, ft"),
        number("morale", me.sheet.morale),
        text("figure", me.sheet.figure, options=art.figure_names()),
    )
    more = [*by_location, *override_fields(me), *nature]
    listed = [each for each in me.sheet.skills if not each.endswith(PARRY)]
    skills = tuple(skill_item(me, body.skill(each), "", roll_button(name, each)) for each in listed)
    return (
        *_fighting(state, name),
        *gear_forms.sections(state, tables.lists, name),
        Section("Skills", items=skills, add=add_skill_form(me)),
        Section("Numbers", editor(name, numbers, more)),
    )


def override_fields(me: Fighter) -> list[Field]:
    sheet = me.sheet
    own = [number("hit_points", sheet.hit_points, "own HP"), number("move", sheet.move, "own MV")]
    own.append(text("damage_bonus", str(sheet.damage_bonus or ""), "own damage bonus"))
    return [*own, number("actions", sheet.actions), toggle("quadruped", sheet.quadruped)]


def orders_form(state: State, name: str) -> Form:
    me = fighter(state, name)
    intent = me.intent
    fields = (
        Field("target", "target", "who", intent.target, key="t"),
        replace(choice("style", STYLES, intent.style, "intent"), key="p"),
    )
    more = [choice("weapon", ("", *me.sheet.attacks), intent.weapon)]
    more += [_with_costs(me, choice("cast", ("", *me.sheet.spells), intent.spell))] * bool(me.sheet.spells)
    more += [choice("defense", ("", *DEFENSES), intent.defense or "", "always answers")]
    return Form(f"Intent of {name}", "declare", {"who": name}, fields, tuple(more))


def _with_costs(me: Fighter, spells: Field) -> Field:
    return noted(spells, {name: f"{me.body.spell(name).points} MP" for name in me.sheet.spells})


def options(state: State, name: str, target: str) -> tuple[Form, ...]:
    if not name:
        return ()
    me = fighter(state, name)
    foe, mod = target or likely_target(state, name), number("mod")
    rollable = [*me.body.skill_names(), *NAMED_ROLLS, *_SCORES]
    location = choice("location", ("", *LOCATIONS))
    blow = (who("target", foe), choice("weapon", ("", *me.sheet.attacks)), mod)
    situation = (
        choice("defense", ("", *DEFENSES)),
        location,
        choice("position", ("", "front", "flank", "rear")),
        number("meters"),
        choice("cover", ("", *me.charts.covers)),
    )
    spell = _with_costs(me, text("spell", next(iter(me.sheet.spells), ""), options=me.sheet.spells))
    casting = (spell, whom("target", target), number("points", label="MP"), mod)
    roll = (whom("who", name), text("skill", options=rollable), mod)
    roll_more = (number("times", USUAL_TIMES, "characteristic ×"), who("patient"))
    against = text("against", target, options=(*FORCES, *state.all(SHEETS)))
    forces = (choice("using", ("", *_SCORES, "MP")), choice("versus", ("", *_SCORES, "MP")), mod)
    theirs = text("other_skill", "", "their skill", rollable)
    contest = (text("skill", options=rollable), who("other", foe), theirs)
    deed = text("what", options=("stand", "pick up", "disengage"))
    amounts = (number("hits", label="damage"), location, number("mp", label="MP"))
    effect = text("name", "", "effect", (*NAMED_EFFECTS, *me.charts.covers, *condition_names()))
    lasting = (number("rounds"), number("bonus"), number("armor"), text("effects"))
    improving = Form("Experience rolls", "improve", {"name": name, "what": "checks"})
    return (
        Form("Attack", "attack", {"attacker": name}, blow, situation, key="a"),
        Form("Cast", "cast", {"caster": name}, casting, key="c"),
        Form("Skill roll", "maneuver", {}, roll, roll_more, key="m"),
        Form("Resistance", "resist", {}, (whom("who", name), against, number("level")), forces, key="r"),
        Form("Skill against skill", "conflict", {"name": name}, contest, key="l"),
        Form("Other action", "act", {"name": name}, (deed,), key="x"),
        Form("Hold", "hold", {"name": name}, key="o"),
        Form("Wound", "wound", {"name": name}, amounts, key="w"),
        Form("Heal", "heal", {"name": name}, amounts, key="h"),
        Form("Effect", "effect", {}, (whom("who", name), effect, *lasting), key="e"),
        *gear_forms.options(state, name),
        effect_forms.hazard_form(name, ("fall", "dagger")),
        Form("Rest", "rest", {}, (number("hours"), number("days"), whom("who"))),
        *[improving] * (name in state.all(RECORDS)),
    )
