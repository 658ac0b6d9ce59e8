"""The GM's own spells, herbs and poisons."""

from pathlib import Path

import pandas as pd
import pytest
from support.games import reopened

import rmwidgets as rm

SPELLS = """List,Lvl,Name,Area of Effect,Duration,Range,Type,Effects
Moss Law,1,Green Coat,1 target,1 min/lvl,touch,U,db +15
,2,Trip*,1 target,-,100',F,prone
,3,Whisper,caster,C,self,I,
,4,Bloom,1 target,a fortnight or so,far,U,flowers spring up
"""
HERBS = """Name,Form,Cost,Effect
Mossberry,berry/eat,10gp,heal 3
Dreamcap,cap/brew,2 sp,The eater dreams of home
"""


def tables(text, name="own.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return rm.Tables(name)


def own(frame, built_in):
    return frame[~frame.name.isin(built_in.name)].reset_index(drop=True)


def test_a_list_with_the_usual_columns_is_played_and_kept_with_the_game(folder):
    game = rm.Game(folder, tables=tables(SPELLS), seed=1)
    game.add(rm.Combatant("Ada", level=12, hits=9, pp=20, lists={"Moss Law": 4}), side="party")
    Path("own.csv").unlink()
    game = reopened(game, folder)
    assert game.cast("Ada", "Green Coat", rolls=[50]).outcome == "db +15 for 12 minutes"
    game.end_round()
    assert game.cast("Ada", "Whisper", rolls=[50]).outcome == "cast"
    game.end_round()
    assert "For the GM: flowers spring up" in repr(game.cast("Ada", "Bloom", rolls=[50, 50]))


def test_the_report_names_what_was_not_understood():
    report = tables(SPELLS).report.query("status == 'check'")
    assert list(report.column) == ["range", "duration", "effects"] and set(report.row) == {"line 5"}


@pytest.mark.parametrize(
    "saved",
    [
        SPELLS.replace(",", ";"),
        SPELLS.replace(",", "\t"),
        "My lists,,,\n\n" + SPELLS.replace("\n,3", "\n,,,,\n,3"),
        SPELLS.replace("List,Lvl,Name", "LIST,level,name"),
        "\ufeff" + SPELLS.replace("\n", "\r\n"),
    ],
)
def test_a_file_as_a_gm_saves_it_reads_the_same(saved):
    clean = own(rm.spells(tables=tables(SPELLS)), rm.spells())
    assert len(clean) == 4
    assert own(rm.spells(tables=tables(saved, "other.csv")), rm.spells()).equals(clean)


def test_a_herb_in_prose_is_shown_and_never_guessed_at():
    game = rm.Game(tables=tables(HERBS))
    game.add(rm.Combatant("Ada", hits=20, money="11 gp"), side="party")
    game.wound("Ada", hits=5)
    for herb in ("mossberry", "dreamcap"):
        game.buy("Ada", herb)
        said = repr(game.use("Ada", herb))
    assert "The eater dreams of home" in said
    assert (game["Ada"].hits_taken, game["Ada"].money) == (2, 8000)


def test_a_poison_with_a_level_is_resisted_at_it():
    frame = pd.DataFrame([{"name": "Gall", "form": "paste", "cost": "1gp", "level": 9, "effect": "4 hits"}])
    game = rm.Game(tables=rm.Tables(frame))
    game.add(rm.Combatant("Ada", hits=20), side="party")
    assert game.hazard("gall", "Ada", rolls=[95]).outcome == "resists"
    assert game.hazard("gall", "Ada", rolls=[60]).outcome.startswith("fails to resist by")
    assert game["Ada"].hits_taken == 4


def test_a_bad_row_is_refused_by_its_line_and_the_rest_are_kept():
    loaded = tables(SPELLS + ",high,Oops,,,,U,\n,5,Green Coat,,,,U,\n")
    refused = loaded.report.query("status == 'refused'")
    assert list(refused.row) == ["line 6", "line 7"] and "is on line 2 already" in refused.cause.iloc[1]
    assert len(own(rm.spells(tables=loaded), rm.spells())) == 4


@pytest.mark.parametrize("frame", [rm.spells, rm.items, rm.talents])
def test_the_built_in_lists_read_back_as_they_are(frame):
    loaded = rm.Tables(frame())
    assert set(loaded.report.status) == {"read"}
    assert frame(tables=loaded).equals(frame())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,effects\nMoss,heal 3\n", "items needs a column called cost or form"),
        (SPELLS.replace("Name", "Wotsit"), "spells needs a column called name"),
    ],
)
def test_a_missing_column_is_named(text, message):
    with pytest.raises(rm.RulesError, match=message):
        tables(text)


def test_a_unit_in_the_heading_a_total_row_and_a_bonus_before_its_name():
    loaded = tables("Name,Cost (gp),Effect\nMoss,3,+20 DB\nTotal,3,\n")
    assert own(rm.items(tables=loaded), rm.items())[["name", "cost", "effects"]].values.tolist() == [
        ["Moss", "3 gp", "+20 DB"]
    ]


def test_a_bolt_with_no_table_is_reported():
    report = tables(SPELLS + ",5,Spark,1 target,-,100',DE,\n").report
    assert "needs an attack table" in report.cause.iloc[-1]
