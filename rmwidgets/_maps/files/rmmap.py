"""The `.rmmap` format: one JSON document that holds a plan and its picture."""

import base64
import re
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from rmwidgets._maps.files import images
from rmwidgets._maps.files.checks import Unreadable, convert, decode_base64
from rmwidgets._maps.grid import Grid, Point
from rmwidgets._maps.layers import GLIMPSED, LAYERS, MARKS, WHOLE, Plan, stamp, terrains

FORMAT = "rmwidgets map"
VERSION = 2

_MAX_COORDINATE = 1e9
_NUMBER = re.compile(r"[1-9][0-9]{0,8}")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class _MapFile(Struct, forbid_unknown_fields=True):
    """`digest` tells whether the plan was edited by hand, in which case its stamp is out of date."""

    format: str
    version: int
    plan: Plan
    digest: str = ""
    picture: str | None = None
    source: str | UnsetType = UNSET


def encode(plan: Plan, picture: bytes | None, source: str) -> bytes:
    plan = convert(msgspec.to_builtins(plan), Plan)
    _check(plan)
    text = base64.b64encode(picture).decode() if picture else None
    return msgspec.json.encode(_MapFile(FORMAT, VERSION, plan, stamp(plan), text, source or UNSET)) + b"\n"


def read(document: dict[str, Any]) -> tuple[Plan, bytes | None, list[str]]:
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Unreadable(
            f"it is a version {version} map, and this rmwidgets reads up to {VERSION}. Upgrade rmwidgets"
        )
    saved = convert(document, _MapFile)
    plan = saved.plan
    _check(plan)
    picture = images.for_browser(decode_base64(saved.picture)) if saved.picture else None

    notes = list(picture.notes) if picture else []
    terrain = _clean_rows(plan.terrain, plan.grid, "".join(terrains()))
    if terrain != plan.terrain:
        notes.append("Terrain that is unknown or off the grid was left out.")
    if plan.board.picture and not picture:
        notes.append("The map's picture is missing from the file.")
    board = plan.board
    if picture and not board.size:
        board = replace(board, size=picture.size)
    plan = replace(
        plan, board=board, terrain=terrain, seen=_clean_rows(plan.seen, plan.grid, WHOLE + GLIMPSED)
    )
    if stamp(plan) != saved.digest:
        plan = replace(plan, board=replace(board, stamp=""))
    return plan, picture.data if picture else None, notes


def _check(plan: Plan) -> None:
    """Refuse what the plan's types allow but no map can hold."""
    places: dict[str, dict[str, tuple[Point, ...]]] = {
        "wall": plan.walls,
        "door": {key: (door.start, door.end) for key, door in plan.doors.items()},
        **{
            part.name: {key: (mark.at,) for key, mark in getattr(plan, field).items()}
            for field, part in LAYERS.items()
            if part in MARKS
        },
    }
    for kind, things in places.items():
        for key, points in things.items():
            if not _NUMBER.fullmatch(key):
                raise Unreadable(f"{kind} {key!r:.40} must have a number from 1 for a name")
            if not all(abs(n) <= _MAX_COORDINATE for point in points for n in point):
                raise Unreadable(f"{kind} {key} has an impossible coordinate")
            if kind == "wall" and len(points) < 2:
                raise Unreadable(f"wall {key} has fewer than two points")
    for key, label in plan.labels.items():
        if _SURROGATE.search(label.text):
            raise Unreadable(f"label {key} is not text")
    if not all(abs(n) <= _MAX_COORDINATE for n in plan.grid.origin) or min(plan.grid.pitch) < 0.001:
        raise Unreadable("its grid has an impossible origin or pitch")
    if not all(0 < n <= _MAX_COORDINATE for n in plan.board.size or ()):
        raise Unreadable("its board has an impossible size")


def _clean_rows(rows: dict[str, str], grid: Grid, letters: str) -> dict[str, str]:
    """Drop a layer's unknown letters, and those that are off the grid."""
    unknown = re.compile(f"[^{re.escape(letters)}]")
    return {
        key: unknown.sub(" ", row[: grid.columns]).rstrip()
        for key, row in rows.items()
        if _NUMBER.fullmatch(key) and int(key) <= grid.rows
    }
