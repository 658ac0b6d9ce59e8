"""Picking entries out of the log, and finding the game as it was around them."""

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

_LONGEST_ROUNDS = 1000
Names = str | Iterable[str]


class LogFilter(NamedTuple):
    """One filter. Where it has None, it lets everything through."""

    scenes: Collection[str] | None = None
    rounds: Collection[int] | None = None
    who: Collection[str] | None = None

    def takes(self, entry: Entry) -> bool:
        return (
            (self.scenes is None or entry.scene in self.scenes)
            and (self.rounds is None or entry.round in self.rounds)
            and (self.who is None or any(name in self.who for name in involved(entry)))
        )


def involved(entry: Entry) -> list[str]:
    card = entry.card
    return [*card.who, *card.facts.totals, *filter(None, [card.facts.actor])] if card else []


def choose(
    history: History, scene: Names | None, round: int | Iterable[int] | None = None, who: Names | None = None
) -> LogFilter:
    """A filter from what the GM typed. A name must be one that the log has."""
    entries = finished(history)
    return LogFilter(
        _named(scene, (entry.scene for entry in entries if entry.scene), "encounter"),
        _rounds(round),
        _named(who, (name for entry in entries for name in involved(entry)), "combatant"),
    )


def _named(given: Names | None, known: Iterable[str], what: str) -> set[str] | None:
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


def finished(history: History, choices: Sequence[LogFilter] = (), first: int = 0) -> list[Entry]:
    """The entries that have a card and pass every filter, from that number on."""
    start = bisect_left(history.log, first, key=lambda standing: standing.entry.number)
    entries = [entry for entry, _ in history.log[start:] if entry.card]
    for choice in choices:
        entries = [entry for entry in entries if choice.takes(entry)]
    return entries


def by_scene(entries: Iterable[Entry]) -> list[list[Entry]]:
    """An encounter that was left and taken up again comes twice, so that the story keeps its order."""
    return [list(run) for _, run in groupby(entries, lambda entry: entry.scene)]


def backwards(history: History, entries: Iterable[Entry]) -> Iterator[Moment]:
    """These entries' moments, newest first. Each state is a copy, and outlasts later commands."""
    wanted, state = {entry.number for entry in entries}, history.state.draft()
    for entry, reversal in reversed(history.log):
        if not wanted:
            return
        after = state.draft() if entry.number in wanted else None
        state.apply(reversal)
        if after and entry.card:
            wanted.remove(entry.number)
            when = (entry.number, entry.scene, entry.round)
            yield Moment(
                *when, entry.request.do, migrations.card(entry, entry.card, after), state.draft(), after
            )


def lately(history: History, wanted: Callable[[Facts], object]) -> Iterator[Moment]:
    """The moments of this round and the last whose facts are wanted, newest first."""
    now = history.state[SCENE, ""]
    recent = takewhile(
        lambda entry: entry.scene == now.name and entry.round >= now.round - 1,
        islice(history.until(history.revision + 1), _LONGEST_ROUNDS),
    )
    return backwards(history, [entry for entry in recent if entry.card and wanted(entry.card.facts)])


def moments(history: History, entries: Iterable[Entry]) -> list[Moment]:
    return list(backwards(history, entries))[::-1]
