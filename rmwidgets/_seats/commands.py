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
_BUSY = "The roller is waiting."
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
        if message.do == "swing":
            door = _door_at_hand(party, name, message.args.get("door"))
            command = replace(command, request=Request(message.do, message.args | {"door": door}))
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
        return self._why_not_yet(held) or self._ruling(held.command.request)

    def _why_not_yet(self, held: Held) -> str:
        game, name, request = self.party.game, held.command.sender, held.command.request
        when = "turn" if held.asked else RIGHTS[request.do].when
        if held.asked and request.do == "answer":
            offered = self._engine.decider().next_action().request
            return "Something else comes first." * (not held.asked.waiting and offered != INITIATIVE)
        if when == "never" or (when == "turn" and (game.calm == "travelling" or game.curtain != "open")):
            return "It is for you to allow."
        if when == "turn" and game.prompt.pending:
            return _BUSY
        if not fight_end.is_on(game.rules, game.state):
            return ""
        if when == "calm":
            return "A fight is on."
        acted = any(slot.standing == "done" for phase in game.schedule.phases for slot in phase.slots)
        theirs = game.due and {name, roster.mount_of(game.state, name)} & set(game.due[0][1].names)
        return "" if theirs or (when == "orders" and not acted) else f"It is not {name}'s turn."

    def _ruling(self, request: Request) -> str:
        """What the GM would have to wave through."""
        if request.do == "answer":
            return ""
        try:
            play, question = self._trial(self._engine.state, request)
            if question and self.party.game.prompt.pending:
                return _BUSY
            return " ".join(play.card().rulings) or self._special_terms(request, play)
        except NeedsConfirming as error:
            return error.cost
        except RulesError as error:
            return str(error)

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
        """An answer that is only early is not put to the GM, who has nothing to decide."""
        name, request = held.command.sender, held.command.request
        if not (held.asked and self._why_not_yet(held)):
            try:
                text = self._trial(self._engine.state, request)[0].card().summary
            except RulesError:
                text = title_of(request)
            text = text if name in text else f"{name}: {text}"
            held = held._replace(shown=SeatRequest(secrets.token_hex(4), text[:200], self._why_not(held)))
        (self.answers if held.asked else self.requests)[name] = held
        self._engine.changed()

    @property
    def for_the_gm(self) -> dict[str, SeatRequest]:
        both = (*self.requests.items(), *self.answers.items())
        return {name: held.shown for name, held in both if held.shown}

    def _holder(self, name: str) -> dict[str, Held]:
        return self.answers if name in self.answers and self.answers[name].shown else self.requests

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
            elif not (held.shown or self._why_not_yet(held)):
                self._hold(held)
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
        holder = self._holder(name)
        held = holder.pop(name)
        try:
            self._play(held)
        except RulesError:
            holder[name] = held
            self._engine.changed()
            raise

    def refuse(self, name: str) -> None:
        self._finish(self._holder(name).pop(name), "The GM says no.")

    def withdraw(self, name: str) -> None:
        """Dice that have been sent cannot be taken back."""
        if self.requests.pop(name, None):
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
    """A spell must be the character's own, and a hex one that they have seen."""
    game, args = party.game, request.args
    state, grid = game.state, scene(game.state).grid
    spells = game.rules.spells_of(state[game.rules.sheets, name], game.tables.lists)
    if request.do == "cast" and not find(str(args.get("spell")), spells):
        raise RulesError(f"{name} has no such spell.")
    if request.do in ("move", "swing") and name not in state.all(TOKENS):
        raise RulesError(f"The GM has not put {name} on the map.")
    seen = grid if game.known.explored is None else game.known.explored
    match request.do, args.get("to"):
        case "move", [int(column), int(row)] if (column, row) in seen:
            pass
        case "move", to if to is not None or not args.get("towards"):
            raise RulesError("You have not seen that place.")


def _door_at_hand(party: Party, name: str, number: object) -> str:
    """The key of the door that has this number on the players' map."""
    state, grid = party.game.state, scene(party.game.state).grid
    door, here = party.screen.ground.doors.get(str(number)), grid.center(state[TOKENS, name].hex)
    if door and math.dist(here, door.middle) <= 1.5 * grid.hex_pixels:
        for key, each in state.all(DOORS).items():
            if each.middle == door.middle and not each.secret:
                return key
    raise RulesError("Go up to the door first.")
