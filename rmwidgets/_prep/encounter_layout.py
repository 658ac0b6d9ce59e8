"""An encounter's map and tokens, with what the GM has dragged and drawn in prep."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._maps import map_state
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.layers import LAYERS, Plan, stamp
from rmwidgets._maps.scene import TOKENS
from rmwidgets._prep import combatant
from rmwidgets._prep.map import apply_drawing
from rmwidgets._prep.saved_clicks import Clicks, Placed, Spot
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared.recruits import Recruit
from rmwidgets._systems.shared.tokens import place_near

_STROKE_NAMES = {
    "set_map": "setting",
    "regrid": "grid",
    "swing": "door",
    "set_door": "door",
    "erase": "erasure",
    "reveal": "fog",
}


def with_strokes(base: Plan, clicks: Clicks) -> tuple[Plan, list[tuple[Request, str]]]:
    """The map with the saved strokes drawn on it, and each stroke that no longer fits with a warning."""
    state, misfits = _state_of(base), []
    for stroke in clicks.strokes:
        try:
            state = apply_drawing(state, stroke)
        except RulesError as error:
            what = stroke.args.get("terrain") or _STROKE_NAMES.get(stroke.do, stroke.do)
            misfits.append((stroke, f"A stroke ({what}) no longer fits the map, and is set aside: {error}"))
    return map_state.plan(state), misfits


def with_marks(base: Plan, marks: Iterable[tuple[str, Any]]) -> Plan:
    """The map with an encounter's own marks, by layer. Each takes the place of any on its hex."""
    layers: dict[str, dict[str, Any]] = {}
    for field, mark in marks:
        layer = layers.setdefault(field, dict(getattr(base, field)))
        same = (key for key, each in layer.items() if base.grid.hex_at(each.at) == base.grid.hex_at(mark.at))
        layer[next(same, str(max(map(int, layer), default=0) + 1))] = mark
    if not layers:
        return base
    return replace(base, board=replace(base.board, stamp=stamp(base.board.stamp, layers)), **layers)


def mark_from(plan: Plan, request: Request) -> tuple[str, Any]:
    """The layer and the mark that a request would make."""
    state = apply_drawing(_state_of(Plan(plan.grid)), request)
    return next((field, mark) for field, part in LAYERS.items() for mark in state.all(part).values())


def placed_recruits(clicks: Clicks, system: str) -> list[Recruit]:
    def recruit(each: Placed) -> Recruit:
        where = {"near": each.hex, "facing": each.facing, "dormant": each.dormant, "neutral": each.neutral}
        return combatant.recruits(
            list(combatant.Combatant.named(each.creature, system=system) * 1),
            system,
            {},
            side="foes",
            **where,
        )[0]

    return list(map(recruit, clicks.placed))


def with_spots(recruits: list[Recruit], plan: Plan, clicks: Clicks) -> list[Recruit]:
    """The recruits, standing where the last click left them. Newcomers take their usual hex if free."""
    by_name = {each.name: each for each in recruits}
    spots = {
        name: spot
        for name, spot in (clicks.spots | clicks.stood | clicks.spots).items()
        if name in by_name and spot.said_near == by_name[name].near and spot.hex in plan.grid
    }
    if not spots:
        return recruits
    state, across = _state_of(plan), {each.name: _token_width(each) for each in recruits}.__getitem__
    wanted = [(each.name, each.near) for each in recruits if each.near and _is_on_map(plan, each.near)]
    place_near(state, wanted, across)
    others = [(name, token.hex) for name, token in state.all(TOKENS).items() if name not in spots]
    place_near(state, [*((name, spot.hex) for name, spot in spots.items()), *others], across)
    return [_positioned(each, state, spots.get(each.name)) for each in recruits]


def _is_on_map(plan: Plan, place: str | Hex) -> bool:
    """Whether a hex is on the map. It may not be, after the grid has changed."""
    with suppress(RulesError):
        return bool(plan.grid.hex(place))
    return False


def _positioned(recruit: Recruit, state: State, spot: Spot | None) -> Recruit:
    if spot and spot.facing is not None and spot.said_facing == recruit.facing:
        recruit = replace(recruit, facing=spot.facing, idle=spot.idle)
    token = state.all(TOKENS).get(recruit.name)
    return replace(recruit, near=token.hex) if token else recruit


def _token_width(recruit: Recruit) -> int:
    rules = ruleset(recruit.system)
    across: int = rules.validate(recruit.name, recruit.numbers).across
    return across


def _state_of(plan: Plan) -> State:
    state = State()
    map_state.put_plan(state, plan)
    return state
