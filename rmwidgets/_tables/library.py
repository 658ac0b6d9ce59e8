"""Finding a table by its name, among the GM's own and the built-in ones."""

from functools import cached_property
from typing import NamedTuple

import msgspec

from rmwidgets._core.library import Column
from rmwidgets._core.lists import Lists
from rmwidgets._core.names import unknown
from rmwidgets._core.table_results import Cell, Critical, Weapon
from rmwidgets._tables import builtin
from rmwidgets._tables.attack_table import AttackTable
from rmwidgets._tables.lists import reading
from rmwidgets._tables.own_tables import OwnTables
from rmwidgets._tables.parsing.spellings import column_names, key, split_size, worded_name
from rmwidgets._tables.table_names import UNSIZED


class _SizedAttack(NamedTuple):
    """An attack of one size. `cap` is the highest total that it can reach."""

    cap: int
    table: AttackTable
    # A GM's tables for smaller sizes, as (cap, table). Each is used for totals up to its cap.
    smaller: tuple[tuple[int, AttackTable], ...] = ()


class TableLibrary:
    """The `Library` that the rules read. A name is resolved once; after that a lookup is a few subscripts."""

    def __init__(self, own: OwnTables | None = None) -> None:
        self.own = own or OwnTables()
        self._attacks: dict[str, _SizedAttack] = {}
        self._columns: dict[tuple[str, str], Column] = {}

    @cached_property
    def charts(self) -> str:
        return msgspec.json.encode(self.own.charts, order="sorted").decode() if self.own.charts else ""

    @cached_property
    def lists(self) -> Lists:
        return reading.overlaid(self.own.listed)

    def attack_names(self) -> tuple[str, ...]:
        return tuple(builtin.weapons() | self.own.attacks)

    def weapon(self, name: str) -> Weapon | None:
        attack = self._find(name)
        return attack.table.weapon if attack else None

    def cell(self, name: str, total: int, at: int | str) -> Cell:
        cap, table, smaller = self._attacks.get(name) or self._find_or_raise(name)
        total = min(total, cap)
        for limit, own in smaller:
            if total <= limit:
                return own.cell(total, at)
        return table.cell(total, at)

    def unmodified(self, name: str, natural: int, at: int | str) -> Cell | None:
        return (self._attacks.get(name) or self._find_or_raise(name)).table.unmodified(natural, at)

    def attack_table(self, name: str) -> AttackTable:
        return self._find_or_raise(name).table

    def top(self, name: str) -> int:
        table = self.attack_table(name)
        return table.low + len(table.rows)

    def worded_names(self) -> tuple[str, ...]:
        return tuple(builtin.worded_files() | self.own.worded)

    def columns(self) -> dict[str, tuple[str, ...]]:
        return self._all_columns

    @cached_property
    def _all_columns(self) -> dict[str, tuple[str, ...]]:
        return {
            name: tuple(self.worded_table(name)) if name in self.own.worded else builtin.worded_columns(name)
            for name in self.worded_names()
        }

    def column(self, table: str, column: str) -> Column | None:
        if found := self._columns.get((table, column)):
            return found
        name = self._worded_name(table)
        columns = {key(each): found for each, found in self.worded_table(name).items()}
        # Only a GM's large-creature table can have been lettered A to E.
        usual = column_names(column, name if name in self.own.worded else "")[0]
        if found := columns.get(key(column)) or columns.get(key(usual)):
            self._columns[table, column] = found
        return found

    def critical(self, table: str, column: str, roll: int) -> Critical | None:
        found = self.column(table, column)
        return found.result(roll) if found else None

    def worded_table(self, table: str) -> dict[str, Column]:
        """A worded table's columns. The result is empty if there is no such table."""
        name = self._worded_name(table)
        shipped = builtin.worded(name) if name in builtin.worded_files() else {}
        return shipped | self.own.worded.get(name, {})

    def _worded_name(self, table: str) -> str:
        names = {key(name): name for name in self.worded_names()}
        return names.get(key(table)) or self.own.worded_spellings.get(key(table)) or worded_name(table) or ""

    def _find_or_raise(self, name: str) -> _SizedAttack:
        if (attack := self._find(name)) is None:
            raise unknown(name, self.attack_names(), "attack table")
        return attack

    def _find(self, name: str) -> _SizedAttack | None:
        if name not in self._attacks:
            found = self._match_spelling(name)
            if found is None and (sized := split_size(name)):
                base = self._match_spelling(sized[0])
                found = (base[0], sized[1]) if base and self._has_sizes(base[0]) else None
            if found is None:
                return None
            self._attacks[name] = self._of_size(*found)
        return self._attacks[name]

    def _match_spelling(self, spelling: str) -> tuple[str, int] | None:
        wanted, names = key(spelling), self.attack_names()
        if name := next((each for each in names if key(each) == wanted), None):
            return name, UNSIZED
        if wanted in self.own.attack_spellings:
            return self.own.attack_spellings[wanted]
        own = (name for name, each in self.own.specs.items() if wanted in map(key, each.aliases))
        name = next(own, builtin.attack_spellings().get(wanted))
        return (name, UNSIZED) if name and name in names else None

    def _has_sizes(self, name: str) -> bool:
        spec = self.own.specs.get(name) or builtin.weapons().get(name)
        return spec is None or spec.sized

    def _of_size(self, name: str, cap: int) -> _SizedAttack:
        own = sorted(self.own.attacks.get(name, {}).items())
        # The smallest of the GM's tables that reaches this size; with no size, the largest.
        reaching = [table for limit, table in own if limit >= min(cap, 150)]
        if reaching:
            return _SizedAttack(cap, reaching[-1 if cap == UNSIZED else 0])
        spec = self.own.specs.get(name)
        if name not in builtin.weapons():
            return _SizedAttack(cap, own[-1][1])
        table = builtin.attack_with_spec(spec) if spec else builtin.attack(name)
        return _SizedAttack(cap, table, tuple(own[-1:]))
