"""One fight, played to its end by tactics; and a run of them, with the party's wounds carried over."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rmwidgets._analysis.simulation import aid
from rmwidgets._analysis.simulation.aid import Hits
from rmwidgets._analysis.simulation.setup import MAX_ROUNDS, Setup, unpack
from rmwidgets._analysis.simulation.silent_play import SilentPlay
from rmwidgets._core import requests, roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._maps import bodies, scene
from rmwidgets._systems.shared.equipping import gear_of
from rmwidgets._systems.shared.exploring import morale

FATES = ("standing", "fled", "down", "dead")
STANDING, FLED, DOWN, DEAD = range(4)
DRAW = -1
_UNKNOWN, _EARLIER = ("", "wounds"), ("", "an earlier fight")
_ACTORS = {"attack": "attacker", "cast": "caster", "prepare": "caster", "move": "name"}


class Ending(NamedTuple):
    """How a fight ended. `winner` indexes the setup's sides, and `fates` has a byte for each of its names.

    Of the party, `falls` has who fell, to whom and to what; and `spent` who spent what, and how much.
    """

    winner: int
    rounds: int
    fates: bytes
    falls: Sequence[tuple[str, str, str]] = ()
    spent: Sequence[tuple[str, str, int]] = ()


class Fight:
    """One fight. Its dice depend only on the seed and its number, so any worker gets the same result."""

    def __init__(self, setup: Setup, seed: str, number: int, after: "Fight | None" = None) -> None:
        self.setup = setup
        self.auto_player = setup.rules.auto_player
        self.opening = setup.state.draft()
        self._carried: list[str] = []
        self._gone: list[str] = []
        if after:
            self._carry_over(after)
        self.play = SilentPlay(setup.rules, self.opening, setup.tables._library, f"{seed}:{number}")
        self.state = self.play.state
        self.rounds = 0

    def _carry_over(self, last: "Fight") -> None:
        """The party brings what it would take from one encounter of a game to the next."""
        for name in (each for each in self.setup.party if each in last.setup.party):
            (self._carried if name in last.state.all(ROSTER) else self._gone).append(name)
        for part in self.setup.rules.parts:
            for name in self._carried if part.travels and part.personal and part is not ROSTER else ():
                self.opening.write(part.name, name, last.state.all(part).get(name))

    def requests(self) -> Iterator[Request]:
        """What a GM would ask for, each to be played before the next is taken.

        A round is always played out, since blows may be simultaneous.
        """
        state, tactics, waiting = self.state, self.setup.tactics, dict(self.setup.arrivals)
        yield from filter(None, (self.auto_player.patch_up(state, name) for name in self._carried))
        yield from [requests.remove(tuple(self._gone))] * bool(self._gone)
        present = list(self._standing())
        party = [name for name in self.setup.party if name in present]
        if aid.is_in_the_dark(state, party, present) and (torch := aid.torch(state, self.play.tables, party)):
            yield torch
        while self.rounds < MAX_ROUNDS:
            for group in [each for each, arrival in waiting.items() if arrival <= scene.scene(state).round]:
                del waiting[group]
                yield requests.reinforce(group)
            standing = self._standing()
            if len(self._sides(standing)) < 2:
                return
            if fleeing := [
                name for name, (left, full) in standing.items() if left < tactics[name].flee * full
            ]:
                yield requests.remove(tuple(fleeing))
            elif shaken := self._shaken():
                yield Request("morale", {"who": shaken})
            else:
                yield from self._orders(standing)
                self.rounds += 1
                yield from self._round(standing)

    def _round(self, standing: Hits) -> Iterator[Request]:
        state, tables, tactics = self.state, self.play.tables, self.setup.tactics
        suggest, instead = self.setup.rules.suggest, self.auto_player.instead
        # A remedy takes most of a round, so it is taken first or not at all.
        fresh = {name for name in self.setup.herbalists if name in standing and tactics[name].heal}
        while (request := instead(state, tables, suggest(state, tables), tactics)).do != "end_round":
            if fresh and (name := request.args.get(_ACTORS.get(request.do, "name"), "")) in fresh:
                fresh.remove(name)
                request = (
                    request.do in _ACTORS and aid.herb(state, tables, name, self._standing())
                ) or request
            yield request
        yield request

    def _standing(self) -> Hits:
        hits_left, state = self.auto_player.hits_left, self.state
        return {name: hits for name in roster.in_play(state) if (hits := hits_left(state, name))}

    def _sides(self, standing: Hits) -> set[str]:
        members = self.state.all(ROSTER)
        return {members[name].side for name in standing}

    def _shaken(self) -> tuple[str, ...]:
        """Those who must test their morale. The party never does."""
        setup = self.setup
        shaken = morale.due(setup.rules, self.state) if self.rounds else ()
        return tuple(name for name in shaken if setup.tactics[name].morale and name not in setup.party)

    def _orders(self, standing: Hits) -> Iterator[Request]:
        state, player = self.state, self.auto_player
        for name in standing:
            tactics, orders = self.setup.tactics[name], None
            if name in self.setup.helpers and tactics.cast:
                orders = aid.orders(player, state, name, standing, tactics, self.rounds)
            if orders := orders or player.orders(
                state, self.play.tables, name, self._target(name, standing), tactics
            ):
                yield orders

    def _target(self, name: str, standing: Hits) -> str:
        """Whom to attack. A combatant stays with an adjacent foe, and never leaves one for another."""
        state, members, tactics = self.state, self.state.all(ROSTER), self.setup.tactics[name]
        ordered = self.auto_player.target(state, name)
        opposed = ordered in standing and members[ordered].side != members[name].side
        if opposed and (bodies.hexes_between(state, name, ordered) or 0) <= 1:
            return ordered
        foes = [foe for foe in bodies.foes(state, name) if foe in standing]
        beside = list(takewhile(lambda foe: (bodies.hexes_between(state, name, foe) or 0) <= 1, foes))
        match tactics.target:
            case "weakest":
                return min(beside or foes, key=lambda foe: standing[foe][0], default="")
            case "strongest":
                return max(beside or foes, key=lambda foe: standing[foe][0], default="")
        if tactics.guard and self.setup.casters and name not in self.setup.casters:
            foes = [foe for foe in beside or foes if self._threatens_a_caster(foe, standing)] or foes
        return next(iter(foes), "")

    def _threatens_a_caster(self, foe: str, standing: Hits) -> bool:
        target, members = self.auto_player.target(self.state, foe), self.state.all(ROSTER)
        if (
            target not in self.setup.casters
            or target not in standing
            or members[target].side == members[foe].side
        ):
            return False
        return (bodies.hexes_between(self.state, foe, target) or 0) <= 1

    def ending(self) -> Ending:
        play, party = self.play, self.setup.party
        hits_left = self.auto_player.hits_left
        hits = {name: hits_left(self.state, name) for name in party}
        last_blows: dict[str, tuple[str, str]] = {}
        falls: dict[str, tuple[str, str]] = {}
        for request in self.requests():
            play.do(request)
            facts = play.facts
            if not (facts.actor or facts.down or facts.dead):
                continue
            blow = facts.actor or "", facts.weapon or request.args.get("spell", "")
            if blow[1] and (target := facts.target or "") in hits:
                before, hits[target] = hits[target], hits_left(self.state, target)
                if (hits[target] or (0, 0)) < (before or (0, 0)):
                    last_blows[target] = blow
            for name in (*facts.down, *facts.dead):
                cause = ("", "a fumble") if name == facts.actor else blow if blow[1] else last_blows.get(name)
                falls.setdefault(name, cause or _UNKNOWN)
        left = self._sides(self._standing())
        winner = self.setup.sides.index(left.pop()) if len(left) == 1 else DRAW
        fates = {name: self._fate(name) for name in self.setup.names}
        earlier = {name: _EARLIER for name in party if not hits_left(self.opening, name)}
        causes = last_blows | falls | earlier
        fallen = [(name, *causes.get(name, _UNKNOWN)) for name in party if fates[name] >= DOWN]
        spent = [each for name in party if name in self.state.all(ROSTER) for each in self._spent(name)]
        return Ending(winner, self.rounds, bytes(fates.values()), fallen, spent)

    def _fate(self, name: str) -> int:
        """How a combatant ended. A mortal wound counts as a death."""
        if name not in self.state.all(ROSTER):
            return FLED
        numbers = self.setup.rules.numbers(self.state, name)
        if not numbers["alive"] or numbers.get("dies_in") is not None:
            return DEAD
        if not numbers["conscious"]:
            return DOWN
        return FLED if self.state[ROSTER, name].stance else STANDING

    def _spent(self, name: str) -> Iterator[tuple[str, str, int]]:
        player, before, after = self.auto_player, self.opening, self.state
        if points := player.power_left(before, name) - player.power_left(after, name):
            yield name, player.power, points
        left = gear_of(after, name)
        for item, thing in gear_of(before, name).items():
            if used := thing.count - (left[item].count if item in left else 0):
                yield name, item, used


def play_run(run: Sequence[Setup], seed: str, number: int) -> Iterator[Ending]:
    """The ending of each fight in turn. Those after a defeat are lost in no rounds."""
    fight, last = None, None
    for stage, setup in enumerate(run):
        if fight and last and not is_won(fight.setup, last):
            yield _not_reached(setup, dict(zip(fight.setup.names, last.fates, strict=True)), last)
        else:
            fight = Fight(setup, seed + "+" * stage, number, fight)
            yield (last := fight.ending())


def last_fight(run: Sequence[Setup], seed: str, number: int) -> Fight:
    """The last of a run, ready to be played."""
    before = last_fight(run[:-1], seed, number) if len(run) > 1 else None
    if before and not is_won(before.setup, before.ending()):
        raise RulesError(f"In run {number} the party did not get this far.")
    return Fight(run[-1], seed + "+" * (len(run) - 1), number, before)


def is_won(setup: Setup, ending: Ending) -> bool:
    return ending.winner != DRAW and ending.winner in setup.party_sides


def _not_reached(setup: Setup, fates: dict[str, int], last: Ending) -> Ending:
    foes = next((n for n in range(len(setup.sides)) if n not in setup.party_sides), DRAW)
    carried = (fates.get(name, STANDING) if name in setup.party else STANDING for name in setup.names)
    fallen = [(name, *_EARLIER) for name in setup.party if fates.get(name, STANDING) >= DOWN]
    return Ending(DRAW if last.winner == DRAW else foes, 0, bytes(carried), fallen)


def play_batch(message: bytes, seed: str, numbers: range) -> list[list[Ending]]:
    """Play the fights with these numbers from a packed run. This is what a worker does."""
    run = unpack(message)
    return [list(play_run(run, seed, number)) for number in numbers]
