"""Changing a full character's record, and keeping its stat line up to date, in any system."""

from collections.abc import Mapping
from typing import Any

from rmwidgets._core.diffs import in_full, shown
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._core.ruleset import Characters, Ruleset
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._systems.shared.equipping import equip

_CHANGES_SHOWN = 8

AS_PREPPED = Part("as prepped", dict[str, Any], travels=True, remembered=True, read_by=("start", "add"))
"""Each record as prep last gave it, to tell what has changed in prep from what has changed in play."""


def rules_for_characters(rules: Ruleset) -> Characters:
    """How the system keeps full characters. It is an error if it has none."""
    if rules.characters is None:
        raise RulesError(f"The {rules.name} system has no full characters. Use a Combatant.")
    return rules.characters


def record(play: Play, name: str) -> Any:
    if (found := play.rules.record(play.state, name)) is None:
        raise RulesError(f"{name} is a stat line, not a full Character.")
    return found


def rewrite(play: Play, name: str, new: Any) -> None:
    """Put a changed record in place, and let everything follow from it.

    A number that the GM has set on the stat line stands until the record changes that number.
    """
    state, rules, characters = play.state, play.rules, rules_for_characters(play.rules)
    old = record(play, name)
    state.put(characters.part, name, new)
    before, after = (in_full(rules.validate(name, characters.numbers(each))) for each in (old, new))
    ruled = in_full(state[rules.sheets, name])
    state.put(rules.sheets, name, rules.validate(name, _merged_line(before, after, ruled)))
    equip(play, name)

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


def _merged_line(
    before: Mapping[str, Any], after: Mapping[str, Any], ruled: Mapping[str, Any]
) -> dict[str, Any]:
    """The stat line as the GM has `ruled` it, with whatever changed from `before` to `after`."""
    followed = {}
    for key in dict.fromkeys([*after, *ruled]):
        versions: list[Any] = [each.get(key) for each in (before, after, ruled)]
        if all(isinstance(each, dict) for each in versions):
            followed[key] = _merged_line(*versions)
        elif key in (source := ruled if versions[0] == versions[1] else after):
            followed[key] = source[key]
    return followed


def revise(play: Play, *, name: Name, fields: dict[str, Any]) -> None:
    """Set fields of a record, by paths such as "armor" or "stats.Ag". None takes an entry away."""
    name = play.name(name)
    written, said, kept = in_full(record(play, name)), [], rules_for_characters(play.rules)
    for path, value in fields.items():
        head, _, rest = path.partition(".")
        field = match(head, written, f"field of {name}")
        said.append(set_path(written, field, rest, value))
        if field in kept.files and not rest and value and isinstance(value, str):
            written[field] = play.from_file(value, kept.files[field])
    rewrite(play, name, kept.read(name, written))
    play.title, play.outcome = f"{name}'s sheet", ", ".join(said)


def install(play: Play, name: str, fields: Mapping[str, Any]) -> None:
    """Give a combatant a whole new record, and the stat line that follows from it."""
    kept, rules = rules_for_characters(play.rules), play.rules
    new = kept.read(name, fields)
    play.state.put(kept.part, name, new)
    play.state.put(rules.sheets, name, rules.validate(name, kept.numbers(new)))
    equip(play, name)


def restore(play: Play, *, name: Name, record: dict[str, Any]) -> None:
    """Put back what was made on the sheet before the cells were run again."""
    name = play.name(name)
    install(play, name, record)
    play.title, play.outcome = f"{name}'s sheet", "as your clicks left it"


def set_path(holder: dict[str, Any], field: str, rest: str, value: Any) -> str:
    """Set what a field and the dotted path within it lead to. Returns the change in words."""
    label = f"{field} {rest}".strip().replace("_", " ").replace(".", " ")
    holder, key = _entry(holder, field, rest)
    said = f"{label} {shown(holder.get(key))} → {shown(value)}"
    if value is None:
        holder.pop(key, None)
    else:
        holder[key] = value
    return said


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
