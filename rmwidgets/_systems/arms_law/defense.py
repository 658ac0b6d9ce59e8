"""The Arms Law defensive bonus, which is different against each attacker."""

from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.steps import Play
from rmwidgets._maps.grid import Hex
from rmwidgets._systems.arms_law import charts, offense, weapons
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.rolemaster import defense, hands, martial_arts, positions
from rmwidgets._systems.rolemaster.charts import Against, shield_bonus
from rmwidgets._systems.rolemaster.orders import why_unusable
from rmwidgets._systems.rolemaster.sheet import AVERAGE_STAT


def defensive_bonus(
    play: Play,
    me: Fighter,
    attacker: str,
    kind: Against,
    side: str,
    *,
    origin: Hex | None = None,
    one_handed: bool = False,
) -> Bonus:
    """The DB against one attacker, whose weapon may be `one_handed`. `origin` is where a ball bursts."""
    sheet, tables = me.sheet, play.tables
    if kind == "basic_spell":
        return (Modifier("DB", 0), *adding(*defense.effect_modifiers(me, kind, side)))
    cover = positions.cover_of(me, origin or positions.place_of(me.state, attacker))
    shielded = defense.shield_faces(me, tables, attacker, side) and not _bashing(me, tables)
    parry = ("", 0)
    if kind == "melee" and _parries(me, attacker, side):
        parry = (defense.PARRY, _parry(me, tables, one_handed=one_handed))
    elif kind == "missile" and (cover or (shielded and sheet.wears("shield"))):
        parry = (defense.MISSILE_PARRY, _missile_parry(me, tables, attacker))
    free = me.aware and not me.under("pinned")
    return (
        Modifier("DB", sheet.db),
        *adding(
            ("not dodging", 0 if free else -defense.dodge_db(me, _quickness(me))),
            ("armor against a ball", defense.armor_db_lost(me, kind)),
            ("adrenal", 0 if me.load else hands.adrenal_defense(me, tables, kind)),
            *defense.effect_modifiers(me, kind, side),
            (cover, charts.column("cover", "db")[cover] if cover else 0),
            (defense.SHIELD, shield_bonus(sheet.shield, kind) if shielded else 0),
            parry,
        ),
    )


def _bashing(me: Fighter, tables: Library) -> bool:
    """Whether the shield is being used as a weapon, and so gives no DB."""
    armed = me.turn.swung or me.orders.weapon or me.orders.second_weapon
    return bool(armed) and any(weapons.lookup(me, tables, name).bashes for name in hands.in_hand(me, tables))


def _quickness(me: Fighter) -> int | None:
    """The DB from Quickness, if the sheet gives the stat or its bonus."""
    sheet = me.sheet
    stated = "Qu" in sheet.bonuses or sheet.quickness != AVERAGE_STAT
    return charts.quickness_db(me.bonus("Qu"), at=sheet.at) if stated else None


def _may_parry(me: Fighter) -> bool:
    return me.aware and not (me.cannot_parry or me.turn.lost)


def _parries(me: Fighter, attacker: str, side: str) -> bool:
    """Only the foe being attacked is parried. If there is none yet, it is the first to be seen coming."""
    orders, turn = me.orders, me.turn
    if not ((orders.parry or me.must_parry) and _may_parry(me)):
        return False
    if attacker != turn.parried and martial_arts.engages(me, orders.target or turn.struck, attacker):
        return True
    foe = turn.struck or (orders.target if me.standing(orders.target) else "")
    return not turn.parried and (attacker == foe if foe else side != "rear")


def _parry(me: Fighter, tables: Library, *, one_handed: bool) -> int:
    held = weapons.for_melee(me, tables)
    if held is None or not offense.can_parry(held):
        return 0
    if me.turn.swung and not any(step.phase == "melee" for step in me.turn.steps) and not me.turn.struck:
        return 0  # It has been shooting, with no melee weapon out.
    if not held.martial and (me.under("disarmed") or why_unusable(me, held.name, held.weapon)):
        return 0
    blow = offense.swing(me, tables, held, "melee")
    own = offense.own_bonus(me, blow)
    missile, declared = offense.parry_split(me, blow, own)
    return me.parry_db(
        max(0, total(own)) - missile, declared, halved=one_handed and held.weapon.kind == "two-handed"
    )


def _missile_parry(me: Fighter, tables: Library, attacker: str) -> int:
    if not me.orders.missile_parry or me.turn.missile_parried or not _may_parry(me):
        return 0
    held = weapons.for_melee(me, tables) or weapons.main(me, tables, attacker)
    if held is None:
        return 0
    blow = offense.swing(me, tables, held, "melee")
    own = offense.own_bonus(me, blow)
    declared = offense.parry_split(me, blow, own)[0]
    return min(declared, (max(0, total(own)) + 1) // 2) if me.stunned else declared
