"""`Game`: opening a game, adding combatants, undoing and amending, and reading its state."""

import os
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from rmwidgets import _cells
from rmwidgets._core.cards import Card
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._core.roster import ROSTER, everyone_in
from rmwidgets._core.validation import unknown_attribute
from rmwidgets._engine import recovery, rerun_policy
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.log_queries import Names
from rmwidgets._engine.replay_engine import ReplayEngine
from rmwidgets._files.paths import nearby
from rmwidgets._game import cell_commands, character, combatant_status, command_help, start_encounter
from rmwidgets._game.downtime_commands import DowntimeCommands
from rmwidgets._game.exploring_commands import ExploringCommands
from rmwidgets._game.fight_commands import Secret, Summed
from rmwidgets._game.game_map import GameMap
from rmwidgets._game.gear_commands import GearCommands
from rmwidgets._game.log.log import Log
from rmwidgets._game.log.recap import Recap
from rmwidgets._game.players_screen import Screen
from rmwidgets._game.results import Result
from rmwidgets._maps.scene import scene
from rmwidgets._prep.combatant import Combatant, Place, files_of, members, recruits
from rmwidgets._prep.encounter import Encounter
from rmwidgets._prep.map import Map
from rmwidgets._prep.saving import tell
from rmwidgets._seats.table import Table
from rmwidgets._systems.registry import ruleset
from rmwidgets._systems.shared import notes
from rmwidgets._tables.tables import Tables
from rmwidgets._views import displays, static_html

if TYPE_CHECKING:
    import pandas as pd


class _Default(str):
    """Marks an argument that was not given, so that a saved game's own setting can replace it."""


_RMSS = _Default("rmss")


def _folder(path: str | os.PathLike[str]) -> Path:
    if isinstance(path, str | os.PathLike) and str(path).strip():
        with suppress(OSError, RuntimeError, TypeError, ValueError):
            return Path(path).expanduser().resolve()
    raise RulesError(f"A game is saved in a folder, such as 'greyvale', and {path!r:.60} cannot name one.")


@command_help.with_help
class Game(DowntimeCommands, ExploringCommands, GearCommands):
    """A game: everything that has happened, and can be undone. It displays as the console.

    Shift+Tab on a game's command, such as `game.attack`, lists the options that its system takes.

    Args:
        path: The game's folder, opened or created. Without one, the game lives in memory.
        system: "rmss", "arms_law" or "runequest". A saved game remembers it.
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
        if isinstance(seed, int) and seed.bit_length() > 1000:
            raise RulesError("A seed has at most 300 digits.")
        if not isinstance(seed, Integral | str | None):
            raise RulesError(f"A seed is a whole number or a text, not {seed!r:.60}.")
        folder = None if path is None else _folder(path)
        with cls._opening:
            game = cls._already_open(folder) if folder else None
            if game is None:
                game = super().__new__(cls)
                game._engine = Engine(folder, system, seed, tables or Tables())
            if folder:
                cls._open[folder] = game
        if system is not _RMSS and ruleset(system).name != game.system:
            raise RulesError(f"{folder} is a game of {game.system}, not {system}.")
        game._finish_opening(tables)
        return cast(Self, game)

    @classmethod
    def recover(cls, path: str | os.PathLike[str]) -> Self:
        """Open a damaged game as far as its journal is sound, in a copy beside the untouched original."""
        folder = _folder(path)
        copy = recovery.sound_copy(folder)
        if copy != folder:
            tell(
                "Recovered",
                f"This is a copy, as far as the damage. From now on, open rm.Game({nearby(copy)!r}).",
            )
        return cls(copy)

    @classmethod
    def _already_open(cls, folder: Path) -> "Game | None":
        """The game that this process has open in that folder, read again if another may have played it."""
        # A folder that was moved takes its lock along, and could not be opened in its new place.
        for game in list(cls._open.values()):
            if game._engine.journal and not game._engine.journal.path.exists():
                game.close()
        if folder not in cls._open:
            return None
        engine = cls._open[folder]._engine
        with engine.lock:
            if engine.read_only or not (engine.journal and engine.journal.intact()):
                engine.open(folder)
        return cls._open[folder]

    def _finish_opening(self, tables: Tables | None) -> None:
        """Give the game its tables, and show any notices about the folder or about paused cells."""
        engine, reruns, cell = self._engine, self._engine.reruns, _cells.acting()
        remarks = []
        with engine.lock:
            if cell and reruns.opened_by(cell, engine.history.revision, max(engine.clicked, default=0)):
                engine.agenda.unplayed.clear()
                engine.changed()
            if engine.journal and engine.journal.notice:
                remarks.append(engine.journal.notice)
            if tables and not start_encounter.take_tables(engine, tables):
                remarks.append("These tables differ from the game's own.")
                remarks.append("To change over, resume and run this cell again.")
            if engine.read_only or (cell and (reruns.paused or reruns.holds(cell))):
                remarks.append(cell_commands.how_to_resume(engine))
            if engine.journal and cell and not (reruns.trusts(cell) or reruns.warned):
                reruns.warned = True
                remarks.append(rerun_policy.NO_LASTING_IDS)
        if remarks and (shown_in := _cells.current()):
            Result(Card(self._headline()), None, "recorded", " ".join(remarks))._show(shown_in)
        elif remarks:
            warnings.warn(" ".join(remarks), stacklevel=3)

    # Who is there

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
        dormant: bool = False,
        neutral: bool = False,
        rides: str = "",
        height: float = 0,
        flying: bool = False,
        secret: Secret = None,
        **orders: Any,
    ) -> Result:
        """Bring in one combatant, or several from `orc * 6`. Any orders given with them stand."""
        placement: dict[str, Any] = dict(
            side=side, near=near, facing=facing, hidden=hidden, group=group, player=player
        )
        placement |= dict(dormant=dormant, neutral=neutral, rides=rides, height=height, flying=flying)
        combatants = members(who)
        self._engine.files.note(files_of(combatants))
        return self._do("add", recruits=recruits(combatants, self.system, orders, **placement), secret=secret)

    def plan(self, *encounters: Encounter) -> Result:
        """List an evening's encounters in the console, each with Start. It changes nothing in the game."""
        for each in encounters:
            if not isinstance(each, Encounter):
                raise RulesError(f"Plan encounters, as in game.plan(ford, cellar), not {each!r:.60}.")
        engine = self._engine
        with engine.lock:
            engine.agenda.plan(encounters, _cells.acting())
            for each in encounters:
                engine.files.note(each._files())
            engine.changed()
        card = Card("Planned", ", ".join(each.name for each in encounters) or "nothing")
        result = Result(card, None, "applied", "Press Start in the console, under Evening.")
        if cell := _cells.current():
            result._show(cell)
        return result

    def start(self, encounter: Encounter, *, secret: Secret = None) -> Result:
        """Begin an encounter, or go back to one that was left. The party brings its wounds along."""
        if not isinstance(encounter, Encounter):
            raise RulesError(f"Start an Encounter, not a {type(encounter).__name__}.")
        make = partial(start_encounter.command, self._engine, secret=secret)
        return cell_commands.submit(self._engine, make(encounter), lambda: make(encounter._latest()))

    # History

    def undo(self, entry: int | None = None, *, anyway: bool = False) -> Result:
        """Take back the last command, or strike out an earlier entry and redo what follows from it."""
        return self._do("undo", entry=entry, anyway=(entry is not None and anyway) or None)

    def redo(self) -> Result:
        """Restore what was just undone, with the same dice."""
        return self._do("redo")

    def amend(self, entry: int, **changes: Summed) -> Result:
        """Change an earlier entry, and redo the later ones with the dice that they had."""
        if isinstance(entry, Result):
            raise RulesError("Amend an entry by its number, which is a result's .entry.")
        return self._do("amend", entry=entry, **changes)

    def resume(self, *, at: int) -> Result:
        """Let cells act again. They are paused when running them might repeat what has been played."""
        if not isinstance(at, Integral):
            raise RulesError(f"Resume at the revision that the notice shows, not at {at!r:.60}.")
        engine, cell = self._engine, _cells.acting()
        with engine.lock:
            # In a batch the call can only be a leftover, since nobody has read the notice.
            expired = engine.reruns.paused and (
                at != engine.history.revision or bool(cell and cell.unattended)
            )
            if expired or engine.read_only:
                remark = f"Not applied. {cell_commands.how_to_resume(engine)}"
                result = Result(Card(f"resume(at={at})"), None, "not applied", remark)
            else:
                engine.resume()
                result = Result(Card("Resumed", "cells act again"), None, "applied")
        if shown_in := _cells.current():
            result._show(shown_in)
        return result

    def invite(self, host: str | None = None, port: int = 0, *, address: str | None = None) -> Table:
        """Let players join from their phones. The table that it gives displays a code for each to scan."""
        return Table._opened(self._engine, host, port, address)

    def close(self) -> None:
        """Let go of the folder, so that another kernel can play the game. Everything is saved already."""
        if table := Table._of(self._engine):
            table.close()
        with self._engine.lock:
            if journal := self._engine.journal:
                journal.close()
                if self._open.get(journal.folder) is self:
                    del self._open[journal.folder]
                self._engine.changed()

    # Reading

    def __getitem__(self, name: str) -> combatant_status.CombatantStatus:
        with self._engine.lock:
            return combatant_status.CombatantStatus(
                self._engine, match(name, self._engine.state.all(ROSTER), "combatant")
            )

    def character(self, name: str) -> character.Character:
        """A full character as it is in this game, to read, to save, or to change by commands of the game."""
        return character.in_play(self._engine, name)

    def __iter__(self) -> Iterator[str]:
        """The combatants' names, in order of arrival."""
        with self._engine.lock:
            return iter(everyone_in(self._engine.state))

    def __contains__(self, name: object) -> bool:
        return find(str(name), list(self)) is not None

    def _ipython_key_completions_(self) -> list[str]:
        return list(self)

    def __dir__(self) -> list[str]:
        return command_help.attributes(self, self.system)

    if not TYPE_CHECKING:  # A type checker would take any attribute for a real one.

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or hasattr(Game, name):
                return object.__getattribute__(self, name)
            raise unknown_attribute(name, dir(self), "command")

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
    def map(self) -> Map:
        """The map in play. It draws itself as a picture, and whatever is drawn on it is a command."""
        return GameMap(self._engine)

    @property
    def switches(self) -> dict[str, bool]:
        """Each optional rule, spelled as `switch` takes it, and whether it is on."""
        state = self._engine.state
        return {each.name.replace(" ", "_"): each.on(state) for each in self._engine.rules.switches}

    @property
    def waiting(self) -> str | None:
        """What a half-finished action is waiting for, if there is one."""
        with self._engine.lock:
            return self._engine.snapshot().prompt.question.label if self._engine.decider().waiting else None

    @property
    def log(self) -> Log:
        """The play log. Shown in a cell, it keeps itself current and is saved with the notebook."""
        return Log(self._engine)

    def recap(self, scene: Names | None = None, *, title: str = "") -> Recap:
        """The story for the players, of the whole game or of the encounters named. It holds no secret."""
        return Recap(self._engine, scene, title)

    def players_view(self) -> Screen:
        """What the players' screen shows now, as a picture and a list."""
        return Screen(self._engine)

    @property
    def secret_notes(self) -> list[str]:
        """This encounter's notes that the players have not been shown."""
        with self._engine.lock:
            return notes.unshown(self._engine.state)

    def replay(self, scene: str | None = None) -> Any:
        """A widget that steps through an encounter on the map, by default the latest. It changes nothing."""
        return displays.widget_for(ReplayEngine(self._engine, scene))

    def roster(self) -> "pd.DataFrame":
        """A row per combatant."""
        import pandas as pd

        rows = combatant_status.roster(self._engine)
        return pd.DataFrame(rows) if rows else pd.DataFrame(columns=combatant_status.COMMON_COLUMNS)

    def _headline(self) -> str:
        journal, now = self._engine.journal, scene(self._engine.state)
        title = journal.folder.name if journal else "Game"
        return ", ".join(filter(None, (title, now.name, f"round {now.round}")))

    def __repr__(self) -> str:
        return f"{self._headline()}\n{static_html.table_text(combatant_status.roster(self._engine))}".strip()

    def _repr_html_(self) -> str:
        return static_html.table_html(self._headline(), combatant_status.roster(self._engine))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return displays.with_widget(self)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/html": str(static_html.macros().no_kernel())}, raw=True)
        display(self._repr_mimebundle_(), raw=True)
