"""What the records add up to. Nothing here runs a rule: entries only put and remove values."""

from itertools import islice
from typing import NamedTuple

from rmwidgets._core.past import Event, Remembering
from rmwidgets._core.scene import TABLE_FILES
from rmwidgets._core.state import Change, State
from rmwidgets._game.records import Entry, Record


class Standing(NamedTuple):
    """An entry of the log, and the changes that would take it back."""

    entry: Entry
    reversal: list[Change]


class Done(NamedTuple):
    """A record that can be undone, and the entries that it displaced."""

    record: Record
    displaced: list[Entry]


class History:
    """The state, the log of entries that stand, and what undo and redo would take."""

    def __init__(self, tables: tuple[str, ...]) -> None:
        self.state: State = Remembering(self.events)
        self.state.put(TABLE_FILES, "", tables)
        self.log: list[Standing] = []
        self.done: list[Done] = []
        self.undone: list[list[Record]] = []
        self.last: Record | None = None
        self._entries: dict[int, Entry] = {}
        self._in_force: set[int] = set()
        self._by_origin: dict[tuple[str, int], Record] = {}

    @property
    def revision(self) -> int:
        return self.last.n if self.last else 0

    def apply(self, record: Record) -> None:
        if record.kind == "undo":
            self.undone.append([self._undo() for _ in range(record.count)])
        elif record.kind == "redo":
            for again in reversed(self.undone.pop()):
                self._do(again)
        else:
            self.undone.clear()
            self._do(record)
        self.last = record
        if record.origin:
            self._by_origin[record.origin.cell, record.origin.order] = record

    def _do(self, record: Record) -> None:
        displaced = [self._pop() for _ in range(record.count)]
        for entry in record.entries:
            self._push(entry)
        self.done.append(Done(record, displaced))
        self._in_force.add(record.n)

    def _undo(self) -> Record:
        record, displaced = self.done.pop()
        for _ in record.entries:
            self._pop()
        for entry in reversed(displaced):
            self._push(entry)
        self._in_force.discard(record.n)
        return record

    def _push(self, entry: Entry) -> None:
        self.log.append(Standing(entry, self.state.reversal(entry.changes)))
        self.state.apply(entry.changes)
        self._entries[entry.number] = entry

    def _pop(self) -> Entry:
        entry, reversal = self.log.pop()
        self.state.apply(reversal)
        del self._entries[entry.number]
        return entry

    def entry(self, number: int) -> Entry | None:
        """The entry of that number, as amended, if it stands."""
        return self._entries.get(number)

    def action(self, entry: Entry) -> list[Entry]:
        """Every entry of the same action, oldest first. The last has its outcome, if there is one yet."""
        if not entry.pending:
            return [entry]
        return [each for each, _ in self.log if each.pending == entry.pending]

    def from_cell(self, cell: str, order: int) -> Record | None:
        return self._by_origin.get((cell, order))

    def stands(self, record: Record) -> bool:
        """Whether a record has been neither undone nor struck out. An undo or a redo always stands."""
        if record.kind != "do":
            return True
        return record.n in self._in_force and (record.count > 0 or record.n in self._entries)

    def next_undo(self) -> list[Record]:
        """A finished action goes back whole; one that is still waiting gives back its last answer."""
        records = (done.record for done in reversed(self.done))
        last = next(records, None)
        if last is None:
            return []
        group = [last]
        if last.told and not last.count and (key := last.entries[0].pending):
            for record in records:
                if record.told or record.count or record.entries[0].pending != key:
                    break
                group.append(record)
        return group

    def next_redo(self) -> list[Record]:
        return self.undone[-1] if self.undone else []

    def before(self, number: int) -> tuple[State, list[Entry]]:
        """The state before an entry, and the entries from that one on."""
        state, later = self.state.draft(), []
        for entry, reversal in reversed(self.log):
            state.apply(reversal)
            later.append(entry)
            if entry.number == number:
                break
        return state, later[::-1]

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

    def recent(self, count: int) -> list[Entry]:
        """The last finished entries, newest first."""
        finished = (entry for entry, _ in reversed(self.log) if entry.card)
        return list(islice(finished, count))
