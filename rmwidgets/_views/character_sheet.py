"""A combatant's sheet: one page for the widget, or all of them for a notebook or a printer."""

from collections.abc import Iterator

from msgspec.structs import replace

from rmwidgets._core.forms import Section, Status
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.ruleset import Page
from rmwidgets._views import static_html
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import SheetView


def view(game: Snapshot, selected: str | None, page: str) -> SheetView:
    rules, state, prompt = game.rules, game.state, game.prompt
    name = selected if selected and selected in state.all(ROSTER) else game.subject(None)
    pages = {each.title: each.sections for each in _pages(game, name)}
    page = page if page in pages else next(iter(pages), "")
    status = rules.status(state, name) if name else Status(0, 0, False, False)
    return SheetView(
        frame=game.frame,
        cast=game.choices,
        name=name,
        side=game.side_of(name) if name else 0,
        health=status.health,
        full_health=status.full_health,
        badges=status.badges,
        pages=list(pages),
        page=page,
        sections=pages.get(page, rules.sheet)(state, game.tables, name) if name else (),
        card=prompt.card if prompt.pending else game.latest,
        question=prompt.question if prompt.pending else None,
        undo=game.undo,
    )


def _pages(game: Snapshot, name: str) -> tuple[Page, ...]:
    """The pages of a full character's sheet. A bare stat line has none."""
    characters = game.rules.characters
    return characters.pages if characters and game.rules.record(game.state, name) else ()


def _printed_sections(game: Snapshot, name: str) -> Iterator[Section]:
    """The sections of a printed sheet, without minor rows or empty sections."""
    for page in _pages(game, name):
        if page.printed:
            for section in page.sections(game.state, game.tables, name):
                items = tuple(item for item in section.items if item.label and not item.minor)
                if items or section.form or section.body:
                    yield replace(section, items=items)


def as_html(game: Snapshot, name: str) -> str:
    return str(static_html.macros().record(name, list(_printed_sections(game, name)), static_html.filled))


def to_print(game: Snapshot, name: str) -> str:
    return str(static_html.macros().page(name, as_html(game, name)))


def as_text(game: Snapshot, name: str) -> str:
    lines = [name]
    for section in _printed_sections(game, name):
        fields = [f"{label} {value}" for label, value in static_html.filled(section)]
        items = [f"{item.label} {item.value or item.detail}".strip() for item in section.items]
        lines.append(f"{section.title}: {', '.join(fields + items)}")
    return "\n".join(lines)
