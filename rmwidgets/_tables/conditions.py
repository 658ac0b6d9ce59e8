"""The conditions that an effect can name, such as "asleep", and what each one means to the rules."""

from functools import cache
from typing import NamedTuple

from rmwidgets._core.names import fold
from rmwidgets._files.builtin import builtin_csv, parts


class Condition(NamedTuple):
    """The rules ask for its `flags`. Its `modifiers` are in the notation, by family of systems.

    It `ends` early when its bearer is "hurt" or makes an "attack". The players know of one that is `visible`.
    """

    name: str
    spellings: tuple[str, ...]
    flags: frozenset[str]
    modifiers: dict[str, str]
    ends: str
    visible: bool
    harmful: bool


@cache
def conditions() -> dict[str, Condition]:
    """By every spelling, folded."""
    return {
        fold(spelling): Condition(
            row["condition"],
            (row["condition"], *parts(row["also called"])),
            frozenset(map(fold, parts(row["flags"]))),
            {family: row[family] for family in ("rolemaster", "runequest")},
            row["ends"],
            row["plain to see"] == "yes",
            row["harmful"] == "yes",
        )
        for row in builtin_csv("effects/conditions")
        for spelling in (row["condition"], *parts(row["also called"]))
    }


def condition_names() -> list[str]:
    return list(dict.fromkeys(each.name for each in conditions().values()))


def condition_named(name: str) -> Condition | None:
    return conditions().get(fold(name))


def immunity_named(word: str) -> str:
    """The rules' name for "Stuns", "fire" or "cold criticals". Any other word is kept as it is."""
    bare = fold(word).removesuffix("s").removesuffix("critical").removesuffix("crit")
    for row in builtin_csv("conditions/immunities"):
        if bare in (fold(each).removesuffix("s") for each in (row["immunity"], *parts(row["also called"]))):
            return row["immunity"]
    return word
