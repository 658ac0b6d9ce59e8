"""A bonus is an ordered list of labelled terms, so that its arithmetic can be shown."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from rmwidgets._core.dice import nearest


class Modifier(Struct, frozen=True, omit_defaults=True):
    """One term of a bonus: add `value`, scale to `value` percent, or cap at `value`.

    `was` is the value that the rules gave, where the GM has overridden it.
    """

    label: str
    value: int
    op: Literal["add", "scale", "cap"] = "add"
    was: int | None = None

    def __str__(self) -> str:
        amount = {"add": f"{self.value:+}", "scale": f"×{self.value}%", "cap": f"at most {self.value}"}
        return f"{amount[self.op]} {self.label}"


Bonus = tuple[Modifier, ...]


def total(bonus: Iterable[Modifier]) -> int:
    """Fractions are carried, and only the final figure is rounded."""
    running: int | Fraction = 0
    for term in bonus:
        if term.op == "add":
            running += term.value
        elif term.op == "scale":
            running = running * Fraction(term.value, 100)
        else:
            running = min(running, term.value)
    return running if isinstance(running, int) else nearest(running)


def adding(*terms: tuple[str, int]) -> Bonus:
    """The terms that are not zero."""
    return tuple([Modifier(label, value) for label, value in terms if value])


def as_additions(bonus: Bonus) -> Bonus:
    """The same bonus with each cap and scale as the amount that it adds, so that the values sum."""
    return tuple(
        term if term.op == "add" else Modifier(term.label, total(bonus[: n + 1]) - total(bonus[:n]))
        for n, term in enumerate(bonus)
    )


def spelled_out(bonus: Bonus) -> str:
    """As in "OB 90 -40 parry +10 full = 60"."""
    first, *rest = bonus
    start = f"{first.label} {first.value}"
    return " ".join([start, *map(str, rest), "=", str(total(bonus))]) if rest else start
