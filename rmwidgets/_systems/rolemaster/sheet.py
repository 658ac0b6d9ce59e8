"""A Rolemaster combatant's numbers: the part of it that a fight does not change."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.lists import SpellKind
from rmwidgets._core.money import Coin
from rmwidgets._core.names import find, fold
from rmwidgets._core.state import Part
from rmwidgets._core.table_results import Gear
from rmwidgets._core.tactics import USUAL_MORALE
from rmwidgets._core.validation import Count, Name, Number, Words, check
from rmwidgets._systems.shared import things
from rmwidgets._tables.conditions import immunity_named
from rmwidgets._tables.creatures.attack_patterns import MAX_ENTRIES, PatternEntry, read_pattern

Stat = Literal["Ag", "Co", "Me", "Re", "SD", "Em", "In", "Pr", "Qu", "St"]
Realm = Literal["essence", "channeling", "mentalism", "arcane"]
Size = Literal["normal", "large", "super-large"]
Helm = Literal["none", "leather", "leather and metal", "metal", "full"]
Shield = Literal["target", "normal", "full", "wall", "main gauche", "other weapon"]
SpellList = Literal[
    "own base",
    "own realm open",
    "own realm closed",
    "arcane",
    "own realm other base",
    "other realm open",
    "other realm closed",
    "other realm base",
]

ArmorGroup = Literal["unarmored", "soft leather", "rigid leather", "chain", "plate"]
Grip = Literal["one-handed", "two-handed", "pole arm", "thrown", "missile", "natural"]

ARMOR_GROUPS: tuple[ArmorGroup, ...] = get_args(ArmorGroup)
"""Four armor types to each, in order."""
AVERAGE_STAT = 50
_WITH_GREAVES = frozenset({10, 11, 12, 14, 15, 16, 18, 19, 20})


class Attack(Struct, frozen=True, omit_defaults=True):
    """A weapon in someone's hand. `bonus` is its own, on top of `ob`; `slaying` names races.

    A new weapon borrows a `table` and replaces any of its figures. `blows`, `foes` and `angle` are the most
    that a martial art allows, and `kata` is the table of the weapon that goes with it.
    """

    ob: Number
    table: str = ""
    bonus: Number = 0
    quality: Literal["normal", "magic", "mithril", "holy"] = "normal"
    slaying: tuple[Name, ...] = ()
    off_hand: bool = False
    ammunition: Number | None = None
    kind: Grip | None = None
    fumble: Annotated[int, Meta(ge=0, le=95)] | None = None
    ranges: Annotated[tuple[tuple[Count, Number], ...], Meta(max_length=20)] | None = None
    reload: Count | None = None
    against: dict[ArmorGroup, Number] = {}
    blows: Annotated[int, Meta(ge=1, le=4)] = 1
    foes: Annotated[int, Meta(ge=1, le=12)] = 1
    angle: Annotated[int, Meta(ge=0, le=360)] = 180
    kata: str = ""

    @property
    def total_ob(self) -> int:
        return self.ob + self.bonus


class Spell(Struct, frozen=True, omit_defaults=True):
    """`ob` is the skill for a bolt, or else the ranks in the list. `skill` is the list's bonus."""

    level: Count
    kind: SpellKind = "utility"
    ob: Number | None = None
    skill: Number = 0
    table: str = ""
    realm: tuple[Realm, ...] = ()
    list: SpellList = "own base"
    instant: bool = False
    item: bool = False
    range: Count | None = None
    radius: Count = 10
    rounds: Count | None = None
    effects: Words = ""
    duration: Annotated[str, Meta(max_length=100)] = ""
    targets: Count | None = None
    around: Count = 0
    listed: bool = False

    @property
    def cost(self) -> int:
        return 0 if self.item else self.level


class Study(Struct, frozen=True, omit_defaults=True):
    """A spell list, whose spells are known up to the level of its `ranks`. `skill` is its bonus."""

    ranks: Count
    skill: Number | None = None
    kind: SpellList | None = None


class Sheet(Struct, frozen=True, omit_defaults=True):
    """`db` is without shield and parry. A `helm` of None is unknown, and asked for when it matters."""

    hits: Annotated[int, Meta(ge=1, le=1_000_000)]
    level: Count = 1
    at: Annotated[int, Meta(ge=1, le=20)] = 1
    db: Number = 0
    shield: Count | Shield = 0
    attacks: Annotated[dict[Name, Number | Attack], Meta(max_length=100)] = {}
    size: Size = "normal"
    race: str = ""
    helm: bool | Helm | None = None
    greaves: bool | None = None
    move: Annotated[int, Meta(ge=1, le=100_000)] = 50
    constitution: Count = 50
    soul: Count = 12
    bonuses: dict[Stat, Number] = {}
    skills: Annotated[dict[Name, Number], Meta(max_length=1000)] = {}
    resist: dict[Literal[Realm, "poison", "disease", "fear"], Number] = {}
    encumbrance: Number = 0
    mmp: Number | None = None
    pp: Count = 0
    realm: tuple[Realm, ...] = ()
    spells: Annotated[dict[Name, Spell], Meta(max_length=2000)] = {}
    immune: tuple[Name, ...] = ()
    vulnerable: tuple[Name, ...] = ()
    pattern: Annotated[tuple[PatternEntry, ...], Meta(max_length=MAX_ENTRIES)] = ()
    quickness: Count = AVERAGE_STAT
    armor_bonus: Number = 0
    exhaustion_bonus: Number = 0
    lists: Annotated[dict[Name, Count | Study], Meta(max_length=100)] = {}
    gear: things.Gear = {}
    money: dict[Coin, Count] = {}
    talents: things.Talents = {}
    venom: things.Venoms = {}
    night_vision: Count | None = None
    morale: Count = USUAL_MORALE
    figure: Annotated[str, Meta(max_length=100)] = ""

    @property
    def across(self) -> int:
        """How many hexes wide it is."""
        return 1 if self.size == "normal" else 2 if self.size == "large" else 3

    def attack(self, name: str) -> Attack:
        entry = self.attacks[name]
        return entry if isinstance(entry, Attack) else Attack(entry)

    def table(self, attack: str) -> str:
        entry = self.attacks[attack]
        return entry.table if isinstance(entry, Attack) and entry.table else _usual_table(attack)

    def bonus(self, stat: Stat) -> int:
        return self.bonuses.get(stat, 0)

    def skill(self, name: str) -> int | None:
        known = find(name, self.skills)
        return self.skills[known] if known else None

    @property
    def headgear(self) -> Helm | None:
        if isinstance(self.helm, bool):
            return "metal" if self.helm else "none"
        return self.helm

    def wears(self, gear: Gear) -> bool | None:
        if gear == "helm":
            return None if self.headgear is None else self.headgear != "none"
        if gear == "shield":
            return self.shield not in (0, "main gauche", "other weapon")
        if gear == "chest armor":
            return self.at >= 9
        return self.at in _WITH_GREAVES if self.greaves is None else self.greaves


@lru_cache(maxsize=1024)
def _usual_table(attack: str) -> str:
    return "small bash" if fold(attack) == "shieldbash" else attack.lower().removeprefix("thrown ")


SHEETS = Part("sheet", Sheet, travels=True)


def check_spells(name: str, spells: Mapping[str, Spell]) -> None:
    things.check_notation(name, {}, spells)
    for title, spell in spells.items():
        things.check_duration(f"{name}: {title}", spell.duration)


def validate(name: str, numbers: Mapping[str, Any]) -> Sheet:
    sheet = _read(name, things.spelled_out(numbers, name, spell_cost="level"))
    things.check_notation(name, sheet.gear, sheet.talents)
    check_spells(name, sheet.spells)
    return sheet


def _read(name: str, numbers: Mapping[str, Any]) -> Sheet:
    """A sheet from a GM's numbers. A `pattern` or `attacks` in notation adds its attacks to the sheet's."""
    numbers = {
        find(str(key), ("attacks", "pattern", "immune")) or key: value for key, value in numbers.items()
    }
    if isinstance(listed := numbers.get("immune"), str):
        # As it is typed in the sheet's box.
        numbers["immune"] = [each.strip() for each in listed.replace(";", ",").split(",") if each.strip()]
    for key in (key for key in numbers if find(str(key), ("immune", "vulnerable"))):
        if isinstance(numbers[key], list | tuple):
            numbers[key] = [immunity_named(each) if isinstance(each, str) else each for each in numbers[key]]
    if isinstance(numbers.get("attacks"), str):
        numbers["pattern"] = numbers.pop("attacks")
    if not isinstance(notation := numbers.get("pattern"), str):
        return check(numbers, Sheet, name)

    try:
        read, bouts = read_pattern(notation) if notation.strip() else ({}, ())
    except RulesError as error:
        raise RulesError(f"{name}: {error}") from None
    sheet = check({**numbers, "pattern": bouts}, Sheet, name)
    attacks: dict[str, Any] = dict(read)
    for attack, entry in sheet.attacks.items():
        ob = attacks.get(attack, entry)
        # The pattern's OB replaces that of an attack which the sheet has, and leaves the rest of it.
        attacks[attack] = replace(entry, ob=ob) if isinstance(entry, Attack) and isinstance(ob, int) else ob
    return check({**numbers, "pattern": bouts, "attacks": attacks}, Sheet, name)
