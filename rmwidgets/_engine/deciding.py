"""Deciding what record a command makes. Nothing here changes the game."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.cards import Card, Line, list_briefly
from rmwidgets._core.errors import RulesError
from rmwidgets._core.library import Library
from rmwidgets._core.requests import Request
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._core.steps import GM, Mode, Play, Question
from rmwidgets._core.validation import check
from rmwidgets._engine import amending, seat_answers, senders
from rmwidgets._engine.authorizing import authorize
from rmwidgets._engine.history import History
from rmwidgets._engine.records import FROM_GM, PENDING, VERSION, Command, Entry, Pending, Record
from rmwidgets._engine.runner import Runner, make_entry
from rmwidgets._maps.scene import scene
from rmwidgets._secrets import audience
from rmwidgets._views.snapshot import Prompt


class _CurtainArgs(Struct):
    drawn: bool = True


class _StrikeArgs(Struct):
    entry: Any
    anyway: bool = False


class Decider:
    def __init__(
        self, rules: Ruleset, history: History, tables: Callable[[State], Library], seed: str
    ) -> None:
        self.history = history
        self.state = history.state
        self.n = history.revision + 1
        self.runner = Runner(rules, tables, seed, self.n)
        self.passing_time = ("end_round", "rename", *rules.roles.long)
        self.waiting = _newest_waiting(self.state)

    def decide(self, command: Command, mode: Mode) -> Record:
        request = command.request
        authorize(self.state, command)
        match request.do:
            case _ if command.sender != FROM_GM:
                entry = self._from_a_seat(command)
            case "undo" if "entry" in request.args:
                given = check(request.args, _StrikeArgs, "undo")
                record, after = amending.strike(self.runner, self.history, given.entry, anyway=given.anyway)
                return self._with_curtain(record, after)
            case "amend":
                return self._with_curtain(*amending.amend(self.runner, self.history, command), by_sight=False)
            case "curtain":
                drawn = check(request.args, _CurtainArgs, "curtain").drawn
                card = Card("Curtain", "drawn" if drawn else "lifted")
                return Record(self.n, VERSION, "curtain", card=card, curtain="drawn" if drawn else "open")
            case "undo":
                return self._undo()
            case "redo":
                return self._redo()
            case "answer":
                entry = self._answer(command.rolls, request)
                self._refuse_idle_loss(entry)
            case "drop":
                entry = self._drop()
            case "next" if self.waiting:
                entry = self._finish(request.secret)
            case "start" if self.waiting and self.next_action().request.do in self.runner.rules.roles.long:
                raise RulesError(
                    "A rest or a journey is half done, and would be left behind. "
                    "Finish it with Next or game.next(), or abandon it with Drop or game.drop()."
                )
            case do if do in self.passing_time and self.waiting:
                entry = self._queue(command, mode)
            case _:
                entry = self._begin(command, mode)
        return Record(self.n, VERSION, "do", entries=(entry,))

    def prompt(self) -> Prompt:
        """What Enter would do, worked out as far as its first question."""
        play = self.runner.play(self.state, self.next_action(), Mode.PREVIEW)
        play.on_offer = True
        try:
            question = play.run() or Question("go", play.title)
        except RulesError as error:
            card = Card(play.title, str(error))
            return Prompt(Question("go", "This cannot go on"), card, bool(self.waiting), stuck=True)
        return Prompt(question, play.card(), bool(self.waiting))

    def next_action(self, secret: bool | None = None) -> Pending:
        if self.waiting:
            action = self.state[PENDING, self.waiting]
        else:
            action = Pending(self.runner.rules.suggest(self.state, self.runner.tables(self.state)))
        return replace(action, request=action.request.with_secret(secret))

    def _begin(self, command: Command, mode: Mode) -> Entry:
        play = self.runner.play(self.state, Pending(command.request), mode, command.rolls)
        entry = self.runner.run(play, self.n)
        if entry.card:
            play.check_overrides(command.request.override)
            _refuse_unused_dice(play, command.rolls)
        return entry

    def _from_a_seat(self, command: Command) -> Entry:
        """A seat's command is played as at the console. Its one roll answers the first question put to it."""
        request, sender = command.request, command.sender
        answering = request.do == "answer"
        action = self.next_action() if answering else Pending(request, {senders.SENDER: sender})
        if answering or command.rolls:
            typed = "".join(map(str, command.rolls))
            action = seat_answers.answered(self.runner, self.state, action, sender, typed)
        play = self.runner.play(self.state, action, Mode.CONSOLE)
        entry = self.runner.run(play, self.n, self.waiting * answering)
        if request.do == "next" and play.facts.actor != sender:
            raise RulesError(f"It is not {sender}'s turn.")
        return entry

    def _queue(self, command: Command, mode: Mode) -> Entry:
        """Queue a command that passes time until the action in the roller has finished."""
        request, waiting = command.request, self.state[PENDING, self.waiting].request
        if (waiting.do, waiting.args) == (request.do, request.args) and request.do == "end_round":
            return self._finish(request.secret)
        entry = self._begin(command, mode)
        if waiting.do in self.passing_time or self.prompt().stuck:
            return entry
        key, after = f"0.{self.n}", self.state.draft()
        after.put(PENDING, key, Pending(request, spare=command.rolls, scene=scene(after).name))
        return make_entry(self.state, after, self.n, request, pending=key)

    def _answer(self, typed: Sequence[Any], request: Request) -> Entry:
        """Answer the roller's question. A signed number, in place of a roll, is added to that roll."""
        override = request.override
        asking = _is_signed(typed) and self.runner.play(self.state, self.next_action(), Mode.PREVIEW)
        if asking and (question := asking.run()) and question.kind == "roll":
            so_far = asking.request.override.get(asking.adjustable)
            if so_far is None:
                so_far = asking.request.args.get("mod", 0) if asking.adjustable == GM else 0
            typed, override = [], {**override, asking.adjustable: so_far + int(typed[0])}
        action = self._with_overrides(self.next_action(request.secret), override)
        if override and not typed:
            # The same question is put again, under the new arithmetic.
            play = self.runner.play(self.state, action, Mode.PREVIEW)
        else:
            play = self.runner.play(self.state, action, Mode.CONSOLE, typed or [""])
        entry = self.runner.run(play, self.n, self.waiting)
        if entry.card:
            _refuse_unused_dice(play, typed)
        return entry

    def _refuse_idle_loss(self, entry: Entry) -> None:
        """Once the fight is over, Enter alone must not let one of the party bleed out."""
        if not (entry.card and entry.request.do in ("end_round", "next")):
            return
        state, facts, ours = self.state, entry.card.facts, roster.party(self.state)
        if lost := [name for name in ours if name in (*facts.down, *facts.dead)]:
            standing = {name for name in roster.in_play(state) if self.runner.rules.stands(state, name)}
            if standing and standing <= set(ours):
                raise RulesError(
                    f"The fight is over, and {list_briefly(lost)} will not last this round. "
                    "Tend them first, or press End round to let it happen."
                )

    def _with_overrides(self, action: Pending, override: Mapping[str, int]) -> Pending:
        if not override:
            return action
        request = replace(action.request, override={**action.request.override, **override})
        action = replace(action, request=request)
        trial = self.runner.play(self.state, action, Mode.PREVIEW)
        trial.run()
        trial.check_overrides(override)
        return action

    def _finish(self, secret: bool | None) -> Entry:
        """Finish the waiting action, rolling whatever dice it still needs."""
        play = self.runner.play(self.state, self.next_action(secret), Mode.CELL)
        entry = self.runner.run(play, self.n, self.waiting)
        # It may get as far as a question that only the GM can answer; if it is there already, say so.
        if entry.card is None and not entry.changes:
            question = self.prompt().question
            raise RulesError(f"{question.label}: the roller is waiting for {question.hint}.")
        return entry

    def _drop(self) -> Entry:
        if not self.waiting:
            raise RulesError("Nothing is waiting.")
        after = self.state.draft()
        after.put(PENDING, self.waiting, None)
        dropped = self.prompt().card
        card = Card(f"Dropped: {dropped.title}", who=dropped.who, secret=dropped.secret)
        return make_entry(self.state, after, self.n, Request("drop"), card=card, pending=self.waiting)

    def _undo(self) -> Record:
        group = self.history.next_undo()
        if not group:
            raise RulesError("There is nothing to undo.")
        record = Record(self.n, VERSION, "undo", len(group), card=Card("Undone", group[0].summary))
        return self._with_curtain(record, self.history.state_without(group))

    def _with_curtain(self, record: Record, after: State, *, by_sight: bool = True) -> Record:
        """Draw the curtain if an undo or an amendment would show the players something hidden."""
        if not (record.card and audience.uncovers(self.state, after, by_sight=by_sight)):
            return record
        line = Line("note", "That would show the players something hidden, so their curtain is drawn.")
        return replace(record, card=replace(record.card, lines=(*record.card.lines, line)), curtain="held")

    def _redo(self) -> Record:
        group = self.history.next_redo()
        if not group:
            raise RulesError("There is nothing to redo.")
        return Record(self.n, VERSION, "redo", len(group), card=Card("Redone", group[0].summary))


def _newest_waiting(state: State) -> str:
    """The key of the waiting action to answer first. Those of other encounters are ignored."""
    here = [key for key, action in state.all(PENDING).items() if action.scene in ("", scene(state).name)]
    return max(here, key=lambda key: [int(part) for part in key.split(".")], default="")


def _is_signed(typed: Sequence[Any]) -> bool:
    match typed:
        case [str(text)]:
            return re.fullmatch(r"[+-][0-9]{1,4}", text.strip()) is not None
    return False


def _refuse_unused_dice(play: Play, typed: Sequence[Any]) -> None:
    """Refuse dice that were typed at the console for an action that takes none."""
    untouched = len(play.given) == len(typed) and any(each != "" for each in typed)
    if untouched and play.mode is Mode.CONSOLE:
        raise RulesError(f"Nothing is to be rolled now ({play.title}). Press Enter alone to go on.")
