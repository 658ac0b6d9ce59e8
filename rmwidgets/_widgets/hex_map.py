"""The map widgets: the GM's, which also feeds the players' window, and the replay of an earlier fight."""

import inspect
from contextlib import suppress
from typing import Any

import ipywidgets
import traitlets

from rmwidgets._core import roster
from rmwidgets._core.errors import RulesError
from rmwidgets._engine.replay_engine import ReplayEngine
from rmwidgets._game import prep_editors
from rmwidgets._game.game import Game
from rmwidgets._game.game_map import GameMap
from rmwidgets._maps import fog, map_state
from rmwidgets._maps.layers import EXPLORED
from rmwidgets._maps.scene import scene
from rmwidgets._prep.encounter import Encounter
from rmwidgets._prep.map import Map
from rmwidgets._views import hex_map, players_screen, replay, wire
from rmwidgets._views.displays import widget_for
from rmwidgets._views.players_pictures import PlayersPictures
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._widgets.panel import STYLE, Panel, as_json, asset, engine_of


class _MapPanel(Panel):
    """A widget with a map. What is large, such as the ground or the picture, is sent only when it changes."""

    _esm = asset("map.js")
    _kind = "map"

    _ground = traitlets.Unicode().tag(sync=True)
    _picture = traitlets.Bytes().tag(sync=True)
    _dormant = traitlets.Unicode().tag(sync=True)
    _explored = traitlets.Unicode().tag(sync=True)

    def _extras(self, game: Snapshot) -> dict[str, Any]:
        state, shown = game.state, map_state.board(game.state)
        extras = self._faces_of(game)
        if self._is_new("ground", (shown, scene(state).grid)):
            extras["_ground"] = as_json(hex_map.ground(game))
        if self._is_new("picture", shown.picture):
            extras["_picture"] = self._engine.picture(shown.picture) or b""
        if self._is_new("explored", dict(state.all(EXPLORED))):
            extras["_explored"] = as_json(fog.outlines(state.all(EXPLORED)))
        names = roster.dormant(state)
        theirs = [[*map(state.all(part).get, names)] for part in game.rules.parts if part.personal and names]
        if self._is_new("dormant", (names, theirs, names and game.sides)):
            extras["_dormant"] = as_json(hex_map.pieces(game, names))
        return extras


class HexMap(_MapPanel):
    """The map: drag tokens to move them, right-click to pick a target, and draw on it.

    Args:
        game: A `Game`; or in prep, a `Map` to draw on or an `Encounter` to lay out.
    """

    __module__ = "rmwidgets"

    _watched = traitlets.Bool().tag(sync=True)
    _players = traitlets.Unicode().tag(sync=True)
    _players_picture = traitlets.Bytes().tag(sync=True)
    _shown_picture = traitlets.Bytes().tag(sync=True)

    def __init__(self, game: Game | Map | Encounter) -> None:
        if isinstance(game, GameMap):
            engine, self._playing = game._engine, True
        elif isinstance(game, Map):
            engine, self._playing = prep_editors.of_map(game, _variable_name(game)), False
        elif isinstance(game, Encounter):
            engine, self._playing = prep_editors.EncounterClicks(game).engine, False
        else:
            engine, self._playing = engine_of(game), True
        self._takes_foes = self._playing or isinstance(game, Encounter)
        self._pictures = PlayersPictures(engine.picture, 2048)
        super().__init__(engine)
        self.observe(lambda _: self._update(), "_watched")

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> wire.MapView:
        return hex_map.view(game, playing=self._playing, takes_foes=self._takes_foes)

    def _extras(self, game: Snapshot) -> dict[str, Any]:
        extras = super()._extras(game)
        if self._watched:
            extras["_players"] = as_json(players_screen.view(game))
            extras["_players_picture"] = self._pictures.of_map(game)()
            extras["_shown_picture"] = self._pictures.shown(game)
        return extras


def _variable_name(map_: Map) -> str:
    """The name of the GM's variable for a map, under which its drawing is saved."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if not frame.f_globals.get("__name__", "").startswith("rmwidgets"):
            names = [name for name, value in frame.f_locals.items() if value is map_ and name[0] != "_"]
            if names:
                return min(names)
    return "unnamed"


class Replay(_MapPanel):
    """An earlier fight, entry by entry: the map, the order of play and the card. It can only be looked at."""

    _css = STYLE + asset("map.css")

    def __init__(self, past: ReplayEngine) -> None:
        self._past = past
        super().__init__(past)

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> replay.ReplayView:
        return replay.view(game, self._past.moments, self._past.step)

    def __repr__(self) -> str:
        return f"Replay({self._past.moments[0].scene!r})"


@widget_for.register
def encounter_editor(encounter: Encounter) -> Any:
    """An encounter's map between its warnings and its roster, which follow what is dragged and drawn."""
    board = HexMap(encounter)
    warnings, roster = ipywidgets.HTML(encounter._warnings_html()), ipywidgets.HTML(encounter._roster_html())

    regauge = encounter._regauge

    def follow() -> None:
        if regauge:
            regauge()
        with suppress(RulesError):  # The map says what is wrong with its file.
            warnings.value, roster.value = encounter._warnings_html(), encounter._roster_html()

    board._engine.watchers.append(follow)
    return ipywidgets.VBox([warnings, board, roster])


widget_for.register(ReplayEngine, Replay)
