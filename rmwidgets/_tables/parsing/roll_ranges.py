"""Parsing the range of rolls that a row covers, however it is written."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from rmwidgets._core.errors import RulesError
from rmwidgets._tables.parsing.attack_cells import DASHES
from rmwidgets._tables.parsing.findings import Finding

T = TypeVar("T")

OPEN = 10_000  # Stands for the missing end of "251+" or "<-200".


class Span(NamedTuple):
    low: int
    high: int
    unmodified: bool = False

    def __str__(self) -> str:
        if self.low == -OPEN:
            rolls = f"<{self.high + 1}"
        elif self.high == OPEN:
            rolls = f"{self.low}+"
        elif self.low == self.high:
            rolls = str(self.low)
        else:
            rolls = f"{self.low}{' to ' if self.low < 0 else '-'}{self.high}"
        return f"UM {rolls}" if self.unmodified else rolls

    def overlaps(self, other: "Span") -> bool:
        return self.low <= other.high and other.low <= self.high


_SIGNS = str.maketrans({**dict.fromkeys(DASHES, "-"), "≥": ">=", "≤": "<=", "…": "..", "(": "", ")": ""})
_ROLL = r"([+-]?[0-9]{1,3})(?:[.,]0+)?"
_TO = r" ?(?:-|:|\.\.\.?|to|bis) ?"
_UNMODIFIED = re.compile(r"^(?:um|tsm) ?| ?(?:um|tsm)$")
_FOOTNOTE_SIGNS = " *†‡§¹²³⁴⁵ᵃᵇᶜᵈᵉ"
# A later letter, such as O or l, is more likely a mistyped digit.
_FOOTNOTE = re.compile(rf"(?<=[0-9+]) ?(?:[a-h]|\[[a-z0-9]\])?[{_FOOTNOTE_SIGNS}]*$")
_RANGE = re.compile(rf"{_ROLL}(?:{_TO}{_ROLL})?")
_FROM = re.compile(rf"(?:(>=?) ?)?{_ROLL}( ?\+|{_TO}x+| (?:or more|and up))?")
_UP_TO = re.compile(rf"(<=? ?|x+{_TO}|up to )?{_ROLL}( or less)?")

_MONTHS = "jan|ene feb mar|mär|mrz apr|abr may|mai jun jul aug|ago sep oct|okt nov dec|dez|dic"
_NUMERIC_DATE = re.compile(r"(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,4})(?:[ t]00:00(?::00)?)?")
_WORDED_DATE = re.compile(r"(?:(\d{1,2})[-/. ]{1,2})?([a-zä]{3})[a-z]{0,7}\.?(?:[-/ ](\d{1,4}))?")


def parse_span(text: str) -> Span:
    """Read "150", "148-150", "96-00", "UM 66", "251+", ">172", "XX-33" or "-200 to -151".

    A footnote's letter or sign, as in "121-125A", is passed over.
    """
    plain, marks = _UNMODIFIED.subn("", _normalize(text).rstrip(_FOOTNOTE_SIGNS))
    plain = _FOOTNOTE.sub("", plain)
    if found := _RANGE.fullmatch(plain):
        first, last = _roll(found[1]), _roll(found[2] or found[1])
        if found[2] and found[1] == "00":
            first = 0
        return Span(min(first, last), max(first, last), bool(marks))
    if found := _FROM.fullmatch(plain):
        return Span(_roll(found[2]) + (found[1] == ">"), OPEN, bool(marks))
    if found := _UP_TO.fullmatch(plain):
        return Span(-OPEN, _roll(found[2]) - ((found[1] or "").strip() == "<"), bool(marks))
    raise RulesError(f"{text[:40]!r} is not a roll or a range such as 01-05.")


def read_spans(labels: Sequence[str]) -> dict[str, Span]:
    """The span of every label that has one, among them ranges that a spreadsheet turned into dates.

    A date can have two readings: 1 November 2015 was typed as 1-11 or as 11-15. It is taken only if
    the other rows rule out all but one.
    """
    spans: dict[str, Span] = {}
    dates: dict[str, set[Span]] = {}
    for label in dict.fromkeys(labels):
        try:
            spans[label] = parse_span(label)
        except RulesError:
            # Only a range that starts at 12 or lower, or ends there, can become a date.
            if len(dates) < 12 and (readings := _date_readings(label)):
                dates[label] = readings
    for _ in dates:
        for label, readings in dates.items():
            taken = [span for other, span in spans.items() if other != label and not span.unmodified]
            free = [each for each in readings if not any(map(each.overlaps, taken))]
            if len(free) == 1:
                spans[label] = free[0]
    return spans


def label_findings(rows: Iterable[tuple[str, str]], spans: dict[str, Span]) -> Iterator[Finding]:
    """Report each (label, place) whose label could not be read, or was read from a date."""
    for label, place in dict.fromkeys(rows):
        if _date_readings(label):
            cause = f"A spreadsheet turned the range on {place} into a date"
            if label in spans:
                yield Finding("check", f"{cause}; it was read as {spans[label]}.", label)
            else:
                yield Finding("doubtful", f"{cause}. Format the column as text and type it again.", label)
        elif label not in spans:
            yield Finding("doubtful", f"{label[:40]!r} on {place} is not a roll or a range.", label[:40])


def group_rolls(rolls: Iterable[int], result: Callable[[int], T]) -> list[tuple[Span, T]]:
    """Gather rising rolls into spans whose rolls all have the same result."""
    groups = ((list(group), value) for value, group in groupby(rolls, result))
    return [(Span(group[0], group[-1]), value) for group, value in groups]


def runs(rolls: Iterable[int]) -> list[Span]:
    """Gather rising rolls into spans of consecutive rolls."""
    spans: list[Span] = []
    for roll in rolls:
        if spans and spans[-1].high == roll - 1:
            spans[-1] = Span(spans[-1].low, roll)
        else:
            spans.append(Span(roll, roll))
    return spans


def _normalize(text: str) -> str:
    return " ".join(text[:60].translate(_SIGNS).lower().split()).lstrip("'")


def _roll(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _date_readings(label: str) -> set[Span]:
    plain = _normalize(label)
    if found := _NUMERIC_DATE.fullmatch(plain):
        first, second, third = map(int, found.groups())
        year, pair = (first, (second, third)) if len(found[1]) == 4 else (third, (first, second))
        # The first of a month may be a month and a year, to which the spreadsheet added a day.
        pairs = [pair, (max(pair), year % 100)] if 1 in pair and max(pair) <= 12 else [pair]
    elif (found := _WORDED_DATE.fullmatch(plain)) and (found[1] or found[3]):
        months = [n for n, names in enumerate(_MONTHS.split(), 1) if found[2] in names.split("|")]
        pairs = [(month, int(found[1] or found[3]) % 100) for month in months]
        if found[1] and found[3] and int(found[1]) == 1:
            pairs += [(month, int(found[3]) % 100) for month in months]
    else:
        return set()
    return {Span(min(pair), max(pair)) for pair in pairs}
