"""Lines of cells from CSV and TSV text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from rmwidgets._core.errors import RulesError
from rmwidgets._tables import limits
from rmwidgets._tables.charts import find_chart
from rmwidgets._tables.grids import Line, find_header


def read_delimited(text: str) -> list[Line]:
    """The lines that are not blank. The delimiter is whichever one gives a header."""
    for delimiter in ",;\t|":
        with suppress(RulesError):
            if find_header(delimited_lines(text, delimiter)) or find_chart(delimited_lines(text, delimiter)):
                break
    else:
        delimiter = max(",;\t", key=text[:1000].count)
    return list(delimited_lines(text, delimiter))


def delimited_lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    start, count = 1, 0
    try:
        for cells in reader:
            count += len(cells)
            limits.hold(reader.line_num, limits.ROWS, "lines")
            limits.hold(len(cells), limits.COLUMNS, "columns")
            limits.hold(count, limits.CELLS, "cells")
            if reader.line_num > start and _swallows_rows(cells, delimiter):
                raise RulesError("A quotation mark is never closed.")
            limits.hold(max(map(len, cells), default=0), limits.CELL_CHARACTERS, "characters in a cell")
            stripped = [cell.strip().replace("\r\n", "\n") for cell in cells]
            if any(stripped):
                yield Line(f"line {start}", stripped)
            start = reader.line_num + 1
    except (csv.Error, RulesError) as error:
        raise RulesError(f"line {start}: {error}") from None


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Whether a cell of several lines has taken in what looks like the next row."""
    next_row = re.compile(rf"\n(?:UM )?[<>]?[0-9][0-9+-]{{0,8}}{re.escape(delimiter)}[^ \n]")
    return any(map(next_row.search, cells))
