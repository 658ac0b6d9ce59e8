"""Naming a file, and writing one safely."""

import os
from contextlib import suppress
from pathlib import Path

from rmwidgets._core.errors import RulesError


def write_whole(path: Path, content: bytes) -> None:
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
    # The new name must outlast a power cut too. Windows cannot sync a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def path_of(path: object) -> Path:
    if isinstance(path, str | os.PathLike) and "\0" not in str(path):
        with suppress(RuntimeError, TypeError):
            return Path(path).expanduser()
    raise RulesError(f"A file is given by its path, and {path!r:.60} cannot name one.")
