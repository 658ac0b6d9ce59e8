"""A log on display: static outputs that are replaced as the game goes on, and saved with the notebook."""

import logging
import threading
from typing import Any, ClassVar

from IPython.display import display

from rmwidgets import _cells
from rmwidgets._core.cards import Card
from rmwidgets._engine.engine import Engine
from rmwidgets._game.log import log_html
from rmwidgets._game.log.log_html import Output, Printer
from rmwidgets._game.results import Result

LULL = 0.5
"""Seconds without a click before the log catches up, so that it never holds up the console."""
MAX_FOLLOWERS = 12
"""Nothing says when a cell has been deleted, so the oldest logs are let go."""

_FOLLOWING = "This log keeps itself current until the page is reloaded or the kernel stops."
_RELOADED = "The page was reloaded, so the play log on it has stopped. Run its cell again."
_LET_GO = "This log has stopped. Run its cell again to bring it up to date."


def bundle(page: Output) -> dict[str, str]:
    return {"text/html": page.html, "text/plain": page.text}


class LiveLog:
    """An output for each scene so far, and a last one for any later scenes and a word on the log itself."""

    _live: ClassVar[list["LiveLog"]] = []

    def __init__(self, engine: Engine, printer: Printer, cell: _cells.CellRun) -> None:
        self._engine, self._printer, self._cell = engine, printer, cell
        self._session = _cells.session()
        self._footer = log_html.remark(_FOLLOWING)
        self._timer: threading.Timer | None = None
        self._sending = threading.Lock()
        for old in [each for each in self._live if each._cell.superseded]:
            old._leave()
        for old in self._live[: 1 - MAX_FOLLOWERS]:
            old._stop(_LET_GO)
        with self._sending:
            with engine.lock:
                if engine.notice == _RELOADED:
                    engine.notice = ""
                    engine.changed()
                # First, so that the widgets are told of a reload along with the command that shows it up.
                engine.watchers.insert(0, self._changed)
                self._live.append(self)
            self._sent = [*printer.pages(), self._footer]
            self._outputs: list[Any] = [
                display(bundle(each), raw=True, display_id=True) for each in self._sent
            ]

    def _changed(self) -> None:
        if self._cell.superseded:
            self._leave()
        elif _cells.session() not in (None, self._session):
            self._reloaded()
        else:
            self._later()

    def _reloaded(self) -> None:
        """A reloaded page has forgotten these outputs, so the widgets or the running cell must say it."""
        self._stop(_RELOADED)
        told, self._engine.notice = self._engine.notice == _RELOADED, _RELOADED
        if (cell := _cells.current()) and not told:
            Result(Card("Play log", "stopped"), None, "recorded", _RELOADED)._show(cell)

    def _later(self) -> None:
        if self._timer:
            self._timer.cancel()
        if cell := _cells.current():
            cell.at_end[self] = self._refresh
        else:
            self._timer = threading.Timer(LULL, self._refresh)
            self._timer.daemon = True
            self._timer.start()

    def _stop(self, why: str) -> None:
        self._leave()
        self._footer = log_html.remark(why, warning=True)
        self._later()

    def _leave(self) -> None:
        with self._engine.lock:
            if self in self._live:
                self._live.remove(self)
                self._engine.watchers.remove(self._changed)

    def _refresh(self) -> None:
        """Send the outputs that now read differently."""
        try:
            with self._sending:
                pages, own = self._printer.pages(), len(self._outputs) - 1
                scenes = (pages + [Output()] * own)[:own]
                now = [*scenes, log_html.joined([*pages[own:], self._footer])]
                for output, old, new in zip(self._outputs, self._sent, now, strict=True):
                    if new != old:
                        output.update(bundle(new), raw=True)
                self._sent = now
        except Exception:
            logging.getLogger("rmwidgets").exception("The play log could not be brought up to date")
