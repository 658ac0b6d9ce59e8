"""A character as a TOML file, which a person can read and edit."""

import re
import tomllib
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from msgspec import Struct

from rmwidgets._core.errors import RulesError, SaveError
from rmwidgets._core.names import find
from rmwidgets._core.validation import Name, check
from rmwidgets._files.paths import is_within, path_of
from rmwidgets._files.text import decoded
from rmwidgets._files.writing import write_keeping
from rmwidgets._maps.pictures import rendering

VERSION = 1
MAX_BYTES = 1_000_000
_INLINE_WIDTH = 90
"""A table within a table is written on one line if it fits in this many letters."""
_DEEP_KEY = re.compile(
    r"""(?:^|[\[{,])[ \t]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){30}""",
    re.MULTILINE,
)
"""A key of so many dotted parts. The parser's time and memory grow with the square of their number."""


class Saved(NamedTuple):
    """The contents of a character's file, with `notes` for the GM about anything that was left out."""

    name: str
    system: str
    portrait: str
    fields: dict[str, Any]
    source: str = ""
    notes: tuple[str, ...] = ()


class _Head(Struct):
    """What a file has in every system. `portrait` is a picture's path, or the picture itself."""

    name: Name
    version: int = VERSION
    system: Name = "rmss"
    portrait: str = ""
    source: str = ""


def _read_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise RulesError("there is no such file.")
        if not 0 < path.stat().st_size <= MAX_BYTES:
            raise RulesError(f"a character's file is not empty, and is at most {MAX_BYTES:,} bytes.")
        return decoded(path.read_bytes())
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None
    except OSError as error:
        raise RulesError(f"{path}: {error.strerror}.") from None


def read(path: Path, *, house: str | None = None) -> Saved:
    """Read a file. It may be a player's, so it can name no file outside its folder; the GM's `house` can."""
    text = _read_text(path)
    too_deep = RulesError(f"{path}: this is nested too deeply to be a character.")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise RulesError(f"{path}: this is not TOML: {error}.") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise RulesError(f"{path}: it holds a number with thousands of digits.") from None
    given = {key: fields.pop(key) for key in list(fields) if find(key, _Head.__struct_fields__)}
    head = check({"name": path.stem} | given, _Head, str(path))
    if head.version > VERSION:
        raise RulesError(f"{path} is a version {head.version} character. Update rmwidgets to open it.")
    portrait, notes = head.portrait, []
    if portrait and not portrait.startswith("data:image/"):
        if is_within(path.parent / portrait, path.parent):
            portrait = rendering.portrait(path_of(path.parent / portrait))
        else:
            notes.append(
                f"Its portrait, {portrait:.200}, is outside its folder. To use it, give portrait= to load."
            )
            portrait = ""
    key = find("house", fields) or "house"
    if house is not None:
        fields[key] = house
    elif isinstance(named := fields.get(key), str) and named:
        if named.startswith("~") or not is_within(path.parent / named, path.parent):
            raise RulesError(
                f"{path}: its house rules, {named:.200}, are outside its folder, and were not read. "
                "If they are yours, give them to load as house=."
            )
        fields[key] = str(path.parent / named)
    return Saved(head.name.strip(), head.system, portrait, fields, head.source, tuple(notes))


def saved_at(path: Path, name: str) -> Saved | None:
    """What a save would replace, if anything. Raises if the file holds another character."""
    if not (path.exists() and path.stat().st_size):
        return None
    old = read(path, house="")
    if not find(old.name, [name]):
        raise RulesError(f"{path} holds {old.name}, not {name}. Choose another file.")
    with suppress(RulesError):
        return read(path)
    return old


def write(path: Path, saved: Saved, old: Saved | None) -> Path | None:
    """Write a character, and return the backup of the old file. Its comments and its order are kept."""
    document, portrait = tomlkit.parse(_read_text(path)) if old else tomlkit.document(), saved.portrait
    if old and (old.portrait == portrait or not portrait):
        portrait = document.get(find("portrait", document) or "", "")
    head = {"version": VERSION, "name": saved.name, "system": saved.system, "source": saved.source or None}
    _merge(document, head | saved.fields | ({"portrait": portrait} if portrait else {}), top=True)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return write_keeping(path, tomlkit.dumps(document).encode())
    except OSError as error:
        raise SaveError(f"{path} could not be written: {error.strerror}.") from None


def _merge(table: MutableMapping[str, Any], values: Mapping[str, Any], *, top: bool = False) -> None:
    """Make a TOML table hold these values, touching only those that differ."""
    values = {key: value for key, value in values.items() if value is not None}
    spelled = {key: find(key, table) or key for key in values}
    for key in set(table) - set(spelled.values()):
        del table[key]
    for key, value in values.items():
        old = table.get(spelled[key])
        if isinstance(old, MutableMapping) and isinstance(value, dict):
            _merge(old, value)
        elif old != value:
            # One-line tables are written above the others, so after a long one they would change the order.
            long = top or any(isinstance(each, tomlkit.items.Table) for each in table.values())
            table[spelled[key]] = _item(value, inline=isinstance(table, tomlkit.items.InlineTable), long=long)


def _item(value: Any, *, inline: bool, long: bool) -> Any:
    if not isinstance(value, dict):
        return value
    table = (
        tomlkit.inline_table()
        if inline or (not long and len(str(value)) <= _INLINE_WIDTH)
        else tomlkit.table()
    )
    _merge(table, value)
    return table
