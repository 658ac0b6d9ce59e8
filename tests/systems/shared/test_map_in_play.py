"""The map in a game: what it gives the rules, and how it is kept."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.games import contents, reopened, state
from support.maps import ARCHER, ORC, cell, click, divided, duel, modifiers, picture, submit_settings

import rmwidgets as rm

MAGE = rm.Combatant(
    "Mage", level=20, hits=40, spells={"fire ball": {"level": 8, "kind": "area", "radius": 10}}
)


def shoot(game, **options):
    result = game.attack("Ada", "Orc", "long bow", rolls=[20], **options)
    game.undo()
    return result


@pytest.mark.parametrize(
    ("facing", "bonuses"),
    [
        ("W", set()),
        ("NW", set()),
        ("SW", set()),
        ("NE", {"flank"}),
        ("SE", {"flank"}),
        ("E", {"flank", "rear"}),
    ],
)
def test_pointy_hexes_have_their_own_facings(facing, bonuses):
    game = duel(rm.Map(9, 9, pointy=True), "0405", "0505", facing=facing)
    assert (game["Ada"].facing, game["Orc"].facing) == ("E", facing)
    assert (
        modifiers(game.attack("Ada", "Orc", "broadsword", rolls=[20])).keys() & {"flank", "rear"} == bonuses
    )
    with pytest.raises(rm.RulesError, match="facing"):
        game.face("Orc", "N")


def test_range_is_the_same_in_feet_and_in_metres():
    metric = shoot(duel(rm.Map(1, 30, scale=3.048, unit="m"), "0101", "0121"))
    assert metric.modifiers == shoot(duel(rm.Map(1, 50), "0101", "0141")).modifiers
    assert metric.total < shoot(duel(rm.Map(1, 30), "0101", "0121")).total


@pytest.mark.parametrize(
    ("scale", "moved"), [({}, "4 m"), ({"scale": 2, "unit": "m"}, "8 m"), ({"scale": 5}, "6.1 m")]
)
def test_runequest_moves_in_metres(scale, moved):
    encounter = rm.Encounter("Duel", map=rm.Map(9, 9, pointy=True, **scale))
    encounter.add(rm.Combatant("Ada", system="runequest"), near="0101")
    game = rm.Game(system="runequest")
    game.start(encounter)
    assert (game.move("Ada", "0501").outcome, game["Ada"].facing) == (moved, "E")


def test_a_runequest_game_takes_a_bare_scale_as_metres():
    game = rm.Game(system="runequest")
    game.add(rm.Combatant("Ada", system="runequest"), near="0101")
    game.map.set(scale=2)
    assert game.move("Ada", "0103").outcome == "4 m"


def test_a_move_pays_for_terrain_however_long_the_wade():
    sheet = rm.Map(1, 30)
    sheet.paint("deep water", *[(1, row) for row in range(2, 30)])
    moved = duel(sheet, "0101", "0130").move("Ada", "0121")
    assert (moved.outcome, moved.rulings) == ("400 ft", ())


def test_a_wall_warns_and_an_open_door_does_not():
    game = duel(divided(), orc="1010")
    assert "no way through" in game.move("Ada", "0507").rulings[0]
    assert game["Ada"].hex == "0507"
    game.map.open_door(0)
    back = game.move("Ada", "0503")
    assert (back.outcome, back.rulings) == ("20 ft", ())


def test_suggested_cover_is_a_line_that_can_be_switched_off():
    game = duel(rm.Map(12, 10))
    bare = shoot(game)
    game.map.paint("rubble", "0507")
    covered = shoot(game)
    assert modifiers(covered)["half hard cover"] == covered.total - bare.total == -60
    assert shoot(game, override={"half hard cover": 0}).total == bare.total


def test_no_line_of_sight_is_a_warning():
    game = duel(divided())
    assert "out of sight" in shoot(game).rulings[0]
    ruled = shoot(game, override={"full hard cover": 0})
    game.map.open_door(0)
    assert (shoot(game).rulings, shoot(game).total) == ((), ruled.total)


@pytest.mark.parametrize("aim", [{"target": "Orc"}, {"center": "0505"}])
def test_a_ball_catches_its_template_up_to_the_wall(aim):
    game = duel(divided(), "0503", "0505")
    game.add(MAGE, side="party", near="0101")
    for name, place in (("Behind", "0506"), ("Beyond", "0502")):
        game.add(rm.Combatant(name, hits=60), near=place)
    assert game.cast("Mage", "fire ball", rolls=[80], **aim).rulings == ()
    assert [name for name in game if game[name].hits_taken] == ["Ada", "Orc"]
    area = json.loads(rm.HexMap(game)._view)["area"]
    assert [5, 3] in area and [5, 6] not in area


@pytest.mark.parametrize(("center", "warned"), [("0505", True), ("0510", False)])
def test_friends_in_a_ball_are_named_before_the_roll(center, warned):
    game = duel(rm.Map(12, 12))
    game.add(MAGE, side="party", near="0101")
    roller = rm.CriticalRoller(game)
    click(roller, "cast", caster="Mage", spell="fire ball", center=center)
    assert game.waiting
    assert ("It will catch Ada, of Mage's own side." in roller._view) == warned


def test_a_ball_on_an_empty_hex_out_of_sight_is_a_warning():
    game = duel(divided())
    game.add(MAGE, side="party", near="0101")
    result = game.cast("Mage", "fire ball", center="1109", rolls=[80])
    assert (result.outcome, result.rulings) == ("cast", ("1109 is out of Mage's sight.",))


def test_a_waiting_ball_still_lands_on_one_who_has_moved_away():
    game = duel(rm.Map(12, 12))
    game.add(MAGE, side="party", near="0101")
    board = rm.HexMap(game)
    click(board, "cast", caster="Mage", spell="fire ball", center="0508")
    game.answer(90)
    assert game.waiting
    game.move("Orc", "1212", spend=False)
    game.next()
    assert game["Orc"].hits_taken


def test_a_band_stays_on_its_side_of_a_wall_and_off_a_hex_that_is_asked_for():
    encounter = rm.Encounter("Cellar", map=divided())
    encounter.add(ORC * 14, near="0505")
    encounter.add(ARCHER, side="party", near="0504")
    game = rm.Game()
    game.start(encounter)
    assert (game["Orc 1"].hex, game["Ada"].hex) == ("0505", "0504")
    assert len({game[name].hex for name in game}) == 15
    assert all(game.map.cost("0505", game[name].hex) is not None for name in game)


def test_a_foe_on_the_same_hex_is_the_nearest():
    game = duel(rm.Map(12, 10))
    game.add(rm.Combatant("Rat", hits=5), near="0101")
    game.move("Rat", "0503")
    assert rm._maps.bodies.foes(game._engine.state, "Ada") == ["Rat", "Orc"]


def test_a_group_move_tells_each_part_and_warns_only_of_real_crowding():
    game = duel(rm.Map(12, 10), "0503", "0504")
    board = rm.HexMap(game)
    click(board, "march", moves={"Ada": "0504", "Orc": "0505"})
    click(board, "march", moves={"Ada": "0505", "Orc": "0505"})
    first, second = game.log.to_pandas().tail(2).itertuples()
    assert (first.summary, first.rulings) == ("A group moves: Ada 5 ft; Orc 5 ft", "")
    assert second.summary == "A group moves: Ada 5 ft; Orc"
    assert "Orc is on that hex." in second.rulings


def test_each_of_a_group_rolls_for_its_own_pace():
    game = duel(rm.Map(12, 30), "0101", "0301")
    game.declare("all", pace="dash")
    game._do("march", [50, 60], moves={"Ada": "0110", "Orc": "0310"}, spend=True)
    assert list(game._engine.history.log[-1].entry.answers.values()) == [[50], [60]]


@pytest.mark.parametrize(
    ("do", "args", "amended"),
    [
        ("march", {"moves": {"Ada": "0202", "Orc": "0208"}}, {"moves": {"Ada": "0303"}}),
        ("paint", {"terrain": "trees", "hexes": ["0101"]}, {"terrain": "rock"}),
        ("wall", {"points": [[0, 0], [90, 90]]}, {"points": [[0, 0], [50, 90]]}),
        ("door", {"points": [[700, 525], [800, 525]]}, {"points": [[0, 0], [50, 90]]}),
        ("swing", {"door": "1"}, {"open": False}),
        ("label", {"text": "Well", "at": [50, 50]}, {"secret": True}),
        ("erase", {"at": [400, 525]}, {"at": [100, 525]}),
        ("reveal", {"hexes": ["0109"]}, {"seen": False}),
        ("set_map", {"rows": 5, "fog": "sight"}, {"pointy": True}),
        ("regrid", {"grid": {"columns": 9, "rows": 9}}, {"grid": {"columns": 7}}),
    ],
)
def test_a_change_is_undone_redone_amended_and_carried_in_a_copy(do, args, amended):
    game = duel(divided(), path="game")
    before = state(game)
    click(rm.HexMap(game), do, **args)
    after = state(game)
    game.undo()
    assert state(game) == before != after
    game.redo()
    assert state(game) == after
    game.amend(2, **amended)
    final = state(game)
    assert final != after
    game.close()
    copy = rm.Game(shutil.copytree("game", "copy"))
    assert state(copy) == final
    copy.undo()
    assert state(copy) == after


@pytest.mark.parametrize("system", ["rmss", "runequest"])
@pytest.mark.parametrize("kind", ["blank", "metric", "fitted"])
def test_the_settings_sent_back_as_shown_change_nothing(system, kind):
    sheet = rm.Map.load(picture()) if kind == "fitted" else divided()
    if kind == "fitted":
        sheet.fit((100, 100), (137.1234, 121.4321))
    elif kind == "metric":
        sheet.set(scale=4 / 3, unit="m", pointy=True)
    game = rm.Game(system=system)
    game.start(rm.Encounter("Cave", map=sheet))
    before = state(game)
    submit_settings(rm.HexMap(game))
    assert state(game) == before


def test_a_picture_is_stored_once_and_a_second_encounter_keeps_the_first_map():
    game = duel(picture(), path="game")
    game.map.wall((1, 1), (3, 1))
    first = game.map._plan
    game.start(rm.Encounter("Again", map="cave.png"))
    assert game.map.walls == ()
    assert [path.read_bytes() for path in Path("game/maps").iterdir()] == [Path("cave.png").read_bytes()]
    game.start(rm.Encounter("Elsewhere", map=picture("other.png", color="red")))
    game.close()
    copy = rm.Game(shutil.copytree("game", "copy"))
    copy.start(rm.Encounter("Duel"))
    assert (copy.map._plan, copy.map._picture) == (first, Path("cave.png").read_bytes())


def test_a_failed_or_paused_start_writes_no_picture():
    game = rm.Game("game")
    game.note("The evening begins")
    encounter = rm.Encounter("Cave", map=picture())
    encounter.add(rm.Combatant("Ada", system="runequest"))
    before = contents(Path("game"))
    with pytest.raises(rm.RulesError, match="runequest"):
        game.start(encounter)
    game = reopened(game, "game")
    with cell("start"):
        assert game.start(rm.Encounter("Cave", map="cave.png")).status == "not applied"
    assert contents(Path("game")) == before


def test_a_lost_picture_is_only_a_notice():
    duel(picture(), path="game").close()
    shutil.rmtree("game/maps")
    game = rm.Game("game")
    board = rm.HexMap(game)
    board._watched = True
    assert "missing" in json.loads(board._view)["frame"]["notice"]
    assert board._picture == board._players_picture == b""
    assert game.move("Ada", "0504").outcome == "5 ft"
    assert "data:image" in game.map._repr_html_()


def test_a_thirty_megabyte_picture_is_sent_once():
    noise = np.random.default_rng(1).integers(0, 256, (3200, 3200, 3), dtype="u1")
    Image.fromarray(noise).save("huge.png", compress_level=0)
    game = rm.Game()
    board, sent = rm.HexMap(game), []
    set_trait = board.set_trait
    board.set_trait = lambda name, value: (sent.append(name), set_trait(name, value))
    game.start(rm.Encounter("Huge", map="huge.png"))
    game.add(ORC, near="0101")
    for row in range(2, 8):
        game.move("Orc", (1, row))
        game.map.paint("trees", (3, row))
        game.undo()
    game.map.set(hex_pixels=200, fog="sight")
    assert sent.count("_picture") == 1 < sent.count("_view")
    assert len(board._picture) > 30_000_000
