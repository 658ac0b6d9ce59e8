"""The views of the tracker and the roller."""

from collections import Counter
from collections.abc import Sequence

from rmwidgets._core import forms, scene
from rmwidgets._core.cards import Card
from rmwidgets._core.forms import Field, Form
from rmwidgets._core.names import find
from rmwidgets._core.scene import FIGURES
from rmwidgets._core.steps import Request, arguments
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import Aftermath, Cast, Event, Frame, RollerView, Row, TrackerView


def frame(game: Snapshot) -> Frame:
    notice = f"Read-only. {game.read_only}" if game.read_only else game.notice
    return Frame(
        game.revision, game.paused and not game.read_only, notice, game.curtain != "open", game.offer
    )


def tracker(game: Snapshot) -> TrackerView:
    state, phases, now = game.state, game.schedule.phases, scene.scene(game.state)
    slots = {name: [""] * len(phases) for name in game.names}
    for n, phase in enumerate(phases):
        for slot in phase.slots:
            for name in slot.names:
                slots[name][n] = "due" if slots[name][n] == "due" else slot.standing
    rows = []
    for name in game.schedule.ranking:
        figure, status = state[FIGURES, name], game.statuses[name]
        rows.append(
            Row(
                *(
                    name,
                    game.side_of(name),
                    figure.side,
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
                hidden=figure.hidden,
            )
        )
    waiting = Counter(
        figure.group for name in scene.seated(state) if (figure := state[FIGURES, name]).reserve
    )
    return TrackerView(
        frame=frame(game),
        cast=Cast(game.names, game.bands),
        scene=now.name,
        round=now.round,
        phases=[phase.label for phase in phases],
        phase=game.due[0][0] if game.due else "",
        now=list(game.due[0][1].names) if game.due else [],
        then=[name for _, slot in game.due[1:3] for name in slot.names],
        rows=rows,
        reserves=list(waiting.items()),
        events=[
            Event(n, card.summary, bool(card.rulings), _amend(game, n, request, card))
            for n, request, card in game.recent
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


def subject(game: Snapshot, selected: str | None) -> str:
    """Whom the orders and the sheet are about: whoever is selected, or else whoever's turn it is."""
    return selected if selected and selected in game.names else next(iter((*game.acting, *game.names)), "")


def roller(game: Snapshot, selected: str | None, target: str | None) -> RollerView:
    rules, state, name, prompt = game.rules, game.state, subject(game, selected), game.prompt
    playing = bool(game.names) or prompt.pending
    switches = tuple(
        Field(each.name, each.name, "toggle", each.on(state), hint=each.meaning) for each in rules.switches
    )
    common = (
        Form(
            "Roll dice",
            "roll",
            {},
            (forms.text("dice", "d100", options=("open-ended", "2d10", "3d6")), forms.text("label")),
            key="d",
        ),
        Form("Note", "note", {}, (forms.text("text"), forms.toggle("secret")), key="j"),
        *[Form("Remove", "remove", {}, (forms.whom("who", name),))] * bool(name),
        *[Form("Switches", "switch", {}, switches, into="settings")] * bool(switches),
    )
    options = rules.options(state, name, target if target in game.names and selected else "") if name else ()
    return RollerView(
        frame=frame(game),
        cast=Cast(game.names, game.bands),
        question=prompt.question if playing else None,
        card=prompt.card if playing else None,
        pending=prompt.pending,
        latest=game.latest,
        subject=name,
        attention=game.statuses[name].attention if name else "",
        orders=rules.orders(state, name) if name else None,
        actions=(*options, *common),
        aftermath=_aftermath(game, options),
        tables=game.tables.columns() if "critical" in rules.actions else {},
    )


def _aftermath(game: Snapshot, options: Sequence[Form]) -> Aftermath | None:
    ours = [name for name in game.names if game.state[FIGURES, name].ours]
    foes_stand = any(game.statuses[name].conscious for name in game.names if name not in ours)
    beaten = not any(game.statuses[name].conscious for name in ours)
    if (foes_stand and not beaten) or not ours or game.prompt.pending:
        return None
    perils = {name: peril for name in ours if (peril := game.statuses[name].peril)}
    tending = (
        Form(f"{form.title} for {name}", form.do, form.args)
        for name in perils
        for section in game.rules.sheet(game.state, game.tables, name)
        for form in section.actions
        if form.do == "first_aid"
    )
    afterwards = (form for do in ("experience", "rest") for form in options if form.do == do)
    steps = (*tending, *afterwards, Form("Recap", "recap"))
    headline = "The whole party is down." if beaten else "No foe is standing."
    return Aftermath(headline, " ".join(f"{name} {peril}." for name, peril in perils.items()), steps)
