"""The model behind the built-in attack tables, explained in docs/attack-model.md.

`python -m rmwidgets._tables.attack_model` rewrites `tables/attacks/` from the parameters in `tables/model/`.
Play reads only those files, never this module.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path
from statistics import fmean

from rmwidgets._files.builtin import TABLES, builtin_csv
from rmwidgets._tables.parsing.roll_ranges import Span

_ARMOR_TYPES = range(20, 0, -1)
_SEVERITIES = "ABCDEFGHI"
_E = _SEVERITIES.index("E")
_TYPES_BY_BLUNTNESS = "TSPGUK"
# At 0 armor would not affect the type of critical; at 1 or more, AT 1 and AT 20 would share none of it.
_ARMOR_BLUNTS = 0.6
# Multiples of the golden ratio spread evenly between 0 and 1, so no type comes in long runs.
_GOLDEN = (math.sqrt(5) - 1) / 2
# Hits on an unmodified row, by its lowest roll, as a multiple of those on the top ordinary row.
_UM_HITS = {96: 1.06, 98: 1.13, 100: 1.22}
_BASIC_SPELL_UM = {"UM 100": "-125", "UM 98-99": "-100", "UM 96-97": "-75"}

Parameters = dict[str, str]


def _reaches(row: Span, threshold: float) -> bool:
    """A threshold takes effect from the row that starts nearest to it."""
    return (row.low + row.high + 1) / 2 > threshold


_UM_100 = Span(100, 100, unmodified=True)


def _even_rows(top: int, step: int, bottom: int = 1) -> list[Span]:
    return [Span(max(high - step + 1, bottom), high) for high in range(top, bottom - 1, -step)]


def _rows(kind: str) -> list[Span]:
    """An attack's rows as the books lay them out, from the top down. Each size's cap ends a row."""
    match kind:
        case "natural":
            return _even_rows(150, 3)
        case "bolt":
            return [_UM_100, *_even_rows(150, 5, bottom=3), Span(1, 2)]
        case "ball":
            return [_UM_100, Span(98, 99, True), Span(96, 97, True), Span(93, 95), *_even_rows(92, 4)]
        case "basic spell":
            return [Span(93, 95), *_even_rows(92, 4)]
        case _:
            return _even_rows(150, 1)


def _round(value: float) -> int:
    """Round halves up, where the built-in `round` would go to the even number."""
    return math.floor(value + 0.5)


def _interpolate(roll: float, start: tuple[float, float], end: tuple[float, float]) -> float:
    """The value at `roll` on the straight line through two (roll, value) points."""
    return start[1] + (end[1] - start[1]) * (roll - start[0]) / (end[0] - start[0])


@dataclass(frozen=True)
class ModelColumn:
    """One attack against one armor type. Thresholds are rolls, and may lie beyond the top of the table."""

    last_failure: int
    first_hit: float
    first_hits: float
    top: Span  # The highest ordinary row.
    top_hits: float
    tiny_thresholds: list[float]
    thresholds: list[float]  # Where A, B, C and so on begin.

    def hits(self, row: Span) -> int:
        if not _reaches(row, self.first_hit):
            return 0
        if row.unmodified:
            return _round(self.top_hits * _UM_HITS[row.low])
        hits = _interpolate(row.low, (self.first_hit, self.first_hits), (self.top.low, self.top_hits))
        return max(1, _round(hits))

    def severity(self, row: Span) -> str:
        if row == _UM_100:
            reached = sum(_reaches(self.top, each) for each in self.thresholds)
            return _SEVERITIES[min(reached, len(self.thresholds) - 1)]  # One worse than the top row.
        return _worst_reached(row, self.thresholds)

    def cell(self, row: Span, critical_type: str) -> str:
        if row.high <= self.last_failure:
            return "F"
        if not (hits := self.hits(row)):
            return "-"
        if severity := self.severity(row):
            return f"{hits}{severity}{critical_type}"
        if severity := _worst_reached(row, self.tiny_thresholds):
            return f"{hits}{severity}T"
        return str(hits)


def _worst_reached(row: Span, thresholds: list[float]) -> str:
    reached = sum(_reaches(row, each) for each in thresholds)
    return _SEVERITIES[reached - 1] if reached else ""


def _trend(name: str, at: int) -> Parameters:
    """How an armor type differs from the mean of its group of four."""
    return next(
        row
        for row in builtin_csv("model/armor")
        if row["trend"] == name and str(at) in row["armor_types"].split()
    )


def _first_e(profile: Parameters, trend: str, group: range, at: int, top: Span) -> float:
    """The roll at which E criticals begin. Only the group's lightest `types_with_e` armor types reach it."""
    with_e = group[: int(profile["types_with_e"])]
    offset = {each: float(_trend(trend, each)["first_e"]) for each in group}
    mean = float(profile["first_e"])
    if at in with_e:
        return min(top.low, mean + offset[at] - fmean(offset[each] for each in with_e))
    return max(top.high + 1 + group.index(at) - len(with_e), mean + offset[at])


def _column(attack: Parameters, profile: Parameters, group: range, at: int) -> ModelColumn:
    trend = _trend(attack["trend"], at)
    rows = [row for row in _rows(attack["kind"]) if row != _UM_100]
    first_hit = float(profile["first_hit"]) + float(trend["first_hit"])
    # The top row gives a critical against every armor type.
    first_a = min(rows[0].low, float(profile["first_critical"]) + float(trend["first_critical"]))
    first_hit = min(first_hit, first_a)  # A critical needs a hit.
    first_e = _first_e(profile, attack["trend"], group, at, rows[0])

    curve = float(trend["severity_curve"])
    thresholds = [first_a + (first_e - first_a) * (step / _E) ** curve for step in range(_E + 1)]
    for step in range(attack["beyond_e"].count("=")):
        first_f = float(profile["first_f"]) + float(trend["first_e"])
        thresholds.append(max(first_e, first_f) + step * int(attack["rolls_per_severity_past_f"] or 0))

    tiny_rolls = min(int(attack["tiny_rolls"] or 0), first_a - first_hit)
    top_hits = float(profile["top_hits"]) * float(trend["top_hits"])
    return ModelColumn(
        last_failure=int(profile["last_failure"] or 0),
        first_hit=first_hit,
        first_hits=max(1, top_hits * float(trend["first_hits"])),
        top=next(row for row in rows if not row.unmodified),
        top_hits=top_hits,
        tiny_thresholds=[first_a - tiny_rolls * (1 - step / (_E + 1)) for step in range(_E + 1)],
        thresholds=thresholds,
    )


def _columns(attack: Parameters) -> Iterator[tuple[int, ModelColumn]]:
    for profile in builtin_csv("model/profiles"):
        if profile["attack"] == attack["name"]:
            lightest, heaviest = map(int, profile["armor_types"].split("-"))
            group = range(lightest, heaviest + 1)
            for at in group:
                yield at, _column(attack, profile, group, at)


def _critical_types(attack: Parameters, cells: list[tuple[Span, int]]) -> dict[tuple[Span, int], str]:
    """Share the cells among the attack's types of critical, the blunter types going to heavier armor."""
    percent = {part[0]: int(part[2:]) for part in attack["critical_types"].split()}
    if not percent:
        return {}

    def bluntness(cell: tuple[Span, int]) -> float:
        row, at = cell
        beat = row.high // (row.high - row.low + 1) + at + int(attack["phase"] or 0)
        return _ARMOR_BLUNTS * at / len(_ARMOR_TYPES) + beat * _GOLDEN % 1

    letters = sorted(percent, key=_TYPES_BY_BLUNTNESS.index)
    limits = list(accumulate(percent[letter] for letter in letters))
    return {
        cell: letters[bisect_right(limits, limits[-1] * rank / len(cells))]
        for rank, cell in enumerate(sorted(cells, key=bluntness))
    }


def _attack_table(attack: Parameters) -> list[list[str]]:
    columns = dict(_columns(attack))
    rows = _rows(attack["kind"])
    severities = {(row, at): columns[at].severity(row) for row in rows for at in _ARMOR_TYPES}
    types = _critical_types(attack, [cell for cell, severity in severities.items() if severity])
    for cell in types:
        # `beyond_e` names the second critical, so the first has to be the attack's usual one.
        if severities[cell] > "E":
            types[cell] = attack["critical"][0].upper()
    cells = {row: [columns[at].cell(row, types.get((row, at), "")) for at in _ARMOR_TYPES] for row in rows}
    return [[attack["name"], *map(str, _ARMOR_TYPES)], *_merge_equal_rows(cells)]


def _basic_spell_table(attack: Parameters) -> list[list[str]]:
    def cell(column: Parameters, row: Span) -> str:
        last_failure = int(column["last_failure"])
        if row.high <= last_failure:
            return "F"
        first, top = int(column["first_modifier"]), int(column["top_modifier"])
        modifier = 5 * _round(_interpolate(row.low, (last_failure + 1, first), (rows[0].low, top)) / 5)
        return f"{modifier:+}" if modifier else "0"

    columns = builtin_csv("model/basic-spell")
    rows = _rows(attack["kind"])
    return [
        [attack["name"], *(column["column"] for column in columns)],
        *([label, *[modifier] * len(columns)] for label, modifier in _BASIC_SPELL_UM.items()),
        *_merge_equal_rows({row: [cell(column, row) for column in columns] for row in rows}),
    ]


def _merge_equal_rows(cells: dict[Span, list[str]]) -> Iterator[list[str]]:
    """Label the rows, and join neighbours that have the same cells."""
    for _, run in groupby(cells, key=lambda row: (row.unmodified and row, cells[row])):
        rows = list(run)
        yield [str(rows[0]._replace(low=rows[-1].low)), *cells[rows[0]]]


def write(folder: Path) -> None:
    """Generate every attack table, and write it into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    parameters = {row["attack"]: row for row in builtin_csv("model/attacks")}
    for attack in builtin_csv("attacks"):
        name, basic = attack["name"], attack["kind"] == "basic spell"
        table = _basic_spell_table(attack) if basic else _attack_table(attack | parameters[name])
        text = "".join(",".join(row) + "\n" for row in table)
        (folder / f"{name.replace(' ', '-')}.csv").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write(TABLES / "attacks")
