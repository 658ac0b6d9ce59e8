"""Which weapon a combatant attacks with, and which it parries with."""

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._core.state import State
from rmwidgets._maps import bodies
from rmwidgets._systems.runequest.body import RANGED
from rmwidgets._systems.runequest.fighter import Fighter
from rmwidgets._tables.readers.runequest_charts import WeaponRow


def choose_weapon(state: State, me: Fighter, target: str, name: str) -> WeaponRow:
    """The weapon of that `name`, or else the default one. If none is fit for use, it is the first."""
    weapons = me.body.all_weapons
    if name:
        return weapons[match(name, weapons, f"attack of {me.name}")]
    if not me.sheet.attacks:
        raise RulesError(f"{me.name} has no attacks.")
    return default_weapon(state, me, target) or next(iter(weapons.values()))


def default_weapon(state: State, me: Fighter, target: str) -> WeaponRow | None:
    """The declared weapon, or else the first usable one. Next to the target, melee weapons come first."""
    usable = me.usable
    if usable and usable[0].kind in RANGED and usable[0].weapon != me.intent.weapon:
        hexes = bodies.hexes_between(state, me.name, target)
        if hexes is not None and hexes <= 1:
            return next((each for each in usable if each.kind not in RANGED), usable[0])
    return next(iter(usable), None)


def guarding_weapon(state: State, me: Fighter, attacker: str) -> WeaponRow | None:
    """What it parries with: the shield, unless both hands are on its weapon, or else that weapon."""
    guards = me.body.parrying_weapons()
    held = default_weapon(state, me, attacker)
    if held and held in guards:
        shield = [] if held.hands == 2 or not me.body.shield else [me.body.shield]
        guards = [*shield, held]
    elif held and held.kind in RANGED:
        guards = [each for each in guards if each.kind != "shield" or held.hands < 2]
    return next((each for each in guards if not me.why_unusable(each)), next(iter(guards), None))
