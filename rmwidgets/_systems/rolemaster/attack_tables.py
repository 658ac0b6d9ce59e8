"""Reading attack tables, and asking the GM for a cell that they lack."""

from typing import Any

from msgspec.structs import replace

from rmwidgets._core.dice import HIGH_OPEN, Dice
from rmwidgets._core.library import Library
from rmwidgets._core.steps import Play, Question
from rmwidgets._core.table_results import Cell, Weapon
from rmwidgets._systems.rolemaster.sheet import Sheet
from rmwidgets._tables.parsing.attack_cells import parse_cell

FROM_THE_BOOK = "the GM's book"


def weapon_of(tables: Library, table: str) -> Weapon:
    """The weapon figures of an attack table. An unknown table counts as a one-handed weapon."""
    return tables.weapon(table) or Weapon(table)


def sheet_weapon(tables: Library, sheet: Sheet, name: str) -> Weapon:
    """The weapon figures of a sheet's attack: its table's, with any that the sheet overrides."""
    weapon, attack = weapon_of(tables, sheet.table(name)), sheet.attacks[name]
    if isinstance(attack, int):
        return weapon
    own: dict[str, Any] = {
        "kind": attack.kind,
        "fumble_column": None if attack.kind == "natural" else attack.kind,
        "fumble": attack.fumble,
        "ranges": attack.ranges and tuple(sorted(attack.ranges)),
        "reload": attack.reload,
    }
    if attack.kind == "natural" and weapon.kind != "natural":
        own["fumble_column"] = "animal"
    return replace(weapon, **{figure: value for figure, value in own.items() if value is not None})


def is_thrown(name: str, weapon: Weapon) -> bool:
    return weapon.kind == "thrown" or name.lower().startswith("thrown ")


def is_ranged(name: str, weapon: Weapon) -> bool:
    return weapon.kind == "missile" or weapon.is_spell or is_thrown(name, weapon)


def dice_for(tables: Library, table: str, at: int) -> Dice:
    """Attack rolls are high open-ended, except for a spell's throws that have an unmodified row."""
    if not weapon_of(tables, table).is_spell:
        return HIGH_OPEN
    return Dice(high=True, unmodified=frozenset(n for n in range(96, 101) if tables.unmodified(table, n, at)))


def unmodified_cell(
    tables: Library, table: str, natural: int, at: int | str, fumble: int | None
) -> Cell | None:
    """The cell for a throw that takes no modifiers, if it is one. `fumble` overrides the fumble range."""
    known = tables.weapon(table)
    usual = (known or Weapon(table)).fumble
    if known and (fumble is None or natural > max(fumble, usual)):
        return tables.unmodified(table, natural, at)
    if natural > (usual if fumble is None else fumble):
        return None
    return Cell("F", total_cell(tables, table, natural, at).source, fumble=True)


def total_cell(tables: Library, table: str, total: int, at: int | str) -> Cell:
    if tables.weapon(table) is None:
        return Cell("?", doubt=f"There is no attack table called {table!r}")
    return tables.cell(table, total, at)


def attack_cell(
    tables: Library, table: str, natural: int, total: int, at: int | str, fumble: int | None = None
) -> tuple[int, Cell]:
    """The total that counts and its cell. An unmodified result takes the place of the total's."""
    bare = unmodified_cell(tables, table, natural, at, fumble)
    return (natural, bare) if bare else (total, total_cell(tables, table, total, at))


def ask_for_cell(play: Play, key: str, table: str, total: int, at: int | str, cell: Cell) -> Cell:
    """Ask the GM to read a doubtful cell from the book."""
    column = f"AT {at}" if isinstance(at, int) else at
    play.say("note", f"{cell.doubt.rstrip('.')}.")
    hint = "the result, such as 18ES, 7 or -"
    question = Question("text", f"{total} against {column}", hint, required=True)
    key = f"{key} cell {table} {total} {at}"
    return play.ask(key, question, lambda typed: typed_cell(typed, weapon_of(play.tables, table), at))


def typed_cell(typed: object, weapon: Weapon, at: int | str) -> Cell:
    """A cell that the GM has read from the book. Only the basic spell table has named columns."""
    return parse_cell(str(typed), weapon.critical or "krush", FROM_THE_BOOK, basic=isinstance(at, str))
