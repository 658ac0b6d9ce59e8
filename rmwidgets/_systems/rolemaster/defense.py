"""The parts of the defensive bonus that RMSS and Arms Law share."""

from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus, Modifier
from rmwidgets._systems.rolemaster import hands, martial_arts
from rmwidgets._systems.rolemaster.charts import FAMILY, Against
from rmwidgets._systems.rolemaster.fighter import BaseFighter

SHIELD, PARRY, MISSILE_PARRY = "shield", "foe's parry", "foe's missile parry"


def shield_is_up(me: BaseFighter, tables: Library, side: str) -> bool:
    """A shield covers the front and the left, if a hand is free to hold it."""
    return (
        me.conscious
        and not me.under("helpless")
        and side in ("front", "left")
        and hands.shield_hand_free(me, tables)
    )


def shield_faces(me: BaseFighter, tables: Library, attacker: str, side: str) -> bool:
    """A shield faces one foe a round: the one it has met, the one declared, or else the first to attack."""
    if not me.sheet.shield:
        return False
    declared = filter(me.standing, (me.orders.shield, me.orders.target))
    return attacker == (me.turn.shielded or next(declared, attacker)) and shield_is_up(me, tables, side)


def effect_modifiers(me: BaseFighter, kind: Against, side: str) -> list[tuple[str, int]]:
    """What each effect adds to DB. Against a basic spell, only those that are meant for spells count."""
    if kind == "basic_spell":
        return [
            (f"foe's {each.label}", each.value) for each in me.influences.modifiers.get(("db", "spell"), ())
        ]
    named = me.health.of("effect") if me.timers.effects else ()
    boosts = me.boosts("db", FAMILY[kind], "front" * (side == "front"))
    values = (*((each.label, each.db) for each in named), *((each.label, each.value) for each in boosts))
    return [(f"foe's {label}", value) for label, value in values]


def hit_modifiers(me: BaseFighter | None, foe: BaseFighter, family: str) -> Bonus:
    """What effects add to the hits of a blow that lands, or take from them."""
    stopped = tuple(Modifier(f"foe's {each.label}", -each.value) for each in foe.boosts("armor"))
    return (*me.boosts("damage", family), *stopped) if me and family != "spell" else stopped


def dodge_db(me: BaseFighter, quickness: int | None) -> int:
    """The part of DB that comes from Quickness. If the sheet does not say, it is all that is not armor."""
    free = me.sheet.db - max(0, me.sheet.armor_bonus)
    return max(0, free if quickness is None else min(quickness, free))


def armor_db_lost(me: BaseFighter, kind: Against) -> int:
    """Only half of the armor's quality bonus counts against a ball."""
    return -int(me.sheet.armor_bonus / 2) if kind == "area_spell" else 0


def commit(me: BaseFighter, attacker: str, db: Bonus) -> None:
    """Once a shield or a parry has been used against a foe, it stays with that foe for the round."""
    used = {step.label for step in db if step.value}
    if SHIELD in used and me.turn.shielded != attacker:
        me.set_turn(shielded=attacker)
    if PARRY in used and attacker not in martial_arts.flurry_of(me).others:
        me.set_turn(parried=attacker)
    if MISSILE_PARRY in used:
        me.set_turn(missile_parried=True)
