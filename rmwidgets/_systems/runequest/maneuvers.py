"""Rolls other than attacks: skills, characteristics, resistance, and skill against skill."""

from typing import Annotated

from msgspec import Meta

from rmwidgets._core import roster
from rmwidgets._core.dice import nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier
from rmwidgets._core.names import find, fold, unknown
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._maps.light import cannot_see
from rmwidgets._secrets.spoilers import is_noticing
from rmwidgets._systems.runequest import harm, switches
from rmwidgets._systems.runequest.body import Skill
from rmwidgets._systems.runequest.fighter import Fighter, fighter
from rmwidgets._systems.runequest.formulas import (
    CHARACTERISTICS,
    Characteristic,
    contest_rank,
    find_characteristic,
    short,
    tie_break_force,
)
from rmwidgets._systems.runequest.skill_rolls import (
    SkillRoll,
    earn_check,
    earn_power_roll,
    labeled_for,
    resistance_terms,
    skill_roll,
)
from rmwidgets._systems.runequest.state import Effect
from rmwidgets._systems.shared.notes import is_secret_roll
from rmwidgets._systems.shared.rolling import throw

Times = Annotated[float, Meta(gt=0, le=100)]

NAMED_ROLLS: dict[str, Characteristic] = {
    "appeal": "appearance",
    "leadership": "charisma",
    "heroic": "constitution",
    "idea": "intelligence",
    "luck": "power",
}
FORCES = {
    "poison": "CON",
    "disease": "CON",
    "weight": "STR",
    "spell": "POW",
    "spirit": "MP",
    "crystal": "POW",
}
"""The score that resists each kind of force, unless the GM names another."""
USUAL_TIMES = 5
_CRYSTAL_WITHIN = 10
_BY_SIGHT = ("scan", "search", "track", "devise", "throw", "read/write")


def _chance(me: Fighter, what: str, times: float = USUAL_TIMES) -> tuple[Bonus, Skill | None]:
    """The chance for a skill, a characteristic or a named roll, and the skill if it is one."""
    characteristic = find_characteristic(what) or NAMED_ROLLS.get(fold(what))
    if characteristic and not find(what, me.sheet.skills):
        score = me.body.scores[characteristic]
        return (Modifier(f"{short(characteristic)} {score} × {times:g}:", nearest(score * times)),), None
    if skill := me.body.find_skill(what):
        return me.chance(skill), skill
    raise unknown(what, [*me.body.skill_names(), *NAMED_ROLLS, *CHARACTERISTICS], "skill or characteristic")


def _record_roll(play: Play, name: str, result: SkillRoll) -> None:
    play.facts.actor = play.facts.actor or name
    play.facts.totals[name] = result.roll
    play.facts.passed.extend([name] * result.passed)


def _who_rolls(who: tuple[str, ...], names: list[str]) -> str:
    return ", ".join(who) if len(names) > 1 else names[0]


def group_outcome(results: dict[str, str]) -> str:
    return "; ".join(f"{name} {said}" if len(results) > 1 else said for name, said in results.items())


def maneuver(
    play: Play,
    *,
    who: tuple[Name, ...],
    skill: Name,
    mod: Number = 0,
    times: Times = USUAL_TIMES,
    chance: Count | None = None,
    check: bool | None = None,
    rounds: Count = 1,
    patient: Words = "",
) -> None:
    """Roll a skill or a characteristic. A heroic roll lasts `rounds`, and a `patient` gets first aid."""
    names = [play.name(name) for name in roster.called(play.state, who)]
    patient = patient and play.name(patient)
    play.title, results = f"{_who_rolls(who, names)}, {skill}", {}
    play.secret = is_secret_roll(play, skill)
    for name in names:
        me, heroic = fighter(play.state, name), fold(skill) == "heroic"
        if not (me.alive if heroic else me.standing):
            play.warn(f"{name} is out of the fight.")
        bonus, used = _chance(me, skill, times) if chance is None else ((Modifier(skill, chance),), None)
        if used and used.name in _BY_SIGHT and cannot_see(play.state, name, name):
            bonus += (Modifier("darkness", me.charts.customs["darkness"]),)
        result = skill_roll(play, f"roll {name}", bonus, f"{name}'s {skill}", name, mod)
        _record_roll(play, name, result)
        results[name] = str(result.level)
        if used and (result.passed or check):
            earn_check(play, name, used, ruled=check)
        if result.passed and heroic and rounds:
            with harm.reporting(play, name):
                harm.add_effect(play, name, "heroic", Effect(rounds))
        if result.passed and patient:
            points = throw(play, f"aid {name}", me.charts.dice["first aid"], "First aid", name)
            results[name] += f", {harm.heal_damage(play, patient, max(0, points))}"
    play.outcome = group_outcome(results)


def force_of(me: Fighter, what: str) -> tuple[str, int]:
    """The label and value of a characteristic, or of the magic points, for a resistance roll."""
    if fold(what) == "mp":
        return "MP", max(0, me.magic_points)
    if characteristic := find_characteristic(what):
        return short(characteristic), me.body.scores[characteristic]
    raise unknown(what, ["MP", *map(short, CHARACTERISTICS)], "characteristic")


def resist(
    play: Play,
    *,
    who: tuple[Name, ...],
    level: Count | None = None,
    against: Words = "",
    using: Words = "",
    versus: Words = "",
    mod: Number = 0,
) -> None:
    """Roll the score that each is `using` against a force of that `level`, or a combatant's `versus`."""
    state = play.state
    names = [play.name(name) for name in roster.called(state, who)]
    rival = None
    if level is None:
        if not against or (find(against, FORCES) and not find(against, state.all(ROSTER))):
            raise RulesError("Give the level of the force, or a combatant to roll against.")
        rival = fighter(state, play.name(against))
    kind = "" if rival else find(against, FORCES) or ""
    using = using or FORCES.get(kind, "STR" if rival else "")
    if not using:
        raise RulesError(f"Say what is matched, as in using='CON', or roll against {', '.join(FORCES)}.")
    passive = force_of(rival, versus or using) if rival else (against or "a force of", level or 0)
    play.title, results = f"{_who_rolls(who, names)} against {rival.name if rival else against or level}", {}
    for name in names:
        me = fighter(state, name)
        active = force_of(me, using)
        chance = resistance_terms(play, active, passive)
        if kind in ("poison", "disease", "spell"):
            chance += me.influences.to("rr", "magic" if kind == "spell" else kind)
        result = skill_roll(play, f"resist {name}", chance, f"{name}'s {active[0]}", name, mod)
        _record_roll(play, name, result)
        results[name] = str(result.level)
        if not result.passed:
            continue
        spirits = kind == "spirit" or (active[0], passive[0]) == ("MP", "MP")
        theirs = rival.sheet.power if rival else passive[1]
        attuned = kind == "crystal" and abs(me.sheet.power - theirs) <= _CRYSTAL_WITHIN
        if attuned or (spirits and me.sheet.power <= theirs):
            earn_power_roll(play, name)
        if spirits and rival:
            loss = throw(play, f"loss {name}", me.charts.dice["spirit combat loss"], "MP lost", name)
            harm.spend_magic(play, rival.name, max(0, min(loss, fighter(state, rival.name).magic_points)))
    play.outcome = group_outcome(results)


def contest(
    play: Play, one: tuple[str, str], other: tuple[str, str], key: str = "", mod: int | None = None
) -> str:
    """Skill against skill, each given as a name and a skill. Returns the winner, if there is one."""
    results = []
    for side, (name, what) in enumerate((one, other)):
        bonus, skill = _chance(fighter(play.state, name), what)
        if side:
            bonus = labeled_for(name, bonus)
        result = skill_roll(
            play, f"{key}contest {side}", bonus, f"{name}'s {what}", name, None if side else mod
        )
        play.facts.totals[name] = result.roll
        if skill and result.passed:
            earn_check(play, name, skill)
        results.append(result)
    first, second = results
    mine, theirs = (contest_rank(each.level, each.roll) for each in results)
    if mine != theirs:
        return one[0] if mine > theirs else other[0]
    if not (mine and switches.TIE_BREAK.on(play.state)):
        return ""
    tenths = [(name, tie_break_force(each.chance)) for name, each in ((one[0], first), (other[0], second))]
    won = skill_roll(play, f"{key}tie", resistance_terms(play, *tenths), "Tie-break", one[0]).passed
    return one[0] if won else other[0]


def conflict(
    play: Play, *, name: Name, other: Name, skill: Name, other_skill: Words = "", mod: Number = 0
) -> None:
    name, other = play.name(name), play.name(other)
    play.title = f"{name}'s {skill} against {other}'s {other_skill or skill}"
    play.facts.actor, play.facts.target = name, other
    play.secret = is_noticing(skill) or is_noticing(other_skill)
    winner = contest(play, (name, skill), (other, other_skill or skill), mod=mod)
    play.outcome = f"{winner} wins" if winner else "nobody wins"
    play.facts.passed = [winner] if winner else []
