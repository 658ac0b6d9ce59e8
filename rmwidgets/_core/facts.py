"""What happened in a command, as data. Results, the log's tables, the recap and experience all read it.

Facts are stored with each card, so a field may be added with a default, and never renamed or dropped.
"""

from typing import Any, Literal

from msgspec import Struct

from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.table_results import Critical

Miss = Literal["miss", "parried", "dodged", "fumble"]


class Landing(Struct, frozen=True, omit_defaults=True):
    """One blow that was read against one target. `severity` is that of its critical, from "A" to "J"."""

    target: str
    cell: str
    hits: int
    severity: str = ""


class Facts(Struct, omit_defaults=True):
    """A rule writes here what has happened. It never decides anything by reading it back."""

    actor: str | None = None
    target: str | None = None
    # The main roll: what it came to, what was added to it, and what its table gave.
    total: int | None = None
    modifiers: Bonus = ()
    cell: str | None = None
    source: str | None = None
    # Where several rolled.
    totals: dict[str, int] = {}
    passed: list[str] = []
    # Attacks and harm.
    weapon: str | None = None
    miss: Miss | None = None
    hits: int | None = None
    location: str | None = None
    blows: list[Landing] = []
    criticals: list[Critical] = []
    results: list[Critical] = []  # All that was read aloud, fumbles included.
    unseen: list[str] = []  # Victims out of the party's sight, whose results were not read aloud.
    hurt: dict[str, int] = {}  # The hits of each, where the GM wounds several.
    down: list[str] = []
    dead: list[str] = []
    # Spells.
    spell: str | None = None
    level: int | None = None
    cast: bool | None = None
    area: list[tuple[int, int]] | None = None
    # Gear, as the players know it.
    item: str | None = None
    found: list[str] = []
    hazard: str | None = None
    # Maneuvers.
    difficulty: str = ""
    kind: Literal["static", "moving"] | None = None
    # Time and travel. A rest or a journey is `halted` if it never began.
    clock: str = ""
    hours: int | float | None = None
    halted: bool = False
    travelers: list[str] = []
    miles: int | float = 0
    mode: str = ""
    region: str = ""
    decayed: str = ""  # Whose loss of stats was rolled.
    # Exploring. `discovered` are in the players' words, and `stances` are those that were taken up.
    walked: bool = False
    room: str | None = None
    discovered: list[str] = []
    stances: dict[str, str] = {}

    # Experience given, and the levels that it reached.
    experience: dict[str, int] = {}
    levels: dict[str, int] = {}
    # The notes that the players were given. Version 1 of the journal has only an encounter's `notes`.
    told: list[str] | None = None
    notes: list[str] | None = None
    changed: dict[str, Any] = {}  # The settings of the map.
    renamed: dict[str, str] = {}

    def add_roll(self, total: int, modifiers: Bonus) -> None:
        """Record a roll, unless the card has its main roll already."""
        if self.total is None:
            self.total, self.modifiers = total, modifiers

    def add_table_roll(self, total: int, modifiers: Bonus, cell: str, source: str | None = None) -> None:
        """Record the first roll that gives a cell. It takes the place of any maneuver that led up to it."""
        if self.cell is None:
            self.total, self.modifiers, self.cell, self.source = total, modifiers, cell, source

    def add_hits(self, hits: int) -> None:
        self.hits = (self.hits or 0) + hits

    def add_wound(self, name: str, hits: int) -> None:
        """Record hits that the GM deals out. One victim is the `target`, and several are listed as `hurt`."""
        if self.target is not None:
            self.hurt, self.target = {self.target: self.hits or 0}, None
        if self.hurt:
            self.hurt[name] = hits
        else:
            self.target = name
        self.add_hits(hits)

    def add_harm(self, name: str, hits: int) -> None:
        """Record hits that an effect deals."""
        self.blows.append(Landing(name, "", hits))
        self.add_hits(hits)

    def fates(self) -> list[str]:
        """Who died and who dropped, in words for a card."""
        return [*(f"{name} dies" for name in self.dead), *(f"{name} drops" for name in self.down)]
