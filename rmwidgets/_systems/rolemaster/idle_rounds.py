"""Rounds outside a fight, where nobody ends them: one passes when somebody needs the next."""

from collections.abc import Callable, Sequence

from rmwidgets._core import roster
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._maps import scene
from rmwidgets._maps.scene import SCENE
from rmwidgets._systems.rolemaster import bleeding_out
from rmwidgets._systems.rolemaster.fighter import BaseFighter, view_of
from rmwidgets._systems.rolemaster.health import HEALTH

_SPENT = "round of maneuver"
"""Among a turn's steps that are done, so that the end of a round clears it."""


def make_time(play: Play, me: BaseFighter, activity: int, begun: Callable[[State], bool]) -> None:
    """Start the next round for an action that does not fit in this one, if no foe is about."""
    if activity <= me.left or begun(play.state):
        return
    if not any(map(me.standing, scene.foes(me.state, me.name))):
        _next_round(play)


def _next_round(play: Play) -> None:
    number = scene.scene(play.state).round
    play.say("note", f"No fight is on, so round {number} passes first.")
    bleeding_out.play_out(play, play.rules.campaign.round_seconds)
    play.state.update(SCENE, "", round=number + 1)


def before_maneuver(play: Play, who: Sequence[str], *, counted: bool) -> None:
    """A second maneuver is in the next round, unless rounds are being `counted` or blows exchanged."""
    state, view = play.state, view_of(play)
    if counted or not any(_SPENT in view(state, name).turn.done for name in roster.called(state, who)):
        return
    if not any(_fighting(view(state, name)) for name in roster.present(state)):
        _next_round(play)


def _fighting(me: BaseFighter) -> bool:
    shot_at = me.turn.foe if me.turn.used else ""
    return me.conscious and any(map(me.standing, (me.melee_foe, shot_at)))


def after_maneuver(group: Sequence[BaseFighter], *, counted: bool) -> None:
    """The round matters only while something bleeds or runs out."""
    state = group[0].state
    healths = (state[HEALTH, name] for name in roster.present(state))
    running = any(
        bleeding_out.in_peril(each) or any(timer.rounds for timer in each.timers) for each in healths
    )
    for me in group if running and not counted else ():
        if _SPENT not in me.turn.done:
            me.mark(done=(*me.turn.done, _SPENT))
