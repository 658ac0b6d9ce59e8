"""The CPU that simulating takes, against the same at the first release, which is taken from git.

Run it as `python tests/benchmarks/simulated_fights.py`. It fails if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import Future
from pathlib import Path

import rmwidgets as rm

RELEASE = "5978601"
ROOT = Path(__file__).parents[2]
TARGETS = {
    "a fight of 5 against 8": 1 / 2,
    "a fight of the mapped ambush": 1 / 3,
    "how_many on the ambush": 1 / 5,
}
PASSES = 3


class Here:
    """Plays a job only when its result is asked for, so that all the work is in this process."""

    def submit(self, job, *args):
        future = Future()
        future.result = lambda: job(*args)
        return future


def five_against_eight():
    fight = rm.Encounter("Five against eight")
    for name, weapon in zip("ABCDE", ("broadsword", "mace", "rapier", "hand axe", "long bow"), strict=True):
        attacks = {weapon: 85, "dagger": 50}
        fight.add(
            rm.Combatant(name, level=5, hits=90, at=13, db=15, shield=20, attacks=attacks), side="party"
        )
    fight.add(rm.Combatant("Orc", level=3, hits=60, at=9, db=10, shield=20, attacks={"scimitar": 60}) * 8)
    return fight


def cpu(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def measure():
    """Run in the release's folder of examples, whose ambush both versions play."""
    cells = {
        each["id"]: "".join(each["source"])
        for each in json.loads(Path("1-ambush-at-the-ford.ipynb").read_bytes())["cells"]
    }
    exec(f"{cells['party']}\n{cells['ambush']}", made := {})
    party = rm.Encounter("The party", map="ford.rmmap")
    party.add([made[each] for each in ("brenna", "torvald", "pike")], side="party", near="0807")
    party.add([made["isolde"], made["osric"]], side="party", near="0508")
    times = []
    for encounter, fights in ((five_against_eight(), 200), (made["ford"], 200)):
        rm.simulate(encounter, 20, seed=0, executor=Here())
        times.append(cpu(lambda e=encounter, n=fights: rm.simulate(e, n, seed=1, executor=Here())) / fights)
    orc, options = rm.Combatant.named("orc"), dict(side="raiders", near="1107", executor=Here())
    return [*times, cpu(lambda: rm.how_many(orc, party, seed=sys.argv[1], **options))]


def main():
    with tempfile.TemporaryDirectory() as old:
        archive = subprocess.run(
            ["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True
        ).stdout
        subprocess.run(["tar", "-x", "-C", old], input=archive, check=True)

        def run(package, seed):
            env = os.environ | {"PYTHONPATH": str(package)}
            command = [sys.executable, __file__, str(seed)]
            return json.loads(subprocess.check_output(command, cwd=Path(old, "example_notebooks"), env=env))

        passes = [(run(old, seed), run(ROOT, seed)) for seed in range(PASSES)]
    missed = False
    for n, (what, target) in enumerate(TARGETS.items()):
        then, now = (sum(each[version][n] for each in passes) / PASSES for version in (0, 1))
        print(f"{what}: {1000 * then:.1f} ms then, {1000 * now:.1f} ms now")
        print(f"  ratio {now / then:.2f} (target {target:.2f})")
        missed |= now > target * then
    return missed


if __name__ == "__main__":
    print(json.dumps(measure())) if sys.argv[1:] else sys.exit(main())
