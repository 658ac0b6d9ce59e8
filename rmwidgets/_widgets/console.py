"""The console: the four widgets on one screen."""

import ipywidgets
import traitlets
from sidecar import Sidecar

from rmwidgets._game.game import Game
from rmwidgets._seats.table import Table
from rmwidgets._views.displays import widget_for
from rmwidgets._widgets.character_sheet import CharacterSheet
from rmwidgets._widgets.hex_map import HexMap
from rmwidgets._widgets.roller import CriticalRoller
from rmwidgets._widgets.tracker import InitiativeTracker


class Console(ipywidgets.Box):  # type: ignore[misc]
    """What a `Game` displays as. The stylesheet lays it out, and the widgets find each other by its class."""

    def __init__(self, game: Game) -> None:
        Table._carry_on(game._engine)
        first, *others = panels = (
            InitiativeTracker(game),
            HexMap(game),
            CriticalRoller(game),
            CharacterSheet(game),
        )
        for other in others:
            for trait in ("selected", "target"):
                traitlets.link((first, trait), (other, trait))
        first._relay_for(*others)
        super().__init__(panels)
        self.add_class("rm-console")
        self._dock: Sidecar | None = None
        first.observe(lambda change: None if change.new else self.close(), "comm")
        first.observe(lambda _: self._open_dock(), "_docks")

    def _open_dock(self) -> None:
        """Show it a second time, in a panel of JupyterLab's own beside the notebook."""
        self._close_dock()
        self._dock = Sidecar(title="Console", anchor="split-right")
        self._dock.append_display_data(self)
        self.children[0]._dock = self._dock.model_id

    def _close_dock(self) -> None:
        if dock := getattr(self, "_dock", None):
            dock.close()

    def close(self) -> None:
        self._close_dock()
        super().close()


widget_for.register(Game, Console)
