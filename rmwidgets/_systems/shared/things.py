"""Gear and talents as any sheet holds them."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError, at
from rmwidgets._core.lists import Lists, singulars
from rmwidgets._core.money import as_purse, tin
from rmwidgets._core.names import find, fold
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._tables.parsing.amounts import parse_span
from rmwidgets._tables.parsing.clause_notation import parse_effect

Material = Literal["metal", "organic", "living"]
"""Stone and glass count as metal."""
Pounds = Annotated[float, Meta(ge=0, le=100_000)]
Bonuses = Annotated[dict[Name, Number], Meta(max_length=1000)]
MAX_THINGS = 300
OWNED = ("gear", "money", "talents", "lists")
"""A stat line has these fields on its sheet, and a full character on its record."""


class Thing(Struct, frozen=True, omit_defaults=True):
    """A piece of gear. `weight` is that of one, and `pack` names the thing that it is carried in.

    `bonus` is that of a weapon or of ammunition; `bonuses` add to any totals. `price` is what was paid.
    An unidentified thing `looks` like something else. `used` counts today's uses of a `daily` one, and one
    that is `foreign` has changed hands and needs attuning to.
    """

    count: Count = 1
    weight: Pounds | None = None
    worn: bool = False
    pack: str = ""
    dropped: bool = False
    weapon: str = ""
    bonus: Number = 0
    quality: Literal["normal", "magic", "mithril", "holy"] = "normal"
    slaying: tuple[Name, ...] = ()
    bonuses: Bonuses = {}
    price: Words = ""
    note: Words = ""
    material: Material | None = None
    effects: Words = ""
    value: Words = ""
    spell: Words = ""
    charges: Count | None = None
    daily: Count = 0
    used: Count = 0
    adder: Count = 0
    multiplier: Annotated[int, Meta(ge=0, le=100)] = 0
    foreign: bool = False
    looks: Annotated[str, Meta(max_length=100)] = ""
    curse: Words = ""

    def look_up(self, name: str, table: Mapping[str, float]) -> float:
        """The figure that a table has for a thing of this name, or for the weapon that it is."""
        figures = {fold(item): figure for item, figure in table.items()}
        return next((figures[key] for key in singulars(self.weapon or name) if key in figures), 0)


class Talent(Struct, frozen=True, omit_defaults=True):
    """A talent, a flaw or a creature's ability, and the background options that it took."""

    options: Number = 0
    bonuses: Bonuses = {}
    note: Words = ""
    effects: Words = ""


Gear = Annotated[dict[Name, Thing], Meta(max_length=MAX_THINGS)]
Venoms = Annotated[dict[Name, Words], Meta(max_length=20)]
"""A listed poison or an effect, by a word in the name of the attack that carries it."""
Talents = Annotated[dict[Name, Talent], Meta(max_length=50)]


def spelled_out(numbers: Mapping[str, Any], name: str, *, spell_cost: str) -> dict[str, Any]:
    """A sheet's numbers with the short forms of gear, talents, spells and money written in full.

    Each of the first three can be a list of names. An entry can be a bare count, effect or cost.
    """
    shorts = {"gear": "count", "talents": "effects", "spells": spell_cost}
    full = {find(str(key), (*shorts, "money")) or key: value for key, value in numbers.items()}
    for key, short in shorts.items():
        given = [given] if isinstance(given := full.get(key), str) else given
        if isinstance(given, list | tuple) and all(isinstance(each, str) for each in given):
            given = {each: {spell_cost: 0, "listed": True} if key == "spells" else {} for each in given}
        if isinstance(given, dict):
            full[key] = {
                n: each if isinstance(each, dict | Struct) else {short: each} for n, each in given.items()
            }
    if isinstance(money := full.get("money"), str | int):
        with at(f"{name}: money"):
            if tin(money or 0) < 0:
                raise RulesError("It cannot be less than nothing.")
            full["money"] = as_purse(money or 0)
    return full


def check_duration(place: str, duration: str) -> None:
    if duration and parse_span(duration) is None:
        raise RulesError(f"{place}: Write a duration like '6 rounds', '1 min/lvl' or 'C', not {duration!r}.")


def check_notation(name: str, gear: Mapping[str, Thing], *others: Mapping[str, Any]) -> None:
    """Refuse effects that cannot be read: those of gear, and of any entries that have `effects`."""
    for label, thing in gear.items():
        with at(f"{name}: {label}"):
            parse_effect(thing.curse)
            if thing.value and tin(thing.value) < 0:
                raise RulesError("A value cannot be less than nothing.")
    for entries in (gear, *others):
        for label, entry in entries.items():
            if effects := getattr(entry, "effects", ""):
                with at(f"{name}: {label}"):
                    parse_effect(effects)


def as_listed(name: str, thing: Thing, lists: Lists) -> Thing:
    """A thing with whatever it leaves blank taken from the price list."""
    row = lists.item(name)
    if row is None:
        return thing
    return replace(
        thing,
        effects=thing.effects or row.effects,
        spell=thing.spell or row.spell,
        charges=row.charges if thing.charges is None else thing.charges,
        daily=thing.daily or row.daily,
        adder=thing.adder or row.adder,
        multiplier=thing.multiplier or row.multiplier,
    )


def find_thing(name: str, gear: Collection[str]) -> str | None:
    """The name under which a thing is carried, be it singular or plural."""
    spellings = set(singulars(name))
    return find(name, gear) or next(
        (each for each in gear if not spellings.isdisjoint(singulars(each))), None
    )


def _ammunition_words() -> dict[str, str]:
    return {row["weapon"]: row["ammunition"] for row in builtin_csv("items/ammunition")}


def is_ammunition(item: str, words: str = "") -> bool:
    """Silver arrows and arrows of slaying are, and an arrowhead or a quiver of arrows is not."""
    words = words or "|".join(_ammunition_words().values())
    return re.search(rf"\b(?:{words})s?$", re.split(r" of | \(", item.lower())[0]) is not None


def stock(gear: Collection[str], weapon: str, table: str) -> list[str]:
    """The gear that an attack draws on: a bow's ammunition, or else the weapon itself."""
    for kind, words in _ammunition_words().items():
        if re.search(rf"{kind}\b", table.lower()):
            return [item for item in gear if is_ammunition(item, words)]
    itself = find_thing(weapon.removeprefix("thrown "), gear)
    return [itself] if itself else []


def seen_as(name: str, thing: Thing) -> str:
    """What the players call it."""
    return thing.looks or name


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count}"
