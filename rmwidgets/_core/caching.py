"""Caching what follows from a game's state. A pure function of hashable values uses `functools` instead."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rmwidgets._core.state import ANY_PART, Part, State

K = TypeVar("K")
T = TypeVar("T")


class Cached(Generic[T]):
    """A function of a `State`, or a property of a `CombatantView`. See `cached`."""

    def __init__(self, compute: Callable[[Any], T], parts: tuple[str, ...]) -> None:
        self.compute, self.parts, self.name = compute, parts, compute.__name__

    def __call__(self, state: State) -> T:
        try:
            value: T = state.cache[self]
        except KeyError:
            value = state.cache[self] = self.compute(state)
            for part in self.parts or (ANY_PART,):
                state.cached_from.setdefault(part, []).append(self)
        return value

    def __get__(self, view: object, kind: object = None) -> T:
        if view is None:
            return self  # type: ignore[return-value]
        # From now on the attribute hides this descriptor, until the view deletes it.
        value = view.__dict__[self.name] = self.compute(view)
        return value


def cached(*parts: Part[Any]) -> Callable[[Callable[[Any], T]], Cached[T]]:
    """Keep a value until one of these parts is written, or any part if none is named.

    On a `CombatantView` it makes a property, which only that combatant's values and the switches affect.
    """
    return lambda compute: Cached(compute, tuple(part.name for part in parts))


class Lazy(dict[K, T]):
    """It works out each value when that is first looked up."""

    def __init__(self, compute: Callable[[K], T]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> T:
        return self.setdefault(key, self._compute(key))


@dataclass(frozen=True, slots=True)
class Keyed(Generic[T]):
    """Lets `lru_cache` take a value that cannot be hashed, under a key that stands for it."""

    key: Hashable
    value: T = field(compare=False)


def by_identity(*values: Any) -> Keyed[Any]:
    """For values that never change. The cache holds on to them, so their ids are not used again."""
    return Keyed(tuple(map(id, values)), values)
