"""Changing the map: terrain, walls, doors, labels, fog and the grid itself."""

import math
from itertools import pairwise
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from rmwidgets._core import survey
from rmwidgets._core.board import (
    BOARD,
    DOORS,
    LABELS,
    MAX_SIGHT,
    SEEN,
    TERRAIN,
    WALLS,
    Door,
    Fog,
    Label,
    stamp,
    terrains,
)
from rmwidgets._core.checking import Name
from rmwidgets._core.errors import RulesError
from rmwidgets._core.grid import MAX_SIDE, Grid, Hex, Point
from rmwidgets._core.names import match
from rmwidgets._core.ruleset import named
from rmwidgets._core.scene import SCENE, TOKENS, Token, scene
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._maps.fitting import covering
from rmwidgets._systems.tokens import Place

T = TypeVar("T")


_Coordinate = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
_Spot = tuple[_Coordinate, _Coordinate]
_Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
_Length = Annotated[float, Meta(gt=0, le=1_000_000)]


def _restamp(play: Play) -> None:
    state = play.state
    state.update(BOARD, "", stamp=stamp(survey.board(state).stamp, state.changes()))
    # What the GM draws may be unknown to the players.
    play.secret = True


def _add(play: Play, part: Part[T], value: T) -> None:
    number = max((int(key) for key in play.state.all(part) if key.isdigit()), default=0) + 1
    play.state.put(part, str(number), value)
    _restamp(play)


def _count(hexes: set[Hex]) -> str:
    return "1 hex" if len(hexes) == 1 else f"{len(hexes)} hexes"


def paint(play: Play, *, terrain: Name, hexes: tuple[Place, ...]) -> None:
    letters = {"open": " "} | {kind.name: letter for letter, kind in terrains().items()}
    terrain, places = match(terrain, letters, "terrain"), set(map(scene(play.state).grid.hex, hexes))
    survey.mark(play.state, TERRAIN, sorted(places), letters[terrain])
    _restamp(play)
    play.title, play.outcome = f"Terrain: {terrain}", _count(places)


def wall(play: Play, *, points: tuple[_Spot, ...]) -> None:
    if len(set(points)) < 2:
        raise RulesError("A wall needs two different points.")
    _add(play, WALLS, points)
    play.title = "Wall"


def door(play: Play, *, points: tuple[_Spot, _Spot]) -> None:
    """A door drawn along a wall is cut into it."""
    start, end = points
    if start == end:
        raise RulesError("A door needs two different points.")
    state = play.state
    near = 0.2 * max(scene(state).grid.pitch)
    for key, line in list(state.all(WALLS).items()):
        for n, (a, b) in enumerate(pairwise(line)):
            (along_start, gap_start), (along_end, gap_end) = _beside(start, a, b), _beside(end, a, b)
            if max(gap_start, gap_end) <= near and along_start != along_end:
                first, second = (start, end) if along_start < along_end else (end, start)
                state.put(WALLS, key, None)
                for rest in ((*line[: n + 1], first), (second, *line[n + 1 :])):
                    if len(set(rest)) > 1:
                        _add(play, WALLS, rest)
                break
    _add(play, DOORS, Door(start, end))
    play.title = "Door"


def _beside(point: Point, a: Point, b: Point) -> tuple[float, float]:
    """How far along a segment its nearest spot to a point lies, from 0 to 1, and how far off that is."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1.0, max(0.0, along))
    return along, math.dist(point, (a[0] + along * dx, a[1] + along * dy))


def swing(play: Play, *, door: Name, open: bool | None = None) -> None:
    """Open or close a door; by default, whichever it is not."""
    door = match(door, play.state.all(DOORS), "door")
    opened = not play.state[DOORS, door].open if open is None else open
    play.state.update(DOORS, door, open=opened)
    _restamp(play)
    play.title = "A door opens" if opened else "A door closes"


def label(
    play: Play, *, text: Annotated[str, Meta(min_length=1, max_length=200)], at: _Spot, secret: bool = False
) -> None:
    _add(play, LABELS, Label(text, at, secret))
    play.title, play.outcome = "Label", text


def erase(play: Play, *, at: _Spot) -> None:
    """Take away the nearest label, door or wall."""
    state = play.state
    things: list[tuple[float, Part[Any], str]] = []
    things += [(math.dist(at, each.at) / 2, LABELS, key) for key, each in state.all(LABELS).items()]
    things += [(_beside(at, each.start, each.end)[1], DOORS, key) for key, each in state.all(DOORS).items()]
    things += [
        (_beside(at, a, b)[1], WALLS, key)
        for key, line in state.all(WALLS).items()
        for a, b in pairwise(line)
    ]
    near = [thing for thing in things if thing[0] <= 0.6 * max(scene(state).grid.pitch)]
    if not near:
        raise RulesError("There is no wall, door or label there. To clear terrain, paint it open.")
    _, part, key = min(near, key=lambda thing: thing[0])
    state.put(part, key, None)
    _restamp(play)
    play.title = f"A {part.name} is erased"


def reveal(play: Play, *, hexes: tuple[Place, ...], seen: bool = True) -> None:
    places = set(map(scene(play.state).grid.hex, hexes))
    survey.mark(play.state, SEEN, sorted(places), "#" if seen else " ")
    if survey.board(play.state).fog == "off":
        play.state.update(BOARD, "", fog="painted")
    play.title, play.outcome = "Revealed" if seen else "Hidden", _count(places)


def set_map(
    play: Play,
    *,
    scale: _Length | None = None,
    unit: Literal["ft", "m"] | None = None,
    pointy: bool | None = None,
    columns: _Side | None = None,
    rows: _Side | None = None,
    hex_pixels: _Length | None = None,
    grid: bool | None = None,
    labels: bool | None = None,
    fog: Fog | None = None,
    sight: Annotated[int, Meta(ge=1, le=MAX_SIGHT)] | None = None,
) -> None:
    state = play.state
    board, old = survey.board(state), scene(state).grid
    pointy = old.pointy if pointy is None else pointy
    width = hex_pixels or old.hex_pixels
    if board.size is None:
        new = Grid.blank(columns or old.columns, rows or old.rows, pointy=pointy)
    elif columns or rows:
        raise RulesError("The picture decides how many hexes there are. Set hex_pixels instead.")
    elif pointy == old.pointy and abs(width - old.hex_pixels) < 0.01:
        new = old
    else:
        new = covering(board.size, width=width, pointy=pointy)
    _regrid(play, replace(new, scale=scale or old.scale, unit=unit or old.unit))
    shown = {"show_grid": grid, "show_labels": labels, "fog": fog, "sight": sight}
    state.update(BOARD, "", **{field: value for field, value in shown.items() if value is not None})
    _restamp(play)
    play.title = "Grid and fog"


def regrid(play: Play, *, grid: Grid) -> None:
    old = scene(play.state).grid
    _regrid(play, replace(grid, scale=old.scale, unit=old.unit))
    play.state.update(BOARD, "", show_grid=True)
    _restamp(play)
    play.title, play.outcome = (
        "Grid fitted",
        f"{grid.columns} × {grid.rows}, {'pointy' if grid.pointy else 'flat'}",
    )


def _regrid(play: Play, new: Grid) -> None:
    """Tokens, terrain and fog stay where they are on the picture, or on a blank sheet, on their hexes."""
    state = play.state
    old = scene(state).grid
    state.update(SCENE, "", grid=new)
    if replace(new, scale=None, unit="ft") == replace(old, scale=None, unit="ft"):
        return
    pictured = survey.board(state).size is not None
    for name, token in list(state.all(TOKENS).items()):
        place = new.hex_at(old.center(token.hex)) if pictured else token.hex
        state.put(TOKENS, name, Token(place, token.facing) if place in new else None)
    for part in (TERRAIN, SEEN):
        _carry_over(state, part, old, new, pictured=pictured)


def _carry_over(state: State, part: Part[str], old: Grid, new: Grid, *, pictured: bool) -> None:
    letters = survey.marked(state.all(part))
    if not letters:
        return
    for key in list(state.all(part)):
        state.put(part, key, None)
    for row in range(1, new.rows + 1):
        places = [(column, row) for column in range(1, new.columns + 1)]
        sources = [old.hex_at(new.center(place)) for place in places] if pictured else places
        state.put(part, str(row), "".join(letters.get(source, " ") for source in sources).rstrip())


ACTIONS = named(paint, wall, door, swing, label, erase, reveal, set_map, regrid)
