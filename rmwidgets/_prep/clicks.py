"""What clicks make outside a game. It is kept beside the notebook, and laid over whatever the cells make."""

import hashlib
import re
from contextlib import suppress
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from rmwidgets import _cells
from rmwidgets._cells import CellRun
from rmwidgets._core.board import stamp
from rmwidgets._core.edits import Edit
from rmwidgets._core.errors import RulesError, SaveError
from rmwidgets._core.files import nearby, write_whole
from rmwidgets._core.grid import Facing, Hex
from rmwidgets._core.names import fold
from rmwidgets._core.steps import Request

T = TypeVar("T")

VERSION = 1


class Spot(Struct, frozen=True, omit_defaults=True):
    """Where a token was left, and what its cell said then. A cell that says something new wins."""

    hex: Hex
    facing: Facing | None = None
    said_near: str | Hex | None = None
    said_facing: str | int | None = None
    idle: bool = False


class Birthplace(Struct, frozen=True, omit_defaults=True):
    """How a blank map is known again: by its cell's id and code, its notebook and its size."""

    cell: str = ""
    text: str = ""
    notebook: str = ""
    size: tuple[int, int] = (0, 0)


class Clicks(Struct, frozen=True, omit_defaults=True):
    """Those on one thing.

    `strokes` are drawn in order over a map, and `edits` made in order to a character, which was last `saved`
    to `file`. `spots` are of the tokens that were dragged, and `stood` of all as they were at the last click.
    """

    spots: dict[str, Spot] = {}
    stood: dict[str, Spot] = {}
    strokes: list[Request] = []
    edits: list[Edit] = []
    file: str = ""
    saved: dict[str, Any] | None = None
    born: Birthplace | None = None

    def revised(self, was: "Clicks", now: "Clicks") -> "Clicks":
        """With the changes that one widget made from `was` to `now`. Another may have made its own."""
        return Clicks(
            _revised_spots(self.spots, was.spots, now.spots),
            _revised_spots(self.stood, was.stood, now.stood),
            _revised_list(self.strokes, was.strokes, now.strokes),
            _revised_list(self.edits, was.edits, now.edits),
            self.file if now.file == was.file else now.file,
            self.saved if now.saved == was.saved else now.saved,
            now.born or self.born,
        )


def _revised_spots(kept: dict[str, Spot], was: dict[str, Spot], now: dict[str, Spot]) -> dict[str, Spot]:
    spots = {name: spot for name, spot in kept.items() if name in now or name not in was}
    return spots | {name: spot for name, spot in now.items() if spot != was.get(name)}


def _revised_list(kept: list[T], was: list[T], now: list[T]) -> list[T]:
    shared = sum(1 for _ in takewhile(bool, map(eq, was, now)))
    newest_first = kept[::-1]
    for undone in was[shared:]:
        with suppress(ValueError):
            newest_first.remove(undone)
    return newest_first[::-1] + now[shared:]


class _Versioned(Struct):
    version: int


class _Saved(Struct):
    """Several things can share a file, as an encounter's maps do, so that trying another loses nothing."""

    format: Literal["rmwidgets prep"] = "rmwidgets prep"
    version: int = VERSION
    maps: dict[str, Clicks] = {}


class Store(NamedTuple):
    """Where one thing's clicks are kept."""

    path: Path
    key: str

    @property
    def maker(self) -> str:
        return f"clicks {stamp(self.path.name, self.key)[:8]}"

    def read(self) -> Clicks:
        return _read(self.path).get(self.key, Clicks())

    def revise(self, was: Clicks, now: Clicks) -> None:
        things = _read(self.path)
        things[self.key] = things.get(self.key, Clicks()).revised(was, now)
        try:
            self.path.parent.mkdir(exist_ok=True)
            write_whole(self.path, msgspec.json.encode(_Saved(maps=things)) + b"\n")
        except OSError as error:
            raise SaveError(f"Cannot keep your clicks in {self.path}: {error.strerror}.") from error


def file_for(name: str, kind: str = "") -> Path:
    """An encounter's is directly in `prep/`. Maps and characters have a `kind` before their names."""
    words = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:40]
    code = hashlib.sha256(fold(name).encode()).hexdigest()[:6]
    return Path.cwd() / "prep" / ".".join(filter(None, (kind, f"{words}-{code}", "json")))


def of_file(path: Path, kind: str) -> Store:
    return Store(file_for(path.name, kind), nearby(path))


def birthplace(cell: CellRun | None, size: tuple[int, int]) -> Birthplace:
    if cell is None:
        return Birthplace(size=size)
    return Birthplace((cell.lasting is not False and cell.id) or "", cell.text, cell.notebook, size)


def of_blank_map(variable: str, born: Birthplace) -> Store:
    """Of the maps that have had this variable, the one that is likeliest to be this one."""
    path = file_for(variable, "map")
    others = {key: each.born for key, each in _read(path).items() if each.born}

    def likeness(old: Birthplace) -> int:
        if born.cell and old.cell == born.cell:
            return 3
        if born.cell and old.cell and "Map(" in _cells.code_of(old.cell):
            return 0  # That cell is still here, and makes a map of its own.
        if born.text and old.text == born.text:
            return 2
        elsewhere = old.notebook and born.notebook and old.notebook != born.notebook
        return int(old.size == born.size and not elsewhere)

    best = max(others, key=lambda key: likeness(others[key]), default="")
    return Store(path, best if best and likeness(others[best]) else stamp(born))


def _read(path: Path) -> dict[str, Clicks]:
    if not path.exists():
        return {}
    try:
        content = path.read_bytes()
        if (version := msgspec.json.decode(content, type=_Versioned).version) <= VERSION:
            return msgspec.json.decode(content, type=_Saved).maps
    except (OSError, ValueError, RecursionError) as error:
        raise RulesError(
            f"{path} cannot be read: {error}. It holds what was made by clicks. Restore it from a backup, or "
            "rename it to go on without them."
        ) from None
    raise RulesError(f"{path} was saved by a newer rmwidgets (format {version}). Upgrade to open it.")
