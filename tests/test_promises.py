"""What was released keeps working: the public names, and the games that were saved.

A name is promised when the manual shows it. Run this file as a script to add such names to the snapshot.
"""

import ast
import inspect
import json
import re
import shutil
from functools import cache

import anywidget
import msgspec
import pytest
from support import FIXTURES, ROOT
from support.seats import LOOPBACK, Phone

import rmwidgets as rm
from rmwidgets._core.tactics import Tactics

SNAPSHOT = FIXTURES / "api.txt"
INTERNAL = re.compile(
    r"Character\.(named|from_spreadsheet)\b|critical\.(effects|branches|wound)$|cell\.rr$|modifier\.(op|was)$"
    r"|(maneuver odds|comparison)\.(get|items|keys|values)\b"
)
"""Names that the manual does not show, though it has the same words for other things."""
EVERYWHERE = ("rolls", "secret", "override")
"""The manual describes these once, for all commands."""
OWNERS = ("rm", "rmss", "arms_law", "runequest", "game", "game.log", "game.map", "game.tables")
STAT_LINE = {"hits": 9, "attacks": {"club": 200}}


@cache
def manual():
    """Each page and example notebook, as its prose and its pieces of Python."""
    pages = []
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        text = path.read_text(encoding="utf-8")
        pages.append((text, re.findall(r"^```py\w*\n(.*?)^```", text, re.DOTALL | re.MULTILINE)))
    for path in (ROOT / "example_notebooks").glob("*.ipynb"):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        prose, code = (
            ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]
            for kind in ("markdown", "code")
        )
        pages.append(("\n".join(prose), code))
    return pages


def spans(prose):
    return re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", prose, flags=re.DOTALL))


@cache
def words_by_page():
    """The words that each page has as code."""
    return [set(re.findall(r"\w+", " ".join([*spans(prose), *code]))) for prose, code in manual()]


def on_one_page(*words):
    return any(page.issuperset(words) for page in words_by_page())


@cache
def words_by_reference_entry():
    pages = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs" / "reference").glob("*.md"))
    entries = pages.split("\n### ")[1:]
    return [set(re.findall(r"(?:\A\w+\.|^- `\**)(\w+)", each, re.MULTILINE)) for each in entries]


def is_shown(line):
    """An argument or an option counts only on a page, or in an entry, that has its function too."""
    if found := re.match(r"(?:.*\.)?(\w+)\((\w+)\)|\w+ (\w+) option (\w+)", line):
        words = {word for word in found.groups() if word not in (None, "_", *EVERYWHERE)}
        is_command = re.match(r"(Game|Character)\.|\w+ \w+ option", line)
        return on_one_page(*words) or (
            is_command and any(words <= each for each in words_by_reference_entry())
        )
    return on_one_page(re.findall(r"\w+", line.partition(" = ")[0])[-1])


def parameters(name, function):
    """A position is promised as `_`, since the manual may show it without naming it."""
    yield name
    for n, each in enumerate(p for p in inspect.signature(function).parameters.values() if p.name != "self"):
        place = f"#{n}" if each.kind <= each.POSITIONAL_OR_KEYWORD else each.kind.name.lower()
        default = "" if each.default is each.empty else f" = {each.default!r}"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name}(_) {place}{default}"
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            yield f"{name}({each.name}) {place}{default}"


def members(name, kind):
    inherited = dir(anywidget.AnyWidget) if issubclass(kind, anywidget.AnyWidget) else dir(tuple)
    for attribute in dir(kind):
        if not attribute.startswith("_") and attribute not in inherited:
            value = getattr(kind, attribute)
            yield from (
                parameters(f"{name}.{attribute}", value)
                if inspect.isfunction(value) or inspect.ismethod(value)
                else [f"{name}.{attribute}"]
            )


def keys(shape):
    """The fields of a struct, and of those within it, as "attacks.ob"."""
    for field in getattr(shape, "fields", ()):
        yield field.name
        yield from (f"{field.name}.{each}" for each in keys(field.type))
    for inner in filter(None, (*getattr(shape, "types", ()), getattr(shape, "value_type", None))):
        yield from keys(inner)


def options(owner):
    """The options of each command with `**`. Numbers, fields and switches are listed separately."""
    for name in set(dir(owner)) - {"add", "named", "set", "switch"}:
        method = getattr(type(owner), name, None)
        if inspect.isfunction(method) and inspect.getfullargspec(method).varkw and name[0] != "_":
            shown = set(inspect.signature(getattr(owner, name)).parameters)
            if name == "edit":
                shown -= {"numbers", *owner._engine.rules.sheets.kind.__struct_fields__}
            yield from (f"{name} option {each}" for each in shown)


@cache
def surface():
    return {name for name in visible() if is_shown(name) and not INTERNAL.match(name)}


def visible():
    for name in rm.__all__:
        value = getattr(rm, name)
        if inspect.ismodule(value):
            for each in value.__all__:
                yield from parameters(f"{name}.{each}", getattr(value, each))
        elif inspect.isfunction(value):
            yield from parameters(name, value)
        elif issubclass(value, Exception):
            yield name
        else:
            yield from parameters(name, value.__init__ if issubclass(value, anywidget.AnyWidget) else value)
            yield from members(name, value)
    for system, numbers in (("runequest", {}), ("arms_law", STAT_LINE), ("rmss", STAT_LINE)):
        game = rm.Game(system=system, seed=1)
        game.add(rm.Combatant("Orc", system=system, **numbers) * 2)
        rules = game._engine.rules
        yield from (f"{system} number {name}" for name in keys(msgspec.inspect.type_info(rules.sheets.kind)))
        yield from (f"{system} roster column {name}" for name in game.roster())
        yield from (f"{system} switch {name} = {on}" for name, on in game.switches.items())
        yield from (f"{system} {each}" for each in options(game))
        if rules.characters:
            yield from (f"{system} {each}" for each in options(rm.Character("Ann", system=system)))
            yield from (
                f"{system} character field {name}" for name in rules.characters.part.kind.__struct_fields__
            )
    yield from (f"tactic {name}" for name in Tactics.__struct_fields__)
    blow = game.attack("Orc 1", "Orc 2", rolls=[50, 50])
    game.add(rm.Combatant("Ada", **STAT_LINE), side="party")
    odds, simulation = rm.odds("club", ob=50, at=1), rm.simulate(game, 1)
    hild = rm.Combatant("Hild", system="runequest", attacks={"broadsword": 50})
    returned = {
        "runequest attack odds": rm.runequest.attack_odds(hild, hild),
        "armor repair": rm.arms_law.armor_repair(10),
        "result": blow,
        "modifier": blow.modifiers[0],
        "critical": blow.criticals[0],
        "cell": game.tables.attack("club", 99, at=1),
        "log": game.log,
        "recap": game.recap(),
        "odds": odds,
        "maneuver odds": rm.rmss.static_odds(0),
        "simulation": simulation,
        "comparison": rm.compare(game, fights=1),
        "table": game.invite(LOOPBACK),
    }
    for name, value in returned.items():
        yield from members(name, type(value))
        yield from (f"{name}.{each}" for each in getattr(value, "__dict__", ()) if each[0] != "_")
    frames = {
        "log": game.log.to_pandas(),
        "log summary": game.log.summary(),
        "log rolls": game.log.rolls(),
        "report": game.tables.report,
        "experience": game.experience(),
        "itemized experience": game.experience(itemized=True),
        "levels": game.levels(),
        "bestiary": rm.bestiary(),
        "runequest bestiary": rm.bestiary(system="runequest"),
        "odds": odds.to_pandas(),
        "maneuver odds": returned["maneuver odds"].to_pandas(),
        "runequest attack odds": returned["runequest attack odds"].to_pandas(),
        "simulation": simulation.to_pandas(),
        "simulation summary": simulation.summary(),
    }
    for name, frame in frames.items():
        yield from (f"{name} column {column}" for column in frame)


def promised():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())


def test_every_promised_name_works_and_is_in_the_manual():
    assert promised() - surface() == set(), "A promised name must keep working, and stay in the manual."


def test_every_public_name_in_the_manual_is_promised():
    assert surface() - promised() == set(), (
        "New names are for ever. If they are meant, add them to the snapshot."
    )


def test_the_manuals_code_uses_nothing_that_is_not_promised():
    """This catches what `visible` does not reach."""
    words = {word for line in promised() for word in re.findall(r"\w+", line.partition(" = ")[0])}
    functions = {found[1] for line in promised() if (found := re.search(r"(\w+)\(", line))}
    used = set()
    for prose, code in manual():
        for source in (*code, *spans(prose)):
            try:
                nodes = list(ast.walk(ast.parse(source)))
            except SyntaxError:
                continue
            for node in nodes:
                if isinstance(node, ast.Attribute) and ast.unparse(node.value) in OWNERS:
                    used.add(node.attr)
                if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in functions:
                    used.update(each.arg for each in node.keywords if each.arg)
    assert len(used) > 100
    assert used - words == set()


@pytest.mark.parametrize("system", ["rmss", "arms_law", "runequest"])
def test_a_version_1_game_opens_whole_and_plays_on(tmp_path, system):
    expected = json.loads((FIXTURES / "games" / f"{system}-1.json").read_text(encoding="utf-8"))
    game = rm.Game(shutil.copytree(FIXTURES / "games" / f"{system}-1", tmp_path / "game"))
    roster = game.roster()[list(expected["roster"][0])]
    assert json.loads(roster.to_json(orient="records")) == expected["roster"]
    assert list(game.log.to_pandas().summary) == expected["log"]
    assert [game.system, game.waiting, len(game.map.walls)] == [
        system,
        expected["waiting"],
        expected["walls"],
    ]
    for name, totals in expected["characters"].items():
        assert {total: game.character(name)[total] for total in totals} == totals
    assert game.next().outcome
    assert game.waiting is None
    while len(game.log):
        game.undo()
    assert list(game) == []
    game.close()


def test_a_game_that_was_left_in_a_dungeon_opens_whole_and_plays_on(tmp_path):
    game = rm.Game(shutil.copytree(FIXTURES / "games" / "dungeon-2", tmp_path / "game"))
    assert (game.mode, game["Orc 1"].stance, game["Orc 2"].stance) == ("exploring", "surrendered", "dormant")
    assert (game["Ada"].hits_taken, [door.locked for door in game.map.doors]) == (3, [False, True, False])
    game.move("party", "0202")
    game.take_stairs()
    assert (game.mode, game["Ada"].hex) == ("travelling", "0204")
    game.close()


def test_a_game_that_was_played_from_seats_opens_whole_and_plays_on(tmp_path):
    game = rm.Game(shutil.copytree(FIXTURES / "games" / "seats-2", tmp_path / "game"))
    assert game.log.to_pandas().sender.tolist() == ["GM", "Ada", "GM"]
    bo = Phone(game.invite(LOOPBACK).links["Bo"])
    assert bo.own["whispers"] == ["The ring grows warm."]
    bo.answer(9)
    assert game.log.to_pandas().typed_by.iloc[-1] == "Ada, Bo, Cy"


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(promised() | surface())), encoding="utf-8")
