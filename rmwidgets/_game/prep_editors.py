"""Editing maps, encounters and characters by clicks. Each uses a throwaway game, whose clicks are saved."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rmwidgets._cells import CellRun
from rmwidgets._core import diffs
from rmwidgets._core.diffs import Edit
from rmwidgets._core.errors import RulesError
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER, everyone_in
from rmwidgets._core.steps import Mode
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.history import AppliedEntry
from rmwidgets._engine.records import Command
from rmwidgets._files.paths import nearby
from rmwidgets._game import cell_commands
from rmwidgets._maps import map_state
from rmwidgets._maps.files import loading
from rmwidgets._maps.layers import Plan
from rmwidgets._maps.scene import TOKENS, Token
from rmwidgets._prep import encounter_layout, saved_clicks
from rmwidgets._prep.encounter import Encounter
from rmwidgets._prep.map import Map
from rmwidgets._prep.saved_clicks import Clicks, ClickStore, Placed, Provenance, Spot
from rmwidgets._systems.shared import map_drawing
from rmwidgets._systems.shared.characters import rules_for_characters
from rmwidgets._tables.tables import Tables


def of_map(map_: Map, variable: str) -> Engine:
    """The engine that edits a map. Its cells and widgets all share it, so that none overwrites another."""
    if not isinstance(map_._editor, _MapClicks):
        map_._editor = _MapClicks(map_, variable)
    return map_._editor.engine


def _scratch_engine(
    system: str, start: dict[str, Any], picture: bytes | None, tables: Tables | None = None
) -> Engine:
    engine = Engine(None, system, 0, tables or Tables())
    engine.add_picture(start["plan"].board.picture, picture)
    engine.begin_with(cell_commands.command("start", start | {"in_prep": True}))
    return engine


class _ClickSaver:
    """Watches an engine and saves each click to a store, beside what other widgets have saved there."""

    def __init__(self, engine: Engine, store: ClickStore, born: Provenance, cell: CellRun | None) -> None:
        self.engine, self._store, self._born = engine, store, born
        self._opened = self._stored = store.read()
        self._notice = ""
        engine.watchers.append(self._save)
        if cell and (orphans := saved_clicks.under_old_name(store, born, cell.code)) and orphans.born:
            self._set_notice(f"This cell has earlier clicks, kept under the name {orphans.born.name!r}.")
            engine.notice_action = partial(self._adopt, orphans)

    def _set_notice(self, notice: str) -> None:
        self._notice = self.engine.notice = notice or self._notice * bool(self.engine.notice_action)

    def _adopt(self, orphans: Clicks) -> str:
        """Take over the clicks that were saved under the thing's old name."""
        self._store.revise(Clicks(), replace(orphans, born=self._born))
        self.engine.notice_action, self._notice = None, ""
        self.engine.changed()
        return "They now belong to the new name. Run the cell again to see them."

    def _clicks_with(self, clicked: list[AppliedEntry]) -> Clicks:
        """The clicks to save: those from when the editor opened, plus these."""
        raise NotImplementedError

    def _save(self) -> None:
        engine = self.engine
        undoable = (each for each in engine.history.log if each.entry.number > engine.undo_limit)
        now = self._clicks_with([each for each in undoable if each.entry.number in engine.clicked])
        try:
            if now != self._stored:
                self._store.revise(self._stored, replace(now, born=self._born))
            self._stored, engine.notice = now, self._notice
        except RulesError as error:
            engine.notice = str(error)

    def _restart_from(self, opened: Clicks) -> None:
        """Make these clicks the new starting point, which Undo cannot go back past."""
        self._opened, self.engine.undo_limit = opened, self.engine.history.revision
        self.engine.history.redo_stack.clear()
        self.engine.changed()

    @property
    def author(self) -> str:
        return self._store.author if self._stored.strokes or self._stored.edits else ""


class _MapClicks(_ClickSaver):
    def __init__(self, map_: Map, variable: str) -> None:
        self._map, cell = map_, map_._cell
        nth = cell.count(("map", variable)) if cell else 1
        born = saved_clicks.provenance_of(cell, variable + f" {nth}" * (nth > 1), (map_.columns, map_.rows))
        if map_._loaded_from:
            store, born = saved_clicks.of_file(map_._loaded_from, "map"), Provenance()
        else:
            store = saved_clicks.of_blank_map(born, cell.code if cell else "")
        plan, self._misfits = encounter_layout.with_strokes(map_._plan, store.read())
        engine = _scratch_engine("rmss", {"name": "Prep", "plan": plan}, map_._picture)
        super().__init__(engine, store, born, cell)
        remarks = [text for _, text in self._misfits]
        if store.copy_of and self._opened.born:
            remarks.append(f"This drawing is copied from {self._opened.born.notebook}, which keeps its own.")
        self._set_notice(" ".join(dict.fromkeys(remarks)))
        map_._saver.seen.add(loading.version(plan))
        self.engine.watchers.insert(0, self._update_map)
        self._update_map()

    def _update_map(self) -> None:
        map_state.put_plan(self._map._state, self.plan)

    @property
    def plan(self) -> Plan:
        return map_state.plan(self.engine.state)

    def _clicks_with(self, clicked: list[AppliedEntry]) -> Clicks:
        return replace(self._stored, strokes=[*self._opened.strokes, *_strokes(clicked)])

    def draw(self, request: Request) -> None:
        self.engine.submit(Command(request), Mode.CELL)

    def saved(self, path: Path) -> None:
        """Forget the strokes that are now in the map's own file, so that they are not drawn twice."""
        if path == self._map._loaded_from:
            with self.engine.lock:
                self._restart_from(Clicks(strokes=[stroke for stroke, _ in self._misfits]))


class EncounterClicks(_ClickSaver):
    def __init__(self, encounter: Encounter) -> None:
        everyone, placed = encounter._recruits(), encounter._store().read().placed
        own = len(everyone) - len(placed)
        self._recruits = {each.name: each for each in everyone[:own]}
        store, start = encounter._store(), encounter._editor_request()
        engine = _scratch_engine(encounter._system(), start, encounter._map._picture, encounter._tables)
        self._first_tokens = dict(engine.state.all(TOKENS))
        born = saved_clicks.provenance_of(encounter._cell, encounter.name)
        super().__init__(engine, store, born, encounter._cell)

    def _clicks_with(self, clicked: list[AppliedEntry]) -> Clicks:
        """Tokens that were dragged, turned, or moved by a new grid get spots of their own."""
        strokes, opened = list(_strokes(clicked)), self._opened
        handled = {name for entry, _ in clicked if entry.card for name in entry.card.who}
        if gone := self._recruits.keys() - self.engine.state.all(ROSTER).keys():
            self._notice = (
                f"{min(gone)} comes from a cell, and will be back when that is run. Take it out there."
            )
        elif self._notice.endswith("Take it out there."):
            self._notice = ""
        if not (strokes or handled):
            return opened
        on_map = self.engine.state.all(TOKENS)
        tokens = {name: token for name, token in on_map.items() if name in self._recruits}
        moved = {name for name, token in tokens.items() if token != self._first_tokens.get(name)}
        spots = {name: self._spot(name, token) for name, token in tokens.items()}
        own = {name: spot for name, spot in spots.items() if name in handled | moved or name in opened.spots}
        placed = [
            self._placed(name, token)
            for name in everyone_in(self.engine.state)
            if name not in self._recruits and (token := on_map.get(name))
        ]
        return Clicks(opened.spots | own, opened.stood | spots, [*opened.strokes, *strokes], placed=placed)

    def _placed(self, name: str, token: Token) -> Placed:
        stance = self.engine.state[ROSTER, name].stance
        facing = None if token.idle else token.facing
        return Placed(name.rpartition(" ")[0], token.hex, facing, stance == "dormant", stance == "neutral")

    def _spot(self, name: str, token: Token) -> Spot:
        said = self._recruits[name]
        return Spot(token.hex, token.facing, said.near, said.facing, token.idle)


def _strokes(clicked: list[AppliedEntry]) -> Iterator[Request]:
    """The drawing requests. Only settings that changed are kept, so that the cell still decides the rest."""
    for entry, _ in clicked:
        if entry.request.do == "set_map":
            if entry.card and (changed := entry.card.facts.changed):
                yield Request("set_map", changed)
        elif entry.request.do in map_drawing.ACTIONS:
            yield entry.request


class CharacterClicks(_ClickSaver):
    """Saves a sheet's edits. An edit is redone only if its old value is there, so a changed cell wins."""

    def __init__(self, engine: Engine, name: str, loaded_from: Path | None, cell: CellRun | None) -> None:
        store = saved_clicks.of_file(loaded_from, "character") if loaded_from else None
        store = store or ClickStore(saved_clicks.file_for(name, "character"), engine.rules.name)
        born = Provenance() if loaded_from else saved_clicks.provenance_of(cell, name)
        super().__init__(engine, store, born, cell)
        self._name, self._loaded_from = name, loaded_from
        self._unapplied = self._opened.edits
        self._edits: dict[int, list[Edit]] = {}
        if self._opened.file and not engine.files.known(name):
            engine.files.note({name: Path.cwd() / self._opened.file})
        self.catch_up()

    def catch_up(self) -> None:
        """Redo the saved edits that now fit. Later cells may yet make the others fit."""
        if not self._unapplied:
            return
        with self.engine.lock:
            result = diffs.merged(self._fields(), self._unapplied)
            if result.made and not self._restore(result.fields):
                result = self._one_by_one()
            last = {edit.path: edit for edit in self._opened.edits}
            self._unapplied = result.disputed
            labels = dict.fromkeys(edit.label for edit in result.disputed if last.get(edit.path) is edit)
            notice = f"Your cells or its file now say otherwise than your clicks did: {', '.join(labels)}."
            self._notice = notice if labels else ""
            if result.made:
                self._restart_from(self._stored)
            else:
                self.engine.changed()

    def _one_by_one(self) -> diffs.Merged:
        """Try each edit alone, since one names something that is gone, such as a house rule's skill."""
        made, disputed = [], []
        for edit in self._unapplied:
            result = diffs.merged(self._fields(), [edit])
            if result.disputed or (result.made and not self._restore(result.fields)):
                disputed.append(edit)
            else:
                made += result.made
        return diffs.Merged(self._fields(), made, disputed)

    def _fields(self) -> dict[str, Any]:
        return diffs.in_full(self.engine.rules.record(self.engine.state, self._name))

    def _restore(self, fields: dict[str, Any]) -> bool:
        """Give the character these fields. Returns whether the rules accepted them."""
        with suppress(RulesError):
            restore = cell_commands.command("restore", {"name": self._name, "record": fields})
            self.engine.submit(restore, Mode.CELL)
            return True
        return False

    def _clicks_with(self, clicked: list[AppliedEntry]) -> Clicks:
        part = rules_for_characters(self.engine.rules).part.name
        for entry, reversal in clicked:
            if entry.number not in self._edits:
                pairs = ((a, b) for a, b in zip(reversal, entry.changes, strict=True) if a.part == part)
                fields = ((diffs.in_full(a.value), diffs.in_full(b.value)) for a, b in pairs if b.value)
                self._edits[entry.number] = [edit for pair in fields for edit in diffs.between(*pair)]
        made = [edit for entry, _ in clicked for edit in self._edits[entry.number]]
        return replace(self._opened, edits=[*self._opened.edits, *made])

    @property
    def saved_versions(self) -> list[dict[str, Any]]:
        return [] if self._opened.saved is None else [self._opened.saved]

    def saved(self, path: Path, record: dict[str, Any]) -> None:
        """Forget the edits that are now in the character's own file, so that they are not made twice."""
        with self.engine.lock:
            if path == self._loaded_from:
                self._unapplied, self._notice = [], ""
                self._restart_from(Clicks())
            elif self._stored.edits:
                self._opened = replace(self._opened, file=nearby(path), saved=record)
                self.engine.changed()
