"""The built-in attack tables, read as plain CSV so that a fault in the reader cannot hide one here."""

import csv
import re
from collections import Counter
from functools import cache
from statistics import fmean
from typing import NamedTuple

import pytest

from rmwidgets._core.names import fold
from rmwidgets._files.builtin import TABLES, builtin_csv
from rmwidgets._tables import attack_model

ATTACKS = {row["name"]: row for row in builtin_csv("attacks")}
PARAMETERS = {row["attack"]: row for row in builtin_csv("model/attacks")}
ARMOR_TYPES = range(1, 21)
BY_ARMOR = [name for name in ATTACKS if name != "basic spell"]
SPELLS = [name for name in ATTACKS if ATTACKS[name]["kind"] in ("bolt", "ball", "basic spell")]


class Cell(NamedTuple):
    hits: int
    severity: str
    type: str

    @property
    def rank(self) -> tuple[bool, str]:
        """Any ordinary critical is worse than any Tiny one."""
        return bool(self.severity) and self.type != "T", self.severity


def parse(text: str) -> Cell:
    if text in ("-", "F"):
        return Cell(0, "", "")
    found = re.fullmatch(r"([1-9]\d*)(?:([A-I])([SPKGUT]?))?", text)
    assert found, text
    return Cell(int(found[1]), found[2] or "", found[3] or "")


@cache
def rows(name: str) -> list[list[str]]:
    with (TABLES / "attacks" / f"{name.replace(' ', '-')}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def rolls(label: str) -> range:
    ends = label.removeprefix("UM ").split("-")
    return range(int(ends[0]), int(ends[-1]) + 1)


@cache
def column(name: str, heading: int | str) -> dict[int, str]:
    """A column's text by modified roll, from 1 up."""
    header, *body = rows(name)
    index = header.index(str(heading))
    return {roll: row[index] for row in body[::-1] if "UM" not in row[0] for roll in rolls(row[0])}


def cells(name: str, armor_types: range = ARMOR_TYPES) -> list[Cell]:
    return [parse(text) for at in armor_types for text in column(name, at).values()]


def is_profiled_critical(name: str, cell: Cell) -> bool:
    """Profiles leave out the Tiny criticals that lead up to an animal's ordinary ones."""
    return bool(cell.severity) and (cell.type != "T" or name == "tiny")


def profiles(name: str) -> list[tuple[range, dict[str, str]]]:
    return [
        (rolls(row["armor_types"]), row) for row in builtin_csv("model/profiles") if row["attack"] == name
    ]


def mean_trend(name: str, group: range, figure: str) -> float:
    trend = [row for row in builtin_csv("model/armor") if row["trend"] == PARAMETERS[name]["trend"]]
    return fmean(float(row[figure]) for row in trend for at in row["armor_types"].split() if int(at) in group)


def test_the_files_are_what_the_model_writes(tmp_path):
    attack_model.write(tmp_path)
    written = {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()}
    shipped = {path.name: path.read_text(encoding="utf-8") for path in (TABLES / "attacks").iterdir()}
    assert written.keys() == shipped.keys()
    assert [name for name in written if written[name] != shipped[name]] == []


def test_the_set_is_complete():
    kinds = Counter(attack["kind"] for attack in ATTACKS.values())
    assert [kinds.pop(kind) for kind in ("natural", "bolt", "ball", "basic spell")] == [13, 5, 2, 1]
    assert kinds.total() == 29
    assert all((attack["kind"] == "natural") == bool(attack["sized"]) for attack in ATTACKS.values())


def test_no_name_means_two_attacks():
    spellings = Counter(
        spelling
        for name, attack in ATTACKS.items()
        for spelling in {fold(each) for each in (name, *attack["aliases"].split(";")) if each}
    )
    assert [spelling for spelling, count in spellings.items() if count > 1] == []


@pytest.mark.parametrize("name", ATTACKS)
def test_rows_cover_every_roll_once_from_the_top_down(name):
    header, *body = rows(name)
    kind = ATTACKS[name]["kind"]
    top = 95 if kind in ("ball", "basic spell") else 150
    unmodified = ["UM 100", "UM 98-99", "UM 96-97"] if top == 95 else ["UM 100"] if kind == "bolt" else []
    labels = [row[0] for row in body]
    assert header[0] == name
    assert {len(row) for row in body} == {len(header)}
    assert labels[: len(unmodified)] == unmodified
    assert [roll for label in labels[len(unmodified) :] for roll in rolls(label)[::-1]] == [
        *range(top, 0, -1)
    ]


@pytest.mark.parametrize(
    ("name", "roll", "at", "text"),
    [
        ("rapier", 63, 13, "2"),
        ("short sword", 141, 17, "10DP"),
        ("composite bow", 150, 15, "22EP"),
        ("claw", 120, 13, "13CP"),
        ("strikes", 105, 9, "10B"),
    ],
)
def test_cells_quoted_in_the_rules(name, roll, at, text):
    assert column(name, at)[roll] == text


@pytest.mark.parametrize(
    ("name", "cap", "text"),
    [("quarterstaff", 150, "14AK"), ("spear", 150, "22EP"), ("horn", 120, "10AP"), ("bash", 135, "11BU")],
)
def test_results_quoted_without_a_roll_occur_within_the_size_cap(name, cap, text):
    assert text in {column(name, at)[roll] for at in ARMOR_TYPES for roll in range(1, cap + 1)}


def test_the_sample_cells_of_the_key_occur():
    every = {text for name in BY_ARMOR for row in rows(name)[1:] for text in row[1:]}
    assert {"-", "3", "5BS", "5BG", "22EP"} <= every


def test_the_figures_of_the_weapon_kata_example():
    assert parse(column("strikes", 9)[150]).hits == 19
    assert parse(column("morning star", 9)[150]).hits == 27
    assert parse(column("morning star", 9)[105]).type == "K"
    assert ATTACKS["morning star"]["critical"] == "krush"


def test_fumble_ranges_and_bow_ranges_quoted_in_the_rules():
    quoted = {"rapier": 4, "short sword": 2, "broadsword": 3, "battle axe": 5, "morning star": 8}
    quoted |= {name: 2 for name, attack in ATTACKS.items() if attack["sized"] or name in SPELLS}
    assert {name: int(ATTACKS[name]["fumble"]) for name in quoted} == quoted
    assert ATTACKS["composite bow"]["ranges"] == "10:25 100:0 200:-35 300:-60"


@pytest.mark.parametrize("name", BY_ARMOR)
def test_results_never_get_worse_as_the_roll_rises(name):
    header, *body = rows(name)
    assert header[1:] == [str(at) for at in reversed(ARMOR_TYPES)]
    for at, *texts in list(zip(header, *body, strict=True))[1:]:
        hits = [parse(text).hits for text in texts]
        ranks = [parse(text).rank for text in texts]
        failures = [text == "F" for text in texts]
        assert hits == sorted(hits, reverse=True), at
        assert ranks == sorted(ranks, reverse=True), at
        assert failures == sorted(failures), at


@pytest.mark.parametrize("name", ATTACKS)
def test_only_spells_have_failure_cells(name):
    assert any("F" in row[1:] for row in rows(name)) == (name in SPELLS)


@pytest.mark.parametrize("name", BY_ARMOR)
def test_the_severities_past_e_are_those_that_the_attack_defines(name):
    used = {cell.severity for cell in cells(name) if cell.severity > "E"}
    assert used == set(re.findall(r"([F-I])=", ATTACKS[name]["beyond_e"]))


def test_the_worst_that_each_bolt_can_do():
    worst = {
        name: max(cell.severity for cell in cells(f"{name} bolt")) for name in ("fire", "ice", "lightning")
    }
    assert worst == {"fire": "E", "ice": "G", "lightning": "I"}


@pytest.mark.parametrize("name", ["beak", "bite", "claw", "horn", "stinger", "trample"])
def test_animals_give_tiny_criticals_below_their_ordinary_ones(name):
    for at in ARMOR_TYPES:
        assert next(cell for cell in map(parse, column(name, at).values()) if cell.severity).type == "T"


@pytest.mark.parametrize("name", [name for name, row in PARAMETERS.items() if row["critical_types"]])
def test_types_of_critical_come_in_the_attacks_proportions(name):
    wanted = {part[0]: int(part[2:]) for part in PARAMETERS[name]["critical_types"].split()}
    found = Counter(cell.type for cell in cells(name) if is_profiled_critical(name, cell))
    assert {letter: 100 * count / found.total() for letter, count in found.items()} == pytest.approx(
        wanted, abs=2
    )


def test_a_sword_cuts_cloth_and_batters_plate():
    def commonest(armor_types):
        return Counter(cell.type for cell in cells("broadsword", armor_types) if cell.type).most_common(1)[0][
            0
        ]

    assert (commonest(range(1, 5)), commonest(range(17, 21))) == ("S", "K")


@pytest.mark.parametrize("name", BY_ARMOR)
def test_thresholds_follow_the_profile(name):
    def is_e_or_worse(cell):
        return is_profiled_critical(name, cell) and cell.severity >= "E"

    def mean_first(group, counts):
        firsts = [
            [roll for roll, text in column(name, at).items() if counts(parse(text))][:1] for at in group
        ]
        return fmean(roll for first in firsts for roll in first)

    for group, profile in profiles(name):
        first_hit = mean_first(group, lambda cell: cell.hits)
        first_critical = mean_first(group, lambda cell: is_profiled_critical(name, cell))
        assert first_hit == pytest.approx(float(profile["first_hit"]), abs=4)
        assert first_critical == pytest.approx(float(profile["first_critical"]), abs=3)
        if ATTACKS[name]["kind"] != "ball":  # A ball reaches E only on an unmodified row.
            with_e = [at for at in group if is_e_or_worse(parse(column(name, at)[150]))]
            assert with_e == [*group[: int(profile["types_with_e"])]]
            if with_e:
                first_e = mean_first(with_e, is_e_or_worse)
                assert first_e == pytest.approx(float(profile["first_e"]), abs=3)


@pytest.mark.parametrize("name", BY_ARMOR)
def test_mean_hits_and_chance_of_a_critical_follow_the_profile(name):
    """The oracle ignores armor types within a group: one straight line serves all four."""
    table, top = cells(name), max(column(name, 1))
    hits, chances = [], []
    for group, profile in profiles(name):
        top_hits = float(profile["top_hits"]) * mean_trend(name, group, "top_hits")
        first_hits = max(1, top_hits * mean_trend(name, group, "first_hits"))
        hits.append((first_hits + top_hits) / 2 * (top + 1 - float(profile["first_hit"])) / top)
        chances.append((top + 1 - float(profile["first_critical"])) / top)
    assert fmean(cell.hits for cell in table) == pytest.approx(fmean(hits), rel=0.05)
    assert fmean(is_profiled_critical(name, cell) for cell in table) == pytest.approx(
        fmean(chances), abs=0.01
    )


def test_a_basic_spell_gets_harder_to_resist_as_the_roll_rises_and_armor_never_hurts_the_target():
    header, *body = rows("basic spell")
    grid = [[999 if text == "F" else int(text) for text in row[1:]] for row in body]
    assert header[1] == "general"
    assert all(row[0] == min(row) for row in grid)
    assert all(list(modifiers) == sorted(modifiers) for modifiers in zip(*grid, strict=True))
