"""One combatant as the RMSS rules see it: sheet, health, orders and turn together."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.caching import cached
from rmwidgets._core.cards import plural
from rmwidgets._core.forms import SlotStatus, Status
from rmwidgets._core.modifiers import Bonus, adding
from rmwidgets._core.names import fold
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import charts, switches
from rmwidgets._systems.rmss.state import (
    AGAIN,
    INSTEAD,
    LARGE_CANCEL,
    MAIN,
    ORDERS,
    PHASE_MODIFIER,
    PHASES,
    TURNS,
    Orders,
    Phase,
    Step,
    Task,
    Turn,
)
from rmwidgets._systems.rolemaster.charts import armor
from rmwidgets._systems.rolemaster.fighter import REACH, BaseFighter
from rmwidgets._systems.rolemaster.health import HEALTH, Timer
from rmwidgets._systems.rolemaster.objections import warn_if_spent
from rmwidgets._systems.shared.effects.ongoing import ONGOING

MISSILE_PARRY_ACTIVITY = 50


class Due(Struct, order=True):
    """A step and its `place` in the round's order. No two have the same place, so they sort by it alone."""

    place: tuple[int, ...]
    phase: Phase
    fighter: "Fighter"
    step: Step
    standing: SlotStatus


class Fighter(BaseFighter):
    orders: Orders
    turn: Turn

    FOLLOWS: ClassVar = BaseFighter.FOLLOWS | {"orders": ORDERS, "turn": TURNS}
    STAT_WEIGHT = 3

    def set_initiative(self, total: int) -> None:
        self.set_turn(initiative=total)

    @cached()
    def status_cache(self) -> dict[object, Status]:
        """The statuses built since the combatant last changed."""
        return {}

    # Condition

    @property
    def knocked_out(self) -> bool:
        sheet, dazed = self.sheet, self.timers.dazed
        too_stunned = dazed > 0 and dazed > 10 + 2 * sheet.bonus("Co")
        return self.health.taken >= sheet.hits or (too_stunned and switches.STUN_LIMIT.on(self.state))

    def check_death(self, play: Play) -> None:
        """Past hits + Constitution, a combatant is dying until enough are healed."""
        health, sheet = self.health, self.sheet
        limit = sheet.hits + sheet.constitution
        if not switches.DYING.on(play.state):
            self.health = replace(health.without("dying"), dead=health.dead or health.taken >= limit)
        elif health.taken <= limit:
            if health.of("dying"):
                self.health = health.without("dying")
        elif not health.dead and not health.of("dying"):
            rounds = max(1, sheet.soul + sheet.bonus("Co"))
            self.health = health.adding(Timer("dying", rounds, self.late))
            left = plural(rounds, "round")
            play.say("effect", f"{self.name} is dying: {health.taken} hits is past {limit}. {left} left.")

    @property
    def soul_timer(self) -> Timer:
        return Timer("soul", max(1, self.sheet.soul), self.late)

    @property
    def tiredness(self) -> int:
        tiring = switches.EXHAUSTION.on(self.state)
        return charts.exhaustion_penalty(self.health.fatigue, 60 * self.stamina) if tiring else 0

    @property
    def stamina(self) -> int:
        return max(1, charts.exhaustion_points(self.sheet.bonus("Co")) + self.sheet.exhaustion_bonus)

    @property
    def weight_penalty(self) -> int:
        sheet = self.sheet
        return charts.weight_penalty(at=sheet.at, encumbrance=sheet.encumbrance, st_bonus=sheet.bonus("St"))

    @property
    def mmp(self) -> int:
        """The moving maneuver penalty: as the sheet gives it, or else as if fully trained in the armor."""
        sheet = self.sheet
        if sheet.mmp is not None:
            return -abs(sheet.mmp)
        load = charts.maneuver_penalty(encumbrance=sheet.encumbrance, st_bonus=sheet.bonus("St"))
        return load + armor(sheet.at).best_maneuver

    # The round

    @property
    def allowance(self) -> int:
        return 2 * self.turn.allowed if self.hasted else self.turn.allowed

    @property
    def busy_without_foes(self) -> bool:
        return bool(self.orders.deeds) or super().busy_without_foes

    @cached(ORDERS, HEALTH, ONGOING)
    def _declared(self) -> list[Step]:
        orders = self.orders
        steps = [Step(deed.phase, deed.phase, deed.what, deed.activity) for deed in orders.deeds]
        if orders.action != "none":
            steps.append(Step(MAIN, orders.phase, orders.action))
        if self.under("surprised"):
            # One deliberate action: the main one, or else the last declared.
            return [replace(step, phase="deliberate") for step in steps[-1:]]
        if orders.action in ("attack", "prepare") and self.hasted:
            steps.append(Step(AGAIN, "deliberate", orders.action))
        return steps

    @property
    def steps(self) -> list[Step]:
        """Its steps in this round, done or not."""
        turn = self.turn
        if turn.cancelled is None:
            return self._declared
        instead = Step(INSTEAD, "deliberate", "attack" if turn.cancelled >= LARGE_CANCEL else "move")
        return [*(step for step in self._declared if step.key in turn.done), instead]

    @property
    def steps_to_come(self) -> list[Step]:
        done = self.turn.done
        return [step for step in self.steps if step.key not in done] if done else self.steps

    @property
    def rank(self) -> tuple[int, ...]:
        """The sort key for initiative order. Whoever has no initiative comes last, in order of arrival."""
        turn, member = self.turn, self.member
        if turn.initiative is None:
            return 1, 0, 0, 0, member.seat
        if switches.TIES.on(self.state):
            return 0, -turn.initiative, -self.sheet.bonus("Qu"), -turn.tiebreak, member.seat
        return 0, -turn.initiative, not member.player, 0, member.seat

    @property
    def agenda(self) -> list[Due]:
        return [self._entry(step, self._step_status(step)) for step in self.steps]

    @cached()
    def due(self) -> Due | None:
        """The first of its steps that it has yet to play, and can."""
        first = None
        for step in self.steps if self.conscious else ():
            if self._step_status(step) == "due":
                entry = self._entry(step, "due")
                first = min(first, entry) if first else entry
        return first

    def _step_status(self, step: Step) -> SlotStatus:
        if step.key in self.turn.done:
            return "done"
        unable = self.hindrance if step.what in ("attack", "cast", "prepare") else not self.can_act
        held = self.turn.held and not (self.turn.cuts_in and step.what == "attack")
        return "lost" if unable or not self.allowance else "held" if held else "due"

    def _entry(self, step: Step, standing: SlotStatus) -> Due:
        """Place a step in the round. A newcomer waits for the end of the phase that it joined in."""
        turn = self.turn
        phase = max(step.phase, turn.joined, key=PHASES.index) if turn.joined else step.phase
        when, order = PHASES.index(phase), self.steps.index(step)
        if switches.PHASES.on(self.state):
            place = (when, phase == turn.joined, *self.rank, order)
        else:
            place = (turn.joined is not None, *self.rank, when, order)
        if turn.cuts_in and step.what == "attack":
            place = (-1, *place)
        return Due(place, phase, self, step, standing)

    def next_step(self, *what: str) -> Step | None:
        """The first step still to play that is for one of these actions."""
        for step in self.steps:
            if step.key not in self.turn.done and (step.what in what or fold(step.what) in map(fold, what)):
                return step
        return None

    @property
    def instead(self) -> Step | None:
        """The one action that a cancel leaves, until it is taken."""
        return next((step for step in self.steps_to_come if step.key == INSTEAD), None)

    def phase_modifier(self, phase: Phase) -> Bonus:
        applies = phase != "normal" and switches.PHASES.on(self.state)
        return adding((phase, PHASE_MODIFIER[phase])) if applies else ()

    @property
    def _may_parry(self) -> bool:
        return self.aware and not self.cannot_parry and self.turn.cancelled is None

    @property
    def parry(self) -> int:
        """The OB declared for parrying. It counts only if it declared an attack, or is unable to attack."""
        orders = self.orders
        counts = orders.parry and (orders.action == "attack" or self.hindrance) and self._may_parry
        return orders.parry if counts else 0

    @property
    def missile_parry(self) -> int:
        return self.orders.missile_parry if self.orders.missile_parry and self._may_parry else 0

    @property
    def reserved(self) -> int:
        """Activity promised to declared actions beside the main one, and not yet spent."""
        deeds = sum(step.activity for step in self.steps_to_come) if self.orders.deeds else 0
        return deeds + (MISSILE_PARRY_ACTIVITY if self.missile_parry else 0)

    def spend(self, activity: int, step: Step | None = None) -> None:
        turn = self.turn
        self.set_turn(used=turn.used + activity, done=(*turn.done, step.key) if step else turn.done)

    def spend_on_item(self, play: Play, activity: int) -> None:
        warn_if_spent(play, self, activity)
        self.spend(
            activity, self.next_step("attack", "cast", "prepare") if activity >= self.left // 2 else None
        )

    def task(self, what: str) -> Task | None:
        for task in self.turn.tasks:
            if fold(task.what) == fold(what):
                return task
        return None

    def set_task(self, task: Task) -> None:
        """Record what is left of a task. A task with nothing left is dropped."""
        others = tuple(each for each in self.turn.tasks if fold(each.what) != fold(task.what))
        self.set_turn(tasks=(*others, task) if task.owed > 0 else others)

    @property
    def preferred_weapons(self) -> tuple[str, ...]:
        return (*self.turn.swung[-1:], self.orders.weapon)

    @property
    def preferred_foes(self) -> tuple[str, ...]:
        return self.turn.cuts_in, self.orders.target, self.turn.parried, self.turn.foe

    @property
    def engaged(self) -> bool:
        return any(
            other.turn.foe == self.name
            and other.turn.in_melee
            and other.orders.target in ("", self.name)
            and not other.hindrance
            and (self.feet_to(other.name) or 0) <= REACH
            for other in fighters(self.state)
        )


@cached(ROSTER)
def fighters(state: State) -> tuple[Fighter, ...]:
    return tuple(Fighter(state, name) for name in roster.in_play(state))
