"""Applying an action for one combatant to a whole side or group."""

from functools import wraps
from typing import Any

from rmwidgets._core.cards import list_briefly
from rmwidgets._core.requests import Action
from rmwidgets._core.roster import called
from rmwidgets._core.steps import Play


def several(action: Action, done: str) -> Action:
    """Wrap an action so that its `name` may be a side or a group. The card's title says they are `done`."""

    @wraps(action)
    def on_each(play: Play, *, name: str, **args: Any) -> None:
        names = called(play.state, [name])
        if len(names) == 1:
            action(play, name=names[0], **args)
            return
        outcomes = {}
        for each in names:
            action(play, name=each, **args)
            outcomes[each] = play.outcome
        play.title = f"{list_briefly(names)} are {done}"
        if len(set(outcomes.values())) > 1:
            play.outcome = "; ".join(f"{each}: {outcome}" for each, outcome in outcomes.items())

    return on_each
