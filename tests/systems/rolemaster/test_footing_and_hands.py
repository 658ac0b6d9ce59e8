"""Who is down, what is in hand and what stands between, in both Rolemaster systems."""

import pytest
from support.arms_law import duel as either
from support.rmss import begin, enter, fighter, mods, net, swing, warnings

import rmwidgets as rm

PARRY, MISSILE_PARRY = "foe's parry", "foe's missile parry"


@pytest.fixture(params=["rmss", "arms_law"])
def duel(request):
    return lambda *numbers, **options: either(*numbers, system=request.param, **options)


@pytest.mark.parametrize(("effect", "bonus"), [("prone", 30), ("out", 50), ("sleep", 50)])
def test_the_fallen_are_downed_and_the_still_are_prone(duel, effect, bonus):
    game = duel()
    game.effect("Orc", effect)
    assert net(swing(game)) == 80 + bonus


def test_one_who_is_down_must_get_up_to_attack_or_run(duel):
    game = duel()
    game.wound("Ann", effects="prone")
    assert "must get up" in warnings(swing(game))
    game.end_round()
    assert "must get up" in warnings(game.move("Ann", feet=10, pace="run"))
    game.end_round()
    game.initiative(**({"rolls": {"Ann": 20, "Orc": 2}} if game.system == "rmss" else {}))
    assert "Ann: stand up" in repr(enter(game))
    assert game["Ann"].effects == ()


def test_a_parry_moves_only_what_was_declared(duel):
    game = duel({"attacks": {"broadsword": {"ob": 80, "bonus": 15}}})
    game.declare("Ann", parry=80)
    assert net(swing(game, "Orc", "Ann")) == 80 - 80
    assert net(swing(game)) == 15


@pytest.mark.parametrize("weapon", ["two-handed sword", "long bow"])
def test_a_weapon_in_both_hands_leaves_none_for_the_shield_declared_or_not(duel, weapon):
    game = duel({"shield": 20, "attacks": {"broadsword": 80, weapon: 80}})
    swing(game, weapon=weapon)
    assert "shield" not in mods(swing(game, "Orc", "Ann"))
    game.end_round()
    assert "shield" not in mods(swing(game, "Orc", "Ann"))
    game.end_round()
    swing(game, weapon="broadsword")
    assert mods(swing(game, "Orc", "Ann"))["shield"] == -20


def test_adrenal_defense_needs_empty_hands(duel):
    game = duel({"skills": {"adrenal defense": 30}})
    assert "adrenal" not in mods(swing(game, "Orc", "Ann"))
    game.effect("Ann", "disarmed")
    assert mods(swing(game, "Orc", "Ann"))["adrenal"] == -30


@pytest.mark.parametrize(
    ("shield", "stun", "parry"), [("normal", 0, -80), ("normal", 2, -40), ("main gauche", 0, None)]
)
def test_a_missile_parry_needs_a_shield_and_is_halved_by_a_stun(duel, shield, stun, parry):
    game = duel({"shield": shield}, {"attacks": {"short bow": 50}})
    game.declare("Ann", missile_parry=80)
    if stun:
        game.wound("Ann", effects=f"stun {stun}")
    assert mods(swing(game, "Orc", "Ann")).get(MISSILE_PARRY) == parry


def test_one_who_is_pinned_does_not_dodge(duel):
    game = duel(None, {"db": 30})
    game.effect("Orc", "pinned")
    assert net(swing(game)) == 80


def test_a_sleeper_keeps_only_its_armor(duel):
    game = duel(None, {"db": 30, "armor_bonus": 10})
    game.effect("Orc", "sleep")
    assert net(swing(game)) == 80 + 50 - 10


def test_armor_quality_counts_half_against_a_ball(duel):
    mage = {"level": 20, "spells": {"Fire Ball": {"level": 8, "kind": "area", "ob": 0}}}
    nets = []
    for armor_bonus in (0, 20):
        game = duel(mage, {"db": 30, "armor_bonus": armor_bonus})
        nets.append(net(game.cast("Ann", "Fire Ball", "Orc", rolls=[10])))
    assert nets[1] - nets[0] == 10


def test_an_effect_may_have_any_name(duel):
    game = duel({"level": 20, "spells": {"Fire Ball": {"level": 8, "kind": "area", "ob": 20}}})
    game.effect("Ann", "hurt", bonus=-5)
    assert mods(game.cast("Ann", "Fire Ball", "Orc", rolls=[10]))["hurt"] == -5


@pytest.mark.parametrize(("weapon", "lawful"), [("dagger", False), ("scimitar", False), ("spear", True)])
def test_only_a_pole_arm_strikes_past_a_friend(duel, weapon, lawful):
    game = duel({"attacks": {weapon: 80}}, hexes=("0505", "0507"))
    game.add(fighter("Bob"), side="party", near="0506")
    assert (warnings(swing(game)) == "") == lawful


def test_enter_closes_to_the_next_hex():
    game = either({"attacks": {"dagger": 80}}, hexes=("0505", "0507"), system="rmss")
    begin(game)
    enter(game)
    assert game["Ann"].hex == "0506"


def test_a_newcomer_does_not_take_the_place_of_one_who_left(duel):
    game = duel()
    game.add(fighter("Kobold") * 2)
    game.declare("Ann", attack="Kobold 2")
    game.remove("Kobold 2")
    game.add(fighter("Kobold") * 1)
    assert list(game.roster().name)[-2:] == ["Kobold 1", "Kobold 3"]


def test_an_engaged_archer_draws_a_sword(duel):
    game = duel({"attacks": {"long bow": 80, "broadsword": 60}}, hexes=("0505", "0506"))
    game.declare("Ann", attack="Orc", weapon="long bow")
    swing(game, "Orc", "Ann")
    game.end_round()
    played = [enter(game) for _ in range(4)]
    assert not any(each.rulings for each in played)
    assert "Ann → Orc, broadsword" in repr(played)


def test_a_numbered_sleep_is_simulated_as_sleep():
    def wins(spell):
        mage = fighter("Mage", level=10, hits=30, attacks={}, spells={spell: {"level": 1, "kind": "basic"}})
        encounter = rm.Encounter("Nap")
        encounter.add(mage, side="party")
        encounter.add(fighter("Orc"))
        return rm.simulate(encounter, 30, seed=1).wins["party"]

    assert wins("Sleep V") == wins("Sleep") > 0.3


def test_one_arm_holds_no_bow_and_no_shield(duel):
    game = duel({"shield": 20, "attacks": {"long bow": 80, "broadsword": 80}})
    game.wound("Ann", effects="lost weapon arm")
    assert "shield" not in mods(swing(game, "Orc", "Ann"))
    blow = swing(game)
    assert ("broadsword" in repr(blow), mods(blow)["off hand"], warnings(blow)) == (True, -20, "")
    game.end_round()
    assert "too few arms for the long bow" in warnings(swing(game, weapon="long bow"))


def test_one_leg_does_not_run(duel):
    game = duel()
    game.wound("Ann", effects="useless left leg")
    assert "walk" in game.move("Ann", feet=10).outcome
    assert "lost the use of a leg" in warnings(game.move("Ann", feet=10, pace="run"))


def test_sleep_says_that_its_target_is_immune(duel):
    game = duel({"level": 10, "spells": {"Sleep V": {"level": 1, "kind": "basic"}}}, {"immune": ["sleep"]})
    assert game.cast("Ann", "Sleep V", "Orc", rolls=[90]).outcome == "Orc is immune"


def test_another_weapon_has_to_be_drawn(duel):
    game = duel({"attacks": {"long bow": 80, "dagger": 30}})
    swing(game)
    game.end_round()
    assert "must draw the dagger" in warnings(swing(game, weapon="dagger"))
    game.undo()
    game.act("Ann", "draw")
    assert not warnings(swing(game, weapon="dagger"))


def test_immunities_in_everyday_words(duel):
    game = duel(None, {"immune": "Stuns, Bleeding, Fire, Cold criticals"})
    game.wound("Orc", stun=2, bleed=3)
    for table in ("heat", "cold"):
        game.critical(table, "E", "Orc", rolls=[90])
    assert (game["Orc"].stun, game["Orc"].bleed, game["Orc"].hits_taken) == (0, 0, 0)


def test_one_who_is_revived_stays_alive(duel):
    game = duel()
    game.wound("Ann", hits=300)
    game.heal("Ann", revive=True)
    assert (game["Ann"].alive, game["Ann"].dies_in, game["Ann"].conscious) == (True, None, False)


def test_the_blind_and_the_legless(duel):
    game = duel()
    game.wound("Ann", effects="lost both eyes, lost both legs")
    assert "is blind" in warnings(swing(game))
    assert mods(swing(game, "Orc", "Ann"))["downed target"] == 30
    game.end_round()
    assert "no legs" in warnings(game.move("Ann", feet=5))


def test_an_order_to_cast_an_attack_does_not_outlast_the_fight(duel):
    game = duel({"spells": {"Fire Bolt": {"level": 1, "kind": "directed"}}})
    game.declare("Ann", cast="Fire Bolt")
    game.wound("Orc", effects="dead")
    enter(game)
    assert game.round == 2


def test_a_foe_with_no_orders_contests_a_flight():
    game = either(hexes=("0505", "0506"), system="rmss")
    begin(game)
    assert game.move("Ann", "0502", rolls=[10, 90]).outcome == "Orc may strike first"
