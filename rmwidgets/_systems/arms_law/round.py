"""The round as the console plays it: what comes next, and the upkeep at its end."""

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
from rmwidgets._systems.arms_law.fighter import Fighter, begun, fighters
from rmwidgets._systems.arms_law.state import LOAD, ROUND, TURNS, Turn
from rmwidgets._systems.rolemaster import orders, upkeep
from rmwidgets._systems.rolemaster.health import Injury
from rmwidgets._systems.shared import fight_end

_OPENS_UP = 25
"""The chance that haste makes a wound bleed."""


def suggest(state: State, tables: Library) -> Request:
    """What Enter does next."""
    due = schedule.current(state)
    if due is None:
        return requests.INITIATIVE if _awaits_initiative(state) else requests.END_ROUND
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


def _awaits_initiative(state: State) -> bool:
    """Once the fight is decided, rounds pass without it unless someone has other things to do."""
    if begun(state):
        return False
    standing = {me.name: me for me in fighters(state) if me.conscious}
    if fight_end.decided(state, standing.__contains__):
        return any(orders.outlasts_the_fight(me, me.orders) for me in standing.values())
    return bool(standing)


def next_(play: Play) -> None:
    """Go on without a prompt: pass the turn, begin the round, or end it."""
    if due := schedule.current(play.state):
        moving = due.step.what == "move"
        play.title = f"{play.name(due.name)} {'stays put' if moving else 'passes'}"
        play.facts.actor = due.name
        play.hint("To move, drag the token." if moving else f"Nothing to {due.step.what} just now.")
        Fighter(play.state, due.name).spend(0, due.step, due.step.phase)
    elif _awaits_initiative(play.state):
        schedule.initiative(play)
    else:
        end_round(play)


def end_round(play: Play) -> None:
    """The upkeep. Only what changes is shown."""
    play.title = "End of the round"
    state, tiring = play.state, switches.EXHAUSTION.on(play.state)
    for me in fighters(state):
        loading.count_round(me, play.tables)
        if me.hasted and not (me.health.dead or find("bleed", me.sheet.immune)):
            _strain(play, me)
        turn = me.turn
        state.put(TURNS, me.name, _next_turn(me))
        if me.health.fatigue and not (turn.used or turn.parried):
            me.health = replace(me.health, fatigue=max(0, me.health.fatigue - 60))
        upkeep.wear(play, me, turn.effort * _hardship(me) if tiring and turn.effort else 0)
    state.update(ROUND, "", reached=None)
    upkeep.close_round(play)


def _next_turn(me: Fighter) -> Turn:
    turn = me.turn
    return Turn(
        lost=turn.loses_next,
        foe=turn.foe,
        wielded=turn.swung[-1] if turn.swung else turn.wielded,
        fought_late="fire B" in turn.phases or "melee" in turn.phases,
        in_melee=bool(turn.struck),
        held=turn.held if me.conscious else None,
        prepared=turn.prepared if (turn.preparing or turn.held is not None) and not me.hindrance else 0,
        unloaded=turn.unloaded,
        rushed=turn.rushed,
        strained=turn.strained,
    )


def _hardship(me: Fighter) -> int:
    """How many times over it tires. Of each kind of hardship, the worst counts."""
    if not me.health.timers:
        return 1
    worst: dict[str, int] = {}
    for row in builtin_csv("arms_law/hardships"):
        if me.under(row["hardship"]):
            worst[row["kind"]] = max(worst.get(row["kind"], 1), int(row["times"]))
    return math.prod(worst.values())


def _strain(play: Play, me: Fighter) -> None:
    """Under haste, each wound that does not bleed has one chance to start."""
    tested = Counter(me.turn.strained)
    injuries: list[Injury] = []
    for n, injury in enumerate(me.health.injuries):
        settled = replace(injury, fresh=False)
        if not injury.bleed and tested[settled] > 0:
            tested[settled] -= 1
        elif not injury.bleed:
            roll = play.roll(
                f"strain {me.name} {n}", D100, f"Haste strains a wound of {me.name}'s", quiet=True
            )
            opens = roll.total <= _OPENS_UP
            play.say(
                "roll",
                f"{roll} against {_OPENS_UP}%: a wound {'opens' if opens else 'holds'}",
                play.name(me.name),
            )
            injury = replace(injury, bleed=1, fresh=True) if opens else injury
            me.mark(strained=(*me.turn.strained, settled))
        injuries.append(injury)
    me.health = replace(me.health, injuries=tuple(injuries))
