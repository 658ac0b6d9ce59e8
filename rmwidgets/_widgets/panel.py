"""What the four widgets share: one view goes to the browser, and commands come back."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import msgspec
import traitlets

from rmwidgets import _cells
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._core.roster import PORTRAITS, ROSTER
from rmwidgets._engine.engine import Engine
from rmwidgets._game.character import Character
from rmwidgets._game.dispatch import Dispatcher
from rmwidgets._game.game import Game
from rmwidgets._views import faces
from rmwidgets._views.snapshot import Snapshot

STATIC = Path(__file__).parent / "static"
UPDATE_GAP = 0.2
"""Seconds between updates while a cell runs. A browser falls far behind a loop's worth of them."""


def asset(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


STYLE = asset("widgets.css")


def as_json(view: object) -> str:
    """Views travel as text: one call encodes it, where a dict would be walked in Python on every update."""
    return msgspec.json.encode(view).decode()


def engine_of(game: object) -> Engine:
    if not isinstance(game, Game):
        raise RulesError(f"A widget shows a Game, not {game!r:.60}.")
    return game._engine


class Panel(anywidget.AnyWidget):
    """A view of a game. `selected` and `target` are names or None, and can be set from either side."""

    _css = STYLE
    _kind = ""

    selected = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    target = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    _view = traitlets.Unicode().tag(sync=True)
    # A trait, so that it travels in one message with the view that it changed.
    _reply = traitlets.Unicode().tag(sync=True)
    _faces = traitlets.Unicode().tag(sync=True)

    # In a console, one message has every widget's view and the reply: a line each, after its name.
    _relayed = traitlets.Bytes().tag(sync=True)

    _live: ClassVar[list["Panel"]] = []

    def __init__(
        self, engine: Engine, *, selected: str | None = None, character: Character | None = None
    ) -> None:
        self._engine = engine
        self._cell = _cells.current()
        self._dispatcher = Dispatcher(engine, character=character)
        self._updated = 0.0
        self._sent: dict[str, object] = {}
        self._group: Sequence[Panel] = (self,)
        self._lines: dict[str, str] = {}
        for old in [each for each in self._live if self._cell and self._cell.replaces(each._cell)]:
            old.close()
        with self._engine.lock:
            super().__init__(selected=selected, **self._traits_to_send(self._name(selected), None))
            self._engine.watchers.append(self._changed)
        self._live.append(self)
        self.on_msg(self._receive)
        self.observe(lambda _: self._update(), ["selected", "target"])

    def _build(self, game: Snapshot, selected: str | None, target: str | None) -> msgspec.Struct:
        raise NotImplementedError

    def _extras(self, game: Snapshot) -> dict[str, Any]:
        """The values of any synced traits besides `_view` that need sending."""
        return {}

    def _is_new(self, what: str, value: object) -> bool:
        """Whether something differs from what was last sent."""
        new = what not in self._sent or self._sent[what] != value
        self._sent[what] = value
        return new

    def _faces_of(self, game: Snapshot) -> dict[str, Any]:
        state = game.state
        looks = dict(state.all(ROSTER)), dict(state.all(PORTRAITS)), dict(state.all(game.rules.sheets))
        new = self._is_new("faces", looks)
        return {"_faces": as_json(faces.view(game.rules, state, state.all(ROSTER)))} if new else {}

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take a selection from the browser. Linked widgets are held, so that none shows half of it."""
        if sync_data.get("selected", self.selected) != self.selected:
            # A target that was chosen in another widget may not have reached this one's page.
            sync_data = {"target": None, **sync_data}
        with self._engine.lock, ExitStack() as holds:
            for panel in self._live:
                if panel._engine is self._engine:
                    holds.enter_context(panel.hold_sync())
            super().set_state(sync_data)

    @traitlets.validate("selected", "target")
    def _validate_name(self, proposal: Any) -> str | None:
        return self._name(proposal["value"])

    def _name(self, name: str | None) -> str | None:
        return match(name, self._engine.state.all(ROSTER), "combatant") if name else None

    def _traits_to_send(self, selected: str | None, target: str | None) -> dict[str, Any]:
        game = self._engine.snapshot()
        return {**self._extras(game), "_view": as_json(self._build(game, selected, target))}

    def _relay_for(self, *others: "Panel") -> None:
        """Carry these widgets' views along with this one's. Each message costs the page milliseconds."""
        for each in (group := (self, *others)):
            each._group = group
        self._update_group()

    def _publish(self, trait: str, value: Any) -> None:
        lead, *others = self._group
        if others and trait in ("_view", "_reply"):
            lead._lines["reply" if trait == "_reply" else self._kind] = value
            lead._relayed = "\n".join(f"{name} {line}" for name, line in lead._lines.items()).encode()
        else:
            self.set_trait(trait, value)

    def _changed(self) -> None:
        if self is not self._group[0]:
            return
        cell = _cells.current()
        if cell and time.monotonic() - self._updated < UPDATE_GAP:
            cell.at_end[self] = self._update_group
        else:
            self._update_group()

    def _update_group(self) -> None:
        with self._engine.lock, self.hold_sync():
            for each in self._group:
                each._update()
        self._updated = time.monotonic()

    def _update(self) -> None:
        with self._engine.lock, self._group[0].hold_sync(), self.hold_sync():
            for trait, value in self._traits_to_send(self.selected, self.target).items():
                self._publish(trait, value)

    def _receive(self, _widget: object, content: Any, _buffers: object) -> None:
        with self._engine.lock, self._group[0].hold_sync():
            reply = self._dispatcher.reply_to(content)
            if reply.error and len(self._group) == 1:
                self.send_state("_view")  # The page may have acted on a view that was out of date.
            self._publish("_reply", as_json(reply))

    def close(self) -> None:
        if self in self._live:
            self._live.remove(self)
            self._engine.watchers.remove(self._changed)
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}(selected={self.selected!r}, target={self.target!r})"
