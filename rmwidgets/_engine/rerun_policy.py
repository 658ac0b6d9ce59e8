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
_OF_A_CHARACTER = {"revise": "set", "carry": "carry", "acquire": "carry", "put_down": "drop"}
_LOOKED_BACK = 500


class Reruns:
    """One kernel's dealings with one game's cells.

    Where ids do not last, a cell is named for its code, and failing that is matched with a record of the same
    command. Both are counted afresh in each pass through the notebook.
    """

    def __init__(self, revision: int, *, paused: bool = False) -> None:
        self.paused = paused
        self.warned = False
        self._resumed: datetime | None = None
        self._held_threads: set[threading.Thread] = set()
        self._opener: CellRun | None = None
        self._exempt: CellRun | None = None
        self._page: str | None = None
        self._doubted = False
        self._allowed = revision
        """The revision when the GM last let cells act."""
        self._begin_pass(revision)

    def _begin_pass(self, revision: int) -> None:
        self._since = revision
        self._names: dict[object, str] = {}
        self._alike: Counter[str] = Counter()
        self._matched: dict[tuple[str, int], Record] = {}
        self._taken: set[int] = set()
        self._lent: set[int] = set()
        self._spare: dict[bool, dict[str, deque[Record]]] = {}

    # The pause

    def resume(self, revision: int) -> None:
        if self.paused:
            self.paused, self._resumed, self._allowed = False, _cells.sent_at(), revision
            self._held_threads = set(threading.enumerate()) - {threading.main_thread()}

    def holds(self, cell: CellRun | None) -> bool:
        """Cells that were queued when Resume was pressed stay paused, as do threads that cells had left."""
        if cell is None:
            return self.paused or threading.current_thread() in self._held_threads
        queued_before = self._resumed and cell.queued and cell.queued < self._resumed
        return (self.paused and cell is not self._exempt) or bool(queued_before)

    def opened_by(self, cell: CellRun, revision: int, last_click: int) -> bool:
        """Whether this opens the game a second time, as Run All does.

        If it has been played at the console since the GM let cells act, those below must not run on ahead.
        """
        self.meet(cell, revision)
        first, self._opener = self._opener, cell
        if first is None or first is cell or not (cell.replaces(first) or cell.text == first.text):
            self._opener = first or cell
            return False
        self._doubted |= cell.lasting is None and cell.id != first.id
        trusted = self.trusts(cell)
        if not trusted:
            self._begin_pass(revision)
        if not self.paused and (last_click if trusted else revision) > self._allowed:
            self.paused, self._exempt = True, cell if trusted else None
        return True

    def meet(self, cell: CellRun, revision: int) -> None:
        """A page that was reloaded comes back as someone else, perhaps with other ids."""
        page, self._page = self._page, cell.page
        if page is None or page == cell.page:
            return
        self._doubted |= cell.lasting is None and not cell.known_from_another_page
        if not self.trusts(cell):
            self._begin_pass(revision)
            self.paused, self._exempt = self.paused or revision > self._allowed, None

    # Recognizing

    def trusts(self, cell: CellRun) -> bool:
        return not self._doubted if cell.lasting is None else cell.lasting

    def name(self, cell: CellRun) -> str:
        """What the journal calls a cell."""
        if cell.id is not None and self.trusts(cell):
            return cell.id
        key = cell.id or cell
        if key not in self._names:
            self._alike[cell.text] += 1
            self._names[key] = f"{_BY_CODE}{cell.text}:{self._alike[cell.text]}"
        return self._names[key]

    def earlier(self, history: History, origin: Origin) -> list[Record]:
        """What has been played from this place in this cell, oldest first."""
        place = origin.cell, origin.order
        own = [record for record in history.from_cell(*place) if record.n not in self._lent]
        if not own and place not in self._matched and (twin := self._twin(history, origin)):
            self._matched[place] = twin
            self._lent.add(twin.n)
        self._taken.update(record.n for record in own)
        return [self._matched[place], *own] if place in self._matched else own

    def _twin(self, history: History, origin: Origin) -> Record | None:
        """A record that no cell has claimed, from the same code or else of the same command."""
        by_code = origin.cell.startswith(_BY_CODE)
        if by_code not in self._spare:
            self._spare[by_code] = _spare(history.records[: self._since], by_code=by_code)
        for key in _keys(origin, by_code=by_code):
            spare = self._spare[by_code].get(key, deque())
            while spare and (spare[0].n in self._taken or spare[0].n in self._lent):
                spare.popleft()
            for record in spare:
                if not (record.n in self._taken or record.n in self._lent) and _could_be(record, origin):
                    return record
        return None


def _spare(records: list[Record], *, by_code: bool) -> dict[str, deque[Record]]:
    """A cell with a lasting id can only be the twin of one that had none."""
    spare: dict[str, deque[Record]] = {}
    for record in records:
        if record.origin and (by_code or record.origin.cell.startswith(_BY_CODE)):
            for key in _keys(record.origin, by_code=by_code):
                spare.setdefault(key, deque()).append(record)
    return spare


def _keys(origin: Origin, *, by_code: bool) -> list[str]:
    return [f"{origin.text} {origin.order}", *([_gist(origin.command)] if by_code else [])]


def _could_be(record: Record, new: Origin) -> bool:
    """Another notebook's command is this one's only if its cell was copied."""
    old = record.origin or new
    return old.text == new.text or not (old.notebook and new.notebook) or old.notebook == new.notebook


def _gist(command: Command) -> str:
    """A start or an arrival is the same one, whatever has been done to its prep since."""
    do, args = command.request.do, command.request.args
    if do == "start":
        return stamp(do, fold(args["name"]))
    return stamp(do, [each["name"] for each in args["recruits"]]) if do == "add" else stamp(command)


def _same(old: Command, new: Command) -> bool:
    """A character's file changes as the game is written back to it, and is still that character."""
    recruits = new.request.args.get("recruits")
    if old == new or new.request.do not in ("add", "start") or _gist(old) != _gist(new):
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
    standing = [(record, record.origin) for record in earlier if record.origin and history.stands(record)]
    for record, was in reversed(standing):
        if _same(was.command, command):
            return "recorded", record
    for record, was in reversed(standing):
        if command.request.do == "start" and _gist(was.command) == _gist(command):
            return "changed", record
    if earlier and (was_last := earlier[-1].origin):
        if not history.stands(earlier[-1]):
            if _same(was_last.command, command):
                return "undone", earlier[-1]
        elif not _moves_on(history, earlier[-1], was_last, origin):
            return "changed", earlier[-1]
    return "not applied" if paused else "applied", None


def _moves_on(history: History, record: Record, was: Origin, now: Origin) -> bool:
    """Whether another command from the same place is a new evening's, and not a correction of the old one."""
    if now.command.request.do == was.command.request.do == "start":
        return True
    # In a cell that has not been edited, it differs only by chance, or because the game does.
    return was.text != now.text and _is_past(history, record, now.notebook)


def _is_past(history: History, record: Record, notebook: str) -> bool:
    """Whether a record is from the notebook that this copies, or its encounter's cell now starts another."""
    if record.origin and _cells.is_another_notebook(record.origin.notebook, notebook):
        return True
    start = next((entry for entry in history.until(record.n + 1) if entry.request.do == "start"), None)
    origin = start and history.records[start.number - 1].origin
    if not (start and origin):
        return False
    return any(
        each.n > record.n and history.stands(each) for each in history.from_cell(origin.cell, origin.order)
    )


def played_before(history: History, command: Command) -> str:
    """A cell that was merged or copied has a new id and old commands."""
    for record in reversed(history.records[-_LOOKED_BACK:]):
        if record.origin and record.origin.command == command and history.stands(record):
            return f"another cell played the same as entry {record.n}"
    return ""


def remark(history: History, verdict: Verdict, earlier: Record, command: Command) -> str:
    """What the card of a cell that has run before says for itself."""
    if verdict == "recorded":
        return "Already played"
    if verdict == "undone":
        done = "Skipped" if earlier.kind == "skip" else "Undone"
        return f"{done}. To play it again, change the command or put it in a new cell."
    advice = [f"Not applied: {as_typed(command)}. This cell has already played what is shown here."]
    was = earlier.origin.command if earlier.origin else command
    # Whatever came after an arrival stands on it, and an encounter that has been left is history.
    later = history.since(earlier.n + 1)
    built_on = (later and was.request.do in ("add", "start")) or any(
        each.request.do == "start" for each in later
    )
    if earlier.kind == "do" and not built_on:
        advice.append(f"To replace that, run game.undo({earlier.n}) in a new cell, then this one again.")
    if was.request.do in ("add", "start") and _gist(was) == _gist(command):
        advice.append("Its prep has changed since, and the game keeps it as it was played.")
    else:
        advice.append("To do both, put this command in a new cell.")
    return " ".join(advice)


def as_typed(command: Command) -> str:
    """A command in about the words that its cell had."""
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
    if do in _OF_A_CHARACTER and "name" in args:
        do = f"character({args.pop('name')!r}).{_OF_A_CHARACTER[do]}"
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
