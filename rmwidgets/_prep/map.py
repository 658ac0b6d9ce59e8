"""`Map`: a hex map that can be measured, drawn on, loaded and saved."""

import os
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from numbers import Integral
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple, Protocol

from msgspec import Struct

from rmwidgets import _cells
from rmwidgets._core.cards import plural
from rmwidgets._core.errors import NeedsConfirming, RulesError
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode, Play
from rmwidgets._core.validation import check, plain
from rmwidgets._files.paths import path_of
from rmwidgets._maps import layers, map_state
from rmwidgets._maps.files import grid_fitting, loading
from rmwidgets._maps.grid import MAX_SIDE, Grid, Point, Side
from rmwidgets._maps.layers import DOORS, WALLS, Plan, Population, in_order
from rmwidgets._maps.pictures import rendering
from rmwidgets._maps.scene import scene
from rmwidgets._prep.keying import Keying, Place
from rmwidgets._prep.saving import Held, Saver, tell
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared import tokens
from rmwidgets._tables.library import TableLibrary
from rmwidgets._views import static_html


class _Doorway(NamedTuple):
    start: Point
    end: Point
    open: bool


class Door(_Doorway):
    """It unpacks as its ends and whether it is open."""

    locked: bool
    stuck: bool
    secret: bool
    window: bool


class Editor(Protocol):
    """What a map needs of the editor that its widgets share, which saves their clicks."""

    @property
    def author(self) -> str: ...
    def draw(self, request: Request) -> None: ...
    def saved(self, path: Path) -> None: ...


def apply_drawing(state: State, request: Request) -> State:
    """The state after one drawing action. These are the same in every system, and roll no dice."""
    play = Play(ruleset("rmss"), state, TableLibrary(), request, mode=Mode.CELL, random=Random())
    play.run()
    return play.state


class Map(Keying):
    """A grid of hexes, blank or over a picture. It draws itself; `HexMap(map)` edits it with the mouse.

    A hex is "0812" or (8, 12): column, then row, counted from 1. A point is (x, y) in hex widths from the
    top left corner, which on a Universal VTT map are its squares.

    Args:
        columns: How many hexes across.
        rows: How many hexes down.
        **options: Any of those of `set`.

    Example:
        >>> cellar = Map(20, 20)
        >>> cellar.wall((0, 2), (5, 2))
        >>> cellar.distance("0101", (1, 4)), cellar.sees("0101", (1, 4))
        (3, False)
    """

    __module__ = "rmwidgets"

    def __init__(self, columns: int, rows: int, **options: Any) -> None:
        self._state = State()
        self._bytes: bytes | None = None
        self._notes: tuple[str, ...] = ()
        self._editor: Editor | None = None
        self._cell = _cells.acting()
        self._loaded_from: Path | None = None
        self._saver = Saver()
        size = check({"columns": columns, "rows": rows}, _SizeArgs, "Map")
        self._do("set_map", columns=size.columns, rows=size.rows, **options)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Map":
        """Read a Universal VTT file, a PNG, JPEG or WebP picture, or a map that `save` wrote."""
        loaded, new = loading.load(path_of(path)), Map(1, 1)
        map_state.put_plan(new._state, loaded.plan)
        new._bytes, new._notes = loaded.picture, loaded.notes
        new._loaded_from = path_of(path).resolve()
        new._saver.loaded = Held(loading.version(loaded.plan), loaded.source)
        return new

    def save(self, path: str | os.PathLike[str], *, replace: bool = False) -> None:
        """Write the map, picture and all, to one file. The customary suffix is .rmmap.

        What the file held is kept in `backups/`. If that is work from clicks or from play which this map has
        never seen, the file is left as it is, unless you give `replace=True`.
        """
        file, plan, saver = path_of(path).absolute(), self._plan, self._saver
        saver.author = self._editor.author if self._editor else saver.author
        old, version = loading.saved_at(file), loading.version(plan)
        held = old and Held(loading.version(old.plan), old.source)
        try:
            if not replace:
                saver.check(file, held, version, richer=bool(old and old.plan.is_drawn_on > plan.is_drawn_on))
        except NeedsConfirming as refusal:
            tell("Not saved", str(refusal))
            return
        write = partial(loading.save, file, plan, self._picture, saver.source(version))
        if remark := saver.write(file, write, held, version):
            tell("Saved", remark)
        if self._editor:
            self._editor.saved(file.resolve())

    # GameMap overrides these four.

    def _now(self) -> State:
        return self._state

    @property
    def _picture(self) -> bytes | None:
        return self._bytes

    def _markers(self) -> list[rendering.Marker]:
        return []

    def _do(self, do: str, /, **args: Any) -> None:
        given = {name: value for name, value in args.items() if value is not None}
        request = Request(do, plain(given))
        if self._editor:
            self._editor.draw(request)
        else:
            self._state = apply_drawing(self._state, request)

    # Looking

    @property
    def _plan(self) -> Plan:
        return map_state.plan(self._now())

    @property
    def _grid(self) -> Grid:
        return scene(self._now()).grid

    @property
    def columns(self) -> int:
        return self._grid.columns

    @property
    def rows(self) -> int:
        return self._grid.rows

    @property
    def walls(self) -> tuple[tuple[Point, Point], ...]:
        """Each straight stretch of wall, as its two ends."""
        walls = self._now().all(WALLS)
        lines = (map(self._in_hexes, walls[key]) for key in in_order(walls))
        return tuple((a, b) for line in lines for a, b in pairwise(line) if a != b)

    @property
    def doors(self) -> tuple[Door, ...]:
        """Each has a `start` and an `end`, and may be `open`, `locked`, `stuck`, `secret` or a `window`."""
        doors = self._now().all(DOORS)
        return tuple(self._as_shown(doors[key]) for key in in_order(doors))

    def _as_shown(self, door: layers.Door) -> Door:
        shown = Door(self._in_hexes(door.start), self._in_hexes(door.end), door.open)
        shown.locked, shown.stuck, shown.secret, shown.window = (
            door.locked,
            door.stuck,
            door.secret,
            door.window,
        )
        return shown

    def distance(self, a: Place, b: Place) -> int:
        """In hexes, as the crow flies."""
        grid = self._grid
        return grid.distance(grid.hex(a), grid.hex(b))

    def sees(self, a: Place, b: Place) -> bool:
        """Whether there is a line of sight between two hexes."""
        return map_state.ground(self._now()).sees(self._grid.hex(a), self._grid.hex(b))

    def cost(self, a: Place, b: Place) -> int | None:
        """The cheapest walk between two hexes, in hexes of open ground. None if there is no way."""
        route = map_state.ground(self._now()).path(self._grid.hex(a), self._grid.hex(b))
        return route.cost if route else None

    # Drawing

    def set(
        self,
        *,
        scale: float | None = None,
        unit: Literal["ft", "m", "mi"] | None = None,
        pointy: bool | None = None,
        columns: int | None = None,
        rows: int | None = None,
        hex_pixels: float | None = None,
        grid: bool | None = None,
        labels: bool | None = None,
        fog: Literal["auto", "off", "sight", "painted"] | None = None,
        sight: int | None = None,
        dark: bool | None = None,
        population: Population | None = None,
    ) -> None:
        """Change the grid or the fog. What is not given stays.

        Args:
            scale: The width of a hex in `unit`. By default 5 ft, or 1 m in RuneQuest.
            unit: "ft" or "m"; or "mi", which makes it a map for journeys.
            pointy: Whether hexes have a corner at the top.
            columns: The width of a blank map.
            rows: Its height.
            hex_pixels: The width of a hex on a picture.
            grid: Whether the hexes are drawn.
            labels: Whether their numbers are.
            fog: What the players' screen hides: nothing, what the party has not had in "sight", or
                what has not been "painted" clear. On "auto", the default, an encounter starts under fog
                if its map has walls or the last map had fog.
            sight: How many hexes the party can see, 30 by default.
            dark: Whether it is dark wherever no light falls.
            population: For a journey's encounter rolls: dense, moderate, light, sparse or waste.
        """
        shape = {"scale": scale, "unit": unit, "pointy": pointy, "columns": columns, "rows": rows}
        self._do(
            "set_map",
            **shape,
            hex_pixels=hex_pixels,
            grid=grid,
            labels=labels,
            fog=fog,
            sight=sight,
            dark=dark,
            population=population,
        )

    def fit(self, a: Sequence[float], b: Sequence[float], *, hexes: Sequence[Place] | None = None) -> None:
        """Fit the grid to printed hexes, from the centers of two in pixels, and their numbers if known."""
        self._do("regrid", grid=fitted_grid(self._now(), self._picture, {"points": [a, b], "hexes": hexes}))

    def paint(self, terrain: str, *hexes: Place) -> None:
        """Make hexes road, rough, brush, trees, rubble, shallows, deep water, pit, rock, or open again.

        A map in miles has road, forest, hills, jungle, swamp, desert, mountains, tundra, coast, river, sea,
        town, ruins and caves.
        """
        self._do("paint", terrain=terrain, hexes=hexes)

    def wall(self, *points: Sequence[float] | str) -> None:
        """Draw a wall through two or more points."""
        self._do("wall", points=[self._in_pixels(point) for point in points])

    def door(
        self,
        start: Sequence[float] | str,
        end: Sequence[float] | str,
        *,
        locked: bool | None = None,
        stuck: bool | None = None,
        secret: bool | None = None,
        window: bool | None = None,
        difficulty: str | None = None,
        key: str | None = None,
    ) -> None:
        """Draw a closed door. One that lies along a wall is cut into it.

        Args:
            start: One end.
            end: The other.
            locked: It must be picked, forced or unlocked.
            stuck: It must be forced.
            secret: It is a wall to the players until a search finds it.
            window: It is seen through, and never opens.
            difficulty: How hard it is to find, pick or force, from "routine" to "absurd".
            key: The name of the thing that unlocks it.
        """
        kind = {"locked": locked, "stuck": stuck, "secret": secret, "window": window}
        self._do(
            "door",
            points=[self._in_pixels(start), self._in_pixels(end)],
            **kind,
            difficulty=difficulty,
            key=key,
        )

    def set_door(self, index: int, **options: Any) -> None:
        """Change one of `doors` by the options of `door`, as in `set_door(2, locked=True)`. The rest stay."""
        self._do("set_door", door=self._door_key(index), **options)

    def open_door(self, index: int, *, open: bool = True) -> None:
        """Open one of `doors`, or with `open=False`, close it."""
        self._do("swing", door=self._door_key(index), open=open)

    def _door_key(self, index: int) -> str:
        keys = in_order(self._now().all(DOORS))
        if not isinstance(index, Integral) or index not in range(-len(keys), len(keys)):
            raise RulesError(f"There is no door {index!r}: the map has {len(keys)}, counted from 0.")
        return keys[int(index)]

    def label(self, text: str, at: Place, *, secret: bool = False) -> None:
        """Write on a hex. The players never see a secret label."""
        self._do("label", text=text, at=self._center(at), secret=secret)

    def erase(self, point: Sequence[float] | str) -> None:
        """Take away the wall, door, label, room, trap, light or stairs nearest to a point."""
        self._do("erase", at=self._in_pixels(point))

    def reveal(self, *hexes: Place, seen: bool = True) -> None:
        """Lift the fog from hexes, or with `seen=False`, bring it back. Either turns fog on."""
        self._do("reveal", hexes=hexes, seen=seen)

    def _in_hexes(self, point: Point) -> Point:
        width = self._grid.hex_pixels
        return round(point[0] / width, 4), round(point[1] / width, 4)

    def _in_pixels(self, point: Sequence[float] | str) -> Point:
        if isinstance(point, str):
            return self._grid.center(self._grid.hex(point))
        x, y = check({"point": point}, _PointArg, "Map").point
        return x * self._grid.hex_pixels, y * self._grid.hex_pixels

    def __repr__(self) -> str:
        counts = f"{plural(len(self.walls), 'wall')}, {plural(len(self.doors), 'door')}"
        return " ".join([f"Map of {self.columns} × {self.rows} hexes, {counts}.", *self._notes])

    def _repr_html_(self) -> str:
        image = rendering.still(self._plan, self._picture, self._markers())
        return static_html.picture_html(rendering.data_url(image), repr(self))


class _SizeArgs(Struct):
    columns: Side
    rows: Side


class _PointArg(Struct):
    point: Point


class _FitArgs(Struct):
    points: tuple[Point, Point]
    hexes: tuple[tokens.Place, tokens.Place] | None = None


def fitted_grid(state: State, picture: bytes | None, clicks: dict[str, Any]) -> Grid:
    """The grid that fits two clicked hex centers on a map's picture."""
    size, given = map_state.board(state).size, check(clicks, _FitArgs, "fit")
    if size is None:
        raise RulesError("This map has no picture to fit a grid to.")
    number = Grid(MAX_SIDE, MAX_SIDE).hex
    hexes = (number(given.hexes[0]), number(given.hexes[1])) if given.hexes else None
    return grid_fitting.fit(size, picture, *given.points, hexes)
