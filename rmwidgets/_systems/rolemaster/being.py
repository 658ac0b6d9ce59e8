"""One combatant as the rules of both systems see it: its sheet, its health and its place."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, cast

from rmwidgets._core import scene
from rmwidgets._core.grid import Hex
from rmwidgets._core.modifiers import Bonus, adding
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.scene import TOKENS
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems.rolemaster import charts
from rmwidgets._systems.rolemaster.health import HEALTH, Health, Kind, Timer
from rmwidgets._systems.rolemaster.sheet import SHEETS, Sheet
from rmwidgets._tables.results import Cell

HEX_FEET = 5
REACH = 10

_HINDRANCES: dict[Kind, str] = {
    "stun": "is stunned",
    "no parry": "is too dazed even to parry",
    "must parry": "must parry",
    "no attack": "has lost the chance to attack",
}


class Being(ABC):
    """A live view of a state: it follows changes, and makes them."""

    __slots__ = ("name", "state")

    STAT_WEIGHT: ClassVar[int]
    """How many times a lone stat bonus counts."""
    HOLY_TWICE: ClassVar[bool] = False
    """Whether a holy weapon deals a second critical to a foe of normal size."""

    def __init__(self, state: State, name: str) -> None:
        self.state = state
        self.name = name

    @property
    def sheet(self) -> Sheet:
        return self.state[SHEETS, self.name]

    @property
    def health(self) -> Health:
        return self.state[HEALTH, self.name]

    @health.setter
    def health(self, health: Health) -> None:
        self.state.put(HEALTH, self.name, health)

    def under(self, effect: str) -> bool:
        return self.health.effect(effect) is not None

    @property
    def stunned(self) -> bool:
        return bool(self.health.running("stun"))

    @property
    def cannot_parry(self) -> bool:
        return bool(self.health.running("no parry"))

    @property
    def must_parry(self) -> bool:
        return bool(self.health.running("must parry")) and not (self.stunned or self.cannot_parry)

    @property
    def aware(self) -> bool:
        return self.conscious and not self.under("surprised")

    @property
    def hindrance(self) -> str:
        """Why it may not attack or cast, as in "is stunned"; blank if it may."""
        if not self.conscious:
            return "is dead" if self.health.dead else "is unconscious"
        if not self.health.timers:
            return ""
        return next((reason for kind, reason in _HINDRANCES.items() if self.health.running(kind)), "")

    @property
    def hasted(self) -> bool:
        """Haste that comes late in a round starts with the next."""
        haste = self.health.effect("haste")
        return haste is not None and not haste.waits

    @property
    def pp_left(self) -> int:
        return self.sheet.pp - self.health.pp_spent

    def can_afford(self, pp: int) -> bool:
        """A sheet with no PP at all is taken not to count them."""
        return not self.sheet.pp or pp <= max(0, self.pp_left)

    def condition(self, *, hits: bool = True) -> Bonus:
        """What wounds, fatigue and named effects do to every attack and maneuver."""
        health, sheet = self.health, self.sheet
        return adding(
            ("hurt", charts.share_penalty(health.taken, sheet.hits) if hits else 0),
            ("wounds", health.lasting_penalty + sum(timer.value for timer in health.running("penalty"))),
            ("tired", self.tiredness),
            ("momentum", health.momentum),
            *((timer.label, timer.value) for timer in health.of("effect")),
        )

    def feet_to(self, other: str) -> int | None:
        token = self.state.all(TOKENS).get(other)
        return self.feet_from(token.hex) if token else None

    def feet_from(self, place: Hex) -> int | None:
        token = self.state.all(TOKENS).get(self.name)
        if token is None:
            return None
        return round(scene.scene(self.state).grid.distance(token.hex, place) * hex_feet(self.state))

    def standing(self, other: str) -> bool:
        """Whether another is still there to be fought."""
        return other in self.state.all(SHEETS) and type(self)(self.state, other).conscious

    @property
    def conscious(self) -> bool:
        health = self.health
        if health.dead or self.overcome:
            return False
        return not (health.timers and (self.under("out") or self.under("sleep")))

    def likely_target(self) -> str:
        """Whom it fights if nobody says: one in mind, whoever is at its throat, or the nearest."""
        for known in self.foes_in_mind:
            if self.standing(known):
                return known
        foes = [foe for foe in scene.foes(self.state, self.name) if self.standing(foe)]
        assailants = (foe for foe in foes if type(self)(self.state, foe).melee_foe == self.name)
        return next(assailants, foes[0] if foes else "")

    def parrying(self, pool: int, declared: int, *, halved: bool) -> int:
        """The DB from a parry out of this much OB. Must parry takes all of it, and a stun allows half."""
        if self.must_parry:
            declared = max(0, pool + self.health.running("must parry")[0].value)
        return min(declared, (pool + 1) // 2 if halved or self.stunned else pool)

    # What each system has its own rule for

    @property
    @abstractmethod
    def overcome(self) -> bool:
        """Whether hits or stuns have knocked it out."""

    @property
    @abstractmethod
    def late(self) -> bool:
        """Whether half its round is spent, so that a duration starts with the next."""

    @property
    @abstractmethod
    def tiredness(self) -> int:
        """The penalty for exhaustion."""

    @property
    @abstractmethod
    def remains(self) -> Timer:
        """The count that its death starts."""

    @property
    @abstractmethod
    def weapons_in_mind(self) -> tuple[str, ...]:
        """The last one used this round, then the declared one."""

    @property
    @abstractmethod
    def foes_in_mind(self) -> tuple[str, ...]:
        """Whom it would rather fight, the likeliest first."""

    @property
    @abstractmethod
    def melee_foe(self) -> str:
        """Whom it is at blows with."""

    @abstractmethod
    def count_the_hits(self, play: Play) -> None:
        """Let too many hits kill it, or start to."""

    @abstractmethod
    def set_initiative(self, total: int) -> None: ...

    def through_armor(self, play: Play, cell: Cell) -> Cell:
        """A result as its armor lets it through."""
        return cell

    def dent_armor(self, play: Play, hits: int, cell: Cell) -> None:
        """Let its armor suffer for a blow. Most armor never does."""
        return


@dataclass(frozen=True, kw_only=True)
class Rolemaster(Ruleset):
    """A ruleset that can use the actions of this package."""

    view: Callable[[State, str], Being]


def view_of(play: Play) -> Callable[[State, str], Being]:
    return cast(Rolemaster, play.rules).view


def being(play: Play, name: str) -> Being:
    """The combatant of that name, as the game's system sees it."""
    return view_of(play)(play.state, play.name(name))


def hex_feet(state: State) -> float:
    return scene.scene(state).grid.width("ft", HEX_FEET)
