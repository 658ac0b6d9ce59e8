"""Amending or striking out an entry, and replaying the later entries with the dice that they had."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rmwidgets._core.cards import Card, Line, plural
from rmwidgets._core.errors import NeedsConfirming, RulesError
from rmwidgets._core.names import fold
from rmwidgets._core.past_entries import set_current_entry
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import Change, Part, State
from rmwidgets._core.steps import Mode
from rmwidgets._core.validation import plain
from rmwidgets._engine.history import History
from rmwidgets._engine.records import PENDING, VERSION, Command, Entry, Pending, Record
from rmwidgets._engine.runner import Runner
from rmwidgets._maps.light import SENSES
from rmwidgets._maps.scene import SCENE, SHELF, TOKENS, scene

LINES_SHOWN = 40
_NOT_REDONE = "could not be redone"
_LOCAL_ACTIONS = ("note", "roll", "wound", "heal", "effect")
"""Actions that read the personal state only of the combatants on their own cards."""
_ACTORS = {"attack": "attacker", "cast": "caster"}

_Pairs = list[tuple[Entry, Entry]]
"""Each entry that an amendment changes, with its new version."""


class _Edit(NamedTuple):
    """An entry's new request and dice. `labels` are new overrides, which must each name a modifier."""

    request: Request
    rolls: Sequence[Any] = ()
    labels: Sequence[str] = ()


def strike(runner: Runner, history: History, number: object, *, anyway: bool) -> tuple[Record, State]:
    """The record that strikes out an entry's whole action, and the state that it would leave.

    Striking out a drop brings back the action that was dropped.
    """
    entry = _find_entry(history, number)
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
    card = Card(f"Struck out: entry {number}", lines=(first, *_change_lines(pairs)), secret=True)
    return _amendment(history, pairs, card, tuple(each.number for each in struck)), state


def amend(runner: Runner, history: History, command: Command) -> tuple[Record, State]:
    """The record that gives an entry new arguments, overrides or dice, and the state that it would leave."""
    given, changes = command.request, dict(command.request.args)
    old = history.action(_find_entry(history, changes.pop("entry", None)))[-1]
    if old.card is None:
        raise RulesError(f"Entry {old.number} is still waiting in the roller. Finish it, or undo it.")
    args = _weapon_used(runner, history, old, changes) | old.request.args | changes
    request = Request(old.request.do, args, old.request.override | given.override)
    request = request.with_secret(old.request.secret).with_secret(given.secret)
    edits = {old.number: _Edit(request, command.rolls, list(given.override))}
    state, pairs = _Replay(runner, history).run(edits | dict(_retarget_order(history, old, request)))
    new = next((new for _, new in pairs if new.number == old.number), old)
    others = [pair for pair in pairs if pair[0] is not old]
    words = (each for each in (new.card.lines if new.card else ()) if each.kind == "text")
    lines = (
        _change_line(old, new),
        *(each for each in words if each not in old.card.lines),
        *_change_lines(others),
    )
    card = Card(f"Amended: entry {old.number}", lines=lines, secret=True)
    return _amendment(history, pairs, card), state


def _weapon_used(runner: Runner, history: History, old: Entry, changes: Mapping[str, Any]) -> dict[str, str]:
    """A blow that is given another target keeps its weapon, though the distance might suggest another."""
    facts, args = old.card and old.card.facts, old.request.args
    differing = [key for key in ("attacker", "target") if changes.get(key, args.get(key)) != args.get(key)]
    if not (
        facts and facts.actor and facts.weapon and old.request.do == "attack" and differing == ["target"]
    ):
        return {}
    attacks = history.state_before(old.number)[runner.rules.sheets, facts.actor].attacks
    return {"weapon": facts.weapon} if facts.weapon in attacks else {}


def _amendment(history: History, pairs: _Pairs, card: Card, struck: tuple[int, ...] = ()) -> Record:
    entries = tuple(new for _, new in pairs)
    return Record(history.revision + 1, VERSION, "amend", entries=entries, card=card, struck=struck)


def _find_entry(history: History, number: object) -> Entry:
    entry = history.entry(number) if type(number) is int else None
    if entry is None:
        raise RulesError(f"There is no entry {number!r:.40} in the log.")
    return entry


def _retarget_order(history: History, blow: Entry, amended: Request) -> Iterator[tuple[int, _Edit]]:
    """When a blow's target is amended, amend the order that chose it, unless an earlier blow used it."""
    role, wrong, right = _ACTORS.get(amended.do), blow.request.args.get("target"), amended.args.get("target")
    if (
        role is None
        or not (wrong and right)
        or _folded_names(wrong) == _folded_names(right)
        or len(_folded_names(right)) > 1
    ):
        return
    actor = _folded_names(blow.request.args[role])
    for entry in history.until(blow.number) if actor == _folded_names(amended.args[role]) else ():
        request = entry.request
        if entry.scene != blow.scene:
            return
        if (
            request.do in _ACTORS
            and entry.card
            and _folded_names(request.args.get(_ACTORS[request.do])) == actor
        ):
            return
        said = [key for key in ("attack", "target") if key in request.args]
        if request.do == "declare" and said and _folded_names(request.args.get("who")) == actor:
            if _folded_names(request.args[said[0]]) == _folded_names(wrong):
                name = right if isinstance(right, str) else right[0]
                yield entry.number, _Edit(replace(request, args=request.args | {said[0]: name}))
            return


def _folded_names(who: object) -> list[str]:
    return [fold(str(each)) for each in (who if isinstance(who, list) else [who])]


class _Replay:
    """Replays the log from the first edit, for as long as the state differs from what it was."""

    def __init__(self, runner: Runner, history: History) -> None:
        self._runner, self._history = runner, history
        self._parts: dict[str, Part[Any]] = {part.name: part for part in (*runner.rules.parts, PENDING)}
        self._old_values: dict[tuple[str, str], Any] = {}
        """For each key that now differs, its value at this point before the amendment."""

    def run(self, edits: Mapping[int, _Edit | None]) -> tuple[State, _Pairs]:
        """Apply the edits, where None strikes an entry out. Returns the final state and what changed."""
        first, last = min(edits), max(edits)
        state = self._history.state_before(first)
        pairs: _Pairs = []
        new: Entry | None
        for old in self._history.since(first):
            if old.number > last and not self._old_values:
                return self._history.state, pairs
            if old.number not in edits and not self._is_affected(old):
                state.apply(old.changes)
                continue
            set_current_entry(state, old.number)
            if old.number not in edits:
                new = _replay_entry(self._runner, state, old)
            else:
                edit = edits[old.number]
                new = edit and _rerun(self._runner, state, old, edit)
            self._apply(state, old.changes, new.changes if new else [])
            if new and _encoded(new) != _encoded(old):
                pairs.append((old, new))
        return state, pairs

    def _is_affected(self, entry: Entry) -> bool:
        """Whether an entry writes or could read a value that now differs."""
        if not self._old_values:
            return False
        if any((change.part, change.key) in self._old_values for change in entry.changes):
            return True
        return any(_may_read(entry, self._parts[part], key) for part, key in self._old_values)

    def _apply(self, state: State, old: Sequence[Change], new: Sequence[Change]) -> None:
        """Apply an entry's new changes, and update the list of the keys that differ."""
        was = self._old_values
        for change in state.reversal(new):
            was.setdefault((change.part, change.key), change.value)
        was |= {(change.part, change.key): change.value for change in old}
        state.apply(new)
        for now in state.reversal([*old, *new]):
            if was.get((now.part, now.key), now.value) == now.value:
                was.pop((now.part, now.key), None)


def _may_read(entry: Entry, part: Part[Any], key: str) -> bool:
    """Whether an entry's action could have read this key of the state. In doubt, it could."""
    do, card = entry.request.do, entry.card
    if part is SHELF:
        return do == "start" and fold(key) == fold(str(entry.request.args.get("name")))
    if part.read_by:
        return do in part.read_by
    if card is None or do not in _LOCAL_ACTIONS or _is_lost(entry) or part is SCENE:
        return True
    if any(change.part in (SENSES.name, TOKENS.name) for change in entry.changes):
        return True  # The fog was lifted by what everyone could see.
    return bool(card.who) and (not part.personal or part is ROSTER or key in card.who)


def _encoded(entry: Entry) -> bytes:
    return msgspec.json.encode(entry, order="sorted")


def _replay_entry(runner: Runner, state: State, old: Entry) -> Entry:
    if old.request.do == "drop":
        return old
    if old.card is None:
        return _rerun_waiting(runner, state, old)
    if "." in old.pending:
        called_for = state.all(PENDING).get(old.pending)
        if called_for is None or called_for.request.args != old.request.args:
            return _mark_lost(state, old, "What called for it no longer happens.", [])
    try:
        return _rerun(runner, state, old, None)
    except RulesError as error:
        changes = [Change(PENDING.name, old.pending, None)] if old.pending else []
        return _mark_lost(state, old, str(error), changes)


def _rerun(runner: Runner, state: State, old: Entry, edit: _Edit | None) -> Entry:
    """Run a finished action again. It may read files only if the GM has just changed its arguments."""
    request, rolls, labels = edit or _Edit(old.request)
    action = Pending(request, old.answers, _kept_values(state, old.pending, request))
    # Try the GM's recorded answers alone first. If they are no longer enough, run it as a cell would.
    for mode in (Mode.PREVIEW, Mode.CELL) if old.asked and not rolls else (Mode.CELL,):
        play = runner.play(state, action, mode, rolls)
        play.prefer_given_dice()
        play.may_read_files = request.args != old.request.args
        if not old.rolled:
            # An entry that stored no dice is given the generator that it first had.
            play.random = runner.random_for(old.number)
        new = runner.run(play, old.number, old.pending)
        if new.card:
            play.check_overrides(labels)
            break
    return replace(new, time=old.time)


def _rerun_waiting(runner: Runner, state: State, old: Entry) -> Entry:
    """Rerun an entry that only left its action waiting, to update the values that it holds steady."""
    if not old.changes:
        return old
    action: Pending = old.changes[0].value
    kept = _kept_values(state, old.pending, action.request)
    play = runner.play(state, replace(action, kept=kept), Mode.PREVIEW)
    try:
        play.run()
    except RulesError:
        return old
    action = replace(action, kept=plain(play.kept), scene=scene(state).name)
    return replace(old, changes=[Change(PENDING.name, old.pending, action)])


def _kept_values(state: State, key: str, request: Request) -> dict[str, Any]:
    """The values that a waiting action's dice were rolled against, unless its arguments have changed."""
    action = state.all(PENDING).get(key)
    if action is None or action.request.args != request.args:
        return {}
    return {name: value for name, value in action.kept.items() if name in action.answers}


def _mark_lost(state: State, old: Entry, cause: str, changes: list[Change]) -> Entry:
    """Mark an entry that can no longer be played. It keeps its request and dice for a later amendment."""
    assert old.card
    card = Card(old.card.title, _NOT_REDONE, (Line("ruling", cause),), secret=True, withheld=True)
    return replace(old, card=card, changes=changes, scene=scene(state).name, round=scene(state).round)


def _is_lost(entry: Entry) -> bool:
    return entry.card is not None and entry.card.outcome == _NOT_REDONE


def _summary(entry: Entry) -> str:
    return entry.card.summary if entry.card else "waiting in the roller"


def _rulings(entry: Entry) -> list[str]:
    return entry.card.rulings if entry.card else []


def _change_lines(pairs: _Pairs) -> list[Line]:
    """A line of the card for each entry whose summary or rulings have changed."""
    differing = [(a, b) for a, b in pairs if (_summary(a), _rulings(a)) != (_summary(b), _rulings(b))]
    lines = [_change_line(old, new) for old, new in differing[:LINES_SHOWN]]
    if rest := differing[LINES_SHOWN:]:
        lost = sum(_is_lost(new) for _, new in rest)
        more = f"And {len(rest)} more, in game.log" + f", of which {lost} {_NOT_REDONE}" * bool(lost)
        lines.append(Line("ruling" if lost else "note", f"{more}."))
    return lines


def _change_line(old: Entry, new: Entry) -> Line:
    was, now = _summary(old), _summary(new)
    change = was if was == now else f"{was} ⟶ {now}"
    flags = [f"({ruling})" for ruling in _rulings(new) if ruling not in _rulings(old)]
    return Line("ruling" if flags else "effect", " ".join([change, *flags]), str(old.number))
