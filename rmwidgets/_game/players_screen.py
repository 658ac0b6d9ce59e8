"""The players' screen, as a cell holds it."""

from rmwidgets._engine.engine import Engine
from rmwidgets._maps.layers import BOARD
from rmwidgets._views import map_pictures, players_screen, static_html

_WIDTH = 640


class Screen:
    """What the players' window showed when this was asked for."""

    def __init__(self, engine: Engine) -> None:
        with engine.lock:
            game = engine.snapshot()
            view = players_screen.players(game)
            self._outlook = map_pictures.for_players(game)
            self._picture = engine.picture(game.state[BOARD, ""].picture)
        told = [view.note, view.critical[1] if view.critical else ""]
        self._title = (
            "The curtain is drawn"
            if view.curtain
            else " · ".join(filter(None, (f"Round {view.round}", *told)))
        )
        self._rows = [{"name": each.name, "health": each.health} for each in view.order]

    def __repr__(self) -> str:
        return f"{self._title}\n{static_html.table_text(self._rows)}".strip()

    def _repr_html_(self) -> str:
        picture = self._outlook and self._outlook.drawn(self._picture, _WIDTH)
        shown = static_html.picture_html(picture, "What the players see") if picture else ""
        return shown + static_html.table_html(self._title, self._rows)
