"""A battle map for a meeting on the road, strewn at random with what its terrain has."""

from random import Random
from typing import NamedTuple

from rmwidgets._maps import map_state
from rmwidgets._maps.grid import Grid, Hex
from rmwidgets._maps.layers import Board, Light, Plan, stamp, terrain_named

_GRID = Grid.blank(36, 26)
_OURS = (11, 13)
_CLUMP = 0.55
"""The chance that a neighbour of a strewn hex gets the same."""


class Battlefield(NamedTuple):
    plan: Plan
    ours: Hex
    theirs: Hex


def make(terrain: str, random: Random, gap: int, *, night: bool) -> Battlefield:
    """The two sides are `gap` hexes apart with a clear way between. By night there is only the camp fire."""
    land, grid = terrain_named(terrain, overland=True), _GRID
    everywhere = list(grid.around(_OURS))
    letters: dict[Hex, str] = {}
    for kind, _, percent in (each.rpartition(" ") for each in land.scatter.split("; ")):
        letter = terrain_named(kind, overland=False).letter
        for seed in random.sample(everywhere, len(everywhere) * int(percent) // 400):
            letters |= {
                each: letter for each in grid.around(seed, 1) if each == seed or random.random() < _CLUMP
            }
    theirs, (_, middle) = (_OURS[0] + gap, _OURS[1]), _OURS
    way = terrain_named("road" if land.going == "road" else "open", overland=False).letter
    letters |= {place: " " for center in (_OURS, theirs) for place in grid.around(center, 2)}
    columns = range(1, grid.columns + 1) if way != " " else range(_OURS[0], theirs[0])
    letters |= {(column, row): way for column in columns for row in (middle, middle + 1)}
    rows: dict[str, str] = {}
    for letter in sorted(set(letters.values()) - {" "}):
        rows |= map_state.with_marks(
            rows, [place for place, each in letters.items() if each == letter], letter
        )
    fire = {"1": Light(grid.center(_OURS), 30)} if night else {}
    board = Board(dark=night, stamp=stamp(rows, night))
    return Battlefield(Plan(grid, board, terrain=rows, lights=fire), _OURS, theirs)
