"""The weapons in hand: how each is used, how far it reaches, and whether it is loaded."""

from typing import Literal, NamedTuple

from rmwidgets._core.effects import Weapon
from rmwidgets._core.library import Library
from rmwidgets._systems.arms_law import charts, switches
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.rolemaster import positions
from rmwidgets._systems.rolemaster.attack_tables import SPELL_KINDS, is_thrown
from rmwidgets._systems.rolemaster.fighter import REACH, hex_feet
from rmwidgets._systems.rolemaster.martial_arts import ARTS
from rmwidgets._systems.rolemaster.orders import main_weapon


class Arm(NamedTuple):
    """One of the sheet's attacks."""

    name: str
    weapon: Weapon
    use: Literal["melee", "thrown", "shot"]

    @property
    def melee(self) -> bool:
        return self.use == "melee"

    @property
    def martial(self) -> bool:
        return self.weapon.name in ARTS

    @property
    def bashes(self) -> bool:
        return self.weapon.name == "bash" and "shield" in self.name.lower()


def arm(me: Fighter, tables: Library, name: str) -> Arm:
    _, weapon = me.armed_with(tables, name)
    if weapon.kind == "missile" or weapon.kind in SPELL_KINDS:
        return Arm(name, weapon, "shot")
    return Arm(name, weapon, "thrown" if is_thrown(name, weapon) else "melee")


def main(me: Fighter, tables: Library, target: str) -> Arm | None:
    """As ordered, or else the first that suits the distance. Whoever is engaged has no distance."""
    if not me.sheet.attacks:
        return None
    feet = 0 if len(me.sheet.attacks) > 1 and me.engaged else me.feet_to(target)
    return arm(me, tables, main_weapon(me, tables, feet))


def second(me: Fighter, tables: Library) -> Arm | None:
    orders = me.orders
    in_use = (
        orders.action == "attack" and orders.second_weapon in me.sheet.attacks and not me.health.lost("arm")
    )
    return arm(me, tables, orders.second_weapon) if in_use else None


def for_melee(me: Fighter, tables: Library) -> Arm | None:
    """What it has fought with this round, or would at close quarters."""
    sheet, orders = me.sheet, me.orders
    if not sheet.attacks:
        return None
    names = (*me.turn.swung[:1], main_weapon(me, tables, 0), orders.second_weapon)
    return next(
        (each for name in names if name in sheet.attacks and (each := arm(me, tables, name)).melee), None
    )


def reach(me: Fighter, held: Arm, target: str) -> float:
    """How far off it can melee, in feet."""
    far = positions.reaches_far(me, held.weapon, Fighter(me.state, target))
    return max(hex_feet(me.state), REACH if far else REACH / 2)


def can_touch(me: Fighter, held: Arm, target: str, feet: int | None) -> bool:
    if feet is None:
        return True
    if held.melee:
        return feet <= round(reach(me, held, target))
    return not held.weapon.ranges or feet <= held.weapon.ranges[-1][0]


def must_move(me: Fighter, held: Arm, target: str) -> bool:
    """Whether the target is out of reach, range or sight from where it stands."""
    feet = me.feet_to(target)
    if feet is None:
        return False
    return not can_touch(me, held, target, feet) or any(positions.out_of_sight(me, Fighter(me.state, target)))


def loads_itself(me: Fighter, held: Arm) -> bool:
    return held.use == "shot" and me.sheet.attack(held.name).reload == 0


def reloading_penalty(me: Fighter, held: Arm) -> int | None:
    """What the state of its loading does to a shot. None if it cannot be shot."""
    turn = me.turn
    if held.name not in turn.unloaded:
        return -turn.rushed if held.use == "shot" else 0
    if switches.RELOAD_ACTIVITY.on(me.state):
        return None
    return charts.reloading_penalty(held.weapon.reload, turn.unloaded[held.name] // 100)
