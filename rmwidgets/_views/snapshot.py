"""One moment of a game, as the views read it. What several views need is worked out once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.caching import Lazy
from rmwidgets._core.cards import Card
from rmwidgets._core.facts import Facts
from rmwidgets._core.forms import Badge, Schedule, Situation, Slot, Status
from rmwidgets._core.library import Library
from rmwidgets._core.past_entries import Moment
from rmwidgets._core.requests import Request
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._core.steps import Question
from rmwidgets._maps import bodies, light
from rmwidgets._maps.pictures import art
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._secrets import audience
from rmwidgets._secrets.audience import Curtain, Known
from rmwidgets._views import faces
from rmwidgets._views.wire import Choices, Frame

_STANCE_MARKS = {"dormant": "", "neutral": "☮", "surrendered": "⚑", "fled": "»"}


class Prompt(NamedTuple):
    """What Enter does next. It is `pending` if begun, and `stuck` if it can only be dropped or passed."""

    question: Question
    card: Card
    pending: bool
    stuck: bool = False


@dataclass
class Snapshot:
    rules: Ruleset
    state: State
    tables: Library
    prompt: Prompt
    latest: Card | None
    revision: int = 0
    recent_entries: Sequence[tuple[int, Request, Card]] = ()
    recent_moments: Callable[[Callable[[Facts], object]], Iterable[Moment]] = lambda _wanted: ()
    """The moments of this round and the last whose facts pass a test, newest first."""
    curtain: Curtain = "open"
    secret_next: bool = False
    channel: str = ""
    undo: str = ""
    redo: str = ""
    paused: bool = False
    saved: bool = False
    read_only: str = ""
    notice: str = ""
    has_notice_action: bool = False
    fresh: bool = False

    @cached_property
    def known(self) -> Known:
        """What the players know."""
        return audience.known(self.state, curtained=self.curtain != "open")

    @cached_property
    def names(self) -> list[str]:
        return list(roster.present(self.state))

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.listed, roster.bands(self.state))

    @cached_property
    def listed(self) -> list[str]:
        """Those who get a row. Strangers outside the fight do only while the party has them in sight."""
        state, members, places = self.state, self.state.all(roster.ROSTER), self.state.all(TOKENS)

        def matters(name: str) -> bool:
            member = members[name]
            if member.ours or not member.stance or state[roster.WITHDRAWN, name]:
                return True
            if name not in places:
                return member.stance != "dormant"
            return places[name].hex in light.sight(state).hexes and self.rules.stands(state, name)

        return [name for name in self.names if matters(name)]

    @cached_property
    def lookalikes(self) -> set[str]:
        return faces.lookalikes(self.rules, self.state)

    @cached_property
    def situation(self) -> Situation:
        return self.rules.situation(self.rules, self.state, self.tables)

    @cached_property
    def calm(self) -> Literal["", "exploring", "travelling"]:
        return "" if self.situation.mode == "fighting" else self.situation.mode

    @cached_property
    def ranking(self) -> list[str]:
        """The order of play, and then those who are listed and are not in it."""
        return list(dict.fromkeys([*self.schedule.ranking, *self.listed]))

    @property
    def frame(self) -> Frame:
        notice = f"Read-only. {self.read_only}" if self.read_only else self.notice
        paused = self.paused and not self.read_only
        return Frame(self.revision, paused, notice, self.curtain != "open", self.has_notice_action)

    def subject(self, selected: str | None) -> str:
        """Whom the orders and the sheet are about: whoever is selected, or else whoever's turn it is."""
        if selected and selected in self.names:
            return selected
        return next(iter((*self.acting, *self.listed)), "")

    @cached_property
    def sides(self) -> list[str]:
        """The sides, with the party first so that it has the same color and shape in every encounter."""
        sides = dict.fromkeys(self.state[roster.ROSTER, name].side for name in roster.everyone_in(self.state))
        return [roster.PARTY, *(side for side in sides if side.lower() != roster.PARTY)]

    def side_of(self, name: str) -> int:
        member = self.state[roster.ROSTER, name]
        place = self.sides.index(member.side) if member.side in self.sides else 0
        return art.side_look(place, bystander=member.stance == "neutral")

    @cached_property
    def schedule(self) -> Schedule:
        return self.rules.schedule(self.state)

    @cached_property
    def due(self) -> list[tuple[str, Slot]]:
        return self.schedule.due()

    @cached_property
    def acting(self) -> tuple[str, ...]:
        """Those whose turn it is; before the round has begun, whoever is being asked for a roll."""
        asked = self.prompt.question.who
        return self.due[0][1].names if self.due else (asked,) * bool(asked)

    @cached_property
    def statuses(self) -> dict[str, Status]:
        """Each is worked out when it is first asked for, since the dormant may be many."""
        return Lazy(self._status)

    def _status(self, name: str) -> Status:
        status, member = self.rules.status(self.state, name), self.state[roster.ROSTER, name]
        if not (member.stance or member.rides or self.state.all(bodies.HEIGHTS) or roster.riders(self.state)):
            return status
        if member.stance or name in roster.riders(self.state):
            status = replace(status, order="", plan="", target="", attention="")
        return replace(status, badges=(*self._badges(name, status), *status.badges))

    def _badges(self, name: str, status: Status) -> Iterator[Badge]:
        state, rules = self.state, self.rules
        if (stance := state[roster.ROSTER, name].stance) and status.conscious:
            yield Badge(stance, _STANCE_MARKS[stance], public="" if stance == "dormant" else None)
        if rider := roster.riders(state).get(name):
            yield Badge(f"carries {rider}", "", public="ridden")
        if hexes := bodies.height(state, name):
            height = hexes * scene(state).grid.width(rules.unit, rules.hex_size)
            yield Badge(f"{'flying' if bodies.flies(state, name) else 'up'} {height:.0f} {rules.unit}", "⇡")
