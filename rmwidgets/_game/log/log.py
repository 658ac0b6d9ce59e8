"""`Log`: the play log, to display, filter, tabulate and save."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from IPython.display import display

from rmwidgets import _cells
from rmwidgets._core.cards import plural
from rmwidgets._engine import log_queries
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.log_queries import LogFilter, Names
from rmwidgets._engine.records import Entry
from rmwidgets._files import exporting
from rmwidgets._game.log import live_log, log_html, log_tables
from rmwidgets._game.log.log_html import Output, Printer

if TYPE_CHECKING:
    import pandas as pd

_EMPTY = "Nothing has happened yet."


class Log:
    """Every command that has not been undone, oldest first. Shown in a cell, it keeps itself current.

    Example:
        >>> game = Game()
        >>> _ = game.add(Combatant("Orc", hits=60) * 2)
        >>> _ = game.wound("Orc 2", hits=10)
        >>> list(game.log.only(who="Orc 2").to_pandas()["action"])
        ['add', 'wound']
    """

    def __init__(self, engine: Engine, filters: tuple[LogFilter, ...] = ()) -> None:
        self._engine = engine
        self._filters = filters

    def only(
        self,
        *,
        scene: Names | None = None,
        round: int | Iterable[int] | None = None,
        who: Names | None = None,
    ) -> "Log":
        """A part of the log. Each option takes one value or a list, and an entry must fit them all.

        Args:
            scene: An encounter's name.
            round: A round's number. A `range` will do for several.
            who: A combatant that acts or is acted on.
        """
        with self._engine.lock:
            log_filter = log_queries.make_filter(self._engine.history, scene, round, who)
        return Log(self._engine, (*self._filters, log_filter))

    def _entries(self) -> list[Entry]:
        with self._engine.lock:
            return log_queries.finished(self._engine.history, self._filters)

    def __len__(self) -> int:
        return len(self._entries())

    def to_pandas(self) -> "pd.DataFrame":
        """A row per command."""
        return log_tables.commands(self._entries())

    def rolls(self) -> "pd.DataFrame":
        """A row per throw of the dice."""
        return log_tables.throws(self._entries())

    def summary(self) -> "pd.DataFrame":
        """A row per combatant: the damage that it gave and took, and how its d100 ran."""
        with self._engine.lock:
            entries = self._entries()
            past = log_queries.moments_backwards(self._engine.history, entries)
            return log_tables.summary(self._engine.rules, entries, past)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the log to a .csv, or with its summary and its rolls to an .xlsx. Secrets are included."""
        exporting.save(path, {".csv": lambda: exporting.csv(self.to_pandas()), ".xlsx": self._workbook})

    def _workbook(self) -> bytes:
        summary = self.summary().reset_index()
        return exporting.xlsx({"log": self.to_pandas(), "summary": summary, "rolls": self.rolls()})

    def __repr__(self) -> str:
        scenes = log_queries.by_scene(self._entries()[-log_html.SHOWN :])
        return "\n".join(map(log_html.as_text, scenes)) or self._nothing()

    def _nothing(self) -> str:
        return "No entry fits." if self._filters else _EMPTY

    def _repr_html_(self) -> str:
        printer = Printer(self._engine, self._filters)
        pages = printer.pages() or [log_html.remark(self._nothing())]
        return log_html.joined([*_preface(printer), *pages]).html

    def _ipython_display_(self, **_: Any) -> None:
        cell = _cells.current()
        if cell is None:
            display(Output(self._repr_html_(), repr(self)).bundle, raw=True)
            return
        printer = Printer(self._engine, self._filters)
        for page in _preface(printer):
            display(page.bundle, raw=True)
        live_log.LiveLog(self._engine, printer, cell)


def _preface(printer: Printer) -> list[Output]:
    text = f"Left out: {plural(printer.left_out, 'earlier scene')}. Ask with game.log.only(scene=…)."
    return [log_html.remark(text)] if printer.left_out else []
