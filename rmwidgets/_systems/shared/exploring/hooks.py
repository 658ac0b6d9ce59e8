"""How exploring joins in with each system's own moves, attacks and rounds."""

import inspect
from collections.abc import Mapping
from functools import wraps
from typing import Any

from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold
from rmwidgets._core.requests import Action, Request
from rmwidgets._core.roster import ROSTER, SHOWN_PICTURE
from rmwidgets._core.steps import Play
from rmwidgets._maps.bodies import HEIGHTS
from rmwidgets._maps.grid import label
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._systems.shared import fight_end, heights, marching, riding
from rmwidgets._systems.shared.exploring import morale, noticing, triggers, walking
from rmwidgets._systems.shared.fight_end import PREPARING

_UNREADY = ("dormant", "neutral")


def wrapped(actions: Mapping[str, Action]) -> dict[str, Action]:
    """A system's actions, with those that exploring bears on wrapped."""
    wrappers = {"move": _move, "attack": _attack, "cast": _cast, "swing": _swing}
    return {name: wrappers[name](do) if name in wrappers else do for name, do in actions.items()}


def _move(action: Action) -> Action:
    """A side or a group moves as one. Outside a fight, so does one of the party, and the clock runs."""
    usual = {name: each.default for name, each in inspect.signature(action).parameters.items()}

    @wraps(action)
    def move(play: Play, *, name: str, anyway: bool = False, **args: Any) -> None:
        state, to, free = play.state, args.get("to"), args.get("spend") is False
        if not play.narrated:
            action(play, name=name, **args)
            return
        alone, grid = find(name, state.all(ROSTER)) is not None, scene(state).grid
        everyone = () if alone or fold(name) != roster.PARTY else roster.party(state)
        names = list(everyone) or roster.called(state, [name])
        ours = all(state[ROSTER, each].ours for each in names)
        options = [key for key, value in args.items() if value != usual[key] and key not in ("to", "spend")]
        if ours and to:
            state.put(triggers.IN_VIEW, "", None)
        if ours and not free:
            _back_to_the_map(play)
        exploring = ours and play.request.do == "move" and fight_end.is_exploring(play.rules, state)
        if alone and not (to and not options and (grid.overland or (exploring and not free))):
            _move_one(play, action, names[0], args)
        elif options or not to:
            raise RulesError(
                f"{name} can only be moved together to a hex. Give anything else to one of them."
            )
        elif free or not ours or state[PREPARING, ""] or not any(each in state.all(TOKENS) for each in names):
            names = list(roster.party(state)) if ours and grid.overland else names
            marching.gather(state, [play.name(each) for each in names], grid.hex(to))
            play.title = (
                f"{list_briefly(names)} {'stands' if len(names) == 1 else 'stand'} at {label(grid.hex(to))}"
            )
        elif grid.overland:
            play.also(Request("travel", {"to": to, "anyway": anyway}))
        else:
            walking.walk(play, names, grid.hex(to), anyway=anyway)

    signature = inspect.signature(action)
    anyway = inspect.Parameter("anyway", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=bool)
    move.__signature__ = signature.replace(parameters=[*signature.parameters.values(), anyway])  # type: ignore[attr-defined]
    return move


def _back_to_the_map(play: Play) -> None:
    """Once the party acts on the map, the players need to see it."""
    if play.state[SHOWN_PICTURE, ""] and play.state.all(TOKENS) and not play.request.secret:
        play.state.put(SHOWN_PICTURE, "", None)


def _move_one(play: Play, action: Action, name: str, args: dict[str, Any]) -> None:
    state, start = play.state, play.state.all(TOKENS).get(name)
    action(play, name=name, **args)
    moved = start is not None and start.hex != state[TOKENS, name].hex
    if (
        start
        and moved
        and state[ROSTER, name].ours
        and args.get("spend") is not False
        and not state[PREPARING, ""]
    ):
        walking.after_a_move(play, name, start.hex)


def _attack(action: Action) -> Action:
    @wraps(action)
    def attack(play: Play, *, target: str, **args: Any) -> object:
        members = play.state.all(ROSTER)
        if play.state[SHOWN_PICTURE, ""] and members[play.name(args["attacker"])].ours:
            _back_to_the_map(play)
        if (struck := find(target, members)) and members[struck].stance in _UNREADY:
            attacker = play.name(args["attacker"])  # So that it is the first on the card.
            if members[struck].peaceful:
                play.warn(f"{struck} {members[struck].at_peace}.")
            if members[attacker].ours or not members[struck].peaceful:
                noticing.provoke(play, [play.name(struck)], _UNREADY)
        return action(play, target=target, **args)

    return attack


def _cast(action: Action) -> Action:
    @wraps(action)
    def cast(play: Play, **args: Any) -> object:
        result = action(play, **args)
        if roster.dormant(play.state) and play.narrated:
            noticing.provoke(play, [name for name in play.card().who if name != play.facts.actor])
        return result

    return cast


def _swing(action: Action) -> Action:
    @wraps(action)
    def swing(play: Play, **args: Any) -> None:
        action(play, **args)
        if roster.dormant(play.state) and play.narrated and not play.state[PREPARING, ""]:
            noticing.look_round(play)

    return swing


def settle(play: Play) -> None:
    """What follows from any action."""
    if play.state.all(HEIGHTS):
        heights.drop_the_helpless(play)
    if roster.riders(play.state):
        riding.keep_together(play)
        heights.drop_the_helpless(play)


def after_the_round(play: Play) -> None:
    """Shaken foes may break, and the dormant may join in. This comes before the next round's initiative."""
    state, rules = play.state, play.rules
    if play.request.do not in ("end_round", "next") or not (morale.MORALE.on(state) or roster.dormant(state)):
        return
    if morale.MORALE.on(state) and fight_end.is_on(rules, state) and (shaken := morale.due(rules, state)):
        play.say("effect", f"Morale: {morale.test(play, shaken)}.")
    if play.narrated and roster.dormant(state) and fight_end.is_on(rules, state):
        noticing.spill_over(play)
