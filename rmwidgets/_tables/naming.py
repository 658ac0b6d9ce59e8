"""Which table a GM's draft is: a built-in one that it replaces, or a new one."""

import difflib
from collections.abc import Collection, Mapping
from typing import NamedTuple

from rmwidgets._tables import builtin
from rmwidgets._tables.attacks import SPELLS
from rmwidgets._tables.drafts import AttackDraft, Draft, WordedDraft
from rmwidgets._tables.figures import Figures
from rmwidgets._tables.results import Weapon
from rmwidgets._tables.vocabulary import column_names, key, split_size, without_filler, worded_name, words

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
    like: str | None = None  # The attack whose figures it takes.


def name_attack(draft: AttackDraft, known: Mapping[str, Figures]) -> AttackName:
    if draft.basic:
        return AttackName("basic spell", like="basic spell")
    names = _names(draft)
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
            same = key(base) == key(like) or known[like].weapon.kind in ("natural", *SPELLS)
            return AttackName(like if same else _own(base), cap, like)
    return AttackName(_own(names[0]))


def new_figures(draft: AttackDraft) -> Figures:
    """Figures for an attack that nothing else describes."""
    return Figures(_KINDS.get(column_names(draft.kind)[0], _KINDS["one-handed"]))


def name_worded(draft: WordedDraft) -> str:
    names = _names(draft)
    files = {key(name): name for name in builtin.worded_files()}
    for written in names:
        name = worded_name(written) or files.get(key(without_filler(written)))
        if name == "weapon fumble":
            # A file called just "fumbles" may be any of the three.
            columns = [each for entry in draft.entries for each in column_names(entry.column)]
            return next((_FUMBLE_TABLES[each] for each in columns if each in _FUMBLE_TABLES), name)
        if name:
            return name
    return _own(names[0])


def written_name(draft: Draft) -> str:
    return draft.name or draft.hints[0]


def nearest(name: str, known: Collection[str]) -> str:
    """A hint for a new table that may have been meant to replace a built-in one."""
    close = [each for each in known if each in name.split()] or difflib.get_close_matches(name, known, 1, 0.8)
    return f" To replace the built-in {close[0]!r}, give it that name." if close else ""


def _names(draft: Draft) -> list[str]:
    """A table's own name counts first. Its file's may only shorten it, as from "Mace (1H concussion)"."""
    if not draft.name:
        return list(draft.hints)
    return [
        draft.name,
        *(hint for hint in draft.hints[:1] if words(draft.name).startswith(f"{words(hint)} ")),
    ]


def _own(name: str) -> str:
    return " ".join(name[:200].lower().replace("_", " ").replace("-", " ").split()) or "unnamed"
