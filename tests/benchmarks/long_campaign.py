"""A campaign of 20,000 records against one of 2,000: a command, opening, amending, and peak memory.

Run: python tests/benchmarks/long_campaign.py [FOLDER]

The games take a minute or two to play. With a folder, they are kept there for the next run.
Each figure is the best of several, in CPU time, so that the disk and other work count for little. Linux only.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import rmwidgets as rm

SHORT, LONG = 2_000, 20_000
TARGETS = {"command": 1.2, "opening": 12, "opening against json.loads": 5, "amending against opening": 1}
FIGHT, REPEATS = 250, 7

NUMBERS = {"hits": 400, "at": 17, "db": 30, "shield": 20, "helm": True, "attacks": {"broadsword": 70}}
PARTY = [rm.Combatant(name, **NUMBERS) for name in ("Brenna", "Torvald", "Pike", "Isolde", "Osric")]


def begin(game, name):
    """Five against twenty-five. The party comes fresh, so that every fight is the same kind of work."""
    encounter = rm.Encounter(name, map=rm.Map(30, 20))
    encounter.add(PARTY, side="party", near="0810")
    encounter.add(rm.Combatant("Orc", **NUMBERS) * 25, side="raiders", near="1410", parry=20)
    if list(game):
        game.heal("party", hits=10**5, stun=10**3, bleed=10**3, penalty=10**4, revive=True)
    game.start(encounter)


def command(game, random):
    """Mostly attacks, with moves, notes, upkeep, and now and then an undo."""
    hero, orc, luck = random.choice(PARTY).name, f"Orc {random.randint(1, 25)}", random.random()
    if luck < 0.65:
        game.attack(*random.sample([hero, orc], 2))
    elif luck < 0.85:
        game.move(orc, (random.randint(5, 20), random.randint(5, 15)))
    elif luck < 0.9:
        game.note(f"{hero} keeps an eye on {orc}.")
    elif luck < 0.97:
        game.end_round()
    else:
        game.wound(orc, hits=3)
        game.undo()


def play(folder, records):
    game, random = rm.Game(folder, seed=1), Random(1)
    history = game._engine.history
    begin(game, "Fight 0")
    game.wound("Orc 1", hits=1)
    for fight in count(1):
        if history.revision >= records:
            break
        begin(game, f"Fight {fight}")
        while history.revision < min(records, fight * FIGHT):
            command(game, random)
    game.close()


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def measure(folder):
    """What a new kernel spends on a game: on opening it, and on a command with four widgets open."""
    game, opening = timed(lambda: rm.Game(folder))
    with (folder / "journal.jsonl").open("rb") as lines:
        # The yardstick is at its quickest: it keeps nothing, and reading the file is not counted.
        parsing = sum(
            timed(partial(all, map(json.loads, some)))[1] for some in iter(lambda: lines.readlines(10**6), [])
        )
    size = (folder / "journal.jsonl").stat().st_size
    _, amending = timed(lambda: game.amend(2, hits=2))
    written = (folder / "journal.jsonl").stat().st_size - size
    begin(game, "The last fight")
    kinds = (rm.HexMap, rm.InitiativeTracker, rm.CriticalRoller, rm.CharacterSheet)
    widgets, random, history = [kind(game) for kind in kinds], Random(2), game._engine.history
    before = history.revision
    _, playing = timed(lambda: [command(game, random) for _ in range(FIGHT)])
    assert len(list(game)) == 30 and json.loads(widgets[1]._view)["frame"]["revision"] == history.revision
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
    return playing / (history.revision - before), opening, parsing, peak, amending, written


def apart(folder, scratch):
    """Measure a copy of the game, in a process of its own."""
    copy = shutil.copytree(folder, scratch / "copy")
    ran = subprocess.run([sys.executable, __file__, "--alone", copy], stdout=subprocess.PIPE, check=True)
    shutil.rmtree(copy)
    return json.loads(ran.stdout)


def main(kept=None):
    with tempfile.TemporaryDirectory() as home:
        folders = {size: Path(kept or home, str(size)) for size in (SHORT, LONG)}
        for size, folder in folders.items():
            if not folder.exists():
                play(folder, size)
        runs = [{size: apart(folders[size], Path(home)) for size in folders} for _ in range(REPEATS)]
    cost, opened, parsed, amended = {}, {}, {}, {}
    for size in folders:
        best = map(min, zip(*(run[size] for run in runs), strict=True))
        cost[size], opened[size], parsed[size], peak, amended[size], written = best
        print(
            f"{size:6} records: a command {cost[size] * 1e3:.1f} ms, opening {opened[size] * 1e3:.0f} ms, "
            f"json.loads {parsed[size] * 1e3:.0f} ms, peak memory {peak:.0f} MB, "
            f"amending entry 2 {amended[size] * 1e3:.0f} ms and {written / 1e3:.0f} KB"
        )
    ratios = (
        cost[LONG] / cost[SHORT],
        opened[LONG] / opened[SHORT],
        opened[LONG] / parsed[LONG],
        amended[LONG] / opened[LONG],
    )
    for (name, target), ratio in zip(TARGETS.items(), ratios, strict=True):
        print(f"{name}: ratio {ratio:.2f} (target {target})")
    return any(ratio > target for ratio, target in zip(ratios, TARGETS.values(), strict=True))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--alone"]:
        print(json.dumps(measure(Path(sys.argv[2]))))
    else:
        sys.exit(main(*sys.argv[1:]))
