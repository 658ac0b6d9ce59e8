"""A faster `Play` for the simulator: the same actions and dice, but no card."""

from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from rmwidgets._core.caching import Lazy
from rmwidgets._core.cards import LineKind
from rmwidgets._core.dice import Dice, Roll
from rmwidgets._core.errors import RulesError
from rmwidgets._core.facts import Facts
from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.requests import Action, Request, arguments
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode, Play, Waiting
from rmwidgets._core.validation import check

T = TypeVar("T")


@lru_cache(maxsize=8192)
def _checked(action: Action, args: tuple[tuple[str, Any], ...]) -> dict[str, Any]:
    """A request's validated arguments, cached because the same requests come up in every fight."""
    checked = check(dict(args), arguments(action), action.__name__)
    return {name: getattr(checked, name) for name, _ in args}


class SilentPlay(Play):
    """Plays one request after another directly on one state, since nothing will be undone."""

    narrated = False

    def __init__(self, rules: Ruleset, state: State, tables: Library, seed: str) -> None:
        # Each combatant has dice of its own, so that with one foe more the others still roll the same.
        self._dice = Lazy[str, Random](lambda who: Random(f"{seed}:{who}"))
        super().__init__(rules, state, tables, Request(""), mode=Mode.CELL, random=self._dice[""])
        self.thrown: list[int] = []

    def do(self, request: Request) -> None:
        self.request, self.outcome = request, ""
        self.facts, self.answers, self.thrown = Facts(), {}, []
        try:
            action = self.rules.actions[request.do]
            action(self, **_checked(action, tuple(request.args.items())))
            self.rules.settle(self)
        except Waiting as waiting:
            raise RulesError(
                f"{self.title} cannot be simulated, since the GM would be asked for {waiting.question.hint}. "
                "Give the simulation the tables that it needs."
            ) from None

    def name(self, given: str) -> str:
        return given

    def say(self, kind: LineKind, text: str, label: str = "") -> None:
        pass

    def warn(self, text: str) -> None:
        pass

    def sum(self, bonus: Bonus, mod: int | None = None, label: str = "") -> Bonus:
        return bonus

    def keep(self, key: str, value: T, kind: Any, *dice: str) -> T:
        return value

    def roll(self, key: str, dice: Dice, label: str, who: str = "", **_: Any) -> Roll:
        if key in self.answers:
            return Roll(tuple(self.answers[key]))
        random = self._dice[who]
        throws = [int(random.random() * dice.sides) + 1 if dice.count == 1 else dice.throw(random)]
        while dice.wants_another(throws):
            throws.append(dice.throw(random))
        self.answers[key] = throws
        self.thrown += throws
        return Roll(tuple(throws))
