"""What RMSS stores for each combatant: its orders, and how much of its round is spent."""

from typing import Literal

from msgspec import Struct

from rmwidgets._core.state import Part, State
from rmwidgets._systems.rolemaster.state import BaseOrders, BaseTurn

Phase = Literal["snap", "normal", "deliberate"]
Style = Literal["plain", "full", "press", "react", "thrown"]
Intent = Literal["attack", "cast", "prepare", "none"]

PHASES: tuple[Phase, ...] = ("snap", "normal", "deliberate")
PHASE_MODIFIER = {"snap": -20, "normal": 0, "deliberate": 10}
MOVE_LIMIT = {"snap": 20, "normal": 50, "deliberate": 80}
LARGE_CANCEL = 60
"""A combatant who cancels at least this much activity may make a 50% move, a melee attack or a maneuver."""
CROSSBOW_MOVE = 30
"""The most movement in a round of loading a crossbow."""
RELOAD, DISENGAGE = "reload", "disengage"
DISENGAGING_STEP = 10
"""The feet that go with the activity of disengaging."""


class Deed(Struct, frozen=True):
    """A declared action beside the main one, such as drawing a weapon."""

    phase: Phase
    what: str
    activity: int

    def __str__(self) -> str:
        return f"{self.what} {self.activity}"


class Orders(BaseOrders, frozen=True, omit_defaults=True):
    action: Intent = "attack"
    phase: Phase = "normal"
    style: Style | None = None
    activity: int | None = None
    deeds: tuple[Deed, ...] = ()


class Task(Struct, frozen=True, omit_defaults=True):
    """An action of several rounds. A `continuous` one is spoiled by a round that does not add to it."""

    what: str
    owed: int
    continuous: bool = False
    worked: bool = False

    @property
    def loads(self) -> bool:
        return self.what.startswith(f"{RELOAD} ")

    @property
    def loads_a_crossbow(self) -> bool:
        return self.loads and "crossbow" in self.what.lower()


class Turn(BaseTurn, frozen=True, omit_defaults=True):
    """Activity is in percent of a round: `used` in all, of which `fought` in attacks and `moved` moving.

    `first_blow` is the activity of a two-weapon attack whose second blow is still to come.

    `barred` are those whose moves it has contested or intercepted. It may strike the one it has `caught`
    ahead of its turn, at half OB if their conflict was `drawn`. `free_feet` is what is left of disengaging.
    """

    initiative: int | None = None
    joined: Phase | None = None
    allowed: int = 100
    fought: int = 0
    first_blow: int | None = None
    cast: bool = False
    cancelled: int | None = None
    feet: float = 0
    ran: bool = False
    disengaged: bool = False
    free_feet: float = 0
    barred: tuple[str, ...] = ()
    caught: str = ""
    drawn: bool = False
    # These outlast the round.
    next_allowed: int = 100
    held: bool = False
    tasks: tuple[Task, ...] = ()

    @property
    def too_busy_for_a_crossbow(self) -> bool:
        return self.ran or self.moved > CROSSBOW_MOVE

    @property
    def cuts_in(self) -> str:
        """The foe that it has caught moving, and may strike now ahead of everyone."""
        return "" if self.swung else self.caught


class Step(Struct, frozen=True):
    """One of a combatant's actions in the round. `key` goes into `Turn.done` when it is played."""

    key: str
    phase: Phase
    what: str
    activity: int = 0


MAIN, AGAIN, INSTEAD = "main", "again", "instead"
"""The keys of the main action, a hasted second one, and what replaces cancelled actions."""

ORDERS = Part("orders", Orders, Orders())
TURNS = Part("turn", Turn, Turn())


def begun(state: State) -> bool:
    """Whether initiative has been rolled for this round."""
    return any(turn.initiative is not None for turn in state.all(TURNS).values())
