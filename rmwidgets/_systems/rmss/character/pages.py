"""The pages of a character's sheet that are used in play: combat, skills, stats and gear."""

from functools import lru_cache, partial
from typing import Any, get_args

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.forms import Field, Form, Item, Section, choice, number, reviser, text, toggle
from rmwidgets._core.library import Library
from rmwidgets._core.lists import Lists
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.money import Coin
from rmwidgets._core.state import State
from rmwidgets._systems.rmss import forms
from rmwidgets._systems.rmss.character import stat_line
from rmwidgets._systems.rmss.character.record import RECORDS, STAT_NAMES
from rmwidgets._systems.rmss.character.totals import ADJUSTABLE, RESISTANCES, Totals, armor_skill, totals_of
from rmwidgets._systems.rmss.downtime import forms as downtime_forms
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster import charts
from rmwidgets._systems.rolemaster.boosts import boosts
from rmwidgets._systems.rolemaster.health import HEALTH
from rmwidgets._systems.rolemaster.sheet import SHEETS, Helm, Shield
from rmwidgets._systems.shared.effects.ongoing import ONGOING, influences
from rmwidgets._systems.shared.gear import forms as gear_forms
from rmwidgets._systems.shared.things import Material, Thing, as_listed

_TRAITS = ("personality", "motivation", "alignment", "looks")


def totals_in(state: State, name: str) -> Totals:
    return totals_of(state[RECORDS, name])


def total_item(label: str, terms: Bonus, detail: str = "", *forms: Form, signed: bool = True) -> Item:
    return Item(label, detail, forms, f"{total(terms):{'+' * signed}}", terms)


def set_button(title: str, name: str, fields: dict[str, Any]) -> Form:
    """A button that sets fields of the record."""
    return Form(title, "revise", {"name": name, "fields": fields})


def remove_button(name: str, path: str) -> Form:
    return set_button("Remove", name, {path: None})


def add_form(title: str, name: str, path: tuple[str, ...], *fields: Field) -> Form:
    return Form(title, "enter", {"name": name, "path": list(path)}, fields, into="entry")


def _with_gm_change(terms: Bonus, value: int) -> Bonus:
    """The terms of a total, plus any difference that the GM has set on the stat line."""
    return (*terms, *adding(("GM", value - total(terms))))


def combat(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    me, sheet, health = totals_in(state, name), state[SHEETS, name], state[HEALTH, name]
    usual = {section.title: section for section in forms.sheet_of(state, tables, name)}
    armed, attacks = stat_line.attacks(me), []
    for item in usual["Attacks"].items:
        attack, known = sheet.attack(item.secret or item.label), armed.get(item.secret or item.label)
        terms = _with_gm_change(known.terms if known else (), attack.ob + attack.bonus) or (
            Modifier("OB", 0),
        )
        row = total_item(item.label, terms, item.detail, *(f for f in item.forms if not f.fields))
        attacks.append(replace(row, secret=item.secret))
    shield = f"{charts.shield_bonus(sheet.shield, 'melee'):+} more with the shield" if sheet.shield else ""
    # The sheet may be printed for its player, so it leaves out what the players do not know.
    now = influences(tuple(each for each in state[ONGOING, name] if each.known is not False), "rolemaster")
    pp = Fighter(state, name).sheet.pp
    points = (*_with_gm_change(me.pp(), sheet.pp), *adding(("multiplier", pp - sheet.pp)))
    db = (*_with_gm_change(me.db(), sheet.db), *boosts(now, "db"))
    move = (*_with_gm_change(me.move(), sheet.move), *now.to("move"), *now.to("pace"))
    fight_totals = [
        total_item(
            "hits", _with_gm_change(me.hits(), sheet.hits), f"{sheet.hits - health.taken} left", signed=False
        ),
        total_item("PP", points, f"{pp - health.pp_spent} left", signed=False),
        total_item("DB", db, ", ".join(filter(None, (f"AT {sheet.at}", shield)))),
        total_item("move", move, "feet a round", signed=False),
        total_item("MMP", _with_gm_change(me.mmp(), -abs(sheet.mmp or 0)), "on moving maneuvers"),
        total_item("exhaustion", me.exhaustion(), "points", signed=False),
    ]
    resistances = []
    for kind in RESISTANCES.values():
        ruled = adding(("GM", sheet.resist.get(kind, 0) - total(me.resistance_bonus(kind))))
        roll = Form("Roll", "withstand", {"name": name, "against": kind})
        resistances.append(total_item(kind, (*me.resistance(kind), *ruled), "", roll))
    outright = text("name", label="attack", options=tables.attack_names()), number("value", 0, "OB")
    add = add_form("Add as a bare OB", name, ("attacks",), *outright)
    numbers = tuple(item for item in fight_totals if item.label != "PP" or sheet.pp)
    return (
        Section("Attacks", items=tuple(attacks), add=add),
        Section("Numbers", items=numbers),
        *([usual["Spells"]] if "Spells" in usual else []),
        *gear_forms.usable_section(state, tables.lists, name),
        usual["Wounds"],
        Section("Resistances", items=tuple(resistances)),
        *downtime_forms.sections(state, name),
    )


def skills(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    me, ruled = totals_in(state, name), state[SHEETS, name].skills
    rows = dict(_skill_rows(me, name))
    for skill, value in ruled.items():
        terms = rows[skill].terms if skill in rows else ()
        if value != total(terms) or not terms:
            roll = Form("Roll", "maneuver", {"who": name, "skill": skill})
            rows[skill] = total_item(skill, (*terms, Modifier("GM", value - total(terms))), "", roll)
    outright = text("name", label="skill", options=me.book.skills), number("value", 0, "total")
    add = add_form("Add as a bare total", name, ("skills",), *outright)
    return (Section("Skills", items=tuple(rows.values()), add=add, search="Find a skill"),)


@lru_cache(maxsize=16)
def _skill_rows(me: Totals, name: str) -> dict[str, Item]:
    rows = {}
    for skill in dict.fromkeys([*me.known, *me.book.skills]):
        row, ranks = me.skill(skill), me.ranks.get(skill, 0)
        rolled = row is None or row.kind in ("static", "moving")
        roll = [Form("Roll", "maneuver", {"who": name, "skill": skill})] * rolled
        facts = (
            plural(ranks, "rank") * bool(ranks),
            row.category if row else "",
            "moving" * (row is not None and row.kind == "moving"),
        )
        item = total_item(skill, me.trained(skill), ", ".join(filter(None, facts)), *roll)
        rows[skill] = replace(item, minor=skill not in me.known)
    return rows


def stats(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    me = totals_in(state, name)
    record = me.record
    scores = []
    for stat, title in STAT_NAMES.items():
        now, most = record.stats.get(stat), record.potentials.get(stat)
        detail = "" if now is None else f"{stat} {now}" + f", potential {most}" * (most is not None)
        scores.append(total_item(title, me.stat(stat), detail))
    traits = dict.fromkeys(_TRAITS, "") | record.traits
    person = (
        number("experience", record.experience, "XP"),
        *(number("height", me.height, "height, in"), number("weight", me.weight, "weight, lb")),
        *(number("age", record.age), number("appearance", record.appearance)),
        *(text(f"traits.{each}", words, each) for each, words in traits.items()),
        text("notes", record.notes),
    )
    categories = []
    for each in me.book.categories:
        item = total_item(each, me.trained(each), plural(me.ranks.get(each, 0), "rank"))
        categories.append(replace(item, minor=each not in me.ranks))
    talents = gear_forms.talent_rows(state, tables.lists, name)
    special = [
        Item(each, "special bonus", (remove_button(name, f"special.{each}"),), f"{value:+}")
        for each, value in record.special.items()
    ]
    bonus = text("name", label="to", options=(*ADJUSTABLE, *me.known)), number("value", 5, "bonus")
    add = add_form("Special bonus", name, ("special",), *bonus)
    return (
        Section("Stats", items=tuple(scores)),
        Section("Person", reviser(name, person), note=record.culture),
        Section("Talents and bonuses", items=(*talents, *special), add=add),
        Section("Categories", items=tuple(categories), search="Find a category"),
    )


def bonuses_text(bonuses: dict[str, int]) -> str:
    return ", ".join(f"{value:+} {name}" for name, value in bonuses.items())


def gear(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    me = totals_in(state, name)
    record, armor = me.record, charts.armor(me.record.at)
    worn = (
        choice("at", map(str, range(1, 21)), str(record.at), "AT"),
        choice("shield", ("", *get_args(Shield)), charts.shield_kind(record.shield))
        if charts.shield_kind(record.shield) or not record.shield
        else number("shield", int(record.shield)),
        choice("helm", ("", *get_args(Helm)), state[SHEETS, name].headgear or ""),
    )
    effects = (
        total_item("DB", me.db()),
        total_item("MMP", me.mmp()),
        Item("missile penalty", value=str(armor.missile), minor=not armor.missile),
    )
    things = gear_forms.gear_section(state, tables.lists, name, partial(_gear_item, me, tables.lists, name))
    which = text("item", options=me.book.weights)
    fields = (which, number("count"), text("weight", label="lb each"), text("price"))
    more = (
        text("pack", label="in", options=record.gear),
        number("bonus", label="weapon bonus"),
        toggle("worn"),
        choice("material", ("", *get_args(Material))),
    )
    add = Form("Carry", "acquire", {"name": name}, fields, more, into="details")
    coins = [number(f"money.{coin}", record.money.get(coin), coin) for coin in get_args(Coin)]
    load = (
        total_item("encumbrance", me.encumbrance(), "-8 for each allowance begun after the first"),
        total_item("weight penalty", me.weight_penalty()),
        total_item("move", me.move(), "feet a round", signed=False),
    )
    return (
        Section("Armor", reviser(name, worn), effects, note=armor_skill(record.at)),
        replace(things, add=add),
        Section("Money", reviser(name, coins)),
        Section("Load", items=load, note=f"{me.load:g} lb, allowance {me.weight / 10:g} lb"),
    )


def _gear_item(me: Totals, lists: Lists, name: str, item: str, thing: Thing) -> Item:
    facts = (
        "dropped" * (not me.is_carried(item)),
        f"in the {thing.pack}" * bool(thing.pack),
        f"{thing.bonus:+} {thing.weapon}".strip() if thing.bonus else thing.weapon,
        bonuses_text(thing.bonuses),
    )
    args = {"name": name, "item": item}
    inert = thing.count > 1 and not as_listed(item, thing, lists).effects
    forms = [Form("Use one", "carry", args | {"details": {"count": thing.count - 1}})] * inert
    if thing.dropped:
        forms = [set_button("Discard", name, {f"gear.{item}": None}), Form("Pick up", "carry", args)]
    else:
        forms.append(Form("Drop", "put_down", args))
    pounds = me.pounds(item, thing)
    return Item(item, ", ".join(filter(None, facts)), tuple(forms), f"{pounds:g} lb" * bool(pounds))
