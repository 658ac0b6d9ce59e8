"""What the GM has dragged and drawn on an encounter's map in prep, kept in a file beside the notebook."""

import hashlib
import re
from contextlib import suppress
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core import survey
from rmwidgets._core.board import Plan
from rmwidgets._core.errors import RulesError, SaveError
from rmwidgets._core.files import write_whole
from rmwidgets._core.grid import Facing, Hex
from rmwidgets._core.names import fold
from rmwidgets._core.scene import TOKENS, Recruit
from rmwidgets._core.state import State
from rmwidgets._core.steps import Request
from rmwidgets._prep.maps import drawn
from rmwidgets._systems.catalog import ruleset
from rmwidgets._systems.tokens import place_near

VERSION = 1


class Spot(Struct, frozen=True, omit_defaults=True):
    """Where a token was left, and what its cell said then. A cell that says something new wins."""

    hex: Hex
    facing: Facing | None = None
    said_near: str | Hex | None = None
    said_facing: str | int | None = None


class Layout(Struct, frozen=True):
    """What was done on one map. `strokes` are drawn again, in order, over the map that the cells make."""

    spots: dict[str, Spot] = {}
    strokes: list[Request] = []

    def plan(self, base: Plan) -> Plan:
        """The map with what was drawn on it. A stroke that no longer fits is passed over."""
        state = _laid(base)
        for stroke in self.strokes:
            with suppress(RulesError):
                state = drawn(state, stroke)
        return survey.plan(state)

    def placed(self, recruits: list[Recruit], plan: Plan) -> list[Recruit]:
        """The dragged stand where they were left. The rest stand as if nobody had been, or step aside."""
        spots = {
            each.name: spot
            for each in recruits
            if (spot := self.spots.get(each.name)) and spot.said_near == each.near and spot.hex in plan.grid
        }
        if not spots:
            return recruits
        state, across = _laid(plan), {each.name: _across(each) for each in recruits}.__getitem__
        place_near(
            state, [(each.name, each.near) for each in recruits if each.near and _on(plan, each.near)], across
        )
        others = [(name, token.hex) for name, token in state.all(TOKENS).items() if name not in spots]
        place_near(state, [*((name, spot.hex) for name, spot in spots.items()), *others], across)
        return [_standing(each, state, spots.get(each.name)) for each in recruits]

    def revised(self, was: "Layout", now: "Layout") -> "Layout":
        """With the changes that one widget made from `was` to `now`. Another may have made its own."""
        spots = {
            name: spot for name, spot in self.spots.items() if name in now.spots or name not in was.spots
        }
        spots |= {name: spot for name, spot in now.spots.items() if spot != was.spots.get(name)}
        shared = sum(1 for _ in takewhile(bool, map(eq, was.strokes, now.strokes)))
        newest_first = self.strokes[::-1]
        for undone in was.strokes[shared:]:
            with suppress(ValueError):
                newest_first.remove(undone)
        return Layout(spots, newest_first[::-1] + now.strokes[shared:])


class _Versioned(Struct):
    version: int


class _Saved(Struct):
    """A layout for each map, so that trying another map loses nothing that was done on the first."""

    format: Literal["rmwidgets prep"] = "rmwidgets prep"
    version: int = VERSION
    maps: dict[str, Layout] = {}


def file_for(encounter: str) -> Path:
    words = "-".join(re.findall(r"[a-z0-9]+", encounter.lower()))[:40]
    return Path.cwd() / "prep" / f"{words}-{hashlib.sha256(fold(encounter).encode()).hexdigest()[:6]}.json"


def layout(path: Path, base: Plan) -> Layout:
    return _read(path).maps.get(_key(base), Layout())


def revise(path: Path, base: Plan, was: Layout, now: Layout) -> None:
    maps = _read(path).maps
    maps[_key(base)] = maps.get(_key(base), Layout()).revised(was, now)
    try:
        path.parent.mkdir(exist_ok=True)
        write_whole(path, msgspec.json.encode(_Saved(maps=maps)) + b"\n")
    except OSError as error:
        raise SaveError(f"Cannot keep the layout in {path}: {error.strerror}.") from error


def _read(path: Path) -> _Saved:
    if not path.exists():
        return _Saved()
    try:
        content = path.read_bytes()
        if (version := msgspec.json.decode(content, type=_Versioned).version) <= VERSION:
            return msgspec.json.decode(content, type=_Saved)
    except (OSError, ValueError, RecursionError) as error:
        raise RulesError(
            f"{path} cannot be read: {error}. Delete it to lay the encounter out afresh."
        ) from None
    raise RulesError(f"{path} was saved by a newer rmwidgets (format {version}). Upgrade to open it.")


def _key(plan: Plan) -> str:
    return plan.board.picture or "blank"


def _on(plan: Plan, place: str | Hex) -> bool:
    """A new grid may have left a hex behind."""
    with suppress(RulesError):
        return bool(plan.grid.hex(place))
    return False


def _standing(recruit: Recruit, state: State, spot: Spot | None) -> Recruit:
    if spot and spot.facing is not None and spot.said_facing == recruit.facing:
        recruit = replace(recruit, facing=spot.facing)
    token = state.all(TOKENS).get(recruit.name)
    return replace(recruit, near=token.hex) if token else recruit


def _across(recruit: Recruit) -> int:
    rules = ruleset(recruit.system)
    return rules.across(rules.validate(recruit.name, recruit.numbers))


def _laid(plan: Plan) -> State:
    state = State()
    survey.lay(state, plan)
    return state
