"""Pace, leaving melee, interception, and maneuvers over a distance."""

import pytest
from support import arms_law
from support.rmss import begin, duel, fighter, mods, net, swing, warnings

import rmwidgets as rm

# Pace


@pytest.mark.parametrize("system", ["rmss", "arms_law"])
def test_closing_with_no_pace_ordered_is_a_run(system):
    game = arms_law.duel(system=system)
    assert game.move("Ann", feet=20).outcome == "20 ft, run, 20%"
    assert net(swing(game)) == 80 - 20


@pytest.mark.parametrize(("load", "outcome"), [(-8, "run, 15%"), (-16, "jog, 20%"), (-32, "walk, 30%")])
def test_the_best_pace_is_one_that_needs_no_roll(load, outcome):
    result = duel({"encumbrance": load}).move("Ann", feet=15)
    assert (result.outcome, result.rulings, result.total) == (f"15 ft, {outcome}", (), None)


def test_a_caster_runs_to_leave_time_and_the_idle_walk():
    game = duel({"spells": {"Blur": {"level": 1}}})
    game.declare("Ann", cast="Blur")
    game.declare("Orc", action="none")
    assert game.move("Ann", feet=20).outcome == "20 ft, run, 20%"
    assert game.move("Orc", feet=20).outcome == "20 ft, walk, 40%"


def test_an_empty_crossbow_is_carried_at_a_pace_that_allows_loading():
    game = duel({"attacks": {"light crossbow": 80}})
    swing(game)
    game.end_round()
    assert game.move("Ann", feet=15).outcome == "15 ft, jog, 20%"
    assert not warnings(game.act("Ann", "reload"))
    game.undo()
    game.undo()
    game.move("Ann", feet=15, pace="run")
    assert "while loading a crossbow" in warnings(game.act("Ann", "reload"))


def test_a_move_that_reopens_a_bound_wound_says_so():
    game = duel()
    game.wound("Ann", bleed=3)
    game.first_aid("Ann", bonus=90, rolls=[50])
    game.end_round()
    assert (game.move("Ann", feet=10).outcome, game["Ann"].bleed) == ("10 ft, walk, 20%", 0)
    assert "the run reopens 1 bound wound, bleeds 3 more" in repr(game.move("Ann", feet=10, pace="run"))
    assert game["Ann"].bleed == 3
    assert "reopens" not in repr(game.move("Ann", feet=10, pace="run"))


def test_a_slow_dash_ends_where_its_activity_runs_out():
    game = duel({"move": 40}, hexes=("0101", "0901"))
    begin(game)
    # 100 ft is 50% of a dash, and the roll allows 70% of that speed.
    assert game.move("Ann", "0121", pace="dash", rolls=[50]).outcome == "70 ft of 100 ft, dash, 50%"
    assert game["Ann"].hex == "0115"


def test_a_failed_dash_goes_nowhere():
    game = duel(hexes=("0101", "0901"))
    begin(game)
    game.move("Ann", "0110", pace="dash", rolls=[1, 60])
    assert (game["Ann"].hex, game["Ann"].activity) == ("0101", 100)


def test_a_move_under_pressure_ends_at_its_share_in_arms_law():
    game = arms_law.duel(hexes=("0101", "0901"))
    game.initiative()
    assert game.move("Ann", "0111", pressure="medium", rolls=[70]).outcome.startswith("25 ft of 50 ft")
    assert game["Ann"].hex == "0106"


def test_a_declared_moves_pace_roll_has_its_phase():
    game = duel()
    game.declare("Ann", deliberate="move 50")
    assert mods(game.move("Ann", feet=30, pace="sprint", rolls=[50])) == {"deliberate": 10}


# Reacting


@pytest.mark.parametrize(
    ("feet", "warned"), [(25, ""), (30, "A react reaches 50 ft, and Ann has come 55 ft.")]
)
def test_a_react_reaches_fifty_feet(feet, warned):
    game = duel({"move": 100})
    game.declare("Ann", style="react")
    game.move("Ann", feet=25)
    assert warnings(game.move("Ann", feet=feet)) == warned


def test_a_react_moves_as_a_part_of_its_attack_in_any_phase():
    game = duel()
    game.declare("Ann", style="react", phase="snap")
    begin(game)
    assert not warnings(game.move("Ann", feet=30))


def test_an_unused_react_leaves_half_a_move():
    game = duel()
    game.declare("Ann", style="react", pace="walk")
    begin(game)
    game.next()
    game.next()
    assert warnings(game.move("Ann", feet=30)) == "Ann may move 50% now."


# Leaving melee


def at_blows(**orders):
    """Ann acts first, beside an orc who has declared an attack on her."""
    game = duel(hexes=("0505", "0506"))
    game.declare("Orc", attack="Ann", **orders)
    begin(game)
    return game


def test_one_who_wins_the_conflict_walks_away():
    game = at_blows()
    assert game.move("Ann", "0501", rolls=[90, 30]).outcome == "20 ft, run, 20%"
    assert game["Ann"].hex == "0501"


@pytest.mark.parametrize(("rolls", "told"), [([30, 90], "strike first. To"), ([70, 70], "now at half OB")])
def test_one_who_does_not_win_stays_until_moved_again(rolls, told):
    game = at_blows()
    assert told in repr(game.move("Ann", "0501", rolls=rolls))
    assert (game["Ann"].hex, game["Ann"].activity) == ("0505", 0)
    assert game.move("Ann", "0501").outcome == "20 ft, run, 20%"


@pytest.mark.parametrize("why", ["later phase", "stunned", "has struck", "free move", "stays adjacent"])
def test_a_move_that_nobody_can_contest(why):
    game = at_blows(phase="deliberate" if why == "later phase" else "normal")
    if why == "stunned":
        game.wound("Orc", stun=1)
    if why == "has struck":
        swing(game, "Orc", "Ann")
    to = "0605" if why == "stays adjacent" else "0501"
    result = game.move("Ann", to, spend=why != "free move")
    assert (game["Ann"].hex, result.total) == (to, None)


def test_disengaging_includes_ten_feet_and_is_not_contested():
    game = at_blows()
    game.act("Ann", "disengage")
    assert game.move("Ann", "0503").outcome == "10 ft, disengaging"
    assert game["Ann"].activity == 25
    assert game.move("Ann", "0501").outcome == "10 ft, run, 10%"


def test_disengaging_and_running_on_in_one_command():
    game = at_blows()
    result = game.move("Ann", "0501", disengage=True)
    assert (game["Ann"].hex, game["Ann"].activity, result.rulings) == ("0501", 25 + 10, ())


def test_a_leap_out_of_melee_is_contested_too():
    game = at_blows()
    assert game.maneuver("Ann", "jumping", to="0503", rolls=[30, 90]).outcome == "Orc may strike first"
    assert game.maneuver("Ann", "jumping", to="0503", rolls=[70]).outcome == "50%, 5 ft"
    assert game["Ann"].hex == "0504"


# Intercepting


def lying_in_wait(ann=None):
    game = duel(ann, hexes=("0605", "0501"))
    begin(game)
    game.hold("Ann")
    return game


def test_a_held_attack_stops_a_foe_as_it_passes():
    game = lying_in_wait()
    assert game.move("Orc", "0511").outcome == "20 ft, run, 20%, stopped by Ann"
    assert game["Orc"].hex == "0505"
    assert game.move("Orc", "0511").outcome == "30 ft, run, 30%"


def test_a_held_attack_stops_a_maneuver_as_it_passes():
    game = lying_in_wait()
    game.move("Orc", "0503", spend=False)
    assert game.maneuver("Orc", "tumbling", to="0508", bonus=60, rolls=[70]).outcome.endswith(
        "stopped by Ann"
    )
    assert game["Orc"].hex == "0505"


def test_no_one_is_intercepted_by_a_bow_by_a_friend_or_from_afar():
    assert lying_in_wait({"attacks": {"long bow": 80}}).move("Orc", "0511").outcome == "50 ft, run, 50%"
    game = lying_in_wait()
    assert "Ann" not in repr(game.move("Orc", "0103"))
    game.add(fighter("Bo"), side="party", near="0701")
    game.move("Bo", "0711")
    assert game["Bo"].hex == "0711"


def test_an_ambusher_in_hiding_is_not_named_to_the_players():
    game = duel(hexes=("0501", "0605"))
    begin(game, Orc=20)
    game.edit("Orc", hidden=True)
    game.hold("Orc")
    game.move("Ann", "0511")
    assert game["Ann"].hex == "0505"
    assert game.log.to_pandas().secret.iloc[-1]


# Maneuvers over a distance


@pytest.mark.parametrize("system", ["rmss", "arms_law"])
def test_a_maneuvers_percentage_is_a_distance(system):
    game = arms_law.duel(system=system, hexes=("0101", "0901"))
    assert game.maneuver("Ann", "jumping", feet=15, rolls=[70]).outcome == "50%, 7.5 ft"
    result = game.maneuver("Ann", "swimming", to="0105", rolls=[70])
    assert ("50% of 20 ft is 10 ft" in repr(result), game["Ann"].hex) == (True, "0103")


@pytest.mark.parametrize("system", ["rmss", "arms_law"])
@pytest.mark.parametrize(("second", "place"), [(50, "0105"), (51, "0101")])
def test_a_chance_covers_all_of_the_distance_or_none(system, second, place):
    game = arms_law.duel(system=system, hexes=("0101", "0901"))
    game.maneuver("Ann", "jumping", to="0105", reading="chance", rolls=[70, second])
    assert game["Ann"].hex == place


def test_a_maneuver_to_a_hex_needs_a_token():
    with pytest.raises(rm.RulesError, match="not on the map"):
        duel().maneuver("Ann", "jumping", to="0105")


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        ({}, "50%, 5 ft"),
        ({"activity": 60}, "50%, 3 ft"),
        ({"feet": 40}, "50%, 5 ft"),
        ({"feet": 4}, "50%, 4 ft"),
    ],
)
def test_a_climb_is_ten_feet_a_round(options, outcome):
    result = duel().maneuver("Ann", "climbing", rolls=[70], **options)
    assert (result.outcome, result.rulings) == (outcome, ())


@pytest.mark.parametrize(("feet", "warned"), [(25, False), (26, True)])
def test_a_maneuver_covers_half_a_walk(feet, warned):
    assert ("at most 25 ft" in warnings(duel().maneuver("Ann", "stalking", feet=feet, rolls=[70]))) == warned


@pytest.mark.parametrize(
    ("skill", "options", "modifier"),
    [
        ("picking locks", {"light": "dark"}, -25),
        ("hiding", {"light": "dark"}, 30),
        ("jumping", {"danger": "in melee"}, -30),
        ("picking locks", {"danger": "missile fire", "light": "no shadows"}, 0),
    ],
)
def test_light_and_danger(skill, options, modifier):
    assert duel().maneuver("Ann", skill, rolls=[70], **options).total == 70 + modifier


def test_a_continuous_action_allows_nothing_else():
    game = duel()
    game.act("Ann", "bind a wound", total=200, activity=80, continuous=True)
    assert "nothing else during a continuous action" in warnings(game.move("Ann", feet=5))
    game.end_round()
    assert not warnings(game.act("Ann", "bind a wound"))
