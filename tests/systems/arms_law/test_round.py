"""The phases, initiative points, and what one action leaves for another."""

import pytest
from support.arms_law import BOW, duel, join, slots
from support.rmss import end_rounds, enter, mods, swing, warnings

import rmwidgets as rm

MAGE = {
    "pp": 20,
    "spells": {
        "shock bolt": {"level": 2, "kind": "directed", "ob": 40},
        "sleep": {"level": 1, "kind": "basic"},
    },
}


def test_actions_come_by_kind_and_then_by_points():
    game = duel()
    join(game, "Archer", **BOW)
    join(game, "Slinger", attacks={"sling": 40})
    join(game, "Late", **BOW)
    join(game, "Mage", **MAGE)
    game.declare("Mage", cast="shock bolt")
    game.declare("Late", phase="fire B")
    game.initiative()
    assert slots(game) == [
        "spell: Mage",
        "fire A: Archer, Slinger",
        "move: Late",
        "fire B: Late",
        "melee: Ann",
        "melee: Orc",
    ]
    assert "Mage has yet to act in the spell phase" in warnings(swing(game))


@pytest.mark.parametrize(
    ("ann", "points"),
    [
        ({}, 0),
        ({"bonuses": {"St": 5}}, 10),
        ({"attacks": {"two-handed sword": 80}}, -10 + 10),
        ({"attacks": {"spear": 80}}, 40 + 10),
        ({"attacks": {"rapier": 80}, "shield": 20}, 10 - 10),
        ({"attacks": {"dagger": 80}, "shield": 20}, -10),
        ({"encumbrance": -10}, -40),
        (BOW, -30),
    ],
)
def test_initiative_points(ann, points):
    assert duel(ann).initiative().totals["Ann"] == 70 + 30 + points


def test_a_pole_arm_is_slow_once_the_foe_has_closed():
    game = duel({"attacks": {"spear": 80}})
    swing(game)
    game.end_round()
    assert game.initiative().totals["Ann"] == 100 - 20 + 10


def test_moving_costs_initiative_and_ob_and_too_much_costs_the_attack():
    game = duel()
    game.initiative()
    game.move("Ann", feet=21)
    assert (game["Ann"].initiative, slots(game)) == (100 - 21, ["melee: Orc", "melee: Ann"])
    game.move("Orc", feet=51)
    assert slots(game) == ["melee: Ann"]
    assert mods(swing(game))["moved"] == -25
    assert "49% of the round left" in warnings(swing(game, "Orc", "Ann"))


def test_initiative_dice():
    game = duel()
    with pytest.raises(rm.RulesError, match="initiative dice"):
        game.initiative(rolls={"Ann": 5})
    game.switch(initiative_dice=True)
    assert game.initiative(rolls={"Ann": 3, "Orc": 30}, dice=3).totals == {"Ann": 103, "Orc": 110}
    game.edit("Ann", initiative=111)
    assert slots(game) == ["melee: Ann", "melee: Orc"]


def test_shots_of_one_phase_are_simultaneous():
    game = duel(BOW, BOW)
    game.initiative()
    swing(game, cell="200")
    assert not game["Orc"].alive and slots(game) == ["fire A: Orc"]
    result = swing(game, "Orc", "Ann")
    assert (mods(result), warnings(result)) == ({"OB": 80}, "")


def test_a_shot_in_fire_a_stops_one_in_fire_b_and_a_blow_stops_a_blow():
    for numbers in (BOW, None):
        game = duel(numbers, numbers)
        game.declare("Orc", phase="fire B")
        game.initiative()
        swing(game, cell="120")
        assert slots(game) == []


def test_spells_are_simultaneous():
    game = duel(MAGE, MAGE)
    game.declare("all", cast="shock bolt")
    game.initiative()
    game.cast("Ann", "shock bolt", "Orc", rolls=[90, 80], mod=100)
    game.wound("Orc", hits=101)
    assert slots(game) == ["spell: Orc"]
    result = game.cast("Orc", "shock bolt", "Ann", rolls=[10])
    assert (mods(result), warnings(result), game["Orc"].pp_spent) == ({"OB": 40}, "", 2)
    assert "25% of the round left" in warnings(swing(game))


def test_second_blows_follow_all_first_ones_on_fresh_totals():
    game = duel({"attacks": {"broadsword": 80, "dagger": 50}})
    game.declare("Ann", second_weapon="dagger")
    game.effect("Orc", "haste")
    game.initiative()
    assert slots(game) == ["melee: Ann", "melee: Orc", "melee: Ann", "melee: Orc"]
    swing(game)
    swing(game, "Orc", "Ann", cell="51")
    assert slots(game) == ["melee: Orc", "melee: Ann"]
    assert not warnings(swing(game, "Orc", "Ann"))
    result = swing(game)
    assert (mods(result), warnings(result)) == ({"OB": 50, "off hand": -20, "hurt": -20}, "")
    assert "already attacked" in warnings(swing(game))


def test_throw_and_melee():
    game = duel({"attacks": {"broadsword": 80, "thrown dagger": 50}})
    game.declare("Ann", second_weapon="thrown dagger")
    game.initiative()
    thrown, blow = swing(game), swing(game)
    assert (thrown.total, blow.total, warnings(thrown) + warnings(blow)) == (50 + 40, 50 + 60, "")


def test_a_throw_from_each_hand_or_a_self_loading_bow_uses_both_fire_phases():
    game = duel({"attacks": {"thrown dagger": 50}}, {"attacks": {"short bow": {"ob": 50, "reload": 0}}})
    game.declare("Ann", second_weapon="thrown dagger")
    game.initiative()
    assert slots(game) == ["fire A: Ann, Orc", "fire B: Ann, Orc"]


def test_a_held_shot_keeps_limits_movement_and_comes_first():
    game = duel(BOW, BOW)
    game.hold("Ann", target="Orc")
    game.end_round()
    game.initiative()
    assert slots(game) == ["fire A: Orc"]
    assert "may move 25%" in warnings(game.move("Ann", feet=30, pace="walk"))
    game.undo()
    assert not warnings(swing(game, cell="120"))
    assert slots(game) == []


def test_nobody_shoots_twice_in_a_phase():
    game = duel({"attacks": {"thrown dagger": 50}}, BOW)
    game.declare("Ann", second_weapon="thrown dagger", phase="fire B")
    swing(game)
    assert "already attacked in the fire B phase" in warnings(swing(game))


def test_a_cancel_leaves_something_lesser_in_its_own_phase():
    game = duel(MAGE)
    game.declare("Ann", cast="sleep")
    game.initiative()
    game.cancel("Ann")
    game.cancel("Orc")
    assert slots(game) == ["move: Orc", "melee: Ann"]
    assert "may move 50%" in warnings(game.move("Orc", feet=30, pace="walk"))
    assert mods(swing(game))["cancelled"] == -30


def test_a_failed_final_orientation_costs_the_next_round():
    game = duel()
    game.orient("Ann", phase="final", difficulty="very hard")
    game.initiative()
    game.next()
    game.next()
    assert slots(game) == ["final: Ann"]
    assert enter(game, 71, 99).outcome == "Ann loses the next round"
    game.end_round()
    game.initiative()
    assert slots(game) == ["melee: Orc"]


def test_a_lone_success_wins_a_conflict():
    easy = {"difficulty": "routine", "other_difficulty": "routine"}
    assert duel().conflict("Ann", "Orc", rolls=[6, 90], **easy).outcome == "Orc wins"
    assert "GM to judge" in duel().conflict("Ann", "Orc", rolls=[90, 90], **easy).outcome


def test_haste_gives_each_wound_one_chance_to_bleed():
    bleeding = []
    for seed in range(12):
        game = rm.Game(system="arms_law", seed=seed)
        join(game, "Orc")
        game.wound("Orc", penalty=10)
        game.effect("Orc", "haste")
        game.end_round()
        bleeding.append(game["Orc"].bleed)
        end_rounds(game, 5)
        assert (game["Orc"].bleed, game["Orc"].hits_taken) == (bleeding[-1], 10 * bleeding[-1])
    assert set(bleeding) == {0, 1}


@pytest.mark.parametrize("hexes", [(None, None), ("0101", "0118")])
def test_enter_alone_fights_to_the_end_and_breaks_no_rule(hexes):
    game = duel(
        {"attacks": {"light crossbow": 70, "mace": 80}}, {"attacks": "60MBi70/50MCl30/70LGr<"}, hexes=hexes
    )
    for _ in range(400):
        result = enter(game)
        assert not result.rulings, result
        if not (game["Ann"].conscious and game["Orc"].conscious):
            return
    pytest.fail("Nobody won.")


def test_enter_closes_the_distance_and_a_pole_arm_stops_short():
    for weapon, feet in (("broadsword", 25), ("spear", 20)):
        game = duel({"attacks": {weapon: 80}}, hexes=("0101", "0107"))
        game.initiative()
        assert enter(game).outcome == f"{feet} ft, run, {feet}%"
        assert ("move: Orc" in slots(game)) == (weapon == "spear")


def test_a_newcomer_takes_only_the_phases_that_are_left():
    game = duel()
    game.initiative()
    game.move("Ann", feet=5)
    join(game, "Archer", **BOW)
    game.declare("Orc", action="prepare")
    assert slots(game) == ["fire B: Archer", "melee: Ann"]


def test_a_tie_between_foes_goes_either_way():
    game, first = duel({"quickness": 50}), set()
    game.declare("Ann", attack="Orc")
    game.declare("Orc", attack="Ann")
    for _ in range(12):
        game.initiative()
        first.add(slots(game)[0])
        game.end_round()
    assert first == {"melee: Ann", "melee: Orc"}
