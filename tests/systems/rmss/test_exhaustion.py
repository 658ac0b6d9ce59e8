"""What multiplies exhaustion, and what adds to the points."""

import pytest
from support.rmss import duel, net, swing

import rmwidgets as rm


@pytest.mark.parametrize(
    ("effects", "hits", "on", "spent"),
    [
        ((), 25, True, 1),
        ((), 26, True, 2),
        ((), 51, True, 4),
        (("very hot", "hot"), 0, True, 4),
        (("hot", "sand", "sleepless"), 26, True, 24),
        (("hot",), 51, False, 1),
    ],
)
def test_hardships_multiply_exhaustion(effects, hits, on, spent):
    game = duel(exhaustion=True, hardships=on)
    game.edit("Ann", hits_taken=hits)
    for effect in effects:
        game.effect("Ann", effect)
    for _ in range(2):
        swing(game)
        card = repr(game.end_round())
    assert game["Ann"].exhaustion_spent == spent
    assert (f"= {spent / 2:g} exhaustion" in card) == (spent > 1)


@pytest.mark.parametrize(("special", "penalty"), [(0, -5), (20, 0)])
def test_a_special_bonus_to_exhaustion_points(special, penalty):
    wren = rm.Character("Wren", attacks={"mace": 80}, special={"exhaustion": special})
    assert wren["exhaustion"] == 40 + special
    game = duel(exhaustion=True)
    game.add(wren, side="party")
    for _ in range(22):
        swing(game, "Wren")
        game.end_round()
    assert net(swing(game, "Wren")) == 80 + penalty
