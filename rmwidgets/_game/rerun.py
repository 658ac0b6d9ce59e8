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


def as_typed(command: Command) -> str:
    """A command in about the words that its cell had."""
    request = command.request
    args = {**request.args, **({"rolls": command.rolls} if command.rolls else {})}
    if recruits := args.pop("recruits", None):
        args["who"] = list(dict.fromkeys(recruit["name"] for recruit in recruits))
        args.pop("grid", None)
    text = ", ".join(f"{name}={value!r}" for name, value in args.items())
    return f"{request.do}({text[:300]}{'…' * (len(text) > 300)})"
