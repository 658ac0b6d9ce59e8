"""Stat lines from a GM's spreadsheet or DataFrame."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from rmwidgets._core import errors
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import fold, match
from rmwidgets._core.roster import MAX_COMBATANTS
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._files import limits
from rmwidgets._files.formulas import formula_fault
from rmwidgets._files.paths import path_of
from rmwidgets._files.rows import CellRow
from rmwidgets._files.text import tidy
from rmwidgets._systems.registry import SYSTEMS, ruleset
from rmwidgets._tables.creatures import columns as creatures_columns
from rmwidgets._tables.creatures.columns import NAMES, blank, field_of, whole
from rmwidgets._tables.parsing.spellings import is_total, key
from rmwidgets._tables.readers.sources import read_worksheets

if TYPE_CHECKING:
    import pandas as pd

MAX_ROWS = 5000
_LONG_LIST = 10

_NO_HEADER = "No row is a header, with a column for the name and one for a number such as hits."


class Row(NamedTuple):
    """One combatant. Its `numbers` have been checked, and are as `Combatant` takes them."""

    name: str
    system: str
    numbers: dict[str, Any]
    how_many: int
    notes: tuple[str, ...] = ()  # What its cells say that is not played.


class Fault(NamedTuple):
    """A row that could not be read."""

    name: str
    message: str


class Loaded(NamedTuple):
    """What a spreadsheet held. `unused` names the sheets, columns and rows that were skipped."""

    rows: list[Row]
    unused: list[str]
    faults: list[Fault]


def read(source: object, system: str | None = None, sheet: str | None = None) -> Loaded:
    rules = None if system is None else ruleset(system)
    path = None if hasattr(source, "itertuples") else path_of(source)
    title, reading = str(path or "The DataFrame"), Loaded([], [], [])
    with errors.at(title):
        if path:
            sheets = read_worksheets(path, _is_header, limits.DESCRIPTION_CHARACTERS)
        else:
            sheets = {"": _from_frame(source)}  # type: ignore[arg-type]
        if sheet is not None:
            chosen = match(sheet, [name for name in sheets if name], "sheet")
            sheets = {chosen: sheets[chosen]}
        headed = [name for name, lines in sheets.items() if any(map(_is_header, lines))]
        if not headed:
            raise RulesError(_NO_HEADER if any(sheets.values()) else "It is empty.")
        limits.check(sum(len(sheets[name]) - 1 for name in headed), MAX_ROWS, "rows of combatants")
    for name, lines in sheets.items():
        if name in headed:
            _read_sheet(f"{title}, sheet {name!r}" if name else title, lines, rules, reading)
        elif lines:
            reading.unused.append(f"sheet {name!r}")
    # A few bad rows do not keep a whole book of creatures from loading.
    sound, bad = len(reading.rows), len(reading.faults)
    if bad and (sound + bad < _LONG_LIST or bad >= sound):
        raise RulesError(reading.faults[0].message)
    if not reading.rows:
        raise RulesError(f"{title}: There is no combatant under its header.")
    return reading._replace(unused=list(dict.fromkeys(reading.unused)))


def _from_frame(frame: "pd.DataFrame") -> list[CellRow]:
    limits.check(len(frame), MAX_ROWS, "rows of combatants")
    limits.check(frame.shape[1], limits.COLUMNS, "columns")
    header = [*map(str, frame.columns), str(frame.index.name or "")]
    if not any(key(each) in NAMES[:-1] for each in header) and frame.index.inferred_type == "string":
        header[-1] = "name"
    filled = frame.astype(object).where(frame.notna(), "")
    lines = [
        CellRow(f"row {label!r}", [*map(_cell_text, cells), str(label) if header[-1] else ""])
        for label, *cells in filled.itertuples(name=None)
    ]
    longest = max((len(cell) for line in lines for cell in line.cells), default=0)
    limits.check(longest, limits.DESCRIPTION_CHARACTERS, "characters in a cell")
    return [CellRow("its header", header), *(line for line in lines if any(line.cells))]


def _cell_text(value: object) -> str:
    """A DataFrame's cell as it would be typed. It may hold a list or a dict."""
    if isinstance(value, Mapping):
        return "; ".join(
            f"{name} ({_cell_text(each)})" if isinstance(each, Mapping) else f"{name} {_cell_text(each)}"
            for name, each in value.items()
        )
    return "; ".join(map(_cell_text, value)) if isinstance(value, list | tuple) else tidy(str(value)).strip()


def _is_header(line: CellRow) -> bool:
    has_names = any(key(cell) in NAMES for cell in line.cells)
    return has_names and any(_known_columns(rules, line) for rules in SYSTEMS.values())


def _known_columns(rules: Ruleset, header: CellRow) -> int:
    """How many of a header's columns a system recognizes."""
    return sum(bool(field_of(rules, cell)) for cell in header.cells)


def _read_sheet(title: str, lines: list[CellRow], rules: Ruleset | None, reading: Loaded) -> None:
    """Add a sheet's rows to `reading`. A sheet may hold several lists, each under its own header."""
    header: CellRow | None = None
    layouts: dict[str, _Layout] = {}
    for line in lines:
        if _is_header(line) and not any(whole(cell) is not None for cell in line.cells if header):
            header, layouts = line, {}
        elif header:
            own = rules or _system_of(title, header, line)
            if own.name not in layouts:
                layouts[own.name] = _Layout(title, header, own)
                reading.unused.extend(layouts[own.name].unused)
            layout = layouts[own.name]
            layout.refuse_broken_formulas(line)
            try:
                row = layout.row(line)
            except RulesError as error:
                reading.faults.append(Fault(layout.name(line), str(error)))
                continue
            if row:
                reading.rows.append(row)
            else:
                reading.unused.append(f"{line.place} ({next(filter(None, line.cells))[:30]!r})")


def _system_of(title: str, header: CellRow, line: CellRow) -> Ruleset:
    """The system that a row names, or else the one that recognizes most of the columns."""
    for position, cell in enumerate(header.cells):
        if key(cell) == "system" and not blank(line.at(position)):
            with errors.at(f"{title}, {line.place}, column {cell!r}"):
                return ruleset(line.at(position))
    usual, best = ruleset("rmss"), max(SYSTEMS.values(), key=lambda rules: _known_columns(rules, header))
    fields = {cell: field_of(usual, cell) for cell in header.cells}
    left_out = any(field and not field_of(best, cell) for cell, field in fields.items())
    if left_out and set(creatures_columns.required(usual)) <= set(fields.values()):
        either = f"{usual.name} or {best.name}"
        raise RulesError(f"{title}, {header.place}: It could be for {either}. Give system=.")
    return best


class _Layout:
    """What the columns under one header mean to one system."""

    def __init__(self, title: str, header: CellRow, rules: Ruleset) -> None:
        self._title, self._header, self._rules = title, header, rules
        keys = [key(cell) for cell in header.cells]
        self._names = next(keys.index(each) for each in NAMES if each in keys)
        fields = {n: field for n, cell in enumerate(header.cells) if (field := field_of(rules, cell))}
        if any("crit" in keys[n] for n in fields):
            # The rules want to know which criticals it takes, and not how big it is.
            fields = {n: field for n, field in fields.items() if keys[n] != "size"}
        self._fields = fields
        others = [cell for n, cell in enumerate(header.cells) if n not in (*fields, self._names) and cell]
        self.unused = [f"column {cell!r}" for cell in others]
        with errors.at(f"{title}, {header.place}"):
            for cell in others:
                if fault := formula_fault(cell):
                    raise RulesError(f"A heading is missing. {fault}")
                if (meant := creatures_columns.misspelled(rules, cell)) and meant not in fields.values():
                    raise RulesError(f"Is the column {cell!r} meant for {meant}? If not, rename it.")
            for field in creatures_columns.required(rules):
                if field not in fields.values():
                    raise RulesError(f"There is no column for {field}, which {rules.name} needs.")

    def name(self, line: CellRow) -> str:
        return " ".join(line.at(self._names).split())

    def refuse_broken_formulas(self, line: CellRow) -> None:
        if is_total(self.name(line)):
            return
        for position in (self._names, *self._fields):
            if fault := formula_fault(line.at(position)):
                with self._at_cell(line, position):
                    raise RulesError(fault)

    def row(self, line: CellRow) -> Row | None:
        """The combatant on a line. None for a heading, a remark or a total."""
        name = self.name(line)
        filled = {n: field for n, field in self._fields.items() if not blank(line.at(n))}
        lone = not name and sum(map(bool, line.cells)) == 1 and whole("".join(line.cells)) is None
        if not filled or lone or is_total(name):
            return None
        if any(line.cells[len(self._header.cells) :]):
            raise RulesError(
                f"{self._title}, {line.place}: It has more cells than the header. "
                "Put quotation marks round a cell that holds the separator."
            )
        with self._at_cell(line, self._names):
            if not fold(name) or len(name) > 100:
                raise RulesError("Give it a name, of at most 100 characters.")
        numbers: dict[str, Any] = {}
        how_many = 1
        notes: list[str] = []
        for position, field in filled.items():
            with self._at_cell(line, position):
                cell, aside = line.at(position), list[str]()
                limits.check(len(cell), limits.CELL_CHARACTERS, "characters in a cell")
                if field == "count" and self._is_usual_number(position, cell):
                    aside.append(cell)
                elif field == "count":
                    how_many = _count(cell)
                elif field not in ("attacks", "system"):
                    self._add_numbers(numbers, creatures_columns.numbers(self._rules, field, cell, aside))
                notes += [f"{self._header.at(position)}: {each}" for each in aside]
        notes += [f"Attacks: {each}" for each in self._add_attacks(numbers, line)]
        for position, field in self._fields.items():
            if field not in numbers and field in creatures_columns.required(self._rules):
                with self._at_cell(line, position):
                    raise RulesError(f"{name} needs {field}.")
        return Row(name, self._rules.name, numbers, how_many, tuple(dict.fromkeys(notes)))

    def _is_usual_number(self, position: int, cell: str) -> bool:
        """Under "Number", the books give how many are met, such as 2-8. That is no count to add."""
        return key(self._header.at(position)) in ("number", "num") and bool(re.search(r"[0-9] ?[-–d]", cell))

    def _at_cell(self, line: CellRow, *positions: int) -> Any:
        """A context that prefixes any error with the place and contents of these cells."""
        columns = " and ".join(repr(self._header.at(each)) for each in positions)
        cells = ", ".join(repr(line.at(each)[:60]) for each in positions if line.at(each))
        return errors.at(f"{self._title}, {line.place}, column {columns}{f' ({cells})' * bool(cells)}")

    def _add_numbers(self, numbers: dict[str, Any], said: dict[str, Any]) -> None:
        """Add one cell's numbers. They are checked alone, so that an error names the right column."""
        try:
            self._rules.validate("", dict.fromkeys(creatures_columns.required(self._rules), 1) | said)
        except RulesError as error:
            raise RulesError(str(error).removeprefix(": ")) from None
        for field, value in said.items():
            if field == "immune":  # The signs among its criticals give some too.
                numbers[field] = list(dict.fromkeys([*numbers.get(field, ()), *value]))
            elif numbers.setdefault(field, value) != value:
                raise RulesError(f"Another column gives {field} as {numbers[field]}.")

    def _add_attacks(self, numbers: dict[str, Any], line: CellRow) -> list[str]:
        """Add a line's attacks to `numbers`, and return the text that was not understood."""
        notes: list[str] = []
        columns = [n for n, field in self._fields.items() if field == "attacks"]
        listed: list[str] = []
        sources: list[int] = []
        while columns:
            here = [columns.pop(0)]
            cell, beside = line.at(here[0]), line.at(columns[0]) if columns else ""
            # A weapon may have its OB in the next column, or in the one before.
            if not (blank(cell) or blank(beside)) and (whole(cell) is None) != (whole(beside) is None):
                weapon, ob = (cell, whole(beside)) if whole(cell) is None else (beside, whole(cell))
                here.append(columns.pop(0))
                cell = f"{weapon} {ob}"
            if attacks := creatures_columns.entries(cell):
                listed, sources = listed + attacks, sources + here
        if listed:
            with self._at_cell(line, *sources):
                self._add_numbers(numbers, {"attacks": creatures_columns.attacks(self._rules, listed, notes)})
        return notes


def _count(cell: str) -> int:
    count = whole(cell.strip("xX× "))
    if count is None or not 0 <= count <= MAX_COMBATANTS:
        raise RulesError(f"Write how many there are, as one number from 0 to {MAX_COMBATANTS}.")
    return count
