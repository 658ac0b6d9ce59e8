"""The tables that come with the package. Each file is read when first needed, once in a process."""

from functools import cache
from pathlib import Path

from rmwidgets._core import shipped
from rmwidgets._tables.attacks import AttackTable, compile_attack
from rmwidgets._tables.delimited import read_delimited
from rmwidgets._tables.drafts import AttackDraft, Draft, WordedDraft
from rmwidgets._tables.figures import Figures, parse_figures
from rmwidgets._tables.grids import find_header, read_grid
from rmwidgets._tables.vocabulary import key, worded_name
from rmwidgets._tables.worded import Column, compile_worded

SOURCE = "built-in"


@cache
def figures() -> dict[str, Figures]:
    return {row["name"]: parse_figures(row) for row in shipped.figures("attacks")}


def figures_as_written(name: str) -> dict[str, str]:
    return next((row for row in shipped.figures("attacks") if row["name"] == name), {})


@cache
def attack(name: str) -> AttackTable:
    return attack_with(figures()[name])


def attack_with(own: Figures) -> AttackTable:
    """A built-in table's cells under a GM's own figures."""
    name = own.weapon.name
    draft = _read(shipped.TABLES / "attacks" / f"{name.replace(' ', '-')}.csv")
    assert isinstance(draft, AttackDraft)
    return compile_attack(draft, own, SOURCE)


@cache
def worded_files() -> dict[str, Path]:
    paths = sorted((shipped.TABLES / "criticals").glob("*.csv"))
    return {worded_name(path.stem) or path.stem.replace("-", " "): path for path in paths}


@cache
def worded(name: str) -> dict[str, Column]:
    draft = _read(worded_files()[name])
    assert isinstance(draft, WordedDraft)
    return compile_worded(draft, name, SOURCE)


@cache
def attack_spellings() -> dict[str, str]:
    aliases = {key(alias): name for name, each in figures().items() for alias in each.aliases}
    # A misspelling that a widely shared set of files has.
    return {key("lighting bolt"): "lightning bolt"} | aliases | {key(name): name for name in figures()}


def _read(path: Path) -> Draft:
    return read_grid(read_delimited(path.read_text(encoding="utf-8-sig"), find_header), ())[0]
