"""Martial arts: two blows, several foes, and weapon kata."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus, adding
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Cell, Weapon
from rmwidgets._core.validation import Words
from rmwidgets._systems.rolemaster import positions
from rmwidgets._systems.rolemaster.attack_tables import weapon_of
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.sheet import Attack, Sheet

Blows = Annotated[int, Meta(ge=0, le=4)]
Others = Annotated[tuple[Words, ...], Meta(max_length=12)]

ARTS = ("strikes", "sweeps")
_TOP = 150
_FIRST_KATA = {"strikes": ("dagger",), "sweeps": ("club", "quarterstaff")}
"""The weapons that each art allows from OB 50. Two others are allowed from 90."""


class Flurry(Struct, frozen=True, omit_defaults=True):
    """Standing orders: how many `blows` the target gets, and which `others` get one as well."""

    blows: int = 1
    others: tuple[str, ...] = ()


NO_FLURRY = Flurry()
FLURRIES = Part("flurry", Flurry, NO_FLURRY)


def declare_flurry(
    play: Play, me: BaseFighter, blows: int | None, others: tuple[str, ...] | None, *, clear: bool
) -> None:
    flurry = NO_FLURRY if clear else me.state[FLURRIES, me.name]
    if blows is not None:
        flurry = replace(flurry, blows=blows or 1)
    if others is not None:
        flurry = replace(flurry, others=tuple(dict.fromkeys(play.name(each) for each in others if each)))
    me.state.put(FLURRIES, me.name, flurry)


def flurry_of(me: BaseFighter) -> Flurry:
    """The declared flurry, less the foes who have fallen."""
    flurry = me.state[FLURRIES, me.name]
    return replace(flurry, others=tuple(filter(me.standing, flurry.others))) if flurry.others else flurry


def summary(me: BaseFighter) -> list[str]:
    flurry = flurry_of(me)
    return [*(f"and {other}" for other in flurry.others), f"{flurry.blows} blows" * (flurry.blows > 1)]


def engages(me: BaseFighter, target: str, attacker: str) -> bool:
    """Whether the attacker is one of several foes fought at once, who all meet the same parry."""
    others = flurry_of(me).others
    return bool(others) and attacker in (target, *others)


def ob_penalties(me: BaseFighter, attack: Attack, *, melee: bool) -> Bonus:
    flurry = flurry_of(me) if melee else NO_FLURRY
    if flurry is NO_FLURRY and not attack.kata:
        return ()
    return adding(
        ("kata", -20 if attack.kata else 0),
        ("two blows", -30 if flurry.blows > 1 else 0),
        ("several foes", -20 * len(flurry.others)),
    )


def objections(me: BaseFighter, tables: Library, name: str, target: str) -> Iterator[str]:
    flurry, attack = flurry_of(me), me.sheet.attack(name)
    if flurry.blows > attack.blows:
        yield f"{me.name}'s {name} does not allow {flurry.blows} blows on one foe."
    if len(flurry.others) >= attack.foes:
        yield f"{me.name}'s {name} does not allow {len(flurry.others) + 1} foes at once."
    elif flurry.others:
        foes = (target, *flurry.others)
        widest = max(positions.angle(me, one, other) or 0 for one in foes for other in foes)
        if widest > attack.angle:
            yield f"The foes are {widest}° apart, and {me.name}'s {name} spans {attack.angle}°."
    if attack.kata:
        advanced = _advanced_kata(me.sheet, tables)
        needed = 90 if name in advanced else 50
        if attack.ob < needed:
            yield f"A {attack.kata} kata needs an OB of {needed}."
        elif name in advanced and len(set(advanced.values())) > 2:
            yield f"{me.name} may know two kata beyond knife and stick."


def _advanced_kata(sheet: Sheet, tables: Library) -> dict[str, str]:
    """The attacks whose kata is not a beginner's, each with its weapon."""
    known = {
        name: weapon_of(tables, kata).name for name in sheet.attacks if (kata := sheet.attack(name).kata)
    }
    arts = {name: weapon_of(tables, sheet.table(name)).name for name in known}
    return {name: weapon for name, weapon in known.items() if weapon not in _FIRST_KATA.get(arts[name], ())}


def kata_fumble(weapon: Weapon, attack: Attack) -> int:
    """A kata's fumble range shrinks by 1 for each 10 of OB over 50, after the kata's -20."""
    return max(1, weapon.fumble - max(0, attack.total_ob - 20 - 50) // 10)


def with_kata(play: Play, cell: Cell, art: Weapon, kata: str, at: int) -> Cell:
    """A kata adds the hits by which the weapon's best cell beats the art's, and a critical one step lower."""
    tables = play.tables
    if not (cell.hits and tables.weapon(kata) and tables.weapon(art.name)):
        return cell
    weapon = weapon_of(tables, kata)
    armed, bare = (tables.cell(table, _TOP, at).hits for table in (kata, art.name))
    hits = max(0, cell.hits + armed - bare)
    play.say("note", f"Kata: {cell.hits} +{armed} {weapon.name} -{bare} {art.name} = {hits} hits.")
    step = "ABCDE".find(cell.criticals[0][1]) if cell.criticals else 0
    extra = ((weapon.critical or "krush", "ABCDE"[step - 1]),) if step > 0 else ()
    return replace(cell, hits=hits, criticals=(*cell.criticals, *extra))
