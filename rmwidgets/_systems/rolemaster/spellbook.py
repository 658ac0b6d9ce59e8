"""The spells that a combatant can cast: its own, those that it only names, and those that its lists give."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core.clauses import Amount
from rmwidgets._core.lists import ListedSpell, Lists
from rmwidgets._core.names import find, fold, unknown
from rmwidgets._core.state import Part
from rmwidgets._core.validation import check
from rmwidgets._systems.rolemaster.sheet import Sheet, Spell, SpellList, Study

SPELLBOOK = Part("spellbook", dict[str, Spell], travels=True)
"""All its spells, where the lists add anything to those of its sheet."""
_DEEDS = ("kind", "table", "effects", "duration", "radius", "around")


class BonusItem(Struct, frozen=True, omit_defaults=True):
    """The one spell adder or multiplier that serves until the next sleep. `used` counts an adder's spells."""

    name: str = ""
    adder: int = 0
    multiplier: int = 0
    used: int = 0


BONUS_ITEM = Part("bonus item", BonusItem, travels=True)


def _at_level(amount: Amount | None, level: int) -> int | None:
    if amount is None or not (amount.base + amount.step).isdecimal():
        return None
    return min(1_000_000, int(amount.base or 0) + int(amount.step or 0) * amount.steps(level, 0))


def kind_of_list(lists: Lists, title: str, realms: tuple[str, ...], profession: str = "") -> SpellList:
    """How a list stands to a caster. With no profession, any base list of its realm is its own."""
    about = lists.spell_lists.get(fold(title))
    if about is None:
        return "own base"
    if about.kind == "base" and profession and fold(profession) == fold(about.profession):
        return "own base"
    own = not realms or set(about.realms) <= set(realms)
    if not about.kind:
        return "own base" if own else "other realm open"
    if about.kind == "base":
        return "other realm base" if not own else "own realm other base" if profession else "own base"
    if about.kind == "open":
        return "own realm open" if own else "other realm open"
    return "own realm closed" if own else "other realm closed"


@lru_cache(maxsize=1024)
def as_spell(row: ListedSpell, lists: Lists, level: int) -> Spell:
    """A row of a list, for a caster of that level."""
    about = lists.spell_lists.get(fold(row.list))
    fields = {
        **{
            field: getattr(row, field)
            for field in ("level", "kind", "table", "instant", "effects", "duration")
        },
        "realm": about.realms if about else (),
        "range": _at_level(row.range, level),
        "targets": _at_level(row.targets, level),
        "radius" if row.kind == "area" else "around": row.radius or 10 * (row.kind == "area"),
    }
    return check(fields, Spell, row.name)


def spells_of(sheet: Sheet, lists: Lists) -> dict[str, Spell]:
    known = {name: _completed(name, spell, sheet, lists) for name, spell in sheet.spells.items()}
    return known | {name: spell for name, spell in _from_lists(sheet, lists) if not find(name, known)}


def acting_as(own: Spell, row: ListedSpell, lists: Lists, level: int) -> Spell:
    """A spell of the GM's that says nothing of what it does, doing what a listed one does.

    It keeps its own realm and reach, and whatever else it does say.
    """
    listed, blank = as_spell(row, lists, level), Spell(0)
    return replace(own, **{f: getattr(listed, f) for f in _DEEDS if getattr(own, f) == getattr(blank, f)})


def _completed(name: str, spell: Spell, sheet: Sheet, lists: Lists) -> Spell:
    row = lists.spells.get(fold(name))
    if spell.listed:
        if not row:
            raise unknown(name, [each.name for each in lists.spells.values()], "listed spell")
        return as_spell(row, lists, sheet.level)
    if row and spell.kind == "utility" and not (spell.effects or spell.rounds):
        return acting_as(spell, row, lists, sheet.level)
    return spell


def _from_lists(sheet: Sheet, lists: Lists) -> Iterator[tuple[str, Spell]]:
    for title, entry in sheet.lists.items():
        study = entry if isinstance(entry, Study) else Study(entry)
        kind = study.kind or kind_of_list(lists, title, sheet.realm)
        skill = study.ranks if study.skill is None else study.skill
        for row in (each for each in lists.spells_on(title) if each.level <= study.ranks):
            ob = None if row.kind == "directed" else study.ranks
            yield row.name, replace(as_spell(row, lists, sheet.level), ob=ob, skill=skill, list=kind)
