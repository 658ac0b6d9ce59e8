"""Shares and means, with their 95% confidence intervals."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def as_percent(self) -> str:
        return f"{percent(self.value)} ({percent(self.low)} to {percent(self.high)})"


def percent(chance: float) -> str:
    return f"{chance:.1%}" if 0 < chance < 0.095 or 0.99 < chance < 1 else f"{chance:.0%}"


def share(count: int, total: int, z: float = Z) -> Estimate:
    """A proportion, with Wilson's interval, which is sound even when the count is zero."""
    middle = (count + z**2 / 2) / (total + z**2)
    margin = z * math.sqrt(count * (total - count) / total + z**2 / 4) / (total + z**2)
    return Estimate(count / total, middle - margin if count else 0, middle + margin if count < total else 1)


def mean(values: Sequence[int]) -> Estimate:
    middle = fmean(values)
    margin = Z * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.nan
    return Estimate(middle, middle - margin, middle + margin)


def differ(estimates: Sequence[Estimate]) -> bool:
    """Whether the least is clearly below the greatest."""
    return min(estimates).value < max(estimates).low
