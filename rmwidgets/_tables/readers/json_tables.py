"""Reading drafts from JSON in the Foundry layout (a list of rows) or the core layout (a map of columns)."""

import json
from collections.abc import Iterator
from typing import Any

from rmwidgets._core.errors import RulesError
from rmwidgets._files import limits
from rmwidgets._files.text import tidy
from rmwidgets._tables.parsing.attack_cells import BeyondE
from rmwidgets._tables.parsing.critical_wording import check_stored_effects, read_prose
from rmwidgets._tables.parsing.drafts import AttackDraft, AttackRow, Draft, WordedDraft, WordedRow
from rmwidgets._tables.parsing.findings import Finding, NoTableError
from rmwidgets._tables.parsing.roll_ranges import read_spans
from rmwidgets._tables.parsing.spellings import SEVERITIES, key
from rmwidgets._tables.parsing.weapon_list import table_name
from rmwidgets._tables.readers.headers import armor_type
from rmwidgets._tables.readers.json_effects import core_outcome, foundry_outcome

Fields = dict[str, Any]

_LOW = ("lower", "min", "start")
_HIGH = ("upper", "max", "end")
_LABEL = ("result", "roll", "range")


def read_json(text: str, stem: str) -> Draft:
    document = _parse(text)
    top: dict[str, Any] = {"rows": document} if isinstance(document, list) else _normalized_fields(document)
    names = tuple(top[each] for each in ("name", "type") if isinstance(top.get(each), str))
    rows = top.get("rows", top.get("ranges"))
    draft: Draft
    if isinstance(rows, list) and any(armor_type(each) for row in rows for each in _fields(row)):
        draft = _attack_draft(top, rows)
    elif isinstance(rows, list) and any(_label(row) for row in rows):
        draft = _worded_draft(list(_foundry_cells(rows)))
    elif isinstance(top.get("map"), dict):
        draft = _worded_draft(list(_core_cells(top["map"])))
    else:
        raise NoTableError("It has neither 'rows' with rolls nor a 'map' of columns.")
    # The file's name comes first, because the name inside a real file is more often wrong.
    draft.hints = (stem, *names)
    return draft


def _parse(text: str) -> object:
    try:
        document = json.loads(
            text, object_pairs_hook=_keep_repeats, parse_int=str, parse_float=lambda n: n.removesuffix(".0")
        )
        json.dumps(document, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise RulesError("It has a \\u escape for half of a character, which cannot be saved.") from None
    except json.JSONDecodeError as error:
        where = f"{error.msg} at column {error.colno}"
        raise RulesError(f"line {error.lineno}: It is not JSON. {where}.") from None
    except RecursionError:
        raise RulesError(f"It is past the limit of {limits.NESTING} levels of nesting.") from None
    level, depth, count = [document], 0, 0
    while level := [
        child
        for parent in level
        if isinstance(parent, dict | list)
        for child in (parent.values() if isinstance(parent, dict) else parent)
    ]:
        depth, count = depth + 1, count + len(level)
        limits.check(depth, limits.NESTING, "levels of nesting")
        limits.check(count, limits.CELLS, "values")
        longest = max((len(each) for each in level if isinstance(each, str)), default=0)
        limits.check(longest, limits.CELL_CHARACTERS, "characters in a cell")
    return document


def _keep_repeats(pairs: list[tuple[str, Any]]) -> Fields:
    """Keep both values of a repeated key, by adding a space to the second, so that the clash is reported."""
    fields: Fields = {}
    for name, value in pairs:
        fields[f"{name} " if name in fields else name] = value
    return fields


def _fields(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def _normalized_fields(value: object) -> Fields:
    return {key(name): each for name, each in _fields(value).items()}


def _text(value: object) -> str:
    return "" if value is None else tidy(str(value)).strip()


def _label(row: object) -> str:
    fields = _normalized_fields(row)
    label, low, high = (
        _text(next((fields[name] for name in names if name in fields), None))
        for names in (_LABEL, _LOW, _HIGH)
    )
    if label or low == high:
        return label or low
    if not high:
        return f"{low}+" if fields.keys() & _HIGH else low
    return f"{low or 'XX'} to {high}"


def _attack_draft(top: Fields, rows: list[Any]) -> AttackDraft:
    limits.check(len(rows), limits.ROWS, "rows")
    draft = AttackDraft()
    draft.critical, draft.beyond_e = _severities(_fields(top.get("criticalseverity")), draft.findings)
    labels = [_label(row) for row in rows]
    marked = [_text(each) for each in top["um"]] if isinstance(top.get("um"), list) else []
    spans = read_spans(labels + marked)
    # An unmodified row can share its label with an ordinary one, and then comes after it.
    last = {spans.get(label): number for number, label in enumerate(labels)}
    unmodified = {last.get(spans[label]) for label in marked if label in spans}
    for number, (label, row) in enumerate(zip(labels, rows, strict=True)):
        cells: dict[str, str] = {}
        for heading, value in _fields(row).items():
            if at := armor_type(heading):
                cells[at] = f"{cells[at]} or {_text(value)}" if at in cells else _text(value)
        draft.rows.append(AttackRow(label, f"row {number + 1}", cells, number in unmodified))
    return draft


def _severities(meanings: Fields, findings: list[Finding]) -> tuple[str, BeyondE]:
    """Read {"default": "heat", "F": {"heat": "E", "impact": "A"}}."""
    usual, beyond_e = "", {}
    for name, meaning in meanings.items():
        criticals = _fields(meaning).items()
        parts = tuple((table_name(table), _text(column).upper()) for table, column in criticals)
        if key(name) == "default" and isinstance(meaning, str):
            usual = table_name(meaning)
        elif parts and all(column in SEVERITIES for _, column in parts):
            beyond_e[name.strip().upper()] = parts
        elif meaning:
            beyond_e[name.strip().upper()] = ()
            cause = f"What 'critical_severity' says of {name!r} was not understood."
            findings.append(Finding("check", cause))
    # With no default, the usual critical is the one of which every higher severity gives an E.
    firsts = {table for parts in beyond_e.values() for table, column in parts if column == "E"}
    return usual or (firsts.pop() if len(firsts) == 1 else ""), beyond_e


_JsonCell = tuple[str, str, str, object]  # Label, place, column and content.


def _foundry_cells(rows: list[Any]) -> Iterator[_JsonCell]:
    for number, row in enumerate(rows, 1):
        label = _label(row)
        for column, content in _fields(row).items():
            if key(column) not in (*_LOW, *_HIGH, *_LABEL, "id"):
                yield label, f"row {number}", column.strip(), content


def _core_cells(columns: Fields) -> Iterator[_JsonCell]:
    for column, rows in columns.items():
        for label, content in _fields(rows).items():
            yield label.strip(), f"column {column}", column.strip(), content


def _worded_draft(cells: list[_JsonCell]) -> WordedDraft:
    limits.check(len(cells), limits.ENTRIES, "entries")
    read = []
    for label, place, column, content in cells:
        fields = {"text": content} if isinstance(content, str) else _normalized_fields(content)
        text = _text(fields.pop("text", ""))
        outcome = foundry_outcome(fields["metadata"]) if "metadata" in fields else core_outcome(fields)
        if text or outcome:
            read.append((label, place, column, text, outcome))
    if not read:
        raise NoTableError("Its rows hold no blows and no criticals.")

    has_numbers = any(outcome for *_, outcome in read)
    spans = read_spans([label for label, *_ in read])
    draft = WordedDraft()
    for label, place, column, text, outcome in read:
        roll = spans[label].low if label in spans else 0
        outcome = check_stored_effects(text, outcome, roll) if has_numbers else read_prose(text)
        draft.entries.append(WordedRow(label, place, column, text, outcome))
    return draft
