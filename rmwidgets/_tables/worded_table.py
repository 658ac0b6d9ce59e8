"""A worded table (criticals, fumbles, failures, maneuvers), compiled column by column."""

from msgspec import structs

from rmwidgets._core.errors import RulesError
from rmwidgets._core.library import Column
from rmwidgets._core.table_results import Critical
from rmwidgets._files import limits
from rmwidgets._tables.parsing.drafts import WordedDraft, WordedRow
from rmwidgets._tables.parsing.findings import Finding
from rmwidgets._tables.parsing.lethality import add_doubts
from rmwidgets._tables.parsing.roll_ranges import OPEN, Span, label_findings, read_spans, runs
from rmwidgets._tables.parsing.spellings import SEVERITIES, column_names

# Most of this table's cells are percentages, which are kept elsewhere.
_SPARSE = "moving maneuver"


def compile_worded(draft: WordedDraft, name: str, source: str) -> dict[str, Column]:
    """Compile a draft's columns under their standard names. Its faults are added to its findings."""
    spans = read_spans([entry.label for entry in draft.entries])
    draft.findings += label_findings([(entry.label, entry.place) for entry in draft.entries], spans)
    placed: dict[str, list[tuple[Span, WordedRow]]] = {}
    for entry in draft.entries:
        if not entry.column:
            cause = f"The entry on {entry.place} names no column."
            draft.findings.append(Finding("doubtful", cause, entry.label))
        elif entry.label in spans:
            for column in column_names(entry.column, name):
                placed.setdefault(column, []).append((spans[entry.label], entry))
    if not placed:
        raise RulesError(f"{draft.entries[0].place}: No row has a roll or a range of rolls, such as 01-05.")
    limits.check(len(placed), limits.COLUMNS, "columns")

    # Every roll of a d100 needs a result, so a table that stops short has a gap rather than an end.
    ends = [1, 100, *(end for span in spans.values() for end in span[:2] if abs(end) != OPEN)]
    unread = any(entry.label not in spans for entry in (draft.entries[0], draft.entries[-1]))
    rolls = range(min(ends), max(ends) + 1 + unread)
    if name != _SPARSE:
        placed = {column: list(add_doubts(name, column, entries)) for column, entries in placed.items()}
    in_order = sorted(placed.items()) if placed.keys() <= set(SEVERITIES) else placed.items()
    return {
        column: _compile_column(Critical(name, column, 0, "", source), entries, rolls, draft.findings)
        for column, entries in in_order
    }


def _compile_column(
    blank: Critical, entries: list[tuple[Span, WordedRow]], rolls: range, findings: list[Finding]
) -> Column:
    results: dict[int, Critical] = {}
    covered = 0
    # The roll for a critical is unmodified, so an unmodified row goes on top of any that it overlaps.
    for span, entry in sorted(entries, key=lambda pair: pair[0].unmodified):
        own = range(max(span.low, rolls.start), min(span.high + 1, rolls.stop))
        covered += len(own)
        limits.check(covered, limits.ROLLS_COVERED, "rolls in a column")
        result = structs.replace(
            blank, text=entry.text, location=entry.location, wound=entry.wound, **entry.outcome._asdict()
        )
        if result.doubt:
            findings.append(Finding("doubtful", result.doubt, str(span), blank.column))
        clashes = [] if span.unmodified else [roll for roll in own if results.get(roll, result) != result]
        disputed = {}
        if clashes:
            doubt = f"Two rows overlap on {', '.join(map(str, runs(clashes)))}; one is on {entry.place}."
            findings.append(Finding("doubtful", doubt, str(span), blank.column))
            disputed = {roll: structs.replace(results[roll], doubt=doubt) for roll in clashes}
        results.update(dict.fromkeys(own, result) | disputed)

    for gap in runs(roll for roll in rolls if roll not in results):
        doubt = f"There is a gap in the table: no row covers {gap}."
        if blank.table != _SPARSE:
            findings.append(Finding("doubtful", doubt, str(gap), blank.column))
        results.update(dict.fromkeys(range(gap.low, gap.high + 1), structs.replace(blank, doubt=doubt)))
    return Column(rolls.start, tuple(results[roll] for roll in rolls))
