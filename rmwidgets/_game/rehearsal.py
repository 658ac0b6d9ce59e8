"""Prep on the map widget: a throwaway game whose changes go back to a Map or an Encounter."""

from collections.abc import Iterator
from typing import Any

from rmwidgets._core import survey
from rmwidgets._core.errors import RulesError
from rmwidgets._core.scene import TOKENS
from rmwidgets._core.steps import Mode, Request
from rmwidgets._game import desk
from rmwidgets._game.engine import Engine
from rmwidgets._game.records import Command, Entry
from rmwidgets._prep import arrangement
from rmwidgets._prep.arrangement import Layout, Spot
from rmwidgets._prep.encounter import Encounter
from rmwidgets._prep.maps import Map
from rmwidgets._systems import drawing
from rmwidgets._tables.tables import Tables


def of_map(sheet: Map) -> Engine:
    """A map's cells and all its widgets draw through one engine, so that none overwrites another."""
    if not isinstance(sheet._editor, _Editor):
        sheet._editor = _Editor(sheet)
    return sheet._editor.engine


def of_encounter(encounter: Encounter) -> Engine:
    return _Arranger(encounter).engine


def _stage(system: str, start: dict[str, Any], picture: bytes | None, tables: Tables | None = None) -> Engine:
    engine = Engine(None, system, 0, tables or Tables())
    engine.bring(start["plan"].board.picture, picture)
    engine.submit(desk.command("start", start), Mode.CELL)
    # Undo goes back as far as the map that was first shown, and no further.
    engine.history.done.clear()
    return engine


class _Editor:
    def __init__(self, sheet: Map) -> None:
        self.engine = _stage("rmss", {"name": "Prep", "plan": sheet._plan, "recruits": []}, sheet._picture)
        self.engine.watchers.append(lambda: survey.lay(sheet._state, survey.plan(self.engine.state)))

    def __call__(self, request: Request) -> None:
        self.engine.submit(Command(request), Mode.CELL)


class _Arranger:
    """Writes each change to the encounter's file, beside whatever another widget has written there."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._recruits = {each.name: each for each in encounter._recruits()}
        self._opened = self._kept = encounter._layout()
        self.engine = _stage(
            encounter._system(), encounter._preview(), encounter._map._picture, encounter._tables
        )
        self._first_tokens = dict(self.engine.state.all(TOKENS))
        self.engine.watchers.append(self._keep)

    def _keep(self) -> None:
        entries = [entry for entry, _ in self.engine.history.log[1:]]
        layout = Layout(
            self._opened.spots | self._spots(entries), [*self._opened.strokes, *_strokes(entries)]
        )
        try:
            if layout != self._kept:
                arrangement.revise(self._encounter._file, self._encounter._map._plan, self._kept, layout)
            self._kept, self.engine.trouble = layout, ""
        except RulesError as error:
            self.engine.trouble = str(error)

    def _spots(self, entries: list[Entry]) -> dict[str, Spot]:
        """Of those who were dragged or turned, or carried to other hexes by a new grid."""
        handled = {name for entry in entries if entry.card for name in entry.card.who}
        spots = {}
        for name, token in self.engine.state.all(TOKENS).items():
            first, recruit = self._first_tokens.get(name), self._recruits.get(name)
            if recruit and (name in handled or first is None or first.hex != token.hex):
                spots[name] = Spot(
                    token.hex, None if token.idle else token.facing, recruit.near, recruit.facing
                )
        return spots


def _strokes(entries: list[Entry]) -> Iterator[Request]:
    """Of the settings only those that changed are kept, so that the cell still decides the rest."""
    for entry in entries:
        if entry.request.do == "set_map":
            if entry.card and (changed := entry.card.facts.get("changed")):
                yield Request("set_map", changed)
        elif entry.request.do in drawing.ACTIONS:
            yield entry.request
