"""The map widget, and the feed for the players' window."""

from typing import Any

import ipywidgets
import msgspec
import traitlets

from rmwidgets._core import survey
from rmwidgets._core.grid import Hex
from rmwidgets._core.scene import PORTRAITS, scene
from rmwidgets._game import rehearsal
from rmwidgets._game.game import Game
from rmwidgets._game.game_map import GameMap
from rmwidgets._maps.pictures import veiled
from rmwidgets._prep.encounter import Encounter
from rmwidgets._prep.maps import Map, fitted
from rmwidgets._views import board, players, wire
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._widgets.bridge import STYLE, Panel, asset, engine_of


class HexMap(Panel):
    """The map: drag tokens to move them, right-click to pick a target, and draw on it.

    Args:
        game: A `Game`; or in prep, a `Map` to draw on or an `Encounter` to lay out.
    """

    __module__ = "rmwidgets"
    _esm = asset("map.js")
    _css = STYLE

    # What is large and seldom changes has a trait of its own, so that it travels once.
    _ground = traitlets.Unicode().tag(sync=True)
    _picture = traitlets.Bytes().tag(sync=True)
    _watched = traitlets.Bool().tag(sync=True)
    _players = traitlets.Unicode().tag(sync=True)
    _players_picture = traitlets.Bytes().tag(sync=True)

    def __init__(self, game: Game | Map | Encounter) -> None:
        self._playing = not isinstance(game, Map | Encounter) or isinstance(game, GameMap)
        self._sent: dict[str, object] = {}
        if isinstance(game, Encounter):
            engine = rehearsal.of_encounter(game)
        elif isinstance(game, GameMap):
            engine = game._engine
        else:
            engine = rehearsal.of_map(game) if isinstance(game, Map) else engine_of(game)
        super().__init__(engine)
        self.observe(lambda _: self._update(), "_watched")

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.MapView:
        return board.board(game, playing=self._playing)

    def _extras(self, game: Snapshot) -> dict[str, Any]:
        state, shown = game.state, survey.board(game.state)
        extras: dict[str, Any] = {}
        if self._is_new("ground", (shown, scene(state).grid, state.all(PORTRAITS))):
            extras["_ground"] = msgspec.json.encode(board.ground(game)).decode()
        if self._is_new("picture", shown.picture):
            extras["_picture"] = self._engine.picture(shown.picture) or b""
        if self._watched:
            extras["_players"] = msgspec.json.encode(players.players(game)).decode()
            seen = players.explored(game)
            if self._is_new("veil", (shown.picture, scene(state).grid, seen)):
                extras["_players_picture"] = self._veiled(game, seen)
        return extras

    def _is_new(self, what: str, value: object) -> bool:
        new = what not in self._sent or self._sent[what] != value
        self._sent[what] = value
        return new

    def _veiled(self, game: Snapshot, seen: set[Hex] | None) -> bytes:
        picture = self._engine.picture(survey.board(game.state).picture)
        return veiled(survey.plan(game.state), picture, seen) if picture else b""

    def _ask(self, game: Snapshot, message: wire.Message) -> Any:
        if message.do == "fit?":
            return fitted(game.state, self._engine.picture(survey.board(game.state).picture), message.args)
        return board.reach(game, message.args["name"])


def in_prep(encounter: Encounter) -> Any:
    """An encounter's map, to arrange, above its roster."""
    return ipywidgets.VBox([HexMap(encounter), ipywidgets.HTML(encounter._roster_html())])


Encounter._widget = in_prep
