"""Time outside a fight, where nobody ends rounds: a round passes when an action needs the next one."""

from collections.abc import Callable, Sequence

from rmwidgets._core import roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._maps import bodies, scene
from rmwidgets._maps.game_time import HOUR
from rmwidgets._maps.scene import SCENE
from rmwidgets._systems.rolemaster import bleeding_out
from rmwidgets._systems.rolemaster.fighter import BaseFighter, view_of
from rmwidgets._systems.rolemaster.health import HEALTH
from rmwidgets._systems.shared import clock
from rmwidgets._systems.shared.clock import Days, Hours
from rmwidgets._systems.shared.effects import passing

_SPENT = "round of maneuver"
"""A marker kept in `Turn.done`, so that the end of a round clears it."""


def make_time(play: Play, me: BaseFighter, activity: int, begun: Callable[[State], bool]) -> None:
    """Start the next round for an action that does not fit in this one, if no foe is about."""
    if activity <= me.left or begun(play.state):
        return
    if not any(map(me.standing, bodies.foes(me.state, me.name))):
        _next_round(play)


def _next_round(play: Play) -> None:
    number = scene.scene(play.state).round
    play.say("note", f"No fight is on, so round {number} passes first.")
    bleeding_out.run_rounds(play, play.rules.campaign.round_seconds)
    play.state.update(SCENE, "", round=number + 1)


def before_maneuver(play: Play, who: Sequence[str], *, counted: bool) -> None:
    """Start the next round for a second maneuver, unless rounds are being `counted` or a fight is on."""
    state, view = play.state, view_of(play)
    if counted or not any(_SPENT in view(state, name).turn.done for name in roster.called(state, who)):
        return
    if not any(_fighting(view(state, name)) for name in roster.in_play(state)):
        _next_round(play)


def _fighting(me: BaseFighter) -> bool:
    shot_at = me.turn.foe if me.turn.used else ""
    return me.conscious and any(map(me.standing, (me.melee_foe, shot_at)))


def after_maneuver(group: Sequence[BaseFighter], *, counted: bool) -> None:
    """Mark the round as spent on a maneuver. This matters only while something bleeds or runs out."""
    state = group[0].state
    healths = (state[HEALTH, name] for name in roster.present(state))
    running = passing.any_timed(state) or any(
        bleeding_out.in_peril(each) or any(timer.rounds for timer in each.timers) for each in healths
    )
    for me in group if running and not counted else ():
        if _SPENT not in me.turn.done:
            me.set_turn(done=(*me.turn.done, _SPENT))


def rest_seconds(hours: Hours | None, days: Days | None) -> int:
    """The length of a rest. If none is given, it is 8 hours."""
    seconds = 8 * HOUR if hours is None and days is None else clock.span(hours=hours or 0, days=days or 0)
    if not seconds:
        raise RulesError("A rest takes some time. Give hours or days.")
    return seconds
