"""Applying an effect: who is touched, the resistance roll, what happens now and what is left to run."""

import dataclasses
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.clauses import SECONDS, Amount, Clause, Effect, Span, Stage, Unit
from rmwidgets._core.dice import MAX_DICE, formula
from rmwidgets._core.errors import RulesError
from rmwidgets._core.lists import singulars, unnumbered
from rmwidgets._core.names import fold
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Effects
from rmwidgets._systems.shared import clock
from rmwidgets._systems.shared.effects.curing import cure, identify
from rmwidgets._systems.shared.effects.ongoing import Ongoing, Step
from rmwidgets._systems.shared.effects.subject import Subject, subject
from rmwidgets._systems.shared.rolling import throw
from rmwidgets._systems.shared.unseen import discreetly
from rmwidgets._tables.parsing.clause_notation import write_clause
from rmwidgets._tables.parsing.effect_notation import combine

_AILMENTS = ("poison", "disease", "fear")


@dataclass(frozen=True)
class Source:
    """An effect, with its name and who it is `by`. `span` is for the clauses that have no duration.

    A built-in item's amounts are Rolemaster's hits, of which RuneQuest counts several to a point.
    """

    name: str
    effect: Effect
    kind: str = ""
    level: int = 1
    by: str = ""
    span: Span | None = None
    hits_per_point: int = 1
    unidentified: bool = False

    def at_level(self, level: int) -> "Source":
        return dataclasses.replace(self, level=level, effect=replace(self.effect, level=level))

    @property
    def attack_level(self) -> int:
        """A poison has a level of its own."""
        return self.level if self.effect.level is None else self.effect.level

    @property
    def ailment(self) -> str:
        return self.effect.resist if self.effect.resist in _AILMENTS else ""


def apply_to_all(play: Play, source: Source, names: Sequence[str], key: str = "effect") -> str:
    """Apply an effect to each of them. Returns how it went, for the card."""
    said = {}
    for n, (name, exempt) in enumerate(exemptions(play, source, names).items()):
        # The first target's keys leave out its name, so that an amended target meets the same dice.
        with discreetly(play, source.by, name):
            said[name] = exempt or apply(play, source, name, f"{key} {name}" if n else key)
    if len(set(said.values())) == 1:
        return next(iter(said.values()))
    return "; ".join(f"{name}: {words}" for name, words in said.items())


def exemptions(play: Play, source: Source, names: Sequence[str]) -> dict[str, str]:
    """For each target, why the effect passes it by, or blank if it does not."""
    effect, why = source.effect, {}
    levels = math.inf
    if effect.levels:
        levels = roll_amount(play, effect.levels, "levels", f"{source.name}, levels", source.level)
    for name in names:
        target = subject(play, name)
        if effect.only and not _is_any(play, name, effect.only):
            why[name] = "untouched"
        elif (
            target.is_immune(unnumbered(source.name))
            or target.is_immune(source.ailment)
            or _ignores_all(target, effect)
        ):
            why[name] = "immune"
        elif max(1, target.level) > levels:
            why[name] = "too strong for it"
        else:
            why[name], levels = "", levels - max(1, target.level)
    return why


def _is_any(play: Play, name: str, races: Sequence[str]) -> bool:
    own = play.state[play.rules.sheets, name].race
    words = {fold(word) for word in (own, *own.replace(",", " ").split())}
    words |= {"human"} if words & {"man", "men"} else set()
    return any(not words.isdisjoint(singulars(race)) for race in races)


def _ignores_all(target: Subject, effect: Effect) -> bool:
    clauses = effect.clauses
    return bool(clauses) and all(each.verb == "condition" and target.is_immune(each.what) for each in clauses)


def apply(play: Play, source: Source, name: str, key: str) -> str:
    """Apply an effect to one target, who first resists it if it calls for that."""
    effect = source.effect
    margin = subject(play, name).resist(effect.resist, source.attack_level, key) if effect.resist else 0
    return take_effect(play, source, name, key, margin)


def take_effect(play: Play, source: Source, name: str, key: str, margin: int | None) -> str:
    """Apply the stages that go with a margin of failure, or with None, those for one who has resisted."""
    effect, target = _for_its_duration(source), subject(play, name)
    begun = Ongoing(
        source.name,
        (),
        kind=source.ailment or source.kind,
        level=source.attack_level,
        margin=margin or 0,
        by=source.by,
        known=None if source.unidentified else play.known_to_players,
        hits_per_point=source.hits_per_point,
    )
    stages, steps, done = effect.stages_for(margin), list[Step](), []
    onset = _rounds(play, effect.onset, begun, f"{key} onset", "onset") if stages else 0
    for stage in stages:
        at = f"{key} {effect.stages.index(stage)}"
        start = (onset or 0) + (_rounds(play, stage.after, begun, f"{at} delay", "delay") or 0)
        done += [
            happen(target, begun, clause, f"{at}.{n}")
            for n, clause in enumerate(_wounds_joined(stage))
            if not (start or clause.lasts)
        ]
        steps += _steps(target, begun, stage, start, source.span, at)
    if steps and (target.alive or any(step.condition for step in steps)):
        done.append(_leave(target, replace(begun, steps=tuple(steps))))
    verdict = ["resists"] if margin is None else [f"fails to resist by {margin}"] * bool(margin)
    return ", ".join(filter(None, (*verdict, *done))) or "no effect"


def _for_its_duration(source: Source) -> Effect:
    """With a duration, a bare penalty is no wound. If nothing else lasts, so long is a bare stun."""
    effect, span = source.effect, source.span
    if span is None:
        return effect

    def timed(clause: Clause, stage: Stage) -> Clause:
        harm = clause.harm
        if not harm or clause.amount or clause.each or any(c.harm and c.harm.wound for c in stage.clauses):
            return clause
        if harm.penalty and harm == Effects(penalty=harm.penalty):
            return Clause("actions", amount=Amount(str(abs(harm.penalty))), minus=True)
        if harm == Effects(stun=1) and span.unit == "round" and not any(c.lasts for c in effect.clauses):
            return replace(clause, amount=span.amount)
        return clause

    stages = (replace(each, clauses=tuple(timed(c, each) for c in each.clauses)) for each in effect.stages)
    return replace(effect, stages=tuple(stages))


def _wounds_joined(stage: Stage) -> list[Clause]:
    """In "penalty -20, bone wound" the second clause says what kind of wound the first is."""
    fixed = [each for each in stage.clauses if each.harm and not (each.amount or each.each)]
    try:
        for each in fixed[1:]:
            assert fixed[0].harm and each.harm
            fixed[0] = replace(fixed[0], harm=combine(fixed[0].harm, each.harm))
    except RulesError:
        return list(stage.clauses)
    return [*fixed[:1], *(each for each in stage.clauses if not each.harm or each.amount or each.each)]


def _steps(
    target: Subject, effect: Ongoing, stage: Stage, start: int, usual: Span | None, key: str
) -> Iterator[Step]:
    """What a stage leaves to run. Modifiers and durations are settled now, and other dice when they come."""
    play, lengths = target.play, dict[Span | None, int | None]()
    for n, clause in enumerate(_wounds_joined(stage)):
        if not clause.lasts:
            yield from [Step(write_clause(clause), start)] * bool(start)
            continue
        if clause.verb == "condition" and target.is_immune(clause.what):
            play.say("note", f"Ignored: {target.name} cannot be {clause.what}.")
            continue
        span = clause.span or usual
        if span not in lengths:
            lengths[span] = _rounds(play, span, effect, f"{key}.{n} duration", "duration")
        if clause.amount and not clause.each:
            value = roll_amount(play, clause.amount, f"{key}.{n}", effect.name, effect.level, effect.margin)
            clause = replace(clause, amount=Amount(str(max(0, value))))
        # A duration counts this round, unless most of it is gone. Haste is then too late for this round.
        late = int(target.late and not (start or clause.each))
        length = lengths[span]
        yield Step(
            write_clause(replace(clause, span=None)),
            start + late * (clause.what == "hasted"),
            None if length is None else start + length + late,
            sustained=bool(span and span.hold == "concentrating" and effect.by),
        )


def _leave(target: Subject, effect: Ongoing) -> str:
    """It takes the place of any of the same name, but a milder dose of a poison does not replace a worse."""
    earlier = [each for each in target.effects if fold(each.name) == fold(effect.name) and not each.inherent]
    if earlier and effect.kind in _AILMENTS and earlier[0].margin >= effect.margin:
        return "no worse than before"
    told = in_words(target.play.rules.campaign.round_seconds, effect)
    target.play.say("effect", f"{target.name}, {effect.name}: {told}")
    target.effects = (*(each for each in target.effects if each not in earlier), effect)
    return told


def in_words(round_seconds: int, effect: Ongoing) -> str:
    """What an effect has still to do, as in "ob +5, rr +5 for 10 minutes"."""
    by_time: dict[tuple[int, int | None, bool], list[str]] = {}
    for step in effect.steps:
        start = max(step.start, effect.age)
        timing = (start - effect.age, None if step.end is None else step.end - start, step.sustained)
        by_time.setdefault(timing, []).append(step.text)
    by_wait: dict[int, list[str]] = {}
    for (wait, rounds, sustained), texts in by_time.items():
        lasting = f" for {clock.rounds_in_words(rounds, round_seconds)}" if rounds else ""
        by_wait.setdefault(wait, []).append(", ".join(texts) + lasting + " while concentrating" * sustained)
    return "; ".join(
        f"in {clock.rounds_in_words(wait, round_seconds)}: " * bool(wait) + "; ".join(texts)
        for wait, texts in by_wait.items()
    )


def happen(target: Subject, effect: Ongoing, clause: Clause, key: str, times: int = 1) -> str:
    """Carry out a clause that does not last, so many `times` over. Returns it with its dice rolled."""
    play = target.play
    if clause.verb == "words":
        play.say("text", clause.what, "For the GM")
        return "for the GM to judge"
    if clause.verb == "cure":
        return cure(target, clause.what)
    if clause.verb == "identify":
        return identify(target)
    amount = amount_of(play, effect, clause, key, times)
    before = target.hits_taken
    target.undergo(clause, amount, key, effect)
    if clause.verb == "attack" and target.knows_attack(clause.what):
        return plural(target.hits_taken - before, "hit")
    if clause.harm and clause.harm.stun and target.is_immune("stun") and target.hits_taken == before:
        return ""
    rolled = Amount(str(amount)) if amount is not None and (clause.amount or amount != 1) else None
    return write_clause(replace(clause, amount=rolled, each=None))


def amount_of(play: Play, effect: Ongoing, clause: Clause, key: str, times: int = 1) -> int | None:
    """A clause's number. The dice of what happens at once are thrown by whoever brings it about."""
    amount: int | None = times if clause.harm else None
    if clause.amount:
        who = effect.by if not effect.age and effect.by in play.state.all(play.rules.sheets) else ""
        amount = roll_amount(play, clause.amount, key, effect.name, effect.level, effect.margin, who, times)
        amount = max(0, amount)
    in_hits = clause.what == "hits" or (clause.harm and clause.harm.hits and clause.amount)
    if amount and in_hits and effect.hits_per_point > 1:
        points = math.ceil(amount / effect.hits_per_point)
        play.say(
            "note", f"{amount} in Rolemaster's hits is {points} here, at {effect.hits_per_point} to a point."
        )
        return points
    return amount


def roll_amount(
    play: Play,
    amount: Amount,
    key: str,
    label: str,
    level: int,
    margin: int = 0,
    who: str = "",
    times: int = 1,
) -> int:
    """Dice are thrown once for each step. Past `MAX_DICE`, one throw is multiplied instead."""
    number = 0
    for part, written, count in (("", amount.base, 1), (" step", amount.step, amount.steps(level, margin))):
        parsed, count = formula(written or "0"), count * times
        if not parsed.dice:
            number += parsed.constant * count
        elif (
            count * max(dice.count for _, dice in parsed.dice) > MAX_DICE
            or abs(parsed.constant * count) > 9999
        ):
            number += count * throw(play, key + part, written, f"{label} (× {count})", who, quiet=True)
        else:
            terms = [f"{sign * dice.count * count:+}d{dice.sides}" for sign, dice in parsed.dice]
            terms += [f"{parsed.constant * count:+}"] * bool(parsed.constant)
            number += throw(play, key + part, "".join(terms).removeprefix("+"), label, who, quiet=True)
    if amount.per:
        basis = f"level {level}" if amount.per == "level" else f"failing by {margin}"
        play.say("roll", f"{amount} at {basis} = {number}", label)
    return number


def rounds_in(unit: Unit, round_seconds: int) -> int:
    return 1 if unit == "round" else SECONDS[unit] // round_seconds


def _rounds(play: Play, span: Span | None, effect: Ongoing, key: str, what: str) -> int | None:
    if span is None or span.amount is None:
        return None
    count = roll_amount(play, span.amount, key, f"{effect.name}, {what}", effect.level, effect.margin)
    return max(1, count * rounds_in(span.unit, play.rules.campaign.round_seconds))
