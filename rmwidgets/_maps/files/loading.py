"""Loading a map from a file of any kind, and saving one."""

import os
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError, SaveError
from rmwidgets._files.writing import digest, write_keeping
from rmwidgets._maps.files import images, rmmap, uvtt
from rmwidgets._maps.files.checks import NOT_A_MAP, Unreadable, errors_naming, parse_json, read_bytes
from rmwidgets._maps.files.grid_fitting import covering
from rmwidgets._maps.layers import Board, Plan, stamp

SUFFIX = ".rmmap"

_HEXES_ALONG = 30


class LoadedMap(NamedTuple):
    """`notes` tell the GM what was assumed or left out. A saved map may have a `source`."""

    plan: Plan
    picture: bytes | None
    notes: tuple[str, ...]
    source: str


def load(path: Path) -> LoadedMap:
    """Read Universal VTT, PNG, JPEG, WebP or a saved map, whatever the file is called."""
    with errors_naming(path):
        (plan, picture, notes), source = _read(path)
    # A picture's name becomes a path in a game's folder, so it is never taken from the file.
    name = f"maps/{digest(picture)}.{images.suffix(picture)}" if picture else ""
    size = plan.board.size
    board = replace(
        plan.board,
        picture=name,
        size=(float(size[0]), float(size[1])) if size else None,
        stamp=plan.board.stamp or stamp(replace(plan, seen={}, explored={}), name),
    )
    return LoadedMap(replace(plan, board=board), picture, tuple(notes), source)


def saved_at(path: Path) -> LoadedMap | None:
    """The map that saving to `path` would replace, if any. Any other kind of file there is an error."""
    if not os.path.exists(path):  # noqa: PTH110  It never raises.
        return None
    if not _is_saved_map(path):
        raise RulesError(f"{path} is not a saved map, so it was left alone. Choose another {SUFFIX} name.")
    try:
        return load(path)
    except RulesError:
        return LoadedMap(Plan(), None, (), "")


def save(path: Path, plan: Plan, picture: bytes | None, source: str = "") -> Path | None:
    """Write the whole map or nothing. Returns the backup of what the file held."""
    try:
        return write_keeping(path, rmmap.encode(plan, picture, source))
    except Unreadable as cause:
        raise RulesError(f"Cannot save {path}: {cause}.") from None
    except OSError as error:
        raise SaveError(f"Cannot save {path}: {str(error.strerror).lower()}.") from None


def version(plan: Plan) -> str:
    """A hash that is equal for two equal maps, whatever edits led to each."""
    unstamped = replace(plan, board=replace(plan.board, stamp=""))
    return stamp(msgspec.convert(msgspec.to_builtins(unstamped), Plan))


def _read(path: Path) -> tuple[tuple[Plan, bytes | None, list[str]], str]:
    data = read_bytes(path)
    if images.suffix(data):
        return _from_picture(images.for_browser(data)), ""
    found = parse_json(data)
    del data  # A large map is not held twice while its picture is decoded.
    if found.get("format") == rmmap.FORMAT:
        return rmmap.read(found), found.get("source", "")
    if found.keys() & uvtt.KEYS:
        return uvtt.read(found), ""
    raise Unreadable(NOT_A_MAP)


def _from_picture(picture: images.WebImage) -> tuple[Plan, bytes, list[str]]:
    grid = covering(picture.size, width=max(picture.size) / _HEXES_ALONG)
    note = "A picture has no grid or scale of its own. Fit the grid by clicking the centers of two hexes."
    return Plan(grid, Board(size=picture.size)), picture.data, [note, *picture.notes]


def _is_saved_map(path: Path) -> bool:
    try:
        return parse_json(read_bytes(path)).get("format") == rmmap.FORMAT
    except Unreadable:
        return False
