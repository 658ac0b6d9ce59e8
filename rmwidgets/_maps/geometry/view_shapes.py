"""The exact shape of what can be seen from a point, or lit from it."""

import numpy as np
import shapely

from rmwidgets._maps.geometry import plane, shapes
from rmwidgets._maps.geometry.line_of_sight import opaque_letters
from rmwidgets._maps.geometry.plane import STEPS, Points, Segments
from rmwidgets._maps.geometry.shapes import CORNERS, Area
from rmwidgets._maps.geometry.walls import Walls
from rmwidgets._maps.layers import Plan

_EVERY_WAY = np.linspace(-np.pi, np.pi, 72, endpoint=False) + 0.001
_PAST = 1e-5
"""Rays go by each corner at this angle on either side, to find what lies behind it."""
_SIDES: Segments = np.stack((CORNERS[:-1], CORNERS[1:]), axis=1)
_RING: Points = np.array([plane.position(q, r) for q, r in (*STEPS, STEPS[0])])
_BATCH = 256
_SMOOTHING = 0.002  # Hexes.


class Viewer:
    """Casts rays on one plan. A hex of trees or rock is itself seen, so only its far sides stop them."""

    def __init__(self, plan: Plan, walls: Walls) -> None:
        self._grid, self._walls = plan.grid, walls
        opaque = [
            (column, int(row))
            for row, letters in plan.terrain.items()
            for column, letter in enumerate(letters, 1)
            if letter in opaque_letters()
        ]
        self._opaque = plane.hex_positions(plan.grid, np.array(opaque, dtype=np.int64).reshape(-1, 2))

    def in_view(self, eye: Points, hexes: int) -> Area:
        """What is in view, as far as so many hexes' walk."""
        ring = _RING * (hexes + 0.5)
        return self._cast(eye, hexes + 1, np.stack((ring[:-1], ring[1:]), axis=1))

    def lit_by(self, source: Points, radius: float) -> Area:
        return self._cast(source, radius, _SIDES[:0])

    def _cast(self, eye: Points, radius: float, bounds: Segments) -> Area:
        segments = np.concatenate(
            [self._walls.near(np.array([eye]), radius) - eye, self._far_sides(eye, radius)]
        )
        segments = np.concatenate([_exposed(segments, radius), bounds])
        corners = np.angle(segments.ravel())
        beside = (np.concatenate([corners - _PAST, corners + _PAST]) + np.pi) % (2 * np.pi) - np.pi
        angles = np.unique(np.concatenate([_EVERY_WAY, beside]))
        points = eye + _outline(angles, segments, radius)
        shape = shapes.polygon(self._grid, points).simplify(
            _SMOOTHING * self._grid.hex_pixels, preserve_topology=False
        )
        return shapes.area_of(shape if shape.is_valid else shapely.make_valid(shape))

    def _far_sides(self, eye: Points, radius: float) -> Segments:
        centers = self._opaque - eye
        centers = centers[(np.abs(centers) > 0.5) & (np.abs(centers) < radius + 1)]
        sides = (centers[:, None, None] + _SIDES * 1.001).reshape(-1, 2)
        return sides[plane.side_offset(sides[:, 0], sides[:, 1], np.array(0j)) > 0]


def _outline(angles: np.typing.NDArray[np.float64], segments: Segments, radius: float) -> Points:
    """Where each ray ends, and between two rays, any corner where the segments that they meet cross."""
    lengths, rays = np.full(len(angles), float(radius)), np.exp(1j * angles)
    met = np.zeros((len(angles), 2), dtype=complex)
    with np.errstate(all="ignore"):
        for first in range(0, len(segments), _BATCH):
            which, ahead = plane.pair_up(angles, segments[first : first + _BATCH])
            meets = _share(np.array(0j), rays[which], ahead)
            np.minimum.at(lengths, which, np.where(meets > 0, meets, radius))
            nearest = meets == lengths[which]
            met[which[nearest]] = ahead[nearest]
        corners = met[:, 0] + (met[:, 1] - met[:, 0]) * _share(
            met[:, 0], met[:, 1] - met[:, 0], np.roll(met, -1, axis=0)
        )
        between = ((corners * rays.conj()).imag > 0) & ((corners * np.roll(rays, -1).conj()).imag < 0)
    wide = np.diff(angles, append=angles[0] + 2 * np.pi) > 3 * _PAST
    wanted = between & wide & (np.abs(corners) < radius)
    return np.insert(lengths * rays, np.flatnonzero(wanted) + 1, corners[wanted])


def _share(start: Points, run: Points, segments: Segments) -> np.typing.NDArray[np.float64]:
    """How many times its `run` a line goes from its `start` before it meets a segment's line."""
    along = segments[:, 1] - segments[:, 0]
    return np.asarray(((segments[:, 0] - start).conj() * along).imag / (run.conj() * along).imag)


def _exposed(segments: Segments, radius: float) -> Segments:
    """The segments that may show. Those wholly behind a sector that one nearer segment shuts are dropped."""
    sectors = len(_EVERY_WAY)
    which, ahead = plane.pair_up(_EVERY_WAY, segments)
    # A segment that is paired with two neighbouring rays shuts the sector between them.
    shuts = (ahead[:-1] == ahead[1:]).all(axis=1) & ((which[:-1] + 1) % sectors == which[1:])
    depths = np.full(sectors, float(radius))
    np.minimum.at(depths, which[:-1][shuts], np.abs(ahead[:-1][shuts]).max(axis=1, initial=0))
    start, run = segments[:, 0], segments[:, 1] - segments[:, 0]
    nearest = np.abs(start + run * np.clip((-start / run).real, 0, 1))
    ends = (np.searchsorted(_EVERY_WAY, np.angle(segments)) - 1) % sectors
    apart = (ends[:, 1] - ends[:, 0]) % sectors
    first, span = np.where(apart > sectors // 2, ends[:, 1], ends[:, 0]), np.minimum(apart, sectors - apart)
    covered = (np.arange(sectors) - first[:, None]) % sectors <= span[:, None]
    shows = (nearest <= np.where(covered, depths, 0).max(axis=1)) | (span >= sectors // 2 - 1)
    return np.compress(shows, segments, axis=0)
