"""The initiative tracker."""

from typing import Any

import traitlets

from rmwidgets._game import evening_list
from rmwidgets._game.game import Game
from rmwidgets._views import tracker, wire
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._widgets.panel import as_json, asset, engine_of
from rmwidgets._widgets.seats import WithSeats


class InitiativeTracker(WithSeats):
    """The order of play, with everyone's hits and conditions, and undo, redo and amend.

    Args:
        game: The game that it shows.
    """

    __module__ = "rmwidgets"
    _esm = asset("tracker.js")
    _kind = "tracker"

    # It seldom changes, and a trait that has not changed does not travel.
    _evening = traitlets.Unicode().tag(sync=True)
    # The console counts the presses of Dock here, and answers them.
    _docks = traitlets.Int().tag(sync=True)
    _dock = traitlets.Unicode().tag(sync=True)

    def __init__(self, game: Game) -> None:
        super().__init__(engine_of(game))

    def _extras(self, game: Snapshot) -> dict[str, Any]:
        evening = as_json(evening_list.view(self._engine))
        return {"_evening": evening, **super()._extras(game), **self._faces_of(game)}

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.TrackerView:
        return tracker.view(game)
