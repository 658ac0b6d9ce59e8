"""Unranked caps, lost levels, and the other sums of a sheet that reach into play."""

import pytest
from support.characters import page, plain, press
from support.rmss import fighter, net, swing

import rmwidgets as rm


def facing_an_orc(ranks):
    wren = plain(attacks={"broadsword": 89, "dagger": 70}, ranks={"given": ranks})
    game = rm.Game(seed=1)
    game.add(wren, side="party")
    game.add(fighter("Orc"))
    return wren, game


@pytest.mark.parametrize("ranks", [0, 3])
@pytest.mark.parametrize("skill", ["mounted combat", "two-weapon combat"])
def test_the_skill_caps_an_ob_ranked_or_not(skill, ranks):
    wren, game = facing_an_orc({skill: ranks})
    assert net(swing(game, "Wren")) == 89
    game.undo()
    if skill == "mounted combat":
        game.effect("Wren", "mounted")
    else:
        game.declare("Wren", weapon="broadsword", second_weapon="dagger")
    assert net(swing(game, "Wren")) == wren[skill] == (25 if ranks else -20)


def test_a_specialty_is_not_capped_by_the_unranked_skill():
    _, game = facing_an_orc({"mounted combat (horse)": 3})
    game.effect("Wren", "mounted")
    assert net(swing(game, "Wren")) == 25


def test_levels_are_lost_with_their_experience_and_regained_without_new_rolls():
    wren = plain(level=4, stats={"Ag": 50}, potentials={"Ag": 90}, ranks={"4": {"climbing": 1}})
    wren.set(experience=25_000)
    assert (wren.level, wren["climbing ranks"], wren.warnings) == (2, 1, ())
    wren.set(experience=40_000)
    wren.level_up()
    assert (wren.level, wren.stats["Ag"]) == (4, 50)


def test_a_level_that_the_gm_gave_without_the_experience_stands():
    wren = plain(level=4, experience=25_000)
    wren.set(experience=15_000)
    assert wren.level == 4


def test_a_score_of_3_to_18():
    assert [rm.rmss.stat_from_3_18(score) for score in (3, 18)] == [20, 95]
    with pytest.raises(rm.RulesError, match="3 to 18"):
        rm.rmss.stat_from_3_18(19)
    wren = plain()
    press(wren, page(wren, "Develop")["Stats"].actions, "From 3-18", stat="St", score=16)
    assert wren.stats["St"] == 85


def test_practice_takes_two_hours_a_rank():
    game = rm.Game(seed=1)
    game.add(plain(level=2, ranks={"2": {"climbing": 2, "swimming": 1}}), side="party")
    wren = game.character("Wren")
    press(wren, page(wren, "Develop")["Experience"].actions, "Practice 6 hours")
    assert game.clock == "day 1, 14:00"


@pytest.mark.parametrize(("at", "warned"), [(2, False), (3, True), (4, True), (11, True), (12, True)])
def test_a_creatures_armor_type(at, warned):
    assert any("creature's hide" in each for each in plain(at=at).warnings) == warned


def test_a_negative_award_takes_a_level_from_a_character_and_from_a_stat_line():
    game = rm.Game(seed=1)
    game.add(plain(level=3), side="party")
    game.add(fighter("Bo", level=3), side="party")
    assert game.award("party", -1).rulings == ()
    assert (game["Wren"].level, game["Bo"].level) == (2, 2)
