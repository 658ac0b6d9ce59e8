"""Where a cell's commands come in, and are checked against what the cell has done before."""

import threading
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from msgspec import Struct

from rmwidgets import _cells
from rmwidgets._core.cards import Card
from rmwidgets._core.checking import Number, check, plain
from rmwidgets._core.errors import RulesError
from rmwidgets._core.steps import Mode, Request
from rmwidgets._game import rerun
from rmwidgets._game.engine import Engine
from rmwidgets._game.records import PENDING, Command, Entry, Origin, Record
from rmwidgets._game.results import Result

MAX_UNAPPLIED = 1000
MAX_ROLLS = 10_000


class _Overrides(Struct):
    override: dict[str, Number]


def command(
    do: str, args: Mapping[str, Any], rolls: Any = (), override: Mapping[str, int] | None = None
) -> Command:
    """Arguments of None are left out, so that a later release can add options without changing old cells."""
    if rolls is None:
        rolls = []
    elif isinstance(rolls, str | bytes | dict) or not isinstance(rolls, Iterable):
        rolls = [rolls]
    thrown = list(islice(rolls, MAX_ROLLS))
    given = {name: value for name, value in args.items() if value is not None}
    overrides = {} if override is None else check({"override": override}, _Overrides, do).override
    return Command(Request(do, plain(given), overrides), plain(thrown))


def submit(engine: Engine, typed: Command) -> Result:
    cell = _cells.current()
    with engine.lock:
        result = applied(engine, typed, None) if cell is None else _from_cell(engine, typed, cell)
    if cell:
        result._show(cell)
    return result


def how_to_resume(engine: Engine) -> str:
    if engine.read_only:
        return f"This game is read-only. {engine.read_only}"
    if not engine.pause.paused:
        return "This cell was queued before Resume was pressed. Run it again to play it."
    return f"Cells are paused: press Resume, or run game.resume(at={engine.history.revision})."


def _from_cell(engine: Engine, typed: Command, cell: _cells.CellRun) -> Result:
    origin = earlier = None
    # Commands from the cell's other threads come in no fixed order, so they cannot be recognized again.
    if cell.id is not None and cell.thread == threading.get_ident():
        origin = Origin(cell.id, cell.count(engine), typed)
        earlier = engine.history.from_cell(origin.cell, origin.order)
    verdict = rerun.verdict(engine.history, earlier, typed, paused=engine.pause.holds(cell))
    if verdict == "applied":
        return applied(engine, typed, origin)
    if verdict == "not applied":
        if cell.count("not applied") > MAX_UNAPPLIED:
            raise RulesError(f"This loop cannot end while cells are paused. {how_to_resume(engine)}")
        return Result(Card(rerun.as_typed(typed)), None, verdict, f"Not applied. {how_to_resume(engine)}")
    assert earlier
    return _recalled(engine, earlier, verdict, rerun.remark(verdict, earlier, typed))


def applied(engine: Engine, typed: Command, origin: Origin | None) -> Result:
    record = engine.submit(typed, Mode.CELL, origin)
    entry = engine.history.entry(record.n)
    number = record.n if entry and entry.card else None
    if record.told and not (entry and _leaves_a_question(entry)):
        return Result(record.told, number, "applied")
    prompt = engine.snapshot().prompt
    wanted = prompt.question.hint or ", ".join(prompt.question.options)
    remark = f"Waiting: {prompt.question.label} ({wanted}). Answer in the roller, or with game.answer(...)."
    return Result(record.told or prompt.card, number, "waiting", remark)


def _leaves_a_question(entry: Entry) -> bool:
    return any(change.part == PENDING.name and change.value for change in entry.changes)


def _recalled(engine: Engine, record: Record, status: str, remark: str) -> Result:
    """What came of a record, with whatever the roller and amendments have made of it since."""
    entry = engine.history.entry(record.n)
    outcome = engine.history.action(entry)[-1] if entry else None
    if outcome and outcome.card:
        return Result(outcome.card, outcome.number, status, remark)
    card = record.told or Card(record.entries[0].request.do.capitalize(), "left to the roller")
    return Result(card, None, status, remark)
