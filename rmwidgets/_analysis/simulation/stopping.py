"""When enough fights have been played. Each rule is asked after every batch, in the order of the fights."""

import math
from collections.abc import Iterable
from statistics import NormalDist

from rmwidgets._analysis.simulation.estimates import share

BATCH = 5
Z_WHEN_STOPPING = 2.1
"""Stopping at a lucky moment costs coverage, so intervals are a little wider than for a fixed number.

With 1.96 they cover as little as 93% of the time. With this they cover 95% or more.
"""
_ERROR = 0.05


def is_known(counts: Iterable[int], fights: int, within: float) -> bool:
    """Whether each of these shares has its whole interval that close to it."""
    estimates = (share(count, fights, Z_WHEN_STOPPING) for count in counts)
    return all(max(each.high - each.value, each.value - each.low) <= within for each in estimates)


def most_needed(within: float) -> int:
    """No share takes more fights than this to know so closely."""
    return BATCH * math.ceil((Z_WHEN_STOPPING / within / 2) ** 2 / BATCH + 1)


def is_decided(deaths: int, fights: int, risk: float, most: int) -> bool:
    """Whether the chance is clearly under or over a risk, by Wald's sequential test.

    It tells apart the same two chances as the `most` fights would, and errs as seldom.
    """
    gap = NormalDist().inv_cdf(1 - _ERROR) * math.sqrt(risk * (1 - risk) / most)
    gap = min(gap, risk / 2, (1 - risk) / 2)
    under, over = risk - gap, risk + gap
    evidence = deaths * math.log(over / under) + (fights - deaths) * math.log((1 - over) / (1 - under))
    return abs(evidence) >= math.log((1 - _ERROR) / _ERROR)
