"""What Arms Law stores: each combatant's orders, turn and armor damage, and the round's phase."""

from typing import Literal, get_args

from msgspec import Struct

from rmwidgets._core.difficulty import Difficulty
from rmwidgets._core.state import Part, State
from rmwidgets._systems.rolemaster.health import Health, Injury
from rmwidgets._systems.rolemaster.state import BaseOrders, BaseTurn

Phase = Literal["spell", "orient", "fire A", "move", "fire B", "melee", "final"]
FirePhase = Literal["fire A", "move", "fire B", "melee"]
Intent = Literal["attack", "cast", "prepare", "move", "reload", "none"]
Instead = Literal["melee", "move", "maneuver"]

PHASES: tuple[Phase, ...] = get_args(Phase)
PLACE = {phase: n for n, phase in enumerate(PHASES)}
SIMULTANEOUS = ("spell", "fire A", "fire B")
ATTACK, LOAD = 50, 80
"""The percent of a round that an attack takes, and that a round of loading takes."""
CANCELLED = -30
"""The modifier to whatever is done in place of a cancelled action."""


class Orders(BaseOrders, frozen=True, omit_defaults=True):
    """`phase` is when to shoot or throw, and `first_strike` is OB given up for initiative."""

    action: Intent = "attack"
    phase: FirePhase = "fire A"
    reload: Literal["quick", "full"] = "quick"
    first_strike: int = 0


class Step(Struct, frozen=True, omit_defaults=True):
    """One of a combatant's actions in the round. `key` marks it done. A `second` step follows all others."""

    key: str
    phase: Phase
    what: Literal["attack", "cast", "prepare", "move", "reload", "orient"]
    weapon: str = ""
    activity: int = 0
    second: bool = False


MAIN, OTHER, AGAIN = "main", "other", "again"
"""The keys of the main action, the second weapon's or second shot's, and the one that haste adds."""


class Turn(BaseTurn, frozen=True, omit_defaults=True):
    """Activity is in percent of a round: `used` in all, of which `moved` moving.

    `points` are the initiative points that weapons and the foe it is `against` give, and `luck` what dice and
    the GM add. `before` is its health as the phase `before_phase` began.
    """

    steps: tuple[Step, ...] = ()
    points: int | None = None
    luck: int = 0
    against: str = ""
    phases: tuple[Phase, ...] = ()
    drew: bool = False
    loading: bool = False
    instead: Instead | None = None
    difficulty: Difficulty = "medium"
    lost: bool = False
    before: Health | None = None
    before_phase: Phase | None = None
    # These outlast the round.
    loses_next: bool = False
    fought_late: bool = False
    held: str | None = None
    unloaded: dict[str, int] = {}
    rushed: int = 0
    strained: tuple[Injury, ...] = ()


class Round(Struct, frozen=True, omit_defaults=True):
    """The latest phase that anyone has acted in, once the round has begun, and the initiative dice in use."""

    reached: Phase | None = None
    dice: int = 2


class Wear(Struct, frozen=True, omit_defaults=True):
    """The `damage` that armor has taken, and the seconds `left` of the week that it last wore for."""

    damage: int = 0
    left: int = 0


ORDERS = Part("orders", Orders, Orders())
TURNS = Part("turn", Turn, Turn())
ROUND = Part("phase", Round, Round(), personal=False)
WEAR = Part("armor wear", Wear, Wear(), travels=True)


def begun(state: State) -> bool:
    """Whether the round has begun."""
    return state[ROUND, ""].reached is not None
