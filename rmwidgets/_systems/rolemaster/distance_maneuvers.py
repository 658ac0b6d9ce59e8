"""A moving maneuver over a distance: its result in feet, and the token moved that far."""

from rmwidgets._core.errors import RulesError
from rmwidgets._core.steps import Play
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.rolemaster import movement
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.shared import tokens


def feet_attempted(me: BaseFighter, to: tokens.Place | None, feet: int | None) -> float | None:
    """The distance as given, or else as measured on the map."""
    if to is None:
        return feet
    if me.name not in me.state.all(TOKENS):
        raise RulesError(f"{me.name} is not on the map. Give the feet attempted.")
    return movement.straight_route(me, to).feet if feet is None else feet


def advance(
    play: Play,
    me: BaseFighter,
    percent: int,
    feet: float,
    *,
    to: tokens.Place | None,
    goal: float | None = None,
) -> float:
    """Move this percentage of `feet`, but no further than any `goal`. Returns the distance covered."""
    covered = feet * percent / 100
    short = f", of {goal:g} ft in all" if goal and covered < goal else ""
    play.say("note", f"{percent}% of {feet:g} ft is {covered:g} ft{short}.", me.name)
    covered = min(covered, goal or covered)
    if to is not None and (whole := goal or feet):
        route = movement.straight_route(me, to)
        end = route.end(route.feet * covered / whole)
        if other := me.in_the_way().get(end):
            play.warn(f"{play.name(other)} is on that hex.")
        play.state.update(TOKENS, me.name, hex=end)
    return covered
