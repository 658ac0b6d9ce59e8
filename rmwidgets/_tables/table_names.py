"""Deciding a draft's name: that of a built-in table which it replaces, or a new one."""

import difflib
from collections.abc import Collection, Mapping
from typing import NamedTuple

from rmwidgets._core.table_results import Weapon
from rmwidgets._tables import builtin
from rmwidgets._tables.parsing.drafts import AttackDraft, Draft, WordedDraft
from rmwidgets._tables.parsing.findings import Finding
from rmwidgets._tables.parsing.spellings import (
    column_names,
    key,
    split_size,
    without_filler,
    worded_name,
    words,
)
from rmwidgets._tables.parsing.weapon_list import WeaponSpec

UNSIZED = 10_000  # The cap of an attack that has no size.

_KINDS = {
    "one-handed": Weapon(""),
    "two-handed": Weapon("", "two-handed", fumble_column="two-handed"),
    "pole arm": Weapon("", "pole arm", fumble_column="pole arm"),
    "thrown": Weapon("", "thrown", fumble_column="thrown"),
    "missile": Weapon("", "missile", fumble_column="missile"),
    "animal": Weapon("", "natural", fumble_column="animal"),
    "elemental": Weapon("", "bolt", fumble_column="elemental"),
}
_FUMBLE_TABLES = {"animal": "non-weapon fumble", "elemental": "spell failure", "other": "spell failure"}


class AttackName(NamedTuple):
    name: str
    cap: int = UNSIZED
    like: str | None = None  # The attack whose fumble range, ranges and so on it takes.


def name_attack(draft: AttackDraft, known: Mapping[str, WeaponSpec]) -> AttackName:
    if draft.basic:
        return AttackName("basic spell", like="basic spell")
    names = _candidate_names(draft)
    spellings = builtin.attack_spellings() | {key(name): name for name in known}
    spellings = {spelling: name for spelling, name in spellings.items() if name != "basic spell"}
    for written in names:
        for spelling in (written, without_filler(written)):
            base, cap = spelling, UNSIZED
            if key(spelling) not in spellings and (sized := split_size(spelling)):
                base, cap = sized
            like = spellings.get(key(base))
            if like is None or (cap != UNSIZED and not known[like].sized):
                continue
            # "Talon" is the claw table by another name, but a longsword only borrows the broadsword's.
            same = key(base) == key(like) or not known[like].weapon.is_held
            return AttackName(like if same else _new_name(base), cap, like)
    return AttackName(_new_name(names[0]))


def default_spec(draft: AttackDraft) -> WeaponSpec:
    """The spec of an attack that is in no weapon list."""
    kind = column_names(draft.kind)[0]
    if kind and kind not in _KINDS:
        cause = f"Its type, {draft.kind[:40]!r}, is none of {', '.join(_KINDS)}. It is taken as one-handed."
        draft.findings.append(Finding("check", cause))
    return WeaponSpec(_KINDS.get(kind, _KINDS["one-handed"]))


def name_last_column(draft: WordedDraft, name: str) -> None:
    """If one column is unknown and one of the built-in table's is missing, take them to be the same."""
    if name not in builtin.worded_files():
        return
    given = {each: entry.column for entry in draft.entries for each in column_names(entry.column, name)}
    usual = builtin.worded(name).keys()
    unknown, missing = given.keys() - usual, usual - given.keys()
    if len(unknown) == len(missing) == 1 and len(usual) > 2 and len(written := given[unknown.pop()]) > 1:
        meant = missing.pop()
        draft.entries = [e._replace(column=meant) if e.column == written else e for e in draft.entries]
        cause = f"It is taken for {meant}, the one column left."
        draft.findings.append(Finding("check", cause, column=written))


def name_worded(draft: WordedDraft) -> str:
    names = _candidate_names(draft)
    files = {key(name): name for name in builtin.worded_files()}
    for written in names:
        name = worded_name(written) or files.get(key(without_filler(written)))
        if name == "weapon fumble":
            # A file called just "fumbles" may be any of the three.
            columns = [each for entry in draft.entries for each in column_names(entry.column)]
            return next((_FUMBLE_TABLES[each] for each in columns if each in _FUMBLE_TABLES), name)
        if name:
            return name
    return _new_name(names[0])


def written_name(draft: Draft) -> str:
    return draft.name or draft.hints[0]


def rename_hint(name: str, known: Collection[str]) -> str:
    """A hint for a new table that may have been meant to replace a built-in one."""
    close = [each for each in known if each in name.split()] or difflib.get_close_matches(name, known, 1, 0.8)
    return f" To replace the built-in {close[0]!r}, give it that name." if close else ""


def _candidate_names(draft: Draft) -> list[str]:
    """The table's own name, then the file's if that is a short form of it, as "Mace" is of "Mace (1H)"."""
    if not draft.name:
        return list(draft.hints)
    shortened = [hint for hint in draft.hints[:1] if words(draft.name).startswith(f"{words(hint)} ")]
    return [draft.name, *shortened]


def _new_name(name: str) -> str:
    return " ".join(name[:200].lower().replace("_", " ").replace("-", " ").split()) or "unnamed"
