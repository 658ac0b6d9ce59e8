"""Cutting a doorway out of a wall."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from rmwidgets._maps.grid import Point
from rmwidgets._maps.layers import Door, Wall

_EPSILON = 1e-6


def cut(wall: Wall, door: Door, leeway: float) -> list[Wall]:
    """What is left of a wall without the stretches that run along a door, up to `leeway` pixels from it.

    Each cut end is joined to the door, so that no crack is left beside it.
    """
    # Measured from the door: it runs from 0 to 1 along the real axis.
    start, span = complex(*door.start), complex(*door.end) - complex(*door.start)
    margin = leeway / abs(span)

    def measured(point: Point) -> complex:
        return (complex(*point) - start) / span

    def placed(spot: complex) -> Point:
        point = start + spot * span
        return round(point.real, 2), round(point.imag, 2)

    def in_doorway(spot: complex) -> bool:
        return _EPSILON < spot.real < 1 - _EPSILON and abs(spot.imag) <= margin

    pieces = [[wall[0]]]
    for a, b in pairwise(wall):
        if gap := _alongside(measured(a), measured(b), margin):
            first, last = gap
            pieces[-1] += [placed(first), placed(first.real)]
            pieces.append([placed(last.real), placed(last)])
        pieces[-1].append(b)
    if len(pieces) == 1:
        return [wall]
    standing = (piece for piece in pieces if not all(in_doorway(measured(p)) for p in piece))
    return [piece for piece in map(_without_repeats, standing) if len(piece) > 1]


def flush(door: Door, walls: Iterable[Wall], leeway: float) -> Door:
    """A door moved onto the straight stretch of wall that it lies along, where no jog will give it away."""
    for a, b in (pair for wall in walls for pair in pairwise(wall) if pair[0] != pair[1]):
        origin, run = complex(*a), complex(*b) - complex(*a)
        ends = [(complex(*end) - origin) / run for end in (door.start, door.end)]
        if (
            all(0 <= end.real <= 1 and abs(end.imag * run) <= leeway for end in ends)
            and ends[0].real != ends[1].real
        ):
            start, end = ((spot.real, spot.imag) for spot in (origin + each.real * run for each in ends))
            return replace(door, start=start, end=end)
    return door


def _alongside(a: complex, b: complex, margin: float) -> tuple[complex, complex] | None:
    """The part of a segment that lies beside the door, if it is close and nearly parallel."""
    run = b - a
    if abs(run.imag) >= abs(run.real) / 2:
        return None
    first, last = (a + run * (min(1, max(0, end.real)) - a.real) / run.real for end in (a, b))
    close = max(abs(first.imag), abs(last.imag)) <= margin
    return (first, last) if close and abs(last - first) > _EPSILON else None


def _without_repeats(points: list[Point]) -> Wall:
    return (points[0], *(b for a, b in pairwise(points) if abs(complex(*a) - complex(*b)) > 0.01))
