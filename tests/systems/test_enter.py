"""Fights played by Enter alone, on maps with walls and doors."""

import pytest
from support.campaign import view
from support.random_fights import SYSTEMS, fight
from support.rmss import enter

import rmwidgets as rm
from rmwidgets._core.requests import Request
from rmwidgets._core.steps import Mode
from rmwidgets._engine.records import Command

MOST_ROUNDS = 150


def sides_standing(game):
    return {game[name].side for name in game if game[name].conscious}


@pytest.mark.parametrize("seed", [*range(100), 133])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_played_by_enter_alone_ends_with_no_ruling(system, seed):
    game = fight(system, seed)
    while len(sides_standing(game)) > 1:
        assert game.round < MOST_ROUNDS
        now = game.round
        for _ in range(200):
            result = enter(game)
            assert not result.rulings, result
            if game.round != now:
                break
        else:
            pytest.fail(f"The round never ends: {result}")


def archer(name, system):
    if system == "runequest":
        return rm.Combatant(name, system=system, attacks={"self bow": 60})
    return rm.Combatant(name, hits=60, attacks={"short bow": 60})


@pytest.mark.parametrize("system", SYSTEMS)
def test_nobody_shoots_through_a_wall_and_the_hidden_stay_hidden(system):
    plan = rm.Map(10, 10)
    plan.wall((-1, 4.25), (11, 4.25))
    encounter = rm.Encounter("The wall", map=plan)
    encounter.add(archer("Ann", system), side="party", near="0502")
    encounter.add(archer("Orc", system), near="0508")
    encounter.add(archer("Spy", system), near="0708", hidden=True)
    game = rm.Game(system=system, seed=1)
    game.start(encounter)
    for _ in range(20):
        assert not enter(game).rulings
    assert game.round > 2
    assert "attack" not in set(game.log.to_pandas().action)
    assert game["Spy"].hidden


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_fight_ends_when_the_whole_party_is_down(system):
    game = rm.Game(system=system, seed=1)
    game.add(archer("Ann", system), side="party")
    game.add(archer("Orc", system))
    if system == "runequest":
        game.wound("Ann", hits=10, location="head")
    else:
        game.wound("Ann", effects="out, dies in 6")
    ended = enter(game)
    assert game.round == 2
    assert "The fight is over: the whole party is down." in repr(ended)
    assert system == "runequest" or "Ann has 5 rounds to live" in repr(ended)
    offered = view(rm.CriticalRoller(game))["aftermath"]["steps"]
    assert [step["title"] for step in offered] == ["Recap"]


def test_a_signed_number_adds_to_the_roll_that_is_asked_for(game):
    game.declare("Brenna", attack="Orc 1", style="plain")
    game.initiative(rolls={"Brenna": 20, "Orc 1": 2, "Orc 2": 2, "Orc 3": 2})
    game.answer("-30")
    game.answer("+10")
    game.answer(80)
    game.answer("+10")
    game.answer(12)
    while game.waiting:
        blow = game.answer()
    assert blow.total == 80 + 90 - 10 - 20
    assert {critical.roll for critical in blow.criticals} == {22}


@pytest.mark.parametrize("written", ["3-10", "3 - 10"])
def test_a_range_is_rolled_from_end_to_end(game, written):
    assert {game.roll(written).total for _ in range(100)} == set(range(3, 11))


def test_a_roll_is_not_called_already_rolled_before_its_first_die():
    game = rm.Game(seed=1)
    game.add(rm.Character("Wren", race="Common Men", profession="Fighter"), side="party")
    engine = game._engine
    asked = Command(Request("roll_stats", {"name": "Wren", "what": "pool"}))
    engine.submit(asked, Mode.CONSOLE)
    assert (bool(game.waiting), engine.snapshot().prompt.card.outcome) == (True, "")
    assert game.answer(55).outcome == "655 points"
    engine.submit(asked, Mode.CONSOLE)
    assert game.log.to_pandas().summary.iloc[-1].endswith("already rolled")
