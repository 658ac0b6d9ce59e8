"""Running one action against a state, and making the log entry for it."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from random import Random
from typing import Any

from rmwidgets._core.library import Library
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode, Play
from rmwidgets._core.validation import plain
from rmwidgets._engine import senders
from rmwidgets._engine.records import PENDING, Entry, Pending
from rmwidgets._maps import fog, light
from rmwidgets._maps.layers import SEEN
from rmwidgets._maps.scene import SCENE, scene
from rmwidgets._secrets import audience
from rmwidgets._systems.shared.equipping import equip

_SIGHTLINES = {part.name for part in (*light.SIGHTLINES, SEEN) if part is not SCENE}


class Runner:
    """Runs actions for record `n`. Its dice are seeded by `n` and the game's seed, so they are repeatable."""

    def __init__(self, rules: Ruleset, tables: Callable[[State], Library], seed: str, n: int) -> None:
        self.rules = rules
        self.tables = tables
        self._seed = seed
        self.random = self.random_for(n)

    def random_for(self, n: int) -> Random:
        return Random(f"{self._seed}:{n}")

    def play(self, state: State, action: Pending, mode: Mode, given: Sequence[Any] = ()) -> Play:
        return Play(
            self.rules,
            state,
            self.tables(state),
            action.request,
            mode=mode,
            random=self.random,
            given=given,
            spare=action.spare,
            recorded=action.answers,
            kept=action.kept,
        )

    def run(self, play: Play, number: int, key: str = "") -> Entry:
        """Run a play to its end, or leave it pending. `key` is its key in PENDING if it was waiting."""
        before = play.state.draft()
        if play.run():
            return _waiting_entry(play, before, number, key or str(number))

        if unused := [str(each) for each in (*play.spare, *play.given) if each not in ("", None)]:
            play.say("note", f"Not needed: {', '.join(unused)}.")
        if seats := senders.in_words(play.answers):
            play.say("note", seats)
        if key:
            play.state.put(PENDING, key, None)
        for n, request in enumerate(play.follow_ups, 1):
            action = Pending(request.with_secret(play.request.secret), scene=scene(play.state).name)
            play.state.put(PENDING, f"{number}.{n}", action)
        if play.request.secret and play.request.do not in ("edit", "rename"):
            audience.keep_hidden(before, play.state)
        if any(change.part in _SIGHTLINES for change in play.state.changes()):
            fog.explore(play.state)
        # A game must never be left with tables that it cannot load.
        if (tables := self.tables(play.state)) is not play.tables:
            play.tables = tables
            for name in list(play.state.all(ROSTER)):
                equip(play, name)
        return make_entry(
            before,
            play.state,
            number,
            play.request,
            card=play.card(),
            answers=play.answers,
            pending=key,
            asked=play.mode is not Mode.CELL,
            rolled={key: (who, str(dice)) for key, (who, dice) in play.rolled.items()},
        )


def _waiting_entry(play: Play, before: State, number: int, key: str) -> Entry:
    action = Pending(
        play.request,
        answers=plain(play.answers),
        kept=plain(play.kept),
        spare=[*play.spare, *play.given],
        scene=scene(before).name,
    )
    after = before.draft()
    after.put(PENDING, key, action)
    return make_entry(before, after, number, play.request, pending=key)


def make_entry(before: State, after: State, number: int, request: Request, **rest: Any) -> Entry:
    """The entry for what a draft has changed. The end of a round is filed under the round that it ends."""
    was, now = scene(before), scene(after)
    filed = was if was.name == now.name else now
    time = datetime.now(UTC).isoformat(timespec="seconds")
    return Entry(number, filed.name, filed.round, time, request, after.changes(), **rest)
