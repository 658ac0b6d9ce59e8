"""The rule books' worked examples, with their errata corrected."""

import pytest
from support.rmss import begin, duel, end_rounds, example, fighter, mods, net, swing, turns, warnings

import rmwidgets as rm
from rmwidgets import rmss

BOW = {"attacks": {"composite bow": 80}}

# Dice


@pytest.mark.parametrize(
    ("dice", "throws", "total"),
    [
        pytest.param("d100", ["47"], 47, id="rmss.d100"),
        pytest.param("low open-ended", [4, 97, 3], -96, id="rmss.low-open"),
        pytest.param("high open-ended", [99, 96, 4], 199, id="rmss.high-open"),
        pytest.param("d100", [47], 47, id="arms-law.d100"),
        pytest.param("open-ended", [4, 97, 3], -96, id="arms-law.low-open"),
        pytest.param("open-ended", [99, 96, 4], 199, id="arms-law.high-open"),
    ],
)
def test_dice(dice, throws, total):
    assert rm.Game().roll(dice, rolls=throws).total == total


# The round


@example("rmss.tower-order")
def test_phases_come_before_initiative():
    game = duel()
    game.add(fighter("Bo"), side="party")
    game.declare("Ann", snap="draw")
    game.declare("Orc", snap="move")
    game.declare("Bo", action="none", deliberate="climb")
    begin(game, Ann=16, Orc=11, Bo=7)
    assert game["Orc"].initiative == 9
    assert turns(game) == ["Ann", "Orc", "Ann", "Orc", "Bo"]


@example("rmss.tower-ogre-move")
def test_a_short_walk_into_an_all_out_parry():
    game = duel()
    game.declare("Ann", attack="Orc", parry=80, snap="draw")
    game.declare("Orc", snap="move")
    game.act("Ann", "draw")
    assert game.move("Orc", feet=10).outcome == "10 ft, walk, 20%"
    assert net(swing(game)) == 0
    assert mods(swing(game, "Orc", "Ann")) == {
        "OB": 80,
        "activity": -20,
        "foe's parry": -60,
        "all-out parry": -5,
    }


def _second_round_on_the_tower():
    game = duel()
    game.add(fighter("Bo"), side="party")
    game.declare("Ann", attack="Orc", parry=40, phase="deliberate")
    game.declare("Bo", snap="draw", normal="move", phase="deliberate")
    game.declare("Orc", phase="snap")
    begin(game, Bo=16, Ann=11, Orc=10)
    return game


@example("rmss.tower-order-2")
def test_a_snap_attack_meets_a_parry_that_then_cannot_be_cancelled():
    assert turns(_second_round_on_the_tower()) == ["Bo", "Orc", "Bo", "Bo", "Ann"]
    game = _second_round_on_the_tower()
    game.act("Bo", "draw")
    assert mods(swing(game, "Orc", "Ann")) == {"OB": 80, "snap": -20, "foe's parry": -40}
    assert "already parried" in warnings(game.cancel("Ann"))


@example("rmss.tower-naug")
def test_a_deliberate_blow_from_behind_on_what_is_left():
    game = _second_round_on_the_tower()
    game.act("Bo", "draw")
    game.move("Bo", feet=10)
    assert net(swing(game, "Bo", position="rear")) == 80 + 5


@example("rmss.special-initiative")
def test_the_gm_adds_to_initiative():
    game = duel()
    begin(game, Ann=10, Orc=12)
    game.edit("Ann", initiative=game["Ann"].initiative + 3)
    assert turns(game) == ["Ann", "Orc"]


@example("rmss.cancel")
def test_a_large_cancel_leaves_half_a_move():
    game = duel()
    game.move("Ann", feet=20, pace="run")
    game.cancel("Ann")
    assert not warnings(game.move("Ann", feet=50, pace="run"))
    game.undo()
    assert warnings(game.move("Ann", feet=55, pace="run")) == "Ann may move 50% now."


@example("rmss.tourniquet")
def test_a_continuous_action():
    game = duel()
    for name in ("Ann", "Orc"):
        assert game.act(name, "bind a wound", total=200, continuous=True).outcome == "100%, 100% to go"
    game.end_round()
    assert game.act("Ann", "bind a wound").outcome == "100%, done"
    assert "Orc: bind a wound is broken off" in repr(game.end_round())


@example("rmss.crossbow")
def test_a_heavy_crossbow_over_three_rounds():
    game = duel({"attacks": {"heavy crossbow": 80}})
    swing(game)
    assert game.act("Ann", "reload").outcome == "40%, 180% to go"
    game.end_round()
    game.move("Ann", feet=10, pace="walk")
    assert game.act("Ann", "reload").outcome == "80%, 100% to go"
    game.end_round()
    assert game.act("Ann", "reload", activity=90).outcome == "90%, 10% to go"
    assert not warnings(game.move("Ann", feet=5))


@example("rmss.rope")
def test_an_unlimited_action_can_be_put_down():
    game = duel()
    for activity in [100] * 2 + [0] + [25] * 4 + [0] * 6 + [100] * 16:
        if activity:
            assert "to go" in game.act("Ann", "saw", total=2000, activity=activity).outcome
        game.end_round()
    assert (game.round, game.act("Ann", "saw").outcome) == (30, "100%, done")


@example("rmss.mounted")
def test_mounted_combat_caps_the_ob():
    game = duel({"attacks": {"spear": 94}, "skills": {"mounted combat": 68, "riding": 70}})
    game.effect("Ann", "mounted")
    game.declare("Ann", normal="control mount 20")
    assert game.maneuver("Ann", "riding", rolls=[50]).passed == ("Ann",)
    assert mods(swing(game)) == {"OB": 94, "activity": -20, "deliberate": 10, "mounted": 68 - 84}


@example("rmss.talk")
def test_five_minutes_of_talk():
    game = duel()
    end_rounds(game, 29)
    assert game.clock == "day 1, 08:04"
    game.end_round()
    assert game.clock == "day 1, 08:05"

    game.effect("Ann", "Blur", rounds=30)
    game.effect("Orc", "Blur", rounds=31)
    game.rest(hours=5 / 60, activity="active")
    assert (game["Ann"].effects, game["Orc"].effects) == ((), ("Blur",))


@example("rmss.poison-rr")
def test_resisting_a_poison():
    game = duel({"level": 6, "bonuses": {"Co": 5}})
    assert rmss.resistance_target(10, 6) == 62
    assert game.resist("Ann", level=10, against="poison", rolls=[46]).passed == ()
    assert game.resist("Ann", level=10, against="poison", rolls=[47]).passed == ("Ann",)


@example("rmss.alertness")
def test_three_guards_notice_nothing():
    game = rm.Game()
    game.add(fighter("Guard", skills={"alertness": 5}) * 3)
    result = game.alertness("Guard", difficulty="extremely hard", rolls=[23, 57, 98, 35])
    assert list(result.totals.values()) == [-2, 32, 108]
    assert result.passed == ()


@example("rmss.conflict")
def test_conflicting_actions():
    for roll, winners in ((40, ("Orc",)), (41, ()), (55, ()), (56, ("Ann",))):
        assert duel().conflict("Orc", "Ann", other_difficulty="light", rolls=[87, roll]).passed == winners


@example("rmss.orientation")
def test_orientation_sets_the_activity():
    game = duel({"skills": {"alertness": 5}})
    assert game.orient("Ann", difficulty="easy", rolls=[53]).total == 58
    assert mods(swing(game))["activity"] == -10


# Movement, load and exhaustion


@example("rmss.chase")
def test_running_under_a_load():
    for dice, feet in (([70], 120), ([5, 10], 60)):
        game = duel({"move": 60, "encumbrance": -15}, phases=False)
        assert game.move("Ann", feet=feet, pace="run", rolls=dice).outcome == f"{feet} ft, run, 100%"


@pytest.mark.parametrize(
    ("strength", "penalty", "rate"),
    [pytest.param(5, -3, 61, id="rmss.base-rate"), pytest.param(7, 0, 64, id="rmss.base-rate-strong")],
)
def test_base_rate(strength, penalty, rate):
    assert rmss.encumbrance(27, 220) == -8
    assert rmss.base_rate(at=14, encumbrance=-8, st_bonus=strength) - rmss.base_rate() == penalty
    assert rmss.base_rate(inches=79, qu_bonus=3, at=14, encumbrance=8, st_bonus=strength) == rate


@example("rmss.exhaustion-max")
def test_exhaustion_points():
    assert rmss.exhaustion_points(5) == 55


@pytest.mark.parametrize(
    ("pace", "rounds"),
    [pytest.param("walk", 3300, id="rmss.walk"), pytest.param("fast sprint", 9, id="rmss.fast-sprint")],
)
def test_how_long_a_pace_lasts(pace, rounds):
    assert rmss.rounds_until_exhausted(pace, co_bonus=5) == rounds


@example("rmss.laden")
def test_a_laden_fast_sprint():
    rate = rmss.base_rate(at=17, encumbrance=-16)
    assert rate == 24
    game = duel({"move": rate, "at": 17, "encumbrance": -16})
    assert game.move("Ann", feet=96, pace="fast sprint").outcome == "96 ft, fast sprint, 100%"


@pytest.mark.parametrize(
    ("load", "encumbrance", "penalty"),
    [
        pytest.param(65.5, -16, 0, id="rmss.varak-load"),
        pytest.param(88.5, -32, -2, id="rmss.varak-extra-load"),
    ],
)
def test_strength_carries_a_load(load, encumbrance, penalty):
    assert rmss.encumbrance(load, 220) == encumbrance
    assert rmss.base_rate(at=9, encumbrance=encumbrance, st_bonus=10) - rmss.base_rate() == penalty
    assert rmss.base_rate(at=9, encumbrance=encumbrance) - rmss.base_rate() == encumbrance


@example("rmss.varak-mmp")
def test_the_moving_maneuver_penalty():
    assert rmss.maneuver_penalty(at=9, armor_skill=27, encumbrance=-16, st_bonus=10) == -23


# Attacks


@example("rmss.armor-quality")
def test_fine_armor_adds_db_and_keeps_its_type():
    result = duel(orc={"at": 14, "db": 10}).attack("Ann", "Orc", rolls=[20])
    assert result.cell == str(rm.Tables().attack("broadsword", 90, at=14))
    assert mods(result)["DB"] == -10


@example("rmss.cover")
def test_a_low_wall():
    game = duel(BOW)
    game.effect("Orc", "half hard cover")
    assert mods(swing(game))["half hard cover"] == -60


@example("rmss.quickness-db")
def test_armor_eats_quickness():
    assert (rmss.quickness_db(9), rmss.quickness_db(9, at=17)) == (27, 17)


@example("rmss.bow-arrow")
def test_bow_and_arrow_are_averaged():
    assert (rmss.missile_bonus(10, 5), rmss.missile_bonus(20, 0)) == (8, 10)


@example("rmss.position")
def test_positions_add_up():
    game = duel()
    assert net(swing(game, position="rear")) == 80 + 35
    game.effect("Orc", "surprised")
    assert net(swing(game, position="rear")) == 80 + 55


@example("rmss.range")
def test_range_bands():
    ranges = (10, 11, 100, 101, 200, 201, 300)
    assert [net(swing(duel(BOW), feet=feet)) - 80 for feet in ranges] == [25, 0, 0, -35, -35, -60, -60]
    assert not warnings(swing(duel(BOW), feet=300))
    assert "out of range" in warnings(swing(duel(BOW), feet=301))


@example("rmss.hasty-shot")
def test_loading_and_shooting_in_one_round():
    game = duel(BOW)
    game.declare("Ann", normal="reload 60", phase="deliberate")
    game.act("Ann", "reload")
    result = swing(game)
    assert (mods(result), warnings(result)) == ({"OB": 80, "activity": -20, "deliberate": 10}, "")


@example("rmss.press")
def test_following_a_pressed_foe():
    game = duel()
    game.declare("Ann", attack="Orc", style="press")
    game.move("Ann", feet=10, pace="run")
    assert net(swing(game)) == 80 - 5


@example("rmss.react")
def test_reacting_in_the_deliberate_phase():
    game = duel()
    game.declare("Ann", style="react", phase="deliberate")
    game.move("Ann", feet=30, pace="run")
    result = swing(game)
    assert (net(result), warnings(result)) == (80 - 30, "")


@pytest.mark.parametrize(
    ("realm", "gear", "rr"),
    [
        pytest.param("channeling", {"at": 17, "shield": "full"}, 5, id="rmss.spell-column"),
        pytest.param(["essence", "mentalism"], {"at": 13, "helm": "metal"}, 15, id="rmss.hybrid-column"),
    ],
)
def test_the_target_of_a_basic_spell_takes_its_best_column(realm, gear, rr):
    game = duel({"level": 10, "realm": realm}, gear)
    roll = 48 if realm == "channeling" else 44
    result = game.cast("Ann", "Calm", "Orc", level=1, kind="basic", rolls=[roll, 50])
    assert result.cell == f"{rr:+}"


@example("arms-law.attack-open")
def test_an_attack_roll_goes_on_upward():
    assert duel({"attacks": {"broadsword": 0}}).attack("Ann", "Orc", rolls=[97, 99, 4]).total == 200


@pytest.mark.parametrize(
    ("weapon", "roll", "total", "at", "cell"),
    [
        pytest.param("rapier", 12, 63, 13, "2", id="arms-law.rapier"),
        pytest.param("short sword", 79, 141, 17, "10DP", id="arms-law.short-sword"),
        pytest.param("composite bow", 87, 157, 15, "22EP", id="arms-law.cap"),
        pytest.param("medium claw", 62, 132, 13, "13CP", id="arms-law.size-cap"),
    ],
)
def test_a_cell(weapon, roll, total, at, cell):
    game = duel({"attacks": {weapon: total - roll + 30}}, {"at": at, "db": 30})
    result = game.attack("Ann", "Orc", rolls=[roll])
    assert (result.total, result.cell) == (total, cell)


@example("arms-law.read-cell")
def test_reading_a_cell():
    game = duel()
    (critical,) = swing(game, cell="22EP", rolls=[50, 10]).criticals
    assert (critical.table, critical.column) == ("puncture", "E")
    assert game["Orc"].hits_taken == 22 + critical.hits


@example("arms-law.slaying")
def test_slaying_a_foe_of_ordinary_size():
    game = duel({"attacks": {"spear": {"ob": 80, "slaying": "orc"}}}, {"race": "Orc"})
    usual, slaying = swing(game, cell="22EP", rolls=[50, 96, 11]).criticals
    assert (usual.table, usual.column, usual.roll) == ("puncture", "E", 96)
    assert (slaying.table, slaying.column, slaying.roll, slaying.dies_in) == ("large", "slaying", 107, 6)


@example("arms-law.broadsword-fumble")
def test_a_one_handed_fumble():
    game = duel()
    assert game.attack("Ann", "Orc", rolls=[4], mod=-80).cell == "-"
    assert game.attack("Ann", "Orc", rolls=[3, 49]).cell == "F"
    assert (game["Ann"].hits_taken, game["Orc"].hits_taken) == (1, 0)


@example("arms-law.bear-fumble")
def test_an_animals_fumble():
    game = duel({"attacks": {"large claw": 80}})
    game.attack("Ann", "Orc", rolls=[2, 86])
    assert game["Ann"].stun == 2


@example("arms-law.axe-fumble")
def test_a_two_handed_fumble():
    game = duel({"attacks": {"battle axe": 80}})
    assert game.attack("Ann", "Orc", rolls=[6], mod=-80).cell == "-"
    assert game.attack("Ann", "Orc", rolls=[4, 83]).cell == "F"
    game.end_round()
    game.declare("Ann", parry=30)
    for _ in range(3):
        assert mods(swing(game, "Orc", "Ann"))["foe's parry"] == -30
        assert "lost the chance" in warnings(swing(game))
        game.end_round()
    assert not warnings(swing(game))


# Maneuvers


@pytest.mark.parametrize(
    ("roll", "difficulty", "bonus", "total", "outcome"),
    [
        pytest.param(54, "light", 20, 84, "partial success", id="rmss.examine"),
        pytest.param(37, "medium", 10, 47, "failure", id="rmss.disarm"),
    ],
)
def test_a_static_maneuver(roll, difficulty, bonus, total, outcome):
    result = duel().maneuver("Ann", difficulty=difficulty, bonus=bonus, rolls=[roll])
    assert (result.total, result.outcome) == (total, outcome)


@example("rmss.climb-share")
def test_a_share_of_a_climb():
    assert duel().maneuver("Ann", "climbing", feet=12, rolls=[70]).outcome == "50%, 5 ft"


@example("rmss.climb-chance")
def test_a_chance_of_a_climb():
    for second, passed in ((37, ("Ann",)), (60, ("Ann",)), (61, ())):
        assert duel().maneuver("Ann", "climbing", reading="chance", rolls=[80, second]).passed == passed


@example("rmss.drop")
def test_a_hard_landing_costs_next_rounds_activity():
    game = duel()
    assert game.maneuver("Ann", kind="moving", difficulty="light", reading="activity", rolls=[70]).passed
    game.end_round()
    assert mods(swing(game))["activity"] == -10


@example("rmss.chest-fall")
def test_a_fall():
    game = duel({"bonuses": {"Ag": 7}})
    assert game.maneuver("Ann", kind="moving", difficulty="very hard", rolls=[3, 62]).total == -38
    assert (game["Ann"].hits_taken, game["Ann"].penalty, game["Ann"].effects) == (15, -30, ("prone",))


@example("rmss.chest-half")
def test_half_way_through_a_maneuver():
    result = duel({"bonuses": {"Ag": 7}}).maneuver("Ann", kind="moving", difficulty="very hard", rolls=[72])
    assert (result.total, result.outcome) == (93, "50%")


# Dying


@example("rmss.dying")
def test_the_dying_count():
    game = duel({"hits": 34, "constitution": 90, "bonuses": {"Co": 5}, "soul": 12 + 6})
    ann = game["Ann"]
    game.wound("Ann", hits=33)
    assert ann.conscious
    game.wound("Ann", hits=1)
    assert not ann.conscious
    game.wound("Ann", hits=90)
    assert ann.dies_in is None
    game.wound("Ann", hits=1)
    assert ann.dies_in == 23
    end_rounds(game, 22)
    assert ann.alive
    game.end_round()
    assert not ann.alive
