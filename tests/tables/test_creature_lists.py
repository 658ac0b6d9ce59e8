"""Creature lists as the books print them. The creatures and their numbers are invented."""

import csv
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rmwidgets as rm

USUAL = {
    **{"Type": "Grue", "Lvl": "4C", "Base Rate": "70", "Max Pace/MM Bonus": "Dash/20"},
    **{"Speed MS/AQ": "FA/MF", "Size/Crit": "M/—", "Hits": "85G", "AT (DB)": "3(30)", "Attacks": "55MBi100"},
    **{"# Enc.": "2-8", "Treasure": "—", "Bonus EP": "B", "Outlook (IQ)": "Hungry (LO)", "Description": ""},
}


def listed(*rows):
    with Path("beasts.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([USUAL, *((USUAL | row).values() for row in rows)])
    return rm.Combatant.from_spreadsheet("beasts.csv")


@pytest.mark.parametrize(
    ("column", "cell", "numbers", "note"),
    [
        ("AT (DB)", "3(30)*", {"at": 3, "db": 30, "shield": 0}, "3(30)*"),
        ("AT (DB)", "4(40s)", {"at": 4, "db": 20, "shield": 20}, ""),
        ("AT (DB)", "17 (45)s†", {"at": 17, "db": 25, "shield": 20}, "†"),
        ("AT (DB)", "1(–10)", {"at": 1, "db": -10}, ""),
        ("AT (DB)", "1(30)/12(10)", {"at": 1, "db": 30}, "the first is used"),
        ("Size/Crit", "L/LA#", {"size": "large", "immune": ["stun", "bleed"]}, ""),
        ("Size/Crit", "H/SL@", {"size": "super-large", "immune": ["stun"]}, ""),
        ("Size/Crit", "M/II", {"size": "normal"}, "two steps milder"),
        ("Size/Crit", "S/—#", {"size": "normal", "immune": ["stun", "bleed"]}, ""),
        ("Hits", "1,200", {"hits": 1200}, ""),
        ("Hits", "1,200 H", {"hits": 1200}, ""),
        ("Hits", "90E*", {"hits": 90}, "90E*"),
        ("Lvl", "12 F", {"level": 12}, ""),
        ("Base Rate", "40/130", {"move": 40}, "40/130"),
        ("Base Rate", "0", {"move": 1}, "does not move"),
        ("Description", "It lurks, and waits.\n" * 400, {"hits": 85}, ""),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_printed_figure(column, cell, numbers, note):
    troop = listed({column: cell})
    assert {name: getattr(troop["grue"], name) for name in numbers} == numbers
    assert note in troop.notes["Grue"][0] if note else not troop.notes


@pytest.mark.parametrize(
    ("cell", "pattern", "notes"),
    [
        ("50MBi/Spells", "50MBi", ["Spells"]),
        ("Special", "", ["Special"]),
        ("30SSt100/Poison«", "30SSt", ["Poison«"]),
        ("30SSt100 & Poison", "30SSt", ["30SSt100 & Poison"]),
        ("30SSt Poison", "30SSt", ["30SSt Poison"]),
        ("50MBi & 40MCl(2x)70/30LBa30", "50MBi & 40MCl(2x) 70/30LBa30", []),
        ("50MBi 40 45MCl 10 Both 50", "50MBi40/45MCl10/both50", []),
        (
            "50MBi60/40MCl20/Spells20",
            "50MBi75/40MCl25",
            ["Spells20", "percentages 60, 20 (played as 75, 25)"],
        ),
        ("70LGr100/90LCr(3D)√", "70LGr100/90LCr√", ["90LCr(3D)√"]),
        ("60 M Cl (x2) 100", "60MCl(2x)", []),
        ("80bs/60lb", "80 broadsword/60 long bow", []),
        ("80We/Spells", "80 weapon", ["Spells", "weapon (no built-in table has this name)"]),
        ("95HBi/45FBolt(90')", "95HBi/45 fire bolt", ["45FBolt(90')"]),
        ("50MBi/40MXx", "50MBi", ["40MXx"]),
        ("90Special(100')", "", ["90Special(100')"]),
        ("85 MCl or 60 MBa", "85MCl/60MBa", []),
        ("60 Special", "", ["60 Special"]),
    ],
)
def test_printed_attacks_are_played_or_noted(cell, pattern, notes):
    troop, meant = listed({"Attacks": cell}), rm.Combatant("Grue", hits=1, pattern=pattern)
    assert troop["grue"].attacks == meant.attacks
    # Attacks that are only to be chosen from need no pattern.
    patterned = any(sign in pattern for sign in ("&", "(", "√", "both", "75"))
    assert troop["grue"].pattern == (meant.pattern if patterned else [])
    assert list(troop.notes.get("Grue", ())) == [f"Attacks: {each}" for each in notes]
    assert all(f"Not played: Attacks: {each}" in repr(troop) for each in notes)


def test_two_armor_types_are_not_taken_for_an_at_and_a_db():
    with pytest.raises(rm.RulesError, match="Write an AT"):
        listed({"AT (DB)": "1/4(30)"})


@pytest.mark.parametrize("cell", ["90FBolt(90')", "90FBall", "90TBi100/Poison«", "90sc", "90MBi&80MCl"])
def test_a_printed_creature_can_attack(game, cell):
    game.add(listed({"Attacks": cell}), side="raiders")
    game.attack("Grue", "Brenna", rolls=[90, *[10] * 3][: 4 if "&" in cell else 2])
    assert game["Brenna"].hits_taken > 10


def test_attacks_that_are_joined_are_made_together():
    (bout,) = listed({"Attacks": "50MBi&40MCl"})["grue"].pattern
    assert list(bout["attacks"]) == ["medium bite", "medium claw"]


def test_a_follow_up_of_a_special_attack_is_left_to_the_gm():
    troop = listed({"Attacks": "50MBi100/Special/70LCr√"})
    assert troop["grue"].attacks == {"medium bite": 50, "large crush": 70}
    assert (troop["grue"].pattern, len(troop.notes["Grue"])) == ([], 2)


@settings(max_examples=200)
@given(
    st.lists(
        st.sampled_from([*"/ &«√*()", "40MCl", "9LBa", "30", "100", "(2x)", "Both", "Poison", "8We"]),
        max_size=8,
    )
)
def test_whatever_follows_a_coded_attack_the_creature_loads_with_it(pieces):
    assert listed({"Attacks": "50MBi/" + "".join(pieces)})["grue"].attacks["medium bite"] == 50


def test_a_long_list_loads_without_its_few_bad_rows():
    troop = listed(*({"Type": f"Grue {n}"} for n in range(12)), {"Type": "Mist", "Hits": "varies"})
    cause = "beasts.csv, line 14, column 'Hits' ('varies'): Write a whole number."
    assert (len(troop), troop.refused) == (12, (cause,))
    assert cause in repr(troop)
    for use in (lambda: troop["mist"], lambda: rm.Game().add(troop)):
        with pytest.raises(rm.RulesError, match="line 14, column 'Hits'"):
            use()


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.append(["Nothing here"])
    sheet = book.create_sheet("Foes")
    for row in (["Name", "Hits", "Loot", "DB"], *rows):
        sheet.append(row)
    book.save("foes.xlsx")
    return "foes.xlsx"


@pytest.mark.parametrize(
    ("cell", "cause"), [("#REF!", "error #REF!"), ("#N/A", "error #N/A"), ("=B2/2", "never been calculated")]
)
def test_a_formula_without_a_value_is_named(cell, cause):
    sound = [[f"Orc {n}", 9, None, 5] for n in range(12)]
    with pytest.raises(rm.RulesError, match=f"foes.xlsx, sheet 'Foes', row 14, column 'DB'.*{cause}"):
        rm.Combatant.from_spreadsheet(workbook(*sound, ["Elf", 9, None, cell]))


def test_formulas_that_are_not_needed_do_no_harm():
    troop = rm.Combatant.from_spreadsheet(workbook(["Elf", 9, "#REF!", 5], ["Total", "=SUM(B2:B2)"]))
    assert [(each.name, each.db) for each in troop.values()] == [("Elf", 5)]


def test_a_long_description_in_a_workbook():
    assert rm.Combatant.from_spreadsheet(workbook(["Elf", 9, "Tall. " * 2000, 5]))["elf"].db == 5


def test_an_error_in_an_ods_file_is_named():
    pd.DataFrame([{"Name": "Elf", "Hits": 9, "DB": 77}]).to_excel("sound.ods", index=False)
    with zipfile.ZipFile("sound.ods") as sound, zipfile.ZipFile("foes.ods", "w") as broken:
        for name in sound.namelist():
            content = sound.read(name).replace(
                b'office:value="77"', b'office:value="0" table:formula="of:=1/0"'
            )
            broken.writestr(name, content.replace(b">77<", b">#DIV/0!<"))
    with pytest.raises(rm.RulesError, match=r"row 2, column 'DB'.*error #DIV/0!"):
        rm.Combatant.from_spreadsheet("foes.ods")
