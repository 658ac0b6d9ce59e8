"""The players know only what they have been shown."""

import inspect
import json
import os
from pathlib import Path

import pytest
from support.campaign import SYSTEMS, click, encounter, fighter, mira, press, view, watch
from support.games import contents
from support.maps import divided, picture

import rmwidgets as rm
from rmwidgets._game.downtime_commands import DowntimeCommands


def started(system="rmss", **options):
    game = rm.Game(system=system, seed=1)
    game.start(encounter("Ford", system=system, **options))
    return game


def all_told(game):
    return watch(game)._players + repr(game.recap()) + repr(game.players_view())


def lair(name="Lair", **options):
    sheet = divided()
    sheet.set(**options)
    sheet.label("Hoard", "0509")
    made = encounter(name, map=sheet)
    made.add(fighter("Dragon"), near="0508")
    return made


def test_a_map_with_walls_starts_under_fog_unless_the_gm_says_not():
    game = started()
    game.start(lair())
    assert "Dragon" not in all_told(game) and "Hoard" not in all_told(game)
    game.start(lair("Open lair", fog="off"))
    assert "Hoard" in all_told(game)


def test_the_party_sees_about_it_when_the_next_encounter_has_the_same_map():
    game = rm.Game()
    game.start(lair()), game.start(lair("Lair again"))
    assert json.loads(watch(game)._players)["ground"]["walls"]


def test_fog_stays_on_through_an_encounter_with_no_map():
    game, talk, plain = started(), rm.Encounter("Talk"), encounter("Plain", map=rm.Map(60, 10))
    talk.add(fighter("Innkeeper"))
    plain.add(fighter("Dragon"), near="5505")
    game.map.set(fog="sight")
    game.start(talk)
    assert "Innkeeper" in all_told(game)
    game.start(plain)
    assert "Dragon" not in all_told(game)


@pytest.mark.parametrize(
    ("cover", "secret"),
    [
        (lambda game: game.map.set(fog="sight"), "Hoard"),
        (lambda game: game.map.reveal("0509", seen=False), "Hoard"),
        (lambda game: game.edit("Dragon", hidden=True), "Dragon"),
    ],
)
@pytest.mark.parametrize("struck", [False, True])
def test_undo_never_reveals(cover, secret, struck):
    game = rm.Game("game")
    game.start(lair(fog="off"))
    cover(game)
    assert "curtain is drawn" in repr(game.undo(2 if struck else None))
    game.close()
    game = rm.Game("game")
    assert secret not in all_told(game) and "data:image" not in game.recap()._repr_html_()
    game.curtain(False)
    assert secret in all_told(game)


def test_an_ordinary_undo_draws_no_curtain():
    game = rm.Game(seed=1)
    game.start(lair())
    game.map.open_door(0), game.move("Ada", "0506"), game.attack("Ada", "Dragon", rolls=[20])
    for _ in range(3):
        game.undo()
        assert not json.loads(watch(game)._players)["curtain"]


def test_the_curtain_covers_the_picture_and_is_not_undone():
    game = started(map=rm.Map.load(picture()))
    board = watch(game)
    game.wound("Ada", hits=1), game.curtain(), game.undo()
    assert (board._players_picture, "Ada" in board._players, game["Ada"].hits_taken) == (b"", False, 0)
    game.curtain(False), game.redo()
    assert board._players_picture and "89/90" in board._players


def test_a_label_just_behind_a_wall_is_not_seen():
    game = rm.Game()
    game.start(lair())
    board = watch(game)
    click(board, "label", text="Behind", at=[145, 535])
    click(board, "label", text="Before", at=[130, 515])
    assert game.map._grid.hex_at((145, 535)) in game._engine.snapshot().known.explored
    assert "Before" in board._players and "Behind" not in board._players


def test_a_held_action_names_nobody():
    game = started("arms_law", foe="Vampire", hidden=True)
    game.hold("Ada", target="Vampire 1")
    assert "waiting" in all_told(game) and "Vampire" not in all_told(game)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_foes_spell_is_not_named_but_the_partys_own_is(system):
    spell = {"points": 1, "resisted": False} if system == "runequest" else {"level": 1, "kind": "utility"}
    game = started(system)
    for caster, name in (("Orc 1", "Soulmark"), ("Ada", "Blessing"), ("Orc 2", "sleep")):
        for each in game:
            game.edit(each, **({} if system == "runequest" else {"level": 20}))
        game.cast(caster, name, "Ada", rounds=5, rolls=[20, 20], **spell)
    assert {"Soulmark", "Blessing", "sleep"} == set(game["Ada"].effects)
    assert [name in all_told(game) for name in ("Soulmark", "Blessing", "sleep")] == [False, True, True]


@pytest.mark.parametrize(
    ("system", "noticing", "other"),
    [
        ("rmss", "Detect Traps", "cooking"),
        ("arms_law", "lie perception", "leap"),
        ("runequest", "scan", "jump"),
    ],
)
def test_rolls_to_notice_are_secret_unless_the_gm_says(system, noticing, other):
    game = started(system)
    rolled = game.maneuver("Ada", noticing, rolls=[60])
    game.maneuver("Ada", other, rolls=[60], secret=True)
    assert noticing not in all_told(game) and other not in all_told(game)
    game.amend(rolled.entry, secret=False)
    assert noticing in all_told(game)


def test_a_secret_rolls_penalty_does_not_say_how_it_went():
    game = started()
    before = all_told(game)
    game.maneuver("Ada", "detect traps", rolls=[6], mod=-40)
    assert game["Ada"].penalty and all_told(game) == before


def test_every_command_takes_secret():
    names = [name for name, _ in inspect.getmembers(DowntimeCommands, inspect.isfunction) if name[0] != "_"]
    games = [rm.Game(system=system) for system in SYSTEMS]
    lacking = [
        name
        for name in (*names, "add", "start", "amend")
        for game in [each for each in games if name in dir(each)][:1]
        if "secret" not in inspect.signature(getattr(game, name)).parameters
    ]
    assert lacking == ["curtain", "experience", "levels"]


def test_a_secret_command_brings_nobody_into_view():
    game = started(foe="Assassin", hidden=True)
    game.attack("Assassin 1", "Ada", rolls=[50, 30], secret=True)
    game.add(fighter("Ghost"), secret=True)
    game.award("Ada", 777, secret=True)
    assert game["Ada"].hits_taken
    assert [each for each in ("Assassin", "Ghost", "unseen", "777") if each in all_told(game)] == []


def test_the_consoles_switch_makes_one_roll_secret():
    game = started()
    tracker = rm.InitiativeTracker(game)
    click(tracker, "secret_next")
    click(tracker, "declare", who="Ada", parry=10)
    for skill in ("cooking", "singing"):
        click(tracker, "maneuver", who="Ada", skill=skill)
        click(tracker, "answer", [50])
    assert not view(tracker)["secret_next"]
    assert "singing" in all_told(game) and "cooking" not in all_told(game)


@pytest.mark.parametrize(
    ("do", "args"),
    [
        ("note", {"text": "the wererat is a spy", "secret": False}),
        ("effect", {"who": "Ada", "name": "wererat curse", "bonus": -5}),
        ("find", {"name": "Ada", "item": "wererat tail"}),
    ],
)
def test_the_consoles_switch_also_hides_what_needs_no_dice(do, args):
    game = started()
    tracker = rm.InitiativeTracker(game)
    click(tracker, "secret_next")
    click(tracker, do, **args)
    assert "wererat" not in all_told(game) and not view(tracker)["secret_next"]
    click(tracker, do, **args)
    assert "wererat" in all_told(game)


def test_an_encounters_note_is_the_gms_until_it_is_shown():
    ford = encounter("Ford")
    ford.note("The treasure is under the altar."), ford.note("The ferryman lies.")
    game = rm.Game()
    game.start(ford)
    assert "treasure" not in all_told(game)
    with pytest.raises(rm.RulesError, match="2 notes fit"):
        game.show("the")
    press(rm.InitiativeTracker(game), "Notes", "The treasure is under the altar.", "Show")
    assert "treasure" in watch(game)._players and "treasure" in repr(game.recap())
    assert game.secret_notes == ["The ferryman lies."]
    game.undo()
    assert "treasure" not in all_told(game)


def test_every_recap_keeps_the_same_secrets():
    game = started(foe="Ghoul", hidden=True)
    game.start(encounter("Inn"))
    game.note("The ghouls follow them."), game.note("It rains.")
    for told in map(repr, (game.recap(), game.recap("Inn"))):
        assert "rains" in told and "ghoul" not in told.lower()


def test_the_gm_is_told_of_a_note_that_names_a_hidden_foe_and_decides():
    game = started(foe="Wolf", hidden=True)
    assert "have not seen Wolf" in game.note("You hear wolves").rulings[0]
    click(rm.CriticalRoller(game), "note", text="Wolves, again", secret=False)
    assert "olves" not in all_told(game)
    game.show("hear"), game.note("A wolf howls", secret=False)
    assert "You hear wolves" in repr(game.recap()) and "A wolf howls" in repr(game.recap())


@pytest.mark.parametrize("system", SYSTEMS)
def test_part_of_a_name_or_an_effects_name_gives_nobody_away(system):
    game = started(system, foe="Old Vampire Lord", hidden=True)
    assert game.note("Vampires watch.").rulings and not game.note("The old mill creaks.").rulings
    assert game.effect("Ada", "charmed by the vampire").rulings
    assert "ampire" not in all_told(game) and "old mill" in all_told(game)


def test_one_who_bleeds_does_not_end_unhurt():
    game = started()
    game.wound("Ada", bleed=4)
    assert "Ada: wounded" in repr(game.recap())


@pytest.fixture
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    (folder / "diary.csv").write_text("race,like,St\nGnomes,Halflings,-4\n")
    picture(folder / "face.png")
    before = contents(folder)
    yield folder
    assert contents(folder) == before


def test_links_in_a_game_folder_write_nothing_outside(private):
    rm.Game("game").close()
    with Path("game/journal.jsonl").open("ab") as journal:
        journal.write(b'{"n":1,"torn')
    for name in ("journal.torn-1.partial", "characters.json"):
        Path("game", name).symlink_to(private / "diary.csv")
    Path("game/journal.torn-1").symlink_to(private / "new")
    Path("game/maps").symlink_to(private)
    with pytest.warns(UserWarning, match="torn-2"):
        game = rm.Game("game")
    (c := mira()).save("mira.toml")
    game.add(c, side="party")
    with pytest.raises(rm.RulesError, match="leads out of the game's folder"):
        game.start(encounter("Cave", map=rm.Map.load(picture())))


@pytest.mark.parametrize("name", ["journal.jsonl", "journal.lock"])
def test_a_linked_journal_or_lock_is_refused(private, name):
    Path("game").mkdir()
    Path("game", name).symlink_to(private / "diary.csv")
    with pytest.raises(rm.RulesError, match="leads out of the game's folder"):
        rm.Game("game")


def test_a_game_does_not_believe_a_characters_file_that_is_elsewhere(private):
    game = rm.Game("game")
    game.add(mira(), side="party")
    game.close()
    Path("game/characters.json").write_text(json.dumps({"Mira": str(private / "mira.toml")}))
    click(rm.InitiativeTracker(rm.Game("game")), "save", name="Mira")
    assert Path("mira.toml").exists()


@pytest.mark.parametrize("way", ["relative", "absolute", "link"])
def test_a_players_file_reads_nothing_outside_its_folder(private, way):
    Path("link").symlink_to(private)
    place = {"relative": os.path.relpath(private), "absolute": private, "link": "link"}[way]
    file = Path("mira.toml")
    file.write_text(f'portrait = "{place}/face.png"')
    with pytest.warns(UserWarning, match="outside its folder"):
        assert rm.Character.load(file)._portrait == ""
    assert rm.Character.load(file, portrait=private / "face.png")._portrait
    file.write_text(f'house = "{place}/diary.csv"\nrace = "Gnomes"')
    with pytest.raises(rm.RulesError, match="outside its folder"):
        rm.Character.load(file)
    assert rm.Character.load(file, house=private / "diary.csv")["St"] == -4


def test_a_link_out_of_a_folder_of_tables_or_house_rules_is_not_followed(private):
    Path("theirs").mkdir()
    Path("theirs/races.csv").symlink_to(private / "diary.csv")
    with pytest.raises(rm.RulesError, match="link to a file outside"):
        rm.Character("Fen", house="theirs")
    tables = rm.Tables("theirs")
    assert not tables._files and "link to a file outside" in tables.report.to_csv()
