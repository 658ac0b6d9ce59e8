"""What the map asks as the mouse moves: where a drag would lead, and the form for what was clicked."""

from random import Random
from typing import Any, Literal, get_args

from msgspec import Struct

from rmwidgets._core import roster
from rmwidgets._core.difficulty import DIFFICULTIES
from rmwidgets._core.errors import RulesError
from rmwidgets._core.forms import Field, Form, choice, number, text, toggle
from rmwidgets._core.names import match
from rmwidgets._core.requests import PASS
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Mode, Play
from rmwidgets._core.validation import Name, check
from rmwidgets._engine.engine import Engine
from rmwidgets._maps.grid import Hex, Point, label
from rmwidgets._maps.layers import DOORS, LIGHTS, ROOMS, STAIRS, TRAPS, Light, Room, Stairs, Trap, TrapStatus
from rmwidgets._maps.scene import SHELF, TOKENS, scene
from rmwidgets._prep import bestiary
from rmwidgets._prep.encounter import Encounter
from rmwidgets._systems.shared import clock
from rmwidgets._systems.shared.exploring import walking
from rmwidgets._systems.shared.road import journeys
from rmwidgets._views.wire import Way


class _WayArgs(Struct):
    name: Name
    to: Hex


class _FormArgs(Struct):
    kind: Literal["room", "trap", "light", "stairs", "foes", "door"]
    at: Point
    door: str = ""


def trial(engine: Engine) -> Play:
    """A play on which to ask the rules a question."""
    state = engine.state
    return Play(engine.rules, state, engine.tables(state)._library, PASS, mode=Mode.PREVIEW, random=Random())


def way(engine: Engine, args: dict[str, Any]) -> Way:
    """The way that a walk or a journey would take."""
    given, play = check(args, _WayArgs, "way"), trial(engine)
    state, grid = play.state, scene(play.state).grid
    if given.to not in grid:
        return Way([], "off the map")
    if grid.overland:
        try:
            estimate = journeys.estimate(play, given.to)
        except RulesError:
            return Way([], "no way by land")
        return Way(
            list(estimate.hexes),
            str(estimate),
            estimate.carried is None or estimate.carried >= estimate.rations,
        )
    file = walking.walkers(
        play, roster.party(state) if given.name == roster.PARTY else roster.called(state, [given.name])
    )
    if not (route := file[0] in state.all(TOKENS) and walking.way_to(state, file[0], given.to)):
        return Way([], "no way through")
    distance = route.cost * grid.width(play.rules.unit, play.rules.hex_size)
    time = clock.in_words(walking.seconds_for(play, file, route.cost))
    return Way(list(route.hexes), f"{distance:.0f} {play.rules.unit}, {time}", True)


def form(engine: Engine, args: dict[str, Any]) -> Form:
    """The form that makes a mark on a hex, filled in from the one that is there."""
    given, state = check(args, _FormArgs, "form"), engine.state
    grid = scene(state).grid
    place = grid.hex(grid.hex_at(given.at))
    at = grid.center(place)

    def existing(part: Part[Any], otherwise: Any) -> Any:
        return next((each for each in state.all(part).values() if grid.hex_at(each.at) == place), otherwise)

    fields: tuple[Field, ...]
    match given.kind:
        case "door":
            return _door_form(state, given.door)
        case "foes":
            creatures = choice("creature", sorted(bestiary.names(engine.rules.name)))
            fields = creatures, number("count", 1), toggle("dormant", True), toggle("neutral")
            return Form(f"Foes at {label(place)}", "place", {"near": place}, fields)
        case "room":
            room = existing(ROOMS, Room("", at))
            dark = choice("dark", ("", "true", "false"), "" if room.dark is None else str(room.dark).lower())
            words = (
                Field("text", "read aloud", "lines", room.text),
                Field("secrets", "secret", "lines", room.secret),
            )
            fields = text("name", room.name), dark, *words
        case "trap":
            trap, tables = existing(TRAPS, Trap("", at)), engine.tables(state)._library
            what = text("what", trap.what, "attacks as", dict.fromkeys(("fall", *tables.attack_names())))
            harm = what, number("ob", trap.ob, "OB"), text("effects", trap.effects, "or does")
            hardness = choice("difficulty", DIFFICULTIES, trap.difficulty)
            fields = (
                text("name", trap.name),
                *harm,
                hardness,
                choice("status", get_args(TrapStatus), trap.status, "is"),
            )
        case "light":
            fields = (number("feet", round(existing(LIGHTS, Light(at)).feet)),)
        case "stairs":
            stairs = existing(STAIRS, Stairs("", at))
            known = dict.fromkeys([*(each.name for each in Encounter._by_name.values()), *state.all(SHELF)])
            others = (name for name in known if name != scene(state).name)
            fields = (
                text("to", stairs.to, "to the encounter", others),
                text("arrive", stairs.arrive, "at hex"),
            )
    return Form(f"{given.kind.capitalize()} at {label(place)}", given.kind, {"at": at}, fields)


def _door_form(state: State, key: str) -> Form:
    door = state[DOORS, match(key, state.all(DOORS), "door")]
    kinds = (toggle(each, getattr(door, each)) for each in ("open", "locked", "stuck", "secret", "window"))
    fields = *kinds, choice("difficulty", DIFFICULTIES, door.difficulty), text("key", door.key)
    # A box that is left blank is not sent, and this one must then clear the key.
    return Form("Door", "set_door", {"door": key, "key": ""}, fields)
