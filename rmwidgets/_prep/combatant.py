"""A stat line."""

import copy
import os
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

import msgspec
from msgspec import Struct

from rmwidgets._core.checking import Name, check, plain
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import fold
from rmwidgets._core.scene import MAX_COMBATANTS, Recruit
from rmwidgets._core.steps import arguments
from rmwidgets._maps import pictures
from rmwidgets._prep.maps import path_of
from rmwidgets._systems.catalog import ruleset
from rmwidgets._views import static

Place = str | tuple[int, int]


class _Named(Struct):
    name: Name


def checked_name(name: object, about: str) -> str:
    checked = check({"name": name}, _Named, about).name.strip()
    if not fold(checked):
        raise RulesError(f"{about}: a name needs more than hyphens and underscores.")
    return checked


class Combatant:
    """Anyone who can fight. `orc * 6` gives Orc 1 to Orc 6.

    Args:
        name: Shown as typed.
        system: Whose numbers follow: "rmss" or "runequest".
        portrait: A picture for its token.
        **numbers: For RMSS, `hits`, and any of `level`, `at`, `db`, `shield`, `attacks`, `size` and the
            others in docs/combatants.md. They can be read back as attributes.

    Example:
        >>> orc = Combatant("Orc", level=3, hits=60, at=9, db=10, shield=20, attacks={"scimitar": 60})
        >>> [each.name for each in orc * 2]
        ['Orc 1', 'Orc 2']
    """

    __module__ = "rmwidgets"
    __slots__ = ("_line", "_name", "_number", "_picture", "_system")

    def __init__(
        self,
        name: str,
        *,
        system: str = "rmss",
        portrait: str | os.PathLike[str] | None = None,
        **numbers: Any,
    ) -> None:
        rules = ruleset(system)
        self._name = checked_name(name, "Combatant")
        self._system = rules.name
        self._line = rules.validate(self._name, numbers)
        self._picture = "" if portrait is None else pictures.portrait(path_of(portrait))
        self._number = 0

    @property
    def name(self) -> str:
        return f"{self._name} {self._number}" if self._number else self._name

    @property
    def _sheet(self) -> Any:
        return self._line

    @property
    def _portrait(self) -> str:
        return self._picture

    @property
    def _record(self) -> dict[str, Any] | None:
        """Only a full character has one."""
        return None

    def __getattr__(self, number: str) -> Any:
        if number.startswith("_") or number not in self._sheet.__struct_fields__:
            raise AttributeError(f"A combatant has no {number!r}.")
        return plain(getattr(self._sheet, number))

    def __mul__(self, count: int) -> tuple["Combatant", ...]:
        if not (isinstance(count, Integral) and 1 <= count <= MAX_COMBATANTS):
            raise RulesError(f"Multiply {self.name} by a whole number from 1 to {MAX_COMBATANTS}.")
        band = tuple(copy.copy(self) for _ in range(count))
        for number, each in enumerate(band, 1):
            each._number = number
        return band

    __rmul__ = __mul__

    def __repr__(self) -> str:
        numbers = {"system": self._system} if self._system != "rmss" else {}
        numbers |= plain(self._sheet)
        keywords = [f"{name}={value!r}" for name, value in numbers.items()]
        return f"Combatant({', '.join([repr(self.name), *keywords])})"

    def _repr_html_(self) -> str:
        return static.table_html(self.name, [plain(self._sheet)])


def recruits(who: Combatant | Iterable[Combatant], orders: Mapping[str, Any], **seat: Any) -> list[Recruit]:
    """Combatants with their side, place and standing orders, checked as far as they can be without a game."""
    band = list(who) if isinstance(who, Iterable) and not isinstance(who, str) else [who]
    if not band:
        raise RulesError("There is nobody to add.")
    return [_recruit(each, orders, seat) for each in band]


def _recruit(who: object, orders: Mapping[str, Any], seat: Mapping[str, Any]) -> Recruit:
    if not isinstance(who, Combatant):
        raise RulesError(f"Add a Combatant, or several from combatant * 6, not {who!r:.60}.")
    declare = ruleset(who._system).action("declare")
    check({"who": who.name, **orders}, arguments(declare), who.name)
    given = {
        "name": who._name,
        "numbered": bool(who._number),
        "system": who._system,
        "numbers": msgspec.to_builtins(who._sheet),
        "orders": dict(orders),
        "portrait": who._portrait,
        "record": who._record,
    }
    return check({**given, **seat}, Recruit, who.name)
