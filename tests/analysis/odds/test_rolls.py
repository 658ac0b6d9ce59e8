from collections import Counter

import icepool
import pytest
from support.odds import D100, close_to

import rmwidgets as rm
from rmwidgets import arms_law, rmss

MORE = icepool.d100.explode(range(96, 101), depth=8)
OPEN = icepool.d100.map(lambda first: first - MORE if first <= 5 else first + MORE if first >= 96 else first)


def open_ended(unmodified=()):
    """Each first and second throw. One list stands for all those with a third."""
    further = [*D100[:95], ([100, 95], 0.05)]
    for (first,), p in D100:
        for more, share in [([], 1)] if 5 < first < 96 or first in unmodified else further:
            yield [first, *more], p * share


def outcomes(act, game, rolls):
    counts = Counter()
    for throws, p in rolls:
        counts[act(throws).outcome] += p
        game.undo()
    return counts


def lone(system="rmss"):
    game = rm.Game(system=system, seed=1)
    game.add(rm.Combatant("Ann", system=system, hits=500, level=3))
    return game


def test_a_static_maneuver_agrees_with_the_game():
    game, exact = lone(), rmss.static_odds(45, difficulty="Very Hard")
    counts = outcomes(
        lambda rolls: game.maneuver("Ann", bonus=45, difficulty="very hard", rolls=rolls),
        game,
        open_ended((66, 100)),
    )
    assert dict(exact) == close_to(counts)
    assert exact.p_success == pytest.approx(
        counts["success"] + counts["absolute success"] + counts["unusual success"]
    )


def test_a_moving_maneuver_agrees_with_the_game():
    game, exact = lone("arms_law"), arms_law.moving_odds(30, difficulty="hard")
    counts = Counter()
    for score, p in zip(OPEN.outcomes(), OPEN.probabilities(), strict=True):
        if p > 1e-9:
            result = game.maneuver("Ann", bonus=score + 30 - 50, difficulty="hard", rolls=[50])
            counts[result.outcome] += float(p)
            game.undo()
    shown = Counter()
    for result, p in exact.items():
        shown[{"fail": "fails", "special": "150%"}.get(result, result)] += p
    assert dict(shown) == close_to(counts, 1e-6)
    full = [p for result, p in counts.items() if result != "fails" and int(result[:-1]) >= 100]
    assert exact.p_success == pytest.approx(sum(full), abs=1e-6)


@pytest.mark.parametrize("bonus", [-400, -47, -37, 0, 54, 59, 160, 400])
def test_a_resistance_roll_agrees_with_icepool(bonus):
    expected = OPEN.probability(">=", rmss.resistance_target(5, 3) - bonus)
    assert rmss.resistance_odds(5, 3, bonus=bonus)["resists"] == pytest.approx(float(expected), abs=1e-13)


def test_a_resistance_roll_agrees_with_the_game():
    game = lone()
    counts = outcomes(lambda rolls: game.resist("Ann", level=12, mod=-30, rolls=rolls), game, open_ended())
    assert dict(rmss.resistance_odds(12, 3, bonus=-30)) == close_to(counts)


def test_chances_draw_themselves_and_make_a_dataframe():
    chances = rmss.resistance_odds(1, 1)
    assert "51.0% to succeed" in repr(chances)
    assert "51.0%" in chances._repr_html_()
    assert chances.to_pandas().set_index("result").p.to_dict() == dict(chances)


def test_malformed_input_names_its_cause():
    with pytest.raises(rm.RulesError, match="Did you mean 'hard'"):
        rmss.static_odds(10, difficulty="harrd")
    with pytest.raises(rm.RulesError, match="attack_level"):
        rmss.resistance_odds(-1, 3)
