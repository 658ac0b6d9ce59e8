"""Checking and displaying the paths of files."""

import os
from contextlib import suppress
from pathlib import Path

from rmwidgets._core.errors import RulesError
from rmwidgets._core.validation import shown

_LONGEST_NAME = 255
_LONGEST_PATH = 4000


def is_within(path: Path, folder: Path) -> bool:
    """Whether a path stays inside a folder, with `..` and links followed."""
    try:
        return path.resolve().is_relative_to(folder.resolve())
    except (OSError, RuntimeError, ValueError):
        return False


def nearby(path: Path) -> str:
    """A path for messages: relative to the working folder if it is inside it."""
    return path.relative_to(Path.cwd()).as_posix() if path.is_relative_to(Path.cwd()) else str(path)


def path_of(path: object) -> Path:
    """Check a path that the GM gave, and expand its `~`."""
    if isinstance(path, str | os.PathLike) and "\0" not in str(path):
        with suppress(RuntimeError, TypeError):
            file = Path(path).expanduser()
            # With too long a name, even asking whether the file exists would raise.
            sizes = [len(part.encode(errors="replace")) for part in file.parts]
            if max(sizes, default=0) > _LONGEST_NAME or sum(sizes) + len(sizes) > _LONGEST_PATH:
                raise RulesError(f"{str(file)[:60]}…: This is too long to be a file's name.")
            return file
    raise RulesError(f"A file is given by its path, and {shown(path)} cannot name one.")
