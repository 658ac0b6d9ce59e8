"""Geometry in a plane where every grid looks alike: regular flat hexes, one unit wide.

Stretching or mirroring a picture does not change which lines cross, so nothing that works here needs to
know a grid's layout. A point is a complex number, and a segment is a row of two points.
"""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rmwidgets._maps.grid import Grid

Points = NDArray[np.complex128]
Segments = NDArray[np.complex128]
Flags = NDArray[np.bool_]

STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""Axial steps to the six neighbours, in turn."""

_COLUMN = math.sqrt(3) / 2
_Axial = TypeVar("_Axial", int, NDArray[np.int64])


def position(q: _Axial, r: _Axial) -> Points:
    """The centers of hexes, from their axial coordinates."""
    return np.asarray(q * (_COLUMN + 0.5j) + r * 1j)


def from_picture(grid: Grid, pixels: NDArray[np.float64]) -> Points:
    """Points from an array whose last axis is x and y."""
    steps = (pixels - grid.origin) / grid.pitch
    x, y = steps[..., 0], steps[..., 1]
    across, along = (y, x) if grid.pointy else (x, y)
    return np.asarray(position(*grid.axial((1, 1))) + across * _COLUMN + along * 1j)


def to_picture(grid: Grid, points: Points) -> NDArray[np.float64]:
    """The reverse of `from_picture`."""
    spots = points - position(*grid.axial((1, 1)))
    across, along = spots.real / _COLUMN, spots.imag
    steps = np.stack((along, across) if grid.pointy else (across, along), axis=-1)
    return np.asarray(steps * grid.pitch + grid.origin)


def hex_positions(grid: Grid, places: NDArray[np.int64]) -> Points:
    """The centers of hexes, from an array whose last axis is column and row."""
    line, along = (places[..., 1], places[..., 0]) if grid.pointy else (places[..., 0], places[..., 1])
    return position(line, along - (line + (not grid.odd)) // 2)


def hexes_near(points: Points) -> set[tuple[int, int]]:
    """Axial coordinates of the four centers round each point, which include all within 0.86 of it."""
    qs = points.real / _COLUMN
    rs = points.imag - qs / 2
    floors = set(zip(np.floor(qs).astype(int).tolist(), np.floor(rs).astype(int).tolist(), strict=True))
    return {(q + dq, r + dr) for q, r in floors for dq in (0, 1) for dr in (0, 1)}


def side_offset(start: Points, end: Points, point: Points) -> NDArray[np.float64]:
    """How far a point lies to one side of a line, times the line's length. The other side is negative."""
    line, reach = end - start, point - start
    return line.real * reach.imag - line.imag * reach.real


def crosses(start: Points, end: Points, segments: Segments) -> Flags:
    """Whether each line crosses its segment. The arguments broadcast."""
    a, b = segments[..., 0], segments[..., 1]
    parts_segment = (side_offset(start, end, a) > 0) != (side_offset(start, end, b) > 0)
    parts_line = (side_offset(a, b, start) > 0) != (side_offset(a, b, end) > 0)
    return np.asarray(parts_segment & parts_line)


def pair_up(angles: NDArray[np.float64], segments: Segments) -> tuple[NDArray[np.intp], Segments]:
    """Each ray from the origin with each segment that it points at. The rays' angles must be sorted."""
    low, high = np.sort(np.angle(segments), axis=1).T
    firsts, lasts = np.searchsorted(angles, low), np.searchsorted(angles, high, side="right")
    # A segment that spans the angle where pi turns to -pi covers the rays at both ends instead.
    wraps = high - low > np.pi
    firsts, lasts = np.where(wraps, lasts, firsts), np.where(wraps, firsts + len(angles), lasts)
    counts = lasts - firsts
    # Every range from first to last, laid end to end.
    rays = (np.arange(counts.sum()) + np.repeat(lasts - counts.cumsum(), counts)) % max(len(angles), 1)
    return rays, np.repeat(segments, counts, axis=0)


def stopped(start: Points, end: Points, segments: Segments) -> Flags:
    """Whether each line crosses any of the segments."""
    return np.asarray(crosses(start[..., None], end[..., None], segments).any(axis=-1))
