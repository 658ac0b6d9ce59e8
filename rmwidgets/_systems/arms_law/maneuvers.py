"""Arms Law maneuvers, orientation and conflicting moves, which all use the moving maneuver table."""

from typing import Literal

from rmwidgets._core.difficulty import Difficulty
from rmwidgets._core.modifiers import Bonus, Modifier, adding
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._maps.light import cannot_see
from rmwidgets._systems.arms_law import schedule
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.state import CANCELLED, Step, begun
from rmwidgets._systems.rolemaster import charts, distance_maneuvers, idle_rounds, maneuvers
from rmwidgets._systems.rolemaster.objections import warn_if_spent
from rmwidgets._systems.rolemaster.sheet import Stat
from rmwidgets._systems.rolemaster.subject import RolemasterSubject
from rmwidgets._systems.shared.notes import is_secret_roll
from rmwidgets._systems.shared.tokens import Place


def hindrances(me: Fighter) -> Bonus:
    daze = ("no parry", -75) if me.cannot_parry else ("stunned", -50 if me.stunned else 0)
    return (*me.condition(), *me.boosts("maneuvers"), *adding(daze))


def maneuver_bonus(me: Fighter, skill: Modifier | None = None) -> Bonus:
    """A maneuver's bonus: a skill or else Agility, less armor and wounds."""
    sheet = me.sheet
    worn = charts.armor(sheet.at).best_maneuver if sheet.mmp is None else -abs(sheet.mmp)
    others = adding(("armor", worn), ("cancelled", CANCELLED if me.turn.instead == "maneuver" else 0))
    return (skill or Modifier("Ag", me.bonus("Ag")), *others, *hindrances(me))


def succeeds(
    play: Play, me: Fighter, what: str, difficulty: str, bonus: Bonus | None = None, mod: int = 0
) -> bool:
    """Roll a maneuver that either works or fails.

    One with its own `bonus` is not physical, so cannot hurt.
    """
    percent = maneuvers.roll_moving(
        play, what, me, bonus or maneuver_bonus(me), difficulty, mod, harmless=bonus is not None
    )
    return maneuvers.roll_chance(play, me, percent, f"{what} chance")


def maneuver(
    play: Play,
    *,
    who: tuple[Name, ...],
    skill: Words = "",
    difficulty: Difficulty = "medium",
    reading: Literal["share", "chance"] = "share",
    bonus: Number | None = None,
    feet: Count | None = None,
    to: Place | None = None,
    activity: Count = 0,
    mod: Number = 0,
) -> None:
    """`bonus` stands in for the skill, and `activity` counts as movement.

    The result is a share of `feet`, or of the way `to` a hex.
    """
    counted = begun(play.state)
    idle_rounds.before_maneuver(play, who, counted=counted)
    group = maneuvers.group_of(play, who, Fighter)
    maneuvers.set_title(play, group, who, f"{skill or 'maneuver'}, {difficulty}")
    play.facts.difficulty, play.facts.kind = difficulty, "moving"
    play.secret = is_secret_roll(play, skill)
    outcomes = []
    for me in group:
        known = me.sheet.skill(skill) if bonus is None else bonus
        steps = maneuver_bonus(me, None if known is None else Modifier(skill or "skill", known))
        steps += me.boosts("skill", skill)
        steps += adding(("darkness", RolemasterSubject.IN_THE_DARK * cannot_see(me.state, me.name, me.name)))
        warn_if_spent(play, me, activity)
        if me.turn.held is not None:
            play.warn(f"{me.name} is waiting, and may do nothing else.")
        if activity or me.turn.instead == "maneuver":
            me.spend(activity, me.next_step("move"), "move")
            me.set_turn(moved=me.turn.moved + activity)
        goal = distance_maneuvers.feet_attempted(me, to, feet)
        percent = maneuvers.roll_moving(play, "maneuver", me, steps, difficulty, mod)
        if reading == "chance" or not percent:
            percent = 100 if maneuvers.roll_chance(play, me, percent) else 0
            outcome = "succeeds" if percent else "fails"
        else:
            outcome = f"{percent}%"
        if goal and percent:
            outcome += f", {distance_maneuvers.advance(play, me, percent, goal, to=to):g} ft"
        outcomes.append(outcome if len(group) == 1 else f"{me.name} {outcome}")
    play.outcome = ", ".join(outcomes)
    idle_rounds.after_maneuver(group, counted=counted)


def orient(
    play: Play,
    *,
    who: tuple[Name, ...],
    difficulty: Difficulty = "medium",
    stat: Stat = "SD",
    phase: Literal["orient", "final"] | None = None,
    mod: Number = 0,
) -> None:
    """Roll orientation, or put it off until a `phase`. Failure loses this round, or at its end the next."""
    group = maneuvers.group_of(play, who, Fighter)
    maneuvers.set_title(play, group, who, f"orientation, {difficulty}")
    outcomes = []
    for me in group:
        if phase:
            step = Step(f"orient {len(me.turn.done)} {phase}", phase, "orient")
            me.set_turn(steps=tuple(dict.fromkeys((*me.turn.steps, step))), difficulty=difficulty)
            outcomes.append(f"{me.name} rolls in the {phase} phase")
            continue
        due = me.next_step("orient")
        at_the_end = due.phase == "final" if due else begun(play.state) and not schedule.current(play.state)
        me.spend(0, due, due.phase if due and due.phase == schedule.phase_now(play.state) else None)
        if succeeds(
            play, me, "orientation", difficulty, (Modifier(stat, me.bonus(stat)), *hindrances(me)), mod
        ):
            outcomes.append(f"{me.name} is in control")
        else:
            me.set_turn(**{"loses_next" if at_the_end else "lost": True}, held=None)
            outcomes.append(f"{me.name} loses {'the next' if at_the_end else 'this'} round")
    play.outcome = ", ".join(outcomes)


def conflict(
    play: Play,
    *,
    name: Name,
    other: Name,
    difficulty: Difficulty = "medium",
    other_difficulty: Difficulty = "medium",
) -> None:
    """Roll for two moves that clash. A lone success wins, and the GM judges anything else."""
    rivals = {play.name(name): difficulty, play.name(other): other_difficulty}
    play.title = " against ".join(rivals)
    results = {}
    for rival, hardness in rivals.items():
        me = Fighter(play.state, rival)
        results[rival] = maneuvers.roll_moving(
            play, "conflict", me, maneuver_bonus(me), hardness, 0, harmless=True
        )
    winners = [rival for rival, percent in results.items() if percent >= 100]
    shares = " to ".join(f"{percent}%" for percent in results.values())
    play.outcome = f"{winners[0]} wins" if len(winners) == 1 else f"{shares}, for the GM to judge"
