"""Laying an encounter out with the mouse."""

import json
import shutil
from pathlib import Path

import pytest
from support import FIXTURES
from support.maps import ARCHER, ORC, click, picture, submit_settings

import rmwidgets as rm

PREP_FIXTURES = FIXTURES / "prep"


def ford(sheet=None, orcs=3, near="0808", **options):
    encounter = rm.Encounter("Ford", map=sheet or rm.Map(12, 12))
    encounter.add(ARCHER, side="party", near="0303")
    encounter.add(ORC * orcs, near=near, **options)
    return encounter


def started(encounter):
    game = rm.Game()
    game.start(encounter)
    return game


def places(encounter):
    game = started(encounter)
    return {name: game[name].hex for name in game}


def test_running_the_cells_writes_nothing():
    encounter = ford()
    encounter._repr_mimebundle_()
    board = rm.HexMap(encounter)
    click(board, "reach?", name="Ada")
    submit_settings(board)
    started(encounter)
    assert list(Path().iterdir()) == []


def test_what_is_dragged_and_drawn_survives_and_nobody_else_moves():
    before = places(ford())
    board = rm.HexMap(ford())
    click(board, "move", name="Orc 1", to=[2, 9])
    click(board, "face", name="Orc 1", towards=3)
    click(board, "wall", points=[[0, 100], [300, 100]])
    click(board, "paint", terrain="rock", hexes=[[1, 1]])
    click(board, "undo")
    click(rm.HexMap(ford()), "march", moves={"Ada": [4, 4]})
    game = started(ford())
    assert places(ford()) == before | {"Orc 1": "0209", "Ada": "0404"}
    assert (game["Orc 1"].facing, game.map.walls, game.map._plan.terrain) == ("S", (((0, 1), (3, 1)),), {})
    assert started(ford(facing="NE"))["Orc 1"].facing == "NE"
    assert places(ford(near="1002"))["Orc 1"] == "1002"


def test_an_undone_drag_is_forgotten():
    before, board = places(ford()), rm.HexMap(ford())
    click(board, "move", name="Orc 2", to=[2, 9])
    click(board, "undo")
    assert places(ford()) == before


def test_a_growing_band_goes_round_a_dragged_token():
    encounter = ford(orcs=1)
    encounter.add(rm.Combatant("Troll", hits=200))
    click(rm.HexMap(encounter), "move", name="Troll", to=[8, 7])
    encounter = ford(orcs=7)
    encounter.add(rm.Combatant("Troll", hits=200))
    assert places(encounter)["Troll"] == "0807"
    assert len(set(places(encounter).values())) == 9


def test_a_reserve_comes_in_where_it_was_put():
    encounter = ford()
    encounter.reserve(ORC * 1)
    click(rm.HexMap(encounter), "move", name="Orc 4", to=[11, 2])
    game = started(encounter)
    assert game["Orc 4"].reserve
    game.reinforce()
    assert game["Orc 4"].hex == "1102"


def test_two_widgets_do_not_overwrite_each_other():
    first, second = rm.HexMap(ford()), rm.HexMap(ford())
    click(first, "move", name="Ada", to=[1, 1])
    click(first, "wall", points=[[0, 100], [300, 100]])
    click(second, "wall", points=[[0, 200], [300, 200]])
    click(second, "move", name="Orc 1", to=[2, 9])
    click(first, "undo")
    game = started(ford())
    assert (game["Ada"].hex, game["Orc 1"].hex, game.map.walls) == ("0101", "0209", (((0, 2), (3, 2)),))


def test_the_cell_still_decides_the_settings_that_were_not_touched():
    submit_settings(rm.HexMap(ford()), fog="sight")
    sheet = started(ford(rm.Map(20, 15))).map
    assert (sheet.columns, sheet._plan.board.fog, sheet._grid.scale) == (20, "sight", None)


def test_cells_go_by_the_fitted_grid_and_each_map_has_its_own_layout():
    board = rm.HexMap(ford(picture()))
    click(board, "regrid", grid=click(board, "fit?", points=[[100, 100], [110, 100]]))
    shown = {piece["name"]: "{:02}{:02}".format(*piece["hex"]) for piece in json.loads(board._view)["pieces"]}
    assert places(ford("cave.png")) == shown
    assert places(ford("cave.png", near="5540", facing="E"))["Orc 1"] == "5540"
    assert places(ford())["Ada"] == "0303"


def test_the_static_picture_has_the_tokens():
    def image(encounter):
        return encounter._repr_html_().split("base64,")[1].split('"')[0]

    before = image(ford())
    click(rm.HexMap(ford()), "move", name="Ada", to=[1, 1])
    assert len({before, image(ford()), image(rm.Encounter("Empty", map=rm.Map(12, 12)))}) == 3


def test_a_version_1_file_still_opens():
    shutil.copytree(PREP_FIXTURES, "prep")
    game = started(ford())
    assert (game["Orc 1"].hex, game["Orc 1"].facing, game["Ada"].hex) == ("0209", "S", "0303")
    assert (len(game.map.walls), [door.open for door in game.map.doors]) == (1, [True])
    plan = game.map._plan
    assert (plan.terrain, plan.seen, plan.labels["1"].text) == ({"1": "t"}, {"2": " #"}, "Well")
    assert (plan.grid.columns, plan.grid.scale, plan.grid.unit) == (14, 2, "m")


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "rename it"), ("[]", "rename it"), ('{"version": 2}', "Upgrade")]
)
def test_a_bad_file_is_named_and_left_alone(content, cause):
    board = rm.HexMap(ford())
    click(board, "move", name="Ada", to=[1, 1])
    (file,) = Path("prep").iterdir()
    file.write_text(content)
    with pytest.raises(rm.RulesError, match=cause):
        ford()
    click(board, "move", name="Ada", to=[2, 2])
    assert file.name in json.loads(board._view)["frame"]["notice"]
    assert file.read_text() == content
