"""Submitting a cell's commands to the engine, so that running the cell again does not repeat them."""

import threading
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from msgspec import Struct

from rmwidgets import _cells
from rmwidgets._core.cards import Card
from rmwidgets._core.errors import RulesError
from rmwidgets._core.requests import Request
from rmwidgets._core.steps import Mode
from rmwidgets._core.validation import Number, check, plain
from rmwidgets._engine import rerun_policy
from rmwidgets._engine.agenda import Unplayed
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.records import PENDING, Command, Entry, Origin, Record
from rmwidgets._game import map_links
from rmwidgets._game.results import Result

MAX_UNAPPLIED = 1000
MAX_ROLLS = 10_000


class _Overrides(Struct):
    override: dict[str, Number]


class _Secrecy(Struct):
    secret: bool


def command(
    do: str, args: Mapping[str, Any], rolls: Any = (), override: Mapping[str, int] | None = None
) -> Command:
    """Build a command. Arguments of None are left out, so that a new option does not change old cells."""
    if rolls is None:
        rolls = []
    elif isinstance(rolls, str | bytes | dict) or not isinstance(rolls, Iterable):
        rolls = [rolls]
    thrown = list(islice(rolls, MAX_ROLLS))
    given = {name: value for name, value in args.items() if value is not None}
    secret = check({"secret": given.pop("secret")}, _Secrecy, do).secret if "secret" in given else None
    overrides = {} if override is None else check({"override": override}, _Overrides, do).override
    return Command(Request(do, plain(given), overrides).with_secret(secret), plain(thrown))


def submit(engine: Engine, typed: Command, remake: Callable[[], Command] | None = None) -> Result:
    """Apply a command and show its card. If it is held back, `remake` builds it again when it is played."""
    cell = _cells.acting()
    with engine.lock:
        if cell is not None:
            result = _submit_from_cell(engine, typed, cell, remake)
        elif is_paused(engine):
            result = _hold_back(engine, _unplayed(engine, typed, remake, None, None))
        else:
            result = apply(engine, typed, None)
    if shown_in := _cells.current():
        result._show(shown_in)
    return result


def is_paused(engine: Engine) -> bool:
    """Whether the running cell's commands are held back. Those of scripts and callbacks never are."""
    cell = _cells.acting()
    return (cell is not None or _cells.outlives_its_cell()) and engine.reruns.holds(cell)


def how_to_resume(engine: Engine) -> str:
    if engine.read_only:
        return f"This game is read-only. {engine.read_only}"
    if not engine.reruns.paused:
        return "This cell was queued before Resume was pressed. Run it again to play it."
    if (cell := _cells.acting()) and cell.unattended:
        return "Cells are paused, and stay so while the notebook is run as a batch."
    return f"Cells are paused: press Resume, or run game.resume(at={engine.history.revision})."


def _submit_from_cell(
    engine: Engine, typed: Command, cell: _cells.CellRun, remake: Callable[[], Command] | None
) -> Result:
    history, reruns = engine.history, engine.reruns
    reruns.meet(cell, history.revision)
    paused, origin = reruns.holds(cell), None
    # Commands from the cell's other threads come in no fixed order, so they cannot be recognized again.
    if cell.thread == threading.get_ident():
        origin = Origin(reruns.name(cell), cell.count(engine), typed, cell.text, cell.notebook)
        if origin.order == 1:
            engine.agenda.forget_earlier_run(cell)
        verdict, earlier = rerun_policy.verdict(
            history, reruns.earlier(history, origin), origin, paused=paused
        )
        if earlier and paused and cell.id is None:
            return _hold_back(engine, None, rerun_policy.as_typed(typed))
        if earlier:
            return _recorded_result(
                engine, earlier, verdict, rerun_policy.remark(history, verdict, earlier, typed)
            )
    if not paused:
        return apply(engine, typed, origin)
    return _hold_back(engine, _unplayed(engine, typed, remake, origin, cell))


def _unplayed(
    engine: Engine,
    typed: Command,
    remake: Callable[[], Command] | None,
    origin: Origin | None,
    cell: _cells.CellRun | None,
) -> Unplayed:
    starts = typed.request.args["name"] if typed.request.do == "start" else ""
    caution = rerun_policy.played_before(engine.history, typed)
    return Unplayed(rerun_policy.as_typed(typed), remake or (lambda: typed), origin, cell, starts, caution)


def _hold_back(engine: Engine, unplayed: Unplayed | None, label: str = "") -> Result:
    """List a command in the console instead of applying it. One that may be a repeat has only a `label`."""
    cell, remark = _cells.acting(), f"Not applied. {how_to_resume(engine)}"
    if cell and cell.count("not applied") > MAX_UNAPPLIED:
        raise RulesError(f"This loop cannot end while cells are paused. {how_to_resume(engine)}")
    if unplayed and not engine.read_only:
        engine.agenda.hold(unplayed)
        engine.changed()
        remark += " The console lists it, to play with one click."
        remark += f" Take care: {unplayed.caution}." * bool(unplayed.caution)
    return Result(Card(unplayed.label if unplayed else label), None, "not applied", remark)


def apply(engine: Engine, typed: Command, origin: Origin | None) -> Result:
    if origin:
        engine.agenda.played(origin)
    mode = Mode.CONSOLE if typed.request.do == "ask" else Mode.CELL
    return result_of(engine, engine.submit(map_links.expanded(engine, typed), mode, origin))


def result_of(engine: Engine, record: Record) -> Result:
    entry = engine.history.entry(record.n)
    number = record.n if entry and entry.card else None
    if record.result_card and not (entry and _leaves_a_question(entry)):
        return Result(record.result_card, number, "applied")
    prompt = engine.snapshot().prompt
    wanted = prompt.question.hint or ", ".join(prompt.question.options) or "Enter"
    remark = f"Waiting: {prompt.question.label} ({wanted}). Answer in the roller, or with game.answer(...)."
    if entry and entry.pending.startswith("0."):
        remark += f" Then {rerun_policy.as_typed(Command(entry.request))} is next."
    return Result(record.result_card or prompt.card, number, "waiting", remark)


def _leaves_a_question(entry: Entry) -> bool:
    return any(change.part == PENDING.name and change.value for change in entry.changes)


def _recorded_result(engine: Engine, record: Record, status: str, remark: str) -> Result:
    """The result of a command that was played before, with any later answers and amendments."""
    entry = engine.history.entry(record.n)
    last = engine.history.action(entry)[-1] if entry else None
    if last and last.card:
        return Result(last.card, last.number, status, remark)
    card = record.result_card or Card(record.entries[0].request.do.capitalize(), "left to the roller")
    return Result(card, None, status, remark)
