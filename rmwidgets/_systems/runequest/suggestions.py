"""What Enter offers a combatant whose turn it is to attack, cast or move."""

from rmwidgets._core import requests
from rmwidgets._core.objections import kinds
from rmwidgets._core.requests import PASS, Request
from rmwidgets._core.state import State
from rmwidgets._maps.grid import label
from rmwidgets._systems.runequest import movement, objections, offense, positions
from rmwidgets._systems.runequest.fighter import Fighter, fighter
from rmwidgets._systems.runequest.state import Stage
from rmwidgets._systems.shared import approaching


def attack(state: State, me: Fighter, aim: positions.Aim) -> Request:
    """Attack the target, or pass if that would break a rule."""
    blow = aim.weapon and offense.blow(state, me, fighter(state, aim.target), aim.weapon)
    return PASS if blow and any(objections.to_attack(state, blow)) else requests.attack(me.name, aim.target)


def cast(me: Fighter, target: str) -> Request:
    """Cast the declared spell, or give it up for lack of magic points."""
    if "power" in kinds(objections.to_cast(me, me.body.spell(me.spell).points)):
        return requests.declare(me.name, {"cast": ""})
    if me.influences.why("no casting"):
        return PASS
    return requests.cast(me.name, me.spell, target)


def move(state: State, name: str, stage: Stage) -> Request:
    """Move towards the target, or else open a door that is in the way, or else pass."""
    if place := movement.destination(state, name, stage):
        return requests.move(name, label(place))
    opens_doors = movement.can_open_doors(fighter(state, name))
    return (
        approaching.opening(state, name, positions.likely_target(state, name), opens_doors=opens_doors)
        or PASS
    )
