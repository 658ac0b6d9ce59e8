"""The state and the log that a game's records add up to. No rule runs here: entries only set values."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from rmwidgets._core.past_entries import Moment, StateWithLog, Version
from rmwidgets._core.state import Change, Part, State
from rmwidgets._engine.records import Entry, Record
from rmwidgets._secrets.audience import Curtain

_NUMBER = attrgetter("number")


class AppliedEntry(NamedTuple):
    """An entry of the log, with the changes that would reverse it."""

    entry: Entry
    reversal: list[Change]


class History:
    """The state, the log, and the undo and redo stacks.

    `add` works out which entries are in force, and `update_state` applies them. Opening a game therefore
    applies each entry once, however often it was undone or amended.
    """

    def __init__(self, parts: Iterable[Part[Any]], base: Sequence[Change]) -> None:
        self.base = base
        self.state: State = StateWithLog(self)
        self.state.apply(base)
        self.records: list[Record] = []
        self.log: list[AppliedEntry] = []
        self.undo_stack: list[tuple[Record, list[Entry]]] = []
        """The records that can be undone, each with the entries that it displaced."""
        self.redo_stack: list[list[Record]] = []
        self.curtain: Curtain = "open"
        self.last_rewrite = 0
        """The revision at which an amendment was last made, undone or redone."""
        self._entries: list[Entry] = []
        self._applied_count = 0
        self._in_force: set[int] = set()
        self._by_origin: dict[tuple[str, int], list[Record]] = {}
        self._versions: dict[str, dict[str, list[tuple[Entry, Any]]]] = {
            part.name: {} for part in parts if part.remembered
        }

    @property
    def last(self) -> Record | None:
        return self.records[-1] if self.records else None

    @property
    def revision(self) -> int:
        return len(self.records)

    def add(self, record: Record) -> None:
        self.records.append(record)
        if record.kind == "undo":
            self.redo_stack.append([self._undo() for _ in range(record.count)])
        elif record.kind == "redo":
            for again in reversed(self.redo_stack.pop()):
                self._do(again)
        elif record.kind in ("do", "amend"):
            self.redo_stack.clear()
            self._do(record)
            self._add_versions(record)
        self.curtain = record.curtain or self.curtain
        if record.origin:
            self._by_origin.setdefault((record.origin.cell, record.origin.order), []).append(record)

    def update_state(self) -> None:
        while len(self.log) > self._applied_count:
            self.state.apply(self.log.pop().reversal)
        for entry in self._entries[self._applied_count :]:
            self.log.append(AppliedEntry(entry, self.state.reversal(entry.changes)))
            self.state.apply(entry.changes)
        self._applied_count = len(self.log)

    def _do(self, record: Record) -> None:
        self.undo_stack.append((record, self._replace_entries(record.entries, record.struck)))
        self._in_force.add(record.n)
        if record.kind == "amend":
            self.last_rewrite = self.revision

    def _undo(self) -> Record:
        record, displaced = self.undo_stack.pop()
        self._replace_entries(displaced, [record.n] if record.kind == "do" else [])
        self._in_force.discard(record.n)
        if record.kind == "amend":
            self.last_rewrite = self.revision
        return record

    def _replace_entries(self, put: Iterable[Entry], struck: Iterable[int]) -> list[Entry]:
        """Insert or replace the entries in `put`, and remove the `struck`. Returns the displaced ones."""
        entries, displaced = self._entries, []
        for number in struck:
            at = self._index(number)
            if entries[at].number != number:
                raise KeyError(f"entry {number}")
            displaced.append(entries.pop(at))
            self._applied_count = min(self._applied_count, at)
        for entry in put:
            at = self._index(entry.number)
            if at < len(entries) and entries[at].number == entry.number:
                displaced.append(entries[at])
                entries[at] = entry
                if at < self._applied_count and displaced[-1].changes == entry.changes:
                    self.log[at] = AppliedEntry(entry, self.log[at].reversal)
                    continue
            else:
                entries.insert(at, entry)
            self._applied_count = min(self._applied_count, at)
        return displaced

    def _index(self, number: int) -> int:
        entries = self._entries
        if entries and entries[-1].number < number:
            return len(entries)
        return bisect_left(entries, number, key=_NUMBER)

    def _add_versions(self, record: Record) -> None:
        for entry in record.entries:
            for change in entry.changes:
                if change.part in self._versions and change.value is not None:
                    self._versions[change.part].setdefault(change.key, []).append((entry, change.value))

    def entry(self, number: int) -> Entry | None:
        """The entry of that number, as amended. None if it was undone or struck out."""
        at = self._index(number)
        return next((each for each in self._entries[at : at + 1] if each.number == number), None)

    def since(self, number: int) -> list[Entry]:
        """The entries in force, from that number on."""
        return self._entries[self._index(number) :]

    def until(self, number: int) -> Iterator[Entry]:
        """The entries in force before that number, newest first."""
        return (self._entries[at] for at in range(self._index(number) - 1, -1, -1))

    def action(self, entry: Entry) -> list[Entry]:
        """Every entry of the same action, oldest first. The last has its outcome, if there is one yet."""
        if not entry.pending:
            return [entry]
        return [each for each in self._entries if each.pending == entry.pending]

    def from_cell(self, cell: str, order: int) -> list[Record]:
        """The records that a cell's command number `order` has made, oldest first."""
        return self._by_origin.get((cell, order), [])

    def is_in_force(self, record: Record) -> bool:
        """Whether a record has been neither undone nor struck out. A skip is never in force."""
        if record.kind not in ("do", "amend"):
            return record.kind != "skip"
        return record.n in self._in_force and (record.kind == "amend" or self.entry(record.n) is not None)

    def next_undo(self) -> list[Record]:
        """The records that Undo would take back: a whole finished action, or a waiting one's last answer."""
        records = (record for record, _ in reversed(self.undo_stack))
        last = next(records, None)
        if last is None:
            return []
        group = [last]
        if last.result_card and last.kind == "do" and (key := last.entries[0].pending):
            for record in records:
                if record.result_card or record.entries[0].pending != key:
                    break
                group.append(record)
        return group

    def next_redo(self) -> list[Record]:
        return self.redo_stack[-1] if self.redo_stack else []

    def state_before(self, number: int) -> State:
        state = self.state.draft()
        for at in range(len(self.log) - 1, self._index(number) - 1, -1):
            state.apply(self.log[at].reversal)
        return state

    def state_without(self, last: Sequence[Record]) -> State:
        """The state that undoing the last records would leave."""
        if last[0].kind == "do":
            return self.state_before(last[-1].n)
        record, displaced = self.undo_stack[-1]
        first = min((entry.number for entry in displaced), default=record.n)
        entries = {entry.number: entry for entry in (*self.since(first), *displaced)}
        state = self.state_before(first)
        for number in sorted(entries):
            state.apply(entries[number].changes)
        return state

    def events(self, since: int) -> list[Moment]:
        """The finished entries after that number, preceded by the rest of the first one's encounter."""
        events, after, scene = [], self.state.draft(), None
        for entry, reversal in reversed(self.log):
            if entry.number <= since and entry.scene != scene:
                break
            before, scene = after.draft(), entry.scene
            before.apply(reversal)
            if card := entry.card:
                events.append(entry.moment(card, before, after))
            after = before
        return events[::-1]

    def versions(self, part: Part[Any], key: str) -> list[Version]:
        """Every value that a remembered key has had, even if it was undone."""
        return [
            Version(entry.number, entry.request.do, value, self.entry(entry.number) is entry)
            for entry, value in self._versions[part.name].get(key, ())
        ]

    def recent(self, count: int) -> list[Entry]:
        """The last finished entries, newest first."""
        finished = (entry for entry, _ in reversed(self.log) if entry.card)
        return list(islice(finished, count))
