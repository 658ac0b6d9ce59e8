"""What the players' screen is sent, and what it never is."""

import io
import json
import re
from functools import reduce

import shapely
from PIL import Image
from support.maps import ORC, divided, duel, picture

import rmwidgets as rm
from rmwidgets._maps.grid import Grid


def watch(game):
    board = rm.HexMap(game)
    board._watched = True
    return board


def view(board):
    return json.loads(board._players)


def names(board):
    return {each["name"] for each in view(board)["order"]}


def shape(outline):
    return reduce(shapely.symmetric_difference, map(shapely.Polygon, outline), shapely.Polygon())


def clear(board):
    """The hexes whose centers are not black."""
    rows, explored = view(board)["fog"], shape(view(board)["explored"])
    whole = {(column, int(row)) for row in rows for column, mark in enumerate(rows[row], 1) if mark != " "}
    return whole | {
        each for each in Grid().around((1, 1)) if shapely.contains_xy(explored, *Grid().center(each))
    }


def test_secrets_are_absent():
    face = picture("face.png")
    encounter = rm.Encounter("Secret name", map=divided())
    encounter.add(rm.Combatant("Ada", hits=90), side="party", near="0503", attack="Assassin")
    encounter.add(ORC, near="0504", attack="Ada")
    encounter.add(rm.Combatant("Assassin", hits=40, portrait=face), near="0403", hidden=True)
    encounter.add(rm.Combatant("Sleeper", hits=40, portrait=face), near="0508")
    encounter.add(rm.Combatant("Unplaced", hits=40, portrait=face))
    encounter.reserve(rm.Combatant("Latecomer", hits=40, portrait=face), near="0603")
    game = rm.Game(seed=1)
    game.start(encounter)
    game.map.set(fog="sight")
    game.map.label("Well", "0202")
    game.map.label("Trapdoor", "0303", secret=True)
    game.map.label("Treasure", "0509")
    game.map.paint("brush", "0101", "0909")
    game.map.wall((2, 8), (7, 8))
    game.map.door((8, 8), (9, 8))
    game.note("The ferryman lies", secret=True)
    game.wound("Orc", hits=17, penalty=-25)
    board = watch(game)
    game.initiative()

    secrets = "Assassin Sleeper Unplaced Latecomer Trapdoor Treasure ferryman Secret data:image /61 44/ -25"
    sent = re.sub(r'"[Mm][^"]{40,}"', "", board._players)  # Any number may turn up in a figure's outline.
    assert [secret for secret in secrets.split() if secret in sent] == []
    ground, orc = view(board)["ground"], view(board)["pieces"][1]
    assert (orc["name"], orc["health"], orc.get("target"), orc.get("marks")) == ("Orc", 0.7, None, None)
    assert ground["terrain"] == {"1": "b"}
    assert [label["text"] for label in ground["labels"].values()] == ["Well"]
    assert {y for wall in ground["walls"].values() for _, y in wall} == {525}
    assert len(ground["doors"]) == 1


def test_a_picture_is_black_where_unexplored_and_keeps_its_closed_doors_secret():
    art = Image.new("RGB", (600, 400), "blue")
    art.paste("red", (0, 230, 600, 400))
    art.save("cave.png")
    sheet = rm.Map.load("cave.png")
    sheet.wall((0, 10), (30, 10))
    sheet.door((3, 10), (5, 10))
    sheet.set(fog="sight")
    game = duel(sheet)
    board = watch(game)

    def reddest():
        return Image.open(io.BytesIO(board._players_picture)).getextrema()[0][1]

    assert (reddest(), view(board)["ground"]["doors"], view(board)["ground"]["walls"]) == (0, {}, {})
    game.map.open_door(0)
    assert (reddest(), len(view(board)["ground"]["doors"])) == (255, 1)
    game.undo()
    assert reddest() == 0


def test_a_hidden_foe_appears_when_it_attacks():
    game = duel(rm.Map(12, 10), orc="0504", hidden=True)
    board = watch(game)
    assert names(board) == {"Ada"}
    game.attack("Orc", "Ada", rolls=[20])
    assert names(board) == {"Ada", "Orc"}
    game.undo()
    assert "Orc" not in board._players


def test_of_several_criticals_in_one_blow_the_worst_shows():
    game = duel(divided(), orc="0504")
    board = watch(game)
    game.add(rm.Combatant("Mage", hits=30, attacks={"lightning bolt": 0}), side="party", near="0502")
    worst, *_, last = game.attack("Mage", "Orc", cell="5H", rolls=[50, 60]).criticals
    assert (worst.column, last.column) == ("E", "C")
    assert view(board)["critical"][1] == worst.text


def test_the_last_critical_shows_unless_it_is_undone_or_unseen():
    game = duel(divided(), orc="0504")
    board = watch(game)
    text = game.attack("Ada", "Orc", "broadsword", rolls=[70, 30]).criticals[0].text
    assert view(board)["critical"][1] == text
    game.undo()
    assert view(board)["critical"] is None
    game.edit("Orc", hidden=True)
    game.critical("slash", "A", "Orc", rolls=[30])
    assert view(board)["critical"] is None


def test_fog_lifts_by_sight_and_what_was_seen_is_remembered():
    game = duel(divided())
    game.map.set(fog="sight")
    board = watch(game)
    dark = clear(board)
    game.map.open_door(0)
    assert (5, 7) in clear(board) - dark and names(board) == {"Ada", "Orc"}
    game.map.open_door(0, open=False)
    assert (5, 7) in clear(board) and names(board) == {"Ada"}
    assert not shapely.contains_xy(shape(view(board)["in_sight"]), *Grid().center((5, 7)))
    game.undo()
    game.undo()
    assert clear(board) == dark


def test_the_first_stroke_of_fog_does_what_it_says():
    game = duel(rm.Map(12, 10))
    board = watch(game)
    game.map.reveal("0507")
    assert (clear(board), names(board)) == ({(5, 7)}, {"Ada", "Orc"})
    game.undo()
    game.curtain(False)
    assert view(board)["fog"] is None
    game.map.reveal("0507", seen=False)
    assert (len(clear(board)), names(board)) == (119, {"Ada"})
