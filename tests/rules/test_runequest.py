import pytest
from rules.ring import enter

import rmwidgets as rm


def duel(ann=None, troll=None):
    """Each has 12 hit points, no damage bonus, and a broadsword at 60%."""
    game = rm.Game(system="runequest", seed=1)
    for name, side, numbers in (("Ann", "party", ann), ("Troll", "foes", troll)):
        numbers = {"constitution": 14, "attacks": {"broadsword": 60}, **(numbers or {})}
        game.add(rm.Combatant(name, system="runequest", **numbers), side=side)
    return game


@pytest.mark.parametrize(
    ("skill", "roll", "level"),
    [
        (60, 3, "critical"),
        (60, 4, "special"),
        (60, 12, "special"),
        (60, 13, "success"),
        (60, 60, "success"),
        (60, 61, "failure"),
        (63, 13, "special"),
        (62, 13, "success"),
        (50, 3, "critical"),
        (49, 3, "special"),
        (10, 1, "critical"),
        (9, 1, "special"),
        (0, 1, "success"),
        (0, 2, "failure"),
        (120, 95, "success"),
        (120, 96, "failure"),
        (5, 96, "failure"),
        (49, 97, "fumble"),
        (50, 97, "failure"),
        (64, 98, "fumble"),
        (65, 98, "failure"),
        (79, 99, "fumble"),
        (80, 99, "failure"),
        (200, "00", "fumble"),
    ],
)
def test_levels_of_success(skill, roll, level):
    assert duel({"attacks": {"broadsword": skill}}).attack("Ann", "Troll", rolls=[roll]).cell == level


@pytest.mark.parametrize(
    ("defense", "rolls", "outcome"),
    [
        ("none", [50, 1, 3], "success, 2 to the right leg"),
        ("none", [10, 13, 2], "special, 4 to the right arm, right arm disabled"),
        ("none", [2, 12], "critical, 9 to the chest, chest disabled, down"),
        ("parry", [50, 60, 20, 8], "success, 0 to the head"),
        ("parry", [50, 61, 20, 2], "success, 1 to the head"),
        ("dodge", [50, 40], "dodged"),
        ("dodge", [10, 40, 9, 1], "special, 2 to the abdomen"),
        ("dodge", [10, 8], "dodged"),
        (None, [61], "miss"),
    ],
)
def test_a_blow(defense, rolls, outcome):
    game = duel(troll={"armor": 2, "dodge": 40})
    assert game.attack("Ann", "Troll", defense=defense, rolls=rolls).outcome == outcome


@pytest.mark.parametrize(
    ("strength", "weapon", "taken"),
    [(2, "broadsword", 2), (14, "broadsword", 4), (15, "broadsword", 6), (15, "self bow", 4)],
)
def test_the_damage_bonus(strength, weapon, taken):
    game = duel({"strength": strength, "attacks": {weapon: 60}})
    game.attack("Ann", "Troll", defense="none", rolls=[50, 1, 3, 2])
    assert game["Troll"].wounds == {"right leg": taken}


@pytest.mark.parametrize(("strength", "dice"), [(46, "+2d6"), (47, "+3d6"), (62, "+3d6"), (63, "+4d6")])
def test_the_damage_bonus_past_the_table(strength, dice):
    assert dice in repr(duel({"strength": strength}).attack("Ann", "Troll", defense="none", rolls=[50]))


def test_a_cell_takes_the_better_defense_and_nothing_parries_an_arrow():
    game = duel({"attacks": {"broadsword": 60, "self bow": 60}}, {"dodge": 30})
    assert "Troll's parry" in repr(game.attack("Ann", "Troll", rolls=[50, 10]))
    assert "Troll's dodge" in repr(game.attack("Ann", "Troll", "self bow", rolls=[50, 10]))
    assert (
        "Troll cannot parry this."
        in game.attack("Ann", "Troll", "self bow", defense="parry", rolls=[50]).rulings
    )


@pytest.mark.parametrize(
    ("damage", "state"), [(11, (True, True)), (12, (False, True)), (23, (False, True)), (24, (False, False))]
)
def test_total_hit_points(damage, state):
    game = duel({"constitution": 13})
    game.wound("Ann", hits=damage)
    assert (game["Ann"].hits, game["Ann"].conscious, game["Ann"].alive) == (12, *state)


@pytest.mark.parametrize(
    ("troll", "order"),
    [
        ({"size": 16}, ["Troll", "Ann"]),
        ({"dexterity": 11}, ["Troll", "Ann"]),
        ({"attacks": {"dagger": 60}, "dexterity": 15}, ["Ann", "Troll"]),
    ],
)
def test_blows_come_by_strike_rank_and_then_dexterity(troll, order):
    game = duel(troll=troll)
    for _ in order:
        game.next()
    assert list(game.log.to_pandas().summary[-2:]) == [f"{name} passes" for name in order]
    game.next()
    assert game.round == 2


def test_a_move_beyond_mv_is_a_warning():
    game = duel()
    game.move("Ann", "0101")
    assert game.move("Ann", "0105").rulings == ()
    assert game.move("Ann", "0110").rulings == ("Ann has a move of 4 m.",)


def test_a_waiting_blow_keeps_its_chance():
    game = duel()
    game.answer(50)
    assert game.waiting == "Troll's answer"
    game.edit("Ann", **{"attacks.broadsword": 10})
    assert enter(game, "none").cell == "success"
