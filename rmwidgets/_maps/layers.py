"""What lies on the map besides tokens. These are stored, in games and in saved maps."""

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
    """`picture` is the name under which its file is kept, and `size` the pixels that it is drawn over.

    `sight` is how many hexes the party can see. `stamp` changes whenever the hexes, a wall, a door, a
    label or the terrain does, so that whatever is worked out from those can be kept until then. A map is
    `unfogged` if the GM has turned the fog off, and not just left it so.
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
    """On "auto" there is none yet, and the start of an encounter decides."""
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
    """By letter."""
    rows = [{**row, "blocks_sight": bool(row["blocks_sight"])} for row in builtin_csv("terrain")]
    return {each.letter: each for each in msgspec.convert(rows, list[Terrain], strict=False)}


def stamp(*of: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(of, order="sorted"), digest_size=10).hexdigest()
