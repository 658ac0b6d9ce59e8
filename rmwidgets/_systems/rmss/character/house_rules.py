"""A GM's own races, professions, skills and packages, read from files and then kept in the character."""

import warnings
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from pathlib import Path

import msgspec

from rmwidgets._core import errors
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._files import limits
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._files.formulas import formula_fault
from rmwidgets._files.rows import CellRow
from rmwidgets._systems.rmss.character.definitions import TABLES, RowError, book_of, without_bullets
from rmwidgets._systems.rmss.character.record import House, Record
from rmwidgets._tables.parsing.spellings import is_total
from rmwidgets._tables.readers import sources

MAX_ROWS = 500

_IGNORED = ("note", "notes", "remarks")
_NAMED_COLUMNS = {"professions": "categories", "packages": "professions"}
"""A profession has a column for each category, and a package one for each profession."""

_Row = tuple[str, str, dict[str, str]]
"""Its place, its name and its cells."""


def read(folder: str) -> House:
    """Read a folder or one file. The heading of a sheet's name column says which table it adds to."""
    rows: dict[str, list[_Row]] = {table: [] for table in TABLES.values()}
    for source in sources.find_files([folder]):
        path = source.path
        if source.in_folder and path.suffix.lower() not in (".csv", ".tsv", ".xlsx", ".xlsm", ".ods"):
            continue
        with errors.at(str(path)):
            source.check()
            for table, row in _rows(path):
                rows[table].append(row)
                limits.check(sum(map(len, rows.values())), MAX_ROWS, "rows of house rules")
    if not any(rows.values()):
        raise RulesError(f"{folder}: There are no rows of house rules here.")
    return _assembled(rows)


def checked(written: object) -> House:
    """Check the house rules that a character keeps, which the GM may have edited."""
    try:
        tables = msgspec.convert(written, dict[str, dict[str, dict[str, str | int | float]]])
    except msgspec.ValidationError:
        raise RulesError(
            "Give the path of a folder or a file, or else cells by table, row and column."
        ) from None
    limits.check(sum(map(len, tables.values())), MAX_ROWS, "rows of house rules")
    rows: dict[str, list[_Row]] = {table: [] for table in TABLES.values()}
    for table, named in tables.items():
        for name, cells in named.items():
            row = {column: str(cell) for column, cell in cells.items()}
            rows[match(table, rows, "table")].append((f"{table}.{name}", name, row))
    return _assembled(rows)


def _assembled(rows: Mapping[str, list[_Row]]) -> House:
    house: House = {}
    for table, found in rows.items():
        if not found:
            continue
        named_columns = book_of(house).rows.get(_NAMED_COLUMNS.get(table, ""), ())
        columns = [*builtin_csv(f"characters/{table}")[0], "like", *named_columns]
        places: dict[str, str] = {}
        for place, name, cells in found:
            with errors.at(place):
                if twin := find(name, places):
                    raise RulesError(f"{name} is also at {places[twin]}.")
                named = {match(without_bullets(key), columns, "column"): cell for key, cell in cells.items()}
            house.setdefault(table, {})[name], places[name] = named, place
        try:
            book_of(house)
        except RowError as error:
            raise RulesError(f"{places.get(find(error.row, places) or '', table)}: {error}") from None
    return house


def _names_in(line: CellRow) -> tuple[str, str] | None:
    """If the line is a header, its table and its name column. A line of one cell is only a title."""
    if sum(map(bool, line.cells)) < 2:
        return None
    # A race has a culture and a skill a category, so the later table is the one that is meant.
    return next(((TABLES[key], at) for key in reversed(TABLES) if (at := find(key, line.cells))), None)


def _rows(path: Path) -> Iterator[tuple[str, _Row]]:
    for lines in filter(None, sources.read_worksheets(path, _names_in).values()):
        start, names = next(((n, at) for n, line in enumerate(lines) if (at := _names_in(line))), (0, None))
        if names is None:
            raise RulesError(f"The column of names should be headed with one of: {', '.join(TABLES)}.")
        (table, key), header = names, lines[start].cells
        for line in lines[start + 1 :]:
            pairs = [(column, cell) for column, cell in zip_longest(header, line.cells, fillvalue="") if cell]
            cells = {column: cell for column, cell in pairs if not find(column, _IGNORED)}
            if is_total(cells.get(key) or next(filter(None, line.cells))):
                warnings.warn(f"{path}, {line.place}: This row of totals was passed over.", stacklevel=2)
                continue
            for column, cell in cells.items():
                if fault := formula_fault(cell):
                    raise RulesError(f"{line.place}, column {column!r}: {fault}")
            if "" in cells or len(dict(pairs)) < len(pairs):
                raise RulesError(f"{line.place}: Each cell needs a heading of its own.")
            if key not in cells or len(cells) < 2:
                raise RulesError(f"{line.place}: Each {key} needs a name and at least one figure.")
            if line.cells != header:
                yield table, (f"{path}, {line.place}", without_bullets(cells.pop(key)), cells)


def needed(record: Record) -> House:
    """The house rules without the races and professions that the character did not choose."""
    if not record.house:
        return {}
    book = book_of(record.house)
    house = dict(record.house)
    for table, chosen in (("races", record.race), ("professions", record.profession)):
        if chosen and table in house:
            lineage = set()
            while (name := find(chosen, book.rows[table])) and name not in lineage:
                lineage.add(name)
                chosen = book.rows[table][name].get("like", "")
            house[table] = {name: cells for name, cells in house[table].items() if find(name, lineage)}
    gone = record.house.get("professions", {}).keys() - house.get("professions", {}).keys()
    house["packages"] = {
        name: {column: cell for column, cell in cells.items() if column not in gone}
        for name, cells in house.get("packages", {}).items()
    }
    return {table: rows for table, rows in house.items() if rows}
