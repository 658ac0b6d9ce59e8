"""The totals of many fights."""

from array import array
from collections import Counter

from rmwidgets._analysis.simulation.estimates import Estimate, Z, mean, share
from rmwidgets._analysis.simulation.fight import DEAD, DOWN, DRAW, Ending
from rmwidgets._analysis.simulation.setup import Setup


class Tally:
    """The endings of many fights, in arrays: three bytes a fight, and one more for each combatant.

    `z` sets how wide its intervals are.
    """

    def __init__(self, setup: Setup, z: float = Z) -> None:
        self.setup, self._z = setup, z
        self.winners, self.rounds, self._fates = array("h"), array("B"), bytearray()
        self.won: Counter[int] = Counter()
        self.falls: Counter[tuple[str, str, str]] = Counter()
        self.spent: Counter[tuple[str, str]] = Counter()
        self.losses: Counter[str] = Counter()
        """How often each of the party is dead, or is left down on a lost field."""
        self.deaths = 0

    def add(self, ending: Ending) -> None:
        lost = ending.winner != DRAW and ending.winner not in self.setup.party_sides
        fates = dict(zip(self.setup.names, ending.fates, strict=True))
        gone = [name for name in self.setup.party if fates[name] == DEAD or (lost and fates[name] == DOWN)]
        self._fates += ending.fates
        self.rounds.append(ending.rounds)
        self.falls.update(ending.falls)
        self.spent.update({(name, what): count for name, what, count in ending.spent})
        self.losses.update(gone)
        self.deaths += bool(gone)
        self.won[ending.winner] += 1
        self.winners.append(ending.winner)

    def __len__(self) -> int:
        return len(self.winners)

    def fates(self, name: str) -> bytearray:
        names = self.setup.names
        return self._fates[names.index(name) :: len(names)][: len(self)]

    def share(self, count: int) -> Estimate:
        return share(min(count, len(self)), len(self), self._z)

    def wins(self) -> dict[str, Estimate]:
        return {side: self.share(self.won[n]) for n, side in enumerate(self.setup.sides)}

    def party_wins(self) -> Estimate:
        return self.share(sum(self.won[side] for side in self.setup.party_sides))

    def draws(self) -> Estimate:
        return self.share(self.won[DRAW])

    def chance(self, name: str, *fates: int) -> Estimate:
        return self.share(sum(map(self.fates(name).count, fates)))

    def death(self) -> Estimate:
        """The chance of a death in the party. Being left down when the fight is lost counts as one."""
        return self.share(self.deaths)

    def length(self) -> Estimate:
        """Of the fights that were fought."""
        return mean([each for each in self.rounds[: len(self)] if each] or [0])
