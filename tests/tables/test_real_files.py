"""Files that GMs have published, checked against the cells listed beside them.

They are transcriptions of the books, so they are not part of the project, and without them this skips.
"""

import json
import re
from functools import cache

import pytest
from support import samples

import rmwidgets as rm

SAMPLES = samples.TABLES
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the sample tables")


def listed_cells():
    """(file, roll, column, values) for each line such as: - 100, 1 -> `"18D"` AND `"45E"`."""
    listing = SAMPLES / "SOURCES.md"
    for line in listing.read_text("utf-8").splitlines() if listing.exists() else ():
        if line.startswith("## "):
            layout = line[3:]
        elif line.startswith("### "):
            file = f"{layout}/{line.split()[1]}"
        elif (found := re.match(r"- (\d+), (.+?) -> ", line)) and not layout.startswith("rmu"):
            values = [json.loads(each) for each in re.findall("`(.+?)`", line)]
            yield pytest.param(file, int(found[1]), found[2], values, id=f"{file} {found[1]} {found[2]}")


@cache
def load(file):
    return rm.Tables(SAMPLES / file)


def plain(value):
    text = "".join(str(each or "") for each in value) if isinstance(value, list) else str(value)
    return {"": "-", "0": "-", "F*": "F"}.get(text.strip(), text.strip())


def check_attack(tables, name, roll, at, values):
    natural = tables._library.unmodified(name, roll, at)
    if natural and natural.fumble:
        assert {plain(each) for each in values} == {"F"}
    else:
        found = [tables.attack(name, roll, at=at), *filter(None, [natural])]
        assert list(map(str, found)) == list(map(plain, values))


def check_numbers(result, entry):
    foundry = next((each for each in entry.get("metadata", []) if "DESC" not in each), {})
    debuffs = entry.get("debuffs", {})
    branches = entry.get("conditionalEffects") or [
        each for each in entry.get("metadata", []) if "DESC" in each
    ]
    assert bool(result.branches) == bool(branches)
    if len(branches) == 2:
        options = branches.values() if isinstance(branches, dict) else branches
        hits = [int(each.get("HP") or each.get("hp")) for each in options]
        assert [each.effects.hits for each in result.branches] == hits
        return
    assert result.hits == int(foundry.get("HP") or entry.get("hp", 0))
    assert result.bleed == int(foundry.get("HPR", 0))
    assert result.stun == (foundry.get("STUN", {}).get("ROUNDS") or debuffs.get("stunned", 0))
    assert result.no_parry == int(foundry.get("NP") or debuffs.get("cant-parry", 0))
    assert result.must_parry == foundry.get("P", {}).get("ROUNDS", 0)
    assert result.penalty == (
        foundry.get("PE", {}).get("VALUE") or entry.get("penalty", {}).get("penalty", 0)
    )
    assert result.doubt or result.dies_in == debuffs.get("mortal-damage")


@pytest.mark.parametrize(("file", "roll", "column", "values"), list(listed_cells()))
def test_a_listed_cell(file, roll, column, values):
    tables = load(file)
    name, _, column = column.rpartition("/")
    name = name or tables.report.table[0]
    if "attack" in file.split("/")[0]:
        check_attack(tables, name, roll, int(column.removeprefix("TA")), values)
        return
    result, (entry,) = tables.critical(name, column, roll), values
    start, _, end = (entry if isinstance(entry, str) else entry["text"]).partition("...")
    assert result.text.startswith(start.strip())
    assert end.strip() in result.text
    if isinstance(entry, str) or "fumble" in file:
        assert result.doubt
    else:
        check_numbers(result, entry)


def test_a_whole_folder_loads_with_its_faults_in_the_report():
    report = load("").report
    assert report[report.status == "refused"].file.tolist() == ["broadsword-medium.csv"]
    assert report[report.file == "dagger.csv"].iloc[-1].tolist()[2:5] == ["132", "3", "doubtful"]
    assert report[report.file == "armas.xlsx"].cause.str.contains("unknown critical letter I").any()


def test_a_broadsword_blow_and_its_critical():
    tables = rm.Tables(
        SAMPLES / "core-attack-csv/broadsword.csv", SAMPLES / "foundry-critical-json/slash.json"
    )
    ((table, severity),) = tables.attack("broadsword", 103, at=17).criticals
    result = tables.critical(table, severity, 40)
    assert (result.bleed, result.doubt, result.source) == (1, "", "slash.json")


def test_a_death_told_only_in_words_is_put_to_the_gm():
    tables = load("foundry-critical-json")
    assert all(tables.critical(name, column, 100).doubt for name, column in (("slash", "A"), ("cold", "E")))
