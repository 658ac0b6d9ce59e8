"""The card that explains a command. Cards are stored, so the log never depends on today's rules."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from rmwidgets._core.facts import Facts
from rmwidgets._core.modifiers import Bonus

LineKind = Literal["sum", "roll", "text", "effect", "note", "ruling"]


class Line(Struct, frozen=True, omit_defaults=True):
    """One line of a card. A "text" is read aloud under its `label`; a "sum" lists its `terms`."""

    kind: LineKind
    text: str
    label: str = ""
    terms: Bonus = ()


class Card(Struct, frozen=True, omit_defaults=True):
    """`title` says who did what and `outcome` how it went; `facts` holds the numbers as data.

    A `secret` card is not for the players' eyes as it stands. Of one that is also `withheld`, they are told
    nothing at all.
    """

    title: str
    outcome: str = ""
    lines: tuple[Line, ...] = ()
    who: tuple[str, ...] = ()
    secret: bool = False
    facts: Facts = field(default_factory=Facts)
    withheld: bool = False

    @property
    def summary(self) -> str:
        return f"{self.title}: {self.outcome}" if self.outcome else self.title

    @property
    def rulings(self) -> list[str]:
        return [line.text for line in self.lines if line.kind == "ruling"]


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def list_briefly(names: Sequence[str]) -> str:
    """Short enough for a title."""
    return ", ".join(names) if len(names) <= 4 else f"{names[0]} and {len(names) - 1} others"
