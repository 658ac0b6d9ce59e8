"""Cells prepare, and the GM decides when."""

import json
from pathlib import Path

import pytest
from support.campaign import SYSTEMS, cell, click, encounter, evening, press
from support.games import contents, reopened, summaries

import rmwidgets as rm


@pytest.fixture(autouse=True)
def no_cards(monkeypatch):
    monkeypatch.setattr("rmwidgets._game.results.display", lambda *_, **__: None)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_plan_starts_nothing_and_each_encounter_has_its_button(system):
    game = rm.Game("game", system=system)
    before, tracker = contents(Path()), rm.InitiativeTracker(game)
    for _ in range(2):
        game.plan(*(encounter(name, system=system) for name in ("Ford", "Cellar", "Lair")))
    assert (contents(Path()), list(evening(tracker)["Encounters"])) == (before, ["Ford", "Cellar", "Lair"])
    press(tracker, "Encounters", "Ford", "Start")
    game.wound("Ada", hits=3), game.end_round()
    press(tracker, "Encounters", "Cellar", "Start")
    game.remove("foes")
    press(tracker, "Encounters", "Lair", "Start")
    details = [detail for detail, _ in evening(tracker)["Encounters"].values()]
    assert details == ["left in round 2, with foes standing", "played", "under way"]
    buttons = [form["title"] for form in json.loads(tracker._evening)["sections"][-1]["actions"]]
    assert buttons == ["Experience"] * (system == "rmss") + ["Rest", "Recap"]

    tracker = rm.InitiativeTracker(game := reopened(game, "game"))
    assert list(evening(tracker)["Encounters"]) == ["Ford"]
    press(tracker, "Encounters", "Ford", "Go back")
    assert (game.round, game["Ada"].hits_taken) == (2, 3)


def test_start_takes_the_prep_as_its_cell_last_made_it():
    game = rm.Game()
    with cell("prep"):
        ford = encounter("Ford")
    game.plan(ford)
    with cell("prep"):
        ford = encounter("Ford", foe="Wolf")
    press(rm.InitiativeTracker(game), "Encounters", "Ford", "Start")
    assert list(game) == ["Ada", "Wolf 1", "Wolf 2"]


def run_all(start="Ford", more=None):
    with cell("open"):
        game = rm.Game("game", seed=1)
    with cell("start"):
        results = [game.start(encounter(start))]
    if more:
        with cell("more", more):
            results.append(eval(more))
    return game, [each.status for each in results]


def test_a_duplicate_starts_its_new_encounter_with_the_wounds():
    game, _ = run_all(more='game.wound("Ada", hits=5)')
    game.close()
    game, statuses = run_all("Cellar", 'game.wound("Ada", hits=5)')
    assert statuses == ["not applied", "recorded"]
    press(rm.InitiativeTracker(game), "Encounters", "Cellar", "Start")
    game.resume(at=3)
    assert run_all("Cellar", 'game.wound("Ada", hits=2)')[1] == ["recorded", "applied"]
    assert run_all("Ford", 'game.wound("Ada", hits=5)')[1] == ["recorded", "recorded"]
    assert (game["Ada"].hits_taken, len(game.log)) == (7, 4)


def test_no_advice_for_a_changed_start_loses_play():
    game, _ = run_all()
    with cell("start"):
        assert "game.undo(1)" in repr(game.start(encounter("Ford", foe="Wolf")))
    game.wound("Ada", hits=1)
    with cell("start"):
        assert "undo" not in repr(game.start(encounter("Ford", foe="Wolf")))


def test_run_all_does_not_rest_a_party_that_has_rested_at_the_console():
    game, _ = run_all()
    tracker = rm.InitiativeTracker(game)
    click(tracker, "rest", hours=8)
    assert run_all(more="game.rest(hours=8)")[1] == ["recorded", "not applied"]
    assert game.clock == "day 1, 16:00"
    press(tracker, "Not played", "rest(hours=8)", "Skip")
    game.close()
    game, statuses = run_all(more="game.rest(hours=8)")
    assert statuses[1] == "undone" and "Not played" not in evening(rm.InitiativeTracker(game))


def test_a_copied_cell_is_listed_with_a_caution():
    run_all(more='game.wound("Ada", hits=5)')[0].close()
    game, _ = run_all()
    with cell("merged"):
        assert "played the same as entry 2" in repr(game.wound("Ada", hits=5))


def test_an_untouched_award_stays_played_in_a_duplicate():
    run_all(more="game.award(game.experience())")[0].resume(at=2)
    assert run_all("Cellar", "game.award(game.experience())")[1] == ["applied", "recorded"]


def test_a_command_that_is_played_from_the_console_counts_as_its_cell():
    run_all()[0].close()
    game, _ = run_all(more='game.wound("Ada", hits=5)')
    tracker = rm.InitiativeTracker(game)
    press(tracker, "Not played", "wound(name='Ada', hits=5)", "Play")
    click(tracker, "resume")
    assert run_all(more='game.wound("Ada", hits=5)')[1] == ["recorded"] * 2
    assert (game["Ada"].hits_taken, "Not played" in evening(tracker)) == (5, False)


def test_the_recap_button_tells_the_planned_encounters():
    game = rm.Game()
    game.start(encounter("Last week")), game.note("Old news")
    game.plan(encounter("Ford"))
    tracker = rm.InitiativeTracker(game)
    press(tracker, "Encounters", "Ford", "Start")
    game.note("Mist")
    assert "recap-ford.html" in click(tracker, "recap")["notice"]
    told = Path("recap-ford.html").read_text("utf-8")
    assert "Mist" in told and "Old news" not in told and len(summaries(game)) == 4


def test_the_recaps_file_is_not_named_for_an_unseen_foe():
    game, lair = rm.Game(), encounter("Lair of Zorblax", foe="Zorblax", hidden=True)
    game.start(lair), game.note("Mist")
    click(rm.InitiativeTracker(game), "recap")
    assert [each.name for each in Path().glob("*.html")] == ["recap.html"]


def test_a_place_where_foes_still_lie_dormant_can_be_gone_back_to():
    game = rm.Game()
    game.start(encounter("Crypt", dormant=True)), game.start(encounter("Ford"))
    press(rm.InitiativeTracker(game), "Encounters", "Crypt", "Go back")
    assert game["Orc 1"].stance == "dormant"
