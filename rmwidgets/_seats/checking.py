"""Checking a seat's request against what its player knows. Whatever is said here may be said to them."""

import math
from collections.abc import Iterator

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find
from rmwidgets._core.requests import Request
from rmwidgets._engine.authorizing import RIGHTS, authorize
from rmwidgets._engine.records import Command
from rmwidgets._maps.layers import DOORS, Door
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._seats.party import Party
from rmwidgets._views.wire import SeatMessage

ON_THE_MAP = ("move", "swing", "search", "listen", "pick_lock", "force_door")
"""To try these, even where nothing is hidden, could tell of what lies ahead."""
_TITLES = {"declare": "New orders", "swing": "The door", "next": "Pass", "buy": "A rank", "face": "Turn"}


def checked(party: Party, name: str, message: SeatMessage) -> tuple[Request, str]:
    """The request, and any rule that its player can tell it breaks."""
    request = Request(message.do, party.undisguised(name, message.args))
    authorize(party.known.state, Command(request, sender=name))
    when = RIGHTS[request.do].when
    if when == "turn" and party.under_way == name:
        raise RulesError("What you last did is not finished yet.")
    _check_what_it_names(party, name, request)
    if request.do == "swing":
        return Request(request.do, request.args | {"door": _door(party, name, request.args.get("door"))}), ""
    if request.do in ON_THE_MAP:
        return request, ""
    try:
        play, question = party.trial(party.known.state, request)
        if when == "calm" and not (question or play.state.changes()):
            raise RulesError(f"{play.card().summary}.")
    except RulesError as error:
        raise RulesError(party.disguised(name, str(error))) from None
    # In a fight, a ruling may tell of a foe's numbers.
    return request, " ".join(play.card().rulings) * (when == "calm")


def title_of(request: Request) -> str:
    """What a player calls a request of theirs."""
    args, title = request.args, _TITLES.get(request.do, request.do.replace("_", " ").capitalize())
    if request.do == "buy" and (ranks := args.get("by", 1)) != 1:
        title = "A rank back" if ranks == -1 else f"{ranks} ranks"
    about = (args.get(each) for each in ("spell", "item", "skill", "what", "target", "stage"))
    words = [*about, args.get("by") if request.do == "improve" else ""]
    return ", ".join([title, *(each for each in words if each and isinstance(each, str))])


def _check_what_it_names(party: Party, name: str, request: Request) -> None:
    """A spell must be the character's own, and a hex one that they have seen."""
    game, args = party.game, request.args
    state, grid = game.state, scene(game.state).grid
    spells = game.rules.spells_of(state[game.rules.sheets, name], game.tables.lists)
    if request.do == "cast" and not find(str(args.get("spell")), spells):
        raise RulesError(f"{name} has no such spell.")
    if request.do in ON_THE_MAP and name not in state.all(TOKENS):
        raise RulesError(f"The GM has not put {name} on the map.")
    seen = grid if game.known.explored is None else game.known.explored
    match request.do, args.get("to"):
        case "move", [int(column), int(row)] if (column, row) in seen:
            pass
        case "move", to if to is not None or not args.get("towards"):
            raise RulesError("You have not seen that place.")


def doors_at_hand(party: Party, name: str) -> Iterator[tuple[str, Door]]:
    """As the players' map has them, and by its numbers."""
    state = party.game.state
    if token := state.all(TOKENS).get(name):
        grid = scene(state).grid
        for number, door in party.screen.ground.doors.items():
            if math.dist(grid.center(token.hex), door.middle) <= 1.5 * grid.hex_pixels:
                yield number, door


def _door(party: Party, name: str, number: object) -> str:
    """The key of a door that is being tried, which is how one learns that it is locked."""
    seen = dict(doors_at_hand(party, name)).get(str(number))
    for key, door in party.game.state.all(DOORS).items():
        if seen and door.middle == seen.middle and not door.secret:
            if door.barred and not door.open:
                raise RulesError(f"It is {door.barred}.")
            return key
    raise RulesError("Go up to the door first.")
