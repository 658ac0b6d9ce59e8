"""Stepping through an earlier fight."""

import json

import pytest
from support.games import state
from support.logs import SYSTEMS, brawl, ford, started
from support.maps import click, picture

import rmwidgets as rm


def at(replay, step):
    click(replay, "step?", step=step)
    return json.loads(replay._view)


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_step_is_the_game_as_undo_would_leave_it(system):
    game = brawl(system, rounds=2)
    replay, tracker, board = game.replay(), rm.InitiativeTracker(game), rm.HexMap(game)

    def without_turn(rows):
        return [{key: value for key, value in row.items() if key != "acting"} for row in rows]

    for step in reversed(range(len(game.log))):
        view = at(replay, step)
        assert without_turn(view["tracker"]["rows"]) == without_turn(json.loads(tracker._view)["rows"])
        assert without_turn(view["map"]["pieces"]) == without_turn(json.loads(board._view)["pieces"])
        assert view["entry"] == game.log.to_pandas().entry.iloc[-1]
        game.undo()
    assert [view["rounds"], at(replay, 999)["step"], at(replay, -1)["step"]] == [[0, 6], 10, 0]


def test_an_earlier_fight_has_its_own_map_and_takes_no_command(tmp_path):
    game = started(ford(map=rm.Map.load(picture(tmp_path / "cave.png", (1500, 1000)))))
    game.start(ford("Camp"))
    before, replay = state(game), game.replay("ford")
    assert replay._picture.startswith(b"\x89PNG") and not game.replay()._picture
    for do, args in (("undo", {}), ("next", {}), ("wound", {"name": "Ada", "hits": 3})):
        with pytest.raises(AssertionError, match="changes nothing"):
            click(replay, do, **args)
    assert [state(game), game._engine.watchers] == [before, []]


def test_what_cannot_be_looked_back_on_is_named():
    with pytest.raises(rm.RulesError, match="Did you mean 'Ford'"):
        started().replay("Frod")
    with pytest.raises(rm.RulesError, match="Nothing has happened"):
        rm.Game().replay()
