"""The view of an earlier fight: the map, the tracker and the card at one entry."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core.cards import Card
from rmwidgets._core.past_entries import Moment
from rmwidgets._views import hex_map, tracker
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import Frame, MapView, TrackerView


class Seek(Struct):
    step: int


class ReplayView(Struct):
    """`step` counts from 0 up to `steps`, and `rounds` has the step at which each round begins."""

    frame: Frame
    map: MapView
    tracker: TrackerView
    card: Card
    entry: int
    round: int
    step: int
    steps: int
    rounds: list[int]


def view(game: Snapshot, moments: Sequence[Moment], step: int) -> ReplayView:
    now = moments[step]
    return ReplayView(
        frame=game.frame,
        map=hex_map.view(game, playing=True),
        tracker=replace(tracker.view(game), reserves=[]),
        card=now.card,
        entry=now.number,
        round=now.round,
        step=step,
        steps=len(moments),
        rounds=[n for n, each in enumerate(moments) if n == 0 or each.round != moments[n - 1].round],
    )
