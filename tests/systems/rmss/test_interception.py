"""The blow that a stopped move allows."""

import pytest
from support.rmss import duel, mods, net, swing, warnings
from systems.rmss.test_movement import at_blows, lying_in_wait


@pytest.mark.parametrize(("rolls", "ob"), [([30, 90], 80 + 10), ([70, 70], 40 + 10)])
def test_a_foe_who_stops_a_flight_strikes_next(rolls, ob):
    game = at_blows()
    game.move("Ann", "0501", rolls=rolls)
    blow = game.answer(10)
    assert (blow.total, blow.rulings) == (10 + ob, ())


def test_a_draw_costs_nothing_once_the_flight_is_cancelled_or_over():
    for then in (lambda game: game.cancel("Ann"), lambda game: game.move("Ann", "0504")):
        game = at_blows()
        game.move("Ann", "0501", rolls=[70, 70])
        then(game)
        assert net(swing(game, "Orc", "Ann", position="front")) == 80 + 10


def test_a_flight_with_no_map():
    game = duel()
    assert game.conflict("Ann", "Orc", fleeing=True, rolls=[70, 70]).outcome == "a draw"
    assert net(swing(game, "Orc", "Ann")) == 40


def test_enter_offers_the_intercepting_blow():
    game = lying_in_wait()
    game.move("Orc", "0511")
    game.face("Orc", "Ann")
    blow = game.answer(10)
    assert (mods(blow), blow.rulings) == ({"OB": 80}, ())


def test_no_attack_during_a_continuous_action():
    game = duel()
    game.act("Ann", "bind a wound", total=200, activity=20, continuous=True)
    assert "continuous action" in warnings(swing(game))
