"""Reading, changing and describing the orders that both systems have."""

from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.library import Library
from rmwidgets._core.names import match
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Weapon
from rmwidgets._systems.rolemaster import martial_arts
from rmwidgets._systems.rolemaster.attack_tables import is_ranged
from rmwidgets._systems.rolemaster.fighter import REACH, BaseFighter
from rmwidgets._systems.rolemaster.state import BaseOrders

Text = Annotated[str, Meta(max_length=200)] | None
"""None leaves an order as it is, and "" clears it."""


_Orders = TypeVar("_Orders", bound=BaseOrders)


def expand_shorthand(
    attack: Text, cast: Text, prepare: Text, action: Any, target: Text, spell: Text
) -> tuple[Any, Text, Text]:
    """The action, target and spell that `attack=`, `cast=` and `prepare=` stand for."""
    if len([each for each in (attack, cast, prepare) if each is not None]) > 1:
        raise RulesError("Declare one of attack, cast and prepare.")
    if attack is not None:
        return "attack", attack, spell
    if cast is not None:
        return "cast" if cast else "", target, cast
    if prepare is not None:
        return "prepare" if prepare else "", target, prepare
    return action, target, spell


def match_names(
    play: Play,
    me: BaseFighter,
    target: Text,
    weapon: Text,
    second_weapon: Text,
    spell: Text,
    shield: Text,
) -> dict[str, Text]:
    """The orders that name a combatant, a weapon or a spell, as the game spells them."""
    sheet = me.sheet
    return {
        "target": target and play.name(target),
        "weapon": weapon and match(weapon, sheet.attacks, f"attack of {me.name}"),
        "second_weapon": second_weapon and match(second_weapon, sheet.attacks, f"attack of {me.name}"),
        "spell": spell and match(spell, sheet.spells, f"spell of {me.name}"),
        "shield": shield and play.name(shield),
    }


def revised(me: BaseFighter, orders: _Orders, said: dict[str, Any]) -> _Orders:
    """The orders with what was `said` applied. A blank or a 0 resets an order to its default."""
    none = type(orders)()
    orders = replace(
        orders, **{key: value or getattr(none, key) for key, value in said.items() if value is not None}
    )
    if orders.action in ("cast", "prepare") and not orders.spell:
        return replace(orders, spell=next(iter(me.sheet.spells), ""))
    return orders


def main_weapon(me: BaseFighter, tables: Library, feet: int | None = None) -> str:
    """The declared weapon, or else the first usable one that suits the distance.

    It is better to close in than to shoot with no skill, as with a bow that was taken as loot.
    """
    orders = me.orders
    attacks = me.sheet.attacks
    if orders.weapon in attacks:
        return orders.weapon
    if len(attacks) < 2 or (
        feet is None and not (orders.second_weapon or me.timers.effects or me.health.lasting or me.lacking)
    ):
        return next(iter(attacks), "")

    def is_hopeless(name: str) -> bool:
        return 3 * me.sheet.attack(name).total_ob < max(me.sheet.attack(each).total_ob for each in attacks)

    def drawbacks(name: str) -> tuple[bool, ...]:
        weapon = me.weapon(tables, name)
        ranged = is_ranged(name, weapon)
        hopeless = feet is not None and ranged and is_hopeless(name)
        unsuited = feet is not None and ranged == (feet <= REACH)
        return bool(why_unusable(me, name, weapon)), name == orders.second_weapon, hopeless, unsuited

    return min(attacks, key=drawbacks)


def takes_both_hands(me: BaseFighter, weapon: Weapon) -> bool:
    """A bow takes both hands. So does a two-handed weapon, unless the creature is large."""
    if weapon.kind == "missile":
        return weapon.name != "sling"
    return weapon.kind == "two-handed" and me.sheet.size == "normal"


def why_unusable(me: BaseFighter, name: str, weapon: Weapon) -> str:
    """Why it cannot fight with that weapon at all, or a blank if it can."""
    if me.timers.effects and me.under(f"broken {name}"):
        return f"{me.name}'s {name} is broken."
    if name in me.lacking:
        return f"{me.name} has no {me.lacking[name]} left."
    if (lost := me.health.lost("arm")) and weapon.is_held:
        needed = 2 if takes_both_hands(me, weapon) else 1
        return f"{me.name} has too few arms for the {name}." if needed > 2 - lost else ""
    return ""


def in_words(me: BaseFighter, manner: str = "") -> list[str]:
    """The orders as phrases, such as "Orc 1" and "parry 40". Some may be blank."""
    orders = me.orders
    match orders.action:
        case "attack":
            words = [orders.target, *martial_arts.summary(me), orders.weapon, orders.second_weapon, manner]
        case "cast":
            words = [f"cast {orders.spell}".strip(), orders.target]
        case "prepare":
            words = [f"prepare {orders.spell}".strip()]
        case other:
            words = ["waits" if other == "none" else other]
    if orders.parry and orders.action in ("attack", "none"):
        words.append(f"parry {orders.parry}")
    if orders.missile_parry:
        words.append(f"missile parry {orders.missile_parry}")
    if orders.shield:
        words.append(f"shield to {orders.shield}")
    return words


def why_outdated(me: BaseFighter) -> str:
    """Why the standing orders no longer make sense, or a blank while they do."""
    orders = me.orders
    sheet = me.sheet
    if not me.conscious or orders.action not in ("attack", "cast", "prepare"):
        return ""
    if orders.target and orders.action != "prepare" and not me.standing(orders.target):
        return f"{orders.target} is out of the fight"
    if orders.action == "attack":
        for weapon in filter(None, (orders.weapon, orders.second_weapon)):
            if weapon not in sheet.attacks or me.under(f"broken {weapon}"):
                return f"the {weapon} is gone"
            if weapon in me.lacking:
                return f"no {me.lacking[weapon]} left"
        return "disarmed" if me.under("disarmed") else ""
    spell = sheet.spells.get(orders.spell)
    if spell is None:
        return "no spell chosen"
    return "" if me.can_afford(me.cost_of(spell)) else "too few PP"
