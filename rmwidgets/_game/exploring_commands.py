"""The commands for dungeons and the road. help.toml describes their options."""

from msgspec import Struct

from rmwidgets._core.validation import check
from rmwidgets._game import map_queries
from rmwidgets._game.fight_commands import FightCommands, Rolled, Secret, Who
from rmwidgets._game.results import Result
from rmwidgets._maps.scene import scene
from rmwidgets._systems.shared.road import journeys
from rmwidgets._systems.shared.travel_charts import USUAL_DAY

Place = str | tuple[int, int]


class _RouteArgs(Struct):
    mode: str
    hours: journeys.MarchHours


class ExploringCommands(FightCommands):
    @property
    def mode(self) -> str:
        """Whether the party is "fighting", "travelling" on a map in miles, or else "exploring"."""
        with self._engine.lock:
            return self._engine.snapshot().situation.mode or "exploring"

    def marching_order(
        self, *order: str, sneak: bool | None = None, mode: str | None = None, secret: Secret = None
    ) -> Result:
        """Say who goes first, whether the party sneaks, and how it takes to the road. The rest stays."""
        return self._do("marching_order", order=order or None, sneak=sneak, mode=mode, secret=secret)

    # Secret rolls

    def search(self, by: str | None = None, **options: Rolled) -> Result:
        """Spend ten minutes searching the room for traps, secret doors and whatever else it hides."""
        return self._roll("search", by=by, **options)

    def listen(self, by: str | None = None, **options: Rolled) -> Result:
        """Spend a minute listening for whoever is near and out of sight."""
        return self._roll("listen", by=by, **options)

    def pick_lock(self, by: str | None = None, **options: Rolled) -> Result:
        """Try the lock of the door that the party is at."""
        return self._roll("pick_lock", by=by, **options)

    def force_door(self, by: str | None = None, **options: Rolled) -> Result:
        """Put a shoulder to a locked or stuck door. The dormant may hear it."""
        return self._roll("force_door", by=by, **options)

    def disarm(self, by: str | None = None, **options: Rolled) -> Result:
        """Try to make safe a trap that has been found. A blunder springs it."""
        return self._roll("disarm", by=by, **options)

    def take_stairs(self, to: str | None = None, *, secret: Secret = None) -> Result:
        """Go to the map that the stairs lead to. This one is kept as it stands, fog and all."""
        return self._do("take_stairs", to=to, secret=secret)

    # Who is fighting

    def rouse(
        self, who: Who, *, surprised: bool = False, near: Place | None = None, secret: Secret = None
    ) -> Result:
        """Bring the dormant, the neutral, captives or those who fled into the fight."""
        return self._do(
            "stance", who=who, to="fighting", surprised=surprised or None, near=near, secret=secret
        )

    def lull(self, who: Who, *, secret: Secret = None) -> Result:
        """Make combatants dormant: on the map, and out of the order of play until they are roused."""
        return self._do("stance", who=who, to="dormant", secret=secret)

    def surrender(self, who: Who, *, secret: Secret = None) -> Result:
        """Have combatants give in. They take no more turns, and nobody attacks them unasked."""
        return self._do("stance", who=who, to="surrendered", secret=secret)

    def flee(self, who: Who, *, secret: Secret = None) -> Result:
        """Have combatants get away, out of the fight and off the map."""
        return self._do("stance", who=who, to="fled", secret=secret)

    def parley(self, who: Who | None = None, *, secret: Secret = None) -> Result:
        """Make combatants neutral. By default it is every foe in the fight, which ends it."""
        return self._do("stance", who=who, to="neutral", secret=secret)

    def morale(self, who: Who | None = None, **options: Rolled) -> Result:
        """Test whether foes stand, flee or surrender."""
        return self._roll("morale", who=who, **options)

    # Bodies

    def mount(self, name: str, on: str, **options: Rolled) -> Result:
        """Put a rider on a mount. They move as one, at the mount's pace."""
        return self._do("mount", name=name, on=on, **options)

    def dismount(self, name: str, **options: Rolled) -> Result:
        """Have a rider get down beside its mount."""
        return self._do("dismount", name=name, **options)

    def fly(self, name: str, height: float, *, secret: Secret = None) -> Result:
        """Put a combatant in the air, or with 0, land it. It falls if it is stunned."""
        return self._do("elevate", name=name, height=height, flying=True, secret=secret)

    def perch(self, name: str, height: float, *, secret: Secret = None) -> Result:
        """Put a combatant on something high, such as a wall, or with 0, on the ground."""
        return self._do("elevate", name=name, height=height, flying=False, secret=secret)

    # The road

    def route(self, to: Place, *, mode: str = "", hours: float = USUAL_DAY) -> journeys.Estimate:
        """The quickest way to a hex in fair weather: its hexes, miles, hours, days and rations."""
        with self._engine.lock:
            play = map_queries.trial(self._engine)
            given = check({"mode": mode, "hours": hours}, _RouteArgs, "route")
            return journeys.estimate(play, scene(play.state).grid.hex(to), given.mode, given.hours)

    def meet(self, *, secret: Secret = None) -> Result:
        """Set what has been met on the road on a battle map of its terrain."""
        return self._do("meet", secret=secret)
