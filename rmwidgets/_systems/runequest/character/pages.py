"""The pages of a full character's sheet."""

from rmwidgets._core.forms import Form, Item, Section, choice, number, reviser, shown, text, toggle
from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import total
from rmwidgets._core.names import find
from rmwidgets._core.state import State
from rmwidgets._systems.runequest import forms
from rmwidgets._systems.runequest.character import improvement
from rmwidgets._systems.runequest.character import record as records
from rmwidgets._systems.runequest.character.improvement import CHECKED, TRAINABLE
from rmwidgets._systems.runequest.character.record import RECORDS
from rmwidgets._systems.runequest.fighter import fighter
from rmwidgets._systems.runequest.forms import add_form, remove_button, roll_button, skill_item
from rmwidgets._systems.runequest.formulas import CATEGORIES, CHARACTERISTICS, STUDY_TIME, short
from rmwidgets._systems.runequest.maneuvers import NAMED_ROLLS, USUAL_TIMES
from rmwidgets._systems.shared.gear import forms as gear_forms
from rmwidgets._systems.shared.things import Thing


def character(state: State, _tables: object, name: str) -> tuple[Section, ...]:
    me, record = fighter(state, name), state[RECORDS, name]
    who = (
        choice("species", dict.fromkeys([*records.species(), record.species]), record.species),
        number("spirits", record.spirits, "spirits"),
        toggle("shaman", record.shaman),
        text("notes", record.notes),
    )
    dice = [
        text(f"dice.{each}", records.dice_of(record, each), f"{short(each)} dice") for each in CHARACTERISTICS
    ]
    worked = records.attributes(me.body)
    attributes = [
        shown(label.replace("bound spirits", "can bind"), total(bonus))
        for label, bonus in worked.items()
        if label not in CATEGORIES
    ]
    attributes.append(shown("dmg bonus", me.body.damage_bonus))
    modifiers = tuple(Item(each, value=f"{total(worked[each]):+}", terms=worked[each]) for each in CATEGORIES)
    return (
        Section("Who", reviser(name, who, dice)),
        Section(
            "Characteristics",
            reviser(name, forms.score_fields(state, name)),
            actions=(Form("Roll characteristics", "roll_stats", {"name": name}),),
            note=" ".join(records.objections(record)),
        ),
        Section("Attributes", reviser(name, attributes, forms.override_fields(me))),
        Section("Skill modifiers", items=modifiers),
    )


def skills(state: State, _tables: object, name: str) -> tuple[Section, ...]:
    me, record = fighter(state, name), state[RECORDS, name]
    rows = [me.body.skill(each) for each in me.body.skill_names() if each not in me.sheet.attacks]
    items = tuple(
        skill_item(
            me,
            each,
            ", ".join(filter(None, (each.category, find(each.name, record.checks) and "checked"))),
            roll_button(name, each.name),
            minor=not each.base,
        )
        for each in sorted(rows, key=lambda each: (each.category or "", each.name.lower()))
    )
    named = {characteristic: label for label, characteristic in NAMED_ROLLS.items()}
    rolls = tuple(
        Item(label, f"{short(each)} × {USUAL_TIMES}", (roll_button(name, label),), f"{score * USUAL_TIMES}%")
        for each, score in me.body.scores.items()
        if each != "size" and (label := named.get(each, each))
    )
    return (
        Section("Skills", items=items, add=forms.add_skill_form(me), search="Find a skill"),
        Section("Characteristic rolls", items=rolls),
    )


def gear(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    me, record = fighter(state, name), state[RECORDS, name]
    usual, by_location = forms.gear_fields(me)
    carried = tuple(
        Item(item, forms=(remove_button(name, f"gear.{item}"),), value=f"{enc:g} ENC")
        for item, enc in record.gear.items()
        if not isinstance(enc, Thing)
    )

    def weighed(item: str, thing: Thing) -> Item:
        return Item(
            item, forms=(remove_button(name, f"gear.{item}"),), value=f"{records.enc_of(item, thing):g} ENC"
        )

    arms = tuple(Item(each, forms=(remove_button(name, f"attacks.{each}"),)) for each in record.attacks)
    return (
        Section("Armor", reviser(name, usual, by_location)),
        Section("Weapons", items=arms),
        gear_forms.gear_section(state, tables.lists, name, weighed),
        Section(
            "Load",
            reviser(name, [number("enc", record.enc, "other ENC")]),
            carried,
            add_form(name, "gear", text("name", "", "item"), number("enc", 1, "ENC")),
            note=f"{me.sheet.enc} ENC, STR {me.sheet.strength}",
        ),
    )


def improve(state: State, _tables: object, name: str) -> tuple[Section, ...]:
    me, record = fighter(state, name), state[RECORDS, name]

    def button(title: str, what: str, by: str = "experience") -> Form:
        return Form(title, "improve", {"name": name, "what": what, "by": by})

    def studied(what: str) -> str:
        return f", {record.hours[key]:g} done" if (key := find(what, record.hours)) else ""

    earned = [
        Item(each, "", (button("Roll", each),), f"{total(chance)}%", chance)
        for each in record.checks
        if (skill := me.body.find_skill(each)) and (chance := improvement.gain_chance(me.body, skill))
    ]
    if record.power_rolls:
        earned.append(Item("POW", f"{record.power_rolls} earned", (button("Roll", "POW"),)))
    own, names = me.body.own_skills(), me.body.skill_names()
    rows = tuple(
        Item(
            skill.name,
            f"base {skill.base}, {improvement.hours_for(skill)} h{studied(skill.name)}",
            tuple(
                button(by.capitalize(), skill.name, by) for by in (STUDY_TIME if skill.base else ["training"])
            ),
            minor=not (skill.name in own or studied(skill.name)),
        )
        for skill in map(me.body.skill, names)
    )
    per_point = me.charts.customs["training hours per point"]
    scores = tuple(
        Item(
            short(each),
            f"up to {records.training_limit(record, each)}, {score * per_point} h{studied(short(each))}",
            (button("Training", short(each), "training"),),
            str(score),
        )
        for each in CHARACTERISTICS
        if each in TRAINABLE and (score := getattr(record, each))
    )
    part_time = (text("what", "", "skill", names), choice("by", STUDY_TIME), number("hours"))
    characteristic = choice("what", map(short, CHARACTERISTICS))
    gift = (characteristic, choice("by", ("magic", "deeds")), number("points", 1))
    grant = Form("Magic or deeds", "improve", {"name": name}, gift)
    return (
        Section(
            "Experience",
            items=tuple(earned),
            actions=(button("Roll all", CHECKED),) * bool(earned),
            add=add_form(name, "checks", text("name", "", "skill, or POW", (*names, "POW"))),
            note="" if earned else "no checks",
        ),
        Section(
            "Study",
            items=rows,
            actions=(Form("Some hours", "improve", {"name": name}, part_time),),
            note="hours: practice × 2, research × 4",
            search="Find a skill",
        ),
        Section("Characteristics", items=scores, actions=(grant,)),
    )
