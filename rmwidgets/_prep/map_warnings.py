"""What will go wrong with an encounter's rooms, traps, lights and dormant foes."""

from collections.abc import Iterator

from rmwidgets._core import roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._maps import light, map_state
from rmwidgets._maps.geometry.room_shapes import OPEN_AIR, floor_plan
from rmwidgets._maps.grid import Hex, label
from rmwidgets._maps.layers import LIGHTS, MARKS, ROOMS, STAIRS, TRAPS, WALLS
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._prep.trial_run import TrialRun
from rmwidgets._systems.shared.equipping import gear_of
from rmwidgets._views.stat_blocks import name_ranges

_ANY_DISTANCE = 1_000_000


def map_problems(trial: TrialRun) -> Iterator[str]:
    state, grid = trial.state, scene(trial.state).grid
    for part in MARKS:
        for mark in state.all(part).values():
            if grid.hex_at(mark.at) not in grid:
                yield f"A {part.name} lies off the map, which has changed since it was put there."
    yield from _trap_problems(trial)
    if grid.overland:
        if foes := [name for name in roster.in_play(state) if not state[ROSTER, name].ours]:
            advice = "Use wanderers, or stairs to another encounter."
            yield f"{name_ranges(foes)}: a map in miles is no place for a fight. {advice}"
        return
    yield from _room_problems(state)
    yield from _light_problems(trial)
    yield from _waking_problems(state)
    yield from _sealed_off(state)


def _trap_problems(trial: TrialRun) -> Iterator[str]:
    state = trial.state
    victim = next(iter(roster.party(state) or roster.present(state)), "")
    for trap in state.all(TRAPS).values() if victim else ():
        try:
            trial.attempt(state, "hazard", what=trap.what or trap.name, target=victim, effects=trap.effects)
        except RulesError as error:
            cause = error if trap.what else "Give it an attack table or effects."
            yield f"The trap {trap.name!r} will do nothing by itself. {cause}"


def _room_problems(state: State) -> Iterator[str]:
    unwalled = floor_plan(map_state.ground(state).plan).unwalled if state.all(ROOMS) else ()
    for key, room in state.all(ROOMS).items():
        if key in unwalled and state.all(WALLS):
            yield f"No walls enclose {room.name}, so it is the ground within {OPEN_AIR} hexes of its mark."


def _light_problems(trial: TrialRun) -> Iterator[str]:
    state, ours = trial.state, roster.party(trial.state)
    if state.all(LIGHTS) and not light.has_darkness(state):
        yield "The map has lights, but nothing on it is dark. Set dark=True on it or on a room."
    rows = (trial.tables.lists.item(item) for name in ours for item in gear_of(state, name))
    provided = any(row and row.kind == "light" for row in rows) or any(
        state[light.SENSES, name] != light.Senses() for name in ours
    )
    if ours and light.has_darkness(state) and not provided:
        yield "There is darkness, and nobody of the party has a torch or can see in the dark."


def _waking_problems(state: State) -> Iterator[str]:
    places, members = state.all(TOKENS), state.all(ROSTER)
    if not (state.all(ROOMS) and any(name in places for name in roster.party(state))):
        return
    ground = map_state.ground(state)
    ours = [places[name].hex for name in roster.party(state) if name in places]
    awake = (name for name in roster.in_play(state) if name in places and not members[name].ours)
    if far := [name for name in awake if not any(ground.sees(places[name].hex, each) for each in ours)]:
        yield f"{name_ranges(far)}: out of the party's sight, yet fighting from the start. Give dormant=True."


def _sealed_off(state: State) -> Iterator[str]:
    """What the party cannot come to by any door."""
    places, grid = state.all(TOKENS), scene(state).grid
    starts = [places[name].hex for name in roster.party(state) if name in places]
    starts += [grid.hex_at(each.at) for each in state.all(STAIRS).values()]
    if not (starts and map_state.obstructed(state) and (state.all(ROOMS) or roster.dormant(state))):
        return
    ground, reached = map_state.ground(state, doors="all"), set[Hex]()
    for start in starts:
        if start not in reached:
            reached |= set(ground.reach(start, _ANY_DISTANCE))
    for room in state.all(ROOMS).values():
        if (place := grid.hex_at(room.at)) in grid and place not in reached:
            yield f"{room.name}, at {label(place)}, has no way in."
    if shut_in := [
        name for name in roster.dormant(state) if name in places and places[name].hex not in reached
    ]:
        yield f"{name_ranges(shut_in)}: walls or terrain close every way to the party."
