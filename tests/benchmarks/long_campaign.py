"""A campaign of 20,000 records against one of 2,000: a command, opening, and peak memory.

Run: python tests/benchmarks/long_campaign.py [FOLDER]

The games take a minute or two to play. With a folder, they are kept there for the next run.
Times are CPU times, so that neither the disk nor other work counts.
"""

import gc
import json
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from random import Random

import rmwidgets as rm

SHORT, LONG = 2_000, 20_000
TARGETS = {"command": 1.2, "opening": 12, "opening against json.loads": 5}
FIGHT, REPEATS = 250, 5

NUMBERS = {"hits": 400, "at": 17, "db": 30, "shield": 20, "helm": True, "attacks": {"broadsword": 70}}
PARTY = [rm.Combatant(name, **NUMBERS) for name in ("Brenna", "Torvald", "Pike", "Isolde", "Osric")]


def encounter(name):
    """Five against twenty-five."""
    made = rm.Encounter(name, map=rm.Map(30, 20))
    for each in PARTY:
        made.add(each, side="party", near="0810")
    made.add(rm.Combatant("Orc", **NUMBERS) * 25, side="raiders", near="1410", parry=20)
    return made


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
    for fight in count(1):
        if history.revision >= records:
            break
        game.start(encounter(f"Fight {fight}"))
        for each in PARTY:
            game.heal(
                each.name,
                revive=True,
                **dict.fromkeys(("hits", "stun", "bleed", "penalty", "exhaustion"), 9999),
            )
        while history.revision < min(records, fight * FIGHT):
            command(game, random)
    game.close()


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def opening(folder):
    """The best of a few tries at opening the game, and at parsing its lines and keeping nothing."""
    lines = (folder / "journal.jsonl").read_bytes().splitlines()
    opened, parsed = [], []
    for _ in range(REPEATS):
        games = []
        gc.collect()
        opened.append(seconds(lambda: games.append(rm.Game(folder))))  # noqa: B023
        games.pop().close()
        gc.collect()
        parsed.append(seconds(lambda: all(map(json.loads, lines))))
    return min(opened), min(parsed)


def commands(folder):
    """The mean cost of a command with four widgets open, collections of garbage included."""
    game, random = rm.Game(folder), Random(2)
    game.start(encounter("The last fight"))
    kinds = (rm.HexMap, rm.InitiativeTracker, rm.CriticalRoller, rm.CharacterSheet)
    widgets = [kind(game) for kind in kinds]
    before = game._engine.history.revision
    spent = seconds(lambda: [command(game, random) for _ in range(FIGHT)])
    assert len(list(game)) == 30 and json.loads(widgets[1]._view)["frame"]["revision"] > before
    return spent / (game._engine.history.revision - before)


def apart(folder, scratch):
    """A command's cost and the peak memory in MB, from a process that holds only a copy of this game."""
    copy = shutil.copytree(folder, scratch / "copy")
    ran = subprocess.run([sys.executable, __file__, "--alone", copy], capture_output=True, check=True)
    shutil.rmtree(copy)
    return json.loads(ran.stdout)


def peak():
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def main(kept=None):
    with tempfile.TemporaryDirectory() as home:
        folders = {size: Path(kept or home, str(size)) for size in (SHORT, LONG)}
        for size, folder in folders.items():
            if not folder.exists():
                play(folder, size)
        runs = [{size: apart(folders[size], Path(home)) for size in folders} for _ in range(REPEATS)]
        cost, opened, parsed = {}, {}, {}
        for size, folder in folders.items():
            cost[size], memory = min(run[size] for run in runs)
            opened[size], parsed[size] = opening(folder)
            print(
                f"{size:6} records, {(folder / 'journal.jsonl').stat().st_size / 1e6:4.1f} MB: "
                f"a command {cost[size] * 1e3:.1f} ms, opening {opened[size] * 1e3:.0f} ms, "
                f"json.loads {parsed[size] * 1e3:.0f} ms, peak memory {memory:.0f} MB"
            )
    ratios = (cost[LONG] / cost[SHORT], opened[LONG] / opened[SHORT], opened[LONG] / parsed[LONG])
    for (name, target), ratio in zip(TARGETS.items(), ratios, strict=True):
        print(f"{name}: ratio {ratio:.2f} (target {target})")
    return any(ratio > target for ratio, target in zip(ratios, TARGETS.values(), strict=True))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--alone"]:
        print(json.dumps([commands(Path(sys.argv[2])), peak()]))
    else:
        sys.exit(main(*sys.argv[1:]))
