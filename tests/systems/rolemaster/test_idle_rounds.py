"""Rounds that pass outside a fight."""

import pytest
from support.arms_law import duel
from support.rmss import fighter, net, swing, warnings

import rmwidgets as rm

both = pytest.mark.parametrize("system", ["rmss", "arms_law"])


def pick(game, who="Ann"):
    return net(game.maneuver(who, "picking locks", bonus=0, rolls=[90]))


def test_a_traps_must_parry_lasts_its_round_and_no_longer():
    game = duel(system="rmss")
    game.wound("Ann", must_parry=1)
    assert [pick(game), pick(game), game.round] == [-75, 0, 2]


@both
def test_a_stun_runs_out_while_a_lock_is_tried(system):
    game = duel(system=system)
    game.wound("Ann", stun=2)
    assert [pick(game) for _ in range(3)] == [-50, -50, 0]


@both
def test_companions_share_a_round_and_wounds_bleed_as_it_passes(system):
    game = duel(system=system)
    game.add(fighter("Bo"), side="party")
    game.wound("Orc", bleed=2)
    for _ in range(3):
        pick(game, "Ann")
        pick(game, "Bo")
    assert (game.round, game["Orc"].hits_taken) == (3, 2)


@both
@pytest.mark.parametrize("fight", [rm.Game.initiative, lambda game: swing(game, "Orc", "Ann")])
def test_in_a_fight_the_gm_ends_the_rounds(system, fight):
    game = duel(system=system)
    fight(game)
    game.wound("Ann", stun=1)
    assert [pick(game), pick(game), game.round] == [-50, -50, 1]


@both
def test_spells_with_no_foe_about_take_a_round_each(system):
    game = rm.Game(system=system, seed=1)
    game.add(fighter("Ann", level=10, spells={"Light": {"level": 1}}), side="party")
    assert [warnings(game.cast("Ann", "Light", rolls=[50])) for _ in range(3)] == ["", "", ""]
    assert game.round == 3
