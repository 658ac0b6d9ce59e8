"""Other ways to the same odds: every throw one by one, icepool, and the game itself."""

import re
from collections import Counter

import icepool
import pytest

FIGURES = ("p_fumble", "p_hit", "p_critical", "p_stun", "p_kill", "mean_hits")
D100 = [([face], 0.01) for face in range(1, 101)]


def figures(odds, names=FIGURES):
    return {name: getattr(odds, name) for name in names}


def close_to(expected, tolerance=1e-11):
    return pytest.approx(dict(expected), abs=tolerance)


def high_open(depth):
    """Each list of throws, and its chance. Past `depth` throws, one list stands for all that go on."""
    if depth == 1:
        return [*D100[:95], ([96, 1], 0.05)]
    further = high_open(depth - 1)
    return D100[:95] + [([first, *more], p / 100) for first in range(96, 101) for more, p in further]


def effects(tables, called, roll, at):
    """Of the criticals read from one roll, on a target that has its armor but no helm or shield."""
    worn = {"chest armor"} if at >= 9 else set()
    if at >= 10 and at not in (13, 17):
        worn |= {"leg greaves", "arm greaves"}
    return [
        next((way.effects for way in each.branches if way.worn and way.gear in worn), each.effects)
        for each in (tables.critical(table, severity, roll) for table, severity in called)
    ]


def measures(cell, criticals):
    return (
        cell.fumble,
        str(cell) not in ("-", "F"),
        bool(criticals),
        any(each.stun for each in criticals),
        any(each.dies_in is not None for each in criticals),
        cell.hits + sum(each.hits for each in criticals),
    )


def naive(tables, weapon, *, net, at, fumble):
    """Against a target of normal size."""
    cells = Counter()
    for throws, p in high_open(3):
        if throws[0] <= fumble:
            cells["F"] += p
        else:
            cells[tables.attack(weapon, sum(throws) + net, at=at)] += p
    sums = Counter({"p_fumble": cells.pop("F", 0)})
    for cell, p in cells.items():
        for roll in range(1, 101):
            criticals = effects(tables, cell.criticals, roll, at)
            for name, value in zip(FIGURES, measures(cell, criticals), strict=True):
                sums[name] += p * value / 100
    return sums


class Icepool:
    """The tables are copied into lists first, so that timing `odds` times icepool alone."""

    def __init__(self, tables, weapon, at):
        cells = [tables.attack(weapon, total, at=at) for total in range(151)]
        self.cells = [(cell.hits, cell.criticals) for cell in cells]
        self.columns = {}
        for called in {cell.criticals for cell in cells}:
            rows = [effects(tables, called, roll, at) for roll in range(1, 101)]
            self.columns[called] = [
                (
                    sum(each.hits for each in row),
                    any(each.stun for each in row),
                    any(each.dies_in is not None for each in row),
                )
                for row in rows
            ]

    def odds(self, net, fumble, depth=2):
        d100 = icepool.d100.explode(range(96, 101), depth=depth)
        cells = d100.map(
            lambda roll: (-1, ()) if roll <= fumble else self.cells[max(0, min(150, roll + net))]
        )
        criticals = {called: icepool.Die(self.columns[called]) for _, called in cells.outcomes()}

        def through(cell):
            hits, called = cell
            return criticals[called].map(
                lambda more: (hits < 0, hits > 0, bool(called), *more[1:], max(0, hits) + more[0]), star=False
            )

        whole = cells.map(through, star=False)
        return {name: float(whole.marginals[n].mean()) for n, name in enumerate(FIGURES)}


def played(game, first=D100, then=lambda cell: D100, act=None):
    """Ann attacks Orc with every roll. Of the rolls that give one cell, one goes on to `then`'s dice."""
    act = act or (lambda rolls: game.attack("Ann", "Orc", rolls=rolls))
    cells, scripts, sums, taken = Counter(), {}, Counter(), game["Orc"].hits_taken
    for throws, p in first:
        result = act(throws)
        game.undo()
        cells[result.cell] += p
        scripts.setdefault(result.cell, (throws, bool(result.criticals)))
    for cell, p in cells.items():
        throws, critical = scripts[cell]
        for more, share in then(cell) if critical else [([], 1)]:
            result, orc = act(throws + more), game["Orc"]
            assert "Not needed" not in repr(result)
            found = {
                "p_fumble": cell == "F",
                "p_hit": cell != "F" and result.outcome != "miss",
                "p_critical": bool(result.criticals),
                "p_stun": bool(re.search(r"^  Orc: .*stun \d", repr(result), re.MULTILINE)),
                "p_kill": not orc.alive or orc.dies_in is not None,
                "p_down": not orc.conscious,
                "mean_hits": orc.hits_taken - taken,
            }
            sums.update({name: p * share * value for name, value in found.items()})
            game.undo()
    return sums
