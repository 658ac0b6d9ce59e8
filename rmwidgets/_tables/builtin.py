"""The tables that come with the package. Each file is read when first needed, once in a process."""

from functools import cache
from pathlib import Path

from rmwidgets._core.library import Column
from rmwidgets._files import builtin
from rmwidgets._files.csv_files import read_delimited
from rmwidgets._tables.attack_table import AttackTable, compile_attack
from rmwidgets._tables.parsing.drafts import AttackDraft, Draft, WordedDraft
from rmwidgets._tables.parsing.spellings import column_names, key, worded_name
from rmwidgets._tables.parsing.weapon_list import WeaponSpec, parse_weapon
from rmwidgets._tables.readers.spreadsheet_tables import find_header, read_tables
from rmwidgets._tables.worded_table import compile_worded

SOURCE = "built-in"


@cache
def weapons() -> dict[str, WeaponSpec]:
    return {row["name"]: parse_weapon(row) for row in builtin.builtin_csv("attacks")}


def weapon_row(name: str) -> dict[str, str]:
    return next((row for row in builtin.builtin_csv("attacks") if row["name"] == name), {})


@cache
def attack(name: str) -> AttackTable:
    return attack_with_spec(weapons()[name])


def attack_with_spec(own: WeaponSpec) -> AttackTable:
    """A built-in table's cells, with the fumble range and other details from a GM's weapon list."""
    name = own.weapon.name
    draft = _read(builtin.TABLES / "attacks" / f"{name.replace(' ', '-')}.csv")
    assert isinstance(draft, AttackDraft)
    return compile_attack(draft, own, SOURCE)


@cache
def worded_files() -> dict[str, Path]:
    paths = sorted((builtin.TABLES / "criticals").glob("*.csv"))
    return {worded_name(path.stem) or path.stem.replace("-", " "): path for path in paths}


@cache
def worded(name: str) -> dict[str, Column]:
    draft = _read(worded_files()[name])
    assert isinstance(draft, WordedDraft)
    return compile_worded(draft, name, SOURCE)


def worded_columns(name: str) -> tuple[str, ...]:
    """Every console lists them all, and reading each table whole would hold up the first."""
    rows = builtin.builtin_csv(f"criticals/{worded_files()[name].stem}")
    written = dict.fromkeys(row["column"] for row in rows)
    return tuple(each for column in written for each in column_names(column, name))


@cache
def attack_spellings() -> dict[str, str]:
    aliases = {key(alias): name for name, each in weapons().items() for alias in each.aliases}
    # A misspelling that a widely shared set of files has.
    return {key("lighting bolt"): "lightning bolt"} | aliases | {key(name): name for name in weapons()}


def _read(path: Path) -> Draft:
    return read_tables(read_delimited(path.read_text(encoding="utf-8-sig"), find_header), ())[0]
