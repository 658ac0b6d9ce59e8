"""What a click does. Most clicks are commands of the game, and a few act only on the console."""

import re
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core.cards import Card
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold, match
from rmwidgets._core.steps import Mode
from rmwidgets._core.validation import Name, check
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.records import VERSION, Command, Origin, Record
from rmwidgets._files import exporting
from rmwidgets._files.paths import nearby
from rmwidgets._game import (
    cell_commands,
    character,
    forecasts,
    map_links,
    pictures,
    seat_list,
    start_encounter,
)
from rmwidgets._game.log.recap import Recap
from rmwidgets._maps.scene import SHELF
from rmwidgets._views import character_sheet
from rmwidgets._views.wire import Message

_AN_EVENING = timedelta(hours=12)
_TELLING = (
    *("note", "effect", "hazard", "wound", "heal", "critical", "cast", "act", "award", "add", "reinforce"),
    *("use", "find", "give", "loot", "purchase", "sell", "identify"),
)
"""What the players would hear of, even if it needs no dice."""


class _Named(Struct):
    name: Name
    replace: bool = False


class _Keyed(Struct):
    key: str


def run(engine: Engine, message: Message) -> str:
    """Carry out a click. Returns a notice for the GM, if the views will not show what happened."""
    match message.do:
        case "resume":
            engine.resume()
        case "secret_next":
            engine.secret_next = not engine.secret_next
            engine.changed()
        case "accept" if engine.notice_action:
            return engine.notice_action()
        case "begin":
            _start(engine, check(message.args, _Named, "Start").name)
        case "play":
            _play_unplayed(engine, check(message.args, _Keyed, "Play").key)
        case "skip":
            _skip(engine, check(message.args, _Keyed, "Skip").key)
        case "save":
            given = check(message.args, _Named, "Save")
            return save(character.in_play(engine, given.name), replace=given.replace)
        case "portrait" | "show_picture":
            args = pictures.uploaded(engine, message.do, message.args)
            _submit(engine, cell_commands.command(message.do, args), Mode.CELL)
        case "handout":
            return _save_handout(engine, check(message.args, _Named, "Handout").name)
        case "recap":
            return _save_recap(engine)
        case "chances":
            forecasts.chances(engine)
        case "parry_advice":
            forecasts.parry_advice(engine, check(message.args, _Named, "Parry advice").name)
        case "seats":
            seat_list.run(engine, message.args)
        case _:
            # Next rolls whatever is left, so that the tracker works with no roller beside it.
            mode = Mode.CELL if message.do == "next" else Mode.CONSOLE
            args = message.args | ({"secret": None} if _left_unticked(engine, message) else {})
            command = cell_commands.command(message.do, args, message.rolls, message.override)
            _submit(engine, command, mode)
    return ""


def _left_unticked(engine: Engine, message: Message) -> bool:
    """Whether "secret" is false only because its box was never ticked, which is not a ruling."""
    number = message.args.get("entry")
    amended = engine.history.entry(number) if message.do == "amend" and type(number) is int else None
    unticked = message.args.get("secret") is False and message.do != "set_door"
    return unticked and not (amended and amended.card and amended.card.withheld)


def _submit(engine: Engine, command: Command, mode: Mode, origin: Origin | None = None) -> None:
    """Commit a click's command. With "secret next" on, it is made secret if it is worth hiding."""
    command = map_links.expanded(engine, command)
    record = engine.decider().decide(command, mode)
    spends_secret = engine.secret_next and _is_worth_hiding(record)
    if spends_secret:
        record = engine.decider().decide(replace(command, request=command.request.with_secret(True)), mode)
    engine.clicked.add(record.n)
    engine.secret_next &= not spends_secret
    try:
        engine.commit(replace(record, origin=origin))
    except RulesError:
        engine.clicked.discard(record.n)
        engine.secret_next |= spends_secret
        engine.changed()
        raise


def _is_worth_hiding(record: Record) -> bool:
    """Whether a record would tell the players something, or has dice to throw. Initiative does not count."""
    entry = record.entries[0] if record.kind == "do" else None
    if entry is None or entry.request.do in ("initiative", "end_round", "drop"):
        return False
    if entry.request.do in _TELLING:
        return True
    return entry.card is None or any(not key.startswith(("initiative", "tie")) for key in entry.rolled)


def _start(engine: Engine, name: str) -> None:
    """Start an encounter. If a paused cell would have started it, that cell counts as played."""
    agenda = engine.agenda
    unplayed = next((key for key, each in agenda.unplayed.items() if fold(each.starts) == fold(name)), None)
    planned = next((each for each in agenda.planned if fold(each.name) == fold(name)), None)
    if unplayed:
        _play_unplayed(engine, unplayed)
    elif planned and not find(name, engine.state.all(SHELF)):
        _submit(engine, start_encounter.command(engine, planned), Mode.CELL)
    else:
        _submit(engine, cell_commands.command("start", {"name": name}), Mode.CELL)


def _play_unplayed(engine: Engine, key: str) -> None:
    if (unplayed := engine.agenda.unplayed.get(key)) is None:
        raise RulesError("That command has been played already, or its cell has been run again.")
    command = unplayed.command()
    _submit(engine, command, Mode.CELL, unplayed.origin and replace(unplayed.origin, command=command))
    del engine.agenda.unplayed[key]
    engine.changed()


def _skip(engine: Engine, key: str) -> None:
    """Skip a paused cell's command. This is recorded, or the next Run All would offer it again."""
    unplayed = engine.agenda.unplayed.pop(key, None)
    if unplayed and unplayed.origin:
        card = Card("Skipped", unplayed.label)
        engine.commit(Record(engine.history.revision + 1, VERSION, "skip", card=card, origin=unplayed.origin))
    engine.changed()


def save(who: character.Character, *, replace: bool) -> str:
    file = who._engine.files.path(who._name)
    return who._save(file, replace=replace, careful=True)


def _beside_the_notebook(title: str) -> Path:
    words = re.sub(r"\W+", "-", title.lower()).strip("-")[:60]
    return Path.cwd() / f"{words}.html"


def _save_handout(engine: Engine, name: str) -> str:
    game, file = engine.snapshot(), _beside_the_notebook(f"sheet {name}")
    page = character_sheet.to_print(game, match(name, game.names, "combatant"))
    exporting.save(file, {".html": page.encode})
    return f"The handout is saved beside the notebook, as {nearby(file)}."


def _save_recap(engine: Engine) -> str:
    """Save a recap of the planned encounters and wherever they led, or else of the last twelve hours."""
    entries = engine.history.since(0)
    if not entries:
        raise RulesError("Nothing has happened yet, so there is nothing to tell.")
    planned, scenes = [each.name for each in engine.agenda.planned], []
    for before, entry in pairwise([entries[0], *entries]):
        walked_to = before.scene in scenes and "arrive" in entry.request.args
        if entry.scene not in scenes and (walked_to or find(entry.scene, planned)):
            scenes.append(entry.scene)
    if not scenes:
        cutoff = (datetime.fromisoformat(entries[-1].time) - _AN_EVENING).isoformat()
        scenes = list(dict.fromkeys(entry.scene for entry in entries if entry.time >= cutoff))
    recap = Recap(engine, scenes if all(scenes) else None, "")
    # The file goes to the players, so its name has only titles that the recap itself may give.
    titles = [each.title for each in recap._story.chapters if each.title]
    recap.save(file := _beside_the_notebook(f"recap {' to '.join(dict.fromkeys(titles[:1] + titles[-1:]))}"))
    return f"The players' recap is saved beside the notebook, as {nearby(file)}."
