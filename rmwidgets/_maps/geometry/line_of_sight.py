"""Lines of sight between two hexes, and the field of view from one."""

from functools import cache
from itertools import compress

import numpy as np

from rmwidgets._maps.geometry.plane import STEPS, Points, Segments, hexes_near, position, stopped
from rmwidgets._maps.geometry.walls import Walls
from rmwidgets._maps.grid import Grid, Hex
from rmwidgets._maps.layers import Plan, terrains

# Points across a body, square to the line of sight. It is half a hex wide, so it fits a passage of single
# hexes. The middle is two points a hair apart, because its line may run exactly along the side of a hex.
_HALF_WIDTH = 0.25
_BODY = np.array([-1, -0.5, -1e-6, 1e-6, 0.5, 1]) * _HALF_WIDTH
# A line that passes through a hex crosses one of its three long diagonals.
_DIAGONALS: Segments = np.exp(1j * np.radians([[0, 180], [60, 240], [120, 300]])) / np.sqrt(3)
# Twelve wedges of 30 degrees, each a step outwards and a step sideways along the ring.
_WEDGES = [(*STEPS[way], *STEPS[(way + turn) % 6]) for way in range(6) for turn in (2, -2)]


@cache
def opaque_letters() -> frozenset[str]:
    return frozenset(letter for letter, terrain in terrains().items() if terrain.blocks_sight)


def letter_at(plan: Plan, place: Hex) -> str:
    """The terrain's letter. Open ground is a space or nothing."""
    column, row = place
    return plan.terrain.get(str(row), "")[column - 1 : column]


class Sightlines:
    """The lines of sight between two different hexes, and the obstacles near them."""

    def __init__(self, plan: Plan, walls: Walls, a: Hex, b: Hex) -> None:
        self._a, self._b = position(*plan.grid.axial(a)), position(*plan.grid.axial(b))
        self._walls = walls.along(self._a, self._b, _HALF_WIDTH)
        self._obstacles = np.concatenate([self._walls, self._terrain(plan, (a, b))])
        self._across: Points = _BODY * 1j * (self._b - self._a) / abs(self._b - self._a)

    def any_clear(self) -> bool:
        """Whether some part of one body can see some part of the other."""
        far = self._body(self._b)
        return any(not stopped(np.array(near), far, self._obstacles).all() for near in self._body(self._a))

    def share_stopped(self) -> float:
        """How much of the second body is hidden from the middle of the first."""
        return float(stopped(self._a, self._body(self._b), self._obstacles).mean())

    def _body(self, center: Points) -> Points:
        """Points across a body, without those beyond a wall that runs through its hex."""
        points = center + self._across
        return np.compress(~stopped(center, points, self._walls), points)

    def _terrain(self, plan: Plan, ends: tuple[Hex, Hex]) -> Segments:
        if not plan.terrain:
            return _DIAGONALS[:0]
        grid, opaque = plan.grid, opaque_letters()
        # Samples this close together find every hex that comes within half a body of the line.
        samples = np.linspace(self._a, self._b, 3 * grid.distance(*ends) + 1, dtype=np.complex128)
        centers = [
            position(q, r)
            for q, r in hexes_near(samples)
            if letter_at(plan, place := grid.offset(q, r)) in opaque and place in grid and place not in ends
        ]
        return np.add.outer(np.array(centers, dtype=np.complex128), _DIAGONALS).reshape(-1, 2)


def past_terrain(plan: Plan, eye: Hex, radius: int) -> set[Hex]:
    """The hexes whose centers the terrain leaves in view, and the blocking hexes whose faces it does.

    This casts shadows, so its work grows with what is seen rather than with the radius. In a wedge, the hex
    `side` steps along ring `ring` lies at the slope side / ring, and a beam is a range of slopes still lit.
    Slopes are quotients of integers, so those that should be equal are.
    """
    grid, opaque = plan.grid, opaque_letters()
    columns, rows, offset, terrain = grid.columns, grid.rows, grid.offset, plan.terrain
    eye_q, eye_r = grid.axial(eye)
    seen = {eye}
    for out_q, out_r, side_q, side_r in _WEDGES:
        beams = [(1, 0.0, 0.5)]
        while beams:
            ring, low, high = beams.pop()
            if ring > radius:
                continue
            q, r = eye_q + ring * out_q, eye_r + ring * out_r
            # Downwards, since each hex of a ring stands a little in front of the one below it.
            side = int(high * (ring - 1 / 3) + 2 / 3 - 1e-9)
            while low < high and (top := (3 * side + 2) / (3 * ring + 1)) > low:
                column, row = place = offset(q + side * side_q, r + side * side_r)
                on_grid = 0 < column <= columns and 0 < row <= rows
                if on_grid and terrain.get(str(row), "")[column - 1 : column] not in opaque:
                    if low <= side / ring <= high:
                        seen.add(place)
                else:
                    if on_grid:
                        seen.add(place)
                    if top < high:
                        beams.append((ring + 1, top, high))
                    high = (3 * side - 2) / (3 * ring - 1)
                side -= 1
            if low < high:
                beams.append((ring + 1, low, high))
    return seen


def past_walls(grid: Grid, walls: Walls, eye: Hex, places: set[Hex]) -> set[Hex]:
    """The hexes among `places` whose centers no wall hides from `eye`."""
    others = list(places - {eye})
    qs, rs = np.array([grid.axial(place) for place in others], dtype=np.int64).reshape(-1, 2).T
    return {eye, *compress(others, walls.in_view(position(*grid.axial(eye)), position(qs, rs)).tolist())}
