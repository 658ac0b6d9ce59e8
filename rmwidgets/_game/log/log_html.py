"""Rendering the log as HTML. Rows and pictures are cached while they are on display."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from rmwidgets._core.past_entries import Moment
from rmwidgets._engine import log_queries
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.log_queries import LogFilter
from rmwidgets._engine.records import Entry
from rmwidgets._maps.scene import TOKENS
from rmwidgets._views import map_pictures
from rmwidgets._views.static_html import macros

SHOWN = 500
"""The most entries shown of one scene. Ten times as many take a browser half a second."""
SHOWN_IN_ALL = 2 * SHOWN
PICTURES = 20
"""How many of a scene's last rounds may have a picture."""
PICTURE_WIDTH = 340


class Output(NamedTuple):
    """One output of a cell."""

    html: str = ""
    text: str = ""

    @property
    def bundle(self) -> dict[str, str]:
        return {"text/html": self.html, "text/plain": self.text}


def remark(text: str, *, warning: bool = False) -> Output:
    return Output(str(macros("log.html").remark(text, warning)), text)


def joined(pages: Sequence[Output]) -> Output:
    return Output("".join(page.html for page in pages), "\n".join(page.text for page in pages if page.text))


class _Cached(NamedTuple):
    """An entry's HTML, or the key of its picture. It is stale once an amendment replaces the entry."""

    entry: Entry
    value: str


class Printer:
    """Renders an output for each scene. The first scene shown stays the same as the log grows."""

    def __init__(self, engine: Engine, filters: Sequence[LogFilter]) -> None:
        self._engine, self._filters = engine, filters
        self._with_pictures = all(log_filter.who is None for log_filter in filters)
        self._rows: dict[int, _Cached] = {}
        self._picture_keys: dict[int, _Cached] = {}
        self._pictures: dict[str, str] = {}
        self._rewritten = 0
        with engine.lock:
            scenes = log_queries.by_scene(log_queries.finished(engine.history, filters))
        room = SHOWN_IN_ALL
        while scenes and (room := room - min(SHOWN, len(scenes[-1]))) >= 0:
            scenes.pop()
        self.left_out = len(scenes)
        self._first = scenes[-1][-1].number + 1 if scenes else 0

    def pages(self) -> list[Output]:
        """The outputs. The game's lock is held only to read, so that a click never waits for a picture."""
        with self._engine.lock:
            history = self._engine.history
            if history.last_rewrite != self._rewritten:
                # An amendment may have changed the map under entries that it did not replace.
                self._picture_keys, self._rewritten = {}, history.last_rewrite
            scenes = log_queries.by_scene(log_queries.finished(history, self._filters, self._first))
            shown = [[list(run) for _, run in groupby(each[-SHOWN:], attrgetter("round"))] for each in scenes]
            ends = [each[-1] for rounds in shown for each in rounds[-PICTURES:] if self._with_pictures]
            undrawn = [end for end in ends if not _is_cached(self._picture_keys, end)]
            fresh = log_queries.moments(history, undrawn)
        self._draw(ends, fresh)
        self._rows = {
            entry.number: self._rows[entry.number] if _is_cached(self._rows, entry) else _row(entry)
            for scene in scenes
            for entry in scene[-SHOWN:]
        }
        return [self._page(scene, rounds) for scene, rounds in zip(scenes, shown, strict=True)]

    def _draw(self, ends: list[Entry], fresh: list[Moment]) -> None:
        keys = {moment.number: self._picture(moment) for moment in fresh}
        self._picture_keys = {
            end.number: _Cached(end, keys[end.number])
            if end.number in keys
            else self._picture_keys[end.number]
            for end in ends
        }
        self._pictures = {key: self._pictures[key] for _, key in self._picture_keys.values() if key}

    def _picture(self, moment: Moment) -> str:
        """Draw a moment's picture if it is new, and return its key. With no tokens, the key is ""."""
        if not moment.after.all(TOKENS):
            return ""
        map_picture = map_pictures.for_gm(map_pictures.past_snapshot(self._engine.rules, moment))
        if map_picture is None:
            return ""
        if (key := map_picture.key) not in self._pictures:
            picture = self._engine.picture(map_picture.plan.board.picture)
            self._pictures[key] = map_picture.drawn(picture, PICTURE_WIDTH)
        return key

    def _page(self, scene: list[Entry], rounds: list[list[Entry]]) -> Output:
        """One scene's output. A round has a picture only if the map has changed since the last."""
        printed, last = [], ""
        for entries in rounds:
            key = (
                self._picture_keys[entries[-1].number].value
                if entries[-1].number in self._picture_keys
                else ""
            )
            picture = self._pictures[key] if key not in ("", last) else ""
            rows = [Markup(self._rows[entry.number].value) for entry in entries]
            printed.append({"number": entries[0].round, "entries": rows, "picture": picture})
            last = key
        name, earlier = scene[0].scene, max(0, len(scene) - SHOWN)
        return Output(str(macros("log.html").scene(name, printed, earlier)), as_text(scene[-SHOWN:]))


def as_text(scene: Sequence[Entry]) -> str:
    lines = [f"{entry.number:>4}  R{entry.round}  {entry.card.summary}" for entry in scene if entry.card]
    return "\n".join(filter(None, (scene[0].scene, *lines)))


def _is_cached(cache: dict[int, _Cached], entry: Entry) -> bool:
    return entry.number in cache and cache[entry.number].entry is entry


def _row(entry: Entry) -> _Cached:
    assert entry.card
    return _Cached(entry, macros("log.html").entry(entry.number, entry.request.do, entry.card))
