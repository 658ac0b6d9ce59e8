"""Names, figures, portraits and pictures for the players."""

import base64
import json
from pathlib import Path

import pytest
from PIL import Image
from support.campaign import SYSTEMS, click, encounter, fighter, mira, send, view, watch
from support.games import reopened, state
from support.maps import picture

import rmwidgets as rm

everywhere = pytest.mark.parametrize("system", SYSTEMS)


def begun(system="rmss", path=None, **options):
    game = rm.Game(path, system=system, seed=1)
    game.start(encounter("Ford", system=system, **options))
    return game


def figures(game):
    return json.loads(rm.HexMap(game)._faces)["figures"]


@everywhere
def test_a_new_name_is_in_every_order_and_can_be_taken_back(system):
    game = begun(system)
    game.declare("Ada", attack="Orc 1")
    game.attack("Orc 1", "Ada", rolls=[50, 10, 5])
    game.attack("Ada", "Orc 1", rolls=[30, 10, 5])
    before, numbers = state(game), game.roster().drop(columns=["name", "engaged"], errors="ignore")
    game.edit("Orc 1", name="Gashnak")
    assert list(game) == ["Ada", "Gashnak", "Orc 2"]
    assert game.roster()[numbers.columns].equals(numbers)
    assert "Orc 1" not in repr(state(game))
    assert "Orc 1 is now known as Gashnak" in repr(game.recap())
    game.undo()
    assert state(game) == before


def test_a_name_that_is_taken_is_refused():
    with pytest.raises(rm.RulesError, match="There is a Orc 2 here"):
        begun().rename("Orc 1", "orc 2")


def test_a_hidden_foes_new_name_is_not_told():
    game = begun(hidden=True)
    game.rename("Orc 1", "Gashnak")
    assert "Gashnak" not in repr(game.recap()) + watch(game)._players


@pytest.mark.parametrize("hero", [fighter("Mira"), mira(attacks={"broadsword": 80})])
def test_one_of_the_party_keeps_her_experience_and_prep_may_use_her_old_name(hero):
    game = rm.Game(seed=1)
    game.start(encounter("Ford", hero))
    game.attack("Mira", "Orc 1", cell="20")
    game.wound("Mira", hits=3)
    earned = game.experience().loc["Mira"].sum()
    game.rename("Mira", "Miriam")
    assert game.experience().loc["Miriam"].sum() == earned > 0
    game.start(encounter("Cave", hero))
    assert (list(game), game["Miriam"].hits_taken) == (["Miriam", "Orc 1", "Orc 2"], 3)


def test_renaming_waits_for_the_action_in_the_roller():
    game = begun()
    roller = rm.CriticalRoller(game)
    click(roller, "attack", attacker="Ada", target="Orc 1")
    game.rename("Orc 1", "Gashnak")
    assert "Orc 1" in game
    while game.waiting:
        game.next()
    assert "Gashnak" in game


def test_a_figure_follows_what_can_be_seen_and_never_a_secret():
    game = rm.Game()
    game.add([mira(), rm.Combatant("Pike", hits=9, attacks={"long bow": 9})], side="party")
    game.add(rm.Combatant.named("wolf", name="Fang"))
    game.add(rm.Combatant.named("assassin", name="Cook", attacks={}))
    game.add(rm.Combatant("Count", hits=9, race="vampire", spells={"sleep": {"level": 1}}))
    game.add(rm.Combatant("Bob", hits=9, figure="dragon"))
    assert list(figures(game).values()) == ["thief", "archer", "wolf", "person", "person", "dragon"]


def test_only_tokens_that_look_alike_are_labelled():
    game = begun()
    game.add([fighter("Bors"), rm.Combatant.named("wolf", name="Fang")], side="party")
    assert [each["short"] for each in view(rm.HexMap(game))["pieces"]] == ["Ad", "1", "2", "Bo", ""]


def test_a_portrait_is_set_by_a_cell_or_a_page_and_goes_along():
    game, face = begun(), picture("face.png")
    board = rm.HexMap(game)
    game.portrait("Ada", face)
    click(board, "portrait", name="Orc 1", data=base64.b64encode(Path(face).read_bytes()).decode())
    portraits = json.loads(board._faces)["portraits"]
    assert portraits["Ada"] == portraits["Orc 1"] and len(portraits["Ada"]) < 20_000
    for data in ("no base64!", base64.b64encode(b"<svg/>").decode()):
        assert send(board, "portrait", name="Ada", data=data)["error"].startswith("Cannot use that file")
    game.start(encounter("Cave"))
    assert list(json.loads(board._faces)["portraits"]) == ["Ada"]
    game.portrait("Ada", None)
    assert json.loads(board._faces)["portraits"] == {}


def test_a_picture_for_the_players_is_kept_without_its_metadata_until_it_is_put_away():
    Image.new("RGB", (60, 40), "teal").save("idol.jpg", comment="SECRET")
    game = begun(path="game")
    game.show_picture("idol.jpg")
    Path("idol.jpg").unlink()
    board = watch(game := reopened(game, "game"))
    assert board._shown_picture.startswith(b"\xff\xd8") and b"SECRET" not in board._shown_picture
    shown = []
    for change in (game.curtain, lambda: game.curtain(False), lambda: game.show_picture(None), game.undo):
        change()
        shown.append(bool(board._shown_picture))
    game.start(encounter("Cave"))
    assert [*shown, bool(board._shown_picture)] == [False, True, False, True, False]


@everywhere
def test_a_blow_is_acted_out_with_its_dice_only_for_the_gm(system):
    game = begun(system)
    board = watch(game)
    game.attack("Ada", "Orc 1", rolls=[70], **{"defense": "none"} if system == "runequest" else {})
    ours, theirs = view(board)["blow"], json.loads(board._players)["blow"]
    assert (
        ours["landed"]
        == theirs["landed"]
        == [{"name": "Orc 1", "text": f"−{game['Orc 1'].hits_taken}", "hurt": True}]
    )
    assert (ours["dice"], "dice" in theirs) == ("70", False)


def test_a_name_that_the_players_can_see_is_not_changed_in_secret(game):
    with pytest.raises(rm.RulesError, match="The players can see Orc 1"):
        game.rename("Orc 1", "Count Orlo", secret=True)


def test_a_hidden_foes_old_name_still_holds_a_note_back(game):
    game.add(fighter("Ghoul", "rmss"), hidden=True)
    game.rename("Ghoul", "Lurker", secret=True)
    game.note("The ghoul waits behind the altar.")
    assert game.secret_notes == ["The ghoul waits behind the altar."]


def test_a_tokens_menu_has_only_what_that_combatant_does(game):
    menu = {each["title"]: each for each in send(rm.HexMap(game), "menu?", name="Orc 1")["data"]["actions"]}
    assert menu.keys() >= {"Attack", "Maneuver", "Remove"}
    assert not menu.keys() & {"Travel", "Rest", "Experience", "Reaction"}
    assert menu["Named effect"]["args"] == {"who": "Orc 1"}
