"""The character sheet."""

import re
from pathlib import Path
from typing import Any

import traitlets
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._game.character import Character
from rmwidgets._game.game import Game
from rmwidgets._prep import character_file
from rmwidgets._systems.characters import kept_by
from rmwidgets._views import record_sheet, wire
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._widgets.bridge import STYLE, Panel, asset, engine_of


class CharacterSheet(Panel):
    """A combatant's numbers, attacks and wounds, all editable. A full character has its whole record sheet.

    Args:
        game: A `Game`; or a `Character`, to create it or take it up a level with no game.
        name: Whose sheet it is. By default it follows the turn.
    """

    __module__ = "rmwidgets"
    _esm = asset("sheet.js")
    _css = STYLE

    # In a console the sheet is mostly behind the roller, and then is sent nothing.
    _covered = traitlets.Bool().tag(sync=True)
    _page = traitlets.Unicode().tag(sync=True)

    def __init__(self, game: Game | Character, name: str | None = None) -> None:
        self._character = game if isinstance(game, Character) and not game._in_play else None
        if isinstance(game, Character):
            super().__init__(game._engine, selected=game._name)
        else:
            super().__init__(engine_of(game), selected=name)
        self.observe(lambda _: self._update(), ["_covered", "_page"])

    def _update(self) -> None:
        if not self._covered:
            super()._update()

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.SheetView:
        view = record_sheet.view(game, selected, self._page)
        if self._character is None:
            return view
        return replace(view, file=_file(self._character).name, saved=_is_saved(self._character))

    def _ask(self, game: Snapshot, message: wire.Message) -> Any:
        return record_sheet.to_print(game, self._name(message.args["name"]) or "")

    def _obey(self, message: wire.Message) -> Any:
        if message.do != "save" or self._character is None:
            return super()._obey(message)
        file = _file(self._character)
        if self._character._path is None and file.exists():
            raise RulesError(f"{file} is there already. To replace it, run save({str(file)!r}) in a cell.")
        self._character.save(file)
        self._update()
        return None


def _file(character: Character) -> Path:
    return character._path or Path(re.sub(r"\W+", "-", character.name.lower()).strip("-") + ".toml")


def _is_saved(character: Character) -> bool:
    """Whether its file, read again, would give the same character."""
    try:
        saved = character_file.read(_file(character))
        return bool(kept_by(character._engine.rules).read(saved.name, saved.fields) == character._now())
    except RulesError:
        return False
