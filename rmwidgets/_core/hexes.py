"""Hex geometry. Hexes are flat-topped, and even columns sit half a hex lower."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match

Hex = tuple[int, int]
"""(column, row), counted from 1."""

MAX_SIDE = 999
FACINGS = ("N", "NE", "SE", "S", "SW", "NW")
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def _axial(place: Hex) -> tuple[int, int]:
    return place[0], place[1] - (place[0] + 1) // 2


def _offset(q: int, r: int) -> Hex:
    return q, r + (q + 1) // 2


def label(place: Hex) -> str:
    digits = 2 if max(place) < 100 else 3
    return f"{place[0]:0{digits}}{place[1]:0{digits}}"


def distance(a: Hex, b: Hex) -> int:
    (aq, ar), (bq, br) = _axial(a), _axial(b)
    return max(abs(aq - bq), abs(ar - br), abs(aq + ar - bq - br))


def neighbour(place: Hex, facing: int) -> Hex:
    (q, r), (dq, dr) = _axial(place), _STEPS[facing]
    return _offset(q + dq, r + dr)


def _bearing(origin: Hex, other: Hex) -> float:
    """Sixths of a turn, clockwise from north."""
    (q, r), (other_q, other_r) = _axial(origin), _axial(other)
    east, south = 1.5 * (other_q - q), math.sqrt(3) * (other_r - r + (other_q - q) / 2)
    return round(math.atan2(east, -south) * 3 / math.pi, 9) % 6


def towards(origin: Hex, other: Hex) -> int:
    """The facing that looks most nearly at another hex."""
    return math.floor(_bearing(origin, other) + 0.5) % 6


def arc(place: Hex, facing: int, other: Hex) -> Literal["front", "left", "right", "rear"]:
    """Where another hex lies: three sides are the front, and a line between arcs favours the defender."""
    turn = (_bearing(place, other) - facing) % 6
    off = min(turn, 6 - turn)
    if off <= 1.5 or place == other:
        return "front"
    if off <= 2.5:
        return "right" if turn < 3 else "left"
    return "rear"


def facing_of(name: str | int) -> int:
    """A facing from its compass point, or from 0 (north) to 5, clockwise."""
    if isinstance(name, int) and 0 <= name < 6:
        return name
    return FACINGS.index(match(name, FACINGS, "facing"))


def _written(given: object) -> Hex:
    if isinstance(given, str) and re.fullmatch(r"[0-9]{4}|[0-9]{6}", digits := given.strip()):
        half = len(digits) // 2
        return int(digits[:half]), int(digits[half:])
    if isinstance(given, tuple | list) and len(given) == 2 and all(hasattr(n, "__index__") for n in given):
        return int(given[0]), int(given[1])
    raise RulesError(f"{given!r} is not a hex. Write column and row as '0812' or (8, 12).")


class Grid(Struct, frozen=True):
    """A sheet of hexes. `scale` is the width of one in the system's unit, if not the customary one."""

    columns: int = 30
    rows: int = 24
    scale: float | None = None

    def __contains__(self, place: Hex) -> bool:
        return 1 <= place[0] <= self.columns and 1 <= place[1] <= self.rows

    def hex(self, given: str | Sequence[int]) -> Hex:
        """A hex of this sheet, from "0812" or (8, 12)."""
        place = _written(given)
        if place not in self:
            raise RulesError(f"{given!r} is off the map, which ends at {label((self.columns, self.rows))}.")
        return place

    def around(self, centre: Hex) -> Iterator[Hex]:
        """Every hex of the sheet, nearest first."""
        yield centre
        for radius in range(1, self.columns + self.rows):
            q, r = _axial(centre)
            r -= radius
            for dq, dr in (*_STEPS[2:], *_STEPS[:2]):
                for _ in range(radius):
                    if (place := _offset(q, r)) in self:
                        yield place
                    q, r = q + dq, r + dr
