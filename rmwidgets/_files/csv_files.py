"""Reading rows of cells from CSV and TSV text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from rmwidgets._core.errors import RulesError
from rmwidgets._files import limits
from rmwidgets._files.rows import CellRow


def read_delimited(
    text: str, header_in: Callable[[Iterator[CellRow]], object], longest: int = limits.CELL_CHARACTERS
) -> list[CellRow]:
    """The rows that are not blank. The delimiter is the first with which `header_in` finds a header."""
    for delimiter in ",;\t|":
        with suppress(RulesError):
            if header_in(_read_rows(text, delimiter, longest)):
                break
    else:
        delimiter = max(",;\t", key=text[:1000].count)
    return list(_read_rows(text, delimiter, longest))


def _read_rows(text: str, delimiter: str, longest: int) -> Iterator[CellRow]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    start, count, widest = 1, 0, 0
    try:
        for cells in reader:
            count += len(cells)
            limits.check(reader.line_num, limits.ROWS, "lines")
            limits.check(len(cells), limits.COLUMNS, "columns")
            limits.check(count, limits.CELLS, "cells")
            if reader.line_num > start and _swallows_rows(cells, delimiter, widest):
                raise RulesError("A quotation mark is never closed.")
            limits.check(max(map(len, cells), default=0), longest, "characters in a cell")
            stripped = [cell.strip().replace("\r\n", "\n") for cell in cells]
            if any(stripped):
                yield CellRow(f"line {start}", stripped)
            start, widest = reader.line_num + 1, max(widest, len(cells))
    except (csv.Error, RulesError) as error:
        raise RulesError(f"line {start}: {error}") from None


def _swallows_rows(cells: list[str], delimiter: str, widest: int) -> bool:
    """Whether a cell of several lines holds what looks like the next row, by its roll or by its width."""
    roll = re.compile(rf"(?:UM )?[<>]?[0-9][0-9+-]{{0,8}}{re.escape(delimiter)}[^ ]")
    breaks = re.compile(rf"{re.escape(delimiter)}(?! )")  # With a space after it, it is prose.
    later = (part for cell in cells for part in cell.split("\n")[1:])
    return any(roll.match(part) or len(breaks.findall(part)) >= max(2, widest - 1) for part in later)
