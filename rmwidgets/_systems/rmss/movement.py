"""Moving: pace, and the share of the round that a distance takes."""

from collections.abc import Iterator
from typing import NamedTuple

from rmwidgets._core import scene
from rmwidgets._core.checking import Count, Name, Words
from rmwidgets._core.dice import nearest
from rmwidgets._core.modifiers import Modifier
from rmwidgets._core.names import match
from rmwidgets._core.scene import TOKENS
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play, Request
from rmwidgets._systems import tokens, ways
from rmwidgets._systems.rmss import charts, checks, schedule, switches
from rmwidgets._systems.rmss.charts import Pace
from rmwidgets._systems.rmss.deeds import object_if_spent
from rmwidgets._systems.rmss.downtime import treating
from rmwidgets._systems.rmss.fighter import Fighter, fighters
from rmwidgets._systems.rmss.turn import CROSSBOW_MOVE, LARGE_CANCEL, MOVE_LIMIT, RELOAD, Phase
from rmwidgets._systems.rolemaster import positions, rolls
from rmwidgets._systems.rolemaster.being import REACH, hex_feet

_WHILE_HOLDING = 20
_BEFORE_AN_ATTACK = 40
"""The movement that leaves a melee attack its least activity."""


class Stride(NamedTuple):
    pace: Pace
    activity: int


def _limit(me: Fighter) -> int:
    """The most activity that the rules leave for a move just now."""
    turn = me.turn
    if turn.cancelled is not None:
        if me.instead is None:
            return 0
        return 50 if turn.cancelled >= LARGE_CANCEL else 10
    if turn.held:
        return min(me.left, max(0, _WHILE_HOLDING - turn.moved))
    return min(me.left, MOVE_LIMIT[_phase(me)]) if switches.PHASES.on(me.state) else me.left


def _phase(me: Fighter) -> Phase:
    """That of the declared move, or the one under way. After the last action, moves count as deliberate."""
    if step := me.next_step("move"):
        return step.phase
    if now := schedule.current(me.state):
        return now.phase
    return "deliberate" if schedule.begun(me.state) else "normal"


def stride(me: Fighter, feet: float, limit: int, pace: str = "") -> Stride:
    """At the pace given or ordered, or else the slowest that is in time and needs no roll."""
    paces = charts.paces()
    if pace := pace or me.orders.pace:
        offered = [paces[match(pace, paces, "pace")]]
    else:
        load = me.weight_penalty
        offered = [each for each in paces.values() if charts.pace_difficulty(each.name, load) == "none"]
    in_time = limit
    if step := me.next_step("move"):
        in_time = min(limit, step.activity or limit)
    elif me.next_step("attack") and not me.instead:
        in_time = min(limit, _BEFORE_AN_ATTACK)
    for each in offered or [paces["walk"]]:
        chosen = Stride(each, nearest(100 * feet / (me.sheet.move * each.multiplier)))
        if chosen.activity <= in_time:
            break
    return chosen


def closing(me: Fighter, foe: str, *reaches: float, handy: bool) -> Request | None:
    """A move to within the first of these distances that it can, or else as far towards the foe as it may."""
    places = me.state.all(TOKENS)
    if me.name not in places or foe not in places:
        return None
    limit, width = _limit(me), hex_feet(me.state)
    hexes = int(limit * me.sheet.move * stride(me, 1e6, limit).pace.multiplier / 100 / width)
    within = (max(1, int(feet / width)) for feet in reaches)
    place = hexes and positions.approach(me, foe, hexes, *within, handy=handy)
    if not place or place == places[me.name].hex:
        return ways.opening(me.state, me.name, foe, handy=handy)
    return Request("move", {"name": me.name, "to": place})


def describe(state: State, name: str, distances: list[float]) -> list[tuple[str, bool]]:
    if not schedule.begun(state):
        return [(f"{feet:g} ft", True) for feet in distances]
    me = Fighter(state, name)
    limit = _limit(me)
    strides = [(feet, stride(me, feet, limit)) for feet in distances]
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
    if not distance:
        return
    play.outcome = f"{distance:g} ft"
    if spend is None:
        spend = feet is not None or schedule.begun(play.state)
    if spend:
        _spend(play, me, distance, pace)
        _note_ambushes(play, me)


def _spend(play: Play, me: Fighter, feet: float, pace: str) -> None:
    limit = _limit(me)
    speed, activity = stride(me, feet, limit, pace)
    activity = _keep_up(play, me, speed, activity)
    play.outcome += f", {speed.name}, {activity}%"
    play.say("note", f"{feet:g} ft of {me.sheet.move * speed.multiplier:g} ft a round is {activity}%.")
    object_if_spent(play, me, activity)
    for objection in _objections(me, speed, activity, limit):
        play.warn(objection)
    if speed.multiplier > 1 and me.health.injuries:
        treating.reopen_all(me)
    me.spend(activity, me.instead or me.next_step("move"))
    me.mark(moved=me.turn.moved + activity, effort=me.turn.effort + nearest(speed.fatigue * activity / 100))


def _objections(me: Fighter, pace: Pace, activity: int, limit: int) -> Iterator[str]:
    if limit < activity <= me.left:
        yield f"{me.name} may move {limit}% now."
    if me.under("prone") and pace.multiplier > 1:
        yield f"{me.name} is down, and must get up to {pace.name}."
    if switches.EXHAUSTION.on(me.state) and me.health.fatigue + pace.fatigue > 60 * me.stamina:
        yield f"{me.name} is too tired for a {pace.name}."
    loading = any(task.loads_a_crossbow and (task.worked or me.next_step(RELOAD)) for task in me.turn.tasks)
    too_fast = pace.multiplier > charts.paces()["jog"].multiplier
    if loading and (me.turn.moved + activity > CROSSBOW_MOVE or too_fast):
        yield f"{me.name} may move {CROSSBOW_MOVE}% at a jog while loading a crossbow."


def _note_ambushes(play: Play, me: Fighter) -> None:
    enemies = set(scene.foes(play.state, me.name))
    for other in fighters(play.state):
        feet = me.feet_to(other.name)
        if other.turn.held and other.name in enemies and feet is not None and feet <= REACH:
            play.say("note", f"{other.name} has been waiting, and may intercept.")


def _keep_up(play: Play, me: Fighter, pace: Pace, activity: int) -> int:
    """A hard pace calls for a maneuver, whose result stretches or shrinks the time that the move takes."""
    difficulty = charts.pace_difficulty(pace.name, me.weight_penalty)
    if not difficulty:
        play.warn(f"{me.name} is too laden for a {pace.name}.")
    if difficulty in ("", "none"):
        return activity
    percent = rolls.moving(play, "pace", me, (_footwork(me, pace), *checks.hindrances(me)), difficulty, 0)
    if percent:
        return nearest(100 * activity / percent)
    play.say("note", f"{me.name} does not get there, and the rest of the round is lost.")
    return max(activity, me.left)


def _footwork(me: Fighter, pace: Pace) -> Modifier:
    sheet = me.sheet
    if pace.multiplier > charts.paces()["run"].multiplier:
        return Modifier("sprinting", sheet.skill("sprinting") or 0)
    agility, trained = 3 * sheet.bonus("Ag"), sheet.skill("distance running")
    return Modifier("running", agility if trained is None else max(agility, trained))
