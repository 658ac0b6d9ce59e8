"""Small parties, and ways to read what a card says."""

import rmwidgets as rm
from rmwidgets._core.steps import Mode
from rmwidgets._game import cell_commands


def party(*others, **numbers):
    """Ann, with 100 hits and a broadsword, and any companions like her."""
    game = rm.Game(seed=1)
    for name in ("Ann", *others):
        game.add(rm.Combatant(name, **{"hits": 100, "attacks": {"broadsword": 80}, **numbers}), side="party")
    return game


def foe(game, name="Orc", **numbers):
    game.add(rm.Combatant(name, **{"hits": 200, "attacks": {"broadsword": 80}, **numbers}))


def blow(game, attacker, target, cell):
    """An attack with this result, whose critical is the mildest there is."""
    return game.attack(attacker, target, rolls=[50, 1], cell=cell)


def click(game, do, *rolls, **args):
    """Send what a form of the console sends."""

    return game._engine.submit(cell_commands.command(do, args, rolls), Mode.CONSOLE)
