"""Finding a workbook's formulas that have no value, which the workbook reader would give as blanks."""

import posixpath
import re
from collections import defaultdict
from itertools import product

UNCALCULATED = "#UNCALCULATED!"

_ERROR = re.compile(r"#(?:N/[AVD]|NV|[¡¿]?[A-Z][A-Z/0_ ]{2,14}[!?])|Err: ?[0-9]{3}")

ErrorCells = dict[tuple[int, int], str]
"""By row and column, each counted from 1."""


def formula_fault(cell: str) -> str:
    """Say what is wrong with a cell such as #REF!. The result is "" for an ordinary cell."""
    if cell == UNCALCULATED:
        return "Its formula has never been calculated. Open the file in a spreadsheet and save it again."
    return f"Its formula gives the error {cell}. Mend it, or type a value." if _ERROR.fullmatch(cell) else ""


class FormulaScanner:
    """Collects the failed formulas from the XML events of an xlsx or ods file."""

    def __init__(self) -> None:
        self.part = ""
        self._found: dict[str, ErrorCells] = defaultdict(dict)  # By the part, or in ods by worksheet name.
        self._ids: dict[str, str] = {}
        self._parts: dict[str, str] = {}
        self._worksheet = ""
        self._cell: dict[str, str] = {}
        self._rows = 1
        self._formula = self._in_value = False
        self._value = ""

    def errors_in(self, name: str) -> ErrorCells:
        return self._found[self._parts.get(self._ids.get(name, ""), name)]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name in ("c", "table-cell"):
            self._cell, self._value, self._formula = attributes, "", "table:formula" in attributes
        elif name == "f":
            self._formula = True
        elif name in ("v", "t", "p"):
            self._in_value = True
        elif name == "table-row":
            self._rows = int(attributes.get("table:number-rows-repeated", "1"))
        elif tag == "table:table":
            self._worksheet = attributes.get("table:name", "")
        elif name == "sheetData":
            self._worksheet = self.part
        elif name == "sheet" and self.part == "xl/workbook.xml":
            ids = (value for each, value in attributes.items() if each.endswith(":id"))
            self._ids[attributes.get("name", "")] = next(ids, "")
        elif name == "Relationship" and self.part == "xl/_rels/workbook.xml.rels":
            target = posixpath.join("/xl", attributes.get("Target", ""))
            self._parts[attributes.get("Id", "")] = posixpath.normpath(target).lstrip("/")

    def characters(self, text: str) -> None:
        if self._in_value and len(self._value) < 40:
            self._value += text

    def end(self, tag: str, row: int, column: int) -> None:
        """`row` and `column` are the last that the element covers."""
        self._in_value = False
        if tag.rpartition(":")[2] in ("c", "table-cell") and (fault := self._fault()):
            width = int(self._cell.get("table:number-columns-repeated", "1"))
            rows, columns = range(row - self._rows + 1, row + 1), range(column - width + 1, column + 1)
            self._found[self._worksheet].update(dict.fromkeys(product(rows, columns), fault))

    def _fault(self) -> str:
        cell = self._cell
        if not (self._formula or self._value):
            return ""
        if cell.get("t") == "e" or (self._formula and cell.get("calcext:value-type") == "error"):
            return self._value if _ERROR.fullmatch(self._value) else "#ERROR!"
        if self._formula and _ERROR.fullmatch(self._value):
            return self._value
        # A formula that gives an empty text has been calculated.
        calculated = self._value or cell.get("t") == "str" or "office:value-type" in cell
        return UNCALCULATED if self._formula and not calculated else ""
