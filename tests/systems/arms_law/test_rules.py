"""Defense, harm, loading, rest and the optional rules."""

import pytest
from support.arms_law import BOW, duel, join, slots
from support.rmss import end_rounds, mods, swing, warnings

import rmwidgets as rm
from rmwidgets import arms_law

PARRY = "foe's parry"


def test_a_shield_faces_one_foe_and_a_parry_one_attack():
    game = duel({"shield": 20})
    join(game, "Goblin")
    game.declare("Ann", attack="Orc", parry=30, shield="Goblin")
    assert mods(swing(game, "Goblin", "Ann")) == {"OB": 80, "shield": -20}
    assert mods(swing(game, "Orc", "Ann")) == {"OB": 80, PARRY: -30}
    assert mods(swing(game, "Orc", "Ann")) == {"OB": 80}


@pytest.mark.parametrize(
    ("weapon", "parry"),
    [("two-handed sword", 40), ("strikes rank 2", 70), ("small brawling", 0), ("medium claw", 0)],
)
def test_what_can_parry(weapon, parry):
    game = duel({"attacks": {weapon: 80}})
    game.declare("Ann", parry=70)
    assert mods(swing(game, "Orc", "Ann")).get(PARRY, 0) == -parry


def test_an_archer_cannot_parry_with_a_sheathed_sword():
    game = duel({"attacks": {"short bow": 60, "broadsword": 80}})
    game.declare("Ann", parry=30)
    swing(game)
    assert PARRY not in mods(swing(game, "Orc", "Ann"))


def test_the_three_parts_cannot_exceed_the_ob():
    game = duel({"shield": 20})
    assert "more than an OB of 80" in warnings(game.declare("Ann", parry=60, missile_parry=50))
    assert mods(swing(game, "Orc", "Ann"))[PARRY] == -30


def test_quickness_and_adrenal_defense_need_awareness():
    game = duel(orc={"quickness": 98, "db": 25, "skills": {"adrenal defense": 30}, "attacks": {}})
    assert mods(swing(game)) == {"OB": 80, "DB": -25, "adrenal": -30}
    game.effect("Orc", "surprised")
    assert mods(swing(game)) == {"OB": 80, "surprise": 20, "DB": -25, "not dodging": 20}


@pytest.mark.parametrize(
    ("hits", "double", "fate"),
    [
        (100, False, (True, True)),
        (101, False, (False, True)),
        (150, False, (False, True)),
        (151, False, (False, False)),
        (200, True, (False, True)),
        (201, True, (False, False)),
    ],
)
def test_knockout_and_death(hits, double, fate):
    game = duel(double_hits=double)
    game.wound("Orc", hits=hits)
    end_rounds(game, 20)
    assert (game["Orc"].conscious, game["Orc"].alive) == fate


def test_a_holy_weapon_strikes_twice_only_in_arms_law():
    game = duel({"attacks": {"mace": {"ob": 80, "quality": "holy"}}}, system="rmss")
    assert len(swing(game, cell="5AK").criticals) == 1


def test_hits_come_back_by_the_hour():
    game = duel()
    game.wound("Ann", hits=30, stun=3, bleed=1)
    assert "not begun" in game.rest(8).outcome
    game.heal("Ann", bleed=1)
    game.rest(8)
    assert (game["Ann"].hits_taken, game["Ann"].stun, game.clock) == (22, 0, "day 1, 16:00")
    game.rest(7, activity="active")
    assert game["Ann"].hits_taken == 20


def test_hardships_multiply_by_kind_and_a_round_of_rest_gives_a_point_back():
    game = duel()
    for hardship in ("hot", "very hot", "sand"):
        game.effect("Ann", hardship)
    swing(game)
    game.end_round()
    assert game["Ann"].exhaustion_spent == 0.5 * 4 * 3
    end_rounds(game, 2)
    assert game["Ann"].exhaustion_spent == 4


def test_armor_bars_the_fastest_paces():
    assert "too laden" in warnings(duel({"at": 20}).move("Ann", feet=100, pace="fast sprint"))


@pytest.mark.parametrize(
    ("weapon", "rounds", "penalty"),
    [
        ("composite bow", 0, -20),
        ("composite bow", 1, 0),
        ("heavy crossbow", 1, -30),
        ("heavy crossbow", 3, 0),
    ],
)
def test_reloading_by_rounds(weapon, rounds, penalty):
    game = duel({"attacks": {weapon: 80}})
    swing(game)
    end_rounds(game, 1 + rounds)
    result = swing(game)
    assert (mods(result).get("reloading", 0), warnings(result)) == (penalty, "")


def test_a_crossbow_or_a_careful_archer_spends_the_round_loading():
    game = duel({"attacks": {"light crossbow": 80}}, BOW)
    game.declare("Orc", reload="full")
    swing(game)
    swing(game, "Orc", "Ann")
    game.end_round()
    game.initiative()
    assert slots(game) == ["move: Ann", "move: Orc"]
    assert "not loaded" in warnings(swing(game))


def test_stringing_adds_rounds():
    game = duel(BOW)
    for _ in range(3):
        assert "strings" in repr(game.act("Ann", "string bow"))
        game.end_round()
    assert mods(swing(game))["reloading"] == -20


def test_another_action_restarts_a_loading_and_a_maneuver_shortens_it():
    game = duel(
        {"attacks": {"heavy crossbow": 80}, "bonuses": {"Ag": 200}},
        reloading_by_activity=True,
        reloading_maneuver=True,
    )
    swing(game)
    assert game.act("Ann", "reload").outcome == "50%, 170% to go"
    game.end_round()
    game.move("Ann", feet=5, pace="walk")
    assert game.act("Ann", "reload", hurry="extremely hard", rolls=[50]).outcome == "90%, 20% to go"


def test_the_engaged_may_not_shoot():
    game = duel(BOW)
    swing(game, "Orc", "Ann")
    game.end_round()
    assert "engaged in melee" in warnings(swing(game))


@pytest.mark.parametrize(
    ("phase", "angle", "penalty", "barred"),
    [
        ("fire A", 90, -20, False),
        ("fire A", 91, -40, False),
        ("fire B", 90, -30, False),
        ("fire B", 91, -30, True),
    ],
)
def test_changing_targets_for_melee(phase, angle, penalty, barred):
    game = duel({"attacks": {"broadsword": 80, "thrown dagger": 50}}, changing_targets=True)
    join(game, "Goblin")
    game.declare("Ann", second_weapon="thrown dagger", phase=phase)
    swing(game)
    assert ("rear" in mods(swing(game, "Goblin", "Ann", position="rear"))) == (phase == "fire A")
    result = swing(game, "Ann", "Goblin", angle=angle)
    assert (mods(result)["new target"], "no time to turn" in warnings(result)) == (penalty, barred)


def test_the_map_gives_the_angle_from_last_rounds_target():
    game = duel(BOW, hexes=("0505", "0501"), changing_targets=True)
    join(game, "Goblin", near="0509")
    game.declare("Ann", phase="fire B")
    swing(game)
    game.end_round()
    game.declare("Ann", phase="fire A")
    assert mods(swing(game, "Ann", "Goblin"))["new target"] == -40


def test_a_throw_in_melee_follows_the_foes_blow_and_a_maneuver():
    game = duel({"attacks": {"thrown dagger": 50}}, throwing_in_melee=True)
    game.declare("Ann", phase="melee")
    game.initiative()
    assert slots(game) == ["melee: Orc", "melee: Ann"]
    swing(game, "Orc", "Ann")
    assert swing(game, rolls=[70, 100]).outcome == "cannot get it off"
    game.undo()
    result = swing(game, rolls=[70, 1, 33])
    assert (result.total, warnings(result)) == (83, "")


def test_firing_on_the_move():
    game = duel(BOW, firing_on_the_move=True)
    game.declare("Ann", phase="move")
    game.move("Ann", feet=40)
    result = swing(game, rolls=[70, 1, 33])
    assert (mods(result), result.total, warnings(result)) == ({"OB": 80, "on the move": -50}, 63, "")


def test_a_shield_bash_is_a_small_attack_of_the_other_hand():
    game = duel({"shield": 20, "attacks": {"broadsword": 80, "shield bash": 90}}, shield_bash=True)
    game.declare("Ann", second_weapon="shield bash")
    swing(game)
    result = game.attack("Ann", "Orc", rolls=[90, 1])
    assert (result.total, result.cell, result.rulings) == (
        160,
        str(rm.Tables().attack("bash", 105, at=1)),
        (),
    )
    assert "shield" not in mods(swing(game, "Orc", "Ann"))


def test_armor_wears_is_mended_and_falls_apart():
    game = duel({"at": 10, "hits": 2000, "skills": {"leather-working": 200}}, armor_damage=True)
    (critical,) = swing(game, "Orc", "Ann", cell="116CK", rolls=[50, 1]).criticals
    game.heal("Ann", hits=critical.hits, bleed=critical.bleed)
    assert f"4 damage, {150 + critical.hits} of 500" in repr(game.rest(days=8))
    before = game["Ann"].armor_damage
    game.act("Ann", "repair armor", smith="Ann", rolls=[50])
    assert game["Ann"].armor_damage == before - 10
    game.act("Ann", "repair armor")
    assert game["Ann"].armor_damage == 0
    swing(game, "Orc", "Ann", cell="500")
    assert game["Ann"].at == 1


@pytest.mark.parametrize(
    ("percent", "repair"), [(20, (40, 2, False)), (40, (32, 20, True)), (70, (64, 45, True))]
)
def test_the_price_of_repairs(percent, repair):
    assert arms_law.armor_repair(percent) == repair


def test_a_martial_artist_buys_initiative_and_parries_every_foe_alike():
    game = duel({"attacks": {"sweeps rank 3": {"ob": 100, "foes": 2}}})
    join(game, "Goblin")
    game.declare("Ann", attack="Orc", others="Goblin", parry=30, first_strike=15)
    assert game.initiative().totals["Ann"] == 70 + 30 + 30
    assert [mods(swing(game, foe, "Ann"))[PARRY] for foe in ("Goblin", "Orc")] == [-30, -30]
    assert swing(game).total == 50 + 100 - 15 - 20 - 30


def test_ob_from_ranks_stat_and_profession():
    assert arms_law.offensive_bonus(13, stat=95, profession="Warrior Monk") == 56 + 15 + 10
    assert [arms_law.rank_bonus(ranks) for ranks in (0, 10, 20, 30, 40)] == [-25, 50, 70, 80, 80]


def test_a_combatant_from_adnd():
    thief = arms_law.from_adnd(
        "Wick",
        hit_points=22,
        thac0=18,
        level=5,
        group="Rogue",
        strength=15,
        dexterity=18,
        weapons=["short sword", "sling"],
        unskilled="mace",
        at=7,
        shield="target",
    )
    assert (thief.hits, thief.db, thief.quickness, thief.shield) == (54, 5, 95, "target")
    assert thief.attacks == {"short sword": 14 + 10 + 5, "sling": 14 + 10 + 15, "mace": -25 + 10 + 5}
    with pytest.raises(rm.RulesError, match="'priest'"):
        arms_law.from_adnd("Odo", hit_points=9, group="preist")


def test_the_gm_may_set_the_difficulty_of_a_move():
    assert duel().move("Ann", feet=50, pressure="very hard", rolls=[71]).outcome.startswith("15 ft of 50 ft")


def test_a_rest_taken_anyway_lets_the_bleeding_run_its_course():
    game = duel()
    game.wound("Ann", bleed=5)
    game.rest(1, anyway=True)
    assert (game["Ann"].alive, game.clock) == (False, "day 1, 09:00")


@pytest.mark.parametrize("system", ["arms_law", "rmss"])
def test_the_dead_die_once(system):
    game = duel(system=system)
    game.wound("Orc", dies_in=0)
    assert [game.end_round().outcome for _ in range(30)] == [""] * 30


@pytest.mark.parametrize("system", ["arms_law", "rmss"])
def test_enter_does_not_swing_a_broken_weapon(system):
    game = duel(system=system)
    game.effect("Orc", "broken broadsword")
    game.effect("Ann", "broken broadsword")
    for _ in range(8):
        game.answer()
    assert game.round > 1 and "attack" not in set(game.log.to_pandas().action)
