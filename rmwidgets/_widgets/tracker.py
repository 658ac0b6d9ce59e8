"""The tracker and the roller. Each works alone in a cell, and any number of them stay in step."""

from typing import Any

import msgspec
import traitlets

from rmwidgets._game import evening_list
from rmwidgets._game.game import Game
from rmwidgets._views import tracker, wire
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._widgets.panel import STYLE, Panel, asset, engine_of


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
        return {"_evening": msgspec.json.encode(evening_list.view(self._engine)).decode()}

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.TrackerView:
        return tracker.tracker(game)
