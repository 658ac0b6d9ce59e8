"""One combatant as the Arms Law rules see it: sheet, health, orders and turn together."""

from typing import ClassVar

from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.caching import cached
from rmwidgets._core.modifiers import Bonus, adding, total
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Cell
from rmwidgets._systems.arms_law import armor_wear, charts, switches
from rmwidgets._systems.arms_law.state import (
    AGAIN,
    ORDERS,
    PLACE,
    ROUND,
    SIMULTANEOUS,
    TURNS,
    Orders,
    Phase,
    Step,
    Turn,
    begun,
)
from rmwidgets._systems.rolemaster.fighter import REACH, BaseFighter
from rmwidgets._systems.rolemaster.health import HEALTH, Timer
from rmwidgets._systems.rolemaster.objections import warn_if_spent
from rmwidgets._systems.rolemaster.sheet import Stat

POINTS_PER_INITIATIVE = 5
"""An effect's initiative is on the scale of two dice, and initiative points are on that of a hundred."""


class Fighter(BaseFighter):
    orders: Orders
    turn: Turn

    FOLLOWS: ClassVar = BaseFighter.FOLLOWS | {"orders": ORDERS, "turn": TURNS}
    STAT_WEIGHT = 1
    HOLY_CRITICAL = True

    # Condition

    def bonus(self, stat: Stat) -> int:
        """A stat's bonus as the sheet gives it. The Quickness bonus can also follow from the stat."""
        sheet = self.sheet
        return sheet.bonuses.get(stat, charts.stat_bonus(sheet.quickness) if stat == "Qu" else 0)

    @property
    def knocked_out(self) -> bool:
        health, hits = self.health, self.sheet.hits
        too_stunned = bool(health.timers) and health.dazed > charts.stun_limit(hits)
        return health.taken > hits or (too_stunned and switches.STUN_LIMIT.on(self.state))

    def check_death(self, play: Play) -> None:
        sheet = self.sheet
        margin = sheet.hits if switches.DOUBLE_HITS.on(self.state) else sheet.constitution
        if self.health.taken > sheet.hits + margin:
            self.health = replace(self.health, dead=True)

    @property
    def soul_timer(self) -> Timer:
        return Timer("soul", None)

    @property
    def hindrance(self) -> str:
        return super().hindrance or ("is disoriented" if self.turn.lost else "")

    @property
    def exhaustion_left(self) -> int:
        """Sixtieths of an exhaustion point that are left."""
        return 60 * max(1, self.sheet.constitution) - self.health.fatigue

    @property
    def tiredness(self) -> int:
        return -100 if self.exhaustion_left <= 0 and switches.EXHAUSTION.on(self.state) else 0

    @property
    def load(self) -> int:
        """The encumbrance that Strength does not cancel."""
        return min(0, max(0, self.bonus("St")) - abs(self.sheet.encumbrance))

    def through_armor(self, play: Play, cell: Cell) -> Cell:
        return armor_wear.worsen_criticals(play, self, cell) if armor_wear.wears_out(self) else cell

    def dent_armor(self, play: Play, hits: int, cell: Cell) -> None:
        armor_wear.dent(play, self, hits, cell)

    # What happens at once

    def save_health(self, phase: Phase) -> None:
        """Remember its health before the first harm of a phase."""
        if self.turn.before_phase != phase:
            self.set_turn(before=self.health, before_phase=phase)

    def at_start_of(self, phase: Phase) -> "Fighter":
        """This combatant with the health that it had when the phase began."""
        return _Earlier(self.state, self.name) if self.turn.before_phase == phase else self

    def acting_in(self, phase: Phase) -> "Fighter":
        """This combatant as it acts in a phase.

        Spells and shots are simultaneous, so it ignores their harm.
        """
        return self.at_start_of(phase) if phase in SIMULTANEOUS else self

    # The round

    def initiative_penalties(self) -> Bonus:
        """What surprise, wounds and movement take off its initiative points."""
        points = charts.column("initiative", "points")
        return adding(
            ("surprised", points["surprised"] * self.under("surprised")),
            ("hurt", points["hurt"] * (2 * self.health.taken > self.sheet.hits)),
            ("moved", -self.turn.moved),
            *((each.label, POINTS_PER_INITIATIVE * each.value) for each in self.boosts("initiative")),
        )

    @cached()
    def points(self) -> int:
        """Its initiative as it stands now."""
        turn = self.turn
        return (turn.points or 0) + turn.luck + total(self.initiative_penalties())

    @property
    def initiative(self) -> int | None:
        """The initiative of its first blow, which wounds taken in the same melee phase do not lower."""
        return self.at_start_of("melee").points if begun(self.state) else None

    def set_initiative(self, total: int) -> None:
        self.set_turn(luck=self.turn.luck + total - self.at_start_of("melee").points)

    @property
    def allowance(self) -> int:
        return 0 if self.turn.lost else 200 if self.hasted else 100

    @property
    def can_act(self) -> bool:
        return super().can_act and not self.turn.lost

    @property
    def late(self) -> bool:
        turn = self.turn
        if turn.before_phase in SIMULTANEOUS and any(s.phase == turn.before_phase for s in self.to_come()):
            return True  # It gets its own shot or spell off first.
        return super().late

    def steps(self) -> list[Step]:
        """Its steps in this round, done or not."""
        turn = self.turn
        return [step for step in turn.steps if step.key != AGAIN or AGAIN in turn.done or self.hasted]

    def to_come(self, *what: str) -> list[Step]:
        done = self.turn.done
        return [step for step in self.steps() if step.key not in done and (not what or step.what in what)]

    def next_step(self, *what: str) -> Step | None:
        return min(self.to_come(*what), key=lambda step: (PLACE[step.phase], step.second), default=None)

    def spend(self, activity: int, step: Step | None = None, phase: Phase | None = None) -> None:
        """Spend activity, and mark a step done. Acting in a `phase` advances the round to that phase."""
        turn, reached = self.turn, self.state[ROUND, ""].reached
        self.set_turn(used=turn.used + activity, done=(*turn.done, step.key) if step else turn.done)
        if phase and reached and turn.held is None and PLACE[phase] > PLACE[reached]:
            self.state.update(ROUND, "", reached=phase)

    def spend_on_item(self, play: Play, activity: int) -> None:
        warn_if_spent(play, self, activity)
        self.spend(activity, self.next_step("attack", "cast", "prepare"))

    # Others

    @property
    def preferred_weapons(self) -> tuple[str, ...]:
        return (*self.turn.swung[-1:], self.orders.weapon, *(step.weapon for step in self.turn.steps))

    @property
    def preferred_foes(self) -> tuple[str, ...]:
        turn = self.turn
        return self.orders.target, turn.parried, turn.foe, turn.against

    @property
    def engaged(self) -> bool:
        return any(
            turn.in_melee
            and turn.foe == self.name
            and not Fighter(self.state, other).hindrance
            and (self.feet_to(other) or 0) <= REACH
            for other, turn in self.state.all(TURNS).items()
        )


class _Earlier(Fighter):
    """A read-only view of a combatant with the health that `save_health` remembered."""

    def __new__(cls, state: State, name: str) -> "_Earlier":
        self = super().__new__(cls, state, name)
        self.follow(HEALTH.name, None)
        return self

    def follow(self, part: str, value: object) -> None:
        super().follow(part, value)
        super().follow(HEALTH.name, self.turn.before or self.state[HEALTH, self.name])


def fighters(state: State) -> list[Fighter]:
    return [Fighter(state, name) for name in roster.in_play(state)]
