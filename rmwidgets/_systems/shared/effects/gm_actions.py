"""Effects that the GM deals out, hazards, and the venom that comes with a blow."""

import difflib
from collections.abc import Collection, Sequence

from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.clauses import Amount, Clause, Effect, Span, Stage
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold, unknown
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._systems.shared.effects import curing
from rmwidgets._systems.shared.effects.applying import Source, apply_to_all
from rmwidgets._systems.shared.effects.subject import subject
from rmwidgets._systems.shared.gear.using import source_of, when_used
from rmwidgets._systems.shared.rolling import sentence
from rmwidgets._tables.conditions import condition_named, condition_names
from rmwidgets._tables.parsing.clause_notation import is_effect, parse_effect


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


def hazard(
    play: Play,
    *,
    what: Words,
    target: tuple[Name, ...],
    ob: Number = 0,
    level: Count | None = None,
    effects: Words = "",
) -> None:
    """Harm with no attacker: an attack table, a critical such as "B heat", a listed poison, or any effect."""
    names = [play.name(each) for each in roster.called(play.state, target)]
    row = play.tables.lists.item(what)
    if effects.strip():
        source = Source(what[:100] or "hazard", parse_effect(effects))
    elif row and row.effects:
        source = source_of(play, row.name, when_used(row.effects), row)
    elif subject(play, names[0]).knows_attack(what):
        attack = Clause("attack", what, Amount(str(abs(ob))), minus=ob < 0)
        source = Source(what, Effect((Stage((attack,)),)))
    else:
        source = Source(what[:100], _critical_or_effect(play, what))
    if level is not None:
        source = source.at_level(level)
    play.title = f"{sentence(source.name)} on {list_briefly(names)}"
    play.outcome = apply_to_all(play, source, names)


def _critical_or_effect(play: Play, what: str) -> Effect:
    if text := next(filter(is_effect, (what, f"critical {what}")), ""):
        return parse_effect(text)
    poisons = [each.name for each in play.tables.lists.items.values() if each.kind in ("poison", "disease")]
    error = unknown(what, [*play.tables.attack_names(), *poisons], "attack table or poison")
    raise RulesError(f"{error} A hazard can also be a critical such as 'B heat', or be given its effects.")


def envenom(play: Play, attacker: str, attack: str, victim: str, key: str) -> str:
    """Apply the venom of an attack that has drawn blood. Returns how it went, or a blank if it has none."""
    venoms = play.state[play.rules.sheets, attacker].venom
    venom = next((each for word, each in venoms.items() if fold(word) in fold(attack)), "")
    if not (venom and subject(play, victim).alive):
        return ""
    row = play.tables.lists.item(venom)
    if not (row or is_effect(venom)):
        play.say("text", venom, "For the GM")
        return "venom, for the GM to judge"
    source = source_of(play, row.name if row else "venom", when_used(row.effects if row else venom), row)
    return f"{source.name}: {apply_to_all(play, source, [victim], f'{key} venom')}"
