"""What the journal holds. This is a stored format: fields may be added with defaults, and never changed."""

from typing import Any, Literal

from msgspec import Struct

from rmwidgets._core.cards import Card
from rmwidgets._core.past_entries import Moment
from rmwidgets._core.requests import Request
from rmwidgets._core.state import Change, Part, State
from rmwidgets._secrets.audience import Curtain

VERSION = 2
"""The format of new records. Each line states its own version, so a journal can mix several."""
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

    def moment(self, card: Card, before: State, after: State) -> Moment:
        return Moment(self.number, self.scene, self.round, self.request.do, card, before, after, self.changes)


class Record(Struct, frozen=True, omit_defaults=True):
    """One command.

    A "do" adds an entry to the log. An "amend" puts its `entries` in place of those with their numbers, and
    takes out the `struck`. An "undo" takes back the last `count` of those two, and a "redo" makes them again.
    Any record may move the `curtain`, and a "curtain" does nothing else. A "skip" passes over the command
    of its cell. `message` is the id of the seat's message that made it, by which a second copy is known.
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
    message: str = ""

    @property
    def result_card(self) -> Card | None:
        """The card that reports this record. There is none while its action waits for an answer."""
        return self.card or (self.entries[-1].card if self.entries else None)

    @property
    def summary(self) -> str:
        return self.result_card.summary if self.result_card else "the last answer"


class Pending(Struct, frozen=True, omit_defaults=True):
    """An action that is waiting for an answer, in the encounter called `scene`. See `Play` for the rest."""

    request: Request
    answers: dict[str, Any] = {}
    kept: dict[str, Any] = {}
    spare: list[Any] = []
    scene: str = ""


PENDING = Part("pending", Pending)
"""The waiting actions, keyed by the number of the record that began each. A follow-up to entry 7 is "7.1".

The highest key is answered first. If entry 9 must wait for all the others, its key is "0.9".
"""
