"""Rolling a character's characteristics, and improving it by experience, study and POW gain."""

from typing import Any, Literal

from msgspec.structs import replace

from rmwidgets._core.dice import D100
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import find, fold
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Number
from rmwidgets._systems.runequest import formulas, switches
from rmwidgets._systems.runequest.body import Body, Skill
from rmwidgets._systems.runequest.character import record as records
from rmwidgets._systems.runequest.character.record import Amount, Record
from rmwidgets._systems.runequest.charts import charts
from rmwidgets._systems.runequest.formulas import CHARACTERISTICS, STUDIED, STUDY_TIME, Characteristic, short
from rmwidgets._systems.runequest.state import SHEETS
from rmwidgets._systems.shared import characters
from rmwidgets._systems.shared.rolling import throw

Method = Literal["experience", "training", "practice", "research", "magic", "deeds"]

CHECKED = "checks"
"""Given in place of a skill's name, it means every roll that has been earned."""
TRAINABLE = ("strength", "constitution", "dexterity", "appearance")
_HARDER = {"easy": 0, "medium": 1, "hard": 2}


def roll_stats(play: Play, *, name: Name) -> None:
    name = play.name(name)
    record: Record = characters.record(play, name)
    play.title = f"{name}'s characteristics"
    scores = {
        each: max(1, throw(play, each, records.dice_of(record, each), short(each), name))
        for each in CHARACTERISTICS
    }
    characters.rewrite(play, name, _with_scores(replace(record, original=scores), scores))
    play.outcome = ", ".join(f"{short(each)} {score}" for each, score in scores.items())


def _with_scores(record: Record, scores: dict[Characteristic, int]) -> Record:
    return replace(record, **{str(each): score for each, score in scores.items()})


def improve(
    play: Play,
    *,
    name: Name,
    what: Name,
    by: Method = "experience",
    hours: Amount | None = None,
    points: Number | None = None,
) -> None:
    """Without `hours`, study goes on until it earns its roll. Magic and deeds give `points`."""
    name = play.name(name)
    record: Record = characters.record(play, name)
    play.title = f"{name}, {what} by {by}"
    characteristic = formulas.find_characteristic(what)
    if by in ("magic", "deeds") and not (characteristic and points):
        raise RulesError(f"To improve by {by}, name a characteristic and give its points.")
    if hours is not None and by not in STUDY_TIME:
        raise RulesError("Only training, practice and research take hours.")
    if points is not None and by not in ("magic", "deeds"):
        raise RulesError("Only magic and deeds give points.")
    if fold(what) == CHECKED and by == "experience":
        play.title = f"{name}'s experience"
        said = [_improve_skill(play, name, each, by, None) for each in record.checks]
        said += [_improve_power(play, name, n) for n in range(record.power_rolls)]
        play.outcome = "; ".join(said) or "nothing is checked"
    elif characteristic is None:
        play.outcome = _improve_skill(play, name, what, by, hours)
    elif points:
        play.outcome = _grant_points(play, name, characteristic, by, points)
    elif by != "experience":
        play.outcome = _train(play, name, characteristic, by, hours)
    elif characteristic == "power":
        play.outcome = _improve_power(play, name, 0)
    else:
        raise RulesError(
            f"{short(characteristic)} has no experience roll. Use by='training', 'magic' or 'deeds'."
        )


def _gain_roll(play: Play, name: str, key: str, chance: Bonus, label: str) -> bool:
    percent = total(play.sum(chance, label=label))
    roll = play.roll(key, D100, f"{label}: gain roll", name).total
    play.say("roll", f"{roll} against {percent}%: {'a gain' if roll <= percent else 'no gain'}", label)
    play.facts.add_roll(roll, chance)
    if roll <= percent:
        play.facts.passed = [name]
    return roll <= percent


def _study(play: Play, name: str, what: str, by: str, needed: int, hours: float | None) -> str:
    """Add hours of study towards the `needed` hours. Returns how many are left in words, or "" if none."""
    record: Record = characters.record(play, name)
    slower, key = STUDY_TIME[by], find(what, record.hours) or what
    remaining = max(0, needed - record.hours.get(key, 0)) * slower
    spent = remaining if hours is None else min(hours, remaining)
    play.facts.hours = spent
    play.say("note", f"{spent:g} h of {by}, of the {needed * slower} that a roll takes.")
    if hours and hours > remaining:
        play.say("note", f"{hours - remaining:g} h left over.")
    others = {each: done for each, done in record.hours.items() if each != key}
    kept = {key: record.hours.get(key, 0) + spent / slower} if spent < remaining else {}
    play.state.update(records.RECORDS, name, hours=others | kept)
    return f"{what}: {remaining - spent:g} h to go" if kept else ""


def gain_chance(body: Body, skill: Skill) -> Bonus:
    modifier = body.modifiers[skill.category] if skill.category else 0
    floor = formulas.gain_chance(skill.base, modifier=modifier) - (100 - skill.base)
    label = f"at least {skill.category}" if modifier > 0 else "at least 0"
    return (Modifier("out of", 100), *adding(("base", -skill.base), (label, floor)))


def hours_for(skill: Skill) -> int:
    return formulas.training_hours(skill.base, modifier=skill.modifier)


def _improve_skill(play: Play, name: str, what: str, by: str, hours: float | None) -> str:
    body = Body(play.state[SHEETS, name], charts(play.state))
    record: Record = characters.record(play, name)
    checked = find(what, record.checks)
    if checked and by == "experience":
        left = tuple(each for each in record.checks if each != checked)
        play.state.update(records.RECORDS, name, checks=left)
        if not body.find_skill(what):
            return f"{what} is no longer a skill"
    skill = body.skill(what)
    insight = by == "experience" and skill.category in STUDIED
    if by != "experience":
        if not skill.base and by != "training":
            play.warn(f"{skill.name} is at 0, so it takes a teacher.")
        if unfinished := _study(play, name, skill.name, by, hours_for(skill), hours):
            return unfinished
    elif not checked:
        play.warn(f"{name} has no check in {skill.name}.")
    if insight and not switches.INSIGHT.on(play.state):
        play.warn(f"{skill.name} grows only by training, practice or research.")
    if not _gain_roll(play, name, f"gain {skill.name}", gain_chance(body, skill), skill.name):
        return f"{skill.name} stays {skill.base}"
    harder = _HARDER[skill.difficulty]
    dice = f"1d{3 if insight else 6}{f'-{harder}' if harder else ''}"
    gain = max(0 if insight else 1, throw(play, f"points {skill.name}", dice, f"{skill.name} gain", name))
    characters.rewrite(play, name, _with_base(characters.record(play, name), body, skill, skill.base + gain))
    return f"{skill.name} {skill.base} → {skill.base + gain}"


def _with_base(record: Record, body: Body, skill: Skill, base: int) -> Record:
    if fold(skill.name) == "dodge" and not find("dodge", record.skills):
        return replace(record, dodge=base)
    armed = find(skill.name, record.attacks) or fold(skill.name) in body.charts.weapons
    field = "attacks" if armed else "skills"
    entries: dict[str, Any] = getattr(record, field)
    key = find(skill.name, entries) or skill.name
    entry = entries.get(key, base)
    entry = base if isinstance(entry, int) else replace(entry, skill=base)
    record = replace(record, **{field: entries | {key: entry}})
    # A parry that has shared its weapon's skill so far stays where it was, as a skill of its own.
    parry = body.find_skill(f"{key} parry") if armed and f"{key} parry" in body.own_skills() else None
    if parry and record.parry is None and not find(parry.name, record.skills):
        return replace(record, skills=record.skills | {parry.name: parry.base})
    return record


def _raise_score(play: Play, name: str, characteristic: Characteristic, points: int) -> str:
    """Change a characteristic. The first change records the original ones, if they were not rolled."""
    record: Record = characters.record(play, name)
    before = getattr(record, characteristic)
    original = {each: getattr(record, each) for each in CHARACTERISTICS} | record.original
    after = max(1, min(1000, before + points))
    characters.rewrite(play, name, _with_scores(replace(record, original=original), {characteristic: after}))
    return f"{short(characteristic)} {f'{before} → {after}' if after != before else f'stays {before}'}"


def _improve_power(play: Play, name: str, number: int) -> str:
    record: Record = characters.record(play, name)
    if not record.power_rolls:
        play.warn(f"{name} has earned no POW gain roll.")
    play.state.update(records.RECORDS, name, power_rolls=max(0, record.power_rolls - 1))
    tables, limit = charts(play.state), records.maximum(record, "power")
    per_point = tables.customs["POW gain per point"]
    label = f"(maximum {limit} - POW {record.power}) × {per_point}:"
    chance = (Modifier(label, max(1, limit - record.power) * per_point),)
    if not _gain_roll(play, name, f"gain POW {number}", chance, "POW"):
        return f"POW stays {record.power}"
    points = throw(play, f"points POW {number}", tables.dice["POW gain"], "POW gain", name)
    return _raise_score(play, name, "power", max(0, points))


def _train(play: Play, name: str, characteristic: Characteristic, by: str, hours: float | None) -> str:
    record: Record = characters.record(play, name)
    tables, label = charts(play.state), short(characteristic)
    score, limit = getattr(record, characteristic), records.training_limit(record, characteristic)
    if characteristic not in TRAINABLE:
        play.warn(f"{label} cannot be trained.")
    elif score >= limit:
        play.warn(f"{name}'s {label} cannot be trained past {limit}.")
    if unfinished := _study(play, name, label, by, score * tables.customs["training hours per point"], hours):
        return unfinished
    points = max(0, throw(play, "training", tables.dice["training gain"], f"{label} gain", name))
    return _raise_score(play, name, characteristic, min(points, limit - score) if score < limit else points)


def _grant_points(play: Play, name: str, characteristic: Characteristic, by: str, points: int) -> str:
    if (characteristic == "charisma") != (by == "deeds"):
        play.warn("Deeds change CHA, and magic any characteristic but CHA.")
    return _raise_score(play, name, characteristic, points)
