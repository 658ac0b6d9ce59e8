"""Arms Law played by tactics. The console's own suggestions already close in and reload."""

from rmwidgets._core.library import Library
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.tactics import AutoPlayer, Tactics, holding_ground
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.rolemaster import tactics


def _orders(state: State, tables: Library, name: str, target: str, chosen: Tactics) -> Request | None:
    me = Fighter(state, name)
    return tactics.declaration(
        me, me.orders, tables, target, chosen, engaged=lambda: me.engaged, rounds_for=lambda spell: 1
    )


AUTO_PLAYER = AutoPlayer(
    hits_left=lambda state, name: tactics.hits_left(Fighter(state, name)),
    target=lambda state, name: Fighter(state, name).orders.target,
    orders=_orders,
    instead=lambda _state, _tables, request, chosen: holding_ground(request, chosen),
    guarding=tactics.guarding,
    left_out=(*tactics.LEFT_OUT, "preparing spells, for which Arms Law has no rule"),
)
