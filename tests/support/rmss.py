"""Small fights with plain numbers, and ways to read their sums."""

import pytest

import rmwidgets as rm


def example(name):
    """Gives a test the id of the worked example that it plays."""
    return pytest.mark.parametrize((), [pytest.param(id=name)])


def fighter(name, **numbers):
    return rm.Combatant(name, **{"hits": 100, "attacks": {"broadsword": 80}, **numbers})


def duel(ann=None, orc=None, *, hexes=None, **switches):
    """Ann against an orc, each with 100 hits, no DB and a broadsword at 80. `hexes` places the two."""
    game = rm.Game(seed=1)
    here, there = hexes or (None, None)
    game.add(fighter("Ann", **ann or {}), side="party", near=here)
    game.add(fighter("Orc", **orc or {}), near=there)
    if switches:
        game.switch(**switches)
    return game


def swing(game, attacker="Ann", target="Orc", weapon=None, **options):
    """An attack that rolls 50 and does no harm."""
    return game.attack(attacker, target, weapon, **{"rolls": [50], "cell": "-", **options})


def mods(result):
    """The modifiers that are not 0, by label."""
    return {step.label: step.value for step in result.modifiers if step.value}


def net(result):
    return sum(step.value for step in result.modifiers)


def warnings(result):
    """The rules that a command broke, in one string, leaving out what the GM typed."""
    return " ".join(ruling for ruling in result.rulings if not ruling.startswith("The GM"))


def begin(game, **dice):
    """Roll initiative, with Ann first unless the dice say otherwise."""
    return game.initiative(rolls={"Ann": 15, "Orc": 10, **dice})


def end_rounds(game, count):
    for _ in range(count):
        game.end_round()


def enter(game, *typed):
    """Press Enter in the roller until the action that it offers is over."""
    result = game.answer(*typed)
    while game.waiting:
        result = game.answer()
    return result


def turns(game):
    """Pass every turn that is left in the round, and list whose they were."""
    now, names = game.round, []
    while True:
        game.next()
        if game.round != now:
            return names
        names.append(game.log.to_pandas().actor.iloc[-1])
