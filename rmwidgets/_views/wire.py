"""What travels between Python and the widgets. The TypeScript types are generated from these."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from rmwidgets._core.cards import Card
from rmwidgets._core.forms import Badge, Form, Section, Situation
from rmwidgets._core.steps import Question
from rmwidgets._maps.grid import Hex, Point
from rmwidgets._maps.layers import Door, Label, Wall
from rmwidgets._maps.pictures.art import TerrainArt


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
    """The answer to a message. With `confirm`, the error is a warning: resend with that option to go on."""

    id: str
    revision: int
    error: str = ""
    confirm: str = ""
    notice: str = ""
    data: Any = None


class Frame(Struct, omit_defaults=True):
    """What every widget shows: whether cells are paused, and any notice about the game."""

    revision: int
    paused: bool
    notice: str
    curtain: bool = False
    offer: bool = False


class Choices(Struct):
    """What a form can offer for "who" and "whom"."""

    names: list[str]
    bands: list[str]


class Faces(Struct):
    """Each combatant's figure, the outline of each figure, and the portraits of those who have one."""

    figures: dict[str, str]
    paths: dict[str, str]
    portraits: dict[str, str]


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


class RecentEntry(Struct, omit_defaults=True):
    number: int
    text: str
    ruling: bool
    amend: Form
    when: str = ""
    words: str = ""


class TrackerView(Struct):
    frame: Frame
    cast: Choices
    scene: str
    round: int
    phases: list[str]
    phase: str
    now: list[str]
    then: list[str]
    rows: list[Row]
    reserves: list[tuple[str, int]]
    events: list[RecentEntry]
    undo: str
    redo: str
    saving: Literal["saved", "in memory", "read-only"]
    secret_next: bool
    calm: str = ""
    """What the party is doing, if no fight is on."""
    elsewhere: int = 0
    """How many are on the map and have no row."""


class EveningView(Struct):
    """The Evening list. `waiting` counts what is still to do, and a new one of the `offers` opens it."""

    sections: tuple[Section, ...]
    waiting: int
    offers: list[str]


class Aftermath(Struct):
    """What is left to do when one side is left standing."""

    headline: str
    perils: str
    steps: tuple[Form, ...]


class RollerView(Struct):
    frame: Frame
    cast: Choices
    question: Question | None
    card: Card | None
    pending: bool
    latest: Card | None
    subject: str
    attention: str
    orders: Form | None
    actions: tuple[Form, ...]
    tables: dict[str, tuple[str, ...]]
    table_roll: str
    aftermath: Aftermath | None
    situation: Situation | None
    fresh: bool = False
    """Whether nothing has been played at this game's console yet."""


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
    body: tuple[Hex, ...] = ()
    """The hexes that it fills, if they are several."""
    aside: bool = False
    """Whether it is out of the order of play."""
    riding: bool = False
    band: bool = False
    """Whether it stands for the whole party."""


class Landed(Struct):
    name: str
    text: str
    hurt: bool


class Blow(Struct, omit_defaults=True):
    """What an `entry` did to whom. A `critical` has its name and its words."""

    entry: int
    actor: str
    landed: list[Landed]
    magic: bool = False
    dice: str = ""
    critical: tuple[str, str] | None = None


class TokenMenu(Struct):
    cast: Choices
    actions: tuple[Form, ...]


class GridView(Struct):
    """Where the hexes lie on the picture."""

    columns: int
    rows: int
    pointy: bool
    odd: bool
    origin: Point
    pitch: Point


class TerrainView(Struct):
    """A kind of terrain."""

    name: str
    letter: str
    art: TerrainArt | None
    """It is left out until the terrain is painted somewhere."""


Outline = list[list[Point]]
"""Rings, to be filled by the even-odd rule."""


class Mark(Struct, omit_defaults=True):
    """A room with its `shape`, a trap that may be `spent`, a light with its `reach` in hexes, or stairs."""

    kind: Literal["room", "trap", "light", "stairs"]
    text: str
    at: Point
    shape: Outline = []
    reach: float = 0
    spent: bool = False


class GroundView(Struct):
    """What lies under the tokens. It is sent only when it changes."""

    grid: GridView
    size: Point
    pictured: bool
    show_grid: bool
    show_labels: bool
    walls: dict[str, Wall]
    doors: dict[str, Door]
    labels: dict[str, Label]
    terrain: dict[str, str]
    kinds: list[TerrainView]
    marks: list[Mark] = []
    dark: Outline = []


class MapView(Struct):
    """`game` names the channel to the players' window. Under fog, `seen` has the wholly clear hexes."""

    frame: Frame
    game: str
    playing: bool
    hex_size: float
    unit: str
    pieces: list[Piece]
    area: list[Hex]
    seen: dict[str, str] | None
    settings: Form
    calm: Literal["", "exploring", "travelling"] = ""
    takes_foes: bool = True
    noticed: list[str] = []
    """Those outside the fight whom the party has in sight."""
    blow: Blow | None = None
    showing: bool = False
    """Whether the players are being shown a picture."""


class Way(Struct):
    """Where a drag of the party would take it, and what that would cost."""

    hexes: list[Hex]
    text: str
    fine: bool = False


class Reach(Struct):
    """What a drag would cost.

    `costs` gives hexes of walking by "column,row", as far as the `limit` if there are `obstacles`. `steps`
    puts each such number in words, and says whether the rules allow it; they allow up to `allowed`.
    """

    steps: list[tuple[str, bool]]
    costs: dict[str, int]
    allowed: int
    limit: int
    obstacles: bool


class PlayersRow(Struct):
    """A line of the order of play, as the players see it."""

    name: str
    side: int
    health: str
    acting: bool
    share: float
    """How much of its health is left, as far as they can judge."""


class PlayersView(Struct):
    """The players' screen. `focus` boxes the action, and `time` heads it while no foe is about.

    `fog` marks the hexes that are wholly in sight "#", and remembered ".". The rest is `explored` by shape.
    """

    round: int
    phase: str
    ground: GroundView
    fog: dict[str, str] | None
    focus: list[Hex]
    pieces: list[Piece]
    order: list[PlayersRow]
    critical: tuple[str, str] | None
    note: str = ""
    curtain: bool = False
    explored: Outline = []
    in_sight: Outline | None = None
    time: str = ""
    faces: Faces | None = None
    blow: Blow | None = None


class SheetView(Struct):
    """A sheet. `card` is of the action that asks the `question`, or else is the last result."""

    frame: Frame
    cast: Choices
    name: str
    side: int
    health: int
    full_health: int
    badges: tuple[Badge, ...]
    pages: list[str]
    page: str
    sections: tuple[Section, ...]
    card: Card | None
    question: Question | None
    undo: str
    file: str = ""
    filed: Literal["saved", "missing", "behind", "differs"] = "saved"
    in_play: bool = True
    about: str = ""
    """Its level, race and trade."""


class SeatMessage(Struct, forbid_unknown_fields=True):
    """From a seat, for the character called `name`. An answer has the `ask` that it answers."""

    id: Annotated[str, Meta(min_length=1, max_length=40)]
    do: Annotated[str, Meta(max_length=40)]
    name: str = ""
    args: dict[str, str | int | bool | list[str | int]] = {}
    ask: str = ""
    typed: str = ""


class Ask(Struct):
    """What a player is asked. `key` tells it from every other question."""

    key: str
    kind: Literal["roll", "choice", "go"]
    title: str
    label: str = ""
    dice: str = ""
    options: tuple[str, ...] = ()


class OwnView(Struct):
    """A character, to its player. `held` is what it has sent that has not been played yet."""

    name: str
    about: str
    health: int
    full_health: int
    badges: list[Badge]
    ask: Ask | None
    orders: Form | None
    actions: list[Form]
    pages: list[str]
    whispers: tuple[str, ...]
    held: str
    news: str


class Told(Struct):
    """A line of the players' log."""

    round: int
    text: str
    quotes: list[str]


class SeatUpdate(Struct, omit_defaults=True):
    """To a seat: whatever has changed. The `party` has its ground and faces apart, since they seldom do."""

    role: Literal["player", "screen"] | None = None
    party: PlayersView | None = None
    ground: GroundView | None = None
    faces: Faces | None = None
    own: list[OwnView] | None = None
    sheet: list[Section] | None = None
    log: list[Told] | None = None
    reply: Reply | None = None


class SeatRow(Struct):
    """A link, as the GM's list has it. The shared display's has no `name`."""

    name: str
    connected: bool
    key: str
    """It changes when the link does."""


class SeatRequest(Struct):
    key: str
    text: str
    reason: str


class SeatsView(Struct):
    """The GM's list of seats, without the links. `address` is blank while nobody is invited."""

    address: str = ""
    rows: list[SeatRow] = []
    requests: list[SeatRequest] = []
    advice: str = ""


class BareView(Struct):
    frame: Frame
    cast: Choices


class Invitation(Struct):
    link: str
    code: str
    """The link as a QR code, in a `data:` URL."""


ROOTS = (
    *(SeatMessage, SeatUpdate, SeatsView, BareView, Invitation),
    *(Message, Reply, Faces, TrackerView, EveningView, RollerView, SheetView),
    *(MapView, Reach, Way, TokenMenu, PlayersView),
)
