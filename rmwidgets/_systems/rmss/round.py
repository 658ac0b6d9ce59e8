"""The RMSS round: what Enter does next, and the upkeep at the round's end."""

from msgspec.structs import replace

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.names import find
from rmwidgets._core.requests import PASS, Request
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import charts, exhaustion, orders, schedule, suggestions, switches
from rmwidgets._systems.rmss.fighter import Fighter, fighters
from rmwidgets._systems.rmss.state import ORDERS, TURNS, Turn, begun
from rmwidgets._systems.rolemaster.fighter import those_in_time
from rmwidgets._systems.rolemaster.health import SOUL_GONE, Timer
from rmwidgets._systems.rolemaster.round import close_round, report_pass, start_or_end, upkeep


def suggest(state: State, tables: Library) -> Request:
    """What Enter does next."""
    now = schedule.current(state)
    if now is None:
        return start_or_end(state, fighters(state), begun=begun(state))
    me = now.fighter
    match now.step.what:
        case "attack":
            return suggestions.attack(me, tables)
        case "cast":
            return suggestions.cast(me, tables)
        case "prepare":
            return requests.prepare(me.name)
        case "move":
            return PASS  # Where to is for the GM to say, on the map.
        case deed:
            return _deed_request(me, deed)


def _deed_request(me: Fighter, what: str) -> Request:
    """A deed is rolled as a maneuver if the sheet has its skill. Controlling a mount always is."""
    usual = charts.common_actions().get(what)
    skill = usual.skill if usual else what
    if find(skill, me.sheet.skills) or what == "control mount":
        return requests.maneuver(me.name, skill)
    return requests.act(me.name, what)


def _why_pass(me: Fighter, what: str) -> str:
    if what == "move":
        return "To move, drag the token."
    if what == "attack" and me.sheet.attacks and (target := me.likely_target()):
        armed = any(not me.under(f"broken {name}") for name in me.sheet.attacks)
        cause = f"No time or no way to reach {target} and strike" if armed else "No weapon is whole"
        return f"{cause}. To attack anyway, press a."
    return "No target. Pick one, or another action."


def next_(play: Play) -> None:
    """Go on without a prompt: pass the turn, roll initiative, or end the round."""
    if now := schedule.current(play.state):
        me = now.fighter
        report_pass(play, me.name, now.step.what)
        if play.narrated:
            play.hint(_why_pass(me, now.step.what))
        me.spend(0, now.step)
        me.set_turn(first_blow=None)
    elif suggest(play.state, play.tables) is requests.INITIATIVE:
        schedule.initiative(play)
    else:
        end_round(play)


def end_round(play: Play) -> None:
    """Do each combatant's upkeep and start the next round. Only what changes is shown."""
    for me in those_in_time(play.state, Fighter):
        effort = exhaustion.round_cost(play, me)
        _open_next_turn(play, me)
        ended = upkeep(play, me, effort)
        if "soul" in ended or ("dying" in ended and switches.SOUL.on(play.state)):
            me.health = replace(me.health, timers=(Timer("effect", None, label=SOUL_GONE),))
            play.say("effect", f"{play.name(me.name)}'s soul departs.")
    close_round(play)


def _open_next_turn(play: Play, me: Fighter) -> None:
    """Keep what outlasts the round: tasks, habitual deeds, a held action and preparation."""
    turn, able = me.turn, not me.hindrance
    # An archer does not stand idle: what is left of the round goes into loading.
    spare = me.left if turn.tasks and able and not turn.held else 0
    for task in turn.tasks:
        progress = 0
        if task.continuous and not task.worked:
            play.say("effect", f"{play.name(me.name)}: {task.what} is broken off, and fails")
            progress = task.owed
        elif task.loads and not (task.loads_a_crossbow and turn.too_busy_for_a_crossbow):
            progress = min(spare, task.owed)
            spare -= progress
        me.set_task(replace(task, owed=task.owed - progress, worked=False))
    if deeds := me.orders.deeds:
        play.state.update(ORDERS, me.name, deeds=tuple(deed for deed in deeds if orders.repeats(me, deed)))
    fresh = Turn(
        allowed=turn.next_allowed,
        foe=turn.foe,
        wielded=me.last_weapon,
        in_melee=turn.in_melee and bool(turn.swung),
        held=turn.held and me.conscious,
        prepared=turn.prepared if turn.preparing and able else 0,
        tasks=me.turn.tasks,
    )
    if fresh != me.turn:
        play.state.put(TURNS, me.name, fresh)
