"""Trying an encounter out under the real rules, on states that are thrown away."""

from contextlib import suppress
from random import Random
from typing import Any

import msgspec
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

    `accepted` are the recruits that the rules take, and `faults` says by name what would stop the start.
    """

    def __init__(self, rules: Ruleset, tables: TableLibrary, plan: Plan, recruits: list[Recruit]) -> None:
        self.rules, self.tables = rules, tables
        self.faults: dict[str, str] = {}
        self.accepted: list[Recruit] = []
        for recruit in recruits:
            try:
                self._started(Plan(), [replace(recruit, near=None, facing=None, reserve=False, rides="")])
            except RulesError as error:
                self.faults[recruit.name] = str(error).replace("this game", "this encounter")
            else:
                self.accepted.append(self._fit_to_map(plan, recruit))
        try:
            self.state = self._started(plan, self.accepted)
        except RulesError as error:
            # Each was sound alone, so a rider lacks a mount.
            self.faults |= {
                each.name: str(error) for each in self.accepted if each.rides and each.name in str(error)
            }
            self.accepted = [replace(each, rides="") for each in self.accepted]
            self.state = self._started(plan, self.accepted)

    def _fit_to_map(self, plan: Plan, recruit: Recruit) -> Recruit:
        """The recruit, taken off the map if its hex or facing no longer fits the grid."""
        try:
            check_place(recruit, plan)
        except RulesError as error:
            self.faults[recruit.name] = str(error)
            return replace(recruit, near=None, facing=None)
        return recruit

    def _started(self, plan: Plan, recruits: list[Recruit]) -> State:
        idle = [replace(each, orders={}, record=None, forebears=(), portrait="") for each in recruits]
        return self.attempt(State(), "start", name="Prep", plan=plan, recruits=idle).state

    def attempt(self, state: State, do: str, /, **args: Any) -> Play:
        """Run an action up to its first question. By then its card lists the rules that it breaks."""
        request = Request(do, plain(args))
        play = Play(self.rules, state, self.tables, request, mode=Mode.PREVIEW, random=Random(0))
        play.run()
        return play


def check_place(recruit: Recruit, plan: Plan) -> None:
    """Refuse a hex or a facing that the map does not have."""
    if recruit.near is not None:
        plan.grid.hex(recruit.near)
    if recruit.facing is not None:
        plan.grid.facing(recruit.facing)


def stat_block(
    rules: Ruleset, tables: TableLibrary, title: str, numbers: dict[str, Any]
) -> stat_blocks.Block:
    """The stat block for some numbers. It bypasses `add`, so that numbers which `add` refuses still show."""
    state = TrialRun(rules, tables, Plan(), []).state
    state.put(ROSTER, title, Member(1, ""))
    sheet = rules.validate(title, numbers)
    with suppress(RulesError):
        sheet = msgspec.structs.replace(sheet, spells=rules.spells_of(sheet, tables.lists))
    state.put(rules.sheets, title, sheet)
    health = rules.status(state, title).full_health
    return stat_blocks.block(title, rules.sheet(state, tables, title), health, numbers)
