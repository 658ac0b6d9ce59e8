"""Recognizing a spreadsheet table's layout from its header row."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rmwidgets._tables.parsing.spellings import is_column, key, keys, spellings, words
from rmwidgets._tables.parsing.weapon_list import FIELDS

# Headings that say what a column is for, rather than naming a column of results.
_ROLES = spellings("heading")
_ROLE_OF = {heading: role for role, headings in _ROLES.items() for heading in headings}
_ROLL_WORDS = _ROLES["roll"] | keys("attack, modified, critical, armor, armour, type, vs, ta, rk")
_ARMOR = re.compile(r"(?:at|ta|rk|armou?r(?: type)?)? ?0?([1-9]|1[0-9]|20)(?: 0+)? ?(?:(k|crit\w*)|t|hits)?")
_WEAPON_FIELDS = {key(field): field for field in FIELDS}


class HeaderRow(NamedTuple):
    layout: Literal["attack", "basic", "wide", "long", "weapons"]
    cells: Sequence[str]
    roles: dict[str, int]
    # The positions that make up each column of results: two where hits and critical stand apart.
    columns: dict[str, tuple[int, ...]]
    corner: str = ""


def armor_type(heading: str) -> str | None:
    found = _ARMOR.fullmatch(words(heading)) if heading[:1] not in "+-" else None
    return found[1] if found else None


def read_header(cells: Sequence[str]) -> HeaderRow | None:
    """Read a row as a header. The result is None for a title or any other row."""
    headings = {position: key(cell) for position, cell in enumerate(cells) if cell}
    if {"name", "fumble"} <= set(headings.values()) <= _WEAPON_FIELDS.keys():
        return HeaderRow("weapons", cells, {_WEAPON_FIELDS[name]: n for n, name in headings.items()}, {})

    roles: dict[str, int] = {}
    for position in headings:
        if role := _role(cells[position]):
            roles.setdefault(role, position)
    others = [position for position in headings if not _role(cells[position])]
    if "low" in roles and "high" in roles:
        roles["roll"] = roles["low"]
    else:
        roles.pop("high", None)

    armor = [position for position in others if armor_type(cells[position])]
    if len(armor) >= max(3, len(others) - 2) and len({armor_type(cells[each]) for each in armor}) >= 3:
        return _find_roll_column(HeaderRow("attack", cells, roles, _armor_columns(cells, armor)))
    if "roll" in roles and "column" in roles and roles.keys() & {"text", "effects"}:
        return HeaderRow("long", cells, roles, {})

    basic = "general" in headings.values()
    if "roll" not in roles:
        known = [each for each in others if is_column(cells[each]) or headings[each] == "general"]
        if not basic and len(known) < 2:
            return None
        others = [each for each in others if each > 0 and (each >= known[0] or each > others[0])]
    elif not others:
        others = [roles[each] for each in ("text", "effects") if each in roles][:1]
    columns: dict[str, tuple[int, ...]] = {}
    for position in others:
        columns[cells[position]] = (*columns.get(cells[position], ()), position)
    header = HeaderRow("basic" if basic else "wide", cells, roles, columns)
    return _find_roll_column(header) if columns else None


def _role(heading: str) -> str | None:
    if key(heading) in _ROLE_OF:
        return _ROLE_OF[key(heading)]
    parts = words(heading).split()
    # As in "Roll / AT" and "Attack roll".
    return "roll" if parts and set(parts) <= _ROLL_WORDS else None


def _armor_columns(cells: Sequence[str], positions: list[int]) -> dict[str, tuple[int, ...]]:
    # A heading merged over hits and critical leaves a blank after every armor type.
    merged = all(not cells[position + 1] for position in positions[:-1])
    columns: dict[str, tuple[int, ...]] = {}
    for position in sorted(positions, key=lambda each: _is_critical_half(cells[each])):
        name = armor_type(cells[position]) or ""
        columns[name] = (*columns.get(name, ()), position, *([position + 1] if merged else []))
    return columns


def _is_critical_half(heading: str) -> bool:
    found = _ARMOR.fullmatch(words(heading))
    return bool(found and found[2])


def _find_roll_column(header: HeaderRow) -> HeaderRow | None:
    """If no heading names the rolls, they are left of the results, and the cell above is the table's name."""
    if "roll" in header.roles:
        return header
    first = min(min(positions) for positions in header.columns.values())
    free = [position for position in range(first) if position not in header.roles.values()]
    if not free:
        # The rolls are under a heading such as "Weapon".
        return header._replace(roles={"roll": first - 1}) if first else None
    position = next((each for each in reversed(free) if header.cells[each]), free[-1])
    corner = header.cells[position]
    if corner and not re.search(r"[^\W\d]", corner) and re.search(r"\d", corner):
        return None
    return header._replace(roles={**header.roles, "roll": position}, corner=corner if key(corner) else "")
