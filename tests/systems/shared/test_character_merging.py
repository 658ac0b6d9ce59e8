"""A character in a game has one true copy."""

from itertools import permutations
from pathlib import Path

import pytest
from support.campaign import SYSTEMS, click, encounter, evening, fighter, mira, press, send, view
from support.characters import click as fill_in
from support.characters import page

import rmwidgets as rm


@pytest.fixture
def c():
    return mira()


@pytest.fixture
def game(c):
    game = rm.Game("game", seed=1)
    game.start(encounter("Ford", c))
    return game


def test_saving_an_older_object_leaves_the_file_that_play_wrote(c, game):
    c.save("mira.toml")
    game.character("Mira").level_up(to=2)
    game.character("Mira").save("mira.toml")
    for older in (c, mira()):
        with pytest.warns(UserWarning, match="Not saved"):
            older.save("mira.toml")
    assert rm.Character.load("mira.toml").level == 2


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_old_copies_in_any_order_change_nothing(c, game, order):
    true = game.character("Mira")
    true.carry("rope"), true.set(money={"gp": 9})
    true.save("mira.toml")
    snapshot = encounter("Keep", true)
    true.carry("potion", count=1), true.carry("key")
    copies = [encounter("Bridge", c), snapshot, encounter("Cave", rm.Character.load("mira.toml"))]
    before = true._record
    for n in order:
        game.start(copies[n])
        assert true._record == before
    game.start(encounter("Inn", true)), game.start(encounter("Road", c))
    assert true._record == before


def test_what_a_character_was_before_the_game_met_it_is_an_old_copy_too():
    sheet = rm.CharacterSheet(mira())
    click(sheet, "revise", name="Mira", fields={"at": 5}), click(sheet, "save")
    click(sheet, "revise", name="Mira", fields={"at": 9, "age": 30})
    rm.CharacterSheet(after_a_restart := mira())
    game = rm.Game()
    game.start(encounter("Ford", after_a_restart))
    before = game.character("Mira")._record
    for n, old in enumerate([rm.Character.load("mira.toml"), mira(), rm.Character("Mira")]):
        game.start(encounter(f"Road {n}", old))
        assert game.character("Mira")._record == before
    game.start(encounter("Keep", mira(weight=150)))
    assert game.character("Mira")._record == before | {"weight": 150}
    assert view(rm.CharacterSheet(game, "Mira"))["filed"] == "behind"


def test_a_real_edit_merges_once_and_the_card_lists_it(c, game):
    true = game.character("Mira")
    true.carry("potion", count=1), true.set(at=5)
    c.carry("elixir"), c.set(at=9)
    told = repr(game.start(encounter("Bridge", c)))
    assert "gear elixir added" in told and "keeps the game's own at" in told
    assert (true.gear, true.at) == ({"potion": {}, "dagger": {}, "elixir": {}}, 5)
    true.set({"gear.elixir": None})
    c.set(age=40)
    game.start(encounter("Keep", c))
    assert ("elixir" in true.gear, true.age) == (False, 40)


def test_a_file_edited_by_hand_is_compared_with_what_was_saved(game):
    true, file = game.character("Mira"), Path("mira.toml")
    true.set(money={"gp": 1})
    true.save(file)
    true.carry("key")
    file.write_text(file.read_text().replace("gp = 1", "gp = 2"))
    game.start(encounter("Bridge", rm.Character.load(file)))
    assert (true.money, "key" in true.gear) == ({"gp": 2}, True)


def test_an_edit_whose_start_was_undone_merges_again_and_outlasts_an_amendment(c, game):
    gift = game.character("Mira").set(age=20)
    c.set(at=9)
    game.start(encounter("Bridge", c)), game.undo(), game.start(encounter("Bridge", c))
    game.amend(gift.entry, fields={"age": 21})
    assert (game["Mira"].at, game.character("Mira").age) == (9, 21)


def test_one_who_left_comes_back_as_they_were_and_a_stat_line_replaces_nobody(c, game):
    game.character("Mira").carry("key"), game.wound("Mira", hits=4)
    game.remove("Mira")
    game.start(encounter("Bridge", c)), game.start(encounter("Keep", fighter("Mira")))
    assert "key" in game.character("Mira").gear and game["Mira"].hits_taken == 4


@pytest.mark.parametrize(
    ("purse", "left", "bought"), [({"gp": 30}, {"gp": 29}, True), ({"sp": 3}, {"sp": 3}, False)]
)
def test_a_purchase_in_prep_is_paid_from_the_games_purse(c, game, purse, left, bought):
    true = game.character("Mira")
    true.set(money=purse)
    c.carry("lantern", price="1 gp")
    result = game.start(encounter("Bridge", c))
    assert (true.money, "lantern" in true.gear, not result.rulings) == (left, bought, bought)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_changed_stat_line_keeps_what_play_edited(system):
    game = rm.Game(system=system)
    game.start(encounter("Ford", system=system))
    game.edit("Ada", **{"attacks.dagger": 33})
    told = repr(game.start(encounter("Keep", fighter("Ada", system, move=7), system=system)))
    sheet = game._engine.state[game._engine.rules.sheets, "Ada"]
    assert (list(sheet.attacks), sheet.move, "move" in told) == (["broadsword", "dagger"], 7, True)


def test_the_gm_is_told_when_a_file_is_behind_and_writes_it_back_by_a_click():
    mira().save("party/mira.toml")
    game = rm.Game("game")
    game.start(encounter("Ford", rm.Character.load("party/mira.toml")))
    assert "Character files" not in evening(rm.InitiativeTracker(game))
    game.character("Mira").carry("key")
    game.close()

    game = rm.Game("game")
    tracker, sheet = rm.InitiativeTracker(game), rm.CharacterSheet(game, "Mira")
    assert evening(tracker)["Character files"]["Mira"][0] == "party/mira.toml is behind the game"
    assert view(sheet)["filed"] == "behind"
    press(tracker, "Character files", "Mira", "Save")
    assert "key" in rm.Character.load("party/mira.toml").gear and view(sheet)["filed"] == "saved"

    Path("party/mira.toml").write_text('name = "Mira"\nnotes = "By her player"')
    assert send(sheet, "save", name="Mira")["confirm"] == "replace"
    assert rm.Character.load("party/mira.toml").notes == "By her player"


def test_adding_a_list_again_keeps_its_spells():
    c = mira(lists={"Fire Law": {"kind": "own base", "spells": {"Spark": 1}}})
    fill_in(c, page(c, "Develop")["Spell lists"].add, name="fire law", kind="own base")
    assert list(c.lists["Fire Law"]["spells"]) == ["Spark"]


def test_adding_a_runequest_spell_again_keeps_its_other_figures():
    c = rm.Character("Yrsa", system="runequest", spells={"edge": {"points": 2, "bonus": 10}})
    click(rm.CharacterSheet(c), "enter", name="Yrsa", under="spells", entry={"name": "edge", "points": 3})
    assert c.spells["edge"] == {"points": 3, "bonus": 10}


def test_buying_more_adds_them_and_pays_for_them(game):
    true = game.character("Mira")
    true.carry("arrows", count=15, price="4 bp")
    before = true["money"]
    fill_in(true, page(true, "Gear")["Gear"].add, item="arrows", count=20, price="4 bp")
    assert (true.gear["arrows"]["count"], before - true["money"]) == (35, 400)
    true.carry("arrows", count=5, price="1 bp")
    assert (true.gear["arrows"]["count"], before - true["money"]) == (40, 500)


def test_much_new_gear_in_prep_does_not_bring_back_what_was_spent():
    def start(name, *gear):
        game.start(encounter(name, rm.Character("Mira", gear=dict.fromkeys(gear, 1))))

    game = rm.Game(seed=1)
    start("First")
    start("Second", "potion")
    game.character("Mira").set({"gear.potion": None})
    start("Third", "potion", "rope", "lamp")
    assert game.character("Mira").gear.keys() == {"rope", "lamp"}
