"""The party's marching order, and placing it in that order."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from rmwidgets._core import roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Words
from rmwidgets._maps import bodies
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.shared import tokens, travel_charts


class March(Struct, frozen=True, omit_defaults=True):
    """Who goes first, whether they `sneak`, and the `mode` in which they take to the road."""

    order: tuple[str, ...] = ()
    sneak: bool = False
    mode: str = ""


MARCH = Part("march", March, March(), travels=True, personal=False)


def marching_order(
    play: Play, *, order: tuple[Words, ...] = (), sneak: bool | None = None, mode: Words = ""
) -> None:
    """What is not said stays as it was. Whoever is not named follows those who are."""
    state, was = play.state, play.state[MARCH, ""]
    # A form has one box for all the names.
    said = [
        each.strip()
        for text in order
        for each in ([text] if text in state.all(roster.ROSTER) else text.split(","))
    ]
    names = tuple(dict.fromkeys(play.name(each) for each in said if each))
    if strangers := [name for name in names if name not in roster.party(state)]:
        raise RulesError(f"{strangers[0]} is not of the party.")
    mode = match(mode, travel_charts.legs(), "mode of travel") if mode else was.mode
    now = March(names or was.order, was.sneak if sneak is None else sneak, mode)
    state.put(MARCH, "", now)
    ways = ["sneaking"] * now.sneak + [f"{mode} on the road"] * bool(mode)
    play.title, play.outcome = (
        "Marching order",
        "; ".join([", ".join(in_file(state, roster.party(state))), *ways]),
    )


def mode_of(state: State) -> str:
    """How the party takes to the road. Unless the GM has said, it rides if everyone is mounted."""
    ours = roster.adventurers(state)
    mounted = ours and all(roster.mount_of(state, name) for name in ours)
    return state[MARCH, ""].mode or ("ride" if mounted else "walk")


def in_file(state: State, names: Iterable[str]) -> list[str]:
    """Those named, in marching order. A mount is left out, or stands for its rider."""
    order, ridden = state[MARCH, ""].order, roster.riders(state)
    walkers = dict.fromkeys(ridden.get(name, name) for name in names)
    return sorted(walkers, key=lambda name: order.index(name) if name in order else len(order))


def gather(state: State, names: Sequence[str], place: Hex) -> None:
    """Put them round a hex, with the first in the marching order on it."""
    file = in_file(state, names)
    for mount in (roster.mount_of(state, name) for name in file):
        if mount:
            state.put(TOKENS, mount, None)
    tokens.place_near(state, [(name, place) for name in file], lambda name: bodies.across(state, name))
    for name in file:
        if mount := roster.mount_of(state, name):
            state.put(TOKENS, mount, state[TOKENS, name])
