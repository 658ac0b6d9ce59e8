"""The rules that an attack would break. Its warnings, Enter and the simulator all ask here."""

from collections.abc import Iterator

from rmwidgets._core.library import Library
from rmwidgets._core.objections import Objection
from rmwidgets._systems.rmss import other_actions, schedule, weapons
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.state import LARGE_CANCEL
from rmwidgets._systems.rmss.weapons import Swing
from rmwidgets._systems.rolemaster import hands, objections, positions
from rmwidgets._systems.rolemaster.fighter import REACH, hex_feet

_LEAST_PRESS = 80
"""The least activity of a press or a react, its movement included."""


def to_attack(
    me: Fighter, tables: Library, foe: Fighter, swing: Swing, feet: int | None
) -> Iterator[Objection]:
    yield from schedule.objections(me)
    if lack := _why_no_time(me, swing):
        yield Objection("time", lack)
    yield from (Objection("time", text) for text in other_actions.interruptions(me))
    yield from objections.to_weapon(me, swing.name, swing.weapon)
    yield from hands.undrawn(me, tables, swing.name)
    if not weapons.loaded(me, swing):
        yield Objection("unloaded", f"{me.name}'s {swing.name} is not loaded.")
    if swing.kind == "missile" and me.engaged:
        yield Objection("weapon", f"{me.name} is engaged in melee, and may not shoot or throw.")
    yield from (Objection("target", text) for text in _to_target(me, foe, swing))
    yield from _to_place(me, foe, swing, feet or 0)


def _why_no_time(me: Fighter, swing: Swing) -> str:
    turn, step = me.turn, me.next_step("attack")
    activity, least = weapons.activity(me, swing), weapons.LEAST_ACTIVITY[swing.kind]
    if turn.swung and not step:
        return f"{me.name} has already attacked this round."
    if turn.cancelled is not None and not (step and swing.kind == "melee"):
        return f"After a cancel, {me.name} may only melee, once, and only for {LARGE_CANCEL}% given up."
    if activity < least:
        return f"{me.name} has {activity}% of the round left for this; it needs {least}%."
    if swing.style in ("press", "react") and activity + turn.moved < _LEAST_PRESS:
        return f"A {swing.style} needs {_LEAST_PRESS}% with its move; {me.name} has {activity + turn.moved}%."
    if swing.pairing == "throw and melee" and activity < 100:
        return f"To throw and melee, {me.name} must stand still and give it the whole round."
    return ""


def _to_target(me: Fighter, foe: Fighter, swing: Swing) -> Iterator[str]:
    yield from objections.to_target(me, foe, bound_by_parry=swing.kind == "melee")
    if swing.kind != "melee":
        return
    declared = me.orders.target
    free_to_choose = swing.style == "react" or me.turn.cancelled is not None or me.turn.cuts_in == foe.name
    if declared != foe.name and me.standing(declared) and not free_to_choose:
        yield f"{me.name} declared against {declared}."


def _to_place(me: Fighter, foe: Fighter, swing: Swing, feet: int) -> Iterator[Objection]:
    weapon = swing.weapon
    if swing.kind != "melee":
        if weapon.ranges and feet > weapon.ranges[-1][0]:
            yield Objection("place", f"{feet} ft is out of range.")
    elif feet > max(REACH, round(hex_feet(me.state))):
        yield Objection("place", f"{foe.name} is {feet} ft away, out of reach.")
    elif not positions.has_long_reach(me, weapon) and (other := positions.blocker(me, foe)):
        yield Objection("place", f"Only a pole arm reaches past {other}.")
    yield from positions.out_of_sight(me, foe)
