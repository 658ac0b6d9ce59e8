"""Effects that the GM deals out and takes away."""

import difflib
from collections.abc import Collection, Sequence

from rmwidgets._core.clauses import Amount, Span
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold
from rmwidgets._core.steps import Play
from rmwidgets._systems.shared.effects import curing
from rmwidgets._systems.shared.effects.applying import Source, apply_to_all
from rmwidgets._systems.shared.effects.subject import subject
from rmwidgets._systems.shared.rolling import sentence
from rmwidgets._tables.conditions import condition_named, condition_names
from rmwidgets._tables.parsing.clause_notation import parse_effect


def notation_for(name: str, effects: str, rounds: int | None, *, has_numbers: bool) -> str:
    """What a named effect does, in the notation. A condition's name alone is that condition.

    It is blank for a plain label, and for those such as "sleep" that are flags already.
    """
    if effects.strip() and has_numbers:
        raise RulesError("Give either effects or plain numbers. In effects, write 'actions +10' or 'db +10'.")
    if effects.strip() or has_numbers:
        return effects.strip()
    if fold(name) in ("stun", "stunned"):
        return f"stun {rounds or 1}"
    condition = condition_named(name)
    return condition.name if condition and fold(name) not in condition.flags else ""


def note_near_miss(play: Play, name: str, named_effects: Collection[str]) -> None:
    """A mistyped "surprised" would otherwise pass for a label, and do nothing."""
    known = [*named_effects, *condition_names(), "stunned"]
    if not find(name, known) and (near := difflib.get_close_matches(name.lower(), known, 1, cutoff=0.8)):
        play.say("note", f"{name!r} is only a label. The rules act on {near[0]!r}.")


def lay(play: Play, names: Sequence[str], name: str, effects: str, rounds: int | None, level: int) -> None:
    span = Span(Amount(str(rounds))) if rounds else None
    play.title = f"{sentence(name)} on {', '.join(names)}"
    play.outcome = apply_to_all(play, Source(name, parse_effect(effects), level=level, span=span), names)


def end(play: Play, names: Sequence[str], name: str) -> bool:
    """Returns whether any of them had that effect."""
    return any([curing.end_named(subject(play, each), name) for each in names])  # noqa: C419  All must run.
