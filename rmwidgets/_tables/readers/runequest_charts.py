"""Reading a GM's versions of RuneQuest's charts. A chart is recognized by its header, not its file's name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from rmwidgets._core.dice import formula
from rmwidgets._core.errors import RulesError, at
from rmwidgets._core.names import match
from rmwidgets._core.validation import Count, Name, Words, check
from rmwidgets._files import limits
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._files.rows import CellRow
from rmwidgets._tables.parsing.drafts import ChartDraft
from rmwidgets._tables.parsing.spellings import key
from rmwidgets._tables.readers.spreadsheet_tables import TITLE_ROWS

Location = Literal["head", "chest", "abdomen", "right arm", "left arm", "right leg", "left leg"]
WeaponKind = Literal["melee", "natural", "missile", "thrown", "shield"]
Category = Literal[
    "agility", "communication", "knowledge", "magic", "manipulation", "perception", "reasoning"
]
Difficulty = Literal["easy", "medium", "hard"]
FumbleKind = Literal["melee", "natural", "missile", "parry", "dodge"]
Hands = Annotated[int, Meta(ge=0, le=2)]
Points = Annotated[int, Meta(ge=1, le=1_000_000)]


class WeaponRow(Struct, frozen=True):
    weapon: Name
    damage: Name
    strike_rank: Count
    kind: WeaponKind = "melee"
    points: Count = 0
    base: Count = 0
    hands: Hands = 1
    range: Count = 0
    long_range: Count = 0
    reload: Count = 0


class ArmorRow(Struct, frozen=True):
    armor: Name
    points: Count


class SkillRow(Struct, frozen=True):
    skill: Name
    category: Category
    base: Count
    difficulty: Difficulty = "medium"


class CustomRow(Struct, frozen=True):
    custom: Name
    figure: Name


class LocationRow(Struct, frozen=True):
    d20_max: Count
    location: Location


class PointsRow(Struct, frozen=True):
    hp_max: Count
    leg: Points
    abdomen: Points
    chest: Points
    arm: Points
    head: Points


class BonusRow(Struct, frozen=True):
    str_plus_siz_max: Count
    bonus: Name


class RankRow(Struct, frozen=True):
    characteristic: Literal["dex", "siz"]
    min: Count
    strike_rank: Count


class FumbleRow(Struct, frozen=True):
    fumble: FumbleKind
    d100_max: Count
    text: Words
    effect: Literal[
        "", "no attack", "no parry", "no defense", "hampered", "prone", "disarmed", "broken", "hits self",
        "hits friend",
    ] = ""  # fmt: skip
    rounds: Words = ""


class Chart(NamedTuple):
    """A GM's rows replace all those that have the same `name`; with no such column, the whole chart.

    Among those rows the `rising` column must go up, as far as `top`.
    """

    row: type[Struct]
    name: str = ""
    rising: str = ""
    top: int = 0


CHARTS = {
    "weapons": Chart(WeaponRow, "weapon"),
    "armor": Chart(ArmorRow, "armor"),
    "skills": Chart(SkillRow, "skill"),
    "customs": Chart(CustomRow, "custom"),
    "hit-locations": Chart(LocationRow, rising="d20_max", top=20),
    "location-points": Chart(PointsRow, rising="hp_max"),
    "damage-bonus": Chart(BonusRow, rising="str_plus_siz_max"),
    "strike-ranks": Chart(RankRow, "characteristic", "min"),
    "fumbles": Chart(FumbleRow, "fumble", "d100_max", 100),
}
_DICE = ("damage", "bonus", "figure", "rounds")


def find_chart(lines: Iterable[CellRow]) -> tuple[int, str] | None:
    """The position of a chart's header, and which chart it is."""
    for position, line in enumerate(islice(lines, TITLE_ROWS)):
        headings = set(map(key, line.cells))
        for name, chart in CHARTS.items():
            if headings.issuperset(map(key, _required_columns(chart))):
                return position, name
    return None


def _required_columns(chart: Chart) -> tuple[str, ...]:
    fields = chart.row.__struct_fields__
    return fields[: len(fields) - len(chart.row.__struct_defaults__)]


def missing_column_hint(lines: Sequence[CellRow]) -> str:
    """Say which column is missing, if a header is one column short of a chart's."""
    for line in lines[:TITLE_ROWS]:
        headings = set(map(key, line.cells))
        for name, chart in CHARTS.items():
            lacking = [field for field in _required_columns(chart) if key(field) not in headings]
            if len(lacking) == 1 and len(headings.intersection(map(key, chart.row.__struct_fields__))) > 1:
                return f"{line.place}: To be RuneQuest's {name}, it needs a column called {lacking[0]}."
    return ""


def read_chart(lines: Sequence[CellRow]) -> ChartDraft | None:
    found = find_chart(lines)
    if found is None:
        return None
    start, name = found
    chart, header = CHARTS[name], lines[start]
    limits.check(len(lines), limits.ENTRIES, "rows")
    fields = {key(field): field for field in chart.row.__struct_fields__}
    columns = {fields[key(cell)]: n for n, cell in enumerate(header.cells) if key(cell) in fields}
    groups: dict[str, list[tuple[str, Any]]] = {}
    for line in lines[start + 1 :]:
        if any(line.cells[len(header.cells) :]):
            raise RulesError(f"{line.place}: There are more cells than the header has.")
        row = _parse_row(chart, {field: line.at(n) for field, n in columns.items() if line.at(n)}, line.place)
        groups.setdefault(_group_of(chart, row), []).append((line.place, row))
    if not groups:
        raise RulesError(f"{header.place}: No rows follow the header.")
    for group in groups.values():
        _check_order(chart, group)
    unused = [cell for cell in header.cells if cell and key(cell) not in fields]
    return ChartDraft(name, rows=[row for group in groups.values() for _, row in group], unused=unused)


def _group_of(chart: Chart, row: Struct) -> str:
    return key(getattr(row, chart.name)) if chart.name else ""


def overlaid(name: str, rows: Iterable[Any], newer: Sequence[Any]) -> list[Any]:
    replaced = {_group_of(CHARTS[name], row) for row in newer}
    return [*(row for row in rows if _group_of(CHARTS[name], row) not in replaced), *newer]


@cache
def built_in(name: str) -> tuple[Any, ...]:
    rows = builtin_csv(f"runequest/{name}")
    return tuple(check({k: v for k, v in row.items() if v}, CHARTS[name].row, name) for row in rows)


def _parse_row(chart: Chart, cells: Mapping[str, str], place: str) -> Struct:
    # A spreadsheet may write a whole number as 12.0, and a minus sign as a dash.
    tidied = {
        field: cell if field == "text" else re.sub(r"^[−–]|(?<=\d)[−–]", "-", re.sub(r"[.,]0+$", "", cell))
        for field, cell in cells.items()
    }
    row = check(tidied, chart.row, place)
    with at(place):
        for field in _DICE:
            formula(tidied.get(field, "0"))
        if isinstance(row, CustomRow):
            usual = {each.custom: each.figure for each in built_in("customs")}
            if formula(row.figure).dice and not formula(usual[match(row.custom, usual, "custom")]).dice:
                raise RulesError(f"{row.custom} is a number, not dice.")
            return CustomRow(match(row.custom, usual, "custom"), row.figure)
    return row


def _check_order(chart: Chart, rows: Sequence[tuple[str, Any]]) -> None:
    if not chart.rising:
        if len(rows) > 1:
            raise RulesError(f"{rows[1][0]}: {getattr(rows[1][1], chart.name)} is on {rows[0][0]} already.")
        return
    last = -1
    for place, row in rows:
        if getattr(row, chart.rising) <= last:
            raise RulesError(f"{place}: {chart.rising} must be higher than the {last} before it.")
        last = getattr(row, chart.rising)
    if chart.top and last != chart.top:
        raise RulesError(f"{rows[-1][0]}: {chart.rising} must end at {chart.top}, not at {last}.")
