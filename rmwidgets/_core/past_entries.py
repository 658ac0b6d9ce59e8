"""The log as a rule may read it, for what is totalled afterwards."""

import math
from typing import Any, NamedTuple, Protocol

from rmwidgets._core.cards import Card
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.state import Change, Part, State

AWARDED = Part("awarded", int, 0, travels=True, personal=False)
"""The number of the last entry whose experience has been awarded."""


class Moment(NamedTuple):
    """A finished entry that stands, with the game as it was before and after it."""

    number: int
    scene: str
    round: int
    action: str
    card: Card
    before: State
    after: State
    changes: list[Change]


class Earning(NamedTuple):
    """The experience that one character has from one entry."""

    entry: int | None
    name: str
    source: str
    what: str
    bonus: Bonus


class Version(NamedTuple):
    """A value that a key has had, and the entry that gave it."""

    number: int
    action: str
    value: Any
    stands: bool


class Past(Protocol):
    def events(self, since: int) -> list[Moment]:
        """The events after an entry's number, oldest first, led by the rest of their encounter."""

    def versions(self, part: Part[Any], key: str) -> list[Version]: ...


class StateWithLog(State):
    """A state that can look back on its game's log, as its drafts can.

    The log is the one that stands now, even while an amendment redoes old entries. So a rule keeps the
    events that it has read among its answers, and sees only the versions from before entry `now`.
    """

    def __init__(self, past: Past, now: float = math.inf) -> None:
        super().__init__()
        self.past, self.now = past, now

    def draft(self) -> State:
        draft = StateWithLog(self.past, self.now)
        vars(draft).update(vars(super().draft()))
        return draft


def set_current_entry(state: State, number: int) -> None:
    if isinstance(state, StateWithLog):
        state.now = number


def events(state: State, since: int = 0) -> list[Moment]:
    return state.past.events(since) if isinstance(state, StateWithLog) else []


def versions(state: State, part: Part[Any], key: str) -> list[Version]:
    if not isinstance(state, StateWithLog):
        return []
    return [each for each in state.past.versions(part, key) if each.number < state.now]
