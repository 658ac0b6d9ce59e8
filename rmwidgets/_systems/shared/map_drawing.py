"""Drawing on the map: terrain, walls, doors, marks and fog."""

import math
from itertools import pairwise
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from rmwidgets._core.difficulty import Difficulty
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._core.ruleset import named
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Number, Words
from rmwidgets._maps import fog, map_state
from rmwidgets._maps.geometry import doorways
from rmwidgets._maps.grid import MAX_SIDE, Grid, Hex, Point
from rmwidgets._maps.grid import label as hex_label
from rmwidgets._maps.layers import (
    BOARD,
    DOORS,
    LABELS,
    LIGHTS,
    MARKS,
    ROOMS,
    SEEN,
    STAIRS,
    TERRAIN,
    TRAPS,
    WALLS,
    WHOLE,
    Door,
    Feet,
    Label,
    Light,
    Room,
    Stairs,
    Trap,
    TrapStatus,
    terrain_named,
)
from rmwidgets._maps.scene import scene
from rmwidgets._systems.shared.map_settings import regrid, set_map
from rmwidgets._systems.shared.tokens import Place
from rmwidgets._tables.parsing.clause_notation import parse_effect

T = TypeVar("T")

_Coordinate = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
Spot = tuple[_Coordinate, _Coordinate]
_Text = Annotated[str, Meta(max_length=200, pattern=r"\S")]

# In hex widths.
_DOOR_LEEWAY = 0.2
_ERASER = 0.6


def paint(play: Play, *, terrain: Name, hexes: tuple[Place, ...]) -> None:
    kind = terrain_named(terrain, overland=scene(play.state).grid.overland)
    map_state.mark(play.state, TERRAIN, places := _places(play.state, hexes), kind.letter)
    _finish_drawing(play, f"Terrain: {kind.name}", _count(places))


def wall(play: Play, *, points: tuple[Spot, ...]) -> None:
    if len(set(points)) < 2:
        raise RulesError("A wall needs two different points.")
    _add(play.state, WALLS, points)
    _finish_drawing(play, "Wall")


def door(
    play: Play,
    *,
    points: tuple[Spot, Spot],
    locked: bool = False,
    stuck: bool = False,
    secret: bool = False,
    window: bool = False,
    difficulty: Difficulty = "medium",
    key: Annotated[str, Meta(max_length=100)] = "",
) -> None:
    """A door drawn along a wall is cut into it. One drawn on a door that is there takes its place."""
    if math.dist(*points) < 0.01:
        raise RulesError("A door needs two different points.")
    state, new = play.state, Door(*points, False, locked, stuck, secret, window, difficulty, key.strip())
    title, leeway = "Window" if window else "Door", _DOOR_LEEWAY * scene(state).grid.hex_pixels
    for number, old in state.all(DOORS).items():
        if any(max(map(math.dist, ends, (old.start, old.end))) <= leeway for ends in (points, points[::-1])):
            state.put(
                DOORS, number, replace(new, start=old.start, end=old.end, open=old.open and not new.barred)
            )
            _finish_drawing(play, title, _door_in_words(new))
            return
    if secret:
        new = doorways.flush(new, state.all(WALLS).values(), leeway)
    for number, line in sorted(state.all(WALLS).items()):
        pieces = doorways.cut(line, new, leeway)
        state.put(WALLS, number, pieces[0] if pieces else None)
        for piece in pieces[1:]:
            _add(state, WALLS, piece)
    _add(state, DOORS, new)
    _finish_drawing(play, title, _door_in_words(new))


def set_door(
    play: Play,
    *,
    door: Name,
    open: bool | None = None,
    locked: bool | None = None,
    stuck: bool | None = None,
    secret: bool | None = None,
    window: bool | None = None,
    difficulty: Difficulty | None = None,
    key: Annotated[str, Meta(max_length=100)] | None = None,
) -> None:
    """Change what is given. Opening a door frees it, and locking or hiding one shuts it."""
    number = match(door, play.state.all(DOORS), "door")
    was = play.state[DOORS, number]
    given = {
        "locked": locked,
        "stuck": stuck,
        "secret": secret,
        "window": window,
        "difficulty": difficulty,
        "key": key,
    }
    new = replace(was, **{field: value for field, value in given.items() if value is not None}, open=False)
    if not new.window and open and not was.open:
        new = replace(new, open=True, locked=False, stuck=False, secret=False)
    elif was.open and open is not False and not new.barred:
        new = replace(new, open=True)
    play.state.put(DOORS, number, new)
    _finish_drawing(play, "Window" if new.window else "Door", _door_in_words(new))


def _door_in_words(door: Door) -> str:
    kinds = {"open": door.open, "secret": door.secret, "locked": door.locked, "stuck": door.stuck}
    return ", ".join(kind for kind, holds in kinds.items() if holds)


def swing(play: Play, *, door: Name, open: bool | None = None, by: Words = "") -> None:
    """Open or close a door; by default, whichever it is not."""
    door = match(door, play.state.all(DOORS), "door")
    was = play.state[DOORS, door]
    if was.window:
        raise RulesError("That is a window, which does not open. To let them through, make it a door.")
    if opened := not was.open if open is None else open:
        if was.barred in ("locked", "stuck"):
            play.warn(f"The door was {was.barred}.")
        was = replace(was, locked=False, stuck=False, secret=False)
    play.state.put(DOORS, door, replace(was, open=opened))
    verb = "opens" if opened else "closes"
    _finish_drawing(play, f"{play.name(by)} {verb} a door" if by else f"A door {verb}")


def label(play: Play, *, text: _Text, at: Spot, secret: bool = False) -> None:
    _add(play.state, LABELS, Label(text, at, secret))
    _finish_drawing(play, "Label", text)


def _mark(play: Play, part: Part[Any], new: Room | Trap | Light | Stairs) -> None:
    """A hex holds one mark of each kind, so that the same command both makes one and changes it."""
    state, grid = play.state, scene(play.state).grid
    place = grid.hex_at(new.at)
    if place not in grid:
        raise RulesError("That is off the map.")
    there = [key for key, each in state.all(part).items() if grid.hex_at(each.at) == place]
    if there:
        state.put(part, there[0], replace(new, at=state[part, there[0]].at))
    else:
        _add(state, part, new)
    _finish_drawing(play, part.name.capitalize(), getattr(new, "name", ""))


def room(
    play: Play, *, name: Name, at: Spot, text: Words = "", secrets: Words = "", dark: bool | None = None
) -> None:
    _mark(play, ROOMS, Room(name.strip(), at, text, secrets, dark))


def trap(
    play: Play,
    *,
    name: Name,
    at: Spot,
    what: Words = "",
    ob: Number = 0,
    effects: Words = "",
    difficulty: Difficulty = "medium",
    status: TrapStatus = "hidden",
) -> None:
    parse_effect(effects)
    _mark(play, TRAPS, Trap(name.strip(), at, what.strip(), ob, effects.strip(), difficulty, status))


def light(play: Play, *, at: Spot, feet: Feet = 20) -> None:
    _mark(play, LIGHTS, Light(at, feet))


def stairs(play: Play, *, at: Spot, to: Name, arrive: Words = "") -> None:
    """`arrive` is a hex of the other map."""
    _mark(play, STAIRS, Stairs(to.strip(), at, arrive and hex_label(Grid(MAX_SIDE, MAX_SIDE).hex(arrive))))


def erase(play: Play, *, at: Spot) -> None:
    """Take away the nearest mark, door or wall. A mark is wide, so it counts as twice as near."""
    state = play.state
    things: list[tuple[float, Part[Any], str]] = [
        *((math.dist(at, each.at) / 2, part, key) for part in MARKS for key, each in state.all(part).items()),
        *(
            (distance_to_segment(at, each.start, each.end), DOORS, key)
            for key, each in state.all(DOORS).items()
        ),
        *(
            (distance_to_segment(at, a, b), WALLS, key)
            for key, line in state.all(WALLS).items()
            for a, b in pairwise(line)
        ),
    ]
    near = [thing for thing in things if thing[0] <= _ERASER * scene(state).grid.hex_pixels]
    if not near:
        raise RulesError(
            "There is no wall, door, label or other mark there. To clear terrain, paint it open."
        )
    _, part, key = min(near, key=lambda thing: (thing[0], thing[1].name, thing[2]))
    state.put(part, key, None)
    _finish_drawing(play, "Stairs are erased" if part is STAIRS else f"A {part.name} is erased")


def reveal(play: Play, *, hexes: tuple[Place, ...], seen: bool = True) -> None:
    """Paint fog clear, or paint it back. If fog was off, the first stroke turns it on."""
    state, places = play.state, _places(play.state, hexes)
    if map_state.board(state).fog == "off":
        state.update(BOARD, "", fog="painted")
        play.say("note", "Fog is now on, and lifts where it is painted clear.")
        if not seen:
            grid = scene(state).grid
            for row in range(1, grid.rows + 1):
                state.put(SEEN, str(row), WHOLE * grid.columns)
    if seen:
        map_state.mark(state, SEEN, places, WHOLE)
    else:
        fog.forget(state, places)
    fog.explore(state)
    play.title, play.outcome, play.secret = "Revealed" if seen else "Hidden", _count(places), True


def _finish_drawing(play: Play, title: str, outcome: str = "") -> None:
    """Mark the map as changed. The card is secret, as the players may not know of what is drawn."""
    map_state.restamp(play.state)
    play.title, play.outcome, play.secret = title, outcome, True


def _add(state: State, part: Part[T], value: T) -> None:
    if value in state.all(part).values():
        return  # Running a drawing cell again must not draw the same thing twice.
    number = max((int(key) for key in state.all(part) if key.isdigit()), default=0) + 1
    state.put(part, str(number), value)


def _places(state: State, hexes: tuple[Place, ...]) -> list[Hex]:
    if not hexes:
        raise RulesError("Say which hexes, as in '0812', '0813'.")
    return sorted(set(map(scene(state).grid.hex, hexes)))


def _count(hexes: list[Hex]) -> str:
    return "1 hex" if len(hexes) == 1 else f"{len(hexes)} hexes"


def distance_to_segment(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1.0, max(0.0, along))
    return math.dist(point, (a[0] + along * dx, a[1] + along * dy))


ACTIONS = named(
    paint, wall, door, set_door, swing, label, room, trap, light, stairs, erase, reveal, set_map, regrid
)
