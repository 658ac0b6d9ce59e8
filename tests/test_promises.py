"""What was released keeps working: the public names, and the games that were saved.

Run this file as a script to add new names to the snapshot.
"""

import inspect
import json
import re
import shutil

import anywidget
import msgspec
import pytest
from support import FIXTURES

import rmwidgets as rm
from rmwidgets._core.tactics import Tactics

SNAPSHOT = FIXTURES / "api.txt"
INTERNAL = re.compile(
    r"Character\.(named|from_spreadsheet)\b|critical\.(effects|branches|wound)$|cell\.rr$|modifier\.(op|was)$"
    r"|\w+ (\w+ option (recruits|numbers|settings|details)|(carry|improve|roll_stats) option name)$"
)
"""What can be seen from outside, but is not in the manual and is not promised."""
STAT_LINE = {"hits": 9, "attacks": {"club": 200}}


def parameters(name, function):
    yield name
    for n, each in enumerate(p for p in inspect.signature(function).parameters.values() if p.name != "self"):
        place = (
            f"#{n}"
            if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
            else each.kind.name.lower()
        )
        yield f"{name}({each.name}) {place}" + ("" if each.default is each.empty else f" = {each.default!r}")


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


def takes_options(method):
    kinds = [each.kind for each in inspect.signature(method).parameters.values()] if callable(method) else []
    return inspect.Parameter.VAR_KEYWORD in kinds


def surface():
    return {name for name in visible() if not INTERNAL.match(name)}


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
        for name, action in rules.actions.items():
            if takes_options(getattr(rm.Game, name, None) or getattr(rm.Character, name, None)):
                options = inspect.signature(action).parameters
                yield from (f"{system} {name} option {each}" for each in options if each != "play")
        if rules.characters:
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


def test_the_public_surface_is_the_snapshot():
    released, now = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()), surface()
    assert released - now == set(), "Released names must keep working."
    assert now - released == set(), "New names are for ever. If they are meant, add them to the snapshot."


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


if __name__ == "__main__":
    known = SNAPSHOT.read_text(encoding="utf-8").splitlines() if SNAPSHOT.exists() else []
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted({*known, *surface()})), encoding="utf-8")
