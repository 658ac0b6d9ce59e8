"""Playing a round: statements of intent, what Enter does, passing, and the round's end."""

from typing import Literal

from rmwidgets._core import requests, roster
from rmwidgets._core.names import fold, match
from rmwidgets._core.objections import kinds
from rmwidgets._core.requests import PASS, Request
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Words
from rmwidgets._maps import scene
from rmwidgets._maps.grid import label
from rmwidgets._systems.runequest import casting, harm, movement, offense, positions, schedule
from rmwidgets._systems.runequest.fighter import fighter, striker
from rmwidgets._systems.runequest.formulas import ROUND_SECONDS
from rmwidgets._systems.runequest.state import INTENTS, STAGE, TURNS, Defense, Intent, Style
from rmwidgets._systems.shared import approaching, fight_end


def declare(
    play: Play,
    *,
    who: tuple[Name, ...],
    attack: Words | None = None,
    target: Words | None = None,
    weapon: Words | None = None,
    cast: Words | None = None,
    style: Literal[Style, ""] | None = None,
    defense: Literal[Defense, ""] | None = None,
    clear: bool = False,
) -> None:
    """Only what is said changes, and "" sets it back. To `attack` or name a weapon gives up a spell."""
    state, foe = play.state, target if attack is None else attack
    names = [play.name(name) for name in roster.called(state, who)]
    for name in names:
        sheet = fighter(state, name).sheet
        if clear:
            state.put(INTENTS, name, Intent())
        if attack or weapon:
            state.update(INTENTS, name, spell="")
        if foe is not None:
            state.update(INTENTS, name, target=foe and play.name(foe))
            scene.face(state, name, state[INTENTS, name].target)
        if weapon is not None:
            state.update(
                INTENTS,
                name,
                weapon=weapon and match(weapon, fighter(state, name).body.arms, f"attack of {name}"),
            )
        if cast is not None:
            state.update(INTENTS, name, spell=cast and match(cast, sheet.spells, f"spell of {name}"))
        if defense is not None:
            state.update(INTENTS, name, defense=defense or None)
        if style is not None:
            before = fighter(state, name)
            state.update(INTENTS, name, style=style or Intent().style)
            if before.intent != state[INTENTS, name] and (before.turn.blows or before.turn.defenses):
                play.warn(f"{name} has already acted on another intent this round.")
    said = ", ".join(filter(None, (foe, weapon, cast, style, defense)))
    play.title, play.outcome = f"Intent of {', '.join(who)}", said or "cleared"


def suggest(state: State, _tables: object) -> Request:
    phase, name = schedule.upcoming(state)
    if not name:
        return requests.END_ROUND
    if phase == "disengage":
        return requests.act(name, "disengage")
    if phase != "melee":
        place = movement.destination(state, name, "move" if phase == "move" else "after")
        if place:
            return requests.move(name, label(place))
        handy = movement.can_open_doors(fighter(state, name))
        return approaching.opening(state, name, positions.likely_target(state, name), handy=handy) or PASS
    me, aim = striker(state, name), positions.aim(state, name)
    if chore := schedule.chore(me):
        return requests.act(name, chore)
    if me.spell:
        if "power" in kinds(offense.to_cast(me, me.body.spell(me.spell).points)):
            return requests.declare(name, {"cast": ""})
        return requests.cast(name, me.spell, aim.target)
    if aim.weapon and any(
        offense.objections(state, offense.blow(state, me, fighter(state, aim.target), aim.weapon))
    ):
        return PASS
    return requests.attack(name, aim.target)


def next_(play: Play) -> None:
    state = play.state
    phase, name = schedule.upcoming(state)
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


def hold(play: Play, *, name: Name) -> None:
    """Keep a blow for any later moment of the round."""
    me = fighter(play.state, play.name(name))
    play.object(offense.unfit(me))
    play.state.update(TURNS, me.name, held=True, poised=None)
    play.title, play.facts.actor = f"{me.name} holds", me.name


def act(play: Play, *, name: Name, what: Name) -> None:
    """Spend an action. The rules act on "stand", "pick up" and "disengage"."""
    me = striker(play.state, play.name(name))
    play.facts.actor = me.name
    if fold(what) == "disengage":
        movement.disengage(play, me.name)
        return
    play.title, play.outcome = me.name, what
    play.object(offense.unfit(me))
    if fold(what) == "stand":
        if me.lame:
            play.warn(f"{me.name} has no legs to stand on.")
        harm.lift(play, me.name, "prone")
    elif fold(what) == "pickup":
        harm.pick_up(play, me.name)
    schedule.spend_blow(play.state, me.name)


def end_round(play: Play) -> None:
    state, number = play.state, scene.scene(play.state).round
    play.title = f"End of round {number}"
    for name in list(state.all(TURNS)):
        state.put(TURNS, name, None)
    for name in roster.present(state):
        harm.wear_off(play, name, 1)
        casting.regain(play, name, ROUND_SECONDS)
    state.put(STAGE, "", None)
    state.update(scene.SCENE, "", round=number + 1)
    fight_end.tell_of_defeat(play)
    play.outcome = ", ".join(play.facts.fates())
