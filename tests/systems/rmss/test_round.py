"""Initiative, orders, activity and movement."""

import pytest
from support.rmss import begin, duel, enter, fighter, mods, net, swing, turns, warnings

import rmwidgets as rm
from rmwidgets import rmss

# Initiative


@pytest.mark.parametrize(
    ("numbers", "prepare", "initiative"),
    [
        ({"bonuses": {"Qu": 3}}, lambda game: None, 13),
        ({"encumbrance": -24}, lambda game: None, 8),
        ({}, lambda game: game.effect("Ann", "surprised"), 6),
        ({}, lambda game: game.wound("Ann", hits=50), 10),
        ({}, lambda game: game.wound("Ann", hits=51), 6),
        ({}, lambda game: game.declare("Ann", snap="move 15", deliberate="move 20"), 7),
    ],
)
def test_initiative_modifiers(numbers, prepare, initiative):
    game = duel(numbers)
    prepare(game)
    assert begin(game, Ann=10).totals["Ann"] == initiative


def test_edges_between_two_who_have_declared_on_each_other():
    game = duel({"attacks": {"spear": 80}}, {"bonuses": {"St": 1}})
    game.declare("Ann", attack="Orc")
    game.declare("Orc", attack="Ann")
    assert begin(game, Ann=10).totals == {"Ann": 10 + 5 + 1, "Orc": 10 + 1 + 1}
    swing(game, "Orc", "Ann")
    game.end_round()
    game.declare("Orc", snap="move 5")
    assert begin(game, Ann=10).totals["Ann"] == 10 - 1 + 3


@pytest.mark.parametrize(("on", "order"), [(True, ["Orc", "Ann"]), (False, ["Ann", "Orc"])])
def test_the_initiative_ties_switch(on, order):
    game = duel(orc={"bonuses": {"Qu": 2}}, initiative_ties=on)
    begin(game, Ann=12, Orc=10)
    assert turns(game) == order


@pytest.mark.parametrize(("dice", "first"), [([10, 10, 30, 70], "Orc"), ([10, 10, 70, 30], "Ann")])
def test_a_tie_in_quickness_too_is_rolled_off(dice, first):
    assert duel().initiative(rolls=dice).outcome == f"{first} acts first"


def test_acting_out_of_turn_is_only_a_warning():
    game = duel()
    begin(game)
    assert warnings(swing(game, "Orc", "Ann", cell="5")) == "It is Ann's turn."
    assert game["Ann"].hits_taken == 5


def test_reinforcements_wait_for_the_end_of_the_phase():
    fight, game = rm.Encounter("Ford"), rm.Game(seed=1)
    fight.add(fighter("Ann"), side="party")
    fight.add(fighter("Orc"), side="raiders")
    fight.reserve(fighter("Wolf"), side="raiders", group="rear")
    game.start(fight)
    game.declare("Orc", phase="deliberate")
    begin(game)
    game.reinforce("rear", rolls=[20])
    assert turns(game) == ["Ann", "Wolf", "Orc"]


# Orders


@pytest.mark.parametrize(
    ("on", "order", "modifier"), [(True, ["Orc", "Ann"], -20), (False, ["Ann", "Orc"], 0)]
)
def test_the_phases_switch(on, order, modifier):
    game = duel(phases=on)
    game.declare("Orc", phase="snap")
    begin(game)
    assert turns(game) == order
    assert net(swing(game, "Orc", "Ann")) == 80 + modifier


def test_orders_stand_and_only_what_is_said_changes():
    game = duel()
    game.declare("Ann", attack="Orc", parry=30, snap="draw")
    game.end_round()
    assert game.declare("Ann", phase="deliberate").outcome == "Orc, parry 30, deliberate"
    assert game.declare("Ann", clear=True).outcome == "none"


def test_blanks_clear_orders():
    game = duel({"spells": {"Light": {"level": 1}}})
    said = {"attack": "Orc", "weapon": "broadsword", "style": "react", "phase": "snap", "pace": "run"}
    game.declare("Ann", **said, activity=80, parry=20, normal="draw")
    assert game.declare("Ann", **dict.fromkeys(said, ""), activity=0, parry=0, normal="").outcome == "none"
    game.declare("Ann", cast="Light")
    assert game.declare("Ann", cast="").outcome == "none"
    game.declare("Ann", action="none")
    assert game.declare("Ann", action="").outcome == "none"
    assert net(swing(game)) == 80


def test_orders_for_a_kind_reach_its_numbered_members_alone(game):
    game.add(fighter("Orc chief"), side="raiders")
    game.declare("orc", attack="Brenna")
    assert ["full" in mods(swing(game, name, "Brenna")) for name in ("Orc 3", "Orc chief")] == [True, False]


@pytest.mark.parametrize(
    ("orders", "warning"),
    [
        ({"snap": "change weapons"}, "has declared 110% of a round"),
        ({"parry": 81}, "parries with more than an OB of 80"),
        ({"normal": "draw", "phase": "normal"}, "has two normal actions"),
        ({"snap": "move 25"}, "may move 20% as a snap action"),
        ({"action": "none", "missile_parry": 10}, "needs a shield or cover to parry a missile"),
        ({"attack": "Orc", "style": "press"}, "can press only an adjacent foe"),
    ],
)
def test_orders_that_break_a_rule(orders, warning):
    assert warnings(duel(hexes=("0101", "0109")).declare("Ann", **orders)) == f"Ann {warning}."


@pytest.mark.parametrize(
    "orders", [{"attack": "Elf"}, {"snap": "juggle"}, {"attack": "Orc", "cast": "Light"}]
)
def test_orders_that_cannot_be_understood(orders):
    with pytest.raises(rm.RulesError):
        duel().declare("Ann", **orders)


def test_a_utility_spell_declared_on_someone_who_has_left_is_still_offered():
    game = duel({"level": 10, "spells": {"Light": {"level": 1}}})
    game.add(fighter("Bo"), side="party")
    game.declare("Ann", cast="Light", target="Bo")
    game.remove("Bo")
    begin(game)
    assert enter(game, 50).outcome == "cast"


# Activity


@pytest.mark.parametrize(
    ("what", "activity"),
    [
        ("shift weapon", 10),
        ("draw", 20),
        ("disengage", 25),
        ("pick up", 30),
        ("concentrate", 50),
        ("drop item", 0),
    ],
)
def test_usual_actions(what, activity):
    game = duel()
    game.act("Ann", what)
    assert game["Ann"].activity == activity


@pytest.mark.parametrize(
    ("start", "end", "effect"), [("drop fast", "stand up", "prone"), ("mount", "dismount fast", "mounted")]
)
def test_actions_that_change_posture(start, end, effect):
    game = duel()
    game.act("Ann", start)
    assert game["Ann"].effects == (effect,)
    game.act("Ann", end)
    assert game["Ann"].effects == ()


def test_more_than_a_round_is_a_warning():
    game = duel()
    swing(game)
    assert warnings(game.act("Ann", "draw")) == "That makes 120% of Ann's round."


def test_an_unusual_action_needs_its_activity():
    with pytest.raises(rm.RulesError, match="how much of the round"):
        duel().act("Ann", "juggle")


@pytest.mark.parametrize(("bow", "rounds"), [("short bow", 2), ("long bow", 3), ("composite bow", 3)])
def test_stringing_a_bow_takes_rounds(bow, rounds):
    game, outcomes = duel(), []
    game.declare("Ann", action="none", normal=f"string {bow}")
    for _ in range(rounds):
        begin(game)
        outcomes.append(game.answer().outcome)
        game.end_round()
    assert outcomes[-2:] == ["100%, 100% to go", "100%, done"]
    begin(game)
    assert turns(game) == ["Orc"]


def test_a_held_action_keeps_and_leaves_little_movement():
    game = duel(hexes=("0505", "0510"))
    game.declare("Ann", snap="draw")
    begin(game)
    game.hold("Ann")
    assert turns(game) == ["Orc"]
    begin(game, Orc=20)
    assert warnings(game.move("Ann", feet=15, pace="walk")) == "Ann may move 20% now."
    game.undo()
    assert "Ann has been waiting, and may intercept" in repr(game.move("Orc", "0507"))
    result = swing(game)
    assert (net(result), warnings(result)) == (80, "")


def test_a_melee_after_a_cancel_is_plain_deliberate_and_without_parry():
    game = duel()
    game.add(fighter("Wolf"))
    game.declare("Ann", attack="Orc", style="full", parry=30)
    game.cancel("Ann")
    assert "foe's parry" not in mods(swing(game, "Orc", "Ann"))
    result = swing(game, target="Wolf")
    assert (mods(result), warnings(result)) == ({"OB": 80, "cancelled": -40, "deliberate": 10}, "")


def test_a_cancel_leaves_one_action():
    game = duel()
    game.cancel("Ann")
    assert mods(game.maneuver("Ann", rolls=[50])) == {"cancelled": -40, "deliberate": 10}
    assert "may move 0%" in warnings(game.move("Ann", feet=5))
    assert "After a cancel" in warnings(swing(game))
    assert "already cancelled" in warnings(game.cancel("Ann"))


@pytest.mark.parametrize(("spent", "outcome"), [(40, "may move 50%"), (41, "may move 10%")])
def test_sixty_percent_is_a_large_cancel(spent, outcome):
    game = duel()
    game.act("Ann", "shout", activity=spent)
    assert game.cancel("Ann").outcome.startswith(outcome)


def test_cancelling_nothing():
    game = duel()
    swing(game)
    assert "nothing left to cancel" in warnings(game.cancel("Ann"))


def test_haste_gives_a_second_attack_on_what_is_left():
    game = duel()
    game.effect("Ann", "haste")
    game.move("Ann", feet=25, pace="walk")
    first, second = swing(game), swing(game)
    assert (net(first), warnings(first)) == (80, "")
    assert mods(second) == {"OB": 80, "activity": -50, "deliberate": 10}
    assert "it needs 60%" in warnings(second)


def test_spare_haste_is_movement():
    game = duel()
    game.effect("Ann", "haste")
    swing(game)
    assert not warnings(game.move("Ann", feet=25))


def test_haste_that_comes_late_starts_next_round():
    game = duel()
    swing(game)
    game.effect("Ann", "haste", rounds=1)
    assert "already attacked" in warnings(swing(game))
    game.end_round()
    begin(game)
    assert turns(game) == ["Ann", "Orc", "Ann"]
    assert game["Ann"].effects == ()


def test_haste_doubles_bleeding_and_exhaustion():
    game = duel(exhaustion=True)
    game.wound("Ann", bleed=3)
    game.end_round()
    game.effect("Ann", "haste", rounds=1)
    swing(game)
    game.end_round()
    assert (game["Ann"].hits_taken, game["Ann"].exhaustion_spent) == (6, 1)


def test_the_surprised_have_one_deliberate_action_and_no_parry():
    game = duel({"db": 15, "bonuses": {"Qu": 5}})
    game.declare("Ann", snap="draw", parry=30)
    game.effect("Ann", "haste")
    game.alertness("Ann", rolls=[50])
    begin(game, Ann=20)
    assert mods(swing(game, "Orc", "Ann")) == {"OB": 80, "surprise": 20, "DB": -15, "unaware": 15}
    assert mods(swing(game)) == {"OB": 80, "deliberate": 10}
    assert turns(game) == []
    assert game["Ann"].effects == ("haste",)


def test_a_failed_orientation_loses_the_round():
    game = duel()
    game.orient("Ann", difficulty="absurd", rolls=[10])
    begin(game)
    assert (turns(game), game["Ann"].hits_taken) == (["Orc"], 0)


def test_orientation_late_in_a_round_is_for_the_next():
    game = duel()
    swing(game)
    assert game.orient("Ann", rolls=[90]).outcome == "Ann has 70% of next round"


def test_a_mount_that_is_not_controlled():
    game = duel()
    game.declare("Ann", snap="control mount")
    begin(game)
    result = enter(game, 40)
    assert (result.total, game["Ann"].activity) == (40 - 20, 20)
    assert "not under control" in repr(result)


# Movement


def test_a_drag_is_free_until_initiative_is_rolled():
    game = duel(hexes=("0101", "0120"))
    assert game.move("Ann", "0105").outcome == "20 ft"
    begin(game)
    assert game.move("Ann", "0107").outcome == "10 ft, run, 10%"
    assert game.move("Ann", "0109", spend=False).outcome == "10 ft"
    assert (game["Ann"].activity, game["Ann"].hex, game["Ann"].facing) == (10, "0109", "S")


@pytest.mark.parametrize(("phase", "limit"), [("snap", 20), ("normal", 50), ("deliberate", 80)])
def test_each_phase_limits_movement(phase, limit):
    game = duel({"move": 100})
    game.declare("Ann", action="none", pace="walk", **{phase: "move"})
    assert not warnings(game.move("Ann", feet=limit))
    game.undo()
    assert warnings(game.move("Ann", feet=limit + 1)) == f"Ann may move {limit}% now."


def test_what_is_left_moves_at_the_end_of_the_round():
    game = duel()
    begin(game)
    game.next()
    game.next()
    assert not warnings(game.move("Ann", feet=40, pace="walk"))


def test_the_skill_of_a_pace_roll():
    numbers = {"encumbrance": -24, "bonuses": {"Ag": 4}, "skills": {"distance running": 10, "sprinting": 30}}
    assert mods(duel(numbers).move("Ann", feet=10, pace="run", rolls=[50])) == {"running": 12}
    assert mods(duel(numbers).move("Ann", feet=10, pace="sprint", rolls=[50])) == {"sprinting": 30}
    assert "too laden" in warnings(duel(numbers).move("Ann", feet=10, pace="dash"))


def test_a_failed_pace_roll_loses_the_round():
    game = duel()
    game.move("Ann", feet=10, pace="dash", rolls=[1, 60])
    assert game["Ann"].activity == 100


@pytest.mark.parametrize(("load", "penalty"), [(0, 0), (15, 0), (15.1, -8), (30, -8), (31, -16)])
def test_encumbrance_steps(load, penalty):
    assert rmss.encumbrance(load, 150) == penalty


def test_the_calculators_refuse_nonsense():
    for call in (lambda: rmss.encumbrance(1, 0), lambda: rmss.quickness_db(1, at=21)):
        with pytest.raises(rm.RulesError):
            call()


# Exhaustion


@pytest.mark.parametrize(("on", "spent"), [(True, 1), (False, 0)])
def test_the_exhaustion_switch(on, spent):
    game = duel(exhaustion=on)
    for _ in range(2):
        swing(game)
        game.end_round()
    assert game["Ann"].exhaustion_spent == spent


@pytest.mark.parametrize(
    ("points", "penalty"), [(10, 0), (11, -5), (21, -15), (31, -30), (37, -60), (40, -100)]
)
def test_exhaustion_penalties(points, penalty):
    game = duel({"move": 100}, exhaustion=True)
    game.move("Ann", feet=500, pace="dash", rolls=[80])
    game.end_round()
    game.heal("Ann", exhaustion=50 - points)
    assert net(swing(game)) == 80 + penalty


def test_a_pace_that_cannot_be_kept_up_for_a_round():
    assert "too tired" in warnings(duel(exhaustion=True).move("Ann", feet=10, pace="dash", rolls=[80]))


def test_exhaustion_and_breakage_start_off():
    assert [name for name, on in rm.Game().switches.items() if not on] == ["morale", "exhaustion", "breakage"]


def test_enter_closes_in_for_either_side():
    game = duel(hexes=("0505", "0510"))
    game.initiative(rolls={"Orc": 20, "Ann": 2})
    game.answer()
    assert (game["Orc"].hex, game["Orc"].activity) == ("0506", 20)
    blow = game.answer(10)
    assert (blow.total, blow.rulings) == (10 + 80 - 20, ())

    game = duel(hexes=("0505", "0510"))
    game.initiative(rolls={"Orc": 2, "Ann": 20})
    assert not game.answer().rulings
    assert game["Ann"].hex == "0509"


def test_one_who_arrives_too_late_to_strike_passes():
    game = duel(hexes=("0505", "0524"))
    game.initiative(rolls={"Orc": 20, "Ann": 2})
    for _ in range(3):
        game.answer()
    assert list(game.log.to_pandas().action[-3:]) == ["move", "move", "next"]
    assert (game["Orc"].hex, game["Orc"].activity) == ("0506", 90)
