"""The price of a magic item."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from rmwidgets._core.dice import nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._core.money import Amount, tin
from rmwidgets._core.names import match
from rmwidgets._core.validation import Count, Name, check
from rmwidgets._files.builtin import builtin_csv


class _Item(Struct):
    kind: Name | None
    level: Count | None
    uses: Annotated[int, Meta(ge=1, le=1000)]
    bonus: Count
    factor: Annotated[float, Meta(gt=0, le=1e9)] | None


def item_price(
    plain: Amount = 0,
    *,
    kind: str | None = None,
    level: int | None = None,
    uses: int = 1,
    channeling: bool = False,
    small: bool = False,
    bonus: int = 0,
    spell_cost: Amount | None = None,
    factor: float | None = None,
    selling: bool = False,
) -> int:
    """What an item costs, in tin pieces.

    Args:
        plain: Its price without magic.
        kind: How it holds a spell: "rune paper", "potion", "daily", "wand", "rod" or "staff".
        level: The spell's level.
        uses: How often a daily item works in a day.
        channeling: A Channeling spell doubles the whole price.
        small: The size of a ring doubles the price of the magic.
        bonus: Its bonus, from 5 to 20.
        spell_cost: Replaces the chart's price for the spell.
        factor: Replaces the chart's multiplier for the bonus, or gives one for lightness.
        selling: What it fetches instead, without haggling: half.
    """
    given = {"kind": kind, "level": level, "uses": uses, "bonus": bonus, "factor": factor}
    item = check(given, _Item, "item")
    magic = _magic(item, spell_cost) * (2 if small else 1)
    price = (tin(plain) + magic) * (2 if channeling else 1) * Fraction(item.factor or _factor(item.bonus))
    return nearest(price / 2 if selling else price)


def _magic(item: _Item, spell_cost: Amount | None) -> Fraction:
    kinds = {row["kind"]: row for row in builtin_csv("downtime/item-spells")}
    if item.kind is None:
        if item.level is not None or spell_cost is not None or item.uses > 1:
            raise RulesError(f"Say what kind of item holds the spell: {', '.join(kinds)}.")
        return Fraction(0)
    row = kinds[match(item.kind, kinds, "kind of item")]
    if spell_cost is None:
        levels = [level for level, price in row.items() if level.isdecimal() and price]
        if str(item.level) not in levels:
            raise RulesError(
                f"Give a level from 1 to {levels[-1]} for a {row['kind']}, or else a spell_cost."
            )
        spell_cost = f"{row[str(item.level)]} gp"
    if item.uses > 1 and row["kind"] != "daily":
        raise RulesError(f"Only a daily item has uses; a {row['kind']} is priced with its charges.")
    return tin(f"{row['base']} gp") + tin(spell_cost) * Fraction(item.uses + 1, 2)


def _factor(bonus: int) -> int:
    factors = {int(row["bonus"]): int(row["factor"]) for row in builtin_csv("downtime/item-bonuses")}
    if bonus not in factors:
        listed = ", ".join(map(str, factors))
        raise RulesError(f"The chart has bonuses of {listed}. For {bonus}, give a factor.")
    return factors[bonus]
