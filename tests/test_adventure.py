"""The adventure, played to its end from its own notebooks, with the game closed between evenings."""

import shutil

import nbformat
import pytest
from support import ROOT
from support.campaign import click, evening, view
from support.seats import LOOPBACK, Phone

import rmwidgets as rm
from rmwidgets._seats import server

EVENINGS = sorted((ROOT / "example_notebooks").glob("*low-water*.ipynb"))


@pytest.fixture(autouse=True)
def among_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "example_notebooks", tmp_path / "examples"))
    monkeypatch.setattr(server, "BURST", 100_000)


def run_all(path, without=()):
    names = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and not cell.id.startswith(("tuning", "log", *without)):
            exec(cell.source, names)
    return names


class Evening:
    """The GM clicks in the console, and the players answer whatever their phones ask."""

    def __init__(self, number):
        self.game = run_all(EVENINGS[number - 1])["game"]
        self.roller, self.tracker = rm.CriticalRoller(self.game), rm.InitiativeTracker(self.game)
        self.phones = []

    def start(self, name):
        self.press(evening(self.tracker)["Encounters"][name][1]["Start"])
        self.phones = [Phone(link) for link in self.game.invite(LOOPBACK).links.values()]

    def press(self, form):
        click(self.roller, form["do"], **form.get("args", {}))

    def offered(self, title):
        shown = view(self.roller)
        steps = [step for part in ("situation", "aftermath") for step in (shown[part] or {}).get("steps", ())]
        return next((step for step in steps if step["title"].startswith(title)), None)

    def settle(self):
        """Play out whatever is waiting and any fight, and then see to the wounded."""
        game, answered = self.game, 0
        while game.waiting or game.mode == "fighting":
            assert game.round < 200
            if step := self.offered("Test morale"):
                self.press(step)
            elif phone := next((each for each in self.phones if each.ask), None):
                assert phone.answer() == ""
                answered += 1
            else:
                click(self.roller, "answer")
        for name in (each for each in game if game[each].side == "party" and game[each].hits_taken):
            hurt = game[name]
            game.heal(
                name, hits=hurt.hits_taken, bleed=hurt.bleed, stun=20, penalty=-hurt.penalty, revive=True
            )
        return answered

    def go(self, place):
        """Drag the party until it is there, dealing with whatever stops it."""
        game = self.game
        for _ in range(25):
            game.move("party", place, anyway=True)
            if step := self.offered("Set the scene"):
                self.press(step)
                if game.mode != "fighting":
                    game.rouse([name for name in game if game[name].side != "party"])
                self.settle()
                self.press(self.offered("Back to"))
            for title in ("Light", "Force the door", "Surprise"):
                if step := self.offered(title):
                    self.press(step)
            self.settle()
            if place in [game[name].hex for name in game if game[name].side == "party"]:
                return (view(self.roller)["situation"] or {}).get("headline")
        raise AssertionError(f"The party never reached {place}.")

    def close(self):
        self.game.award(self.game.experience())
        told = "".join(each.everything for each in self.phones)
        self.game.close()
        return told


def test_three_evenings():
    rm.Game("low-water-game", seed=1).close()

    first = Evening(1)
    game = first.game
    first.start("Eelmarket")
    game.show_picture("low-water/notice.png")
    game.show_picture(None)
    assert [first.go(each) for each in ("1504", "0511")] == ["The moot hall", "The herbalist"]
    game.buy("Torvald", "bitterleaf")
    first.go("2507")
    first.press(first.offered("Go to The river road"))
    assert first.go("0906") == "Penny Bridge"
    first.press(first.offered("Go to Penny Bridge"))
    assert game["Brenna"].hex == "0607"
    assert first.settle() > 5
    game.loot("toll men")
    game.show("Keep the road shut")
    first.go("2106")
    first.press(first.offered("Go to The river road"))
    assert first.go("1503") == "The dam"
    told = first.close()
    assert "Keep the road shut" in told and "carried the order" not in told

    second = Evening(2)
    game = second.game
    second.start("The sluice-house")
    assert [second.go(each) for each in ("0704", "0715", "1405")] == [
        "The kitchen",
        "The store",
        "The bunk room",
    ]
    game.loot("hirelings")
    assert second.go("2004") == "The lock-up"
    second.go("2211")
    game.search(rolls=[95] * 9)
    assert [second.go(each) for each in ("2611", "2217")] == ["The old office", "The low gallery"]
    game.rest(hours=8)
    assert "Ferrant" not in second.close()

    third = Evening(3)
    game = third.game
    third.start("The drowned chapel")
    third.settle()
    assert view(third.roller)["aftermath"]["headline"].startswith("Victory")
    if game["Maud Ferrant"].stance == "fled":
        game.rouse("Maud Ferrant", near="2009")
        game.surrender("Maud Ferrant")
    game.loot("Maud's")
    game.show("The wheel takes the pin")
    story = repr(game.recap())
    assert [
        each
        for each in ("Eelmarket", "Penny Bridge", "Tollgate", "a ring of plaited hemp")
        if each not in story
    ] == []
    assert "bell-rope" not in story + third.close()
    assert rm.Game("low-water-game").character("Brenna").experience > 50_000


@pytest.mark.parametrize(
    ("evening_", "encounter", "room", "most_deaths"),
    [
        (1, "bridge", (), 0.15),
        (2, "sluice", "The store", 0.05),
        (2, "sluice", "The bunk room", 0.15),
        (2, "sluice", "The low gallery", 0.15),
        (3, "chapel", (), 0.35),
    ],
)
def test_each_fight_is_tuned(evening_, encounter, room, most_deaths):
    prepared = run_all(EVENINGS[evening_ - 1], without=["game"])
    made = prepared[encounter]
    result = rm.simulate(made, 60, seed=1, rouse=room)
    assert made.warnings == []
    assert result.wins["party"] > 0.9 and result.p_death <= most_deaths
