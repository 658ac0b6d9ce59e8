"""The round as the console plays it: what comes next, and the upkeep at its end."""

import math
from collections import Counter

from msgspec.structs import replace

from rmwidgets._core.dice import D100
from rmwidgets._core.scene import FIGURES
from rmwidgets._core.shipped import figures
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode, Play, Request
from rmwidgets._systems.arms_law import arms, loading, schedule, switches
from rmwidgets._systems.arms_law.fighter import Fighter, begun, fighters
from rmwidgets._systems.arms_law.turn import ROUND, TURNS, Step, Turn
from rmwidgets._systems.rolemaster import sorcery, upkeep
from rmwidgets._systems.rolemaster.health import Injury
from rmwidgets._systems.rolemaster.reading import library
from rmwidgets._tables.library import Library

_PASS = Request("next")
_OPENS_UP = 25
"""The chance that haste makes a wound bleed."""


def suggest(state: State, tables: Library) -> Request:
    """What Enter does next."""
    due = schedule.current(state)
    if due is None:
        return Request("initiative" if _awaits_initiative(state) else "end_round")
    me = Fighter(state, due.name)
    match due.step.what:
        case "attack":
            return _attack(me, tables, due.step)
        case "cast":
            return sorcery.as_ordered(me, me.orders) or _PASS
        case "prepare":
            return Request("prepare", {"caster": me.name})
        case "reload":
            empty = any(name in me.sheet.attacks for name in me.turn.unloaded)
            return Request("act", {"name": me.name, "what": "reload"}) if empty else _PASS
        case "orient":
            return Request("orient", {"who": me.name, "difficulty": me.turn.difficulty})
        case "move":
            return _close_in(me, tables)


def _awaits_initiative(state: State) -> bool:
    return not begun(state) and any(me.conscious for me in fighters(state))


def _attack(me: Fighter, tables: Library, step: Step) -> Request:
    """Shots are let go together, so one at a foe whom another has just felled is still made."""
    target = me.orders.target or me.turn.against
    aimed = step.phase != "melee" and target in me.state.all(FIGURES)
    if not (aimed and Fighter(me.state, target).entering(step.phase).conscious):
        target = me.likely_target()
    if not target or step.weapon not in me.sheet.attacks or me.under(f"broken {step.weapon}"):
        return _PASS
    held = arms.arm(me, tables, step.weapon)
    if arms.reloading_penalty(me, held) is None or not arms.can_touch(me, held, target, me.feet_to(target)):
        return _PASS
    # A creature's weapon is left for its pattern to choose.
    weapon = {} if me.sheet.pattern and held.melee else {"weapon": held.name}
    return Request("attack", {"attacker": me.name, "target": target, **weapon})


def _close_in(me: Fighter, tables: Library) -> Request:
    """Where else to go is for the GM to say, on the map."""
    target, held = me.likely_target(), arms.for_melee(me, tables)
    melees = not me.hindrance and any(step.phase == "melee" for step in me.to_come("attack"))
    if target and held and melees and not arms.can_touch(me, held, target, me.feet_to(target)):
        return Request("move", {"name": me.name, "towards": target})
    return _PASS


def next_(play: Play) -> None:
    """Go on without a prompt: pass the turn, begin the round, or end it."""
    if due := schedule.current(play.state):
        moving = due.step.what == "move"
        play.title = f"{play.name(due.name)} {'stays put' if moving else 'passes'}"
        play.facts["actor"] = due.name
        if play.mode is Mode.PREVIEW:
            play.say(
                "note", "To move, drag the token." if moving else f"Nothing to {due.step.what} just now."
            )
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
        loading.count_round(me, library(play))
        if me.hasted and not me.health.dead:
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
    for row in figures("arms_law/hardships"):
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
