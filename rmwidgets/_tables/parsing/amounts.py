"""Amounts and lengths of time in the effect notation: "2d10", "1/level", "10 min/lvl" or "1 rnd/10 fail"."""

import re
from typing import Literal

from rmwidgets._core.clauses import Amount, Hold, Span, Unit
from rmwidgets._core.dice import formula
from rmwidgets._core.errors import RulesError

_DIE = r"\d{0,3}d\d{1,4}"
_TERM = rf"(?:{_DIE}|\d{{1,4}})(?!\d)"
_COUNT = rf"(?:{_DIE}(?: ?[+-] ?{_TERM}){{0,3}}|\d{{1,4}}(?!\d)(?: ?\+ ?{_TERM}|-\d{{1,4}}(?!\d))?)"
_SCALE = r" ?(?:/ ?|per )(?:\d{1,3} ?%? ?)?(?:levels?|lvls?|failure|fail)\b"
AMOUNT = rf"{_COUNT}(?:{_SCALE})?"
"""A pattern for any amount, with no groups of its own."""

_UNITS: dict[Unit, str] = {
    "round": "rounds?|rnds?|rds?|r",
    "minute": "minutes?|mins?",
    "hour": "hours?|hrs?",
    "day": "days?",
    "week": "weeks?|wks?",
}
UNIT = "|".join(_UNITS.values())
_HOLDS: dict[str, Hold] = {"concentrating": "concentrating", "worn": "worn", "carried": "carried"}
_TIME = rf"(?P<count>{_COUNT}|an?)(?: ?(?P<unit>{UNIT})\b\.?)?(?P<scale>{_SCALE})?"
_SPAN = re.compile(rf"(?:{_TIME})? ?(?:while (?P<hold>{'|'.join(_HOLDS)})|(?P<c>\(c\)|c|concentration))?")


def parse_amount(text: str) -> Amount:
    """Read text that matches `AMOUNT`. In "1d10 + 2/level", the scale belongs to the last term."""
    scale = re.search(_SCALE, text)
    count = (text[: scale.start()] if scale else text).replace(" ", "")
    formula(count)
    if not scale:
        return Amount(count)
    base, _, step = count.rpartition("+")
    every = re.search(r"\d+", scale[0])
    if every and not int(every[0]):
        raise RulesError(f"Nothing can be counted {scale[0].strip()!r}.")
    per: Literal["level", "failure"] = "failure" if "fail" in scale[0] else "level"
    return Amount(base, step, per, int(every[0]) if every else 1)


def unit_named(word: str) -> Unit:
    return next(unit for unit, spellings in _UNITS.items() if re.fullmatch(spellings, word))


def parse_span(text: str) -> Span | None:
    """A length of time, or None if the text is not one. A bare number is rounds, and "C" is concentration."""
    found = _SPAN.fullmatch(" ".join(text.lower().split()))
    if not (found and found[0]) or (found["count"] in ("a", "an") and not found["unit"]):
        return None
    hold = "concentrating" if found["c"] else _HOLDS.get(found["hold"])
    if not found["count"]:
        return Span(hold=hold)
    count = "1" if found["count"] in ("a", "an") else found["count"]
    return Span(parse_amount(count + (found["scale"] or "")), unit_named(found["unit"] or "round"), hold)
