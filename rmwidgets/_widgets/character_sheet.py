"""The character sheet."""

from typing import Any

import traitlets
from msgspec.structs import replace

from rmwidgets._core.roster import ROSTER
from rmwidgets._files.paths import nearby
from rmwidgets._game.character import Character
from rmwidgets._game.game import Game
from rmwidgets._views import character_sheet, wire
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._widgets.panel import Panel, asset, engine_of


class CharacterSheet(Panel):
    """A combatant's numbers, attacks and wounds, all editable. A full character has its whole record sheet.

    Args:
        game: A `Game`; or a `Character`, to create it or take it up a level with no game.
        name: Whose sheet it is. By default it follows the turn.
    """

    __module__ = "rmwidgets"
    _esm = asset("sheet.js")
    _kind = "sheet"

    # In a console the sheet is mostly behind the roller, and then is sent nothing.
    _covered = traitlets.Bool().tag(sync=True)
    _page = traitlets.Unicode().tag(sync=True)

    def __init__(self, game: Game | Character, name: str | None = None) -> None:
        self._character = game if isinstance(game, Character) and not game._in_play else None
        if isinstance(game, Character):
            game._keep_clicks()
            super().__init__(game._engine, selected=game._name, character=self._character)
        else:
            super().__init__(engine_of(game), selected=name)
        self.observe(lambda _: self._update(), ["_covered", "_page"])
        if self._character:
            with self._engine.lock:
                self._page = character_sheet.opening_page(self._engine.snapshot(), self._character._name)

    def _update(self) -> None:
        if not self._covered:
            super()._update()

    def _extras(self, game: Snapshot) -> dict[str, Any]:
        return self._faces_of(game)

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.SheetView:
        view = character_sheet.view(game, selected, self._page)
        name, files = view.name, self._engine.files
        if not (game.rules.record(game.state, name) and game.state[ROSTER, name].ours):
            return view
        filed = files.status(game.rules, game.state, name)
        return replace(view, file=nearby(files.path(name)), filed=filed, in_play=self._character is None)
