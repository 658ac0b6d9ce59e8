"""A hex map, as prep holds it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from rmwidgets._core import hexes
from rmwidgets._core.checking import check
from rmwidgets._core.hexes import MAX_SIDE, Grid
from rmwidgets._views import static

_Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]


class _Size(Struct):
    columns: _Side
    rows: _Side


class Map:
    """A blank sheet of hexes. A hex is "0812" or (8, 12): column, then row, counted from 1.

    Example:
        >>> Map(20, 20).distance("0101", (1, 4))
        3
    """

    __module__ = "rmwidgets"

    def __init__(self, columns: int, rows: int) -> None:
        size = check({"columns": columns, "rows": rows}, _Size, "Map")
        self._grid = Grid(size.columns, size.rows)

    def distance(self, a: str | Sequence[int], b: str | Sequence[int]) -> int:
        """In hexes."""
        return hexes.distance(self._grid.hex(a), self._grid.hex(b))

    def __repr__(self) -> str:
        return f"Map({self._grid.columns}, {self._grid.rows})"

    def _repr_html_(self) -> str:
        return static.table_html("Map", [{"columns": self._grid.columns, "rows": self._grid.rows}])
