"""Each layout, and the forms in which spreadsheets save it. Every value is invented."""

import datetime
import json

import pandas as pd
import pytest

import rmwidgets as rm
from rmwidgets._tables.parsing.effect_notation import describe

ARMOR = range(20, 0, -1)


def cells(tables, name="broadsword"):
    return [str(tables.attack(name, total, at=at)) for total in range(151) for at in ARMOR]


def effects(tables, name, column, roll):
    result = tables.critical(name, column, roll)
    assert not result.doubt
    return describe(result.effects)


SAVED_AS = {
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows dashes": lambda text: text.replace("-", "–").replace("\n", "\r\n").encode("cp1252"),
    "titles": lambda text: "sep=,\nMy table, second draft\n\n" + text + "\nTyped up in May\n",
    "blank rows and columns": lambda text: "," + text.replace("\n", ",,\n,,,\n,"),
    "other letter case": str.swapcase,
    "padding": lambda text: text.replace(",", " , "),
    "blank misses": lambda text: text.replace(",0", ","),
    "the header repeated": lambda text: text.replace("16-30", text.splitlines()[0] + "\n16-30"),
    "rows rising": lambda text: "\n".join([text.splitlines()[0], *text.splitlines()[:0:-1]]),
    "American dates": lambda text: dated(text, "5-Jan", "10-Jun", "15-Nov"),
    "European dates": lambda text: dated(text, "01.05.2025", "06.10.2025", "01.11.2015"),
}


def dated(text, *dates):
    for label, date in zip(("1-5", "6-10", "11-15"), dates, strict=True):
        text = text.replace(f"\n{label},", f"\n{date},")
    return text


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_grid_reads_the_same_however_it_is_saved(fixtures, write, form):
    original = fixtures / "broadsword.csv"
    tables = rm.Tables(write("saved.csv", SAVED_AS[form](original.read_text())))
    assert cells(tables) == cells(rm.Tables(original))
    assert "doubtful" not in set(tables.report.status)


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_grid_reads_the_same_from_a_workbook(fixtures, tmp_path, suffix):
    grid = pd.read_csv(fixtures / "broadsword.csv", header=None, dtype=str)
    grid = grid.map(lambda cell: int(cell) if cell.isdigit() else cell).astype(object)
    grid.iloc[-1, 0] = datetime.datetime(2025, 1, 5)
    grid.to_excel(tmp_path / f"book.{suffix}", header=False, index=False, startrow=2, startcol=1)
    tables = rm.Tables(tmp_path / f"book.{suffix}")
    assert cells(tables) == cells(rm.Tables(fixtures / "broadsword.csv"))
    assert tables.report.cause.str.contains("into a date; it was read as 1-5").any()


def test_a_workbook_with_the_weapon_on_every_row(write_workbook):
    rows = [
        ["Arma", "TIRADA", "TSM", "Tipo", *(f"TA{at}" for at in ARMOR), "Pifia", None, None],
        ["Rayo", "1-3", "TSM", "Magia ofensiva", *["F*"] * 20],
        ["Rayo", "1-150", None, "Magia ofensiva", *["7BQ"] * 20],
        ["Rayo", 100, "TSM", "Magia ofensiva", *["70EK"] * 20],
        ["Palo", "1-90", None, "2 Manos", *[0] * 20, 1],
        ["Palo", "91-150", None, "2 Manos", *["6AK"] * 20, 7],
    ]
    tables = rm.Tables(write_workbook("armas.xlsx", Hoja1=rows))
    assert str(tables.attack("palo", 91, at=4)) == "6AK"
    assert "unknown critical letter Q" in tables.attack("rayo", 100, at=4).doubt
    assert str(tables._library.unmodified("rayo", 100, 4)) == "70EK"
    weapons = map(tables._library.weapon, ("rayo", "palo"))
    assert [(each.kind, each.fumble) for each in weapons] == [("bolt", 3), ("two-handed", 7)]


@pytest.mark.parametrize(
    ("headings", "pair"),
    [(("{}.T", "{}.K"), (12, "CS ")), (("{}.K", "{}.T"), ("CS", 12)), (("AT {}", ""), (12, "CS"))],
)
def test_a_sheet_for_each_weapon_with_two_columns_for_each_armor_type(write_workbook, headings, pair):
    header = ["OB", *(each.format(at) for at in ARMOR for each in headings)]
    sheets = {"KEULE": [header, ["91-150", *pair * 20]], "Mace": [header, [150, *pair * 20]], "Tabelle1": []}
    tables = rm.Tables(write_workbook("Treffer.xlsx", **sheets))
    assert [str(tables.attack(name, 150, at=at)) for name in ("keule", "mace") for at in (1, 20)] == [
        "12CS"
    ] * 4


def test_prose_in_another_language_is_shown_and_put_to_the_gm(write_workbook):
    tables = rm.Tables(
        write_workbook(
            "criticos.xlsx",
            Hoja1=[["simbolo", "tipo", "Start", "End", "A"], ["Q", "Frío", 1, 100, "Qué fresco hace hoy."]],
            Grosse_Wesen=[
                ["Würfelwurf", "Normal", "Heilig"],
                ["1+", "Es kitzelt nur.\n-10", "Es qualmt sehr."],
            ],
        ),
        write_workbook("pifias.xlsx", Hoja1=[["start", "end", "MAGIA OFENSIVA"], [1, 100, "Sale un pato."]]),
    )
    looks = ("cold", "A", 9), ("frio", "a", 9), ("large", "normal", 300), ("spell failure", "force", 9)
    results = [tables.critical(*look) for look in looks]
    assert [each.text[:6] for each in results] == ["Qué fr", "Qué fr", "Es kit", "Sale u"]
    assert all("only words" in each.doubt for each in results)


def test_a_critical_table_can_give_a_letter_its_meaning(write, write_attack):
    acid = write("acid.csv", "letter,roll,A\nQ,1-100,It fizzes. +1H")
    tables = rm.Tables(write_attack("flask", ("1-150", "4AQ")), acid)
    assert tables.attack("flask", 50, at=1).criticals == (("acid", "A"),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_effects_that_end_a_cell(fixtures, write, encoding):
    tables = rm.Tables(write("acid.csv", (fixtures / "acid.csv").read_text("utf-8").encode(encoding)))
    assert [effects(tables, "acid", column, roll) for roll in (1, 6) for column in "ABC"] == [
        "no effect",
        "+3 hits, stun 2, bleed 1, penalty -5",
        "+8 hits, stun 3, no parry 1",
        "+2 hits, stun 2, no parry 2, bleed 1",
        "+6 hits, penalty -5",
        "+5 hits, must parry 1 at -10",
    ]


def test_accents_survive_a_windows_encoding(write):
    text = "Tirada;A\n1-100;El pequeño dragón está aquí, ¡olé!\n"
    assert rm.Tables(write("fuego.csv", text.encode("cp1252"))).critical("fuego", "A", 1).text == text[15:-1]


def test_foundry_attacks(fixtures):
    library = rm.Tables(fixtures / "shock_bolt.json")._library
    assert [str(library.cell("shock bolt", total, 7)) for total in (3, 40, 41, 100, 150)] == [
        *("-", "-", "6", "17C", "29F")
    ]
    assert library.cell("shock bolt", 100, 7).criticals == (("cold", "C"),)
    assert library.unmodified("shock bolt", 100, 7).criticals == (
        ("cold", "E"),
        ("impact", "C"),
        ("heat", "A"),
    )
    assert library.weapon("shock bolt").fumble == 3


def test_foundry_criticals(fixtures):
    tables = rm.Tables(fixtures / "slash.json")
    looks = ("A", 1), ("E", 1), ("A", 21), ("E", 21), ("A", 51), ("A", 100)
    assert [effects(tables, "slash", *look) for look in looks] == [
        "no effect",
        "no effect",
        "+4 hits, bleed 2, penalty -20",
        "stun 3, no parry 1, must parry 2 at -15, penalty -20 for 4, bonus +5",
        "+1 hit, stun 7",
        "dead",
    ]
    helmed = tables.critical("slash", "A", 51).branches[0]
    assert (helmed.gear, helmed.worn, helmed.effects.hits) == ("helm", True, 3)


@pytest.mark.parametrize(
    ("file", "table", "column"),
    [("superlarge_melee.json", "super-large", "magic"), ("large_spell.json", "large spell", "slaying")],
)
def test_foundry_letters_the_large_creature_columns(write, file, table, column):
    row = {"lower": "01", "upper": "999", "B": {"text": "Ow.", "metadata": [{"HP": 77}]}, "E": {"text": ""}}
    tables = rm.Tables(write(file, json.dumps({"name": "large_creatures", "rows": [row]})))
    assert tables.critical(table, column, 300).hits == 77
    assert tables.critical(table, "normal", 300).source == "built-in"


def test_foundry_fumbles(fixtures):
    result = rm.Tables(fixtures / "weaponFumbleTable.json").critical("weapon fumble", "missile", 100)
    assert (result.text, bool(result.doubt)) == ("You string your sleeve.", True)


def test_core_criticals(fixtures):
    tables = rm.Tables(fixtures / "critical-table-k.json")
    assert [effects(tables, "krush", "A", roll) for roll in (40, 41, 91)] == [
        "no effect",
        "+2 hits, bleed 3, penalty -35 for 2",
        "+31 hits, stun 2, no parry 1, dies in 5, out",
    ]
