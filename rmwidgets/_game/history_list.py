"""The console's list of the whole log, a page at a time."""

from itertools import islice
from typing import Any

from msgspec import Struct

from rmwidgets._core.validation import Words, check
from rmwidgets._engine.engine import Engine
from rmwidgets._views import history
from rmwidgets._views.wire import RecentEntry


class _Search(Struct):
    words: Words = ""
    count: int = 50


def find(engine: Engine, args: dict[str, Any]) -> list[RecentEntry]:
    """The latest entries that have all the words, in their number, encounter or summary."""
    given, game = check(args, _Search, "History"), engine.snapshot()
    words = given.words.casefold().split()
    found = (
        (entry, entry.card)
        for entry in engine.history.until(engine.history.revision + 1)
        if entry.card and (text := f"{entry.number} {entry.scene} {entry.card.summary}".casefold())
        if all(word in text for word in words)
    )
    return [
        history.entry(game, each.number, each.request, card, f"{each.scene or 'Play'}, round {each.round}")
        for each, card in islice(found, max(0, given.count))
    ]
