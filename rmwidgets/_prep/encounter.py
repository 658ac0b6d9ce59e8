"""`Encounter`: the combatants, map and notes of a fight that is yet to be played."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, NamedTuple
from weakref import WeakValueDictionary

from msgspec.structs import replace

from rmwidgets import _cells
from rmwidgets._core.dice import formula
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import fold
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.validation import check, plain
from rmwidgets._maps.grid import Grid
from rmwidgets._maps.layers import Plan, terrain_named
from rmwidgets._maps.pictures import rendering
from rmwidgets._maps.scene import TOKENS
from rmwidgets._prep import encounter_layout, saved_clicks
from rmwidgets._prep.combatant import Combatant, Combatants, Place, checked_name, files_of, members, recruits
from rmwidgets._prep.encounter_preview import Preview
from rmwidgets._prep.keying import Keying
from rmwidgets._prep.map import Map
from rmwidgets._prep.trial_run import TrialRun, check_place
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared.notes import Note
from rmwidgets._systems.shared.recruits import Recruit, Wanderer, with_unique_names
from rmwidgets._tables.library import TableLibrary
from rmwidgets._tables.tables import Tables
from rmwidgets._views import displays, stat_blocks, static_html


class _Addition(NamedTuple):
    """The recruits, note, mark or wanderers from one call, and the run of the cell that made the call."""

    run: _cells.CellRun | None
    band: Sequence[Recruit] = ()
    note: Note | None = None
    members: Sequence[Combatant] = ()
    mark: tuple[str, Any] | None = None
    wanderers: Sequence[Wanderer] = ()

    def recruits(self) -> list[Recruit]:
        """The recruits, with any changes that have since been made on their character sheets."""
        return [each._as_now(recruit) for each, recruit in zip(self.members, self.band, strict=True)]


class Encounter(Keying):
    """Who will be there, where, and with what orders. `game.start` plays it.

    Args:
        name: What the log calls it. Starting it again goes back to the fight as it was left.
        map: A `Map`, or the path of one. Without one there is a blank map, which need not be used.
        tables: Your own `Tables`, against which it is checked. A game with none takes them at the start.
        system: The rules that it is checked and simulated by, if not those of its first combatant.

    Example:
        >>> ford = Encounter("The ford")
        >>> ford.add(Combatant("Brenna", hits=95, attacks={"broadsword": 60}), side="party", near="0505")
        >>> ford.add(Combatant("Orc", hits=60) * 2, near="0508")
        >>> ford.warnings
        ['Orc 1–2: has no attacks.']
    """

    __module__ = "rmwidgets"

    _by_cell: ClassVar[WeakValueDictionary[tuple[str, str], "Encounter"]] = WeakValueDictionary()
    _by_name: ClassVar[WeakValueDictionary[str, "Encounter"]] = WeakValueDictionary()
    """The latest of each name, for stairs to find."""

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
        self._by_name[fold(self._name)] = self
        self._added: list[_Addition] = []
        self._cached_preview: tuple[dict[str, Any], Preview] | None = None

    @property
    def name(self) -> str:
        return self._name

    @property
    def warnings(self) -> list[str]:
        """What will go wrong in play, as things stand. It is empty when all is well."""
        plan, misfits = encounter_layout.with_strokes(self._keyed_plan(), self._store().read())
        unknown = dict.fromkeys(
            each.to for each in plan.stairs.values() if fold(each.to) not in self._by_name
        )
        nowhere = (f"Stairs lead to {name!r}, and no encounter has that name yet." for name in unknown)
        return [*self._preview().warnings, *nowhere, *dict.fromkeys(warning for _, warning in misfits)]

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
        dormant: bool = False,
        neutral: bool = False,
        rides: str = "",
        height: float = 0,
        flying: bool = False,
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
            dormant: On the map, but out of the order of play until they notice the party or hear a fight.
            neutral: Bystanders or captives, who take no turn and whom nobody attacks unasked.
            rides: The name of a mount that has been added, or its kind, as "Wolf" for one each.
            height: How far above the ground, in feet or in RuneQuest meters.
            flying: Whether they are flying at that height, and so can fall.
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
        self._add(
            who, orders, **seat, dormant=dormant, neutral=neutral, rides=rides, height=height, flying=flying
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
        """Add combatants who wait for `game.reinforce(group)` or their button. Options are as for `add`."""
        self._add(who, orders, side=side, near=near, hidden=hidden, group=group, reserve=True)

    def note(self, text: str, *, secret: bool = True) -> None:
        """Add a note, which enters the log when the encounter begins.

        It is yours until you show it. With `secret=False` it opens the players' recap of the encounter.
        """
        note = check({"text": text, "secret": secret}, Note, "note")
        self._added = _with_addition(self._added, _Addition(_cells.current(), note=note))

    def wanderers(
        self,
        who: Combatants,
        habitat: str | Sequence[str] = (),
        *,
        number: str | int | None = None,
        weight: int = 1,
    ) -> None:
        """Add to your own table of what is met on this map. Where it has a row, the bestiary is not used.

        Args:
            who: One combatant, or a list or a spreadsheet of them with a row for each.
            habitat: A terrain, or several. By default, all.
            number: How many come, as 3, "2d4" or "3-10". By default one, or a spreadsheet's count.
            weight: How many chances each row has.
        """
        lands = [
            terrain_named(each, overland=True).habitat
            for each in ([habitat] if isinstance(habitat, str) else habitat)
        ]
        counts = Counter(each._name for each in members(who))
        kinds = {each._name: each for each in members(who)}
        rows = []
        for name, each in kinds.items():
            formula(count := str(number or counts[name]))
            recruit = recruits(list(each * 1), self._stated_system, {}, side="foes")[0]
            rows.append(
                check(
                    {"recruit": recruit, "habitats": lands, "number": count, "weight": weight}, Wanderer, name
                )
            )
        self._added = _with_addition(self._added, _Addition(_cells.current(), wanderers=rows))

    @property
    def _grid(self) -> Grid:
        return self._unkeyed_plan().grid

    def _do(self, do: str, /, **args: Any) -> None:
        request = Request(do, plain({name: value for name, value in args.items() if value is not None}))
        mark = encounter_layout.mark_from(self._unkeyed_plan(), request)
        self._added, self._mapped = _with_addition(self._added, _Addition(_cells.current(), mark=mark)), True

    def _add(self, who: Combatants, orders: dict[str, Any], **seat: Any) -> None:
        everyone = members(who)
        band = recruits(everyone, self._stated_system, orders, **seat)
        check_place(band[0], self._unkeyed_plan())
        added = _with_addition(self._added, _Addition(_cells.current(), band, members=everyone))
        _numbered_recruits(added)  # This raises if names clash, before anything has changed.
        self._added = added

    def _request(self) -> dict[str, Any]:
        """The arguments of its `start`: what the cells say, plus what has been dragged and drawn."""
        plan = self._plan()
        everyone = encounter_layout.with_spots(self._recruits(), plan, self._store().read())
        request = {"name": self._name, "plan": plan, "recruits": everyone}
        extras = {
            "notes": self._notes(),
            "wanderers": [row for each in self._added for row in each.wanderers],
        }
        return request | {name: each for name, each in extras.items() if each}

    def _preview(self) -> Preview:
        request = self._request()
        if self._cached_preview is None or self._cached_preview[0] != request:
            tables = self._tables._library if self._tables else TableLibrary()
            trial = TrialRun(ruleset(self._system()), tables, request["plan"], request["recruits"])
            self._cached_preview = request, Preview(trial, request["recruits"], mapped=self._mapped)
        return self._cached_preview[1]

    def _editor_request(self) -> dict[str, Any]:
        """The arguments of `start` for its editor. Reserves are on the map too, so they can be placed."""
        trial, plan = self._preview().trial, self._plan()
        tokens = trial.state.all(TOKENS)
        # Start it once with its orders, to find which way they turn the tokens.
        with suppress(RulesError):
            bare = [replace(each, record=None, portrait="") for each in trial.accepted]
            tokens = trial.attempt(State(), "start", name="Prep", plan=plan, recruits=bare).state.all(TOKENS)
        everyone = [replace(each, reserve=False, orders={}) for each in trial.accepted]
        everyone = [
            replace(each, facing=token.facing, idle=token.idle) if (token := tokens.get(each.name)) else each
            for each in everyone
        ]
        return {"name": self._name, "plan": plan, "recruits": everyone}

    def _store(self) -> saved_clicks.ClickStore:
        return saved_clicks.ClickStore(self._file, self._map._plan.board.picture or "blank")

    def _plan(self) -> Plan:
        return encounter_layout.with_strokes(self._keyed_plan(), self._store().read())[0]

    def _keyed_plan(self) -> Plan:
        return encounter_layout.with_marks(self._map._plan, (each.mark for each in self._added if each.mark))

    def _unkeyed_plan(self) -> Plan:
        """The map with its grid as clicks have left it."""
        strokes = [each for each in self._store().read().strokes if each.do in ("set_map", "regrid")]
        return encounter_layout.with_strokes(self._map._plan, saved_clicks.Clicks(strokes=strokes))[0]

    def _latest(self) -> "Encounter":
        """The newest encounter of this name from the same cell, which may have been run again."""
        return self._by_cell.get((self._cell.id or "", self._name), self) if self._cell else self

    def _files(self) -> dict[str, Path]:
        return files_of(member for each in self._added for member in each.members)

    def _system(self) -> str:
        return self._stated_system or next((each.band[0].system for each in self._added if each.band), "rmss")

    def _recruits(self) -> list[Recruit]:
        """Those of the cells, and then those who were placed by mouse."""
        own = _numbered_recruits(self._added)
        placed = encounter_layout.placed_recruits(self._store().read(), self._system())
        return [*own, *with_unique_names(placed, (each.name for each in own))]

    def _notes(self) -> list[Note]:
        return [each.note for each in self._added if each.note]

    def _shown_notes(self) -> stat_blocks.Notes:
        return [(note.label, note.text, note.secret) for note in self._notes()]

    def __repr__(self) -> str:
        preview = self._preview()
        return stat_blocks.roster_text(self._name, self.warnings, self._shown_notes(), preview.blocks)

    def _warnings_html(self) -> str:
        return stat_blocks.warnings_html(self.warnings)

    def _roster_html(self) -> str:
        return stat_blocks.roster_html(self._name, self._shown_notes(), self._preview().blocks)

    def _repr_html_(self) -> str:
        preview, picture = self._preview(), ""
        if self._mapped or preview.markers():
            image = rendering.still(self._plan(), self._map._picture, preview.markers())
            picture = static_html.picture_html(rendering.data_url(image), repr(self._map))
        return self._warnings_html() + picture + self._roster_html()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        self._regauge = displays.gauge_for(self)
        display(self._repr_mimebundle_(), raw=True)

    _regauge: Callable[[], None] | None = None

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """An encounter with a map or placed tokens displays as an editor."""
        if self._mapped or any(recruit.near for recruit in self._recruits()):
            return displays.with_widget(self)
        return {"text/plain": repr(self), "text/html": self._repr_html_()}


def _with_addition(added: list[_Addition], new: _Addition) -> list[_Addition]:
    """The additions with a new one. It takes the place, and so the numbers, of its cell's last run."""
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


def _numbered_recruits(added: list[_Addition]) -> list[Recruit]:
    return with_unique_names((recruit for each in added for recruit in each.recruits()), taken=())
