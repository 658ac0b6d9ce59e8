"""Maneuvers and resistance rolls."""

import pytest
from support.rmss import begin, duel, enter, mods, net, swing, warnings

import rmwidgets as rm


@pytest.mark.parametrize(
    ("difficulty", "modifier"),
    [
        ("routine", 30),
        ("easy", 20),
        ("light", 10),
        ("hard", -10),
        ("Very_Hard", -20),
        ("sheer folly", -50),
        ("absurd", -70),
    ],
)
def test_static_difficulties(difficulty, modifier):
    assert duel().maneuver("Ann", difficulty=difficulty, rolls=[50]).total == 50 + modifier


@pytest.mark.parametrize(
    ("total", "outcome"),
    [
        (-26, "spectacular failure"),
        (4, "absolute failure"),
        (75, "failure"),
        (76, "partial success"),
        (90, "partial success"),
        (91, "near success"),
        (110, "near success"),
        (111, "success"),
        (175, "success"),
        (176, "absolute success"),
    ],
)
def test_static_bands(total, outcome):
    assert duel().maneuver("Ann", bonus=total - 50, rolls=[50]).outcome == outcome


@pytest.mark.parametrize(("roll", "outcome"), [(66, "unusual event"), (100, "unusual success")])
def test_66_and_100_stand_unmodified(roll, outcome):
    result = duel().maneuver("Ann", bonus=-40, rolls=[roll, 50])
    assert (result.total, result.outcome) == (roll, outcome)


def test_a_modified_66_is_ordinary():
    assert duel().maneuver("Ann", bonus=16, rolls=[50]).outcome == "failure"


@pytest.mark.parametrize(
    ("skill", "activity", "modifier", "warned"),
    [
        ("picking locks", 100, 0, False),
        ("picking locks", 50, -50, False),
        ("picking locks", 49, -51, True),
        ("observation", 70, 0, False),
        ("observation", 50, -20, False),
        ("observation", 30, -40, False),
        ("hiding", 20, 0, False),
        ("alertness", 10, 0, False),
        ("riding", 10, 0, False),
    ],
)
def test_hurrying_a_static_maneuver(skill, activity, modifier, warned):
    game = duel()
    result = game.maneuver("Ann", skill, activity=activity, rolls=[50])
    assert (net(result), bool(warnings(result)), game["Ann"].activity) == (modifier, warned, activity)


def test_a_declared_deed_is_rolled_for_with_its_skill():
    game = duel({"skills": {"Climbing": 30}})
    game.declare("Ann", action="none", normal="climb")
    begin(game)
    assert (enter(game, 50).total, game["Ann"].activity) == (80, 100)


@pytest.mark.parametrize(
    ("wound", "discipline", "penalty"),
    [
        ({"stun": 1}, 0, -50),
        ({"stun": 1}, 5, -35),
        ({"stun": 1}, 20, 0),
        ({"stun": 1, "no_parry": 1}, 20, -75),
        ({"bleed": 2}, 0, -10),
    ],
)
def test_wounds_hinder_maneuvers(wound, discipline, penalty):
    game = duel({"bonuses": {"SD": discipline}})
    game.wound("Ann", **wound)
    assert net(game.maneuver("Ann", rolls=[50])) == penalty


@pytest.mark.parametrize(("on", "penalty"), [(True, -75), (False, -50)])
def test_the_must_parry_switch(on, penalty):
    game = duel(must_parry=on)
    game.wound("Ann", must_parry=1)
    assert net(game.maneuver("Ann", rolls=[50])) == penalty


def test_only_one_bonus_from_earlier_maneuvers_counts():
    game = duel()
    for _ in range(2):
        game.maneuver("all", bonus=150, rolls=[50, 50])
    game.end_round()
    assert mods(swing(game))["momentum"] == 20


@pytest.mark.parametrize(
    ("numbers", "penalty"),
    [
        ({"at": 15}, -25),
        ({"at": 15, "encumbrance": -16, "bonuses": {"St": 2}}, -35),
        ({"at": 15, "mmp": -60}, -60),
    ],
)
def test_armor_and_load_count_once_in_a_moving_maneuver(numbers, penalty):
    assert net(duel(numbers).maneuver("Ann", "jumping", bonus=0, rolls=[90])) == penalty


def test_a_side_rolls_at_once_without_those_who_are_down(game):
    game.wound("Orc 2", hits=60)
    result = game.maneuver("raiders", bonus=50, rolls=[61, 60])
    assert (result.totals, result.passed) == ({"Orc 1": 111, "Orc 3": 110}, ("Orc 1",))
    assert "Orc 1, Orc 3:" in repr(game.resist(["Orc 1", "Orc 3"], level=1))


def test_situational_awareness_comes_before_alertness():
    game = duel({"skills": {"alertness": 40, "situational awareness": 20}})
    assert game.alertness("all", rolls=[91, 91]).outcome == "Orc surprised"
    assert game["Ann"].activity == 0


@pytest.mark.parametrize(
    ("attack", "target", "needed"), [(1, 1, 50), (5, 1, 70), (1, 10, 15), (15, 1, 95), (20, 16, 54)]
)
def test_resistance_targets(attack, target, needed):
    assert rm.rmss.resistance_target(attack, target) == needed


STATS = {"bonuses": {"Em": 1, "In": 2, "Pr": 4, "Co": 8, "SD": -1}}


@pytest.mark.parametrize(
    ("against", "bonus"),
    [
        ("essence", 3),
        ("channeling", 6),
        ("mentalism", 12),
        ("arcane", 7),
        ("poison", 24),
        ("disease", 24),
        ("fear", -3),
    ],
)
def test_the_stat_that_resists(against, bonus):
    assert net(duel(STATS).resist("Ann", level=1, against=against, rolls=[50])) == bonus


@pytest.mark.parametrize(("on", "bonus"), [(True, 5), (False, 8)])
def test_the_hybrid_rr_switch(on, bonus):
    assert (
        net(duel(STATS, hybrid_rr=on).resist("Ann", level=1, against="essence/mentalism", rolls=[50]))
        == bonus
    )


def test_race_and_realm_help_and_the_roll_is_open_ended():
    game = duel({"resist": {"essence": 40, "poison": 10}, "realm": "essence"})
    assert game.resist("Ann", level=1, rolls=[3, 10]).total == -7 + 40 + 15
