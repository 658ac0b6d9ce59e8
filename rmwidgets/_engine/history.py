"""What the records add up to. Nothing here runs a rule: entries only put and remove values."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from rmwidgets._core.past_entries import Event, StateWithLog, Version
from rmwidgets._core.state import Change, Part, State
from rmwidgets._engine.records import Entry, Record
from rmwidgets._secrets.audience import Curtain

_NUMBER = attrgetter("number")


class LiveEntry(NamedTuple):
    """An entry of the log, and the changes that would take it back."""

    entry: Entry
    reversal: list[Change]


class Done(NamedTuple):
    """A record that can be undone, and the entries that it displaced."""

    record: Record
    displaced: list[Entry]


class History:
    """The state, the log of entries that stand, and what undo and redo would take.

    `add` works out which entries stand, and `settle` what they do to the state. So opening a game plays
    each entry once, however often it was undone or amended.
    """

    def __init__(self, parts: Iterable[Part[Any]], base: Sequence[Change]) -> None:
        self.base = base
        self.state: State = StateWithLog(self)
        self.state.apply(base)
        self.records: list[Record] = []
        self.log: list[LiveEntry] = []
        self.done: list[Done] = []
        self.undone: list[list[Record]] = []
        self.curtain: Curtain = "open"
        self.rewritten = 0
        """The last record that changed the log anywhere but at its end."""
        self._entries: list[Entry] = []
        self._settled = 0
        self._in_force: set[int] = set()
        self._by_origin: dict[tuple[str, int], list[Record]] = {}
        self._written: dict[str, dict[str, list[tuple[Entry, Any]]]] = {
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
            self.undone.append([self._undo() for _ in range(record.count)])
        elif record.kind == "redo":
            for again in reversed(self.undone.pop()):
                self._do(again)
        elif record.kind in ("do", "amend"):
            self.undone.clear()
            self._do(record)
            self._remember(record)
        self.curtain = record.curtain or self.curtain
        if record.origin:
            self._by_origin.setdefault((record.origin.cell, record.origin.order), []).append(record)

    def settle(self) -> None:
        while len(self.log) > self._settled:
            self.state.apply(self.log.pop().reversal)
        for entry in self._entries[self._settled :]:
            self.log.append(LiveEntry(entry, self.state.reversal(entry.changes)))
            self.state.apply(entry.changes)
        self._settled = len(self.log)

    def _do(self, record: Record) -> None:
        self.done.append(Done(record, self._edit(record.entries, record.struck)))
        self._in_force.add(record.n)
        if record.kind == "amend":
            self.rewritten = self.revision

    def _undo(self) -> Record:
        record, displaced = self.done.pop()
        self._edit(displaced, [record.n] if record.kind == "do" else [])
        self._in_force.discard(record.n)
        if record.kind == "amend":
            self.rewritten = self.revision
        return record

    def _edit(self, put: Iterable[Entry], struck: Iterable[int]) -> list[Entry]:
        """Put entries in their places and take others out. Returns those that were there."""
        entries, displaced = self._entries, []
        for number in struck:
            at = self._place(number)
            if entries[at].number != number:
                raise KeyError(f"entry {number}")
            displaced.append(entries.pop(at))
            self._settled = min(self._settled, at)
        for entry in put:
            at = self._place(entry.number)
            if at < len(entries) and entries[at].number == entry.number:
                displaced.append(entries[at])
                entries[at] = entry
                if at < self._settled and displaced[-1].changes == entry.changes:
                    self.log[at] = LiveEntry(entry, self.log[at].reversal)
                    continue
            else:
                entries.insert(at, entry)
            self._settled = min(self._settled, at)
        return displaced

    def _place(self, number: int) -> int:
        entries = self._entries
        if entries and entries[-1].number < number:
            return len(entries)
        return bisect_left(entries, number, key=_NUMBER)

    def _remember(self, record: Record) -> None:
        for entry in record.entries:
            for change in entry.changes:
                if change.part in self._written and change.value is not None:
                    self._written[change.part].setdefault(change.key, []).append((entry, change.value))

    def entry(self, number: int) -> Entry | None:
        """The entry of that number, as amended, if it stands."""
        at = self._place(number)
        return next((each for each in self._entries[at : at + 1] if each.number == number), None)

    def since(self, number: int) -> list[Entry]:
        """The entries that stand, from that number on."""
        return self._entries[self._place(number) :]

    def until(self, number: int) -> Iterator[Entry]:
        """The entries that stand before that number, newest first."""
        return (self._entries[at] for at in range(self._place(number) - 1, -1, -1))

    def action(self, entry: Entry) -> list[Entry]:
        """Every entry of the same action, oldest first. The last has its outcome, if there is one yet."""
        if not entry.pending:
            return [entry]
        return [each for each in self._entries if each.pending == entry.pending]

    def from_cell(self, cell: str, order: int) -> list[Record]:
        """Whatever has been played from that place in a cell, oldest first."""
        return self._by_origin.get((cell, order), [])

    def stands(self, record: Record) -> bool:
        """Whether a record has been neither undone nor struck out. A skip never does."""
        if record.kind not in ("do", "amend"):
            return record.kind != "skip"
        return record.n in self._in_force and (record.kind == "amend" or self.entry(record.n) is not None)

    def next_undo(self) -> list[Record]:
        """A finished action goes back whole; one that is still waiting gives back its last answer."""
        records = (done.record for done in reversed(self.done))
        last = next(records, None)
        if last is None:
            return []
        group = [last]
        if last.told and last.kind == "do" and (key := last.entries[0].pending):
            for record in records:
                if record.told or record.entries[0].pending != key:
                    break
                group.append(record)
        return group

    def next_redo(self) -> list[Record]:
        return self.undone[-1] if self.undone else []

    def before(self, number: int) -> State:
        """The state before an entry."""
        state = self.state.draft()
        for at in range(len(self.log) - 1, self._place(number) - 1, -1):
            state.apply(self.log[at].reversal)
        return state

    def without(self, last: Sequence[Record]) -> State:
        """The state that undoing the last records would leave."""
        if last[0].kind == "do":
            return self.before(last[-1].n)
        record, displaced = self.done[-1]
        first = min((entry.number for entry in displaced), default=record.n)
        entries = {entry.number: entry for entry in (*self.since(first), *displaced)}
        state = self.before(first)
        for number in sorted(entries):
            state.apply(entries[number].changes)
        return state

    def events(self, since: int) -> list[Event]:
        """The finished entries after that number, and before them the rest of the first one's encounter."""
        events, after, scene = [], self.state.draft(), None
        for entry, reversal in reversed(self.log):
            if entry.number <= since and entry.scene != scene:
                break
            before, scene = after.draft(), entry.scene
            before.apply(reversal)
            if card := entry.card:
                events.append(Event(entry.number, entry.request.do, card.facts, entry.changes, before, after))
            after = before
        return events[::-1]

    def versions(self, part: Part[Any], key: str) -> list[Version]:
        """Every value that a remembered key has had, even if it was undone."""
        return [
            Version(entry.number, entry.request.do, value, self.entry(entry.number) is entry)
            for entry, value in self._written[part.name].get(key, ())
        ]

    def recent(self, count: int) -> list[Entry]:
        """The last finished entries, newest first."""
        finished = (entry for entry, _ in reversed(self.log) if entry.card)
        return list(islice(finished, count))
