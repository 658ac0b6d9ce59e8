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

    def count(self, what: object) -> int:
        """How many times this has come up in the run, this time included."""
        self.counts[what] += 1
        return self.counts[what]

    def replaces(self, other: "CellRun | None") -> bool:
        """Whether `other` was an earlier run of the same cell."""
        return other is not None and other is not self and self.id is not None and other.id == self.id


_running: list[CellRun] = []


def _message() -> dict[str, Any]:
    """The message that the kernel is answering on this thread."""
    kernel = getattr(get_ipython(), "kernel", None)
    return dict(kernel.get_parent() or {}) if kernel else {}


def sent_at() -> datetime | None:
    date = _message().get("header", {}).get("date")
    return date if isinstance(date, datetime) else None


def current() -> CellRun | None:
    """None in a script, and in a widget's callback even while a cell runs."""
    if not _running or _message().get("header", {}).get("msg_type") == "comm_msg":
        return None
    return _running[0]


def _begin(info: Any) -> None:
    _running.append(CellRun(getattr(info, "cell_id", None), sent_at()))


def _end(_result: object) -> None:
    # Magics such as %%capture run a cell within the cell; the outermost is the one that counts.
    if _running:
        for finish in _running.pop().at_end.values():
            finish()


if shell := get_ipython():
    shell.events.register("pre_run_cell", _begin)
    shell.events.register("post_run_cell", _end)
    # The cell that imports this began before anyone was listening.
    _running.append(CellRun(_message().get("metadata", {}).get("cellId"), sent_at()))
