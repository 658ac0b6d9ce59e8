"""A game's folder: the journal, its lock, and copies of the GM's tables."""

import codecs
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from rmwidgets._core.errors import RulesError, SaveError
from rmwidgets._engine.records import HEADER_VERSION, VERSION, Header, Record
from rmwidgets._files.paths import is_within, nearby
from rmwidgets._files.writing import digest, write_whole

T = TypeVar("T", Header, Record)
Files = Sequence[tuple[str, bytes]]
"""The names and contents of a GM's tables."""

JOURNAL = "journal.jsonl"
_CHECKSUM = b',"crc":"%08x"}'
_CHECKSUM_LENGTH = len(_CHECKSUM % 0)


class _Versioned(Struct):
    version: int = 1
    kind: object = None


class DamagedJournal(RulesError):
    """A line of the journal cannot be read. The lines before `line` are sound."""

    line = 1


def _encode_line(value: Struct) -> bytes:
    """A line of JSON whose last field is the checksum of what comes before it."""
    body = msgspec.json.encode(value)[:-1]
    return body + _CHECKSUM % zlib.crc32(body) + b"\n"


def stored_names(files: Files) -> tuple[str, ...]:
    """Where in a game's folder each file goes. Two versions of one file never share a place."""
    return tuple(f"tables/{digest(content)}/{name}" for name, content in files)


class Journal:
    """A game's file of records. Only the first process to open it can write; others get `read_only`."""

    def __init__(self, folder: Path, *, to_read: bool = False) -> None:
        self.folder = folder
        self.path = self._checked_path(JOURNAL)
        self.read_only = ""
        self.notice = ""
        self._size = 0
        self._torn = b""
        self._last_line = 0
        self._line_ended = True
        self._owner = os.getpid()
        self._lock = FileLock(self._checked_path("journal.lock"), thread_local=False)
        if to_read:
            self.read_only = "It was opened only to be read."
            return
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except FileExistsError:
            raise RulesError(f"{folder} is a file. A game is a folder.") from None
        except Timeout:
            self.read_only = (
                "Another kernel or program has this game open. Shut that down, then open it again."
            )
        except OSError as error:
            self.read_only = f"Its folder cannot be written to ({error.strerror})."
        if self.read_only and not os.path.lexists(self.path):
            raise SaveError(f"Cannot start a game in {folder}. {self.read_only}")

    def _checked_path(self, name: str) -> Path:
        """The path of a file in the folder. Links out and pipes are refused: the folder may be anyone's."""
        path = self.folder / name
        if os.path.lexists(self.folder) and not is_within(path, self.folder):
            raise SaveError(
                f"{path} leads out of the game's folder, by a link. Put a copy in the link's place."
            )
        if os.path.exists(path) and not path.is_file():  # noqa: PTH110  It never raises.
            raise SaveError(f"{path} should be a file.")
        return path

    def close(self) -> None:
        self._lock.release()
        self.read_only = "It has been closed. Open it again with Game(path)."

    def intact(self) -> bool:
        """Whether the file is still as this process left it."""
        return self.path.is_file() and self.path.stat().st_size == self._size

    def create(self, header: Header) -> None:
        with self._saving():
            write_whole(self.path, _encode_line(header))

    def read(self) -> tuple[Header, Iterator[tuple[int, Record]]]:
        """The header, and each record with its line number. A torn last line is left for `repair`."""
        try:
            content = self.path.read_bytes()
        except OSError as error:
            raise RulesError(f"Cannot read {self.path}: {error.strerror}.") from None
        lines = content.removeprefix(codecs.BOM_UTF8).rstrip().split(b"\n")
        self._size, self._last_line, self._line_ended = len(content), len(lines), content.endswith(b"\n")
        self._torn = b""
        if len(lines) > 1 and not _is_json(lines[-1]):
            self._torn = content[content.rindex(lines.pop()) :]
        numbered = [(number, line) for number, line in enumerate(lines[1:], 2) if line.strip()]
        header = self._decode(1, lines[0], Header)
        return header, ((number, self._decode(number, line, Record)) for number, line in numbered)

    def _decode(self, number: int, line: bytes, kind: type[T]) -> T:
        line = line.rstrip()
        try:
            value = msgspec.json.decode(line, type=kind)
        except (ValueError, RecursionError) as error:
            self._check_version(number, *_declared_version(line))
            raise self.damaged(number, str(error) if line else "it is empty") from None
        self._check_version(number, value.version, kind)
        if not line.endswith(_CHECKSUM % zlib.crc32(line[:-_CHECKSUM_LENGTH])):
            raise self.damaged(number, "it does not match its checksum")
        return value

    def _check_version(self, line: int, version: int, kind: type) -> None:
        if version > (HEADER_VERSION if kind is Header else VERSION):
            raise RulesError(
                f"{self.path}, line {line}: saved by a newer rmwidgets (format {version}). "
                "Upgrade to open it."
            ) from None

    def damaged(self, line: int, cause: str) -> DamagedJournal:
        advice = "Restore it from a backup"
        if line > 1:
            advice = f"rm.Game.recover({nearby(self.folder)!r}) opens a copy of the game as far as that line"
        error = DamagedJournal(
            f"{self.path}, line {line} is damaged: {cause}. The file has not been touched. {advice}."
        )
        error.line = line
        return error

    def repair(self) -> None:
        """Set aside a torn last line, or end an unended one. Call it only once every record is read."""
        if self.read_only:
            return
        if self._torn:
            self._set_aside_torn_line()
        elif not self._line_ended:
            self._append(b"\n")

    def _set_aside_torn_line(self) -> None:
        aside = next(path for n in count(1) if not os.path.lexists(path := self.folder / f"journal.torn-{n}"))
        with self._saving():
            write_whole(aside, self._torn)
            os.truncate(self.path, self._size - len(self._torn))
        self._size -= len(self._torn)
        self.notice = (
            f"Line {self._last_line} of the journal was torn, as by a crash in mid-write. "
            f"It is set aside in {aside.name}."
        )

    def append(self, record: Record) -> None:
        if self.read_only:
            raise SaveError(f"This game is read-only. {self.read_only}")
        if os.getpid() != self._owner:
            raise SaveError("This game is read-only. It belongs to the parent process.")
        if not self.intact():
            raise SaveError(f"{self.path} was changed or removed by something else. Open the game again.")
        self._append(_encode_line(record))

    def _append(self, line: bytes) -> None:
        with self._saving(), self.path.open("ab", buffering=0) as file:
            try:
                written = 0
                while written < len(line):
                    written += os.write(file.fileno(), line[written:])
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(self._size)
                raise
        self._size += len(line)

    def store(self, files: Files) -> None:
        for name, (_, content) in zip(stored_names(files), files, strict=True):
            self.store_as(name, content)

    def store_as(self, name: str, content: bytes) -> None:
        path = self._checked_path(name)
        if not (path.exists() or self.read_only):
            with self._saving():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, content)

    def stored_path(self, name: str) -> Path:
        path = self.folder / name
        if not (is_within(path, self.folder) and path.is_file()):
            raise RulesError(
                f"{name} is missing from {self.folder}. Put it back, or open the game with its tables again."
            )
        return path

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SaveError(
                f"Cannot save to {self.folder}: {error.strerror or error}. Nothing has changed."
            ) from error


def _declared_version(line: bytes) -> tuple[int, type]:
    """The format that a line claims to be in, and whether it is a header or a record."""
    try:
        claim = msgspec.json.decode(line, type=_Versioned)
    except (ValueError, RecursionError):
        return 1, Record
    return claim.version, Header if claim.kind is None else Record


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line, type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True
