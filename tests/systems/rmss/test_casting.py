"""What phase and load do to a casting maneuver."""

import re

import pytest
from support.rmss import duel

import rmwidgets as rm

SPELL = {"level": 10, "spells": {"Blur": {"level": 1}}}


def casting_sum(result):
    """The casting maneuver's bonus, or None if the spell was automatic."""
    found = re.search(r"casting 50 .* = (-?\d+)", repr(result))
    return found and int(found[1])


@pytest.mark.parametrize(("phase", "modifier"), [("snap", -20), ("normal", 0), ("deliberate", 10)])
def test_a_casting_maneuver_has_its_phases_modifier(phase, modifier):
    def cast(**switches):
        game = duel({**SPELL, "realm": "essence", "at": 5}, **switches)
        game.declare("Ann", cast="Blur", phase=phase)
        return casting_sum(game.cast("Ann", "Blur", rolls=[90, 50]))

    assert cast() - cast(phases=False) == modifier


@pytest.mark.parametrize(
    ("realm", "load", "step"),
    [
        ("essence", {"metal": 8}, "-6 8 lb metal"),
        ("essence", {"organic": 14}, "-4 14 lb organic"),
        ("essence", {"living": 64}, "-2 64 lb living"),
        ("channeling", {"metal": 13}, "-3 13 lb metal"),
        (["channeling", "essence"], {"metal": 13}, "-16 13 lb metal"),
    ],
)
def test_a_load_hinders_a_spell(realm, load, step):
    assert step in repr(duel({**SPELL, "realm": realm}).cast("Ann", "Blur", rolls=[90, 50], **load))


@pytest.mark.parametrize(
    ("realm", "load"),
    [
        ("essence", {"metal": 5, "organic": 10, "living": 50}),
        ("channeling", {"metal": 10, "organic": 90}),
        ("mentalism", {"metal": 90}),
    ],
)
def test_a_load_within_the_allowance_leaves_casting_automatic(realm, load):
    assert "Automatic" in repr(duel({**SPELL, "realm": realm}).cast("Ann", "Blur", rolls=[50], **load))


def test_a_characters_load_is_read_from_its_gear():
    gear = {"broadsword": 1, "idol": {"weight": 3, "material": "metal"}, "robe": {"weight": 30, "worn": True}}
    game = rm.Game(seed=1)
    game.add(rm.Character("Mira", realm="essence", pp=50, gear=gear, **SPELL), side="party")
    card = repr(game.cast("Mira", "Blur", rolls=[90, 50]))
    assert "-4 7 lb metal" in card and "organic" not in card
    game.character("Mira").drop("idol")
    assert "Automatic" in repr(game.cast("Mira", "Blur", rolls=[50]))


@pytest.mark.parametrize("seed", range(3))
def test_a_generated_magician_travels_light_enough_to_cast(seed):
    game = rm.Game(seed=1)
    game.add(rm.Character.npc("Mage", profession="Magician", level=8, seed=seed), side="party")
    assert "Automatic" in repr(game.cast("Mage", "Light", level=1, rolls=[50]))
