"""What a spell, a herb, a poison or a talent does: the typed form of the effect notation."""

import math
from typing import Literal, get_args

from msgspec import Struct

from rmwidgets._core.table_results import Effects

Unit = Literal["round", "minute", "hour", "day", "week"]
Hold = Literal["concentrating", "worn", "carried"]

ModifierVerb = Literal[
    "ob",
    "db",
    "rr",
    "actions",
    "maneuvers",
    "skill",
    "stat",
    "move",
    "pace",
    "armor type",
    "armor",
    "damage",
    "initiative",
    "light",
    "night vision",
]
LastingVerb = Literal[ModifierVerb, "condition", "immune"]
InstantVerb = Literal[
    "harm", "attack", "drain", "heal", "mend", "restore", "revive", "cure", "identify", "words"
]
Verb = Literal[LastingVerb, InstantVerb]
_LASTING = frozenset(get_args(LastingVerb))

SECONDS: dict[Unit, int] = {"minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}


class Amount(Struct, frozen=True, omit_defaults=True):
    """`base`, and a `step` for `every` so many levels or points of failure. Both are numbers or dice."""

    base: str = ""
    step: str = ""
    per: Literal["", "level", "failure"] = ""
    every: int = 1

    def steps(self, level: int, margin: int) -> int:
        """A part of a step counts as a whole one, and there is always at least one."""
        return max(1, math.ceil((level if self.per == "level" else margin) / self.every)) if self.per else 0

    @property
    def scale(self) -> str:
        """As in "/level" or "/10 failure"."""
        if not self.per:
            return ""
        plural = "s" * (self.per == "level")
        return f"/{self.per}" if self.every == 1 else f"/{self.every} {self.per}{plural}"

    def __str__(self) -> str:
        return " + ".join(filter(None, (self.base, self.step))) + self.scale


class Span(Struct, frozen=True, omit_defaults=True):
    """A length of time, a state that something lasts through, or whichever of the two ends first."""

    amount: Amount | None = None
    unit: Unit = "round"
    hold: Hold | None = None

    def __str__(self) -> str:
        words = []
        if amount := self.amount:
            count = " + ".join(filter(None, (amount.base, amount.step)))
            words.append(f"{count} {self.unit}{'s' * (count != '1')}{amount.scale}")
        return " ".join([*words, *[f"while {self.hold}"] * bool(self.hold)])


class Clause(Struct, frozen=True, omit_defaults=True):
    """One thing that an effect does.

    `what` is the verb's object, such as a skill, a condition or "front". An `amount` of None is all there is.
    A condition that harms is `minus`. The numbers of a `harm` are multiplied by its amount. With `each`, it
    happens again and again.
    """

    verb: Verb
    what: str = ""
    amount: Amount | None = None
    minus: bool = False
    harm: Effects | None = None
    each: Unit | None = None
    span: Span | None = None

    @property
    def hurts(self) -> bool:
        if self.verb == "pace":
            return self.amount is not None and self.amount.base.isdecimal() and int(self.amount.base) < 100
        return self.minus or self.verb in ("harm", "attack", "drain")

    @property
    def lasts(self) -> bool:
        """Whether it goes on for a time, as opposed to happening once."""
        return self.each is not None or self.verb in _LASTING


class Stage(Struct, frozen=True, omit_defaults=True):
    """Clauses that start together, `after` a delay.

    Of the stages with a `margin`, only those with the highest that the resistance roll failed by apply.
    One that is for the `resisted` applies only if that roll succeeded.
    """

    clauses: tuple[Clause, ...]
    margin: int = 0
    resisted: bool = False
    after: Span | None = None


class Effect(Struct, frozen=True, omit_defaults=True):
    """A whole effect. It can call for a roll to `resist` an attack of some `level`, and have an `onset`.

    `levels` limits the total level of its targets, and `only` their races.
    """

    stages: tuple[Stage, ...] = ()
    resist: str = ""
    level: int | None = None
    onset: Span | None = None
    levels: Amount | None = None
    only: tuple[str, ...] = ()

    @property
    def clauses(self) -> list[Clause]:
        return [clause for stage in self.stages for clause in stage.clauses]

    @property
    def automatic(self) -> bool:
        """Whether it does anything but tell the GM what to do."""
        return any(clause.verb != "words" for clause in self.clauses)

    @property
    def harmful(self) -> bool:
        """Whether it is meant for a foe: it is resisted, or all that it does at first is harm."""
        first = [each for each in self.stages[0].clauses if each.verb != "words"] if self.stages else []
        return bool(self.resist or (first and all(each.hurts for each in first)))

    def stages_for(self, margin: int | None) -> list[Stage]:
        """Those that apply after failing by a margin, or after resisting if it is None."""
        if margin is None:
            return [stage for stage in self.stages if stage.resisted]
        reached = max((stage.margin for stage in self.stages if stage.margin <= max(1, margin)), default=0)
        return [stage for stage in self.stages if not stage.resisted and stage.margin in (0, reached)]
