"""Moving in Arms Law: pace, and the activity that a distance takes."""

from collections.abc import Iterator

from rmwidgets._core.dice import nearest
from rmwidgets._core.difficulty import Difficulty
from rmwidgets._core.errors import RulesError
from rmwidgets._core.library import Library
from rmwidgets._core.names import match
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Words
from rmwidgets._maps.grid import Hex, label
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.arms_law import charts, loading, maneuvers, planning, schedule, switches, weapons
from rmwidgets._systems.arms_law.fighter import Fighter, fighters
from rmwidgets._systems.arms_law.schedule import MOVE_AND_ATTACK
from rmwidgets._systems.arms_law.state import begun
from rmwidgets._systems.rolemaster import hands, movement, positions, spell_costs
from rmwidgets._systems.rolemaster.charts import Pace
from rmwidgets._systems.rolemaster.fighter import hex_feet
from rmwidgets._systems.rolemaster.maneuvers import roll_moving
from rmwidgets._systems.rolemaster.movement import FAR
from rmwidgets._systems.rolemaster.objections import to_pace, warn_if_spent
from rmwidgets._systems.shared import tokens

_WHILE_HOLDING, _AFTER_A_CANCEL = 25, 50


def _limit(me: Fighter) -> int:
    """The most activity that the rules leave for a move just now."""
    turn = me.turn
    if turn.held is None and not turn.instead:
        return me.left
    return max(0, min(me.left, (_AFTER_A_CANCEL if turn.held is None else _WHILE_HOLDING) - turn.moved))


def _pace(me: Fighter, feet: float, given: str = "") -> Pace:
    """The pace given or ordered, or else the best up to a run that the mover can keep.

    The best is the fastest if an attack is to come, and otherwise the slowest that is in time.
    """
    paces = charts.paces()
    if given := given or me.orders.pace:
        return paces[match(given, paces, "pace")]
    faster = (paces[each] for each in ("jog", "run"))
    allowed = [paces["walk"], *(pace for pace in faster if not any(_pace_objections(me, pace)))]
    gentle = () if me.next_step("attack") else allowed
    return next((pace for pace in gentle if movement.activity_for(me, feet, pace) <= _limit(me)), allowed[-1])


def describe(state: State, name: str, distances: list[float]) -> list[tuple[str, bool]]:
    """For each distance, what the move would cost in words, and whether the rules allow it."""
    if not begun(state):
        return [(f"{feet:g} ft", True) for feet in distances]
    me, costs = Fighter(state, name).steed, []
    limit, attacking = _limit(me), me.next_step("attack") and me.turn.held is None
    for feet in distances:
        pace = _pace(me, feet)
        share = movement.activity_for(me, feet, pace)
        moved = me.turn.moved + share
        cost = ", no attack" if moved > MOVE_AND_ATTACK and not me.hasted else f", {5 * (-moved // 5)} OB"
        costs.append(
            (f"{feet:g} ft, {pace.name}, {share}%{cost if attacking and share else ''}", share <= limit)
        )
    return costs


def move(
    play: Play,
    *,
    name: Name,
    to: tokens.Place | None = None,
    towards: Words = "",
    feet: Count | None = None,
    pace: Words = "",
    pressure: bool | Difficulty = False,
    spend: bool | None = None,
) -> None:
    """Until the round begins, moving a token only arranges the scene. `pressure` calls for a maneuver."""
    me, tables = Fighter(play.state, play.name(name)), play.tables
    if spend is None:
        spend = feet is not None or begun(play.state)
    if spend:
        planning.ensure_planned(me, tables)
    if towards:
        to = approach(me, tables, play.name(towards), pace)
    step = me.next_step("move")
    if spend:
        play.object(schedule.objections(me, "move", step))
    route = movement.route_to(me, to) if spend and pressure else None
    facing = towards or me.orders.target or me.turn.foe
    crossed = tokens.go(play, me.name, to, feet, facing)
    distance = crossed * hex_feet(play.state) if feet is None else feet
    play.outcome = f"{distance:g} ft" if distance else ""
    if spend and (distance or towards):
        percent = _spend(play, me.steed, distance, _pace(me.steed, distance, pace), pressure)
        if route and percent < 100:
            end = route.end(route.feet * percent / 100)
            play.state.update(TOKENS, me.name, hex=end)
            play.title = f"{me.name} moves to {label(end)}"
        me.spend(0, step, "move")
        planning.plan(me, tables)
        for other in fighters(play.state):
            # A foe who meant to melee with it may now have further to go, or nowhere.
            if other.turn.against == me.name and any(each.phase == "melee" for each in other.to_come()):
                planning.plan(other, tables)
            if other.turn.held is not None and other.turn.held in ("", me.name) and other.name != me.name:
                play.say("note", f"{play.name(other.name)} has been waiting, and may act first.")


def approach(me: Fighter, tables: Library, target: str, pace: str = "") -> Hex:
    """The first free hex on the way from which it can attack, or the farthest that it can get to."""
    places, width = me.state.all(TOKENS), hex_feet(me.state)
    if me.name not in places or target not in places:
        raise RulesError(f"{me.name} and {target} are not both on the map. Give the feet moved.")
    hexes = int(
        _limit(me.steed) * me.steed.sheet.move * _pace(me.steed, FAR, pace).multiplier / (100 * width)
    )
    reach = max(1, int(_striking_distance(me, tables, target) / width + 1e-9))
    return positions.approach(me, target, hexes, reach, opens_doors=hands.can_open_doors(me, tables))


def _striking_distance(me: Fighter, tables: Library, target: str) -> float:
    """How near it must come to the target for its spell, its shot or its melee weapon."""
    spell = me.sheet.spells.get(me.orders.spell) if me.orders.action == "cast" else None
    if spell and (meant := spell_costs.declared_cast(me)) and "place" in meant[1]:
        return spell.range or FAR
    held = weapons.main(me, tables, target)
    if held and not held.melee and weapons.must_move(me, held, target):
        return held.weapon.ranges[-1][0] if held.weapon.ranges else FAR
    held = weapons.for_melee(me, tables)
    return weapons.reach(me, held) if held else 0


def _spend(play: Play, me: Fighter, feet: float, pace: Pace, pressure: bool | Difficulty) -> int:
    """Spend a move's activity. Returns the percentage of the distance that is covered."""
    percent, activity = 100, movement.activity_for(me, feet, pace)
    movement.say_activity(play, me, feet, pace, activity)
    warn_if_spent(play, me, activity)
    if _limit(me) < activity <= me.left:
        play.warn(f"{me.name} may move {_limit(me)}% now.")
    for objection in _pace_objections(me, pace):
        play.warn(objection)
    play.outcome = f"{feet:g} ft, {pace.name}, {activity}%"
    if pressure:
        difficulty = charts.pace_difficulty(pace.name) if pressure is True else pressure
        percent = roll_moving(play, "pace", me, maneuvers.maneuver_bonus(me), difficulty, 0)
        play.outcome = f"{feet * percent / 100:g} ft of {play.outcome}"
    loading.interrupt(me)
    me.spend(activity)
    me.set_turn(
        moved=me.turn.moved + activity, effort=me.turn.effort + nearest(pace.fatigue * activity / 100)
    )
    return percent


def _pace_objections(me: Fighter, pace: Pace) -> Iterator[str]:
    yield from to_pace(me, pace)
    if switches.EXHAUSTION.on(me.state) and pace.fatigue > me.exhaustion_left:
        yield f"{me.name} is too tired for a {pace.name}."
    if not charts.pace_allowed(pace.name, me.sheet.at, -abs(me.sheet.encumbrance)):
        yield f"{me.name} is too laden for a {pace.name}."
