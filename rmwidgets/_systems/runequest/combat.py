"""A RuneQuest blow: the skill roll, the defender's answer, the location and the damage."""

import enum
from typing import Literal, cast

from msgspec.structs import replace

from rmwidgets._core import scene
from rmwidgets._core.checking import Count, Name, Number, Words
from rmwidgets._core.dice import D20, D100, formula, nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Modifier, adding, spelled_out, total
from rmwidgets._core.names import match
from rmwidgets._core.shipped import figures
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems.common import steady_sum, throw
from rmwidgets._systems.runequest import body
from rmwidgets._systems.runequest.body import INTENTS, SHEETS, WOUNDS, Location, Sheet, Weapon

Defense = Literal["parry", "dodge", "none"]

_FUMBLES = ((50, 97), (65, 98), (80, 99))
"""A skill under the first number fumbles from the second."""
_BARE_HANDS = Weapon(skill=0, damage="0")


class Level(enum.IntEnum):
    FUMBLE = 0
    FAILURE = 1
    SUCCESS = 2
    SPECIAL = 3
    CRITICAL = 4

    def __str__(self) -> str:
        return self.name.lower()


def level_of(roll: int, skill: int) -> Level:
    """The five levels of success. 96 and up always fails, and 01 always succeeds."""
    if roll >= next((lowest for under, lowest in _FUMBLES if skill < under), 100):
        return Level.FUMBLE
    if roll >= 96 or roll > max(skill, 1):
        return Level.FAILURE
    if roll <= nearest(skill / 20):
        return Level.CRITICAL
    return Level.SPECIAL if roll <= nearest(skill / 5) else Level.SUCCESS


def standing(state: State, name: str) -> bool:
    return name in state.all(SHEETS) and body.conscious(state[SHEETS, name], state[WOUNDS, name])


def weapon_in_hand(state: State, name: str) -> str:
    attacks, stated = state[SHEETS, name].attacks, state[INTENTS, name].weapon
    return stated if stated in attacks else next(iter(attacks), "")


def likely_target(state: State, name: str) -> str:
    """Whom it fights if nobody says: as stated, or else the nearest foe who stands."""
    candidates = (state[INTENTS, name].target, *scene.foes(state, name))
    return next((each for each in candidates if standing(state, each)), "")


def attack(
    play: Play,
    *,
    attacker: Name,
    target: Name,
    weapon: Words = "",
    mod: Number = 0,
    defense: Defense | None = None,
) -> None:
    state, me, foe = play.state, play.name(attacker), play.name(target)
    sheet = state[SHEETS, me]
    name = match(weapon, sheet.attacks, f"attack of {me}") if weapon else weapon_in_hand(state, me)
    if not name:
        raise RulesError(f"{me} has no attacks.")
    held = sheet.weapon(name)
    play.title = f"{me} → {foe}, {name}"
    if not standing(state, me):
        play.warn(f"{me} is out of the fight.")
    elif state[INTENTS, me].acted:
        play.warn(f"{me} has already acted this round.")

    chance = steady_sum(play, "attack", (Modifier("skill", held.skill),), mod)
    roll, level = _test(play, "attack", total(chance), "Attack roll", me)
    play.facts |= {"actor": me, "target": foe, "weapon": name}
    play.facts |= {"total": roll, "cell": str(level), "modifiers": chance}
    state.update(INTENTS, me, acted=True)
    scene.face(state, me, foe)
    scene.reveal(state, me)
    play.outcome = "fumble" if level is Level.FUMBLE else "miss"
    if level < Level.SUCCESS:
        return
    blocked = _answer(play, foe, level, held, defense)
    if blocked is None:
        play.outcome = "dodged"
        return
    location = _location(play, me)
    armor = 0 if level is Level.CRITICAL else state[SHEETS, foe].protection(location)
    harm = (*_damage(play, me, sheet, held, level), *adding(("parry", -blocked), ("armor", -armor)))
    play.say("roll", spelled_out(harm))
    play.outcome = f"{level}, {injure(play, foe, max(0, total(harm)), location)}"


def _test(play: Play, key: str, skill: int, label: str, who: str) -> tuple[int, Level]:
    roll = play.roll(key, D100, label, who).total
    play.say("roll", f"{roll} against {skill}%: {level_of(roll, skill)}", label)
    return roll, level_of(roll, skill)


def _location(play: Play, attacker: str) -> Location:
    d20 = play.roll("location", D20, "Hit location", attacker).total
    row = next(row for row in figures("runequest/hit-locations") if d20 <= int(row["d20_max"]))
    play.say("roll", f"{d20}: {row['location']}", "Location")
    return cast(Location, row["location"])


def _answer(play: Play, name: str, level: Level, attack: Weapon, chosen: Defense | None) -> int | None:
    """The damage that the defender's parry stops, or None if the blow is dodged."""
    sheet, held = play.state[SHEETS, name], weapon_in_hand(play.state, name)
    guard = sheet.weapon(held) if held else _BARE_HANDS
    skills = {"parry": guard.skill if sheet.parry is None else sheet.parry, "dodge": sheet.dodge}
    options = [each for each, skill in skills.items() if skill and standing(play.state, name)]
    # A weapon stops no missile, and a bow is no guard unless the sheet gives a parry.
    if "parry" in options and (attack.missile or (guard.missile and sheet.parry is None)):
        options.remove("parry")
    options.sort(key=lambda each: -skills[each])
    answer: str = chosen or "none"
    if options and not chosen:
        answer = play.choose("defense", f"{name}'s answer", [*options, "none"], name)
    if answer == "none":
        return 0
    if answer not in options:
        play.warn(f"{name} cannot {answer} this.")
    skill, points = play.keep(answer, (skills[answer], guard.points), tuple[int, int])
    _, defended = _test(play, answer, skill, f"{name}'s {answer}", name)
    if answer == "dodge":
        return None if defended >= level else 0
    return points if defended >= Level.SUCCESS else 0


def _damage(play: Play, name: str, sheet: Sheet, weapon: Weapon, level: Level) -> tuple[Modifier, ...]:
    """A special doubles the weapon's damage; a critical does its most, and ignores armor."""
    if level is Level.CRITICAL:
        rolled = formula(weapon.damage).highest
    else:
        rolled = throw(play, "damage", weapon.damage, "Damage", name)
    bonus = 0
    if not weapon.missile and sheet.damage_bonus != "0":
        bonus = throw(play, "bonus", sheet.damage_bonus, "Damage bonus", name)
    special = rolled if level is Level.SPECIAL else 0
    return (Modifier("damage", rolled), *adding(("special", special), ("bonus", bonus)))


def injure(play: Play, name: str, points: int, location: Location | None) -> str:
    """Returns what happened, in a few words."""
    sheet = play.state[SHEETS, name]
    wounds = before = play.state[WOUNDS, name]
    if location is None:
        wounds = replace(before, general=before.general + points)
    elif points:
        wounds = replace(before, at=before.at | {location: before.at.get(location, 0) + points})
    play.state.put(WOUNDS, name, wounds)
    play.facts |= {"target": name, "hits": points}

    words = [f"{points} to the {location}" if location else f"{points} damage"]
    if location in body.disabled(sheet, wounds) and location not in body.disabled(sheet, before):
        words.append(f"{location} disabled")
    if not body.alive(sheet, wounds):
        words.append("dead")
    elif not body.conscious(sheet, wounds):
        words.append("down")
    play.say("effect", f"{name}: {', '.join(words)}")
    return ", ".join(words)


def wound(play: Play, *, name: Name, hits: Count = 0, location: Location | None = None) -> None:
    name = play.name(name)
    play.title, play.outcome = f"{name} is wounded", injure(play, name, hits, location)
