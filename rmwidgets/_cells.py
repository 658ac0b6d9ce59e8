"""Which notebook cell is running, if any."""

import hashlib
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from rmwidgets import _hosts


@dataclass(eq=False)
class CellRun:
    """One run of one cell. `queued` is when the front end sent it, by the front end's clock.

    `lasting` says whether its id will outlast the `page` that sent it, if that can be told. An `unattended`
    one is being run as a batch, with no id and nobody to press a button.
    """

    id: str | None
    queued: datetime | None = None
    code: str = ""
    page: str | None = None
    lasting: bool | None = False
    unattended: bool = False
    known_from_another_page: bool = False
    thread: int = field(default_factory=threading.get_ident)
    counts: Counter[object] = field(default_factory=Counter)
    at_end: dict[object, Callable[[], None]] = field(default_factory=dict)
    # Magics such as %%capture run a cell within the cell; the outermost is the one that counts.
    depth: int = 0

    def count(self, what: object) -> int:
        """How many times this has come up in the run, this time included."""
        self.counts[what] += 1
        return self.counts[what]

    @cached_property
    def text(self) -> str:
        """A hash of its code."""
        return hashlib.sha256(self.code.strip().encode(errors="replace")).hexdigest()[:10]

    @cached_property
    def notebook(self) -> str:
        """The name of its notebook's file, where the host gives it."""
        path = _hosts.notebook(self.id)
        return path.name if path else ""

    @property
    def superseded(self) -> bool:
        """Whether the cell has been run again, which clears this run's output."""
        return self.id is not None and _latest.get(self.id, self) is not self

    def replaces(self, other: "CellRun | None") -> bool:
        """Whether `other` was an earlier run of the same cell."""
        return other is not None and other is not self and self.id is not None and other.id == self.id


_running: dict[str | None, CellRun] = {}
"""The running cells, by the id of the message that began each. A click is another message, so finds none."""
_latest: dict[str | None, CellRun] = {}
"""The latest run of each cell, by the cell's id."""
_in_marimo: tuple[object, CellRun] | None = None
_thread = threading.local()


def detach() -> None:
    """Make this thread no part of any cell. The kernel would take it for whichever is running."""
    _thread.detached = True


def current() -> CellRun | None:
    """The running cell. None in a script, and in a widget's callback even while a cell runs."""
    return _running.get(_message_id()) if _running else None


def acting() -> CellRun | None:
    """The cell that a command comes from. Unlike `current`, it finds marimo's, which can show nothing."""
    global _in_marimo
    if (run := current()) or not (running := _hosts.marimo_run()):
        return run
    if _in_marimo is None or _in_marimo[0] is not running:
        _in_marimo = running, CellRun(f"marimo:{running.cell_id}", code=str(running.cell_id))
    return _in_marimo[1]


def outlives_its_cell() -> bool:
    """Whether this is a thread or a task that a cell left behind, and not a click."""
    if current() or not _message_id():
        return False
    thread = threading.current_thread()
    of_the_kernel = thread is threading.main_thread() or type(thread).__module__.startswith("ipykernel.")
    # A front end's expressions are worked out just after their request's cell has ended.
    asked = _message("header").get("msg_type") == "comm_msg" or _message("content").get("user_expressions")
    return not (of_the_kernel and asked)


def code_of(cell_id: str) -> str:
    """The code of a cell of this notebook, or "" if it has no such cell."""
    return _latest[cell_id].code if cell_id in _latest else _hosts.saved_code(cell_id)


def is_another_notebook(name: str, this: str) -> bool:
    """Whether `name` is a different notebook from `this`. If its file is gone, it was only renamed."""
    return bool(name and this and name != this and Path(Path(name).name).exists())


def sent_at() -> datetime | None:
    date = _message("header").get("date")
    return date if isinstance(date, datetime) else None


def session() -> str | None:
    """The id of the page that sent the message being answered. A reloaded page has a new one."""
    return _message("header").get("session")


def _message(part: str) -> dict[str, Any]:
    """A part of the message that the kernel is answering on this thread."""
    kernel = None if getattr(_thread, "detached", False) else getattr(get_ipython(), "kernel", None)
    message = kernel.get_parent() if kernel else None
    return (message or {}).get(part) or {}


def _message_id() -> str | None:
    return _message("header").get("msg_id")


def _begin(cell_id: str | None, code: str | None = None) -> None:
    if _message_id() not in _running:
        _running[_message_id()] = _new_run(cell_id, code or _message("content").get("code", ""))
    run = _running[_message_id()]
    run.depth += 1
    _latest[run.id] = run


def _new_run(cell_id: str | None, code: str) -> CellRun:
    page, colab = session(), _message("metadata").get("colab")
    in_colab = colab.get("cell_id") if isinstance(colab, dict) else None
    cell_id = in_colab or cell_id
    before = _latest.get(cell_id) if cell_id else None
    return CellRun(
        cell_id,
        sent_at(),
        code,
        page,
        lasting=True if in_colab else _hosts.ids_last(cell_id, page),
        unattended=bool(page) and cell_id is None and not _message("content").get("allow_stdin"),
        known_from_another_page=bool(before and (before.page != page or before.known_from_another_page)),
    )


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


def _is_silent() -> bool:
    return bool(_message("content").get("silent"))


def _listen(shell: Any) -> None:
    shell.events.register("pre_run_cell", lambda info: _begin(getattr(info, "cell_id", None), info.raw_cell))
    shell.events.register("post_run_cell", lambda _result: _end())
    # A silent request, as editors and extensions send, fires only these two. It is a cell with no id.
    shell.events.register("pre_execute", lambda: _begin(None) if _is_silent() else None)
    shell.events.register("post_execute", lambda: _end() if _is_silent() else None)
    # The cell that imports this began before anyone was listening.
    if _message("header").get("msg_type") == "execute_request":
        _begin(_message("metadata").get("cellId"))


if _shell := get_ipython():
    _listen(_shell)
