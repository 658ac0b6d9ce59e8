"""Loading and stringing bows: by whole rounds, or by activity."""

from typing import Literal

from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.library import Library
from rmwidgets._core.ruleset import Switch
from rmwidgets._core.steps import Play
from rmwidgets._systems.arms_law import charts, maneuvers, switches, weapons
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.state import ATTACK, LOAD
from rmwidgets._systems.rolemaster.objections import warn_if_spent

Hurry = Literal["hard", "extremely hard"]
MAX_RUSH = 30
_SHARE = {"hard": 75, "extremely hard": 50}


def set_progress(me: Fighter, name: str, percent: int | None) -> None:
    """Record how far a weapon is loaded; None means fully. The weapon being worked on is listed first."""
    others = {each: done for each, done in me.turn.unloaded.items() if each != name}
    me.set_turn(unloaded=others if percent is None else {name: percent} | others)


def _in_hand(me: Fighter, tables: Library) -> weapons.HeldWeapon | None:
    empty = [name for name in me.turn.unloaded if name in me.sheet.attacks]
    name = next((each for each in me.preferred_weapons if each in empty), next(iter(empty), ""))
    return weapons.lookup(me, tables, name) if name else None


def string_bow(play: Play, me: Fighter) -> None:
    """Start to string a bow. This is stored as loading that begins two or three rounds behind."""
    held = [weapons.lookup(me, play.tables, name) for name in me.sheet.attacks]
    bow = next((each for each in held if each.weapon.name.endswith(" bow")), None)
    if bow is None:
        raise RulesError(f"{me.name} has no bow to string.")
    if me.turn.unloaded.get(bow.name, 0) >= 0:
        set_progress(me, bow.name, -200 if bow.weapon.name == "short bow" else -300)


def reload(play: Play, me: Fighter, activity: int | None, rush: int, hurry: Hurry | None) -> None:
    held, step = _in_hand(me, play.tables), me.next_step("reload")
    if held is None:
        raise RulesError(f"{me.name} has nothing to load.")
    done = me.turn.unloaded[held.name]
    play.title = f"{me.name} {'strings' if done < 0 else 'loads'} the {held.name}"
    if not switches.RELOAD_ACTIVITY.on(play.state):
        if rush or hurry or activity is not None:
            raise RulesError("Loading takes whole rounds unless the switch 'reloading by activity' is on.")
        warn_if_spent(play, me, LOAD)
        me.spend(LOAD, step, "move")
        me.set_turn(loading=True)
        penalty = charts.reloading_penalty(held.weapon.reload, done // 100 + 1)
        shot = (
            "no shot yet" if penalty is None else f"a shot is at {penalty}" if penalty else "ready next round"
        )
        play.outcome = f"{plural(-done // 100 - 1, 'more round')} of stringing" if done < -100 else shot
        return

    owed = held.weapon.reload - done
    if rush and not me.turn.rushed:
        _warn_if_off(play, switches.RELOAD_RUSH)
        me.set_turn(rushed=rush)
        owed -= rush
        play.say("note", f"Rushed by {rush}%: the shot is at -{rush}.")
    if hurry:
        _warn_if_off(play, switches.RELOAD_MANEUVER)
        if maneuvers.succeeds(play, me, "reloading", hurry):
            owed -= held.weapon.reload * (100 - _SHARE[hurry]) // 100
    owed = max(0, owed)
    shoots_next = me.next_step("attack") and owed <= me.left - ATTACK
    spent = min(owed, me.left - ATTACK * bool(shoots_next) if activity is None else activity)
    warn_if_spent(play, me, spent)
    me.spend(spent, step, "move")
    set_progress(me, held.name, held.weapon.reload - (owed - spent) if spent < owed else None)
    play.outcome = f"{spent}%, {owed - spent}% to go" if spent < owed else f"{spent}%, done"


def _warn_if_off(play: Play, switch: Switch) -> None:
    if not switch.on(play.state):
        play.warn(f"The switch {switch.name!r} is off.")


def interrupt(me: Fighter) -> None:
    """When loading goes by activity, any other action sends it back to its start."""
    unloaded = me.turn.unloaded
    if unloaded and switches.RELOAD_ACTIVITY.on(me.state):
        me.set_turn(unloaded={name: min(0, done) for name, done in unloaded.items()}, rushed=0)


def count_round(me: Fighter, tables: Library) -> None:
    """When loading goes by rounds, a round in which little else was done counts towards it."""
    turn = me.turn
    if not turn.unloaded or switches.RELOAD_ACTIVITY.on(me.state) or turn.swung:
        return
    idle = turn.used <= 100 - LOAD and not me.hindrance
    if (turn.loading or idle) and (held := _in_hand(me, tables)):
        done = turn.unloaded[held.name] + 100
        set_progress(
            me, held.name, None if charts.reloading_penalty(held.weapon.reload, done // 100) == 0 else done
        )
