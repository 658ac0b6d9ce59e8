"""Which notebook cell is running, if any."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from IPython.core.getipython import get_ipython


@dataclass(eq=False)
class CellRun:
    """One run of one cell. `queued` is when the front end sent it, by the front end's clock."""

    id: str | None
    queued: datetime | None
    thread: int = field(default_factory=threading.get_ident)
    counts: Counter[object] = field(default_factory=Counter)
    at_end: dict[object, Callable[[], None]] = field(default_factory=dict)
    # Magics such as %%capture run a cell within the cell; the outermost is the one that counts.
    depth: int = 0

    def count(self, what: object) -> int:
        """How many times this has come up in the run, this time included."""
        self.counts[what] += 1
        return self.counts[what]

    @property
    def superseded(self) -> bool:
        """Whether the cell has been run again, which clears what this run showed."""
        return self.id is not None and _latest[self.id] is not self

    def replaces(self, other: "CellRun | None") -> bool:
        """Whether `other` was an earlier run of the same cell."""
        return other is not None and other is not self and self.id is not None and other.id == self.id


_running: dict[str | None, CellRun] = {}
"""By the id of the message that asked for each. A click is another message, so it never finds a cell here."""
_latest: dict[str | None, CellRun] = {}
"""By the cell's id."""


def current() -> CellRun | None:
    """None in a script, and in a widget's callback even while a cell runs."""
    return _running.get(_message_id()) if _running else None


def sent_at() -> datetime | None:
    date = _message("header").get("date")
    return date if isinstance(date, datetime) else None


def session() -> str | None:
    """Who sent the message being answered. A page that is reloaded comes back as someone else."""
    return _message("header").get("session")


def _message(part: str) -> dict[str, Any]:
    """A part of the message that the kernel is answering on this thread."""
    kernel = getattr(get_ipython(), "kernel", None)
    message = kernel.get_parent() if kernel else None
    return (message or {}).get(part) or {}


def _message_id() -> str | None:
    return _message("header").get("msg_id")


def _begin(cell_id: str | None) -> None:
    run = _running.setdefault(_message_id(), CellRun(cell_id, sent_at()))
    run.depth += 1
    _latest[run.id] = run


def _end() -> None:
    run = current()
    if run is None:
        return
    run.depth -= 1
    if run.depth == 0:
        del _running[_message_id()]
        for finish in run.at_end.values():
            finish()
        run.at_end.clear()


def _silent() -> bool:
    return bool(_message("content").get("silent"))


def _listen(shell: Any) -> None:
    shell.events.register("pre_run_cell", lambda info: _begin(getattr(info, "cell_id", None)))
    shell.events.register("post_run_cell", lambda _result: _end())
    # A silent request, as editors and extensions send, fires only these two. It is a cell with no id.
    shell.events.register("pre_execute", lambda: _begin(None) if _silent() else None)
    shell.events.register("post_execute", lambda: _end() if _silent() else None)
    # The cell that imports this began before anyone was listening.
    if _message("header").get("msg_type") == "execute_request":
        _begin(_message("metadata").get("cellId"))


if _shell := get_ipython():
    _listen(_shell)
