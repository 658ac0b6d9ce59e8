"""Tables as static HTML, coloured by severity."""

from collections import Counter
from collections.abc import Iterable
from html import escape
from itertools import groupby

from rmwidgets._core.effects import Cell, Critical
from rmwidgets._core.library import Column
from rmwidgets._tables.attack_table import AttackTable, Row
from rmwidgets._tables.library import TableLibrary
from rmwidgets._tables.own_tables import OwnTables
from rmwidgets._tables.parsing.drafts import Finding
from rmwidgets._tables.parsing.effect_notation import describe
from rmwidgets._tables.parsing.roll_ranges import Span
from rmwidgets._tables.suspect_cells import bands

# A notebook stores what it shows, so a whole book is listed rather than drawn.
_MOST_GRIDS = 6
_MOST_NOTES = 12
_CLASSES = "rm-tables tex2jax_ignore mathjax_ignore"
# Translucent, so that the theme's own text stays legible on light and dark alike.
_STYLE = """<style>
.rm-tables table{font-size:12px;border-collapse:collapse;table-layout:auto}
.rm-tables td,.rm-tables th{padding:1px 5px!important;text-align:center!important}
.rm-tables .words td{text-align:left!important;vertical-align:top}
.rm-tables summary{cursor:pointer;display:list-item}
.rm-tables .A{background:#fde04733}.rm-tables .B{background:#facc1555}.rm-tables .C{background:#fb923c66}
.rm-tables .D{background:#f8717177}.rm-tables .E{background:#dc262688}.rm-tables .beyond{background:#a21caf77}
.rm-tables .doubt{outline:2px dashed #2563eb;outline-offset:-2px}
</style>"""


def summary(library: TableLibrary, overlay: OwnTables) -> str:
    counts = f"{len(library.attack_names())} attack tables and {len(library.worded_names())} worded tables"
    if not overlay.notes:
        return f"{counts}, all built in"
    statuses = Counter(note.status for note in overlay.notes)
    own = sum(map(len, overlay.attacks.values())) + len(overlay.worded)
    charts = f"; your own RuneQuest {', '.join(overlay.charts)}" if overlay.charts else ""
    wording = {"doubtful": "doubtful", "check": "to check", "refused": "refused", "skipped": "skipped"}
    faults = [f"{count:,} {wording[status]}" for status, count in statuses.items() if status != "read"]
    return f"{counts}, {own} of them your own{charts}" + (
        f"; {', '.join(faults)} (see .report)" if faults else ""
    )


def overview(library: TableLibrary, overlay: OwnTables) -> str:
    """What there is, what is doubtful, and the GM's own tables; with none, a sample of the built-in ones."""
    attacks = [table for sizes in overlay.attacks.values() for table in sizes.values()]
    worded = list(overlay.worded)
    if not attacks and not worded:
        attacks, worded = [library.attack_table("broadsword")], ["slash"]
    grids = [attack_grid(table) for table in attacks[:_MOST_GRIDS]]
    grids += [worded_grid(name, library.worded_table(name)) for name in worded[:_MOST_GRIDS]]
    names = escape(
        f"Attacks: {', '.join(library.attack_names())}. Worded: {', '.join(library.worded_names())}."
    )
    return (
        f'<div class="{_CLASSES}">{_STYLE}<p><b>Tables:</b> {escape(summary(library, overlay))}</p>'
        f"{_faults(overlay.notes)}{_folded('Names', f'<p>{names}</p>')}{''.join(grids)}</div>"
    )


class Drawing:
    """One table, which draws itself as a grid."""

    def __init__(self, title: str, grid: str) -> None:
        self._title = title
        self._grid = grid.replace("<details>", "<details open>", 1)

    def __repr__(self) -> str:
        return f"<The {self._title} table>"

    def _repr_html_(self) -> str:
        return f'<div class="{_CLASSES}">{_STYLE}{self._grid}</div>'


def attack_grid(table: AttackTable) -> str:
    naturals = [
        (Span(rolls[0], rolls[-1], unmodified=True), row)
        for row, group in groupby(sorted(table.naturals), table.naturals.__getitem__)
        if (rolls := list(group))
    ]
    rows: list[tuple[Span, Row]] = [*naturals[:1], *bands(table), *naturals[1:]]
    body = (f"<th>{escape(str(span))}</th>{''.join(map(_blow, row))}" for span, row in reversed(rows))
    return _folded(f"{table.weapon.name} ({table.source})", _table(("", *table.columns), body))


def worded_grid(name: str, columns: dict[str, Column]) -> str:
    low = min(column.low for column in columns.values())
    high = max(column.low + len(column.results) for column in columns.values())
    body = []
    for results, group in groupby(
        range(low, high), lambda roll: [each.entry(roll) for each in columns.values()]
    ):
        rolls = list(group)
        body.append(f"<th>{escape(str(Span(rolls[0], rolls[-1])))}</th>{''.join(map(_words, results))}")
    sources = ", ".join(dict.fromkeys(column.results[0].source for column in columns.values()))
    return _folded(f"{name} ({sources})", _table(("", *columns), body, "words"))


def _blow(cell: Cell) -> str:
    return _cell(escape(cell.text), "beyond" if cell.severity > "E" else cell.severity, cell.doubt)


def _words(result: Critical) -> str:
    branches = " / ".join(f"{each.label}: {describe(each.effects)}" for each in result.branches)
    effects = "?" if result.doubt else branches or describe(result.effects)
    severity = result.column if result.column in tuple("ABCDE") else ""
    return _cell(f"{escape(result.text)}<br><b>{escape(effects)}</b>", severity, result.doubt)


def _cell(content: str, severity: str, doubt: str) -> str:
    if doubt:
        return f'<td class="doubt" title="{escape(doubt)}">{content}</td>'
    return f'<td class="{severity}">{content}</td>' if severity else f"<td>{content}</td>"


def _faults(notes: list[Finding]) -> str:
    # A whole file that was refused matters more than any one cell.
    faults = sorted(
        (n for n in notes if n.status in ("refused", "doubtful")), key=lambda n: n.status != "refused"
    )
    body = (
        "".join(
            f"<td>{escape(each)}</td>" for each in (note.file, note.table, note.row, note.column, note.cause)
        )
        for note in faults[:_MOST_NOTES]
    )
    return _table(("file", "table", "row", "column", "cause"), body, "words") if faults else ""


def _table(headings: Iterable[str], rows: Iterable[str], kind: str = "") -> str:
    head = "".join(f"<th>{escape(each)}</th>" for each in headings)
    return f'<table class="{kind}"><tr>{head}</tr>{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def _folded(title: str, content: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{content}</details>"
