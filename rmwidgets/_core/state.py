"""A game's state: a few named parts, each a small table of immutable values."""

from collections.abc import Callable, Iterable, Mapping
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
        self._derived: dict[object, Any] = {}
        self._drawn: dict[str, dict[object, Any]] = {}
        self.switches = self.all(SWITCHES)
        self.lenses: dict[str, dict[type, Any]] = {}

    def __getitem__(self, at: tuple[Part[T], str]) -> T:
        part, key = at
        value: T | None = self._parts.get(part.name, _NOTHING).get(key, part.default)
        if value is None:
            raise KeyError(f"{part.name}/{key}")
        return value

    def all(self, part: Part[T]) -> Mapping[str, T]:
        return self._parts.get(part.name, _NOTHING)

    def derived(self, work_out: Callable[["State"], T]) -> T:
        """A value that follows from the state alone, kept until something is written."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        value: T = self._derived[work_out]
        return value

    def drawn_from(self, part: Part[Any], work_out: Callable[["State"], T]) -> T:
        """A value that follows from one part alone, kept until that part is written."""
        try:
            value: T = self._drawn[part.name][work_out]
        except KeyError:
            value = self._drawn.setdefault(part.name, {})[work_out] = work_out(self)
        return value

    def put(self, part: Part[T], key: str, value: T | None) -> None:
        self.write(part.name, key, None if value == part.default else value)

    def update(self, part: Part[T], key: str, **fields: object) -> None:
        struct: Any = self[part, key]
        self.put(part, key, msgspec.structs.replace(struct, **fields))

    def write(self, part: str, key: str, value: object) -> None:
        if part not in self._own:
            self._parts[part] = dict(self._parts.get(part, ()))
            self._own.add(part)
        self._derived = {}
        values = self._parts[part]
        self._before.setdefault((part, key), values.get(key))
        if value is None:
            values.pop(key, None)
        else:
            values[key] = value
        if part in self._drawn:
            del self._drawn[part]
        if part == SWITCHES.name:
            self.switches = values
            for lens in chain.from_iterable(each.values() for each in self.lenses.values()):
                lens.follow(part, value)
        elif key in self.lenses:
            for lens in self.lenses[key].values():
                lens.follow(part, value)

    def apply(self, changes: Iterable[Change]) -> None:
        for change in changes:
            self.write(change.part, change.key, change.value)

    def draft(self) -> "State":
        """A copy to work on. It shares each part until it writes to it."""
        self._own = set()
        draft = State(self._parts)
        draft._derived = self._derived
        return draft

    def changes(self) -> list[Change]:
        """What this draft has changed."""
        now = ((part, key, self._parts[part].get(key), old) for (part, key), old in self._before.items())
        return [Change(part, key, value) for part, key, value, old in now if value != old]

    def reversal(self, changes: Iterable[Change]) -> list[Change]:
        """The changes that would take these back, were they applied now."""
        return [Change(c.part, c.key, self._parts.get(c.part, _NOTHING).get(c.key)) for c in changes]


_NOTHING: Mapping[str, Any] = {}
