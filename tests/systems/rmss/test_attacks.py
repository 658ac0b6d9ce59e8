"""OB, DB, parries, missiles and breakage."""

import pytest
from support.rmss import begin, duel, enter, fighter, mods, net, swing, warnings

import rmwidgets as rm

PAIR = {"attacks": {"broadsword": 80, "dagger": 60}}


def parry_against(game, attacker="Orc", **options):
    """What Ann's parry, and her weapon as a shield, take off an attack."""
    sums = mods(swing(game, attacker, "Ann", **options))
    return -sums.get("foe's parry", 0) - sums.get("all-out parry", 0)


def shielded_from(game, attacker, **options):
    return "shield" in mods(swing(game, attacker, "Ann", **options))


# OB


@pytest.mark.parametrize("weapon", ["broadsword", "short bow", "heavy crossbow"])
def test_an_undeclared_attack_is_at_no_modifier_however_often_it_is_made(weapon):
    game = duel({"attacks": {weapon: 80}})
    results = [swing(game) for _ in range(3)]
    assert [net(each) for each in results] == [80] * 3
    assert ["already attacked" in warnings(each) for each in results] == [False, True, True]


@pytest.mark.parametrize(("on", "full", "react"), [(True, 10, -10), (False, 0, 0)])
def test_the_melee_types_switch(on, full, react):
    game = duel(melee_types=on)
    game.declare("Ann", attack="Orc")
    game.declare("Orc", style="react")
    assert (net(swing(game)), net(swing(game, "Orc", "Ann"))) == (80 + full, 80 + react)


def test_another_target_than_the_declared_one():
    game = duel()
    game.add(fighter("Wolf"))
    game.declare("Ann", attack="Wolf")
    result = swing(game)
    assert (net(result), warnings(result)) == (80, "Ann declared against Wolf.")


def test_a_react_takes_the_modifier_of_the_phase_under_way():
    game = duel()
    game.declare("Ann", style="react")
    game.declare("Orc", phase="snap")
    begin(game)
    result = swing(game)
    assert (mods(result), warnings(result)) == ({"OB": 80, "react": -10, "snap": -20}, "")


def test_a_press_needs_most_of_the_round():
    game = duel()
    game.act("Ann", "pick up")
    assert "needs 80%" in warnings(swing(game, style="press"))


@pytest.mark.parametrize(
    ("hits", "penalty"), [(25, 0), (26, -10), (50, -10), (51, -20), (75, -20), (76, -30)]
)
def test_hits_taken_lower_attacks_and_maneuvers(hits, penalty):
    game = duel()
    game.wound("Ann", hits=hits)
    assert (net(swing(game)), net(game.maneuver("Ann", rolls=[50]))) == (80 + penalty, penalty)


def test_a_weapons_own_bonus_and_the_off_hand():
    game = duel({"attacks": {"mace": {"ob": 50, "bonus": 10, "off_hand": True}}})
    assert mods(swing(game)) == {"OB": 50, "weapon": 10, "off hand": -20}


@pytest.mark.parametrize(
    ("effects", "bonus"),
    [("stun 1", 20), ("out", 50), ("prone", 30), ("stun 1, prone", 30), ("no parry 1", 0)],
)
def test_only_the_targets_worst_state_counts(effects, bonus):
    game = duel()
    game.wound("Orc", effects=effects)
    assert net(swing(game)) == 80 + bonus


@pytest.mark.parametrize(("on", "bonus"), [(True, 35), (False, 0)])
def test_the_facing_switch(on, bonus):
    game = duel(hexes=("0505", "0506"), facing=on)
    game.face("Orc", "S")
    assert net(swing(game)) == 80 + bonus


def test_melee_reaches_the_second_rank_and_no_further():
    spear = {"attacks": {"spear": 80}}
    assert not warnings(swing(duel(spear, hexes=("0505", "0507"))))
    assert "out of reach" in warnings(swing(duel(spear, hexes=("0505", "0508"))))


@pytest.mark.parametrize(("there", "weapon"), [("0506", "scimitar"), ("0515", "short bow")])
def test_the_weapon_suits_the_distance(there, weapon):
    game = duel({"attacks": {"short bow": 50, "scimitar": 60}}, hexes=("0505", there))
    assert f"Ann → Orc, {weapon}" in repr(swing(game))


def test_two_weapons_share_an_action_and_a_parry():
    game = duel(PAIR)
    game.declare("Ann", second_weapon="dagger", parry=20)
    game.act("Ann", "draw")
    first, second = swing(game), swing(game)
    assert mods(first) == {"OB": 80, "activity": -20, "parry": -20}
    assert mods(second) == {"OB": 60, "off hand": -20, "activity": -20, "parry": -20}
    assert (warnings(second), game["Ann"].activity, parry_against(game)) == ("", 100, 20)
    assert "already attacked" in warnings(swing(game))


def test_two_weapons_under_haste():
    game = duel(PAIR)
    game.declare("Ann", second_weapon="dagger")
    game.effect("Ann", "haste")
    game.act("Ann", "pick up")
    results = [swing(game) for _ in range(4)]
    assert [net(each) for each in results] == [80, 40, 80 - 30 + 10, 40 - 30 + 10]
    assert (any(map(warnings, results)), game["Ann"].activity) == (False, 200)


@pytest.mark.parametrize(
    ("numbers", "second", "obs"),
    [
        ({"attacks": {"scimitar": 80}}, "scimitar", [80, 60]),
        ({"attacks": {"bite": 80, "claw": 60}}, "claw", [80, 60]),
        ({**PAIR, "skills": {"two-weapon combat": 70}}, "dagger", [70, 40]),
    ],
)
def test_kinds_of_pair(numbers, second, obs):
    game = duel(numbers)
    game.declare("Ann", second_weapon=second)
    assert [net(swing(game)), net(swing(game))] == obs


def test_throw_and_melee():
    game = duel({"attacks": {"broadsword": 80, "thrown handaxe": 65}})
    game.declare("Ann", second_weapon="thrown handaxe")
    throw, blow = swing(game), swing(game)
    assert (net(throw), net(blow), warnings(throw), warnings(blow)) == (52, 60, "", "")
    game.end_round()
    game.move("Ann", feet=5)
    assert "stand still" in warnings(swing(game))


def test_an_override_is_a_ruling():
    result = duel(orc={"shield": 20}).attack("Ann", "Orc", rolls=[10], mod=-30, override={"shield": 5})
    assert mods(result) == {"OB": 80, "GM": -30, "shield": -5}
    assert result.rulings == ("The GM adds -30.", "The GM changes shield from 20 to 5.")


# DB


def test_db_differs_by_attacker(game):
    game.declare("Brenna", attack="Orc 1", parry=40, shield="Orc 2")
    assert [60 - net(swing(game, f"Orc {n}", "Brenna")) for n in (1, 2, 3)] == [50, 30, 10]


def test_an_undeclared_shield_faces_the_first_foe_of_each_round():
    game = duel({"shield": 20})
    game.add(fighter("Wolf"))
    assert [shielded_from(game, name) for name in ("Orc", "Wolf", "Orc")] == [True, False, True]
    game.end_round()
    assert shielded_from(game, "Wolf")


@pytest.mark.parametrize(
    ("shield", "values"),
    [
        ("target", [20, 10, 5]),
        (20, [20, 20, 15]),
        ("wall", [30, 40, 30]),
        (15, [15, 15, 10]),
        ("main gauche", [15, 0, 0]),
    ],
)
def test_a_shield_against_blows_missiles_and_bolts(shield, values):
    attacks = {"mace": 0, "sling": 0, "fire bolt": 0}
    game = duel({"attacks": attacks}, {"shield": shield})
    assert [-mods(swing(game, weapon=each)).get("shield", 0) for each in attacks] == values


@pytest.mark.parametrize(
    ("orders", "counts"),
    [
        ({"weapon": "flail"}, False),
        ({"weapon": "long bow"}, False),
        ({"second_weapon": "mace"}, False),
        ({"weapon": "mace"}, True),
    ],
)
def test_a_shield_needs_a_hand(orders, counts):
    game = duel({"shield": 20, "attacks": {"broadsword": 80, "flail": 80, "long bow": 80, "mace": 80}})
    game.declare("Ann", **orders)
    assert shielded_from(game, "Orc") == counts


@pytest.mark.parametrize(("at", "melee", "missile"), [(1, -25, -13), (5, 0, 0)])
def test_adrenal_defense(at, melee, missile):
    game = duel(
        {"attacks": {"mace": 0, "sling": 0}}, {"at": at, "skills": {"Adrenal Defense": 25}, "attacks": {}}
    )
    assert (net(swing(game, weapon="mace")), net(swing(game, weapon="sling"))) == (melee, missile)


@pytest.mark.parametrize(("on", "bonus"), [(True, 6), (False, 0)])
def test_the_negative_quickness_switch(on, bonus):
    game = duel(orc={"db": rm.rmss.quickness_db(-2), "bonuses": {"Qu": -2}}, negative_quickness=on)
    assert net(swing(game)) == 80 + bonus


def test_one_cover_replaces_another():
    game = duel()
    game.effect("Orc", "partial soft cover")
    game.effect("Orc", "full hard cover")
    assert game["Orc"].effects == ("full hard cover",)
    assert "out of sight" in warnings(swing(game))


def test_a_named_effect_changes_ob_and_db_until_it_runs_out():
    game = duel()
    game.effect("all", "Bless", rounds=1, bonus=5, db=10)
    assert mods(swing(game)) == {"OB": 80, "Bless": 5, "foe's Bless": -10}
    game.end_round()
    assert mods(swing(game)) == {"OB": 80}


# Parries


def test_an_undeclared_foe_who_is_parried_becomes_the_foe():
    game = duel()
    game.add(fighter("Wolf"))
    game.declare("Ann", parry=30)
    assert parry_against(game, "Wolf", position="rear") == 0
    assert [parry_against(game, name) for name in ("Orc", "Wolf")] == [30, 0]
    assert "should attack that foe" in warnings(swing(game, target="Wolf"))


@pytest.mark.parametrize(("on", "shield", "parry"), [(True, 20, 85), (False, 20, 80), (False, 0, 85)])
def test_the_full_parry_switch(on, shield, parry):
    game = duel({"shield": shield}, full_parry=on)
    game.declare("Ann", attack="Orc", parry=80)
    assert (parry_against(game), net(swing(game))) == (parry, 0)


def test_a_parry_is_the_same_before_and_after_ones_own_attack():
    game = duel()
    game.declare("Ann", parry=70, phase="snap")
    before = parry_against(game)
    swing(game)
    assert before == parry_against(game) == 60 + 5


@pytest.mark.parametrize(("foes", "parry"), [("mace", 40), ("flail", 70)])
def test_a_two_handed_weapon_parries_a_one_handed_one_with_half(foes, parry):
    game = duel({"attacks": {"two-handed sword": 80}}, {"attacks": {foes: 80}})
    game.declare("Ann", parry=70)
    assert parry_against(game) == parry


@pytest.mark.parametrize(
    ("effects", "shield", "parry"),
    [
        ("stun 1", 0, 38),
        ("stun 1, no parry 1", 0, 0),
        ("must parry 1", 0, 75 + 5),
        ("must parry 1 at -20", 0, 55 + 5),
        ("disarmed", 0, 0),
        ("weapon breaks", 0, 0),
        ("disarmed", 20, 60),
        ("out", 20, 0),
    ],
)
def test_a_hurt_fighters_parry(effects, shield, parry):
    game = duel({"attacks": {"broadsword": 75}, "shield": shield})
    game.declare("Ann", parry=60, phase="deliberate")
    game.wound("Ann", effects=effects)
    assert parry_against(game) == parry


def test_the_stunned_parry_only_what_they_declare_and_need_not_declare_an_attack():
    game = duel()
    game.wound("Ann", stun=1)
    assert parry_against(game) == 0
    game.declare("Ann", action="none", parry=40)
    assert parry_against(game) == 40


def test_the_parry_is_made_with_the_weapon_that_suits_the_distance():
    game = duel({"attacks": {"short bow": 50, "scimitar": 60}}, hexes=("0505", "0506"))
    game.face("Ann", "Orc")
    game.declare("Ann", parry=20)
    assert parry_against(game) == 20


def test_a_missile_parry_stops_one_missile_and_no_spell():
    game = duel({"shield": 20}, {"attacks": {"sling": 0, "fire bolt": 0}})
    game.declare("Ann", action="none", missile_parry=30)
    shots = [mods(swing(game, "Orc", "Ann", each)) for each in ("fire bolt", "sling", "sling")]
    assert [each.get("foe's missile parry") for each in shots] == [None, -30, None]
    assert mods(swing(game)) == {"OB": 80, "activity": -50, "missile parry": -30}


# Missiles


@pytest.mark.parametrize(
    ("at", "penalty"), [(5, 0), (6, -5), (8, -15), (14, -10), (16, -20), (19, -30), (20, -40)]
)
def test_armor_hinders_a_shot(at, penalty):
    assert net(swing(duel({"at": at, "attacks": {"sling": 80}}))) == 80 + penalty


def test_a_thrown_weapon_has_its_ranges():
    assert mods(swing(duel({"attacks": {"dagger": 80}}), style="thrown", feet=20)) == {"OB": 80, "range": -20}


def test_no_shooting_while_engaged():
    game = duel({"attacks": {"short bow": 80}})
    swing(game, "Orc", "Ann")
    game.end_round()
    assert "engaged in melee" in warnings(swing(game))
    game.end_round()
    assert not warnings(swing(game))


@pytest.mark.parametrize("target", ["Orc", ""])
def test_a_bow_pays_for_its_loading_with_orders_or_without(target):
    game, shots = duel({"attacks": {"long bow": 80}}), []
    game.declare("Ann", attack=target)
    for _ in range(5):
        result = swing(game)
        shots.append((net(result) - 80, warnings(result)))
        game.end_round()
    assert shots == [(0, ""), (0, ""), (-20, ""), (-30, ""), (-30, "")]


def test_a_standing_order_to_reload_after_the_shot_does_not_lose_the_next():
    game = duel({"attacks": {"short bow": 80}})
    game.declare("Ann", deliberate="reload")
    swing(game)
    game.act("Ann", "reload")
    game.end_round()
    result = swing(game)
    assert (net(result), warnings(result)) == (70, "")


def test_the_roller_offers_loading_until_a_crossbow_is_ready():
    game, actions = duel({"attacks": {"light crossbow": 0}}, {"db": 500}), []
    for _ in range(3):
        begin(game)
        enter(game, *([] if game.round == 2 else [50]))
        actions.append(game.log.to_pandas().action.iloc[-1])
        game.end_round()
    assert actions == ["attack", "load", "attack"]


def test_a_crossbow_is_not_loaded_on_the_run():
    game = duel({"attacks": {"light crossbow": 80}})
    swing(game)
    game.end_round()
    assert "not loaded" in warnings(swing(game))
    game.undo()
    game.move("Ann", feet=20, pace="walk")
    assert "while loading a crossbow" in warnings(game.act("Ann", "reload"))
    game.undo()
    game.end_round()
    assert game.act("Ann", "reload").outcome == "100%, 20% to go"


# Fumbles and breakage


@pytest.mark.parametrize(
    ("weapon", "options", "mounted", "column"),
    [
        ("spear", {}, False, "weapon fumble, pole arm"),
        ("spear", {"style": "thrown"}, False, "weapon fumble, thrown"),
        ("spear", {}, True, "weapon fumble, mounted"),
        ("short bow", {}, True, "weapon fumble, missile"),
        ("bite", {}, True, "non-weapon fumble, animal"),
        ("fire bolt", {}, False, "spell failure, elemental"),
    ],
)
def test_a_fumble_is_judged_unmodified_and_read_in_the_weapons_column(weapon, options, mounted, column):
    game = duel({"attacks": {weapon: 300}})
    if mounted:
        game.effect("Ann", "mounted")
    result = game.attack("Ann", "Orc", rolls=[2, 10], **options)
    assert (result.cell, game["Orc"].hits_taken) == ("F", 0)
    assert f"{column} 10" in repr(result)


@pytest.mark.parametrize(("on", "effects"), [(True, ("broken broadsword",)), (False, ())])
def test_the_breakage_switch(on, effects):
    game = duel(breakage=on)
    swing(game, rolls=[33, 10])
    assert game["Ann"].effects == effects


@pytest.mark.parametrize(
    ("weapon", "bonus", "rolls", "breaks"),
    [
        ("broadsword", 0, [77, 18], True),
        ("broadsword", 0, [77, 19], False),
        ("broadsword", 0, [88, 6], False),
        ("broadsword", 0, [34, 6], False),
        ("broadsword", 10, [77, 6], False),
        ("broadsword", 10, [66, 8], True),
        ("broadsword", 10, [66, 9], False),
        ("mace", 0, [11, 34], True),
        ("mace", 0, [11, 35], False),
        ("whip", 0, [11, 59], True),
        ("short bow", 0, [22, 19], True),
        ("short bow", 0, [33, 19], False),
        ("bite", 0, [11, 6], False),
    ],
)
def test_breakage(weapon, bonus, rolls, breaks):
    game = duel({"attacks": {weapon: {"ob": 0, "bonus": bonus}}}, breakage=True)
    assert swing(game, rolls=rolls).outcome.endswith("broken") == breaks


def test_a_broken_weapon_gives_way_to_the_next():
    game = duel(PAIR)
    game.wound("Ann", effects="weapon breaks")
    assert net(swing(game)) == 60
    assert "broadsword is broken" in warnings(swing(game, weapon="broadsword"))


def test_a_weapon_with_no_table_asks_for_its_result():
    game = duel({"attacks": {"ladle": 88}}, {"at": 9})
    game.attack("Ann", "Orc", rolls=[50])
    assert game.waiting == "138 against AT 9"
    game.answer("12")
    assert game["Orc"].hits_taken == 12


def test_a_sum_holds_once_its_die_is_cast():
    game = duel({"attacks": {"ladle": 88}})
    game.attack("Ann", "Orc", rolls=[50])
    game.edit("Orc", db=40)
    assert game.answer("12").total == 138
