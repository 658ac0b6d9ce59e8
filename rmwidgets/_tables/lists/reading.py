"""Finding a list of spells, items or talents in a spreadsheet, by its headings."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import NamedTuple

from rmwidgets._core.errors import RulesError
from rmwidgets._core.lists import Listed, Lists
from rmwidgets._core.names import fold
from rmwidgets._files import limits
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._files.rows import CellRow
from rmwidgets._tables.lists import rows
from rmwidgets._tables.lists.rows import Cells
from rmwidgets._tables.parsing.drafts import Draft
from rmwidgets._tables.parsing.findings import Finding
from rmwidgets._tables.parsing.spellings import is_total

_TITLE_ROWS = 20
_LONGEST_NAME = 100
_HEADINGS = {
    "name": "spell name; item; herb; poison; talent; item name; herb name; poison name",
    "list": "spell list; list name",
    "level": "lvl; lv; attack level",
    "area": "area of effect; aoe",
    "duration": "dur",
    "range": "rng",
    "type": "class",
    "kind": "list type; category",
    "cost": "price",
    "form": "form/prep; preparation",
    "weight": "wt; lb; lbs",
    "points": "mp",
    "description": "notes; note; text",
    "effects": "effect",
}
_UNIT = re.compile(r"\(([mpgsbct]p|lbs?)\.?\)", re.IGNORECASE)
_SPELLINGS = {fold(each): name for name, others in _HEADINGS.items() for each in others.split(";")}


class Layout(NamedTuple):
    """A kind of list. Its header has all the `needed` columns, and at least one of the `telling` ones."""

    name: str
    needed: tuple[str, ...]
    telling: tuple[str, ...]
    others: tuple[str, ...]
    read: Callable[[Cells], Listed]

    @property
    def columns(self) -> set[str]:
        return {*self.needed, *self.telling, *self.others}


_WORDS = ("effects", "description")
_MAGIC = ("spell", "charges", "daily", "adder", "multiplier")
_SPELLS = Layout(
    "spells",
    ("name", "level"),
    ("list", "area", "duration", "range"),
    ("type", "table", "realm", "kind", "profession", *_WORDS),
    rows.spell,
)
_RUNEQUEST = Layout(
    "RuneQuest spells", ("name", "points"), ("duration", "range", "effects"), _WORDS, rows.spell
)
_INDEX = Layout("spell lists", ("list", "realm"), ("kind",), ("profession", "about"), rows.spell_list)
_TALENTS = Layout("talents", ("name", "options"), _WORDS, (), rows.talent)
_ITEMS = Layout(
    "items", ("name",), ("cost", "form"), ("kind", "level", "weight", "hours", *_MAGIC, *_WORDS), rows.item
)
_LAYOUTS = (_ITEMS, _SPELLS, _RUNEQUEST, _TALENTS, _INDEX)
_BUILT_IN = {
    _INDEX: ("spells/lists",),
    _SPELLS: tuple(f"spells/{each}" for each in ("essence", "channeling", "mentalism", "bard", "hybrid")),
    _RUNEQUEST: ("spells/runequest",),
    _ITEMS: tuple(f"items/{each}" for each in ("equipment", "herbs", "poisons", "magic")),
    _TALENTS: ("effects/talents",),
}


@dataclass
class ListDraft(Draft):
    rows: list[Listed] = field(default_factory=list)


@cache
def built_in() -> Lists:
    return Lists(
        layout.read(Cells(row, built_in=True))
        for layout, files in _BUILT_IN.items()
        for file in files
        for row in builtin_csv(file)
    )


def overlaid(own: Sequence[Listed]) -> Lists:
    """The built-in lists under the GM's. A spell list of the GM's replaces the whole of one with its name."""
    replaced = {fold(name) for row in own if (name := getattr(row, "list", ""))}
    kept = (row for row in built_in().rows if fold(getattr(row, "list", "")) not in replaced)
    return Lists([*kept, *own]) if own else built_in()


def _columns(line: CellRow) -> list[str]:
    """A lone "spell" column holds the names. Beside "effects", an "effect" is the description."""
    written = [fold(_UNIT.sub("", cell)).rstrip(".:") for cell in line.cells]
    if {"effect", "effects"} <= set(written):
        written[written.index("effect")] = "description"
    columns = [_SPELLINGS.get(each, each) for each in written]
    return columns if "name" in columns else ["name" if each == "spell" else each for each in columns]


def find_list(lines: Iterable[CellRow]) -> tuple[int, Layout] | None:
    """The position of a list's header, and its layout."""
    for position, line in enumerate(islice(lines, _TITLE_ROWS)):
        columns = set(_columns(line))
        for layout in _LAYOUTS:
            known = columns & layout.columns
            # A name and a cost among many other columns may be anything.
            fits = len(known) > 2 or len(columns - known - {""}) < 5
            if fits and known.issuperset(layout.needed) and not known.isdisjoint(layout.telling):
                return position, layout
    return None


def _is_entry(name: str) -> bool:
    return any(map(str.isalnum, name)) and not is_total(name)


def lacking_column(lines: Iterable[CellRow], *, at_least: int) -> str:
    """What keeps a header with so many of a list's columns from being one, or a blank."""
    for line in islice(lines, _TITLE_ROWS):
        columns = set(_columns(line))
        layout = max((_ITEMS, _SPELLS), key=lambda each: len(columns & each.columns))
        if len(columns & layout.columns) >= max(at_least, len(columns) / 2):
            missing = [each for each in layout.needed if each not in columns] or layout.telling
            return f"{line.place}: A list of {layout.name} needs a column called {' or '.join(missing)}."
    return ""


def read_list(lines: Sequence[CellRow], title: str) -> ListDraft | None:
    """A row that cannot be read is refused, and the rest are kept. `title` is for an unnamed spell list."""
    found = find_list(lines)
    if found is None:
        return None
    start, layout = found
    limits.check(len(lines), limits.ENTRIES, "rows")
    header, columns = lines[start], _columns(lines[start])
    known = layout.columns
    draft = ListDraft(layout.name)
    for position, (column, heading) in enumerate(zip(columns, header.cells, strict=True)):
        if heading and (column not in known or column in columns[:position]):
            draft.findings.append(Finding("check", "No rule reads this column.", column=heading))
    places: dict[tuple[str, str], str] = {}
    coin = layout is _ITEMS and "cost" in columns and _UNIT.search(header.at(columns.index("cost")))
    for line in lines[start + 1 :]:
        cells = {column: line.at(columns.index(column)) for column in known if column in columns}
        if layout is _SPELLS:
            # A list's name is often written once, beside its first spell.
            cells["list"] = title = cells.get("list") or title
        if coin and cells["cost"].replace(".", "").isdecimal():
            cells["cost"] += coin[1]
        if _is_entry(cells[layout.needed[0]]) and _columns(line) != columns:
            _read_row(draft, layout, Cells(cells), line, len(columns), places)
    if not draft.rows:
        refused = [f"{each.row}: {each.cause}" for each in draft.findings if each.status == "refused"]
        raise RulesError(
            refused[0] if refused else f"{header.place}: No row after the header has a {layout.needed[0]}."
        )
    return draft


def _read_row(
    draft: ListDraft,
    layout: Layout,
    cells: Cells,
    line: CellRow,
    width: int,
    places: dict[tuple[str, str], str],
) -> None:
    try:
        if any(line.cells[width:]):
            raise RulesError("There are more cells than the header has.")
        limits.check(max(len(cells["name"]), len(cells["list"])), _LONGEST_NAME, "characters in a name")
        row = layout.read(cells)
        if earlier := places.get(key := (fold(cells["list"]), fold(row.name))):
            raise RulesError(f"{row.name} is on {earlier} already.")
        draft.rows += [row, rows.spell_list(cells)] if layout is _SPELLS and cells["realm"] else [row]
        places[key] = line.place
    except RulesError as error:
        draft.findings.append(Finding("refused", str(error), line.place))
    else:
        draft.findings += [Finding("check", f"{row.name}: {why}", line.place, at) for at, why in cells.doubts]
