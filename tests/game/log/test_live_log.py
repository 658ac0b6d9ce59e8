"""The log in a cell: what it shows, and how it keeps itself current."""

import pytest
from support.logs import ORC, SYSTEMS, brawl, ford, ground_of, pictures, started, words
from support.maps import cell, picture

import rmwidgets as rm
from rmwidgets import _cells
from rmwidgets._game.log import live_log, log_html
from rmwidgets._views.map_pictures import MapPicture


class Output:
    def __init__(self, bundle):
        self.html, self.updates = bundle["text/html"], 0

    def update(self, bundle, raw):
        self.html = bundle["text/html"]
        self.updates += 1


@pytest.fixture
def show(monkeypatch):
    """Displays a log in a cell of that name, and returns its outputs."""
    outputs = []

    def display(bundle, **_):
        outputs.append(Output(bundle))
        return outputs[-1]

    def show(log, name="log"):
        outputs.clear()
        with cell(name):
            log._ipython_display_()
        return list(outputs)

    monkeypatch.setattr(live_log, "display", display)
    monkeypatch.setattr(live_log, "LULL", 600)
    monkeypatch.setattr(live_log.LiveLog, "_live", [])
    return show


def lull():
    """The clicks stop for a moment."""
    for follower in live_log.LiveLog._live:
        follower._timer.cancel()
        follower._timer.function()


def two_scenes():
    game = started()
    game.attack("Ada", "Orc 1", rolls=[50, 50])
    game.end_round()
    game.attack("Orc 2", "Ada", rolls=[20])
    game.start(ford("Camp"))
    game.note("All quiet")
    return game


def test_each_scene_has_an_output_and_only_the_one_that_changed_is_sent(show):
    game = two_scenes()
    first, second, footer = show(game.log)
    assert ["Round 2" in first.html, "All quiet" in first.html, "All quiet" in second.html] == [
        True,
        False,
        True,
    ]
    for n in range(20):
        game.note(f"Owl {n}")
    assert second.updates == 0
    lull()
    assert "Owl 19" in second.html
    assert [first.updates, second.updates, footer.updates] == [0, 1, 0]


def test_a_cell_brings_the_log_up_to_date_once_as_it_ends(show):
    game = started()
    scene, footer = show(game.log)
    with cell("later"):
        game.note("One")
        game.start(ford("Camp"))
        game.note("Two")
    assert [scene.updates, "One" in scene.html, "Two" in footer.html] == [1, True, True]


def test_undo_and_amend_are_followed(show):
    game = started()
    blow = game.attack("Ada", "Orc 1", rolls=[20])
    game.note("Oops")
    scene, _ = show(game.log)
    game.undo()
    game.amend(blow.entry, target="Orc 2")
    lull()
    assert "Ada → Orc 2" in scene.html
    assert "Oops" not in scene.html and "Ada → Orc 1" not in scene.html
    while len(game.log):
        game.undo()
    lull()
    assert scene.html == ""


def test_only_what_is_new_is_set_and_drawn(show, monkeypatch):
    game = brawl("rmss")
    show(game.log)
    set_, row = [], log_html._row
    monkeypatch.setattr(log_html, "_row", lambda entry: set_.append(entry.number) or row(entry))
    monkeypatch.setattr(MapPicture, "drawn", lambda *_: set_.append("a picture"))
    note = game.note("Nobody moves")
    lull()
    assert set_ == [note.entry]


def test_running_the_cell_again_leaves_one_watcher_or_none(show):
    game = started()
    old = show(game.log)
    for _ in range(3):
        show(game.log)
    assert len(game._engine.watchers) == 1
    with cell("log"):
        pass
    game.note("Nobody is looking")
    assert [game._engine.watchers, old[0].updates] == [[], 0]


def test_the_oldest_of_many_logs_is_let_go_and_says_so(show):
    game = started()
    footers = [show(game.log, f"cell {n}")[-1] for n in range(live_log.MAX_FOLLOWERS + 1)]
    assert len(game._engine.watchers) == live_log.MAX_FOLLOWERS
    assert ["has stopped" in each.html for each in footers[:2]] == [True, False]


def test_a_command_from_a_reloaded_page_is_told_that_the_log_has_stopped(show, monkeypatch, capsys):
    game = started()
    show(game.log)
    monkeypatch.setattr(_cells, "session", lambda: "another page")
    with cell("later"):
        game.note("Hello?")
    assert "has stopped" in capsys.readouterr().out
    assert "has stopped" in game._engine.snapshot().notice
    show(game.log)
    assert game._engine.snapshot().notice == ""


def test_filters():
    log = two_scenes().log

    def actions(part):
        return list(part.to_pandas().action)

    assert actions(log.only(scene="camp")) == ["start", "note"]
    assert actions(log.only(scene="Ford", round=2)) == ["attack"]
    assert actions(log.only(scene=["Ford"]).only(who="orc_2", round=range(1, 3))) == ["start", "attack"]
    assert len(log.only(round=[1, 2])) == len(log)
    assert "No entry fits" in log.only(round=9)._repr_html_()
    for wrong, cause in (
        ({"scene": "Frod"}, "'Ford'"),
        ({"who": "Adda"}, "'Ada'"),
        ({"round": "2"}, "whole"),
    ):
        with pytest.raises(rm.RulesError, match=cause):
            log.only(**wrong)


def test_a_round_has_a_small_picture_only_if_the_map_has_changed(tmp_path):
    game = started(ford(map=rm.Map.load(picture(tmp_path / "cave.png", (3000, 2000), "#208040"))))
    game.end_round()
    game.end_round()
    game.move("Ada", "0404")
    html = game.log._repr_html_()
    assert ["after round 1" in html, "after round 2" in html, "after round 3" in html] == [True, False, True]
    assert {ground_of(each).width for each in pictures(html)} == {log_html.PICTURE_WIDTH}
    assert len(html) < 50_000


def test_there_is_no_picture_with_no_map(game):
    game.end_round()
    assert pictures(game.log._repr_html_()) == []


def test_a_long_log_shows_its_end_and_says_what_it_left_out(monkeypatch):
    monkeypatch.setattr(log_html, "SHOWN", 3)
    monkeypatch.setattr(log_html, "SHOWN_IN_ALL", 4)
    game = two_scenes()
    game.add(ORC * 1)
    game.note("Last")
    html = game.log._repr_html_()
    assert "1 earlier scene" in html and "1 earlier entry" in html and "Last" in html
    assert "Ada → Orc 1" not in html


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_uses_nothing_that_an_untrusted_notebook_strips(system):
    html = brawl(system).log._repr_html_()
    assert "Round 4" in words(html) and pictures(html)
    assert not any(each in html for each in ("<style", "<script", "<svg", "var("))
