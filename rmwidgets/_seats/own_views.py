"""A character as its player is sent it: the GM's own forms and sheet, cut down to what a seat may do."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from rmwidgets._core import forms
from rmwidgets._core.forms import Field, Form, Item, Section
from rmwidgets._engine.authorizing import NAMING, RIGHTS
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._seats import checking
from rmwidgets._seats.commands import SeatCommands
from rmwidgets._seats.party import Party
from rmwidgets._systems.shared.addressing import WHISPERS
from rmwidgets._views import character_sheet, players_screen
from rmwidgets._views.wire import OwnView

ONLY_PAGE = "Sheet"
_FARTHEST = 100


def view(commands: SeatCommands, name: str) -> Any:
    party = commands.party
    known, status = party.known, party.seen.statuses[name]
    rules, state = known.rules, known.state
    asked, request = commands.asked(name), commands.requests.get(name)
    offered = (*rules.options(state, name, ""), *rules.map_options(rules, state, name))
    actions = [each for form in offered if (each := forms.for_one(form, name))]
    if any(not (door.open or door.window) for _, door in checking.doors_at_hand(party, name)):
        actions += [
            Form("Pick the lock", "pick_lock", {"by": name}),
            Form("Force the door", "force_door", {"by": name}),
        ]
    needless = _needless(party, name)
    own = OwnView(
        name=name,
        about=character_sheet.about(known, name),
        health=status.health,
        full_health=status.full_health,
        badges=[replace(each, public=None) for each in players_screen.public_badges(status)],
        ask=asked.ask if asked and name not in commands.answers else None,
        orders=None
        if party.screen.time
        else next(_permitted(party, name, [rules.orders(state, name)]), None),
        actions=[
            *_permitted(party, name, (each for each in actions if each.do not in needless)),
            *[Form("Pass", "next")] * bool(known.due and name in known.acting),
        ],
        pages=[each.title for each in character_sheet.pages(known, name)] or [ONLY_PAGE],
        whispers=state[WHISPERS, name],
        held=request.told if request else "",
        news=_news(commands, name),
    )
    return party.disguised(name, msgspec.to_builtins(own))


def _news(commands: SeatCommands, name: str) -> str:
    if name in commands.answers:
        return "Sent. It is played in a moment."
    with_the_gm = commands.party.under_way == name and not commands.asked(name)
    return f"{commands.news(name)} {'Now it is with the GM.' * with_the_gm}".strip()


def _needless(party: Party, name: str) -> tuple[str, ...]:
    """Orders have a place of their own, a move is a drag, and only a caster casts."""
    known = party.known
    casts = known.rules.spells_of(known.state[known.rules.sheets, name], known.tables.lists)
    needless = ("declare", "move", "improve", *["cast", "prepare"] * (not casts))
    return (*needless, *["hold", "cancel", "prepare"] * bool(party.screen.time))


def sheet(party: Party, name: str, title: str) -> Any:
    """A page of the sheet. Of the page that develops a character, only what the player can do is left."""
    known = party.known
    page = next((each for each in character_sheet.pages(known, name) if each.title == title), None)
    sections = (page.sections if page else known.rules.sheet)(known.state, known.tables, name)
    theirs = (_section(party, name, each) for each in sections)
    if page and not page.printed:
        kept = [each for each in theirs if each.actions or any(item.forms for item in each.items)]
    else:
        kept = [each for each in theirs if each.items or each.form or each.body or each.note]
    return party.disguised(name, msgspec.to_builtins(kept))


def _section(party: Party, name: str, section: Section) -> Section:
    shown = tuple(_shown(section.form.fields)) if section.form else ()
    return replace(
        section,
        form=Form("", "", fields=shown) if shown else None,
        items=tuple(_item(party, name, each) for each in section.items if each.label),
        add=None,
        actions=tuple(_permitted(party, name, section.actions)),
        to_do=None,
    )


def _item(party: Party, name: str, item: Item) -> Item:
    edited = (field for form in item.forms if form.into for field in _shown(form.fields))
    value = item.value or ", ".join(str(field.value) for field in edited)
    return replace(item, forms=tuple(_permitted(party, name, item.forms)), value=value, secret="")


def _shown(fields: Iterable[Field]) -> Iterator[Field]:
    filled = (each for each in fields if each.value and each.name not in character_sheet.OF_THE_FIGHT)
    return (forms.shown(each.label, "yes" if each.value is True else each.value) for each in filled)


def _permitted(party: Party, name: str, offered: Iterable[Form]) -> Iterator[Form]:
    in_view = ("", *party.game.known.names)
    for form in offered:
        right = RIGHTS.get(form.do)
        if form.do == "level_up":
            form = replace(form, args={"name": name})  # Only as far as experience allows.
        if (
            not right
            or form.args.get(right.actor) != name
            or form.args.keys() - {right.actor, *right.options}
        ):
            continue
        if all(form.args.get(each, "") in in_view for each in NAMING):
            fields, more = (
                tuple(_field(each, in_view) for each in some if each.name in right.options)
                for some in (form.fields, form.more)
            )
            yield replace(form, fields=fields, more=more, key="")


def _field(field: Field, in_view: tuple[str, ...]) -> Field:
    """A target may have gone out of sight. A phone picks from a list more easily than it types."""
    if field.name in NAMING:
        return forms.choice(field.name, in_view, str(field.value) * (field.value in in_view), field.label)
    return replace(field, kind="choice" if field.name == "spell" else field.kind, lookup="", key="")


def strides(party: Party, name: str) -> list[tuple[str, bool]]:
    """What a move of each number of hexes would cost, if the way is clear."""
    known = party.known
    width = scene(known.state).grid.width(known.rules.unit, known.rules.hex_size)
    distances = [round(hexes * width, 1) for hexes in range(_FARTHEST)]
    return known.rules.stride(known.state, name, distances) if name in known.state.all(TOKENS) else []
