"""Looking up a critical's result, choosing its branch for the victim's gear, and the GM's review of it."""

import math
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core import forms, requests
from rmwidgets._core.errors import RulesError
from rmwidgets._core.forms import Field
from rmwidgets._core.library import Library
from rmwidgets._core.names import match
from rmwidgets._core.steps import Play, Question
from rmwidgets._core.table_results import Branch, Critical, Effects
from rmwidgets._core.validation import Count, Number, Words, check
from rmwidgets._systems.rolemaster.attack_tables import FROM_THE_BOOK
from rmwidgets._systems.rolemaster.sheet import SHEETS, Sheet
from rmwidgets._systems.shared.table_rulings import SETTLED, entry_key
from rmwidgets._tables.parsing.effect_notation import describe, parse_effects

NOTATION = "its effects, such as '+5H 2 stun 3 bleed -10', or 'no effect'"

_NOTHING = Effects()
_BOXES = ("hits", "stun", "no_parry", "must_parry", "bleed", "penalty", "dies_in")
"""The effects that have a box of their own in the review form."""


def table_and_column(tables: Library, table: str, column: str) -> tuple[str, str]:
    """A worded table and one of its columns, as the library spells them."""
    columns = tables.columns()
    table = match(table, columns, "table")
    if not column:
        raise RulesError(f"Choose a column of {table}: {', '.join(columns[table])}.")
    return table, match(column, columns[table], f"column of {table}")


def title(table: str, column: str) -> str:
    """A result's name, such as "E slash" or "large, magic"."""
    return f"{column} {table}" if len(column) == 1 else f"{table}, {column}"


def _heading(result: Critical) -> str:
    return f"{title(result.table, result.column)} {result.roll} ({result.source})"


def missing_result(table: str, column: str, roll: int) -> Critical:
    """A placeholder for a result whose table or column does not exist."""
    return Critical(table, column, roll, "", FROM_THE_BOOK, doubt=f"There is no table for {column} {table}")


def branches_for(result: Critical, sheet: Sheet) -> list[Branch]:
    """The one branch that fits the victim's gear, or else all of them, the mildest first."""
    fitting = [each for each in result.branches if each.gear and sheet.wears(each.gear) == each.worn]
    return fitting if len(fitting) == 1 else sorted(result.branches, key=_deadliness)


def _deadliness(branch: Branch) -> tuple[float, ...]:
    effects = branch.effects
    dazed = effects.stun + effects.no_parry
    return (
        -math.inf if effects.dies_in is None else -effects.dies_in,
        effects.out,
        len(effects.lost + effects.useless),
        ord(effects.critical[0]) if effects.critical else 0,
        effects.hits + 4 * effects.bleed + 4 * dazed - effects.penalty / 2,
        branch.worn,
    )


def look_up(play: Play, table: str, column: str, roll: int) -> Critical:
    """Look up a worded result and show it on the card."""
    result = play.tables.critical(table, column, roll) or missing_result(table, column, roll)
    play.say("text", result.text, _heading(result))
    return result


def read_result(
    play: Play, key: str, table: str, column: str, roll: int, victim: str, by: str = ""
) -> Critical:
    """Look up a worded result, fit it to the victim, and let the GM change it."""
    key = f"{key} {table} {column} {roll}"
    result = look_up(play, table, column, roll)
    if result.branches:
        result = replace(result, effects=_choose_branch(play, f"{key} branch {victim}", result, victim))
    entry = entry_key(result) if result.doubt else ""
    if entry in play.state.all(SETTLED):
        result = replace(result, effects=play.state[SETTLED, entry], doubt="")
        play.say("note", "As the GM settled this entry before.")
    result = _review(play, f"{key} effects", result, victim, entry, by)
    play.facts.results.append(result)
    return result


def ask_effects(play: Play, label: str) -> Effects:
    question = Question("text", label, NOTATION, required=True)
    return play.ask("effects", question, lambda typed: parse_effects(str(typed)))


def _choose_branch(play: Play, key: str, result: Critical, victim: str) -> Effects:
    """The branch that fits the sheet, or else the GM's choice. An answer about a helm goes on the sheet."""
    branches = branches_for(result, play.state[SHEETS, victim])
    if len(branches) == 1:
        play.say("note", f"{victim}: {branches[0].label.lower()}.")
        return branches[0].effects
    if not play.should_ask(key, needed=not play.from_cell):
        play.say("note", f"{victim} is taken to be {branches[0].label.lower()}; the sheet does not say.")
        return branches[0].effects
    options = {f"{each.label}: {describe(each.effects)}": each for each in branches}
    chosen = options[play.choose(key, f"Which is {victim}?", list(options))]
    if chosen.gear == "helm":
        play.state.update(SHEETS, victim, helm=chosen.worn)
    return chosen.effects


def _review(play: Play, key: str, result: Critical, victim: str, entry: str, by: str) -> Critical:
    """Let the GM change a result. What is typed for a doubtful `entry` is remembered, but a blank is not."""
    if result.doubt:
        play.say("note", f"{result.doubt.rstrip('.')}.")
    if not play.should_ask(key, needed=not play.from_cell):
        if result.doubt:
            # What is known applies now, and the rest waits in the roller.
            about, known = _heading(result), describe(result.effects)
            play.follow_ups.append(
                requests.settle(victim, result, about=about, known=known, entry=entry, by=by)
            )
        return result
    unknown = bool(result.doubt) and result.effects == _NOTHING
    fate = {None: "", 0: ", who dies"}.get(result.effects.dies_in, ", who will die")
    question = Question(
        "review", f"Apply to {victim}{fate}", NOTATION, fields=_fields(result), required=unknown
    )
    ruled = play.ask(key, question, lambda typed: _apply_edit(result, typed))
    if entry and ruled is not result:
        play.state.put(SETTLED, entry, ruled.effects)
    if ruled.text != result.text:
        play.say("text", ruled.text, "As the GM tells it")
    if ruled.effects != result.effects and not result.doubt:
        play.warn(f"The GM changes the effects from {describe(result.effects)}.")
    return ruled


def _fields(result: Critical) -> tuple[Field, ...]:
    """The review form. An effect with no box is edited as notation, along with any number it qualifies."""
    effects = result.effects
    qualified = {"must_parry": effects.parry_penalty, "penalty": effects.penalty_rounds}
    boxed = [name for name in _BOXES if not qualified.get(name)]
    rest = replace(effects, **{name: getattr(_NOTHING, name) for name in boxed})
    values = {name: getattr(effects if name in boxed else _NOTHING, name) for name in _BOXES}
    return (
        forms.text("text", result.text, "wording"),
        *(forms.number(name, value, "+hits" if name == "hits" else "") for name, value in values.items()),
        forms.text("other", "" if rest == _NOTHING else describe(rest)),
    )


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


def _apply_edit(result: Critical, typed: Any) -> Critical:
    """A blank accepts the result, notation replaces its effects, and the form replaces all of it."""
    if typed == "":
        return result
    if not isinstance(typed, dict):
        return replace(result, effects=parse_effects(str(typed)))
    edit = check(typed, _Edit, "Effects")
    boxes = {name: getattr(edit, name) for name in _BOXES} | {"penalty": -abs(edit.penalty)}
    filled = {name: value for name, value in boxes.items() if value != getattr(_NOTHING, name)}
    other = parse_effects(edit.other) if edit.other.strip() else _NOTHING
    return replace(result, text=edit.text, effects=replace(other, **filled))
