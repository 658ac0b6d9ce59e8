"""The views of the tracker and the roller."""

from collections import Counter

from rmwidgets._core import forms, roster
from rmwidgets._core.cards import Card
from rmwidgets._core.forms import Field, Form
from rmwidgets._core.names import find
from rmwidgets._core.requests import Request, arguments
from rmwidgets._core.roster import ROSTER
from rmwidgets._maps import scene
from rmwidgets._views.frame import frame
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import Choices, RecentEntry, Row, TrackerView


def tracker(game: Snapshot) -> TrackerView:
    state, phases, now = game.state, game.schedule.phases, scene.scene(game.state)
    slots = {name: [""] * len(phases) for name in game.names}
    for n, phase in enumerate(phases):
        for slot in phase.slots:
            for name in slot.names:
                slots[name][n] = "due" if slots[name][n] == "due" else slot.standing
    rows = []
    for name in game.schedule.ranking:
        member, status = state[ROSTER, name], game.statuses[name]
        rows.append(
            Row(
                *(
                    name,
                    game.side_of(name),
                    member.side,
                    status.order,
                    status.health,
                    status.full_health,
                    status.plan,
                ),
                slots=slots[name],
                badges=status.badges,
                attention=status.attention,
                acting=name in game.acting,
                down=not status.conscious,
                hidden=member.hidden,
            )
        )
    waiting = Counter(
        member.group for name in roster.everyone_in(state) if (member := state[ROSTER, name]).reserve
    )
    return TrackerView(
        frame=frame(game),
        cast=Choices(game.names, game.bands),
        scene=now.name,
        round=now.round,
        phases=[phase.label for phase in phases],
        phase=game.due[0][0] if game.due else "",
        now=list(game.due[0][1].names) if game.due else [],
        then=[name for _, slot in game.due[1:3] for name in slot.names],
        rows=rows,
        reserves=list(waiting.items()),
        events=[
            RecentEntry(n, card.summary, bool(card.rulings), _amend(game, n, request, card))
            for n, request, card in game.recent_entries
        ],
        undo=game.undo,
        redo=game.redo,
        saving="read-only" if game.read_only else "saved" if game.saved else "in memory",
        secret_next=game.secret_next,
    )


def _amend(game: Snapshot, number: int, request: Request, card: Card) -> Form:
    """A form for whichever of an entry's arguments are names, numbers or words. A target comes first."""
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
        fields += [forms.number("mod")] * ("mod" not in request.args) + [
            forms.text("rolls", label="other dice")
        ]
    if "secret" not in request.args and (request.do == "note" or "mod" in {field.name for field in fields}):
        fields.append(forms.toggle("secret", card.withheld))
    return Form(f"Amend {number}", "amend", {"entry": number}, tuple(fields))
