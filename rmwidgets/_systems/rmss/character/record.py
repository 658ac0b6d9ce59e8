"""A full character's record, from which every total follows, and the experience for each level."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rmwidgets._core.money import Coin
from rmwidgets._core.state import Part
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._systems.rolemaster.sheet import Attack, Helm, Realm, Shield, Size, Spell, SpellList, Stat
from rmwidgets._systems.shared.things import Bonuses, Gear, Talents

STATS: tuple[Stat, ...] = get_args(Stat)
STAT_NAMES: dict[Stat, str] = {
    "Ag": "Agility",
    "Co": "Constitution",
    "Me": "Memory",
    "Re": "Reasoning",
    "SD": "Self Discipline",
    "Em": "Empathy",
    "In": "Intuition",
    "Pr": "Presence",
    "Qu": "Quickness",
    "St": "Strength",
}
MAX_LEVEL = 100

Rate = Literal["occupational", "everyman", "restricted", "normal"]
Resistance = Literal[Realm, "poison", "disease", "fear"]
Score = Annotated[int, Meta(ge=0, le=101)]
Ranks = Annotated[int, Meta(ge=0, le=200)]
Stages = Annotated[dict[Name, Annotated[dict[Name, Ranks], Meta(max_length=500)]], Meta(max_length=150)]
House = dict[str, dict[str, dict[str, str]]]
"""A GM's own figures: cells by table, row and column."""


class ListEntry(Struct, frozen=True, omit_defaults=True):
    """A spell list. Its spells can be cast up to the level of its ranks."""

    kind: SpellList
    realm: tuple[Realm, ...] = ()
    spells: Annotated[dict[Name, Spell], Meta(max_length=50)] = {}


class Background(Struct, frozen=True, omit_defaults=True):
    """How many options went on each thing, and the skills and categories that took one each."""

    languages: Ranks = 0
    money: Ranks = 0
    items: Ranks = 0
    skills: Annotated[tuple[Name, ...], Meta(max_length=50)] = ()


NO_BACKGROUND = Background()
"""The default. msgspec omits a default from a file only if it is this same object."""


class Record(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A full character. `ranks`, `points`, `part_paid` and `gains` are by stage, such as "level 2"."""

    race: str = ""
    culture: str = ""
    profession: str = ""
    realm: tuple[Realm, ...] = ()
    level: Count = 1
    experience: Annotated[int, Meta(ge=-1_000_000_000, le=1_000_000_000)]

    at: Annotated[int, Meta(ge=1, le=20)] = 1
    shield: Count | Shield = 0
    helm: bool | Helm | None = None
    greaves: bool | None = None
    size: Size = "normal"
    height: Annotated[int, Meta(ge=1, le=1000)] | None = None
    weight: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    age: Count | None = None
    appearance: Score | None = None
    notes: Words = ""

    weapon_order: Annotated[tuple[Name, ...], Meta(max_length=50)] = ()
    packages: Annotated[tuple[Name, ...], Meta(max_length=50)] = ()
    list_order: Literal["dearest first", "as given"] = "dearest first"
    low_doubles: Literal["one die", "both dice"] = "one die"

    # Totals given outright, as a Combatant's are.
    hits: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    pp: Count | None = None
    db: Number | None = None
    move: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    mmp: Number | None = None
    bonuses: dict[Stat, Number] = {}
    resist: dict[Resistance, Number] = {}
    attacks: Annotated[dict[Name, Number | Attack], Meta(max_length=50)] = {}
    skills: Annotated[dict[Name, Number], Meta(max_length=500)] = {}
    spells: Annotated[dict[Name, Spell], Meta(max_length=500)] = {}

    traits: Annotated[dict[Name, Words], Meta(max_length=50)] = {}
    stats: dict[Stat, Score] = {}
    potentials: dict[Stat, Score] = {}
    money: dict[Coin, Count] = {}
    gear: Gear = {}
    lists: Annotated[dict[Name, ListEntry], Meta(max_length=100)] = {}
    background: Background = NO_BACKGROUND
    talents: Talents = {}
    special: Bonuses = {}
    rates: Annotated[dict[Name, Rate], Meta(max_length=300)] = {}
    ranks: Stages = {}
    part_paid: Stages = {}
    gains: Annotated[dict[Name, dict[Stat, Number]], Meta(max_length=200)] = {}
    points: Annotated[dict[Name, Count], Meta(max_length=150)] = {}
    house: House = {}


RECORDS = Part("character", Record, travels=True, remembered=True)


def level_stage(level: int) -> str:
    return f"level {level}"


def present_stage(record: Record) -> str:
    return level_stage(max(1, record.level))


def level_of(stage: str) -> int:
    """The level that a stage is, or 0 for any other."""
    number = stage.removeprefix("level ")
    return int(number) if number.isdecimal() else 0


def experience_for(level: int) -> int:
    """The least experience of a level. Each takes 10,000 more than those of the five before."""
    steps = [10_000 * (1 + each // 5) for each in range(min(level, 20))]
    return sum(steps) + 50_000 * max(0, level - 20)


def level_earned(experience: int) -> int:
    return sum(experience >= experience_for(level) for level in range(1, MAX_LEVEL + 1))


def level_kept(level: int, before: int, now: int) -> int:
    """The level left after experience changes. A level that the GM gave without the experience is kept."""
    return min(level, max(1, level_earned(now))) if level <= level_earned(before) else level
