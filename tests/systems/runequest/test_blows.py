import pytest
from support.rmss import enter, mods, net
from support.runequest import duel, fighter, hit, miss, offered

import rmwidgets as rm
from rmwidgets import runequest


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
    assert runequest.success_level(int(roll) or 100, skill=skill) == level


@pytest.mark.parametrize(
    ("defense", "rolls", "outcome"),
    [
        ("none", [50, 1, 3], "success, 2 to the right leg"),
        ("none", [10, 13, 2], "special, 4 to the right arm, right arm disabled"),
        ("none", [2, 12], "critical, 9 to the chest, chest disabled, down"),
        ("parry", [50, 60, 20, 8], "parried, and nothing reaches the head"),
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


@pytest.mark.parametrize(
    ("damage", "state"), [(11, (True, True)), (12, (False, True)), (23, (False, True)), (24, (False, False))]
)
def test_total_hit_points(damage, state):
    game = duel({"constitution": 13})
    game.wound("Ann", hits=damage)
    assert (game["Ann"].hits, game["Ann"].conscious, game["Ann"].alive) == (12, *state)


def test_a_cell_takes_the_better_defense():
    assert "Troll's parry" in repr(duel(troll={"dodge": 30}).attack("Ann", "Troll", rolls=[50, 10]))
    assert "Troll's dodge" in repr(duel(troll={"dodge": 70}).attack("Ann", "Troll", rolls=[50, 10]))


def test_only_a_shield_parries_an_arrow():
    archer = {"attacks": {"self bow": 60}}
    assert "Troll's parry" not in repr(duel(archer).attack("Ann", "Troll", rolls=[50]))
    assert duel(archer).attack("Ann", "Troll", defense="parry", rolls=[50]).rulings == (
        "Troll cannot parry this.",
    )
    shielded = duel(archer, {"shield": "kite shield", "parry": 50})
    assert shielded.attack("Ann", "Troll", rolls=[50, 50, 1, 6]).outcome.startswith("parried, and nothing")


def test_a_parry_stops_the_weapons_points_and_a_critical_one_everything():
    maul = {"attacks": {"maul": {"skill": 60, "damage": "20"}}}
    assert hit(duel(maul), 50, 1, defense="parry").outcome.startswith("success, 8 to the right leg")
    assert hit(duel(maul), 3, defense="parry").outcome == "parried"


def test_a_shield_is_no_use_with_two_hands_on_the_weapon():
    troll = {"shield": "buckler", "attacks": {"greatsword": 50}}
    assert "greatsword parry 50" in repr(hit(duel(troll=troll), 20, defense="parry"))


@pytest.mark.parametrize(
    ("style", "further", "chances"),
    [
        ("attack and defend", False, [60]),
        ("attack and defend", True, [60, 40, 20]),
        ("all-out defense", False, [60, 60]),
        ("all-out attack", True, []),
        ("attack only", False, []),
    ],
)
def test_defenses_are_actions(style, further, chances):
    game = duel({"attacks": {"pin": {"skill": 60, "damage": "0"}}}, further_defenses=further)
    game.declare("Troll", style=style)
    cards = "".join(repr(game.attack("Ann", "Troll", rolls=[30, 15])) for _ in range(3))
    assert [int(each[:2]) for each in cards.split("parry: 15 against ")[1:]] == chances


def test_a_standing_answer_is_not_asked_for():
    game = duel(troll={"dodge": 20})
    game.declare("Troll", defense="dodge")
    game.answer(50)
    assert game.waiting == "Troll's dodge"


def test_a_waiting_blow_keeps_its_chance():
    game = duel(troll={"dodge": 20})
    game.answer(50)
    assert game.waiting == "Troll's answer"
    game.edit("Ann", **{"attacks.broadsword": 10})
    assert enter(game, "none").cell == "success"


@pytest.mark.parametrize(
    ("weapon", "prone", "taken"),
    [("broadsword", True, 4), ("javelin", False, 3), ("javelin", True, 1), ("sling", False, 1)],
)
def test_half_the_damage_bonus_if_thrown_or_lying_down_and_none_if_both(weapon, prone, taken):
    game = duel({"strength": 15, "attacks": {weapon: 60}})
    if prone:
        game.effect("Ann", "prone")
    hit(game, 12, 1, 3)
    assert game["Troll"].wounds == {"chest": taken}


def test_armor_by_name_by_location_and_by_magic():
    game = duel(troll={"armor": {"chest": "ringmail", "head": 1}})
    game.cast("Troll", "protection", points=2, armor=2, rolls=[20])
    assert [hit(game, d20, 8).outcome.split(", ")[1] for d20 in (12, 13)] == [
        "2 to the chest",
        "7 to the right arm",
    ]
    with pytest.raises(rm.RulesError, match="Did you mean 'chainmail'"):
        game.add(fighter("Knight", armor="chain male"))


def test_an_override_takes_armor_away():
    assert hit(duel(troll={"armor": 5}), 12, 2, override={"armor": 0}).outcome == "success, 3 to the chest"


@pytest.mark.parametrize("size", [1, 10, 40, 200])
def test_the_locations_add_up_to_more_than_the_total(size):
    game = duel({"size": size})
    places = ["head", "chest", "abdomen", "left arm", "right arm", "left leg", "right leg"]
    limbs = game._engine.rules.sheet(game._engine.state, game.tables._library, "Ann")[0].body
    assert sorted(limb.place for limb in limbs) == sorted(places)
    assert sum(int(limb.text.split("/")[1]) for limb in limbs) > game["Ann"].hits


def test_small_wounds_add_up():
    game = duel()
    for place in ("head", "chest", "abdomen", "left leg"):
        result = game.wound("Troll", hits=3, location=place)
    assert (result.outcome, result._card.facts.down) == ("3 to the left leg, down", ["Troll"])
    assert game.wound("Troll", hits=12)._card.facts.dead == ["Troll"]


def test_a_lost_leg_fells_and_a_lost_arm_changes_hands():
    game = duel({"shield": "buckler"}, {"dodge": 90})
    assert game.wound("Troll", hits=4, location="left leg").outcome.endswith("left leg disabled, falls")
    game.wound("Ann", hits=3, location="right arm")
    blow = game.attack("Ann", "Troll", rolls=[50, 20])
    assert mods(blow) == {"broadsword": 60, "off hand": -30, "target prone": 20}
    assert "Troll's dodge" not in repr(blow)
    assert (game["Troll"].move, mods(miss(game, "Troll", "Ann"))["attacker prone"]) == (1, -20)


def test_a_quadruped_stands_on_three_legs():
    game = duel(troll={"quadruped": True, "attacks": {"bite": 50}})
    assert "falls" not in game.wound("Troll", hits=3, location="left arm").outcome
    assert "falls" in game.wound("Troll", hits=4, location="left leg").outcome


def test_a_two_handed_weapon_gives_way_to_the_next():
    game = duel({"attacks": {"greatsword": 60, "dagger": 40}})
    game.wound("Ann", hits=3, location="left arm")
    assert miss(game)._card.facts.weapon == "dagger"
    assert "Ann's greatsword needs both arms." in miss(game, weapon="greatsword").rulings


@pytest.mark.parametrize(
    ("place", "hits", "severe", "state"),
    [
        ("head", 8, False, (False, True)),
        ("head", 7, True, (False, True)),
        ("head", 8, True, (False, False)),
        ("left arm", 6, False, (True, True)),
        ("left arm", 6, True, (False, True)),
    ],
)
def test_severe_wounds(place, hits, severe, state):
    game = duel(severe_wounds=severe)
    game.wound("Ann", hits=hits, location=place)
    assert (game["Ann"].conscious, game["Ann"].alive) == state


def test_healing_takes_the_worst_first():
    game = duel()
    game.wound("Ann", hits=5, location="chest")
    game.wound("Ann", hits=1, location="head")
    assert game.heal("Ann", hits=2).outcome == "2 healed, back in the fight"
    game.heal("Ann", hits=9, location="head")
    assert game["Ann"].wounds == {"chest": 3}


@pytest.mark.parametrize(
    ("rolls", "outcome", "next_up"),
    [
        ([5], "no parry for 1 round", "Ann → Troll, broadsword"),
        ([15], "no attack for 1 round", "Troll → Ann, broadsword"),
        ([25, 2], "hampered for 2 rounds", "Ann → Troll, broadsword"),
        ([40], "prone", "Ann"),
        ([50], "dropped broadsword", "Ann"),
        ([80], "broken broadsword", "Troll → Ann, broadsword"),
        ([90, 12, 2], "Ann takes 3 to the chest", "Ann → Troll, broadsword"),
    ],
)
def test_fumbles(rolls, outcome, next_up):
    game = duel({"dexterity": 11})
    result = game.attack("Ann", "Troll", rolls=[100, *rolls])
    assert result.outcome == f"fumble, {outcome}"
    assert [line.kind for line in result._card.lines].count("text") == 1
    game.end_round()
    assert offered(game) == next_up


@pytest.mark.parametrize("roll", [40, 50])
def test_enter_gets_up_or_picks_up(roll):
    game = duel({"dexterity": 11})
    game.attack("Ann", "Troll", rolls=[100, roll])
    game.end_round()
    game.answer()
    assert (game["Ann"].effects, offered(game)) == ((), "Troll → Ann, broadsword")


def test_a_fumble_may_hit_a_friend_or_spoil_a_parry():
    game = duel()
    game.add(fighter("Bo", armor=1), side="party")
    game.attack("Ann", "Troll", rolls=[100, 90, 12, 3])
    assert game["Bo"].wounds == {"chest": 3}
    hit(game, 100, 80, 1, 1, defense="parry")
    assert (game["Troll"].effects, game["Troll"].wounds) == (("dropped broadsword",), {"right leg": 2})


@pytest.mark.parametrize(("meters", "chance", "fine"), [(90, 60, True), (91, 30, True), (121, 30, False)])
def test_range(meters, chance, fine):
    shot = miss(duel({"attacks": {"self bow": 60}}), meters=meters)
    assert (net(shot), not shot.rulings) == (chance, fine)


def test_cover_comes_from_the_map_or_the_gm():
    game = duel({"attacks": {"self bow": 60}}, hexes=("0501", "0509"))
    game.map.paint("rubble", "0509")
    assert mods(miss(game))["half hard cover"] == -40
    assert net(miss(game, cover="")) == 60
    game.map.paint("rock", *[(column, 5) for column in range(1, 10)])
    assert "Troll is out of sight behind full hard cover." in miss(game).rulings


def test_a_shot_into_a_melee():
    game = duel({"attacks": {"self bow": 60}}, hexes=("0501", "0509"))
    game.add(fighter("Bo"), side="party", near="0510")
    assert mods(miss(game))["shot into melee"] == -20


def test_a_crossbow_shoots_every_third_round():
    game = duel({"attacks": {"heavy crossbow": 60}}, {"attacks": {}})
    shots = []
    for _ in range(4):
        shots.append(offered(game).startswith("Ann →"))
        if shots[-1]:
            miss(game)
        game.end_round()
    assert shots == [True, False, False, True]


def test_a_thrown_dagger_is_gone():
    game = duel({"attacks": {"dagger": 60}}, hexes=("0501", "0506"))
    assert miss(game).rulings == ()
    assert game["Ann"].effects == ("dropped dagger",)


@pytest.mark.parametrize(("facing", "bonus", "parries"), [("N", 0, True), ("SE", 10, True), ("S", 20, False)])
def test_flank_and_rear(facing, bonus, parries):
    game = duel(hexes=("0505", "0506"))
    game.face("Troll", facing)
    blow = game.attack("Ann", "Troll", rolls=[30, 20])
    assert (net(blow), "Troll's parry" in repr(blow)) == (60 + bonus, parries)
    game.switch(facing=False)
    assert "rear" not in mods(miss(game))


def test_an_unknown_weapon_asks_for_its_damage():
    game = duel({"attacks": {"khopesh": 60}})
    assert hit(game, 12).status == "waiting"
    with pytest.raises(rm.RulesError, match="Cannot read 'lots' as dice"):
        game.answer("lots")
    assert game.answer("3").outcome == "success, 3 to the chest"
