from collections import Counter
from itertools import product

import pytest
from support.odds import close_to, figures
from support.runequest import duel, fighter

import rmwidgets as rm
from rmwidgets import runequest

FIGURES = ("p_fumble", "p_hit", "p_critical", "p_down", "p_kill", "mean_hits")
PASSING = ("success", "special", "critical")


def one_of_each_level(skill):
    """A roll for each level, with the level's chance."""
    rolls = {}
    for roll in range(1, 101):
        rolls.setdefault(runequest.success_level(roll, skill=skill), []).append(roll)
    return {level: (each[0], len(each) / 100) for level, each in rolls.items()}


def shown(game):
    return game._engine.snapshot().prompt.question.odds


@pytest.mark.parametrize("skill", [-10, 0, 9, 49, 50, 80, 130])
def test_levels_agree_with_the_game(skill):
    game, counts = duel(), Counter()
    for roll in range(1, 101):
        counts[game.maneuver("Ann", "climb", chance=0, mod=skill, rolls=[roll]).outcome] += 0.01
    exact = runequest.skill_odds(skill)
    assert {level: p for level, p in exact.items() if p} == close_to(counts)
    assert exact.p_success == pytest.approx(sum(counts[level] for level in PASSING))


def test_skill_against_skill_agrees_with_the_game():
    game, counts = duel({"skills": {"climb": 30}}, {"skills": {"climb": 18}}), Counter()

    def rolls(skill):
        return [*((roll, 0.01) for roll in range(1, skill + 1)), (95, 1 - skill / 100)]

    tie = runequest.resistance_chance(3, 2) / 100
    for (mine, p), (theirs, q) in product(rolls(30), rolls(18)):
        for third, r in ((20, tie), (95, 1 - tie)) if mine == theirs else ((20, 1),):
            counts[game.conflict("Ann", "Troll", skill="climb", rolls=[mine, theirs, third]).outcome] += (
                p * q * r
            )
            game.undo()
    expected = {
        "wins": counts["Ann wins"],
        "loses": counts["Troll wins"],
        "nobody wins": counts["nobody wins"],
    }
    assert dict(runequest.skill_odds(30, against=18)) == close_to(expected)


@pytest.mark.parametrize(
    ("defense", "damage", "bonus", "dice"),
    [("parry", "1d3+9", "0", [3]), ("dodge", "1d3+4", "0", [3]), ("none", "1d3+6", "-1d4", [3, 4])],
)
def test_a_blow_agrees_with_the_game(defense, damage, bonus, dice):
    ann = {"attacks": {"broadsword": {"skill": 60, "damage": damage}}, "damage_bonus": bonus}
    troll = {"armor": {"head": 4, "chest": 2}, "parry": 45, "dodge": 45, "hit_points": 8}
    game, sums = duel(ann, troll), Counter()
    answers = one_of_each_level(45)
    # A fumbled defense stops no more than a failed one.
    answers["failure"] = answers["failure"][0], answers["failure"][1] + answers.pop("fumble")[1]
    for level, (roll, p) in one_of_each_level(60).items():
        sums["p_fumble"] += p * (level == "fumble")
        if level not in PASSING:
            continue
        answered = [([], 1)] if defense == "none" else [([each], q) for each, q in answers.values()]
        faces = list(product(*(range(1, sides + 1) for sides in [20, *dice[level == "critical" :]])))
        for (answer, q), more in product(answered, faces):
            result = game.attack("Ann", "Troll", defense=defense, rolls=[roll, *answer, *more])
            lands, after = result.outcome not in ("dodged", "parried"), game["Troll"]
            found = (
                0,
                lands,
                lands and level == "critical",
                not after.conscious,
                not after.alive,
                after.hits_taken,
            )
            sums.update(
                {name: p * q * value / len(faces) for name, value in zip(FIGURES, found, strict=True)}
            )
            game.undo()
    exact = runequest.attack_odds(fighter("Ann", **ann), fighter("Troll", **troll), defense=defense)
    assert exact.p_kill > 0 or defense == "dodge"
    assert figures(exact, FIGURES) == close_to(sums)
    rows = exact.to_pandas()
    from_rows = rows.p.sum(), rows.p[rows.down].sum(), rows.p[rows.dead].sum(), (rows.p * rows.hits).sum()
    assert from_rows == pytest.approx((1, exact.p_down, exact.p_kill, exact.mean_hits))


def test_the_console_shows_a_blows_odds_and_they_follow_the_defense_and_wounds():
    game = duel(troll={"dodge": 70})
    game.declare("Ann", attack="Troll")
    for _ in range(10):
        if "hit" not in shown(game):
            game.answer()
    exact = runequest.attack_odds(fighter("Ann"), fighter("Troll", dodge=70))
    expected = {"hit": exact.p_hit, "critical": exact.p_critical, "down": exact.p_down, "kill": exact.p_kill}
    assert shown(game) == close_to(expected)
    game.declare("Troll", defense="none")
    assert shown(game)["hit"] == pytest.approx(0.6)
    game.wound("Troll", hits=11)
    assert shown(game)["down"] == pytest.approx(0.6)


def test_a_blows_odds_draw_themselves_with_names_as_text():
    exact = runequest.attack_odds(fighter("<b>Ann"), fighter("Troll"), mod=10)
    assert "<b>Ann's broadsword at 70% against Troll" in repr(exact)
    assert "&lt;b&gt;Ann" in exact._repr_html_()


@pytest.mark.parametrize(
    ("attacker", "weapon", "message"),
    [
        (rm.Combatant("Orc", hits=5), None, "system='runequest'"),
        (fighter("Ann"), "brodsword", "Did you mean"),
        (fighter("Ann", attacks={}), None, "no attacks"),
        (fighter("Ann", attacks={"zapper": 50}), None, "damage of zapper is not known"),
        (fighter("Ann", attacks={"club": {"skill": 50, "damage": "100d1000"}}), None, "1,000 at most"),
    ],
)
def test_malformed_input_names_its_cause(attacker, weapon, message):
    with pytest.raises(rm.RulesError, match=message):
        runequest.attack_odds(attacker, fighter("Troll"), weapon)
