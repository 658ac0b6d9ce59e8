"""A character's pages as one static sheet, for a notebook or a printer."""

from collections.abc import Iterator

from msgspec.structs import replace

from rmwidgets._core.forms import Section
from rmwidgets._systems.characters import kept_by
from rmwidgets._views import static
from rmwidgets._views.snapshot import Snapshot


def _sections(game: Snapshot, name: str) -> Iterator[Section]:
    """What a paper sheet has: no rows that only a search would find, and nothing empty."""
    for page in kept_by(game.rules).pages:
        if page.printed:
            for section in page.sections(game.state, game.tables, name):
                items = tuple(item for item in section.items if not item.minor)
                if items or section.form or section.body:
                    yield replace(section, items=items)


def as_html(game: Snapshot, name: str) -> str:
    return static.record_html(name, list(_sections(game, name)))


def as_text(game: Snapshot, name: str) -> str:
    lines = [name]
    for section in _sections(game, name):
        fields = [f"{label} {value}" for label, value in static.filled(section)]
        items = [f"{item.label} {item.value or item.detail}".strip() for item in section.items]
        lines.append(f"{section.title}: {', '.join(fields + items)}")
    return "\n".join(lines)
