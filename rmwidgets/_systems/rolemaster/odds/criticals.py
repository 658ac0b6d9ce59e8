"""The exact odds of every outcome of one roll for criticals."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from rmwidgets._core import probability
from rmwidgets._core.library import Column, Library
from rmwidgets._core.table_results import Effects
from rmwidgets._systems.rolemaster import critical_results, criticals, immunity
from rmwidgets._systems.rolemaster.criticals import CriticalRoll, Lookup
from rmwidgets._systems.rolemaster.sheet import Sheet

VictimKey = tuple[tuple[str, Any], ...]
"""The fields of a sheet that affect a critical, in a form that can be a cache key."""

_KEY_FIELDS = ("at", "size", "helm", "greaves", "shield", "immune", "vulnerable")


class Outcome(NamedTuple):
    """One outcome of the roll. With a `doubt`, the `effects` are only those that are known."""

    chance: float
    effects: tuple[Effects, ...] = ()
    doubt: str = ""


class CriticalOdds(NamedTuple):
    """All the outcomes of a roll, and their sums. `survived` gives the chance of each non-fatal hit count."""

    label: str
    outcomes: tuple[Outcome, ...]
    p_stun: float
    p_fatal: float
    p_doubt: float
    mean_hits: float
    survived: dict[int, float]
    most_hits: int


def victim_key(sheet: Sheet) -> VictimKey:
    return tuple((field, getattr(sheet, field)) for field in _KEY_FIELDS)


@lru_cache(maxsize=1024)
def critical_odds(tables: Library, readings: tuple[Lookup, ...], victim_key: VictimKey) -> CriticalOdds:
    victim = Sheet(1, **dict(victim_key))
    outcomes = tuple(_with_further(tables, readings, victim))
    p_stun = p_fatal = p_doubt = mean_hits = 0.0
    survived: dict[int, float] = defaultdict(float)
    for chance, effects, doubt in outcomes:
        hits, stuns, fatal = 0, False, False
        for each in effects:
            hits, stuns, fatal = hits + each.hits, stuns or each.stun > 0, fatal or each.dies_in is not None
        mean_hits += chance * hits
        p_stun += chance * stuns
        p_doubt += chance * bool(doubt)
        if fatal:
            p_fatal += chance
        else:
            survived[hits] += chance
    label = " and ".join(critical_results.title(table, column) for table, column, _ in readings)
    return CriticalOdds(
        label, outcomes, p_stun, p_fatal, p_doubt, mean_hits, survived, max(survived, default=0)
    )


def _with_further(tables: Library, readings: tuple[Lookup, ...], victim: Sheet) -> Iterator[Outcome]:
    """Add the further criticals that results call for. They share one roll, and call for no more."""
    for outcome in _outcomes(tables, readings, victim):
        further: tuple[Lookup, ...] = ()
        for each in outcome.effects:
            if each.critical:
                further += criticals.plan_further_roll(tables, each.critical, victim).readings
        if not further:
            yield outcome
            continue
        for chance, effects, doubt in _outcomes(tables, further, victim):
            yield Outcome(outcome.chance * chance, outcome.effects + effects, outcome.doubt or doubt)


def _outcomes(tables: Library, readings: tuple[Lookup, ...], victim: Sheet) -> Iterator[Outcome]:
    if not readings:
        yield Outcome(1.0)
        return
    columns = [(_column(tables, table, column), whole) for table, column, whole in readings]
    tops = sorted({top for column, _ in columns for top in probability.tops_of(column.results, column.low)})
    mixed = len({whole for _, whole in columns}) > 1
    rolls = probability.spread(CriticalRoll(readings).dice, tops, apart=probability.FACES if mixed else ())
    for (natural, total), chance in rolls.items():
        effects: tuple[Effects, ...] = ()
        doubt = ""
        for column, whole in columns:
            result = column.entry(natural if mixed and not whole else total)
            dealt = (
                critical_results.branches_for(result, victim)[0].effects
                if result.branches
                else result.effects
            )
            effects += (immunity.after_immunities(dealt, victim, result.wound)[0],)
            doubt = doubt or result.doubt
        yield Outcome(chance, effects, doubt)


def _column(tables: Library, table: str, column: str) -> Column:
    return tables.column(table, column) or Column(1, (critical_results.missing_result(table, column, 1),))
