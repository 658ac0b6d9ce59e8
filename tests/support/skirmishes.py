"""Small fights to simulate."""

import rmwidgets as rm

SYSTEMS = ["rmss", "arms_law", "runequest"]
BOLT = {"shock bolt": {"level": 2, "kind": "directed", "ob": 50}}


def soldier(name, system, **numbers):
    if system == "runequest":
        usual = {"armor": 3, "dodge": 30, "attacks": {"broadsword": 60}}
    else:
        usual = {"level": 3, "hits": 50, "at": 9, "db": 10, "shield": 20, "attacks": {"broadsword": 80}}
    return rm.Combatant(name, system=system, **usual | numbers)


def skirmish(system="rmss", *, placed=False, ours=2, theirs=2):
    fight = rm.Encounter("Skirmish")
    fight.add(soldier("Blue", system) * ours, side="party", near="0505" if placed else None)
    fight.add(soldier("Red", system) * theirs, side="reds", near="2005" if placed else None)
    return fight


def motley(system, placed):
    """Archers, a caster, beasts, a giant, someone hidden, and a wall between."""
    field = rm.Map(24, 16)
    field.wall("1202", "1209")
    fight = rm.Encounter("Motley", map=field)
    west, east = ("0505", "1905") if placed else (None, None)
    bow = "self bow" if system == "runequest" else "short bow"
    fight.add(soldier("Blue", system) * 3, side="party", near=west)
    fight.add(soldier("Archer", system, attacks={bow: 60, "dagger": 40}), side="party", near=west)
    fight.add(soldier("Red", system) * 2, side="reds", near=east)
    fight.add(soldier("Lurker", system, attacks={bow: 50}), side="reds", near=east, hidden=True)
    fight.reserve(soldier("Late", system), side="reds", near=east)
    if system != "runequest":
        fight.add(soldier("Mage", system, level=5, pp=8, spells=BOLT), side="party", near=west)
        fight.add(rm.Combatant.named("wolf"), side="reds", near=east)
        fight.add(
            soldier("Giant", system, size="large", attacks={"heavy crossbow": 40}), side="reds", near=east
        )
    return fight
