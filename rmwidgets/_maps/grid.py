"""The hex grid: numbering, distances, facings and positions on the picture."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match

Hex = tuple[int, int]
"""(column, row), counted from 1."""
Point = tuple[float, float]
"""Pixels of the map's picture, from its top left corner."""
Arc = Literal["front", "left", "right", "rear"]
Facing = Annotated[int, Meta(ge=0, le=5)]
"""An index into a grid's `facings`."""

MAX_SIDE = 999
Unit = Literal["ft", "m", "mi"]
FEET_IN = {"ft": 1.0, "m": 1 / 0.3048, "mi": 5280.0}

Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Length = Annotated[float, Meta(gt=0, le=1_000_000)]

_SQRT3 = math.sqrt(3)
# Axial steps, clockwise from north on flat hexes. Pointy hexes are flat ones mirrored in the diagonal.
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def label(place: Hex) -> str:
    digits = 2 if max(place) < 100 else 3
    return f"{place[0]:0{digits}}{place[1]:0{digits}}"


class Grid(Struct, frozen=True, omit_defaults=True):
    """Flat hexes stand in columns, of which the even ones sit half a hex lower, or the `odd` ones.

    Pointy hexes lie in rows, shifted to the right in the same way. `origin` is the center of hex 0101, and
    `pitch` is the step from one column and from one row to the next. `scale` is the width of a hex in
    `unit`, where it is not the system's customary one.
    """

    columns: Side = 30
    rows: Side = 24
    scale: Length | None = None
    unit: Unit = "ft"
    pointy: bool = False
    odd: bool = False
    origin: Point = (100 / _SQRT3, 50)
    pitch: tuple[Length, Length] = (50 * _SQRT3, 100)

    @classmethod
    def blank(cls, columns: int, rows: int, *, pointy: bool = False) -> "Grid":
        """Regular hexes, 100 pixels across."""
        flat = cls(columns, rows)
        if not pointy:
            return flat
        return cls(columns, rows, pointy=True, origin=flat.origin[::-1], pitch=flat.pitch[::-1])

    def __contains__(self, place: Hex) -> bool:
        return 1 <= place[0] <= self.columns and 1 <= place[1] <= self.rows

    def hex(self, given: str | Sequence[int]) -> Hex:
        """Read a hex of this grid from "0812" or (8, 12)."""
        pair = isinstance(given, tuple | list) and len(given) == 2
        if isinstance(given, str) and re.fullmatch(r"[0-9]{4}|[0-9]{6}", text := given.strip()):
            place = int(text[: len(text) // 2]), int(text[len(text) // 2 :])
        elif pair and all(hasattr(n, "__index__") for n in given):
            place = int(given[0]), int(given[1])
        else:
            raise RulesError(f"{given!r:.40} is not a hex. Write column and row as '0812' or (8, 12).")
        if place not in self:
            raise RulesError(f"{given!r} is off the map, which ends at {label((self.columns, self.rows))}.")
        return place

    @property
    def overland(self) -> bool:
        """Whether it is a map for journeys."""
        return self.unit == "mi"

    def width(self, unit: str, customary: float) -> float:
        """The width of a hex in a system's unit."""
        return customary if self.scale is None else self.scale * FEET_IN[self.unit] / FEET_IN[unit]

    # Numbering

    def axial(self, place: Hex) -> tuple[int, int]:
        """Coordinates in which every neighbour is the same step away."""
        line, along = place[::-1] if self.pointy else place
        return line, along - (line + (not self.odd)) // 2

    def offset(self, q: int, r: int) -> Hex:
        along = r + (q + (not self.odd)) // 2
        return (along, q) if self.pointy else (q, along)

    def distance(self, a: Hex, b: Hex) -> int:
        line, along, shift = self.pointy, not self.pointy, not self.odd
        q = a[line] - b[line]
        r = a[along] - b[along] - (a[line] + shift) // 2 + (b[line] + shift) // 2
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def line(self, a: Hex, b: Hex) -> tuple[Hex, ...]:
        """The hexes of a straight line, with both ends. A tie keeps to the row or column of its start."""
        (x, y), (far_x, far_y), steps = self.center(a), self.center(b), self.distance(a, b)
        nudge = 1e-4 if ((a[1] if self.pointy else a[0]) % 2) != self.odd else -1e-4
        points = (
            (x + (far_x - x) * n / steps + nudge, y + (far_y - y) * n / steps + nudge)
            for n in range(1, steps)
        )
        return a, *map(self.hex_at, points), *[b] * bool(steps)

    def neighbours(self, place: Hex) -> list[Hex]:
        """All six neighbours, including any that are off the grid."""
        q, r = self.axial(place)
        return [self.offset(q + dq, r + dr) for dq, dr in _STEPS]

    def around(self, center: Hex, radius: int = 2 * MAX_SIDE) -> Iterator[Hex]:
        """The grid's hexes within a radius, nearest first."""
        yield center
        for ring in range(1, min(radius + 1, self.columns + self.rows)):
            q, r = self.axial(center)
            r -= ring
            for dq, dr in (*_STEPS[2:], *_STEPS[:2]):
                for _ in range(ring):
                    if (place := self.offset(q, r)) in self:
                        yield place
                    q, r = q + dq, r + dr

    # Facing

    @property
    def facings(self) -> tuple[str, ...]:
        """The directions' names, clockwise. A facing is an index into them."""
        return ("NE", "E", "SE", "SW", "W", "NW") if self.pointy else ("N", "NE", "SE", "S", "SW", "NW")

    def facing(self, name: str | int) -> int:
        if isinstance(name, int) and 0 <= name < 6:
            return name
        return self.facings.index(match(name, self.facings, "facing"))

    def _bearing(self, origin: Hex, other: Hex, shift: float) -> float:
        """Sixths of a turn, clockwise from the first facing. `shift` is added to both axial steps."""
        (q, r), (other_q, other_r) = self.axial(origin), self.axial(other)
        dq, dr = other_q - q + shift, other_r - r + shift
        east, south = 1.5 * dq, _SQRT3 * (dr + dq / 2)
        bearing = round(math.atan2(east, -south) * 3 / math.pi, 9)
        return (4 - bearing if self.pointy else bearing) % 6

    def towards(self, origin: Hex, other: Hex, shift: float = 0) -> int:
        """The facing that looks most nearly at another hex."""
        return math.floor(self._bearing(origin, other, shift) + 0.5) % 6

    def arc(self, place: Hex, facing: int, other: Hex, shift: float = 0) -> Arc:
        """Where another hex lies. Three sides are the front, and a line between arcs favors the defender."""
        turn = (self._bearing(place, other, shift) - facing) % 6
        off = min(turn, 6 - turn)
        if off <= 1.5 or place == other:
            return "front"
        if off <= 2.5:
            return "right" if turn < 3 else "left"
        return "rear"

    # The picture

    @property
    def hex_pixels(self) -> float:
        return self.pitch[0] if self.pointy else self.pitch[1]

    def center(self, place: Hex) -> Point:
        column, row = place
        shift = 0.0 if (row if self.pointy else column) % 2 else -0.5 if self.odd else 0.5
        across, down = (shift, 0.0) if self.pointy else (0.0, shift)
        return (
            self.origin[0] + (column - 1 + across) * self.pitch[0],
            self.origin[1] + (row - 1 + down) * self.pitch[1],
        )

    def corners(self, place: Hex) -> list[Point]:
        (x, y), (dx, dy) = self.center(place), self.pitch
        shape = ((2 / 3, 0), (1 / 3, 1 / 2), (-1 / 3, 1 / 2), (-2 / 3, 0), (-1 / 3, -1 / 2), (1 / 3, -1 / 2))
        return [(x + v * dx, y + u * dy) if self.pointy else (x + u * dx, y + v * dy) for u, v in shape]

    def hex_at(self, point: Point) -> Hex:
        """The hex that holds a point. It may be off the grid."""
        x, y = (point[0] - self.origin[0]) / self.pitch[0], (point[1] - self.origin[1]) / self.pitch[1]
        across, along = (y, x) if self.pointy else (x, y)
        q0, r0 = self.axial((1, 1))
        q, r = across, along - across / 2
        near = [(a, b) for a in (math.floor(q), math.ceil(q)) for b in (math.floor(r), math.ceil(r))]
        a, b = min(near, key=lambda n: (n[0] - q) ** 2 + (n[0] - q) * (n[1] - r) + (n[1] - r) ** 2)
        return self.offset(q0 + a, r0 + b)

    @property
    def extent(self) -> Point:
        """The bottom right corner of the grid, in pixels."""
        last = [(max(1, self.columns - n), max(1, self.rows - n)) for n in (0, 1)]
        corners = [corner for column, _ in last for _, row in last for corner in self.corners((column, row))]
        return max(x for x, _ in corners), max(y for _, y in corners)
