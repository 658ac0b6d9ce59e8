"""Odd input is shown as typed. Malformed input is a RulesError that writes nothing."""

import inspect
from html import unescape

import numpy as np
import pytest
from support.games import BRENNA, ORC, contents, fight, reopened, state

import rmwidgets as rm

ODD = 'Orc (chief) <b>"2" & $x$ <script>'


def test_an_odd_name_is_one_combatant_shown_as_typed(folder):
    odd = rm.Combatant(ODD, hits=60, attacks={ODD: 10})
    encounter = rm.Encounter(ODD)
    encounter.add(odd, side=ODD)
    game = fight(folder)
    results = [game.start(encounter), game.wound(ODD, hits=10), game.note(ODD), game.undo()]
    results.append(game.attack(ODD, "Brenna", rolls=[50]))
    game = reopened(game, folder)

    assert list(game.roster().query("hits_taken > 0")["name"]) == [ODD]
    for shown in (odd, encounter, game, game[ODD], game.log, *results):
        html = shown._repr_html_()
        assert ODD in repr(shown)
        assert ODD in unescape(html)
        assert "<script>" not in html


def test_names_match_loosely_and_a_near_miss_is_offered(game):
    game.wound("orc_1", hits=3)
    assert game["ORC-1"].hits_taken == 3
    assert "orc1" in game
    with pytest.raises(rm.RulesError, match="Did you mean 'Brenna'"):
        game["Brena"]


def test_a_combatant_in_play_is_read_only(game):
    with pytest.raises(AttributeError):
        game["Brenna"].hits_taken = 5


def test_numbers_from_numpy_are_numbers(game):
    result = game.attack("Brenna", "Orc 1", rolls=np.array([20]), mod=np.int64(-50))
    assert result.total == 50
    game.undo(game.log.to_pandas()["entry"].iloc[-1])
    assert len(game.log) == 2


def test_dice_that_are_not_needed_are_mentioned(game):
    assert "Not needed: 73." in repr(game.attack("Orc 1", "Brenna", rolls=[10, 73]))


def test_a_combatant_is_a_value():
    assert [each.name for each in 2 * ORC] == ["Orc 1", "Orc 2"]
    ORC.attacks["axe"] = 5
    assert ORC.attacks == {"scimitar": 60}
    assert repr(eval(repr(ORC), {"Combatant": rm.Combatant})) == repr(ORC)


MALFORMED = """
game.attack("Nobody", "Orc 1")
game.attack("Brenna", None)
game.attack("Brenna", "Orc 1", "halberd")
game.attack("Brenna", "Orc 1", rolls=[0])
game.attack("Brenna", "Orc 1", rolls=[90, 101])
game.attack("Brenna", "Orc 1", rolls=[55.5])
game.attack("Brenna", "Orc 1", rolls=[float("nan")])
game.attack("Brenna", "Orc 1", rolls=[[55]])
game.attack("Brenna", "Orc 1", rolls="high")
game.attack("Brenna", "Orc 1", mod="lots")
game.attack("Brenna", "Orc 1", mod=10**30)
game.attack("Brenna", "Orc 1", override={"luck": 5})
game.attack("Brenna", "Orc 1", override=["shield"])
game.attack("Brenna", "Orc 1", stile="full")
game.wound("Orc 1", hits=-5)
game.wound("Orc 1", hits=2.5)
game.wound("Orc 1", hits=float("inf"))
game.wound("Orc 1", dies_in=float("nan"))
game.wound("Orc 1", effects="2 wobbles")
game.wound(BRENNA, hits=1)
game.declare("Brenna", attack="Nobody")
game.move("Brenna", "9999")
game.roll("1000000d6")
game.note("\\ud800")
game.note(b"bytes")
game.note("x" * 100_000)
game.edit("Brenna", at=21)
game.switch(gravity=False)
game.add("Orc")
game.add([])
game.add(BRENNA)
game.add(ORC, side="")
game.add(ORC, near="far")
game.add(ORC, pary=20)
game.add(rm.Combatant("Broo", system="runequest"))
game.start("Ford")
game.undo(99)
game.undo(True)
game.undo("last")
game.redo()
game.amend(None)
game.amend(1, colour="red")
game.resume(at="now")
game.answer(object())
game[5]
rm.Game(5)
rm.Game("")
rm.Game("a\\0b")
rm.Game("x" * 5000)
rm.Game(folder / "journal.jsonl")
rm.Game(folder / "journal.jsonl" / "inside")
rm.Game(folder / "new", system="gurps")
rm.Game(folder / "new", tables="my tables")
rm.Game(folder / "new", seed=object())
rm.Combatant("", hits=1)
rm.Combatant("-", hits=1)
rm.Combatant("Orc")
rm.Combatant("Orc", hits=0)
rm.Combatant("Orc", hits=1, attacks=["club"])
rm.Combatant("Orc", hits=1, armour=3)
ORC * 0
ORC * 2.5
ORC * 10**9
rm.Encounter(None)
rm.Encounter("x" * 500)
rm.Encounter("Ford", map="ford.png")
rm.Encounter("Ford").add([ORC, ORC])
rm.Encounter("Ford").add(ORC, facing="up")
rm.Encounter("Ford", map=rm.Map(5, 5)).add(ORC, near="0606")
rm.Map(0, 5)
rm.Map(5, 5).distance("0101", "far")
""".strip().splitlines()


@pytest.mark.parametrize("code", MALFORMED)
def test_malformed_input_is_refused_and_writes_nothing(folder, monkeypatch, code):
    game = fight(folder)
    monkeypatch.chdir(folder.parent)
    before = state(game), contents(folder.parent)
    with pytest.raises(rm.RulesError):
        eval(code, {"game": game, "folder": folder, "rm": rm, "BRENNA": BRENNA, "ORC": ORC})
    assert (state(game), contents(folder.parent)) == before


JUNK = (None, True, -1, 10**30, 1.5, "", "?", "Orc 1", [], [None], [[]], {}, {"a": None}, {1: 2}, object())
SOUND = {
    "who": "Orc 1",
    "name": "Orc 1",
    "attacker": "Brenna",
    "caster": "Brenna",
    "target": "Orc 2",
    "other": "Orc 2",
    "table": "slash",
    "severity": "A",
    "level": 1,
    "entry": 1,
    "at": 1,
}
METHODS = [
    name
    for name, method in inspect.getmembers(rm.Game, inspect.isfunction)
    if not name.startswith("_") and len(inspect.signature(method).parameters) > 1
    if name not in ("answer", "switch")
]


@pytest.mark.parametrize("method", METHODS)
def test_junk_in_any_argument_is_played_or_refused(method):
    parameters = [
        each
        for each in inspect.signature(getattr(rm.Game(), method)).parameters.values()
        if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    ]
    sound = {each.name: SOUND.get(each.name, "N") for each in parameters if each.default is each.empty}
    if method == "add":
        sound["who"] = ORC
    game = fight()
    for name in (each.name for each in parameters):
        for junk in JUNK:
            given = sound | {name: junk}
            positional = [given.pop(each.name) for each in parameters if each.kind is each.POSITIONAL_ONLY]
            before = state(game)
            try:
                assert repr(getattr(game, method)(*positional, **given))
                game = fight()
            except rm.RulesError:
                assert state(game) == before
