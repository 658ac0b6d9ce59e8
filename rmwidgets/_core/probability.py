"""The exact chances of dice. Nothing is sampled, and an open-ended roll is not cut short."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache

from rmwidgets._core.dice import HIGH_OPEN, Dice, Formula, Roll
from rmwidgets._core.errors import RulesError

FACES = range(1, 101)
MAX_SUM = 1000

_AGAIN = tuple(face for face in FACES if HIGH_OPEN.wants_another((face, face)))
_VANISHING = 20_000
"""The chance of a sum this high is under 1e-265, and is taken for none."""


def _at_least(more: int) -> float:
    """The chance that the throws after the first add up to this much."""
    return 1.0 if more <= 1 else 0.0 if more > _VANISHING else _tail(more)


@cache
def _tail(more: int) -> float:
    stopping = max(0, _AGAIN[0] - more)
    return (stopping + sum([_at_least(more - face) for face in _AGAIN])) / 100


@lru_cache(maxsize=32)
def _directions(dice: Dice) -> tuple[int, ...]:
    """For each face, 1 if further throws are added, -1 if they are taken away, and 0 if there are none."""
    return tuple(Roll((face, 1)).total - face if dice.wants_another((face,)) else 0 for face in FACES)


def spread(
    dice: Dice, tops: Sequence[int], *, plus: int = 0, apart: Container[int] = ()
) -> dict[tuple[int, int], float]:
    """The chance that a d100 `plus` a bonus falls on each row of a table, by (natural, total).

    `tops` are the rows' highest totals, rising, and each stands for its row. A last row takes all that is
    higher, which is how an endless roll has finitely many results. The natural is 0 unless it is `apart`.
    """
    totals = (*tops, tops[-1] + 1 if tops else 0)
    chances: dict[tuple[int, int], float] = defaultdict(float)
    for face, direction in enumerate(_directions(dice), 1):
        natural = face if face in apart else 0
        if not direction:
            chances[natural, totals[bisect_left(tops, face + plus)]] += 0.01
            continue
        for row, chance in _onward(face + plus, direction, tops):
            chances[natural, totals[row]] += chance / 100
    return {result: chance for result, chance in chances.items() if chance}


def _onward(start: int, direction: int, tops: Sequence[int]) -> Iterator[tuple[int, float]]:
    """Walk the rows away from `start`. Each keeps what reaches it and does not get past it."""
    row, reaching = bisect_left(tops, start), 1.0
    while row != (len(tops) if direction > 0 else 0):
        passing = _at_least(tops[row] + 1 - start if direction > 0 else start - tops[row - 1])
        yield row, reaching - passing
        row, reaching = row + direction, passing
    yield row, reaching


def tops_of(rows: Sequence[object], first: int) -> list[int]:
    """For `spread`, from what a table gives for each total from the `first`."""
    return [first + n for n in range(len(rows) - 1) if rows[n] is not rows[n + 1]]


def sums(formula: Formula) -> dict[int, float]:
    """The chance of each sum of ordinary dice."""
    if any(dice.high or dice.low for _, dice in formula.dice):
        raise RulesError("Open-ended dice have no highest sum to work out the odds up to.")
    if sum(dice.count * dice.sides for _, dice in formula.dice) > MAX_SUM:
        raise RulesError(f"Odds are worked out for dice that add up to {MAX_SUM:,} at most.")
    chances = {formula.constant: 1.0}
    for sign, dice in formula.dice:
        for _ in range(dice.count):
            before, chances = chances, defaultdict(float)
            for so_far, chance in before.items():
                for face in range(1, dice.sides + 1):
                    chances[so_far + sign * face] += chance / dice.sides
    return dict(chances)
