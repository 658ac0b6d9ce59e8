"""Clicks made outside a game. They are saved in `prep/`, and applied over whatever the cells make."""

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
from rmwidgets._core.diffs import Edit
from rmwidgets._core.errors import RulesError, SaveError
from rmwidgets._core.names import fold
from rmwidgets._core.requests import Request
from rmwidgets._core.validation import Name
from rmwidgets._files.paths import nearby
from rmwidgets._files.writing import write_whole
from rmwidgets._maps.grid import Facing, Hex
from rmwidgets._maps.layers import stamp

T = TypeVar("T")

VERSION = 1


class Spot(Struct, frozen=True, omit_defaults=True):
    """Where a token was left, and where its cell put it at the time. If the cell changes, the cell wins."""

    hex: Hex
    facing: Facing | None = None
    said_near: str | Hex | None = None
    said_facing: str | int | None = None
    idle: bool = False


class Placed(Struct, frozen=True, omit_defaults=True):
    """One from the bestiary who was put on the map by mouse."""

    creature: Name
    hex: Hex
    facing: Facing | None = None
    dormant: bool = False
    neutral: bool = False


class Provenance(Struct, frozen=True, omit_defaults=True):
    """The cell and notebook that made a thing. A blank map has no file, so it is recognized by this."""

    cell: str = ""
    text: str = ""
    notebook: str = ""
    size: tuple[int, int] = (0, 0)
    name: str = ""


class Clicks(Struct, frozen=True, omit_defaults=True):
    """The saved clicks on one map, encounter or character.

    `strokes` are drawn in order over a map, and `edits` made in order to a character, which was last `saved`
    to `file`. `spots` are of the tokens that were dragged, and `stood` of all as they were at the last click.
    """

    spots: dict[str, Spot] = {}
    stood: dict[str, Spot] = {}
    strokes: list[Request] = []
    edits: list[Edit] = []
    file: str = ""
    saved: dict[str, Any] | None = None
    born: Provenance | None = None
    placed: list[Placed] = []

    def revised(self, was: "Clicks", now: "Clicks") -> "Clicks":
        """These clicks with one widget's changes from `was` to `now`, keeping other widgets' changes."""
        return Clicks(
            _revised_spots(self.spots, was.spots, now.spots),
            _revised_spots(self.stood, was.stood, now.stood),
            _revised_list(self.strokes, was.strokes, now.strokes),
            _revised_list(self.edits, was.edits, now.edits),
            self.file if now.file == was.file else now.file,
            self.saved if now.saved == was.saved else now.saved,
            now.born or self.born,
            _revised_list(self.placed, was.placed, now.placed),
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
    """A file of clicks, by key. An encounter has a key for each map, so that trying another loses nothing."""

    format: Literal["rmwidgets prep"] = "rmwidgets prep"
    version: int = VERSION
    maps: dict[str, Clicks] = {}


class ClickStore(NamedTuple):
    """The file and key of one thing's clicks. Until it has its own, it reads those under `copy_of`."""

    path: Path
    key: str
    copy_of: str = ""

    @property
    def author(self) -> str:
        return f"clicks {stamp(self.path.name, self.key)[:8]}"

    def read(self) -> Clicks:
        return self._clicks_in(_read(self.path))

    def _clicks_in(self, things: dict[str, Clicks]) -> Clicks:
        return things.get(self.key) or things.get(self.copy_of) or Clicks()

    def revise(self, was: Clicks, now: Clicks) -> None:
        things = _read(self.path)
        things[self.key] = self._clicks_in(things).revised(was, now)
        try:
            self.path.parent.mkdir(exist_ok=True)
            write_whole(self.path, msgspec.json.encode(_Saved(maps=things)) + b"\n")
        except OSError as error:
            raise SaveError(f"Cannot keep your clicks in {self.path}: {error.strerror}.") from error


def file_for(name: str, kind: str = "") -> Path:
    """The file in `prep/` for a name. A map's or a character's begins with its `kind`."""
    words = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:40]
    code = hashlib.sha256(fold(name).encode()).hexdigest()[:6]
    return Path.cwd() / "prep" / ".".join(filter(None, (kind, f"{words}-{code}", "json")))


def of_file(path: Path, kind: str) -> ClickStore:
    return ClickStore(file_for(path.name, kind), nearby(path))


def provenance_of(cell: CellRun | None, name: str, size: tuple[int, int] = (0, 0)) -> Provenance:
    if cell is None:
        return Provenance(size=size, name=name)
    return Provenance((cell.lasting is not False and cell.id) or "", cell.text, cell.notebook, size, name)


def of_blank_map(born: Provenance, code: str) -> ClickStore:
    """The store of a blank map: among the maps saved under its variable's name, the best match."""
    path = file_for(born.name, "map")
    others = {key: each.born for key, each in reversed(_read(path).items()) if each.born}

    def is_copied(old: Provenance) -> bool:
        return _cells.is_another_notebook(old.notebook, born.notebook)

    def likeness(old: Provenance) -> int:
        if born.cell and old.cell == born.cell:
            return 3
        if born.cell and old.cell and _makes_its_own(_cells.code_of(old.cell).strip(), code.strip()):
            return 0
        if born.text and old.text == born.text:
            return 2
        return int(old.size == born.size and not is_copied(old))

    fitting = [key for key, old in others.items() if likeness(old)]
    best = max(fitting, key=lambda key: (not is_copied(others[key]), likeness(others[key])), default="")
    return (
        ClickStore(path, best)
        if best and not is_copied(others[best])
        else ClickStore(path, stamp(born), best)
    )


def _makes_its_own(other: str, code: str) -> bool:
    """Whether another cell's map is its own, and not this one's from before a merge or a split."""
    return "Map(" in other and (other == code or not (other in code or code in other))


def under_old_name(store: ClickStore, born: Provenance, code: str) -> Clicks | None:
    """If a thing has no clicks, those that its cell saved under a name which the cell no longer uses."""
    if not born.cell or store.read() != Clicks():
        return None
    for path in sorted(store.path.parent.glob("*.json")):
        with suppress(RulesError):
            for each in _read(path).values() if _kind(path) == _kind(store.path) else ():
                old = each.born or Provenance()
                gone = not re.search(rf"""(^|["'\s]){re.escape(old.name)}(["']|\s*=)""", code)
                if (old.cell, old.notebook) == (born.cell, born.notebook) and gone:
                    return each
    return None


def _kind(path: Path) -> list[str]:
    return path.name.split(".")[:-2]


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
