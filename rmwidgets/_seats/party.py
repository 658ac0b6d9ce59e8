"""One moment of the game as the party knows it. All that a seat is sent is made from this."""

import re
from functools import cached_property
from typing import Any

from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.steps import Mode, Play, Question
from rmwidgets._engine.authorizing import actor_of, has_a_seat
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.records import Pending
from rmwidgets._systems.shared.equipping import gear_of
from rmwidgets._views import players_screen
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import PlayersView

_THING_OPTIONS = ("item", "weapon", "second_weapon")


class Party:
    """`game` is the truth. `seen` has nobody in it who is unseen, and `known` no secret effect either."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.game = engine, engine.snapshot()
        self.players = [name for name in self.game.known.ours if has_a_seat(self.game.state, name)]

    @cached_property
    def screen(self) -> PlayersView:
        return players_screen.view(self.game)

    @cached_property
    def seen(self) -> Snapshot:
        return players_screen.without_unseen(self.game)

    @cached_property
    def known(self) -> Snapshot:
        game, state = self.game, self.seen.state.draft()
        for name in game.known.names:
            game.rules.forget_secrets(state, name)
        return Snapshot(game.rules, state, game.tables, game.prompt, None)

    @cached_property
    def under_way(self) -> str:
        """Whose action is waiting in the roller, where the players know of it."""
        prompt = self.game.prompt
        if not prompt.pending or prompt.card.withheld:
            return ""
        return actor_of(self.engine.decider().next_action().request)

    def trial(self, state: State, request: Request) -> tuple[Play, Question | None]:
        """A request played as far as its first question. Nothing that it does counts."""
        play = self.engine.decider().runner.play(state, Pending(request), Mode.PREVIEW)
        return play, play.run()

    def disguised(self, name: str, value: Any) -> Any:
        """Some JSON data, with each of a character's unidentified things called what it looks like."""
        looks = _looks(self.game.state, name)
        return _replaced(value, looks) if looks else value

    def undisguised(self, name: str, args: dict[str, Any]) -> dict[str, Any]:
        true = {
            prefix + looks: prefix + item
            for item, looks in _looks(self.game.state, name).items()
            for prefix in ("", "thrown ")
        }
        return {k: true.get(str(each), each) if k in _THING_OPTIONS else each for k, each in args.items()}


def _looks(state: State, name: str) -> dict[str, str]:
    return {item: thing.looks for item, thing in gear_of(state, name).items() if thing.looks}


def _replaced(value: Any, words: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(each, words) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_replaced(each, words) for each in value]
    if not isinstance(value, str):
        return value
    # What a thing looks like may have its name in it, and then stays as it is.
    either = "|".join(map(re.escape, sorted((*words.values(), *words), key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda found: words.get(found[0], found[0]), value)
