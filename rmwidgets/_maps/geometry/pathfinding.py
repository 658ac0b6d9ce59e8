"""Finding the cheapest paths across a map."""

import copy
import math
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rmwidgets._core.caching import Lazy
from rmwidgets._maps.geometry.plane import STEPS
from rmwidgets._maps.geometry.walls import Walls
from rmwidgets._maps.grid import Grid, Hex
from rmwidgets._maps.layers import Plan, terrains

_BLOCK = 16  # Exits are worked out for a square of this many hexes a side, when a search reaches it.
_SQUEEZE = 2
_ALL_WAYS = 0b111111
_EXITS_UNKNOWN = 0xFF


class Route(NamedTuple):
    """`cost` is in hex widths. `hexes` includes both ends."""

    cost: int
    hexes: tuple[Hex, ...]


@cache
def _cost_by_letter() -> bytes:
    known = terrains()
    return bytes(known[chr(code)].cost if chr(code) in known else 1 for code in range(256))


def body_hexes(grid: Grid, place: Hex, across: int) -> list[Hex]:
    """The one, three or seven hexes of a body that is so many across. The first is its own."""
    q, r = grid.axial(place)
    return [place, *(grid.offset(q + dq, r + dr) for dq, dr in STEPS[: (0, 2, 6)[across - 1]])]


class Pathfinder:
    """Searches a flat array of cells in axial order, where each neighbour is a fixed number of cells away.

    A border of cells that cannot be entered saves looking out for the edge of the grid.
    """

    def __init__(self, plan: Plan, walls: Walls | None, cost_by_letter: bytes = b"") -> None:
        self._grid = grid = plan.grid
        self._walls = walls
        lines, length = (grid.rows, grid.columns) if grid.pointy else (grid.columns, grid.rows)
        self._shift = lines // 2 + 1  # Keeps r above zero.
        self._stride = self._shift + length + 2
        self._terrain = bytearray((lines + 2) * self._stride)
        for line, costs in enumerate(_lines_of_costs(plan, cost_by_letter or _cost_by_letter()), 1):
            first = self._cell((1, line) if grid.pointy else (line, 1))
            self._terrain[first : first + length] = costs
        self._costs: bytearray | dict[int, int] = self._terrain
        self._exits = bytearray([_EXITS_UNKNOWN if walls else _ALL_WAYS]) * len(self._terrain)
        steps = [dq * self._stride + dr for dq, dr in STEPS]
        self._steps = [
            [step for way, step in enumerate(steps) if exits >> way & 1] for exits in range(_ALL_WAYS + 1)
        ]

    def for_body(self, across: int) -> "Pathfinder":
        """One for a larger body. Where it has no room, a large one squeezes, and a larger cannot go."""

        def cost(cell: int) -> int:
            if not (usual := self._terrain[cell]):
                return 0
            wanted = [each for each in body_hexes(self._grid, self._hex(cell), across) if each in self._grid]
            fits = all(self.joins(wanted[0], each) for each in wanted[1:])
            return usual if fits else usual * _SQUEEZE * (across == 2)

        larger = copy.copy(self)
        larger._costs = Lazy(cost)
        return larger

    def cost_of(self, place: Hex) -> int:
        return self._costs[self._cell(place)]

    def joins(self, a: Hex, b: Hex) -> bool:
        """Whether one step leads from a hex of the grid to another."""
        start, goal = self._cell(a), self._cell(b)
        if self._exits[start] == _EXITS_UNKNOWN:
            self._find_exits(start)
        return goal - start in self._steps[self._exits[start]] and bool(self._terrain[goal])

    def route(self, a: Hex, b: Hex, limit: float = math.inf) -> Route | None:
        start, goal = self._cell(a), self._cell(b)
        if start != goal and not self._costs[goal]:
            return None
        spent, came_from = {start: 0}, dict[int, int]()
        # Until the two meet, a second search runs back from the goal. If the goal is shut in, that one
        # runs out long before the first has tried the whole grid.
        back, met = self._search(goal, start, math.inf, {goal: 0}, {}), False
        for cell in self._search(start, goal, limit, spent, came_from):
            if cell == goal:
                cells = [goal]
                while cells[-1] != start:
                    cells.append(came_from[cells[-1]])
                return Route(spent[goal], tuple(map(self._hex, reversed(cells))))
            if not met and cell != start:
                if (other := next(back, None)) is None:
                    return None
                met = other in spent
        return None

    def straightened(self, hexes: tuple[Hex, ...]) -> tuple[Hex, ...]:
        """A route with straight lines wherever they cost no more, as one would walk it."""
        if len(hexes) < 3:
            return hexes
        line = self._grid.line(hexes[0], hexes[-1])
        is_open = all(b in self._grid and self.joins(a, b) and self.cost_of(b) for a, b in pairwise(line))
        if is_open and sum(map(self.cost_of, line)) <= sum(map(self.cost_of, hexes)):
            return line
        half = len(hexes) // 2
        return self.straightened(hexes[: half + 1])[:-1] + self.straightened(hexes[half:])

    def reach(self, start: Hex, limit: int) -> dict[Hex, int]:
        spent = {self._cell(start): 0}
        return {
            self._hex(cell): spent[cell] for cell in self._search(self._cell(start), None, limit, spent, {})
        }

    def _search(
        self, start: int, goal: int | None, limit: float, spent: dict[int, int], came_from: dict[int, int]
    ) -> Iterator[int]:
        """A*, or Dijkstra's search without a goal. Yields each cell once its cost in `spent` is final."""
        costs, exits, steps, stride = self._costs, self._exits, self._steps, self._stride
        goal_q, goal_r = divmod(goal or 0, stride)
        # Of equally promising cells the nearest to the goal comes first, which crosses open ground directly.
        queue = [(0, 0, start)] if limit >= 0 else []
        while queue:
            estimate, to_go, cell = heappop(queue)
            so_far = estimate - to_go
            if so_far > spent[cell]:
                continue
            yield cell
            if exits[cell] == _EXITS_UNKNOWN:
                self._find_exits(cell)
            for step in steps[exits[cell]]:
                there = cell + step
                total = so_far + costs[there]
                if total == so_far or (there in spent and spent[there] <= total):
                    continue
                if goal is not None:
                    dq, dr = there // stride - goal_q, there % stride - goal_r
                    to_go = (abs(dq) + abs(dr) + abs(dq + dr)) // 2
                if total + to_go <= limit:
                    spent[there], came_from[there] = total, cell
                    heappush(queue, (total + to_go, to_go, there))

    def _find_exits(self, cell: int) -> None:
        assert self._walls
        q, r = (n - n % _BLOCK for n in divmod(cell, self._stride))
        exits = np.frombuffer(self._exits, dtype=np.uint8).reshape(-1, self._stride)
        block = exits[q : q + _BLOCK, r : r + _BLOCK]
        block[:] = self._walls.exits(q, r - self._shift, _BLOCK)[: block.shape[0], : block.shape[1]]

    def _cell(self, place: Hex) -> int:
        q, r = self._grid.axial(place)
        return q * self._stride + r + self._shift

    def _hex(self, cell: int) -> Hex:
        q, r = divmod(cell, self._stride)
        return self._grid.offset(q, r - self._shift)


def _lines_of_costs(plan: Plan, cost_by_letter: bytes) -> list[bytes]:
    """The cost of entering each hex: by row if hexes are pointy, and by column if they are flat."""
    columns, rows = plan.grid.columns, plan.grid.rows
    letters = "".join(plan.terrain.get(str(row), "")[:columns].ljust(columns) for row in range(1, rows + 1))
    costs = letters.encode("ascii", "replace").translate(cost_by_letter)
    if plan.grid.pointy:
        return [costs[row * columns : (row + 1) * columns] for row in range(rows)]
    return [costs[column::columns] for column in range(columns)]
