"""Paying from the coins that a character carries."""

from collections.abc import Mapping
from typing import get_args

from rmwidgets._systems.rmss.character.record import Coin
from rmwidgets._systems.rmss.downtime.money import tin

_WORTH: dict[Coin, int] = {coin: tin(f"1 {coin}") for coin in get_args(Coin)}


def worth(purse: Mapping[Coin, int]) -> int:
    return sum(_WORTH[coin] * count for coin, count in purse.items())


def after_paying(purse: Mapping[Coin, int], owed: int) -> dict[Coin, int]:
    """A coin is broken only when the smaller ones run out. A negative sum is taken in."""
    left = {coin: purse.get(coin, 0) for coin in _WORTH}
    for coin, each in _WORTH.items():
        count = min(left[coin], max(0, owed) // each)
        left[coin], owed = left[coin] - count, owed - count * each
    for coin in reversed(_WORTH):
        if owed > 0 and left[coin]:
            left[coin], owed = left[coin] - 1, owed - _WORTH[coin]
    change = max(0, -owed)
    for coin, each in _WORTH.items():
        count, change = divmod(change, each)
        left[coin] += count
    return left
