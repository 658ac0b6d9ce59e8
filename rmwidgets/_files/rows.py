"""A row of cells, as CSV files and worksheets both give it."""

from collections.abc import Sequence
from typing import NamedTuple


class CellRow(NamedTuple):
    place: str
    cells: Sequence[str]

    def at(self, position: int | None) -> str:
        return self.cells[position] if position is not None and position < len(self.cells) else ""
