"""The tracker's view: the order of play, the reserves and the latest entries."""

from collections import Counter

from rmwidgets._core import forms, roster
from rmwidgets._core.cards import Card
from rmwidgets._core.forms import Field, Form
from rmwidgets._core.names import find
from rmwidgets._core.requests import Request, arguments
from rmwidgets._core.roster import ROSTER
from rmwidgets._maps import scene
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import RecentEntry, Row, TrackerView


def view(game: Snapshot) -> TrackerView:
    state, phases, now = game.state, game.schedule.phases, scene.scene(game.state)
    slots = {name: [""] * len(phases) for name in game.ranking}
    for n, phase in enumerate(phases):
        for slot in phase.slots:
            for name in slot.names:
                slots[name][n] = "due" if slots[name][n] == "due" else slot.standing
    members = (state[ROSTER, name] for name in roster.everyone_in(state))
    reserves = Counter(member.group for member in members if member.reserve)
    return TrackerView(
        frame=game.frame,
        cast=game.choices,
        scene=now.name,
        round=now.round,
        phases=[phase.label for phase in phases],
        phase=game.due[0][0] if game.due else "",
        now=list(game.due[0][1].names) if game.due else [],
        then=[name for _, slot in game.due[1:3] for name in slot.names],
        rows=[_row(game, name, slots[name]) for name in game.ranking],
        reserves=list(reserves.items()),
        events=[
            RecentEntry(n, card.summary, bool(card.rulings), _amend_form(game, n, request, card))
            for n, request, card in game.recent_entries
        ],
        undo=game.undo,
        redo=game.redo,
        saving="read-only" if game.read_only else "saved" if game.saved else "in memory",
        secret_next=game.secret_next,
        calm=game.calm,
        elsewhere=len(game.names) - len(game.listed),
    )


def _row(game: Snapshot, name: str, slots: list[str]) -> Row:
    member, status = game.state[ROSTER, name], game.statuses[name]
    return Row(
        name=name,
        side=game.side_of(name),
        side_name=member.side,
        order=status.order,
        health=status.health,
        full_health=status.full_health,
        plan=status.plan,
        slots=slots,
        badges=status.badges,
        attention=status.attention,
        acting=name in game.acting,
        down=not status.conscious,
        hidden=member.hidden,
    )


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
    if action and "mod" in arguments(action).__struct_fields__:
        if "mod" not in request.args:
            fields.append(forms.number("mod"))
        fields.append(forms.text("rolls", label="other dice"))
    if "secret" not in request.args and (request.do == "note" or "mod" in {field.name for field in fields}):
        fields.append(forms.toggle("secret", card.withheld))
    return Form(f"Amend {number}", "amend", {"entry": number}, tuple(fields))
