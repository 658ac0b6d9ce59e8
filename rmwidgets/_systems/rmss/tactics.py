"""RMSS played by tactics."""

from collections.abc import Mapping

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.requests import PASS, Request
from rmwidgets._core.state import State
from rmwidgets._core.tactics import AutoPlayer, Tactics, holding_ground
from rmwidgets._systems.rmss import charts
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.orders import PREPARE
from rmwidgets._systems.rolemaster import tactics
from rmwidgets._systems.rolemaster.sheet import Spell


def _preparation(me: Fighter, spell: Spell) -> int:
    return 0 if spell.instant or spell.item else charts.preparation_needed(me.sheet.level - spell.level)


def _orders(state: State, tables: Library, name: str, target: str, chosen: Tactics) -> Request | None:
    me = Fighter(state, name)
    return tactics.declaration(
        me,
        me.orders,
        tables,
        target,
        chosen,
        engaged=lambda: me.engaged,
        rounds_for=lambda spell: 1 + _preparation(me, spell),
    )


def _instead(state: State, tables: Library, request: Request, chosen: Mapping[str, Tactics]) -> Request:
    """A caster takes the rounds that make its spell automatic."""
    if request.do == "cast":
        me = Fighter(state, request.args["caster"])
        if me.turn.prepared < _preparation(me, me.sheet.spells[request.args["spell"]]):
            return requests.prepare(me.name) if me.left >= PREPARE else PASS
    return holding_ground(request, chosen)


AUTO_PLAYER = AutoPlayer(
    hits_left=lambda state, name: tactics.hits_left(Fighter(state, name)),
    target=lambda state, name: Fighter(state, name).orders.target,
    orders=_orders,
    instead=_instead,
    guarding=tactics.guarding,
    left_out=tactics.LEFT_OUT,
)
