"""Time simulated fights of 5 against 8, with no map, against exploding rolls of the `d20` package.

Run it as `python tests/benchmarks/simulated_fights.py`. It fails if a target is missed.
"""

import resource
import sys
import time
import tracemalloc

import d20
import loky

import rmwidgets as rm

FIGHTS, ROLLS = 1000, 600


def encounter():
    fight = rm.Encounter("Five against eight")
    for name, weapon in zip("ABCDE", ("broadsword", "mace", "rapier", "hand axe", "long bow"), strict=True):
        attacks = {weapon: 85, "dagger": 50}
        fight.add(
            rm.Combatant(name, level=5, hits=90, at=13, db=15, shield=20, attacks=attacks), side="party"
        )
    fight.add(rm.Combatant("Orc", level=3, hits=60, at=9, db=10, shield=20, attacks={"scimitar": 60}) * 8)
    return fight


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def yardstick():
    return seconds(lambda: [d20.roll("1d100e>95").total for _ in range(100 * ROLLS)]) / 100


def workers_peak():
    """In MB, once they have been stopped."""
    loky.get_reusable_executor(timeout=300, reuse=True).shutdown()
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


def main():
    fight = encounter()

    def each(fights):
        return seconds(lambda: rm.simulate(fight, fights, seed=1)) / fights

    before, cold = yardstick(), each(FIGHTS)
    warm, rolls = each(FIGHTS), (before + yardstick()) / 2
    small = workers_peak()
    tenfold = each(10 * FIGHTS)
    large = workers_peak()
    peaks = []
    for fights in (3 * FIGHTS // 10, 3 * FIGHTS):
        tracemalloc.start()
        result = rm.simulate(fight, fights, seed=1)
        peaks.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    print(f"{ROLLS} exploding rolls        {1000 * rolls:5.1f} ms")
    print(f"a fight, workers starting  {1000 * cold:5.1f} ms, ratio {cold / rolls:.2f} (target 1)")
    print(f"a fight, workers running   {1000 * warm:5.1f} ms, ratio {warm / rolls:.2f}")
    print(f"ten times the fights take  {10 * tenfold / cold:5.1f} times as long, on {loky.cpu_count()} cores")
    print(f"a worker's peak memory     {small:.0f} MB, then {large:.0f} MB")
    print(f"kept for each more fight   {(peaks[1] - peaks[0]) / (2.7 * FIGHTS):.0f} bytes")
    print(f"a fight lasts              {result.to_pandas().rounds.mean():5.1f} rounds")
    return cold > rolls or tenfold > 1.1 * cold


if __name__ == "__main__":
    sys.exit(main())
