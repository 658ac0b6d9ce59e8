"""A virtual tabletop for Rolemaster and RuneQuest inside JupyterLab."""

from rmwidgets import arms_law, rmss, runequest
from rmwidgets._analysis.odds import odds
from rmwidgets._core.errors import RulesError
from rmwidgets._game.character import Character
from rmwidgets._game.forecasting import how_many, simulate
from rmwidgets._game.game import Game
from rmwidgets._prep.bestiary import bestiary
from rmwidgets._prep.combatant import Combatant
from rmwidgets._prep.encounter import Encounter
from rmwidgets._prep.maps import Map
from rmwidgets._tables.tables import Tables
from rmwidgets._widgets import console as _console  # noqa: F401  It is how a Game displays.
from rmwidgets._widgets.hexmap import HexMap
from rmwidgets._widgets.panels import CriticalRoller, InitiativeTracker
from rmwidgets._widgets.sheet import CharacterSheet

__all__ = [
    "Character",
    "CharacterSheet",
    "Combatant",
    "CriticalRoller",
    "Encounter",
    "Game",
    "HexMap",
    "InitiativeTracker",
    "Map",
    "RulesError",
    "Tables",
    "arms_law",
    "bestiary",
    "how_many",
    "odds",
    "rmss",
    "runequest",
    "simulate",
]
