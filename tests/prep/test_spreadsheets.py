"""Combatants from a GM's own spreadsheet."""

import csv
import io
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rmwidgets as rm

ROWS = [
    ["Name", "Lvl", "#Hits", "AT(DB)", "Shield", "Base Rate", "Crit", "Attacks", "Missile", "Qty", "Loot"],
    ["Orc", "3", "60", "9(10)", "Y", "50", "-", "60 scimitar", "short bow 50", "3", "2 sp, a comb; lice"],
    ["Bœuf", "4", "150", "4(-5)", "N", "80", "LA", "40MHo100 / 50LTs«", "", "1", ""],
]
ORC = rm.Combatant("Orc", level=3, hits=60, at=9, db=10, shield=20, attacks={"scimitar": 60, "short bow": 50})
OX = rm.Combatant("Bœuf", level=4, hits=150, at=4, db=-5, move=80, size="large", pattern="40MHo100 / 50LTs«")


def saved(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    Path("foes.csv").write_bytes(text.getvalue().encode(encoding))
    return "foes.csv"


def typed(text, **options):
    Path("foes.csv").write_text(text, encoding="utf-8")
    return rm.Combatant.from_spreadsheet("foes.csv", **options)


def one(base=(("hits", "9"),), **cells):
    columns = {"name": "X", **dict(base), **cells}
    return rm.Combatant.from_spreadsheet(saved([columns, columns.values()]))["x"]


def reprs(source):
    return list(map(repr, rm.Combatant.from_spreadsheet(source).values()))


@given(
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.permutations([0, 1, 2, 3, 4, 5, 6, 9, 10]),
    st.sampled_from([str, str.upper, str.lower, " {} ".format]),
    st.sampled_from([[], [["Foes, of the ford; vol. 2"], []]]),
    st.sampled_from(["", ".0", ",0"]),
)
def test_a_sheet_reads_the_same_however_it_was_saved(delimiter, encoding, order, case, title, point):
    header, *rows = ([row[n] for n in (*order, 7, 8)] for row in ROWS)
    first, second = ([cell + point * cell.isdigit() for cell in row] for row in rows)
    rows = [*title, list(map(case, header)), first, [""] * 11, second]
    assert reprs(saved(rows, delimiter, encoding)) == [repr(ORC), repr(OX)]


@pytest.mark.parametrize("file", ["foes.xlsx", "foes.ods"])
def test_workbooks_and_frames_read_like_text(file):
    frame = pd.read_csv(saved(ROWS))
    with pd.ExcelWriter(file) as book:
        pd.DataFrame({"Plot": ["rain"]}).to_excel(book, sheet_name="Plot")
        frame[:1].to_excel(book, sheet_name="Ford", startrow=2)
        frame[1:].to_excel(book, sheet_name="Farm", index=False)
    assert reprs(file) == reprs(frame) == [repr(ORC), repr(OX)]
    assert "Not used: sheet 'Plot', column 'Loot'" in repr(rm.Combatant.from_spreadsheet(file))
    assert list(rm.Combatant.from_spreadsheet(file, sheet="farm")) == ["Bœuf"]
    frame.loc[1, "AT(DB)"] = "21(5)"
    frame.to_excel(file, sheet_name="Farm")
    with pytest.raises(rm.RulesError, match=rf"{file}, sheet 'Farm', row 3, column 'AT\(DB\)'.*<= 20"):
        reprs(file)


def test_a_frame_may_hold_dicts_and_gaps():
    frame = pd.DataFrame([{"hits": 9, "db": 5, "attacks": {"club": 40}}, {"hits": 8}], index=["A", "B"])
    assert reprs(frame) == ["Combatant('A', hits=9, db=5, attacks={'club': 40})", "Combatant('B', hits=8)"]


@pytest.mark.parametrize(
    ("cells", "attacks"),
    [
        ({"attack": "Scimitar +60"}, {"scimitar": 60}),
        ({"attack": "scimitar: 60; dagger (−5)"}, {"scimitar": 60, "dagger": -5}),
        ({"attack": "60 OB scimitar, mace OB 30"}, {"scimitar": 60, "mace": 30}),
        ({"attack": "40MHo"}, {"medium horn": 40}),
        ({"attack": "2H sword 100\n45 1h axe"}, {"two-handed sword": 100, "axe": 45}),
        ({"attack": "strikes rank 2 60 / 50 sweeps rank 1"}, {"strikes rank 2": 60, "sweeps rank 1": 50}),
        ({"Melee OB": "60 mace", "Missile OB": "none"}, {"mace": 60}),
        ({"Weapon 1": "mace", "OB 1": "60.0", "Weapon 2": "sling", "OB 2": "5"}, {"mace": 60, "sling": 5}),
        ({"OB": "60", "Weapon": "mace", "Second attack": "sling 5"}, {"mace": 60, "sling": 5}),
    ],
)
def test_attacks_as_they_are_written(cells, attacks):
    assert (one(**cells).attacks, one(**cells).pattern) == (attacks, [])


@given(
    st.dictionaries(st.sampled_from(["mace", "short bow", "large claw"]), st.integers(-99, 999), min_size=1),
    st.sampled_from(["{0} {1}", "{1} {0}", "{0} {1:+}", "{1:+} {0}", "{0} ({1})", "{1}{0}"]),
    st.sampled_from([", ", ";", " / ", "\n"]),
)
def test_any_attacks_come_back(attacks, form, separator):
    assert one(attacks=separator.join(form.format(*each) for each in attacks.items())).attacks == attacks


def test_other_customary_cells():
    assert [one(shield=cell).shield for cell in ("y", "No", "25", "wall", "1")] == [20, 0, 25, "wall", 20]
    assert [one(crit=cell).size for cell in ("SL", "L/LA", "M/-")] == ["super-large", "large", "normal"]
    assert one(Size="H", Crit="LA").size == "large"
    assert (one(Level="4C").level, one(immune="heat, cold").immune) == (4, ["heat", "cold"])
    assert one(spells="Sleep V (level 1, kind basic)").spells == {"Sleep V": {"level": 1, "kind": "basic"}}


def test_runequest_is_known_by_its_columns():
    boar = one(
        {"STR": "17", "SIZ": "15", "HP": "14", "DB": "+1d4", "Dodge": "25%", "Armour": "head 4; chest 2"},
        attacks="tusk 40% (2D6+1); 1h short spear 30; 25 bite; spit 50 1d4 (kind missile, range 10)",
    )
    assert (boar.strength, boar.size, boar.hit_points, boar.damage_bonus, boar.dodge) == (
        17,
        15,
        14,
        "+1d4",
        25,
    )
    assert boar.armor == {"head": 4, "chest": 2}
    assert boar.attacks == {
        "tusk": {"skill": 40, "damage": "2d6+1"},
        "1h short spear": 30,
        "bite": 25,
        "spit": {"skill": 50, "damage": "1d4", "kind": "missile", "range": 10},
    }


def test_counts_and_shared_names():
    troop = typed(
        "name,hits,count\nUndead\nOrc,50,2\norc,60,\nname,count,hp\nElf,0,5\nOgre,1,9\nTotal,3,14\n"
    )
    assert list(troop) == ["Orc 1", "orc 2", "Elf", "Ogre"]
    assert ("ORC_2" in troop, troop["ORC_2"].hits, troop.get("imp")) == (True, 60, None)
    assert "Not used: line 2 ('Undead'), line 8 ('Total')" in repr(troop)
    game = rm.Game()
    game.add(troop)
    assert {name: game[name].hits for name in game} == {"Orc 1": 50, "Orc 2": 50, "orc 3": 60, "Ogre": 9}
    with pytest.raises(rm.RulesError, match="Did you mean 'Ogre'"):
        troop["ogr"]


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("hits", "", "needs hits"),
        ("hits", "3d8", "whole number"),
        ("hits", "1.000", "whole number"),
        ("hits", "12.5", "whole number"),
        ("HP", "10", "Another column gives hits as 9"),
        ("AT", "plate", "Write an AT"),
        ("Size", "L", "LA for large"),
        ("Crit", "IX", "LA for large"),
        ("count", "2-8", "one number"),
        ("shield", "big", "no shield called"),
        ("attacks", "scimitar", "Cannot read the attack"),
        ("attacks", "strikes rank 2", "Cannot read the attack"),
        ("attacks", "60 scimitar 50 bow", "two entries"),
        ("attacks", "scimitar 60 bow 50", "two entries"),
        ("attacks", "60 scimitar 50", "add up to 100"),
        ("attacks", "40MXx", "attack code"),
        ("OB", "60", "Cannot read the attack"),
        ("skills", "climbing 5; Climbing 6", "twice"),
        ("system", "gurps", "no system"),
        ("name", "", "Give it a name"),
    ],
)
def test_a_bad_cell_is_named(column, cell, cause):
    with pytest.raises(rm.RulesError, match=f"foes.csv, line 2, column '{column}'.*{cause}"):
        one(level="1", **{column: cell})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Orc,60\n", "No row is a header"),
        ("name,hits\n", "no combatant"),
        ("name,level\nOrc,3\n", "line 1: There is no column for hits"),
        ("name,at,hp,str,dex,pow\nOrc,3,9,9,9,9\n", "rmss or runequest. Give system="),
        ("name,hits,atacks\nOrc,3,5 club\n", "'atacks' meant for attacks"),
        ("name,hits,attacks\nOrc,3,5 club,6 mace\n", "line 2: It has more cells"),
        ('name,hits,loot\nOrc,3,"a comb\nElf,4,a harp\n', "line 2: A quotation mark is never closed"),
        pytest.param("name,hits\n" + "Orc,3\n" * 5001, "limit of 5,000", id="long"),
    ],
)
def test_a_bad_file_is_named(text, cause):
    with pytest.raises(rm.RulesError, match=f"foes.csv.*{cause}"):
        typed(text)


@pytest.mark.parametrize("source", ["gone.csv", "foes.pdf", None, [1]])
def test_what_is_no_spreadsheet_is_refused(source):
    with pytest.raises(rm.RulesError):
        reprs(source)


@settings(max_examples=300)
@given(
    st.sampled_from([{"hits": "9"}, {"system": "runequest", "STR": "9"}]),
    st.sampled_from(
        ["attacks", "at", "armor", "spells", "skills", "shield", "size", "count", "realm", "helm"]
    ),
    st.lists(st.sampled_from([*"()/,;+-%«. 0", "60", "MBi", "club", "1d6", "2h", "level", "both", "Y"])),
)
def test_any_cell_is_read_or_refused_at_its_column(base, column, pieces):
    try:
        assert "X" in one(base, **{column: "".join(pieces)})._repr_html_()
    except rm.RulesError as error:
        assert f"line 2, column '{column}'" in str(error)
