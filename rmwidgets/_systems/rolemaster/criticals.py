"""Which criticals and fumbles are rolled for, on which tables, and with what dice."""

from rmwidgets._core.dice import D100, HIGH_OPEN
from rmwidgets._core.names import find
from rmwidgets._core.steps import Play
from rmwidgets._systems.rolemaster.reading import SPELL_KINDS, library
from rmwidgets._systems.rolemaster.sheet import SHEETS, Attack, Sheet
from rmwidgets._systems.rolemaster.worded import read_result
from rmwidgets._tables.results import Cell, Critical, Weapon

_SHRUGS_OFF = {"normal": (), "large": ("A",), "super-large": ("A", "B", "C")}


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
    """The criticals that a cell deals to this victim, all read from one roll.

    With `holy`, a holy weapon deals a second one to a victim of normal size, as a slaying weapon does.
    """
    sheet = play.state[SHEETS, victim]
    felt = _felt(play, cell, sheet)
    if not felt:
        return []
    slays = find(sheet.race, attack.slaying) or any(find(table, sheet.vulnerable) for table, _ in felt)
    big_table: str = "large" if sheet.size == "normal" else sheet.size
    if spell:
        big_table += " spell"

    if sheet.size == "normal":
        label = " and ".join(f"{severity} {table}" for table, severity in felt)
        second = "slaying" if slays else "holy" if holy and attack.quality == "holy" else ""
        roll = play.roll(key, HIGH_OPEN if second else D100, f"{label} critical", roller)
        readings = [(table, severity, roll.natural) for table, severity in felt]
        if second:
            readings.append((big_table, second, roll.total))
    else:
        element = felt[0][0]
        if slays:
            column = "slaying"
        elif spell:
            column = element if element in library(play).columns().get(big_table, ()) else "normal"
        else:
            column = attack.quality
        roll = play.roll(key, HIGH_OPEN, f"{big_table} critical, {column}", roller)
        readings = [(big_table, column, roll.total)]
    return [read_result(play, key, table, column, total, victim) for table, column, total in readings]


def _felt(play: Play, cell: Cell, sheet: Sheet) -> list[tuple[str, str]]:
    """A cell's (table, severity) pairs, less those that immunity or size ignores."""
    felt = []
    for table, severity in cell.criticals:
        if find(table, sheet.immune):
            play.say("note", f"Ignored: immune to {table}.")
        else:
            felt.append((table, severity))
    if felt and all(severity in _SHRUGS_OFF[sheet.size] for _, severity in felt):
        play.say("note", f"Ignored: {sheet.size}.")
        return []
    return felt


def further(play: Play, key: str, wording: str, victim: str) -> list[Critical]:
    """The critical that another result calls for, such as "B krush"."""
    severity, _, table = wording.partition(" ")
    cell = Cell(wording, criticals=((table or "krush", severity.upper()),))
    return dealt_by(play, key, cell, victim, victim, Attack(0), spell=False)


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
