"""Simple actions, actions of several rounds, and holding or cancelling what was declared."""

from msgspec.structs import replace

from rmwidgets._core.checking import Count, Name
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import orders
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.harm import enchant
from rmwidgets._systems.rmss.turn import MAIN, Task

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
    what = find(what, orders.usual_activity()) or what
    step = me.next_step(what)
    task = Task(what, total, continuous) if total else me.task(what)
    if what == "reload":
        task = next((each for each in me.turn.tasks if each.what.startswith("reload ")), None)
        activity = activity if task else 0
    if activity is None and step:
        activity = step.activity
    if task:
        activity = min(task.owed, max(0, me.allowance - me.turn.used) if activity is None else activity)
    elif activity is None:
        if what not in orders.usual_activity():
            raise RulesError(f"Say how much of the round {what!r} takes, as activity=50.")
        activity = orders.usual_activity()[what]
    play.title, play.outcome = f"{me.name}: {task.what if task else what}", f"{activity}%"
    play.facts["actor"] = me.name
    object_if_spent(play, me, activity)
    me.spend(activity, step)
    if task:
        me.owe(replace(task, owed=task.owed - activity, worked=activity > 0))
        play.outcome += f", {task.owed - activity}% to go" if task.owed > activity else ", done"
    if what == "concentrate":
        me.mark(effort=me.turn.effort + 10)
    if what in _ENDS or what in _STARTS:
        enchant(play, me, _ENDS.get(what) or _STARTS[what], 0 if what in _ENDS else None)


def object_if_spent(play: Play, me: Fighter, activity: int) -> None:
    if not me.conscious:
        play.warn(f"{me.name} {me.hindrance}.")
    elif activity and me.turn.used + activity > me.allowance:
        play.warn(f"That makes {me.turn.used + activity}% of {me.name}'s round.")


def hold(play: Play, *, name: Name) -> None:
    """Put the main action into the opportunity state, in which it keeps until it is used."""
    me = Fighter(play.state, play.name(name))
    play.title, play.outcome = f"{me.name} waits for an opportunity", "may act in any later phase"
    if MAIN in me.turn.done:
        play.warn(f"{me.name} has already acted this round.")
    lapsed = tuple(deed.phase for deed in me.orders.deeds)
    me.mark(held=True, done=(*(key for key in me.turn.done if key != MAIN), *lapsed))


def cancel(play: Play, *, name: Name) -> None:
    """Give up what is left of the round for a lesser deliberate action."""
    me = Fighter(play.state, play.name(name))
    turn = me.turn
    if turn.parried and MAIN not in turn.done:
        play.warn(f"{me.name} has already parried with that attack.")
    left = max(0, me.allowance - turn.used)
    attacking = me.next_step("attack") and me.orders.activity is None
    given_up = (
        left if attacking else min(left, me.reserved + orders.least_activity(me) * (MAIN not in turn.done))
    )
    me.mark(cancelled=given_up, held=False)
    play.title = f"{me.name} cancels {given_up}%"
    play.outcome = "may move 50%, or melee or maneuver at -40" if given_up >= 60 else "may move 10%"
