"""The party at a door: opening it, and unlocking it with a key."""

from collections.abc import Sequence

from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._maps import map_state
from rmwidgets._maps.layers import DOORS
from rmwidgets._systems.shared.equipping import at_hand, gear_of
from rmwidgets._systems.shared.things import find_thing


def throw_open(state: State, key: str) -> None:
    state.update(DOORS, key, open=True, locked=False, stuck=False, secret=False)
    map_state.restamp(state)


def pass_through(play: Play, key: str, names: Sequence[str]) -> str:
    """Open a door if they can. Returns why not, or a blank."""
    state, door = play.state, play.state[DOORS, key]
    if door.barred == "locked" and door.key:
        holders = (name for name in names if find_thing(door.key, at_hand(gear_of(state, name))))
        if holder := next(holders, ""):
            play.say("note", f"{holder} unlocks the door with {door.key}.")
            state.update(DOORS, key, locked=False)
            map_state.restamp(state)
    if why := state[DOORS, key].barred:
        return f"the door is {why}"
    throw_open(state, key)
    return ""
