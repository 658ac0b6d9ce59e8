"""Which criticals and fumbles are rolled for, on which tables, and with what dice."""

from typing import NamedTuple

from rmwidgets._core.dice import D100, HIGH_OPEN, Dice
from rmwidgets._core.library import Library
from rmwidgets._core.names import find
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Cell, Critical, Weapon
from rmwidgets._systems.rolemaster.critical_results import read_result
from rmwidgets._systems.rolemaster.fighter import view_of
from rmwidgets._systems.rolemaster.sheet import Attack, Sheet

CellCriticals = tuple[tuple[str, str], ...]
"""The (table, severity) pairs of a cell."""

_ELEMENTS = ("heat", "cold", "electricity", "impact")
_IGNORED_SEVERITIES = {"normal": (), "large": ("A",), "super-large": ("A", "B", "C")}


class Lookup(NamedTuple):
    """A column to look a roll up in, with the `whole` open-ended roll or else with only its first throw."""

    table: str
    column: str
    whole: bool


class CriticalRoll(NamedTuple):
    """One roll for criticals, and the columns that it is read in. `notes` say what the victim ignores."""

    readings: tuple[Lookup, ...] = ()
    label: str = ""
    notes: tuple[str, ...] = ()

    @property
    def dice(self) -> Dice:
        return HIGH_OPEN if any(reading.whole for reading in self.readings) else D100


def plan_roll(
    tables: Library, called: CellCriticals, victim: Sheet, attack: Attack, *, spell: bool, holy: bool
) -> CriticalRoll:
    """Which columns a cell's criticals are read in, given the victim's size and immunities.

    With `holy`, a holy weapon deals a second critical to a victim of normal size, as a slaying weapon does.
    """
    felt = [(table, severity) for table, severity in called if not find(table, victim.immune)]
    notes = tuple(
        f"Ignored: immune to {table}." for table, severity in called if (table, severity) not in felt
    )
    if not felt:
        return CriticalRoll(notes=notes)
    if all(severity in _IGNORED_SEVERITIES[victim.size] for _, severity in felt):
        return CriticalRoll(notes=(*notes, f"Ignored: {victim.size}."))
    slays = find(victim.race, attack.slaying) or any(find(table, victim.vulnerable) for table, _ in felt)
    big_table: str = "large" if victim.size == "normal" else victim.size
    if spell:
        big_table += " spell"

    if victim.size == "normal":
        readings = [Lookup(table, severity, False) for table, severity in felt]
        if second := "slaying" if slays else "holy" if holy and attack.quality == "holy" else "":
            readings.append(Lookup(big_table, second, True))
        label = " and ".join(f"{severity} {table}" for table, severity in felt)
        return CriticalRoll(tuple(readings), f"{label} critical", notes)
    element = felt[0][0]
    if slays:
        column = "slaying"
    elif spell:
        column = element if element in tables.columns().get(big_table, ()) else "normal"
    else:
        column = attack.quality
    return CriticalRoll((Lookup(big_table, column, True),), f"{big_table} critical, {column}", notes)


def plan_further_roll(tables: Library, wording: str, victim: Sheet) -> CriticalRoll:
    """Plan the roll for a critical that another result calls for, such as "B krush"."""
    severity, _, table = wording.partition(" ")
    return plan_lone_roll(tables, table or "krush", severity.upper(), victim)


def plan_lone_roll(tables: Library, table: str, severity: str, victim: Sheet) -> CriticalRoll:
    """Plan the roll for a critical that comes from no attack. An elemental one counts as a spell's."""
    return plan_roll(tables, ((table, severity),), victim, Attack(0), spell=table in _ELEMENTS, holy=False)


def roll_for_cell(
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
    """Roll the criticals that a cell deals to this victim. They are all read from one roll."""
    if not cell.criticals:
        return []
    dealt = plan_roll(
        play.tables, cell.criticals, view_of(play)(play.state, victim).sheet, attack, spell=spell, holy=holy
    )
    return _roll(play, key, dealt, roller, victim, roller)


def roll_further(play: Play, key: str, wording: str, victim: str, by: str = "") -> list[Critical]:
    dealt = plan_further_roll(play.tables, wording, view_of(play)(play.state, victim).sheet)
    return _roll(play, key, dealt, victim, victim, by)


def _roll(play: Play, key: str, dealt: CriticalRoll, roller: str, victim: str, by: str) -> list[Critical]:
    for note in dealt.notes:
        play.say("note", note)
    if not dealt.readings:
        return []
    roll = play.roll(key, dealt.dice, dealt.label, roller)
    return [
        read_result(play, key, table, column, roll.total if whole else roll.natural, victim, by)
        for table, column, whole in dealt.readings
    ]


def roll_fumble(play: Play, weapon: Weapon, victim: str, column: str, mod: int) -> Critical:
    """Roll on the fumble table or the spell failure table."""
    if weapon.is_spell:
        table = "spell failure"
    else:
        table = "non-weapon fumble" if weapon.kind == "natural" else "weapon fumble"
    roll = play.roll("fumble", D100, f"{table.capitalize()}, {column}", victim)
    if mod:
        play.say("roll", f"{roll} {mod:+} = {roll.total + mod}")
    return read_result(play, "fumble", table, column, roll.total + mod, victim)
