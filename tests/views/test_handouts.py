"""A sheet that is printed or saved for its player."""

from pathlib import Path

import pytest
from support.campaign import SYSTEMS, click, encounter, fighter, mira, send, view
from support.logs import words

import rmwidgets as rm


def test_a_handout_says_who_they_are_at_the_top():
    hero = mira(level=3, experience=30_000)
    hero.save("mira.html")
    page = words(Path("mira.html").read_text("utf-8"))
    assert page.index("Mira</h1>") < page.index("Level 3 · Dwarves · Thief") < page.index("Attacks")
    assert not Path("mira.toml").exists()


def test_a_format_that_cannot_be_written_is_refused():
    with pytest.raises(rm.RulesError, match=r"cannot be saved as \.pdf.*\.html"):
        mira().save("mira.pdf")
    assert not Path("mira.pdf").exists()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_handout_has_none_of_the_gms_secrets(system):
    ring = {"ring of doom": {"looks": "a dull ring", "effects": "db +5 while worn", "curse": "ob -5"}}
    game = rm.Game(system=system, seed=1)
    game.start(encounter("Ford", fighter("Ada", system, gear=ring), system=system))
    game.effect("Ada", "marked", secret=True)
    game.effect("Ada", "withering", effects="ob -5 for 1 hour", secret=True)
    game.hazard("nightshade", "Ada", effects="resist poison level 99, onset 1 hour; actions -10 for 1 day")
    game.effect("Ada", "blessed")
    assert "sheet-ada.html" in click(rm.CharacterSheet(game), "handout", name="Ada")["notice"]
    page = words(Path("sheet-ada.html").read_text("utf-8"))
    assert "a dull ring" in page and "blessed" in page and "broadsword" in page
    assert [each for each in ("doom", "curse", "marked", "withering", "nightshade") if each in page] == []


def test_making_a_character_says_what_is_left():
    hero = rm.Character("Ann")
    sheet = rm.CharacterSheet(hero)

    def left():
        return {each["title"]: each["to_do"] for each in view(sheet)["sections"] if "to_do" in each}

    assert (left()["Origin"], left()["Hobby"]) == ("choose a race and a profession", "not yet")
    hero.set(race="Dwarves", profession="Thief", realm="essence")
    assert (left()["Origin"], left()["Stats"]) == ("", "set 10 stats")


def test_the_history_finds_any_entry_and_amending_it_shows_the_new_critical():
    game = rm.Game(seed=1)
    game.start(encounter("Ford"))
    blow = game.attack("Ada", "Orc 1", rolls=[70, 20])
    for n in range(70):
        game.note(f"Rain {n}")
    tracker = rm.InitiativeTracker(game)
    assert len(send(tracker, "history?")["data"]) == 50
    (found,) = send(tracker, "history?", words="ada BROADSWORD")["data"]
    assert (found["number"], found["words"]) == (blow.entry, blow.criticals[0].text)
    amended = game.amend(blow.entry, rolls=[70, 60])
    assert send(tracker, "history?", words="broadsword")["data"][0]["words"] in repr(amended)
