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
"""The kernel is not told when a cell is deleted, so beyond this many the oldest logs are stopped."""

_LIVE = "This log keeps itself current until the page is reloaded or the kernel stops."
_RELOADED = "The page was reloaded, so the play log on it has stopped. Run its cell again."
_STOPPED = "This log has stopped. Run its cell again to bring it up to date."


class LiveLog:
    """A displayed log: an output for each scene so far, and a last one for later scenes and the footer."""

    _live: ClassVar[list["LiveLog"]] = []

    def __init__(self, engine: Engine, printer: Printer, cell: _cells.CellRun) -> None:
        self._engine, self._printer, self._cell = engine, printer, cell
        self._session = _cells.session()
        self._footer = log_html.remark(_LIVE)
        self._timer: threading.Timer | None = None
        self._sending = threading.Lock()
        for old in [each for each in self._live if each._cell.superseded]:
            old._unwatch()
        for old in self._live[: 1 - MAX_FOLLOWERS]:
            old._stop(_STOPPED)
        with self._sending:
            with engine.lock:
                if engine.notice == _RELOADED:
                    engine.notice = ""
                    engine.changed()
                # First among the watchers, so that its notice of a reload is in the widgets' next update.
                engine.watchers.insert(0, self._changed)
                self._live.append(self)
            self._sent = [*printer.pages(), self._footer]
            self._outputs: list[Any] = [display(out.bundle, raw=True, display_id=True) for out in self._sent]

    def _changed(self) -> None:
        if self._cell.superseded:
            self._unwatch()
        elif _cells.session() not in (None, self._session):
            self._reloaded()
        else:
            self._refresh_later()

    def _reloaded(self) -> None:
        """Stop, since a reloaded page has forgotten these outputs. The widgets or the cell say so."""
        self._stop(_RELOADED)
        announced, self._engine.notice = self._engine.notice == _RELOADED, _RELOADED
        if (cell := _cells.current()) and not announced:
            Result(Card("Play log", "stopped"), None, "recorded", _RELOADED)._show(cell)

    def _refresh_later(self) -> None:
        """Refresh when the running cell ends, or else after a pause in the clicks."""
        if self._timer:
            self._timer.cancel()
        if cell := _cells.current():
            cell.at_end[self] = self._refresh
        else:
            self._timer = threading.Timer(LULL, self._refresh)
            self._timer.daemon = True
            self._timer.start()

    def _stop(self, why: str) -> None:
        self._unwatch()
        self._footer = log_html.remark(why, warning=True)
        self._refresh_later()

    def _unwatch(self) -> None:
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
                        output.update(new.bundle, raw=True)
                self._sent = now
        except Exception:
            logging.getLogger("rmwidgets").exception("The play log could not be brought up to date")
