"""What a map's walls, doors and terrain mean for sight, cover and movement."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import compress

import numpy as np
import shapely

from rmwidgets._maps.geometry.line_of_sight import Sightlines, letter_at, past_terrain, past_walls
from rmwidgets._maps.geometry.pathfinding import Pathfinder, Route, body_hexes
from rmwidgets._maps.geometry.plane import from_picture, position, stopped
from rmwidgets._maps.geometry.room_shapes import floor_plan
from rmwidgets._maps.geometry.shapes import Area
from rmwidgets._maps.geometry.view_shapes import Viewer
from rmwidgets._maps.geometry.walls import Walls
from rmwidgets._maps.grid import Hex, Point
from rmwidgets._maps.layers import Plan, terrains

_WORST_TO_BEST = (
    "",
    "partial soft cover",
    "partial hard cover",
    "half soft cover",
    "half hard cover",
    "full soft cover",
    "full hard cover",
)
_MAX_CACHED_HEXES = 500_000  # In all the fields of view that are kept.
_MAX_CACHED_PAIRS = 10_000
_MAX_CACHED_SHAPES = 1000
_MAX_CACHED_REACHES = 300


class Ground:
    """Answers questions of sight and movement for one plan, which must not change. It computes lazily.

    Walls and closed doors stop both sight and movement, and windows only movement. A hex that a wall splits
    counts as being on the side where its center is. Paths are for a body that is `across` hexes wide.
    """

    def __init__(self, plan: Plan, across: int = 1) -> None:
        self.plan, self._across = plan, across
        self._walled = bool(plan.walls or plan.doors)
        self._views: dict[tuple[Hex, int], frozenset[Hex]] = {}
        self._cached_hexes = 0
        # Simulated fights ask about the same few pairs of hexes over and over.
        self.sees = lru_cache(_MAX_CACHED_PAIRS)(self._sees)
        self.cover = lru_cache(_MAX_CACHED_PAIRS)(self._cover)
        self.hex_of = lru_cache(_MAX_CACHED_PAIRS)(self._hex_of)
        self.filled = lru_cache(_MAX_CACHED_PAIRS)(self._filled)
        self.path = lru_cache(_MAX_CACHED_PAIRS)(self._path)
        self.reach = lru_cache(_MAX_CACHED_REACHES)(self._reach)
        self.near = lru_cache(_MAX_CACHED_SHAPES)(self._near)
        self.in_view = lru_cache(_MAX_CACHED_SHAPES)(self._in_view)
        self.lit_by = lru_cache(_MAX_CACHED_SHAPES)(self._lit_by)

    @cached_property
    def _walls(self) -> Walls:
        return Walls(self.plan, to_sight=True)

    @cached_property
    def _paths(self) -> Pathfinder:
        paths = Pathfinder(self.plan, Walls(self.plan) if self._walled else None)
        return paths if self._across == 1 else paths.for_body(self._across)

    @cached_property
    def _viewer(self) -> Viewer:
        return Viewer(self.plan, self._walls)

    @cached_property
    def rooms(self) -> dict[str, Area]:
        """Each room's shape, by its key."""
        return floor_plan(self.plan).rooms

    def room_at(self, place: Hex) -> str:
        """The key of the room that a hex is in, or a blank."""
        center = self.plan.grid.center(place)
        inside = shapely.intersects_xy(list(self.rooms.values()), *center) if self.rooms else ()
        return next(compress(self.rooms, inside), "")

    def _in_view(self, eye: Hex, hexes: int) -> Area:
        return self._viewer.in_view(position(*self.plan.grid.axial(eye)), hexes)

    def _lit_by(self, source: Point, hexes: float) -> Area:
        return self._viewer.lit_by(from_picture(self.plan.grid, np.array(source, dtype=float)), hexes)

    def _filled(self, place: Hex, across: int) -> tuple[Hex, ...]:
        """The hexes that a body fills. It is squeezed out of those beyond a wall."""
        grid = self.plan.grid
        others = body_hexes(grid, place, across)[1:] if place in grid else ()
        return place, *(each for each in others if each in grid and self.joins(place, each))

    def cost_of(self, place: Hex) -> int:
        """What a step into a hex costs."""
        return self._paths.cost_of(place)

    def joins(self, a: Hex, b: Hex) -> bool:
        """Whether one step leads from a hex to its neighbour."""
        return self._paths.joins(a, b)

    def _sees(self, a: Hex, b: Hex) -> bool:
        """Whether any line between combatants in two hexes is clear. Their own terrain is not in the way."""
        if a == b or not (self._walled or self.plan.terrain):
            return True
        # Always from the same end, so that rounding cannot make it true one way only.
        return Sightlines(self.plan, self._walls, min(a, b), max(a, b)).any_clear()

    def _cover(self, attacker: Hex, target: Hex) -> str:
        """The better of what stands in the way and what the target stands in: "half hard cover", or ""."""
        if not self.sees(attacker, target):
            return "full hard cover"
        share = 0.0
        if attacker != target and (self._walled or self.plan.terrain):
            share = Sightlines(self.plan, self._walls, attacker, target).share_stopped()
        between = "half hard cover" if share >= 0.5 else "partial hard cover" if share else ""
        terrain = terrains().get(letter_at(self.plan, target))
        return max(between, terrain.cover if terrain else "", key=_WORST_TO_BEST.index)

    def _hex_of(self, point: Point) -> Hex | None:
        """The nearest hex whose center is on a point's own side of the walls, if there is one close by."""
        grid = self.plan.grid
        under = grid.hex_at(point)
        if not self._walled or under not in grid:
            return under
        spot = from_picture(grid, np.array(point, dtype=float))
        walls = self._walls.near(np.array([spot]), 2)
        for place in sorted(grid.around(under, 1), key=lambda each: math.dist(grid.center(each), point)):
            if not stopped(spot, position(*grid.axial(place)), walls):
                return place
        return None

    def visible(self, eye: Hex, radius: int) -> frozenset[Hex]:
        """The hexes whose centers are in view, and the blocking hexes whose faces are.

        Nothing is included whose center is behind a wall.
        """
        if (view := self._views.get((eye, radius))) is not None:
            return view
        if eye not in self.plan.grid:
            return frozenset()
        seen = past_terrain(self.plan, eye, radius)
        view = frozenset(past_walls(self.plan.grid, self._walls, eye, seen) if self._walled else seen)
        if self._cached_hexes > _MAX_CACHED_HEXES:
            self._views, self._cached_hexes = {}, 0
        self._views[eye, radius] = view
        self._cached_hexes += len(view)
        return view

    def _path(self, a: Hex, b: Hex, limit: int | None = None) -> Route | None:
        """The cheapest path costing at most `limit`. It may start on a hex that cannot be entered."""
        if a not in self.plan.grid or b not in self.plan.grid:
            return None
        return self._paths.route(a, b, math.inf if limit is None else limit)

    def walk(self, a: Hex, b: Hex, limit: int) -> Route | None:
        """As `path`, but of all the cheapest, one that is nearly straight."""
        route = self.path(a, b, limit)
        return route and route._replace(hexes=self._paths.straightened(route.hexes))

    def _reach(self, start: Hex, limit: int) -> Mapping[Hex, int]:
        """The cost of every hex that can be reached within a limit, cheapest first, from `start` at 0."""
        return self._paths.reach(start, limit) if start in self.plan.grid else {}

    def _near(self, start: Hex, limit: int, goal: Hex, hexes: int) -> Sequence[Hex]:
        """Of the hexes that can be reached, those that are so near a goal, cheapest first."""
        distance = self.plan.grid.distance
        return [each for each in self.reach(start, limit) if distance(each, goal) <= hexes]
