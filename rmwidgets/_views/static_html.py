"""Static HTML and plain text. The HTML has only inline styles, which survive an untrusted notebook."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader

from rmwidgets._core.cards import Card
from rmwidgets._core.forms import Section
from rmwidgets._maps.pictures import art

Rows = Sequence[Mapping[str, Any]]

_ENVIRONMENT = Environment(
    loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_ENVIRONMENT.globals["credit"] = art.CREDIT


@cache
def macros(template: str = "static.html") -> Any:
    """The macros of a template in `templates/`, as attributes."""
    return _ENVIRONMENT.get_template(template).module


def card_html(card: Card, entry: int | None, remark: str = "", *, faded: bool = False) -> str:
    return str(macros().card(card, entry, remark, faded))


def card_text(card: Card, remark: str = "") -> str:
    lines = [
        f"  {'Ruling: ' * (line.kind == 'ruling')}{line.label + ': ' if line.label else ''}{line.text}"
        for line in card.lines
    ]
    return "\n".join([card.summary, *lines, *([remark] if remark else [])])


def _cell_text(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_cell_text(each)}".replace("_", " ") for key, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _grid(rows: Rows) -> list[list[str]]:
    """A header and the rows as text, without the columns that are empty."""
    columns = list(dict.fromkeys(key for row in rows for key, value in row.items() if value))
    columns.sort(key=lambda column: column in ("orders", "notes"))
    header = [column.replace("_", " ") for column in columns]
    return [header, *([_cell_text(row.get(column)) for column in columns] for row in rows)]


def filled(section: Section) -> list[tuple[str, str]]:
    """A section's fields and limbs that are not blank, as labels and values."""
    fields = (*section.form.fields, *section.form.more) if section.form else ()
    pairs = [(field.label, _cell_text(field.value)) for field in fields if field.value is not False]
    pairs += [
        (limb.place, ", ".join(filter(None, (limb.text, limb.armor)))) for limb in section.body if limb.text
    ]
    return [(label, value) for label, value in pairs if value]


def picture_html(address: str, caption: str) -> str:
    return str(macros().picture(address, caption))


def table_html(title: str, rows: Rows) -> str:
    return str(macros().table(title, _grid(rows)))


def table_text(rows: Rows) -> str:
    grid = _grid(rows)
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in grid)
