"""The clock, and what comes back with time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.downtime import click, foe, party
from support.games import reopened, state
from support.rmss import end_rounds, example

import rmwidgets as rm


def test_the_clock_counts_rests_and_the_rounds_of_every_encounter():
    game = party()
    assert game.clock == "day 1, 08:00"
    for name in ("Ford", "Bridge"):
        game.start(rm.Encounter(name))
        end_rounds(game, 6)
    assert game.clock == "day 1, 08:02"
    game.start(rm.Encounter("Ford"))
    assert "day 3, 14:32" in repr(game.rest(6.5, days=2))
    assert (game.clock, game.round) == ("day 3, 14:32", 7)
    game.undo()
    assert game.clock == "day 1, 08:02"


@pytest.mark.parametrize(
    ("co", "hours", "activity", "regained"),
    [
        (5, 8, "active", 2),
        (5, 2.9, "rest", 6),
        (-3, 4, "rest", 4),
        (5, 8, "sleep", 26),
        (5, 2, "sleep", 6),
        (0, 6, "sleep", 6),
        (4, None, None, 20),
        (4, 24, None, 52),
        (9, 24, None, 90),
    ],
)
def test_hits_come_back(co, hours, activity, regained):
    game = party(bonuses={"Co": co})
    game.wound("Ann", hits=90)
    game.rest(hours, activity=activity)
    assert game["Ann"].hits_taken == 90 - regained


@pytest.mark.parametrize(
    ("realm", "hours", "activity", "regained"),
    [
        ("essence", 7, "active", 2),
        ("essence", 2, "rest", 8),
        ("mentalism", 2, "rest", 2),
        (["essence", "channeling"], 1, "rest", 3),
        ("essence", 4, "sleep", 24),
        ("essence", 6, "sleep", 40),
    ],
)
def test_power_points_come_back(realm, hours, activity, regained):
    game = party(pp=40, realm=realm, bonuses={"Em": 8, "In": 3})
    game.edit("Ann", pp_spent=40)
    game.rest(hours, activity=activity)
    assert game["Ann"].pp_spent == 40 - regained


@example("rmss.pp-recovery")
def test_three_rates_of_power_points():
    game = party(pp=88, realm="essence", bonuses={"Em": 9})
    game.edit("Ann", pp_spent=88)
    for hours, activity, regained in ((3, "active", 1), (1, "rest", 5), (3, "sleep", 44)):
        game.rest(hours, activity=activity)
        assert game["Ann"].pp_spent == 88 - regained
        game.undo()


@pytest.mark.parametrize(
    ("minutes", "activity", "left"), [(6, "active", 8), (2, "rest", 4), (2, "sleep", 4), (30, "sleep", 0)]
)
def test_exhaustion_comes_back(minutes, activity, left):
    game = party(bonuses={"Co": 4})
    foe(game)
    game.switch(exhaustion=True)
    for _ in range(20):
        game.attack("Ann", "Orc", rolls=[50], cell="-")
        game.end_round()
    assert game["Ann"].exhaustion_spent == 10
    game.rest(minutes / 60, activity=activity)
    assert game["Ann"].exhaustion_spent == left


def test_whoever_is_left_out_keeps_watch_and_foes_do_not_heal():
    game = party("Bo")
    foe(game)
    for name in game:
        game.wound(name, hits=50)
    game.rest(6, who="Ann")
    assert [game[name].hits_taken for name in game] == [44, 48, 50]


def test_a_sleeper_comes_round_and_the_arithmetic_shows():
    game = party(bonuses={"Co": 5})
    game.wound("Ann", hits=105, effects="prone")
    card = repr(game.rest())
    assert "sleep (8 hours) 26" in card and "comes round" in card
    assert game["Ann"].conscious and not game["Ann"].effects


def test_a_rest_stops_and_names_those_in_danger():
    game = party("Bo", "Cy")
    game.wound("Ann", bleed=3)
    game.wound("Bo", dies_in=6)
    before = state(game)
    assert game.rest().outcome == "not begun; Ann is bleeding 3 a round; Bo dies in 6 rounds"
    assert state(game) == before


def test_going_on_anyway_plays_the_rounds_out():
    played, rested = party(), party()
    for game in (played, rested):
        game.wound("Ann", bleed=10)
    count = 0
    while played["Ann"].alive:
        played.end_round()
        count += 1
    result = rested.rest(anyway=True)
    assert result.outcome == "8 hours, Ann dies" and f"dies after {count} rounds" in repr(result)
    assert rested["Ann"].hits_taken == played["Ann"].hits_taken
    assert rested.clock == "day 1, 16:00"


def test_a_minute_costs_only_six_rounds_of_blood():
    game = party()
    game.wound("Ann", bleed=2)
    game.end_round()
    game.rest(1 / 60, anyway=True)
    assert (game["Ann"].hits_taken, game["Ann"].bleed) == (12, 2)


def test_the_console_asks_whether_to_go_on():
    game = party()
    game.wound("Ann", bleed=3)
    click(game, "rest")
    assert game.waiting == "Someone is in danger"
    assert game.answer().outcome.startswith("not begun")
    click(game, "rest")
    assert game.answer(2).outcome == "8 hours, Ann dies"


def test_striking_out_the_wound_does_not_set_off_a_rest_that_never_began():
    game = party()
    wound = game.wound("Ann", bleed=3)
    game.rest()
    game.undo(wound.entry)
    assert game.clock == "day 1, 08:00"


def test_a_bleeding_foe_stops_nothing_and_a_hidden_one_is_not_named():
    game = party()
    foe(game)
    game.add(rm.Combatant("Spy", hits=20), hidden=True)
    for name in ("Orc", "Spy"):
        game.wound(name, bleed=5)
    result = game.rest()
    assert not game["Orc"].alive and not game["Spy"].alive
    assert "Orc" in repr(result) and "Spy" not in repr(result)


def test_stuns_run_off_and_long_effects_run_down():
    game = party()
    game.wound("Ann", stun=4, must_parry=3)
    game.effect("Ann", "blessing", rounds=400, bonus=5)
    game.effect("Ann", "curse")
    game.rest(1)
    assert (game["Ann"].stun, game["Ann"].must_parry) == (0, 0)
    end_rounds(game, 39)
    assert game["Ann"].effects == ("blessing", "curse")
    game.end_round()
    assert game["Ann"].effects == ("curse",)


def test_a_rest_gives_a_fresh_round():
    game = party()
    foe(game)
    game.attack("Ann", "Orc", rolls=[50], cell="-")
    game.rest(1)
    assert game["Ann"].activity == 0


def test_wounds_and_spent_power_travel_between_encounters():
    game = party(pp=20)
    game.start(rm.Encounter("Ford"))
    game.wound("Ann", hits=30, penalty=-25)
    game.edit("Ann", pp_spent=7)
    game.start(rm.Encounter("Bridge"))
    assert (game["Ann"].hits_taken, game["Ann"].penalty, game["Ann"].pp_spent) == (30, -25, 7)


def test_bleeding_without_end_is_refused():
    game = party(hits=1_000_000)
    game.wound("Ann", bleed=1)
    with pytest.raises(rm.RulesError, match="Ann would still be bleeding"):
        game.rest(anyway=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hours": 0}, "takes some time"),
        ({"hours": -1}, "hours"),
        ({"days": 1e9}, "days"),
        ({"activity": "slep"}, "Did you mean 'sleep'"),
        ({"who": "Anne"}, "Did you mean 'Ann'"),
    ],
)
def test_a_mistyped_rest_is_explained(options, message):
    with pytest.raises(rm.RulesError, match=message):
        party().rest(**options)


STEPS = st.one_of(
    st.builds(
        lambda n: lambda game: game.wound("Ann", hits=n % 40, penalty=n, bleed=n % 4), st.integers(1, 110)
    ),
    st.builds(lambda n: lambda game: game.rest(n, anyway=n % 2 == 0), st.integers(1, 400)),
    st.builds(lambda n: lambda game: game.travel(miles=n), st.integers(1, 90)),
    st.just(lambda game: game.first_aid("Ann", bonus=200)),
    st.just(lambda game: game.heal("Ann", bleed=3, penalty=15)),
    st.just(lambda game: game.attack("Bo", "Orc")),
    st.just(lambda game: game.award(game.experience())),
    st.just(lambda game: game.lose_stats("Bo", drain=3)),
)


@settings(max_examples=25)
@given(st.lists(STEPS, max_size=8))
def test_any_days_can_be_saved_and_undone(tmp_path_factory, steps):
    path = tmp_path_factory.mktemp("game")
    game = rm.Game(path, seed=1)
    game.add([rm.Combatant(name, hits=100, attacks={"mace": 90}) for name in ("Ann", "Bo")], side="party")
    foe(game)
    game.wound("Ann", penalty=-200)
    start, count = state(game), len(game.log)
    for step in steps:
        try:
            step(game)
        except rm.RulesError as error:
            assert "no wound" in str(error)
        assert game["Ann"].penalty <= 0
    end = state(game)
    game = reopened(game, path)
    assert state(game) == end
    while len(game.log) > count:
        game.undo()
    assert state(game) == start
    game.close()
