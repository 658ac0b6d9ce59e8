"""Small RuneQuest fights with plain numbers."""

import rmwidgets as rm


def fighter(name, **numbers):
    """It has 12 hit points, MV 4, no modifiers, no damage bonus, and a broadsword at 60% on strike rank 7."""
    return rm.Combatant(
        name, system="runequest", **{"constitution": 14, "attacks": {"broadsword": 60}, **numbers}
    )


def hero(**fields):
    return rm.Character("Ann", system="runequest", **fields)


def duel(ann=None, troll=None, *, hexes=None, tables=None, **switches):
    """`ann` may be a Character. `hexes` places the two."""
    game = rm.Game(system="runequest", seed=1, tables=tables)
    here, there = hexes or (None, None)
    game.add(ann if isinstance(ann, rm.Character) else fighter("Ann", **ann or {}), side="party", near=here)
    game.add(fighter("Troll", **troll or {}), near=there)
    if switches:
        game.switch(**switches)
    return game


def miss(game, attacker="Ann", target="Troll", weapon=None, **options):
    return game.attack(attacker, target, weapon, rolls=[96], **options)


def hit(game, *dice, **options):
    """Ann's plain success, which is not answered."""
    return game.attack("Ann", "Troll", **{"defense": "none", "rolls": [30, *dice], **options})


def offered(game):
    """The title of what Enter would do."""
    return game._engine.snapshot().prompt.card.title


def by_enter(game):
    """Play out the round with every d100 a miss, and list what was done."""
    done = []
    while not (title := offered(game)).startswith("End of round"):
        done.append(title)
        game.answer(*[96] * (game._engine.snapshot().prompt.question.kind == "roll"))
        while game.waiting:
            game.answer(96)
    game.answer()
    return done
