"""Harm with no attacker, and the venom that comes with a blow."""

from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.clauses import Amount, Clause, Effect, Stage
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import fold, unknown
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._systems.shared.effects.applying import Source, apply_to_all
from rmwidgets._systems.shared.effects.subject import subject
from rmwidgets._systems.shared.gear.using import source_of, when_used
from rmwidgets._systems.shared.rolling import sentence
from rmwidgets._tables.parsing.clause_notation import is_effect, parse_effect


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
    source = source_named(play, what, names[0], ob, effects)
    if level is not None:
        source = source.at_level(level)
    play.title = f"{sentence(source.name)} on {list_briefly(names)}"
    # The players feel a fall or a dart for what it is, but only the symptoms of anything else.
    play.facts.hazard = what if [each.verb for each in source.effect.clauses] == ["attack"] else None
    play.outcome = apply_to_all(play, source, names)


def source_named(play: Play, what: str, victim: str, ob: int, effects: str) -> Source:
    row = play.tables.lists.item(what)
    if effects.strip():
        return Source(what[:100] or "hazard", parse_effect(effects))
    if row and row.effects:
        return source_of(play, row.name, when_used(row.effects), row)
    if subject(play, victim).knows_attack(what):
        attack = Clause("attack", what, Amount(str(abs(ob))), minus=ob < 0)
        return Source(what, Effect((Stage((attack,)),)))
    return Source(what[:100], _critical_or_effect(play, what))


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
