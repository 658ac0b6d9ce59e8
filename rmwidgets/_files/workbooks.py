"""Reading rows of cells from xlsx and ods workbooks."""

import datetime
import io
import re
import zipfile
from xml.parsers import expat

from python_calamine import CalamineWorkbook

from rmwidgets._core.errors import RulesError
from rmwidgets._files import limits
from rmwidgets._files.formulas import ErrorCells, FormulaScanner
from rmwidgets._files.rows import CellRow
from rmwidgets._files.text import tidy

_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]+)")
# A string is stored once and copied into each cell that shows it.
_COPIED_CHARACTERS = 300_000_000


def read_workbook(data: bytes, longest: int = limits.CELL_CHARACTERS) -> dict[str, list[CellRow]]:
    """Each worksheet's non-blank rows. A formula without a value is given as an error, such as #REF!."""
    try:
        formulas = _scan(data, longest)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            limits.check(len(workbook.sheet_names), limits.TABLES_PER_FILE, "sheets")
            worksheets, count = {}, 0
            for name in workbook.sheet_names:
                worksheet = workbook.get_sheet_by_name(name)
                count += worksheet.height * worksheet.width
                limits.check(count, limits.CELLS, "cells")
                rows = [list(map(_cell_text, row)) for row in worksheet.to_python(skip_empty_area=False)]
                _insert_errors(rows, formulas.errors_in(name))
                lines = (CellRow(f"row {number}", row) for number, row in enumerate(rows, 1))
                worksheets[name] = [line for line in lines if any(line.cells)]
            return worksheets
    except RulesError:
        raise
    except Exception as error:  # Zip, zlib, XML and calamine each raise their own kinds for a damaged file.
        raise RulesError(f"It is not a sound xlsx or ods workbook ({error}).") from None


def _insert_errors(rows: list[list[str]], errors: ErrorCells) -> None:
    """Write the errors into the rows, which grow if an error lies beyond the last cell with a value."""
    if not errors:
        return
    height, width = map(max, zip(*errors, strict=True))
    rows += [[] for _ in range(height - len(rows))]
    width = max(width, *map(len, rows))
    for cells in rows:
        cells += [""] * (width - len(cells))
    for (row, column), error in errors.items():
        rows[row - 1][column - 1] = error


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.time):
        return f"{value.hour}:{value.minute}"  # Typed as a range such as 1:5.
    return tidy(str(value)).strip().replace("\r\n", "\n")


def _scan(data: bytes, longest: int) -> FormulaScanner:
    """Find failed formulas, and refuse a workbook that would take too much memory, before it is loaded."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        limits.check(len(parts), limits.WORKBOOK_PARTS, "parts in a workbook")
        limits.check(sum(part.file_size for part in parts), limits.UNPACKED_BYTES, "bytes when unpacked")
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise zipfile.BadZipFile("it has no sheets")
        scanner = _SizeScanner(longest)
        for part in parts:
            if part.filename.lower().endswith((".xml", ".rels")) and part.file_size:
                scanner.formulas.part = part.filename
                parser = expat.ParserCreate()
                parser.StartElementHandler = scanner.start
                parser.EndElementHandler = scanner.end
                parser.CharacterDataHandler = scanner.characters
                parser.EntityDeclHandler = _refuse_entity
                with archive.open(part) as file:
                    parser.ParseFile(file)
    return scanner.formulas


def _refuse_entity(*_: object) -> None:
    raise RulesError("It declares XML entities, which no spreadsheet does.")


class _SizeScanner:
    """Checks a workbook's size against the limits, from its XML events. Blank cells do not count."""

    def __init__(self, allowed: int) -> None:
        self.allowed = allowed  # Characters in a cell.
        self.formulas = FormulaScanner()
        self.row = self.column = 0  # The last that the current element covers, repeats included.
        self.height = self.width = 0
        self.earlier_cells = 0
        self.length = self.longest = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name == "c":
            self.length = 0
            self.column += 1
            if found := _REFERENCE.fullmatch(attributes.get("r", "")):
                letters = reversed(found[1].upper())
                self.column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(letters))
                self.row = _count(found[2])
            elif "r" in attributes:
                raise RulesError(f"It has a cell at {attributes['r'][:20]!r}, which is off any sheet.")
        elif name in ("v", "is", "f") or tag == "text:p":
            self._include_cell()
        elif name == "row":
            self.row, self.column = _count(attributes.get("r", str(self.row + 1))), 0
        elif name == "table-row":
            self.row, self.column = self.row + _count(attributes.get("table:number-rows-repeated", "1")), 0
        elif name in ("table-cell", "covered-table-cell"):
            self.length = 0
            self.column += _count(attributes.get("table:number-columns-repeated", "1"))
            if any("value" in each or "formula" in each for each in attributes):
                self._include_cell()
                self.length += len(attributes.get("office:string-value", ""))
        elif name == "sheetData" or tag == "table:table":
            self.earlier_cells += self.height * self.width
            self.row = self.column = self.height = self.width = 0
        elif name == "si":
            self.length = 0
        elif name == "sst":
            limits.check(_count(attributes.get("uniqueCount", "0")), limits.CELLS, "cells")
        elif tag == "text:s":
            self.length += _count(attributes.get("text:c", "1"))
        self.formulas.start(tag, attributes)

    def end(self, tag: str) -> None:
        self.formulas.end(tag, self.row, self.column)
        if tag.rpartition(":")[2] in ("c", "si", "table-cell", "covered-table-cell"):
            limits.check(self.length, self.allowed, "characters in a cell")
            self.longest = max(self.longest, self.length)
            copied = self.longest * (self.earlier_cells + self.height * self.width)
            limits.check(copied, _COPIED_CHARACTERS, "characters, were every cell as long as its longest")

    def characters(self, text: str) -> None:
        self.length += len(text)
        self.formulas.characters(text)

    def _include_cell(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        limits.check(self.height, limits.ROWS, "rows")
        limits.check(self.width, limits.COLUMNS, "columns")
        limits.check(self.earlier_cells + self.height * self.width, limits.CELLS, "cells")


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", text):
        raise RulesError(f"It has {text[:20]!r} where a count of rows or cells belongs.")
    return int(text)
