"""Searching, listening, picking, forcing and disarming. The dice are the GM's, and so is the card."""

from collections.abc import Iterator, Sequence
from typing import Any

from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.difficulty import DIFFICULTIES
from rmwidgets._core.errors import RulesError
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import GM, Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._maps import light, map_state
from rmwidgets._maps.geometry import shapes
from rmwidgets._maps.geometry.shapes import Area
from rmwidgets._maps.grid import Point, label
from rmwidgets._maps.layers import DOORS, ROOMS, TRAPS, Door, Trap, in_order
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._systems.shared import elapsing, fight_end, marching
from rmwidgets._systems.shared.effects.subject import Attempt, subject
from rmwidgets._systems.shared.exploring import doors, noticing, tasks, triggers

_SEARCHED = 4.25
"""Outside a keyed room, a search covers so many hexes."""
AT_HAND = 2.25
"""How many hexes from one of the party a door or a trap may be, to be worked on."""


def _spot(thing: Door | Trap) -> Point:
    return thing.middle if isinstance(thing, Door) else thing.at


def _about(state: State, names: Sequence[str], hexes: float) -> Area:
    """The ground within so many hexes of any of them and not behind a wall, with the faces of the walls."""
    ground, places = map_state.ground(state), state.all(TOKENS)
    grid = ground.plan.grid
    near = [ground.lit_by(grid.center(places[name].hex), hexes) for name in names if name in places]
    return shapes.grown(shapes.union(near), 0.15 * grid.hex_pixels)


def within_reach(state: State, part: Part[Any], wanted: Sequence[str]) -> list[str]:
    """The keys of the doors or traps, among those `wanted`, that are at hand to the party. Nearest first."""
    places, grid = state.all(TOKENS), scene(state).grid
    ours = [places[name].hex for name in roster.party(state) if name in places]
    gaps = {
        key: min((grid.distance(grid.hex_at(_spot(state[part, key])), each) for each in ours), default=99)
        for key in wanted
    }
    if not (near := [key for key in wanted if gaps[key] <= AT_HAND + 1]):
        return []
    area = _about(state, roster.party(state), AT_HAND)
    return sorted((key for key in near if shapes.holds(area, _spot(state[part, key]))), key=gaps.__getitem__)


def barred_doors(state: State, *causes: str) -> list[str]:
    return [key for key, door in state.all(DOORS).items() if door.barred in causes]


def found_traps(state: State) -> list[str]:
    return [key for key, trap in state.all(TRAPS).items() if trap.status == "found"]


def _able(play: Play, by: str, task: str) -> str:
    """Whoever is named, or else the best of the party."""
    state = play.state
    if by:
        if not play.rules.stands(state, name := play.name(by)):
            play.warn(f"{name} is in no state for it.")
        return name
    if not (names := [name for name in roster.adventurers(state) if play.rules.stands(state, name)]):
        raise RulesError("Nobody of the party is up and about.")
    return play.name(tasks.rank(play, names, task)[0])


def _take_time(play: Play, name: str, task: str, *, anyway: bool) -> bool:
    """In a fight it is an action, and otherwise the clock runs. Returns whether it goes ahead."""
    play.secret = True
    if fight_end.is_on(play.rules, play.state):
        subject(play, name).spend_action()
        return True
    return elapsing.spend(play, tasks.seconds(task) or play.rules.campaign.round_seconds, task, anyway=anyway)


def _roll(
    play: Play, name: str, task: str, about: str, mod: int, thing: Door | Trap | None = None
) -> Attempt:
    """A success against a thing is a maneuver of its difficulty, which earns experience."""
    hardness = [(thing.difficulty, DIFFICULTIES[thing.difficulty])] if thing else []
    key = f"{task} {label(scene(play.state).grid.hex_at(_spot(thing)))}" if thing else task
    result = tasks.attempt(play, name, task, key, about, *hardness, (GM, mod))
    if thing and result.passed and name not in play.facts.passed:
        play.facts.difficulty, play.facts.kind = thing.difficulty, "static"
        play.facts.passed.append(name)
    return result


def search(play: Play, *, by: Words = "", mod: Number = 0, anyway: bool = False) -> None:
    """Search the room that the party is in, and the ground about it, with a roll for each hidden thing."""
    state, name = play.state, _able(play, by, "search")
    play.title = f"{name} searches"
    if not _take_time(play, name, "search", anyway=anyway):
        return
    searchers = [name] if by else roster.party(state)
    rooms = [
        key
        for key in dict.fromkeys(triggers.room_of(state, each) for each in _with_leader(play, searchers))
        if key
    ]
    found = []
    if _roll(play, name, "search", "A look round", mod).passed:
        for room in (state[ROOMS, key] for key in rooms if state[ROOMS, key].secret.strip()):
            play.say("text", room.secret, f"Tell them what a search would show: {room.name}")
            found.append("what there is to find")
    for part, key in _hidden_things(state, searchers, rooms):
        thing = state[part, key]
        task, what = ("find door", "a secret door") if part is DOORS else ("find trap", "a trap")
        finder, place = _able(play, by, task), label(scene(state).grid.hex_at(_spot(thing)))
        if _roll(play, finder, task, f"For {what} at {place}", mod, thing).passed:
            state.update(part, key, **{"secret": False} if part is DOORS else {"status": "found"})
            map_state.restamp(state)
            found.append(f"{what} at {place}")
            triggers.discover(play, f"{finder} finds {what}.")
    play.outcome = f"finds {', '.join(dict.fromkeys(found)) or 'nothing'}"


def _with_leader(play: Play, names: Sequence[str]) -> Sequence[str]:
    """The end of a file trails through the door, and is still in the room that its leader has entered."""
    state, places = play.state, play.state.all(TOKENS)
    file = [name for name in marching.in_file(state, roster.party(state)) if name in places]
    if fight_end.is_on(play.rules, state) or names[0] not in file:
        return names
    gap = scene(state).grid.distance(places[file[0]].hex, places[names[0]].hex)
    return [file[0], *names] if gap <= file.index(names[0]) else names


def _hidden_things(
    state: State, names: Sequence[str], rooms: Sequence[str]
) -> Iterator[tuple[Part[Any], str]]:
    ground = map_state.ground(state)
    floors = [shapes.grown(ground.rooms[key], 0.15 * ground.plan.grid.hex_pixels) for key in rooms]
    area = shapes.union([_about(state, names, _SEARCHED), *floors])
    traps = [(TRAPS, key) for key, trap in state.all(TRAPS).items() if trap.status == "hidden"]
    hidden: list[tuple[Part[Any], str]] = [*traps, *((DOORS, key) for key in barred_doors(state, "secret"))]
    return (each for each in hidden if shapes.holds(area, _spot(state[each])))


def listen(play: Play, *, by: Words = "", mod: Number = 0, anyway: bool = False) -> None:
    state, name = play.state, _able(play, by, "listen")
    play.title = f"{name} listens"
    if not _take_time(play, name, "listen", anyway=anyway):
        return
    play.outcome = "hears nothing"
    places = state.all(TOKENS)
    sources = [places[each].hex for each in ([name] if by else roster.party(state)) if each in places]
    if _roll(play, name, "listen", "Listening", mod).passed:
        in_sight = light.sight(state).hexes
        heard = sorted(noticing.within_earshot(play, sources, "all"), key=lambda each: each[1])
        if names := [each for each, _ in heard if places[each].hex not in in_sight]:
            play.outcome = f"hears {list_briefly(names)}, the nearest at {label(places[names[0]].hex)}"
        else:
            play.outcome = "is sure that nothing stirs"


def _door(play: Play, index: int | None, *causes: str) -> str:
    """The door of that index among the map's, or else the nearest that is barred in one of these ways."""
    state, keys = play.state, in_order(play.state.all(DOORS))
    at_hand = within_reach(state, DOORS, barred_doors(state, *causes))
    if index is None and not at_hand:
        raise RulesError(f"The party is at no door that is {' or '.join(causes)}.")
    if index is None:
        return at_hand[0]
    if index >= len(keys) or state[DOORS, keys[index]].barred not in causes:
        raise RulesError(f"The map has no door {index} that is {' or '.join(causes)}.")
    if keys[index] not in at_hand:
        play.warn("Nobody of the party is at that door.")
    return keys[index]


def pick_lock(
    play: Play, *, door: Count | None = None, by: Words = "", mod: Number = 0, anyway: bool = False
) -> None:
    key, name = _door(play, door, "locked"), _able(play, by, "pick")
    play.title = f"{name} picks a lock"
    if not _take_time(play, name, "pick", anyway=anyway):
        return
    play.outcome = "it holds"
    if _roll(play, name, "pick", "Picking", mod, play.state[DOORS, key]).passed:
        play.state.update(DOORS, key, locked=False)
        map_state.restamp(play.state)
        play.outcome = "it is unlocked"
        triggers.discover(play, f"{name} picks a lock.")


def force_door(
    play: Play, *, door: Count | None = None, by: Words = "", mod: Number = 0, anyway: bool = False
) -> None:
    """It is loud, whether or not the door gives."""
    state = play.state
    key, name = _door(play, door, "locked", "stuck"), _able(play, by, "force")
    play.title = f"{name} forces a door"
    if not _take_time(play, name, "force", anyway=anyway):
        return
    play.outcome = "it holds"
    if _roll(play, name, "force", "Forcing", mod, state[DOORS, key]).passed:
        doors.throw_open(state, key)
        play.outcome = "it bursts open"
        triggers.discover(play, f"{name} forces a door.")
    ours = [state[TOKENS, each].hex for each in roster.party(state) if each in state.all(TOKENS)]
    noticing.hear_the_din(play, ours, "the crash")
    noticing.look_round(play)


def disarm(
    play: Play, *, trap: Name | None = None, by: Words = "", mod: Number = 0, anyway: bool = False
) -> None:
    """A blunder springs it."""
    state = play.state
    keys = [
        key
        for key in found_traps(state)
        if trap is None or state[TRAPS, key].name.casefold() == trap.casefold()
    ]
    if not (at_hand := within_reach(state, TRAPS, keys)):
        raise RulesError("The party is at no trap that it has found. Search first, or walk up to it.")
    key, name = at_hand[0], _able(play, by, "disarm")
    play.title = f"{name} disarms {state[TRAPS, key].name}"
    if not _take_time(play, name, "disarm", anyway=anyway):
        return
    result, play.outcome = _roll(play, name, "disarm", "Disarming", mod, state[TRAPS, key]), "it is still set"
    if result.passed:
        state.update(TRAPS, key, status="disarmed")
        map_state.restamp(state)
        play.outcome = "it is safe"
        triggers.discover(play, f"{name} disarms a trap.")
    elif result.blunder:
        play.secret = False
        play.outcome = triggers.spring(play, key, name)
