"""`simulate`, `compare` and `parry_advice`: how a fight will go."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from numbers import Real
from typing import Any, NamedTuple

from rmwidgets._analysis.simulation import stopping
from rmwidgets._analysis.simulation.estimates import Z
from rmwidgets._analysis.simulation.setup import Setup
from rmwidgets._analysis.simulation.tally import Tally
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find
from rmwidgets._core.roster import ROSTER, titled
from rmwidgets._core.state import State
from rmwidgets._game import simulation_setups as setups
from rmwidgets._game.comparison import Comparison
from rmwidgets._game.game import Game
from rmwidgets._game.progress_bar import play_watched
from rmwidgets._game.simulation_result import Simulation
from rmwidgets._game.simulation_setups import Reserves
from rmwidgets._maps import map_state
from rmwidgets._maps.scene import scene
from rmwidgets._prep.encounter import Encounter

MAX_VERSIONS = 20


class _Unless(int):
    """A number of fights that holds unless `within` is given."""


_THOUSAND = _Unless(1000)


class _Start(NamedTuple):
    setup: Setup
    picture: bytes | None


def simulate(
    encounter: Encounter | Game | Sequence[Encounter | Game],
    fights: int = _THOUSAND,
    *,
    within: float | None = None,
    seed: int | str | None = None,
    tactics: Mapping[str, Any] | None = None,
    reserves: Reserves = None,
    rouse: str | Sequence[str] = (),
    executor: Executor | None = None,
) -> Any:
    """Play a fight many times by the game's own rules. If it is interrupted, it gives what it has.

    Args:
        encounter: An `Encounter`, or a `Game` to go on from where it stands. Neither is changed.
            A list of them is a run, in which the party's wounds, points and gear are carried over.
        fights: How many; or with `within`, the most.
        within: Stop once each side's chance is known this closely, such as 0.05.
        seed: The same seed gives the same fights on any number of workers.
        tactics: For everyone, as {"parry": 0.5}; or by side, group or name, as {"raiders": {"flee": 0.3}}.
            They are `target` (nearest, weakest, strongest), `parry` as a share of OB, `flee` as a share of
            hits, and `close`, `cast`, `heal`, `buff`, `guard` and `morale`, each True or False.
        reserves: The round in which they come in, or a round for each group. Otherwise they stay out.
        rouse: The dormant who take part: a room, a group or names. The party begins where it first sees them.
        executor: Where the fights are played. By default, on every core.

    Example:
        >>> duel = Encounter("Duel")
        >>> duel.add(Combatant("Brenna", hits=95, attacks={"broadsword": 120}), side="party")
        >>> duel.add(Combatant("Rat", hits=5))
        >>> simulate(duel, 20, seed=1).wins.to_dict()
        {'party': 1.0, 'foes': 0.0}
    """
    runner = _Runner(fights, within, seed, executor)
    if not isinstance(encounter, list | tuple):
        return runner.play([_start(encounter, tactics, reserves, rouse)])[0]
    starts = _starts(encounter, tactics, reserves, rouse)
    if len({each.setup.rules.name for each in starts}) > 1:
        raise RulesError("The encounters of a run must all be of one system.")
    results = dict(zip(_titles(starts), runner.play(starts), strict=True))
    return Comparison("One after another: the chances of getting through each", results)


def compare(
    *versions: Encounter | Game | Mapping[str, Encounter | Game],
    fights: int = _THOUSAND,
    within: float | None = 0.05,
    seed: int | str | None = None,
    tactics: Mapping[str, Any] | None = None,
    reserves: Reserves = None,
    rouse: str | Sequence[str] = (),
    executor: Executor | None = None,
) -> Comparison:
    """Simulate versions of an encounter with the same dice, and show them side by side.

    Give the encounters, or one dict of them by your own names. The options are as for `simulate`.

    Example:
        >>> easy, hard = Encounter("A rat"), Encounter("A troll")
        >>> easy.add(Combatant("Rat", hits=5))
        >>> hard.add(Combatant("Troll", hits=900, at=20, attacks={"club": 200}))
        >>> for each in (easy, hard):
        ...     each.add(Combatant("Brenna", hits=50, attacks={"broadsword": 90}), side="party")
        >>> compare(easy, hard, fights=10, seed=1).safest
        'A rat'
    """
    runner = _Runner(fights, within, seed, executor)
    named = versions[0] if len(versions) == 1 and isinstance(versions[0], Mapping) else None
    starts = _starts(list(named.values()) if named else versions, tactics, reserves, rouse)
    titles = map(str, named) if named else _titles(starts)
    return Comparison("Side by side", runner.play_each(dict(zip(titles, starts, strict=True))))


def parry_advice(
    encounter: Encounter | Game,
    name: str,
    *,
    fights: int = 200,
    seed: int | str | None = None,
    tactics: Mapping[str, Any] | None = None,
    rouse: str | Sequence[str] = (),
    executor: Executor | None = None,
) -> Comparison:
    """How much one of the party should parry to stay alive. Each split is held to the end of the fight.

    Args:
        encounter: An `Encounter`, or a `Game` to go on from where it stands.
        name: Whose parry it is.
        fights: How many are simulated for each split, with the same dice.
    """
    start = _start(encounter, tactics, None, rouse)
    name, versions = setups.with_each_parry(start.setup, name)
    starts = {words: start._replace(setup=setup) for words, setup in versions.items()}
    return Comparison(
        f"How {name} should parry", _Runner(fights, None, seed, executor).play_each(starts), name
    )


def _start(encounter: object, tactics: object, reserves: object, rouse: object) -> _Start:
    if isinstance(encounter, Game):
        setup = setups.of_game(encounter._engine, tactics, reserves, rouse)
        return _Start(setup, encounter._engine.picture(map_state.board(setup.state).picture))
    if isinstance(encounter, Encounter):
        return _Start(setups.of_encounter(encounter, tactics, reserves, rouse), encounter._map._picture)
    raise RulesError(f"Give an Encounter or a Game, not {encounter!r:.60}.")


def _starts(encounters: Sequence[object], tactics: object, reserves: object, rouse: object) -> list[_Start]:
    """Tactics for a side or a name hold wherever it is found, and must be found somewhere."""
    if not 1 <= len(encounters) <= MAX_VERSIONS:
        raise RulesError(f"Give from 1 to {MAX_VERSIONS} encounters.")
    if not isinstance(tactics, Mapping):
        return [_start(each, tactics, reserves, rouse) for each in encounters]
    plain = [_start(each, None, reserves, rouse).setup.state for each in encounters]

    def fits(key: str, state: State) -> bool:
        return bool(find(str(key), state.all(ROSTER)) or titled(state, str(key)))

    general = [key for key in tactics if not any(fits(key, state) for state in plain)]
    return [
        _start(
            each, {k: wish for k, wish in tactics.items() if k in general or fits(k, state)}, reserves, rouse
        )
        for each, state in zip(encounters, plain, strict=True)
    ]


def _titles(starts: Sequence[_Start]) -> list[str]:
    """Each encounter's name, numbered if it is not the only one of that name."""
    names = [scene(each.setup.state).name or "The fight" for each in starts]
    return [f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


class _Runner:
    def __init__(self, fights: int, within: object, seed: object, executor: Executor | None) -> None:
        if not (within is None or (isinstance(within, Real) and 0.002 <= float(within) < 0.5)):
            raise RulesError(f"Give within= as a chance from 0.002 to 0.5, such as 0.05, not {within!r:.60}.")
        self._within = within and float(within)
        self._fights = setups.checked_fights(setups.MAX_FIGHTS if within and fights is _THOUSAND else fights)
        self._seed, self._executor = setups.checked_seed(seed), executor
        self._interrupted = False

    def play(self, run: Sequence[_Start], label: str = "") -> list[Simulation]:
        within = self._within
        tallies = [Tally(each.setup, stopping.Z_WHEN_STOPPING if within else Z) for each in run]

        def enough() -> bool:
            return bool(within and all(stopping.is_known(t.won.values(), len(t), within) for t in tallies))

        most = min(self._fights, stopping.most_needed(within)) if within else self._fights
        try:
            play_watched(tallies, self._seed, most, self._executor, enough, label)
        except KeyboardInterrupt:
            if not tallies[-1]:
                raise
            self._interrupted = True
        return [
            Simulation(tallies[:n], self._seed, each.picture, most * self._interrupted)
            for n, each in enumerate(run, 1)
        ]

    def play_each(self, starts: Mapping[str, _Start]) -> dict[str, Simulation]:
        return {
            name: self.play([each], f"{name}:")[0] for name, each in starts.items() if not self._interrupted
        }
