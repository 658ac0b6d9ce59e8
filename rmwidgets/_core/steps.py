"""An action is a series of steps, each of which may need a roll or a choice.

A rule is an ordinary function that asks a `Play` for what it needs. When there is no answer yet, the
play raises `Waiting`; the request and the answers so far are stored, and the function runs again from
the top when the next answer comes. Answers are kept by purpose, so that an amended action finds the
same dice. The rule writes to a draft of the state, which counts only if it runs to its end.
"""

import enum
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from rmwidgets._core.cards import Card, Line, LineKind
from rmwidgets._core.dice import Dice, Roll
from rmwidgets._core.errors import RulesError
from rmwidgets._core.facts import Facts
from rmwidgets._core.forms import Field
from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus, Modifier, spelled_out
from rmwidgets._core.names import find, fold, match, unknown
from rmwidgets._core.objections import Objection
from rmwidgets._core.requests import Request, arguments
from rmwidgets._core.roster import ROSTER, Member
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._core.validation import check

T = TypeVar("T")

GM = "GM"
"""The label of the modifier that the GM adds to a roll."""


class Question(Struct, frozen=True):
    """What an action is waiting for. One that is `required` takes no blank answer.

    `key` is that under which the answer will be kept.
    """

    kind: Literal["roll", "choice", "text", "review", "go"]
    label: str
    hint: str = ""
    who: str = ""
    options: tuple[str, ...] = ()
    fields: tuple[Field, ...] = ()
    required: bool = False
    odds: dict[str, float] = {}
    key: str = ""


class Waiting(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Mode(enum.Enum):
    CELL = "rolls whatever was not given, and stops only for what nobody else can say"
    CONSOLE = "stops for players' dice, for choices, and before a critical applies"
    PREVIEW = "stops at the first question of any kind"


class Play:
    """One run of one action: its draft of the state, its answers, and the card that it writes.

    `recorded` answers and `kept` sums come from its earlier runs, and `given` is what is typed for this one.
    `spare` are dice that a cell gave for steps that it did not reach; they are used before `given`.
    """

    narrated = True
    """Whether anyone will read its card. The simulator's are not read, so a rule may skip costly wording."""
    may_read_files = True
    on_offer = False
    """Whether it is being run only to show in the roller."""
    rolls_are_the_gms = False
    """Whether the GM rolls in place of the players, who must not know that there is a roll."""

    def __init__(
        self,
        rules: Ruleset,
        state: State,
        tables: Library,
        request: Request,
        *,
        mode: Mode,
        random: Random,
        given: Iterable[Any] = (),
        spare: Iterable[Any] = (),
        recorded: Mapping[str, Any] | None = None,
        kept: Mapping[str, Any] | None = None,
    ) -> None:
        self.rules = rules
        self.state = state.draft()
        self.tables = tables
        self.request = request
        self.mode = mode
        self.random = random
        self.given = deque(given)
        self.spare = deque(spare)
        self.answers = dict(recorded or {})
        self.kept = dict(kept or {})
        self.rolled: dict[str, tuple[str, Dice]] = {}
        self.follow_ups: list[Request] = []
        self.title = request.do.replace("_", " ").capitalize()
        self.outcome = ""
        self.secret = False
        self.facts = Facts()
        self._who: dict[str, Member] = {}
        self._lines: list[Line] = []
        self._labels: set[str] = set()
        self._rolling_on = False
        self._summed = False
        self._summed_for = ""
        self.adjustable = GM
        """The label under which the GM can add to the roll that is being asked for."""
        self._replaceable: set[str] = set()

    def run(self) -> Question | None:
        """Play the action as far as its answers go. Returns what it is waiting for, if anything."""
        try:
            self.also(self.request)
            self.rules.settle(self)
        except Waiting as waiting:
            return waiting.question
        return None

    def also(self, request: Request) -> Any:
        """Play an action as a part of this one, and return whatever it returns."""
        action = self.rules.action(request.do)
        return action(self, **msgspec.structs.asdict(check(request.args, arguments(action), request.do)))

    def meanwhile(self, request: Request) -> str:
        """Play an action without letting it take over the card's title. Returns its outcome."""
        title, outcome = self.title, self.outcome
        self.also(request)
        self.title, self.outcome, outcome = title, outcome, self.outcome
        return outcome

    @contextmanager
    def aside(self, prefix: str) -> Iterator["Play"]:
        """A play with a draft and a card of its own. Its dice are stored with this one's, under a prefix."""
        dice = {
            key.removeprefix(prefix): each for key, each in self.answers.items() if key.startswith(prefix)
        }
        side = self.trial()
        side.answers = dice
        yield side
        self.answers |= {prefix + key: each for key, each in side.answers.items()}
        self.rolled |= {prefix + key: each for key, each in side.rolled.items()}

    def trial(self) -> "Play":
        """A play on which to ask the rules what would happen. Nothing that it does counts."""
        return Play(self.rules, self.state, self.tables, self.request, mode=Mode.CELL, random=self.random)

    def prefer_given_dice(self) -> None:
        """Let the dice given replace the recorded rolls, in order and as far as they go."""
        self._replaceable = set(self.answers)

    def check_overrides(self, labels: Iterable[str]) -> None:
        """Refuse a label that no modifier of the run has had."""
        for label in labels:
            if not find(label, self._labels):
                raise unknown(label, sorted(self._labels), "modifier here")

    @property
    def from_cell(self) -> bool:
        """Whether nobody is at the console to answer questions."""
        return self.mode is Mode.CELL

    @property
    def has_sum(self) -> bool:
        """Whether the card shows a sum already, so that another needs a label."""
        return any(line.kind == "sum" for line in self._lines)

    @property
    def withheld(self) -> bool:
        """Whether the players are told nothing of it."""
        return self.secret if self.request.secret is None else self.request.secret

    @property
    def known_to_players(self) -> bool | None:
        """Whether the players know of an effect that it leaves. None, for a foe's spell: only if it shows."""
        if self.withheld:
            return False
        caster = self._who.get(self.facts.actor or "")
        return None if self.facts.spell and caster and not caster.ours else True

    def card(self) -> Card:
        members = self.state.all(ROSTER)
        secret = self.withheld or any(members.get(name, was).hidden for name, was in self._who.items())
        return Card(
            self.title, self.outcome, tuple(self._lines), tuple(self._who), secret, self.facts, self.withheld
        )

    def once(self, key: str, compute: Callable[[], T]) -> T:
        """A value that is stored with the answers, so that amending another entry never changes it."""
        if key not in self.answers:
            self.answers[key] = compute()
        value: T = self.answers[key]
        return value

    def from_file(self, path: str, read: Callable[[str], Any]) -> Any:
        """What a file held when the action was first played."""
        if f"file {path}" not in self.answers and (not self.may_read_files or self.mode is Mode.PREVIEW):
            raise RulesError(f"The game has no copy of {path}. Give the command again.")
        return self.once(f"file {path}", lambda: read(path))

    def name(self, given: str) -> str:
        """The combatant of that name, who is thereby mentioned on the card."""
        name = match(given, self.state.all(ROSTER), "combatant")
        self._who[name] = self.state[ROSTER, name]
        return name

    def say(self, kind: LineKind, text: str, label: str = "") -> None:
        self._lines.append(Line(kind, text, label))

    def hint(self, text: str) -> None:
        """A note that shows in the roller while the action is on offer, and is left out of the log."""
        if self.on_offer:
            self.say("note", text)

    def warn(self, text: str) -> None:
        """A rule is being broken. Going on is the GM's ruling."""
        if Line("ruling", text) not in self._lines:
            self.say("ruling", text)

    def object(self, objections: Iterable[Objection]) -> None:
        for each in objections if self.narrated else ():
            self.warn(each.text)

    def sum(self, bonus: Bonus, mod: int | None = None, label: str = "") -> Bonus:
        """Show a bonus, with the GM's overrides. `mod` is the GM's own modifier, where there can be one."""
        overrides = {fold(name): value for name, value in self.request.override.items()}
        terms = []
        self._summed |= mod is not None
        for term in bonus if mod is None else (*bonus, Modifier(GM, mod)):
            self._labels.add(term.label)
            value = overrides.get(fold(term.label), term.value)
            if term.label == GM:
                if value:
                    terms.append(Modifier(GM, value))
                    self.warn(f"The GM adds {value:+}.")
            elif value == term.value:
                terms.append(term)
            else:
                terms.append(Modifier(term.label, value, term.op, was=term.value))
                self.warn(f"The GM changes {term.label} from {term.value} to {value}.")
        ruled = tuple(terms)
        self._lines.append(Line("sum", spelled_out(ruled), label, ruled))
        return ruled

    def keep(self, key: str, value: T, kind: Any, *dice: str) -> T:
        """Hold a value steady while the action waits, once the roll of that key or any of `dice` is made."""
        if key in self.kept and any(each in self.answers for each in (key, *dice)):
            kept: T = msgspec.convert(self.kept[key], kind)
            return kept
        self.kept[key] = value
        return value

    def supply(self, key: str, throw: int) -> None:
        """Give the die for a roll that is yet to be asked for."""
        self.answers[key] = [throw]

    def roll(
        self,
        key: str,
        dice: Dice,
        label: str,
        who: str = "",
        *,
        quiet: bool = False,
        odds: Callable[[], dict[str, float]] = dict,
    ) -> Roll:
        """A roll, typed or made here. The console asks for a `quiet` one only if a player makes it.

        `odds` gives the chances of what may come of it, for the console to show beforehand.
        """
        who = "" if self.rolls_are_the_gms else who
        if self.given and key in self._replaceable:
            del self.answers[key]
        self._replaceable.discard(key)
        self.rolled[key] = who, dice
        # The action's own roll has the GM's modifier in its sum. Any other takes it on the die.
        if self._summed and not self._summed_for:
            self._summed_for = key
        self.adjustable = GM if key == self._summed_for else f"{GM}, {key}"
        self._labels.add(self.adjustable)
        added = 0 if self.adjustable == GM else self.request.override.get(self.adjustable, 0)
        if added:
            self.warn(f"The GM adds {added:+} to the roll: {label}.")
        recorded: Sequence[int] = self.answers.get(key, ())
        throws: list[int] = []
        left_to_us = False
        while dice.wants_another(throws):
            if len(throws) < len(recorded):
                throws.append(recorded[len(throws)])
                continue
            if left_to_us:
                throws.append(dice.throw(self.random))
            elif in_hand := self.spare or self.given:
                typed = in_hand.popleft()
                left_to_us = typed in ("", None)
                self._rolling_on |= left_to_us
                throws.append(dice.throw(self.random) if left_to_us else dice.read(typed))
            elif self._asks(who, quiet):
                again = f"{label}: {Roll(tuple(throws))}, roll again" if throws else label
                chances = odds() if self.mode is Mode.PREVIEW and not throws else {}
                raise Waiting(Question("roll", again, str(dice), who, odds=chances, key=key))
            else:
                throws.append(dice.throw(self.random))
            self.answers[key] = list(throws)
        return dice.adjusted(throws, added)

    def _asks(self, who: str, quiet: bool) -> bool:
        if self.mode is not Mode.CONSOLE:
            return self.mode is Mode.PREVIEW
        if who and self.state[ROSTER, who].player:
            return True
        return not (quiet or self._rolling_on)

    def should_ask(self, key: str, *, needed: bool) -> bool:
        """Whether to put a question. One that the GM has answered is part of the action from then on."""
        return needed or key in self.answers

    def choose(self, key: str, label: str, options: Sequence[str], who: str = "") -> str:
        """One of the options, by name or number. A cell or a blank answer takes the first."""

        def read(typed: Any) -> str:
            numbered = {str(n): option for n, option in enumerate(options, 1)} | {"": options[0]}
            return numbered.get(str(typed).strip()) or match(typed, options, "choice")

        if self.answers.get(key) not in options:
            self.answers.pop(key, None)
        chosen = self.ask(key, Question("choice", label, who=who, options=tuple(options)), read)
        self.answers[key] = chosen
        return chosen

    def ask(self, key: str, question: Question, read: Callable[[Any], T]) -> T:
        """Something other than dice, as `read` understands it. A blank accepts what is offered."""
        if key not in self.answers:
            if self.mode is Mode.CELL and not question.required:
                typed = ""
            elif self.mode is not Mode.CELL and self.given:
                typed = self.given.popleft()
            else:
                raise Waiting(msgspec.structs.replace(question, key=key))
            if typed == "" and question.required:
                raise RulesError(f"{question.label}: type {question.hint}.")
            self.answers[key] = typed
        return read(self.answers[key])
