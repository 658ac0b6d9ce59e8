"""Playing what the seats send. What cannot be played at once is held, until it can or the GM decides."""

import secrets
from collections import deque
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from rmwidgets._core.dice import Roll
from rmwidgets._core.errors import RulesError
from rmwidgets._core.requests import Request
from rmwidgets._core.steps import Mode
from rmwidgets._engine.authorizing import RIGHTS
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.records import PENDING, Command, Record
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._seats import checking, holding_back, questions
from rmwidgets._seats.party import Party
from rmwidgets._seats.questions import Asked
from rmwidgets._views.wire import SeatMessage, SeatRequest

_REMEMBERED = 500
_When = tuple[str, int, Hex | None]
"""An encounter and a round. Outside a fight no rounds pass, so it has where the character stands."""


class Held(NamedTuple):
    """A seat's command, and the id of its message. An answer has what it was `asked`.

    The GM is `shown` it, and the player is `told` of it.
    """

    command: Command
    message: str
    round: _When
    asked: Asked | None = None
    shown: SeatRequest | None = None
    told: str = ""


class SeatCommands:
    """Hold the game's lock to use it."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._party: Party | None = None
        self._questions: dict[str, Asked] | None = None
        self._taken = deque((each.message for each in engine.history.records if each.message), _REMEMBERED)
        self.answers: dict[str, Held] = {}
        self.requests: dict[str, Held] = {}
        self._news: dict[str, tuple[_When, str]] = {}

    def news(self, name: str) -> str:
        """What came of a character's last command in this round, where the log will not say."""
        when, text = self._news.get(name, (None, ""))
        return text * (when == self._round(name))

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
        self._news.pop(name, None)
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
        return Held(command, message.id, self._round(name), asked)

    def _request(self, name: str, message: SeatMessage) -> Held:
        request, broken = checking.checked(self.party, name, message)
        earlier = self.requests.get(name)
        if earlier and earlier.command.request.do == request.do == "declare":
            request = Request(request.do, self.requests.pop(name).command.request.args | request.args)
        early = RIGHTS[request.do].when in ("turn", "orders") and not self.party.screen.time
        told = (
            f"{checking.title_of(request)} waits for {'your turn, or for ' * early}the GM. {broken}".strip()
        )
        return Held(Command(request, sender=name), message.id, self._round(name), told=told)

    def _round(self, name: str) -> _When:
        now, token = scene(self._engine.state), self._engine.state.all(TOKENS).get(name)
        return now.name, now.round, token.hex if token and self.party.screen.time else None

    def _why_not(self, held: Held) -> str:
        return self._why_not_yet(held) or holding_back.ruling(self.party, held.command.request)

    def _why_not_yet(self, held: Held) -> str:
        return holding_back.why_not_yet(self.party, held.command.sender, held.command.request, held.asked)

    def _hold(self, held: Held) -> None:
        """An answer that is only early is not put to the GM, who has nothing to decide."""
        name, request = held.command.sender, held.command.request
        if not (held.asked and self._why_not_yet(held)):
            text = f"{name}: {checking.title_of(request)}"
            if RIGHTS[request.do].when in ("turn", "orders"):
                with suppress(RulesError):
                    text = self.party.trial(self._engine.state, request)[0].card().summary
            held = held._replace(shown=SeatRequest(secrets.token_hex(4), text[:200], self._why_not(held)))
        if not held.asked and (earlier := self.requests.get(name)):
            self._tell(name, f"{checking.title_of(earlier.command.request)} is taken back.")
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
            self._tell(name, f"You rolled {Roll(tuple(_answers(record)[held.asked.debt.question.key]))}.")

    def _tell(self, name: str, news: str) -> None:
        self._news[name] = self._round(name), news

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
            do, now = held.command.request.do, self._round(name)
            fleeting = (RIGHTS[do].when == "turn" or do in checking.ON_THE_MAP) and held.round != now
            passed = fleeting or held.round[0] != now[0] or name not in self.party.players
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
        about = "" if held.asked else f"{checking.title_of(held.command.request)}. "
        self._tell(held.command.sender, about + refusal)
        self._engine.changed()

    def allow(self, name: str) -> None:
        """An error is the GM's to read, and leaves the request where it is."""
        holder = self._holder(name)
        if holding_back.ruling(self.party, holder[name].command.request) == holding_back.BUSY:
            raise RulesError("Finish what is waiting in the roller first, or drop it.")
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


def _answers(record: Record) -> dict[str, Any]:
    entry = record.entries[0]
    waiting = (each.value.answers for each in entry.changes if each.part == PENDING.name and each.value)
    return entry.answers or next(waiting)
