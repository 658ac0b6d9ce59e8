"""Changing the past: rewind to an entry, change or strike it, and run what came after with its own dice."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.cards import Card, Line
from rmwidgets._core.checking import plain
from rmwidgets._core.errors import RulesError
from rmwidgets._core.scene import scene
from rmwidgets._core.state import Change, State
from rmwidgets._core.steps import Mode, Request
from rmwidgets._game.history import History
from rmwidgets._game.records import PENDING, VERSION, Command, Entry, Pending, Record
from rmwidgets._game.runner import Runner


def strike(runner: Runner, history: History, number: object) -> Record:
    """Take out an entry's whole action. Striking out a drop brings back what was dropped."""
    entry = _standing(history, number)
    struck = [entry] if entry.request.do == "drop" else history.action(entry)
    state, rewound = history.before(struck[0].number)
    entries, lines = _replay(runner, state, [each for each in rewound if each not in struck])
    first = Line("effect", f"{_summary(struck[-1])} ⟶ struck out", str(number))
    card = Card(f"Struck out: entry {number}", lines=(first, *lines), secret=True)
    return Record(history.revision + 1, VERSION, "do", len(rewound), tuple(entries), card)


def amend(runner: Runner, history: History, command: Command) -> Record:
    """Give an entry the command's arguments, overrides and dice. It keeps whatever those leave unsaid."""
    changes, override = dict(command.request.args), command.request.override
    old = history.action(_standing(history, changes.pop("entry", None)))[-1]
    if old.card is None:
        raise RulesError(f"Entry {old.number} is still waiting in the roller. Finish it, or undo it.")
    request = Request(old.request.do, old.request.args | changes, old.request.override | override)
    state, rewound = history.before(old.number)
    new = _again(runner, state, old, request, command.rolls, labels=list(override))
    state.apply(new.changes)
    entries, lines = _replay(runner, state, rewound[1:])
    card = Card(f"Amended: entry {old.number}", lines=(_compared(old, new), *lines), secret=True)
    return Record(history.revision + 1, VERSION, "do", len(rewound), (new, *entries), card)


def _standing(history: History, number: object) -> Entry:
    entry = history.entry(number) if type(number) is int else None
    if entry is None:
        raise RulesError(f"There is no entry {number!r:.40} in the log.")
    return entry


def _replay(runner: Runner, state: State, later: Sequence[Entry]) -> tuple[list[Entry], list[Line]]:
    """The later entries as they now come out, and a line for each that reads differently."""
    entries, lines = [], []
    for old in later:
        new = _replayed(runner, state, old)
        state.apply(new.changes)
        entries.append(new)
        if (_summary(old), _rulings(old)) != (_summary(new), _rulings(new)):
            lines.append(_compared(old, new))
    return entries, lines


def _replayed(runner: Runner, state: State, old: Entry) -> Entry:
    if old.request.do == "drop":
        return old
    if old.card is None:
        return _still_waiting(runner, state, old)
    if "." in old.pending:
        called_for = state.all(PENDING).get(old.pending)
        if called_for is None or called_for.request != old.request:
            return _flagged(old, "What called for it no longer happens.", [])
    try:
        return _again(runner, state, old, old.request)
    except RulesError as error:
        return _flagged(old, str(error), [Change(PENDING.name, old.pending, None)] if old.pending else [])


def _again(
    runner: Runner,
    state: State,
    old: Entry,
    request: Request,
    rolls: Sequence[Any] = (),
    labels: Sequence[str] = (),
) -> Entry:
    """Run a finished action again. `labels` are new overrides, which must each name a modifier."""
    action = Pending(request, old.answers, _held(state, old.pending, request))
    # What the GM was asked stands as the GM's word. Only if that is no longer enough does it run as a cell.
    for mode in (Mode.PREVIEW, Mode.CELL) if old.asked and not rolls else (Mode.CELL,):
        play = runner.play(state, action, mode, rolls)
        play.prefer_given_dice()
        new = runner.run(play, old.number, old.pending)
        if new.card:
            play.check_overrides(labels)
            break
    return replace(new, time=old.time)


def _still_waiting(runner: Runner, state: State, old: Entry) -> Entry:
    """An answer on the way to an outcome. The numbers that its dice were cast on are worked out afresh."""
    if not old.changes:
        return old
    action: Pending = old.changes[0].value
    play = runner.play(state, replace(action, kept=_held(state, old.pending, action.request)), Mode.PREVIEW)
    try:
        play.run()
    except RulesError:
        return old
    action = replace(action, kept=plain(play.kept), scene=scene(state).name)
    return replace(old, changes=[Change(PENDING.name, old.pending, action)])


def _held(state: State, key: str, request: Request) -> dict[str, Any]:
    """The values on which a waiting action's dice have been cast, unless it has become another action."""
    action = state.all(PENDING).get(key)
    if action is None or action.request.args != request.args:
        return {}
    return {name: value for name, value in action.kept.items() if name in action.answers}


def _flagged(old: Entry, cause: str, changes: list[Change]) -> Entry:
    """It keeps its request and its dice, so that another amendment can bring it back."""
    assert old.card
    card = Card(old.card.title, "could not be redone", (Line("ruling", cause),), secret=True)
    return replace(old, card=card, changes=changes)


def _summary(entry: Entry) -> str:
    return entry.card.summary if entry.card else "waiting in the roller"


def _rulings(entry: Entry) -> list[str]:
    return entry.card.rulings if entry.card else []


def _compared(old: Entry, new: Entry) -> Line:
    was, now = _summary(old), _summary(new)
    change = was if was == now else f"{was} ⟶ {now}"
    flags = [f"({ruling})" for ruling in _rulings(new) if ruling not in _rulings(old)]
    return Line("ruling" if flags else "effect", " ".join([change, *flags]), str(old.number))
