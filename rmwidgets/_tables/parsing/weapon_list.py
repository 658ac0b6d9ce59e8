"""Parsing the weapon list, which gives each attack's kind, fumble range, ranges and so on."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from rmwidgets._core.errors import RulesError
from rmwidgets._core.table_results import Weapon
from rmwidgets._tables.parsing.attack_cells import BEYOND_E, BeyondE
from rmwidgets._tables.parsing.spellings import column_names, worded_name

FIELDS = (*Weapon.__struct_fields__, "aliases", "beyond_e", "sized")


class WeaponSpec(NamedTuple):
    weapon: Weapon
    aliases: tuple[str, ...] = ()
    beyond_e: BeyondE = BEYOND_E
    sized: bool = True


def parse_weapon(row: Mapping[str, str]) -> WeaponSpec:
    """One row of `attacks.csv`. A blank takes the default."""
    given = {field: value.strip().lower() for field, value in row.items() if value.strip()}
    fields: dict[str, object] = {
        **given,
        "edged": _is_yes(given.get("edged", "")),
        "ranges": [pair.split(":") for pair in given.get("ranges", "").replace("+", "").split()],
        "length": given.get("length", "0").replace(",", "."),
        **{field: column_names(given[field])[0] for field in ("kind", "fumble_column") if field in given},
        "critical": table_name(given.get("critical", "")),
    }
    try:
        weapon = msgspec.convert(fields, Weapon, strict=False)
    except msgspec.ValidationError as error:
        raise RulesError(f"{error}.") from None
    if not 0 <= weapon.fumble < 100:
        raise RulesError(f"A fumble range cannot end at {weapon.fumble}.")
    aliases = tuple(each.strip() for each in given.get("aliases", "").split(";") if each.strip())
    beyond_e = _parse_beyond_e(given.get("beyond_e", ""))
    return WeaponSpec(weapon, aliases, beyond_e, _is_yes(given.get("sized", "")))


def table_name(name: str) -> str:
    return worded_name(name) or name.strip().lower()


def _is_yes(text: str) -> bool:
    return text not in ("", "no", "false", "0")


def _parse_beyond_e(text: str) -> BeyondE:
    """Read "F=E+A impact; H=E+C impact+A heat"."""
    meanings = {}
    for clause in filter(str.strip, text.split(";")):
        severity, _, criticals = (each.strip() for each in clause.partition("="))
        parts = [each.strip().partition(" ") for each in criticals.split("+")]
        if not re.fullmatch("[f-j]", severity) or not all(re.fullmatch("[a-e]", part[0]) for part in parts):
            raise RulesError(f"Cannot read {clause.strip()!r}; write it like 'F=E+A impact'.")
        meanings[severity.upper()] = tuple((table_name(table), column.upper()) for column, _, table in parts)
    return meanings
