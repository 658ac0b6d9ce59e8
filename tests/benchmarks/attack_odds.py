"""Time an attack's odds against icepool, with every cache of odds emptied before each.

Run it as `python tests/benchmarks/attack_odds.py`. It fails unless ours come five times faster. Both start
with the tables read; icepool even has them as plain lists, and stops exploding at the third throw.
"""

import math
import statistics
import sys
import time
from pathlib import Path

import rmwidgets as rm
from rmwidgets._analysis.odds.attacks import odds

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.odds import Icepool, figures

RUNS = 25
ATTACKS = [("broadsword", 3, 90, 9, 30), ("mace", 2, 50, 17, 40), ("huge bite", 2, 120, 1, 10)]
TABLES = rm.Tables()


def forget() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("rmwidgets") and ("odds" in name or name.endswith("_core.chances")):
            for each in vars(module).values():
                if hasattr(each, "cache_clear") and each.__module__ == name:
                    each.cache_clear()


def timed(work, *args, **options):
    start = time.process_time()
    return work(*args, **options), time.process_time() - start


def main() -> int:
    ratios = []
    for weapon, fumble, ob, at, db in ATTACKS:
        yardstick, runs = Icepool(TABLES, weapon, at), []
        for _ in range(RUNS):
            expected, theirs = timed(yardstick.odds, ob - db, fumble)
            forget()
            found, cold = timed(odds, weapon, ob=ob, at=at, db=db, tables=TABLES)
            _, warm = timed(odds, weapon, ob=ob - 10, at=at, db=db, tables=TABLES)
            assert all(math.isclose(value, expected[name]) for name, value in figures(found).items())
            runs.append((theirs, cold, warm))
        theirs, cold, warm = (1000 * statistics.median(each) for each in zip(*runs, strict=True))
        ratios.append(theirs / cold)
        print(
            f"{weapon:<12} icepool {theirs:5.1f}, ours {cold:4.2f} ms ({warm:4.2f} warm): {ratios[-1]:.1f}×"
        )
    return int(min(ratios) < 5)


if __name__ == "__main__":
    sys.exit(main())
