"""The roller's view: the next question, the orders and actions on offer, and what follows a fight."""

from collections.abc import Sequence

from rmwidgets._core import forms
from rmwidgets._core.forms import Field, Form
from rmwidgets._core.roster import ROSTER
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import Aftermath, RollerView


def view(game: Snapshot, selected: str | None, target: str | None) -> RollerView:
    rules, state, name, prompt = game.rules, game.state, game.subject(selected), game.prompt
    playing = bool(game.names) or prompt.pending
    switches = tuple(
        Field(each.name, each.name, "toggle", each.on(state), hint=each.meaning) for each in rules.switches
    )
    dice = forms.text("dice", "d100", options=("open-ended", "2d10", "3d6"))
    common = (
        Form("Roll dice", "roll", {}, (dice, forms.text("label")), key="d"),
        Form("Note", "note", {}, (forms.text("text"), forms.toggle("secret")), key="j"),
        *[Form("Remove", "remove", {}, (forms.whom("who", name),))] * bool(name),
        *[Form("Switches", "switch", {}, switches, into="settings")] * bool(switches),
    )
    options = rules.options(state, name, target if target in game.names and selected else "") if name else ()
    return RollerView(
        frame=game.frame,
        cast=game.choices,
        question=prompt.question if playing else None,
        card=prompt.card if playing else None,
        pending=prompt.pending,
        latest=game.latest,
        subject=name,
        attention=game.statuses[name].attention if name else "",
        orders=rules.orders(state, name) if name else None,
        actions=(*options, *common),
        aftermath=_aftermath(game, options),
        tables=game.tables.columns() if rules.roles.table_roll else {},
        table_roll=rules.roles.table_roll,
    )


def _aftermath(game: Snapshot, options: Sequence[Form]) -> Aftermath | None:
    """What is left to do once one side is beaten. None while the fight goes on."""
    ours = [name for name in game.names if game.state[ROSTER, name].ours]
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
        if form.do in game.rules.roles.aid
    )
    afterwards = (form for do in game.rules.roles.afterwards for form in options if form.do == do)
    steps = (*tending, *afterwards, Form("Recap", "recap"))
    headline = "The whole party is down." if beaten else "No foe is standing."
    return Aftermath(headline, " ".join(f"{name} {peril}." for name, peril in perils.items()), steps)
