"""A virtual tabletop for Rolemaster and RuneQuest inside JupyterLab."""

from rmwidgets import arms_law, rmss, runequest
from rmwidgets._analysis.odds.attacks import odds
from rmwidgets._core.errors import RulesError
from rmwidgets._game.character import Character
from rmwidgets._game.game import Game
from rmwidgets._game.how_many import how_many
from rmwidgets._game.simulate import compare, parry_advice, simulate
from rmwidgets._prep.bestiary import bestiary
from rmwidgets._prep.combatant import Combatant
from rmwidgets._prep.encounter import Encounter
from rmwidgets._prep.map import Map
from rmwidgets._tables.list_frames import items, spells, talents
from rmwidgets._tables.tables import Tables
from rmwidgets._widgets import console as _console  # noqa: F401  It registers how a Game displays.
from rmwidgets._widgets.character_sheet import CharacterSheet
from rmwidgets._widgets.hex_map import HexMap
from rmwidgets._widgets.roller import CriticalRoller
from rmwidgets._widgets.tracker import InitiativeTracker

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
    "compare",
    "how_many",
    "items",
    "odds",
    "parry_advice",
    "rmss",
    "runequest",
    "simulate",
    "spells",
    "talents",
]
