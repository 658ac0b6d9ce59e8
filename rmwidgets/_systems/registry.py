"""The systems that a game can be played in."""

from rmwidgets._core.names import match
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._systems.arms_law.ruleset import ARMS_LAW
from rmwidgets._systems.rmss.ruleset import RMSS
from rmwidgets._systems.runequest.ruleset import RUNEQUEST

SYSTEMS = {rules.name: rules for rules in (RMSS, ARMS_LAW, RUNEQUEST)}


def ruleset(name: str) -> Ruleset:
    return SYSTEMS[match(name, SYSTEMS, "system")]
