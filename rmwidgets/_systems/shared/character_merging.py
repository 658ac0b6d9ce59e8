"""Merging a copy from prep into a combatant who is already in the game, taking only prep's edits."""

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
from rmwidgets._systems.shared.characters import AS_PREPPED, rules_for_characters
from rmwidgets._systems.shared.recruits import Recruit

_ARRIVALS = ("start", "add")
_LISTED = 12

LINES_AS_PREPPED = Part("line as prepped", dict[str, Any], travels=True, read_by=_ARRIVALS)
"""The party's stat lines, as prep last gave them."""
EARLIER_RECORDS = Part(
    "forebears", tuple[dict[str, Any], ...], (), travels=True, remembered=True, read_by=_ARRIVALS
)
"""A record's earlier versions in prep, from before the game had it, so that they are known as old copies."""
DEPARTED = Part("departed", tuple[Change, ...], travels=True, personal=False, read_by=(*_ARRIVALS, "remove"))
"""The sheets and wounds of those who have left the party, for when they come back."""


def checksum(recruit: Recruit) -> int:
    return zlib.crc32(msgspec.json.encode(recruit.numbers, order="sorted"))


def is_behind(fields: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether a record has a lower level or less experience than another, or at most half its fields."""
    less = any(fields.get(each, 0) < other.get(each, 0) for each in ("level", "experience"))
    return less or 2 * len(fields) <= len(other)


def given(state: State, name: str) -> list[tuple[int, dict[str, Any]]]:
    """Every version of a record that prep has had, oldest first, each with the number of its log entry."""
    earlier = [each for each in past_entries.versions(state, EARLIER_RECORDS, name) if each.stands]
    prepped = [each for each in past_entries.versions(state, AS_PREPPED, name) if each.stands]
    outgrown = [(0, record) for each in earlier for record in each.value]
    return outgrown + [(each.number, each.value) for each in prepped]


def arrive(play: Play, name: str, recruit: Recruit, *, ours: bool) -> None:
    """Give a recruit its sheet, merged with whatever the game already knows of it."""
    state, rules = play.state, play.rules
    if ours and name not in state.all(ROSTER) and (gone := find(name, state.all(DEPARTED))):
        parts = {part.name: part for part in rules.parts}
        for change in state[DEPARTED, gone]:
            state.put(parts[change.part], name, msgspec.convert(change.value, parts[change.part].kind))
        state.put(DEPARTED, gone, None)
        play.say("note", f"{name} is back, with the sheet and the wounds from before.")
    fields = recruit.record if rules.characters and recruit.system == rules.name else None
    is_full = rules.record(state, name) is not None
    if fields is not None and is_full:
        _merge_record(play, name, fields, recruit)
    elif fields is not None:
        characters.install(play, name, fields)
        state.put(AS_PREPPED, name, fields)
        state.put(EARLIER_RECORDS, name, recruit.forebears)
    elif not is_full:
        _merge_stat_line(play, name, recruit, ours=ours)
    else:
        play.say("note", f"{name} is a full character in this game, and stays one.")


def depart(play: Play, name: str) -> None:
    """Keep the sheet and wounds of a party member who leaves."""
    state = play.state
    if state[ROSTER, name].ours:
        own = [p for p in play.rules.parts if p.personal and p.travels and name in state.all(p)]
        state.put(DEPARTED, name, tuple(Change(part.name, name, plain(state[part, name])) for part in own))


def _merge_stat_line(play: Play, name: str, recruit: Recruit, *, ours: bool) -> None:
    """Take from prep the numbers that prep has changed. The rest stay as play has left them."""
    state, rules = play.state, play.rules
    known, before = state.all(ROSTER).get(name), state.all(LINES_AS_PREPPED).get(name)
    if known is None or known.prepped != checksum(recruit):
        sheet = rules.validate(name, recruit.numbers)
        if known and before is not None:
            was, here = diffs.in_full(rules.validate(name, before)), diffs.in_full(state[rules.sheets, name])
            _report_edits(play, name, list(diffs.between(was, diffs.in_full(sheet))))
            played = diffs.merged(diffs.in_full(sheet), diffs.between(was, here)).fields
            sheet = rules.validate(name, played)
        state.put(rules.sheets, name, sheet)
    state.put(LINES_AS_PREPPED, name, plain(recruit.numbers) if ours else None)


def _merge_record(play: Play, name: str, fields: dict[str, Any], recruit: Recruit) -> None:
    kept, here = rules_for_characters(play.rules), characters.record(play, name)
    advice = f"To change it, use game.character({name!r}).set(...)."
    base = _base_version(play, name, fields, recruit.saved_as)
    if base == fields:
        if fields != play.state.all(AS_PREPPED).get(name) and fields != plain(here):
            play.say("note", f"This {name} is an older copy than the game's, whose sheet stands.")
        return
    if is_behind(fields, base):
        play.warn(f"This {name} is an older copy than the game's, whose sheet stands. {advice}")
        return
    was, now = (diffs.in_full(kept.read(name, each)) for each in (base, fields))
    current = diffs.in_full(here)
    result = diffs.merged(current, _charge_purchases(play, list(diffs.between(was, now)), current))
    try:
        record = kept.read(name, result.fields)
    except RulesError as error:
        play.warn(f"What prep has changed does not fit the game's {name}, whose sheet stands. {error}")
        return
    _report_edits(play, name, result.made)
    characters.rewrite(play, name, record)
    if result.disputed:
        disputed = ", ".join(edit.label for edit in result.disputed)
        play.say("note", f"{name} keeps the game's own {disputed}. {advice}")
    play.state.put(AS_PREPPED, name, fields)
    play.state.put(EARLIER_RECORDS, name, recruit.forebears)


def _charge_purchases(play: Play, changes: list[diffs.Edit], here: dict[str, Any]) -> list[diffs.Edit]:
    """Pay for gear bought in prep from the game's purse. Without the coins, it is not bought."""
    priced = (each for each in changes if "price" in (each.now if isinstance(each.now, dict) else each.path))
    bought = {each.path[:2] for each in priced if each.path[0] == "gear"}
    coins = [each for each in changes if each.path[0] == "money"]
    if not (bought and coins):
        return changes
    others, purse = [each for each in changes if each not in coins], here["money"]
    left = {each.path: purse.get(each.path[1], 0) + (each.now or 0) - (each.was or 0) for each in coins}
    if min(left.values()) >= 0:
        payments = (diffs.Edit(path, purse.get(path[1]), count or None) for path, count in left.items())
        return [*others, *payments]
    things = ", ".join(sorted(path[1] for path in bought))
    play.warn(f"The game's purse lacks the coins that prep paid for {things}. Buy that in the game.")
    return [each for each in others if each.path[:2] not in bought]


def _base_version(play: Play, name: str, fields: dict[str, Any], saved_as: str | None) -> dict[str, Any]:
    """The version that a copy was made from: the most similar of those that it could have been."""
    state, here = play.state, plain(characters.record(play, name))
    from_prep = given(state, name)[::-1]
    held = [
        (each.number, plain(each.value))
        for each in past_entries.versions(state, rules_for_characters(play.rules).part, name)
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
    return min(candidates, key=lambda each: sum(map(_size, diffs.between(each, fields))))


def _size(edit: diffs.Edit) -> int:
    """A record leaves out what is empty, so one edit may bring a whole list of gear. Each thing counts."""
    return max(
        len(each) if isinstance(each, dict) and len(edit.path) == 1 else 1 for each in (edit.was, edit.now)
    )


def _report_edits(play: Play, name: str, made: Sequence[diffs.Edit]) -> None:
    if made:
        more = [f"and {len(made) - _LISTED} more"] * (len(made) > _LISTED)
        play.say("effect", ", ".join([*map(str, made[:_LISTED]), *more]), f"From prep, {name}")
