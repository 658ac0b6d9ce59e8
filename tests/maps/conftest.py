import pytest

import rmwidgets as rm
from rmwidgets._widgets.bridge import Panel


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """Prep is kept beside the notebook, so each test gets a folder, and leaves nothing open."""
    monkeypatch.chdir(tmp_path)
    yield
    for each in [*Panel._live, *rm.Game._open.values()]:
        each.close()
