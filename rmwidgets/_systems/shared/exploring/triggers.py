"""What a step on the map can set off: a trap, or the first entry into a room."""

import dataclasses

from rmwidgets._core.errors import RulesError
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._maps import bodies, map_state
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.layers import ROOMS, TRAPS, stamp
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.shared import hazards, notes
from rmwidgets._systems.shared.effects.applying import apply_to_all

ENTERED = Part("entered", bool, False, personal=False)
"""The rooms that the party has been in, by `_room_id`."""
IN_VIEW = Part("room in view", tuple[str, int], ("", 0), personal=False)
"""The room that the last walk stopped to enter or look into, and the round in which it did."""
READ_ALOUD, FOR_THE_GM = "Read aloud", "Secret"


def trap_for(state: State, name: str, place: Hex, *, stays: bool) -> str:
    """The key of the trap that a step would spring. One that is known is stepped over, unless it `stays`."""
    traps = state.all(TRAPS)
    if not traps or bodies.height(state, name):
        return ""
    hex_at, body = map_state.ground(state).plan.grid.hex_at, bodies.filled(state, name, place)
    live = (key for key, trap in traps.items() if trap.status == "hidden" or (stays and trap.armed))
    return next((key for key in live if hex_at(traps[key].at) in body), "")


def discover(play: Play, news: str) -> None:
    """Something that the players learn though its roll is secret, unless the GM keeps it all from them."""
    if not play.request.secret:
        play.facts.discovered.append(news)


def spring(play: Play, key: str, victim: str) -> str:
    """Returns what happened, in words."""
    trap = play.state[TRAPS, key]
    play.state.update(TRAPS, key, status="sprung")
    map_state.restamp(play.state)
    play.facts.hazard = "trap"
    discover(play, f"{play.name(victim)} springs a trap.")
    play.say("note", f"{victim} springs {trap.name}.")
    try:
        source = hazards.source_named(play, trap.what or trap.name, victim, trap.ob, trap.effects)
    except RulesError:
        play.say("text", trap.what or trap.name, "No table has this, so say what it does")
    else:
        # The trap's name is the GM's own, so the players know of its effects only what they can see.
        source = dataclasses.replace(source, unidentified=True)
        play.say("effect", f"{trap.name}: {apply_to_all(play, source, [victim], f'trap {key}')}")
    return f"{victim} springs {trap.name}"


def _room_id(state: State, key: str) -> str:
    """An erased room's key may be given to another."""
    return f"{key} {stamp(state[ROOMS, key].at)[:6]}"


def new_room(state: State, place: Hex) -> str:
    """The key of the room that a hex is in, if the party has not been there."""
    key = map_state.ground(state).room_at(place) if state.all(ROOMS) else ""
    return key if key and not state[ENTERED, _room_id(state, key)] else ""


def enter(play: Play, key: str) -> str:
    """Give the GM a room's words. The players have them only once they are shown. Returns its name."""
    room = play.state[ROOMS, key]
    play.state.put(ENTERED, _room_id(play.state, key), True)
    play.facts.room = room.name
    for label, text in ((READ_ALOUD, room.text), (FOR_THE_GM, room.secret)):
        if text.strip():
            play.say("text", text, label)
    notes.keep_to_show(play.state, room.text)
    return room.name


def room_of(state: State, name: str) -> str:
    """The key of the room in which a combatant stands, or a blank."""
    token = state.all(TOKENS).get(name)
    return map_state.ground(state).room_at(token.hex) if token and state.all(ROOMS) else ""
