"""What a combatant holds, and whether that leaves it its shield and its Adrenal Defense."""

from collections.abc import Iterator

from rmwidgets._core.library import Library
from rmwidgets._core.objections import Objection
from rmwidgets._core.table_results import Weapon
from rmwidgets._systems.rolemaster.attack_tables import is_thrown
from rmwidgets._systems.rolemaster.charts import Against
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.martial_arts import ARTS
from rmwidgets._systems.rolemaster.orders import main_weapon, takes_both_hands
from rmwidgets._systems.rolemaster.sheet import Attack


def in_hand(me: BaseFighter, tables: Library) -> list[str]:
    """The weapons used or declared this round, or else the last one used, or else the first for melee."""
    orders = me.orders
    attacks = me.sheet.attacks
    if len(attacks) < 2:
        return list(attacks)
    swung, earlier = me.turn.swung, me.turn.wielded
    first, second = (orders.weapon, orders.second_weapon) if orders.action == "attack" else ("", "")
    if held := [name for name in (*(swung or (first,)), second) if name in attacks]:
        return held
    if earlier in attacks:
        weapon = me.weapon(tables, earlier)
        # A thrown weapon is gone, and declaring a parry puts a bow away.
        if not (is_thrown(earlier, weapon) or (orders.parry and weapon.kind == "missile")):
            return [earlier]
    return [main_weapon(me, tables, 0)]


def undrawn(me: BaseFighter, tables: Library, name: str) -> Iterator[Objection]:
    """Object to an attack with a weapon that has not been drawn, while another is in hand."""
    earlier, sheet = me.turn.wielded, me.sheet
    if earlier in ("", name) or earlier not in sheet.attacks or me.orders.second_weapon or sheet.pattern:
        return
    old, new = (me.weapon(tables, each) for each in (earlier, name))
    if all(map(_is_held, (old, new))) and not (is_thrown(earlier, old) or is_thrown(name, new)):
        yield Objection("undrawn", f"{me.name} has the {earlier} in hand, and must draw the {name}.")


def _is_held(weapon: Weapon) -> bool:
    return weapon.name not in ARTS and weapon.is_held


def off_hand_penalty(me: BaseFighter, attack: Attack, weapon: Weapon, *, second_hand: bool) -> int:
    """A weapon in the off hand is at -20. Losing the weapon arm puts every weapon there."""
    if attack.off_hand or second_hand:
        return -20
    lasting = me.health.lasting
    maimed = lasting and any(each.part in ("weapon arm", "weapon hand") for each in lasting)
    return -20 if maimed and weapon.kind != "natural" else 0


def shield_hand_free(me: BaseFighter, tables: Library) -> bool:
    if me.health.lost("arm"):
        return False
    if me.under("disarmed"):
        return True
    for name in in_hand(me, tables):
        weapon = me.weapon(tables, name)
        paired = me.orders.action == "attack" and name == me.orders.second_weapon
        if takes_both_hands(me, weapon) or (
            paired and weapon.kind != "natural" and not is_thrown(name, weapon)
        ):
            return False
    return True


def adrenal_defense(me: BaseFighter, tables: Library, kind: Against) -> int:
    """Adrenal Defense counts in full in melee and half against missiles.

    The defender must be aware, unarmored and empty-handed.
    """
    sheet = me.sheet
    if not (sheet.skills and me.aware and sheet.at <= 4 and not sheet.shield):
        return 0
    skill = sheet.skill("adrenal defense") or 0
    if skill and not me.under("disarmed"):
        held = (me.weapon(tables, name) for name in in_hand(me, tables))
        skill *= not any(map(_is_held, held))
    return {"melee": skill, "missile": (skill + 1) // 2}.get(kind, 0)


def can_open_doors(me: BaseFighter, tables: Library) -> bool:
    """Anyone but a beast can. A beast is a creature that has only natural attacks."""
    weapons = [me.weapon(tables, name) for name in me.sheet.attacks]
    return not weapons or any(each.kind != "natural" or each.name in ARTS for each in weapons)
