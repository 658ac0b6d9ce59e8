import pytest
from hypothesis import HealthCheck, settings

import rmwidgets as rm

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
