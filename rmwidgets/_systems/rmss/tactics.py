"""The automatic player for RMSS."""

from collections.abc import Mapping

from rmwidgets._core.library import Library
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.tactics import Tactics, holding_ground
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.suggestions import preparation, preparing
from rmwidgets._systems.rolemaster import tactics


def _instead(state: State, tables: Library, request: Request, chosen: Mapping[str, Tactics]) -> Request:
    """A caster prepares for as many rounds as make its spell automatic."""
    if request.do == "cast" and (first := preparing(Fighter(state, request.args["caster"]))):
        return first
    return holding_ground(request, chosen)


AUTO_PLAYER = tactics.auto_player(Fighter, preparation, _instead)
