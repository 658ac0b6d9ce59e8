"""The differences between two versions of a sheet, and laying them over a third."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from rmwidgets._core.validation import plain


class Edit(Struct, frozen=True):
    """One value that changed. None stands for one that is absent. This is stored, in prep."""

    path: tuple[str, ...]
    was: Any = None
    now: Any = None

    @property
    def label(self) -> str:
        return " ".join(self.path).replace("_", " ")

    def __str__(self) -> str:
        if (self.was, self.now) in ((None, {}), ({}, None)):
            return f"{self.label} {'removed' if self.now is None else 'added'}"
        return f"{self.label} {shown(self.was)} → {shown(self.now)}"


class Merged(NamedTuple):
    """An edit is `disputed` if the value that it would change has become something else."""

    fields: dict[str, Any]
    made: list[Edit]
    disputed: list[Edit]


def in_full(struct: Any) -> dict[str, Any]:
    """A struct's fields, those at their defaults included."""
    fields: dict[str, Any] = plain(msgspec.structs.asdict(struct))
    return fields


def between(
    before: Mapping[str, Any], after: Mapping[str, Any], path: tuple[str, ...] = ()
) -> Iterator[Edit]:
    for key in dict.fromkeys([*before, *after]):
        was, now = before.get(key), after.get(key)
        if was == now:
            continue
        if isinstance(was, dict) and isinstance(now, dict):
            yield from between(was, now, (*path, key))
        else:
            yield Edit((*path, key), was, now)


def merged(fields: Mapping[str, Any], edits: Iterable[Edit]) -> Merged:
    result = Merged(copy.deepcopy(dict(fields)), [], [])
    for edit in edits:
        _make(result, edit)
    return result


def _make(result: Merged, edit: Edit) -> None:
    holder: Any = result.fields
    for key in edit.path[:-1]:
        holder = holder.get(key) if isinstance(holder, dict) else None
    if not (edit.path and isinstance(holder, dict)):
        result.disputed.append(edit)
        return
    key = edit.path[-1]
    there = holder.get(key)
    if there == edit.now:
        return
    if edit.was is None and isinstance(there, dict) and isinstance(edit.now, dict):
        for inner, value in edit.now.items():
            _make(result, Edit((*edit.path, inner), None, value))
    elif there != edit.was:
        result.disputed.append(edit)
    elif edit.now is None:
        del holder[key]
        result.made.append(edit)
    else:
        holder[key] = copy.deepcopy(edit.now)
        result.made.append(edit)


def shown(value: object) -> str:
    if isinstance(value, dict) and value:
        return f"({', '.join(f'{key} {shown(each)}' for key, each in value.items())})"
    if isinstance(value, list) and value:
        return f"({', '.join(map(shown, value))})"
    return "none" if value in (None, "", {}, []) else str(value)
