"""Everything that one roll for criticals can come to, with its chance."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from rmwidgets._core import probability
from rmwidgets._core.effects import Effects
from rmwidgets._core.library import Column, Library
from rmwidgets._systems.rolemaster import critical_results, criticals, immunity
from rmwidgets._systems.rolemaster.criticals import Deal, Lookup
from rmwidgets._systems.rolemaster.sheet import Sheet

Build = tuple[tuple[str, Any], ...]
"""As much of a sheet as a critical can tell, in a form that can be a key."""

_TELLING = ("at", "size", "helm", "greaves", "shield", "immune", "vulnerable")


class Fall(NamedTuple):
    """One way for the dice to fall. With a `doubt`, the `effects` are those that are known."""

    chance: float
    effects: tuple[Effects, ...] = ()
    doubt: str = ""


class Prospect(NamedTuple):
    """All the `falls` of a deal, and their sums. `survived` has the chance of the hits that are not fatal."""

    label: str
    falls: tuple[Fall, ...]
    p_stun: float
    p_fatal: float
    p_doubt: float
    mean_hits: float
    survived: dict[int, float]
    most_hits: int


def build_of(sheet: Sheet) -> Build:
    return tuple((field, getattr(sheet, field)) for field in _TELLING)


@lru_cache(maxsize=1024)
def prospect(tables: Library, readings: tuple[Lookup, ...], build: Build) -> Prospect:
    victim = Sheet(1, **dict(build))
    falls = tuple(_with_further(tables, readings, victim))
    p_stun = p_fatal = p_doubt = mean_hits = 0.0
    survived: dict[int, float] = defaultdict(float)
    for chance, effects, doubt in falls:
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
    return Prospect(label, falls, p_stun, p_fatal, p_doubt, mean_hits, survived, max(survived, default=0))


def _with_further(tables: Library, readings: tuple[Lookup, ...], victim: Sheet) -> Iterator[Fall]:
    """Further criticals share one more roll, and call for none in their turn."""
    for fall in _falls(tables, readings, victim):
        further: tuple[Lookup, ...] = ()
        for each in fall.effects:
            if each.critical:
                further += criticals.further_deal(tables, each.critical, victim).readings
        if not further:
            yield fall
            continue
        for chance, effects, doubt in _falls(tables, further, victim):
            yield Fall(fall.chance * chance, fall.effects + effects, fall.doubt or doubt)


def _falls(tables: Library, readings: tuple[Lookup, ...], victim: Sheet) -> Iterator[Fall]:
    if not readings:
        yield Fall(1.0)
        return
    columns = [(_column(tables, table, column), whole) for table, column, whole in readings]
    tops = sorted({top for column, _ in columns for top in probability.tops_of(column.results, column.low)})
    mixed = len({whole for _, whole in columns}) > 1
    rolls = probability.spread(Deal(readings).dice, tops, apart=probability.FACES if mixed else ())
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
            effects += (immunity.felt(dealt, victim, result.wound)[0],)
            doubt = doubt or result.doubt
        yield Fall(chance, effects, doubt)


def _column(tables: Library, table: str, column: str) -> Column:
    return tables.column(table, column) or Column(1, (critical_results.missing(table, column, 1),))
