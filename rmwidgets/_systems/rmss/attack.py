"""An attack with a weapon: the rules that it breaks, its roll, and what it takes out of the round."""

from collections.abc import Iterator

from rmwidgets._core import scene
from rmwidgets._core.checking import Count, Name, Number, Words
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import breakage, defense, offense, schedule, swings, switches
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.swings import Swing
from rmwidgets._systems.rmss.turn import LARGE_CANCEL, LIGHT_EFFORT, MELEE_EFFORT, ORDERS, RELOAD, Style, Task
from rmwidgets._systems.rolemaster import blows, ordering, positions, reading, routines
from rmwidgets._systems.rolemaster.being import REACH

_MOVING_IN = 80
"""The least activity of a press or a react, its movement included."""


def attack(
    play: Play,
    *,
    attacker: Name,
    target: Name,
    weapon: Words = "",
    mod: Number = 0,
    style: Style | None = None,
    position: positions.Position | None = None,
    feet: Count | None = None,
    cell: Words = "",
) -> None:
    me, foe = Fighter(play.state, play.name(attacker)), Fighter(play.state, play.name(target))
    tables, named = reading.library(play), routines.named_attack(me, weapon)
    chosen = bool(named or me.orders.weapon or me.orders.second_weapon)
    first = routines.opening(
        play, me, foe.name, named or swings.choose_weapon(me, tables, foe.name), chosen=chosen
    )
    swing = swings.swing(me, tables, first[0].attack, foe.name, style)
    if feet is None:
        feet = me.feet_to(foe.name)
    play.title = f"{me.name} → {foe.name}, {swing.name}"
    if play.told:
        play.facts |= {"actor": me.name, "target": foe.name, "weapon": swing.name}
        schedule.object_if_unable(play, me)
        for objection in (
            *_of_time(me, swing),
            *_of_weapon(me, swing),
            *_of_target(me, foe, swing, feet or 0),
        ):
            play.warn(objection)

    def aim(name: str, each: Fighter) -> tuple[Bonus, Bonus]:
        blow = swing if name == swing.name else swings.swing(me, tables, name, foe.name, style)
        side = positions.side_attacked(me, each, position if each.name == foe.name else None)
        one_handed = blow.weapon.kind == "one-handed"
        return (
            offense.offensive_bonus(me, each, blow, side, feet),
            defense.defensive_bonus(play, each, me.name, blow.kind, side, one_handed=one_handed),
        )

    melee = swing.kind == "melee"
    finish = routines.play_out(play, me, first, aim, defense.commit, melee=melee, mod=mod, typed=cell)
    _spend(play, me, foe, swing)
    if finish.fumbled:
        blows.fumble(
            play, me, finish.fumbled, blows.fumble_column(me, finish.fumbled, thrown=swing.style == "thrown")
        )
    if switches.BREAKAGE.on(play.state) and finish.attack == swing.name:
        breakage.check(play, me, foe, swing, finish.natural)


def _of_time(me: Fighter, swing: Swing) -> Iterator[str]:
    """Objections to finding room for the attack in the round."""
    turn, step = me.turn, me.next_step("attack")
    activity, least = swings.activity(me, swing), swings.LEAST_ACTIVITY[swing.kind]
    if turn.swung and not step:
        yield f"{me.name} has already attacked this round."
    elif turn.cancelled is not None and not (step and swing.kind == "melee"):
        yield f"After a cancel, {me.name} may only melee, once, and only for {LARGE_CANCEL}% given up."
    elif activity < least:
        yield f"{me.name} has {activity}% of the round left for this; it needs {least}%."
    elif swing.style in ("press", "react") and activity + turn.moved < _MOVING_IN:
        yield f"A {swing.style} needs {_MOVING_IN}% with its move; {me.name} has {activity + turn.moved}%."
    elif swing.pairing == "throw and melee" and activity < 100:
        yield f"To throw and melee, {me.name} must stand still and give it the whole round."


def _of_weapon(me: Fighter, swing: Swing) -> Iterator[str]:
    yield from ordering.weapon_faults(me, swing.name, swing.weapon)
    if not swings.loaded(me, swing):
        yield f"{me.name}'s {swing.name} is not loaded."
    if swing.kind == "missile" and me.engaged:
        yield f"{me.name} is engaged in melee, and may not shoot or throw."


def _of_target(me: Fighter, foe: Fighter, swing: Swing, feet: int) -> Iterator[str]:
    if foe.name == me.name:
        yield f"{me.name} is attacking {me.name}."
    if foe.health.dead:
        yield f"{foe.name} is already dead."
    if swing.kind != "melee":
        if swing.weapon.ranges and feet > swing.weapon.ranges[-1][0]:
            yield f"{feet} ft is out of range."
        return
    declared, parried = me.orders.target, me.turn.parried
    if parried != foe.name and me.standing(parried):
        yield f"{me.name} has parried {parried}, and should attack that foe."
    free_to_choose = swing.style == "react" or me.turn.cancelled is not None
    if declared != foe.name and me.standing(declared) and not free_to_choose:
        yield f"{me.name} declared against {declared}."
    if feet > REACH:
        yield f"{foe.name} is {feet} ft away, out of reach."


def _spend(play: Play, me: Fighter, foe: Fighter, swing: Swing) -> None:
    """Of two weapons' blows, the first pays for the action and the second finishes it."""
    turn, step, melee = me.turn, me.next_step("attack"), swing.kind == "melee"
    second_blow = swing.pairing and turn.first_blow is not None
    loading, activity = (0, 0) if second_blow else (swings.reloading(me, swing), swings.activity(me, swing))
    if loading:
        play.say("note", f"Loading takes {loading}% of the round.")
    first_blow = swing.pairing and not second_blow
    me.mark(
        used=turn.used + loading + activity,
        done=(*turn.done, step.key) if step and not first_blow else turn.done,
        fought=turn.fought + activity,
        effort=turn.effort + (0 if second_blow else MELEE_EFFORT if melee or swing.pairing else LIGHT_EFFORT),
        first_blow=activity if first_blow else None,
        swung=(*turn.swung, swing.name),
        foe=foe.name,
        in_melee=melee,
        struck=foe.name if melee else turn.struck,
        held=False,
    )
    if swing.weapon.reload:
        me.owe(Task(f"{RELOAD} {swing.name}", swing.weapon.reload))
    if me.orders.target and not me.standing(me.orders.target):
        play.state.update(ORDERS, me.name, target=foe.name)
    scene.face(play.state, me.name, foe.name)
    scene.reveal(play.state, me.name)
