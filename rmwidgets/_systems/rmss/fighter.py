"""One combatant as the RMSS rules see it: sheet, health, orders and turn together."""

from msgspec.structs import replace

from rmwidgets._core import scene
from rmwidgets._core.cards import plural
from rmwidgets._core.modifiers import Bonus, adding
from rmwidgets._core.names import fold
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import charts, switches
from rmwidgets._systems.rmss.turn import (
    AGAIN,
    INSTEAD,
    LARGE_CANCEL,
    MAIN,
    ORDERS,
    PHASE_MODIFIER,
    TURNS,
    Orders,
    Phase,
    Step,
    Task,
    Turn,
)
from rmwidgets._systems.rolemaster.being import Being
from rmwidgets._systems.rolemaster.health import Timer

MISSILE_PARRY_ACTIVITY = 50


class Fighter(Being):
    __slots__ = ()
    STAT_WEIGHT = 3

    @property
    def orders(self) -> Orders:
        return self.state[ORDERS, self.name]

    @property
    def turn(self) -> Turn:
        return self.state[TURNS, self.name]

    def mark(self, **fields: object) -> None:
        self.state.update(TURNS, self.name, **fields)

    def set_initiative(self, total: int) -> None:
        self.mark(initiative=total)

    # Condition

    @property
    def overcome(self) -> bool:
        health, sheet = self.health, self.sheet
        reeling = bool(health.timers) and health.dazed > 10 + 2 * sheet.bonus("Co")
        return health.taken >= sheet.hits or (reeling and switches.STUN_LIMIT.on(self.state))

    def count_the_hits(self, play: Play) -> None:
        """Past hits + Constitution, a combatant is dying until enough are healed."""
        health, sheet = self.health, self.sheet
        limit = sheet.hits + sheet.constitution
        if not switches.DYING.on(play.state):
            self.health = replace(health.without("dying"), dead=health.dead or health.taken >= limit)
        elif health.taken <= limit:
            self.health = health.without("dying")
        elif not health.dead and not health.of("dying"):
            rounds = max(1, sheet.soul + sheet.bonus("Co"))
            self.health = health.adding(Timer("dying", rounds, self.late))
            left = plural(rounds, "round")
            play.say("effect", f"{self.name} is dying: {health.taken} hits is past {limit}. {left} left.")

    @property
    def remains(self) -> Timer:
        return Timer("soul", max(1, self.sheet.soul), self.late)

    @property
    def tiredness(self) -> int:
        tiring = switches.EXHAUSTION.on(self.state)
        return charts.exhaustion_penalty(self.health.fatigue, 60 * self.stamina) if tiring else 0

    @property
    def stamina(self) -> int:
        return charts.exhaustion_points(self.sheet.bonus("Co"))

    @property
    def weight_penalty(self) -> int:
        sheet = self.sheet
        return charts.weight_penalty(
            at=sheet.at, encumbrance=-abs(sheet.encumbrance), st_bonus=sheet.bonus("St")
        )

    @property
    def mmp(self) -> int:
        """As the sheet gives it, or else for someone fully trained in the armor."""
        sheet = self.sheet
        if sheet.mmp is not None:
            return -abs(sheet.mmp)
        load = charts.maneuver_penalty(encumbrance=-abs(sheet.encumbrance), st_bonus=sheet.bonus("St"))
        return load + charts.armor(sheet.at).best_maneuver

    # The round

    @property
    def allowance(self) -> int:
        return 2 * self.turn.allowed if self.hasted else self.turn.allowed

    @property
    def left(self) -> int:
        return max(0, self.allowance - self.turn.used)

    @property
    def late(self) -> bool:
        return self.turn.used > 0 and 2 * self.turn.used >= self.allowance

    def steps(self) -> list[Step]:
        """Its slots in this round, done or not."""
        orders, turn = self.orders, self.turn
        steps = [Step(deed.phase, deed.phase, deed.what, deed.activity) for deed in orders.deeds]
        if orders.action != "none":
            steps.append(Step(MAIN, orders.phase, orders.action))
        if self.under("surprised"):
            # One deliberate action: the main one, or else the last declared.
            steps = [replace(step, phase="deliberate") for step in steps[-1:]]
        elif orders.action in ("attack", "prepare") and self.hasted:
            steps.append(Step(AGAIN, "deliberate", orders.action))
        if turn.cancelled is not None:
            steps = [step for step in steps if step.key in turn.done]
            steps.append(Step(INSTEAD, "deliberate", "attack" if turn.cancelled >= LARGE_CANCEL else "move"))
        return steps

    def steps_to_come(self) -> list[Step]:
        return [step for step in self.steps() if step.key not in self.turn.done]

    def next_step(self, *what: str) -> Step | None:
        """The first slot still to play that is for one of these actions."""
        wanted = set(map(fold, what))
        return next((step for step in self.steps_to_come() if fold(step.what) in wanted), None)

    @property
    def instead(self) -> Step | None:
        """The one action that a cancel leaves, until it is taken."""
        return next((step for step in self.steps_to_come() if step.key == INSTEAD), None)

    def phase_modifier(self, phase: Phase) -> Bonus:
        return adding((phase, PHASE_MODIFIER[phase])) if switches.PHASES.on(self.state) else ()

    @property
    def _on_guard(self) -> bool:
        return self.aware and not self.cannot_parry and self.turn.cancelled is None

    @property
    def parry(self) -> int:
        """The OB declared for parrying. It goes with an attack, or with being unable to make one."""
        fighting = self.orders.action == "attack" or self.hindrance
        return self.orders.parry if self.orders.parry and fighting and self._on_guard else 0

    @property
    def missile_parry(self) -> int:
        return self.orders.missile_parry if self.orders.missile_parry and self._on_guard else 0

    @property
    def reserved(self) -> int:
        """Activity promised to declared actions beside the main one, and not yet spent."""
        deeds = sum(step.activity for step in self.steps_to_come())
        return deeds + (MISSILE_PARRY_ACTIVITY if self.missile_parry else 0)

    def spend(self, activity: int, step: Step | None = None) -> None:
        turn = self.turn
        self.mark(used=turn.used + activity, done=(*turn.done, step.key) if step else turn.done)

    def task(self, what: str) -> Task | None:
        return next((task for task in self.turn.tasks if fold(task.what) == fold(what)), None)

    def owe(self, task: Task) -> None:
        """Record what is left of a task; nothing left ends it."""
        others = tuple(each for each in self.turn.tasks if fold(each.what) != fold(task.what))
        self.mark(tasks=(*others, task) if task.owed > 0 else others)

    @property
    def weapons_in_mind(self) -> tuple[str, ...]:
        return (*self.turn.swung[-1:], self.orders.weapon)

    @property
    def foes_in_mind(self) -> tuple[str, ...]:
        return self.orders.target, self.turn.parried, self.turn.foe

    @property
    def melee_foe(self) -> str:
        return self.turn.foe if self.turn.in_melee else ""


def fighters(state: State) -> list[Fighter]:
    return [Fighter(state, name) for name in scene.present(state)]
