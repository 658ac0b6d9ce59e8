"""The tracker and the roller. Each works alone in a cell, and any number of them stay in step."""

from typing import Any

import msgspec
import traitlets

from rmwidgets._core.errors import RulesError
from rmwidgets._game import evening
from rmwidgets._game.game import Game
from rmwidgets._tables.tables import Tables
from rmwidgets._views import panels, wire
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._widgets.bridge import STYLE, Panel, asset, engine_of


class InitiativeTracker(Panel):
    """The order of play, with everyone's hits and conditions, and undo, redo and amend."""

    __module__ = "rmwidgets"
    _esm = asset("tracker.js")
    _css = STYLE

    # It seldom changes, and a trait that has not changed does not travel.
    _evening = traitlets.Unicode().tag(sync=True)

    def __init__(self, game: Game) -> None:
        super().__init__(engine_of(game))

    def _extras(self, game: Snapshot) -> dict[str, Any]:
        return {"_evening": msgspec.json.encode(evening.view(self._engine)).decode()}

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.TrackerView:
        return panels.tracker(game)


class CriticalRoller(Panel):
    """The roll that is wanted next, its arithmetic and its critical. With no game, it rolls on any table.

    Args:
        game: The game whose rolls it asks for.
        tables: With no game, the tables to roll on.
    """

    __module__ = "rmwidgets"
    _esm = asset("roller.js")
    _css = STYLE

    def __init__(self, game: Game | None = None, *, tables: Tables | None = None) -> None:
        if game is not None and tables is not None:
            raise RulesError("A game has its own tables. Give them to Game(...) instead.")
        super().__init__(engine_of(Game(tables=tables) if game is None else game))

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.RollerView:
        return panels.roller(game, selected, target)
