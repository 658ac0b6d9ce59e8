"""The rules that an attack would break. Its warnings, Enter and the simulator all ask here."""

from collections.abc import Iterator

from rmwidgets._core.library import Library
from rmwidgets._core.objections import Objection
from rmwidgets._systems.arms_law import offense, schedule, switches, weapons
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.offense import Swing
from rmwidgets._systems.arms_law.state import ATTACK, Step
from rmwidgets._systems.rolemaster import hands, objections, positions

_SMALL = 2.5
"""The length in feet of the longest weapon that can be thrown in melee."""


def to_attack(
    me: Fighter,
    tables: Library,
    foe: Fighter,
    swing: Swing,
    step: Step | None,
    feet: int | None,
    angle: int | None = None,
) -> Iterator[Objection]:
    actor = me.acting_in(swing.phase) if me.turn.held is None else me
    if actor.hindrance:
        yield Objection("unable", f"{me.name} {actor.hindrance}.")
    else:
        yield from schedule.objections(me, swing.phase, step)
    if lack := _why_no_time(me, swing, step):
        yield Objection("time", lack)
    yield from _to_weapon(actor, swing)
    yield from hands.undrawn(me, tables, swing.held.name)
    yield from (Objection("target", text) for text in _to_target(me, foe, swing, angle))
    if not weapons.in_range(me, swing.held, feet):
        limit = "reach" if swing.held.melee else "range"
        yield Objection("place", f"{foe.name} is {feet} ft away, out of {limit}.")
    yield from positions.out_of_sight(me, foe)


def _why_no_time(me: Fighter, swing: Swing, step: Step | None) -> str:
    turn, needed = me.turn, step.activity if step and step.what == "attack" else ATTACK
    if not swing.held.melee and swing.phase in turn.phases:
        return f"{me.name} has already attacked in the {swing.phase} phase."
    if turn.swung and not step:
        return f"{me.name} has already attacked this round."
    if turn.instead and (turn.instead != "melee" or not swing.held.melee):
        return f"{me.name} cancelled in order to {turn.instead}."
    if needed > me.left and not turn.lost:
        return f"{me.name} has {me.left}% of the round left, and an attack needs {ATTACK}%."
    if turn.moved and swing.paired:
        return f"To throw and melee, {me.name} must stand still."
    if turn.moved and needed and turn.used > turn.moved and not me.hasted:
        return f"{me.name} may move and attack only in a round with nothing else in it."
    return ""


def _to_weapon(me: Fighter, swing: Swing) -> Iterator[Objection]:
    held, state = swing.held, me.state
    yield from objections.to_weapon(me, held.name, held.weapon)
    if weapons.reloading_penalty(me, held) is None:
        yield Objection("unloaded", f"{me.name}'s {held.name} is not loaded.")
    if held.bashes and not switches.SHIELD_BASH.on(state):
        yield Objection("switch", "The switch 'shield bash' is off.")
    if offense.on_the_move(me, swing) and not switches.MOVING_FIRE.on(state):
        yield Objection("switch", "The switch 'firing on the move' is off.")
    if offense.thrown_in_melee(me, swing):
        if held.weapon.length > _SMALL:
            yield Objection("weapon", f"A {held.weapon.name} is too large to throw in melee.")
    elif not held.melee and (me.engaged or (swing.phase == "melee" and me.turn.held is None)):
        yield Objection("weapon", f"{me.name} is engaged in melee, and may not shoot or throw.")


def _to_target(me: Fighter, foe: Fighter, swing: Swing, angle: int | None) -> Iterator[str]:
    turn = me.turn
    bound = swing.held.melee and not turn.struck
    yield from objections.to_target(me, foe.acting_in(swing.phase), bound_by_parry=bound)
    if turn.held and turn.held != foe.name and me.standing(turn.held):
        yield f"{me.name} was waiting for {turn.held}."
    if offense.retarget_penalty(me, foe.name, swing.phase, angle) is None:
        yield f"After shooting in fire B, {me.name} has no time to turn to {foe.name}."
