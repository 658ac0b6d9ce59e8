"""Deciding what record a command makes. Nothing here changes the game."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from random import Random
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.cards import Card, Line
from rmwidgets._core.checking import plain
from rmwidgets._core.errors import RulesError
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.scene import scene
from rmwidgets._core.state import State
from rmwidgets._core.steps import GM, Mode, Play, Question, Request
from rmwidgets._game.history import History
from rmwidgets._game.records import PENDING, VERSION, Command, Entry, Pending, Record
from rmwidgets._views.snapshot import Prompt


def waiting(state: State) -> str:
    """The key of the action whose answer is wanted first: the newest."""
    return max(state.all(PENDING), key=lambda key: [int(part) for part in key.split(".")], default="")


class Referee:
    """Decides one command, with dice that derive from the game's seed and the record's number."""

    def __init__(self, rules: Ruleset, history: History, tables: Callable[[State], Any], seed: str) -> None:
        self.rules = rules
        self.history = history
        self.tables = tables
        self.n = history.revision + 1
        self.random = Random(f"{seed}:{self.n}")

    def decide(self, command: Command, mode: Mode) -> Record:
        request, state = command.request, self.history.state
        match request.do:
            case "undo" if request.args.get("entry") is not None:
                return self._amend(request.args["entry"], None, [])
            case "undo":
                return self._undo()
            case "redo":
                return self._redo()
            case "amend":
                changes = {name: value for name, value in request.args.items() if name != "entry"}
                return self._amend(
                    request.args.get("entry"), Request("", changes, request.override), command.rolls
                )
            case "answer":
                entry = self._answer(command.rolls, request.override)
            case "drop":
                entry = self._dropped(state, waiting(state), self.n, told=True)
            case "next" if key := waiting(state):
                entry = self._finish(key)
            case _:
                entry = self._entry(state, self.n, Pending(request), "", mode, command.rolls, strict=True)
        return Record(self.n, VERSION, "do", entries=(entry,))

    def _play(self, state: State, action: Pending, mode: Mode, given: Sequence[Any] = ()) -> Play:
        return Play(
            self.rules,
            state,
            self.tables(state),
            action.request,
            mode=mode,
            random=self.random,
            given=given,
            recorded=action.answers,
            kept=action.kept,
        )

    def _next_action(self) -> tuple[str, Pending]:
        state = self.history.state
        key = waiting(state)
        return key, state[PENDING, key] if key else Pending(self.rules.suggest(state, self.tables(state)))

    def prompt(self) -> Prompt:
        """What Enter would do, worked out as far as its first question."""
        key, action = self._next_action()
        play = self._play(self.history.state, action, Mode.PREVIEW)
        try:
            question = play.run() or Question("go", play.title)
        except RulesError as error:
            return Prompt(
                Question("go", "This cannot go on"), Card(play.title, str(error)), bool(key), stuck=True
            )
        return Prompt(question, play.card(), bool(key))

    def _entry(
        self,
        state: State,
        number: int,
        action: Pending,
        key: str,
        mode: Mode,
        given: Sequence[Any],
        *,
        strict: bool,
    ) -> Entry:
        """Run an action to its end, or leave it pending. `key` is set if it was pending before."""
        play = self._play(state, action, mode, given)
        if play.run():
            key, draft = key or str(number), state.draft()
            draft.put(PENDING, key, Pending(action.request, plain(play.answers), plain(play.kept)))
            return self._stamped(draft, number, action.request, pending=key)
        unused = [str(each) for each in play.given if each != ""]
        if strict:
            play.check_overrides()
        if unused and mode is Mode.CONSOLE and len(unused) == len(given):
            raise RulesError(f"Nothing is to be rolled for {play.title}. Press Enter alone to go on.")
        if unused:
            play.say("note", f"Not needed: {', '.join(unused)}.")
        if key:
            play.state.put(PENDING, key, None)
        for n, request in enumerate(play.follow_ups, 1):
            play.state.put(PENDING, f"{number}.{n}", Pending(request))
        entry = self._stamped(
            play.state, number, action.request, card=play.card(), answers=play.answers, pending=key
        )
        return (
            replace(entry, round=min(entry.round, scene(state).round))
            if entry.scene == scene(state).name
            else entry
        )

    def _stamped(self, draft: State, number: int, request: Request, **rest: Any) -> Entry:
        now, time = scene(draft), datetime.now(UTC).isoformat(timespec="seconds")
        return Entry(number, now.name, now.round, time, request, draft.changes(), **rest)

    def _answer(self, typed: Sequence[Any], override: Mapping[str, int]) -> Entry:
        """What is typed into the roller. In place of a roll, a signed number is the GM's modifier."""
        key, action = self._next_action()
        signed = (
            len(typed) == 1
            and isinstance(typed[0], str)
            and re.fullmatch(r"[+-][0-9]{1,4}", typed[0].strip())
        )
        if signed and self.prompt().question.kind == "roll":
            typed, override = [], {**override, GM: int(typed[0])}
        if override:
            action = replace(
                action, request=replace(action.request, override={**action.request.override, **override})
            )
            trial = self._play(self.history.state, action, Mode.PREVIEW)
            trial.run()
            trial.check_overrides()
        mode = Mode.PREVIEW if override and not typed else Mode.CONSOLE
        return self._entry(
            self.history.state, self.n, action, key, mode, typed or [""] * (not override), strict=False
        )

    def _finish(self, key: str) -> Entry:
        state = self.history.state
        entry = self._entry(state, self.n, state[PENDING, key], key, Mode.CELL, (), strict=False)
        if entry.card is None:
            question = self.prompt().question
            raise RulesError(f"{question.label}: the roller is waiting for {question.hint}.")
        return entry

    def _dropped(self, state: State, key: str, number: int, *, told: bool) -> Entry:
        if not key:
            raise RulesError("Nothing is waiting.")
        draft = state.draft()
        draft.put(PENDING, key, None)
        card = Card(f"Dropped: {self.prompt().card.title}") if told else None
        return self._stamped(draft, number, Request("drop"), card=card, pending=key if told else "")

    def _undo(self) -> Record:
        group = self.history.next_undo()
        if not group:
            raise RulesError("There is nothing to undo.")
        return Record(self.n, VERSION, "undo", len(group), card=Card("Undone", summary(group[0])))

    def _redo(self) -> Record:
        if not self.history.undone:
            raise RulesError("There is nothing to redo.")
        group = self.history.undone[-1]
        return Record(self.n, VERSION, "redo", len(group), card=Card("Redone", summary(group[0])))

    def _amend(self, number: Any, changes: Request | None, rolls: Sequence[Any]) -> Record:
        """Rewind to an entry, change or strike it, and run what came after with the dice that it had."""
        old = self.history.entry(number) if isinstance(number, int) else None
        if old is None or old.card is None:
            raise RulesError(f"There is no entry {number!r} in the log.")
        state, (_, *later) = self.history.before(old.number)
        if changes is None:
            entries = [self._dropped(state, old.pending, self.n, told=False)] if old.pending else []
            lines = [Line("effect", f"{old.card.summary} ⟶ struck out", str(number))]
        else:
            args = {
                name: value
                for name, value in {**old.request.args, **changes.args}.items()
                if value is not None
            }
            request = Request(old.request.do, args, {**old.request.override, **changes.override})
            answers = {
                key: answer for key, answer in old.answers.items() if not (rolls and isinstance(answer, list))
            }
            entries = [self._again(state, old, Pending(request, answers), rolls)]
            lines = [_compared(old, entries[0])]
        state.apply(change for entry in entries for change in entry.changes)
        for was in later:
            entries.append(now := self._replayed(state, was))
            state.apply(now.changes)
            if was.card and (
                not now.card or (was.card.summary, was.card.rulings) != (now.card.summary, now.card.rulings)
            ):
                lines.append(_compared(was, now))
        card = Card(
            f"{'Undone' if changes is None else 'Amended'}: entry {number}", lines=tuple(lines), secret=True
        )
        return Record(self.n, VERSION, "do", 1 + len(later), tuple(entries), card)

    def _again(self, state: State, old: Entry, action: Pending, rolls: Sequence[Any] = ()) -> Entry:
        entry = self._entry(state, old.number, action, old.pending, Mode.CELL, rolls, strict=False)
        return replace(entry, time=old.time)

    def _replayed(self, state: State, old: Entry) -> Entry:
        if old.card is None or old.request.do == "drop":
            return old
        try:
            follow_up = state.all(PENDING).get(old.pending)
            if "." in old.pending and follow_up is None:
                raise RulesError("What called for it no longer happens.")
            request = follow_up.request if follow_up and "." in old.pending else old.request
            return self._again(state, old, Pending(request, old.answers))
        except RulesError as error:
            flagged = Card(old.card.title, "could not be redone", (Line("ruling", str(error)),), secret=True)
            return replace(
                old,
                card=flagged,
                changes=[c for c in old.changes if c.part == PENDING.name and c.value is None],
            )


def summary(record: Record) -> str:
    return record.told.summary if record.told else "the last answer"


def _compared(old: Entry, new: Entry) -> Line:
    was = old.card or Card("")
    now = new.card or Card("waiting in the roller")
    flags = [ruling for ruling in now.rulings if ruling not in was.rulings]
    change = was.summary if was.summary == now.summary else f"{was.summary} ⟶ {now.summary}"
    return Line(
        "ruling" if flags else "effect", " ".join([change, *(f"({flag})" for flag in flags)]), str(old.number)
    )
