"""What a click does. Most are commands, and a few are the console's own."""

import re
from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core.cards import Card
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold
from rmwidgets._core.steps import Mode
from rmwidgets._core.validation import Name, check
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.records import VERSION, Command, Origin, Record
from rmwidgets._files.paths import nearby
from rmwidgets._game import cell_commands, character, start_encounter
from rmwidgets._game.log.recap import Recap
from rmwidgets._maps.scene import SHELF
from rmwidgets._views.wire import Message

_AN_EVENING = timedelta(hours=12)


class _Named(Struct):
    name: Name
    replace: bool = False


class _Keyed(Struct):
    key: str


def run(engine: Engine, message: Message, sender: str) -> str:
    """Returns what the GM should be told, beyond what the views show."""
    match message.do:
        case "resume":
            engine.resume()
        case "secret_next":
            engine.secret_next = not engine.secret_next
            engine.changed()
        case "accept" if engine.notice_action:
            return engine.notice_action()
        case "begin":
            _begin(engine, check(message.args, _Named, "Start").name)
        case "play":
            _play_held(engine, check(message.args, _Keyed, "Play").key)
        case "skip":
            _skip(engine, check(message.args, _Keyed, "Skip").key)
        case "save":
            given = check(message.args, _Named, "Save")
            return save(character.in_play(engine, given.name), replace=given.replace)
        case "recap":
            return _save_recap(engine)
        case _:
            # Next rolls whatever is left, so that the tracker works with no roller beside it.
            mode = Mode.CELL if message.do == "next" else Mode.CONSOLE
            args = message.args | ({"secret": None} if _left_unticked(engine, message) else {})
            command = cell_commands.command(message.do, args, message.rolls, message.override)
            _submit(engine, replace(command, sender=sender), mode)
    return ""


def _left_unticked(engine: Engine, message: Message) -> bool:
    """A box that was never ticked is not the GM's word that the players may be told."""
    number = message.args.get("entry")
    amended = engine.history.entry(number) if message.do == "amend" and type(number) is int else None
    return message.args.get("secret") is False and not (amended and amended.card and amended.card.withheld)


def _submit(engine: Engine, command: Command, mode: Mode, origin: Origin | None = None) -> None:
    record = engine.decider().decide(command, mode)
    spends_secret = engine.secret_next and _rolls(record)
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


def _rolls(record: Record) -> bool:
    """Whether it throws dice, or is waiting to. Initiative is not the roll that anyone meant."""
    entry = record.entries[0] if record.kind == "do" else None
    if entry is None or entry.request.do in ("initiative", "end_round", "drop"):
        return False
    return entry.card is None or any(not key.startswith(("initiative", "tie")) for key in entry.rolled)


def _begin(engine: Engine, name: str) -> None:
    """If a paused cell would have started it, that cell has now been played."""
    agenda = engine.agenda
    held = next((key for key, each in agenda.unplayed.items() if fold(each.starts) == fold(name)), None)
    planned = next((each for each in agenda.planned if fold(each.name) == fold(name)), None)
    if held:
        _play_held(engine, held)
    elif planned and not find(name, engine.state.all(SHELF)):
        _submit(engine, start_encounter.command(engine, planned), Mode.CELL)
    else:
        _submit(engine, cell_commands.command("start", {"name": name}), Mode.CELL)


def _play_held(engine: Engine, key: str) -> None:
    if (held := engine.agenda.unplayed.get(key)) is None:
        raise RulesError("That command has been played already, or its cell has been run again.")
    command = held.command()
    _submit(engine, command, Mode.CELL, held.origin and replace(held.origin, command=command))
    del engine.agenda.unplayed[key]
    engine.changed()


def _skip(engine: Engine, key: str) -> None:
    """The journal remembers it, or the next Run All would offer it again."""
    held = engine.agenda.unplayed.pop(key, None)
    if held and held.origin:
        card = Card("Skipped", held.label)
        engine.commit(Record(engine.history.revision + 1, VERSION, "skip", card=card, origin=held.origin))
    engine.changed()


def save(who: character.Character, *, replace: bool) -> str:
    file = who._engine.files.path(who._name)
    return who._save(file, replace=replace, careful=True)


def _save_recap(engine: Engine) -> str:
    """Of the planned encounters that have been played, or else of those in the last twelve hours of play."""
    entries = engine.history.since(0)
    if not entries:
        raise RulesError("Nothing has happened yet, so there is nothing to tell.")
    played = dict.fromkeys(entry.scene for entry in entries)
    scenes = [name for name in played if find(name, [each.name for each in engine.agenda.planned])]
    if not scenes:
        dusk = (datetime.fromisoformat(entries[-1].time) - _AN_EVENING).isoformat()
        scenes = list(dict.fromkeys(entry.scene for entry in entries if entry.time >= dusk))
    words = re.sub(r"\W+", "-", f"recap {scenes[-1]}".lower()).strip("-")[:60]
    file = Path.cwd() / f"{words}.html"
    Recap(engine, scenes if all(scenes) else None, "").save(file)
    return f"The players' recap is saved beside the notebook, as {nearby(file)}."
