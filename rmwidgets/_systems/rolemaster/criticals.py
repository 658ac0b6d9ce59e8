"""Which criticals and fumbles are rolled for, on which tables, and with what dice."""

from typing import NamedTuple

from rmwidgets._core.dice import D100, HIGH_OPEN, Dice
from rmwidgets._core.effects import Cell, Critical, Weapon
from rmwidgets._core.library import Library
from rmwidgets._core.names import find
from rmwidgets._core.steps import Play
from rmwidgets._systems.rolemaster.attack_tables import SPELL_KINDS
from rmwidgets._systems.rolemaster.critical_results import read_result
from rmwidgets._systems.rolemaster.sheet import SHEETS, Attack, Sheet

Called = tuple[tuple[str, str], ...]
"""The (table, severity) pairs of a cell."""

_ELEMENTS = ("heat", "cold", "electricity", "impact")
_SHRUGS_OFF = {"normal": (), "large": ("A",), "super-large": ("A", "B", "C")}


class Lookup(NamedTuple):
    """A column to look a roll up in. Unless it takes the `whole` roll, it takes the first throw alone."""

    table: str
    column: str
    whole: bool


class Deal(NamedTuple):
    """One roll for criticals, and all that is read from it. `notes` say what the victim ignores."""

    readings: tuple[Lookup, ...] = ()
    label: str = ""
    notes: tuple[str, ...] = ()

    @property
    def dice(self) -> Dice:
        return HIGH_OPEN if any(reading.whole for reading in self.readings) else D100


def deal(tables: Library, called: Called, victim: Sheet, attack: Attack, *, spell: bool, holy: bool) -> Deal:
    """What the criticals that a cell calls for come to on this victim.

    With `holy`, a holy weapon deals a second one to a victim of normal size, as a slaying weapon does.
    """
    felt = [(table, severity) for table, severity in called if not find(table, victim.immune)]
    notes = tuple(
        f"Ignored: immune to {table}." for table, severity in called if (table, severity) not in felt
    )
    if not felt:
        return Deal(notes=notes)
    if all(severity in _SHRUGS_OFF[victim.size] for _, severity in felt):
        return Deal(notes=(*notes, f"Ignored: {victim.size}."))
    slays = find(victim.race, attack.slaying) or any(find(table, victim.vulnerable) for table, _ in felt)
    big_table: str = "large" if victim.size == "normal" else victim.size
    if spell:
        big_table += " spell"

    if victim.size == "normal":
        readings = [Lookup(table, severity, False) for table, severity in felt]
        if second := "slaying" if slays else "holy" if holy and attack.quality == "holy" else "":
            readings.append(Lookup(big_table, second, True))
        label = " and ".join(f"{severity} {table}" for table, severity in felt)
        return Deal(tuple(readings), f"{label} critical", notes)
    element = felt[0][0]
    if slays:
        column = "slaying"
    elif spell:
        column = element if element in tables.columns().get(big_table, ()) else "normal"
    else:
        column = attack.quality
    return Deal((Lookup(big_table, column, True),), f"{big_table} critical, {column}", notes)


def further_deal(tables: Library, wording: str, victim: Sheet) -> Deal:
    """For the critical that another result calls for, such as "B krush"."""
    severity, _, table = wording.partition(" ")
    return lone_deal(tables, table or "krush", severity.upper(), victim)


def lone_deal(tables: Library, table: str, severity: str, victim: Sheet) -> Deal:
    """For a critical that no attack stands behind. One of the elements is taken for a spell's."""
    return deal(tables, ((table, severity),), victim, Attack(0), spell=table in _ELEMENTS, holy=False)


def dealt_by(
    play: Play,
    key: str,
    cell: Cell,
    roller: str,
    victim: str,
    attack: Attack,
    *,
    spell: bool,
    holy: bool = False,
) -> list[Critical]:
    """The criticals that a cell deals to this victim, all read from one roll."""
    if not cell.criticals:
        return []
    dealt = deal(play.tables, cell.criticals, play.state[SHEETS, victim], attack, spell=spell, holy=holy)
    return _rolled(play, key, dealt, roller, victim, roller)


def further(play: Play, key: str, wording: str, victim: str, by: str = "") -> list[Critical]:
    dealt = further_deal(play.tables, wording, play.state[SHEETS, victim])
    return _rolled(play, key, dealt, victim, victim, by)


def _rolled(play: Play, key: str, dealt: Deal, roller: str, victim: str, by: str) -> list[Critical]:
    for note in dealt.notes:
        play.say("note", note)
    if not dealt.readings:
        return []
    roll = play.roll(key, dealt.dice, dealt.label, roller)
    return [
        read_result(play, key, table, column, roll.total if whole else roll.natural, victim, by)
        for table, column, whole in dealt.readings
    ]


def mishap(play: Play, weapon: Weapon, victim: str, column: str, mod: int) -> Critical:
    """A fumble or a spell's failure."""
    if weapon.kind in SPELL_KINDS:
        table = "spell failure"
    else:
        table = "non-weapon fumble" if weapon.kind == "natural" else "weapon fumble"
    roll = play.roll("fumble", D100, f"{table.capitalize()}, {column}", victim)
    if mod:
        play.say("roll", f"{roll} {mod:+} = {roll.total + mod}")
    return read_result(play, "fumble", table, column, roll.total + mod, victim)
