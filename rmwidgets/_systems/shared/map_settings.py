"""Changing the map's grid, its scale, its fog and what is shown."""

import math
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import plain
from rmwidgets._maps import map_state
from rmwidgets._maps.files.grid_fitting import covering
from rmwidgets._maps.grid import Grid, Length, Side, Unit
from rmwidgets._maps.layers import (
    BOARD,
    EXPLORED,
    GLIMPSED,
    MAX_SIGHT,
    SEEN,
    TERRAIN,
    WHOLE,
    Fog,
    Population,
    fog_setting,
)
from rmwidgets._maps.scene import SCENE, TOKENS, scene

_BOARD_FIELDS = {
    "grid": "show_grid",
    "labels": "show_labels",
    "sight": "sight",
    "dark": "dark",
    "population": "population",
}


def set_map(
    play: Play,
    *,
    scale: Length | None = None,
    unit: Unit | None = None,
    pointy: bool | None = None,
    columns: Side | None = None,
    rows: Side | None = None,
    hex_pixels: Length | None = None,
    grid: bool | None = None,
    labels: bool | None = None,
    fog: Literal[Fog, "auto"] | None = None,
    sight: Annotated[int, Meta(ge=1, le=MAX_SIGHT)] | None = None,
    dark: bool | None = None,
    population: Population | None = None,
) -> None:
    """Change the settings that differ from the map's. The form sends them all, changed or not."""
    state = play.state
    board, old = map_state.board(state), scene(state).grid
    if board.size and (columns or rows):
        raise RulesError("The picture decides how many hexes there are. Set hex_pixels instead.")
    if hex_pixels and not board.size:
        raise RulesError("A blank sheet has no pixels to fit. Set its columns and rows instead.")
    shape = _differing(old, pointy=pointy, columns=columns, rows=rows, hex_pixels=hex_pixels)
    measure = _new_scale(play, old, scale, unit)
    shown = {
        name: value
        for name, value in {
            "grid": grid,
            "labels": labels,
            "sight": sight,
            "dark": dark,
            "population": population,
        }.items()
        if value not in (None, getattr(board, _BOARD_FIELDS[name]))
    }
    fogging = {"fog": fog} if fog not in (None, fog_setting(board)) else {}

    new, pointy = old, shape.get("pointy", old.pointy)
    if shape and board.size:
        new = covering(board.size, width=hex_pixels or old.hex_pixels, pointy=pointy)
    elif shape:
        new = Grid.blank(columns or old.columns, rows or old.rows, pointy=pointy)
    _change_grid(play, new)
    state.update(SCENE, "", grid=replace(scene(state).grid, **measure))
    state.update(BOARD, "", **{_BOARD_FIELDS[name]: value for name, value in shown.items()})
    if fogging:
        state.update(BOARD, "", fog="off" if fog == "auto" else fog, unfogged=fog == "off")

    if "dark" in shown:
        map_state.restamp(state)
    changed = measure | shape | shown | fogging
    play.facts.changed = plain(changed)
    play.title, play.secret = "Grid and fog", True
    play.outcome = ", ".join(_setting_text(name, value) for name, value in changed.items()) or "unchanged"


def regrid(play: Play, *, grid: Grid) -> None:
    _change_grid(play, grid)
    play.state.update(BOARD, "", show_grid=True)
    play.title, play.secret = "Grid fitted", True
    play.outcome = f"{grid.columns} × {grid.rows}, {'pointy' if grid.pointy else 'flat'}"


def _differing(grid: Grid, **given: float | None) -> dict[str, Any]:
    """The given values that differ from the grid's by more than the form's rounding."""
    return {
        name: value
        for name, value in given.items()
        if value is not None and abs(value - getattr(grid, name)) > 0.001
    }


def _new_scale(play: Play, grid: Grid, scale: float | None, unit: str | None) -> dict[str, Any]:
    """The new scale and unit, if they are new."""
    was, was_in = (grid.scale, grid.unit) if grid.scale else (play.rules.hex_size, play.rules.unit)
    if unit and not (scale or grid.scale):
        raise RulesError(f"Say how many {unit} a hex is, as in scale=2, unit={unit!r}.")
    same = math.isclose(scale or was, was, rel_tol=1e-5) and unit in (None, was_in)
    # With no scale, the form shows the system's default and sends it back. Only a cell means to set it.
    fixing = scale and not grid.scale and play.from_cell
    return {"scale": scale or was, "unit": unit or was_in} if fixing or not same else {}


def _setting_text(name: str, value: object) -> str:
    if isinstance(value, bool):
        return f"{name} {'on' if value else 'off'}"
    return f"{name} {value:g}" if isinstance(value, float) else f"{name} {value}"


def _change_grid(play: Play, shape: Grid) -> None:
    """Tokens, terrain and fog stay where they are on the picture, or on a blank sheet, on their hexes."""
    state = play.state
    old = scene(state).grid
    new = replace(shape, scale=old.scale, unit=old.unit)
    if new == old:
        return
    state.update(SCENE, "", grid=new)
    pictured = map_state.board(state).size is not None
    for name, token in sorted(state.all(TOKENS).items()):
        place = new.hex_at(old.center(token.hex)) if pictured else token.hex
        state.put(TOKENS, name, replace(token, hex=place) if place in new else None)
        if place not in new:
            play.say("note", f"{name} is now off the map.")
    if not pictured and new.pointy != old.pointy:
        # The sheet is turned about, and only its hexes carry over.
        for tile in list(state.all(EXPLORED)):
            state.put(EXPLORED, tile, None)
        for row, letters in list(state.all(SEEN).items()):
            state.put(SEEN, row, letters.replace(GLIMPSED, WHOLE))
    for part in (TERRAIN, SEEN):
        _carry_over(state, part, old, new, pictured=pictured)
    map_state.restamp(state)


def _carry_over(state: State, part: Part[str], old: Grid, new: Grid, *, pictured: bool) -> None:
    letters = map_state.marked(state.all(part))
    if not letters:
        return
    for key in list(state.all(part)):
        state.put(part, key, None)
    for row in range(1, new.rows + 1):
        places = [(column, row) for column in range(1, new.columns + 1)]
        sources = [old.hex_at(new.center(place)) for place in places] if pictured else places
        state.put(part, str(row), "".join(letters.get(source, " ") for source in sources).rstrip())
