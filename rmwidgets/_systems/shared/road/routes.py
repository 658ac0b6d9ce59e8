"""The quickest way across a map in miles, and what it will take."""

import math
from functools import lru_cache
from typing import NamedTuple

from rmwidgets._core import roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.state import State
from rmwidgets._maps import game_time, map_state
from rmwidgets._maps.geometry.ground import Ground
from rmwidgets._maps.geometry.line_of_sight import letter_at
from rmwidgets._maps.geometry.pathfinding import Pathfinder
from rmwidgets._maps.geometry.walls import Walls
from rmwidgets._maps.grid import Hex, label
from rmwidgets._maps.layers import OPEN, Terrain, terrains
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._systems.shared.travel_charts import LEG, legs

_STEPS = 120
"""A hex costs this over its miles in a leg, which keeps every cost within a byte."""


class Route(NamedTuple):
    """`hexes` are those to be entered, and `seconds` the marching that they take in fair weather."""

    hexes: tuple[Hex, ...]
    seconds: int


def party_hex(state: State) -> Hex:
    if not scene(state).grid.overland:
        raise RulesError("A journey to a hex needs a map in miles, as in rm.Map(30, 20, scale=6, unit='mi').")
    places = [state[TOKENS, name].hex for name in roster.party(state) if name in state.all(TOKENS)]
    if not places:
        raise RulesError("The party is not on the map. Drag it on, or use game.move('party', '0505').")
    return places[0]


def terrain_at(state: State, place: Hex) -> Terrain:
    return terrains().get(letter_at(map_state.ground(state).plan, place), OPEN)


def miles_in_a_leg(mode: str, terrain: Terrain) -> float:
    return float(legs()[mode][terrain.going]["miles"]) if terrain.going else 0


def seconds_across(state: State, mode: str, place: Hex) -> int:
    miles = scene(state).grid.scale or 1
    return math.ceil(miles / miles_in_a_leg(mode, terrain_at(state, place)) * LEG * game_time.HOUR)


@lru_cache(maxsize=4)
def _pathfinder(ground: Ground, mode: str) -> Pathfinder:
    miles = (miles_in_a_leg(mode, terrains().get(chr(code), OPEN)) for code in range(256))
    plan = ground.plan
    walls = Walls(plan) if plan.walls or plan.doors else None
    return Pathfinder(plan, walls, bytes(round(_STEPS / each) if each else 0 for each in miles))


def quickest(state: State, mode: str, goal: Hex) -> Route:
    paths = _pathfinder(map_state.ground(state), mode)
    if (route := paths.route(party_hex(state), goal)) is None:
        raise RulesError(f"There is no way by land to {label(goal)}.")
    hexes = paths.straightened(route.hexes)[1:]
    return Route(hexes, sum(seconds_across(state, mode, each) for each in hexes))
