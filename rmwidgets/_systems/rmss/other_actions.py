"""Simple actions, actions of several rounds, and holding or cancelling what was declared."""

from collections.abc import Iterator

from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name
from rmwidgets._systems.rmss import charts, interception, orders, weapons
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.state import (
    CROSSBOW_MOVE,
    DISENGAGE,
    DISENGAGING_STEP,
    LARGE_CANCEL,
    MAIN,
    RELOAD,
    Task,
    begun,
)
from rmwidgets._systems.rolemaster import idle_rounds
from rmwidgets._systems.rolemaster.harm import set_effect
from rmwidgets._systems.rolemaster.objections import warn_if_spent
from rmwidgets._systems.rolemaster.state import LIGHT_EFFORT

_ENDS = {
    "stand up": "prone",
    "rise to knees": "prone",
    "pick up": "disarmed",
    "draw": "disarmed",
    "change weapons": "disarmed",
    "dismount fast": "mounted",
    "dismount carefully": "mounted",
}
_STARTS = {"drop fast": "prone", "drop carefully": "prone", "mount": "mounted"}


def act(
    play: Play,
    *,
    name: Name,
    what: Name,
    activity: Count | None = None,
    total: Count | None = None,
    continuous: bool = False,
) -> None:
    """Spend activity on something. With a `total`, it is a task that adds up over rounds."""
    me = Fighter(play.state, play.name(name))
    what = find(what, charts.common_actions()) or what
    usual = charts.common_actions().get(what)
    idle_rounds.make_time(play, me, min(100, activity or (usual.activity if usual else 1)), begun)
    step, task = me.next_step(what), _task(me, what, total, continuous)
    if activity is None and step:
        activity = step.activity
    play.facts.actor = me.name
    if task:
        _work(play, me, task, me.left if activity is None else activity)
    else:
        activity = _usual_activity(what) if activity is None else activity
        play.title, play.outcome = f"{me.name}: {what}", f"{activity}%"
        warn_if_busy(play, me, activity)
        me.spend(activity)
    me.spend(0, step)
    if what in ("draw", "change weapons"):
        me.set_turn(wielded="")
    if what == "concentrate":
        me.set_turn(effort=me.turn.effort + LIGHT_EFFORT)
    elif what == DISENGAGE:
        me.set_turn(disengaged=True, free_feet=DISENGAGING_STEP)
        play.say("note", f"{me.name} may step {DISENGAGING_STEP} ft as a part of this.")
    elif what in _ENDS:
        set_effect(play, me, _ENDS[what], rounds=0)
    elif what in _STARTS:
        set_effect(play, me, _STARTS[what], rounds=None)


def _task(me: Fighter, what: str, total: int | None, continuous: bool) -> Task | None:
    """The task that an action goes on with, or begins."""
    if what == RELOAD:
        return next((task for task in me.turn.tasks if task.loads), None)
    usual = charts.common_actions().get(what)
    if not total and usual and usual.activity > 100:
        total = usual.activity
    return me.task(what) or (Task(what, total, continuous) if total else None)


def _usual_activity(what: str) -> int:
    if what not in charts.common_actions():
        raise RulesError(f"Say how much of the round {what!r} takes, as activity=50.")
    return 0 if what == RELOAD else charts.common_actions()[what].activity  # Nothing needs loading.


def _work(play: Play, me: Fighter, task: Task, offered: int) -> None:
    activity = min(task.owed, offered)
    owed = task.owed - activity
    play.title = f"{me.name}: {task.what}"
    play.outcome = f"{activity}%, {owed}% to go" if owed else f"{activity}%, done"
    warn_if_busy(play, me, activity, task.what)
    if task.loads_a_crossbow and activity and me.turn.too_busy_for_a_crossbow:
        play.warn(f"{me.name} may move {CROSSBOW_MOVE}% at a jog while loading a crossbow.")
    me.spend(activity)
    me.set_task(replace(task, owed=owed, worked=task.worked or activity > 0))


def load(play: Play, *, name: Name) -> None:
    """Spend the turn loading, in place of the shot."""
    me = Fighter(play.state, play.name(name))
    weapon = weapons.choose_weapon(me, play.tables, me.likely_target())
    task = me.task(f"{RELOAD} {weapon}") or _task(me, RELOAD, None, False)
    if task is None:
        raise RulesError(f"{me.name} has nothing to load.")
    play.facts.actor = me.name
    _work(play, me, task, max(0, me.left - me.reserved))
    me.spend(0, me.next_step("attack"))


def interruptions(me: Fighter, doing: str = "") -> Iterator[str]:
    """A continuous action allows nothing else in a round that adds to it."""
    for task in me.turn.tasks:
        if task.continuous and task.worked and task.what != doing:
            yield f"{me.name} may do nothing else during a continuous action: {task.what}."


def warn_if_busy(play: Play, me: Fighter, activity: int, doing: str = "") -> None:
    for objection in interruptions(me, doing) if activity else ():
        play.warn(objection)
    warn_if_spent(play, me, activity)


def hold(play: Play, *, name: Name) -> None:
    """Hold the main action as an opportunity action, which keeps until it is used."""
    me = Fighter(play.state, play.name(name))
    play.title, play.outcome = f"{me.name} waits for an opportunity", "may act in any later phase"
    if MAIN in me.turn.done:
        play.warn(f"{me.name} has already acted this round.")
    done = [key for key in me.turn.done if key != MAIN]
    lapsed = [deed.phase for deed in me.orders.deeds]
    me.set_turn(held=True, done=(*done, *lapsed))


def cancel(play: Play, *, name: Name) -> None:
    """Give up what is left of the round for a lesser deliberate action."""
    me = Fighter(play.state, play.name(name))
    turn = me.turn
    given_up = _still_declared(me)
    if turn.cancelled is not None:
        play.warn(f"{me.name} has already cancelled this round.")
    elif turn.parried and me.next_step("attack") and not turn.swung:
        play.warn(f"{me.name} has already parried with that attack.")
    elif not given_up:
        play.warn(f"{me.name} has nothing left to cancel.")
    me.set_turn(cancelled=given_up, held=False, first_blow=None)
    interception.cancel_draw(me)
    play.title = f"{me.name} cancels {given_up}%"
    play.outcome = "may move 50%, or melee or maneuver at -40" if given_up >= LARGE_CANCEL else "may move 10%"


def _still_declared(me: Fighter) -> int:
    """The activity of the actions to come. An attack with none stated has all that is left."""
    if me.next_step("attack") and not me.orders.activity:
        return me.left
    main = orders.least_activity(me) if me.next_step("attack", "cast", "prepare") else 0
    return min(me.left, me.reserved + main)
