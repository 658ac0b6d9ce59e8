"""The automatic player for RMSS."""

from collections.abc import Mapping

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.requests import PASS, Request
from rmwidgets._core.state import State
from rmwidgets._core.tactics import Tactics, holding_ground
from rmwidgets._systems.rmss import charts
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster import tactics
from rmwidgets._systems.rolemaster.sheet import Spell
from rmwidgets._systems.rolemaster.state import PREPARE


def _preparation(me: Fighter, spell: Spell) -> int:
    return 0 if spell.instant or spell.item else charts.preparation_needed(me.sheet.level - spell.level)


def _instead(state: State, tables: Library, request: Request, chosen: Mapping[str, Tactics]) -> Request:
    """A caster prepares for as many rounds as make its spell automatic."""
    if request.do == "cast":
        me = Fighter(state, request.args["caster"])
        if me.turn.prepared < _preparation(me, me.sheet.spells[request.args["spell"]]):
            return requests.prepare(me.name) if me.left >= PREPARE else PASS
    return holding_ground(request, chosen)


AUTO_PLAYER = tactics.auto_player(Fighter, _preparation, _instead)
