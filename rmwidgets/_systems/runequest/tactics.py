"""How the simulator plays RuneQuest. Enter's suggestions already close in, stand up and reload."""

from typing import Any

from rmwidgets._core import requests
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.tactics import AutoPlayer, Tactics, holding_ground
from rmwidgets._systems.runequest.fighter import fighter
from rmwidgets._systems.runequest.state import Style

_STYLES: dict[float | None, Style] = {0: "all-out attack", 1: "all-out defense"}


def _hits_left(state: State, name: str) -> tuple[int, int] | None:
    me = fighter(state, name)
    return (me.body.hit_points - me.wounds.total, me.body.hit_points) if me.standing else None


def _style(chosen: Tactics) -> Style | None:
    return None if chosen.parry is None else _STYLES.get(chosen.parry, "attack and defend")


def _orders(state: State, _tables: object, name: str, target: str, chosen: Tactics) -> Request | None:
    me = fighter(state, name)
    wanted: dict[str, Any] = {"target": target, "style": _style(chosen) or me.intent.style}
    said = {order: value for order, value in wanted.items() if value != getattr(me.intent, order)}
    if me.intent.spell and (not chosen.cast or me.body.spell(me.intent.spell).helps):
        said["cast"] = ""
    return requests.declare(name, said) if said else None


AUTO_PLAYER = AutoPlayer(
    hits_left=_hits_left,
    target=lambda state, name: fighter(state, name).intent.target,
    orders=_orders,
    instead=lambda _state, _tables, request, chosen: holding_ground(request, chosen),
    guarding=lambda chosen: (
        f"fight {'by ' + style if (style := _style(chosen)) else 'as ordered'}, with their best defense"
    ),
    left_out=(
        "spells other than an attack that was ordered",
        "heroic efforts, and the use of herbs and items",
    ),
)
