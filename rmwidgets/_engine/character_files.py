"""Which file each of a game's characters came from, and whether that file is up to date."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec

from rmwidgets._core import past_entries
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._core.validation import plain
from rmwidgets._files.paths import is_within, nearby
from rmwidgets._files.writing import write_whole
from rmwidgets._prep import character_file
from rmwidgets._systems.shared import character_merging
from rmwidgets._systems.shared.characters import rules_for_characters

FileStatus = Literal["saved", "missing", "behind", "differs"]
"""A file is `behind` if it holds an older version, and `differs` if it holds work that was done elsewhere."""

_LIST = "characters.json"


class CharacterFiles:
    """The path of each character's file, listed in the game's folder.

    That folder may be someone else's, so listed paths outside the working directory are ignored.
    """

    def __init__(self, folder: Path | None) -> None:
        self._list = folder / _LIST if folder else None
        self._paths: dict[str, Path] = {}
        self._read: dict[Path, tuple[tuple[int, int], Any]] = {}
        self._compared: dict[str, tuple[Any, Any, FileStatus]] = {}
        self._dirty = False
        if folder and self._list and is_within(self._list, folder):
            with suppress(OSError, ValueError):
                content = self._list.read_bytes() if self._list.is_file() else b"{}"
                listed = msgspec.json.decode(content, type=dict[str, str])
                paths = {name: Path.cwd() / path for name, path in listed.items() if path.endswith(".toml")}
                self._paths = {name: path for name, path in paths.items() if is_within(path, Path.cwd())}

    def note(self, paths: Mapping[str, Path]) -> None:
        self._dirty |= any(self._paths.get(name) != path for name, path in paths.items())
        self._paths |= paths

    def save_list(self) -> None:
        """Write the list if it has changed. It is only a convenience, so a failure is ignored."""
        if self._dirty and self._list:
            with suppress(OSError):
                write_whole(self._list, msgspec.json.encode({k: nearby(v) for k, v in self._paths.items()}))
        self._dirty = False

    def known(self, name: str) -> Path | None:
        return self._paths.get(find(name, self._paths) or "")

    def path(self, name: str) -> Path:
        stem = re.sub(r"\W+", "-", name.lower()).strip("-") or "character"
        return self.known(name) or Path.cwd() / f"{stem}.toml"

    def status(self, rules: Ruleset, state: State, name: str) -> FileStatus:
        """Compare a character with its file. Every click asks, so the file is read only if it changed."""
        path, record = self.path(name), rules.record(state, name)
        try:
            stat = path.stat()
        except OSError:
            return "missing"
        version = stat.st_mtime_ns, stat.st_size
        if path not in self._read or self._read[path][0] != version:
            self._read[path] = version, _read_record(rules, path)
        filed, last = self._read[path][1], self._compared.get(name)
        if not (last and last[0] is filed and last[1] is record):
            unsaved: FileStatus = "behind" if has_held(rules, state, name, filed) else "differs"
            last = self._compared[name] = filed, record, "saved" if filed == record else unsaved
        return last[2]


def _read_record(rules: Ruleset, path: Path) -> Any:
    with suppress(RulesError):
        saved = character_file.read(path)
        return rules_for_characters(rules).read(
            saved.name, rules_for_characters(rules).with_files(saved.fields)
        )
    return None


def has_held(rules: Ruleset, state: State, name: str, record: Any) -> bool:
    """Whether a game has had this version of a character, or been given it."""
    if record is None:
        return False
    given = [fields for _, fields in character_merging.given(state, name)]
    held = [each.value for each in past_entries.versions(state, rules_for_characters(rules).part, name)]
    return record in held or plain(record) in given
