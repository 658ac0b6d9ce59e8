"""What passing time does to effects: they set in, come again and run out."""

from collections.abc import Iterator

from msgspec.structs import replace

from rmwidgets._core.clauses import Clause
from rmwidgets._core.roster import ROSTER, present
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Effects
from rmwidgets._systems.shared.effects.applying import amount_of, happen, rounds_in
from rmwidgets._systems.shared.effects.curing import stop_concentrating
from rmwidgets._systems.shared.effects.ongoing import ONGOING, Ongoing, Step
from rmwidgets._systems.shared.effects.subject import Subject, subject

_EXACT_TIMES = 60
"""Harm that comes again is dealt one time after another for so long, and then in bulk."""
_HURT, _HEAL = Clause("harm", harm=Effects(hits=1)), Clause("heal", "hits")


def _is_timed(step: Step, age: int) -> bool:
    return step.start > age or step.end is not None or step.clause.each is not None


def any_timed(state: State) -> bool:
    return any(_is_timed(s, e.age) for each in state.all(ONGOING).values() for e in each for s in e.steps)


def quiet_rounds(state: State, round_seconds: int) -> Iterator[int]:
    """For each step, the rounds until it next starts, ends or does harm. Healing can be done in bulk."""
    for effect in (each for name in present(state) for each in state[ONGOING, name]):
        for step in effect.steps:
            yield from (at - effect.age for at in (step.start, step.end or 0) if at > effect.age)
            if step.clause.each and step.clause.hurts:
                period = rounds_in(step.clause.each, round_seconds)
                if 0 <= effect.age - step.start < _EXACT_TIMES * period:
                    yield period - (effect.age - step.start) % period


def perils(state: State, name: str) -> Iterator[str]:
    """The effects that may yet kill it, in words. A herb's few hits afterwards are not among them."""
    for effect in state[ONGOING, name]:
        harms = [step.clause for step in effect.steps if step.clause.verb in ("harm", "attack")]
        if effect.inherent:
            # A curse that bites once a day has no end to wait for.
            harms = [each for each in harms if each.each not in ("day", "week")]
        deadly = any(each.each or not each.harm or _may_kill(each.harm) for each in harms)
        if harms and (deadly or effect.kind in ("poison", "disease")):
            yield f"{name} has yet to suffer from {effect.name}"


def _may_kill(harm: Effects) -> bool:
    return bool(harm.bleed or harm.critical) or harm.dies_in is not None


def changes(before: tuple[Ongoing, ...], after: tuple[Ongoing, ...]) -> Iterator[str]:
    """Which effects have ended or set in, in words."""
    now = {each.name: each for each in after}
    for effect in before:
        if effect.name not in now:
            yield f"{effect.name} ends"
        elif begun := [step.text for step in now[effect.name].active if step not in effect.active]:
            yield f"{effect.name} sets in ({', '.join(begun)})"


def pass_rounds(play: Play, rounds: int, key: str) -> None:
    """Let rounds pass for everyone's effects, in stretches within which no step starts or ends."""
    if not play.state.all(ONGOING):
        return
    for name in present(play.state):
        if not play.state[ONGOING, name]:
            continue
        target, left = subject(play, name), rounds
        while left and any(_is_timed(step, each.age) for each in target.effects for step in each.steps):
            edges = (at - e.age for e in target.effects for s in e.steps for at in (s.start, s.end or 0))
            stretch = min([left, *(edge for edge in edges if edge > 0)])
            _pass(target, stretch, f"{key} {name} {rounds - left}")
            left -= stretch
    effects = [effect for each in play.state.all(ONGOING).values() for effect in each]
    for caster in dict.fromkeys(each.by for each in effects if any(step.sustained for step in each.steps)):
        if rounds > 1 or caster not in play.state.all(ROSTER) or not subject(play, caster).can_concentrate:
            stop_concentrating(play, caster)


def _pass(target: Subject, rounds: int, key: str) -> None:
    play, before = target.play, target.effects
    seconds = play.rules.campaign.round_seconds
    target.effects = tuple(filter(None, (_aged(each, rounds) for each in before)))
    for news in changes(before, target.effects):
        _tell(target, news)
    hits = 0
    for effect in before:
        older = replace(effect, age=effect.age + rounds)
        for n, step in enumerate(effect.steps):
            clause, at = step.clause, f"{key} {effect.name} {n}"
            if not (times := _times(step, effect.age, older.age, seconds)) or not target.alive:
                continue
            if clause.each and replace(clause, amount=None, each=None) == _HEAL:
                if target.hits_taken + hits > 0:
                    amount = amount_of(play, older, clause, at, times)
                    hits -= target.hits_taken + hits if amount is None else amount
            elif clause.each and clause.harm and clause.harm == Effects(hits=clause.harm.hits):
                hits += clause.harm.hits * (amount_of(play, older, clause, at, times) or 0)
                _tell(target, f"{effect.name} does its harm")
            else:
                _tell(target, f"{effect.name} takes effect")
                happen(target, older, clause, at, times)
    # Harm and healing that run side by side are netted, so that a long stretch kills nobody by its order.
    if hits and target.alive:
        target.undergo(_HURT if hits > 0 else _HEAL, abs(hits), key, Ongoing("", (), kind="poison"))


def _tell(target: Subject, news: str) -> None:
    target.play.say("effect", f"{target.play.name(target.name)}: {news}")


def _times(step: Step, age: int, later: int, round_seconds: int) -> int:
    """How often a step happens between two ages of its effect."""
    if step.clause.each:
        period = rounds_in(step.clause.each, round_seconds)
        return max(0, later - step.start) // period - max(0, age - step.start) // period
    return int(not step.clause.lasts and age < step.start <= later)


def _aged(effect: Ongoing, rounds: int) -> Ongoing | None:
    if not any(_is_timed(step, effect.age) for step in effect.steps):
        return effect
    age = effect.age + rounds
    steps = tuple(
        step
        for step in effect.steps
        if step.start > age or (step.clause.lasts and (step.end is None or step.end > age))
    )
    return replace(effect, age=age, steps=steps) if steps else None
