"""Reading drafts from the rows of a CSV file or a worksheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rmwidgets._core.errors import RulesError
from rmwidgets._files import limits
from rmwidgets._files.rows import CellRow
from rmwidgets._tables.parsing.attack_cells import has_critical, is_miss
from rmwidgets._tables.parsing.critical_wording import read_prose
from rmwidgets._tables.parsing.drafts import (
    AttackDraft,
    AttackRow,
    Draft,
    Outcome,
    WeaponsDraft,
    WordedDraft,
    WordedRow,
)
from rmwidgets._tables.parsing.effect_notation import parse_outcome
from rmwidgets._tables.parsing.findings import Finding, NoTableError
from rmwidgets._tables.parsing.roll_ranges import read_spans
from rmwidgets._tables.parsing.spellings import is_column, key
from rmwidgets._tables.readers.headers import HeaderRow, read_header

TITLE_ROWS = 30


def find_header(lines: Iterable[CellRow]) -> tuple[int, HeaderRow] | None:
    """The header and its position. One with a single column may be a title, so a wider one is preferred."""
    narrow = None
    for position, line in enumerate(islice(lines, TITLE_ROWS)):
        header = read_header(line.cells)
        if header and len(header.columns) != 1:
            return position, header
        if header and not narrow:
            narrow = position, header
    return narrow


def read_tables(lines: Sequence[CellRow], hints: tuple[str, ...]) -> list[Draft]:
    """The tables in these rows, none of which is blank."""
    found = find_header(lines)
    if found is None:
        raise NoTableError(
            f"None of its first {TITLE_ROWS} rows is a header that names armor types, or a roll and columns."
        )
    start, header = found
    body = lines[start + 1 :]
    if header.layout == "weapons":
        rows = [(line.place, {field: line.at(n) for field, n in header.roles.items()}) for line in body]
        return [WeaponsDraft(rows=rows)]

    titles = tuple(next(filter(None, line.cells)) for line in lines[:start])
    read = _attack_draft if header.layout in ("attack", "basic") else _worded_draft
    if read is _worded_draft:
        limits.check(len(body) * max(1, len(header.columns)), limits.ENTRIES, "entries")
    drafts: list[Draft] = []
    for name, table_lines in _split_by_name(header, body).items():
        draft = read(header, [line for line in table_lines if not _is_remark(line)])
        draft.name, draft.hints = name, hints + titles
        for line in filter(_is_remark, table_lines):
            draft.findings.append(Finding("skipped", f"The remark on {line.place} is not a row."))
        if _holds_results(header, draft):
            drafts.append(draft)
    if not drafts:
        place = lines[start].place
        raise NoTableError(f"The rows after the header on {place} hold no blows and no criticals.")
    return drafts


def _split_by_name(header: HeaderRow, body: Sequence[CellRow]) -> dict[str, list[CellRow]]:
    """Separate the tables in one worksheet, by a column of names or by repeats of the header."""
    position = header.roles.get("name", header.roles.get("type") if header.layout == "wide" else None)
    roll = header.roles["roll"]
    headings = [cell.lower() for cell in header.cells[roll + 1 :] if cell]
    name = header.corner
    tables: dict[str, list[CellRow]] = {}
    spellings: dict[str, str] = {}
    for line in body:
        if [cell.lower() for cell in line.cells[roll + 1 :] if cell] == headings and headings:
            name = line.at(roll) if header.corner else name
            continue
        if not _is_remark(line):
            name = line.at(position) or name
        tables.setdefault(spellings.setdefault(key(name), name), []).append(line)
    return tables


def _is_remark(line: CellRow) -> bool:
    """Whether a line is only words, such as a footnote or a second header saying "hits" and "critical"."""
    filled = [cell for cell in line.cells if cell]
    if len(filled) == 1:
        return bool(re.search(r"[^\W\d]{3}|^\D+$", filled[0]))
    return all(key(cell) in ("hits", "crit", "critical", "t", "k", "roll") for cell in filled)


def _label(header: HeaderRow, line: CellRow) -> str:
    low, high = line.at(header.roles["roll"]), line.at(header.roles.get("high"))
    if "high" not in header.roles or low == high:
        return low
    return f"{low or 'XX'} to {high}" if high else low


def _width_doubt(header: HeaderRow, line: CellRow) -> str:
    """A doubt if the row has too many or too few cells, which would shift them into the wrong columns."""
    needed = max((positions[0] + 1 for positions in header.columns.values()), default=0)
    width = max([len(header.cells), *(max(positions) + 1 for positions in header.columns.values())])
    if len(line.cells) < needed or any(line.cells[width:]):
        return f"There are {len(line.cells)} cells on {line.place}, and {len(header.cells)} in the header."
    return ""


def _attack_draft(header: HeaderRow, lines: list[CellRow]) -> AttackDraft:
    draft = AttackDraft(basic=header.layout == "basic")
    for line in lines:
        cells = {
            name: line.at(positions[0])
            if len(positions) == 1
            else _join_halves([line.at(n) for n in positions])
            for name, positions in header.columns.items()
        }
        marked = key(line.at(header.roles.get("unmodified"))) not in ("", "0", "no", "false")
        doubt = _width_doubt(header, line)
        draft.rows.append(AttackRow(_label(header, line), line.place, cells, marked, doubt))
        draft.kind = draft.kind or line.at(header.roles.get("type"))
        # This column lists the rolls that fumble, or gives them as a range.
        if found := re.fullmatch(r"(?:\d{1,2} ?- ?)?(\d{1,2})", line.at(header.roles.get("fumble"))):
            draft.fumble = max(draft.fumble or 0, int(found[1]))
    return draft


def _join_halves(parts: list[str]) -> str:
    """Join hits and critical into one cell. The space keeps two numbers from being read as one."""
    hits, *criticals = parts
    return " ".join([hits, *(each for each in criticals if each != "0" and not is_miss(each))]).strip()


def _worded_draft(header: HeaderRow, lines: list[CellRow]) -> WordedDraft:
    draft = WordedDraft()
    entries = _long_entries if header.layout == "long" else _wide_entries
    for line in lines:
        doubt = _width_doubt(header, line)
        for entry in entries(header, line):
            draft.entries.append(entry._replace(outcome=Outcome(doubt=doubt)) if doubt else entry)
        draft.letter = draft.letter or line.at(header.roles.get("letter")).upper()
    return draft


def _wide_entries(header: HeaderRow, line: CellRow) -> Iterator[WordedRow]:
    for column, positions in header.columns.items():
        for text in filter(None, map(line.at, positions)):
            yield WordedRow(_label(header, line), line.place, column, text, read_prose(text))


def _long_entries(header: HeaderRow, line: CellRow) -> Iterator[WordedRow]:
    column, text, effects, location, wound = (
        line.at(header.roles.get(role)) for role in ("column", "text", "effects", "location", "wound")
    )
    if not text and not effects:
        return
    try:
        # The effects column overrides whatever the text says.
        outcome = Outcome(*parse_outcome(effects)) if effects else read_prose(text)
    except RulesError as error:
        outcome = Outcome(doubt=str(error))
    entry = WordedRow(_label(header, line), line.place, column, text or effects, outcome)
    yield entry._replace(location=location.lower(), wound=wound.lower(), stated=bool(effects))


def _holds_results(header: HeaderRow, draft: Draft) -> bool:
    """Whether a draft holds blows or criticals. A chart of modifiers can have the same layout."""
    if isinstance(draft, AttackDraft):
        cells = (cell for row in draft.rows for cell in row.cells.values())
        if draft.basic:
            return bool(read_spans([row.label for row in draft.rows]))
        return bool(draft.rows) and (len(header.columns) == 20 or any(map(has_critical, cells)))
    assert isinstance(draft, WordedDraft)
    if header.layout == "long":
        return bool(draft.entries)
    worded = sum(
        len(entry.text.split()) >= 3
        or (is_column(entry.column) and bool(re.search(r"[^\d\s.,+-]", entry.text)))
        for entry in draft.entries
    )
    return worded * 2 > len(draft.entries)
