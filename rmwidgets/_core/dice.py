"""Dice, whether typed in from the table or rolled here."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from random import Random

from msgspec import Struct

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import fold

MAX_DICE = 100
MAX_SIDES = 1000


class Dice(Struct, frozen=True):
    """Dice that are thrown together and read as one number.

    An open-ended d100 is thrown again after 96-100 (`high`) or 01-05 (`low`), unless the first throw
    is one of the `unmodified` results.
    """

    count: int = 1
    sides: int = 100
    high: bool = False
    low: bool = False
    unmodified: frozenset[int] = frozenset()

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    def throw(self, random: Random) -> int:
        total = self.count
        for _ in range(self.count):
            total += random.randrange(self.sides)
        return total

    def read(self, typed: object) -> int:
        """One throw as a player calls it: "00" on a d100 is 100, and "0" on a d10 is 10."""
        text = str(typed).strip()
        if self.count == 1 and (text, self.sides) in (("00", 100), ("0", 10)):
            return self.sides
        top = self.count * self.sides
        if re.fullmatch(r"[0-9]{1,6}", text) and self.count <= int(text) <= top:
            return int(text)
        raise RulesError(f"{text[:40]!r} is not a roll of {self}, which gives {self.count} to {top}.")

    def wants_another(self, throws: Sequence[int]) -> bool:
        if not throws:
            return True
        if len(throws) > 1:
            return throws[-1] >= 96
        first = throws[0]
        if first in self.unmodified:
            return False
        return (self.high and first >= 96) or (self.low and first <= 5)

    def adjusted(self, throws: Sequence[int], added: int) -> "Roll":
        """A closed roll is looked up in a chart, so what the GM adds keeps it within the die's faces."""
        if added and self.count == 1 and not (self.high or self.low):
            return Roll((max(1, min(self.sides, throws[0] + added)),))
        return Roll(tuple(throws), added)


D10 = Dice(1, 10)
D20 = Dice(1, 20)
D100 = Dice()
HIGH_OPEN = Dice(high=True)
LOW_OPEN = Dice(low=True)
OPEN = Dice(high=True, low=True)


class Roll(Struct, frozen=True):
    """The throws of one roll, in order, and what the GM has `added`."""

    throws: tuple[int, ...]
    added: int = 0

    @property
    def natural(self) -> int:
        return self.throws[0]

    @property
    def total(self) -> int:
        if len(self.throws) == 1:
            return self.throws[0] + self.added
        first, more = self.throws[0], sum(self.throws[1:])
        return (first - more if first <= 5 else first + more) + self.added

    def __str__(self) -> str:
        sign = "-" if self.natural <= 5 else "+"
        return sign.join(map(str, self.throws)) + (f" {self.added:+}" if self.added else "")


class Formula(Struct, frozen=True):
    """Signed dice and a constant, such as 1d8+1d4-1."""

    dice: tuple[tuple[int, Dice], ...]
    constant: int = 0

    @property
    def highest(self) -> int:
        added = sum(dice.count * dice.sides for sign, dice in self.dice if sign > 0)
        taken = sum(dice.count for sign, dice in self.dice if sign < 0)
        return self.constant + added - taken


_OPEN_ENDED = {"open": OPEN, "highopen": HIGH_OPEN, "lowopen": LOW_OPEN}
_PART = r"(?:([0-9]{0,3})d([0-9]{1,4})|([0-9]{1,4}))"


def formula(text: str) -> Formula:
    """Read "2d6+1", "d100", a range such as "3-10", "open-ended", "high open-ended" or "low open-ended"."""
    if named := _OPEN_ENDED.get(fold(text).removesuffix("ended")):
        return Formula(((1, named),))
    compact = re.sub(r"\s*([+-])\s*", r"\1", text[:200].strip().lower())
    span = re.fullmatch(r"([0-9]{1,4}) ?[-–] ?([0-9]{1,4})", compact)
    if span and 0 < (width := int(span[2]) - int(span[1])) < MAX_SIDES:
        return Formula(((1, Dice(1, width + 1)),), int(span[1]) - 1)
    if len(text) > 200 or not re.fullmatch(rf"[+-]?{_PART}(?:[+-]{_PART})*", compact):
        raise RulesError(f"Cannot read {text[:40]!r} as dice. Try '2d6+1', 'd100' or 'open-ended'.")
    dice, constant = [], 0
    for sign, count, sides, number in re.findall(rf"([+-]?){_PART}", compact):
        if number:
            constant += int(sign + number)
        elif 1 <= int(count or 1) <= MAX_DICE and 1 <= int(sides) <= MAX_SIDES:
            dice.append((int(sign + "1"), Dice(int(count or 1), int(sides))))
        else:
            raise RulesError(f"{text!r}: throw 1 to {MAX_DICE} dice of 1 to {MAX_SIDES} sides.")
    return Formula(tuple(dice), constant)


def nearest(value: float | Fraction) -> int:
    """Round to the nearest whole number. Halves go up, where Python's `round` sends them to even."""
    return math.floor(value + Fraction(1, 2))
