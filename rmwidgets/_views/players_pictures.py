"""The pictures that the players are sent: the map's under its fog, and one that the GM is showing."""

from collections.abc import Callable
from functools import cache

from rmwidgets._core.roster import SHOWN_PICTURE
from rmwidgets._maps import map_state
from rmwidgets._maps.layers import EXPLORED
from rmwidgets._maps.pictures.rendering import veiled
from rmwidgets._maps.scene import scene
from rmwidgets._views.snapshot import Snapshot


class PlayersPictures:
    def __init__(self, stored: Callable[[str], bytes | None], longest: int) -> None:
        self._stored, self._longest = stored, longest
        self._made_from: object = None
        self._map: Callable[[], bytes] = bytes

    def of_map(self, game: Snapshot) -> Callable[[], bytes]:
        """What makes the picture. That is slow, and so can be left until the game's lock is let go."""
        state, seen = game.state, game.known.explored
        name = map_state.board(state).picture * (game.curtain == "open")
        made_from = name and (name, scene(state).grid, seen, dict(state.all(EXPLORED)))
        if made_from != self._made_from:
            picture, plan = self._stored(name), map_state.plan(state.draft())
            self._made_from = made_from
            self._map = cache(lambda: veiled(plan, picture, seen, self._longest) if picture else b"")
        return self._map

    def shown(self, game: Snapshot) -> bytes:
        return self._stored(game.state[SHOWN_PICTURE, ""] * (game.curtain == "open")) or b""
