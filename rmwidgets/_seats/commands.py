"""Playing what the seats send. What cannot be played at once is held, until it can or the GM decides."""

import math
import secrets
from collections import deque
from typing import Any, NamedTuple

from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.dice import Roll
from rmwidgets._core.errors import NeedsConfirming, RulesError
from rmwidgets._core.names import find
from rmwidgets._core.requests import INITIATIVE, Request
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode, Play, Question
from rmwidgets._engine.authorizing import RIGHTS, authorize
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.records import PENDING, Command, Pending, Record
from rmwidgets._maps.layers import DOORS
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._seats import questions
from rmwidgets._seats.party import Party
from rmwidgets._seats.questions import Asked
from rmwidgets._systems.shared import fight_end
from rmwidgets._views.wire import SeatMessage, SeatRequest

_REMEMBERED = 500
_TITLES = {"declare": "New orders", "swing": "The door", "next": "Pass", "buy": "Ranks", "face": "Turn"}


class Held(NamedTuple):
    """A seat's command, and the id of its message. An answer has what it was `asked`."""

    command: Command
    message: str
    round: tuple[str, int]
    asked: Asked | None = None
    shown: SeatRequest | None = None


class SeatCommands:
    """Hold the game's lock to use it."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._party: Party | None = None
        self._questions: dict[str, Asked] | None = None
        self._taken = deque((each.message for each in engine.history.records if each.message), _REMEMBERED)
        self.answers: dict[str, Held] = {}
        self.requests: dict[str, Held] = {}
        self.news: dict[str, str] = {}
        """What came of each character's last command, where the log will not say."""

    @property
    def party(self) -> Party:
        if self._party is None or self._party.game is not self._engine.snapshot():
            self._party, self._questions = Party(self._engine), None
        return self._party

    def asked(self, name: str) -> Asked | None:
        party = self.party
        if self._questions is None:
            self._questions = questions.questions(party)
        return self._questions.get(name)

    def take(self, name: str, message: SeatMessage) -> None:
        """Play a command or hold it. An error raised here tells only what the player may know."""
        if message.id in self._taken:
            return
        held = self._answer(name, message) if message.do == "answer" else self._request(name, message)
        self._taken.append(message.id)
        self.news.pop(name, None)
        if self._why_not(held):
            self._hold(held)
        else:
            self._finish(held)

    def _answer(self, name: str, message: SeatMessage) -> Held:
        asked = self.asked(name)
        if asked is None or asked.ask.key != message.ask or name in self.answers:
            raise RulesError("That question has passed.")
        typed = message.typed.strip()
        if asked.debt:
            asked.debt.read(typed)
        command = Command(asked.request, [typed] if asked.debt else [], name)
        return Held(command, message.id, self._round(), asked)

    def _request(self, name: str, message: SeatMessage) -> Held:
        party = self.party
        command = Command(Request(message.do, party.undisguised(name, message.args)), sender=name)
        authorize(party.known.state, command)
        _check_what_it_names(party, name, command.request)
        try:
            # A mistake is looked for only where nothing is hidden. On the map, that could still tell.
            if message.do not in ("move", "swing", "search", "listen"):
                self._trial(party.known.state, command.request)
        except RulesError as error:
            raise RulesError(party.disguised(name, str(error))) from None
        earlier = self.requests.get(name)
        if earlier and earlier.command.request.do == message.do == "declare":
            request = Request(message.do, earlier.command.request.args | command.request.args)
            command = replace(command, request=request)
            del self.requests[name]
        return Held(command, message.id, self._round())

    def _round(self) -> tuple[str, int]:
        now = scene(self._engine.state)
        return now.name, now.round

    def _trial(self, state: State, request: Request) -> tuple[Play, Question | None]:
        play = self._engine.decider().runner.play(state, Pending(request), Mode.PREVIEW)
        return play, play.run()

    def _why_not(self, held: Held) -> str:
        """Why it cannot simply be played now, in words for the GM."""
        decider, name, request = self._engine.decider(), held.command.sender, held.command.request
        if held.asked and request.do == "answer":
            ready = held.asked.waiting or (
                not decider.waiting and decider.next_action().request == INITIATIVE
            )
            return "" if ready else "Something else comes first."
        when = "turn" if held.asked else RIGHTS[request.do].when
        if early := self._why_not_yet(name, when):
            return early
        try:
            play, question = self._trial(decider.state, request)
            if decider.waiting and (question or when == "turn"):
                return "The roller is waiting."
            return " ".join(play.card().rulings) or self._special_terms(request, play)
        except NeedsConfirming as error:
            return error.cost
        except RulesError as error:
            return str(error)

    def _why_not_yet(self, name: str, when: str) -> str:
        game = self.party.game
        if when == "never" or (when == "turn" and game.calm == "travelling"):
            return "It is for you to allow."
        if game.curtain != "open" and when == "turn":
            return "The curtain is drawn."
        if not fight_end.is_on(game.rules, game.state):
            return ""
        if when == "calm":
            return "A fight is on."
        acted = any(slot.standing == "done" for phase in game.schedule.phases for slot in phase.slots)
        theirs = game.due and {name, roster.mount_of(game.state, name)} & set(game.due[0][1].names)
        return "" if theirs or (when == "orders" and not acted) else f"It is not {name}'s turn."

    def _special_terms(self, request: Request, play: Play) -> str:
        """Says so if the options that are the GM's to grant make a difference."""
        special = {key: request.args[key] for key in RIGHTS[request.do].rulings if key in request.args}
        if special:
            plain = Request(request.do, {k: each for k, each in request.args.items() if k not in special})
            usual, _ = self._trial(self._engine.state, plain)
            if (usual.card(), usual.state.changes()) != (play.card(), play.state.changes()):
                return f"It asks for {', '.join(f'{key} {each}' for key, each in special.items())}."
        return ""

    def _hold(self, held: Held) -> None:
        name = held.command.sender
        if held.asked:
            self.answers[name] = held
            return
        request = held.command.request
        try:
            text = self._trial(self._engine.state, request)[0].card().summary
        except RulesError:
            text = title_of(request)
        shown = SeatRequest(secrets.token_hex(4), f"{name} asks: {text:.200}", self._why_not(held))
        self.requests[name] = held._replace(shown=shown)
        self._engine.changed()

    def _play(self, held: Held) -> None:
        engine, name = self._engine, held.command.sender
        record = replace(engine.decider().decide(held.command, Mode.CONSOLE), message=held.message)
        engine.clicked.add(record.n)
        try:
            engine.commit(record)
        except RulesError:
            engine.clicked.discard(record.n)
            raise
        if held.asked and held.asked.debt and held.asked.debt.dice:
            self.news[name] = f"You rolled {Roll(tuple(_answers(record)[held.asked.debt.question.key]))}."

    def retry(self) -> None:
        """Play whatever has become playable, and drop whatever has passed."""
        for name, held in list(self.answers.items()):
            asked = self.asked(name)
            passed = not (asked and held.asked and asked.ask.key == held.asked.ask.key)
            if passed or not self._why_not(held := held._replace(asked=asked)):
                del self.answers[name]
                self._finish(held, "The GM answered that first." * passed)
        for name, held in list(self.requests.items()):
            fleeting = RIGHTS[held.command.request.do].when == "turn" and held.round != self._round()
            passed = fleeting or held.round[0] != self._round()[0] or name not in self.party.players
            if passed or not self._why_not(held):
                del self.requests[name]
                self._finish(held, "The moment for that has passed." * passed)

    def _finish(self, held: Held, refusal: str = "") -> None:
        """Play a command, or tell its player that it is not. An error's own words may hold a secret."""
        if not refusal:
            try:
                self._play(held)
                return
            except RulesError:
                refusal = "That could not be played. Ask the GM."
        self.news[held.command.sender] = refusal
        self._engine.changed()

    def allow(self, name: str) -> None:
        """An error is the GM's to read, and leaves the request where it is."""
        held = self.requests.pop(name)
        try:
            self._play(held)
        except RulesError:
            self.requests[name] = held
            raise

    def refuse(self, name: str, news: str) -> None:
        if self.requests.pop(name, None):
            self.news[name] = news
            self._engine.changed()


def title_of(request: Request) -> str:
    """What a player calls a request of theirs."""
    about = (request.args.get(each) for each in ("spell", "item", "skill", "what", "target"))
    title = _TITLES.get(request.do, request.do.replace("_", " ").capitalize())
    return ", ".join([title, *(each for each in about if each and isinstance(each, str))])


def _answers(record: Record) -> dict[str, Any]:
    entry = record.entries[0]
    waiting = (each.value.answers for each in entry.changes if each.part == PENDING.name and each.value)
    return entry.answers or next(waiting)


def _check_what_it_names(party: Party, name: str, request: Request) -> None:
    """A spell must be the character's own, a hex one that they have seen, and a door one at hand."""
    game, args = party.game, request.args
    state, grid = game.state, scene(game.state).grid
    spells = game.rules.spells_of(state[game.rules.sheets, name], game.tables.lists)
    if request.do == "cast" and not find(str(args.get("spell")), spells):
        raise RulesError(f"{name} has no such spell.")
    if request.do in ("move", "swing") and name not in state.all(TOKENS):
        raise RulesError(f"The GM has not put {name} on the map.")
    if request.do == "move" and "towards" not in args:
        match args.get("to"):
            case [int(column), int(row)] if (column, row) in (
                grid if game.known.explored is None else game.known.explored
            ):
                pass
            case _:
                raise RulesError("You have not seen that place.")
    if request.do == "swing":
        door, here = state.all(DOORS).get(str(args.get("door"))), grid.center(state[TOKENS, name].hex)
        if not door or door.secret or math.dist(here, door.middle) > 1.5 * grid.hex_pixels:
            raise RulesError("Go up to the door first.")
