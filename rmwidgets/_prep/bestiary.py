"""The creatures and stock people that come with the package."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from rmwidgets._core.names import match
from rmwidgets._files.builtin import TABLES, builtin_csv
from rmwidgets._prep import combatant_spreadsheet
from rmwidgets._systems.registry import ruleset

if TYPE_CHECKING:
    import pandas as pd


def bestiary(*, system: str = "rmss") -> "pd.DataFrame":
    """The built-in animals, monsters and people, a row for each.

    `Combatant.named` gives one of them, and `Combatant.from_spreadsheet` all the rows that you have kept.

    Args:
        system: Whose bestiary: "rmss", "arms_law" or "runequest".

    Example:
        >>> "Wolf" in set(bestiary()["name"])
        True
    """
    import pandas as pd

    frame = pd.read_csv(_file(system), keep_default_na=False, encoding="utf-8")
    return frame.assign(system=ruleset(system).name)


def names(system: str) -> list[str]:
    return list(_rows(ruleset(system).name))


def is_person(name: str, system: str) -> bool:
    rows = builtin_csv(f"bestiary/{ruleset(system).bestiary}")
    return any(row["name"] == name and row["kind"] == "person" for row in rows)


def creature(name: str, system: str) -> combatant_spreadsheet.Row:
    rows = _rows(ruleset(system).name)
    return rows[match(name, rows, "creature in the bestiary")]


@cache
def _rows(system: str) -> dict[str, combatant_spreadsheet.Row]:
    return {row.name: row for row in combatant_spreadsheet.read(_file(system), system).rows}


def _file(system: str) -> Path:
    return TABLES / "bestiary" / f"{ruleset(system).bestiary}.csv"
