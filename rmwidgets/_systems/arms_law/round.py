"""The Arms Law round: what Enter does next, and the upkeep at the round's end."""

import math
from collections import Counter

from msgspec.structs import replace

from rmwidgets._core import requests
from rmwidgets._core.dice import D100
from rmwidgets._core.library import Library
from rmwidgets._core.names import find
from rmwidgets._core.requests import PASS, Request
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._systems.arms_law import loading, schedule, suggestions, switches
from rmwidgets._systems.arms_law.fighter import Fighter, fighters
from rmwidgets._systems.arms_law.state import LOAD, ROUND, TURNS, Turn, begun
from rmwidgets._systems.rolemaster.fighter import those_in_time
from rmwidgets._systems.rolemaster.health import Injury
from rmwidgets._systems.rolemaster.round import close_round, report_pass, start_or_end, upkeep

_OPENS_UP = 25
"""The chance that haste makes a wound bleed."""


def suggest(state: State, tables: Library) -> Request:
    """What Enter does next."""
    due = schedule.current(state)
    if due is None:
        return start_or_end(state, fighters(state), begun=begun(state))
    me = Fighter(state, due.name)
    match due.step.what:
        case "attack":
            return suggestions.attack(me, tables, due.step)
        case "cast":
            return suggestions.cast(me)
        case "prepare":
            return requests.prepare(me.name)
        case "reload":
            empty = any(name in me.sheet.attacks for name in me.turn.unloaded)
            has_time = me.left >= LOAD or switches.RELOAD_ACTIVITY.on(state)
            return requests.act(me.name, "reload") if empty and has_time else PASS
        case "orient":
            return requests.orient(me.name, me.turn.difficulty)
        case "move":
            return suggestions.move(me, tables)


def next_(play: Play) -> None:
    """Go on without a prompt: pass the turn, begin the round, or end it."""
    if due := schedule.current(play.state):
        moving = due.step.what == "move"
        report_pass(play, due.name, due.step.what)
        play.hint("To move, drag the token." if moving else f"Nothing to {due.step.what} just now.")
        Fighter(play.state, due.name).spend(0, due.step, due.step.phase)
    elif suggest(play.state, play.tables) is requests.INITIATIVE:
        schedule.initiative(play)
    else:
        end_round(play)


def end_round(play: Play) -> None:
    """Do each combatant's upkeep and start the next round. Only what changes is shown."""
    play.title = "End of the round"
    state, tiring = play.state, switches.EXHAUSTION.on(play.state)
    for me in those_in_time(state, Fighter):
        loading.count_round(me, play.tables)
        if me.hasted and not (me.health.dead or find("bleed", me.sheet.immune)):
            _strain_wounds(play, me)
        turn = me.turn
        state.put(TURNS, me.name, _next_turn(me))
        if me.health.fatigue and not (turn.used or turn.parried):
            me.health = replace(me.health, fatigue=max(0, me.health.fatigue - 60))
        upkeep(play, me, turn.effort * _exhaustion_multiplier(me) if tiring and turn.effort else 0)
    state.update(ROUND, "", reached=None)
    close_round(play)


def _next_turn(me: Fighter) -> Turn:
    turn = me.turn
    return Turn(
        lost=turn.loses_next,
        foe=turn.foe,
        wielded=me.last_weapon,
        fought_late="fire B" in turn.phases or "melee" in turn.phases,
        in_melee=bool(turn.struck),
        held=turn.held if me.conscious else None,
        prepared=turn.prepared if (turn.preparing or turn.held is not None) and not me.hindrance else 0,
        unloaded=turn.unloaded,
        rushed=turn.rushed,
        strained=turn.strained,
    )


def _exhaustion_multiplier(me: Fighter) -> int:
    """The worst hardship of each kind counts, and the kinds multiply."""
    if not me.health.timers:
        return 1
    worst: dict[str, int] = {}
    for row in builtin_csv("arms_law/hardships"):
        if me.under(row["hardship"]):
            worst[row["kind"]] = max(worst.get(row["kind"], 1), int(row["times"]))
    return math.prod(worst.values())


def _strain_wounds(play: Play, me: Fighter) -> None:
    """Under haste, each wound that does not bleed has one chance to start."""
    tested = Counter(me.turn.strained)
    injuries: list[Injury] = []
    for n, injury in enumerate(me.health.injuries):
        settled = replace(injury, fresh=False)
        if not injury.bleed and tested[settled] > 0:
            tested[settled] -= 1
        elif not injury.bleed:
            label = f"Haste strains a wound of {me.name}'s"
            roll = play.roll(f"strain {me.name} {n}", D100, label, quiet=True)
            opens = roll.total <= _OPENS_UP
            verdict = "opens" if opens else "holds"
            play.say("roll", f"{roll} against {_OPENS_UP}%: a wound {verdict}", play.name(me.name))
            injury = replace(injury, bleed=1, fresh=True) if opens else injury
            me.set_turn(strained=(*me.turn.strained, settled))
        injuries.append(injury)
    me.health = replace(me.health, injuries=tuple(injuries))
