"""Bringing an encounter, and the tables that come with it, into a game."""

from rmwidgets._core.steps import Mode
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.journal import stored_names
from rmwidgets._engine.records import Command
from rmwidgets._game import cell_commands, map_links
from rmwidgets._maps.scene import TABLE_FILES
from rmwidgets._prep.encounter import Encounter
from rmwidgets._tables.tables import Tables


def command(engine: Engine, encounter: Encounter, secret: bool | None = None) -> Command:
    """The command that starts an encounter. Its tables, picture and files are first given to the game."""
    with engine.lock:
        if encounter._tables and not engine.state[TABLE_FILES, ""]:
            take_tables(engine, encounter._tables)
        map_links.bring_in(engine, encounter)
    return cell_commands.command("start", encounter._request() | {"secret": secret})


def take_tables(engine: Engine, tables: Tables) -> bool:
    """Change over to these tables, unless cells are paused. Returns whether the game now has them."""
    if stored_names(tables._files) == engine.state[TABLE_FILES, ""]:
        engine.store_tables(tables)  # This puts back any copy that has gone missing.
    elif engine.read_only or cell_commands.is_paused(engine):
        return False
    else:
        engine.submit(cell_commands.command("use_tables", {"files": engine.store_tables(tables)}), Mode.CELL)
    return True
