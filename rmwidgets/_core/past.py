"""The log as a rule may read it, for what is totalled afterwards."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.state import Change, Part, State

AWARDED = Part("awarded", int, 0, travels=True, personal=False)
"""The number of the last entry whose experience has been awarded."""


class Event(NamedTuple):
    """A finished entry that stands, with the game as it was on either side of it."""

    number: int
    action: str
    facts: Mapping[str, Any]
    changes: list[Change]
    before: State
    after: State


class Earning(NamedTuple):
    """The experience that one character has from one entry."""

    entry: int | None
    name: str
    source: str
    what: str
    bonus: Bonus


Past = Callable[[int], list[Event]]
"""The events after an entry's number, oldest first, led by the rest of the encounter that they join."""


class Remembering(State):
    """A state that can look back on its game's log, as its drafts can.

    The log is the one that stands now, even while an amendment redoes old entries. So a rule keeps what it
    has read there among its answers.
    """

    def __init__(self, past: Past) -> None:
        super().__init__()
        self.past = past

    def draft(self) -> State:
        draft = Remembering(self.past)
        vars(draft).update(vars(super().draft()))
        return draft


def events(state: State, since: int = 0) -> list[Event]:
    return state.past(since) if isinstance(state, Remembering) else []
