"""The map widgets: the GM's, which feeds the players' window, and the one that looks back."""

import inspect
from contextlib import suppress
from typing import Any

import ipywidgets
import msgspec
import traitlets

from rmwidgets._core.errors import RulesError
from rmwidgets._core.roster import PORTRAITS
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.replay_engine import ReplayEngine
from rmwidgets._game import prep_editors
from rmwidgets._game.game import Game
from rmwidgets._game.game_map import GameMap
from rmwidgets._maps import map_state
from rmwidgets._maps.pictures.rendering import veiled
from rmwidgets._maps.scene import scene
from rmwidgets._prep.encounter import Encounter
from rmwidgets._prep.map import Map
from rmwidgets._views import hex_map, players_screen, replay, wire
from rmwidgets._views.displays import widget_for
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._widgets.panel import STYLE, Panel, asset, engine_of


class _Mapped(Panel):
    """Draws the map. What is large and seldom changes has a trait of its own, so that it travels once."""

    _esm = asset("map.js")

    _ground = traitlets.Unicode().tag(sync=True)
    _picture = traitlets.Bytes().tag(sync=True)

    def __init__(self, engine: Engine) -> None:
        self._sent: dict[str, object] = {}
        super().__init__(engine)

    def _extras(self, game: Snapshot) -> dict[str, Any]:
        state, shown = game.state, map_state.board(game.state)
        extras: dict[str, Any] = {}
        if self._is_new("ground", (shown, scene(state).grid, state.all(PORTRAITS))):
            extras["_ground"] = msgspec.json.encode(hex_map.ground(game)).decode()
        if self._is_new("picture", shown.picture):
            extras["_picture"] = self._engine.picture(shown.picture) or b""
        return extras

    def _is_new(self, what: str, value: object) -> bool:
        new = what not in self._sent or self._sent[what] != value
        self._sent[what] = value
        return new


class HexMap(_Mapped):
    """The map: drag tokens to move them, right-click to pick a target, and draw on it.

    Args:
        game: A `Game`; or in prep, a `Map` to draw on or an `Encounter` to lay out.
    """

    __module__ = "rmwidgets"
    _css = STYLE

    _watched = traitlets.Bool().tag(sync=True)
    _players = traitlets.Unicode().tag(sync=True)
    _players_picture = traitlets.Bytes().tag(sync=True)

    def __init__(self, game: Game | Map | Encounter) -> None:
        self._playing = not isinstance(game, Map | Encounter) or isinstance(game, GameMap)
        if isinstance(game, Encounter):
            engine = prep_editors.of_encounter(game)
        elif isinstance(game, GameMap):
            engine = game._engine
        else:
            engine = prep_editors.of_map(game, _variable(game)) if isinstance(game, Map) else engine_of(game)
        super().__init__(engine)
        self.observe(lambda _: self._update(), "_watched")

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.MapView:
        return hex_map.board(game, playing=self._playing)

    def _extras(self, game: Snapshot) -> dict[str, Any]:
        extras = super()._extras(game)
        if self._watched:
            extras["_players"] = msgspec.json.encode(players_screen.players(game)).decode()
            name, seen = map_state.board(game.state).picture * (game.curtain == "open"), game.known.explored
            if self._is_new("veil", (name, scene(game.state).grid, seen)):
                picture = self._engine.picture(name)
                extras["_players_picture"] = (
                    veiled(map_state.plan(game.state), picture, seen) if picture else b""
                )
        return extras


def _variable(sheet: Map) -> str:
    """What the GM's code calls a map. It has no other name to keep its drawing under."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if not frame.f_globals.get("__name__", "").startswith("rmwidgets"):
            names = [name for name, value in frame.f_locals.items() if value is sheet and name[0] != "_"]
            if names:
                return min(names)
    return "unnamed"


class Replay(_Mapped):
    """An earlier fight, entry by entry: the map, the order of play and the card. It can only be looked at."""

    _css = STYLE + asset("map.css")

    def __init__(self, past: ReplayEngine) -> None:
        self._past = past
        super().__init__(past)

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> replay.ReplayView:
        return replay.replay(game, self._past.moments, self._past.step)

    def __repr__(self) -> str:
        return f"Replay({self._past.moments[0].scene!r})"


@widget_for.register
def in_prep(encounter: Encounter) -> Any:
    """An encounter's map between its warnings and its roster, which follow what is dragged and drawn."""
    board = HexMap(encounter)
    warnings, roster = ipywidgets.HTML(encounter._warnings_html()), ipywidgets.HTML(encounter._roster_html())

    def follow() -> None:
        with suppress(RulesError):  # The map says what is wrong with its file.
            warnings.value, roster.value = encounter._warnings_html(), encounter._roster_html()

    board._engine.watchers.append(follow)
    return ipywidgets.VBox([warnings, board, roster])


widget_for.register(ReplayEngine, Replay)
