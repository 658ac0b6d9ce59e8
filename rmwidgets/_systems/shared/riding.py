"""Riders and their mounts, which move as one."""

from msgspec.structs import replace

from rmwidgets._core import requests, roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._maps import bodies
from rmwidgets._maps.bodies import HEIGHTS
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.shared import tokens
from rmwidgets._systems.shared.effects.subject import subject

MOUNTED = "mounted"
"""The named effect that the systems' own rules for riders ask for."""
_NEARBY = 6
"""Outside a fight, a mount within so many hexes can be walked up to."""


def free_mount(state: State, kind: str, rider: str) -> str:
    """The first of that name or kind that nobody else rides."""
    members, ridden = state.all(ROSTER), roster.riders(state)
    for name in roster.called(state, [kind]):
        if name != rider and ridden.get(name, rider) == rider and not members[name].rides:
            return name
    raise RulesError(f"There is no {kind} free for {rider} to ride.")


def mount(play: Play, *, name: Name, on: Name) -> None:
    state, name = play.state, play.name(name)
    if name in roster.riders(state):
        raise RulesError(f"{name} is being ridden.")
    steed = play.name(free_mount(state, on, name))
    if not play.rules.stands(state, steed):
        raise RulesError(f"{steed} is down, and cannot be ridden.")
    if (bodies.hexes_between(state, name, steed) or 0) > (1 if subject(play, name).in_fight else _NEARBY):
        play.warn(f"{steed} is out of {name}'s reach.")
    if (side := state[ROSTER, name].side) != state[ROSTER, steed].side:
        if not state[ROSTER, steed].peaceful:
            play.warn(f"{steed} is a foe, and has not given in.")
        play.say("note", f"{steed} is now on the side {side}.")
    subject(play, name).spend_action()
    seat(play, name, steed)
    play.title = f"{name} mounts {steed}"


def seat(play: Play, name: str, steed: str) -> None:
    state = play.state
    state.update(ROSTER, name, rides=steed)
    if (side := state[ROSTER, name].side) != state[ROSTER, steed].side:
        state.update(ROSTER, steed, side=side, stance="neutral", hidden=state[ROSTER, name].hidden)
    state.put(HEIGHTS, name, None)
    if token := state.all(TOKENS).get(steed) or state.all(TOKENS).get(name):
        state.put(TOKENS, name, token)
        state.put(TOKENS, steed, token)
    play.meanwhile(requests.effect((name,), MOUNTED))


def dismount(play: Play, *, name: Name) -> None:
    name = play.name(name)
    if not roster.mount_of(play.state, name):
        raise RulesError(f"{name} is not riding anything.")
    subject(play, name).spend_action()
    play.title = f"{name} dismounts from {_unseat(play, name)}"


def _unseat(play: Play, name: str) -> str:
    state = play.state
    steed = roster.mount_of(state, name)
    state.update(ROSTER, name, rides="")
    subject(play, name).end_named(MOUNTED)
    aloft = state.all(HEIGHTS).get(steed)
    # In the air, only an effect of its own can now keep the rider up.
    state.put(HEIGHTS, name, aloft and replace(aloft, borne=aloft.flying))
    if steed in state.all(TOKENS):
        tokens.place_near(state, [(name, state[TOKENS, steed].hex)], lambda each: bodies.across(state, each))
    if steed in roster.in_play(state):
        play.rules.join(play, steed)
    return play.name(steed)


def keep_together(play: Play) -> None:
    """A mount goes where its rider has gone. They part if either falls, or the rider is knocked down."""
    state, stands = play.state, play.rules.stands
    for steed, name in list(roster.riders(state).items()):
        rider = subject(play, name)
        if rider.under(MOUNTED) and not rider.under("prone") and stands(state, name) and stands(state, steed):
            if (token := state.all(TOKENS).get(name)) != state.all(TOKENS).get(steed):
                state.put(TOKENS, steed, token)
            continue
        _unseat(play, name)
        play.say("effect", f"{play.name(name)} comes off {steed}.")
        if not stands(state, steed):
            play.meanwhile(requests.effect((name,), "prone"))
