"""Reading an untrusted map or picture file, with errors that name the file."""

import base64
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from rmwidgets._core.errors import RulesError

T = TypeVar("T")

MAX_BYTES = 250_000_000
MAX_VALUES = 2_000_000
"""Enough for 600,000 corners of walls."""
NOT_A_MAP = "it is not a Universal VTT map, a saved map, or a PNG, JPEG or WebP picture"


class Unreadable(RulesError):
    """Why a file cannot be read, as a clause. `errors_naming` makes it a sentence that names the file."""


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable as cause:
        raise RulesError(f"Cannot read {path}: {cause}.") from None


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Unreadable("it is not a file" if path.exists() else "there is no such file")
        size = path.stat().st_size
        if size > MAX_BYTES:
            limit = f"the limit is {MAX_BYTES / 1e6:.0f} MB"
            raise Unreadable(f"it is too large, at {size / 1e6:,.0f} MB; {limit}")
        if not size:
            raise Unreadable("it is empty")
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None


def parse_json(data: bytes) -> dict[str, Any]:
    """The JSON object that a file holds."""
    if b"{" not in data[:1000]:
        raise Unreadable(NOT_A_MAP)
    # A parsed value takes some thirty times the room of its text, so count them first.
    if sum(map(data.count, b",[{")) > MAX_VALUES:
        raise Unreadable(f"it holds more than {MAX_VALUES:,} values, which is too many for a map")
    try:
        found = json.loads(data)
    except json.JSONDecodeError as error:
        if not error.doc[:1000].lstrip().startswith("{"):
            raise Unreadable(NOT_A_MAP) from None
        fault = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise Unreadable(f"its JSON is damaged or cut short ({fault})") from None
    except UnicodeDecodeError:
        raise Unreadable(NOT_A_MAP) from None
    except RecursionError:
        raise Unreadable("its JSON is nested too deeply") from None
    except ValueError:
        raise Unreadable("it holds a number with thousands of digits") from None
    if not isinstance(found, dict):
        raise Unreadable(NOT_A_MAP)
    return found


def convert(value: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause, _, where = str(error).replace("`", "").partition(" - at $.")
        raise Unreadable(f"{where or 'something in it'} is wrong ({cause:.200})") from None


def decode_base64(text: str) -> bytes:
    """A picture from base64, with or without padding or the start of a `data:` address."""
    try:
        return base64.b64decode(text.rpartition(",")[2] + "==")
    except ValueError:
        raise Unreadable("its picture is damaged or cut short (it is not base64)") from None
