"""The time in the game's world. It is kept beside the scene, whose rounds it counts."""

from rmwidgets._core.caching import cached
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import Part, State
from rmwidgets._maps.scene import SCENE, SHELF, scene

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

CLOCK = Part("clock", int, 8 * HOUR, travels=True, personal=False)
"""Seconds since the first midnight, not counting the rounds played. A game begins at 08:00."""


def now(rules: Ruleset, state: State) -> int:
    """Seconds since the first midnight. Every encounter keeps its count of rounds, so they are added here."""
    return state[CLOCK, ""] + (scene(state).round - 1 + _shelved_rounds(state)) * rules.campaign.round_seconds


@cached(SHELF)
def _shelved_rounds(state: State) -> int:
    shelved = (change for shelf in state.all(SHELF).values() for change in shelf if change.part == SCENE.name)
    return sum(change.value.get("round", 1) - 1 for change in shelved)


def shown(moment: int) -> str:
    """As in "day 3, 14:20"."""
    return f"day {moment // DAY + 1}, {moment % DAY // HOUR:02}:{moment % HOUR // MINUTE:02}"
