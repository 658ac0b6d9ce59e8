"""The critical roller."""

from rmwidgets._core.errors import RulesError
from rmwidgets._game.game import Game
from rmwidgets._tables.tables import Tables
from rmwidgets._views import roller, wire
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._widgets.panel import Panel, asset, engine_of


class CriticalRoller(Panel):
    """The roll that is wanted next, its arithmetic and its critical. With no game, it rolls on any table.

    Args:
        game: The game whose rolls it asks for.
        tables: With no game, the tables to roll on.
    """

    __module__ = "rmwidgets"
    _esm = asset("roller.js")
    _kind = "roller"

    def __init__(self, game: Game | None = None, *, tables: Tables | None = None) -> None:
        if game is not None and tables is not None:
            raise RulesError("A game has its own tables. Give them to Game(...) instead.")
        super().__init__(engine_of(Game(tables=tables) if game is None else game))

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.RollerView:
        return roller.view(game, selected, target)
