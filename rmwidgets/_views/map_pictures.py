"""The game as it was at one entry of the log, and small pictures of the map at such a moment."""

from typing import NamedTuple

from msgspec.structs import replace

from rmwidgets._core.cards import Card
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._core.steps import Question
from rmwidgets._maps import map_state
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.layers import Plan, stamp
from rmwidgets._maps.pictures.rendering import Marker, closeup, data_url
from rmwidgets._tables.library import TableLibrary
from rmwidgets._views import hex_map, players_screen
from rmwidgets._views.snapshot import Prompt, Snapshot


def frozen(rules: Ruleset, state: State, card: Card) -> Snapshot:
    """A past state as the views take it. Whoever acted on the card is marked, not whoever was next."""
    game = Snapshot(rules, state, TableLibrary(), Prompt(Question("go", ""), card, pending=False), card)
    game.acting = (card.facts.actor,) if card.facts.actor else ()
    return game


class MapPicture(NamedTuple):
    """All that a picture of the map is drawn from. `seen` is None where there is no fog."""

    plan: Plan
    markers: list[Marker]
    seen: list[Hex] | None = None

    @property
    def key(self) -> str:
        """The same for two outlooks that draw the same."""
        return stamp(self)

    def drawn(self, picture: bytes | None, width: int) -> str:
        """As a `data:` address."""
        seen = None if self.seen is None else set(self.seen)
        return data_url(closeup(self.plan, picture, self.markers, seen=seen, width=width))


def for_gm(game: Snapshot) -> MapPicture | None:
    """None when nobody stands on the map."""
    markers = hex_map.markers(hex_map.pieces(game))
    return MapPicture(map_state.plan(game.state), markers) if markers else None


def for_players(game: Snapshot) -> MapPicture | None:
    """Made from what their screen is sent, so it can hold no more than that."""
    view, seen, whole = players_screen.players(game), game.known.explored, map_state.plan(game.state)
    ground = view.ground
    shown = replace(whole.board, stamp="")  # It changes with what they cannot see, too.
    plan = Plan(whole.grid, shown, ground.walls, ground.doors, ground.labels, ground.terrain)
    markers = hex_map.markers(view.pieces)
    return MapPicture(plan, markers, None if seen is None else sorted(seen)) if markers else None
