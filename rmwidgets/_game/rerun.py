"""What a cell's command does when the cell has run before, or when a saved game has just been opened."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from rmwidgets import _cells
from rmwidgets._cells import CellRun
from rmwidgets._game.history import History
from rmwidgets._game.records import Command, Record

Verdict = Literal["applied", "recorded", "undone", "changed", "not applied"]


@dataclass
class Pause:
    """Cell ids alone cannot stop Run All from changing a saved game, so an opened game starts paused."""

    paused: bool = False
    lifted: datetime | None = None

    def lift(self) -> None:
        if self.paused:
            self.paused, self.lifted = False, _cells.sent_at()

    def holds(self, cell: CellRun) -> bool:
        """Cells that were already queued when Resume was pressed stay paused."""
        return self.paused or bool(self.lifted and cell.queued and cell.queued < self.lifted)


def verdict(history: History, earlier: Record | None, command: Command, *, paused: bool) -> Verdict:
    """`earlier` is what the journal holds under the command's cell and place in that cell."""
    if earlier and earlier.origin:
        stands = history.stands(earlier)
        if earlier.origin.command == command:
            return "recorded" if stands else "undone"
        if stands:
            return "changed"
    return "not applied" if paused else "applied"


def remark(verdict: Verdict, earlier: Record, command: Command) -> str:
    """What the card of a cell that has run before says for itself."""
    if verdict == "recorded":
        return "Already played"
    if verdict == "undone":
        return "Undone. To play it again, change the command or put it in a new cell."
    advice = [f"Not applied: {as_typed(command)}. This cell has already played what is shown here."]
    if earlier.kind == "do" and not earlier.count:
        advice.append(f"To replace that, run game.undo({earlier.n}) in a new cell, then this one again.")
    advice.append("To do both, put this command in a new cell.")
    return " ".join(advice)


def as_typed(command: Command) -> str:
    """A command in about the words that its cell had."""
    request = command.request
    args = dict(request.args)
    if request.do in ("add", "start"):
        args["who"] = list(dict.fromkeys(recruit["name"] for recruit in args.pop("recruits")))
        args.pop("plan", None)
    if request.do == "award_table":
        return "award(…)"
    if command.rolls:
        args["rolls"] = command.rolls
    if request.override:
        args["override"] = request.override
    text = ", ".join(f"{name}={value!r}" for name, value in args.items())
    if len(text) > 300:
        text = f"{text[:300]}…"
    return f"{request.do}({text})"
