"""Tables as static HTML, coloured by severity."""

from collections import Counter
from collections.abc import Iterable
from html import escape

from rmwidgets._core.library import Column
from rmwidgets._core.table_results import Cell, Critical
from rmwidgets._tables.attack_table import AttackTable
from rmwidgets._tables.library import TableLibrary
from rmwidgets._tables.parsing.effect_notation import describe
from rmwidgets._tables.parsing.findings import Finding
from rmwidgets._tables.parsing.roll_ranges import group_rolls

# A notebook stores its output, so only a few tables are drawn, and the rest are listed by name.
_MAX_TABLES = 6
_MAX_FAULTS = 12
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


def summary(library: TableLibrary) -> str:
    counts = f"{len(library.attack_names())} attack tables and {len(library.worded_names())} worded tables"
    if not library.own.findings:
        return f"{counts}, all built in"
    statuses = Counter(each.status for each in library.own.findings)
    count = sum(map(len, library.own.attacks.values())) + len(library.own.worded)
    charts = f"; your own RuneQuest {', '.join(library.own.charts)}" if library.own.charts else ""
    wording = {"doubtful": "doubtful", "check": "to check", "refused": "refused", "skipped": "skipped"}
    faults = [f"{n:,} {wording[status]}" for status, n in statuses.items() if status != "read"]
    report = f"; {', '.join(faults)} (see .report)" if faults else ""
    return f"{counts}, {count} of them your own{charts}{report}"


def overview(library: TableLibrary) -> str:
    """The tables' names, their faults and the GM's own tables. If there are none, two built-in samples."""
    attacks = [table for sizes in library.own.attacks.values() for table in sizes.values()]
    worded = list(library.own.worded)
    if not attacks and not worded:
        attacks, worded = [library.attack_table("broadsword")], ["slash"]
    tables = [attack_html(table) for table in attacks[:_MAX_TABLES]]
    tables += [worded_html(name, library.worded_table(name)) for name in worded[:_MAX_TABLES]]
    faults = _faults_html(library.own.findings)
    names = f"Attacks: {', '.join(library.attack_names())}. Worded: {', '.join(library.worded_names())}."
    return (
        f'<div class="{_CLASSES}">{_STYLE}<p><b>Tables:</b> {escape(summary(library))}</p>'
        f"{faults}{_details('Names', f'<p>{escape(names)}</p>')}{''.join(tables)}</div>"
    )


class TableDisplay:
    """One table, which a notebook shows as HTML."""

    def __init__(self, title: str, html: str) -> None:
        self._title = title
        self._html = html.replace("<details>", "<details open>", 1)

    def __repr__(self) -> str:
        return f"<The {self._title} table>"

    def _repr_html_(self) -> str:
        return f'<div class="{_CLASSES}">{_STYLE}{self._html}</div>'


def attack_html(table: AttackTable) -> str:
    groups = group_rolls(sorted(table.naturals), table.naturals.__getitem__)
    naturals = [(span._replace(unmodified=True), row) for span, row in groups]
    rows = [*naturals[:1], *table.bands(), *naturals[1:]]
    body = (f"<th>{escape(str(span))}</th>{''.join(map(_attack_cell, row))}" for span, row in reversed(rows))
    return _details(f"{table.weapon.name} ({table.source})", _table(("", *table.columns), body))


def worded_html(name: str, columns: dict[str, Column]) -> str:
    low = min(column.low for column in columns.values())
    high = max(column.low + len(column.results) for column in columns.values())
    rows = group_rolls(range(low, high), lambda roll: [each.entry(roll) for each in columns.values()])
    body = (f"<th>{escape(str(span))}</th>{''.join(map(_worded_cell, row))}" for span, row in rows)
    sources = ", ".join(dict.fromkeys(column.results[0].source for column in columns.values()))
    return _details(f"{name} ({sources})", _table(("", *columns), body, "words"))


def _attack_cell(cell: Cell) -> str:
    return _cell(escape(cell.text), "beyond" if cell.severity > "E" else cell.severity, cell.doubt)


def _worded_cell(result: Critical) -> str:
    branches = " / ".join(f"{each.label}: {describe(each.effects)}" for each in result.branches)
    effects = "?" if result.doubt else branches or describe(result.effects)
    severity = result.column if result.column in tuple("ABCDE") else ""
    return _cell(f"{escape(result.text)}<br><b>{escape(effects)}</b>", severity, result.doubt)


def _cell(content: str, severity: str, doubt: str) -> str:
    if doubt:
        return f'<td class="doubt" title="{escape(doubt)}">{content}</td>'
    return f'<td class="{severity}">{content}</td>' if severity else f"<td>{content}</td>"


def _faults_html(findings: list[Finding]) -> str:
    # A whole file that was refused matters more than any one cell.
    faults = [each for status in ("refused", "doubtful") for each in findings if each.status == status]
    fields = ("file", "table", "row", "column", "cause")
    body = ("".join(f"<td>{escape(getattr(each, f))}</td>" for f in fields) for each in faults[:_MAX_FAULTS])
    return _table(fields, body, "words") if faults else ""


def _table(headings: Iterable[str], rows: Iterable[str], kind: str = "") -> str:
    head = "".join(f"<th>{escape(each)}</th>" for each in headings)
    return f'<table class="{kind}"><tr>{head}</tr>{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def _details(title: str, content: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{content}</details>"
