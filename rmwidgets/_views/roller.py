"""The roller's view: the next question, the orders and actions on offer, and what follows a fight."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rmwidgets._core import forms, roster
from rmwidgets._core.cards import Card, list_briefly
from rmwidgets._core.forms import Field, Form, Situation
from rmwidgets._core.names import match
from rmwidgets._core.roster import ROSTER, WITHDRAWN
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import Aftermath, RollerView, TokenMenu


def view(game: Snapshot, selected: str | None, target: str | None) -> RollerView:
    rules, state, name, prompt = game.rules, game.state, game.subject(selected), game.prompt
    playing = bool(game.names) or prompt.pending
    options = rules.options(state, name, target if target in game.names and selected else "") if name else ()
    return RollerView(
        frame=game.frame,
        cast=game.choices,
        question=prompt.question if playing else None,
        card=prompt.card if playing else None,
        pending=prompt.pending,
        latest=_without_repeats(game.latest, game.situation),
        subject=name,
        attention=game.statuses[name].attention if name else "",
        orders=rules.orders(state, name) if name and (selected or not game.calm) else None,
        actions=(*options, *_own_actions(game, name), *_table_actions(game)),
        aftermath=_aftermath(game, options),
        situation=_situation(game),
        tables=game.tables.columns() if rules.roles.table_roll else {},
        table_roll=rules.roles.table_roll,
        fresh=game.fresh,
    )


def token_menu(game: Snapshot, name: str) -> TokenMenu:
    name = match(name, game.names, "combatant")
    offered = (*game.rules.options(game.state, name, ""), *_own_actions(game, name))
    own = (each for each in offered if each.do not in game.rules.roles.afterwards)
    return TokenMenu(game.choices, tuple(filter(None, (forms.for_one(each, name) for each in own))))


def _own_actions(game: Snapshot, name: str) -> Iterator[Form]:
    """What every system offers one combatant."""
    if name:
        yield from game.rules.map_options(game.rules, game.state, name)
        if game.state[ROSTER, name].ours and game.situation.mode == "fighting":
            yield Form("Parry advice", "parry_advice", {"name": name})
        yield Form("Rename", "rename", {"name": name}, (forms.text("to", name, "new name"),))
        yield Form("Remove", "remove", {}, (forms.whom("who", name),))


def _table_actions(game: Snapshot) -> Iterator[Form]:
    dice = forms.text("dice", "d100", options=("d100", "open-ended", "2d10", "3d6"))
    yield Form("Roll dice", "roll", {}, (dice, forms.text("label")), key="d")
    if game.situation.mode == "fighting":
        yield Form("Chances", "chances")
    yield Form("Note", "note", {}, (forms.text("text"), forms.toggle("secret")), key="j")
    switches = (
        Field(s.name, s.name, "toggle", s.on(game.state), hint=s.meaning) for s in game.rules.switches
    )
    yield Form("Switches", "switch", {}, tuple(switches), into="settings")


def _situation(game: Snapshot) -> Situation | None:
    """Just after the dice have roused anyone, it offers the GM the last word."""
    now = game.situation
    deeds = (
        (request.do, card.facts.stances) for _, request, card in game.recent_entries if request.do != "show"
    )
    do, stances = next(deeds, ("", {}))
    roused = [name for name, to in stances.items() if to == "fighting"]
    if roused and do != "stance" and now.mode == "fighting":
        lull = Form("Leave them dormant", "stance", {"who": roused, "to": "dormant"})
        talk = Form("Parley", "stance", {"to": "neutral"})
        steps = (lull, *[talk] * (talk not in now.steps), *now.steps)
        now = replace(now, headline=f"Roused: {list_briefly(roused)}. {now.headline}".strip(), steps=steps)
    return now if (now.headline or now.steps) and not game.prompt.pending else None


def _without_repeats(card: Card | None, now: Situation) -> Card | None:
    """A room's words are above the card already."""
    if not (card and card.facts.room):
        return card
    return replace(card, lines=tuple(each for each in card.lines if each.text not in (now.text, now.secret)))


def _headline(game: Snapshot, ours: Sequence[str], *, hurt: bool) -> str:
    """How the fight has ended. It is blank while one is on, and once the party has walked on."""
    state, stands = game.state, game.rules.stands
    fighting = roster.in_play(state)
    if not any(stands(state, name) for name in ours if name in fighting):
        return (
            "Defeat. The party has fled or given in." if any(state[WITHDRAWN, name] for name in ours) else ""
        )
    foes = [name for name in fighting if name not in ours]
    if any(stands(state, name) for name in foes):
        return ""
    ends = Counter(state[ROSTER, name].stance for name in state.all(WITHDRAWN) if name not in ours)
    if ends["neutral"]:
        return "Parley. The fight is broken off."
    if foes or ends:
        return " ".join(
            [
                "Victory. No foe is left fighting." if ends else "Victory. No foe is standing.",
                *(f"{count} {how}." for how, count in ends.items()),
            ]
        )
    return "No foe is standing." * (hurt or not game.calm)


def _aftermath(game: Snapshot, options: Sequence[Form]) -> Aftermath | None:
    """What is left to do once one side is beaten. None while the fight goes on."""
    ours = roster.party(game.state)
    if not ours or game.prompt.pending:
        return None
    # A captive matters, and so does a foe with a name of its own. The rank and file have only their badges.
    spared = [name for name in game.state.all(WITHDRAWN) if game.state[ROSTER, name].peaceful]
    spared += [name for name in roster.in_play(game.state) if not name.rpartition(" ")[2].isdecimal()]
    perils = {name: peril for name in (*ours, *spared) if (peril := game.statuses[name].peril)}
    danger = " ".join(f"{name} {peril}." for name, peril in perils.items())
    recap = Form("Recap", "recap")
    if not any(game.rules.stands(game.state, name) for name in ours):
        return Aftermath("Defeat. The whole party is down.", danger, (recap,))
    if not (headline := _headline(game, ours, hurt=any(name in ours for name in perils))):
        return None
    tending = (
        Form(f"{form.title} for {name}", form.do, form.args)
        for name in perils
        for section in game.rules.sheet(game.state, game.tables, name)
        for form in section.actions
        if form.do in game.rules.roles.aid
    )
    afterwards = (form for do in game.rules.roles.afterwards for form in options if form.do == do)
    if asleep := [name for name in roster.in_play(game.state) if name not in ours and _sleeps(game, name)]:
        danger = f"Only asleep, and will wake: {list_briefly(asleep)}. {danger}".strip()
    binding = [Form("Tie up the sleepers", "stance", {"who": asleep, "to": "surrendered"})] * bool(asleep)
    return Aftermath(headline, danger, (*binding, *tending, *afterwards, recap))


def _sleeps(game: Snapshot, name: str) -> bool:
    status = game.statuses[name]
    return status.alive and status.health > 0 and any("sleep" in each.text.lower() for each in status.badges)
