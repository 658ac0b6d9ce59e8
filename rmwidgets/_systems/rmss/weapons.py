"""Which weapon an attack is made with, in what style, and with how much of the round."""

from typing import Literal

from msgspec import Struct

from rmwidgets._core.library import Library
from rmwidgets._core.table_results import Weapon
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.state import PHASES, RELOAD, Style
from rmwidgets._systems.rolemaster.attack_tables import is_thrown
from rmwidgets._systems.rolemaster.charts import Against
from rmwidgets._systems.rolemaster.orders import main_weapon

USUAL_ACTIVITY: dict[Against, int] = {"melee": 100, "missile": 60, "directed_spell": 75, "area_spell": 75}
LEAST_ACTIVITY: dict[Against, int] = {"melee": 60, "missile": 30, "directed_spell": 75, "area_spell": 75}

_AT_A_DISTANCE: dict[str, Against] = {"bolt": "directed_spell", "ball": "area_spell", "missile": "missile"}

Pairing = Literal["", "two weapons", "throw and melee"]


class Swing(Struct, frozen=True):
    """One way of attacking. One with a `pairing` shares its action with another weapon's blow."""

    name: str
    weapon: Weapon
    kind: Against
    style: Style
    pairing: Pairing = ""
    off_hand: bool = False


def swing(me: Fighter, tables: Library, name: str, target: str = "", style: Style | None = None) -> Swing:
    """One of the sheet's attacks, as the orders have it made unless a `style` is given."""
    weapon = me.weapon(tables, name)
    if weapon.kind in _AT_A_DISTANCE:
        return Swing(name, weapon, _AT_A_DISTANCE[weapon.kind], "plain")
    style = style or _ordered_style(me, name, target)
    second = me.orders.second_weapon
    pairing = _pairing(me, tables) if second else ""
    if style == "thrown" or is_thrown(name, weapon):
        return Swing(name, weapon, "missile", "thrown", pairing if name == second else "")
    # Of two weapons with one name, the second to strike is in the off hand.
    in_second_hand = name == second and (me.turn.first_blow is not None or name != main_weapon(me, tables))
    off_hand = pairing == "two weapons" and in_second_hand and weapon.kind != "natural"
    return Swing(name, weapon, "melee", style, pairing, off_hand)


def _ordered_style(me: Fighter, name: str, target: str) -> Style:
    """Naming the target in advance makes it a full attack, unless it is all parry."""
    orders = me.orders
    if orders.action != "attack" or me.turn.cancelled is not None:
        return "plain"
    if orders.style:
        return orders.style
    named = orders.target and target in ("", orders.target)
    attack = me.sheet.attack(name)
    all_parry = orders.parry >= attack.total_ob and me.parry > 0
    return "full" if named and not all_parry else "plain"


def _pairing(me: Fighter, tables: Library) -> Pairing:
    second = me.orders.second_weapon
    if second not in me.sheet.attacks or me.orders.action != "attack" or me.health.lost("arm"):
        return ""
    return "throw and melee" if is_thrown(second, me.weapon(tables, second)) else "two weapons"


def choose_weapon(me: Fighter, tables: Library, target: str) -> str:
    """The weapon for the next blow. With two weapons, a throw comes first and an off-hand blow second."""
    if len(attacks := me.sheet.attacks) == 1:
        return next(iter(attacks))
    main, pairing = main_weapon(me, tables, me.feet_to(target)), _pairing(me, tables)
    if not pairing:
        return main
    second = me.orders.second_weapon
    if me.turn.first_blow is None:
        return second if pairing == "throw and melee" else main
    return main if me.turn.swung[-1] == second else second


def parrying_weapon(me: Fighter, tables: Library, attacker: str) -> str:
    """The weapon that parries: the one that has attacked this round, or that will."""
    swung = [name for name in me.turn.swung if name != me.orders.second_weapon and name in me.sheet.attacks]
    return swung[-1] if swung else main_weapon(me, tables, me.feet_to(attacker))


def _loading_owed(me: Fighter, swing: Swing) -> int:
    """The loading that is still owed when the shot comes, after any that was declared for before it."""
    task = me.task(f"{RELOAD} {swing.name}")
    if task is None:
        return 0
    declared, shot = me.next_step(RELOAD), me.next_step("attack")
    if declared and shot and PHASES.index(declared.phase) < PHASES.index(shot.phase):
        return max(0, task.owed - declared.activity)
    return task.owed


def reloading(me: Fighter, swing: Swing) -> int:
    """The activity that a shot first spends on loading."""
    if not me.turn.tasks:
        return 0
    return max(0, min(_loading_owed(me, swing), me.left - me.reserved - LEAST_ACTIVITY["missile"]))


def loaded(me: Fighter, swing: Swing) -> bool:
    return not me.turn.tasks or _loading_owed(me, swing) <= reloading(me, swing)


def activity(me: Fighter, swing: Swing) -> int:
    """The share of a round that this attack gets."""
    turn, orders = me.turn, me.orders
    if swing.pairing and turn.first_blow is not None:
        return turn.first_blow
    left = me.allowance - turn.used - me.reserved - reloading(me, swing)
    if not me.next_step("attack"):
        # An extra attack is the GM's ruling, so the earlier attacks do not lower its activity.
        left += turn.fought
    wanted = USUAL_ACTIVITY["melee" if swing.pairing else swing.kind]
    if orders.action == "attack" and orders.activity:
        wanted = min(wanted, orders.activity)
    return max(0, min(left, wanted))
