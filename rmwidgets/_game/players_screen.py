"""A static copy of the players' screen, to show in a cell."""

from rmwidgets._engine.engine import Engine
from rmwidgets._maps.layers import BOARD
from rmwidgets._views import map_pictures, players_screen, static_html

_WIDTH = 640


class Screen:
    """What the players' window showed when this was asked for."""

    def __init__(self, engine: Engine) -> None:
        with engine.lock:
            game = engine.snapshot()
            view = players_screen.view(game)
            self._map_picture = map_pictures.for_players(game)
            self._picture = engine.picture(game.state[BOARD, ""].picture)
        headlines = f"Round {view.round}", view.note, view.critical[1] if view.critical else ""
        self._title = "The curtain is drawn" if view.curtain else " · ".join(filter(None, headlines))
        self._rows = [{"name": each.name, "health": each.health} for each in view.order]

    def __repr__(self) -> str:
        return f"{self._title}\n{static_html.table_text(self._rows)}".strip()

    def _repr_html_(self) -> str:
        picture = self._map_picture and self._map_picture.drawn(self._picture, _WIDTH)
        shown = static_html.picture_html(picture, "What the players see") if picture else ""
        return shown + static_html.table_html(self._title, self._rows)
