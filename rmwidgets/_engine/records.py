"""What the journal holds. This is a stored format: fields may be added with defaults, and never changed."""

from typing import Any, Literal

from msgspec import Struct

from rmwidgets._core.cards import Card
from rmwidgets._core.requests import Request
from rmwidgets._core.state import Change, Part
from rmwidgets._secrets.audience import Curtain

VERSION = 2
"""That of the records. Each line has its own, so a journal can hold several."""
HEADER_VERSION = 1
FROM_GM = ""
"""The sender of whatever comes from the notebook: its cells, and its widgets."""


class Header(Struct, frozen=True):
    """The journal's first line. `tables` are the stored files that the game began with."""

    format: Literal["rmwidgets game"]
    version: int
    system: str
    seed: str
    tables: tuple[str, ...] = ()


class Command(Struct, frozen=True, omit_defaults=True):
    """A request as it was typed or clicked, with the dice that came with it, and who sent it."""

    request: Request
    rolls: list[Any] = []
    sender: str = FROM_GM


class Origin(Struct, frozen=True, omit_defaults=True):
    """The cell that gave a command, and which of that cell's commands it was.

    `text` is a hash of the cell's code, and `notebook` the name of its file, where that is known.
    """

    cell: str
    order: int
    command: Command
    text: str = ""
    notebook: str = ""


class Entry(Struct, frozen=True, omit_defaults=True):
    """One step of the log, and what it changed.

    An action that has to wait leaves several entries, which share its key as `pending`; only the last has
    a card. It was `asked` if the GM was there to answer its questions, as at the console. `rolled`
    says which of the `answers` are throws: whose they were, and of what dice.
    """

    number: int
    scene: str
    round: int
    time: str
    request: Request
    changes: list[Change]
    card: Card | None = None
    answers: dict[str, Any] = {}
    pending: str = ""
    asked: bool = False
    rolled: dict[str, tuple[str, str]] = {}


class Record(Struct, frozen=True, omit_defaults=True):
    """One command.

    A "do" adds an entry to the log. An "amend" puts its `entries` in place of those with their numbers, and
    takes out the `struck`. An "undo" takes back the last `count` of those two, and a "redo" makes them again.
    Any record may move the `curtain`, and a "curtain" does nothing else. A "skip" passes over the command
    of its cell.
    """

    n: int
    version: int
    kind: Literal["do", "amend", "undo", "redo", "curtain", "skip"]
    count: int = 0
    entries: tuple[Entry, ...] = ()
    card: Card | None = None
    origin: Origin | None = None
    struck: tuple[int, ...] = ()
    curtain: Curtain | None = None

    @property
    def told(self) -> Card | None:
        return self.card or (self.entries[-1].card if self.entries else None)

    @property
    def summary(self) -> str:
        return self.told.summary if self.told else "the last answer"


class Pending(Struct, frozen=True, omit_defaults=True):
    """An action that is waiting for an answer, in the encounter called `scene`. See `Play` for the rest."""

    request: Request
    answers: dict[str, Any] = {}
    kept: dict[str, Any] = {}
    spare: list[Any] = []
    scene: str = ""


PENDING = Part("pending", Pending)
"""By the number of the record that began each; what follows from entry 7 is "7.1".

The highest is answered first. Entry 9, if it must wait for all the others, is "0.9".
"""
