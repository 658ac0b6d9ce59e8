"""What the GM has dragged and drawn on an encounter's map in prep, kept in a file beside the notebook."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core import survey
from rmwidgets._core.board import Plan
from rmwidgets._core.errors import RulesError, SaveError
from rmwidgets._core.files import write_whole
from rmwidgets._core.grid import Grid, Hex
from rmwidgets._core.names import fold
from rmwidgets._core.scene import Recruit
from rmwidgets._core.state import State
from rmwidgets._core.steps import Request
from rmwidgets._prep.maps import drawn

VERSION = 1


class Spot(Struct, frozen=True):
    """Where a token was dragged. It holds while the cell still says the same `near`."""

    near: str | Hex | None
    hex: Hex
    facing: int


class _Versioned(Struct):
    version: int


class Arrangement(Struct, frozen=True):
    """`strokes` are kept by map, so that trying another map loses nothing that was drawn on the first."""

    format: Literal["rmwidgets prep"] = "rmwidgets prep"
    version: int = VERSION
    spots: dict[str, Spot] = {}
    strokes: dict[str, list[Request]] = {}

    def plan(self, base: Plan) -> Plan:
        """The map with what was drawn on it. A stroke that no longer fits is passed over."""
        state = State()
        survey.lay(state, base)
        for stroke in self.strokes.get(map_key(base), ()):
            with suppress(RulesError):
                state = drawn(state, stroke)
        return survey.plan(state)

    def placed(self, recruit: Recruit, grid: Grid) -> Recruit:
        spot = self.spots.get(recruit.name)
        if spot is None or spot.near != recruit.near or spot.hex not in grid:
            return recruit
        return replace(recruit, near=spot.hex, facing=spot.facing)


def map_key(plan: Plan) -> str:
    return plan.board.picture or "blank"


def file_for(encounter: str) -> Path:
    words = "-".join(re.findall(r"[a-z0-9]+", encounter.lower()))[:40]
    return Path.cwd() / "prep" / f"{words}-{hashlib.sha256(fold(encounter).encode()).hexdigest()[:6]}.json"


def read(path: Path) -> Arrangement:
    if not path.exists():
        return Arrangement()
    try:
        content = path.read_bytes()
        if (version := msgspec.json.decode(content, type=_Versioned).version) <= VERSION:
            return msgspec.json.decode(content, type=Arrangement)
    except (OSError, ValueError, RecursionError) as error:
        raise RulesError(
            f"{path} cannot be read: {error}. Delete it to lay the encounter out afresh."
        ) from None
    raise RulesError(f"{path} was saved by a newer rmwidgets (format {version}). Upgrade to open it.")


def write(path: Path, arrangement: Arrangement) -> None:
    try:
        path.parent.mkdir(exist_ok=True)
        write_whole(path, msgspec.json.encode(arrangement))
    except OSError as error:
        raise SaveError(f"Cannot keep the layout in {path}: {error.strerror}.") from error
