"""What each player is asked now.

An action that waits in the open asks for itself. Otherwise they are offered what Enter would do if nothing
were hidden, so that a hidden foe's turn makes no difference to any seat.
"""

from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from rmwidgets._core.cards import Card
from rmwidgets._core.dice import Roll
from rmwidgets._core.errors import RulesError
from rmwidgets._core.requests import INITIATIVE, Request
from rmwidgets._engine import seat_answers
from rmwidgets._engine.authorizing import actor_of, authorize
from rmwidgets._engine.records import Command, Pending
from rmwidgets._engine.seat_answers import Owed
from rmwidgets._maps.grid import label
from rmwidgets._maps.layers import stamp
from rmwidgets._maps.scene import SHELF, scene
from rmwidgets._seats.party import Party
from rmwidgets._views.wire import Ask

ANSWER = Request("answer")
_A_ROUND = 1000


class Asked(NamedTuple):
    """A question, and the request that an answer to it makes. If `waiting`, the action has begun."""

    ask: Ask
    request: Request
    debt: Owed | None
    waiting: bool = False


def questions(party: Party) -> dict[str, Asked]:
    if party.game.curtain == "open":
        with suppress(RulesError):  # The action cannot go on, which is for the GM to see to.
            waiting = _of_the_waiting_action(party)
            return _on_offer(party) if waiting is None else waiting
    return {}


def _of_the_waiting_action(party: Party) -> dict[str, Asked] | None:
    """None if nothing waits that the players can know of."""
    decider = party.engine.decider()
    if not decider.waiting:
        return None
    action = decider.next_action()
    card, debts = seat_answers.owed(decider.runner, decider.state, action)
    theirs = bool(debts) or (not card.withheld and actor_of(action.request) in party.players)
    if (card.withheld and action.request.do != "ask") or (card.secret and not theirs):
        return None
    return {
        name: Asked(_ask(party, name, action.request, card, debt), ANSWER, debt, waiting=True)
        for name, debt in debts.items()
    }


def _on_offer(party: Party) -> dict[str, Asked]:
    known, runner = party.known, party.engine.decider().runner
    request = known.rules.suggest(known.state, known.tables)
    name = actor_of(request)
    if request != INITIATIVE and request.do != "next":
        if name not in party.players:
            return {}
        authorize(known.state, Command(request, sender=name))
    if request.do in ("move", "swing"):
        # To play these would tell of traps and locks.
        return {name: Asked(_ask(party, name, request, Card(_step(request)), None), request, None)}
    card, debts = seat_answers.owed(runner, known.state, Pending(request))
    if request == INITIATIVE:
        return {
            who: Asked(_ask(party, who, request, card, each), ANSWER, each) for who, each in debts.items()
        }
    if (name := name or card.facts.actor or "") not in party.players or card.withheld:
        return {}
    return {name: Asked(_ask(party, name, request, card, debts.get(name)), request, debts.get(name))}


def _step(request: Request) -> str:
    if request.do == "swing":
        return "Open the door"
    to = request.args.get("to")
    return (
        f"Move to {label(to) if isinstance(to, tuple) else to}"
        if to
        else f"Close in on {request.args['towards']}"
    )


def _ask(party: Party, name: str, request: Request, card: Card, debt: Owed | None) -> Ask:
    title = _title(party, request, card)
    question, throws = (debt.question.key, debt.throws) if debt else ("", ())
    key = stamp(_moment(party, name), request.do, title, question, throws)
    if debt is None:
        return Ask(key, "go", title)
    if debt.dice is None:
        return Ask(key, "choice", title, debt.question.label, options=debt.question.options)
    # What a roll needs would tell a foe's level.
    words = f"{Roll(throws)}, roll again" if throws else debt.question.label.partition(", needing")[0]
    return Ask(key, "roll", title, words, str(debt.dice))


def _title(party: Party, request: Request, card: Card) -> str:
    """A card's title, unless it may name an unseen foe or a foe's spell."""
    known = party.game.known
    if request.do == "ask":
        return f"The GM asks for {request.args['what']}"
    if request.do == "initiative":
        return card.title
    actor = actor_of(request) or next(iter(card.who), "")
    unseen = set(card.who) - set(known.names)
    if actor in known.ours and not any(name in card.title for name in unseen):
        return card.title
    if unseen:
        return "Something happens"
    return f"{actor} {'attacks' if request.do == 'attack' else 'acts'}" if actor else "Something happens"


def _moment(party: Party, name: str) -> tuple[int, int, int]:
    """Tells apart questions that read alike, by how often the character has acted in the open this round."""
    state, history = party.game.state, party.engine.history
    now = scene(state)
    entries = islice(history.until(history.revision + 1), _A_ROUND)
    count = sum(
        entry.card.facts.actor == name or any(who == name for who, _ in entry.rolled.values())
        for entry in takewhile(lambda entry: (entry.scene, entry.round) == (now.name, now.round), entries)
        if entry.card and (entry.request.do == "ask" or not entry.card.withheld)
    )
    return len(state.all(SHELF)), now.round, count
