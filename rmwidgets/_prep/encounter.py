"""An encounter, as prep holds it."""

from collections.abc import Iterable
from typing import Any

from rmwidgets import _cells
from rmwidgets._core import hexes
from rmwidgets._core.errors import RulesError
from rmwidgets._core.hexes import Grid
from rmwidgets._core.scene import Recruit, christened
from rmwidgets._prep.combatant import Combatant, recruits
from rmwidgets._prep.maps import Map
from rmwidgets._systems.catalog import ruleset
from rmwidgets._tables.tables import Tables
from rmwidgets._views import static

Place = str | tuple[int, int]


class Encounter:
    """Who will be there, where, and with what orders. `game.start` plays it.

    Args:
        name: What the log calls it. Starting it again goes back to the fight as it was left.
        map: A `Map`. Without one there is a blank sheet, which need not be used.
    """

    __module__ = "rmwidgets"

    def __init__(self, name: str, *, map: Map | None = None) -> None:
        if not (isinstance(name, str) and name.strip()):
            raise RulesError("An encounter needs a name.")
        if not isinstance(map, Map | None):
            raise RulesError(f"The map must be a Map, not {map!r:.60}.")
        self._name = name
        self._grid = map._grid if map else Grid()
        self._added: list[tuple[_cells.CellRun | None, list[Recruit]]] = []

    @property
    def name(self) -> str:
        return self._name

    def add(
        self,
        who: Combatant | Iterable[Combatant],
        *,
        side: str = "foes",
        near: Place | None = None,
        facing: str | None = None,
        hidden: bool = False,
        group: str = "",
        player: bool | None = None,
        **orders: Any,
    ) -> None:
        """Add combatants. Running the cell again replaces what it added before.

        Args:
            who: One combatant, or several from `orc * 6`. Numbers run on from those already here.
            side: Those of different sides fight each other.
            near: A hex, around which they stand. Without one they are off the map until dragged on.
            facing: N, NE, SE, S, SW or NW. By default, towards the nearest enemy.
            hidden: Unseen by the other side until they attack.
            group: A name by which to give them orders together.
            player: Whether the console asks for their dice. By default, those of the side "party".
            **orders: Standing orders, as for `Game.declare`.
        """
        seat = {
            "side": side,
            "near": near,
            "facing": facing,
            "hidden": hidden,
            "group": group,
            "player": player,
        }
        self._enlist(recruits(who, seat, orders))

    def reserve(
        self,
        who: Combatant | Iterable[Combatant],
        *,
        side: str = "foes",
        group: str = "reserve",
        near: Place | None = None,
        hidden: bool = False,
        **orders: Any,
    ) -> None:
        """Add combatants who wait for `game.reinforce(group)`, or for their button in the tracker."""
        self._enlist(
            recruits(
                who, {"side": side, "near": near, "hidden": hidden, "group": group, "reserve": True}, orders
            )
        )

    def _enlist(self, band: list[Recruit]) -> None:
        if band[0].near is not None:
            self._grid.hex(band[0].near)
        if band[0].facing is not None:
            hexes.facing_of(band[0].facing)
        cell = _cells.current()
        stale = [n for n, (run, _) in enumerate(self._added) if cell and cell.replaces(run)]
        added = [each for n, each in enumerate(self._added) if n not in stale]
        # A cell's additions keep their place, and so their numbers, among those of other cells.
        own = [n + 1 for n, (run, _) in enumerate(added) if cell and run is cell]
        added.insert(stale[0] if stale else own[-1] if own else len(added), (cell, band))
        christened((recruit for _, each in added for recruit in each), ())
        self._added = added

    def _recruits(self) -> list[Recruit]:
        return christened((recruit for _, band in self._added for recruit in band), ())

    def _request(self) -> dict[str, Any]:
        return {"name": self._name, "grid": self._grid, "recruits": self._recruits()}

    def _rows(self) -> list[dict[str, Any]]:
        tables = Tables()._library
        rows = []
        for each in self._recruits():
            rules = ruleset(each.system)
            lacking = rules.lacks(rules.validate(each.name, each.numbers), tables)
            notes = ["hidden"] * each.hidden + [f"in reserve ({each.group})"] * each.reserve
            notes += [f"⚠ no built-in table for {name}" for name in lacking]
            shown = {
                name: value
                for name, value in each.numbers.items()
                if name not in ("spells", "skills", "bonuses")
            }
            rows.append(
                {
                    "name": each.name,
                    "side": each.side,
                    "near": each.near,
                    **shown,
                    "orders": each.orders,
                    "notes": notes,
                }
            )
        return rows

    def __repr__(self) -> str:
        return f"{self._name}\n{static.table_text(self._rows())}".strip()

    def _repr_html_(self) -> str:
        return static.table_html(self._name, self._rows())
