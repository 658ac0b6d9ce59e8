"""Telling when a fight is over."""

from collections.abc import Callable

from rmwidgets._core import roster
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play


def decided(state: State, stands: Callable[[str], bool]) -> bool:
    """Whether there were sides to fight, and no more than one of them is left."""
    members, present = state.all(ROSTER), roster.present(state)
    sides = {members[name].side for name in present}
    return len(sides) > 1 and len({members[name].side for name in present if stands(name)}) < 2


def report_defeat(play: Play) -> None:
    """If the whole party is down, say so on the card, and name those who are dying."""
    state = play.state
    if not play.narrated or not decided(state, lambda name: play.rules.status(state, name).conscious):
        return
    ours = [name for name in roster.present(state) if state[ROSTER, name].ours]
    party = {name: play.rules.status(state, name) for name in ours}
    if party and not any(each.conscious for each in party.values()):
        perils = (f"{play.name(name)} {each.peril}." for name, each in party.items() if each.peril)
        play.say("note", " ".join(("The fight is over: the whole party is down.", *perils)))
