"""Entries of the log as the console lists them, each with the form that amends it."""

from rmwidgets._core import forms
from rmwidgets._core.cards import Card
from rmwidgets._core.forms import Field, Form
from rmwidgets._core.names import find
from rmwidgets._core.requests import Request, arguments
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import RecentEntry


def entry(game: Snapshot, number: int, request: Request, card: Card, when: str = "") -> RecentEntry:
    """In the whole history it says `when` it was, and has the words that were read out."""
    words = " ".join(each.text for each in card.facts.results) if when else ""
    amend = _amend_form(game, number, request, card)
    return RecentEntry(number, card.summary, bool(card.rulings), amend, when, words)


def _amend_form(game: Snapshot, number: int, request: Request, card: Card) -> Form:
    """The form that amends an entry, with its simple arguments as fields. The target comes first."""
    fields: list[Field] = []
    for name, value in sorted(request.args.items(), key=lambda arg: arg[0] != "target"):
        if isinstance(value, bool):
            fields.append(forms.toggle(name, value))
        elif isinstance(value, int):
            fields.append(forms.number(name, value))
        elif isinstance(value, str):
            known = find(value, game.names)
            fields.append(forms.who(name, known) if known else forms.text(name, value))
    action = game.rules.actions.get(request.do)
    if (
        action
        and card.facts.weapon
        and "weapon" in set(arguments(action).__struct_fields__) - set(request.args)
    ):
        fields.append(forms.text("weapon", label="other weapon"))
    if action and "mod" in arguments(action).__struct_fields__:
        if "mod" not in request.args:
            fields.append(forms.number("mod"))
        fields.append(forms.text("rolls", label="other dice"))
    if "secret" not in request.args and (request.do == "note" or "mod" in {field.name for field in fields}):
        fields.append(forms.toggle("secret", card.withheld))
    return Form(f"Amend {number}", "amend", {"entry": number}, tuple(fields))
