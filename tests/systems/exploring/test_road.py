"""Journeys on a map in miles."""

import json

import pytest
from support.campaign import SYSTEMS, click, fighter, send, view, watch
from support.dungeons import begun, road, words
from support.games import state

import rmwidgets as rm

pytestmark = pytest.mark.parametrize("system", SYSTEMS)
FAIR, QUIET = [1], [6, 95]
DAY = FAIR + QUIET * 2
NIGHT = QUIET


def test_a_route_gives_its_days_and_rations_and_the_journey_bears_them_out(system):
    game = begun(road(system))
    route = game.route("1104")
    assert (route.miles, route.hours, route.days, route.rations, route.carried) == (40, 20, 3, 4, 10)
    asked = send(rm.HexMap(game), "way?", name="party", to=[11, 4])["data"]
    assert asked["text"] == "40 miles, 3 days, 4 rations of 10"
    game.travel(to="1104", rolls=(DAY + NIGHT) * 2 + FAIR + QUIET)
    assert (game["Ada"].hex, game["Bo"].hex, game.clock) == ("1104", "1104", "day 3, 12:00")
    assert (game["Ada"].gear["rations"], game.mode) == (3, "travelling")


def test_the_quickest_way_takes_the_road_round_the_swamp(system):
    march = road(system)
    march._map.paint("swamp", *((column, row) for column in range(2, 7) for row in range(3, 7)))
    march._map.paint("road", *((column, 2) for column in range(1, 9)))
    march._map.paint("sea", "2001")
    game = begun(march)
    assert (4, 2) in game.route("0704").hexes
    assert game.route("0704", mode="ride").hours < game.route("0704").hours
    with pytest.raises(rm.RulesError, match="no way by land"):
        game.travel(to="2001")


def test_the_travel_chart_and_the_bestiary_share_their_words(system):
    land = rm.Map(9, 9, scale=6, unit="mi")
    habitats = {word for each in rm.bestiary(system=system)["habitat"] for word in each.split(", ")}
    for word in (*habitats, "rough forest", "sand", "snow", "rough", "open"):
        land.paint(word, "0101")
    land.paint("sand", "0101")
    land.paint("desert", "0201")
    assert land._plan.terrain == {"1": "DD"}
    assert rm.rmss.travel_rate("walk", "jungle") == rm.rmss.travel_rate("walk", "rough forest") == 3


def test_bad_weather_slows_it_and_part_of_a_hex_carries_over(system):
    game = begun(road(system))
    game.travel(to="1104", days=1, rolls=[80, *QUIET * 2])
    assert (game["Ada"].hex[:2], game.clock) == ("04", "day 1, 16:00")
    game.undo()
    game.travel(to="1104", days=1, hours=3, weather="fair")
    assert game["Ada"].hex[:2] == "02" and game.route("1104").hours == 17


def test_it_lifts_the_fog_from_the_way_and_stops_at_a_keyed_place(system):
    march = road(system)
    march.room("Mill", "0204", text="A wheel creaks.")
    march.room("Lair", "0304")
    march._map.paint("forest", "0205", "1504")
    game = begun(march)
    assert "A wheel creaks." in words(game.travel(to="0204", rolls=DAY))
    board = watch(game)
    ground = json.loads(board._players)["ground"]
    assert ground["terrain"] == {"5": " F"} and "Lair" not in board._players
    assert [piece["band"] for piece in view(board)["pieces"]] == [True]


def test_a_meeting_is_drawn_by_habitat_and_one_click_sets_it_on_a_battle_map(system):
    march = road(system)
    march._map.paint("swamp", *((column, row) for column in range(1, 21) for row in range(1, 9)))
    game = begun(march)
    met = game.travel(to="0904", rolls=[*FAIR, 99, 99, 90, 6])
    bestiary = rm.bestiary(system=system)
    (creature,) = [
        name for name in bestiary["name"] if f"by {name} ×" in words(met) or f"by {name}." in words(met)
    ]
    assert "swamp" in bestiary.set_index("name").loc[creature, "habitat"]
    assert creature not in repr(game.recap())
    before, roller = state(game), rm.CriticalRoller(game)
    click(roller, view(roller)["situation"]["steps"][0]["do"])
    assert (
        f"{creature} 1" in game
        and game.mode == "fighting"
        and "s" in "".join(game.map._plan.terrain.values())
    )
    assert game.map.cost(game["Ada"].hex, game[f"{creature} 1"].hex)
    game.flee("foes")
    (back,) = view(roller)["situation"]["steps"]
    click(roller, back["do"], **back["args"])
    assert state(game)["token"] == before["token"]
    assert [step["title"] for step in view(roller)["situation"]["steps"]] == ["Go on to 0904", "Going: walk"]


def test_the_gms_own_table_takes_the_bestiarys_place(system):
    march = road(system)
    march.wanderers(fighter("Tax collector", system), "plains", number="2d4")
    march.wanderers(fighter("Yeti", system), "snow")
    game = begun(march)
    assert "an attack by Tax collector × 5" in words(game.travel(to="0904", rolls=[*FAIR, 99, 80, 6, 1, 5]))
    game.meet()
    assert list(game)[2:] == [f"Tax collector {n}" for n in range(1, 6)]


def test_what_comes_in_the_night_is_met_in_the_dark_by_the_fire(system):
    game = begun(road(system))
    game.travel(to="1104", rolls=[*DAY, 99, 99, 30, 6, 1])
    assert game.clock[-5:] in ("23:00", "01:00", "03:00", "05:00")
    game.meet()
    assert game.map._plan.board.dark and game.map._plan.lights


def test_a_journey_waits_for_one_who_is_in_danger(system):
    game = begun(road(system))
    game.effect("Bo", "venom", effects="1 hits each round for 5")
    assert "not begun" in game.travel(to="0504").outcome and game["Ada"].hex == "0104"


def test_a_torch_is_not_followed_by_another_on_the_road(system):
    game = begun(road(system))
    game.find("Ada", "torch", count=3)
    game.use("Ada", "torch")
    game.travel(to="0504", rolls=DAY)
    assert game["Ada"].gear["torch"] == 2


def test_a_journey_needs_a_map_in_miles(system):
    game = rm.Game(system=system)
    game.add(fighter("Ada", system), side="party", near="0101")
    with pytest.raises(rm.RulesError, match="map in miles"):
        game.travel(to="0505")


def test_a_mounted_party_rides(system):
    game = begun(road(system))
    on_foot = game.route("1504").hours
    game.add(fighter("Horse", system) * 2, side="party", near="0104")
    for name in ("Ada", "Bo"):
        game.mount(name, "Horse")
    assert game.route("1504").hours == game.route("1504", mode="ride").hours < on_foot


def test_the_recap_tells_a_leg_that_ends_on_a_trap(system):
    march = road(system)
    march.trap("bog", "0204", effects="3 hits")
    game = begun(march)
    game.travel(to="0304")
    assert "The party travels 4 miles. Ada springs" in repr(game.recap())
