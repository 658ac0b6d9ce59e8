"""The errors that a GM can meet."""

from collections.abc import Iterator
from contextlib import contextmanager


class RulesError(ValueError):
    """Input that cannot be understood. A broken rule is a warning, never this."""

    __module__ = "rmwidgets"

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a stack that would mean nothing at the table.
        return [f"RulesError: {self}"]


class SaveError(RulesError, OSError):
    """The game's folder could not be written, so the command did not happen."""


class NeedsConfirming(RulesError):
    """The command would cost something, and is done only if it is given again with `option` set."""

    def __init__(self, cost: str, option: str) -> None:
        super().__init__(f"{cost} To do it all the same, give {option}=True.")
        self.cost, self.option = cost, option


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where any fault within was found."""
    try:
        yield
    except RulesError as error:
        raise RulesError(f"{place}: {error}") from None
