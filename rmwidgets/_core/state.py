"""A game's state: a few named parts, each a small table of immutable values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Part(Generic[T]):
    """One kind of thing that the state holds by key, such as wounds by combatant.

    A part that `travels` stays with the party from one encounter to the next. One that is `personal`
    is keyed by combatant; any other that travels belongs to the whole game. The game can list
    every value that a `remembered` part has had. If only a few actions read a part, `read_by` names them,
    so that an amendment need not play the others again.
    """

    name: str
    kind: type[T]
    default: T | None = None
    travels: bool = False
    personal: bool = True
    remembered: bool = False
    read_by: tuple[str, ...] = ()


ANY_PART = "*"
SWITCHES = Part("switch", bool, travels=True, personal=False)


class Change(Struct, array_like=True):
    """The final value of one key. None removes it."""

    part: str
    key: str
    value: Any


class State:
    """Read with `state[PART, key]`. Only a draft is ever written to by a rule."""

    def __init__(self, parts: Mapping[str, dict[str, Any]] | None = None) -> None:
        self._parts = dict(parts or {})
        self._before: dict[tuple[str, str], Any] = {}
        self._own: set[str] = set()
        self.switches = self.all(SWITCHES)
        # What `caching.cached` keeps, what to drop of it when each part is written, and the views by name.
        self.cache: dict[object, Any] = {}
        self.cached_from: dict[str, list[object]] = {}
        self.views: dict[str, dict[type, Any]] = {}

    def __getitem__(self, at: tuple[Part[T], str]) -> T:
        part, key = at
        value: T | None = self._parts.get(part.name, _NOTHING).get(key, part.default)
        if value is None:
            raise KeyError(f"{part.name}/{key}")
        return value

    def all(self, part: Part[T]) -> Mapping[str, T]:
        return self._parts.get(part.name, _NOTHING)

    def put(self, part: Part[T], key: str, value: T | None) -> None:
        self.write(part.name, key, None if value == part.default else value)

    def update(self, part: Part[T], key: str, **fields: object) -> None:
        struct: Any = self[part, key]
        self.put(part, key, msgspec.structs.replace(struct, **fields))

    def write(self, part: str, key: str, value: object) -> None:
        if part not in self._own:
            self._parts[part] = dict(self._parts.get(part, ()))
            self._own.add(part)
        values = self._parts[part]
        self._before.setdefault((part, key), values.get(key))
        if value is None:
            values.pop(key, None)
        else:
            values[key] = value
        for written in (part, ANY_PART):
            if written in self.cached_from:
                for stale in self.cached_from.pop(written):
                    self.cache.pop(stale, None)
        if part == SWITCHES.name:
            self.switches = values
            for view in chain.from_iterable(each.values() for each in self.views.values()):
                view.follow(part, value)
        elif key in self.views:
            for view in self.views[key].values():
                view.follow(part, value)

    def apply(self, changes: Iterable[Change]) -> None:
        for change in changes:
            self.write(change.part, change.key, change.value)

    def draft(self) -> "State":
        """A copy to work on. It shares each part until it writes to it."""
        self._own = set()
        return State(self._parts)

    def changes(self) -> list[Change]:
        """What this draft has changed."""
        now = ((part, key, self._parts[part].get(key), old) for (part, key), old in self._before.items())
        return [Change(part, key, value) for part, key, value, old in now if value != old]

    def earlier(self, part: Part[T], key: str) -> T | None:
        """What a key held when this draft was made."""
        value: T | None = self._before.get((part.name, key), self.all(part).get(key))
        return value

    def reversal(self, changes: Iterable[Change]) -> list[Change]:
        """The changes that would take these back, were they applied now."""
        return [Change(c.part, c.key, self._parts.get(c.part, _NOTHING).get(c.key)) for c in changes]


_NOTHING: Mapping[str, Any] = {}
