"""The encounters and commands that cells have prepared for the GM to start. None of it is saved."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rmwidgets._cells import CellRun
from rmwidgets._core.forms import Form
from rmwidgets._core.names import fold
from rmwidgets._engine.records import Command, Origin
from rmwidgets._maps.layers import stamp
from rmwidgets._prep.encounter import Encounter


class Unplayed(NamedTuple):
    """A command from a paused cell. `command` builds it afresh, so that a start has the latest prep."""

    label: str
    command: Callable[[], Command]
    origin: Origin | None
    cell: CellRun | None
    starts: str = ""
    """The encounter's name, if it is a start."""
    caution: str = ""


class Agenda:
    def __init__(self) -> None:
        self._planned: dict[str, tuple[Encounter, CellRun | None]] = {}
        self.unplayed: dict[str, Unplayed] = {}
        # Caches for `evening_list`, which is rebuilt on every click.
        self.shelf_summaries: dict[str, tuple[object, tuple[int, bool]]] = {}
        self.afterwards: list[Form] = []

    @property
    def planned(self) -> list[Encounter]:
        return [encounter._latest() for encounter, _ in self._planned.values()]

    def plan(self, encounters: Iterable[Encounter], cell: CellRun | None) -> None:
        """List a cell's encounters, in place of those from its last run."""
        self._planned = {
            name: each for name, each in self._planned.items() if not (cell and cell.replaces(each[1]))
        }
        self._planned |= {fold(encounter.name): (encounter, cell) for encounter in encounters}

    def hold(self, command: Unplayed) -> None:
        self.unplayed[_key(command.origin) if command.origin else stamp(command.label)] = command

    def forget_earlier_run(self, cell: CellRun) -> None:
        self.unplayed = {key: each for key, each in self.unplayed.items() if not cell.replaces(each.cell)}

    def played(self, origin: Origin) -> None:
        self.unplayed.pop(_key(origin), None)


def _key(origin: Origin) -> str:
    return f"{origin.cell} {origin.order}"
