"""Entries and labels that could be read as something else without a word."""

import json
import os
import subprocess
import sys

import pytest
from support import samples

import rmwidgets as rm
from rmwidgets._tables.parsing import critical_wording

# No list of keywords has this language.
FOREIGN = "Zorp glim vash."


@pytest.fixture
def entry(write):
    def entry(column, low, text, high=None, **metadata):
        rows = [
            {"lower": 1, "upper": 5, column: {"text": "A tap.", "metadata": [{"HP": 1, "STUN": 1}]}},
            {"lower": low, "upper": high or low, column: {"text": text, "metadata": [metadata]}},
        ]
        return rm.Tables(write("acid.json", json.dumps({"rows": rows}))).critical("acid", column, low)

    return entry


@pytest.mark.parametrize(
    "text",
    [
        "He'll die in 3 rds",
        "She loses consciousness",
        "Il meurt.",
        "Er wird ohnmächtig.",
        "Zorp vash 3 glim.",
    ],
)
def test_words_that_say_more_than_a_few_hits_are_put_to_the_gm_at_any_roll(entry, text):
    assert entry("A", 20, text, HP=5).doubt


def test_a_death_in_so_many_rounds_is_offered(entry):
    assert entry("A", 20, "He'll die in 3 rds", HP=5).dies_in == 3


@pytest.mark.parametrize(
    ("column", "roll", "effects", "doubted"),
    [
        ("A", 20, {"HP": 5}, False),
        ("A", 71, {"HP": 5}, True),
        ("A", 91, {"HP": 5, "STUN": 2}, False),
        ("A", 96, {"HP": 5, "STUN": 2}, True),
        ("C", 86, {"HP": 5, "STUN": 2}, False),
        ("C", 86, {"HP": 5, "STUN": 12}, True),
        ("C", 91, {"HP": 5, "PE": -30}, True),
        ("D", 66, {"HP": 5, "STUN": 2}, True),
        ("E", 81, {"HP": 5, "STUN": 2}, True),
        ("E", 81, {"HP": 5, "DEAD": 2}, False),
        ("slaying", 41, {"HP": 5, "STUN": 2}, True),
        ("normal", 41, {"HP": 5}, False),
    ],
)
def test_an_entry_is_judged_by_its_place_and_effects(entry, column, roll, effects, doubted):
    assert bool(entry(column, roll, FOREIGN, **effects).doubt) == doubted


def test_a_grid_is_judged_too_but_not_effects_that_stand_alone(write):
    grid = rm.Tables(write("acid.csv", f"roll,D,E\n1-95,A drop. +1H,A drop. +2H\n96-100,{FOREIGN} +9H,+9H\n"))
    assert [bool(grid.critical("acid", column, 99).doubt) for column in "DE"] == [True, False]
    rows = rm.Tables(
        write("acid.csv", f"roll,column,text,effects\n1-95,E,A drop.,+1H\n96-100,E,{FOREIGN},+9H")
    )
    assert not rows.critical("acid", "E", 99).doubt


@pytest.mark.skipif(not samples.TABLES.is_dir(), reason="needs the sample tables")
@pytest.mark.parametrize("file", ["cold.json", "slash.json", "sonirico-krush.json"])
def test_real_deaths_are_caught_without_their_words(write, file):
    """Each letter is changed, as if the table were in a language that nobody has listed."""
    document = json.loads((samples.TABLES / "foundry-critical-json" / file).read_text("utf-8-sig"))
    rows = document if isinstance(document, list) else document["rows"]
    cells = [(int(row["lower"]), column, row[column]) for row in rows for column in "ABCDE"]
    grave = [
        (roll, column)
        for roll, column, cell in cells
        if any(each.search(cell["text"].lower()) for each in (critical_wording._DEATH, critical_wording._OUT))
        # Two entries only jest about death.
        and (file, column, roll) not in (("slash.json", "B", 67), ("slash.json", "C", 51))
    ]
    for *_, cell in cells:
        cell["text"] = cell["text"].translate(str.maketrans("aeiou", "øyåäü"))
    tables = rm.Tables(write("acid.json", json.dumps(document)))
    doubted = {(roll, column) for roll, column, _ in cells if tables.critical("acid", column, roll).doubt}
    assert len(grave) > 12
    assert set(grave) <= doubted
    assert len(doubted) < len(cells) / 3


@pytest.mark.parametrize("effects", [{"BONUS": {"VALUE": -40}}, {"BONUS": "-40"}, {"STUN": {"ROUNDS": -1}}])
def test_a_minus_is_never_dropped_where_it_matters(entry, effects):
    result = entry("A", 20, "A slip.", HP=2, **effects)
    assert (result.hits, result.effects.bonus, result.stun) == (2, 0, 0)
    assert next(iter(effects)) in result.doubt


@pytest.mark.parametrize(
    "label", ["121-125A", "121-125 b", "121-125*", "121-125†", "121-125 (c)", "121-125²"]
)
def test_a_footnote_on_a_label_is_passed_over(write_attack, label):
    tables = rm.Tables(write_attack("glaive", ("3-120", "4"), (label, "6AS"), ("126-150", "7BS")))
    assert [str(tables.attack("glaive", total, at=3)) for total in (120, 121, 125)] == ["4", "6AS", "6AS"]
    assert "doubtful" not in set(tables.report.status)


@pytest.mark.parametrize("cell", ["X", "x", "×", "miss"])
def test_a_cross_is_a_miss(write_attack, cell):
    result = rm.Tables(write_attack("glaive", ("3-60", cell), ("61-150", "7BS"))).attack("glaive", 50, at=3)
    assert (str(result), result.doubt) == ("-", "")


def test_a_broken_formula_is_no_miss(write_workbook):
    rows = [["glaive", *range(20, 0, -1)], ["3-60", *["2"] * 19, "#REF!"], ["61-150", *["7BS"] * 20]]
    assert "#REF!" in rm.Tables(write_workbook("a.xlsx", one=rows)).attack("glaive", 50, at=1).doubt


@pytest.mark.parametrize(
    "heading", ["Armas de proyectil", "Arcos", "Schusswaffen", "Armes de trait", "Jouset"]
)
def test_a_missile_fumble_column_in_another_language(write, heading):
    header = f"roll,one-handed,two-handed,pole arm,mounted,thrown,{heading}"
    tables = rm.Tables(write("fumbles.csv", f"{header}\n1-100,{'Oops. stun 1,' * 5}Twang. stun 2"))
    assert tables.critical("weapon fumble", "missile", 40).stun == 2


@pytest.mark.parametrize("kind", ["Proyectiles", "Arco", "Fernkampf"])
def test_an_attack_names_its_fumble_column_in_another_language(write, kind):
    armor = ",".join(f"TA{at}" for at in range(20, 0, -1))
    table = write("a.csv", f"Arma,Tirada,{armor},Tipo de pifia\nCerbatana,3-150,{'5AP,' * 20}{kind}")
    figures = write("b.csv", f"name,fumble,fumble_column\nclub,4,{kind}")
    library = rm.Tables(table, figures)._library
    assert [library.weapon(each).fumble_column for each in ("cerbatana", "club")] == ["missile"] * 2


def test_the_report_tells_files_of_one_name_apart(write, fixtures, tmp_path):
    for language in ("en", "es"):
        write(f"{language}/slash.json", (fixtures / "slash.json").read_bytes())
    report = rm.Tables(tmp_path).report
    read = report[report.status == "read"]
    assert read.file.tolist() == ["en/slash.json", "es/slash.json"]
    assert "replace those in en/slash.json" in read.cause.iloc[1]


def test_check_prints_in_a_narrow_code_page(write):
    file = write("acid.csv", "roll,A,B\n1-100,A fizz. +1H – ∑ wobbly,A hiss. +2H\n")
    command = [sys.executable, "-m", "rmwidgets", "tables", "check", str(file)]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"\\u2211 wobbly" in done.stdout
