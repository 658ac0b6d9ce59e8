"""`Map`, as a cell uses it."""

import json
from pathlib import Path

import pytest
from support import samples
from support.maps import click, divided, picture

import rmwidgets as rm

SAMPLES = samples.MAPS
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the sample maps")


@needs_samples
def test_the_red_towers_doors_are_in_its_squares_and_survive_saving():
    tower = rm.Map.load(SAMPLES / "red-tower-base.dd2vtt")
    doors = sorted(sorted((round(x, 1), round(y, 1)) for x, y in door[:2]) for door in tower.doors)
    assert doors == [[(2, 4), (2, 5)], [(4, 2), (5, 2)], [(5, 2), (6, 2)], [(8, 4), (8, 5)]]
    assert not any(door.open for door in tower.doors)
    assert len(tower.walls) == 87  # One more touches the picture at a single point.
    assert all(0 <= x <= 10 and 0 <= y <= 12 for wall in tower.walls for x, y in wall)
    tower.save("tower.rmmap")
    again = rm.Map.load("tower.rmmap")
    assert (again.walls, again.doors, again._picture) == (tower.walls, tower.doors, tower._picture)


@needs_samples
def test_the_desert_is_open_ground():
    desert = rm.Map.load(SAMPLES / "desert.dd2vtt")
    assert (desert.walls, desert.doors) == ((), ())
    assert desert.cost("0101", "5027") == desert.distance("0101", "5027")


def test_everything_drawn_is_saved():
    sheet = divided()
    sheet.set(scale=2, unit="m", labels=True, grid=False, sight=9)
    sheet.paint("trees", "0202", (3, 2))
    sheet.label("Well", "0404", secret=True)
    sheet.reveal("0101")
    sheet.open_door(0)
    sheet.save("yard.rmmap")
    assert rm.Map.load("yard.rmmap")._plan == sheet._plan
    assert repr(sheet) == "Map of 12 × 10 hexes, 2 walls, 1 door."
    assert "data:image/svg" in sheet._repr_html_()


def test_a_door_opens_and_closes():
    sheet = divided()
    assert (sheet.sees("0504", "0507"), sheet.cost("0504", "0507")) == (False, None)
    sheet.open_door(0)
    assert (sheet.sees("0504", "0507"), sheet.cost("0504", "0507")) == (True, 3)
    assert sheet.cost("0105", "0106") > sheet.distance("0105", "0106") == 1
    sheet.open_door(-1, open=False)
    assert not sheet.sees("0504", "0507")


@pytest.mark.parametrize(
    "walls",
    [
        [[(-1, 5.25), (12, 5.25)]],
        [[(12, 5.25), (-1, 5.25)]],
        [[(-1, 5.25), (3.9, 5.25), (4.1, 5.25), (12, 5.25)]],
        [[(-1, 5.25), (4, 5.25)], [(4, 5.25), (12, 5.25)]],
        [[(-1, 5.25), (4.2, 5.25)], [(4.5, 5.25), (12, 5.25)]],
        [[(-1, 5.1), (4, 5.1), (12, 5.1)]],
    ],
    ids=["one wall", "backwards", "over corners", "over a joint", "past the end", "a little off"],
)
def test_a_door_is_cut_into_whatever_it_lies_along(walls):
    sheet = rm.Map(12, 10)
    for wall in walls:
        sheet.wall(*wall)
    sheet.door((3.6, 5.25), (4.5, 5.25))
    assert sheet.cost("0504", "0507") is None
    assert not any(3.6 < x < 4.5 for wall in sheet.walls for x, _ in wall)
    assert all(a[0] == b[0] or a[1] == b[1] for a, b in sheet.walls)
    sheet.open_door(0)
    assert sheet.cost("0504", "0507") == 3


def test_a_door_leaves_a_wall_that_crosses_it():
    sheet = rm.Map(12, 10)
    sheet.wall((4, 1), (4, 9))
    sheet.door((3.9, 5), (4.1, 5))
    assert sheet.walls == (((4, 1), (4, 9)),)


def test_the_eraser_takes_the_nearest_thing():
    sheet = divided()
    sheet.erase((4, 5.3))
    assert (len(sheet.walls), sheet.doors) == (2, ())
    sheet.erase((1, 5))
    assert sheet.walls == (((4.5, 5.25), (12, 5.25)),)


def test_terrain_costs_blocks_and_clears():
    sheet = rm.Map(1, 5)
    sheet.paint("Trees", "0103")
    assert (sheet.cost("0101", "0105"), sheet.sees("0101", "0105")) == (5, False)
    sheet.paint("pit", "0103")
    assert (sheet.cost("0101", "0105"), sheet.sees("0101", "0105")) == (None, True)
    sheet.paint("open", "0103")
    assert sheet.cost("0101", "0105") == 4


@pytest.mark.parametrize("ends", [[(5, -3), (5, 13)], [(-3, 5), (13, 5)], [(-2, 12), (12, -2)]])
@pytest.mark.parametrize("pointy", [False, True])
def test_there_is_no_way_round_a_wall_that_the_pictures_edge_cuts(ends, pointy):
    export = {
        "resolution": {"map_size": {"x": 10, "y": 10}, "pixels_per_grid": 50},
        "line_of_sight": [[{"x": x, "y": y} for x, y in ends]],
    }
    Path("crop.dd2vtt").write_text(json.dumps(export))
    sheet = rm.Map.load("crop.dd2vtt")
    sheet.set(pointy=pointy)
    assert sheet.cost("0202", "0909") is None
    assert len(sheet.walls) == 1


def test_a_picture_is_fitted_from_a_cell():
    sheet = rm.Map.load(picture())
    sheet.fit((100, 100), (100, 140))
    assert (sheet._grid.hex_pixels, sheet._grid.pointy) == (40, False)
    sheet.fit((25, 25), (25, 375), hexes=["0101", (1, 8)])
    assert sheet._grid.center((1, 8)) == pytest.approx((25, 375))
    with pytest.raises(rm.RulesError, match="two hexes that touch"):
        sheet.fit((100, 100), (500, 300))
    with pytest.raises(rm.RulesError, match="picture decides"):
        sheet.set(columns=5)


@pytest.mark.parametrize(
    "call",
    [
        "Map(0, 5)",
        "Map(1000, 5)",
        "Map(None, None)",
        "Map(5.5, 5)",
        "Map(5, 5, colour='red')",
        "Map.load(None)",
        "Map.load('absent.png')",
        "Map.load('~nobody at all/a.png')",
        "sheet.save(3)",
        "sheet.save('a\\0b')",
        "sheet.save('no/such/folder.rmmap')",
        "sheet.distance('0101', '1301')",
        "sheet.sees('A1', '0101')",
        "sheet.cost((0, 1), None)",
        "sheet.set(scale=0)",
        "sheet.set(scale=float('nan'))",
        "sheet.set(unit='m')",
        "sheet.set(scale=1, unit='yd')",
        "sheet.set(hex_pixels=50)",
        "sheet.set(fog=True)",
        "sheet.set(sight=101)",
        "sheet.fit((0, 0), (0, 50))",
        "sheet.fit((0, 0), (0, 50), hexes=3)",
        "sheet.paint('lava', '0101')",
        "sheet.paint('trees')",
        "sheet.paint('trees', '0101', '9999')",
        "sheet.wall((1, 1))",
        "sheet.wall('0101', 'here')",
        "sheet.wall((1, 1), (1e30, 1))",
        "sheet.door((1, 1), (1, 1))",
        "sheet.open_door(1)",
        "sheet.open_door('front')",
        "sheet.open_door(0, open='ajar')",
        "sheet.label(' ', '0101')",
        "sheet.label('x' * 201, '0101')",
        "sheet.erase((1, 1))",
        "sheet.reveal()",
        "sheet.reveal(7)",
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call):
    sheet = divided()
    with pytest.raises(rm.RulesError):
        eval(call, {"Map": rm.Map, "sheet": sheet})
    assert sheet._plan == divided()._plan


def test_cells_and_widgets_draw_on_the_same_map():
    sheet = rm.Map(8, 8)
    first, second = rm.HexMap(sheet), rm.HexMap(sheet)
    click(first, "wall", points=[[0, 100], [300, 100]])
    sheet.wall((0, 2), (3, 2))
    click(second, "wall", points=[[0, 300], [300, 300]])
    assert [start for start, _ in sheet.walls] == [(0, 1), (0, 2), (0, 3)]
    assert len(json.loads(first._ground)["walls"]) == 3
    click(first, "undo")
    assert len(sheet.walls) == 2
