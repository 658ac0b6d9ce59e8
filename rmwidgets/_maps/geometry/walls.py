"""Walls and closed doors as segments in the plane: what they hide, and which steps they bar."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rmwidgets._maps.geometry import plane
from rmwidgets._maps.geometry.plane import STEPS, Flags, Points, Segments
from rmwidgets._maps.layers import Door, Plan

# Walls often run exactly through centers and corners. Moving them all a hair, in a direction that nobody
# draws in, puts each such point on one definite side.
NUDGE = 0.000_037_1 + 0.000_092_3j
# Each segment is drawn out this far at both ends, to seal the cracks that rounding leaves at joints.
OVERLAP = 0.01
# A step goes from one center to the next by way of any of these points on the side that the hexes share.
# The side ends at 0.289, so a wall along it shuts them all.
GATES = np.array([-0.26, -0.13, 0, 0.13, 0.26])

_SPOKES = np.array([plane.position(q, r) * (0.5 + 1j * GATES) for q, r in STEPS])
_SPOKE_LENGTH = float(np.abs(_SPOKES).max())
_MAX_COORDINATE = 1e9  # Beyond this, arithmetic is too coarse to tell the sides of a wall apart.
# So many segments and rays at a time, to bound the memory that a crowded map takes.
_BATCH = 512
_RAYS = 4096


class Walls:
    """A map's walls. They have no index, since comparing the boxes of 100,000 takes under a millisecond."""

    def __init__(self, plan: Plan, *, to_sight: bool = False) -> None:
        def stops(door: Door) -> bool:
            return not to_sight if door.window else not door.open

        pairs = [pair for wall in plan.walls.values() for pair in pairwise(wall)]
        pairs += [(door.start, door.end) for door in plan.doors.values() if stops(door)]
        pixels = np.array([(*start, *end) for start, end in pairs], dtype=float).reshape(-1, 2, 2)
        with np.errstate(all="ignore"):
            ends = plane.from_picture(plan.grid, pixels)
            ends = ends[(np.abs(ends) < _MAX_COORDINATE).all(axis=1) & (ends[:, 0] != ends[:, 1])]
        heading = np.exp(1j * np.angle(ends[:, 1] - ends[:, 0]))
        self._segments: Segments = ends + NUDGE + heading[:, None] * (-OVERLAP, OVERLAP)
        self._boxes = _boxes(self._segments)

    def near(self, points: Points, margin: float = 0) -> Segments:
        """The segments within a margin of the box round some points, and perhaps a few more."""
        left, right, top, bottom = self._boxes
        overlaps: Flags = (
            (left <= points.real.max() + margin)
            & (right >= points.real.min() - margin)
            & (top <= points.imag.max() + margin)
            & (bottom >= points.imag.min() - margin)
        )
        return self._segments[overlaps]

    def along(self, start: Points, end: Points, margin: float) -> Segments:
        """The segments within a margin of a line, and perhaps a few more."""
        segments = self.near(np.array([start, end]), margin)
        offsets = plane.side_offset(start, end, segments) / abs(end - start)
        return segments[~((offsets > margin).all(axis=1) | (offsets < -margin).all(axis=1))]

    def in_view(self, eye: Points, targets: Points) -> Flags:
        """Which points have no wall between them and an eye."""
        segments = self.near(np.append(targets, eye)) - eye
        # The nearest walls hide the most, and what is hidden need not be looked at again.
        segments = segments[np.argsort(np.abs(segments.mean(axis=1)))]
        rays = targets - eye
        clear = np.zeros(len(rays), dtype=bool)
        for sector in np.array_split(np.argsort(np.angle(rays)), len(rays) // _RAYS + 1):
            for first in range(0, len(segments), _BATCH):
                sector = sector[~_hidden(rays[sector], segments[first : first + _BATCH])]
            clear[sector] = True
        return clear

    def exits(self, q: int, r: int, size: int) -> NDArray[np.uint8]:
        """For a block of hexes from (q, r), a bit for each of `STEPS` that no wall bars.

        Every step begins and ends at a center, so a hex that a wall splits belongs to one side only.
        """
        span = np.arange(-1, size + 1)
        shut = self._shut_gates(plane.position(q + span[:, None], r + span))
        exits = np.zeros((size, size), dtype=np.uint8)
        for way, (dq, dr) in enumerate(STEPS):
            ours = shut[1:-1, 1:-1, way]
            theirs = shut[1 + dq : 1 + dq + size, 1 + dr : 1 + dr + size, (way + 3) % 6, ::-1]
            exits[~(ours | theirs).all(axis=-1)] |= 1 << way
        return exits

    def _shut_gates(self, block: Points) -> Flags:
        """By hex, side and gate: whether a wall stands between the center and the gate."""
        centers = block.ravel()
        shut = np.zeros((len(centers), _SPOKES.size), dtype=bool)
        nearby = self.near(centers, _SPOKE_LENGTH)
        for first in range(0, len(nearby), _BATCH):
            which, segments = _within_a_spoke(centers, nearby[first : first + _BATCH])
            pair, gate = plane.crosses(np.array(0j), _SPOKES.ravel(), segments[:, None]).nonzero()
            shut[which[pair], gate] = True
        return shut.reshape(*block.shape, *_SPOKES.shape)


def _boxes(segments: Segments) -> tuple[NDArray[np.float64], ...]:
    """Left, right, top and bottom."""
    x, y = segments.real.T, segments.imag.T
    return np.minimum(*x), np.maximum(*x), np.minimum(*y), np.maximum(*y)


def _within_a_spoke(centers: Points, segments: Segments) -> tuple[NDArray[np.intp], Segments]:
    """Pairs that may be close enough to matter: a center's index, and a segment as seen from there."""
    left, right, top, bottom = _boxes(segments)
    x, y, margin = centers.real[:, None], centers.imag[:, None], _SPOKE_LENGTH
    boxed = (left - margin <= x) & (x <= right + margin) & (top - margin <= y) & (y <= bottom + margin)
    which, segment = boxed.nonzero()
    seen = segments[segment] - centers[which, None]
    a, b = seen.T
    close = np.abs(plane.side_offset(a, b, np.array(0j))) <= margin * np.abs(b - a)
    return which[close], seen[close]


def _hidden(rays: Points, segments: Segments) -> Flags:
    """Which rays from the origin, sorted by angle, cross a segment. Each is tried only where it points."""
    tried, ahead = plane.pair_up(np.angle(rays), segments)
    hidden = np.zeros(len(rays), dtype=bool)
    hidden[tried[plane.crosses(np.array(0j), rays[tried], ahead)]] = True
    return hidden
