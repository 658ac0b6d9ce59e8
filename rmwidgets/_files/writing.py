"""Writing a file so that it is complete or absent, with a backup of what it replaces."""

import glob
import hashlib
import os
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from rmwidgets._core.errors import RulesError
from rmwidgets._files.paths import is_within

BACKUPS = "backups"


def write_whole(path: Path, content: bytes) -> None:
    """Write a file atomically, so that it appears complete or not at all."""
    # A random name cannot clash with another process's file, or with a link that someone has planted.
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    # The new name must outlast a power cut too. Windows cannot sync a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_keeping(path: Path, content: bytes) -> Path | None:
    """Write a file. If it held something else, back that up and return the backup's path."""
    old = path.read_bytes() if path.exists() else b""
    if old and old == content:
        return None
    backup = _back_up(path, old) if old else None
    write_whole(path, content)
    return backup


def _back_up(path: Path, content: bytes) -> Path:
    """Back up a file's content. Each version is stored once, however often it is replaced."""
    folder, stem, ending = path.parent / BACKUPS, path.stem[:50], f"{digest(content)}{path.suffix}"
    if not is_within(folder, path.parent):
        raise RulesError(f"{folder} is a link to another place, so {path.name} was left alone.")
    folder.mkdir(exist_ok=True)
    backup = next(folder.glob(f"{glob.escape(stem)}.*.{glob.escape(ending)}"), None)
    if backup is None or backup.is_symlink() or backup.read_bytes() != content:
        backup = folder / f"{stem}.{datetime.now():%Y-%m-%d-%H%M%S}.{ending}"
        write_whole(backup, content)
    return backup


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
