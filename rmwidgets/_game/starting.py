"""Bringing an encounter, and the tables that come with it, into a game."""

from rmwidgets._core.scene import TABLE_FILES
from rmwidgets._core.steps import Mode
from rmwidgets._game import desk
from rmwidgets._game.engine import Engine
from rmwidgets._game.journal import stored_names
from rmwidgets._game.records import Command
from rmwidgets._prep.encounter import Encounter
from rmwidgets._tables.tables import Tables


def command(engine: Engine, encounter: Encounter, secret: bool | None = None) -> Command:
    """The command that starts an encounter as its prep now stands. The game is given what that will need."""
    with engine.lock:
        if encounter._tables and not engine.state[TABLE_FILES, ""]:
            take_tables(engine, encounter._tables)
        engine.bring(encounter._map._plan.board.picture, encounter._map._picture)
        engine.files.note(encounter._files())
    return desk.command("start", encounter._request() | {"secret": secret})


def take_tables(engine: Engine, tables: Tables) -> bool:
    """Change over to these tables, unless cells are paused. Returns whether the game now has them."""
    if stored_names(tables._files) == engine.state[TABLE_FILES, ""]:
        engine.keep(tables)  # This puts back any copy that has gone missing.
    elif engine.read_only or desk.is_paused(engine):
        return False
    else:
        engine.submit(desk.command("use_tables", {"files": engine.keep(tables)}), Mode.CELL)
    return True
