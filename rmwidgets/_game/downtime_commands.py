"""The commands for the days between fights. help.toml describes their options."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rmwidgets._core.errors import RulesError
from rmwidgets._game import experience
from rmwidgets._game.fight_commands import FightCommands, Options, Rolled, Rolls, Secret, Who
from rmwidgets._game.results import Result
from rmwidgets._maps import game_time

if TYPE_CHECKING:
    import pandas as pd


class DowntimeCommands(FightCommands):
    @property
    def clock(self) -> str:
        """The time in the game's world, as "day 3, 14:20". Rounds, rests and journeys all move it."""
        with self._engine.lock:
            return game_time.shown(game_time.now(self._engine.rules, self._engine.state))

    def rest(self, hours: float | None = None, **options: Rolled) -> Result:
        """Let time pass, and recover. If anyone is bleeding or dying, it stops and names them."""
        return self._do("rest", hours=hours, **options)

    # Wounds

    def first_aid(self, name: str, **options: Rolled) -> Result:
        """Roll to bind one of a combatant's wounds."""
        return self._do("first_aid", name=name, **options)

    def diagnose(self, name: str, **options: Options) -> Result:
        """List a combatant's wounds, and rule on one of them."""
        return self._do("diagnose", name=name, **options)

    def lose_stats(self, name: str, *, rolls: Rolls = (), secret: Secret = None, **options: Any) -> Result:
        """Roll the stats lost while dead, or have the undead drain some Constitution."""
        return self._do("lose_stats", rolls, name=name, secret=secret, **options)

    # Experience

    def experience(self, *, itemized: bool = False, **rulings: Any) -> "pd.DataFrame":
        """Total the party's experience since the last award, as a table to edit and give to `award`."""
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
        """List each character's total experience, and the level that it reaches."""
        return experience.levels(self._engine)

    # On the road

    def travel(self, hours: float | None = None, **options: Rolled) -> Result:
        """Make a journey. Like `rest`, it stops if anyone is bleeding or dying."""
        return self._do("travel", hours=hours, **options)

    def encounter_roll(self, population: str | None = None, **options: Rolled) -> Result:
        """Roll in secret for what the party meets. The clock does not move."""
        return self._do("encounter_roll", population=population, **options)

    def reaction(self, label: str | None = None, **options: Rolled) -> Result:
        """Roll in secret for how someone takes to the party."""
        return self._roll("reaction", label=label, **options)

    def pursue(self, gap: float | None = None, **options: Rolled) -> Result:
        """Play an hour of a pursuit."""
        return self._do("pursue", gap=gap, **options)
