"""Filtering the log's entries, and finding the state before and after each."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby, islice, takewhile
from numbers import Integral
from typing import NamedTuple

from rmwidgets._core.errors import RulesError
from rmwidgets._core.facts import Facts
from rmwidgets._core.names import match
from rmwidgets._core.past_entries import Moment
from rmwidgets._engine import migrations
from rmwidgets._engine.history import History
from rmwidgets._engine.records import Entry
from rmwidgets._maps.scene import SCENE

_MAX_RECENT_ENTRIES = 1000
Names = str | Iterable[str]


class LogFilter(NamedTuple):
    """The encounters, rounds and combatants to keep. A field that is None accepts everything."""

    scenes: Collection[str] | None = None
    rounds: Collection[int] | None = None
    who: Collection[str] | None = None

    def accepts(self, entry: Entry) -> bool:
        return (
            (self.scenes is None or entry.scene in self.scenes)
            and (self.rounds is None or entry.round in self.rounds)
            and (self.who is None or any(name in self.who for name in involved(entry)))
        )


def involved(entry: Entry) -> list[str]:
    """The names of the combatants that an entry concerns."""
    card = entry.card
    return [*card.who, *card.facts.totals, *filter(None, [card.facts.actor])] if card else []


def make_filter(
    history: History, scene: Names | None, round: int | Iterable[int] | None = None, who: Names | None = None
) -> LogFilter:
    """A filter from what the GM typed. A name must be one that the log has."""
    entries = finished(history)
    return LogFilter(
        _matched_names(scene, (entry.scene for entry in entries if entry.scene), "encounter"),
        _rounds(round),
        _matched_names(who, (name for entry in entries for name in involved(entry)), "combatant"),
    )


def _matched_names(given: Names | None, known: Iterable[str], what: str) -> set[str] | None:
    if given is None:
        return None
    names = dict.fromkeys(known)
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return {match(each, names, f"{what} in the log") for each in several}


def _rounds(given: int | Iterable[int] | None) -> Collection[int] | None:
    if given is None or isinstance(given, range):
        return given
    several = list(given) if isinstance(given, Collection) else [given]
    if not all(isinstance(each, Integral) for each in several):
        raise RulesError(f"A round is a whole number, or a list or range of them, not {given!r:.60}.")
    return {int(each) for each in several if isinstance(each, Integral)}


def finished(history: History, filters: Sequence[LogFilter] = (), first: int = 0) -> list[Entry]:
    """The entries that have a card and pass every filter, from that number on."""
    start = bisect_left(history.log, first, key=lambda applied: applied.entry.number)
    entries = [entry for entry, _ in history.log[start:] if entry.card]
    for log_filter in filters:
        entries = [entry for entry in entries if log_filter.accepts(entry)]
    return entries


def by_scene(entries: Iterable[Entry]) -> list[list[Entry]]:
    """Entries grouped by encounter, in order. One that was left and taken up again has two groups."""
    return [list(run) for _, run in groupby(entries, lambda entry: entry.scene)]


def moments_backwards(history: History, entries: Iterable[Entry]) -> Iterator[Moment]:
    """These entries' moments, newest first. Each state is a copy, and outlasts later commands."""
    wanted, state = {entry.number for entry in entries}, history.state.draft()
    for entry, reversal in reversed(history.log):
        if not wanted:
            return
        after = state.draft() if entry.number in wanted else None
        state.apply(reversal)
        if after and entry.card:
            wanted.remove(entry.number)
            card = migrations.upgrade_card(entry, entry.card, after)
            yield entry.moment(card, state.draft(), after)


def recent_moments(history: History, wanted: Callable[[Facts], object]) -> Iterator[Moment]:
    """The moments of this round and the last whose facts pass the test, newest first."""
    now = history.state[SCENE, ""]
    recent = takewhile(
        lambda entry: entry.scene == now.name and entry.round >= now.round - 1,
        islice(history.until(history.revision + 1), _MAX_RECENT_ENTRIES),
    )
    return moments_backwards(history, [entry for entry in recent if entry.card and wanted(entry.card.facts)])


def moments(history: History, entries: Iterable[Entry]) -> list[Moment]:
    return list(moments_backwards(history, entries))[::-1]
