"""Characters and clicks for the tests."""

import rmwidgets as rm
from rmwidgets._game import cell_commands
from rmwidgets._systems.rmss.character.registration import CHARACTERS

STATS = {"Ag": 96, "Co": 90, "Me": 38, "Re": 43, "SD": 39, "Em": 20, "In": 90, "Pr": 50, "Qu": 75, "St": 92}


def plain(profession="Fighter", **fields):
    """No race, and no stat bonuses: only ranks and the profession count."""
    return rm.Character("Wren", profession=profession, **fields)


def steps(character, total):
    return {step.label: step.value for step in character.explain(total).modifiers}


def page(character, title):
    game = character._engine.snapshot()
    (found,) = (each for each in CHARACTERS.pages if each.title == title)
    return {section.title: section for section in found.sections(game.state, game.tables, character.name)}


def row(section, label):
    (item,) = (each for each in section.items if each.label == label)
    return item


def click(character, form, rolls=(), **typed):
    """Send a form as the sheet does, with what its fields hold unless something is typed."""
    held = {field.name: field.value for field in form.fields if field.value not in (None, "")}
    values = typed if form.do in ("revise", "edit") else held | typed
    args = form.args | ({form.into: values} if form.into else values)
    return cell_commands.apply(character._engine, cell_commands.command(form.do, args, rolls), None)


def press(character, forms, title, rolls=(), **typed):
    (form,) = (each for each in forms if each.title == title)
    return click(character, form, rolls, **typed)
