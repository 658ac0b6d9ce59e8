"""Moving in RMSS: pace, and the activity that a distance takes."""

from collections.abc import Iterator
from typing import NamedTuple

from rmwidgets._core import requests
from rmwidgets._core.cards import plural
from rmwidgets._core.dice import nearest
from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Modifier
from rmwidgets._core.names import match
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Words
from rmwidgets._maps.grid import Hex, label
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.rmss import charts, interception, maneuver_rolls, switches
from rmwidgets._systems.rmss.downtime import first_aid
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.other_actions import warn_if_busy
from rmwidgets._systems.rmss.state import CROSSBOW_MOVE, DISENGAGE, LARGE_CANCEL, MOVE_LIMIT, RELOAD, begun
from rmwidgets._systems.rolemaster import hands, maneuvers, movement, positions
from rmwidgets._systems.rolemaster.charts import Pace
from rmwidgets._systems.rolemaster.fighter import hex_feet
from rmwidgets._systems.rolemaster.harm import weapon_in_hand
from rmwidgets._systems.rolemaster.movement import FAR
from rmwidgets._systems.rolemaster.objections import to_pace
from rmwidgets._systems.shared import approaching, tokens

_WHILE_HOLDING, _AFTER_AN_IDLE_REACT = 20, 50
_REACT_FEET = 50
_CONTROLLING = 10
_BEFORE_AN_ATTACK = 40
"""The movement that leaves a melee attack its least activity."""


class MoveCost(NamedTuple):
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
    most = MOVE_LIMIT[interception.moving_phase(me)] if switches.PHASES.on(me.state) else me.left
    if _reacting(me):
        # Its move is a part of the attack, in whichever phase that comes.
        most = max(most, _BEFORE_AN_ATTACK)
    elif me.orders.style == "react" and me.orders.action == "attack" and not turn.swung:
        most = min(most, max(0, _AFTER_AN_IDLE_REACT - turn.moved))
    return min(me.left, most)


def _reacting(me: Fighter) -> bool:
    return me.orders.style == "react" and me.turn.cancelled is None and me.next_step("attack") is not None


def _easy_paces(me: Fighter, feet: float) -> list[Pace]:
    """The paces that need no roll and break no rule, slowest first. There is always a walk."""
    load, paces = me.weight_penalty, charts.paces()
    could_load = me.turn.moved + 100 * feet / (me.sheet.move * paces["jog"].multiplier) <= CROSSBOW_MOVE
    in_hand = me.task(f"{RELOAD} {weapon_in_hand(me)}") if me.turn.tasks else None
    loading = _loading(me) or (could_load and in_hand and in_hand.loads_a_crossbow)
    return [
        each
        for each in paces.values()
        if charts.pace_difficulty(each.name, load) == "none"
        and not _too_tired(me, each)
        and not (me.why_slowed and each.multiplier > 1)
        and not (loading and _too_fast_to_load(each))
    ] or [paces["walk"]]


def _move_cost(me: Fighter, feet: float, limit: int, pace: str = "") -> MoveCost:
    """The pace and activity of a move: at the pace given or ordered, or else the best that needs no roll.

    The best is the fastest if other actions are to come, since they get what the move leaves. It is the
    slowest that is in time for a declared move, which has its activity already, or if speed would tear a
    bound wound.
    """
    if pace := pace or me.orders.pace:
        offered = [charts.paces()[match(pace, charts.paces(), "pace")]]
    else:
        offered = _easy_paces(me, feet)
    in_time = limit
    if step := me.next_step("move"):
        in_time = min(limit, step.activity or limit)
    elif (me.steps_to_come or me.turn.tasks) and not me.instead:
        in_time = min(limit, _BEFORE_AN_ATTACK) if _bandaged(me) else -1
    for each in offered:
        chosen = MoveCost(each, movement.activity_for(me, feet, each))
        if chosen.activity <= in_time:
            break
    return chosen


def _bandaged(me: Fighter) -> bool:
    return any(injury.bound for injury in me.health.injuries)


def move_towards(me: Fighter, tables: Library, foe: str, feet: float) -> Request | None:
    """A move to within so many feet of a foe, or else as far towards it as is allowed."""
    places = me.state.all(TOKENS)
    if me.name not in places or foe not in places:
        return None
    steed = me.steed
    limit, width = _limit(steed), hex_feet(me.state)
    hexes = int(limit * steed.sheet.move * _move_cost(steed, FAR, limit).pace.multiplier / 100 / width)
    if _reacting(me):
        hexes = min(hexes, max(0, int((_REACT_FEET - me.turn.feet) / width)))
    within, opens_doors = max(1, int(feet / width)), hands.can_open_doors(me, tables)
    place = hexes and positions.approach(me, foe, hexes, within, opens_doors=opens_doors)
    if not place or place == places[me.name].hex:
        return approaching.opening(me.state, me.name, foe, opens_doors=opens_doors)
    return requests.move(me.name, place)


def describe(state: State, name: str, distances: list[float]) -> list[tuple[str, bool]]:
    """For each distance, what the move would cost in words, and whether the rules allow it."""
    if not begun(state):
        return [(f"{feet:g} ft", True) for feet in distances]
    me, costs = Fighter(state, name).steed, []
    limit, free = _limit(me), me.turn.free_feet
    for feet in distances:
        if free and feet <= free:
            costs.append((f"{feet:g} ft, disengaging", True))
            continue
        pace, activity = _move_cost(me, feet - free, limit)
        costs.append((f"{feet:g} ft, {pace.name}, {activity}%", activity <= limit and not _too_far(me, feet)))
    return costs


def move(
    play: Play,
    *,
    name: Name,
    to: tokens.Place | None = None,
    feet: Count | None = None,
    pace: Words = "",
    spend: bool | None = None,
    disengage: bool = False,
) -> None:
    """Move a combatant. Before initiative this only places the token, unless `spend` is given."""
    me = Fighter(play.state, play.name(name))
    if disengage and not me.turn.disengaged:
        play.also(requests.act(me.name, DISENGAGE))
    if spend is None:
        spend = disengage or feet is not None or begun(play.state)
    target = me.orders.target or me.turn.foe
    if route := movement.route_to(me, to) if spend and feet is None else None:
        if (end := _follow_route(play, me, route, pace)) != route.hexes[0]:
            tokens.go(play, me.name, end, None, target)
        return
    crossed = tokens.go(play, me.name, to, feet, target)
    if distance := crossed * hex_feet(play.state) if feet is None else feet:
        play.outcome = f"{distance:g} ft"
        if spend:
            interception.release(me)
            _spend(play, me, distance, pace)


def _follow_route(play: Play, me: Fighter, route: movement.Route, pace: str) -> Hex:
    """Go along the route until a foe or a failed maneuver stops the move. Returns the hex reached."""
    play.title, play.facts.actor = f"{me.name} makes for {label(route.hexes[-1])}", me.name
    if foe := interception.stop_flight(play, me, route):
        play.outcome = f"{foe.name} may strike first"
        return route.hexes[0]
    waiting, part = interception.find_interceptor(play, me, route)
    stopped = part.hexes != route.hexes
    play.outcome = "0 ft"
    covered = _spend(play, me, part.feet, pace, finished=not stopped) if part.feet else 0
    if waiting and covered >= part.feet:
        play.outcome += interception.intercept(play, waiting, me, stopped=stopped)
    return part.end(covered)


def _spend(play: Play, me: Fighter, feet: float, pace: str, *, finished: bool = True) -> float:
    """Spend a move's activity, and return the feet covered. A move that is not `finished` keeps its step."""
    if (steed := me.steed) is not me:
        # The mount spends its round, and the rider only what it takes to control it.
        control = 0 if me.turn.feet else _CONTROLLING
        covered = _spend(play, steed, feet, pace or me.orders.pace, finished=finished)
        me.spend(control, me.next_step("move") if finished else None)
        me.set_turn(feet=me.turn.feet + covered)
        play.outcome += f" of {play.name(steed.name)}'s round"
        return covered
    if free := min(feet, me.turn.free_feet):
        me.set_turn(free_feet=me.turn.free_feet - free)
        play.say("note", f"{free:g} ft are part of disengaging.")
        if free == feet:
            play.outcome = f"{feet:g} ft, disengaging"
            return feet
    feet, limit = feet - free, _limit(me)
    speed, activity = _move_cost(me, feet, limit, pace)
    movement.say_activity(play, me, feet, speed, activity)
    warn_if_busy(play, me, activity)
    for objection in _objections(me, speed, activity, limit, feet):
        play.warn(objection)
    if speed.multiplier > 1 and _bandaged(me):
        _reopen_wounds(play, me, speed)
    covered, activity = _roll_for_pace(play, me, MoveCost(speed, activity), feet, limit)
    short = f"{free + covered:g} ft of " if covered < feet else ""
    play.outcome = f"{short}{free + feet:g} ft, {speed.name}, {activity}%"
    me.spend(activity, (me.instead or me.next_step("move")) if finished else None)
    turn, effort = me.turn, nearest(speed.fatigue * activity / 100)
    ran = turn.ran or _too_fast_to_load(speed)
    me.set_turn(moved=turn.moved + activity, feet=turn.feet + covered, effort=turn.effort + effort, ran=ran)
    return free + covered


def _reopen_wounds(play: Play, me: Fighter, pace: Pace) -> None:
    bound = [injury for injury in me.health.injuries if injury.bound]
    bleed, penalty = sum(each.bound_bleed for each in bound), sum(each.bound_penalty for each in bound)
    harm = ", ".join([f"bleeds {bleed} more"] * bool(bleed) + [f"{penalty:+} again"] * bool(penalty))
    first_aid.reopen_all(me)
    play.say("effect", f"{me.name}: the {pace.name} reopens {plural(len(bound), 'bound wound')}, {harm}")


def _objections(me: Fighter, pace: Pace, activity: int, limit: int, feet: float) -> Iterator[str]:
    if limit < activity <= me.left:
        yield f"{me.name} may move {limit}% now."
    yield from to_pace(me, pace)
    if _too_far(me, feet):
        yield f"A react reaches {_REACT_FEET} ft, and {me.name} has come {me.turn.feet + feet:g} ft."
    if _too_tired(me, pace):
        yield f"{me.name} is too tired for a {pace.name}."
    if _loading(me) and (me.turn.moved + activity > CROSSBOW_MOVE or _too_fast_to_load(pace)):
        yield f"{me.name} may move {CROSSBOW_MOVE}% at a jog while loading a crossbow."


def _too_far(me: Fighter, feet: float) -> bool:
    return _reacting(me) and me.turn.feet + feet > _REACT_FEET


def _too_tired(me: Fighter, pace: Pace) -> bool:
    return switches.EXHAUSTION.on(me.state) and me.health.fatigue + pace.fatigue > 60 * me.stamina


def _loading(me: Fighter) -> bool:
    return any(task.loads_a_crossbow and (task.worked or me.next_step(RELOAD)) for task in me.turn.tasks)


def _too_fast_to_load(pace: Pace) -> bool:
    return pace.multiplier > charts.paces()["jog"].multiplier


def _roll_for_pace(play: Play, me: Fighter, planned: MoveCost, feet: float, limit: int) -> tuple[float, int]:
    """A hard pace calls for a maneuver, which scales the speed. Returns the feet covered and the activity.

    A slow result takes more of the round. Where the move may take no more, it falls short.
    """
    pace, activity = planned
    difficulty = charts.pace_difficulty(pace.name, me.weight_penalty)
    if not difficulty:
        play.warn(f"{me.name} is too laden for a {pace.name}.")
    if difficulty in ("", "none"):
        return feet, activity
    step = me.next_step("move")
    bonus = (
        _running_skill(me, pace),
        *(me.phase_modifier(step.phase) if step else ()),
        *maneuver_rolls.hindrances(me),
    )
    percent = maneuvers.roll_moving(play, "pace", me, bonus, difficulty, 0)
    if not percent:
        play.say("note", f"{me.name} gets nowhere, and the rest of the round is lost.")
        return 0, max(activity, me.left)
    needed, most = nearest(100 * activity / percent), max(limit, activity)
    if needed <= most:
        return feet, needed
    covered = nearest(feet * most / needed)
    play.say("note", f"At {percent}% of that speed it takes {needed}%, so {most}% covers {covered} ft.")
    return covered, most


def _running_skill(me: Fighter, pace: Pace) -> Modifier:
    sheet = me.sheet
    if pace.multiplier > charts.paces()["run"].multiplier:
        return Modifier("sprinting", sheet.skill("sprinting") or 0)
    agility, trained = 3 * sheet.bonus("Ag"), sheet.skill("distance running")
    return Modifier("running", agility if trained is None else max(agility, trained))
