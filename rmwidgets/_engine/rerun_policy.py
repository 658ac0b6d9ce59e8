"""Recognizing a cell that has run before, and holding back cells that should not act yet."""

import threading
from collections import Counter, deque
from datetime import datetime
from typing import Any, Literal

from rmwidgets import _cells
from rmwidgets._cells import CellRun
from rmwidgets._core.names import fold
from rmwidgets._engine.history import History
from rmwidgets._engine.records import Command, Origin, Record
from rmwidgets._maps.layers import stamp

Verdict = Literal["applied", "recorded", "undone", "changed", "not applied"]

NO_LASTING_IDS = (
    "This notebook gives its cells no lasting ids, so a cell is known by its code and its commands. "
    "To repeat a command from an earlier evening, use the console."
)
_BY_CODE = "code:"
_CHARACTER_METHODS = {"revise": "set", "carry": "carry", "acquire": "carry", "put_down": "drop"}
_RECORDS_SEARCHED = 500


class Reruns:
    """Whether a game's cells are paused in this kernel, and which records each cell has already made.

    A cell is known by its id. Where ids do not last, it is known by its code, or else matched with a record
    of the same command. Those matches begin afresh with each pass through the notebook.
    """

    def __init__(self, revision: int, *, paused: bool = False) -> None:
        self.paused = paused
        self.warned = False
        self._resumed_at: datetime | None = None
        self._held_threads: set[threading.Thread] = set()
        self._opener: CellRun | None = None
        self._exempt: CellRun | None = None
        self._page: str | None = None
        self._ids_changed = False
        self._resumed_revision = revision
        """The revision when the GM last let cells act."""
        self._begin_pass(revision)

    def _begin_pass(self, revision: int) -> None:
        self._since = revision
        self._names: dict[object, str] = {}
        self._code_counts: Counter[str] = Counter()
        self._matched: dict[tuple[str, int], Record] = {}
        self._claimed: set[int] = set()
        self._borrowed: set[int] = set()
        self._candidates: dict[bool, dict[str, deque[Record]]] = {}

    # The pause

    def resume(self, revision: int) -> None:
        if self.paused:
            self.paused, self._resumed_at, self._resumed_revision = False, _cells.sent_at(), revision
            self._held_threads = set(threading.enumerate()) - {threading.main_thread()}

    def holds(self, cell: CellRun | None) -> bool:
        """Whether a cell is paused. Cells queued and threads started before Resume stay paused."""
        if cell is None:
            return self.paused or threading.current_thread() in self._held_threads
        queued_before = self._resumed_at and cell.queued and cell.queued < self._resumed_at
        return (self.paused and cell is not self._exempt) or bool(queued_before)

    def opened_by(self, cell: CellRun, revision: int, last_click: int) -> bool:
        """Note that a cell has opened the game. Returns whether it has done so before, as in Run All.

        If so, and the game has been played at the console since cells were resumed, the cells below are
        paused.
        """
        self.meet(cell, revision)
        first, self._opener = self._opener, cell
        if first is None or first is cell or not (cell.replaces(first) or cell.text == first.text):
            self._opener = first or cell
            return False
        self._ids_changed |= cell.lasting is None and cell.id != first.id
        trusted = self.trusts(cell)
        if not trusted:
            self._begin_pass(revision)
        if not self.paused and (last_click if trusted else revision) > self._resumed_revision:
            self.paused, self._exempt = True, cell if trusted else None
        return True

    def meet(self, cell: CellRun, revision: int) -> None:
        """Notice a reloaded page, which has a new session and may have given its cells new ids."""
        page, self._page = self._page, cell.page
        if page is None or page == cell.page:
            return
        self._ids_changed |= cell.lasting is None and not cell.known_from_another_page
        if not self.trusts(cell):
            self._begin_pass(revision)
            self.paused, self._exempt = self.paused or revision > self._resumed_revision, None

    # Recognizing

    def trusts(self, cell: CellRun) -> bool:
        """Whether the cell's id can be relied on to last."""
        return not self._ids_changed if cell.lasting is None else cell.lasting

    def name(self, cell: CellRun) -> str:
        """What the journal calls a cell."""
        if cell.id is not None and self.trusts(cell):
            return cell.id
        key = cell.id or cell
        if key not in self._names:
            self._code_counts[cell.text] += 1
            self._names[key] = f"{_BY_CODE}{cell.text}:{self._code_counts[cell.text]}"
        return self._names[key]

    def earlier(self, history: History, origin: Origin) -> list[Record]:
        """The records that this command of this cell has made before, oldest first."""
        place = origin.cell, origin.order
        own = [record for record in history.from_cell(*place) if record.n not in self._borrowed]
        if not own and place not in self._matched and (found := self._find_match(history, origin)):
            self._matched[place] = found
            self._borrowed.add(found.n)
        self._claimed.update(record.n for record in own)
        return [self._matched[place], *own] if place in self._matched else own

    def _find_match(self, history: History, origin: Origin) -> Record | None:
        """A record that no cell has claimed, from the same code or else of the same command."""
        by_code = origin.cell.startswith(_BY_CODE)
        if by_code not in self._candidates:
            self._candidates[by_code] = _index_records(history.records[: self._since], by_code=by_code)
        for key in _match_keys(origin, by_code=by_code):
            candidates = self._candidates[by_code].get(key, deque())
            while candidates and not self._is_free(candidates[0]):
                candidates.popleft()
            for record in candidates:
                if self._is_free(record) and _could_match(record, origin):
                    return record
        return None

    def _is_free(self, record: Record) -> bool:
        return record.n not in self._claimed and record.n not in self._borrowed


def _index_records(records: list[Record], *, by_code: bool) -> dict[str, deque[Record]]:
    """Index the records that a cell might match. One with a lasting id matches only those without."""
    candidates: dict[str, deque[Record]] = {}
    for record in records:
        if record.origin and (by_code or record.origin.cell.startswith(_BY_CODE)):
            for key in _match_keys(record.origin, by_code=by_code):
                candidates.setdefault(key, deque()).append(record)
    return candidates


def _match_keys(origin: Origin, *, by_code: bool) -> list[str]:
    return [f"{origin.text} {origin.order}", *([_identity(origin.command)] if by_code else [])]


def _could_match(record: Record, new: Origin) -> bool:
    """Whether a record may be this command's. One from another notebook must have the same code."""
    old = record.origin or new
    return old.text == new.text or not (old.notebook and new.notebook) or old.notebook == new.notebook


def _identity(command: Command) -> str:
    """A hash that identifies a command. A start or an add is identified by its names, not by its prep."""
    do, args = command.request.do, command.request.args
    if do == "start":
        return stamp(do, fold(args["name"]))
    return stamp(do, [each["name"] for each in args["recruits"]]) if do == "add" else stamp(command)


def _same(old: Command, new: Command) -> bool:
    """Whether two commands are the same, ignoring changes to characters that are saved in files."""
    recruits = new.request.args.get("recruits")
    if old == new or new.request.do not in ("add", "start") or _identity(old) != _identity(new):
        return old == new
    filed = {each["name"] for each in recruits or () if "saved_as" in each}

    def without_sheets(command: Command) -> dict[str, Any]:
        args = command.request.args
        kept = [
            each["name"] if each["name"] in filed else each | {"forebears": None}
            for each in args.get("recruits", ())
        ]
        return args | {"recruits": kept}

    return without_sheets(old) == without_sheets(new)


def verdict(
    history: History, earlier: list[Record], origin: Origin, *, paused: bool
) -> tuple[Verdict, Record | None]:
    """What to do with a cell's command, and the record to show if it is not to be played."""
    command = origin.command
    in_force = [(each, each.origin) for each in earlier if each.origin and history.is_in_force(each)]
    for record, was in reversed(in_force):
        if _same(was.command, command):
            return "recorded", record
    for record, was in reversed(in_force):
        if command.request.do == "start" and _identity(was.command) == _identity(command):
            return "changed", record
    if earlier and (was_last := earlier[-1].origin):
        if not history.is_in_force(earlier[-1]):
            if _same(was_last.command, command):
                return "undone", earlier[-1]
        elif not _is_new_evening(history, earlier[-1], was_last, origin):
            return "changed", earlier[-1]
    return "not applied" if paused else "applied", None


def _is_new_evening(history: History, record: Record, was: Origin, now: Origin) -> bool:
    """Whether another command from the same place is a new evening's, and not a correction of the old one."""
    if now.command.request.do == was.command.request.do == "start":
        return True
    # An unedited cell's command can differ only by chance, or because the game has changed.
    return was.text != now.text and _is_from_past_evening(history, record, now.notebook)


def _is_from_past_evening(history: History, record: Record, notebook: str) -> bool:
    """Whether a record is from the notebook that this copies, or its encounter's cell now starts another."""
    if record.origin and _cells.is_another_notebook(record.origin.notebook, notebook):
        return True
    start = next((entry for entry in history.until(record.n + 1) if entry.request.do == "start"), None)
    origin = start and history.records[start.number - 1].origin
    if not (start and origin):
        return False
    from_that_cell = history.from_cell(origin.cell, origin.order)
    return any(each.n > record.n and history.is_in_force(each) for each in from_that_cell)


def played_before(history: History, command: Command) -> str:
    """A warning if another cell has played this command, as when cells are merged or copied."""
    for record in reversed(history.records[-_RECORDS_SEARCHED:]):
        if record.origin and record.origin.command == command and history.is_in_force(record):
            return f"another cell played the same as entry {record.n}"
    return ""


def remark(history: History, verdict: Verdict, earlier: Record, command: Command) -> str:
    """The remark on the card of a cell that has run before."""
    if verdict == "recorded":
        return "Already played"
    if verdict == "undone":
        done = "Skipped" if earlier.kind == "skip" else "Undone"
        return f"{done}. To play it again, change the command or put it in a new cell."
    advice = [f"Not applied: {as_typed(command)}. This cell has already played what is shown here."]
    was = earlier.origin.command if earlier.origin else command
    # Never advise undoing an arrival that later entries depend on, or anything in an earlier encounter.
    later = history.since(earlier.n + 1)
    arrival = was.request.do in ("add", "start")
    built_on = (later and arrival) or any(each.request.do == "start" for each in later)
    if earlier.kind == "do" and not built_on:
        advice.append(f"To replace that, run game.undo({earlier.n}) in a new cell, then this one again.")
    if arrival and _identity(was) == _identity(command):
        advice.append("Its prep has changed since, and the game keeps it as it was played.")
    else:
        advice.append("To do both, put this command in a new cell.")
    return " ".join(advice)


def as_typed(command: Command) -> str:
    """A command, written roughly as its cell had it."""
    request = command.request
    args = dict(request.args)
    if request.do == "start":
        return f"start({args['name']!r})"
    if request.do == "add":
        args["who"] = list(dict.fromkeys(recruit["name"] for recruit in args.pop("recruits")))
    if request.do == "award_table":
        totals = [f"{name} {sum(points.values())}" for name, points in args["earned"].items()]
        return f"award({', '.join(totals):.300})"
    do = request.do
    if do in _CHARACTER_METHODS and "name" in args:
        do = f"character({args.pop('name')!r}).{_CHARACTER_METHODS[do]}"
        args |= args.pop("fields", {}) | args.pop("details", {})
    if command.rolls:
        args["rolls"] = command.rolls
    if request.override:
        args["override"] = request.override
    if request.secret is not None:
        args["secret"] = request.secret
    text = ", ".join(f"{name}={value!r}" for name, value in args.items())
    if len(text) > 300:
        text = f"{text[:300]}…"
    return f"{do}({text})"
