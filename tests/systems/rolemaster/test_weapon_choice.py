"""Which weapon is used when the GM names none."""

import pytest
from support.games import summaries

import rmwidgets as rm


def test_a_looted_crossbow_does_not_take_the_place_of_a_mace():
    game = rm.Game(seed=1)
    torvald = rm.Character.npc("Torvald", profession="cleric", level=4, seed=1)
    game.add(torvald, side="party", near="0205")
    game.find("Torvald", "light crossbow")
    game.add(rm.Combatant("Orc", hits=900), near="0605")
    game.attack("Torvald", "Orc", rolls=[20])
    assert "crossbow" not in summaries(game)[-1]


@pytest.mark.parametrize("system", ["rmss", "arms_law"])
@pytest.mark.parametrize(("ob", "weapon"), [(-18, "mace"), (25, "mace"), (26, "light crossbow")])
def test_nobody_shoots_unasked_with_under_a_third_of_their_best_ob(system, ob, weapon):
    game = rm.Game(system=system, seed=1)
    attacks = {"mace": 78, "light crossbow": ob}
    game.add(rm.Combatant("Ada", system=system, hits=50, attacks=attacks), side="party", near="0205")
    game.add(rm.Combatant("Orc", system=system, hits=900), near="0905")
    game.attack("Ada", "Orc", rolls=[20])
    assert f"Orc, {weapon}" in summaries(game)[-1]
