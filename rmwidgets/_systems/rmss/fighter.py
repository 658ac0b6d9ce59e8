"""One combatant as the RMSS rules see it: sheet, health, orders and turn together."""

from msgspec.structs import replace

from rmwidgets._core import scene
from rmwidgets._core.grid import Hex
from rmwidgets._core.modifiers import Bonus, adding
from rmwidgets._core.names import fold
from rmwidgets._core.scene import TOKENS
from rmwidgets._core.state import State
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
from rmwidgets._systems.rolemaster.health import HEALTH, Health, Kind
from rmwidgets._systems.rolemaster.sheet import SHEETS, Sheet

HEX_FEET = 5
REACH = 10
MISSILE_PARRY_ACTIVITY = 50

_HINDRANCES: dict[Kind, str] = {
    "stun": "is stunned",
    "no parry": "is too dazed even to parry",
    "must parry": "must parry",
    "no attack": "has lost the chance to attack",
}


class Fighter:
    """A live view of a state: it follows changes, and makes them."""

    __slots__ = ("name", "state")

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

    @property
    def orders(self) -> Orders:
        return self.state[ORDERS, self.name]

    @property
    def turn(self) -> Turn:
        return self.state[TURNS, self.name]

    def mark(self, **fields: object) -> None:
        self.state.update(TURNS, self.name, **fields)

    # Condition

    def under(self, effect: str) -> bool:
        return self.health.effect(effect) is not None

    @property
    def conscious(self) -> bool:
        health, sheet = self.health, self.sheet
        if health.dead or health.taken >= sheet.hits:
            return False
        if not health.timers:
            return True
        reeling = health.dazed > 10 + 2 * sheet.bonus("Co") and switches.STUN_LIMIT.on(self.state)
        return not (reeling or self.under("out") or self.under("sleep"))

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
        tiring = switches.EXHAUSTION.on(self.state)
        return adding(
            ("hurt", charts.share_penalty(health.taken, sheet.hits) if hits else 0),
            ("wounds", health.lasting_penalty + sum(timer.value for timer in health.running("penalty"))),
            ("tired", charts.exhaustion_penalty(health.fatigue, 60 * self.stamina) if tiring else 0),
            ("momentum", health.momentum),
            *((timer.label, timer.value) for timer in health.of("effect")),
        )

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
        """Whether half its round is spent, so that a duration starts with the next."""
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

    # Others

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
        return other in self.state.all(SHEETS) and Fighter(self.state, other).conscious

    def likely_target(self) -> str:
        """Whom it fights if nobody says: as declared, as before, whoever is at its throat, or the nearest."""
        for known in (self.orders.target, self.turn.parried, self.turn.foe):
            if self.standing(known):
                return known
        foes = [foe for foe in scene.foes(self.state, self.name) if self.standing(foe)]
        for foe in foes:
            turn = self.state[TURNS, foe]
            if turn.in_melee and turn.foe == self.name:
                return foe
        return foes[0] if foes else ""


def hex_feet(state: State) -> float:
    return scene.scene(state).grid.width("ft", HEX_FEET)


def fighters(state: State) -> list[Fighter]:
    return [Fighter(state, name) for name in scene.present(state)]
