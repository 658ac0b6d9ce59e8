"""Small pictures of the map as it was at an entry of the log."""

from typing import NamedTuple

from msgspec.structs import replace

from rmwidgets._core.past_entries import Moment
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.steps import Question
from rmwidgets._maps import map_state
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.layers import Label, Plan, stamp
from rmwidgets._maps.pictures.rendering import Marker, closeup, data_url
from rmwidgets._tables.library import TableLibrary
from rmwidgets._views import hex_map, players_screen
from rmwidgets._views.snapshot import Prompt, Snapshot


def past_snapshot(rules: Ruleset, moment: Moment) -> Snapshot:
    """The game just after an entry. It marks whoever acted in that entry, not whoever was next."""
    card = moment.card
    prompt = Prompt(Question("go", ""), card, pending=False)
    game = Snapshot(rules, moment.after, TableLibrary(), prompt, card)
    game.acting = (card.facts.actor,) if card.facts.actor else ()
    return game


class MapPicture(NamedTuple):
    """All that a picture of the map is drawn from. `seen` is None where there is no fog."""

    plan: Plan
    markers: list[Marker]
    seen: list[Hex] | None = None

    @property
    def key(self) -> str:
        """A hash that is equal for pictures that look the same."""
        return stamp(self)

    def drawn(self, picture: bytes | None, width: int) -> str:
        """The picture as a `data:` URL."""
        seen = None if self.seen is None else set(self.seen)
        return data_url(closeup(self.plan, picture, self.markers, seen=seen, width=width))


def for_gm(game: Snapshot) -> MapPicture | None:
    """The GM's picture of the map, or None when nobody stands on it."""
    markers = hex_map.all_markers(game)
    return MapPicture(map_state.plan(game.state), markers) if markers else None


def for_players(game: Snapshot) -> MapPicture | None:
    """The players' picture. It is made from what their screen is sent, so it can show nothing more."""
    view, seen, whole = players_screen.view(game), game.known.explored, map_state.plan(game.state)
    ground = view.ground
    shown = replace(whole.board, stamp="", dark=False)  # It changes with what they cannot see, too.
    labels = ground.labels | {f"mark {n}": Label(each.text, each.at) for n, each in enumerate(ground.marks)}
    plan = Plan(
        whole.grid,
        shown,
        ground.walls,
        ground.doors,
        labels,
        ground.terrain,
        whole.seen,
        explored=whole.explored,
    )
    markers = hex_map.markers(view.pieces, view.faces) if view.faces else []
    return MapPicture(plan, markers, None if seen is None else sorted(seen)) if markers else None
