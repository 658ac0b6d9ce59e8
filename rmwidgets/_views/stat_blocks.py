"""Stat blocks, and an encounter's warnings, notes and roster, as static HTML and as text."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from rmwidgets._core.forms import Field, Item, Section
from rmwidgets._views.static_html import macros

_MAX_DETAIL = 17
_MAX_ITEMS = 6

Notes = Sequence[tuple[str, str, bool]]
"""Each note's label and text, and whether it is secret."""


class Block(NamedTuple):
    """A stat block: labeled `figures`, and a list for each part of the sheet, such as its attacks."""

    title: str
    figures: list[tuple[str, str]]
    lists: list[tuple[str, str]]
    side: str = ""
    remarks: Sequence[str] = ()


def name_ranges(names: Iterable[str]) -> str:
    """Names in a list, with numbered runs shortened, as in "Orc 1–6, Troll"."""
    return ", ".join(numbered_runs(names))


def numbered_runs(names: Iterable[str], least: int = 2) -> list[str]:
    """The names, with each run of at least so many numbers as one."""

    def run(numbered: tuple[int, str]) -> tuple[str, int | None]:
        position, name = numbered
        found = re.fullmatch(r"(.+) ([0-9]{1,9})", name)
        return (found[1], int(found[2]) - position) if found else (name, None)

    runs = [[name for _, name in each] for _, each in groupby(enumerate(dict.fromkeys(names)), run)]
    brief = ([f"{each[0]}–{each[-1].rpartition(' ')[2]}"] if len(each) >= least else each for each in runs)
    return [name for each in brief for name in each]


def block(title: str, sections: Sequence[Section], health: int, given: Collection[str]) -> Block:
    """A sheet cut down to what a fight needs. Of its minor numbers, only those `given` are shown."""
    form = next(each.form for each in sections if each.title == "Numbers" and each.form)
    minor = [each for each in form.more if each.name in given and each.name != "hit_points"]
    figures = [_figure(each) for each in (*form.fields, *minor) if each.value not in (None, "", "0", False)]
    if not any(each.name == "hits" for each in form.fields):
        figures.insert(0, ("HP", str(health)))
    lists = [(each.title, text) for each in sections if (text := _items_text(each.items))]
    limbs = [limb for each in sections for limb in each.body]
    if all(limb.text for limb in limbs) and len({limb.armor for limb in limbs}) > 1:
        lists.append(("Armor", ", ".join(f"{limb.place} {limb.armor}" for limb in limbs if limb.armor)))
    return Block(title, figures, lists)


def _figure(field: Field) -> tuple[str, str]:
    return ("", field.label) if field.value is True else (field.label, str(field.value))


def _items_text(items: Sequence[Item]) -> str:
    """A section's items on one line. A long list is cut down to the first and the highest."""
    worded = [(item.label, _item_value(item)) for item in items if not item.minor and item.value != "0%"]

    def size(pair: tuple[str, str]) -> int:
        found = re.search(r"-?[0-9]+", pair[1])
        return int(found[0]) if found else 0

    kept = [*worded[:1], *sorted(worded[1:], key=size, reverse=True)[: _MAX_ITEMS - 1]]
    rest = [f"and {len(worded) - len(kept)} more"] * (len(worded) > len(kept))
    return "; ".join([*(" ".join(each).strip() for each in worded if each in kept), *rest])


def _item_value(item: Item) -> str:
    if item.value:
        return f"{item.value} ({item.detail})" if item.detail else item.value
    numbers = (field.value for form in item.forms for field in form.fields if field.kind == "number")
    if (number := next(numbers, None)) is not None:
        return "" if item.label.endswith(f" {number:+}") else str(number)
    detail = item.detail if len(item.detail) <= _MAX_DETAIL else item.detail.partition(",")[0]
    return f"({detail})" if "," in item.detail or " " in detail else detail


def warnings_html(warnings: Sequence[str]) -> str:
    return str(macros("prep.html").warnings(warnings))


def roster_html(title: str, notes: Notes, blocks: Sequence[Block]) -> str:
    return str(macros("prep.html").roster(title, notes, _by_side(blocks)))


def roster_text(title: str, warnings: Sequence[str], notes: Notes, blocks: Sequence[Block]) -> str:
    lines = [title, *(f"⚠ {each}" for each in warnings), *(f"{label}: {text}" for label, text, _ in notes)]
    for side, members in _by_side(blocks).items():
        lines += ["", side] if side else []
        for each in members:
            lines.append(f"  {each.title}" + f" ({'; '.join(each.remarks)})" * bool(each.remarks))
            lines.append("    " + ", ".join(" ".join(figure).strip() for figure in each.figures))
            lines += [f"    {label}: {text}" for label, text in each.lists]
    return "\n".join(lines)


def _by_side(blocks: Sequence[Block]) -> dict[str, list[Block]]:
    sides: dict[str, list[Block]] = {}
    for each in blocks:
        sides.setdefault(each.side, []).append(each)
    return sides
