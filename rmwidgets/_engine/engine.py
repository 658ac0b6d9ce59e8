"""The engine runs a command: it decides the record, saves it, updates the state and tells the widgets."""

import gc
import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.roster import SHOWN_PICTURE
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import Change, State
from rmwidgets._core.steps import Mode
from rmwidgets._engine import log_queries, migrations
from rmwidgets._engine.agenda import Agenda
from rmwidgets._engine.character_files import CharacterFiles
from rmwidgets._engine.deciding import Decider
from rmwidgets._engine.history import History
from rmwidgets._engine.journal import Journal, stored_names
from rmwidgets._engine.records import HEADER_VERSION, PENDING, Command, Header, Origin, Record
from rmwidgets._engine.rerun_policy import Reruns
from rmwidgets._maps.layers import BOARD, Board, stamp
from rmwidgets._maps.scene import TABLE_FILES
from rmwidgets._systems.registry import ruleset
from rmwidgets._tables.tables import Tables
from rmwidgets._views.snapshot import Snapshot

RECENT = 5
_A_FEW = 20
_MANY_OBJECTS = 10_000


@contextmanager
def _gc_paused() -> Iterator[None]:
    """Pause the garbage collector. Reading a journal makes no garbage, and collecting would dominate."""
    collecting, objects = gc.isenabled(), gc.get_count()[0]
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            # Collect now, or the collection would slow one of the first clicks.
            if gc.get_count()[0] - objects > _MANY_OBJECTS:
                gc.collect()
            gc.enable()


@dataclass
class Forecast:
    """What a simulation has to say of the game at a revision."""

    revision: int = -1
    text: str = ""


class Engine:
    """The inside of a `Game`: its history, journal, tables and watchers. Hold `lock` to use it.

    `system`, `seed` and `tables` apply only to a new game. A saved game has its own.
    """

    def __init__(self, folder: Path | None, system: str, seed: object, tables: Tables) -> None:
        files = stored_names(tables._files)
        self.lock = threading.RLock()
        self.watchers: list[Callable[[], None]] = []
        self.reruns = Reruns(0)
        self.agenda = Agenda()
        self.files = CharacterFiles(folder)
        self.journal: Journal | None = None
        self.rules: Ruleset = ruleset(system)
        self.seed = secrets.token_hex(8) if seed is None else str(seed)
        self.notice = ""
        self.notice_action: Callable[[], str] | None = None
        """Every widget shows the notice. With an action, it has a button that calls it."""
        self.forecast = Forecast()
        self.secret_next = False
        """Whether the console's next roll, note or the like is to be secret."""
        self.clicked: set[int] = set()
        """The numbers of the records that clicks have made since the game was opened."""
        self.undo_limit = 0
        """The revision that Undo stops at."""
        # The players' window finds its game again by this, after a reload or a restart.
        self.channel = stamp(str(folder)) if folder else secrets.token_hex(10)
        self._history = History(self.rules.parts, _base_changes(files))
        self._interrupted = False
        self._tables = {files: tables}
        self._pictures: dict[str, bytes] = {}
        self._snapshot: Snapshot | None = None
        if folder:
            self.open(folder)

    def open(self, folder: Path) -> None:
        """Open or reopen the folder. A game that has any records opens with its cells paused."""
        if self.journal:
            self.journal.close()
        journal = Journal(folder)
        try:
            if not journal.path.exists():
                self._create(journal)
            self._read(journal)
            revision = self._history.revision
            self.reruns = Reruns(revision, paused=bool(revision or journal.read_only))
            self.journal = journal
        except BaseException:
            journal.close()
            raise
        self.changed()

    def _create(self, journal: Journal) -> None:
        state = self._history.state
        journal.store(self.tables(state)._files)
        files = state[TABLE_FILES, ""]
        journal.create(Header("rmwidgets game", HEADER_VERSION, self.rules.name, self.seed, files))

    def _read(self, journal: Journal) -> None:
        header, history = read_history(journal)
        journal.repair()
        self.rules, self.seed, self._history = ruleset(header.system), header.seed, history
        self._interrupted = False

    @property
    def history(self) -> History:
        if self._interrupted:
            self._recover()
        return self._history

    def _recover(self) -> None:
        """Rebuild the history from its records, after a command was interrupted.

        The history is replaced only at the end, so if this is interrupted too, the next reader starts again.
        """
        with self.lock:
            if self._interrupted and self.journal:
                self._read(self.journal)
            elif self._interrupted:
                history = History(self.rules.parts, self._history.base)
                for record in self._history.records:
                    history.add(record)
                history.update_state()
                self._history, self._interrupted = history, False

    @property
    def read_only(self) -> str:
        """Why the game cannot be changed, if it cannot."""
        return self.journal.read_only if self.journal else ""

    @property
    def author(self) -> str:
        """How this game signs the maps and characters that are saved from it."""
        return f"game {stamp(self.seed)[:8]}"

    @property
    def state(self) -> State:
        return self.history.state

    def tables(self, state: State) -> Tables:
        files = state[TABLE_FILES, ""]
        if files not in self._tables:
            if self.journal is None:
                raise RulesError("This game has never had those tables.")
            self._tables[files] = Tables(*map(self.journal.stored_path, files))
        return self._tables[files]

    def store_tables(self, tables: Tables) -> tuple[str, ...]:
        """Copy the GM's table files into the game's folder, and return their names there."""
        files = stored_names(tables._files)
        if self.journal:
            self.journal.store(tables._files)
        self._tables[files] = tables
        return files

    def add_picture(self, name: str, picture: bytes | None) -> None:
        """Keep a map's picture in memory. The command that uses it will copy it into the game's folder."""
        if picture:
            self._pictures[name] = picture

    def picture(self, name: str) -> bytes | None:
        """A map's picture by name, or None if it is missing. The game plays on without it."""
        if name and name not in self._pictures and self.journal:
            with suppress(RulesError):
                self._pictures[name] = self.journal.stored_path(name).read_bytes()
        return self._pictures.get(name)

    def _store_pictures(self, journal: Journal, record: Record) -> None:
        for change in (change for entry in record.entries for change in entry.changes):
            name = change.value.picture if isinstance(change.value, Board) else ""
            if (name := change.value if change.part == SHOWN_PICTURE.name else name) in self._pictures:
                journal.store_as(name, self._pictures[name])

    def decider(self, seed: str | None = None) -> Decider:
        return Decider(self.rules, self.history, lambda state: self.tables(state)._library, seed or self.seed)

    def submit(self, command: Command, mode: Mode, origin: Origin | None = None) -> Record:
        with self.lock:
            return self.commit(replace(self.decider().decide(command, mode), origin=origin))

    def commit(self, record: Record) -> Record:
        """Save a record and apply it. The lock must have been held since the record was decided."""
        history = self.history
        if record.kind == "undo" and not self._undoable():
            raise RulesError("There is nothing to undo.")
        try:
            self._snapshot, self._interrupted = None, True
            if self.journal:
                self._store_pictures(self.journal, record)
                self.journal.append(record)
            history.add(record)
            history.update_state()
            self._interrupted = False
        except RulesError:
            self._interrupted = False
            raise
        finally:
            self.changed()
        self.files.save_list()
        return record

    def _undoable(self) -> list[Record]:
        return [record for record in self.history.next_undo() if record.n > self.undo_limit]

    def begin_with(self, command: Command) -> None:
        """Make a command part of an in-memory game's starting state, so that it cannot be undone."""
        (entry,) = self.decider().decide(command, Mode.CELL).entries
        self._history = History(self.rules.parts, [*self._history.base, *entry.changes])

    def changed(self) -> None:
        self._snapshot = None
        for watcher in list(self.watchers):
            try:
                watcher()
            except Exception:
                # The command is saved by now. To raise would invite the GM to give it twice.
                logging.getLogger("rmwidgets").exception("A widget could not be brought up to date")

    def resume(self) -> None:
        with self.lock:
            if self.read_only:
                raise RulesError(f"This game is read-only. {self.read_only}")
            self.reruns.resume(self.history.revision)
            self.changed()

    def snapshot(self) -> Snapshot:
        """The game as the widgets need it. They all share one, until the game changes."""
        history = self.history
        if self._snapshot is None:
            undo, redo = self._undoable(), history.next_redo()
            latest = history.last.result_card if history.last else None
            recent = [(e.number, e.request, e.card) for e in history.recent(RECENT) if e.card]
            self._snapshot = Snapshot(
                rules=self.rules,
                state=self.state,
                tables=self.tables(self.state)._library,
                prompt=self.decider().prompt(),
                latest=latest or (recent[0][2] if recent else None),
                revision=history.revision,
                recent_entries=recent,
                recent_moments=partial(log_queries.recent_moments, history),
                curtain=history.curtain,
                secret_next=self.secret_next,
                channel=self.channel,
                undo=undo[0].summary if undo else "",
                redo=redo[0].summary if redo else "",
                paused=self.reruns.paused,
                saved=self.journal is not None,
                read_only=self.read_only,
                notice=self._current_notice(),
                has_notice_action=self.notice_action is not None,
                fresh=not self.clicked
                and len(history.log) < _A_FEW
                and not any(e.asked for e, _ in history.log),
            )
        return self._snapshot

    def _current_notice(self) -> str:
        picture = self.state[BOARD, ""].picture
        if picture and self.picture(picture) is None:
            return f"The map's picture, {picture}, is missing from the game's folder."
        if self.forecast.revision == self.history.revision:
            return self.forecast.text
        return self.notice or (self.journal.notice if self.journal else "")


def _base_changes(files: tuple[str, ...]) -> list[Change]:
    return [Change(TABLE_FILES.name, "", files or None)]


@_gc_paused()
def read_history(journal: Journal) -> tuple[Header, History]:
    header, records = journal.read()
    rules = ruleset(header.system)
    history = History(rules.parts, _base_changes(header.tables))
    kinds: dict[str, Any] = {part.name: part.kind for part in (*rules.parts, PENDING)}
    for line, record in records:
        if record.n != history.revision + 1:
            raise journal.damaged(line, f"record {history.revision + 1} should come next, not {record.n}")
        try:
            _restore_types(record, kinds)
            history.add(migrations.upgrade_record(record, history) if record.version == 1 else record)
        except (LookupError, msgspec.ValidationError) as error:
            raise journal.damaged(line, f"it does not fit the game so far ({error})") from None
    history.update_state()
    return header, history


def _restore_types(record: Record, kinds: dict[str, Any]) -> None:
    """Turn a record's values from the JSON that was read into what the state holds."""
    for entry in record.entries:
        for change in entry.changes:
            kind = kinds[change.part]
            if change.value is not None:
                change.value = msgspec.convert(change.value, kind)
