import pytest
from support.rmss import example, mods, net
from support.runequest import duel, fighter, hero, hit, miss, offered

import rmwidgets as rm
from rmwidgets import runequest

SCORES = {"strength": 11, "constitution": 12, "size": 13, "intelligence": 14, "power": 15, "dexterity": 16}
SCORES |= {"appearance": 17, "charisma": 18}


def chance(game, skill, **options):
    return net(game.maneuver("Ann", skill, rolls=[96], **options))


@pytest.mark.parametrize(
    ("roll", "score"),
    [
        ("appeal", 17),
        ("leadership", 18),
        ("dexterity", 16),
        ("heroic", 12),
        ("idea", 14),
        ("luck", 15),
        ("STR", 11),
    ],
)
def test_characteristic_rolls(roll, score):
    assert (chance(duel(SCORES), roll), chance(duel(SCORES), roll, times=3)) == (5 * score, 3 * score)


def test_a_skill_is_the_sheets_or_else_its_base_and_modifier():
    game = duel({**SCORES, "skills": {"climb": 70, "juggling": 33}})
    assert [chance(game, each) for each in ("climb", "juggling", "listen", "craft (smith)")] == [
        70,
        33,
        31,
        18,
    ]
    assert chance(game, "whistling", chance=12) == 12
    with pytest.raises(rm.RulesError, match="Did you mean 'listen'"):
        game.maneuver("Ann", "lissen")


def test_several_roll_at_once():
    result = duel().maneuver("all", "climb", rolls=[40, 41])
    assert (result.passed, result.totals) == (("Ann",), {"Ann": 40, "Troll": 41})


def test_a_heroic_roll_ignores_incapacity_and_fatigue_but_not_new_damage():
    game = duel()
    game.effect("Ann", "fatigued", bonus=-10)
    game.wound("Ann", hits=4, location="abdomen")
    assert not game.maneuver("Ann", "heroic", rolls=[71]).passed and not game["Ann"].conscious
    game.maneuver("Ann", "heroic", rolls=[70])
    assert (net(blow := miss(game)), blow.rulings) == (60, ())
    assert game.wound("Ann", hits=1).outcome == "1 damage, down"
    game.maneuver("Ann", "heroic", rolls=[70])
    assert game.end_round().outcome == "Ann drops"


def test_first_aid():
    game = duel()
    game.wound("Troll", hits=3, location="head")
    assert game.maneuver("Ann", "first aid", patient="Troll", rolls=[30, 2]).outcome == "success, 2 healed"


@example("runequest.enc-size")
def test_a_big_creature_loses_a_point_for_two_enc():
    loads = [
        chance(duel({"size": 22, "enc": enc, "skills": {"climb": 50}}), "climb") for enc in (10, 11, 12, 14)
    ]
    assert loads == [50, 50, 49, 48]


@pytest.mark.parametrize(
    ("size", "skill", "lost"),
    [
        (20, "climb", 2),
        (20, "broadsword", 2),
        (20, "dodge", 12),
        (20, "swim", 60),
        (20, "scan", 0),
        (21, "dodge", 6),
        (30, "swim", 30),
        (31, "swim", 20),
    ],
)
def test_encumbrance(size, skill, lost):
    ann = {"size": size, "enc": 12, "dodge": 60, "skills": {"climb": 60, "swim": 60, "scan": 60}}
    assert chance(duel(ann), skill) == 60 - lost


@pytest.mark.parametrize(
    ("options", "usual", "ratio"),
    [
        ({"level": 10, "against": "poison"}, 60, 55),
        ({"level": 14, "against": "weight"}, 35, 44),
        ({"against": "Troll"}, 55, 52),
        ({"against": "Troll", "using": "mp", "versus": "POW"}, 75, 60),
        ({"level": 40, "using": "DEX"}, -70, 29),
    ],
)
def test_resistance(options, usual, ratio):
    chances = [
        net(duel(SCORES, resistance_ratio=on).resist("Ann", rolls=[96], **options)) for on in (False, True)
    ]
    assert chances == [usual, ratio]


@pytest.mark.parametrize(
    ("rolls", "tie_break", "winner"),
    [
        ([10, 40], True, "Ann"),
        ([30, 40], True, "Troll"),
        ([61, 40], True, "Troll"),
        ([70, 90], True, None),
        ([70, 100], True, None),
        ([30, 30, 60], True, "Ann"),
        ([30, 30, 61], True, "Troll"),
        ([30, 30], False, None),
    ],
)
def test_skill_against_skill(rolls, tie_break, winner):
    game = duel({"skills": {"stealth": 60}}, {"skills": {"listen": 44}}, tie_break=tie_break)
    result = game.conflict("Ann", "Troll", skill="stealth", other_skill="listen", rolls=rolls)
    assert result.passed == ((winner,) if winner else ())


def test_a_spell_costs_points_and_must_overcome_a_foe():
    game = duel(hero(power=14, spells={"blight": {"points": 2, "damage": "1d3"}}), {"armor": 5})
    assert game.cast("Ann", "blight", "Troll", rolls=[71]).outcome == "failure"
    assert game.cast("Ann", "blight", "Troll", rolls=[70, 70, 12, 3]).outcome == "3 to the chest"
    assert game.cast("Ann", "blight", "Troll", rolls=[70, 61]).outcome == "resisted"
    assert (game["Ann"].mp, game.character("Ann").power_rolls) == (10, 1)


def test_a_declared_spell_comes_at_its_strike_rank_and_lasts_its_rounds():
    game = duel({"spells": {"keen edge": {"points": 2, "bonus": 10, "rounds": 2}}})
    game.declare("Ann", cast="keen edge")
    assert (game["Ann"].strike_rank, offered(game)) == (5, "Ann casts keen edge on Ann")
    game.answer(20)
    game.end_round()
    assert (offered(game), mods(miss(game))["keen edge"]) == ("Ann → Troll, broadsword", 10)
    game.end_round()
    assert game["Ann"].effects == ()


def test_magic_at_most_doubles_a_physical_characteristic():
    game = duel()
    assert game.cast("Ann", "might", points=1, raises={"strength": 10, "power": 30}, rolls=[20]).rulings == ()
    assert "+1d4" in repr(hit(game))
    game.end_round()
    assert game.cast("Ann", "more", points=1, raises={"strength": 1}, rolls=[20]).rulings == (
        "Magic at most doubles Ann's STR of 10.",
    )


@pytest.mark.parametrize(
    ("options", "earned"),
    [
        ({"against": "spirit", "level": 12}, 1),
        ({"against": "spirit", "level": 11}, 0),
        ({"against": "crystal", "level": 22}, 1),
        ({"against": "crystal", "level": 23}, 0),
        ({"against": "poison", "level": 12}, 0),
        ({"against": "Troll", "using": "MP"}, 1),
    ],
)
def test_what_earns_a_pow_gain_roll(options, earned):
    game = duel(hero(power=12), {"power": 12})
    game.resist("Ann", rolls=[1, 2], **options)
    assert (game.character("Ann").power_rolls, game["Troll"].mp) == (earned, 10 if "using" in options else 12)


def test_magic_points_come_back_in_a_day_however_it_is_cut_up():
    game = duel({"power": 13})
    game.wound("Ann", mp=13)
    points = []
    for _ in range(25):
        game.rest(hours=1)
        points.append(game["Ann"].mp)
    assert points == [min(13, 13 * hour // 24) for hour in range(1, 26)]
    game.heal("Ann", mp=4)
    game.rest(days=1)
    assert game["Ann"].mp == 17


def test_wounds_heal_by_the_week_of_rest():
    game = duel()
    game.wound("Ann", hits=4, location="chest")
    game.wound("Ann", hits=1, location="head")
    game.rest(days=4)
    game.rest(days=30, activity="active")
    assert game["Ann"].hits_taken == 5
    game.rest(days=3, rolls=[3, 2])
    assert (game["Ann"].wounds, game.clock) == ({"chest": 1}, "day 38, 08:00")


def test_the_calculators():
    assert runequest.hit_points(constitution=11, size=12) == 12
    assert [runequest.move(size=10, dexterity=11, quadruped=each) for each in (False, True)] == [5, 7]
    assert [runequest.species_maximum(each) for each in ("3d6", "2d6+6")] == [21, 26]
    assert [runequest.resistance_chance(12, 8, ratio=each) for each in (False, True)] == [70, 60]
    assert [runequest.training_hours(base, modifier=4, by="practice") for base in (0, 30)] == [100, 68]
    assert (runequest.bound_spirits(11), runequest.damage_bonus(strength=30, size=27)) == (6, "+3d6")
    assert runequest.encumbrance_penalty(15, strength=12, size=10) == -3
    assert runequest.category_modifier("manipulation", STR=13, dexterity=12) == 4


def test_a_helpful_spell_goes_to_a_declared_friend_and_never_to_the_foe():
    game = duel({"spells": {"mend": {"healing": "2"}}})
    game.declare("Ann", target="Troll", cast="mend")
    assert offered(game) == "Ann casts mend on Ann"
    game.add(fighter("Bo"), side="party")
    game.wound("Bo", hits=13)
    game.declare("Ann", target="Bo")
    assert game.answer(20, "").outcome == "2 healed, back in the fight"
    game.end_round()
    assert offered(game) == "Ann → Troll, broadsword"
