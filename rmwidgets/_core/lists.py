"""The lists of spells, items and talents that a game looks names up in."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from rmwidgets._core.clauses import Amount
from rmwidgets._core.names import fold

SpellKind = Literal["utility", "basic", "directed", "area"]


class SpellList(Struct, frozen=True):
    """`kind` is "open", "closed" or "base", and only a base list has a `profession`."""

    name: str
    realms: tuple[str, ...] = ()
    kind: str = ""
    profession: str = ""
    about: str = ""


class ListedSpell(Struct, frozen=True):
    """A row of a spell list. `printed` holds its area, duration, range and type as they were written.

    A `range` of 0 is the caster alone. RuneQuest's spells are on no list, and their `level` is their points.
    """

    name: str
    level: int
    list: str = ""
    kind: SpellKind = "utility"
    instant: bool = False
    range: Amount | None = None
    radius: int = 0
    targets: Amount | None = None
    duration: str = ""
    table: str = ""
    effects: str = ""
    description: str = ""
    printed: dict[str, str] = {}

    def __hash__(self) -> int:
        return hash((self.list, self.name))


class ListedItem(Struct, frozen=True):
    """A row of a price list. `cost` is in tin pieces, and `hours` is how long a light burns."""

    name: str
    kind: str = "gear"
    form: str = ""
    cost: int | None = None
    weight: float | None = None
    hours: float = 0
    spell: str = ""
    charges: int | None = None
    daily: int = 0
    adder: int = 0
    multiplier: int = 0
    effects: str = ""
    description: str = ""
    built_in: bool = False


class ListedTalent(Struct, frozen=True):
    """A flaw costs fewer than 0 background `options`."""

    name: str
    options: int = 0
    effects: str = ""
    description: str = ""


Listed = SpellList | ListedSpell | ListedItem | ListedTalent


def singulars(name: str) -> Iterator[str]:
    """A name folded, then whatever it may be the plural of: "torches", "days of rations"."""
    yield fold(name)
    head, of, tail = name.lower().partition(" of ")
    for ending, single in (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")):
        if head.endswith(ending):
            yield fold(head.removesuffix(ending) + single + of + tail)


def unstacked(name: str) -> str:
    """A thing's name without the number of a second stack, as in "wand (2)"."""
    return re.sub(r" \(\d+\)$", "", name)


def unnumbered(name: str) -> str:
    """A spell's name without the Roman numeral of its strength."""
    return re.sub(r"\s+[IVX]+$", "", name)


class Lists:
    """A later row replaces an earlier one of the same name."""

    def __init__(self, rows: Iterable[Listed]) -> None:
        self.rows = list(rows)

    @cached_property
    def spell_lists(self) -> dict[str, SpellList]:
        named = {fold(row.list): SpellList(row.list) for row in self.all_spells if row.list}
        described = {fold(row.name): row for row in self.rows if isinstance(row, SpellList)}
        return {key: described.get(key, bare) for key, bare in named.items()}

    @cached_property
    def all_spells(self) -> list[ListedSpell]:
        spells = (row for row in self.rows if isinstance(row, ListedSpell))
        return list({(fold(row.list), fold(row.name)): row for row in spells}.values())

    @cached_property
    def spells(self) -> dict[str, ListedSpell]:
        """Rolemaster's, by folded name."""
        return {fold(row.name): row for row in self.rows if isinstance(row, ListedSpell) and row.list}

    @cached_property
    def runequest_spells(self) -> dict[str, ListedSpell]:
        return {fold(row.name): row for row in self.all_spells if not row.list}

    @cached_property
    def items(self) -> dict[str, ListedItem]:
        return {fold(row.name): row for row in self.rows if isinstance(row, ListedItem)}

    @cached_property
    def talents(self) -> dict[str, ListedTalent]:
        return {fold(row.name): row for row in self.rows if isinstance(row, ListedTalent)}

    def spells_on(self, spell_list: str) -> list[ListedSpell]:
        return self._by_list.get(fold(spell_list), [])

    @cached_property
    def _by_list(self) -> dict[str, list[ListedSpell]]:
        found: dict[str, list[ListedSpell]] = {}
        for row in (each for each in self.all_spells if each.list):
            found.setdefault(fold(row.list), []).append(row)
        return found

    def item(self, name: str) -> ListedItem | None:
        """By its name or its plural."""
        keys = singulars(unstacked(name))
        return next((self.items[key] for key in keys if key in self.items), None)
