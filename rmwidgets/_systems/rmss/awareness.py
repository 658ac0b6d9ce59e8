"""The rolls that cost no activity: alertness, orientation and conflicting actions."""

from rmwidgets._core.difficulty import DIFFICULTIES, Difficulty
from rmwidgets._core.modifiers import Modifier, adding
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Number
from rmwidgets._systems.rmss import interception, maneuver_rolls
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster import harm, maneuvers


def _awareness(me: Fighter) -> Modifier:
    situational = me.sheet.skill("situational awareness")
    if situational is not None:
        return Modifier("situational awareness", situational)
    return Modifier("alertness", me.sheet.skill("alertness") or 0)


def alertness(
    play: Play, *, who: tuple[Name, ...], difficulty: Difficulty = "medium", mod: Number = 0
) -> None:
    """Roll alertness. Whoever falls short of a success is surprised for the round."""
    group = maneuvers.group_of(play, who, Fighter)
    maneuvers.set_title(play, group, who, f"alertness, {difficulty}")
    play.secret = True
    hardness = adding((difficulty, DIFFICULTIES[difficulty]))
    surprised = []
    for me in group:
        bonus = (_awareness(me), *hardness, *maneuver_rolls.hindrances(me, "alertness"))
        result = maneuver_rolls.roll_static(play, me, bonus, mod, quiet=len(group) > 1)
        if result not in maneuver_rolls.SUCCESSES:
            harm.set_effect(play, me, "surprised", 1)
            surprised.append(me.name)
    play.outcome = f"{', '.join(surprised) or 'nobody'} surprised"


def orient(play: Play, *, who: tuple[Name, ...], difficulty: Difficulty = "medium", mod: Number = 0) -> None:
    """Roll orientation. The result is the activity allowed this round, or next if half of this is spent."""
    group = maneuvers.group_of(play, who, Fighter)
    maneuvers.set_title(play, group, who, f"orientation, {difficulty}")
    outcomes = []
    for me in group:
        bonus = (_awareness(me), *maneuver_rolls.hindrances(me, "alertness"))
        result = maneuvers.roll_moving(play, "orientation", me, bonus, difficulty, mod, harmless=True)
        percent = min(100, result)
        if me.late:
            me.set_turn(next_allowed=percent)
            outcomes.append(f"{me.name} has {percent}% of next round")
        else:
            me.set_turn(allowed=percent)
            outcomes.append(f"{me.name} has {percent}% of this round")
    play.outcome = ", ".join(outcomes)


def conflict(
    play: Play,
    *,
    name: Name,
    other: Name,
    difficulty: Difficulty = "medium",
    other_difficulty: Difficulty = "medium",
    fleeing: bool = False,
) -> None:
    """Two actions that clash: the higher result goes first. One who is `fleeing` leaves the other's melee."""
    one, two = Fighter(play.state, play.name(name)), Fighter(play.state, play.name(other))
    play.title = f"{one.name} against {two.name}"
    if fleeing:
        winner = interception.contest_flight(play, one, two, difficulty, other_difficulty)
    else:
        winner = interception.roll_conflict(play, one, two, difficulty, other_difficulty)
    play.outcome = f"{winner} goes first" if winner else "a draw"
