"""Moving: pace, and the share of the round that a distance takes."""

from typing import NamedTuple

from rmwidgets._core import scene
from rmwidgets._core.checking import Count, Name, Words
from rmwidgets._core.dice import nearest
from rmwidgets._core.modifiers import Modifier
from rmwidgets._core.names import match
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems import tokens
from rmwidgets._systems.rmss import charts, maneuvers, schedule, switches
from rmwidgets._systems.rmss.charts import Pace
from rmwidgets._systems.rmss.deeds import object_if_spent
from rmwidgets._systems.rmss.fighter import REACH, Fighter, fighters, hex_feet
from rmwidgets._systems.rmss.turn import INSTEAD, MOVE_LIMIT


class Stride(NamedTuple):
    """A move's pace and activity, and the most activity that the rules leave for it."""

    pace: Pace
    activity: int
    limit: int


def _limit(me: Fighter) -> int:
    turn, now = me.turn, schedule.current(me.state)
    if turn.cancelled is not None and INSTEAD not in turn.done:
        return 50 if turn.cancelled >= 60 else 10
    left = max(0, me.allowance - turn.used)
    if turn.held:
        return min(left, max(0, 20 - turn.moved))
    if not switches.PHASES.on(me.state):
        return left
    # What is left over at the end of the round moves like a deliberate action.
    step = me.next_step("move")
    phase = (
        step.phase if step else now.phase if now else "deliberate" if schedule.begun(me.state) else "normal"
    )
    return min(left, MOVE_LIMIT[phase])


def stride(me: Fighter, feet: float, pace: str = "", limit: int | None = None) -> Stride:
    """At the pace given or ordered, or else the slowest that is in time and needs no roll."""
    limit = _limit(me) if limit is None else limit
    paces = charts.paces()
    if pace := pace or me.orders.pace:
        offered = [paces[match(pace, paces, "pace")]]
    else:
        easy = [
            each for each in paces.values() if charts.pace_difficulty(each.name, me.weight_penalty) == "none"
        ]
        offered = easy or [paces["walk"]]
    step = me.next_step("move")
    in_time = min(limit, step.activity or limit if step else 40 if me.next_step("attack") else limit)
    strides = [
        Stride(each, nearest(100 * feet / (me.sheet.move * each.multiplier)), limit) for each in offered
    ]
    return next((each for each in strides if each.activity <= in_time), strides[-1])


def describe(state: State, name: str, distances: list[float]) -> list[tuple[str, bool]]:
    if not schedule.begun(state):
        return [(f"{feet:g} ft", True) for feet in distances]
    me = Fighter(state, name)
    limit = _limit(me)
    strides = [(feet, stride(me, feet, limit=limit)) for feet in distances]
    return [(f"{feet:g} ft, {s.pace.name}, {s.activity}%", s.activity <= limit) for feet, s in strides]


def move(
    play: Play,
    *,
    name: Name,
    to: tokens.Place | None = None,
    feet: Count | None = None,
    pace: Words = "",
    spend: bool | None = None,
) -> None:
    """Until initiative is rolled, moving a token only arranges the scene; `spend` says otherwise."""
    me = Fighter(play.state, play.name(name))
    crossed = tokens.go(play, me.name, to, feet, me.orders.target or me.turn.foe)
    distance = crossed * hex_feet(play.state) if feet is None else feet
    play.outcome = f"{distance:g} ft" * bool(distance)
    if not distance or not (feet is not None or schedule.begun(play.state) if spend is None else spend):
        return
    speed, activity, limit = stride(me, distance, pace)
    activity = _keep_up(play, me, speed, activity)
    play.outcome += f", {speed.name}, {activity}%"
    play.say("note", f"{distance:g} ft of {me.sheet.move * speed.multiplier:g} ft a round is {activity}%.")
    object_if_spent(play, me, activity)
    if limit < activity <= me.allowance - me.turn.used:
        play.warn(f"{me.name} may move {limit}% now.")
    if switches.EXHAUSTION.on(play.state) and me.health.fatigue + speed.fatigue > 60 * me.stamina:
        play.warn(f"{me.name} is too tired for a {speed.name}.")
    if any("crossbow" in task.what and task.worked for task in me.turn.tasks) and (
        activity > 30 or speed.multiplier > 1.5
    ):
        play.warn(f"{me.name} may move 30% at a jog while loading a crossbow.")
    instead = next((step for step in me.steps() if step.key == INSTEAD and INSTEAD not in me.turn.done), None)
    me.spend(activity, instead or me.next_step("move"))
    me.mark(moved=me.turn.moved + activity, effort=me.turn.effort + speed.fatigue * activity // 100)
    enemies = set(scene.foes(play.state, me.name))
    for other in fighters(play.state):
        if other.turn.held and other.name in enemies and (me.feet_to(other.name) or REACH + 1) <= REACH:
            play.say("note", f"{other.name} has been waiting, and may intercept.")


def _keep_up(play: Play, me: Fighter, pace: Pace, activity: int) -> int:
    """A hard pace calls for a maneuver, whose result stretches or shrinks the time that the move takes."""
    difficulty = charts.pace_difficulty(pace.name, me.weight_penalty)
    if not difficulty:
        play.warn(f"{me.name} is too laden for a {pace.name}.")
    if difficulty in ("", "none"):
        return activity
    sheet = me.sheet
    if pace.multiplier > 2:
        skill = Modifier("sprinting", sheet.skill("sprinting") or 0)
    else:
        skill = Modifier("running", max(3 * sheet.bonus("Ag"), sheet.skill("distance running") or -1000))
    percent = maneuvers.moving(play, "pace", me, (skill, *maneuvers.hindrances(me)), difficulty, 0)
    return nearest(100 * activity / percent) if percent else max(activity, me.allowance - me.turn.used)
