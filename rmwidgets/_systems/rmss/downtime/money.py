"""Coins, purses and prices. An amount is a number of tin pieces, or a text such as "2 gp 5 sp"."""

import re
from collections.abc import Mapping
from fractions import Fraction
from numbers import Integral
from typing import Annotated, get_args

from msgspec import Meta, Struct

from rmwidgets._core.dice import nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._core.validation import Count, Name, check
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._systems.rmss.character.record import Coin

Amount = int | str

_METALS = ("tin", "copper", "bronze", "silver", "gold", "platinum", "mithril")
_WORTH = {f"{metal[0]}p": 10**n for n, metal in enumerate(_METALS)}
_PURSE: dict[Coin, int] = {coin: _WORTH[coin] for coin in get_args(Coin)}  # Largest first.
_SPELLINGS = {word: f"{metal[0]}p" for metal in _METALS for word in (f"{metal[0]}p", metal)}
_PILE = re.compile(r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,15}(?:\.[0-9]{1,6})?) ?([a-z]+)(?: pieces?)?")
COINS_PER_POUND = 64
_LONGEST = 200


def _piles(amount: str) -> list[tuple[Fraction, str]]:
    text = " ".join(amount[:_LONGEST].lower().split())
    if len(amount) > _LONGEST or not _PILE.search(text) or re.sub(r"[ ,+]|and", "", _PILE.sub("", text)):
        raise RulesError(f"Cannot read {amount[:40]!r} as money. Write it like '2 gp 5 sp'.")
    piles = _PILE.findall(text)
    return [(Fraction(n.replace(",", "")), _SPELLINGS[match(coin, _SPELLINGS, "coin")]) for n, coin in piles]


def tin(amount: Amount) -> int:
    """What an amount comes to in tin pieces, so that prices can be added and compared."""
    if isinstance(amount, Integral):
        return int(amount)
    if not isinstance(amount, str):
        raise RulesError(f"Money is a whole number of tin pieces or a text like '2 gp', not {amount!r:.40}.")
    if amount.lstrip().startswith("-"):
        return -_in_tin(amount.lstrip().removeprefix("-"))
    return _in_tin(amount)


def _in_tin(text: str) -> int:
    return nearest(sum(count * _WORTH[coin] for count, coin in _piles(text)))


def coins(amount: Amount, *, largest: str = "mp") -> str:
    """An amount in the fewest coins, none of them bigger than the `largest`."""
    left, piles = abs(tin(amount)), []
    top = _WORTH[_SPELLINGS[match(largest, _SPELLINGS, "coin")]]
    for coin, worth in reversed(_WORTH.items()):
        if left >= worth and worth <= top:
            count, left = divmod(left, worth)
            piles.append(f"{count} {coin}")
    return "-" * (tin(amount) < 0) + (", ".join(piles) or "0 tp")


def coin_weight(purse: Amount) -> float:
    """The weight in pounds of a number of coins, or of the coins listed."""
    count = sum(count for count, _ in _piles(purse)) if isinstance(purse, str) else tin(purse)
    return float(count / COINS_PER_POUND)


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


def purse_value(purse: Mapping[Coin, int]) -> int:
    return sum(_PURSE[coin] * count for coin, count in purse.items())


def after_paying(purse: Mapping[Coin, int], owed: int) -> dict[Coin, int]:
    """The purse after a payment. A coin is broken only when the smaller ones run out."""
    left = {coin: purse.get(coin, 0) for coin in _PURSE}
    for coin, each in _PURSE.items():
        count = min(left[coin], max(0, owed) // each)
        left[coin], owed = left[coin] - count, owed - count * each
    for coin in reversed(_PURSE):
        if owed > 0 and left[coin]:
            left[coin], owed = left[coin] - 1, owed - _PURSE[coin]
    change = max(0, -owed)
    for coin, each in _PURSE.items():
        count, change = divmod(change, each)
        left[coin] += count
    return left
