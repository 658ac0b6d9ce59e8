"""Clicks outside a game. Each widget plays on a throwaway game, whose clicks are kept as they happen."""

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
from rmwidgets._prep.saved_clicks import Birthplace, Clicks, Spot, Store
from rmwidgets._systems.shared import map_drawing
from rmwidgets._systems.shared.characters import kept_by
from rmwidgets._tables.tables import Tables


def of_map(sheet: Map, variable: str) -> Engine:
    """A map's cells and all its widgets draw through one engine, so that none overwrites another."""
    if not isinstance(sheet._editor, _MapClicks):
        sheet._editor = _MapClicks(sheet, variable)
    return sheet._editor.engine


def of_encounter(encounter: Encounter) -> Engine:
    return _EncounterClicks(encounter).engine


def _stage(system: str, start: dict[str, Any], picture: bytes | None, tables: Tables | None = None) -> Engine:
    engine = Engine(None, system, 0, tables or Tables())
    engine.add_picture(start["plan"].board.picture, picture)
    engine.begin_with(cell_commands.command("start", start | {"in_prep": True}))
    return engine


class _Keeper:
    """Writes each click to a store, beside whatever another widget has written there."""

    def __init__(self, engine: Engine, store: Store, born: Birthplace, cell: CellRun | None) -> None:
        self.engine, self._store, self._born = engine, store, born
        self._opened = self._kept = store.read()
        self._notice = ""
        engine.watchers.append(self._keep)
        if cell and (orphans := saved_clicks.renamed(store, born, cell.code)) and orphans.born:
            self._tell(f"This cell has earlier clicks, kept under the name {orphans.born.name!r}.")
            engine.notice_action = partial(self._adopt, orphans)

    def _tell(self, notice: str) -> None:
        self._notice = self.engine.notice = notice or self._notice * bool(self.engine.notice_action)

    def _adopt(self, orphans: Clicks) -> str:
        self._store.revise(Clicks(), replace(orphans, born=self._born))
        self.engine.notice_action, self._notice = None, ""
        self.engine.changed()
        return "They now belong to the new name. Run the cell again to see them."

    def _with(self, clicked: list[AppliedEntry]) -> Clicks:
        """What was there at first, with the clicks that stand."""
        raise NotImplementedError

    def _keep(self) -> None:
        engine = self.engine
        numbered = ((each.entry.number, each) for each in engine.history.log)
        now = self._with([each for n, each in numbered if n > engine.undo_limit and n in engine.clicked])
        try:
            if now != self._kept:
                self._store.revise(self._kept, replace(now, born=self._born))
            self._kept, engine.notice = now, self._notice
        except RulesError as error:
            engine.notice = str(error)

    def _go_on_from(self, opened: Clicks) -> None:
        """Undo stops here."""
        self._opened, self.engine.undo_limit = opened, self.engine.history.revision
        self.engine.history.redo_stack.clear()
        self.engine.changed()

    @property
    def author(self) -> str:
        return self._store.author if self._kept.strokes or self._kept.edits else ""


class _MapClicks(_Keeper):
    def __init__(self, sheet: Map, variable: str) -> None:
        self._sheet, cell = sheet, sheet._cell
        nth = cell.count(("map", variable)) if cell else 1
        born = saved_clicks.birthplace(cell, variable + f" {nth}" * (nth > 1), (sheet.columns, sheet.rows))
        if sheet._loaded_from:
            store, born = saved_clicks.of_file(sheet._loaded_from, "map"), Birthplace()
        else:
            store = saved_clicks.of_blank_map(born, cell.code if cell else "")
        plan, self._misfits = encounter_layout.drawn_over(sheet._plan, store.read())
        super().__init__(_stage("rmss", {"name": "Prep", "plan": plan}, sheet._picture), store, born, cell)
        remarks = [text for _, text in self._misfits]
        if store.copy_of and self._opened.born:
            remarks.append(f"This drawing is copied from {self._opened.born.notebook}, which keeps its own.")
        self._tell(" ".join(dict.fromkeys(remarks)))
        sheet._saver.seen.add(loading.version(plan))
        self.engine.watchers.insert(0, self._follow)
        self._follow()

    def _follow(self) -> None:
        map_state.put_plan(self._sheet._state, self.plan)

    @property
    def plan(self) -> Plan:
        return map_state.plan(self.engine.state)

    def _with(self, clicked: list[AppliedEntry]) -> Clicks:
        return replace(self._kept, strokes=[*self._opened.strokes, *_strokes(clicked)])

    def draw(self, request: Request) -> None:
        self.engine.submit(Command(request), Mode.CELL)

    def saved(self, path: Path) -> None:
        """Strokes that are now in the map's own file must not be drawn over it again."""
        if path == self._sheet._loaded_from:
            with self.engine.lock:
                self._go_on_from(Clicks(strokes=[stroke for stroke, _ in self._misfits]))


class _EncounterClicks(_Keeper):
    def __init__(self, encounter: Encounter) -> None:
        self._recruits = {each.name: each for each in encounter._recruits()}
        store = encounter._store()
        engine = _stage(encounter._system(), encounter._preview(), encounter._map._picture, encounter._tables)
        self._first_tokens = dict(engine.state.all(TOKENS))
        super().__init__(
            engine, store, saved_clicks.birthplace(encounter._cell, encounter.name), encounter._cell
        )

    def _with(self, clicked: list[AppliedEntry]) -> Clicks:
        """Those who were dragged, turned, or carried off by a new grid have spots of their own."""
        strokes, opened = list(_strokes(clicked)), self._opened
        handled = {name for entry, _ in clicked if entry.card for name in entry.card.who}
        if not (strokes or handled):
            return opened
        tokens = {
            name: each for name, each in self.engine.state.all(TOKENS).items() if name in self._recruits
        }
        moved = {name for name, token in tokens.items() if token != self._first_tokens.get(name)}
        spots = {name: self._spot(name, token) for name, token in tokens.items()}
        own = {name: spot for name, spot in spots.items() if name in handled | moved or name in opened.spots}
        return Clicks(opened.spots | own, opened.stood | spots, [*opened.strokes, *strokes])

    def _spot(self, name: str, token: Token) -> Spot:
        said = self._recruits[name]
        return Spot(token.hex, token.facing, said.near, said.facing, token.idle)


def _strokes(clicked: list[AppliedEntry]) -> Iterator[Request]:
    """Of the settings only those that changed are kept, so that the cell still decides the rest."""
    for entry, _ in clicked:
        if entry.request.do == "set_map":
            if entry.card and (changed := entry.card.facts.changed):
                yield Request("set_map", changed)
        elif entry.request.do in map_drawing.ACTIONS:
            yield entry.request


class CharacterClicks(_Keeper):
    """An edit is made once the cells have brought its value to what it was, so a changed cell wins."""

    def __init__(self, engine: Engine, name: str, loaded_from: Path | None, cell: CellRun | None) -> None:
        store = saved_clicks.of_file(loaded_from, "character") if loaded_from else None
        store = store or Store(saved_clicks.file_for(name, "character"), engine.rules.name)
        super().__init__(
            engine, store, Birthplace() if loaded_from else saved_clicks.birthplace(cell, name), cell
        )
        self._name, self._loaded_from = name, loaded_from
        self._unmade = self._opened.edits
        self._edits: dict[int, list[Edit]] = {}
        if self._opened.file and not engine.files.known(name):
            engine.files.note({name: Path.cwd() / self._opened.file})
        self.catch_up()

    def catch_up(self) -> None:
        """Make the edits that now fit. Cells below the sheet may yet bring it to where others do."""
        if not self._unmade:
            return
        with self.engine.lock:
            result = diffs.merged(self._fields(), self._unmade)
            if result.made and not self._take(result.fields):
                result = self._one_by_one()
            last = {edit.path: edit for edit in self._opened.edits}
            self._unmade = result.disputed
            labels = dict.fromkeys(edit.label for edit in result.disputed if last.get(edit.path) is edit)
            self._notice = (
                f"Your cells or its file now say otherwise than your clicks did: {', '.join(labels)}."
            )
            self._notice *= bool(labels)
            self._go_on_from(self._kept) if result.made else self.engine.changed()

    def _one_by_one(self) -> diffs.Merged:
        """Some edit names what is no longer there, such as a skill from the house rules."""
        made, disputed = [], []
        for edit in self._unmade:
            result = diffs.merged(self._fields(), [edit])
            if result.disputed or (result.made and not self._take(result.fields)):
                disputed.append(edit)
            else:
                made += result.made
        return diffs.Merged(self._fields(), made, disputed)

    def _fields(self) -> dict[str, Any]:
        return diffs.in_full(self.engine.rules.record(self.engine.state, self._name))

    def _take(self, fields: dict[str, Any]) -> bool:
        with suppress(RulesError):
            self.engine.submit(
                cell_commands.command("restore", {"name": self._name, "record": fields}), Mode.CELL
            )
            return True
        return False

    def _with(self, clicked: list[AppliedEntry]) -> Clicks:
        part = kept_by(self.engine.rules).part.name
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
        """Edits that are now in the character's own file must not be made to it again."""
        with self.engine.lock:
            if path == self._loaded_from:
                self._unmade, self._notice = [], ""
                self._go_on_from(Clicks())
            elif self._kept.edits:
                self._opened = replace(self._opened, file=nearby(path), saved=record)
                self.engine.changed()
