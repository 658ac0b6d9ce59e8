"""An attack table, compiled so that a lookup is two subscripts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec import structs

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._core.table_results import Cell, Weapon
from rmwidgets._files import limits
from rmwidgets._tables.parsing.attack_cells import BEYOND_E, LETTERS, is_fumble, read_cell
from rmwidgets._tables.parsing.drafts import AttackDraft, AttackRow
from rmwidgets._tables.parsing.findings import Finding
from rmwidgets._tables.parsing.roll_ranges import OPEN, Span, group_rolls, label_findings, read_spans, runs
from rmwidgets._tables.parsing.weapon_list import WeaponSpec

CompiledRow = tuple[Cell, ...]
ARMOR_TYPES = tuple(str(at) for at in range(20, 0, -1))
_POSITIONS: dict[int | str, int] = {int(at): position for position, at in enumerate(ARMOR_TYPES)}


@dataclass(frozen=True, slots=True)
class AttackTable:
    weapon: Weapon
    source: str
    columns: tuple[str, ...]
    positions: Mapping[int | str, int]
    low: int  # The total of the first of `rows`.
    rows: tuple[CompiledRow, ...]
    under: CompiledRow  # For every total below `low`.
    naturals: Mapping[int, CompiledRow]

    def cell(self, total: int, at: int | str) -> Cell:
        index = total - self.low
        row = self.under if index < 0 else self.rows[index if index < len(self.rows) else -1]
        return row[self._position(at)]

    def unmodified(self, natural: int, at: int | str) -> Cell | None:
        position = self._position(at)
        row = self.naturals.get(natural)
        return row[position] if row else None

    def bands(self) -> list[tuple[Span, CompiledRow]]:
        """The rows in rising order, with equal neighbours joined."""
        totals = range(self.low, self.low + len(self.rows))
        return group_rolls(totals, lambda total: self.rows[total - self.low])

    def _position(self, at: int | str) -> int:
        if at in self.positions:
            return self.positions[at]
        if self.weapon.kind == "basic spell":
            return self.columns.index(match(at, self.columns, "column of the basic spell table"))
        if at not in self.columns:
            raise RulesError(f"An armor type is a number from 1 to 20, not {at!r:.40}.")
        return self.columns.index(at)


def compile_attack(
    draft: AttackDraft, spec: WeaponSpec, source: str, letters: Mapping[str, str] = LETTERS
) -> AttackTable:
    """Compile a draft, taking what it lacks from `spec`. Its faults are added to its findings."""
    spans = read_spans([row.label for row in draft.rows])
    draft.findings += label_findings([(row.label, row.place) for row in draft.rows], spans)
    placed = sorted(
        ((_bounded_span(spans[row.label], row), row) for row in draft.rows if row.label in spans),
        key=lambda pair: pair[0],
    )
    limits.check(sum(span.high - span.low for span, _ in placed), limits.ROLLS_COVERED, "rolls in a table")
    weapon = structs.replace(
        spec.weapon,
        fumble=_fumble_range(draft, spec.weapon, placed),
        critical=draft.critical or spec.weapon.critical,
    )
    reader = _RowReader(draft, spec._replace(weapon=weapon), source, letters)

    totals: dict[int, CompiledRow] = {}
    naturals: dict[int, CompiledRow] = {}
    for span, row in placed:
        if span.high > weapon.fumble:
            rolls = range(max(span.low, weapon.fumble + 1), span.high + 1)
            reader.add_row(naturals if span.unmodified else totals, rolls, row, span)
    if not totals:
        raise RulesError(f"{draft.rows[0].place}: No row has a total or a range of totals, such as 148-150.")
    low, high = min(totals), max(totals)
    gaps = runs(total for total in range(low, high) if total not in totals and total not in naturals)
    for gap in gaps:
        blank = reader.doubtful_row(f"There is a gap in the table: no row covers {gap}.", row=str(gap))
        totals.update(dict.fromkeys(range(gap.low, gap.high + 1), blank))
    for total in range(low, high):
        # A modified total that falls on an unmodified row is read on the next lower one.
        totals.setdefault(total, totals.get(total - 1, ()))

    rows = tuple(totals[total] for total in range(low, high + 1))
    under = rows[0] if draft.basic else reader.filled_row(Cell("-", source))
    if len(draft.rows) - len(placed) > len(gaps):
        # No gap accounts for the unreadable row, so it may be the first or the last.
        doubt = "This may fall on a row whose totals were not read."
        under = reader.filled_row(Cell("?", source, doubt=doubt))
        if high < 150:
            rows += (under,)
    naturals |= dict.fromkeys(range(1, weapon.fumble + 1), reader.filled_row(Cell("F", source, fumble=True)))
    named: dict[int | str, int] = {name: n for n, name in enumerate(reader.columns)}
    positions = named if draft.basic else _POSITIONS
    return AttackTable(weapon, source, reader.columns, positions, low, rows, under, naturals)


def _bounded_span(span: Span, row: AttackRow) -> Span:
    low = min(1, span.high) if span.low == -OPEN else span.low
    return Span(low, low if span.high == OPEN else span.high, span.unmodified or row.unmodified)


def _fumble_range(draft: AttackDraft, weapon: Weapon, placed: list[tuple[Span, AttackRow]]) -> int:
    """The highest roll that fumbles. A table can give it by rows of F that start at 1."""
    failing = [span for span, row in placed if row.cells and all(map(is_fumble, row.cells.values()))]
    marked = [span for span in failing if span.unmodified]
    reach = 0
    # A spell's low totals fail too, so there only the rows marked unmodified count.
    for span in marked or ([] if weapon.is_spell else failing):
        if span.low <= reach + 1:
            reach = max(reach, span.high)
    return draft.fumble or reach or weapon.fumble


class _RowReader:
    """Turns a draft's rows into cells, lowest row first, and reports whatever is doubtful."""

    def __init__(self, draft: AttackDraft, spec: WeaponSpec, source: str, letters: Mapping[str, str]) -> None:
        self.findings, self.basic = draft.findings, draft.basic
        self.source, self.letters = source, letters
        self.critical = spec.weapon.critical
        self.beyond_e = {**BEYOND_E, **spec.beyond_e, **draft.beyond_e}
        present = dict.fromkeys(column for row in draft.rows for column in row.cells)
        self.headings = tuple(present) if draft.basic else ARMOR_TYPES
        self.columns = tuple(" ".join(each.lower().replace("_", " ").split()) for each in self.headings)
        self.absent = [each for each in self.headings if not any(row.cells.get(each) for row in draft.rows)]
        for column in self.absent:
            draft.findings.append(Finding("doubtful", _missing_column_doubt(column), column=column))
        self.cache: dict[str, Cell] = {}

    def filled_row(self, cell: Cell) -> CompiledRow:
        return (cell,) * len(self.columns)

    def doubtful_row(self, doubt: str, *, row: str) -> CompiledRow:
        self.findings.append(Finding("doubtful", doubt, row))
        return self.filled_row(Cell("?", self.source, doubt=doubt))

    def add_row(self, table: dict[int, CompiledRow], rolls: range, row: AttackRow, span: Span) -> None:
        if row.doubt:
            cells = self.doubtful_row(row.doubt, row=row.label)
        else:
            cells = self._cells(row, lower=table.get(rolls.start - 1))
        shared = [roll for roll in rolls if roll in table]
        clashes = [roll for roll in shared if table[roll] != cells]
        if shared:
            doubt = f"Two rows overlap on {', '.join(map(str, runs(shared)))}; one is on {row.place}."
            self.findings.append(Finding("doubtful" if clashes else "check", doubt, str(span)))
        merged = {roll: _mark_conflicts(table[roll], cells, doubt) for roll in clashes}
        table.update(dict.fromkeys(rolls, cells) | merged)

    def _cells(self, row: AttackRow, lower: CompiledRow | None) -> CompiledRow:
        cells = []
        for position, column in enumerate(self.headings):
            text = row.cells.get(column)
            if text is None or column in self.absent:
                cell = Cell("?", self.source, doubt=_missing_column_doubt(column))
            elif not text and lower and lower[position].hits:
                cell = Cell("?", self.source, doubt="The cell is blank, though a lower total hits.")
            else:
                cell = self.cache.get(text) or self._cell(text)
            if cell.doubt and column not in self.absent:
                self.findings.append(Finding("doubtful", cell.doubt, row.label, column))
            cells.append(cell)
        return tuple(cells)

    def _cell(self, text: str) -> Cell:
        cell = read_cell(text, self.critical, self.source, self.beyond_e, self.letters, basic=self.basic)
        return self.cache.setdefault(text, cell)


def _missing_column_doubt(column: str) -> str:
    return f"There is a gap in the table: no cell in column {column}."


def _mark_conflicts(first: Iterable[Cell], second: Iterable[Cell], doubt: str) -> CompiledRow:
    return tuple(
        one if one == other else structs.replace(one, doubt=f"{doubt} They give {one} and {other}.")
        for one, other in zip(first, second, strict=True)
    )
