"""Reading attack, critical and fumble tables, and asking the GM where they fall short."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core import forms
from rmwidgets._core.checking import Count, Number, Words, check
from rmwidgets._core.dice import D100, HIGH_OPEN, Dice
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._core.steps import Mode, Play, Question, Request
from rmwidgets._systems.rolemaster.sheet import SHEETS, Attack
from rmwidgets._tables.library import Library
from rmwidgets._tables.notation import describe, parse_cell, parse_effects
from rmwidgets._tables.results import Cell, Critical, Effects, Weapon

FROM_THE_BOOK = "the GM's book"
NOTATION = "its effects, such as '+5H 2 stun 3 bleed -10', or 'no effect'"

_SHRUGS_OFF = {"normal": "", "large": "A", "super-large": "ABC"}
_SPELLS = ("bolt", "ball", "basic spell")


def library(play: Play) -> Library:
    tables: Library = play.tables
    return tables


def weapon_of(tables: Library, table: str) -> Weapon:
    """What the tables know of an attack; one that they lack is taken for a one-handed weapon."""
    return tables.weapon(table) or Weapon(table)


def attack_dice(play: Play, table: str, at: int) -> Dice:
    """High open-ended, but a throw with an unmodified row of its own stands as it is."""
    tables = library(play)
    if weapon_of(tables, table).kind not in _SPELLS:
        return HIGH_OPEN
    return Dice(high=True, unmodified=frozenset(n for n in range(96, 101) if tables.unmodified(table, n, at)))


def read_attack(
    play: Play, key: str, table: str, natural: int, total: int, at: int | str
) -> tuple[int, Cell]:
    """The total that counts, which is the bare roll where that has a result of its own, and its cell."""
    tables = library(play)
    weapon = weapon_of(tables, table)
    if tables.weapon(table) is None:
        missing = Cell("?", doubt=f"There is no attack table called {table!r}")
        unmodified, cell = Cell("F", fumble=True) if natural <= weapon.fumble else None, missing
    else:
        unmodified, cell = tables.unmodified(table, natural, at), tables.cell(table, total, at)
    if unmodified:
        total, cell = natural, unmodified
    play.facts.setdefault("total", total)
    if not cell.doubt:
        return total, cell
    column = f"AT {at}" if isinstance(at, int) else at
    play.say("note", f"{cell.doubt.rstrip('.')}.")
    question = Question(
        "text", f"{total} against {column}", "the result, such as 18ES, 7 or -", required=True
    )

    def read(typed: Any) -> Cell:
        return parse_cell(str(typed), weapon.critical or "krush", FROM_THE_BOOK, basic=isinstance(at, str))

    return total, play.ask(f"{key} cell {table} {total} {at}", question, read)


def criticals(
    play: Play, key: str, cell: Cell, roller: str, victim: str, attack: Attack, *, spell: bool
) -> Iterator[Critical]:
    """The criticals that a cell deals to this victim, all read from one roll."""
    sheet = play.state[SHEETS, victim]
    dealt = [(table, severity) for table, severity in cell.criticals if not find(table, sheet.immune)]
    for table in dict.fromkeys(table for table, severity in cell.criticals if (table, severity) not in dealt):
        play.say("note", f"Ignored: immune to {table}.")
    if not dealt:
        return
    table, severity = dealt[0]
    if severity in _SHRUGS_OFF[sheet.size]:
        play.say("note", f"Ignored: {sheet.size}.")
        return
    slays = bool(find(sheet.race, attack.slaying) or any(find(each, sheet.vulnerable) for each, _ in dealt))
    big = ("large" if sheet.size == "normal" else sheet.size) + " spell" * spell
    if sheet.size == "normal":
        label = " and ".join(f"{severity} {table}" for table, severity in dealt) + " critical"
        roll = play.roll(key, HIGH_OPEN if slays else D100, label, roller)
        readings = [(table, severity, roll.natural) for table, severity in dealt]
        readings += [(big, "slaying", roll.total)] * slays
    else:
        own = table if table in library(play).columns().get(big, ()) else "normal"
        column = "slaying" if slays else own if spell else attack.quality
        readings = [(big, column, play.roll(key, HIGH_OPEN, f"{big} critical, {column}", roller).total)]
    for table, column, total in readings:
        yield read_result(play, key, table, column, total, victim)


def mishap(play: Play, weapon: Weapon, victim: str, column: str = "", mod: int = 0) -> Critical:
    """A fumble or a spell's failure."""
    column = column or weapon.fumble_column
    table = "non-weapon fumble" if weapon.kind == "natural" else "weapon fumble"
    table = "spell failure" if weapon.kind in _SPELLS else table
    roll = play.roll("fumble", D100, f"{table.capitalize()}, {column}", victim)
    if mod:
        play.say("roll", f"{roll} {mod:+} = {roll.total + mod}")
    return read_result(play, "fumble", table, column, roll.total + mod, victim)


def further_critical(play: Play, key: str, wording: str, victim: str) -> Iterator[Critical]:
    """The critical that another result calls for, such as "B krush"."""
    severity, _, table = wording.partition(" ")
    cell = Cell(wording, criticals=((table or "krush", severity.upper()),))
    return criticals(play, f"{key} further", cell, victim, victim, Attack(0), spell=False)


def look_up(play: Play, table: str, column: str, roll: int) -> Critical:
    """A worded result, shown on the card."""
    result = library(play).critical(table, column, roll) or Critical(
        table, column, roll, "", FROM_THE_BOOK, doubt=f"There is no table for {column} {table}"
    )
    play.say("text", result.text, heading(result))
    return result


def heading(result: Critical) -> str:
    column = result.column
    title = f"{column} {result.table}" if len(column) == 1 else f"{result.table}, {column}"
    return f"{title} {result.roll} ({result.source})"


def read_result(play: Play, key: str, table: str, column: str, roll: int, victim: str) -> Critical:
    """A worded result as it falls on this victim, once the GM has had the chance to change it."""
    key = f"{key} {table} {column} {roll}"
    result = _reviewed(play, key, _branch(play, key, look_up(play, table, column, roll), victim), victim)
    play.facts.setdefault("results", []).append(result)
    return result


def _branch(play: Play, key: str, result: Critical, victim: str) -> Critical:
    if not result.branches:
        return result
    sheet = play.state[SHEETS, victim]
    fitting = [b for b in result.branches if b.gear and sheet.wears(b.gear) == b.worn]
    if len(fitting) == 1:
        branch = fitting[0]
        play.say("note", f"{victim}: {branch.label.lower()}.")
        return replace(result, effects=branch.effects)
    bare_first = sorted(result.branches, key=lambda b: b.worn)
    options = {f"{b.label}: {describe(b.effects)}": b for b in bare_first}
    branch = options[play.choose(f"{key} branch", f"Which is {victim}?", list(options))]
    if play.mode is Mode.CELL:
        play.say("note", f"{victim} is taken to be {branch.label.lower()}; the sheet does not say.")
    elif branch.gear == "helm":
        play.state.update(SHEETS, victim, helm=branch.worn)
    return replace(result, effects=branch.effects)


class _Edit(Struct):
    """The review form, filled in."""

    text: Words = ""
    hits: Count = 0
    stun: Count = 0
    no_parry: Count = 0
    must_parry: Count = 0
    bleed: Count = 0
    penalty: Number = 0
    dies_in: Count | None = None
    other: Words = ""


_NUMBERS = ("hits", "stun", "no_parry", "must_parry", "bleed", "penalty", "dies_in")


def _reviewed(play: Play, key: str, result: Critical, victim: str) -> Critical:
    effects = result.effects
    boxed = {name: getattr(effects, name) for name in _NUMBERS}
    # What has no box of its own is edited as notation, along with the number that it qualifies.
    boxed |= {"must_parry": 0} if effects.parry_penalty else {}
    boxed |= {"penalty": 0} if effects.penalty_rounds else {}
    rest = replace(
        effects, **{name: getattr(Effects(), name) for name in boxed if boxed[name] == getattr(effects, name)}
    )
    fields = (
        forms.text("text", result.text, "wording"),
        *(forms.number(name, value, "+hits" if name == "hits" else "") for name, value in boxed.items()),
        forms.text("other", "" if rest == Effects() else describe(rest)),
    )

    def read(typed: Any) -> Critical:
        if typed == "":
            return result
        if not isinstance(typed, dict):
            return replace(result, effects=parse_effects(str(typed)))
        edit = check(typed, _Edit, "Effects")
        numbers = {name: getattr(edit, name) for name in _NUMBERS} | {"penalty": -abs(edit.penalty)}
        given = {name: value for name, value in numbers.items() if value != getattr(Effects(), name)}
        other = parse_effects(edit.other) if edit.other.strip() else Effects()
        return replace(result, text=edit.text, effects=replace(other, **given))

    if result.doubt:
        play.say("note", f"{result.doubt.rstrip('.')}.")
    unknown = bool(result.doubt) and effects == Effects() and play.mode is not Mode.CELL
    question = Question("review", f"Apply to {victim}", NOTATION, fields=fields, required=unknown)
    ruled = play.ask(f"{key} effects", question, read)
    if result.doubt and play.mode is Mode.CELL and ruled is result:
        # A cell cannot stop to ask: what is known applies now, and the rest waits in the roller.
        known = {"name": victim, "about": heading(result), "text": result.text, "known": describe(effects)}
        play.follow_ups.append(Request("settle", known))
    if ruled.text != result.text:
        play.say("text", ruled.text, "As the GM tells it")
    if ruled.effects != effects and not result.doubt:
        play.warn(f"The GM changes the effects from {describe(effects)}.")
    return ruled


def ask_effects(play: Play, label: str) -> Effects:
    question = Question("text", label, NOTATION, required=True)
    return play.ask("effects", question, lambda typed: parse_effects(str(typed)))


def table_and_column(tables: Library, table: str, column: str) -> tuple[str, str]:
    """A worded table and one of its columns, as the library spells them."""
    columns = tables.columns()
    table = match(table, columns, "table")
    if not column:
        raise RulesError(f"Choose a column of {table}: {', '.join(columns[table])}.")
    return table, match(column, columns[table], f"column of {table}")
