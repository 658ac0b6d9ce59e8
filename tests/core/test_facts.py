"""Facts are the data of a card. What is totalled or retold afterwards reads them, and never the wording."""

import json
import re

import msgspec
import pytest
from support import FIXTURES
from support.games import fight

import rmwidgets as rm
from rmwidgets._core.facts import Facts
from rmwidgets._core.steps import Play


def said(value):
    """Without what is empty, which is left out when it is stored."""
    return {key: each for key, each in value.items() if each not in (None, "", [], {})}


@pytest.mark.parametrize("game", ["rmss-1", "arms_law-1", "runequest-1", "campaign-1"])
def test_released_facts_are_read_and_written_as_the_same_json(game):
    lines = (FIXTURES / "games" / game / "journal.jsonl").read_text(encoding="utf-8").splitlines()[1:]
    cards = [
        entry["card"] for line in lines for entry in json.loads(line).get("entries", ()) if "card" in entry
    ]
    stored = [card["facts"] for card in cards if "facts" in card]
    assert stored
    for facts in stored:
        assert said(json.loads(msgspec.json.encode(msgspec.convert(facts, Facts)))) == said(facts)


def skirmish():
    game = fight()
    game.attack("Brenna", "Orc 1", rolls=[1, 10])
    game.attack("Orc 2", "Brenna", rolls=[8])
    game.attack("Orc 3", "Brenna", rolls=[90, 40])
    game.attack("Brenna", "Orc 2", rolls=[95, 100])
    game.maneuver("Brenna", "Climbing", difficulty="hard", rolls=[95], mod=60)
    return game


def test_experience_and_the_recap_of_blows_do_not_depend_on_the_wording_of_cards(monkeypatch):
    usual = skirmish()
    card = Play.card
    monkeypatch.setattr(Play, "card", lambda play: msgspec.structs.replace(card(play), outcome="?", lines=()))
    reworded = skirmish()
    assert usual.experience().to_numpy().sum() > 0
    assert reworded.experience(itemized=True).points.equals(usual.experience(itemized=True).points)
    blows = [
        [part for part in re.split(r"[.\n]", repr(g.recap())) if "Orc" in part] for g in (usual, reworded)
    ]
    assert blows[0] and blows[0] == blows[1]


def test_experience_is_totalled_after_a_critical_that_its_target_ignores():
    game = fight()
    game.add(rm.Combatant("Troll", hits=150, size="large"))
    assert not game.critical("slash", "A", target="Troll", by="Brenna").criticals
    assert game.experience().to_numpy().sum() == 0
