"""What travels between Python and the widgets. The TypeScript types are generated from these."""

from typing import Any, Literal

from msgspec import Struct

from rmwidgets._core.cards import Card
from rmwidgets._core.forms import Badge, Form, Section
from rmwidgets._core.hexes import Hex
from rmwidgets._core.steps import Question


class Message(Struct):
    """From the browser: a command, or a question that changes nothing.

    `seen` is the revision on screen, given with commands whose meaning depends on it.
    """

    id: str
    do: str
    args: dict[str, Any] = {}
    rolls: list[Any] = []
    override: dict[str, int] = {}
    seen: int | None = None


class Reply(Struct, omit_defaults=True):
    id: str
    revision: int
    error: str = ""
    data: Any = None


class Frame(Struct, omit_defaults=True):
    """What every widget shows: whether cells are paused, and any notice about the game."""

    revision: int
    paused: bool
    notice: str


class Cast(Struct):
    """What a form can offer for "who" and "whom"."""

    names: list[str]
    bands: list[str]


class Row(Struct, omit_defaults=True):
    name: str
    side: int
    side_name: str
    order: str
    health: int
    full_health: int
    plan: str
    slots: list[str]
    """For each phase: "", or how its slot stands."""
    badges: tuple[Badge, ...] = ()
    attention: str = ""
    acting: bool = False
    down: bool = False
    hidden: bool = False


class Event(Struct):
    number: int
    text: str
    ruling: bool
    amend: Form


class TrackerView(Struct):
    frame: Frame
    cast: Cast
    scene: str
    round: int
    phases: list[str]
    phase: str
    now: list[str]
    then: list[str]
    rows: list[Row]
    reserves: list[tuple[str, int]]
    events: list[Event]
    undo: str
    redo: str
    saving: Literal["saved", "in memory", "read-only"]


class RollerView(Struct):
    frame: Frame
    cast: Cast
    question: Question | None
    card: Card | None
    pending: bool
    latest: Card | None
    subject: str
    attention: str
    orders: Form | None
    actions: tuple[Form, ...]
    tables: dict[str, tuple[str, ...]]


class Piece(Struct, omit_defaults=True):
    """A token. One that is not `placed` is only waiting at the edge, and the rules ignore where."""

    name: str
    short: str
    side: int
    hex: Hex
    facing: int
    placed: bool
    health: float
    size: int
    marks: str = ""
    conditions: str = ""
    target: str = ""
    acting: bool = False
    down: bool = False
    hidden: bool = False


class MapView(Struct):
    frame: Frame
    scene: str
    columns: int
    rows: int
    scale: str
    pieces: list[Piece]


class Reach(Struct):
    """What a drag would cost, by the number of hexes: in words, and whether the rules allow it."""

    steps: list[tuple[str, bool]]


class SheetView(Struct):
    frame: Frame
    cast: Cast
    name: str
    side: int
    health: int
    full_health: int
    badges: tuple[Badge, ...]
    sections: tuple[Section, ...]
    latest: str


ROOTS = (Message, Reply, TrackerView, RollerView, MapView, Reach, SheetView)
