"""The map of a game in play."""

from typing import Any

from rmwidgets._core import survey
from rmwidgets._core.state import State
from rmwidgets._game import desk
from rmwidgets._game.engine import Engine
from rmwidgets._maps.pictures import Marker
from rmwidgets._prep.maps import Map
from rmwidgets._prep.saving import Saver
from rmwidgets._views.board import pieces


class GameMap(Map):
    """Whatever is drawn on it is a command of the game: saved, logged and open to undo."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._notes, self._editor = (), None
        self._saver = Saver(engine.maker)

    def _now(self) -> State:
        with self._engine.lock:
            return self._engine.state.draft()

    @property
    def _picture(self) -> bytes | None:
        return self._engine.picture(survey.board(self._now()).picture)

    def _markers(self) -> list[Marker]:
        with self._engine.lock:
            shown = pieces(self._engine.snapshot())
        return [Marker(p.hex, p.facing, p.short, p.side, p.size, p.down) for p in shown if p.placed]

    def _do(self, do: str, /, **args: Any) -> None:
        desk.submit(self._engine, desk.command(do, args))
