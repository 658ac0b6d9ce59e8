"""A fight on tables that a GM has typed in from the books. They are not part of the project."""

import pytest
from support import samples
from support.games import reopened

import rmwidgets as rm

SAMPLES = samples.TABLES
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the sample tables")


@pytest.fixture
def game(folder):
    tables = rm.Tables(
        SAMPLES / "core-attack-csv/broadsword.csv", SAMPLES / "foundry-critical-json/slash.json"
    )
    game = rm.Game(folder, tables=tables)
    game.add(rm.Combatant("Brenna", hits=95, attacks={"broadsword": 60, "mace": 60}), side="party")
    game.add(rm.Combatant("Knight", hits=100, at=17))
    return reopened(game, folder)


def test_an_attack_and_its_critical_come_from_the_gms_files(game):
    result = game.attack("Brenna", "Knight", rolls=[43, 40])
    assert (result.total, result.cell, game["Knight"].bleed) == (103, "8AS", 1)
    taken = game["Knight"].hits_taken
    for _ in range(3):
        game.end_round()
    assert game["Knight"].hits_taken == taken + 2


def test_each_result_says_whose_table_it_used(game):
    own = game.attack("Brenna", "Knight", rolls=[43, 40])
    for shown in (repr(own), own._repr_html_()):
        assert "(broadsword.csv)" in shown
        assert "(slash.json)" in shown
    assert "mace table (built-in)" in repr(game.attack("Brenna", "Knight", "mace", rolls=[43, 40]))
