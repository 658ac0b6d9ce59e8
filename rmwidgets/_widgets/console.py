"""The console: the four widgets on one screen."""

import ipywidgets
import traitlets

from rmwidgets._game.game import Game
from rmwidgets._views.displays import widget_for
from rmwidgets._widgets.character_sheet import CharacterSheet
from rmwidgets._widgets.hex_map import HexMap
from rmwidgets._widgets.roller import CriticalRoller
from rmwidgets._widgets.tracker import InitiativeTracker


class Console(ipywidgets.Box):  # type: ignore[misc]
    """What a `Game` displays as. The stylesheet lays it out, and the widgets find each other by its class."""

    def __init__(self, game: Game) -> None:
        first, *others = panels = (
            InitiativeTracker(game),
            HexMap(game),
            CriticalRoller(game),
            CharacterSheet(game),
        )
        for other in others:
            for trait in ("selected", "target"):
                traitlets.link((first, trait), (other, trait))
        super().__init__(panels)
        self.add_class("rm-console")
        first.observe(lambda change: change.new or self.close(), "comm")


widget_for.register(Game, Console)
