"""An RMSS combatant's status for the tracker, and its numbers for the roster."""

from collections.abc import Iterator
from typing import Any

from rmwidgets._core.forms import Badge, Status
from rmwidgets._core.state import State
from rmwidgets._maps.scene import scene
from rmwidgets._systems.rmss import orders, switches
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.state import RELOAD
from rmwidgets._systems.rolemaster import attack_sequence, martial_arts
from rmwidgets._systems.rolemaster.status import base_numbers, base_status


def status(state: State, name: str) -> Status:
    """A click changes few combatants, so a status is cached, keyed by what else it depends on."""
    me = Fighter(state, name)
    foe_stands = me.standing(me.orders.target or me.turn.foe)
    key = scene(state).round, foe_stands, attack_sequence.pending_follow_up(me), martial_arts.flurry_of(me)
    known = me.status_cache
    if key not in known:
        known[key] = base_status(me, me.turn.initiative, orders.summary(me), _badges(me))
    return known[key]


def _badges(me: Fighter) -> Iterator[Badge]:
    turn = me.turn
    if turn.held:
        yield Badge("waiting", "…")
    if turn.prepared:
        yield Badge(f"prepared {turn.prepared}", "•", "boon")
    if turn.allowed < 100:
        yield Badge(f"{turn.allowed}% activity", "•", "daze")
    for task in turn.tasks:
        yield Badge(f"{RELOAD if task.loads else task.what} {task.owed}%", "")


def numbers(state: State, name: str) -> dict[str, Any]:
    me = Fighter(state, name)
    return base_numbers(me, me.turn.initiative, tiring=switches.EXHAUSTION.on(state))
