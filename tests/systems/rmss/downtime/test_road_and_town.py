"""Journeys, encounters, pursuits and prices."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.downtime import party
from support.rmss import example, warnings

import rmwidgets as rm
from rmwidgets import rmss


@pytest.mark.parametrize(
    ("options", "miles"),
    [
        ({}, 10),
        ({"mode": "Fast Ride", "terrain": "swamp"}, 4.5),
        ({"terrain": "forest", "overgrown": True}, 3),
        ({"night": "half"}, 7.5),
        ({"night": "few"}, 5),
        ({"night": "none", "weather": "fog"}, 0.5),
    ],
)
def test_miles_in_four_hours(options, miles):
    assert rmss.travel_rate(**options) == pytest.approx(miles)
    assert party().travel(**options).outcome == f"{miles} miles in 4 hours"


@pytest.mark.parametrize(
    ("options", "outcome", "clock"),
    [
        ({"days": 3}, "60 miles in 3 days", "day 4, 08:00"),
        ({"days": 2, "hours": 10}, "50 miles in 2 days", "day 3, 08:00"),
        ({"miles": 30}, "30 miles in 12 hours", "day 1, 20:00"),
        ({"miles": 55}, "55 miles in 2 days 6 hours", "day 3, 14:00"),
        ({"miles": 7, "hours": 1}, "7 miles in 1 hour", "day 1, 09:00"),
        ({"miles": 90, "hours": 30, "mode": "sea"}, "90 miles in 1 day 6 hours", "day 2, 14:00"),
    ],
)
def test_a_journey_takes_time(options, outcome, clock):
    game = party()
    assert (game.travel(**options).outcome, game.clock) == (outcome, clock)


def test_a_day_on_the_road_has_a_night_in_camp():
    game = party()
    game.wound("Ann", hits=50)
    game.travel(days=1)
    assert game["Ann"].hits_taken == 50 - 2 - 16


def test_a_long_march_rolls_for_its_camp():
    game = party()
    assert "Camp site" not in repr(game.travel(8))
    assert "12: the higher" in repr(game.travel(9, rolls=[12]))
    assert "at most 12 hours" in warnings(game.travel(13))


def test_an_encounter_is_activity_less_avoidance():
    game = party("Bo", "Cy")
    result = game.encounter_roll(
        "moderate", terrain="open", mode="ride", conditions="hostile", rolls=[90, 20]
    )
    assert (result.total, result.outcome) == (135, "hostile folk or hostile beasts")
    assert game.log.to_pandas().secret.iloc[-1] and game.clock == "day 1, 08:00"
    assert game.encounter_roll("dense", rolls=[20, 50]).outcome == "nothing"
    assert game.encounter_roll("dense", rolls=[21, 50]).outcome == "a sighting of folk"
    assert game.encounter_roll(size=60, rolls=[50, 50]).total == 130


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"hours": 9}, 3),
        ({"hours": 3, "conditions": "hue and cry", "mod": -100}, 3),
        ({"hours": 10, "mode": "camp"}, 1),
        ({"hours": 48, "mode": "town"}, 2),
    ],
)
def test_how_often_encounters_are_rolled(options, count):
    card = repr(party().encounter_roll(rolls=[10, 90] * count, **options))
    assert card.count("= -100: nothing") == count and "Not needed" not in card


def test_an_encounter_says_when():
    game = party()
    assert game.encounter_roll(hours=12, rolls=[10, 90, 90, 10]).outcome.endswith("by hour 8")
    assert game.encounter_roll(mode="camp", watches=3, rolls=[90, 10, 2]).outcome.endswith("watch 2 of 3")


def test_reactions():
    moods = [party().reaction(rolls=rolls, mod=-5).outcome for rolls in ([10], [30], [50], [90], [97, 20])]
    assert moods == ["hostile", "unfriendly", "neutral", "friendly", "eager to help"]


@pytest.mark.parametrize(
    ("rolls", "options", "outcome"),
    [
        ([51], {}, "2 miles behind"),
        ([100], {"covering": 200}, "2 miles behind"),
        ([50, 51], {}, "2.04 miles behind"),
        ([30], {}, "5 miles behind"),
        ([15], {}, "the trail is lost"),
        ([66], {}, "the trail is lost"),
        ([60], {"covering": 10}, "the trail is lost"),
        ([30], {"rain": True}, "the trail is washed out"),
    ],
)
def test_an_hour_of_pursuit(rolls, options, outcome):
    assert party().pursue(3, speed=3, quarry_speed=2, tracking=20, rolls=rolls, **options).outcome == outcome


def test_a_pursuit_goes_on_until_it_ends():
    game = party()
    game.pursue(2, speed=3, quarry_speed=2, rolls=[90])
    assert (game.pursue(rolls=[90]).outcome, game.clock) == ("the quarry is overtaken", "day 1, 10:00")
    with pytest.raises(rm.RulesError, match="No pursuit"):
        game.pursue()


@pytest.mark.parametrize(
    ("plain", "magic", "price"),
    [
        pytest.param("5 cp", {"kind": "staff", "level": 6}, "500 gp, 5 cp", id="rmss.staff"),
        pytest.param("3 cp", {"kind": "rod", "level": 4}, "180 gp, 3 cp", id="rmss.rod"),
        pytest.param("1 cp", {"kind": "wand", "level": 2}, "40 gp, 1 cp", id="rmss.wand"),
        pytest.param(
            "1 cp", {"kind": "wand", "level": 2, "channeling": True}, "80 gp, 2 cp", id="rmss.wand-channeling"
        ),
        pytest.param(
            "3 sp", {"kind": "daily", "level": 4, "uses": 2}, "245 gp, 3 sp", id="rmss.daily-dagger"
        ),
        pytest.param(
            "7 sp",
            {"kind": "daily", "level": 4, "uses": 2, "small": True},
            "490 gp, 7 sp",
            id="rmss.daily-ring",
        ),
        pytest.param(0, {"kind": "potion", "level": 6}, "100 gp", id="rmss.potion"),
        pytest.param("5 sp", {"bonus": 15}, "125 gp", id="rmss.handaxe"),
        ("5 sp", {"selling": True}, "2 sp, 5 bp"),
        ("1 gp", {"kind": "wand", "spell_cost": "9 gp", "factor": 1.5}, "30 gp"),
    ],
)
def test_item_prices(plain, magic, price):
    assert rmss.coins(rmss.item_price(plain, **magic), largest="gp") == price


@example("rmss.coins")
def test_a_sum_reads_as_seven_digits():
    assert rmss.coins(2163251) == "2 mp, 1 pp, 6 gp, 3 sp, 2 bp, 5 cp, 1 tp"


@pytest.mark.parametrize("typed", ["1,250 sp", "125GP", "12 pp and 5 gold pieces", "124.5 gp + 5 Silver"])
def test_money_as_people_write_it(typed):
    assert rmss.tin(typed) == 1_250_000


def test_coins_weigh_the_same_whatever_their_metal():
    assert rmss.coin_weight("100 gp 28 cp") == 2


@given(st.integers(-(10**12), 10**12), st.sampled_from(["mp", "gp", "tp"]))
def test_coins_read_back(amount, largest):
    assert rmss.tin(rmss.coins(amount, largest=largest)) == amount


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: rmss.tin("5 gp 3"), "Cannot read"),
        (lambda: rmss.tin("1,5 gp"), "Cannot read"),
        (lambda: rmss.tin(""), "Cannot read"),
        (lambda: rmss.tin("5 gld"), "Did you mean 'gold'"),
        (lambda: rmss.tin(1.5), "whole number"),
        (lambda: rmss.item_price(kind="wand", level=3), "from 1 to 2"),
        (lambda: rmss.item_price(level=3), "what kind"),
        (lambda: rmss.item_price(bonus=7), "give a factor"),
        (lambda: rmss.travel_rate(terrain="forrest"), "Did you mean 'forest'"),
        (lambda: party().travel(mode="sea"), "Give the miles"),
        (lambda: party().travel(0), "takes some"),
        (lambda: party().encounter_roll(conditions="patroled"), "Did you mean 'patrolled'"),
    ],
)
def test_a_mistake_is_explained(attempt, message):
    with pytest.raises(rm.RulesError, match=message):
        attempt()
