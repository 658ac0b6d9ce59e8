"""The RMSS `maneuver` action: its skill, its activity, and what its result means."""

from typing import Literal, NamedTuple

from rmwidgets._core.difficulty import DIFFICULTIES, Difficulty
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import find, fold, nearest
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._maps.light import cannot_see, is_unlit
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.rmss import charts, interception, maneuver_rolls
from rmwidgets._systems.rmss.character.record import RECORDS
from rmwidgets._systems.rmss.character.stat_line import skill_named
from rmwidgets._systems.rmss.character.totals import Totals, totals_of
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.other_actions import warn_if_busy
from rmwidgets._systems.rmss.state import INSTEAD, Step, begun
from rmwidgets._systems.rolemaster import distance_maneuvers, idle_rounds, maneuvers, movement
from rmwidgets._systems.shared.notes import is_secret_roll
from rmwidgets._systems.shared.tokens import Place

_MOVING = ("climbing", "swimming", "jumping", "acrobatics", "tumbling", "diving", "sprinting", "stalking")

_QUICKER_SKILLS = {
    "observation": (30, 70),
    "hiding": (20, 20),
    "alertness": (10, 10),
    "situational awareness": (10, 10),
    "riding": (10, 10),
}
"""The least and the full activity of the static maneuvers that do not take the usual 50-100%."""

_CLIMBING_FEET, _LEAST_CLIMBING = 10, 60
"""A round's climb, and the least activity that can go into one."""
_HELPED_BY_DARKNESS = ("hiding", "stalking")

Light = Literal["no shadows", "light shadows", "medium shadows", "heavy shadows", "dark", "pitch black"]
Danger = Literal["missile fire", "melee nearby", "in melee"]
Kind = Literal["static", "moving"]
Reading = Literal["share", "chance", "activity"]


class _MovingManeuver(NamedTuple):
    """A moving maneuver, ready to be rolled."""

    skill: str
    bonus: Bonus
    difficulty: str
    mod: int
    reading: Reading
    activity: int | None


def maneuver(
    play: Play,
    *,
    who: tuple[Name, ...],
    skill: Words = "",
    difficulty: Difficulty = "medium",
    kind: Kind | None = None,
    reading: Reading = "share",
    bonus: Number | None = None,
    activity: Count | None = None,
    feet: Count | None = None,
    to: Place | None = None,
    light: Light | None = None,
    danger: Danger | None = None,
    mod: Number = 0,
) -> list[str]:
    """A static or moving maneuver. Returns those who succeed at a static one.

    It costs no activity unless it was declared or `activity` is given. `bonus` stands in for the skill.
    A moving maneuver's result is a share of `feet`, or of the way `to` a hex.
    """
    counted = begun(play.state)
    idle_rounds.before_maneuver(play, who, counted=counted)
    group = maneuvers.group_of(play, who, Fighter)
    alone, play.secret = len(group) == 1, is_secret_roll(play, skill)
    far = feet is not None or to is not None
    kind = kind or ("moving" if far or any(_is_moving(me, skill) for me in group) else "static")
    maneuvers.set_title(play, group, who, f"{skill or f'{kind} maneuver'}, {difficulty}")
    play.facts.difficulty, play.facts.kind = difficulty, kind
    outcomes, passed = [], []
    for me in group:
        step, goal = _step_for(me, skill), distance_maneuvers.feet_attempted(me, to, feet)
        if to is not None:
            route = movement.straight_route(me, to)
            if foe := interception.stop_flight(play, me, route, step.phase if step else None):
                outcomes.append(f"{foe.name} may strike first")
                continue
        declared = step.activity if step and step.key != INSTEAD else None
        spent = declared if activity is None else activity
        warn_if_busy(play, me, spent or 0)
        if kind == "static":
            circumstances = adding(
                (difficulty, DIFFICULTIES[difficulty]), _activity_penalty(play, skill, spent)
            )
        else:
            circumstances = adding(("armor and load", me.mmp))
        steps = (
            _skill(play, me, skill, kind, bonus),
            *circumstances,
            *_surroundings(skill, kind, light or _light_on(me, skill), danger),
            *_timing(me, step),
            *maneuver_rolls.hindrances(me, skill),
        )
        me.spend(spent or 0, step)
        if kind == "static":
            outcome = maneuver_rolls.roll_static(play, me, steps, mod, quiet=not alone)
            maneuver_rolls.apply_static_result(play, me, "static maneuver", outcome, aloud=alone)
            if outcome in maneuver_rolls.SUCCESSES:
                passed.append(me.name)
            elif fold(skill) == "riding":
                play.say(
                    "note", f"{me.name}'s mount is not under control: it goes on as it was, or as it likes."
                )
        else:
            attempt = _MovingManeuver(skill, steps, difficulty, mod, reading, spent)
            outcome = _roll_and_move(play, me, attempt, to, goal)
        outcomes.append(outcome if alone else f"{me.name} {outcome}")
    play.outcome = ", ".join(outcomes)
    idle_rounds.after_maneuver(group, counted=counted)
    return passed


def _roll_and_move(
    play: Play, me: Fighter, attempt: _MovingManeuver, to: Place | None, goal: float | None
) -> str:
    """Roll a moving maneuver, and go as far as it and any waiting foe allow."""
    rate = _climbing_rate(play, attempt.activity) if find(attempt.skill, ("climbing",)) else None
    if rate is None and goal and goal > me.sheet.move / 2 and not find(attempt.skill, ("sprinting",)):
        play.warn(f"A moving maneuver covers at most {me.sheet.move / 2:g} ft, half a round's walk.")
    start = me.state.all(TOKENS).get(me.name)
    percent = maneuvers.roll_moving(play, "maneuver", me, attempt.bonus, attempt.difficulty, attempt.mod)
    success = _interpret(play, me, percent, attempt.reading)
    outcome = success or "fails"
    if percent and attempt.reading == "share" and (span := rate or goal):
        outcome += f", {distance_maneuvers.advance(play, me, percent, span, to=to, goal=rate and goal):g} ft"
    elif goal and success:
        outcome += f", {distance_maneuvers.advance(play, me, 100, goal, to=to):g} ft"
    if start and (end := me.state[TOKENS, me.name].hex) != start.hex:
        waiting, part = interception.find_interceptor(play, me, movement.straight_route(me, end, start.hex))
        if waiting:
            play.state.update(TOKENS, me.name, hex=part.hexes[-1])
            outcome += interception.intercept(play, waiting, me, stopped=part.hexes[-1] != end)
    return outcome


def _light_on(me: Fighter, skill: str) -> Light | None:
    """The map's darkness. It hides one who stalks, whatever that one can see."""
    state, token = me.state, me.state.all(TOKENS).get(me.name)
    if find(skill, _HELPED_BY_DARKNESS):
        return "pitch black" if token and is_unlit(state, token.hex) else None
    return "pitch black" if cannot_see(state, me.name, me.name) else None


def _surroundings(skill: str, kind: Kind, light: Light | None, danger: Danger | None) -> Bonus:
    column = "stealth" if find(skill, _HELPED_BY_DARKNESS) else kind
    rows = (row for row in builtin_csv("conditions/maneuvers") if row["condition"] in (light, danger))
    return adding(*((row["condition"], int(row[column])) for row in rows))


def _climbing_rate(play: Play, spent: int | None) -> float:
    if spent and spent < _LEAST_CLIMBING:
        play.warn(f"Climbing needs at least {_LEAST_CLIMBING}% of the round.")
    return _CLIMBING_FEET * (spent or 100) / 100


def _step_for(me: Fighter, skill: str) -> Step | None:
    """The declared action that this maneuver carries out, or the one that a large cancel allows."""
    deeds = [
        name for name, usual in charts.common_actions().items() if skill and fold(usual.skill) == fold(skill)
    ]
    instead = me.instead
    return me.next_step(skill, *deeds) or (instead if instead and instead.what == "attack" else None)


def _character_skill(me: Fighter, skill: str) -> tuple[Totals, str] | None:
    """Find a skill on a full character's record, since a stat line lists only the skills with ranks."""
    record = me.state.all(RECORDS).get(me.name)
    named = record and skill_named(totals_of(record), skill)
    return (totals_of(record), named) if record and named else None


def _is_moving(me: Fighter, skill: str) -> bool:
    found = _character_skill(me, skill)
    row = found and found[0].skill(found[1])
    return bool(find(skill, _MOVING) or (row and row.kind == "moving"))


def known_skill(me: Fighter, skill: str) -> int | None:
    known = me.sheet.skill(skill)
    if known is None and (found := _character_skill(me, skill)):
        return total(found[0].trained(found[1]))
    return known


def _skill(play: Play, me: Fighter, skill: str, kind: Kind, given: int | None) -> Modifier:
    known = known_skill(me, skill) if given is None else given
    if known is not None:
        return Modifier(skill or "skill", known)
    if skill:
        near = "".join(f" Did you mean {each}?" for each in nearest(skill, me.sheet.skills)[:1])
        play.say("note", f"{me.name} has no {skill} on the sheet.{near}")
    return Modifier("3 × Ag", 3 * me.sheet.bonus("Ag")) if kind == "moving" else Modifier(skill or "skill", 0)


def _activity_penalty(play: Play, skill: str, spent: int | None) -> tuple[str, int]:
    """A static maneuver is at -1 for each 1% short of its full activity."""
    least, full = _QUICKER_SKILLS.get(find(skill, _QUICKER_SKILLS) or "", (50, 100))
    if spent is None:
        spent = full
    if spent < least:
        play.warn(f"This maneuver needs at least {least}% of the round.")
    return "activity", min(0, spent - full)


def _timing(me: Fighter, step: Step | None) -> Bonus:
    if step is None:
        return ()
    return (*adding(("cancelled", -40 if step.key == INSTEAD else 0)), *me.phase_modifier(step.phase))


def _interpret(play: Play, me: Fighter, percent: int, reading: Reading) -> str:
    """Read a moving maneuver's number as a share, a chance or next round's activity. Failure is a blank."""
    if percent == 0:
        return ""
    if reading == "share":
        return f"{percent}%"
    if percent >= 100:
        return "succeeds"
    if reading == "activity":
        me.set_turn(next_allowed=percent)
        play.facts.passed.append(me.name)
        return f"succeeds, with {percent}% of next round"
    return "succeeds" if maneuvers.roll_chance(play, me, percent) else ""
