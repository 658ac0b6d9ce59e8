"""An attack with a weapon: the rules that it breaks, its roll, and what it takes out of the round."""

from collections.abc import Iterator

from rmwidgets._core import scene
from rmwidgets._core.checking import Count, Name, Number, Words
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import breakage, defense, offense, schedule, swings, switches
from rmwidgets._systems.rmss.fighter import Fighter, fighters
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
    play.facts |= {"actor": me.name, "target": foe.name, "weapon": swing.name}
    schedule.object_if_unable(play, me)
    for objections in (_of_time(me, swing), _of_weapon(me, swing), _of_target(me, foe, swing, feet or 0)):
        for objection in objections:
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
    if swing.kind == "missile" and _engaged(me):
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


def _engaged(me: Fighter) -> bool:
    """Whether a foe who has attacked in melee is still in reach and means to go on."""
    return any(
        other.turn.foe == me.name
        and other.turn.in_melee
        and other.orders.target in ("", me.name)
        and not other.hindrance
        and (me.feet_to(other.name) or 0) <= REACH
        for other in fighters(me.state)
    )


def _spend(play: Play, me: Fighter, foe: Fighter, swing: Swing) -> None:
    """Of two weapons' blows, the first pays for the action and the second finishes it."""
    turn, step = me.turn, me.next_step("attack")
    if swing.pairing and turn.first_blow is not None:
        me.spend(0, step)
        me.mark(first_blow=None)
    else:
        loading, activity = swings.reloading(me, swing), swings.activity(me, swing)
        if loading:
            play.say("note", f"Loading takes {loading}% of the round.")
        me.spend(loading + activity, None if swing.pairing else step)
        me.mark(
            fought=turn.fought + activity,
            effort=turn.effort + (MELEE_EFFORT if swing.kind == "melee" or swing.pairing else LIGHT_EFFORT),
            first_blow=activity if swing.pairing else None,
        )
    me.mark(swung=(*turn.swung, swing.name), foe=foe.name, in_melee=swing.kind == "melee", held=False)
    if swing.kind == "melee":
        me.mark(struck=foe.name)
    if swing.weapon.reload:
        me.owe(Task(f"{RELOAD} {swing.name}", swing.weapon.reload))
    if me.orders.target and not me.standing(me.orders.target):
        play.state.update(ORDERS, me.name, target=foe.name)
    scene.face(play.state, me.name, foe.name)
    scene.reveal(play.state, me.name)
