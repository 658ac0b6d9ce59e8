"""An Arms Law combatant's status for the tracker, and its numbers for the roster."""

from collections.abc import Iterator
from typing import Any

from rmwidgets._core.forms import Badge, Status
from rmwidgets._core.state import State
from rmwidgets._systems.arms_law import armor_wear, charts, orders, switches
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.rolemaster.status import base_numbers, base_status


def status(state: State, name: str) -> Status:
    me = Fighter(state, name)
    return base_status(me, me.initiative if me.conscious else None, orders.summary(me), _badges(me))


def _badges(me: Fighter) -> Iterator[Badge]:
    turn = me.turn
    if turn.held is not None:
        yield Badge(f"waiting for {turn.held}" if turn.held else "waiting", "…", public="waiting")
    if turn.lost or turn.loses_next:
        yield Badge("disoriented" if turn.lost else "loses next round", "?", "daze")
    if me.tiredness:
        yield Badge("exhausted", "↓", "daze")
    if turn.prepared:
        yield Badge(f"prepared {turn.prepared}", "•", "boon")
    if turn.unloaded:
        yield Badge("unstrung" if min(turn.unloaded.values()) < 0 else "reloading", "")
    if (percent := armor_wear.percent_damaged(me)) >= charts.SELF_REPAIR:
        yield Badge(f"armor {percent}% damaged", "↓", "harm")


def numbers(state: State, name: str) -> dict[str, Any]:
    me = Fighter(state, name)
    figures = base_numbers(me, me.initiative, tiring=switches.EXHAUSTION.on(state))
    return figures | {"armor_damage": armor_wear.percent_damaged(me)}
