"""Commands that need another encounter or the bestiary. Each becomes a `start` or an `add`."""

from collections.abc import Callable
from itertools import count
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import party
from rmwidgets._core.validation import Name, Words, check, plain
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.records import Command
from rmwidgets._maps import game_time
from rmwidgets._maps.layers import STAIRS
from rmwidgets._maps.scene import SHELF, scene
from rmwidgets._prep import battlefields
from rmwidgets._prep.combatant import Combatant, recruits
from rmwidgets._prep.encounter import Encounter
from rmwidgets._systems.shared.recruits import with_unique_names
from rmwidgets._systems.shared.road.meetings import MEETING
from rmwidgets._systems.shared.situation import stairs_at_hand
from rmwidgets._systems.shared.tokens import Place

_SETTINGS: dict[str, tuple[int, dict[str, bool]]] = {
    "e": (8, {"neutral": True}),
    "h": (14, {"dormant": True}),
    "a": (10, {}),
    "t": (4, {"hidden": True}),
}
"""For each way of meeting, how many hexes off they are and how they stand."""


class _StairsArgs(Struct):
    to: Words = ""


class _PlaceArgs(Struct):
    creature: Name
    near: Place
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    dormant: bool = False
    neutral: bool = False


def expanded(engine: Engine, command: Command) -> Command:
    """This is done only as it is applied, so that a cell's command stays the same as the game moves on."""
    request = command.request
    if request.do not in _EXPANSIONS:
        return command
    do, args = _EXPANSIONS[request.do](engine, request.args)
    return replace(command, request=Request(do, plain(args), secret=request.secret))


def bring_in(engine: Engine, encounter: Encounter) -> None:
    """Give the game an encounter's picture and its characters' files."""
    engine.add_picture(encounter._map._plan.board.picture, encounter._map._picture)
    engine.files.note(encounter._files())


def _take_stairs(engine: Engine, args: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    state, wanted = engine.state, check(args, _StairsArgs, "take_stairs").to
    near = [state[STAIRS, key] for key in stairs_at_hand(state)]
    if not (fitting := [each for each in near if not wanted or fold(each.to) == fold(wanted)]):
        raise RulesError(f"The party is at no stairs{f' to {wanted}' * bool(wanted)}. Walk up to them first.")
    to, arrive = fitting[0].to, fitting[0].arrive
    if fold(to) == fold(scene(state).name):
        raise RulesError(f"These stairs lead to {to}, which is this map. Move the party with spend=False.")
    if shelved := find(to, state.all(SHELF)):
        return "start", {"name": shelved, "arrive": arrive}
    planned = (each for each in engine.agenda.planned if fold(each.name) == fold(to))
    if (encounter := next(planned, Encounter._by_name.get(fold(to)))) is None:
        raise RulesError(f"No encounter is called {to!r}. Run the cell that makes it.")
    bring_in(engine, encounter)
    return "start", encounter._request() | {"arrive": arrive}


def _meet(engine: Engine, _args: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    state, system = engine.state, engine.rules.name
    if (meeting := state.all(MEETING).get("")) is None:
        raise RulesError("The party has met nothing on the road.")
    title = f"{meeting.terrain.capitalize()}, {game_time.shown(game_time.now(engine.rules, state))}"
    names = (title + f" ({n})" * (n > 1) for n in count(1))
    name = next(each for each in names if not find(each, state.all(SHELF)))
    gap, stance = _SETTINGS[meeting.how]
    field = battlefields.make(meeting.terrain, Random(f"{engine.seed} {name}"), gap, night=meeting.night)
    one = (
        meeting.recruit
        or recruits([Combatant.named(meeting.creature, system=system)], system, {}, side="foes")[0]
    )
    band = with_unique_names(
        [replace(one, numbered=True, near=field.theirs, **stance)] * meeting.count, party(state)
    )
    return "start", {
        "name": name,
        "plan": field.plan,
        "recruits": band,
        "arrive": field.ours,
        "way_back": scene(state).name,
    }


def _place(engine: Engine, args: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    given, system = check(args, _PlaceArgs, "Foes"), engine.rules.name
    band = list(Combatant.named(given.creature, system=system) * given.count)
    where = {"near": given.near, "dormant": given.dormant, "neutral": given.neutral}
    return "add", {"recruits": recruits(band, system, {}, side="foes", **where)}


_EXPANSIONS: dict[str, Callable[[Engine, dict[str, Any]], tuple[str, dict[str, Any]]]] = {
    "take_stairs": _take_stairs,
    "meet": _meet,
    "place": _place,
}
