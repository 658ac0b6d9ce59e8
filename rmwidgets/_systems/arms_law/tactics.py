"""The automatic player for Arms Law. The suggestions for Enter already close in and reload."""

from rmwidgets._core.tactics import holding_ground
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.rolemaster import tactics

AUTO_PLAYER = tactics.auto_player(
    Fighter,
    preparation=lambda _me, _spell: 0,
    instead=lambda _state, _tables, request, chosen: holding_ground(request, chosen),
    left_out=("preparing spells, for which Arms Law has no rule",),
)
