"""Finding cells of an attack table that are valid but look like typos. They are used, and reported."""

from collections.abc import Iterator

from rmwidgets._core.table_results import Cell
from rmwidgets._tables.attack_table import AttackTable
from rmwidgets._tables.parsing.findings import Finding

_OUTLIER_HITS = 4
_OUTLIER_SEVERITIES = 2


def find_suspects(table: AttackTable, top: int) -> Iterator[Finding]:
    """Report what looks wrong in a table that should reach the total `top`."""
    rows = table.bands()
    (first, lowest), (last, _) = rows[0], rows[-1]
    if last.high < top:
        yield Finding("check", f"The table ends at {last.high}; higher totals are read there.", str(last))
    if first.low > table.weapon.fumble + 1 and any(cell.severity for cell in lowest):
        cause = f"The table starts at {first.low} with criticals; lower totals miss."
        yield Finding("check", cause, str(first))
    scoring = [any(row[n].severity for _, row in rows) for n in range(len(table.columns))]
    if scoring.count(False) == 1:
        column = table.columns[scoring.index(False)]
        yield Finding("check", "This is the only column without criticals.", column=column)
    for (_, under), (span, row), (_, over) in zip(rows, rows[1:], rows[2:], strict=False):
        for column, below, cell, above in zip(table.columns, under, row, over, strict=True):
            if _is_outlier(below, cell, above):
                cause = f"{cell} may be a typo: it lies between {below} and {above}."
                yield Finding("check", cause, str(span), column)


def _is_outlier(below: Cell, cell: Cell, above: Cell) -> bool:
    if below.doubt or cell.doubt or above.doubt:
        return False
    severities = [ord(each.severity or "@") for each in (below, cell, above)]
    # Animal attacks pass from a high Tiny critical to a low ordinary one.
    tiny = any(each.text.endswith("T") for each in (below, cell, above))
    return _distance_outside(below.hits, cell.hits, above.hits) >= _OUTLIER_HITS or (
        not tiny and _distance_outside(*severities) >= _OUTLIER_SEVERITIES + (cell.severity <= "E")
    )


def _distance_outside(one: int, middle: int, other: int) -> int:
    return max(middle - max(one, other), min(one, other) - middle)
