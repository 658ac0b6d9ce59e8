"""Setting the log in HTML. Whatever has been set or drawn once is kept while it is on show."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from rmwidgets._core.past_entries import Moment
from rmwidgets._engine import log_queries
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.log_queries import LogFilter
from rmwidgets._engine.records import Entry
from rmwidgets._maps.scene import TOKENS
from rmwidgets._views import log_entries, map_pictures
from rmwidgets._views.map_pictures import MapPicture

SHOWN = 500
"""The entries of one scene. A browser takes half a second over ten times as many."""
SHOWN_IN_ALL = 2 * SHOWN
PICTURES = 20
"""How many of a scene's last rounds may have one."""


class Output(NamedTuple):
    """One output of a cell."""

    html: str = ""
    text: str = ""


def remark(text: str, *, warning: bool = False) -> Output:
    return Output(log_entries.remark_html(text, warning=warning), text)


def joined(pages: Sequence[Output]) -> Output:
    return Output("".join(page.html for page in pages), "\n".join(page.text for page in pages if page.text))


class _Set(NamedTuple):
    """What was made from an entry. An amendment makes a new entry of each that it changes."""

    entry: Entry
    made: str


class Printer:
    """Prints a page for each scene. It keeps to the scene that it began at, however the log grows."""

    def __init__(self, engine: Engine, filters: Sequence[LogFilter]) -> None:
        self._engine, self._filters = engine, filters
        self._pictured = all(log_filter.who is None for log_filter in filters)
        self._rows: dict[int, _Set] = {}
        self._keys: dict[int, _Set] = {}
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
        """Only the reading is done under the game's lock, so that a click never waits for a picture."""
        with self._engine.lock:
            history = self._engine.history
            if history.last_rewrite != self._rewritten:
                # An entry that an amendment left alone may stand on a map that it changed.
                self._keys, self._rewritten = {}, history.last_rewrite
            scenes = log_queries.by_scene(log_queries.finished(history, self._filters, self._first))
            shown = [_by_round(scene[-SHOWN:]) for scene in scenes]
            ends = [each[-1] for rounds in shown for each in rounds[-PICTURES:] if self._pictured]
            fresh = log_queries.moments(history, [end for end in ends if not _holds(self._keys, end)])
        self._draw(ends, fresh)
        self._rows = {
            entry.number: self._rows[entry.number] if _holds(self._rows, entry) else _row(entry)
            for scene in scenes
            for entry in scene[-SHOWN:]
        }
        return [self._page(scene, rounds) for scene, rounds in zip(scenes, shown, strict=True)]

    def _draw(self, ends: list[Entry], fresh: list[Moment]) -> None:
        keys = {moment.number: self._picture(moment) for moment in fresh}
        self._keys = {
            end.number: _Set(end, keys[end.number]) if end.number in keys else self._keys[end.number]
            for end in ends
        }
        self._pictures = {key: self._pictures[key] for _, key in self._keys.values() if key}

    def _picture(self, moment: Moment) -> str:
        """The key of a moment's picture, drawn if it is new. With no map in use there is none."""
        outlook: MapPicture | None = None
        if moment.after.all(TOKENS):
            outlook = map_pictures.for_gm(map_pictures.frozen(self._engine.rules, moment.after, moment.card))
        if outlook is None:
            return ""
        if (key := outlook.key) not in self._pictures:
            picture = self._engine.picture(outlook.plan.board.picture)
            self._pictures[key] = outlook.drawn(picture, log_entries.PICTURE_WIDTH)
        return key

    def _page(self, scene: list[Entry], rounds: list[list[Entry]]) -> Output:
        """A round has a picture only if the map looks different from the round before."""
        printed, last = [], ""
        for entries in rounds:
            key = self._keys[entries[-1].number].made if entries[-1].number in self._keys else ""
            picture = self._pictures[key] if key not in ("", last) else ""
            rows = [Markup(self._rows[entry.number].made) for entry in entries]
            printed.append(log_entries.Round(entries[0].round, rows, picture))
            last = key
        name, earlier = scene[0].scene, max(0, len(scene) - SHOWN)
        return Output(log_entries.scene_html(name, printed, earlier), as_text(scene[-SHOWN:]))


def as_text(scene: Sequence[Entry]) -> str:
    lines = [f"{entry.number:>4}  R{entry.round}  {entry.card.summary}" for entry in scene if entry.card]
    return "\n".join(filter(None, (scene[0].scene, *lines)))


def _by_round(entries: list[Entry]) -> list[list[Entry]]:
    return [list(run) for _, run in groupby(entries, lambda entry: entry.round)]


def _holds(kept: dict[int, _Set], entry: Entry) -> bool:
    return entry.number in kept and kept[entry.number].entry is entry


def _row(entry: Entry) -> _Set:
    assert entry.card
    return _Set(entry, log_entries.entry_html(entry.number, entry.request.do, entry.card))
