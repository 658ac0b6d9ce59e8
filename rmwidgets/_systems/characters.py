"""Full characters, in any system: a record that is kept, and a stat line that follows from it."""

from collections.abc import Mapping
from typing import Any

import msgspec

from rmwidgets._core.checking import Name, plain
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._core.ruleset import Characters, Ruleset
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play

_CHANGES_SHOWN = 8
_PROGRESS = ("level", "experience")

AS_PREPPED = Part("as prepped", dict[str, Any], travels=True)
"""Each record as prep last gave it, to tell what has changed in prep from what has changed in play."""


def kept_by(rules: Ruleset) -> Characters:
    if rules.characters is None:
        raise RulesError(f"The {rules.name} system has no full characters. Use a Combatant.")
    return rules.characters


def record(play: Play, name: str) -> Any:
    if (found := play.rules.record(play.state, name)) is None:
        raise RulesError(f"{name} is a stat line, not a full Character.")
    return found


def bring(play: Play, name: str, fields: dict[str, Any]) -> None:
    """Take a record from prep. Whatever play has changed, such as experience, stands."""
    state, rules, characters = play.state, play.rules, kept_by(play.rules)
    new = characters.read(name, fields)
    if (here := rules.record(state, name)) is None:
        state.put(characters.part, name, new)
        state.put(rules.sheets, name, rules.validate(name, characters.numbers(new)))
    elif (before := state[AS_PREPPED, name]) != fields:
        advice = f"To change it, use game.character({name!r}).set(...)."
        if any(fields.get(each, 0) < before.get(each, 0) for each in _PROGRESS):
            play.warn(f"This {name} is an older copy than the game's, whose sheet stands. {advice}")
            return
        merged, prepped = _followed(before, plain(here), fields), _followed(before, fields, plain(here))
        rewrite(play, name, characters.read(name, merged))
        if disputed := [field for field in merged if merged[field] != prepped.get(field)]:
            play.say("note", f"{name} keeps the game's own {', '.join(disputed)}. {advice}")
    state.put(AS_PREPPED, name, fields)


def forget(play: Play, name: str) -> None:
    """Leave only the stat line."""
    if play.rules.record(play.state, name):
        play.state.put(kept_by(play.rules).part, name, None)
        play.state.put(AS_PREPPED, name, None)


def rewrite(play: Play, name: str, new: Any) -> None:
    """Put a changed record in place, and let everything follow from it.

    A number that the GM has set on the stat line stands until the record changes that number.
    """
    state, rules, characters = play.state, play.rules, kept_by(play.rules)
    old = record(play, name)
    state.put(characters.part, name, new)
    before, after, ruled = (
        _in_full(sheet)
        for sheet in (
            rules.validate(name, characters.numbers(old)),
            rules.validate(name, characters.numbers(new)),
            state[rules.sheets, name],
        )
    )
    state.put(rules.sheets, name, rules.validate(name, _followed(before, after, ruled)))

    was, now = characters.totals(old), characters.totals(new)
    moved = [
        f"{label} {was[label]} → {value}" for label, value in now.items() if was.get(label, value) != value
    ]
    if len(moved) > _CHANGES_SHOWN:
        moved[_CHANGES_SHOWN:] = [f"and {len(moved) - _CHANGES_SHOWN} more"]
    if moved:
        play.say("effect", f"{name}: {', '.join(moved)}")
    known = characters.objections(old)
    for objection in characters.objections(new):
        if objection not in known:
            play.warn(objection)


def _in_full(struct: Any) -> dict[str, Any]:
    fields: dict[str, Any] = plain(msgspec.structs.asdict(struct))
    return fields


def _followed(
    before: Mapping[str, Any], after: Mapping[str, Any], ruled: Mapping[str, Any]
) -> dict[str, Any]:
    """What the GM has `ruled`, with whatever differs between `before` and `after` taken from `after`."""
    followed = {}
    for key in dict.fromkeys([*after, *ruled]):
        versions: list[Any] = [each.get(key) for each in (before, after, ruled)]
        if all(isinstance(each, dict) for each in versions):
            followed[key] = _followed(*versions)
        elif key in (source := ruled if versions[0] == versions[1] else after):
            followed[key] = source[key]
    return followed


def revise(play: Play, *, name: Name, fields: dict[str, Any]) -> None:
    """Set fields of a record, by paths such as "armor" or "stats.Ag". None takes an entry away."""
    name = play.name(name)
    written, said = _in_full(record(play, name)), []
    for path, value in fields.items():
        head, _, rest = path.partition(".")
        said.append(put(written, match(head, written, f"field of {name}"), rest, value))
    rewrite(play, name, kept_by(play.rules).read(name, written))
    play.title, play.outcome = f"{name}'s sheet", ", ".join(said)


def put(holder: dict[str, Any], field: str, rest: str, value: Any) -> str:
    """Set what a field and the dotted path within it lead to. Returns the change in words."""
    label = f"{field} {rest}".strip().replace("_", " ").replace(".", " ")
    holder, key = _entry(holder, field, rest)
    said = f"{label} {_shown(holder.get(key))} → {_shown(value)}"
    if value is None:
        holder.pop(key, None)
    else:
        holder[key] = value
    return said


def _shown(value: object) -> str:
    if isinstance(value, dict) and value:
        return f"({', '.join(f'{key} {_shown(each)}' for key, each in value.items())})"
    if isinstance(value, list) and value:
        return f"({', '.join(map(_shown, value))})"
    return "none" if value in (None, "", {}, []) else str(value)


def _entry(holder: dict[str, Any], key: str, rest: str) -> tuple[dict[str, Any], str]:
    """Follow a dotted path, whose names may have dots of their own."""
    if not rest:
        return holder, key
    inner = holder[key]
    if not isinstance(inner, dict):
        raise RulesError(f"{key} has no part called {rest!r}.")
    if not find(rest, inner):
        for at in (n for n, letter in enumerate(rest) if letter == "."):
            if (parent := find(rest[:at], inner)) and isinstance(inner[parent], dict):
                return _entry(inner, parent, rest[at + 1 :])
    return inner, find(rest, inner) or rest
