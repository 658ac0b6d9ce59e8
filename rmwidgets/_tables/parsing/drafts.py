"""Drafts: tables that have been read from a file, but not yet named, checked or compiled."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rmwidgets._core.table_results import Branch, Effects
from rmwidgets._tables.parsing.attack_cells import BeyondE
from rmwidgets._tables.parsing.findings import Finding


class Outcome(NamedTuple):
    effects: Effects = Effects()
    branches: tuple[Branch, ...] = ()
    doubt: str = ""


class AttackRow(NamedTuple):
    label: str
    place: str  # Where to look in the file, such as "line 12".
    cells: dict[str, str]  # By armor type, or by the basic spell table's column.
    unmodified: bool = False
    doubt: str = ""


class WordedRow(NamedTuple):
    label: str
    place: str
    column: str
    text: str
    outcome: Outcome
    location: str = ""
    wound: str = ""
    stated: bool = False  # Its effects have a column of their own, so they are not checked against the text.


@dataclass
class Draft:
    name: str = ""  # What the table calls itself.
    hints: tuple[str, ...] = ()  # Other possible names, such as the file's, the likeliest first.
    findings: list[Finding] = field(default_factory=list)


@dataclass
class AttackDraft(Draft):
    rows: list[AttackRow] = field(default_factory=list)
    basic: bool = False
    kind: str = ""
    fumble: int | None = None
    critical: str = ""
    beyond_e: BeyondE = field(default_factory=dict)


@dataclass
class WordedDraft(Draft):
    entries: list[WordedRow] = field(default_factory=list)
    letter: str = ""  # The letter by which attack cells name this table.


@dataclass
class WeaponsDraft(Draft):
    """The list of attacks, with each one's fumble range, ranges and so on."""

    rows: list[tuple[str, dict[str, str]]] = field(default_factory=list)  # (place, cells by field)


@dataclass
class ChartDraft(Draft):
    """One of RuneQuest's small tables, whose rows have been checked."""

    rows: list[Any] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # Headings that no rule reads.
