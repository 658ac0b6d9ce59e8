"""Why a seat's command cannot simply be played. These reasons are for the GM alone."""

from rmwidgets._core import roster
from rmwidgets._core.errors import NeedsConfirming, RulesError
from rmwidgets._core.requests import INITIATIVE, Request
from rmwidgets._core.steps import Play
from rmwidgets._engine.authorizing import RIGHTS
from rmwidgets._seats.party import Party
from rmwidgets._seats.questions import Asked
from rmwidgets._systems.shared import fight_end

BUSY = "The roller is waiting."


def why_not_yet(party: Party, name: str, request: Request, asked: Asked | None) -> str:
    game = party.game
    if asked and request.do == "answer":
        offered = party.engine.decider().next_action().request
        return "Something else comes first." * (not asked.waiting and offered != INITIATIVE)
    when = "turn" if asked else RIGHTS[request.do].when
    if when == "never" or (when == "turn" and (game.calm == "travelling" or game.curtain != "open")):
        return "It is for you to allow."
    if not fight_end.is_on(game.rules, game.state):
        return ""
    if when == "calm":
        return "A fight is on."
    if when == "turn" and game.prompt.pending:
        return BUSY
    acted = any(slot.standing == "done" for phase in game.schedule.phases for slot in phase.slots)
    theirs = game.due and {name, roster.mount_of(game.state, name)} & set(game.due[0][1].names)
    return "" if theirs or (when == "orders" and not acted) else f"It is not {name}'s turn."


def ruling(party: Party, request: Request) -> str:
    """What the GM would have to wave through."""
    if request.do == "answer":
        return ""
    try:
        play, question = party.trial(party.game.state, request)
        if question and party.game.prompt.pending:
            return BUSY
        return " ".join(play.card().rulings) or _special_terms(party, request, play)
    except NeedsConfirming as error:
        return error.cost
    except RulesError as error:
        return str(error)


def _special_terms(party: Party, request: Request, play: Play) -> str:
    """Says so if the options that are the GM's to grant make a difference."""
    plain = {key: each for key, each in request.args.items() if key not in RIGHTS[request.do].rulings}
    if plain == request.args:
        return ""
    usual, _ = party.trial(party.game.state, Request(request.do, plain))
    same = (usual.card(), usual.state.changes()) == (play.card(), play.state.changes())
    return "" if same else "It is not a player's to take unasked."
