"""The log as tables and spreadsheets."""

import csv
import re

import openpyxl
import pytest
from support import ROOT
from support.logs import ORC, SYSTEMS, brawl, started

import rmwidgets as rm

FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "{=1+1}", "#REF!", " =2+2", "a;=1+1", "bell\x07"]


def test_the_summary_counts_bleeding_and_each_throw():
    game = started()
    blow = game.attack("Ada", "Orc 1", rolls=[97, 11, 1])
    game.attack("Ada", "Orc 2", rolls=[6], mod=-200)
    game.wound("Ada", hits=4, bleed=3)
    game.end_round()
    game.end_round()
    game.heal("Ada", hits=2)
    game.attack("Orc 2", "Ada", rolls=[90, 90])
    game.undo()
    summary = game.log.summary()
    assert summary.loc["Ada"].to_dict() == {
        "side": "party",
        "attacks": 2,
        "hits_given": game.log.to_pandas().set_index("entry").hits[blow.entry],
        "hits_taken": 7,
        "criticals": 1,
        "felled": 0,
        "rolls": 4,
        "mean_roll": 28.8,
        "high_rolls": 1,
        "low_rolls": 1,
    }
    assert summary.hits_taken["Orc 1"] == game["Orc 1"].hits_taken > 0
    assert list(summary.loc["Orc 2", ["attacks", "rolls"]]) == [0, 0]
    assert game.log.only(round=2).summary().hits_taken["Ada"] == 3


def test_dice_typed_into_the_roller_count_once_and_survive_reopening(tmp_path):
    game = started(path=tmp_path)
    game.initiative()
    while game.answer(*["55"] * (game._engine.snapshot().prompt.question.kind == "roll")).status == "waiting":
        pass
    game.close()
    game = rm.Game(tmp_path)
    rolls = game.log.rolls()
    game.close()
    assert set(rolls.query("action == 'initiative'").who) == {"Ada", "Orc 1", "Orc 2"}
    assert list(rolls.query("dice == 'd100'").throw)[:1] == [55]
    assert len(rolls.query("action == 'attack'")) == len(game._engine.history.log[-1].entry.rolled)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_summary_agrees_with_the_roster(system):
    game = brawl(system)
    summary = game.log.summary()
    assert dict(summary.hits_taken) == {name: game[name].hits_taken for name in game}
    assert 0 < summary.hits_given["Ada"] <= summary.hits_taken["Raider 1"]
    assert summary.attacks["Ada"] == 4 <= summary.rolls["Ada"]


def test_an_empty_log_has_the_columns_that_the_manual_describes(tmp_path):
    log, manual = rm.Game().log, (ROOT / "docs" / "log.md").read_text("utf-8")
    described = {name for cell in re.findall(r"^\| (`.*?) \|", manual, re.M) for name in cell.split("`")}
    assert {*log.to_pandas(), *log.summary(), *log.rolls()} <= described
    log.save(tmp_path / "empty.xlsx")
    assert openpyxl.load_workbook(tmp_path / "empty.xlsx").sheetnames == ["log", "summary", "rolls"]


@pytest.fixture
def odd():
    game = rm.Game(seed=1)
    game.add(ORC)
    for name in FORMULAS:
        game.add(rm.Combatant(name, hits=50, attacks={"club": -90}), side="party")
        game.attack(name, "Orc", rolls=[30])
    return game


def test_no_name_becomes_a_formula_in_a_workbook(odd, tmp_path):
    odd.log.save(tmp_path / "log.XLSX")
    book = openpyxl.load_workbook(tmp_path / "log.XLSX")
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert not [cell.value for cell in cells if cell.data_type in "fe"]
    assert {name.strip() for name in FORMULAS[:-1]} <= {str(cell.value).strip() for cell in cells}
    assert -70 in [cell.value for cell in cells]


def test_no_name_becomes_a_formula_in_a_csv(odd, tmp_path):
    odd.log.save(tmp_path / "log.csv")
    lines = (tmp_path / "log.csv").read_text("utf-8-sig").splitlines()
    rows = list(csv.DictReader(lines))
    assert [rows[2]["actor"], rows[2]["total"], rows[2]["cell"]] == ["'=1+1", "-70", "-"]
    for delimiter in ",;":
        cells = [cell.strip() for row in csv.reader(lines, delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if re.match("[-=+@].", cell) and cell != "-70"]


def test_a_path_that_cannot_be_used_is_named(game, tmp_path):
    (tmp_path / "folder.csv").mkdir()
    for path, cause in (
        ("log.txt", ".csv or .xlsx"),
        (None, "path"),
        (tmp_path / "folder.csv", "Cannot save"),
    ):
        with pytest.raises(rm.RulesError, match=cause):
            game.log.save(path)
