"""`Combatant`, a stat line; `Troop`, those of a spreadsheet; and the recruits that a game is given."""

import copy
import itertools
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.lists import Lists
from rmwidgets._core.names import find, fold, match
from rmwidgets._core.requests import arguments
from rmwidgets._core.roster import MAX_COMBATANTS
from rmwidgets._core.validation import Name, check, plain, unknown_attribute
from rmwidgets._files.paths import path_of
from rmwidgets._maps.pictures import rendering
from rmwidgets._prep import bestiary, combatant_spreadsheet
from rmwidgets._prep.trial_run import stat_block
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared.recruits import Recruit
from rmwidgets._tables.library import TableLibrary
from rmwidgets._tables.lists.reading import built_in
from rmwidgets._views import stat_blocks

if TYPE_CHECKING:
    import pandas as pd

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
        system: Whose numbers follow: "rmss", "arms_law" or "runequest".
        portrait: A picture for its token.
        **numbers: Those of its system, listed below. Rolemaster needs `hits`, and the rest are optional.
            They can be read back as attributes.

    Example:
        >>> orc = Combatant("Orc", level=3, hits=60, at=9, db=10, shield=20, attacks={"scimitar": 60})
        >>> [each.name for each in orc * 2]
        ['Orc 1', 'Orc 2']
    """

    __module__ = "rmwidgets"
    __slots__ = ("_name", "_number", "_picture", "_stat_line", "_system", "_unplayed")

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
        self._stat_line = rules.validate(self._name, numbers)
        self._picture = "" if portrait is None else rendering.portrait(path_of(portrait))
        self._number = 0
        self._unplayed: tuple[str, ...] = ()

    @staticmethod
    def named(creature: str, /, *, system: str = "rmss", **changes: Any) -> "Combatant":
        """One from the bestiary, as in `Combatant.named("wolf") * 3`.

        Args:
            creature: Its name there.
            system: Whose bestiary.
            **changes: Another `name`, a `portrait`, or numbers that replace its own.
        """
        row = bestiary.creature(creature, system)
        numbers = {"name": row.name, **row.numbers}
        if find("pattern", changes) and isinstance(numbers["attacks"], str):
            del numbers["attacks"]
        if find("name", changes) and not bestiary.is_person(row.name, system):
            numbers["figure"] = row.name  # A wolf called Fang still looks like a wolf.
        numbers |= {find(field, numbers) or field: value for field, value in changes.items()}
        return Combatant(system=system, **numbers)

    @staticmethod
    def from_spreadsheet(
        source: "str | os.PathLike[str] | pd.DataFrame",
        *,
        system: str | None = None,
        sheet: str | None = None,
    ) -> "Troop":
        """Combatants by name, one for each row. Adding the whole result adds as many as each row counts.

        Args:
            source: A CSV, TSV, xlsx or ods file, or a DataFrame such as a part of `bestiary()`.
            system: By default, what a `system` column says, or else whichever the columns fit best.
            sheet: One sheet of a workbook. By default, all that list combatants.

        Raises:
            RulesError: A cell cannot be read. It names the file, the row, the column and the cause.
                A list of ten rows or more loads without its few bad rows, and names them in `refused`.
        """
        return Troop(combatant_spreadsheet.read(source, system, sheet))

    @property
    def name(self) -> str:
        return f"{self._name} {self._number}" if self._number else self._name

    @property
    def spells(self) -> dict[str, Any]:
        """All its spells by name, with those that its lists give."""
        spells: dict[str, Any] = plain(ruleset(self._system).spells_of(self._sheet, self._lists))
        return spells

    @property
    def _lists(self) -> Lists:
        return built_in()

    @property
    def _sheet(self) -> Any:
        return self._stat_line

    @property
    def _portrait(self) -> str:
        return self._picture

    @property
    def _record(self) -> dict[str, Any] | None:
        """A full character's record. A stat line has none."""
        return None

    @property
    def _file(self) -> Path | None:
        return None

    @property
    def _saved_as(self) -> str | None:
        return None

    @property
    def _earlier_records(self) -> tuple[dict[str, Any], ...]:
        return ()

    def _as_now(self, recruit: Recruit) -> Recruit:
        """Bring a recruit that was made from it up to date with the clicks on its sheet."""
        return recruit

    def __getattr__(self, number: str) -> Any:
        if number.startswith("_"):
            raise AttributeError(f"A combatant has no {number!r}.")
        if number not in self._sheet.__struct_fields__:
            raise unknown_attribute(number, [*dir(self), *self._sheet.__struct_fields__])
        return plain(getattr(self._sheet, number))

    def __mul__(self, count: int) -> tuple["Combatant", ...]:
        if not (isinstance(count, Integral) and 1 <= count <= MAX_COMBATANTS):
            raise RulesError(f"Multiply {self.name} by a whole number from 1 to {MAX_COMBATANTS}.")
        combatants = tuple(copy.copy(self) for _ in range(count))
        for number, each in enumerate(combatants, 1):
            each._number = number
        return combatants

    __rmul__ = __mul__

    def __repr__(self) -> str:
        numbers = {"system": self._system} if self._system != "rmss" else {}
        numbers |= plain(self._sheet)
        keywords = [f"{name}={value!r}" for name, value in numbers.items()]
        return f"Combatant({', '.join([repr(self.name), *keywords])})"

    def _block(self, title: str) -> stat_blocks.Block:
        block = stat_block(ruleset(self._system), TableLibrary(), title, plain(self._sheet))
        # A character is made without this class's constructor.
        notes = [("Not played", each) for each in getattr(self, "_unplayed", ())]
        return block._replace(lists=[*block.lists, *notes])

    def _repr_html_(self) -> str:
        return stat_blocks.roster_html("", (), [self._block(self.name)])


class Troop(Mapping[str, Combatant]):
    """A spreadsheet's combatants by name. Rows that share a name are numbered.

    Attributes:
        notes: By name, what a creature's cells say that the rules do not play, such as "Attacks: Poison".
        refused: Why each row that was left out could not be read.
    """

    def __init__(self, loaded: combatant_spreadsheet.Loaded) -> None:
        self._notes = [("Not used", ", ".join(loaded.unused), False)] * bool(loaded.unused)
        self._notes += [("Not read", each.message, False) for each in loaded.faults]
        self._faults = {each.name: each.message for each in loaded.faults}
        self.refused = tuple(each.message for each in loaded.faults)
        self.notes: dict[str, tuple[str, ...]] = {}
        self._members: dict[str, Combatant] = {}
        self._counts: dict[str, int] = {}
        rows = Counter(fold(row.name) for row in loaded.rows)
        numbers = {name: itertools.count(1) for name in rows}
        for row in loaded.rows:
            member = Combatant(row.name, system=row.system, **row.numbers)
            while rows[fold(row.name)] > 1 and fold(member.name) in rows:
                member._number = next(numbers[fold(row.name)])
            self._members[member.name], self._counts[member.name] = member, row.how_many
            if row.notes:
                self.notes[member.name] = member._unplayed = row.notes

    def __getitem__(self, name: str) -> Combatant:
        if name not in self and (bad := find(str(name), self._faults)):
            raise RulesError(self._faults[bad])
        return self._members[match(name, self._members, "combatant")]

    def __contains__(self, name: object) -> bool:
        return find(str(name), self._members) is not None

    def get(self, name: str, default: Any = None) -> Any:
        return self._members.get(find(name, self._members) or "", default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def _everyone(self) -> list[Combatant]:
        if self.refused:
            raise RulesError(self.refused[0])
        if sum(self._counts.values()) > MAX_COMBATANTS:
            raise RulesError(f"An encounter holds at most {MAX_COMBATANTS} combatants.")
        counted = ((self._members[name], n) for name, n in self._counts.items() if n)
        return [each for member, n in counted for each in (member * n if n > 1 else [member])]

    def _blocks(self) -> list[stat_blocks.Block]:
        return [self[name]._block(name + f" × {n}" * (n != 1)) for name, n in self._counts.items()]

    def __repr__(self) -> str:
        return stat_blocks.roster_text(plural(len(self), "stat line"), (), self._notes, self._blocks())

    def _repr_html_(self) -> str:
        return stat_blocks.roster_html("", self._notes, self._blocks())


Combatants = Combatant | Iterable[Combatant] | Troop


def members(who: Combatants) -> list[Combatant]:
    if isinstance(who, Troop):
        who = who._everyone()
    combatants: list[Any] = list(who) if isinstance(who, Iterable) and not isinstance(who, str) else [who]
    if not combatants:
        raise RulesError("There is nobody to add.")
    for each in combatants:
        if not isinstance(each, Combatant):
            raise RulesError(f"Add a Combatant, or several from combatant * 6, not {each!r:.60}.")
    return combatants


def files_of(combatants: Iterable[Combatant]) -> dict[str, Path]:
    return {each.name: file for each in combatants if not each._number and (file := each._file)}


def recruits(
    combatants: list[Combatant], system: str | None, orders: Mapping[str, Any], **placement: Any
) -> list[Recruit]:
    """Combatants with their side, place and standing orders, checked as far as they can be without a game."""
    return [_recruit(each, system, orders, placement) for each in combatants]


def _recruit(
    who: Combatant, system: str | None, orders: Mapping[str, Any], placement: Mapping[str, Any]
) -> Recruit:
    playing_system = system if system and who._system in ruleset(system).cousins else who._system
    declare = ruleset(playing_system).action("declare")
    for name in orders:
        match(name, [*placement, *arguments(declare).__struct_fields__], "option")
    check({"who": who.name, **orders}, arguments(declare), who.name)
    given = {
        "name": who._name,
        "numbered": bool(who._number),
        "system": who._system,
        "numbers": msgspec.to_builtins(who._sheet),
        "orders": dict(orders),
        "portrait": who._portrait,
        "record": who._record,
        "saved_as": who._saved_as,
        "forebears": who._earlier_records,
    }
    return check({**given, **placement}, Recruit, who.name)
