"""`Recap`: the story for the players, to display or save."""

import os

from rmwidgets._core.errors import RulesError
from rmwidgets._engine import log_queries
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.log_queries import Names
from rmwidgets._files import exporting
from rmwidgets._maps.scene import SCENE
from rmwidgets._views import recap, recap_markdown
from rmwidgets._views.static_html import macros


class Recap:
    """The story for the players, as it stood when it was asked for. It holds only what they may know."""

    def __init__(self, engine: Engine, scene: Names | None, title: str) -> None:
        if not isinstance(title, str):
            raise RulesError(f"A title is a text, not {title!r:.60}.")
        with engine.lock:
            history = engine.history
            entries = log_queries.finished(history, [log_queries.make_filter(history, scene)])
            past = log_queries.moments(history, entries)
            curtained = history.state[SCENE, ""].name if history.curtain == "held" else None
        self._story = recap.story(engine.rules, title, past, engine.picture, curtained)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one .html or .md file, with its pictures inside it."""
        formats = {
            ".html": lambda: str(macros("recap.html").document(self._story)).encode(),
            ".md": lambda: recap_markdown.recap(self._story).encode(),
        }
        exporting.save(path, formats)

    def __repr__(self) -> str:
        return recap_markdown.recap(self._story, pictures=False)

    def _repr_html_(self) -> str:
        return str(macros("recap.html").article(self._story))
