import shutil
from pathlib import Path

import pytest

import rmwidgets as rm


@pytest.fixture(autouse=True)
def close_saved_games():
    yield
    for game in list(rm.Game._open.values()):
        game.close()


@pytest.fixture
def folder(tmp_path):
    """Where a game can be saved."""
    return tmp_path / "greyvale"


@pytest.fixture
def own_tables(tmp_path):
    """A folder with an invented broadsword table, and an acid table whose row 11-15 is doubtful."""
    own = tmp_path / "own"
    own.mkdir()
    for name in ("broadsword.csv", "acid.csv"):
        shutil.copy(Path(__file__).parents[1] / "fixtures" / "tables" / name, own)
    return own
