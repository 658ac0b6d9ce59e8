"""A stat line."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from rmwidgets._core.checking import Name, check, plain
from rmwidgets._core.errors import RulesError
from rmwidgets._core.scene import MAX_COMBATANTS, Recruit
from rmwidgets._core.steps import arguments
from rmwidgets._systems.catalog import ruleset
from rmwidgets._views import static


class _Named(Struct):
    name: Name


class Combatant:
    """Anyone who can fight. `orc * 6` gives Orc 1 to Orc 6.

    Args:
        name: Shown as typed.
        system: Whose numbers follow: "rmss" or "runequest".
        **numbers: For RMSS, `hits`, and any of `level`, `at`, `db`, `shield`, `attacks`, `size` and the
            others in docs/combatants.md. They can be read back as attributes.

    Example:
        >>> orc = Combatant("Orc", level=3, hits=60, at=9, db=10, shield=20, attacks={"scimitar": 60})
        >>> [each.name for each in orc * 2]
        ['Orc 1', 'Orc 2']
    """

    __module__ = "rmwidgets"
    __slots__ = ("_name", "_number", "_sheet", "_system")

    def __init__(self, name: str, *, system: str = "rmss", **numbers: Any) -> None:
        rules = ruleset(system)
        self._name = check({"name": name}, _Named, "Combatant").name.strip()
        self._system = rules.name
        self._sheet = rules.validate(self._name, numbers)
        self._number = 0

    @property
    def name(self) -> str:
        return f"{self._name} {self._number}" if self._number else self._name

    def __getattr__(self, number: str) -> Any:
        if number.startswith("_") or number not in self._sheet.__struct_fields__:
            raise AttributeError(f"A combatant has no {number!r}.")
        return plain(getattr(self._sheet, number))

    def __mul__(self, count: int) -> tuple["Combatant", ...]:
        if not (hasattr(count, "__index__") and 1 <= count <= MAX_COMBATANTS):
            raise RulesError(f"Multiply {self.name} by a whole number from 1 to {MAX_COMBATANTS}.")
        band = tuple(copy.copy(self) for _ in range(count))
        for number, each in enumerate(band, 1):
            each._number = number
        return band

    __rmul__ = __mul__

    def __repr__(self) -> str:
        numbers = {"system": self._system} if self._system != "rmss" else {}
        numbers |= plain(self._sheet)
        return f"Combatant({', '.join([repr(self.name), *(f'{k}={v!r}' for k, v in numbers.items())])})"

    def _repr_html_(self) -> str:
        return static.table_html(self.name, [plain(self._sheet)])


def recruits(
    who: Combatant | Iterable[Combatant], seat: Mapping[str, Any], orders: Mapping[str, Any]
) -> list[Recruit]:
    """Combatants with their side, place and standing orders, checked as far as they can be without a game."""
    band = list(who) if isinstance(who, Iterable) and not isinstance(who, str) else [who]
    checked = []
    for each in band:
        if not isinstance(each, Combatant):
            raise RulesError(f"Add a Combatant, or several from combatant * 6, not {each!r:.60}.")
        check({"who": each.name, **orders}, arguments(ruleset(each._system).action("declare")), each.name)
        given = {"name": each._name, "numbers": msgspec.to_builtins(each._sheet), "system": each._system}
        checked.append(
            check(
                {**given, **seat, "numbered": bool(each._number), "orders": dict(orders)}, Recruit, each.name
            )
        )
    if not checked:
        raise RulesError("There is nobody to add.")
    return checked
