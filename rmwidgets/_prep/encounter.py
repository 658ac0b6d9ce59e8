"""An encounter, as prep holds it."""

import os
import weakref
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from rmwidgets import _cells
from rmwidgets._core.errors import RulesError
from rmwidgets._core.state import State
from rmwidgets._core.validation import check
from rmwidgets._maps.layers import Plan
from rmwidgets._maps.pictures import rendering
from rmwidgets._maps.scene import TOKENS
from rmwidgets._prep import encounter_layout, saved_clicks
from rmwidgets._prep.combatant import Combatant, Combatants, Place, checked_name, files_of, members, recruits
from rmwidgets._prep.encounter_preview import Preview
from rmwidgets._prep.map import Map
from rmwidgets._prep.trial_run import TrialRun
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared.notes import Note
from rmwidgets._systems.shared.recruits import Recruit, with_unique_names
from rmwidgets._tables.library import TableLibrary
from rmwidgets._tables.tables import Tables
from rmwidgets._views import displays, stat_blocks, static_html


class _Addition(NamedTuple):
    """One call's recruits or note, and the run of the cell that made it."""

    run: _cells.CellRun | None
    band: Sequence[Recruit] = ()
    note: Note | None = None
    members: Sequence[Combatant] = ()

    def recruits(self) -> list[Recruit]:
        """A character whose sheet is open is taken as clicks have left it, and not as it was when added."""
        return [each._as_now(recruit) for each, recruit in zip(self.members, self.band, strict=True)]


class Encounter:
    """Who will be there, where, and with what orders. `game.start` plays it.

    Args:
        name: What the log calls it. Starting it again goes back to the fight as it was left.
        map: A `Map`, or the path of one. Without one there is a blank sheet, which need not be used.
        tables: Your own `Tables`, against which it is checked. A game with none takes them at the start.
        system: The rules that it is checked and simulated by, if not those of its first combatant.
    """

    __module__ = "rmwidgets"

    _by_cell: ClassVar["weakref.WeakValueDictionary[tuple[str, str], Encounter]"] = (
        weakref.WeakValueDictionary()
    )

    def __init__(
        self,
        name: str,
        *,
        map: Map | str | os.PathLike[str] | None = None,
        tables: Tables | None = None,
        system: str | None = None,
    ) -> None:
        if not isinstance(tables, Tables | None):
            raise RulesError(f"Give tables as rm.Tables(...), not {tables!r:.60}.")
        self._tables = tables
        self._stated_system = None if system is None else ruleset(system).name
        self._name = checked_name(name, "Encounter")
        self._mapped = map is not None
        self._map = map if isinstance(map, Map) else Map(30, 24) if map is None else Map.load(map)
        self._file = saved_clicks.file_for(self._name)
        self._cell = _cells.acting()
        if self._cell and self._cell.id:
            self._by_cell[self._cell.id, self._name] = self
        self._added: list[_Addition] = []
        self._staged: tuple[dict[str, Any], Preview] | None = None

    @property
    def name(self) -> str:
        return self._name

    @property
    def warnings(self) -> list[str]:
        """What will go wrong in play, as things stand. It is empty when all is well."""
        misfits = encounter_layout.drawn_over(self._map._plan, self._store().read())[1]
        return [*self._draft().warnings, *dict.fromkeys(warning for _, warning in misfits)]

    def add(
        self,
        who: Combatants,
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
            who: One combatant, several from `orc * 6`, or a spreadsheet's. Numbers run on from those here.
            side: Those of different sides fight each other.
            near: A hex, around which they stand. Without one they are off the map until dragged on.
            facing: N, NE, SE, S, SW or NW; pointy hexes have E and W for N and S. By default, the
                nearest enemy.
            hidden: Unseen by the other side until they attack.
            group: A name by which to give them orders together.
            player: Whether the console asks for their dice. By default, those of the side "party".
            **orders: Standing orders, as for `Game.declare`.
        """
        self._enlist(
            who, orders, side=side, near=near, facing=facing, hidden=hidden, group=group, player=player
        )

    def reserve(
        self,
        who: Combatants,
        *,
        side: str = "foes",
        group: str = "reserve",
        near: Place | None = None,
        hidden: bool = False,
        **orders: Any,
    ) -> None:
        """Add combatants who wait for `game.reinforce(group)`, or for their button in the tracker."""
        self._enlist(who, orders, side=side, near=near, hidden=hidden, group=group, reserve=True)

    def note(self, text: str, *, secret: bool = True) -> None:
        """Add a note, which enters the log when the encounter begins.

        It is yours until you show it. With `secret=False` it opens the players' recap of the encounter.
        """
        note = check({"text": text, "secret": secret}, Note, "note")
        self._added = _merged(self._added, _Addition(_cells.current(), note=note))

    def _enlist(self, who: Combatants, orders: dict[str, Any], **seat: Any) -> None:
        everyone = members(who)
        band = recruits(everyone, self._stated_system, orders, **seat)
        grid = self._plan().grid
        if band[0].near is not None:
            grid.hex(band[0].near)
        if band[0].facing is not None:
            grid.facing(band[0].facing)
        added = _merged(self._added, _Addition(_cells.current(), band, members=everyone))
        _named(added)  # A clash of names is refused before anything changes.
        self._added = added

    def _request(self) -> dict[str, Any]:
        """What the cells say, with whatever has been dragged and drawn on the map since."""
        plan = self._plan()
        everyone = encounter_layout.placed(self._recruits(), plan, self._store().read())
        request = {"name": self._name, "plan": plan, "recruits": everyone}
        return request | ({"notes": notes} if (notes := self._notes()) else {})

    def _draft(self) -> Preview:
        request = self._request()
        if self._staged is None or self._staged[0] != request:
            tables = self._tables._library if self._tables else TableLibrary()
            stage = TrialRun(ruleset(self._system()), tables, request["plan"], request["recruits"])
            self._staged = request, Preview(stage, request["recruits"], mapped=self._mapped)
        return self._staged[1]

    def _preview(self) -> dict[str, Any]:
        """In prep, reserves stand on the map too, so that they can be put where they will come in."""
        stage, plan = self._draft().stage, self._plan()
        tokens = stage.state.all(TOKENS)
        # Orders turn tokens, and reserves do not.
        with suppress(RulesError):
            cast = [replace(each, record=None, portrait="") for each in stage.cast]
            tokens = stage.preview(State(), "start", name="Prep", plan=plan, recruits=cast).state.all(TOKENS)
        everyone = [replace(each, reserve=False, orders={}) for each in stage.cast]
        everyone = [
            replace(each, facing=token.facing, idle=token.idle) if (token := tokens.get(each.name)) else each
            for each in everyone
        ]
        return {"name": self._name, "plan": plan, "recruits": everyone}

    def _store(self) -> saved_clicks.Store:
        return saved_clicks.Store(self._file, self._map._plan.board.picture or "blank")

    def _plan(self) -> Plan:
        return encounter_layout.drawn_over(self._map._plan, self._store().read())[0]

    def _latest(self) -> "Encounter":
        """Its cell may have been edited and run again since it was planned."""
        return self._by_cell.get((self._cell.id or "", self._name), self) if self._cell else self

    def _files(self) -> dict[str, Path]:
        return files_of(member for each in self._added for member in each.members)

    def _system(self) -> str:
        return self._stated_system or next((each.band[0].system for each in self._added if each.band), "rmss")

    def _recruits(self) -> list[Recruit]:
        return _named(self._added)

    def _notes(self) -> list[Note]:
        return [each.note for each in self._added if each.note]

    def _shown_notes(self) -> stat_blocks.Notes:
        return [(note.label, note.text, note.secret) for note in self._notes()]

    def __repr__(self) -> str:
        draft = self._draft()
        return stat_blocks.roster_text(self._name, self.warnings, self._shown_notes(), draft.blocks)

    def _warnings_html(self) -> str:
        return stat_blocks.warnings_html(self.warnings)

    def _roster_html(self) -> str:
        return stat_blocks.roster_html(self._name, self._shown_notes(), self._draft().blocks)

    def _repr_html_(self) -> str:
        draft, picture = self._draft(), ""
        if self._mapped or draft.markers():
            image = rendering.still(self._plan(), self._map._picture, draft.markers())
            picture = static_html.picture_html(rendering.data_url(image), repr(self._map))
        return self._warnings_html() + picture + self._roster_html()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """With a map or placements, the map can be arranged there and then."""
        placed = self._mapped or any(recruit.near for recruit in self._recruits())
        return (
            displays.with_widget(self)
            if placed
            else {"text/plain": repr(self), "text/html": self._repr_html_()}
        )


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
    return with_unique_names((recruit for each in added for recruit in each.recruits()), taken=())
