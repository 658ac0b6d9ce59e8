"""Coins and purses. An amount is a number of tin pieces, or a text such as "2 gp 5 sp"."""

import re
from collections.abc import Mapping
from fractions import Fraction
from numbers import Integral
from typing import Literal, get_args

from rmwidgets._core.dice import nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match

Coin = Literal["mp", "pp", "gp", "sp", "bp", "cp", "tp"]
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


def is_money(text: str) -> bool:
    try:
        return bool(_piles(text))
    except RulesError:
        return False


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


def purse_value(purse: Mapping[Coin, int]) -> int:
    return sum(_PURSE[coin] * count for coin, count in purse.items())


def after_paying(purse: Mapping[Coin, int], owed: int, *, largest: Coin = "mp") -> dict[Coin, int]:
    """The purse after a payment. A coin is broken only when the smaller ones run out.

    A negative sum is taken in, with no coin above the `largest`.
    """
    left = {coin: purse.get(coin, 0) for coin in _PURSE}
    for coin, each in _PURSE.items():
        count = min(left[coin], max(0, owed) // each)
        left[coin], owed = left[coin] - count, owed - count * each
    for coin in reversed(_PURSE):
        if owed > 0 and left[coin]:
            left[coin], owed = left[coin] - 1, owed - _PURSE[coin]
    change = max(0, -owed)
    for coin, each in _PURSE.items():
        if each <= _PURSE[largest]:
            count, change = divmod(change, each)
            left[coin] += count
    return {coin: count for coin, count in left.items() if count}


def as_purse(amount: Amount) -> dict[Coin, int]:
    """The very coins that a text names. Any other amount is made up with none above gold."""
    piles = _piles(amount) if isinstance(amount, str) else []
    if not piles or any(count.denominator > 1 for count, _ in piles):
        return after_paying({}, -tin(amount), largest="gp")
    return {coin: int(n) for coin in _PURSE if (n := sum(count for count, each in piles if each == coin))}
