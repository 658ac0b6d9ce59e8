"""What a victim's immunities take away from a result."""

from typing import Any

from msgspec.structs import replace

from rmwidgets._core.names import find
from rmwidgets._core.table_results import Effects
from rmwidgets._systems.rolemaster.sheet import Sheet

_CANCELLED_BY: dict[str, dict[str, Any]] = {
    "stun": {"stun": 0, "no_parry": 0, "out": False},
    "bleed": {"bleed": 0},
}
"""For each immunity, the effects that it cancels."""


def after_immunities(effects: Effects, victim: Sheet, wound: str = "") -> tuple[Effects, tuple[str, ...]]:
    """The effects that are left, and the immunities that took any away."""
    if not victim.immune:
        return effects, ()
    used = []
    for immunity, cancelled in _CANCELLED_BY.items():
        if not find(immunity, victim.immune):
            continue
        left = replace(effects, **cancelled)
        # A creature that cannot bleed does not die slowly of blood loss or of a failing organ.
        if immunity == "bleed" and left.dies_in and (effects.bleed or (effects.wound or wound) == "organ"):
            left = replace(left, dies_in=None)
        if left != effects:
            used.append(immunity)
        effects = left
    return effects, tuple(used)
