"""The target's parry and dodge, and the damage that they and armor stop. Nothing here rolls dice."""

from typing import NamedTuple

from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.state import State
from rmwidgets._systems.runequest import switches
from rmwidgets._systems.runequest.body import PARRY, Skill
from rmwidgets._systems.runequest.fighter import Fighter
from rmwidgets._systems.runequest.formulas import Level
from rmwidgets._systems.runequest.offense import Blow
from rmwidgets._systems.runequest.weapons import guarding_weapon
from rmwidgets._tables.readers.runequest_charts import Location, WeaponRow


class DefenseOption(NamedTuple):
    """A parry or a dodge. `objection` says why the rules do not allow it, if they do not."""

    skill: Skill
    chance: Bonus
    guard: WeaponRow | None
    objection: str


def defenses_against(state: State, blow: Blow) -> dict[str, DefenseOption]:
    """The target's parry and dodge by name, the better first."""
    me = blow.target
    extra = max(0, me.turn.defenses + 1 - me.action_split[1])
    objection = ""
    if not me.ready or me.under("no defense"):
        objection = "cannot defend"
    elif extra and not (me.action_split[1] and switches.FURTHER.on(state)):
        objection = "has no defense left this round"
    customs = me.charts.customs
    later = adding(("further defense", extra * customs["further defense"]))

    dodge = me.body.skill("dodge")
    unable = "cannot dodge lying down" if me.prone else "" if dodge.base else "cannot dodge this"
    found = {"dodge": DefenseOption(dodge, (*me.chance(dodge), *later), None, objection or unable)}
    if guard := guarding_weapon(state, me, blow.attacker.name):
        parry = me.body.skill(guard.weapon + PARRY)
        clumsy = [Modifier("off hand", customs["off hand percent"], "scale")] * me.off_hand(guard)
        barred = not parry.base or me.why_unusable(guard) or me.under("no parry") or blow.position == "rear"
        unable = "cannot parry this" if barred or (blow.flies and guard.kind != "shield") else ""
        chance = (*me.chance(parry), *clumsy, *later)
        found["parry"] = DefenseOption(parry, chance, guard, objection or unable)
    return dict(sorted(found.items(), key=lambda each: (-total(each[1].chance), each[0] == "dodge")))


def legal_defenses(defenses: dict[str, DefenseOption]) -> list[str]:
    """The names of the defenses that the rules allow, the better first."""
    return [name for name, each in defenses.items() if not each.objection]


def declared_defense(target: Fighter, options: list[str]) -> str | None:
    """The defense that the target's intent names, if it is among the options."""
    return target.intent.defense if target.intent.defense in (*options, "none") else None


def damage_stopped(option: DefenseOption, attack: Level, defense: Level) -> int | None:
    """The damage that a defense stops, or None for all of it. A dodge must match the attack's level."""
    if option.guard is None:
        return None if defense >= attack else 0
    if defense is Level.CRITICAL:
        return None
    return option.guard.points if defense >= Level.SUCCESS else 0


def damage_absorbed(target: Fighter, level: Level, location: Location, blocked: int) -> Bonus:
    """What a parry and armor take from a blow. A critical ignores armor."""
    armor = () if level is Level.CRITICAL else target.armor(location)
    return adding(("parried", -blocked), *((each.label, -each.value) for each in armor))
