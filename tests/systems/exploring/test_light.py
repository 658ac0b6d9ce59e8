"""Darkness, lights and night vision, and fog that follows the walls."""

import io
import json
from itertools import pairwise
from random import Random

import pytest
import shapely
from PIL import Image
from support.campaign import SYSTEMS, fighter, watch
from support.dungeons import UNNOTICED, WALLS, begun, dungeon, plan
from support.games import state

import rmwidgets as rm
from rmwidgets._maps import fog, map_state
from rmwidgets._maps.geometry.ground import Ground

everywhere = pytest.mark.parametrize("system", SYSTEMS)


def screen(game):
    return json.loads(watch(game)._players)


def seen(game):
    return {each["name"] for each in screen(game)["order"]} - {"Ada", "Bo"}


def explored(game):
    return fog.explored(map_state.plan(game._engine.state))


def cavern(system, **ada):
    cave = dungeon(system, rm.Map(30, 6, scale=5, unit="ft", dark=True), **ada)
    for column in (3, 6, 7, 12, 13, 25):
        cave.add(fighter(f"At{column}", system, night_vision=0), near=(column, 3))
    game = begun(cave)
    game.move("Bo", "0103", spend=False)
    return game


@everywhere
def test_the_party_sees_by_touch_torch_lamp_and_night_vision(system):
    game = cavern(system, gear={"torch": 1})
    assert seen(game) == {"At3"}
    game.use("Ada", "torch")
    assert seen(game) == {"At3", "At6"}
    game.map.light("2503", 10)
    assert seen(game) == {"At3", "At6", "At25"}
    game.effect("Ada", "owl eyes", effects="night vision 45")
    assert seen(game) == {"At3", "At6", "At7", "At12", "At25"}


@everywhere
@pytest.mark.parametrize(
    ("race", "feet"), [("Dwarves", 50), ("Half-orcs", 30), ("wood elf", 30), ("shelf", 0)]
)
def test_night_vision_goes_by_race_unless_the_sheet_says(system, race, feet):
    game = rm.Game(system=system)
    game.add([fighter("A", system, race=race), fighter("B", system, race=race, night_vision=5)])
    assert {name: each.night for name, each in state(game)["senses"].items()} == {"B": 5} | (
        {"A": feet} if feet else {}
    )


@everywhere
def test_to_strike_at_the_unseen_is_to_strike_blind(system):
    def penalty(attacker, target):
        modifiers = game.attack(attacker, target, rolls=[30]).modifiers
        game.undo()
        return sum(each.value for each in modifiers if each.label == "darkness")

    game = cavern(system, night_vision=30)
    assert (penalty("Ada", "At3"), penalty("At3", "Ada")) == (0, -75 if system == "runequest" else -70)
    game.map.light("0203", 5)
    assert penalty("At3", "Ada") == 0


@everywhere
def test_a_dark_room_in_a_lit_map_and_a_lit_one_in_a_dark(system):
    for dark in (False, True):
        crypt = dungeon(system, plan(dark=dark))
        crypt.room("Guard room", "0803", dark=not dark)
        crypt.add(fighter("Orc", system), near="0903", neutral=True)
        game = begun(crypt)
        assert explored(game).bounds[2] < WALLS[0] * 100 + 1
        game.map.open_door(0)
        assert seen(game) == ({"Orc"} if dark else set())
        assert (explored(game).bounds[2] > WALLS[0] * 100 + 1) == dark


def test_a_hidden_foes_light_gives_nothing_away():
    game = cavern("rmss")
    before = screen(game)
    game.add(fighter("Spy", talents={"glow": "light 20"}), near="2003", hidden=True)
    assert screen(game) == before


def test_all_of_a_room_is_seen_to_its_walls_and_nothing_behind_them():
    game = begun(dungeon())
    assert explored(game).bounds == pytest.approx((0, 0, WALLS[0] * 100, 650), abs=0.2)
    assert explored(game).area == pytest.approx(WALLS[0] * 100 * 650, rel=0.001)
    ground = screen(game)["ground"]
    assert {round(x) for wall in ground["walls"].values() for x, _ in wall} == {round(WALLS[0] * 100)}
    assert len(ground["doors"]) == 1


def test_the_picture_is_cut_along_the_wall_and_not_the_hexes():
    art = Image.new("RGB", (600, 400), "blue")
    art.paste("red", (306, 0, 600, 400))
    art.save("cave.png")
    sheet = rm.Map.load("cave.png")
    sheet.wall((15.1, 0), (15.1, 20))
    shown = Image.open(io.BytesIO(watch(begun(dungeon(map=sheet)))._players_picture)).convert("RGB")
    assert shown.getextrema()[0] == (0, 0)
    assert {shown.getpixel((301, y)) for y in range(5, 395)} == {(0, 0, 255)}


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_ground_that_is_passed_on_the_way_is_explored(in_a_fight):
    cave = dungeon(map=rm.Map(30, 6, dark=True))
    if in_a_fight:
        cave.add(fighter("Orc"), near="3006")
    game = begun(cave)
    game.move("Ada", "2003")
    assert all(shapely.contains_xy(explored(game), 87 * column, 275) for column in range(2, 20))


def test_hiding_ground_again_takes_it_out_of_the_shape():
    game = begun(dungeon())
    game.move("party", "1303")
    game.map.open_door(0, open=False)
    game.map.reveal("0203", seen=False)
    assert not shapely.contains_xy(explored(game), 144, 300) and shapely.contains_xy(explored(game), 144, 500)


@everywhere
def test_what_is_keyed_makes_no_difference_to_the_players(system):
    def play(secrets):
        sheet = plan()
        crypt = dungeon(system, sheet)
        sheet.wall((0, 5), (WALLS[0], 5))
        if secrets:
            sheet.set_door(1, locked=True, key="skull key")
            sheet.door((1, 5.1), (2, 5.05), secret=True)
            crypt.room("Vampire's hall", "1303", text="Coffins.", secret="He wakes.")
            crypt.trap("pit", "0401", "fall")
            crypt.stairs("1803", "Deeper")
            crypt.add(fighter("Vampire", system), near="1303", dormant=True)
        game = begun(crypt)
        game.move("party", "0803")
        game.search(mod=-500)
        game.listen(mod=500)
        shown = screen(game)
        walls = shapely.MultiLineString(list(shown["ground"].pop("walls").values()))
        return shown, walls, repr(game.recap())

    (bare, walls, story), (keyed, other_walls, other_story) = play(False), play(True)
    assert story == other_story and walls.hausdorff_distance(other_walls) < 0.2
    for name in ("explored", "in_sight"):
        one, other = (
            shapely.union_all([shapely.Polygon(ring) for ring in each.pop(name)]) for each in (bare, keyed)
        )
        assert one.hausdorff_distance(other) < 2
    assert bare == keyed


def test_a_foe_who_has_not_noticed_looks_like_any_other():
    crypt = dungeon()
    crypt.add(fighter("Orc"), near="0903", dormant=True)
    game = begun(crypt)
    game.move("party", "0803", rolls=UNNOTICED["rmss"])
    assert seen(game) == {"Orc"} and "dormant" not in watch(game)._players


def test_undoing_a_secret_door_draws_the_curtain():
    game = begun(dungeon())
    game.map.set_door(0, secret=True)
    game.undo()
    assert screen(game)["curtain"]


@pytest.mark.parametrize("seed", range(25))
def test_the_view_agrees_with_casting_one_ray_at_a_time(seed):
    random = Random(seed)
    sheet = rm.Map(20, 20, pointy=seed % 2 == 1)
    for _ in range(random.randint(1, 40)):
        x, y = random.uniform(0, 18), random.uniform(0, 18)
        sheet.wall(*[(x + random.uniform(-4, 4), y + random.uniform(-4, 4)) for _ in range(3)])
    made = sheet._plan
    walls = shapely.MultiLineString([pair for wall in made.walls.values() for pair in pairwise(wall)])
    eye = made.grid.center(place := (random.randint(1, 20), random.randint(1, 20)))
    view = Ground(made).in_view(place, 40)
    for _ in range(200):
        point = shapely.Point(random.uniform(0, 1800), random.uniform(0, 1800))
        gap = walls.distance(shapely.LineString([eye, point]))
        # Each wall is drawn out by a pixel, to seal its joints.
        if view.boundary.distance(point) > 3 and not 0 < gap < 1.1:
            assert view.contains(point) == (gap > 0)
