import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from support import FIXTURES, ROOT

import rmwidgets as rm
from rmwidgets._seats.table import Table
from rmwidgets._widgets.panel import Panel

# A hundred kernels and scripts import the package, and each would compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Nothing here multiplies large matrices, and numpy's idle threads would spin in each of them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["PYTHONSTARTUP"] = str(ROOT / "tests" / "support" / "kernel_startup.py")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The collected tests are never garbage, and looking through them again and again is slow."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, tmp_path_factory, monkeypatch):
    """Prep is kept beside the notebook, so each test gets a folder, and leaves nothing open."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.getbasetemp() / "jupyter"))
    yield
    for each in [*Panel._live, *Table._open.values(), *rm.Game._open.values()]:
        each.close()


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
        shutil.copy(FIXTURES / "tables" / name, own)
    return own


@pytest.fixture
def game():
    """Brenna against three orcs, with no map and nothing declared."""
    game = rm.Game(seed=1)
    game.add(
        rm.Combatant("Brenna", level=5, hits=95, at=13, db=10, shield=20, attacks={"broadsword": 90}),
        side="party",
    )
    game.add(rm.Combatant("Orc", level=3, hits=60, at=9, db=10, attacks={"scimitar": 60}) * 3, side="raiders")
    return game
