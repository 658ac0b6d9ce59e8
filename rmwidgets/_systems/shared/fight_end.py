"""Telling whether a fight is on, or over, or the party is exploring."""

from collections.abc import Callable

from rmwidgets._core import roster
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._maps.layers import ROOMS, STAIRS, TRAPS, WALLS
from rmwidgets._maps.scene import TOKENS, scene

PREPARING = Part("preparing", bool, False, personal=False)
"""Whether the encounter is only being laid out, so that nothing on its map goes off."""


def _is_contested(state: State, stands: Callable[[str], bool]) -> bool:
    members, first = state.all(ROSTER), None
    for name in roster.in_play(state):
        if members[name].side != first and stands(name):
            if first is not None:
                return True
            first = members[name].side
    return False


def is_on(rules: Ruleset, state: State) -> bool:
    """Whether those of two sides are standing, and in the order of play."""
    return _is_contested(state, lambda name: rules.stands(state, name))


def is_keyed(state: State) -> bool:
    return any((state.all(ROOMS), state.all(TRAPS), state.all(STAIRS), roster.dormant(state)))


def has_ground_to_explore(state: State) -> bool:
    """Whether the party is on a map that is more than the field of one fight."""
    ours, tokens = roster.party(state), state.all(TOKENS)
    if state[PREPARING, ""] or not ours:
        return False
    if scene(state).grid.overland:
        return True
    unopposed = state.all(WALLS) and set(roster.in_play(state)) <= set(ours)
    return bool(is_keyed(state) or unopposed) and any(name in tokens for name in ours)


def is_exploring(rules: Ruleset, state: State) -> bool:
    return has_ground_to_explore(state) and not is_on(rules, state)


def decided(state: State, stands: Callable[[str], bool]) -> bool:
    """Whether there were sides to fight or a map to explore, and no more than one side is left."""
    if _is_contested(state, stands):
        return False
    return len(
        {each.side for each in state.all(ROSTER).values() if not each.reserve}
    ) > 1 or has_ground_to_explore(state)


def report_defeat(play: Play) -> None:
    """If the whole party is down, say so on the card, and name those who are dying."""
    state, rules = play.state, play.rules
    if (
        not play.narrated
        or not (ours := roster.party(state))
        or any(rules.stands(state, name) for name in ours)
    ):
        return
    if decided(state, lambda name: rules.stands(state, name)):
        party = {name: rules.status(state, name) for name in ours}
        perils = (f"{play.name(name)} {each.peril}." for name, each in party.items() if each.peril)
        play.say("note", " ".join(("The fight is over: the whole party is down.", *perils)))
