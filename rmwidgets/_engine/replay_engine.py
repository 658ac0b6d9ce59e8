"""An earlier fight, as an engine that widgets can show and nothing can change."""

from typing import NoReturn

from rmwidgets._core.errors import RulesError
from rmwidgets._engine import log_queries
from rmwidgets._engine.engine import Engine
from rmwidgets._maps.map_state import board
from rmwidgets._tables.tables import Tables
from rmwidgets._views.map_pictures import past_snapshot
from rmwidgets._views.snapshot import Snapshot


class ReplayEngine(Engine):
    """A read-only copy of one encounter of a game, by default the latest."""

    def __init__(self, game: Engine, scene: str | None) -> None:
        super().__init__(None, game.rules.name, 0, Tables())
        with game.lock:
            entries = log_queries.finished(game.history)
            if not entries:
                raise RulesError("Nothing has happened yet, so there is nothing to look back on.")
            log_filter = log_queries.make_filter(game.history, None if scene is None else str(scene))
            scenes = log_filter.scenes or {entries[-1].scene}
            entries = [each for each in entries if each.scene in scenes]
            self.moments = log_queries.moments(game.history, entries)
            for name in {board(moment.after).picture for moment in self.moments}:
                self.add_picture(name, game.picture(name))
        self.seek(0)

    def seek(self, step: int) -> None:
        """Show the game as it was after that many of the scene's entries, counted from 0."""
        self.step = max(0, min(step, len(self.moments) - 1))
        self.history.state = self.moments[self.step].after
        self.changed()

    def snapshot(self) -> Snapshot:
        return past_snapshot(self.rules, self.moments[self.step])

    def decider(self, seed: str | None = None) -> NoReturn:
        raise RulesError("Looking back changes nothing. To change the past, amend it in the console.")
