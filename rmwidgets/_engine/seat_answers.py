"""The rolls and choices that players owe an action, and taking one from a seat.

Answers are kept by purpose, so those to a roll that several make can come in any order.
"""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from rmwidgets._core.cards import Card
from rmwidgets._core.dice import Dice
from rmwidgets._core.errors import RulesError
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode, Question
from rmwidgets._engine import senders
from rmwidgets._engine.records import Pending
from rmwidgets._engine.runner import Runner

TOGETHER = ("initiative", "maneuver", "resist", "alertness", "orient", "ask")
"""The actions in which nobody's roll depends on another's."""


class Owed(NamedTuple):
    """A question for one player. A roll has `dice`, and may have some `throws` already."""

    question: Question
    dice: Dice | None = None
    throws: tuple[int, ...] = ()

    def read(self, typed: str) -> int | str:
        """The throw or the choice that was typed. A blank leaves the dice to us."""
        if self.dice:
            return typed and self.dice.read(typed)
        if typed not in self.question.options:
            raise RulesError("That is not one of the choices.")
        return typed


def owed(runner: Runner, state: State, action: Pending) -> tuple[Card, dict[str, Owed]]:
    """The action's card so far, and the next thing that each player can answer."""
    play, debts = runner.play(state, action, Mode.PREVIEW), {}
    question = play.run()
    if question and question.kind == "roll":
        debts[question.who] = Owed(
            question, play.rolled[question.key][1], tuple(play.answers.get(question.key, ()))
        )
    elif question and question.kind == "choice":
        debts[question.who] = Owed(question)
    if question and action.request.do in TOGETHER:
        ahead = runner.play(state, action, Mode.CELL)
        ahead.random = Random(0)
        with suppress(RulesError):
            ahead.run()
        first = {who: (key, dice) for key, (who, dice) in reversed(ahead.rolled.items())}
        for who, (key, dice) in first.items():
            if dice.wants_another(throws := tuple(action.answers.get(key, ()))):
                debts[who] = Owed(Question("roll", "", str(dice), who, key=key), dice, throws)
    return play.card(), {who: each for who, each in debts.items() if who and state[ROSTER, who].player}


def answered(runner: Runner, state: State, action: Pending, sender: str, typed: str) -> Pending:
    """The action with a seat's answer to it."""
    if (debt := owed(runner, state, action)[1].get(sender)) is None:
        raise RulesError("That question has passed, or is not yours.")
    given, key = debt.read(typed), debt.question.key
    if debt.dice is None:
        return replace(action, answers=action.answers | {key: given})
    throws = [*debt.throws, *([given] if isinstance(given, int) else ())]
    while not typed and debt.dice.wants_another(throws):
        throws.append(debt.dice.throw(runner.random))
    answers = action.answers | {key: throws}
    return replace(action, answers=senders.with_roll(answers, key, sender, typed=bool(typed)))
