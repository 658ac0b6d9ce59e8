"""The RuneQuest sheet, intent and actions, described as forms."""

from rmwidgets._core.forms import Field, Form, Item, Section, choice, editor, number, shown, who
from rmwidgets._core.state import State
from rmwidgets._systems.runequest.body import INTENTS, LOCATIONS, SHEETS, WOUNDS
from rmwidgets._systems.runequest.combat import likely_target


def sheet_of(state: State, _tables: object, name: str) -> tuple[Section, ...]:
    sheet, wounds, target = state[SHEETS, name], state[WOUNDS, name], likely_target(state, name)
    numbers = [
        number(each, getattr(sheet, each), each[:3].upper())
        for each in ("strength", "constitution", "size", "dexterity")
    ]
    numbers += [number("armor", sheet.armor)] if isinstance(sheet.armor, int) else []
    numbers += [number("parry", sheet.parry), number("dodge", sheet.dodge), shown("HP", sheet.hit_points)]
    numbers += [shown("MV", sheet.move), shown("damage bonus", sheet.damage_bonus)]
    attacks = tuple(
        Item(
            each,
            f"{sheet.weapon(each).skill}%, {sheet.weapon(each).damage}, SR {sheet.strike_rank(each)}",
            (Form("Roll", "attack", {"attacker": name, "target": target, "weapon": each}),) * bool(target),
        )
        for each in sheet.attacks
    )
    hurt = [number(each, wounds.at.get(each, 0), f"{each} /{sheet.points(each)}") for each in LOCATIONS]
    return (
        Section("Numbers", editor(name, numbers)),
        Section("Attacks", items=attacks),
        Section("Wounds", editor(name, (*hurt, number("general", wounds.general)))),
    )


def orders_form(state: State, name: str) -> Form:
    intent = state[INTENTS, name]
    fields = (
        Field("target", "target", "who", intent.target, key="t"),
        choice("weapon", ("", *state[SHEETS, name].attacks), intent.weapon),
    )
    return Form(f"Intent of {name}", "declare", {"who": name}, fields)


def options(state: State, name: str, target: str) -> tuple[Form, ...]:
    if not name:
        return ()
    aim = (
        who("target", target or likely_target(state, name)),
        choice("weapon", ("", *state[SHEETS, name].attacks)),
    )
    return (
        Form("Attack", "attack", {"attacker": name}, aim, key="a"),
        Form(
            "Wound",
            "wound",
            {"name": name},
            (number("hits", label="damage"), choice("location", ("", *LOCATIONS))),
            key="w",
        ),
    )
