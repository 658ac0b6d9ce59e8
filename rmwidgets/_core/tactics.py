"""How combatants behave when nobody is playing them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rmwidgets._core.library import Library
from rmwidgets._core.requests import PASS, Request
from rmwidgets._core.state import State

Share = Annotated[float, Meta(ge=0, le=1)]

USUAL_PARRY = 0.25
USUAL_MORALE = 70
"""The percent chance that a combatant stands its ground when it is tested."""


class Tactics(Struct, frozen=True):
    """`parry` is a share of OB; with None, it is as ordered or else the usual. `flee` is a share of hits."""

    target: Literal["nearest", "weakest", "strongest"] = "nearest"
    parry: Share | None = None
    close: bool = True
    cast: bool = True
    flee: Share = 0


@dataclass(frozen=True)
class AutoPlayer:
    """How a system's rules are played by tactics. It only makes requests, as a GM would."""

    hits_left: Callable[[State, str], tuple[int, int] | None]
    """And hits in all. None for one who is out of the fight."""
    target: Callable[[State, str], str]
    """As it has been ordered."""
    orders: Callable[[State, Library, str, str, Tactics], Request | None]
    """What a combatant declares against a target at the top of a round, unless its orders stand."""
    instead: Callable[[State, Library, Request, Mapping[str, Tactics]], Request]
    """What is done in place of the console's suggestion, where that would go against a tactic."""
    guarding: Callable[[Tactics], str]
    """What the `parry` tactic comes to, in words."""
    left_out: tuple[str, ...]


def holding_ground(request: Request, chosen: Mapping[str, Tactics]) -> Request:
    """Those who are not to close neither move nor open doors."""
    mover = request.args["name" if request.do == "move" else "by"] if request.do in ("move", "swing") else ""
    return PASS if mover and not chosen[mover].close else request
