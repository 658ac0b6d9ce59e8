"""An encounter, as prep holds it."""

import os
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from rmwidgets import _cells
from rmwidgets._core import survey
from rmwidgets._core.checking import plain
from rmwidgets._core.grid import label
from rmwidgets._core.names import fold
from rmwidgets._core.scene import FIGURES, PARTY, TOKENS, Recruit, christened
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode, Play, Request
from rmwidgets._maps import pictures
from rmwidgets._prep import arrangement
from rmwidgets._prep.combatant import Combatant, Place, checked_name, recruits
from rmwidgets._prep.maps import Map
from rmwidgets._systems.catalog import ruleset
from rmwidgets._tables.library import Library
from rmwidgets._views import static
from rmwidgets._views.board import short

_TOO_LONG_TO_SHOW = ("spells", "skills", "bonuses")


class _Addition(NamedTuple):
    """One call's recruits, and the run of the cell that made it."""

    run: _cells.CellRun | None
    band: list[Recruit]


class Encounter:
    """Who will be there, where, and with what orders. `game.start` plays it.

    Args:
        name: What the log calls it. Starting it again goes back to the fight as it was left.
        map: A `Map`, or the path of one. Without one there is a blank sheet, which need not be used.
    """

    __module__ = "rmwidgets"

    _widget: ClassVar[Callable[["Encounter"], Any]]

    def __init__(self, name: str, *, map: Map | str | os.PathLike[str] | None = None) -> None:
        self._name = checked_name(name, "Encounter")
        self._mapped = map is not None
        self._map = map if isinstance(map, Map) else Map(30, 24) if map is None else Map.load(map)
        self._file = arrangement.file_for(self._name)
        self._added: list[_Addition] = []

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
            facing: N, NE, SE, S, SW or NW; pointy hexes have E and W for N and S. By default, the
                nearest enemy.
            hidden: Unseen by the other side until they attack.
            group: A name by which to give them orders together.
            player: Whether the console asks for their dice. By default, those of the side "party".
            **orders: Standing orders, as for `Game.declare`.
        """
        band = recruits(
            who, orders, side=side, near=near, facing=facing, hidden=hidden, group=group, player=player
        )
        self._enlist(band)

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
        self._enlist(recruits(who, orders, side=side, near=near, hidden=hidden, group=group, reserve=True))

    def _enlist(self, band: list[Recruit]) -> None:
        grid = self._layout().plan(self._map._plan).grid
        if band[0].near is not None:
            grid.hex(band[0].near)
        if band[0].facing is not None:
            grid.facing(band[0].facing)
        added = _merged(self._added, _Addition(_cells.current(), band))
        _named(added)  # A clash of names is refused before anything changes.
        self._added = added

    def _request(self) -> dict[str, Any]:
        """What the cells say, with whatever has been dragged and drawn on the map since."""
        layout = self._layout()
        plan = layout.plan(self._map._plan)
        return {"name": self._name, "plan": plan, "recruits": layout.placed(self._recruits(), plan)}

    def _preview(self) -> dict[str, Any]:
        """In prep, reserves stand on the map too, so that they can be put where they will come in."""
        request = self._request()
        return request | {
            "recruits": [replace(each, reserve=False, orders={}) for each in request["recruits"]]
        }

    def _layout(self) -> arrangement.Layout:
        return arrangement.layout(self._file, self._map._plan)

    def _system(self) -> str:
        return self._added[0].band[0].system if self._added else "rmss"

    def _recruits(self) -> list[Recruit]:
        return _named(self._added)

    def _rows(self) -> list[dict[str, Any]]:
        built_in = Library()
        return [_row(recruit, built_in) for recruit in self._request()["recruits"]]

    def __repr__(self) -> str:
        return f"{self._name}\n{static.table_text(self._rows())}".strip()

    def _roster_html(self) -> str:
        return static.table_html(self._name, self._rows())

    def _repr_html_(self) -> str:
        if not self._mapped:
            return self._roster_html()
        start = Request("start", plain(self._preview()))
        play = Play(ruleset(self._system()), State(), Library(), start, mode=Mode.CELL, random=Random(0))
        play.run()
        image = pictures.still(survey.plan(play.state), self._map._picture, _markers(play))
        return static.picture_html(pictures.data_url(image), repr(self._map)) + self._roster_html()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """With a map or placements, the map can be arranged there and then."""
        placed = self._mapped or any(recruit.near for recruit in self._recruits())
        live = Encounter._widget(self)._repr_mimebundle_() if placed else {}
        return {**live, "text/plain": repr(self), "text/html": self._repr_html_()}


def _merged(added: list[_Addition], new: _Addition) -> list[_Addition]:
    """A cell's additions replace those of its last run. They keep their place, and so their numbers."""
    cell = new.run
    if cell is None:
        return [*added, new]
    stale = [n for n, each in enumerate(added) if cell.replaces(each.run)]
    own = [n for n, each in enumerate(added) if each.run is cell]
    merged = [each for each in added if not cell.replaces(each.run)]
    if stale:
        merged.insert(stale[0], new)
    elif own:
        merged.insert(own[-1] + 1, new)
    else:
        merged.append(new)
    return merged


def _named(added: list[_Addition]) -> list[Recruit]:
    return christened((recruit for each in added for recruit in each.band), taken=())


def _markers(play: Play) -> list[pictures.Marker]:
    figures = play.state.all(FIGURES)
    sides = list(dict.fromkeys([PARTY, *(fold(figure.side) for figure in figures.values())]))
    return [
        pictures.Marker(
            token.hex,
            token.facing,
            short(name),
            sides.index(fold(figures[name].side)),
            play.rules.status(play.state, name).size,
        )
        for name, token in play.state.all(TOKENS).items()
    ]


def _row(recruit: Recruit, tables: Library) -> dict[str, Any]:
    rules = ruleset(recruit.system)
    notes = []
    if recruit.hidden:
        notes.append("hidden")
    if recruit.reserve:
        notes.append(f"in reserve ({recruit.group})")
    for table in rules.lacks(rules.validate(recruit.name, recruit.numbers), tables):
        notes.append(f"⚠ no built-in table for {table}")
    return {
        "name": recruit.name,
        "side": recruit.side,
        "near": label(recruit.near) if isinstance(recruit.near, tuple) else recruit.near,
        **{name: value for name, value in recruit.numbers.items() if name not in _TOO_LONG_TO_SHOW},
        "orders": recruit.orders,
        "notes": notes,
    }
