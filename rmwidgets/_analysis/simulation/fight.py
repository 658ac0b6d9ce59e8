"""One fight, played to its end by tactics."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from rmwidgets._analysis.simulation.setup import MAX_ROUNDS, Setup, unpack
from rmwidgets._analysis.simulation.silent_play import SilentPlay
from rmwidgets._core import requests, roster
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._maps import bodies, scene

FATES = ("standing", "fled", "down", "dead")
STANDING, FLED, DOWN, DEAD = range(4)
DRAW = -1


class Ending(NamedTuple):
    """How a fight ended. `winner` indexes the setup's sides, and `fates` has a byte for each of its names."""

    winner: int
    rounds: int
    fates: bytes


class Fight:
    """One fight. Its dice depend only on the seed and its number, so any worker gets the same result."""

    def __init__(self, setup: Setup, seed: str, number: int) -> None:
        self.setup = setup
        self.auto_player = setup.rules.auto_player
        dice = Random(f"{seed}:{number}")
        self.play = SilentPlay(setup.rules, setup.state, setup.tables._library, dice)
        self.state = self.play.state
        self.rounds = 0

    def requests(self) -> Iterator[Request]:
        """What a GM would ask for, each to be played before the next is taken.

        A round is always played out, since blows may be simultaneous.
        """
        state, tables, tactics = self.state, self.play.tables, self.setup.tactics
        suggest, instead = self.setup.rules.suggest, self.auto_player.instead
        waiting = dict(self.setup.arrivals)
        while self.rounds < MAX_ROUNDS:
            for group in [each for each, arrival in waiting.items() if arrival <= scene.scene(state).round]:
                del waiting[group]
                yield requests.reinforce(group)
            standing = self._standing()
            if len(self._sides(standing)) < 2:
                return
            fleeing = [name for name, (left, full) in standing.items() if left < tactics[name].flee * full]
            if fleeing:
                yield requests.remove(tuple(fleeing))
                continue
            yield from self._orders(standing)
            self.rounds += 1
            while (request := instead(state, tables, suggest(state, tables), tactics)).do != "end_round":
                yield request
            yield request

    def _standing(self) -> dict[str, tuple[int, int]]:
        """The hits left and the full hits of each combatant that can still fight."""
        hits_left, state = self.auto_player.hits_left, self.state
        return {name: hits for name in roster.in_play(state) if (hits := hits_left(state, name))}

    def _sides(self, standing: dict[str, tuple[int, int]]) -> set[str]:
        members = self.state.all(ROSTER)
        return {members[name].side for name in standing}

    def _orders(self, standing: dict[str, tuple[int, int]]) -> Iterator[Request]:
        for name in standing:
            target, tactics = self._target(name, standing), self.setup.tactics[name]
            if orders := self.auto_player.orders(self.state, self.play.tables, name, target, tactics):
                yield orders

    def _target(self, name: str, standing: dict[str, tuple[int, int]]) -> str:
        """Whom to attack. A combatant stays with an adjacent foe, and never leaves one for another."""
        state, members = self.state, self.state.all(ROSTER)
        ordered = self.auto_player.target(state, name)
        opposed = ordered in standing and members[ordered].side != members[name].side
        if opposed and (bodies.hexes_between(state, name, ordered) or 0) <= 1:
            return ordered
        foes = [foe for foe in bodies.foes(state, name) if foe in standing]
        at_hand = [foe for foe in foes if (bodies.hexes_between(state, name, foe) or 0) <= 1] or foes
        match self.setup.tactics[name].target:
            case "weakest":
                return min(at_hand, key=lambda foe: standing[foe][0], default="")
            case "strongest":
                return max(at_hand, key=lambda foe: standing[foe][0], default="")
        return next(iter(foes), "")

    def ending(self) -> Ending:
        for request in self.requests():
            self.play.do(request)
        left = self._sides(self._standing())
        winner = self.setup.sides.index(left.pop()) if len(left) == 1 else DRAW
        return Ending(winner, self.rounds, bytes(map(self._fate, self.setup.names)))

    def _fate(self, name: str) -> int:
        """How a combatant ended. A mortal wound counts as a death."""
        if name not in self.state.all(ROSTER) or self.state[ROSTER, name].stance:
            return FLED
        numbers = self.setup.rules.numbers(self.state, name)
        if not numbers["alive"] or numbers.get("dies_in") is not None:
            return DEAD
        return STANDING if numbers["conscious"] else DOWN


def play_batch(message: bytes, seed: str, numbers: range) -> list[Ending]:
    """Play the fights with these numbers from a packed setup. This is what a worker runs."""
    setup = unpack(message)
    return [Fight(setup, seed, number).ending() for number in numbers]
