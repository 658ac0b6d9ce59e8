"""The round as the console plays it: what comes next, passing, and the upkeep at its end."""

from rmwidgets._core import requests, roster
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._maps import scene
from rmwidgets._systems.runequest import harm, movement, positions, resting, schedule, suggestions
from rmwidgets._systems.runequest.fighter import as_attacker
from rmwidgets._systems.runequest.formulas import ROUND_SECONDS
from rmwidgets._systems.runequest.state import STAGE, TURNS
from rmwidgets._systems.shared import fight_end
from rmwidgets._systems.shared.effects import passing
from rmwidgets._systems.shared.exploring import hooks
from rmwidgets._systems.shared.gear import supplies


def suggest(state: State, _tables: object) -> Request:
    phase, name = schedule.current(state)
    if not name:
        return requests.END_ROUND
    if phase == "disengage":
        return requests.act(name, "disengage")
    if phase != "melee":
        return suggestions.move(state, name, "move" if phase == "move" else "after")
    me, aim = as_attacker(state, name), positions.aim(state, name)
    if preparation := schedule.preparation(me):
        return requests.act(name, preparation)
    return suggestions.cast(me, aim.target) if me.spell else suggestions.attack(state, me, aim)


def next_(play: Play) -> None:
    state = play.state
    phase, name = schedule.current(state)
    if not name:
        end_round(play)
        return
    play.facts.actor = play.name(name)
    play.title = f"{name} passes" if phase == "melee" else f"{name} stays"
    if phase == "melee":
        state.update(TURNS, name, passed=True, poised=None)
    elif phase == "disengage":
        state.update(TURNS, name, disengaged=False)
    else:
        movement.finish(state, name, "move" if phase == "move" else "after", melee_over=True)


def end_round(play: Play) -> None:
    state, number = play.state, scene.scene(play.state).round
    play.title = f"End of round {number}"
    for name in list(state.all(TURNS)):
        state.put(TURNS, name, None)
    for name in roster.present(state):
        harm.count_down_effects(play, name, 1)
        resting.regain_magic(play, name, ROUND_SECONDS)
    passing.pass_rounds(play, 1, f"round {number}")
    supplies.gather_after_fight(play)
    state.put(STAGE, "", None)
    state.update(scene.SCENE, "", round=number + 1)
    hooks.after_the_round(play)
    fight_end.report_defeat(play)
    play.outcome = ", ".join(play.facts.fates())
