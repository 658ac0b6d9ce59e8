"""Time sight and paths against `hexutil` on the same blocked hexes, and show what walls cost.

Run it as `python tests/benchmarks/sight_and_paths.py [MAP.dd2vtt]`. It fails if `hexutil` is ever faster.

Every repetition makes a new `Ground`, so its indexing is timed and nothing is remembered. Making the plan is
not timed, and neither is making the set of open hexes for `hexutil`, which also keeps its tree of angles.
"""

import json
import math
import random
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable
from itertools import pairwise, product
from pathlib import Path

import hexutil

from rmwidgets._maps.geometry.ground import Ground
from rmwidgets._maps.grid import Grid, Hex
from rmwidgets._maps.layers import Plan, Wall

SIDE = 100
GRID = Grid(SIDE, SIDE, origin=(0, 0), pitch=(math.sqrt(3) / 2, 1))
EYE, START, GOAL = (50, 50), (1, 1), (SIDE, SIDE)
DENSITIES = (0, 0.02, 0.1, 0.2, 0.3, 0.4)
SHEETS = 9
RUNS = 7


def milliseconds(*trials: Callable[[], object], runs: int = RUNS) -> list[float]:
    """Medians. Taking turns shares any load on the machine between the trials."""
    times: list[list[float]] = [[] for _ in trials]
    for _, (trial, taken) in product(range(runs), zip(trials, times, strict=True)):
        start = time.perf_counter()
        trial()
        taken.append((time.perf_counter() - start) * 1000)
    return [statistics.median(taken) for taken in times]


def theirs(place: Hex) -> hexutil.Hex:
    q, r = GRID.axial(place)
    return hexutil.Hex(2 * r + q, q)


def race(density: float, seed: int) -> list[float]:
    """Our sight, theirs, our path and theirs, on one sheet of scattered rock with a way across."""
    rng, numbers = random.Random(seed), range(1, SIDE + 1)
    places = list(product(numbers, numbers))
    start, goal, eye = theirs(START), theirs(GOAL), theirs(EYE)
    while True:
        rocks = {place for place in places if rng.random() < density} - {EYE, START, GOAL}
        is_open = {theirs(place) for place in places if place not in rocks}.__contains__
        if way := start.find_path(goal, is_open):
            break
    rows = {
        str(row): "".join("k" if (column, row) in rocks else " " for column in numbers) for row in numbers
    }
    plan = Plan(GRID, terrain=rows)
    route = Ground(plan).path(START, GOAL)
    assert route and route.cost == len(way) - 1
    assert {theirs(place) for place in Ground(plan).visible(EYE, 30)} <= eye.field_of_view(is_open, 30).keys()
    return [
        *milliseconds(lambda: Ground(plan).visible(EYE, 30), lambda: eye.field_of_view(is_open, 30)),
        *milliseconds(lambda: Ground(plan).path(START, GOAL), lambda: start.find_path(goal, is_open)),
    ]


def pillars(count: int, sides: int) -> list[Wall]:
    """Round ones. They shut nothing off, so a search has to survey them all."""
    rng = random.Random(1)
    turns = [math.tau * (n % sides) / sides for n in range(sides + 1)]
    centers = [(rng.uniform(0, 87), rng.uniform(0, 100)) for _ in range(count)]
    return [tuple((x + 0.4 * math.cos(t), y + 0.4 * math.sin(t)) for t in turns) for x, y in centers]


def scribble(count: int) -> list[Wall]:
    """The worst case: every segment is long, so boxes rule out little."""
    rng = random.Random(1)
    return [tuple((rng.uniform(0, 87), rng.uniform(0, 100)) for _ in range(count + 1))]


def tiled(path: Path) -> list[Wall]:
    """The walls of a Universal VTT file, with its doors open, repeated until they fill the sheet."""
    walls = [[(p["x"], p["y"]) for p in wall] for wall in json.loads(path.read_text())["line_of_sight"]]
    xs, ys = zip(*(point for wall in walls for point in wall), strict=True)
    lefts, tops = (range(-int(min(ns)), SIDE - int(min(ns)), int(max(ns) - min(ns)) + 2) for ns in (xs, ys))
    return [tuple((x + dx, y + dy) for x, y in wall) for dx in lefts for dy in tops for wall in walls]


def show_walls(name: str, walls: list[Wall]) -> None:
    plan = Plan(GRID, walls={str(n): wall for n, wall in enumerate(walls, 1)})
    segments = sum(1 for wall in walls for _ in pairwise(wall))
    trials = (
        lambda: Ground(plan).visible(EYE, 30),
        lambda: Ground(plan).reach(EYE, 60),
        lambda: Ground(plan).cover(EYE, (70, 60)),
    )
    times = "".join(f"{taken:10.1f}" for taken in milliseconds(*trials, runs=3))
    tracemalloc.start()
    _, reach, _ = (trial() for trial in trials)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{name:<24.24}{segments:10}{times}{len(reach):10}{peak / 1e6:10.0f}")


def main() -> int:
    print(f"Milliseconds, as the mean over {SHEETS} sheets of the median of {RUNS} runs")
    print(f"{'blocked':<8}{'sight':>9}{'hexutil':>9}{'ratio':>7}{'path':>9}{'hexutil':>9}{'ratio':>7}")
    ratios = []
    for density in DENSITIES:
        means = [statistics.mean(ms) for ms in zip(*(race(density, n) for n in range(SHEETS)), strict=True)]
        pairs = (means[:2], means[2:])
        ratios += [ours / other for ours, other in pairs]
        print(f"{density:<8.0%}" + "".join(f"{a:9.2f}{b:9.2f}{a / b:7.2f}" for a, b in pairs))

    titles = ("segments", "sight 30", "reach 60", "cover", "reached", "peak MB")
    print(f"\n{'walls':<24}" + "".join(f"{title:>10}" for title in titles))
    for path in map(Path, sys.argv[1:]):
        show_walls(path.name, tiled(path))
    show_walls("pillars", pillars(500, 8))
    show_walls("finely drawn pillars", pillars(1000, 100))
    show_walls("scribble", scribble(100_000))
    return int(max(ratios) > 1)


if __name__ == "__main__":
    sys.exit(main())
