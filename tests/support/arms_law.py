"""Small Arms Law fights with plain numbers."""

import rmwidgets as rm
from support.rmss import fighter

BOW = {"attacks": {"composite bow": 80}}


def duel(ann=None, orc=None, *, hexes=(None, None), system="arms_law", **switches):
    """Ann against an orc, each with 100 hits, no DB and a broadsword at 80. Ann is the quicker."""
    game = rm.Game(system=system, seed=1)
    game.add(fighter("Ann", **{"quickness": 70, **(ann or {})}), side="party", near=hexes[0])
    game.add(fighter("Orc", **orc or {}), near=hexes[1])
    if switches:
        game.switch(**switches)
    return game


def join(game, name, near=None, **numbers):
    game.add(fighter(name, **numbers), near=near)


def slots(game):
    """What is still to come in the round, as "phase: names"."""
    engine = game._engine
    return [f"{phase}: {', '.join(slot.names)}" for phase, slot in engine.rules.schedule(engine.state).due()]
