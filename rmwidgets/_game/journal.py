"""A game's folder: the journal, its lock, and copies of the GM's tables."""

import hashlib
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from rmwidgets._core.errors import RulesError, SaveError
from rmwidgets._game.records import VERSION, Header, Record

T = TypeVar("T")

_SEAL = b',"crc":"%08x"}'
_SEAL_LENGTH = len(_SEAL % 0)


class _Versioned(Struct):
    version: int = VERSION


def _sealed(value: Struct) -> bytes:
    """A line of JSON whose last field is the checksum of what comes before it."""
    body = msgspec.json.encode(value)[:-1]
    return body + _SEAL % zlib.crc32(body) + b"\n"


def stored_name(name: str, content: bytes) -> str:
    return f"tables/{hashlib.sha256(content).hexdigest()[:12]}/{name}"


class Journal:
    """The first process to open a folder holds its lock. For any other, `read_only` says why not."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "journal.jsonl"
        self.read_only = ""
        self.notice = ""
        self._size = 0
        self._owner = os.getpid()
        self._lock = FileLock(folder / "journal.lock", thread_local=False)
        if folder.exists() and not folder.is_dir():
            raise RulesError(f"{folder} is a file. A game is a folder.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            self.read_only = (
                "Another kernel or program has this game open. Shut that down, then open it again."
            )
        except OSError as error:
            self.read_only = f"Its folder cannot be written to ({error.strerror})."
        if self.read_only and not self.path.exists():
            raise SaveError(f"Cannot start a game in {folder}. {self.read_only}")

    def close(self) -> None:
        self._lock.release()
        self.read_only = "It has been closed. Open it again with Game(path)."

    def intact(self) -> bool:
        """Whether the file is still as this process left it."""
        return self.path.is_file() and self.path.stat().st_size == self._size

    def create(self, header: Header) -> None:
        with self._saving():
            _write_whole(self.path, _sealed(header))

    def read(self) -> tuple[Header, Iterator[tuple[int, Record]]]:
        """The header, and each record with its line number. Read them all before anything is appended."""
        content = self.path.read_bytes()
        lines = content.split(b"\n")
        return self._decode(1, lines[0], Header), self._records(content, lines)

    def _records(self, content: bytes, lines: list[bytes]) -> Iterator[tuple[int, Record]]:
        last = max(n for n, line in enumerate(lines, 1) if line.strip())
        torn = last > 1 and not _is_json(lines[last - 1])
        for number, line in enumerate(lines[1 : last - torn], 2):
            if line.strip():
                yield number, self._decode(number, line, Record)
        self._size = len(content)
        if self.read_only:
            return
        if torn:
            self._set_aside(last, content[sum(len(line) + 1 for line in lines[: last - 1]) :])
        elif not content.endswith(b"\n"):
            self._append(b"\n")

    def _decode(self, number: int, line: bytes, kind: type[T]) -> T:
        line = line.rstrip()
        body = line[:-_SEAL_LENGTH]
        whole = line.endswith(_SEAL % zlib.crc32(body))
        try:
            value: Any = msgspec.json.decode(line, type=kind if whole else _Versioned)
        except (ValueError, RecursionError) as error:
            value = msgspec.json.decode(line, type=_Versioned) if whole else _Versioned()
            if value.version <= VERSION:
                raise self.damaged(number, str(error)) from None
        if value.version > VERSION:
            raise RulesError(
                f"{self.path}, line {number}: saved by a newer rmwidgets (format {value.version}). Upgrade to open it."
            )
        if not whole:
            raise self.damaged(number, "it does not match its checksum")
        decoded: T = value
        return decoded

    def damaged(self, line: int, cause: str) -> RulesError:
        return RulesError(
            f"{self.path}, line {line} is damaged: {cause}. The file has not been touched. "
            f"Restore it from a backup, or keep a copy and delete everything from line {line} on."
        )

    def _set_aside(self, number: int, tail: bytes) -> None:
        aside = next(path for n in count(1) if not (path := self.folder / f"journal.torn-{n}").exists())
        with self._saving():
            _write_whole(aside, tail)
            os.truncate(self.path, self._size - len(tail))
        self._size -= len(tail)
        self.notice = f"Line {number} of the journal was torn, as by a crash in mid-write. It is set aside in {aside.name}."

    def append(self, record: Record) -> None:
        if self.read_only or os.getpid() != self._owner:
            raise SaveError(
                f"This game is read-only. {self.read_only or 'It belongs to the parent process.'}"
            )
        if not self.intact():
            raise SaveError(f"{self.path} was changed or removed by something else. Open the game again.")
        self._append(_sealed(record))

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

    def store(self, files: Iterable[tuple[str, bytes]]) -> None:
        for name, content in files:
            path = self.folder / stored_name(name, content)
            if not (path.exists() or self.read_only):
                with self._saving():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    _write_whole(path, content)

    def stored(self, name: str) -> Path:
        path = (self.folder / name).resolve()
        if not (path.is_relative_to(self.folder) and path.is_file()):
            raise RulesError(f"{name} is missing from {self.folder}. Copy a game's whole folder to move it.")
        return path

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SaveError(
                f"Cannot save to {self.folder}: {error.strerror or error}. Nothing has changed."
            ) from error


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line, type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True


def _write_whole(path: Path, content: bytes) -> None:
    """The file appears complete or not at all."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
