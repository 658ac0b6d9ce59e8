"""Seeded fights among creatures of the bestiary, on maps with walls and doors."""

from functools import cache
from random import Random

import rmwidgets as rm

SYSTEMS = ("rmss", "arms_law", "runequest")


def keep(random):
    """Three rooms. Each wall has a door, shut or open, or a gap."""
    plan = rm.Map(12, 14)
    for y in (4.25, 8.25):
        x = random.uniform(1.5, 7)
        if random.random() < 0.25:
            plan.wall((-1, y), (x, y))
            plan.wall((x + 1.5, y), (13, y))
        else:
            plan.wall((-1, y), (13, y))
            plan.door((x, y), (x + 1.5, y))
            plan.open_door(len(plan.doors) - 1, open=random.random() < 0.3)
    plan.wall((5, 5.5), (5, 7))
    plan.paint("rubble", *(f"{random.randint(1, 12):02}{random.randint(1, 14):02}" for _ in range(6)))
    return plan


@cache
def armed_creatures(system):
    """The names of the people among them, and of them all."""
    beasts = rm.bestiary(system=system)
    armed = beasts[beasts.attacks.astype(bool)]
    return sorted(armed[armed.kind == "person"].name), sorted(armed.name)


def fight(system, seed):
    random = Random(f"{system} {seed}")
    kin = "runequest" if system == "runequest" else "rmss"
    people, everyone = armed_creatures(kin)
    encounter = rm.Encounter("The keep", map=keep(random))
    for side, names, rows in (("party", people, (1, 3)), ("foes", everyone, (6, 13))):
        for name in random.sample(names, random.randint(1, 3)):
            one = rm.Combatant.named(name, system=kin)
            place = f"{random.randint(1, 12):02}{random.randint(*rows):02}"
            encounter.add(one * 1, side=side, near=place)
    game = rm.Game(system=system, seed=seed)
    game.start(encounter)
    for name in list(game):
        if spells := rm.Combatant.named(name.rpartition(" ")[0], system=kin).spells:
            game.declare(name, cast=random.choice(sorted(spells)))
    return game
