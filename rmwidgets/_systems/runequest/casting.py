"""Spending, matching and regaining magic points, and the rest that also heals."""

from typing import Literal

from msgspec.structs import asdict

from rmwidgets._core import roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.facts import Landing
from rmwidgets._core.modifiers import Modifier
from rmwidgets._core.names import find, unknown
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words, check
from rmwidgets._systems.runequest import harm, offense, schedule
from rmwidgets._systems.runequest.attack import roll_location
from rmwidgets._systems.runequest.fighter import Fighter, fighter, striker
from rmwidgets._systems.runequest.formulas import ROUND_SECONDS, Characteristic, Level
from rmwidgets._systems.runequest.maneuvers import force, outcome
from rmwidgets._systems.runequest.skill_rolls import earn_check, earn_power_roll, resistance, trial
from rmwidgets._systems.runequest.state import INTENTS, MAGIC, WOUNDS, Effect, Magic, Spell
from rmwidgets._systems.shared import clock
from rmwidgets._systems.shared.clock import DAY, Days, Hours
from rmwidgets._systems.shared.rolling import throw

WEEK = 7 * DAY


def cast(
    play: Play,
    *,
    caster: Name,
    spell: Name,
    target: tuple[Name, ...] = (),
    mod: Number = 0,
    points: Count | None = None,
    resisted: bool | None = None,
    damage: Words | None = None,
    healing: Words | None = None,
    rounds: Count | None = None,
    bonus: Number | None = None,
    armor: Count | None = None,
    raises: dict[Characteristic, Number] | None = None,
) -> None:
    """A spell that is also a skill is cast at that skill, and any other by POW. Foes resist."""
    state = play.state
    me = striker(state, play.name(caster))
    listed = find(spell, me.sheet.spells)
    if not listed and points is None:
        raise RulesError(
            f"{unknown(spell, me.sheet.spells, f'spell of {me.name}')} For another, give its points."
        )
    name = listed or spell
    given = {"points": points, "damage": damage, "healing": healing, "rounds": rounds}
    given |= {"bonus": bonus, "armor": armor}
    changes = {field: value for field, value in {**given, "raises": raises}.items() if value is not None}
    known = check(asdict(me.body.spell(name)) | changes, Spell, name)
    if known.damage and not target:
        raise RulesError(f"Say whom {name} is cast on.")
    targets = [play.name(each) for each in roster.called(state, target)] if target else [me.name]
    play.title = f"{me.name} casts {name}{' on ' + ', '.join(targets) if target else ''}"
    play.facts.actor, play.facts.spell, play.facts.target = me.name, name, targets[0]
    play.object(offense.to_cast(me, known.points))

    skill = me.body.find_skill(name) if find(name, me.sheet.skills) else None
    per_point = me.charts.customs["casting per POW"]
    by_power = (Modifier(f"POW {me.sheet.power} × {per_point}:", me.sheet.power * per_point), *me.influences)
    result = trial(play, "cast", me.chance(skill) if skill else by_power, "Casting roll", me.name, mod)
    schedule.spend_blow(state, me.name, targets[0], me.body.dex_rank + known.points)
    play.facts.cast = result.passed
    if result.passed or result.level is Level.FUMBLE:
        harm.spend_magic(play, me.name, known.points)
    if not result.passed:
        play.outcome = str(result.level)
        return
    if skill:
        earn_check(play, me.name, skill)
    if not known.damage and me.intent.spell == name:
        # Only an attack is worth casting round after round.
        friendly = me.intent.target in targets and known.helps
        state.update(INTENTS, me.name, spell="", target="" if friendly else me.intent.target)
    said = {each: _land(play, me, each, name, known, resisted) for each in targets}
    play.outcome = outcome(said)


def _land(play: Play, me: Fighter, target: str, name: str, spell: Spell, resisted: bool | None) -> str:
    """The caster matches the points that it had before paying."""
    state, foe = play.state, fighter(play.state, target)
    if find(name, foe.sheet.immune):
        return "immune"
    if resisted or (resisted is None and state[ROSTER, target].side != state[ROSTER, me.name].side):
        chance = resistance(play, force(me, "MP"), force(foe, "POW"))
        if not trial(play, f"overcome {target}", chance, f"Overcoming {target}", me.name).passed:
            play.facts.passed.append(target)
            return "resisted"
        earn_power_roll(play, me.name)
    said = []
    if spell.damage:
        location = roll_location(play, me.name, f"location {target}")
        points = throw(play, f"damage {target}", spell.damage, "Damage", me.name)
        said.append(harm.injure(play, target, max(0, points), location))
        play.facts.add_hits(max(0, points))
        play.facts.blows.append(Landing(target, "", max(0, points)))
    if spell.healing:
        points = throw(play, f"healing {target}", spell.healing, "Healing", me.name)
        said.append(harm.mend(play, target, max(0, points)))
    if spell.rounds or spell.bonus or spell.armor or spell.raises:
        with harm.watching(play, target):
            effect = Effect(spell.rounds or None, spell.bonus, spell.armor, spell.raises)
            harm.lay(play, target, name, harm.renewed(play, target, name, effect))
    return ", ".join(said) or "takes effect"


def regain(play: Play, name: str, seconds: int) -> int:
    """A day gives back POW points. Fractions are carried, and only whole points count."""
    magic = play.state[MAGIC, name]
    if magic.spent <= 0 or not (me := fighter(play.state, name)).alive:
        return 0
    points, carried = divmod(magic.regained + me.sheet.power * seconds, DAY)
    play.state.put(MAGIC, name, Magic(magic.spent - points, carried) if points < magic.spent else Magic())
    return min(points, magic.spent)


def rest(
    play: Play,
    *,
    hours: Hours = 0,
    days: Days = 0,
    who: tuple[Name, ...] = (),
    activity: Literal["sleep", "rest", "active"] = "rest",
) -> None:
    """Everyone regains magic points as the time passes. Only those who rest heal."""
    state, seconds = play.state, clock.span(hours=hours, days=days)
    if not seconds:
        raise RulesError("Say how long, in hours or days.")
    party = [name for name in roster.present(state) if state[ROSTER, name].ours]
    names = [play.name(name) for name in (roster.called(state, who) if who else party)]
    play.title, play.outcome = "Rest", clock.in_words(seconds)
    for name in roster.everyone_in(state):
        harm.wear_off(play, name, seconds // ROUND_SECONDS)
        if (points := regain(play, name, seconds)) and name in names:
            play.say("effect", f"{name}: {points} MP regained")
    for name in names:
        harm.lift(play, name, "prone")
        harm.pick_up(play, name)
        if activity != "active":
            _heal(play, name, seconds)
    clock.advance(play, seconds)


def _heal(play: Play, name: str, seconds: int) -> None:
    """Each full week heals every wounded location, and general damage, by its own roll."""
    me = fighter(play.state, name)
    if not (me.wounds.total and me.alive):
        return
    weeks, mending = divmod(me.wounds.mending + seconds, WEEK)
    play.state.update(WOUNDS, name, mending=mending)
    dice = me.charts.dice["weekly healing"]
    for week in range(1, weeks + 1):
        wounds = play.state[WOUNDS, name]
        if wounds.general:
            points = throw(play, f"{name} week {week}", dice, f"{name}'s general damage, week {week}", name)
            play.state.update(WOUNDS, name, general=max(0, wounds.general - max(0, points)))
        for location in sorted(wounds.at):
            points = throw(
                play, f"{name} week {week} {location}", dice, f"{name}'s {location}, week {week}", name
            )
            harm.mend(play, name, max(0, points), location)
    after = fighter(play.state, name)
    if weeks:
        play.say("effect", f"{name}: damage {me.wounds.total} → {after.wounds.total}")
