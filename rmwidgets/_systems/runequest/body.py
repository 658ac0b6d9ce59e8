"""A RuneQuest combatant: its numbers, and its wounds by location."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from rmwidgets._core.checking import Count, Name, check
from rmwidgets._core.dice import MAX_DICE, formula
from rmwidgets._core.names import match
from rmwidgets._core.shipped import figures
from rmwidgets._core.state import Part

Location = Literal["head", "chest", "abdomen", "right arm", "left arm", "right leg", "left leg"]
Characteristic = Annotated[int, Meta(ge=1, le=1000)]

LOCATIONS: tuple[Location, ...] = get_args(Location)
VITAL = ("head", "chest", "abdomen")


class Weapon(Struct, frozen=True, omit_defaults=True):
    """`points` is the damage that it stops when it parries."""

    skill: Count
    damage: Name
    points: Count = 0
    strike_rank: Count = 2
    missile: bool = False


class Sheet(Struct, frozen=True, omit_defaults=True):
    """`parry` is the skill of the first weapon unless it is given."""

    strength: Characteristic = 10
    constitution: Characteristic = 10
    size: Characteristic = 10
    dexterity: Characteristic = 10
    armor: Count | dict[Location, Count] = 0
    attacks: Annotated[dict[Name, Count | Weapon], Meta(max_length=100)] = {}
    parry: Count | None = None
    dodge: Count = 0

    @property
    def hit_points(self) -> int:
        return math.ceil((self.constitution + self.size) / 2)

    @property
    def move(self) -> int:
        return math.ceil((self.size + self.dexterity) / 5)

    @property
    def damage_bonus(self) -> str:
        bulk = self.strength + self.size
        for row in figures("runequest/damage-bonus"):
            if bulk <= int(row["str_plus_siz_max"]):
                return row["bonus"]
        dice = 2 + math.ceil((bulk - 56) / 16)
        return f"+{min(dice, MAX_DICE)}d6"

    def points(self, location: str) -> int:
        """A location's own hit points: past the table, one more for each three in total."""
        rows = figures("runequest/location-points")
        row = next((row for row in rows if self.hit_points <= int(row["hp_max"])), rows[-1])
        return int(row[location.split()[-1]]) + max(0, math.ceil((self.hit_points - int(row["hp_max"])) / 3))

    def protection(self, location: Location) -> int:
        return self.armor if isinstance(self.armor, int) else self.armor.get(location, 0)

    def weapon(self, name: str) -> Weapon:
        entry = self.attacks[name]
        if isinstance(entry, Weapon):
            return entry
        rows = {row["weapon"]: row for row in figures("runequest/weapons")}
        row = rows[match(name, rows, "RuneQuest weapon")]
        return Weapon(
            skill=entry,
            damage=row["damage"],
            points=int(row["weapon_points"]),
            strike_rank=int(row["strike_rank"]),
            missile=row["kind"] == "missile",
        )

    def strike_rank(self, weapon: str) -> int:
        """Lower strikes sooner. A missile does not count its shooter's size."""
        held = self.weapon(weapon) if weapon else Weapon(skill=0, damage="0")
        reach = 0 if held.missile else _rank_for("siz", self.size)
        return _rank_for("dex", self.dexterity) + reach + held.strike_rank


def _rank_for(characteristic: str, score: int) -> int:
    rows = [row for row in figures("runequest/strike-ranks") if row["characteristic"] == characteristic]
    return next(int(row["strike_rank"]) for row in reversed(rows) if score >= int(row["min"]))


class Wounds(Struct, frozen=True, omit_defaults=True):
    """Damage by location. `general` counts only towards the total."""

    at: dict[Location, Count] = {}
    general: Count = 0

    @property
    def total(self) -> int:
        return self.general + sum(self.at.values())


class Intent(Struct, frozen=True, omit_defaults=True):
    """A statement of intent, which stands from round to round, and whether it has been carried out."""

    target: str = ""
    weapon: str = ""
    acted: bool = False


SHEETS = Part("sheet", Sheet, travels=True)
WOUNDS = Part("wounds", Wounds, Wounds(), travels=True)
INTENTS = Part("intent", Intent, Intent())


def validate(name: str, numbers: Mapping[str, Any]) -> Sheet:
    sheet = check(numbers, Sheet, name)
    for attack in sheet.attacks:
        formula(sheet.weapon(attack).damage)
    return sheet


def disabled(sheet: Sheet, wounds: Wounds) -> list[Location]:
    return [location for location, damage in sorted(wounds.at.items()) if damage >= sheet.points(location)]


def conscious(sheet: Sheet, wounds: Wounds) -> bool:
    return wounds.total < sheet.hit_points and not any(each in VITAL for each in disabled(sheet, wounds))


def alive(sheet: Sheet, wounds: Wounds) -> bool:
    return wounds.total < 2 * sheet.hit_points
