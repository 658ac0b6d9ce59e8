"""The weapons in hand: how each is used, how far it reaches, and whether it is loaded."""

from typing import Literal, NamedTuple

from rmwidgets._core.library import Library
from rmwidgets._core.table_results import Weapon
from rmwidgets._systems.arms_law import charts, switches
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.rolemaster import positions
from rmwidgets._systems.rolemaster.attack_tables import is_thrown
from rmwidgets._systems.rolemaster.fighter import REACH, hex_feet
from rmwidgets._systems.rolemaster.martial_arts import ARTS
from rmwidgets._systems.rolemaster.orders import main_weapon


class HeldWeapon(NamedTuple):
    """One of the sheet's attacks, with its weapon figures and how it is used."""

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


def lookup(me: Fighter, tables: Library, name: str) -> HeldWeapon:
    weapon = me.weapon(tables, name)
    if weapon.kind == "missile" or weapon.is_spell:
        return HeldWeapon(name, weapon, "shot")
    return HeldWeapon(name, weapon, "thrown" if is_thrown(name, weapon) else "melee")


def main(me: Fighter, tables: Library, target: str) -> HeldWeapon | None:
    """The declared weapon, or else the first that suits the distance. Engaged in melee, the distance is 0."""
    if not me.sheet.attacks:
        return None
    feet = 0 if len(me.sheet.attacks) > 1 and me.engaged else me.feet_to(target)
    return lookup(me, tables, main_weapon(me, tables, feet))


def second(me: Fighter, tables: Library) -> HeldWeapon | None:
    orders = me.orders
    in_use = (
        orders.action == "attack" and orders.second_weapon in me.sheet.attacks and not me.health.lost("arm")
    )
    return lookup(me, tables, orders.second_weapon) if in_use else None


def for_melee(me: Fighter, tables: Library) -> HeldWeapon | None:
    """The melee weapon that it has used this round, or would use at close quarters."""
    sheet, orders = me.sheet, me.orders
    if not sheet.attacks:
        return None
    names = (*me.turn.swung[:1], main_weapon(me, tables, 0), orders.second_weapon)
    return next(
        (each for name in names if name in sheet.attacks and (each := lookup(me, tables, name)).melee),
        None,
    )


def reach(me: Fighter, held: HeldWeapon) -> float:
    """How far off it can melee, in feet."""
    far = positions.has_long_reach(me, held.weapon)
    return max(hex_feet(me.state), REACH if far else REACH / 2)


def in_range(me: Fighter, held: HeldWeapon, feet: int | None) -> bool:
    if feet is None:
        return True
    if held.melee:
        return feet <= round(reach(me, held))
    return not held.weapon.ranges or feet <= held.weapon.ranges[-1][0]


def must_move(me: Fighter, held: HeldWeapon, target: str) -> bool:
    """Whether the target is out of reach, range or sight from where it stands."""
    feet = me.feet_to(target)
    if feet is None:
        return False
    return not in_range(me, held, feet) or any(positions.out_of_sight(me, Fighter(me.state, target)))


def needs_no_loading(me: Fighter, held: HeldWeapon) -> bool:
    return held.use == "shot" and me.sheet.attack(held.name).reload == 0


def reloading_penalty(me: Fighter, held: HeldWeapon) -> int | None:
    """The penalty to a shot for hurried loading, or None if the weapon cannot be shot."""
    turn = me.turn
    if held.name not in turn.unloaded:
        return -turn.rushed if held.use == "shot" else 0
    if switches.RELOAD_ACTIVITY.on(me.state):
        return None
    return charts.reloading_penalty(held.weapon.reload, turn.unloaded[held.name] // 100)
