"""The commands of the days between fights."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rmwidgets._core.errors import RulesError
from rmwidgets._game import experience
from rmwidgets._game.fight_commands import FightCommands, Rolls, Secret, Who
from rmwidgets._game.results import Result
from rmwidgets._systems.shared import clock

if TYPE_CHECKING:
    import pandas as pd


class DowntimeCommands(FightCommands):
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
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Let time pass, and recover. If anyone is bleeding or dying, it stops and names them.

        Args:
            hours: How long. It adds to `days`. With neither, it is a night.
            days: How many whole days.
            who: Who rests. By default, the party.
            activity: "sleep", "rest" or "active". By default, sleep by night and rest by day.
            rolls: The dice for wounds whose recovery has not been rolled yet.
            **options: `anyway=True` goes on though someone is in danger. In RMSS, a `sacred` place and `holy`
                ground speed the return of drained Constitution.
        """
        return self._do(
            "rest", rolls, hours=hours, days=days, who=who, activity=activity, secret=secret, **options
        )

    # Wounds

    def first_aid(
        self,
        name: str,
        *,
        by: str | None = None,
        wound: int | None = None,
        rolls: Rolls = (),
        secret: Secret = None,
        **options: Any,
    ) -> Result:
        """Roll to bind one of a combatant's wounds.

        Args:
            name: The patient.
            by: Who tries. By default, the most skilled of the patient's side.
            wound: Its number on the sheet. By default, the one that most needs it.
            rolls: The maneuver's dice.
            **options: The maneuver's `difficulty`, `bonus` and `mod`.
        """
        return self._do("first_aid", rolls, name=name, by=by, wound=wound, secret=secret, **options)

    def diagnose(
        self, name: str, *, wound: int | None = None, secret: Secret = None, **rulings: Any
    ) -> Result:
        """List a combatant's wounds, and rule on one of them.

        Args:
            name: The patient.
            wound: Its number on the sheet. By default, the newest.
            **rulings: `kind`, such as "bone"; `severity`; `useless=True`; `days` to mend; a `permanent`
                penalty; `reopen=True`, which undoes first aid.
        """
        return self._do("diagnose", name=name, wound=wound, secret=secret, **rulings)

    def lose_stats(self, name: str, *, rolls: Rolls = (), secret: Secret = None, **options: Any) -> Result:
        """Roll what a spell of death has cost, or have the undead `drain` some Constitution.

        Args:
            name: Who loses them.
            rolls: Each stat's dice in turn, as totals.
            **options: `rounds` spent dead, by default as the log has it; the `sides` of the die that a mind
                loses each round; or else `drain`.
        """
        return self._do("lose_stats", rolls, name=name, secret=secret, **options)

    # Experience

    def experience(self, *, itemized: bool = False, **rulings: Any) -> "pd.DataFrame":
        """What the party has earned since the last table was awarded. Edit it, and give it to `award`.

        Args:
            itemized: A row for each deed, with its arithmetic, in place of a row for each character.
            **rulings: `novelty` (first, second, routine) and `danger` (none, some, danger, extreme, foe
                defeated), each one word for everything or a dict by entry number, name or source;
                `intelligent`, the foes who are; `ideas`, a dict of each character's share.
        """
        return experience.table(self._engine, rulings, itemized=itemized)

    def award(
        self,
        what: "pd.DataFrame | Who",
        points: int | None = None,
        *,
        label: str | None = None,
        secret: Secret = None,
    ) -> Result:
        """Award a table from `experience`, once. Or name who is to have so many `points` each."""
        if isinstance(what, str | Sequence):
            return self._do("award", who=what, points=points, label=label, secret=secret)
        import pandas as pd

        if not isinstance(what, pd.DataFrame) or points is not None or label is not None:
            raise RulesError(
                "Award either a table from game.experience(), or as in game.award('party', 500)."
            )
        return self._do(experience.AWARD, secret=secret, **experience.read(what))

    def levels(self) -> "pd.DataFrame":
        """The party's experience in all, and the levels that it reaches."""
        return experience.levels(self._engine)

    # On the road

    def travel(
        self, hours: float | None = None, *, rolls: Rolls = (), secret: Secret = None, **options: Any
    ) -> Result:
        """Make a journey. Like `rest`, it stops if anyone is bleeding or dying.

        Args:
            hours: How long, or with `days`, how long each day. By default 4, or 8 a day.
            rolls: The camp site after a long march, then wounds' recovery.
            **options: `days`; `miles`, in place of a time; `who`; `mode`; `terrain`; `weather`; `night`
                (all, half, few or none can see); `overgrown`; `region` (familiar, civilized, ordinary,
                dangerous, extreme); `anyway`.
        """
        return self._do("travel", rolls, hours=hours, secret=secret, **options)

    def encounter_roll(
        self, population: str | None = None, *, rolls: Rolls = (), secret: Secret = None, **options: Any
    ) -> Result:
        """Roll in secret for what the party meets. The clock does not move.

        Args:
            population: "dense", "moderate", "light", "sparse" or "waste".
            rolls: The activity roll and the avoidance roll, for each time in turn.
            **options: `hours`, for every roll due in them; `mode` of travel, or "camp" or "town"; `terrain`;
                `conditions`; the group's `size`; a camp's `watches`; `mod`, to activity.
        """
        return self._do("encounter_roll", rolls, population=population, secret=secret, **options)

    def reaction(
        self, label: str | None = None, *, rolls: Rolls = (), mod: int = 0, secret: Secret = None
    ) -> Result:
        """Roll in secret for how someone takes to the party."""
        return self._do("reaction", rolls, label=label, mod=mod or None, secret=secret)

    def pursue(
        self, gap: float | None = None, *, rolls: Rolls = (), secret: Secret = None, **options: Any
    ) -> Result:
        """Play an hour of a pursuit.

        Args:
            gap: The miles between, which begins a new pursuit. Without it, the last one goes on.
            rolls: The tracking maneuver.
            **options: `speed` and `quarry_speed` in miles an hour; the pursuer's `tracking` bonus; the
                quarry's as `covering`, if it hides its tracks; `rain`; `mod`; `anyway`.
        """
        return self._do("pursue", rolls, gap=gap, secret=secret, **options)
