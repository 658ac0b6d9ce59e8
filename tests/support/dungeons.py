"""A small dungeon and a road, for the tests of exploring.

    columns 1-5      6-10       11-15      16-20
    Hall        | Guard room | Ossuary   | Vault
The walls run from top to bottom, each with a door on row 3.
"""

import rmwidgets as rm

from .campaign import fighter

ACROSS = 0.866
WALLS = (5.08 * ACROSS + 0.1, 10.08 * ACROSS + 0.1, 15.08 * ACROSS + 0.1)
NOTICED, UNNOTICED = [50, 50], {"rmss": [6, 95], "arms_law": [6, 95], "runequest": [95, 1]}


def plan(**options):
    made = rm.Map(20, 6, scale=5, unit="ft", **options)
    for x in WALLS:
        made.wall((x, -1), (x, 8))
        made.door((x, 2), (x, 3.5))
    return made


def dungeon(system="rmss", map=None, name="Crypt", **ada):
    made = rm.Encounter(name, map=map or plan(), system=system)
    made.add([fighter("Ada", system, **ada), fighter("Bo", system)], side="party", near="0203")
    return made


def begun(encounter, path=None):
    game = rm.Game(path, system=encounter._system(), seed=1)
    game.start(encounter)
    return game


def road(system="rmss", **options):
    land = rm.Map(20, 8, scale=4, unit="mi", **options)
    made = rm.Encounter("The March", map=land, system=system)
    party = [fighter(name, system, gear={"rations": 5}) for name in ("Ada", "Bo")]
    made.add(party, side="party", near="0104")
    return made


def words(result):
    """All that a result's card says."""
    return " ".join([result._card.summary, *(f"{each.label} {each.text}" for each in result._card.lines)])
