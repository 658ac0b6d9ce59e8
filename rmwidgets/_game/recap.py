"""The players' recap, as a cell holds it."""

import os

from rmwidgets._core.errors import RulesError
from rmwidgets._core.scene import SCENE
from rmwidgets._game import chapters, exporting
from rmwidgets._game.chapters import Names
from rmwidgets._game.engine import Engine
from rmwidgets._views import markdown, recap
from rmwidgets._views.static import macros


class Recap:
    """The story for the players, as it stood when it was asked for. It holds only what they may know."""

    def __init__(self, engine: Engine, scene: Names | None, title: str) -> None:
        if not isinstance(title, str):
            raise RulesError(f"A title is a text, not {title!r:.60}.")
        with engine.lock:
            history = engine.history
            past = chapters.moments(history, chapters.finished(history, [chapters.choose(history, scene)]))
            curtained = history.state[SCENE, ""].name if history.curtain == "held" else None
        self._story = recap.story(engine.rules, title, past, engine.picture, curtained)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one .html or .md file, with its pictures inside it."""
        formats = {
            ".html": lambda: str(macros("recap.html").document(self._story)).encode(),
            ".md": lambda: markdown.recap(self._story).encode(),
        }
        exporting.save(path, formats)

    def __repr__(self) -> str:
        return markdown.recap(self._story, pictures=False)

    def _repr_html_(self) -> str:
        return str(macros("recap.html").article(self._story))
