"""What the state holds about a combatant: its stat line, wounds, effects, intent and turn."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from rmwidgets._core import errors
from rmwidgets._core.dice import formula
from rmwidgets._core.money import Coin
from rmwidgets._core.names import find
from rmwidgets._core.state import Part
from rmwidgets._core.tactics import USUAL_MORALE
from rmwidgets._core.validation import Count, Name, Number, Words, check
from rmwidgets._systems.runequest.formulas import Characteristic
from rmwidgets._systems.shared import things
from rmwidgets._tables.parsing.clause_notation import parse_effect
from rmwidgets._tables.readers.runequest_charts import (
    Category,
    Difficulty,
    Hands,
    Location,
    Points,
    WeaponKind,
)

Score = Annotated[int, Meta(ge=1, le=1000)]
Damage = Annotated[int, Meta(ge=0)]
Style = Literal["attack and defend", "all-out attack", "all-out defense", "attack only", "disengage", "none"]
Defense = Literal["parry", "dodge", "none"]
Stage = Literal["move", "melee", "after"]

LOCATIONS: tuple[Location, ...] = get_args(Location)
STYLES: tuple[Style, ...] = get_args(Style)
DEFENSES: tuple[Defense, ...] = get_args(Defense)
_FEW = Meta(max_length=200)


class Attack(Struct, frozen=True, omit_defaults=True):
    """A weapon skill, and any figures that differ from the chart's for the weapon of that name."""

    skill: Count
    damage: Name | None = None
    kind: WeaponKind | None = None
    points: Count | None = None
    strike_rank: Count | None = None
    hands: Hands | None = None
    range: Count | None = None
    long_range: Count | None = None
    reload: Count | None = None


class OwnSkill(Struct, frozen=True, omit_defaults=True):
    """A skill that the charts lack, or to which they give another category or difficulty."""

    skill: Count
    category: Category | None = None
    difficulty: Difficulty | None = None


class Spell(Struct, frozen=True, omit_defaults=True):
    """A spell. Its `damage` ignores armor, and its `bonus`, `armor` and `raises` last for its `rounds`."""

    points: Count = 1
    damage: Words = ""
    healing: Words = ""
    rounds: Count = 0
    bonus: Number = 0
    armor: Count = 0
    raises: dict[Characteristic, Number] = {}
    effects: Words = ""
    duration: Annotated[str, Meta(max_length=100)] = ""
    range: Count | None = None
    listed: bool = False

    @property
    def hostile(self) -> bool:
        return bool(self.damage) or parse_effect(self.effects).harmful

    @property
    def helps(self) -> bool:
        boons = (self.bonus, self.armor, *self.raises.values())
        return not self.hostile and (bool(self.healing or self.effects) or max(boons) > 0)

    @property
    def effect(self) -> "Effect":
        return Effect(self.rounds or None, self.bonus, self.armor, self.raises)


class Numbers(Struct, frozen=True, omit_defaults=True):
    """What a stat line and a full character have in common. None leaves a figure to the rules."""

    strength: Score = 10
    constitution: Score = 10
    size: Score = 10
    intelligence: Score = 10
    power: Score = 10
    dexterity: Score = 10
    appearance: Score = 10
    charisma: Score = 10
    armor: Count | Words | dict[Location, Count | Words] = 0
    attacks: Annotated[dict[Name, Count | Attack], _FEW] = {}
    shield: Words = ""
    parry: Count | None = None
    dodge: Count | None = None
    skills: Annotated[dict[Name, Count | OwnSkill], _FEW] = {}
    spells: Annotated[dict[Name, Count | Spell], _FEW] = {}
    enc: Count = 0
    actions: Annotated[int, Meta(ge=1, le=10)] = 2
    quadruped: bool = False
    hit_points: Points | None = None
    move: Count | None = None
    damage_bonus: Count | Words | None = None
    immune: tuple[Name, ...] = ()
    money: dict[Coin, Count] = {}
    talents: things.Talents = {}
    venom: things.Venoms = {}


class Sheet(Numbers, frozen=True, omit_defaults=True):
    """A stat line. If `bases` is set, the category modifiers are added to its skills."""

    bases: bool = False
    race: str = ""
    gear: things.Gear = {}
    night_vision: Count | None = None
    morale: Count = USUAL_MORALE
    figure: Annotated[str, Meta(max_length=100)] = ""

    @property
    def across(self) -> int:
        """How many hexes wide it is."""
        return 1 if self.size <= 30 else 2 if self.size <= 60 else 3


class Wounds(Struct, frozen=True, omit_defaults=True):
    """Damage by location, and `general` damage, which counts only towards the total.

    `mending` is the seconds rested towards the next week's healing.
    """

    at: dict[Location, Damage] = {}
    general: Damage = 0
    mending: Count = 0

    @property
    def total(self) -> int:
        return self.general + sum(self.at.values())


class Magic(Struct, frozen=True, omit_defaults=True):
    """Magic points `spent`, which is below 0 for a surplus. `regained` is in 86,400ths of a point."""

    spent: int = 0
    regained: Count = 0


class Effect(Struct, frozen=True, omit_defaults=True):
    """A named effect. `rounds` includes this one, and with None it lasts until it is ended.

    `known` is whether the players know of it. With None, they do if it is plain to see.
    """

    rounds: int | None = None
    bonus: int = 0
    armor: int = 0
    raises: dict[Characteristic, int] = {}
    known: bool | None = None


class Intent(Struct, frozen=True, omit_defaults=True):
    """A statement of intent, which stands from round to round."""

    target: str = ""
    weapon: str = ""
    spell: str = ""
    style: Style = "attack and defend"
    defense: Defense | None = None


class BeforeBlow(Struct, frozen=True, omit_defaults=True):
    """A combatant as it was before a blow that is simultaneous with its own."""

    wounds: Wounds
    effects: dict[str, Effect]


class Turn(Struct, frozen=True, omit_defaults=True):
    """What has been done this round. `moved` is in meters, and `stages` are those in which it has moved."""

    blows: int = 0
    defenses: int = 0
    passed: bool = False
    held: bool = False
    poised: BeforeBlow | None = None
    moved: float = 0
    stages: tuple[Stage, ...] = ()
    disengaged: bool | None = None


SHEETS = Part("sheet", Sheet, travels=True)
WOUNDS = Part("wounds", Wounds, Wounds(), travels=True)
MAGIC = Part("magic", Magic, Magic(), travels=True)
EFFECTS = Part("effects", dict[str, Effect], {}, travels=True)
INTENTS = Part("intent", Intent, Intent())
TURNS = Part("turn", Turn, Turn())
STAGE = Part("stage", str, "move", personal=False)
"""The round's stage. The first blow begins "melee", and the first move after the last blow begins "after"."""
NAMED_EFFECTS = (
    "prone",
    "surprised",
    "disarmed",
    "hampered",
    "fatigued",
    "no attack",
    "no parry",
    "no defense",
    "sleep",
)
SPELLBOOK = Part("spellbook", dict[str, int | Spell], travels=True)
"""All its spells, where the list adds anything to those of its sheet."""
PARTS: tuple[Part[Any], ...] = (SPELLBOOK, SHEETS, WOUNDS, MAGIC, EFFECTS, INTENTS, TURNS, STAGE)


def validate(name: str, numbers: Mapping[str, Any]) -> Sheet:
    sheet = check(spelled_out(numbers, name), Sheet, name)
    check_dice(name, sheet)
    things.check_notation(name, sheet.gear)
    return sheet


def spelled_out(numbers: Mapping[str, Any], name: str, *as_given: str) -> dict[str, Any]:
    """With the short forms of gear and the like in full. A spell's bare points stay as they are."""
    kept = {
        key: each
        for key, each in numbers.items()
        if find(str(key), ("spells", *as_given)) and isinstance(each, dict)
    }
    rest = {key: each for key, each in numbers.items() if key not in kept}
    return things.spelled_out(rest, name, spell_cost="points") | kept


def check_dice(name: str, numbers: Numbers) -> None:
    things.check_notation(name, {}, numbers.talents, numbers.spells)
    for title, spell in numbers.spells.items():
        things.check_duration(f"{name}: {title}", getattr(spell, "duration", ""))
    dice = [each.damage for each in numbers.attacks.values() if isinstance(each, Attack)]
    for spell in numbers.spells.values():
        dice += [spell.damage, spell.healing] if isinstance(spell, Spell) else []
    with errors.at(name):
        for each in filter(None, (*dice, numbers.damage_bonus)):
            formula(str(each))
