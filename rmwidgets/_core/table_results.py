"""What a table gives back. These are stored in saved games, so a field is never renamed or dropped."""

from typing import Literal

from msgspec import Struct

Gear = Literal["helm", "leg greaves", "arm greaves", "shield", "chest armor"]


class Effects(Struct, frozen=True, omit_defaults=True):
    """What a critical or fumble does, in numbers. Durations are rounds; penalties are 0 or less."""

    hits: int = 0
    stun: int = 0
    no_parry: int = 0
    must_parry: int = 0
    parry_penalty: int = 0
    no_attack: int = 0
    bleed: int = 0
    penalty: int = 0
    penalty_rounds: int = 0  # 0 lasts until healed.
    bonus: int = 0  # Goes to the attacker.
    bonus_rounds: int = 0  # 0 is one round.
    dies_in: int | None = None  # 0 is at once.
    out: bool = False
    prone: bool = False
    disarmed: bool = False
    weapon_breaks: bool = False
    keeps_pp: bool = False
    critical: str = ""  # A further critical on the same victim, such as "B krush".
    wound: str = ""  # Its kind, such as "bone", in place of the entry's.
    severity: str = ""  # Where it is not what the penalty and the bleeding make it.
    lost: tuple[str, ...] = ()  # Parts of the body, such as "weapon arm".
    useless: tuple[str, ...] = ()


class Branch(Struct, frozen=True, omit_defaults=True):
    """One of a result's alternatives, complete in itself. With no `gear`, only the GM can choose it."""

    label: str
    effects: Effects
    gear: Gear | None = None
    worn: bool = False


class Critical(Struct, frozen=True, omit_defaults=True):
    """A worded result: a critical, a fumble, a spell failure or a maneuver's outcome.

    Where it has `branches`, `effects` are those on a victim without the gear. `doubt` says why the
    effects cannot be trusted as they stand; the GM is then asked.
    """

    table: str = ""
    column: str = ""
    roll: int = 0
    text: str = ""
    source: str = ""
    effects: Effects = Effects()
    branches: tuple[Branch, ...] = ()
    location: str = ""
    wound: str = ""
    doubt: str = ""

    @property
    def hits(self) -> int:
        return self.effects.hits

    @property
    def stun(self) -> int:
        return self.effects.stun

    @property
    def no_parry(self) -> int:
        return self.effects.no_parry

    @property
    def must_parry(self) -> int:
        return self.effects.must_parry

    @property
    def bleed(self) -> int:
        return self.effects.bleed

    @property
    def penalty(self) -> int:
        return self.effects.penalty

    @property
    def dies_in(self) -> int | None:
        return self.effects.dies_in


class Cell(Struct, frozen=True, omit_defaults=True):
    """One cell of an attack table. `str()` gives "18ES", "7", "-" or "F".

    `criticals` holds the (table, severity A-E) pairs that the cell calls for: several for F and above.
    `rr` is set only by the basic spell table. A cell with a `doubt` is put to the GM.
    """

    text: str
    source: str = ""
    hits: int = 0
    severity: str = ""
    criticals: tuple[tuple[str, str], ...] = ()
    fumble: bool = False
    rr: int | None = None
    doubt: str = ""

    def __str__(self) -> str:
        return self.text


class Weapon(Struct, frozen=True, omit_defaults=True):
    """What is known of an attack apart from its cells."""

    name: str
    kind: Literal[
        "one-handed", "two-handed", "pole arm", "thrown", "missile", "natural", "bolt", "ball", "basic spell"
    ] = "one-handed"
    fumble: int = 2  # The highest unmodified roll that fumbles.
    fumble_column: str = "one-handed"
    critical: str = ""  # The table of a cell that names only a severity.
    ranges: tuple[tuple[int, int], ...] = ()  # (up to this many feet, OB modifier)
    reload: int = 0  # Percent of a round.
    length: float = 0.0  # Feet.
    edged: bool = False
    material: Literal["", "wooden", "soft"] = ""
    breakage: int = 0  # Doubles up to this digit call for a test; for a bow, its numbers as a device.
    strength: int = 0  # For a bow, its reliability.

    @property
    def is_spell(self) -> bool:
        return self.kind in ("bolt", "ball", "basic spell")

    @property
    def is_held(self) -> bool:
        return self.kind != "natural" and not self.is_spell
