"""Running commands: lock, decide, append, swap the state, tell the widgets."""

import gc
import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from rmwidgets._core.board import BOARD, Board, stamp
from rmwidgets._core.errors import RulesError
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.scene import TABLE_FILES
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode
from rmwidgets._game.history import History
from rmwidgets._game.journal import Journal, stored_names
from rmwidgets._game.records import PENDING, VERSION, Command, Header, Origin, Record
from rmwidgets._game.referee import Referee
from rmwidgets._game.rerun import Pause
from rmwidgets._systems.catalog import ruleset
from rmwidgets._tables.tables import Tables
from rmwidgets._views.snapshot import Snapshot

RECENT = 5
REMEMBERED = 40
"""How far back the players' screen looks for the last critical."""
_MANY_OBJECTS = 10_000


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Opening makes no garbage, and looking for some again and again takes longer than all the rest."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            # One search now, or it would fall on one of the first clicks.
            if gc.get_count()[0] > _MANY_OBJECTS:
                gc.collect()
            gc.enable()


class Engine:
    """A game without its public face. Hold `lock` to read it or to change it.

    The system, seed and tables are those of a new game. A saved one has its own.
    """

    def __init__(self, folder: Path | None, system: str, seed: object, tables: Tables) -> None:
        files = stored_names(tables._files)
        self.lock = threading.RLock()
        self.watchers: list[Callable[[], None]] = []
        self.pause = Pause()
        self.journal: Journal | None = None
        self.history = History(files)
        self.rules: Ruleset = ruleset(system)
        self.seed = secrets.token_hex(8) if seed is None else str(seed)
        self.trouble = ""
        # The players' window finds its game again by this, after a reload or a restart.
        self.channel = stamp(str(folder)) if folder else secrets.token_hex(10)
        self._tables = {files: tables}
        self._pictures: dict[str, bytes] = {}
        self._snapshot: Snapshot | None = None
        if folder:
            self.open(folder)

    def open(self, folder: Path) -> None:
        """Take the folder, or take it again. A game with anything in it opens paused."""
        if self.journal:
            self.journal.close()
        journal = Journal(folder)
        try:
            if not journal.path.exists():
                self._create(journal)
            self._replay(journal)
        except BaseException:
            journal.close()
            raise
        self.journal = journal
        self.pause = Pause(paused=self.history.revision > 0 or bool(journal.read_only))
        self.changed()

    def _create(self, journal: Journal) -> None:
        journal.store(self.tables(self.state)._files)
        files = self.state[TABLE_FILES, ""]
        journal.create(Header("rmwidgets game", VERSION, self.rules.name, self.seed, files))

    @_without_collecting()
    def _replay(self, journal: Journal) -> None:
        header, records = journal.read()
        rules, history = ruleset(header.system), History(header.tables)
        kinds: dict[str, Any] = {part.name: part.kind for part in (*rules.parts, PENDING)}
        for line, record in records:
            if record.n != history.revision + 1:
                raise journal.damaged(line, f"record {history.revision + 1} should come next, not {record.n}")
            try:
                _restore_types(record, kinds)
                history.apply(record)
            except (LookupError, msgspec.ValidationError) as error:
                raise journal.damaged(line, f"it does not fit the game so far ({error})") from None
        journal.mend()
        self.rules, self.seed, self.history = rules, header.seed, history

    @property
    def read_only(self) -> str:
        """Why the game cannot be changed, if it cannot."""
        return self.journal.read_only if self.journal else ""

    @property
    def state(self) -> State:
        return self.history.state

    def tables(self, state: State) -> Tables:
        files = state[TABLE_FILES, ""]
        if files not in self._tables:
            if self.journal is None:
                raise RulesError("This game has never had those tables.")
            self._tables[files] = Tables(*map(self.journal.stored, files))
        return self._tables[files]

    def keep(self, tables: Tables) -> tuple[str, ...]:
        """Copy the GM's files into the game, and return the names that they have there."""
        files = stored_names(tables._files)
        if self.journal:
            self.journal.store(tables._files)
        self._tables[files] = tables
        return files

    def bring(self, name: str, picture: bytes | None) -> None:
        """Have a map's picture at hand. It is copied into the game by the command that uses it."""
        if picture:
            self._pictures[name] = picture

    def picture(self, name: str) -> bytes | None:
        """A game whose picture has gone missing plays on without it."""
        if name and name not in self._pictures and self.journal:
            with suppress(RulesError):
                self._pictures[name] = self.journal.stored(name).read_bytes()
        return self._pictures.get(name)

    def _store_pictures(self, journal: Journal, record: Record) -> None:
        for change in (change for entry in record.entries for change in entry.changes):
            if isinstance(change.value, Board) and change.value.picture in self._pictures:
                journal.store_as(change.value.picture, self._pictures[change.value.picture])

    def referee(self) -> Referee:
        return Referee(self.rules, self.history, lambda state: self.tables(state)._library, self.seed)

    def submit(self, command: Command, mode: Mode, origin: Origin | None = None) -> Record:
        with self.lock:
            record = replace(self.referee().decide(command, mode), origin=origin)
            try:
                if self.journal:
                    self._store_pictures(self.journal, record)
                    self.journal.append(record)
                self.history.apply(record)
            except KeyboardInterrupt:
                # It may have come between the file and the memory, and the file is the game.
                if self.journal:
                    self._replay(self.journal)
                self.changed()
                raise
            self.changed()
            return record

    def begin_with(self, command: Command) -> None:
        """Set up a game in memory, in a way that cannot be undone."""
        for entry in self.referee().decide(command, Mode.CELL).entries:
            self.state.apply(entry.changes)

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
            self.pause.lift()
            self.changed()

    def snapshot(self) -> Snapshot:
        """The game as the widgets need it, worked out once for all of them and good until it changes."""
        if self._snapshot is None:
            history, journal = self.history, self.journal
            undo, redo = history.next_undo(), history.next_redo()
            latest = history.last.told if history.last else None
            recent = [(e.number, e.request, e.card) for e in history.recent(REMEMBERED) if e.card]
            self._snapshot = Snapshot(
                rules=self.rules,
                state=self.state,
                tables=self.tables(self.state)._library,
                revision=history.revision,
                prompt=self.referee().prompt(),
                latest=latest or (recent[0][2] if recent else None),
                recent=recent[:RECENT],
                cards=[card for _, _, card in recent],
                channel=self.channel,
                undo=undo[0].summary if undo else "",
                redo=redo[0].summary if redo else "",
                paused=self.pause.paused,
                saved=journal is not None,
                read_only=self.read_only,
                notice=self._notice(),
            )
        return self._snapshot

    def _notice(self) -> str:
        picture = self.state[BOARD, ""].picture
        if picture and self.picture(picture) is None:
            return f"The map's picture, {picture}, is missing from the game's folder."
        return self.trouble or (self.journal.notice if self.journal else "")


def _restore_types(record: Record, kinds: dict[str, Any]) -> None:
    """Turn a record's values from the JSON that was read into what the state holds."""
    for entry in record.entries:
        for change in entry.changes:
            if change.value is not None:
                change.value = msgspec.convert(change.value, kinds[change.part])
