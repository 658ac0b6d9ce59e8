"""The public `Tables` class."""

import os
from typing import TYPE_CHECKING

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import unknown
from rmwidgets._core.table_results import Cell, Critical
from rmwidgets._core.validation import shown
from rmwidgets._tables import display
from rmwidgets._tables.library import TableLibrary
from rmwidgets._tables.own_tables import OwnTables
from rmwidgets._tables.parsing.spellings import SIZES, size_cap

if TYPE_CHECKING:
    import pandas as pd

_REPORT_COLUMNS = ("file", "table", "row", "column", "status", "cause")


class Tables:
    """The built-in tables, overlaid with your own files or folders. A later path wins over an earlier one.

    Args:
        *paths: CSV, TSV, xlsx, ods or JSON files, folders of them, or DataFrames.

    Raises:
        RulesError: A file that was named cannot be read. One inside a folder goes into `report` instead.

    Example:
        >>> str(Tables().attack("short sword", 141, at=17))
        '10DP'
    """

    __module__ = "rmwidgets"

    def __init__(self, *paths: "str | os.PathLike[str] | pd.DataFrame") -> None:
        self._library = TableLibrary(OwnTables(paths))
        self._files: tuple[tuple[str, bytes], ...] = self._library.own.files

    def attack(self, name: str, total: int, *, at: int | str, size: str | int | None = None) -> Cell:
        """The cell for a modified total. Its `str()` is "18ES", "7", "-" or "F".

        Args:
            name: The attack, such as "broadsword" or "medium bite".
            total: The roll with all its modifiers.
            at: The armor type, 1 to 20; for the basic spell table, the name of a column.
            size: "small", "medium", "large" or "huge", or a rank from 1 to 4, which caps the total.
        """
        name = str(name) if size is None else self._of_size(str(name), size)
        column = at if isinstance(at, str) else _whole_number(at, "armor type")
        return self._library.cell(name, _whole_number(total, "total"), column)

    def critical(self, name: str, severity: str, roll: int) -> Critical:
        """A critical, fumble or failure: its `text`, its effects, and any `doubt` about them.

        Args:
            name: The table, such as "slash" or "weapon fumble".
            severity: "A" to "E", or the name of a column, such as "mithril" or "two-handed".
            roll: The roll. One beyond the table is read at its end.
        """
        name, severity = str(name), str(severity)
        result = self._library.critical(name, severity, _whole_number(roll, "roll"))
        if result is not None:
            return result
        if columns := self._library.worded_table(name):
            raise unknown(severity, columns, f"column in the {name} table")
        raise unknown(name, self._library.worded_names(), "critical or fumble table")

    def __getitem__(self, name: str) -> display.TableDisplay:
        """A table to look at. Where an attack and a critical share a name, add "critical" for the second."""
        library, name = self._library, str(name)
        if library.weapon(name):
            return display.TableDisplay(name, display.attack_html(library.attack_table(name)))
        if columns := library.worded_table(name):
            return display.TableDisplay(name, display.worded_html(name, columns))
        raise unknown(name, [*library.attack_names(), *library.worded_names()], "table")

    # Without this, `for` and `in` would ask for the tables called 0, 1 and so on.
    __iter__ = None

    @property
    def report(self) -> "pd.DataFrame":
        """What was read from your files and what is doubtful: file, table, row, column, status, cause.

        The status is "read" for a table, "doubtful" for what is put to the GM when it comes up, "check"
        for what is used as written but looks wrong, "skipped" for what is not a table, and "refused" for
        what could not be read.
        """
        import pandas as pd

        rows = [[getattr(each, column) for column in _REPORT_COLUMNS] for each in self._library.own.findings]
        return pd.DataFrame(rows, columns=list(_REPORT_COLUMNS), dtype=str)

    def _of_size(self, name: str, size: str | int) -> str:
        table = self._library.attack_table(name).weapon.name
        cap = size_cap(shown(size) if isinstance(size, int) else str(size))
        if cap is None:
            raise RulesError(
                f"A size is small, medium, large, huge or a rank from 1 to 4, not {shown(size)}."
            )
        if self._library.weapon(sized := f"{SIZES[cap]} {table}") is None:
            raise RulesError(f"The {table} table has no sizes.")
        return sized

    def __repr__(self) -> str:
        return f"<Tables: {display.summary(self._library)}>"

    def _repr_html_(self) -> str:
        return display.overview(self._library)


def _whole_number(number: int, what: str) -> int:
    try:
        if int(number) == number and not isinstance(number, bool) and abs(number) < 10**18:
            return int(number)
    except (TypeError, ValueError, OverflowError):
        pass
    raise RulesError(f"The {what} must be a whole number, not {shown(number)}.")
