"""The effects that are on a combatant, and the flags and modifiers that they come to."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from rmwidgets._core.clauses import Clause, Verb
from rmwidgets._core.modifiers import Bonus, Modifier
from rmwidgets._core.names import fold
from rmwidgets._core.state import Part
from rmwidgets._tables.conditions import Condition, condition_named, conditions, immunity_named
from rmwidgets._tables.parsing.clause_notation import parse_clause, parse_effect

Family = Literal["rolemaster", "runequest"]


class Step(Struct, frozen=True, omit_defaults=True):
    """One clause in the notation, and when it starts and ends, in rounds since its effect began.

    One that is `sustained` also ends when the caster stops concentrating.
    """

    text: str
    start: int = 0
    end: int | None = None
    sustained: bool = False

    @property
    def clause(self) -> Clause:
        return parse_clause(self.text)

    @property
    def condition(self) -> Condition | None:
        return condition_named(self.clause.what) if self.clause.verb == "condition" else None


class Ongoing(Struct, frozen=True, omit_defaults=True):
    """An effect that has lasted `age` rounds. Its `kind` is what cures it, such as "spell" or "poison".

    It is `known` to the players or not. With None, they know only what is plain to see. One that is
    `inherent` comes from a talent or a thing, and stays as long as that does.
    """

    name: str
    steps: tuple[Step, ...]
    kind: str = ""
    age: int = 0
    level: int = 1
    margin: int = 0
    by: str = ""
    known: bool | None = None
    inherent: bool = False
    hits_per_point: int = 1

    @property
    def active(self) -> list[Step]:
        return [step for step in self.steps if step.start <= self.age]

    @property
    def rounds_left(self) -> int | None:
        ends = [step.end if step.clause.lasts else step.start for step in self.steps]
        return None if None in ends else max(end or 0 for end in ends) - self.age


ONGOING = Part("ongoing", tuple[Ongoing, ...], (), travels=True)
VEILED = Part("veiled", bool, False)
"""Who is hidden only because they are invisible."""


class Influences(NamedTuple):
    """What a combatant's effects come to. The rules ask this, and never for an effect by its name."""

    flags: frozenset[str] = frozenset()
    immune: tuple[str, ...] = ()
    modifiers: dict[tuple[Verb, str], Bonus] = {}

    def why(self, flag: str) -> str:
        """The condition that gives a flag, as in "is afraid", or a blank if none does."""
        if fold(flag) not in self.flags:
            return ""
        having = (each for each in conditions().values() if fold(each.name) in self.flags)
        return f"is {next(each.name for each in having if fold(flag) in each.flags)}"

    def to(self, verb: Verb, *only: str) -> Bonus:
        """The modifiers to something in general, and those that hold only in the cases named."""
        if not self.modifiers:
            return ()
        cases = dict.fromkeys(("", *map(fold, only)))
        return tuple(each for case in cases for each in self.modifiers.get((verb, case), ()))


def rounds_under(effects: tuple[Ongoing, ...], flag: str) -> int | None:
    """How long a flag that it has will last. None is until it is ended."""
    steps = [(step, each.age) for each in effects for step in each.active]
    left = [
        step.end and step.end - age for step, age in steps if step.condition and flag in step.condition.flags
    ]
    return None if None in left else max(filter(None, left))


@lru_cache(maxsize=1024)
def influences(effects: tuple[Ongoing, ...], family: Family) -> Influences:
    """Like effects do not stack: of those on the same thing, the best bonus and the worst penalty count."""
    flags: set[str] = set()
    immune: list[str] = []
    alike: dict[tuple[Verb, str], list[Modifier]] = {}
    for effect in effects:
        for clause in _clauses(effect, family):
            if clause.verb == "condition" and (condition := condition_named(clause.what)):
                flags |= {fold(condition.name), *condition.flags}
            elif clause.verb == "immune":
                immune.append(immunity_named(clause.what))
            elif clause.lasts and clause.amount and not clause.each:
                value = int(clause.amount.base) * (-1 if clause.minus else 1)
                modifier = Modifier(effect.name, value, "scale" if clause.verb == "pace" else "add")
                alike.setdefault((clause.verb, fold(clause.what)), []).append(modifier)
    return Influences(frozenset(flags), tuple(immune), {key: _extremes(all_) for key, all_ in alike.items()})


def _clauses(effect: Ongoing, family: Family) -> Iterator[Clause]:
    for step in effect.active:
        yield step.clause
        if step.condition:
            yield from parse_effect(step.condition.modifiers[family]).clauses


def _extremes(modifiers: list[Modifier]) -> Bonus:
    neutral = 100 if modifiers[0].op == "scale" else 0
    best, worst = max(modifiers, key=lambda each: each.value), min(modifiers, key=lambda each: each.value)
    return (best,) * (best.value > neutral) + (worst,) * (worst.value < neutral)
