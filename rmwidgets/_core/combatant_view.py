"""A live view of one combatant in a state, which remembers what it has worked out."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from rmwidgets._core.state import SWITCHES, Part, State

T = TypeVar("T")


class CombatantView:
    """It follows changes, and makes them. A state has one of each kind for each name."""

    state: State
    name: str

    FOLLOWS: ClassVar[dict[str, Part[Any]]] = {}
    """Attributes that always hold the combatant's value in a part."""
    _upkeep: ClassVar[dict[str, tuple[str, Any, tuple[str, ...]]]]
    """For each part: the attribute that follows it, its default, and what must be worked out again."""

    def __new__(cls, state: State, name: str) -> Self:
        try:
            known: Self = state.lenses[name][cls]
        except KeyError:
            known = state.lenses.setdefault(name, {})[cls] = super().__new__(cls)
            known.state, known.name = state, name
            for attribute, part in cls.FOLLOWS.items():
                setattr(known, attribute, state.all(part).get(name, part.default))
        return known

    def __init_subclass__(cls) -> None:
        values = {name: each for kind in reversed(cls.__mro__) for name, each in vars(kind).items()}
        memory = {name: each.parts for name, each in values.items() if isinstance(each, _Cached)}
        cls._upkeep = {SWITCHES.name: ("", None, tuple(memory))}
        for attribute, part in cls.FOLLOWS.items():
            stale = tuple(name for name, parts in memory.items() if not parts or part.name in parts)
            cls._upkeep[part.name] = attribute, part.default, stale

    def follow(self, part: str, value: object) -> None:
        if part in self._upkeep:
            attribute, default, stale = self._upkeep[part]
            memory = self.__dict__
            if attribute:
                memory[attribute] = default if value is None else value
            for name in stale:
                if name in memory:
                    del memory[name]


class _Cached(Generic[T]):
    def __init__(self, work_out: Callable[[Any], T], parts: tuple[str, ...]) -> None:
        self.work_out, self.parts, self.name = work_out, parts, work_out.__name__

    @overload
    def __get__(self, lens: None, kind: object = None) -> Self: ...
    @overload
    def __get__(self, lens: CombatantView, kind: object = None) -> T: ...
    def __get__(self, lens: CombatantView | None, kind: object = None) -> T | Self:
        if lens is None:
            return self
        value = lens.__dict__[self.name] = self.work_out(lens)
        return value


def cached(*parts: Part[Any]) -> Callable[[Callable[[Any], T]], _Cached[T]]:
    """A property that is kept until a switch changes, or its combatant does in one of these parts.

    With no parts named, it is any that the lens follows.
    """
    return lambda work_out: _Cached(work_out, tuple(part.name for part in parts))
