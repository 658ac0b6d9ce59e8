"""The rules that a table may play with or without."""

from rmwidgets._core.ruleset import Switch, switches_in
from rmwidgets._systems.shared.exploring.morale import MORALE  # noqa: F401  It is one of `ALL`.

RATIO = Switch("resistance ratio", False, "Resistance is active / (active + passive), not 50 + 5 a point.")
TIE_BREAK = Switch("tie break", True, "A dead heat of skills goes to a resistance roll. Off, it is a draw.")
CHECKS = Switch("checks", True, "A full character's success earns an experience check.")
INSIGHT = Switch("insight", False, "Knowledge and Magic skills also earn checks by use, for smaller gains.")
FACING = Switch("facing", True, "Blows from the flank or rear gain a bonus, and the rear cannot be parried.")
FURTHER = Switch("further defenses", False, "Defenses past the round's actions are allowed, at a penalty.")
SEVERE = Switch(
    "severe wounds", False, "Twice a location's points kill in the head or body, and fell in a limb."
)

ALL = switches_in(globals())
