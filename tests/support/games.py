"""What the tests of a game share."""

import copy
import subprocess
import sys
import textwrap
from contextlib import contextmanager

import rmwidgets as rm

BRENNA = rm.Combatant("Brenna", level=5, hits=95, at=13, db=10, shield=20, attacks={"broadsword": 90})
ORC = rm.Combatant("Orc", level=3, hits=60, at=9, db=10, attacks={"scimitar": 60})


def fight(path=None, **options):
    """Brenna against three orcs, in two commands."""
    game = rm.Game(path, **{"seed": 1, **options})
    game.add(BRENNA, side="party")
    game.add(ORC * 3, side="raiders")
    return game


def reopened(game, path):
    game.close()
    return rm.Game(path)


def state(game):
    """Every value that the game holds, which is more than it shows."""
    return {part: copy.copy(values) for part, values in game._engine.state._parts.items() if values}


def summaries(game):
    return [entry.card.summary for entry in game.log._entries()]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def widgets(game):
    """All four widgets, with a sheet for each combatant."""
    built = [rm.HexMap(game), rm.InitiativeTracker(game), rm.CriticalRoller(game), rm.CharacterSheet(game)]
    built += [rm.CharacterSheet(game, name) for name in game]
    try:
        yield built
    finally:
        for each in built:
            each.close()


@contextmanager
def script(code, *args):
    """Another process, with `rm` and `sys` imported and its input and output piped."""
    source = f"import sys\nimport rmwidgets as rm\n{textwrap.dedent(code)}"
    command = [sys.executable, "-u", "-c", source, *map(str, args)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()
