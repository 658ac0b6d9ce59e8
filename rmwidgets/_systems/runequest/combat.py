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
from rmwidgets._systems.common import throw
from rmwidgets._systems.runequest import body
from rmwidgets._systems.runequest.body import INTENTS, SHEETS, WOUNDS, Location, Sheet, Weapon

Defense = Literal["parry", "dodge", "none"]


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
    if roll >= 97 + (skill >= 50) + (skill >= 65) + (skill >= 80):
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

    chance = play.sum((Modifier("skill", held.skill),), mod)
    roll, level = _test(play, "attack", total(chance), "Attack roll", me)
    play.facts |= {
        "actor": me,
        "target": foe,
        "weapon": name,
        "total": roll,
        "cell": str(level),
        "modifiers": chance,
    }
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
    d20 = play.roll("location", D20, "Hit location", me).total
    location = cast(
        Location, next(r["location"] for r in figures("runequest/hit-locations") if d20 <= int(r["d20_max"]))
    )
    play.say("roll", f"{d20}: {location}", "Location")
    armor = 0 if level is Level.CRITICAL else state[SHEETS, foe].protection(location)
    harm = (*_damage(play, me, sheet, held, level), *adding(("parry", -blocked), ("armor", -armor)))
    play.say("roll", spelled_out(harm))
    play.outcome = f"{level}, {injure(play, foe, max(0, total(harm)), location)}"


def _test(play: Play, key: str, skill: int, label: str, who: str) -> tuple[int, Level]:
    roll = play.roll(key, D100, label, who).total
    play.say("roll", f"{roll} against {skill}%: {level_of(roll, skill)}", label)
    return roll, level_of(roll, skill)


def _answer(play: Play, name: str, level: Level, attack: Weapon, chosen: Defense | None) -> int | None:
    """The damage that the defender's parry stops, or None if the blow is dodged."""
    sheet, held = play.state[SHEETS, name], weapon_in_hand(play.state, name)
    guard = sheet.weapon(held) if held else Weapon(0, "0")
    skills = {
        "parry": (guard.skill if sheet.parry is None else sheet.parry) * (not attack.missile),
        "dodge": sheet.dodge,
    }
    options = sorted(
        (each for each in skills if skills[each] and standing(play.state, name)),
        key=lambda each: -skills[each],
    )
    answer = chosen or (
        play.choose("defense", f"{name}'s answer", [*options, "none"], name) if options else "none"
    )
    if answer == "none":
        return 0
    _, defended = _test(play, answer, skills[answer], f"{name}'s {answer}", name)
    if answer == "dodge":
        return None if defended >= level else 0
    return guard.points if defended >= Level.SUCCESS else 0


def _damage(play: Play, name: str, sheet: Sheet, weapon: Weapon, level: Level) -> tuple[Modifier, ...]:
    """A special doubles the weapon's dice; a critical does their most, and ignores armor."""
    critical = level is Level.CRITICAL
    rolled = (
        formula(weapon.damage).highest if critical else throw(play, "damage", weapon.damage, "Damage", name)
    )
    bonus = "0" if weapon.missile else sheet.damage_bonus
    extra = 0 if bonus == "0" else throw(play, "bonus", bonus, "Damage bonus", name)
    return (
        Modifier("damage", rolled),
        *adding(("special", rolled * (level is Level.SPECIAL)), ("bonus", extra)),
    )


def injure(play: Play, name: str, points: int, location: Location | None) -> str:
    """Returns what happened, in a few words."""
    sheet, before = play.state[SHEETS, name], play.state[WOUNDS, name]
    if location is None:
        wounds = replace(before, general=before.general + points)
    else:
        wounds = (
            replace(before, at=before.at | {location: before.at.get(location, 0) + points})
            if points
            else before
        )
    play.state.put(WOUNDS, name, wounds)
    play.facts |= {"target": name, "hits": points}
    words = [f"{points} to the {location}" if location else f"{points} damage"]
    words += [
        f"{each} disabled"
        for each in body.disabled(sheet, wounds)
        if each not in body.disabled(sheet, before)
    ]
    words += ["dead"] if not body.alive(sheet, wounds) else ["down"] * (not body.conscious(sheet, wounds))
    play.say("effect", f"{name}: {', '.join(words)}")
    return ", ".join(words)


def wound(play: Play, *, name: Name, hits: Count = 0, location: Location | None = None) -> None:
    name = play.name(name)
    play.title, play.outcome = f"{name} is wounded", injure(play, name, hits, location)
