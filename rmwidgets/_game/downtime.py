"""The commands of the days between fights."""

from typing import Any

from rmwidgets._game.commands import Commands, Rolls, Who
from rmwidgets._game.results import Result
from rmwidgets._systems import clock


class Downtime(Commands):
    @property
    def clock(self) -> str:
        """The time in the game's world, as "day 3, 14:20". Rounds, rests and journeys all move it."""
        with self._engine.lock:
            return clock.shown(clock.now(self._engine.rules, self._engine.state))

    def rest(
        self,
        hours: float | None = None,
        *,
        days: float | None = None,
        who: Who | None = None,
        activity: str | None = None,
        rolls: Rolls = (),
        **options: Any,
    ) -> Result:
        """Let time pass, and recover. If anyone is bleeding or dying, it stops and names them.

        Args:
            hours: How long. It adds to `days`.
            days: How many whole days.
            who: Who rests. By default, the party.
            activity: "sleep", "rest" or "active".
            rolls: The dice for wounds whose recovery has not been rolled yet.
            **options: The system's own.
        """
        return self._do("rest", rolls, hours=hours, days=days, who=who, activity=activity, **options)
