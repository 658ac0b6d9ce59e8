"""The map's stored layers: its settings, what is drawn and keyed on it, its terrain and its fog."""

import hashlib
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from rmwidgets._core.difficulty import Difficulty
from rmwidgets._core.names import match
from rmwidgets._core.state import Part
from rmwidgets._core.validation import Name, Number, Words
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._maps.grid import Grid, Point

MAX_SIGHT = 100

Fog = Literal["off", "sight", "painted"]
Population = Literal["dense", "moderate", "light", "sparse", "waste"]
TrapStatus = Literal["hidden", "found", "disarmed", "sprung"]
Feet = Annotated[float, Meta(gt=0, le=10_000)]


class Board(Struct, frozen=True, omit_defaults=True):
    """The map's picture and settings. `picture` is its file's stored name, and `size` is in pixels.

    `sight` is how many hexes the party can see. `stamp` changes with the grid and all that is drawn, and is
    the key for caches of them. `unfogged` means that the GM has turned the fog off.
    """

    picture: str = ""
    size: Point | None = None
    show_grid: bool = True
    show_labels: bool = False
    fog: Fog = "off"
    sight: Annotated[int, Meta(ge=1, le=MAX_SIGHT)] = 30
    stamp: str = ""
    unfogged: bool = False
    dark: bool = False
    population: Population = "light"


def fog_setting(board: Board) -> str:
    """The fog as the GM sets it. "auto" means that there is none yet, and an encounter's start decides."""
    return "auto" if board.fog == "off" and not board.unfogged else board.fog


class Door(Struct, frozen=True, omit_defaults=True):
    """`difficulty` is that of finding, picking or forcing it. Whoever carries the `key` can unlock it."""

    start: Point
    end: Point
    open: bool = False
    locked: bool = False
    stuck: bool = False
    secret: bool = False
    window: bool = False
    difficulty: Difficulty = "medium"
    key: Annotated[str, Meta(max_length=100)] = ""

    @property
    def middle(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    @property
    def barred(self) -> str:
        """Why it does not open at a push, or a blank if it does."""
        causes = {"a window": self.window, "secret": self.secret, "locked": self.locked, "stuck": self.stuck}
        return "" if self.open else next((cause for cause, holds in causes.items() if holds), "")


class Room(Struct, frozen=True, omit_defaults=True):
    """A keyed place. It takes its shape from the walls round `at`. With `dark` None, it is as the map is."""

    name: Name
    at: Point
    text: Words = ""
    secret: Words = ""
    dark: bool | None = None


class Trap(Struct, frozen=True, omit_defaults=True):
    """`what`, `ob` and `effects` are as for a hazard. `difficulty` is that of finding or disarming it."""

    name: Name
    at: Point
    what: Words = ""
    ob: Number = 0
    effects: Words = ""
    difficulty: Difficulty = "medium"
    status: TrapStatus = "hidden"

    @property
    def armed(self) -> bool:
        return self.status in ("hidden", "found")


class Light(Struct, frozen=True, omit_defaults=True):
    at: Point
    feet: Feet = 20


class Stairs(Struct, frozen=True, omit_defaults=True):
    """A way `to` the encounter of that name, where the party will `arrive` on that hex."""

    to: Name
    at: Point
    arrive: Annotated[str, Meta(max_length=10)] = ""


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
ROOMS = Part("room", Room, personal=False)
TRAPS = Part("trap", Trap, personal=False)
LIGHTS = Part("light", Light, personal=False)
STAIRS = Part("stairs", Stairs, personal=False)
SEEN = Part("seen", str, "", personal=False)
"""By row number, like the terrain: `WHOLE` or `GLIMPSED` for each hex that the players have seen."""
WHOLE, GLIMPSED = "#", "+"
Shape = Annotated[str, Meta(pattern=r"^(MULTI)?POLYGON [-0-9., ()]+$")]
EXPLORED = Part("explored", str, "", personal=False)
"""Just what the party has had in sight, as well-known text. It is in tiles, so that a move rewrites few."""

LAYERS: dict[str, Part[Any]] = {
    "walls": WALLS,
    "doors": DOORS,
    "labels": LABELS,
    "terrain": TERRAIN,
    "seen": SEEN,
    "rooms": ROOMS,
    "traps": TRAPS,
    "lights": LIGHTS,
    "stairs": STAIRS,
    "explored": EXPLORED,
}
"""The part that holds each field of a `Plan`."""
MARKS: tuple[Part[Any], ...] = (LABELS, ROOMS, TRAPS, LIGHTS, STAIRS)
"""The layers whose things each lie `at` one point."""


class Plan(Struct, frozen=True, omit_defaults=True):
    """A whole map but for its picture's bytes. Walls, doors and marks are keyed by "1", "2" and so on."""

    grid: Grid = Grid()
    board: Board = Board()
    walls: dict[str, Wall] = {}
    doors: dict[str, Door] = {}
    labels: dict[str, Label] = {}
    terrain: dict[str, str] = {}
    seen: dict[str, str] = {}
    rooms: dict[str, Room] = {}
    traps: dict[str, Trap] = {}
    lights: dict[str, Light] = {}
    stairs: dict[str, Stairs] = {}
    explored: dict[str, Shape] = {}

    @property
    def is_drawn_on(self) -> bool:
        return any(getattr(self, field) for field, part in LAYERS.items() if part not in (SEEN, EXPLORED))

    @property
    def size(self) -> Point:
        return self.board.size or self.grid.extent


class Terrain(Struct, frozen=True):
    """`cost` multiplies the distance into a hex; 0 cannot be entered. `cover` is for whoever stands in it.

    It is painted on `maps` for "battle", "overland" or "both". A journey crosses it as the travel chart's
    `going`, or not at all, and meets creatures of its `habitat`. `scatter` is what a fight in it is among.
    It is drawn as a patch `spread` hexes wide, which also lies `under` the terrains with those letters.
    """

    name: str
    letter: str
    cost: int
    blocks_sight: bool
    cover: str
    maps: str
    going: str
    habitat: str
    scatter: str
    color: str = ""
    edge: str = ""
    spread: float = 1
    under: str = ""


OPEN = Terrain("open", " ", 1, False, "", "both", "open", "plains", "brush 6; trees 1; rough 2")


@cache
def terrains() -> dict[str, Terrain]:
    """The kinds of terrain, by letter."""
    rows = [{**row, "blocks_sight": bool(row["blocks_sight"])} for row in builtin_csv("terrain")]
    return {each.letter: each for each in msgspec.convert(rows, list[Terrain], strict=False)}


def terrains_for(*, overland: bool) -> list[Terrain]:
    """The kinds that can be painted on such a map."""
    return [each for each in terrains().values() if each.maps != ("battle" if overland else "overland")]


def terrain_named(name: str, *, overland: bool) -> Terrain:
    """Overland, the travel chart's word for a terrain will do as well as the bestiary's."""
    kinds = (OPEN, *terrains_for(overland=overland))
    others = {word: each for each in kinds[::-1] for word in (each.habitat, each.going) if word and overland}
    known = others | {each.name: each for each in kinds}
    return known[match(name, known, "terrain")]


def in_order(things: Iterable[str]) -> list[str]:
    """Keys that are numbers, in numerical order."""
    return sorted(things, key=lambda key: (len(key), key))


def stamp(*of: object) -> str:
    """A short hash of some values, which changes when they do."""
    return hashlib.blake2b(msgspec.json.encode(of, order="sorted"), digest_size=10).hexdigest()
