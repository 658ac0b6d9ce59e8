"""Reading Universal VTT maps, as Dungeondraft, Dungeon Alchemist and Arkenforge export them."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._maps.files import images
from rmwidgets._maps.files.checks import Unreadable, convert, decode_base64
from rmwidgets._maps.files.grid_fitting import LINE_SPACING, lattice
from rmwidgets._maps.geometry import wall_gaps
from rmwidgets._maps.grid import Point
from rmwidgets._maps.layers import Board, Door, Light, Plan, Wall

T = TypeVar("T")

KEYS = {"resolution", "line_of_sight", "portals"}

_FEET = 5.0
_GLOOM = 0x60
"""Ambient light with no color brighter than this is taken for darkness."""
_GAP = 0.21
"""In squares: a gap of a foot or less is taken for a drawing error, and is sealed."""

_Squares = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
_Length = Annotated[float, Meta(ge=0.1, le=10_000)]


class _Origin(Struct, frozen=True):
    x: _Squares = 0
    y: _Squares = 0


class _Corner(Struct):
    x: _Squares
    y: _Squares


class _MapSize(Struct):
    x: _Length
    y: _Length


class _Resolution(Struct):
    map_origin: _Origin | None = None
    map_size: _MapSize | None = None
    pixels_per_grid: _Length | None = None


class _Portal(Struct):
    bounds: list[_Corner] | None = None
    closed: bool | None = None


class _Light(Struct):
    position: _Corner | None = None
    range: Annotated[float, Meta(ge=0, le=10_000)] = 0


class _Environment(Struct):
    """`ambient_light` is a color, as AARRGGBB."""

    ambient_light: str | None = None

    @property
    def is_dark(self) -> bool:
        color = (self.ambient_light or "")[-6:]
        return re.fullmatch("[0-9a-fA-F]{6}", color) is not None and max(bytes.fromhex(color)) < _GLOOM


class _Export(Struct):
    """Formats 0.2, 0.3 and 1 differ only in which of these they have."""

    resolution: _Resolution | None = None
    line_of_sight: list[list[_Corner]] | None = None
    objects_line_of_sight: list[list[_Corner]] | None = None
    portals: list[_Portal] | None = None
    lights: list[_Light] | None = None
    environment: _Environment | None = None
    image: str | None = None


def read(document: dict[str, Any]) -> tuple[Plan, bytes | None, list[str]]:
    export = convert(document, _Export)
    resolution = export.resolution or _Resolution()
    picture = images.for_browser(decode_base64(export.image)) if export.image else None
    size, square = _pixel_sizes(resolution, picture.size if picture else None)
    origin = resolution.map_origin or _Origin()

    def pixels(corner: _Corner) -> Point:
        return _rounded((corner.x - origin.x) * square[0], (corner.y - origin.y) * square[1])

    lines = [*(export.line_of_sight or ()), *(export.objects_line_of_sight or ())]
    walls = [wall for line in lines for wall in _clip_line(map(pixels, line), size)]
    portals = export.portals or []
    doors = [
        Door(pixels(portal.bounds[0]), pixels(portal.bounds[-1]), open=portal.closed is False)
        for portal in portals
        if portal.bounds
    ]

    shown = _numbered(door for door in doors if _clip_segment(door.start, door.end, size))
    barriers = [*walls, *((door.start, door.end) for door in shown.values())]
    seals = wall_gaps.seals(barriers, _GAP * min(square))

    # The hexes are shifted a quarter of a square down, so that no center lies on a wall along the squares.
    pitch = (square[0] * LINE_SPACING, square[1])
    try:
        grid = lattice(size, pitch, through=(pitch[0] / 3, pitch[1] / 4))
    except RulesError as error:
        raise Unreadable(f"it has too many squares. {error}".rstrip(".")) from None
    all_walls = _numbered([*walls, *(seals or ())])
    lamps = (
        Light(pixels(each.position), min(10_000, _FEET * each.range))
        for each in export.lights or ()
        if each.position and each.range
    )
    lights = _numbered(each for each in lamps if _on_picture(each.at, size))
    board = Board(size=size, dark=(export.environment or _Environment()).is_dark)
    plan = Plan(replace(grid, scale=_FEET, unit="ft"), board, all_walls, shown, lights=lights)

    notes = ["The file gives no scale, so 5 ft a square is assumed. A hex is one square wide."]
    notes += picture.notes if picture else ["The file has no picture."]
    if board.dark:
        notes.append(
            "Its ambient light is dim, so it is dark beyond its lights. To light it all, set dark=False."
        )
    elif lights:
        notes.append(f"Its lights, {len(lights)} in all, count only where you make it dark.")
    if any(lines) and not walls:
        notes.append("All of the file's walls lie outside its picture.")
    elif outside := sum(not all(_on_picture(pixels(corner), size) for corner in line) for line in lines):
        notes.append(f"Walls that lie partly or wholly outside the picture, and end at its edge: {outside}.")
    if len(shown) < len(doors):
        notes.append(f"Doors left out for lying outside the picture: {len(doors) - len(shown)}.")
    if seals is None:
        notes.append("The walls are too crowded to be searched for gaps.")
    elif seals:
        notes.append(f"Gaps in the walls that were sealed, being too narrow to pass: {len(seals)}.")
    if opened := [door for door in shown.values() if door.open]:
        places = ", ".join(_square_of(door, square) for door in opened[:20]) + ", …" * (len(opened) > 20)
        notes.append(
            f"The file does not tell a window from an open door, and these are open doors: {places} "
            "(squares across and down). Mark any that is a window, with the Door tool or set_door."
        )
    if len(doors) < len(portals):
        notes.append(f"Doors left out for having no bounds: {len(portals) - len(doors)}.")
    return plan, picture.data if picture else None, notes


def _on_picture(point: Point, size: Point) -> bool:
    return 0 <= point[0] <= size[0] and 0 <= point[1] <= size[1]


def _square_of(door: Door, square: Point) -> str:
    x, y = ((a + b) / 2 / side for a, b, side in zip(door.start, door.end, square, strict=True))
    return f"({round(x, 1):g}, {round(y, 1):g})"


def _pixel_sizes(resolution: _Resolution, picture: Point | None) -> tuple[Point, Point]:
    """The sizes of the map and of one square. A picture that was resized after export still spans the map."""
    squares, side = resolution.map_size, resolution.pixels_per_grid
    if picture and squares:
        return picture, (picture[0] / squares.x, picture[1] / squares.y)
    if picture and side:
        return picture, (side, side)
    if squares:
        side = side or 100
        return (squares.x * side, squares.y * side), (side, side)
    raise Unreadable("it does not give the map's size (resolution.map_size)")


def _clip_line(line: Iterable[Point], size: Point) -> Iterator[Wall]:
    """The parts of a line that lie on the picture. A cropped export still has the whole building's walls."""
    piece: list[Point] = []
    for segment in pairwise(line):
        if part := _clip_segment(*segment, size):
            if piece and piece[-1] != part[0]:
                yield tuple(piece)
                piece = []
            piece += part[1:] if piece else part
    if piece:
        yield tuple(piece)


def _clip_segment(start: Point, end: Point, size: Point) -> tuple[Point, Point] | None:
    """The part of a segment on the picture, by Liang and Barsky's method. It may be a single point."""
    enters, leaves = 0.0, 1.0
    for a, b, limit in zip(start, end, size, strict=True):
        if max(a, b) < 0 or min(a, b) > limit:
            return None
        if a != b:
            first, last = sorted((a / (a - b), (a - limit) / (a - b)))
            enters, leaves = max(enters, first), min(leaves, last)
    if enters > leaves or start == end:
        return None
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    return _rounded(x + enters * dx, y + enters * dy), _rounded(x + leaves * dx, y + leaves * dy)


def _rounded(x: float, y: float) -> Point:
    return round(x, 2), round(y, 2)


def _numbered(things: Iterable[T]) -> dict[str, T]:
    return {str(number): thing for number, thing in enumerate(things, 1)}
