"""The game as a GM holds it."""

import os
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from rmwidgets import _cells
from rmwidgets._core.cards import Card
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._core.scene import FIGURES, TABLE_FILES, scene, seated
from rmwidgets._core.steps import Mode
from rmwidgets._game import desk, reading
from rmwidgets._game.commands import Commands, Rolls
from rmwidgets._game.engine import Engine
from rmwidgets._game.journal import stored_name
from rmwidgets._game.results import Result
from rmwidgets._prep.combatant import Combatant, recruits
from rmwidgets._prep.encounter import Encounter
from rmwidgets._systems.catalog import ruleset
from rmwidgets._tables.tables import Tables
from rmwidgets._views import static

if TYPE_CHECKING:
    import pandas as pd


class _Unstated(str):
    """A default that a saved game's own setting overrules without complaint."""


_RMSS = _Unstated("rmss")


class Game(Commands):
    """A game: everything that has happened, and can be undone. It displays as the console.

    Args:
        path: The game's folder, opened or created. Without one, the game lives in memory.
        system: "rmss" or "runequest". A saved game remembers it.
        tables: The GM's own tables. They are copied into the game, which remembers them.
        seed: Makes a new game's dice repeatable.

    Example:
        >>> game = Game()
        >>> _ = game.add(Combatant("Brenna", hits=95, attacks={"broadsword": 60}), side="party")
        >>> _ = game.add(Combatant("Orc", hits=60, at=9, db=20))
        >>> game.attack("Brenna", "Orc", rolls=[55]).total
        95
    """

    __module__ = "rmwidgets"

    _open: ClassVar[dict[Path, "Game"]] = {}
    _opening: ClassVar[threading.Lock] = threading.Lock()
    _console: ClassVar[Callable[["Game"], Any]]

    def __new__(
        cls,
        path: str | os.PathLike[str] | None = None,
        *,
        system: str = _RMSS,
        tables: Tables | None = None,
        seed: int | str | None = None,
    ) -> Self:
        if not isinstance(tables, Tables | None):
            raise RulesError("Give tables as tables=Tables('my folder').")
        folder = None if path is None else Path(path).expanduser().resolve()
        with cls._opening:
            game: Any = cls._open.get(folder) if folder else None
            if game is None or not game._engine.journal.path.exists():
                if game:
                    game.close()
                game = super().__new__(cls)
                game._engine = Engine(folder, system, seed)
            elif game._engine.journal.read_only or not game._engine.journal.intact():
                with game._engine.lock:
                    game._engine.open(folder)
            if folder:
                cls._open[folder] = game
        if system is not _RMSS and ruleset(system).name != game.system:
            raise RulesError(f"{folder} is a game of {game.system}, not {system}.")
        game._greet(tables)
        opened: Self = game
        return opened

    def _greet(self, tables: Tables | None) -> None:
        """Take new tables unless cells are paused, and say how things stand."""
        engine, cell = self._engine, _cells.current()
        with engine.lock:
            journal = engine.journal
            paused = bool(cell and engine.pause.holds(cell)) or bool(journal and journal.read_only)
            remarks = [journal.notice] if journal and journal.notice else []
            offered = tables and tuple(stored_name(*file) for file in tables._files)
            if tables is not None and offered != engine.state[TABLE_FILES, ""]:
                if paused:
                    remarks.append(
                        "These tables differ from the game's own. To change over, resume and run this cell again."
                    )
                else:
                    engine.submit(desk.command("use_tables", {"files": engine.keep(tables)}), Mode.CELL)
            remarks += [desk.how_to_resume(engine)] * paused
        if remarks and cell:
            Result(Card(self._headline()), None, "recorded", " ".join(remarks))._show(cell)
        elif remarks:
            warnings.warn(" ".join(remarks), stacklevel=3)

    # Who is there

    def add(
        self,
        who: Combatant | Iterable[Combatant],
        *,
        side: str = "foes",
        near: str | tuple[int, int] | None = None,
        facing: str | None = None,
        hidden: bool = False,
        group: str = "",
        player: bool | None = None,
        **orders: Any,
    ) -> Result:
        """Bring in one combatant, or several from `orc * 6`. The options are those of `Encounter.add`."""
        seat = {
            "side": side,
            "near": near,
            "facing": facing,
            "hidden": hidden,
            "group": group,
            "player": player,
        }
        return self._do("add", recruits=recruits(who, seat, orders))

    def start(self, encounter: Encounter) -> Result:
        """Begin an encounter, or go back to one that was left. The party brings its wounds along."""
        if not isinstance(encounter, Encounter):
            raise RulesError(f"Start an Encounter, not a {type(encounter).__name__}.")
        return self._do("start", **encounter._request())

    # History

    def undo(self, entry: int | None = None) -> Result:
        """Take back the last command, or strike out an earlier `entry` and redo what came after it."""
        return self._do("undo", entry=entry)

    def redo(self) -> Result:
        """Restore what was just undone, with the same dice."""
        return self._do("redo")

    def amend(
        self, entry: int, *, rolls: Rolls = (), override: Mapping[str, int] | None = None, **changes: Any
    ) -> Result:
        """Change an earlier entry's arguments, as in `target="Orc 2"`, or its dice. Later ones are redone."""
        return self._do("amend", rolls, override, entry=entry, **changes)

    def resume(self, *, at: int) -> Result:
        """Let cells act again. `at` is the revision in the notice, so that an old call does nothing."""
        engine = self._engine
        with engine.lock:
            if engine.pause.paused and (
                at != engine.history.revision or (engine.journal and engine.journal.read_only)
            ):
                result = Result(
                    Card(f"resume(at={at})"),
                    None,
                    "not applied",
                    f"Not applied. {desk.how_to_resume(engine)}",
                )
            else:
                engine.resume()
                result = Result(Card("Resumed", "cells act again"), None, "applied")
        if cell := _cells.current():
            result._show(cell)
        return result

    def close(self) -> None:
        """Let go of the folder, so that another kernel can play the game. Everything is saved already."""
        with self._engine.lock:
            if journal := self._engine.journal:
                journal.close()
                if self._open.get(journal.folder) is self:
                    del self._open[journal.folder]
                self._engine.changed()

    # Looking

    def __getitem__(self, name: str) -> reading.Figure:
        with self._engine.lock:
            return reading.Figure(self._engine, match(name, self._engine.state.all(FIGURES), "combatant"))

    def __iter__(self) -> Iterator[str]:
        """The combatants' names, in order of arrival."""
        with self._engine.lock:
            return iter(seated(self._engine.state))

    def __contains__(self, name: object) -> bool:
        return find(str(name), list(self)) is not None

    @property
    def system(self) -> str:
        return self._engine.rules.name

    @property
    def round(self) -> int:
        return scene(self._engine.state).round

    @property
    def tables(self) -> Tables:
        return self._engine.tables(self._engine.state)

    @property
    def switches(self) -> dict[str, bool]:
        """Each optional rule, and whether it is on."""
        return {each.name: each.on(self._engine.state) for each in self._engine.rules.switches}

    @property
    def waiting(self) -> str | None:
        """What a half-finished action is waiting for, if there is one."""
        with self._engine.lock:
            prompt = self._engine.snapshot().prompt
            return prompt.question.label if prompt.pending else None

    @property
    def log(self) -> reading.Log:
        """The play log."""
        return reading.Log(self._engine)

    def roster(self) -> "pd.DataFrame":
        """A row per combatant."""
        import pandas as pd

        rows = reading.roster(self._engine)
        return pd.DataFrame(rows) if rows else pd.DataFrame(columns=["name", "side"])

    def _headline(self) -> str:
        journal, now = self._engine.journal, scene(self._engine.state)
        return ", ".join(
            filter(None, (journal.folder.name if journal else "Game", now.name, f"round {now.round}"))
        )

    def __repr__(self) -> str:
        return f"{self._headline()}\n{static.table_text(reading.roster(self._engine))}".strip()

    def _repr_html_(self) -> str:
        return static.table_html(self._headline(), reading.roster(self._engine))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {
            **Game._console(self)._repr_mimebundle_(),
            "text/plain": repr(self),
            "text/html": self._repr_html_(),
        }
