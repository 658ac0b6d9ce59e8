"""Nothing is misread in silence, and one fault costs no more than it must."""

import json
import zipfile

import openpyxl
import pytest

import rmwidgets as rm


def faults(tables, status="doubtful"):
    report = tables.report
    return report[report.status == status][["row", "column", "cause"]].values.tolist()


@pytest.mark.parametrize(
    ("typo", "cause"),
    [
        ("11DB", "unknown critical letter B"),
        ("l5CK", "not a result"),
        ("", "blank"),
        ("#REF!", "not a result"),
    ],
)
def test_a_typo_costs_one_cell(fixtures, write, typo, cause):
    text = (fixtures / "broadsword.csv").read_text().replace("121-149,15CK", f"121-149,{typo}")
    tables = rm.Tables(write("mine.csv", text))
    assert cause in tables.attack("broadsword", 130, at=20).doubt
    assert not tables.attack("broadsword", 130, at=19).doubt
    assert tables.report.iloc[-1].tolist()[:5] == ["mine.csv", "broadsword", "121-149", "20", "doubtful"]


@pytest.mark.parametrize(
    ("rows", "doubted", "cause"),
    [
        ([("1-50", "1"), ("61-150", "2")], range(51, 61), "no row covers 51-60"),
        ([("1-60", "1"), ("51-150", "2")], range(51, 61), "overlap on 51-60"),
        ([("1-50", "1"), ("5l-60", "2"), ("61-150", "3")], range(51, 61), "'5l-60' on line 3"),
        ([("3O-50", "1"), ("51-150", "2")], range(1, 51), "'3O-50' on line 2"),
        ([("15O", "2"), ("3-149", "1")], [1, 2, 150], "'15O' on line 2"),
        ([("1-50", "1"), ("51-60", "2,2"), ("61-150", "3")], range(51, 61), "41 cells on line 3"),
        ([("2015-11-01", "1"), ("31-150", "2")], range(1, 31), "into a date. Format"),
    ],
)
def test_a_faulty_row_is_put_to_the_gm(write_attack, rows, doubted, cause):
    tables = rm.Tables(write_attack("mace", *rows))
    assert [total for total in range(1, 151) if tables.attack("mace", total, at=5).doubt] == list(doubted)
    assert any(cause in fault[2] for fault in faults(tables))


def test_a_missing_armor_type_is_put_to_the_gm(write):
    text = "mace," + ",".join(map(str, range(1, 20))) + "\n1-150" + ",4AK" * 19
    tables = rm.Tables(write("mace.csv", text))
    assert [at for at in range(1, 21) if tables.attack("mace", 50, at=at).doubt] == [20]


def test_a_cell_that_strays_from_its_neighbours_is_used_and_reported(write_attack):
    tables = rm.Tables(write_attack("mace", ("1-99", "12"), ("100", "21"), ("101-140", "13")))
    assert (tables.attack("mace", 100, at=1).hits, tables.attack("mace", 100, at=1).doubt) == (21, "")
    assert ["100", "1", "21 may be a typo: it lies between 12 and 13."] in faults(tables, "check")
    assert "ends at 140" in faults(tables, "check")[0][2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Nobody is sure what happened.", "only words"),
        ("The foe reels. Foe is stunned.", "only words"),
        ("Foe is not quite\ndead.", "only words"),
        ("He melts and dies. +12H", "death"),
        ("With no helm, it hurts more. +2H", "condition"),
        ("Out cold. +2H", "out of the fight"),
        ("He is stunned for two rounds. +2H", "not understood"),
        ("Fumes. +4H – 2 wobbles", "'+4H – 2 wobbles'"),
    ],
)
def test_words_that_say_more_than_the_effects_are_put_to_the_gm(write, text, cause):
    tables = rm.Tables(write("acid.csv", f'roll,A\n1-100,"{text}"'))
    assert cause in tables.critical("acid", "A", 50).doubt
    assert faults(tables) == [["1-100", "A", tables.critical("acid", "A", 50).doubt]]


@pytest.mark.parametrize(
    ("column", "roll", "cause"),
    [("E", 51, "condition"), ("A", 71, "death"), ("E", 71, "GLOW"), ("E", 96, "mild")],
)
def test_metadata_that_says_less_than_the_words_is_put_to_the_gm(fixtures, column, roll, cause):
    assert cause in rm.Tables(fixtures / "slash.json").critical("slash", column, roll).doubt


def test_a_plainly_stated_death_is_offered(fixtures):
    result = rm.Tables(fixtures / "slash.json").critical("slash", "A", 71)
    assert (result.hits, result.dies_in) == (11, 4)


def test_faults_in_a_worded_table(write):
    rows = ["1-20,A,One,+1 hit", "31-50,A,Two,+2 hits", "41-60,A,Three,+3 hits", "61-70,A,Four,wobbly"]
    tables = rm.Tables(
        write("acid.csv", "\n".join(["roll,column,text,effects", *rows, "71-80,A,Five,out,prone"]))
    )
    doubted = [roll for roll in range(1, 101) if tables.critical("acid", "A", roll).doubt]
    assert doubted == [*range(21, 31), *range(41, 51), *range(61, 101)]
    assert {row for row, _, _ in faults(tables)} == {"21-30", "41-60", "61-70", "71-80", "81-100"}


def test_a_repeated_json_key_does_not_hide_the_first(write):
    text = '{"map": {"A": {"1-100": {"text": "One", "hp": 1}, "1-100": {"text": "Two", "hp": 2}}}}'
    assert "overlap" in rm.Tables(write("acid.json", text)).critical("acid", "A", 5).doubt


UNREADABLE = [
    ("cut.json", '{"rows": [\n{"lower": 1,\n', "line 3: It is not JSON"),
    ("other.json", '{"walls": []}', "neither 'rows'"),
    ("half.json", '{"map": {"A": {"1-100": "\\ud800"}}}', "half of a character"),
    ("open.csv", 'roll,A,B\n1-50,"Ow. +1H,Oh. +2H\n51-100,Ah. +3H,Eh. +4H', "line 2: A quotation mark"),
    ("shopping.csv", "eggs,2\nmilk,1", "header"),
    ("empty.csv", "", "empty"),
    ("text.xlsx", "not a workbook", "not a sound xlsx"),
    ("old.xls", "anything", "save it as"),
    ("huge.csv", "x" * 5_000_001, "5,000,000 bytes"),
    ("wide.csv", "x," * 300, "200 columns"),
    ("long.csv", "x\n" * 20_001, "20,000 lines"),
    ("wordy.csv", "roll,A\n1," + "x" * 3000, "2,000 characters"),
    ("heaped.csv", "roll,A\n" + "1-999,Ow. +1H\n" * 9, "5,000 rolls"),
    ("deep.json", "[" * 30 + "]" * 30, "nesting"),
    ("deeper.json", "[" * 200_000, "nesting"),
    ("many.json", json.dumps([0] * 500_001), "500,000 values"),
]


@pytest.mark.parametrize(("name", "content", "cause"), UNREADABLE, ids=[each[0] for each in UNREADABLE])
def test_an_unreadable_file_is_an_error_if_named_and_a_note_in_a_folder(
    write, write_attack, name, content, cause
):
    path = write(name, content)
    with pytest.raises(rm.RulesError, match=f"{name}.*{cause}"):
        rm.Tables(path)
    write_attack("mace", ("1-150", "9"))
    tables = rm.Tables(path.parent)
    assert tables.attack("mace", 50, at=1).source == "table.csv"
    assert cause in tables.report.set_index("file").cause[name]


def test_another_edition_is_refused(fixtures):
    with pytest.raises(rm.RulesError, match=r"ten-armor-types.csv, line 2.*10 armor types.*another edition"):
        rm.Tables(fixtures / "ten-armor-types.csv")


def test_a_path_that_leads_nowhere(tmp_path):
    for path, cause in (
        (tmp_path / "lost.csv", "no such file"),
        (tmp_path, "no files"),
        (7, "paths of files"),
    ):
        with pytest.raises(rm.RulesError, match=cause):
            rm.Tables(path)


def test_a_notebooks_stale_checkpoints_are_not_read(tmp_path, write_attack):
    write_attack("mace", ("1-150", "1"), file="mace.csv")
    write_attack("mace", ("1-150", "2"), file="z/.ipynb_checkpoints/mace.csv")
    assert list(rm.Tables(tmp_path).report.file) == ["mace.csv"]


def test_a_sparse_sheet_is_refused_before_it_is_built(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["XFD1048576"] = "x"
    workbook.save(tmp_path / "sparse.xlsx")
    with pytest.raises(rm.RulesError, match="20,000 rows"):
        rm.Tables(tmp_path / "sparse.xlsx")


def ods(rows="1", columns="1", text="x"):
    return (
        f'<table:table><table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p>'
        "</table:table-cell></table:table-row></table:table>"
    )


SWOLLEN = {
    "bytes when unpacked": lambda: " " * 21_000_000,
    "20,000 rows": lambda: ods(rows="999999999"),
    "200 columns": lambda: ods(columns="999999999"),
    "500,000 cells": lambda: ods(rows="19000", columns="190"),
    "characters in a cell": lambda: ods(text='<text:s text:c="999999999"/>'),
    "entities": lambda: '<!DOCTYPE a [<!ENTITY b "c">]><a/>',
}


@pytest.mark.parametrize("cause", SWOLLEN)
def test_a_small_workbook_that_would_swell_is_refused(tmp_path, cause):
    with zipfile.ZipFile(tmp_path / "small.ods", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", SWOLLEN[cause]())
    with pytest.raises(rm.RulesError, match=cause):
        rm.Tables(tmp_path / "small.ods")
