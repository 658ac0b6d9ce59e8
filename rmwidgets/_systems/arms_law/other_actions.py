"""Other actions, and holding or cancelling what was declared."""

from typing import Annotated

from msgspec import Meta

from rmwidgets._core.names import find
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Words
from rmwidgets._systems.arms_law import loading, planning, resting, weapons
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.state import CANCELLED, Instead
from rmwidgets._systems.rolemaster.harm import set_effect
from rmwidgets._systems.rolemaster.objections import warn_if_spent

_ENDS = {"draw": "disarmed", "pick up": "disarmed", "stand up": "prone"}
KNOWN = ("reload", "string bow", *_ENDS, "repair armor")


def act(
    play: Play,
    *,
    name: Name,
    what: Name,
    activity: Count | None = None,
    rush: Annotated[int, Meta(ge=0, le=loading.MAX_RUSH)] = 0,
    hurry: loading.Hurry | None = None,
    smith: Words = "",
) -> None:
    """Anything but loading and armor repair takes half the round, unless `activity` says otherwise."""
    me, what = Fighter(play.state, play.name(name)), find(what, KNOWN) or what
    play.facts.actor = me.name
    if what == "repair armor":
        resting.repair(play, me, smith)
        return
    planning.ensure_planned(me, play.tables)
    if me.turn.held is not None:
        play.warn(f"{me.name} is waiting, and may do nothing else.")
    if what == "string bow":
        loading.string_bow(play, me)
    if what in ("reload", "string bow"):
        loading.reload(play, me, activity, rush, hurry)
        return
    activity = 50 if activity is None else activity
    play.title, play.outcome = f"{me.name}: {what}", f"{activity}%"
    warn_if_spent(play, me, activity)
    me.spend(activity)
    loading.interrupt(me)
    if what in _ENDS:
        set_effect(play, me, _ENDS[what], rounds=0)
        me.set_turn(drew=me.turn.drew or _ENDS[what] == "disarmed")
        if what == "draw":
            me.set_turn(wielded="")
        planning.plan(me, play.tables)


def hold(play: Play, *, name: Name, target: Words = "") -> None:
    """Hold a spell or an attack for a `target`, which is a foe or any place. It keeps until it is used."""
    me = Fighter(play.state, play.name(name))
    planning.ensure_planned(me, play.tables)
    awaited = find(target, play.state.all(ROSTER)) or target or me.orders.target
    play.title = f"{me.name} waits for {awaited or 'an opportunity'}"
    play.outcome = "may act first in any later phase"
    if not me.next_step("attack", "cast"):
        play.warn(f"{me.name} has no attack or spell left to hold.")
    me.set_turn(held=awaited)


def cancel(play: Play, *, name: Name, instead: Instead | None = None) -> None:
    """Give up what was declared. By default it melees `instead`, or moves if it cannot or was going to."""
    me, tables = Fighter(play.state, play.name(name)), play.tables
    planning.ensure_planned(me, tables)
    step = me.next_step("attack", "cast", "prepare", "move", "reload")
    if me.turn.instead:
        play.warn(f"{me.name} has already cancelled this round.")
    elif step is None:
        play.warn(f"{me.name} has nothing left to cancel.")
    can_melee = weapons.for_melee(me, tables) and not (step and step.phase == "melee")
    instead = instead or ("melee" if can_melee else "move")
    me.set_turn(instead=instead, held=None)
    planning.plan(me, tables)
    play.title = f"{me.name} cancels"
    play.outcome = "may move 50%" if instead == "move" else f"may {instead} at {CANCELLED}"
    if not me.next_step("attack", "move"):
        play.warn(f"It is too late for {me.name} to {instead} this round.")
