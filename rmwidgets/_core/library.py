"""What a rule may look up in a game's tables."""

from dataclasses import dataclass
from typing import Protocol

from msgspec import structs

from rmwidgets._core.lists import Lists
from rmwidgets._core.table_results import Cell, Critical, Weapon


@dataclass(frozen=True, slots=True)
class Column:
    """One column of a worded table. A roll beyond either end is read at that end."""

    low: int  # The roll of the first of `results`.
    results: tuple[Critical, ...]

    def entry(self, roll: int) -> Critical:
        return self.results[min(max(roll - self.low, 0), len(self.results) - 1)]

    def result(self, roll: int) -> Critical:
        return structs.replace(self.entry(roll), roll=roll)


class Library(Protocol):
    """Every table of a game by name: the GM's own where there is one, and otherwise the built-in one."""

    @property
    def charts(self) -> str:
        """The GM's rows for RuneQuest's charts as JSON, or "" if there are none."""

    @property
    def lists(self) -> Lists:
        """The spells, items and talents."""

    def attack_names(self) -> tuple[str, ...]: ...

    def weapon(self, name: str) -> Weapon | None:
        """What is known of an attack, by its name or an alias, with or without a size or rank."""

    def cell(self, name: str, total: int, at: int | str) -> Cell:
        """The result of a modified total. For the basic spell table, `at` is the name of a column."""

    def unmodified(self, name: str, natural: int, at: int | str) -> Cell | None:
        """The result of a roll that nothing modifies: one in the fumble range or on a UM row."""

    def top(self, name: str) -> int:
        """A total above which an attack's cells no longer change."""

    def column(self, table: str, column: str) -> Column | None: ...

    def columns(self) -> dict[str, tuple[str, ...]]:
        """The columns of every worded table."""

    def critical(self, table: str, column: str, roll: int) -> Critical | None:
        """A worded result, or None if there is no such table or column."""

    def __hash__(self) -> int: ...
