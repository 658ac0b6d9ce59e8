"""A live view of one combatant in a state, with properties that can be `cached`."""

from typing import Any, ClassVar, Self

from rmwidgets._core.caching import Cached
from rmwidgets._core.state import SWITCHES, Part, State


class CombatantView:
    """Its attributes change with the state, which has one view of each class for each name."""

    state: State
    name: str

    FOLLOWS: ClassVar[dict[str, Part[Any]]] = {}
    """Attributes that always hold the combatant's value in a part."""
    _upkeep: ClassVar[dict[str, tuple[str, Any, tuple[str, ...]]]]
    """For each part: the attribute that follows it, its default, and what must be worked out again."""

    def __new__(cls, state: State, name: str) -> Self:
        try:
            known: Self = state.views[name][cls]
        except KeyError:
            known = state.views.setdefault(name, {})[cls] = super().__new__(cls)
            known.state, known.name = state, name
            for attribute, part in cls.FOLLOWS.items():
                setattr(known, attribute, state.all(part).get(name, part.default))
        return known

    def __init_subclass__(cls) -> None:
        values = {name: each for kind in reversed(cls.__mro__) for name, each in vars(kind).items()}
        memory = {name: each.parts for name, each in values.items() if isinstance(each, Cached)}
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
