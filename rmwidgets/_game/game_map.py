"""The map of a game in play."""

from typing import Any

from rmwidgets._core.state import State
from rmwidgets._engine.engine import Engine
from rmwidgets._game import cell_commands
from rmwidgets._maps import map_state
from rmwidgets._maps.pictures.rendering import Marker
from rmwidgets._prep.map import Map
from rmwidgets._prep.saving import Saver
from rmwidgets._views import hex_map


class GameMap(Map):
    """A game's map. Whatever is drawn on it is a command: saved, logged and open to undo."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._notes, self._editor = (), None
        self._saver = Saver(engine.author)

    def _now(self) -> State:
        with self._engine.lock:
            return self._engine.state.draft()

    @property
    def _picture(self) -> bytes | None:
        return self._engine.picture(map_state.board(self._now()).picture)

    def _markers(self) -> list[Marker]:
        with self._engine.lock:
            return hex_map.all_markers(self._engine.snapshot())

    def _do(self, do: str, /, **args: Any) -> None:
        cell_commands.submit(self._engine, cell_commands.command(do, args))
