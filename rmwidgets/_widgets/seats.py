"""The list of seats, as a widget of its own and as a part of the tracker."""

from typing import Any

import ipywidgets
import msgspec
import traitlets

from rmwidgets._game import seat_list
from rmwidgets._seats.table import Table
from rmwidgets._views import wire
from rmwidgets._views.displays import widget_for
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._widgets.panel import Panel, as_json, asset


class WithSeats(Panel):
    _seats = traitlets.Unicode().tag(sync=True)

    def _extras(self, game: Snapshot) -> dict[str, Any]:
        return {"_seats": as_json(seat_list.view(self._engine))}

    def _receive(self, _widget: object, content: Any, _buffers: object) -> None:
        """The links go by a message, which unlike a trait is never saved with the notebook."""
        if content == "links?":
            with self._engine.lock:
                self.send(msgspec.to_builtins(seat_list.invitations(self._engine)))
        else:
            super()._receive(_widget, content, _buffers)


class Seats(WithSeats):
    """What a `Table` displays as."""

    _esm = asset("seats.js")

    def __init__(self, table: Table) -> None:
        super().__init__(table._engine)

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.BareView:
        return wire.BareView(game.frame, game.choices)


@widget_for.register
def _in_a_box(table: Table) -> Any:
    return ipywidgets.Box([Seats(table)], layout={"display": "block"})
