import pytest
from support.rmss import begin, duel, end_rounds, enter, fighter, mods, swing, turns, warnings

import rmwidgets as rm

SPELLS = {
    "Light": {"level": 1},
    "Blink": {"level": 1, "instant": True},
    "Wall": {"level": 10},
    "Sleep V": {"level": 1, "kind": "basic", "rounds": 2, "range": 100},
    "Fire Bolt I": {"level": 1, "kind": "directed", "ob": 30},
    "Fire Ball": {"level": 1, "kind": "area"},
}


def mage(orc=None, *, hexes=None, **numbers):
    """Ann as a magician of level 10, who casts her level 1 spells without preparing."""
    return duel({"level": 10, "pp": 40, "realm": "essence", "spells": SPELLS, **numbers}, orc, hexes=hexes)


def automatic(result):
    return "Automatic." in repr(result)


def test_a_spell_costs_its_level_and_most_of_a_round():
    game = mage()
    result = game.cast("Ann", "Light", rolls=[3])
    assert (automatic(result), result.outcome) == (True, "cast")
    assert (game["Ann"].pp_spent, game["Ann"].activity) == (1, 75)
    assert "already cast" in warnings(game.cast("Ann", "Blink", rolls=[50]))


def test_a_spell_needs_only_a_name_a_level_and_a_kind():
    game = duel({"level": 10})
    assert game.cast("Ann", "Hold", "Orc", level=1, kind="basic", rolls=[50, 10]).outcome == "Orc is affected"
    assert game["Orc"].effects == ("Hold",)
    with pytest.raises(rm.RulesError, match="give its level and kind"):
        game.cast("Ann", "Fly")
    with pytest.raises(rm.RulesError, match="needs a target"):
        game.cast("Ann", "Hold", level=1, kind="basic")


@pytest.mark.parametrize("spell", ["Light", "Sleep V", "Fire Bolt I", "Fire Ball"])
def test_any_spell_fails_on_02(spell):
    game = mage()
    assert game.cast("Ann", spell, "Orc", rolls=[2, 10], mod=100).outcome == "spell failure"
    assert (game["Orc"].hits_taken, game["Orc"].effects, game["Ann"].pp_spent) == (0, (), 0)


@pytest.mark.parametrize(("level", "rounds"), [(4, 0), (5, 1), (7, 1), (8, 2), (10, 2)])
def test_the_preparation_that_automatic_casting_needs(level, rounds):
    game = mage()
    for _ in range(rounds):
        assert not automatic(game.cast("Ann", "Light", level=level))
        game.undo()
        game.prepare("Ann")
        game.end_round()
    assert automatic(game.cast("Ann", "Light", level=level))


def test_preparation_is_lost_to_an_idle_round_or_a_stun():
    for interruption in (lambda game: game.end_round(), lambda game: game.wound("Ann", stun=1)):
        game = mage()
        game.prepare("Ann")
        game.end_round()
        interruption(game)
        game.end_round()
        assert game.prepare("Ann").outcome == "1 round"


def test_preparing_takes_the_place_of_the_undeclared_attack():
    game = mage()
    begin(game)
    game.prepare("Ann")
    assert turns(game) == ["Orc"]


def test_an_instantaneous_spell_fits_beside_preparation_and_does_not_spend_it():
    game = mage()
    game.prepare("Ann")
    assert not warnings(game.cast("Ann", "Blink", rolls=[50]))
    game.end_round()
    assert game.prepare("Ann").outcome == "2 rounds"


def test_haste_allows_two_preparations():
    game = mage()
    game.effect("Ann", "haste")
    game.declare("Ann", prepare="Wall")
    game.declare("Orc", action="none")
    begin(game)
    assert [game.answer().outcome for _ in range(2)] == ["1 round", "2 rounds"]


def test_haste_allows_a_preparation_and_a_cast():
    game = mage()
    game.effect("Ann", "haste")
    game.declare("Ann", cast="Light")
    begin(game)
    game.prepare("Ann")
    result = game.cast("Ann", "Light", level=5, rolls=[50])
    assert (automatic(result), warnings(result)) == (True, "")


@pytest.mark.parametrize(
    ("numbers", "options", "reason"),
    [
        ({}, {"level": 11}, "above the caster's"),
        ({"at": 5}, {}, "-10 for armor"),
        ({"at": 13, "realm": "channeling"}, {}, "-30 for armor"),
        ({"helm": "leather", "realm": "mentalism"}, {}, "-30 for helmet"),
        ({"at": 5, "realm": ["essence", "mentalism"]}, {}, "-10 for armor"),
        ({}, {"hands": "none"}, "-30 for hands"),
        ({}, {"voice": "none"}, "-5 for voice"),
        ({"spells": {"Light": {"level": 1, "list": "own realm other base"}}}, {}, "the list is"),
    ],
)
def test_why_casting_is_not_automatic(numbers, options, reason):
    result = mage(**numbers).cast("Ann", "Light", **options)
    assert not automatic(result)
    assert reason in repr(result)


@pytest.mark.parametrize(
    ("numbers", "options"),
    [
        ({"at": 12, "realm": "channeling"}, {}),
        ({"at": 20, "realm": "mentalism"}, {"hands": "none", "voice": "none"}),
        ({}, {"hands": "two", "voice": "shout"}),
    ],
)
def test_what_does_not_hinder_a_realm(numbers, options):
    assert automatic(mage(**numbers).cast("Ann", "Light", **options))


@pytest.mark.parametrize(("spell", "is_automatic"), [("Light", False), ("Blink", True)])
def test_only_an_instantaneous_snap_is_automatic(spell, is_automatic):
    game = mage()
    game.declare("Ann", cast=spell, phase="snap")
    assert automatic(game.cast("Ann", spell)) == is_automatic


@pytest.mark.parametrize(("spent", "is_automatic"), [(10, True), (11, False)])
def test_a_quarter_of_the_pp(spent, is_automatic):
    game = mage()
    game.edit("Ann", pp_spent=spent)
    assert automatic(game.cast("Ann", "Light")) == is_automatic


def test_too_few_pp_and_too_far_are_warnings():
    result = mage(pp=2).cast("Ann", "Sleep V", "Orc", level=3, feet=101)
    assert warnings(result) == "Ann has 2 PP left, and needs 3. 101 ft is beyond the spell's 100 ft."


def test_an_item_and_an_adder_cost_no_pp():
    game = mage(spells={"Fly": {"level": 20, "item": True}, **SPELLS})
    assert automatic(game.cast("Ann", "Fly", rolls=[50]))
    game.cast("Ann", "Light", pp=0, rolls=[50])
    assert game["Ann"].pp_spent == 0


@pytest.mark.parametrize(
    ("roll", "outcome", "pp"), [(36, "cast", 10), (35, "not cast", 0), (21, "not cast", 0)]
)
def test_the_casting_maneuver(roll, outcome, pp):
    game = mage()
    result = game.cast("Ann", "Wall", rolls=[roll, 50])
    assert "casting 50 -55 preparation +10 list = 5" in repr(result)
    assert (result.outcome.partition(";")[0], game["Ann"].pp_spent) == (outcome, pp)


@pytest.mark.parametrize(("rolls", "added"), [([20], 45), ([5, 9], 90), ([1, 82], 135)])
def test_a_failed_maneuvers_penalties_worsen_the_failure(rolls, added):
    result = mage().cast("Ann", "Wall", rolls=[*rolls, 50])
    assert result.outcome == "spell failure"
    assert f"50 +{added} = {50 + added}" in repr(result)


def test_a_brilliant_casting_leaves_its_bonus():
    game = mage()
    game.cast("Ann", "Wall", rolls=[100, 50])
    game.end_round()
    assert mods(swing(game))["momentum"] == 20


def test_a_basic_spell_modifies_the_resistance_roll_and_leaves_an_effect():
    game = mage({"level": 10, "db": 50, "shield": 20})
    result = game.cast("Ann", "Sleep V", "Orc", rolls=[48, 59])
    assert (result.cell, result.totals, game["Orc"].conscious) == ("-10", {"Orc": 49}, False)
    assert "AT" not in repr(result)
    end_rounds(game, 2)
    assert game["Orc"].conscious
    assert game.cast("Ann", "Sleep V", "Orc", rolls=[48, 60]).passed == ("Orc",)


def test_a_basic_spell_does_not_roll_on():
    assert mage().cast("Ann", "Sleep V", "Orc", rolls=[97, 50]).totals == {"Orc": 50 - 75}


def test_only_the_first_target_can_make_a_basic_spell_fail():
    game = mage()
    game.add(fighter("Knight", at=20))
    result = game.cast("Ann", "Sleep V", ["Orc", "Knight"], rolls=[4, 6])
    assert result.outcome == "Orc is affected, Knight is untouched"


def test_a_bolt_meets_db_shield_and_helmet_but_no_parry():
    game = mage({"db": 10, "shield": 20, "helm": "full"})
    game.declare("Orc", parry=40)
    result = game.cast("Ann", "Fire Bolt I", "Orc", feet=10, rolls=[20])
    assert mods(result) == {"OB": 30, "range": 35, "DB": -10, "helmet": -5, "shield": -15}


def test_a_ball_catches_everyone_in_its_radius_with_one_roll_and_one_ob():
    game = mage(hexes=("0505", "0507"), hits=20)
    game.add(fighter("Wolf"), near="0508")
    game.add(fighter("Far"), near="0510")
    result = game.cast("Ann", "Fire Ball", "Orc", rolls=[30, 1, 1, 1])
    assert "Caught: Orc, Ann, Wolf." in repr(result)
    assert (result.total, repr(result).count("30 +45 +0 = 75")) == (95, 2)
    assert [game[name].hits_taken > 0 for name in game] == [True, True, True, False]


def test_a_waiting_spell_keeps_its_sums_and_stays_automatic():
    game = mage()
    game.declare("Ann", cast="Fire Bolt I", target="Orc")
    begin(game)
    game.answer(90)
    assert "critical" in game.waiting
    game.edit("Orc", db=100)
    game.edit("Ann", pp_spent=30)
    result = enter(game, 10)
    assert (result.total, automatic(result)) == (120, True)
