"""Drawing on the map: terrain, walls, doors, labels and fog."""

import math
from itertools import pairwise
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._core.ruleset import named
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Words
from rmwidgets._maps import map_state
from rmwidgets._maps.geometry import doorways
from rmwidgets._maps.grid import Hex, Point
from rmwidgets._maps.layers import BOARD, DOORS, LABELS, SEEN, TERRAIN, WALLS, Door, Label, terrains
from rmwidgets._maps.scene import scene
from rmwidgets._systems.shared.map_settings import regrid, set_map
from rmwidgets._systems.shared.tokens import Place

T = TypeVar("T")

_Coordinate = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
_Spot = tuple[_Coordinate, _Coordinate]
_Text = Annotated[str, Meta(max_length=200, pattern=r"\S")]

# In hex widths.
_DOOR_LEEWAY = 0.2
_ERASER = 0.6


def paint(play: Play, *, terrain: Name, hexes: tuple[Place, ...]) -> None:
    letters = {"open": " "} | {kind.name: letter for letter, kind in terrains().items()}
    terrain, places = match(terrain, letters, "terrain"), _places(play.state, hexes)
    map_state.mark(play.state, TERRAIN, places, letters[terrain])
    _finish_drawing(play, f"Terrain: {terrain}", _count(places))


def wall(play: Play, *, points: tuple[_Spot, ...]) -> None:
    if len(set(points)) < 2:
        raise RulesError("A wall needs two different points.")
    _add(play.state, WALLS, points)
    _finish_drawing(play, "Wall")


def door(play: Play, *, points: tuple[_Spot, _Spot]) -> None:
    """A door drawn along a wall is cut into it."""
    if math.dist(*points) < 0.01:
        raise RulesError("A door needs two different points.")
    state, new = play.state, Door(*points)
    for key, line in sorted(state.all(WALLS).items()):
        pieces = doorways.cut(line, new, _DOOR_LEEWAY * scene(state).grid.hex_pixels)
        state.put(WALLS, key, pieces[0] if pieces else None)
        for piece in pieces[1:]:
            _add(state, WALLS, piece)
    _add(state, DOORS, new)
    _finish_drawing(play, "Door")


def swing(play: Play, *, door: Name, open: bool | None = None, by: Words = "") -> None:
    """Open or close a door; by default, whichever it is not."""
    door = match(door, play.state.all(DOORS), "door")
    opened = not play.state[DOORS, door].open if open is None else open
    play.state.update(DOORS, door, open=opened)
    verb = "opens" if opened else "closes"
    _finish_drawing(play, f"{play.name(by)} {verb} a door" if by else f"A door {verb}")


def label(play: Play, *, text: _Text, at: _Spot, secret: bool = False) -> None:
    _add(play.state, LABELS, Label(text, at, secret))
    _finish_drawing(play, "Label", text)


def erase(play: Play, *, at: _Spot) -> None:
    """Take away the nearest label, door or wall. A label is wide, so it counts as twice as near."""
    state = play.state
    things: list[tuple[float, Part[Any], str]] = [
        *((math.dist(at, each.at) / 2, LABELS, key) for key, each in state.all(LABELS).items()),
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
        raise RulesError("There is no wall, door or label there. To clear terrain, paint it open.")
    _, part, key = min(near, key=lambda thing: (thing[0], thing[1].name, thing[2]))
    state.put(part, key, None)
    _finish_drawing(play, f"A {part.name} is erased")


def reveal(play: Play, *, hexes: tuple[Place, ...], seen: bool = True) -> None:
    """Paint fog clear, or paint it back. If fog was off, the first stroke turns it on."""
    state, places = play.state, _places(play.state, hexes)
    if map_state.board(state).fog == "off":
        state.update(BOARD, "", fog="painted")
        play.say("note", "Fog is now on, and lifts where it is painted clear.")
        if not seen:
            grid = scene(state).grid
            for row in range(1, grid.rows + 1):
                state.put(SEEN, str(row), "#" * grid.columns)
    map_state.mark(state, SEEN, places, "#" if seen else " ")
    map_state.explore(state)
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


ACTIONS = named(paint, wall, door, swing, label, erase, reveal, set_map, regrid)
