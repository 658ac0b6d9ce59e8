"""The console's list of what is left for the GM to decide: what to start, play, show and save."""

from collections.abc import Iterator

import msgspec

from rmwidgets._core.forms import Form, Item, Section
from rmwidgets._core.names import find, fold
from rmwidgets._core.roster import ROSTER, dormant, in_play, present
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import Change, State
from rmwidgets._engine.engine import Engine
from rmwidgets._files.paths import nearby
from rmwidgets._maps.scene import SCENE, SHELF, scene
from rmwidgets._systems.shared import notes
from rmwidgets._views.wire import EveningView

MAX_LISTED = 20
MAX_UNFINISHED = 8
"""How many of the latest encounters may be listed as unfinished."""
_UNDER_WAY = "under way"
_DETAIL = {"behind": "{} is behind the game", "differs": "{} was changed elsewhere", "missing": "no file yet"}


def view(engine: Engine) -> EveningView:
    encounters, unplayed = tuple(_encounters(engine)), tuple(_unplayed(engine))
    unshown, files = tuple(_notes(engine.state)), tuple(_files(engine))
    sections = (
        Section("Encounters", items=encounters),
        Section("Not played", items=unplayed, note="from cells that were paused"),
        Section("Notes", items=unshown, note="the players have not seen these"),
        Section("Character files", items=files),
    )
    afterwards = Section("Afterwards", actions=_afterwards(engine))
    new = [item for item in encounters if item.forms and item.forms[0].title == "Start"]
    # In the middle of the evening, the list does not cover the fight to offer the next one.
    under_way = any(item.detail == _UNDER_WAY for item in encounters) and not engine.agenda.unplayed
    behind = [item for item in files if item.detail != _DETAIL["missing"]]
    return EveningView(
        sections=(*(each for each in sections if each.items), afterwards),
        waiting=len(new) + len(unplayed) + len(behind),
        offers=[item.label for item in (*new, *unplayed) if not under_way],
    )


def _encounters(engine: Engine) -> Iterator[Item]:
    state, agenda = engine.state, engine.agenda
    shelves, now = state.all(SHELF), scene(state).name
    left = [name for name in list(shelves)[-MAX_UNFINISHED:] if _shelf_summary(engine, name)[1]]
    listed = [each.name for each in agenda.planned] + [each.starts for each in agenda.unplayed.values()]
    for name in {fold(name): name for name in (*listed, *left) if name}.values():
        if fold(name) == fold(now):
            yield Item(name, _UNDER_WAY)
        elif shelved := find(name, shelves):
            round_, unfinished = _shelf_summary(engine, shelved)
            detail = f"left in round {round_}, with foes standing" if unfinished else "played"
            yield Item(name, detail, (Form("Go back", "begin", {"name": name}),))
        else:
            yield Item(name, forms=(Form("Start", "begin", {"name": name}),))


def _shelf_summary(engine: Engine, name: str) -> tuple[int, bool]:
    """The round in which an encounter was left, and whether a foe was standing."""
    shelf, known = engine.state[SHELF, name], engine.agenda.shelf_summaries
    if name not in known or known[name][0] is not shelf:
        state = _unshelved(engine.rules, shelf)
        foes = (*in_play(state), *dormant(state))
        standing = any(engine.rules.status(state, each).conscious for each in foes)
        known[name] = shelf, (state[SCENE, ""].round, standing)
    return known[name][1]


def _unshelved(rules: Ruleset, shelf: tuple[Change, ...]) -> State:
    """The state of an encounter that was left. The party is not in it, having moved on."""
    state, parts = State(), {part.name: part for part in rules.parts}
    foes = {change.key for change in shelf if change.part == ROSTER.name}
    for change in shelf:
        if (part := parts.get(change.part)) and (change.key in foes or not part.personal):
            state.put(part, change.key, msgspec.convert(change.value, part.kind))
    return state


def _unplayed(engine: Engine) -> Iterator[Item]:
    commands = [(key, each) for key, each in engine.agenda.unplayed.items() if not each.starts]
    for key, each in commands[:MAX_LISTED]:
        buttons = Form("Play", "play", {"key": key}), Form("Skip", "skip", {"key": key})
        yield Item(each.label, each.caution, buttons)
    if len(commands) > MAX_LISTED:
        yield Item(f"and {len(commands) - MAX_LISTED} more", "press Resume and run their cells")


def _notes(state: State) -> Iterator[Item]:
    for text in notes.unshown(state)[-MAX_LISTED:]:
        yield Item(text, forms=(Form("Show", "show", {"words": text}),))


def _files(engine: Engine) -> Iterator[Item]:
    rules, state = engine.rules, engine.state
    for name in state.all(rules.characters.part) if rules.characters else ():
        if state[ROSTER, name].ours and (status := engine.files.status(rules, state, name)) != "saved":
            detail = _DETAIL[status].format(nearby(engine.files.path(name)))
            yield Item(name, detail, (Form("Save", "save", {"name": name}),))


def _afterwards(engine: Engine) -> tuple[Form, ...]:
    forms = engine.agenda.afterwards
    if not forms and (names := present(engine.state)):
        options = engine.rules.options(engine.state, names[0], "")
        forms += [form for do in engine.rules.roles.afterwards for form in options if form.do == do]
    return (*forms, Form("Recap", "recap"))
