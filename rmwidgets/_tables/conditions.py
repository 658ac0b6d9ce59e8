"""The conditions that an effect can name, such as "asleep", and what each one means to the rules."""

from functools import cache
from typing import NamedTuple

from rmwidgets._core.names import fold
from rmwidgets._files.builtin import builtin_csv


class Condition(NamedTuple):
    """The rules ask for its `flags`. Its `modifiers` are in the notation, by family of systems.

    It `ends` early when its bearer is "hurt" or makes an "attack". The players know of one that is `visible`.
    """

    name: str
    flags: frozenset[str]
    modifiers: dict[str, str]
    ends: str
    visible: bool
    meaning: str


def _listed(cell: str) -> list[str]:
    return [each.strip() for each in cell.split(";") if each.strip()]


@cache
def conditions() -> dict[str, Condition]:
    """By every spelling, folded."""
    return {
        fold(spelling): Condition(
            row["condition"],
            frozenset(map(fold, _listed(row["flags"]))),
            {family: row[family] for family in ("rolemaster", "runequest")},
            row["ends"],
            row["plain to see"] == "yes",
            row["meaning"],
        )
        for row in builtin_csv("effects/conditions")
        for spelling in (row["condition"], *_listed(row["also called"]))
    }


def condition_named(name: str) -> Condition | None:
    return conditions().get(fold(name))
