"""How combatants behave when nobody is playing them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from rmwidgets._core.library import Library
from rmwidgets._core.requests import PASS, Request
from rmwidgets._core.state import State

Share = Annotated[float, Meta(ge=0, le=1)]

USUAL_PARRY, PARRY_WHEN_HURT = 0.25, 0.5
USUAL_MORALE = 70
"""The percent chance that a combatant stands its ground when it is tested."""


class Tactics(Struct, frozen=True):
    """`parry` is a share of OB; with None, it is as ordered or else the usual. `flee` is a share of hits."""

    target: Literal["nearest", "weakest", "strongest"] = "nearest"
    parry: Share | None = None
    close: bool = True
    cast: bool = True
    flee: Share = 0
    heal: bool = True
    buff: bool = True
    guard: bool = True
    morale: bool = True


class Boon(NamedTuple):
    """A spell for a friend that a caster can pay for. With a `range` of 0 it is for the caster alone."""

    name: str
    effects: str
    duration: str
    range: int | None
    preparation: int = 0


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
    boons: Callable[[State, str], list[Boon]]
    power: str
    """What it calls the points that spells cost."""
    power_left: Callable[[State, str], int]
    patch_up: Callable[[State, str], Request | None] = lambda _state, _name: None
    """What is seen to between two fights of a run."""


def holding_ground(request: Request, chosen: Mapping[str, Tactics]) -> Request:
    """Those who are not to close neither move nor open doors."""
    mover = request.args["name" if request.do == "move" else "by"] if request.do in ("move", "swing") else ""
    return PASS if mover and not chosen[mover].close else request
