"""The spells that a combatant can cast: its own, and those that it only names."""

from msgspec.structs import replace

from rmwidgets._core.lists import ListedSpell, Lists
from rmwidgets._core.names import fold, unknown
from rmwidgets._systems.runequest.state import Sheet, Spell

_TOUCH = 3
"""Meters: the next hex."""


def listed_spell(lists: Lists, name: str, *, any_system: bool = False) -> ListedSpell | None:
    """An item may hold one of Rolemaster's spells, which then does whatever its effects say."""
    return lists.runequest_spells.get(fold(name)) or (lists.spells.get(fold(name)) if any_system else None)


def as_spell(row: ListedSpell) -> Spell:
    reach = None if row.list or not row.range or row.range.per else int(row.range.base)
    touch = row.printed.get("range", "").lower().startswith("t")
    # A bolt or a ball has no table here.
    effects = row.effects or f"{max(1, row.level // 3)}d6 hits" * (row.kind in ("directed", "area"))
    return Spell(row.level, effects=effects, duration=row.duration, range=_TOUCH if touch else reach)


def spells_of(sheet: Sheet, lists: Lists) -> dict[str, int | Spell]:
    """A spell that says nothing of what it does is the listed one of its name."""
    spells = dict(sheet.spells)
    for name, entry in sheet.spells.items():
        own, row = entry if isinstance(entry, Spell) else Spell(entry), listed_spell(lists, name)
        if own.listed and not row:
            raise unknown(name, [each.name for each in lists.runequest_spells.values()], "listed spell")
        if row and (own.listed or own == Spell(own.points)):
            spells[name] = replace(as_spell(row), points=row.level if own.listed else own.points)
    return spells
