"""A combatant's sheet: one page for the widget, or all of them for a notebook or a printer."""

from collections.abc import Iterator

from msgspec.structs import replace

from rmwidgets._core import forms
from rmwidgets._core.forms import Section, Status
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.ruleset import Page
from rmwidgets._maps.files.images import data_url
from rmwidgets._maps.pictures import art, svg
from rmwidgets._views import faces, static_html
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import SheetView

EVERY_PAGE = "*"
"""The page that a search of the whole sheet asks for."""
OF_THE_FIGHT = ("initiative", "activity", "stun", "no_parry", "must_parry")


def view(game: Snapshot, selected: str | None, page: str) -> SheetView:
    rules, state, prompt = game.rules, game.state, game.prompt
    name = selected if selected and selected in state.all(ROSTER) else game.subject(None)
    by_title = {each.title: each.sections for each in pages(game, name)}
    if page not in (*by_title, EVERY_PAGE):
        page = next(iter(by_title), "")
    if page == EVERY_PAGE:
        sections = tuple(sections_in_play(game, name)) if name else ()
    else:
        sections = by_title.get(page, rules.sheet)(state, game.tables, name) if name else ()
    status = rules.status(state, name) if name else Status(0, 0, False, False)
    return SheetView(
        frame=game.frame,
        cast=game.choices,
        name=name,
        side=game.side_of(name) if name else 0,
        health=status.health,
        full_health=status.full_health,
        badges=status.badges,
        pages=list(by_title),
        page=page,
        sections=sections,
        card=prompt.card if prompt.pending else game.latest,
        question=prompt.question if prompt.pending else None,
        undo=game.undo,
        about=about(game, name) if name else "",
    )


def about(game: Snapshot, name: str) -> str:
    """As in "Level 3 · Wood Elves · Rogue"."""
    sheet, record = game.state[game.rules.sheets, name], game.rules.record(game.state, name)
    level = getattr(sheet, "level", None)
    race = getattr(record, "race", "") or getattr(record, "species", "") or sheet.race
    words = ("" if level is None else f"Level {level}", race, getattr(record, "profession", ""))
    return " · ".join(each[0].upper() + each[1:] for each in words if each)


def opening_page(game: Snapshot, name: str) -> str:
    """A character who is still being made opens where that is done."""
    making = (each for each in pages(game, name) if not each.printed)
    steps = ((each.title, each.sections(game.state, game.tables, name)) for each in making)
    return next((title for title, sections in steps if any(each.to_do for each in sections[:3])), "")


def pages(game: Snapshot, name: str) -> tuple[Page, ...]:
    """The pages of a full character's sheet. A bare stat line has none."""
    characters = game.rules.characters
    return characters.pages if characters and game.rules.record(game.state, name) else ()


def sections_in_play(game: Snapshot, name: str) -> Iterator[Section]:
    """Those of every page but the one that builds the character."""
    printed = [each.sections for each in pages(game, name) if each.printed] or [game.rules.sheet]
    return (section for page in printed for section in page(game.state, game.tables, name))


def as_its_player_knows(game: Snapshot, name: str) -> Snapshot:
    state = game.state.draft()
    game.rules.forget_secrets(state, name)
    return Snapshot(game.rules, state, game.tables, game.prompt, None)


def _printed_sections(game: Snapshot, name: str) -> Iterator[Section]:
    """Without minor rows, empty sections, what lasts only a round or two, and what is the GM's alone."""
    for section in sections_in_play(as_its_player_knows(game, name), name):
        items = tuple(item for item in section.items if item.label and not item.minor)
        form = section.form
        if form and form.into == forms.NUMBERS:
            form = replace(form, fields=tuple(f for f in form.fields if f.name not in OF_THE_FIGHT), more=())
        if items or section.body or (form and static_html.filled(replace(section, form=form))):
            yield replace(section, items=items, form=form)


def _face(game: Snapshot, name: str) -> str:
    looks = faces.view(game.rules, game.state, [name])
    look = art.look()
    figure = svg.tag(
        "path", d=looks.paths[looks.figures[name]], fill=look["rim"], transform="translate(64 64)"
    )
    disc = svg.tag("rect", width=640, height=640, fill=look["sides"][game.side_of(name)]["color"])
    drawn = svg.tag("svg", disc + figure, xmlns="http://www.w3.org/2000/svg", viewBox="0 0 640 640")
    return looks.portraits.get(name) or data_url(drawn.encode())


def as_html(game: Snapshot, name: str) -> str:
    record = static_html.macros("sheet.html").record
    sections = list(_printed_sections(game, name))
    return str(record(name, about(game, name), _face(game, name), sections, static_html.filled))


def to_print(game: Snapshot, name: str) -> str:
    return str(static_html.macros("sheet.html").page(name, as_html(game, name)))


def as_text(game: Snapshot, name: str) -> str:
    lines = [name, *filter(None, [about(game, name)])]
    for section in _printed_sections(game, name):
        fields = [f"{label} {value}" for label, value in static_html.filled(section)]
        items = [f"{item.label} {item.value or item.detail}".strip() for item in section.items]
        lines.append(f"{section.title}: {', '.join(fields + items)}")
    return "\n".join(lines)
