"""Rooms, traps, lights, stairs and foes in prep, by cell and by mouse."""

import json
from pathlib import Path

import pytest
from support import FIXTURES
from support.campaign import SYSTEMS, cell, click, fighter, send
from support.dungeons import WALLS, begun, dungeon, plan, road

import rmwidgets as rm


def fill_in(board, kind, place, door="", **values):
    """Click a hex with a tool, and send the form that opens."""
    at = rm.Map(20, 6)._grid.center(place)
    form = send(board, "form?", kind=kind, at=at, door=door)["data"]
    shown = {field["name"]: field.get("value") for field in form["fields"]}
    sent = {name: value for name, value in (shown | values).items() if value not in ("", None)}
    click(board, form["do"], **form["args"] | sent)
    return shown


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_is_placed_by_mouse_is_kept_and_played(system):
    board = rm.HexMap(dungeon(system))
    fill_in(board, "room", (8, 3), name="Den", text="It stinks.", dark="true")
    fill_in(board, "trap", (4, 3), name="dart", effects="2 hits")
    fill_in(board, "light", (9, 5), feet=10)
    fill_in(board, "stairs", (18, 3), to="Crypt")
    fill_in(board, "door", (1, 1), door="2", locked=True)
    fill_in(board, "foes", (13, 3), creature="Wolf", count=3)
    click(board, "move", name="Wolf 3", to=[14, 5])
    click(board, "remove", who="Wolf 1")
    click(board, "move", name="Ada", to=[4, 3])
    assert fill_in(rm.HexMap(dungeon(system)), "room", (8, 3), secrets="A bone.")["text"] == "It stinks."

    game = begun(dungeon(system))
    made = game.map._plan
    assert [(each.name, each.secret, each.dark) for each in made.rooms.values()] == [("Den", "A bone.", True)]
    assert [len(each) for each in (made.traps, made.lights, made.stairs)] == [1, 1, 1]
    assert made.traps["1"].status == "hidden" and game.map.doors[1].locked
    assert (list(game), game["Wolf 2"].hex, game["Wolf 2"].stance) == (
        ["Ada", "Bo", "Wolf 1", "Wolf 2"],
        "1405",
        "dormant",
    )


def test_undo_takes_back_a_placed_foe():
    board = rm.HexMap(dungeon())
    fill_in(board, "foes", (13, 3), creature="Wolf")
    click(board, "undo")
    assert list(begun(dungeon())) == ["Ada", "Bo"]


def test_running_a_cell_again_replaces_its_marks_and_leaves_the_map_alone():
    crypt = dungeon(map=(sheet := plan()))
    for place in ("0803", "1303"):
        with cell("key"):
            crypt.room("Den", place)
    assert [each.at for each in crypt._plan().rooms.values()] == [sheet._grid.center((13, 3))]
    assert sheet._plan.rooms == {}


def test_a_keyed_map_is_saved_whole():
    sheet = plan(dark=True)
    sheet.room("Den", "0803", text="Björn's", secret="x")
    sheet.trap("pit", "0403", "fall", ob=20)
    sheet.light("0903", 15)
    sheet.stairs("1803", "Cellar", arrive="0202")
    sheet.set_door(0, locked=True, key="iron key")
    game = begun(dungeon(map=sheet))
    game.map.save("den.rmmap")
    assert rm.Map.load("den.rmmap")._plan == game.map._plan


def test_a_version_2_map_and_prep_with_placed_foes_open():
    made = rm.Map.load(FIXTURES / "maps" / "den-2.rmmap")._plan
    assert (made.rooms["1"].name, made.traps["1"].ob, made.doors["1"].key) == ("Den", 20, "iron key")
    assert made.board.dark and made.explored and made.lights and made.stairs["1"].arrive == "0202"
    (kept,) = (FIXTURES / "prep").glob("crypt-*.json")
    Path("prep").mkdir()
    Path("prep", kept.name).write_bytes(kept.read_bytes())
    assert begun(dungeon())["Wolf 1"].stance == "dormant"


def test_a_shape_in_a_map_file_is_only_ever_a_polygon():
    plan().save("a.rmmap")
    document = json.loads(Path("a.rmmap").read_text())
    for text, loads in (("GEOMETRYCOLLECTION (" * 9, False), ("POLYGON ((0 0, 9 9))", True)):
        document["plan"]["explored"] = {"0 0": text}
        Path("b.rmmap").write_text(json.dumps(document))
        if loads:
            assert begun(dungeon(map="b.rmmap"))["Ada"].hex == "0203"
        else:
            with pytest.raises(rm.RulesError, match="explored"):
                rm.Map.load("b.rmmap")


@pytest.mark.parametrize(("ambient", "dark"), [("ff202030", True), ("ffffffff", False), (None, False)])
def test_universal_vtt_brings_its_lights(ambient, dark):
    lights = [{"position": {"x": x, "y": 3}, "range": 4, "color": "ffeccd8b"} for x in (4, 40)]
    resolution = {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 9, "y": 9}, "pixels_per_grid": 50}
    export = {"resolution": resolution, "lights": lights, "environment": {"ambient_light": ambient}}
    Path("a.dd2vtt").write_text(json.dumps(export))
    made = rm.Map.load("a.dd2vtt")._plan
    assert (made.board.dark, [(each.at, each.feet) for each in made.lights.values()]) == (
        dark,
        [((100, 100), 20)],
    )


@pytest.mark.parametrize(
    ("mistake", "warning"),
    [
        (lambda crypt: crypt.trap("pit", "0403"), "'pit' will do nothing"),
        (lambda crypt: crypt.trap("pit", "0403", "fal"), "Did you mean"),
        (lambda crypt: crypt.stairs("0403", "Nowhere"), "no encounter has that name"),
        (lambda crypt: crypt.light("0403"), "nothing on it is dark"),
        (lambda crypt: crypt.room("Den", "0803", dark=True), "nobody of the party has a torch"),
        (lambda crypt: (crypt.room("Den", "0803"), crypt.add(fighter("Orc"), near="0803")), "dormant=True"),
        (lambda crypt: (crypt.room("Den", "1803"), crypt._map.set_door(2, window=True)), "has no way in"),
        (lambda crypt: crypt.add(fighter("Orc"), near="0303", rides="Wolf"), "Wolf"),
    ],
)
def test_warnings(mistake, warning):
    crypt = dungeon()
    assert crypt.warnings == []
    mistake(crypt)
    assert [warning in each for each in crypt.warnings] == [True]


def test_a_foe_on_a_map_in_miles_is_warned_of():
    march = road()
    assert march.warnings == []
    march.add(fighter("Orc"), near="0505")
    assert "no place for a fight" in march.warnings[0]


def test_a_bad_mark_is_refused_where_it_is_written():
    crypt = dungeon()
    for mistake in (
        lambda: crypt.room("Den", "9999"),
        lambda: crypt.trap("pit", "0403", effects="splat"),
        lambda: crypt.trap("pit", "0403", difficulty="tricky"),
        lambda: crypt.light("0403", -1),
        lambda: crypt.wanderers(fighter("Orc"), "moon"),
        lambda: crypt.wanderers(fighter("Orc"), number="some"),
        lambda: crypt._map.door((WALLS[0], 4), (WALLS[0], 5), locked="very"),
    ):
        with pytest.raises(rm.RulesError):
            mistake()
    assert not crypt._plan().rooms and not crypt._plan().traps
