"""Static HTML and plain text. The HTML has only inline styles, which survive an untrusted notebook."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader

from rmwidgets._core.cards import Card
from rmwidgets._core.forms import Section

Rows = Sequence[Mapping[str, Any]]


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )


@cache
def macros(template: str = "static.html") -> Any:
    return _environment().get_template(template).module


def card_html(card: Card, entry: int | None, remark: str = "", *, faded: bool = False) -> str:
    return str(macros().card(card, entry, remark, faded))


def card_text(card: Card, remark: str = "") -> str:
    lines = [
        f"  {'Ruling: ' * (line.kind == 'ruling')}{line.label + ': ' if line.label else ''}{line.text}"
        for line in card.lines
    ]
    return "\n".join([card.summary, *lines, *([remark] if remark else [])])


def _worded(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_worded(each)}".replace("_", " ") for key, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_worded, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _grid(rows: Rows) -> list[list[str]]:
    """A header and the rows in words, without the columns that say nothing."""
    columns = list(dict.fromkeys(key for row in rows for key, value in row.items() if value))
    columns.sort(key=lambda column: column in ("orders", "notes"))
    return [
        [column.replace("_", " ") for column in columns],
        *([_worded(row.get(c)) for c in columns] for row in rows),
    ]


def filled(section: Section) -> list[tuple[str, str]]:
    """A section's fields and limbs that say something, as labels and values."""
    fields = (*section.form.fields, *section.form.more) if section.form else ()
    pairs = [(field.label, _worded(field.value)) for field in fields if field.value is not False]
    pairs += [(limb.place, ", ".join(filter(None, (limb.text, limb.armor)))) for limb in section.body]
    return [(label, value) for label, value in pairs if value]


def record_html(name: str, sections: Sequence[Section]) -> str:
    return str(macros().record(name, sections, filled))


def page_html(title: str, html: str) -> str:
    """A document round what another function here has made."""
    return str(macros().page(title, html))


def picture_html(address: str, caption: str) -> str:
    return str(macros().picture(address, caption))


def table_html(title: str, rows: Rows) -> str:
    return str(macros().table(title, _grid(rows)))


def table_text(rows: Rows) -> str:
    grid = _grid(rows)
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in grid)
