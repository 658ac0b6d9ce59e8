"""Gear and talents as any sheet holds them."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError, at
from rmwidgets._core.lists import Lists, singulars
from rmwidgets._core.money import after_paying, tin
from rmwidgets._core.names import find
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._tables.parsing.clause_notation import parse_effect

Material = Literal["metal", "organic", "living"]
"""Stone and glass count as metal."""
Pounds = Annotated[float, Meta(ge=0, le=100_000)]
Bonuses = Annotated[dict[Name, Number], Meta(max_length=1000)]
MAX_THINGS = 300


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


class Talent(Struct, frozen=True, omit_defaults=True):
    """A talent, a flaw or a creature's ability, and the background options that it took."""

    options: Number = 0
    bonuses: Bonuses = {}
    note: Words = ""
    effects: Words = ""


Gear = Annotated[dict[Name, Thing], Meta(max_length=MAX_THINGS)]
Talents = Annotated[dict[Name, Talent], Meta(max_length=50)]


def spelled_out(numbers: Mapping[str, Any], name: str) -> dict[str, Any]:
    """A sheet's numbers with the short forms of gear, talents and money written in full.

    Gear can be a list of names or have bare counts, talents can be names or bare effects, and money a text.
    """
    full = {find(str(key), ("gear", "talents", "money")) or key: value for key, value in numbers.items()}
    for key, short in (("gear", "count"), ("talents", "effects")):
        given = full.get(key)
        if isinstance(given, str | list | tuple):
            given = {each: {} for each in ([given] if isinstance(given, str) else given) if isinstance(each, str)}
        if isinstance(given, dict):
            full[key] = {n: each if isinstance(each, dict | Struct) else {short: each} for n, each in given.items()}
    if isinstance(money := full.get("money"), str | int):
        with at(name):
            full["money"] = after_paying({}, -max(0, tin(money or 0)), largest="gp")
    return full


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
    return find(name, gear) or next((each for each in gear if not spellings.isdisjoint(singulars(each))), None)


def seen_as(name: str, thing: Thing) -> str:
    """What the players call it."""
    return thing.looks or name


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count}"
