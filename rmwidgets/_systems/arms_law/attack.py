"""The Arms Law `attack` action: its rolls, and the activity that it takes."""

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
from rmwidgets._systems.arms_law.weapons import HeldWeapon
from rmwidgets._systems.rolemaster import attack_sequence, blows, martial_arts, orders, positions
from rmwidgets._systems.rolemaster.state import LIGHT_EFFORT, MELEE_EFFORT
from rmwidgets._systems.shared.equipping import weapon_as_seen
from rmwidgets._systems.shared.gear import supplies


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
    planning.ensure_planned(me, tables)
    planning.ensure_planned(foe, tables)
    meant = weapons.lookup(me, tables, named or _weapon(play, me, foe))
    first = attack_sequence.first_blows(play, me, foe.name, meant.name, named=bool(named))
    held = weapons.lookup(me, tables, first[0].attack)
    step = next((each for each in me.to_come("attack") if each.weapon == meant.name), None)
    phase = _phase(me, meant, step)
    step = step or me.next_step("attack", "cast", "prepare")
    other_hand = bool(step and step.key == OTHER)
    swing = offense.swing(me, tables, held, phase, other_hand=other_hand)
    feet = me.feet_to(foe.name) if feet is None else feet
    at_once = me.turn.held is None
    actor = me.acting_in(phase) if at_once else me

    play.title = f"{me.name} → {foe.name}, {held.name}"
    play.facts.actor, play.facts.target = me.name, foe.name
    play.facts.weapon = weapon_as_seen(play.state, me.name, held.name)
    # Objections are to the attack that was intended, whichever one a creature's pattern rolls.
    play.object(objections.to_attack(me, tables, foe, swing._replace(held=meant), step, feet, angle))
    if not _passes_maneuver(play, actor, swing):
        play.outcome = "cannot get it off"
        me.spend(ATTACK, step, phase)
        return
    if at_once:
        for name in (foe.name, *(martial_arts.flurry_of(me).others if held.melee else ())):
            Fighter(play.state, name).save_health(phase)

    def aim(name: str, each: Fighter) -> tuple[Bonus, Bonus]:
        blow = (
            swing if name == held.name else offense.swing(me, tables, weapons.lookup(me, tables, name), phase)
        )
        side = _side(me, each, position if each.name == foe.name else None)
        each = each.acting_in(phase) if at_once else each
        one_handed = blow.held.weapon.kind == "one-handed"
        return (
            offense.offensive_bonus(actor, each, blow, side, feet, angle),
            defense.defensive_bonus(play, each, me.name, blow.kind, side, one_handed=one_handed),
        )

    finish = attack_sequence.roll_blows(play, me, first, aim, melee=held.melee, mod=mod, typed=cell)
    _spend(me, foe, swing, step)
    if finish.fumbled:
        blows.fumble_weapon(play, me, finish.fumbled, thrown=held.use == "thrown")
    if swing.kind == "missile":
        supplies.spend(play, me.name, held.name, held.weapon.name)


def _weapon(play: Play, me: Fighter, foe: Fighter) -> str:
    """The weapon of its next attack step if that was planned for this foe, or else its main weapon."""
    step = me.next_step("attack")
    if step and step.weapon in me.sheet.attacks and (foe.name == me.turn.against or me.orders.second_weapon):
        return step.weapon
    return orders.main_weapon(me, play.tables, me.feet_to(foe.name))


def _phase(me: Fighter, held: HeldWeapon, step: Step | None) -> Phase:
    if me.turn.held is not None:
        return schedule.phase_now(me.state)
    return step.phase if step else "melee" if held.melee else planning.fire_phase(me)


def _side(me: Fighter, foe: Fighter, said: positions.Position | None) -> str:
    """The side attacked. A foe who shot in fire B can turn in time to make the rear a flank."""
    side = positions.side_attacked(me, foe, said)
    turns = side == "rear" and "fire B" in foe.turn.phases and foe.aware and switches.RETARGETING.on(me.state)
    return "right" if turns else side


def _passes_maneuver(play: Play, me: Fighter, swing: Swing) -> bool:
    """A throw in melee and a shot on the move each need a successful maneuver first."""
    moving = offense.on_the_move(me, swing) and switches.MOVING_FIRE.on(me.state)
    if not (moving or offense.thrown_in_melee(me, swing)):
        return True
    return maneuvers.succeeds(play, Fighter(me.state, me.name), "maneuver", "medium")


def _spend(me: Fighter, foe: Fighter, swing: Swing, step: Step | None) -> None:
    held, activity = swing.held, step.activity if step and step.what == "attack" else ATTACK
    me.spend(activity, step, swing.phase)
    loading.interrupt(me)
    turn = me.turn
    effort = turn.effort + ((MELEE_EFFORT if held.melee else LIGHT_EFFORT) if activity else 0)
    phases = (*turn.phases, swing.phase)
    attack_sequence.record_attack(
        me, foe.name, held.name, melee=held.melee, phases=phases, effort=effort, held=None
    )
    if held.weapon.reload:
        loading.set_progress(me, held.name, 0)
        me.set_turn(rushed=0)
