"""How each command grows from 17 combatants to 170, in each system, with and without a console.

Each figure is the best of several, since a slow one measures the machine.

Run it as `python tests/benchmarks/crowds.py`. It fails if a target is missed.
"""

import sys
import time
from collections import defaultdict
from itertools import product

import rmwidgets as rm
from rmwidgets._widgets.console import Console

TARGET, ROUNDS = 12, 9


def seconds_for_each(system, count, shown):
    numbers = (
        {"hit_points": 900, "armor": 9} if system == "runequest" else {"hits": 9000, "at": 20, "helm": True}
    )
    game, times = rm.Game(system=system, seed=1), defaultdict(list)
    fight = rm.Encounter("Crowd", map=rm.Map(60, 40))
    for n in range(count):
        side, column = ("party", 20) if n % 2 else ("foes", 21)
        name, place = f"{side} {n // 2}", (column + 4 * (n // 70), 2 + n // 2 % 35)
        fight.add(
            rm.Combatant(name, system=system, attacks={"broadsword": 40}, **numbers), side=side, near=place
        )
    game.start(fight)
    widgets = Console(game).children if shown else ()
    for round_ in range(ROUNDS):
        commands = {
            "declare": lambda: game.declare("party 1", attack="foes 1"),
            "declare for a side": lambda: game.declare("foes", attack="party 0"),
            "clear a side's orders": lambda: game.declare("foes", clear=True),
            **({} if system == "runequest" else {"initiative": game.initiative}),
            "attack": lambda: game.attack("party 1", "foes 1"),
            "next": game.next,
            "move": lambda n=round_: game.move("party 0", (18 - n % 2, 2)),
            "wound": lambda: game.wound("foes 2", hits=1),
            "undo": game.undo,
            "end_round": game.end_round,
        }
        for name, command in commands.items():
            start = time.perf_counter()
            command()
            times[name].append(time.perf_counter() - start)
    for each in widgets:
        each.close()
    return {name: min(each) for name, each in times.items()}


def main():
    worst = 0
    for system, shown in product(("rmss", "arms_law", "runequest"), (False, True)):
        print(system, "with a console" if shown else "alone")
        few, many = seconds_for_each(system, 17, shown), seconds_for_each(system, 170, shown)
        for name in few:
            worst = max(worst, ratio := many[name] / few[name])
            print(f"  {name:22} {1000 * few[name]:5.1f} ms, {1000 * many[name]:6.1f} ms, ratio {ratio:4.1f}")
    print(f"the worst ratio is {worst:.1f} (target {TARGET})")
    return worst > TARGET


if __name__ == "__main__":
    sys.exit(main())
