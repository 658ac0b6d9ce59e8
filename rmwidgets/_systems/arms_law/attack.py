"""An attack with a weapon: its rolls, and what it takes out of the round."""

from typing import Annotated

from msgspec import Meta

from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._systems.arms_law import (
    defense,
    loading,
    maneuvers,
    objections,
    offense,
    planning,
    schedule,
    switches,
    weapons,
)
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.offense import Swing
from rmwidgets._systems.arms_law.state import ATTACK, OTHER, Phase, Step
from rmwidgets._systems.arms_law.weapons import Arm
from rmwidgets._systems.rolemaster import attack_sequence, blows, martial_arts, orders, positions
from rmwidgets._systems.rolemaster.state import LIGHT_EFFORT, MELEE_EFFORT


def attack(
    play: Play,
    *,
    attacker: Name,
    target: Name,
    weapon: Words = "",
    mod: Number = 0,
    position: positions.Position | None = None,
    feet: Count | None = None,
    angle: Annotated[int, Meta(ge=0, le=180)] | None = None,
    cell: Words = "",
) -> None:
    """`angle` is how far the attacker turns from the last target, where the map does not say."""
    me, foe = Fighter(play.state, play.name(attacker)), Fighter(play.state, play.name(target))
    tables, named = play.tables, attack_sequence.named_attack(me, weapon)
    planning.ensure(me, tables)
    planning.ensure(foe, tables)
    meant = weapons.arm(me, tables, named or _weapon(play, me, foe))
    first = attack_sequence.opening(play, me, foe.name, meant.name, named=bool(named))
    held = weapons.arm(me, tables, first[0].attack)
    step = next((each for each in me.to_come("attack") if each.weapon == meant.name), None)
    phase = _phase(me, meant, step)
    step = step or me.next_step("attack", "cast", "prepare")
    other_hand = bool(step and step.key == OTHER)
    swing = offense.swing(me, tables, held, phase, other_hand=other_hand)
    feet = me.feet_to(foe.name) if feet is None else feet
    at_once = me.turn.held is None
    actor = me.acting_in(phase) if at_once else me

    play.title = f"{me.name} → {foe.name}, {held.name}"
    play.facts.actor, play.facts.target, play.facts.weapon = me.name, foe.name, held.name
    # Whatever its pattern turns up is a part of the attack that it set out to make.
    play.object(objections.to_attack(me, tables, foe, swing._replace(arm=meant), step, feet, angle))
    if not _gets_it_off(play, actor, swing):
        play.outcome = "cannot get it off"
        me.spend(ATTACK, step, phase)
        return
    if at_once:
        for name in (foe.name, *(martial_arts.flurry_of(me).others if held.melee else ())):
            Fighter(play.state, name).brace(phase)

    def aim(name: str, each: Fighter) -> tuple[Bonus, Bonus]:
        blow = swing if name == held.name else offense.swing(me, tables, weapons.arm(me, tables, name), phase)
        side = _side(me, each, position if each.name == foe.name else None)
        each = each.acting_in(phase) if at_once else each
        one_handed = blow.arm.weapon.kind == "one-handed"
        return (
            offense.offensive_bonus(actor, each, blow, side, feet, angle),
            defense.defensive_bonus(play, each, me.name, blow.kind, side, one_handed=one_handed),
        )

    finish = attack_sequence.play_out(play, me, first, aim, melee=held.melee, mod=mod, typed=cell)
    _spend(me, foe, swing, step)
    if finish.fumbled:
        blows.fumble_weapon(play, me, finish.fumbled, thrown=held.use == "thrown")


def _weapon(play: Play, me: Fighter, foe: Fighter) -> str:
    """That of its next slot, if that was planned for this foe."""
    step = me.next_step("attack")
    if step and step.weapon in me.sheet.attacks and (foe.name == me.turn.against or me.orders.second_weapon):
        return step.weapon
    return orders.main_weapon(me, play.tables, me.feet_to(foe.name))


def _phase(me: Fighter, held: Arm, step: Step | None) -> Phase:
    if me.turn.held is not None:
        return schedule.phase_now(me.state)
    return step.phase if step else "melee" if held.melee else planning.fire_phase(me)


def _side(me: Fighter, foe: Fighter, said: positions.Position | None) -> str:
    """One who shot in fire B has no time to attack a foe behind, but can turn a flank to it."""
    side = positions.side_attacked(me, foe, said)
    turns = side == "rear" and "fire B" in foe.turn.phases and foe.aware and switches.RETARGETING.on(me.state)
    return "right" if turns else side


def _gets_it_off(play: Play, me: Fighter, swing: Swing) -> bool:
    """A throw in melee and a shot on the move each wait on a maneuver."""
    moving = offense.on_the_move(me, swing) and switches.MOVING_FIRE.on(me.state)
    if not (moving or offense.thrown_in_melee(me, swing)):
        return True
    return maneuvers.succeeds(play, Fighter(me.state, me.name), "maneuver", "medium")


def _spend(me: Fighter, foe: Fighter, swing: Swing, step: Step | None) -> None:
    held, activity = swing.arm, step.activity if step and step.what == "attack" else ATTACK
    me.spend(activity, step, swing.phase)
    loading.break_off(me)
    turn = me.turn
    effort = turn.effort + ((MELEE_EFFORT if held.melee else LIGHT_EFFORT) if activity else 0)
    phases = (*turn.phases, swing.phase)
    attack_sequence.record_attack(
        me, foe.name, held.name, melee=held.melee, phases=phases, effort=effort, held=None
    )
    if held.weapon.reload:
        loading.set_progress(me, held.name, 0)
        me.mark(rushed=0)
