"""Copying a damaged game as far as its journal is sound."""

import os
from pathlib import Path

from rmwidgets._core.errors import SaveError
from rmwidgets._engine import engine
from rmwidgets._engine.journal import JOURNAL, DamagedJournal, Journal
from rmwidgets._files.paths import is_within
from rmwidgets._files.writing import write_whole


def sound_copy(folder: Path) -> Path:
    """The folder of a game that opens: this one if it is whole, or else a copy beside it."""
    journal = Journal(folder, to_read=True)
    try:
        engine.read_history(journal)
    except DamagedJournal as damage:
        if damage.line == 1:
            raise
        sound = damage.line - 1
    else:
        return folder
    copy = folder.with_name(f"{folder.name}-to-line-{sound}")
    if (copy / JOURNAL).exists():
        return copy
    try:
        copy.mkdir(exist_ok=True)
        for parent, _, names in (each for kind in ("maps", "tables") for each in os.walk(folder / kind)):
            for file in (Path(parent, name) for name in names):
                if file.is_file() and is_within(file, folder):
                    target = copy / file.relative_to(folder)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    write_whole(target, file.read_bytes())
        # Last, so that a copy with a journal is a whole one.
        write_whole(copy / JOURNAL, b"\n".join([*journal.path.read_bytes().split(b"\n")[:sound], b""]))
    except OSError as error:
        raise SaveError(f"Cannot copy the game to {copy}: {error.strerror}.") from None
    return copy
