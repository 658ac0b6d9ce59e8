import pytest

from rmwidgets._seats import server


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Tests send faster than any thumb."""
    monkeypatch.setattr(server, "BURST", 10_000)
