"""A combatant's hit points, weapons, armor and skills, from its sheet and the charts, before any wound."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import asdict, replace

from rmwidgets._core.modifiers import Bonus, Modifier, adding
from rmwidgets._core.names import find, fold, match, unknown
from rmwidgets._systems.runequest import formulas
from rmwidgets._systems.runequest.charts import Charts
from rmwidgets._systems.runequest.formulas import CATEGORIES, CHARACTERISTICS, Characteristic
from rmwidgets._systems.runequest.state import LOCATIONS, Attack, OwnSkill, Sheet, Spell
from rmwidgets._tables.readers.runequest_charts import Category, Difficulty, Location, SkillRow, WeaponRow

PARRY = " parry"
"""Ends the name of a parry skill, as in "broadsword parry"."""
UNKNOWN = "?"
"""The damage of a weapon that neither the charts nor the sheet describe."""
FIST = "fist"
"""Everyone can attack with it, whether or not the sheet lists it."""
RANGED = ("missile", "thrown")


class Skill(NamedTuple):
    """A skill's chance. `modifier` is the part of its category's modifier that is added to `base`."""

    name: str
    base: int
    category: Category | None
    difficulty: Difficulty = "medium"
    modifier: int = 0


class Body:
    def __init__(self, sheet: Sheet, charts: Charts) -> None:
        self.sheet = sheet
        self.charts = charts
        self.scores: dict[Characteristic, int] = {each: getattr(sheet, each) for each in CHARACTERISTICS}
        average = formulas.hit_points(constitution=sheet.constitution, size=sheet.size)
        self.hit_points = sheet.hit_points or average
        usual = formulas.move(size=sheet.size, dexterity=sheet.dexterity, quadruped=sheet.quadruped)
        self.move = usual if sheet.move is None else sheet.move
        self.dex_rank = charts.rank("dex", sheet.dexterity)
        self.melee_rank = self.dex_rank + charts.rank("siz", sheet.size)
        self.points = {each: charts.points(self.hit_points, each) for each in LOCATIONS}
        self.weapons = {name: self._weapon(name) for name in sheet.attacks}
        self.all_weapons = (
            self.weapons if find(FIST, self.weapons) else self.weapons | {FIST: self._weapon(FIST)}
        )
        self.shield = self._weapon(sheet.shield) if sheet.shield else None
        self._skills: dict[str, Skill | None] = {}

    @cached_property
    def damage_bonus(self) -> str:
        given = self.sheet.damage_bonus
        if given in (None, ""):
            return self.charts.damage_bonus(self.sheet.strength + self.sheet.size)
        return str(given)

    @cached_property
    def modifiers(self) -> dict[Category, int]:
        return {each: formulas.modifier_of(each, self.scores) for each in CATEGORIES}

    # Arms and armor

    def _weapon(self, name: str) -> WeaponRow:
        unlisted = WeaponRow(name, UNKNOWN, 2, "natural" if self.sheet.quadruped else "melee")
        row = self.charts.weapons.get(fold(name), unlisted)
        entry = self.sheet.attacks.get(find(name, self.sheet.attacks) or "")
        own = asdict(entry) if isinstance(entry, Attack) else {}
        figures = {field: value for field, value in own.items() if value is not None and field != "skill"}
        row = replace(row, weapon=name, **figures)
        return replace(row, hands=0) if row.kind == "natural" else row

    def strike_rank(self, weapon: WeaponRow | None, *, thrown: bool = False) -> int:
        """A lower strike rank acts sooner. Missiles and thrown weapons do not count SIZ."""
        if weapon is None:
            return self.melee_rank
        if weapon.kind in RANGED:
            return self.dex_rank + weapon.strike_rank
        return self.dex_rank if thrown else self.melee_rank + weapon.strike_rank

    def worn(self, location: Location) -> int | str:
        armor = self.sheet.armor
        worn = armor.get(location, 0) if isinstance(armor, dict) else armor
        return int(worn or 0) if isinstance(worn, int) or not worn or worn.isdecimal() else worn

    def armor(self, location: Location) -> int:
        worn = self.worn(location)
        if isinstance(worn, int):
            return worn
        return row.points if (row := self.charts.armor.get(fold(worn))) else 0

    def check_gear(self) -> None:
        """Refuse unknown armor or shields. Prep cannot check them, since it lacks the game's tables."""
        for worn in map(self.worn, LOCATIONS):
            if isinstance(worn, str):
                match(worn, [row.armor for row in self.charts.armor.values()], "armor")
        if self.shield and self.shield.damage == UNKNOWN and not self.shield.points:
            raise unknown(self.shield.weapon, self.charts.shields, "shield")

    def spell(self, name: str) -> Spell:
        entry = self.sheet.spells.get(name, 1)
        return entry if isinstance(entry, Spell) else Spell(entry)

    # Skills

    def parrying_weapons(self) -> list[WeaponRow]:
        """Whatever it could parry with, the shield first."""
        held = [each for each in self.weapons.values() if each.points]
        held = [each for each in held if each.kind != "missile" or self.sheet.parry is not None]
        return [self.shield, *(each for each in held if each.kind != "shield")] if self.shield else held

    def own_skills(self) -> list[str]:
        """The skills on the sheet, with dodge and the attack and parry of each weapon."""
        parries = [each.weapon + PARRY for each in self.parrying_weapons()]
        return _distinct([*self.sheet.attacks, *parries, "dodge", *self.sheet.skills])

    def skill_names(self) -> list[str]:
        return _distinct([*self.own_skills(), *(row.skill for row in self.charts.skills.values())])

    def skill(self, name: str) -> Skill:
        if found := self.find_skill(name):
            return found
        raise unknown(name, self.skill_names(), "skill")

    def find_skill(self, name: str) -> Skill | None:
        if name not in self._skills:
            self._skills[name] = self._look_up(name)
        return self._skills[name]

    def _look_up(self, name: str) -> Skill | None:
        """The skill as the sheet gives it, or else the charts' base plus the category modifier."""
        sheet = self.sheet
        row, given = self._chart_row(name), None
        if listed := find(name, sheet.attacks):
            row, given = SkillRow(listed, "manipulation", 0), sheet.attacks[listed]
        elif fold(name) == "dodge" and sheet.dodge is not None:
            given = sheet.dodge
        elif listed := find(name, sheet.skills):
            return self._from_sheet(listed, sheet.skills[listed], row)
        elif fold(name) == "dodge" and not sheet.bases:
            given = 0
        elif guard := next(
            (each for each in self.parrying_weapons() if fold(each.weapon + PARRY) == fold(name)), None
        ):
            row = SkillRow(guard.weapon + PARRY, "agility", guard.base)
            given = sheet.attacks.get(guard.weapon) if sheet.parry is None else sheet.parry
        if row is None:
            return None
        if given is None:
            return self._with_modifier(Skill(row.skill, row.base, row.category, row.difficulty))
        return self._from_sheet(row.skill, given if isinstance(given, int) else given.skill, row)

    def _from_sheet(self, name: str, entry: int | OwnSkill, row: SkillRow | None) -> Skill:
        own = entry if isinstance(entry, OwnSkill) else OwnSkill(entry)
        category = own.category or (row.category if row else None)
        skill = Skill(name, own.skill, category, own.difficulty or (row.difficulty if row else "medium"))
        return self._with_modifier(skill) if self.sheet.bases else skill

    def _with_modifier(self, skill: Skill) -> Skill:
        modifier = self.modifiers[skill.category] if skill.category else 0
        return skill._replace(modifier=formulas.applied_modifier(skill.base, modifier))

    def _chart_row(self, name: str) -> SkillRow | None:
        """The charts' row for a skill, or for its family: "craft (smith)", "river lore", "axe parry"."""
        skills = self.charts.skills
        if row := skills.get(fold(name)):
            return row
        if weapon := self.charts.weapons.get(fold(name)):
            return SkillRow(weapon.weapon, "manipulation", weapon.base)
        if name.lower().endswith(PARRY):
            guard = self.charts.weapons.get(fold(name[: -len(PARRY)]))
            return SkillRow(name, "agility", guard.base if guard else 0)
        family = "lore" if name.lower().endswith(" lore") else name.partition("(")[0]
        return replace(row, skill=name) if (row := skills.get(fold(family))) else None

    def chance(self, skill: Skill) -> Bonus:
        """The skill's base, its category modifier and the penalty for ENC."""
        sheet, load = self.sheet, 0
        if sheet.enc and skill.category in ("agility", "manipulation"):
            load = formulas.encumbrance_penalty(
                sheet.enc, strength=sheet.strength, size=sheet.size, skill=skill.name
            )
        load = max(load, -skill.base - skill.modifier)
        others = adding((skill.category or "", skill.modifier), ("ENC", load))
        return (Modifier(skill.name, skill.base), *others)


def _distinct(names: Iterable[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(fold(name), name)
    return list(spellings.values())
