"""Sealing the small gaps that a hand-drawn map has where walls and doors should meet."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from rmwidgets._maps.layers import Wall

_TOUCHING = 0.02  # Pixels. Corners are rounded to a hundredth.
_BATCH = 32
_MAX_PAIRS = 20_000_000


def seals(lines: Sequence[Wall], widest: float) -> list[Wall] | None:
    """A short wall from each loose end to the nearest line within `widest` pixels.

    None if the lines are too crowded to search in a second or two.
    """
    # Each segment and each end, with its line and how far along that line it lies.
    segments: list[tuple[complex, complex, int, float]] = []
    ends: list[tuple[complex, int, float]] = []
    for number, line in enumerate(lines):
        points = [complex(*point) for point in line]
        along = [0.0, *accumulate(abs(b - a) for a, b in pairwise(points))]
        segments += [
            (a, b, number, at) for (a, b), at in zip(pairwise(points), along, strict=False) if a != b
        ]
        if points[0] != points[-1]:
            ends += [(points[0], number, 0), (points[-1], number, along[-1])]
    if not ends:
        return []
    a, b, owner, begins = map(np.array, zip(*segments, strict=True))
    left, right = np.minimum(a.real, b.real) - widest, np.maximum(a.real, b.real) + widest
    top, bottom = np.minimum(a.imag, b.imag) - widest, np.maximum(a.imag, b.imag) + widest

    # Ends that lie together are taken together, so that most segments are ruled out by their boxes.
    ends.sort(key=lambda end: (end[0].real // (40 * widest), end[0].imag))
    found: dict[Wall, None] = {}
    pairs = 0
    for first in range(0, len(ends), _BATCH):
        point, own, at = (np.array(each)[:, None] for each in zip(*ends[first : first + _BATCH], strict=True))
        x, y = point.real, point.imag
        near = np.flatnonzero((left <= x.max()) & (right >= x.min()) & (top <= y.max()) & (bottom >= y.min()))
        pairs += len(near) * len(point) + len(a) // _BATCH
        if pairs > _MAX_PAIRS:
            return None
        if not len(near):
            continue
        run = b[near] - a[near]
        share = np.clip(((point - a[near]) / run).real, 0, 1)
        nearest = a[near] + share * run
        distance = np.abs(nearest - point)
        # An end is joined to its own line only where that line has looped back, as a room's wall does.
        along_line = np.abs(begins[near] + share * np.abs(run) - at)
        distance[(owner[near] == own) & (along_line < 3 * widest)] = np.inf
        for row, column in enumerate(distance.argmin(axis=1)):
            if _TOUCHING < distance[row, column] <= widest:
                seal = (complex(each) for each in (point[row, 0], nearest[row, column]))
                found[tuple(sorted((round(each.real, 2), round(each.imag, 2)) for each in seal))] = None
    return list(found)
