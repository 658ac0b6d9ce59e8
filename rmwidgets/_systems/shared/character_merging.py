"""One who is in the game, meeting a copy from prep. The game's is the true one, and only real edits merge."""

import zlib
from collections.abc import Sequence
from typing import Any

import msgspec

from rmwidgets._core import diffs, past_entries
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import Change, Part, State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import plain
from rmwidgets._maps.layers import stamp
from rmwidgets._systems.shared import characters
from rmwidgets._systems.shared.characters import AS_PREPPED, kept_by
from rmwidgets._systems.shared.recruits import Recruit

_ARRIVALS = ("start", "add")
_LISTED = 12

LINES_AS_PREPPED = Part("line as prepped", dict[str, Any], travels=True, read_by=_ARRIVALS)
"""The party's stat lines, as prep last gave them."""
EARLIER_RECORDS = Part(
    "forebears", tuple[dict[str, Any], ...], (), travels=True, remembered=True, read_by=_ARRIVALS
)
"""What a record had been in prep before the game was given it. Those are old copies too."""
DEPARTED = Part("departed", tuple[Change, ...], travels=True, personal=False, read_by=(*_ARRIVALS, "remove"))
"""The sheets and wounds of those who have left the party, for when they come back."""


def checksum(recruit: Recruit) -> int:
    return zlib.crc32(msgspec.json.encode(recruit.numbers, order="sorted"))


def is_behind(fields: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether a record has less experience than another, or is not half filled in beside it."""
    less = any(fields.get(each, 0) < other.get(each, 0) for each in ("level", "experience"))
    return less or 2 * len(fields) <= len(other)


def given(state: State, name: str) -> list[tuple[int, dict[str, Any]]]:
    """The versions that prep has given or grown out of, oldest first, each with its entry's number."""
    records = [
        (each.number, each.value) for each in past_entries.versions(state, AS_PREPPED, name) if each.stands
    ]
    earlier = [each for each in past_entries.versions(state, EARLIER_RECORDS, name) if each.stands]
    return [*((0, record) for each in earlier for record in each.value), *records]


def bring(play: Play, name: str, recruit: Recruit, *, ours: bool) -> None:
    state, rules = play.state, play.rules
    if ours and name not in state.all(ROSTER) and (gone := find(name, state.all(DEPARTED))):
        parts = {part.name: part for part in rules.parts}
        for change in state[DEPARTED, gone]:
            state.put(parts[change.part], name, msgspec.convert(change.value, parts[change.part].kind))
        state.put(DEPARTED, gone, None)
        play.say("note", f"{name} is back, with the sheet and the wounds from before.")
    full = rules.characters and recruit.record is not None and recruit.system == rules.name
    if rules.record(state, name) is None and full and recruit.record is not None:
        _take(play, name, recruit.record)
        state.put(AS_PREPPED, name, recruit.record)
        state.put(EARLIER_RECORDS, name, recruit.forebears)
    elif rules.record(state, name) is None:
        _bring_line(play, name, recruit, ours=ours)
    elif full and recruit.record is not None:
        _merge(play, name, recruit.record, recruit)
    else:
        play.say("note", f"{name} is a full character in this game, and stays one.")


def see_off(play: Play, name: str) -> None:
    state = play.state
    if state[ROSTER, name].ours:
        own = (
            part for part in play.rules.parts if part.personal and part.travels and name in state.all(part)
        )
        state.put(DEPARTED, name, tuple(Change(part.name, name, plain(state[part, name])) for part in own))


def _take(play: Play, name: str, fields: dict[str, Any]) -> None:
    kept, rules = kept_by(play.rules), play.rules
    record = kept.read(name, fields)
    play.state.put(kept.part, name, record)
    play.state.put(rules.sheets, name, rules.validate(name, kept.numbers(record)))


def _bring_line(play: Play, name: str, recruit: Recruit, *, ours: bool) -> None:
    """What prep has changed is taken from prep. The rest stays as play has left it."""
    state, rules = play.state, play.rules
    known, before = state.all(ROSTER).get(name), state.all(LINES_AS_PREPPED).get(name)
    if known is None or known.prepped != checksum(recruit):
        sheet = rules.validate(name, recruit.numbers)
        if known and before is not None:
            was, here = diffs.in_full(rules.validate(name, before)), diffs.in_full(state[rules.sheets, name])
            _list(play, name, list(diffs.between(was, diffs.in_full(sheet))))
            played = diffs.merged(diffs.in_full(sheet), diffs.between(was, here)).fields
            sheet = rules.validate(name, played)
        state.put(rules.sheets, name, sheet)
    state.put(LINES_AS_PREPPED, name, plain(recruit.numbers) if ours else None)


def _merge(play: Play, name: str, fields: dict[str, Any], recruit: Recruit) -> None:
    kept, here = kept_by(play.rules), characters.record(play, name)
    advice = f"To change it, use game.character({name!r}).set(...)."
    base = _nearest(play, name, fields, recruit.saved_as)
    if base == fields:
        if fields != play.state.all(AS_PREPPED).get(name) and fields != plain(here):
            play.say("note", f"This {name} is an older copy than the game's, whose sheet stands.")
        return
    if is_behind(fields, base):
        play.warn(f"This {name} is an older copy than the game's, whose sheet stands. {advice}")
        return
    was, now = (diffs.in_full(kept.read(name, each)) for each in (base, fields))
    result = diffs.merged(
        diffs.in_full(here), _paid_for(play, list(diffs.between(was, now)), diffs.in_full(here))
    )
    try:
        record = kept.read(name, result.fields)
    except RulesError as error:
        play.warn(f"What prep has changed does not fit the game's {name}, whose sheet stands. {error}")
        return
    _list(play, name, result.made)
    characters.rewrite(play, name, record)
    if result.disputed:
        disputed = ", ".join(edit.label for edit in result.disputed)
        play.say("note", f"{name} keeps the game's own {disputed}. {advice}")
    play.state.put(AS_PREPPED, name, fields)
    play.state.put(EARLIER_RECORDS, name, recruit.forebears)


def _paid_for(play: Play, changes: list[diffs.Edit], here: dict[str, Any]) -> list[diffs.Edit]:
    """What was bought in prep is paid for from the game's purse. Without the coins, it is not bought."""
    priced = (each for each in changes if "price" in (each.now if isinstance(each.now, dict) else each.path))
    bought = {each.path[:2] for each in priced if each.path[0] == "gear"}
    coins = [each for each in changes if each.path[0] == "money"]
    if not (bought and coins):
        return changes
    others, purse = [each for each in changes if each not in coins], here["money"]
    left = {each.path: purse.get(each.path[1], 0) + (each.now or 0) - (each.was or 0) for each in coins}
    if min(left.values()) >= 0:
        return [
            *others,
            *(diffs.Edit(path, purse.get(path[1]), count or None) for path, count in left.items()),
        ]
    things = ", ".join(sorted(path[1] for path in bought))
    play.warn(f"The game's purse lacks the coins that prep paid for {things}. Buy that in the game.")
    return [each for each in others if each.path[:2] not in bought]


def _nearest(play: Play, name: str, fields: dict[str, Any], saved_as: str | None) -> dict[str, Any]:
    """The version that a copy was made from: of those that it could have been, the one most like it."""
    state, here = play.state, plain(characters.record(play, name))
    from_prep = given(state, name)[::-1]
    held = [
        (each.number, plain(each.value))
        for each in past_entries.versions(state, kept_by(play.rules).part, name)
        if each.stands or each.action not in _ARRIVALS
    ]
    saved = next(((number, each) for number, each in held if saved_as and stamp(each) == saved_as), None)
    candidates: list[dict[str, Any]]
    if saved:
        candidates = [*(each for number, each in from_prep if number > saved[0]), saved[1]]
    else:
        candidates = [each for _, each in from_prep] or [state.all(AS_PREPPED).get(name, here)]
        # Only a file can have been made from what the game held.
        candidates += [each for _, each in held[::-1] if saved_as is not None or each == fields]
    return min(candidates, key=lambda each: sum(1 for _ in diffs.between(each, fields)))


def _list(play: Play, name: str, made: Sequence[diffs.Edit]) -> None:
    if made:
        more = [f"and {len(made) - _LISTED} more"] * (len(made) > _LISTED)
        play.say("effect", ", ".join([*map(str, made[:_LISTED]), *more]), f"From prep, {name}")
