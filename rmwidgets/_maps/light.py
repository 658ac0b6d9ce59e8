"""Darkness, the lights in it, and what a combatant or the party can see."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache

import shapely
from msgspec import Struct

from rmwidgets._core.caching import cached
from rmwidgets._core.roster import ROSTER, party
from rmwidgets._core.state import Part, State
from rmwidgets._maps import map_state
from rmwidgets._maps.geometry import shapes
from rmwidgets._maps.geometry.ground import Ground
from rmwidgets._maps.geometry.room_shapes import CRACK
from rmwidgets._maps.geometry.shapes import Area
from rmwidgets._maps.grid import Hex, Point
from rmwidgets._maps.layers import BOARD, LIGHTS, MAX_SIGHT, ROOMS
from rmwidgets._maps.scene import SCENE, TOKENS, scene

_BY_TOUCH = 1.25
"""How many hexes of the dark one can make out by groping."""
_SLACK = 0.25
"""Light reaches so many hexes beyond its radius, so that a hex just on the edge is lit."""
_HORIZON = 6
"""How many miles are seen from the road."""


class Senses(Struct, frozen=True, omit_defaults=True):
    """In feet: the radius of the `light` that a combatant carries, and how far it sees at `night`."""

    light: int = 0
    night: int = 0


SENSES = Part("senses", Senses, Senses(), travels=True)
"""It follows from the sheet and the effects, and is kept so that the fog needs no rules."""
HEX_FEET = Part("hex feet", float, 5.0, travels=True, personal=False)
"""The system's width for a hex on a map that has no scale."""
SIGHTLINES = (TOKENS, ROSTER, BOARD, SCENE, SENSES)
"""The parts of the state that decide what can be seen."""

Lamp = tuple[Point, float]
Eye = tuple[Hex, float]
"""Each is a place, and a radius in hexes: that of the light, or of the sight in the dark."""


def hex_feet(state: State) -> float:
    return scene(state).grid.width("ft", state[HEX_FEET, ""])


def _radius(state: State, feet: float) -> float:
    return min(MAX_SIGHT, feet / hex_feet(state) + _SLACK) if feet else 0


@cached(BOARD, ROOMS)
def has_darkness(state: State) -> bool:
    return map_state.board(state).dark or any(room.dark for room in state.all(ROOMS).values())


@cached(*SIGHTLINES)
def _lamps(state: State) -> tuple[Lamp, ...]:
    """A light in a hidden hand is shaded, or it would give the hand away."""
    members, tokens, grid = state.all(ROSTER), state.all(TOKENS), scene(state).grid
    carried = (
        (grid.center(tokens[name].hex), senses.light)
        for name, senses in state.all(SENSES).items()
        if senses.light and name in tokens and not members[name].reserve
        if members[name].ours or not members[name].hidden
    )
    placed = ((each.at, each.feet) for each in state.all(LIGHTS).values())
    return tuple((at, _radius(state, feet)) for at, feet in (*placed, *carried))


@lru_cache(maxsize=16)
def darkness(ground: Ground) -> Area:
    """Where it would be dark but for the lights."""
    plan = ground.plan
    differing = [ground.rooms[key] for key, room in plan.rooms.items() if room.dark is (not plan.board.dark)]
    margin = plan.grid.hex_pixels
    if plan.board.dark:
        (width, height), beyond = plan.size, 2 * margin * MAX_SIGHT
        sheet = shapely.box(-beyond, -beyond, width + beyond, height + beyond)
        return shapes.without(sheet, shapes.union(differing))
    # Up to the walls and a hair beyond, or a thread of light would run round the room.
    return shapes.grown(shapes.union(differing), 1.5 * CRACK * margin)


def _shining_on(ground: Ground, lamps: tuple[Lamp, ...], box: Sequence[float]) -> list[Area]:
    """The pools of light that may fall within some bounds."""
    (left, top, right, bottom), pixels = box, max(ground.plan.grid.pitch)
    return [
        ground.lit_by((x, y), radius)
        for (x, y), radius in lamps
        if max(left - x, x - right, top - y, y - bottom) <= radius * pixels
    ]


def is_unlit(state: State, place: Hex) -> bool:
    """Whether a hex is dark, and no light falls on it."""
    if not has_darkness(state) or scene(state).grid.overland:
        return False
    ground, spot = map_state.ground(state), scene(state).grid.center(place)
    if not shapes.holds(darkness(ground), spot):
        return False
    return not any(shapes.holds(pool, spot) for pool in _shining_on(ground, _lamps(state), (*spot, *spot)))


def cannot_see(state: State, name: str, other: str) -> bool:
    """Whether darkness hides one combatant from another, or from itself."""
    tokens = state.all(TOKENS)
    if not (
        has_darkness(state) and name in tokens and other in tokens and is_unlit(state, tokens[other].hex)
    ):
        return False
    grid, night = scene(state).grid, _radius(state, state[SENSES, name].night)
    return (
        not night
        or math.dist(*(grid.center(tokens[each].hex) for each in (name, other))) > night * grid.hex_pixels
    )


class Sight:
    """What some eyes take in together. Overland it has only `hexes`."""

    def __init__(
        self, ground: Ground, eyes: tuple[Eye, ...], lamps: tuple[Lamp, ...] | None, far: int
    ) -> None:
        self._ground, self._eyes, self._lamps, self._far = ground, eyes, lamps, far

    @cached_property
    def open_to_view(self) -> Area:
        """What they would see by daylight, and so where they can be seen from."""
        if self._ground.plan.grid.overland:
            return shapes.NOWHERE
        return shapes.union([self._ground.in_view(place, self._far) for place, _ in self._eyes])

    @cached_property
    def area(self) -> Area:
        ground, view = self._ground, self.open_to_view
        if self._lamps is None or (dark := shapes.common(view, darkness(ground))).is_empty:
            return view
        center = ground.plan.grid.center
        unaided = [ground.lit_by(center(place), max(night, _BY_TOUCH)) for place, night in self._eyes]
        gloom = shapes.without(dark, shapes.union([*unaided, *_shining_on(ground, self._lamps, dark.bounds)]))
        # The gloom is grown by a hair, so that no thread of the view is left along a wall.
        return shapes.without(view, shapes.grown(gloom, ground.plan.grid.hex_pixels / 500))

    @cached_property
    def hexes(self) -> set[Hex]:
        plan = self._ground.plan
        if plan.grid.overland:
            far = min(self._far, max(1, int(_HORIZON / (plan.grid.scale or 1))))
            return {each for place, _ in self._eyes for each in plan.grid.around(place, far)}
        return shapes.hexes_in(plan, self.area) | {place for place, _ in self._eyes}


_sight = lru_cache(maxsize=256)(Sight)


@cached(*SIGHTLINES)
def sight(state: State) -> Sight:
    """What the party can see from where it stands."""
    tokens, dark = state.all(TOKENS), has_darkness(state)
    eyes = {
        (tokens[name].hex, _radius(state, state[SENSES, name].night) if dark else 0)
        for name in party(state)
        if name in tokens
    }
    lamps = _lamps(state) if dark else None
    return _sight(map_state.ground(state), tuple(sorted(eyes)), lamps, map_state.board(state).sight)
