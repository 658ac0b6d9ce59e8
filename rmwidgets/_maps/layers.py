"""The map's stored layers: its settings, walls, doors, labels, terrain and fog."""

import hashlib
from functools import cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from rmwidgets._core.state import Part
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._maps.grid import Grid, Point

MAX_SIGHT = 100

Fog = Literal["off", "sight", "painted"]


class Board(Struct, frozen=True, omit_defaults=True):
    """The map's picture and settings. `picture` is its file's stored name, and `size` is in pixels.

    `sight` is how many hexes the party can see. `stamp` changes with the grid, walls, doors, labels and
    terrain, and is the key for caches of them. `unfogged` means that the GM has turned the fog off.
    """

    picture: str = ""
    size: Point | None = None
    show_grid: bool = True
    show_labels: bool = False
    fog: Fog = "off"
    sight: Annotated[int, Meta(ge=1, le=MAX_SIGHT)] = 30
    stamp: str = ""
    unfogged: bool = False


def fog_setting(board: Board) -> str:
    """The fog as the GM sets it. "auto" means that there is none yet, and an encounter's start decides."""
    return "auto" if board.fog == "off" and not board.unfogged else board.fog


class Door(Struct, frozen=True, omit_defaults=True):
    start: Point
    end: Point
    open: bool = False


class Label(Struct, frozen=True, omit_defaults=True):
    text: Annotated[str, Meta(max_length=200)]
    at: Point
    secret: bool = False


Wall = tuple[Point, ...]

BOARD = Part("board", Board, Board(), personal=False)
WALLS = Part("wall", Wall, personal=False)
DOORS = Part("door", Door, personal=False)
LABELS = Part("label", Label, personal=False)
TERRAIN = Part("terrain", str, "", personal=False)
"""By row number: a terrain's letter for each column, or a space. Trailing spaces are left off."""
SEEN = Part("seen", str, "", personal=False)
"""By row number, like the terrain: "#" for each hex that the players have seen."""


class Plan(Struct, frozen=True, omit_defaults=True):
    """A whole map but for its picture's bytes. Walls, doors and labels are keyed by "1", "2" and so on."""

    grid: Grid = Grid()
    board: Board = Board()
    walls: dict[str, Wall] = {}
    doors: dict[str, Door] = {}
    labels: dict[str, Label] = {}
    terrain: dict[str, str] = {}
    seen: dict[str, str] = {}


class Terrain(Struct, frozen=True):
    """`cost` multiplies the distance into a hex; 0 cannot be entered. `cover` is for whoever stands in it."""

    name: str
    letter: str
    cost: int
    blocks_sight: bool
    cover: str
    color: str
    mark: str


@cache
def terrains() -> dict[str, Terrain]:
    """The kinds of terrain, by letter."""
    rows = [{**row, "blocks_sight": bool(row["blocks_sight"])} for row in builtin_csv("terrain")]
    return {each.letter: each for each in msgspec.convert(rows, list[Terrain], strict=False)}


def stamp(*of: object) -> str:
    """A short hash of some values, which changes when they do."""
    return hashlib.blake2b(msgspec.json.encode(of, order="sorted"), digest_size=10).hexdigest()
