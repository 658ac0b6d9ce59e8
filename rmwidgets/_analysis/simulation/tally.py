"""The totals of many fights, and the assumptions behind them in words."""

from array import array
from collections.abc import Iterator

from rmwidgets._analysis.simulation.estimates import Estimate, mean, share
from rmwidgets._analysis.simulation.fight import DEAD, DOWN, DRAW, Ending
from rmwidgets._analysis.simulation.setup import MAX_ROUNDS, Setup
from rmwidgets._core import roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.tactics import Tactics
from rmwidgets._maps.layers import TRAPS
from rmwidgets._maps.scene import TOKENS


class Tally:
    """The endings of many fights, in arrays: three bytes a fight, and one more for each combatant."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.winners, self.rounds, self._fates = array("h"), array("B"), bytearray()

    def add(self, ending: Ending) -> None:
        self._fates += ending.fates
        self.rounds.append(ending.rounds)
        self.winners.append(ending.winner)

    def __len__(self) -> int:
        return len(self.winners)

    def fates(self, name: str) -> bytearray:
        names = self.setup.names
        return self._fates[names.index(name) :: len(names)][: len(self)]

    @property
    def party(self) -> list[str]:
        """The combatants whose deaths are counted: the players', or else the first side's."""
        members, names = self.setup.state.all(ROSTER), self.setup.names
        ours = [name for name in names if members[name].ours]
        return ours or [name for name in names if members[name].side == self.setup.sides[0]]

    def wins(self) -> dict[str, Estimate]:
        return {side: share(self.winners.count(n), len(self)) for n, side in enumerate(self.setup.sides)}

    def draws(self) -> Estimate:
        return share(self.winners.count(DRAW), len(self))

    def chance(self, name: str, *fates: int) -> Estimate:
        return share(sum(map(self.fates(name).count, fates)), len(self))

    def death(self) -> Estimate:
        """The chance of a death in the party. Being left down when the fight is lost counts as one."""
        members, sides = self.setup.state.all(ROSTER), self.setup.sides
        not_lost = {DRAW, *(sides.index(members[name].side) for name in self.party)}
        fights = zip(self.winners, zip(*map(self.fates, self.party), strict=True), strict=True)
        fatal = (DEAD in fates or (DOWN in fates and winner not in not_lost) for winner, fates in fights)
        return share(sum(fatal), len(self))

    def length(self) -> Estimate:
        return mean(self.rounds[: len(self)])


def tactics_in_words(setup: Setup) -> Iterator[str]:
    """A line for each side, or for each part of one that has tactics of its own."""
    members = setup.state.all(ROSTER)
    steadfast = "flee only if their morale breaks" if setup.state.switches.get("morale") else "never flee"
    for side in setup.sides:
        bands: dict[Tactics, list[str]] = {}
        for name in setup.names:
            if members[name].side == side:
                bands.setdefault(setup.tactics[name], []).append(name)
        for tactics, names in bands.items():
            words = [
                f"go for the {tactics.target} foe",
                setup.rules.auto_player.guarding(tactics),
                *["close in" if tactics.close else "stand their ground"] * bool(setup.state.all(TOKENS)),
                *["cast no spells"] * (not tactics.cast),
                f"flee under {tactics.flee:.0%} of their hits" if tactics.flee else steadfast,
            ]
            yield f"{side if len(bands) == 1 else ', '.join(names)}: {'; '.join(words)}"


def left_out(setup: Setup) -> Iterator[str]:
    """What the simulation does not model, a line for each."""
    state = setup.state
    absent = [name for name in roster.everyone_in(state) if name not in setup.tactics]
    if aside := [name for name in absent if state[ROSTER, name].stance]:
        yield f"the dormant and the neutral ({list_briefly(aside)})"
    if state.all(TRAPS):
        yield "traps"
    if groups := dict.fromkeys(state[ROSTER, name].group for name in absent if name not in aside):
        yield f"the reserves ({', '.join(groups)}); reserves=3 brings them in at round 3"
    if unplaced := [name for name in setup.names if name not in state.all(TOKENS)]:
        who = "everyone" if len(unplaced) == len(setup.names) else ", ".join(unplaced)
        yield f"distance, flanks and cover for {who}, with no place on a map"
    morale = "" if state.switches.get("morale") else " surrender,"
    yield f"alertness rolls, healing,{morale} blows at the fallen or the fleeing, and any doubtful effect"
    yield from setup.rules.auto_player.left_out
    yield f"bleeding once the fight is over, and rounds after the {MAX_ROUNDS}th"
