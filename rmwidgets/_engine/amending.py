"""Changing the past: change or strike an entry, and redo what follows from that with its own dice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rmwidgets._core.cards import Card, Line, plural
from rmwidgets._core.errors import NeedsConfirming, RulesError
from rmwidgets._core.names import fold
from rmwidgets._core.past_entries import wind_to
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import Change, Part, State
from rmwidgets._core.steps import Mode
from rmwidgets._core.validation import plain
from rmwidgets._engine.history import History
from rmwidgets._engine.records import PENDING, VERSION, Command, Entry, Pending, Record
from rmwidgets._engine.runner import Runner
from rmwidgets._maps.scene import SCENE, SHELF, scene

LINES_SHOWN = 40
_NOT_REDONE = "could not be redone"
_LOCAL = ("note", "roll", "wound", "heal", "effect")
"""These read nothing personal of anyone but those on their cards."""
_ACTORS = {"attack": "attacker", "cast": "caster"}


class _Edit(NamedTuple):
    """What an entry is to be. `labels` are new overrides, which must each name a modifier."""

    request: Request
    rolls: Sequence[Any] = ()
    labels: Sequence[str] = ()


class Rewrite(NamedTuple):
    """An amendment, and the state that it would leave."""

    record: Record
    state: State


def strike(runner: Runner, history: History, number: object, *, anyway: bool) -> Rewrite:
    """Take out an entry's whole action. Striking out a drop brings back what was dropped."""
    entry = _standing(history, number)
    struck = [entry] if entry.request.do == "drop" else history.action(entry)
    state, pairs = _Replay(runner, history).run({each.number: None for each in struck})
    lost = [
        old for old, new in pairs if old.card and (_is_lost(new) > _is_lost(old) or new.scene != old.scene)
    ]
    if lost and not anyway:
        raise NeedsConfirming(
            f"Striking out entry {number} takes {plural(len(lost), 'later command')} with it, "
            f"from entry {lost[0].number} ({_summary(lost[0]):.80}) on. Nothing has changed.",
            "anyway",
        )
    first = Line("effect", f"{_summary(struck[-1])} ⟶ struck out", str(number))
    card = Card(f"Struck out: entry {number}", lines=(first, *_lines(pairs)), secret=True)
    return Rewrite(_record(history, pairs, card, [each.number for each in struck]), state)


def amend(runner: Runner, history: History, command: Command) -> Rewrite:
    """Give an entry the command's arguments, overrides and dice. It keeps whatever those leave unsaid."""
    given, changes = command.request, dict(command.request.args)
    old = history.action(_standing(history, changes.pop("entry", None)))[-1]
    if old.card is None:
        raise RulesError(f"Entry {old.number} is still waiting in the roller. Finish it, or undo it.")
    request = Request(old.request.do, old.request.args | changes, old.request.override | given.override)
    request = request.with_secret(old.request.secret).with_secret(given.secret)
    edits = {old.number: _Edit(request, command.rolls, list(given.override))}
    state, pairs = _Replay(runner, history).run(edits | dict(_order_behind(history, old, request)))
    new = next((new for _, new in pairs if new.number == old.number), old)
    others = [pair for pair in pairs if pair[0] is not old]
    card = Card(f"Amended: entry {old.number}", lines=(_compared(old, new), *_lines(others)), secret=True)
    return Rewrite(_record(history, pairs, card), state)


def _standing(history: History, number: object) -> Entry:
    entry = history.entry(number) if type(number) is int else None
    if entry is None:
        raise RulesError(f"There is no entry {number!r:.40} in the log.")
    return entry


def _record(
    history: History, pairs: Sequence[tuple[Entry, Entry]], card: Card, struck: Sequence[int] = ()
) -> Record:
    entries = tuple(new for _, new in pairs)
    return Record(history.revision + 1, VERSION, "amend", entries=entries, card=card, struck=tuple(struck))


def _order_behind(history: History, blow: Entry, amended: Request) -> Iterator[tuple[int, _Edit]]:
    """The order that picked the wrong target picks the right one, unless another blow has gone by it."""
    role, wrong, right = _ACTORS.get(amended.do), blow.request.args.get("target"), amended.args.get("target")
    if role is None or not (wrong and right) or _named(wrong) == _named(right) or len(_named(right)) > 1:
        return
    actor = _named(blow.request.args[role])
    for entry in history.until(blow.number) if actor == _named(amended.args[role]) else ():
        request = entry.request
        if entry.scene != blow.scene:
            return
        if request.do in _ACTORS and entry.card and _named(request.args.get(_ACTORS[request.do])) == actor:
            return
        said = [key for key in ("attack", "target") if key in request.args]
        if request.do == "declare" and said and _named(request.args.get("who")) == actor:
            if _named(request.args[said[0]]) == _named(wrong):
                name = right if isinstance(right, str) else right[0]
                yield entry.number, _Edit(replace(request, args=request.args | {said[0]: name}))
            return


def _named(who: object) -> list[str]:
    return [fold(str(each)) for each in (who if isinstance(who, list) else [who])]


class _Replay:
    """Goes forward from the first edit, for as long as the game differs from what it was."""

    def __init__(self, runner: Runner, history: History) -> None:
        self._runner, self._history = runner, history
        self._parts: dict[str, Part[Any]] = {part.name: part for part in (*runner.rules.parts, PENDING)}
        self._was: dict[tuple[str, str], Any] = {}
        """What each key that now differs used to hold at this point."""

    def run(self, edits: Mapping[int, _Edit | None]) -> tuple[State, list[tuple[Entry, Entry]]]:
        """The state at the end, and each entry that comes out differently with its new self."""
        first, last = min(edits), max(edits)
        state = self._history.before(first)
        pairs: list[tuple[Entry, Entry]] = []
        new: Entry | None
        for old in self._history.since(first):
            if old.number > last and not self._was:
                return self._history.state, pairs
            if old.number not in edits and not self._is_reached(old):
                state.apply(old.changes)
                continue
            wind_to(state, old.number)
            if old.number not in edits:
                new = _replayed(self._runner, state, old)
            else:
                edit = edits[old.number]
                new = edit and _again(self._runner, state, old, edit)
            self._follow(state, old.changes, new.changes if new else [])
            if new and _stored(new) != _stored(old):
                pairs.append((old, new))
        return state, pairs

    def _is_reached(self, entry: Entry) -> bool:
        """Whether an entry could read anything that differs."""
        if not self._was:
            return False
        if any((change.part, change.key) in self._was for change in entry.changes):
            return True
        reads = self._reader(entry)
        return any(reads(self._parts[part], key) for part, key in self._was)

    @staticmethod
    def _reader(entry: Entry) -> Callable[[Part[Any], str], bool]:
        do, card = entry.request.do, entry.card
        who = card.who if card and do in _LOCAL and not _is_lost(entry) else None

        def reads(part: Part[Any], key: str) -> bool:
            if part is SHELF:
                return do == "start" and fold(key) == fold(str(entry.request.args.get("name")))
            if part.read_by:
                return do in part.read_by
            if who is None or part is SCENE:
                return True
            return bool(who) and (not part.personal or part is ROSTER or key in who)

        return reads

    def _follow(self, state: State, old: Sequence[Change], new: Sequence[Change]) -> None:
        was = self._was
        for change in state.reversal(new):
            was.setdefault((change.part, change.key), change.value)
        was |= {(change.part, change.key): change.value for change in old}
        state.apply(new)
        for now in state.reversal([*old, *new]):
            if was.get((now.part, now.key), now.value) == now.value:
                was.pop((now.part, now.key), None)


def _stored(entry: Entry) -> bytes:
    return msgspec.json.encode(entry, order="sorted")


def _replayed(runner: Runner, state: State, old: Entry) -> Entry:
    if old.request.do == "drop":
        return old
    if old.card is None:
        return _still_waiting(runner, state, old)
    if "." in old.pending:
        called_for = state.all(PENDING).get(old.pending)
        if called_for is None or called_for.request.args != old.request.args:
            return _flagged(state, old, "What called for it no longer happens.", [])
    try:
        return _again(runner, state, old, None)
    except RulesError as error:
        changes = [Change(PENDING.name, old.pending, None)] if old.pending else []
        return _flagged(state, old, str(error), changes)


def _again(runner: Runner, state: State, old: Entry, edit: _Edit | None) -> Entry:
    """Run a finished action again. It reads no file that the GM has not just named."""
    request, rolls, labels = edit or _Edit(old.request)
    action = Pending(request, old.answers, _held(state, old.pending, request))
    # What the GM was asked stands as the GM's word. Only if that is no longer enough does it run as a cell.
    for mode in (Mode.PREVIEW, Mode.CELL) if old.asked and not rolls else (Mode.CELL,):
        play = runner.play(state, action, mode, rolls)
        play.prefer_given_dice()
        play.may_read_files = request.args != old.request.args
        if not old.rolled:
            # An entry that kept no dice meets those that it first met.
            play.random = runner.dice_of(old.number)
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


def _flagged(state: State, old: Entry, cause: str, changes: list[Change]) -> Entry:
    """It keeps its request and its dice, so that another amendment can bring it back."""
    assert old.card
    card = Card(old.card.title, _NOT_REDONE, (Line("ruling", cause),), secret=True, withheld=True)
    return replace(old, card=card, changes=changes, scene=scene(state).name, round=scene(state).round)


def _is_lost(entry: Entry) -> bool:
    return entry.card is not None and entry.card.outcome == _NOT_REDONE


def _summary(entry: Entry) -> str:
    return entry.card.summary if entry.card else "waiting in the roller"


def _rulings(entry: Entry) -> list[str]:
    return entry.card.rulings if entry.card else []


def _lines(pairs: Sequence[tuple[Entry, Entry]]) -> list[Line]:
    """A line for each entry that reads differently."""
    differing = [(a, b) for a, b in pairs if (_summary(a), _rulings(a)) != (_summary(b), _rulings(b))]
    lines = [_compared(old, new) for old, new in differing[:LINES_SHOWN]]
    if rest := differing[LINES_SHOWN:]:
        lost = sum(_is_lost(new) for _, new in rest)
        more = f"And {len(rest)} more, in game.log" + f", of which {lost} {_NOT_REDONE}" * bool(lost)
        lines.append(Line("ruling" if lost else "note", f"{more}."))
    return lines


def _compared(old: Entry, new: Entry) -> Line:
    was, now = _summary(old), _summary(new)
    change = was if was == now else f"{was} ⟶ {now}"
    flags = [f"({ruling})" for ruling in _rulings(new) if ruling not in _rulings(old)]
    return Line("ruling" if flags else "effect", " ".join([change, *flags]), str(old.number))
