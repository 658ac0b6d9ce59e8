"""Routes on the map, which a move can end part of the way along, and the activity that a move takes."""

import math
from typing import NamedTuple

from rmwidgets._core.dice import nearest
from rmwidgets._core.steps import Play
from rmwidgets._maps import map_state, scene
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.rolemaster.charts import Pace
from rmwidgets._systems.rolemaster.fighter import BaseFighter, hex_feet
from rmwidgets._systems.shared.tokens import Place, ground_for

FAR = 1e6
"""A distance in feet that stands for no limit."""


class Route(NamedTuple):
    """`hexes` includes both ends. `feet` counts terrain, unless it is `direct`."""

    mover: BaseFighter
    hexes: tuple[Hex, ...]
    feet: float
    direct: bool = False

    def stops(self) -> list[Hex]:
        """The hexes on which the mover could stop. The last counts even if someone is standing there."""
        taken = self.mover.in_the_way()
        return [each for each in self.hexes if each not in taken or each in (self.hexes[0], self.hexes[-1])]

    def up_to(self, place: Hex) -> "Route":
        hexes = self.hexes[: self.hexes.index(place) + 1]
        state = self.mover.state
        feet = (len(hexes) - 1) * hex_feet(state) if self.direct else _feet(self.mover, hexes[0], place)
        return self._replace(hexes=hexes, feet=feet)

    def end(self, feet: float) -> Hex:
        """Where the mover stands once it has covered this distance."""
        if feet >= self.feet:
            return self.hexes[-1]
        return next(each for each in reversed(self.stops()) if self.up_to(each).feet <= feet)


def _feet(me: BaseFighter, start: Hex, end: Hex) -> float:
    route = ground_for(me.state, me.name).path(start, end)
    return route.cost * hex_feet(me.state) if route else 0


def route_to(me: BaseFighter, to: Place | None) -> Route | None:
    """The cheapest route to a place. None if the mover is off the map, is there already, or has no way."""
    state = me.state
    token = state.all(TOKENS).get(me.name)
    if to is None or token is None:
        return None
    route = ground_for(state, me.name).path(
        token.hex, scene.scene(state).grid.hex(to), limit=map_state.FARTHEST
    )
    return Route(me, route.hexes, route.cost * hex_feet(state)) if route and route.cost else None


def straight_route(me: BaseFighter, to: Place, start: Hex | None = None) -> Route:
    """A straight line that ignores terrain, as for a leap, a climb or a swim."""
    state, grid = me.state, scene.scene(me.state).grid
    hexes, goal = [start or state[TOKENS, me.name].hex], grid.hex(to)
    while hexes[-1] != goal:
        hexes.append(
            min(grid.neighbours(hexes[-1]), key=lambda each: math.dist(grid.center(each), grid.center(goal)))
        )
    return Route(me, tuple(hexes), (len(hexes) - 1) * hex_feet(state), direct=True)


def activity_for(me: BaseFighter, feet: float, pace: Pace) -> int:
    """The percent of a round that a distance takes at a pace."""
    return nearest(100 * feet / (me.sheet.move * pace.multiplier))


def say_activity(play: Play, me: BaseFighter, feet: float, pace: Pace, activity: int) -> None:
    play.say("note", f"{feet:g} ft of {me.sheet.move * pace.multiplier:g} ft a round is {activity}%.")
