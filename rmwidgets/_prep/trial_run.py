"""Trying an encounter out under the real rules, on states that are thrown away."""

from random import Random
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER, Member
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode, Play
from rmwidgets._core.validation import plain
from rmwidgets._maps.layers import Plan
from rmwidgets._systems.shared.recruits import Recruit
from rmwidgets._tables.library import TableLibrary
from rmwidgets._views import stat_blocks


class TrialRun:
    """An encounter as it starts, but with no orders given.

    `cast` are the recruits that the rules would take, and `faults` says by name what would stop the start.
    """

    def __init__(self, rules: Ruleset, tables: TableLibrary, plan: Plan, recruits: list[Recruit]) -> None:
        self.rules, self.tables = rules, tables
        self.faults: dict[str, str] = {}
        self.cast: list[Recruit] = []
        for recruit in recruits:
            try:
                self._started(Plan(), [replace(recruit, near=None, facing=None, reserve=False)])
            except RulesError as error:
                self.faults[recruit.name] = str(error).replace("this game", "this encounter")
            else:
                self.cast.append(self._on(plan, recruit))
        self.state = self._started(plan, self.cast)

    def _on(self, plan: Plan, recruit: Recruit) -> Recruit:
        """A new grid may have left its hex behind, or turned the compass."""
        try:
            if recruit.near is not None:
                plan.grid.hex(recruit.near)
            if recruit.facing is not None:
                plan.grid.facing(recruit.facing)
        except RulesError as error:
            self.faults[recruit.name] = str(error)
            return replace(recruit, near=None, facing=None)
        return recruit

    def _started(self, plan: Plan, recruits: list[Recruit]) -> State:
        idle = [replace(each, orders={}, record=None, forebears=(), portrait="") for each in recruits]
        return self.preview(State(), "start", name="Prep", plan=plan, recruits=idle).state

    def preview(self, state: State, do: str, /, **args: Any) -> Play:
        """An action as far as its first question, by when it has said which rules it breaks."""
        request = Request(do, plain(args))
        play = Play(self.rules, state, self.tables, request, mode=Mode.PREVIEW, random=Random(0))
        play.run()
        return play


def stat_block(
    rules: Ruleset, tables: TableLibrary, title: str, numbers: dict[str, Any]
) -> stat_blocks.Block:
    """From the system's own sheet. It is seated by hand, so that one whom the rules refuse is shown too."""
    state = TrialRun(rules, tables, Plan(), []).state
    state.put(ROSTER, title, Member(1, ""))
    state.put(rules.sheets, title, rules.validate(title, numbers))
    health = rules.status(state, title).full_health
    return stat_blocks.block(title, rules.sheet(state, tables, title), health, numbers)
