"""Where a cell's commands come in, and are checked against what the cell has done before."""

import threading
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from rmwidgets import _cells
from rmwidgets._core.cards import Card
from rmwidgets._core.checking import Number, check, plain
from rmwidgets._core.errors import RulesError
from rmwidgets._core.steps import Mode, Request
from rmwidgets._game import rerun
from rmwidgets._game.engine import Engine
from rmwidgets._game.records import Command, Origin, Record
from rmwidgets._game.results import Result

MAX_UNAPPLIED = 1000
MAX_ROLLS = 10_000


class _Overrides(Struct):
    override: dict[str, Number]


def command(
    do: str, args: Mapping[str, Any], rolls: Any = (), override: Mapping[str, int] | None = None
) -> Command:
    """Arguments of None are left out, so that a later release can add options without changing old cells."""
    if isinstance(rolls, str | int | dict) or not isinstance(rolls, Iterable):
        rolls = [rolls]
    thrown = [roll for _, roll in zip(range(MAX_ROLLS), rolls, strict=False)]
    given = {name: value for name, value in args.items() if value is not None}
    overrides = check({"override": override}, _Overrides, do).override if override else {}
    return Command(Request(do, plain(given), overrides), plain(thrown))


def submit(engine: Engine, typed: Command) -> Result:
    cell = _cells.current()
    with engine.lock:
        result = _applied(engine, typed, None) if cell is None else _from_cell(engine, typed, cell)
    if cell:
        result._show(cell)
    return result


def _from_cell(engine: Engine, typed: Command, cell: _cells.CellRun) -> Result:
    # Commands from the cell's other threads come in no fixed order, so they cannot be recognized again.
    keyed = cell.id is not None and cell.thread == threading.get_ident()
    origin = Origin(str(cell.id), cell.count(engine), typed) if keyed else None
    earlier = engine.history.from_cell(origin.cell, origin.order) if origin else None
    verdict = rerun.verdict(engine.history, earlier, typed, paused=engine.pause.holds(cell))
    if verdict == "applied":
        return _applied(engine, typed, origin)
    if verdict == "not applied" or earlier is None:
        if cell.count(rerun) > MAX_UNAPPLIED:
            raise RulesError(f"This loop cannot end while cells are paused. {how_to_resume(engine)}")
        return Result(Card(rerun.as_typed(typed)), None, verdict, f"Not applied. {how_to_resume(engine)}")
    remarks = {
        "recorded": "Already played",
        "undone": "Undone. To play it again, change the command or put it in a new cell.",
        "changed": f"Not applied: {rerun.as_typed(typed)}. This cell has already played what is shown here. "
        + f"To replace that, run game.undo({earlier.n}) in a new cell, then this one again. "
        * bool(earlier.entries and not earlier.count)
        + "To do both, put this command in a new cell.",
    }
    return _result(engine, earlier, verdict, remarks[verdict])


def how_to_resume(engine: Engine) -> str:
    if engine.journal and engine.journal.read_only:
        return f"This game is read-only. {engine.journal.read_only}"
    if not engine.pause.paused:
        return "This cell was queued before Resume was pressed. Run it again to play it."
    return f"Cells are paused: press Resume, or run game.resume(at={engine.history.revision})."


def _applied(engine: Engine, typed: Command, origin: Origin | None) -> Result:
    return _result(engine, engine.submit(typed, Mode.CELL, origin), "applied", "")


def _result(engine: Engine, record: Record, status: str, remark: str) -> Result:
    entry = engine.history.entry(record.n)
    card = (entry.card if entry else None) or record.told
    if card is None and status != "applied":
        return Result(
            Card(record.entries[0].request.do.capitalize(), "left to the roller"), None, status, remark
        )
    unsettled = entry and status == "applied" and any(c.part == "pending" and c.value for c in entry.changes)
    if card is None or unsettled:
        prompt = engine.snapshot().prompt
        question = prompt.question
        remark = f"Waiting: {question.label} ({question.hint or ', '.join(question.options)}). Answer in the roller, or with game.answer(...)."
        return Result(card or prompt.card, record.n if card else None, "waiting", remark)
    return Result(card, record.n if record.entries and not record.count else None, status, remark)
