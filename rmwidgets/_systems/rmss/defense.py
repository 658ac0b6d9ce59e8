"""The RMSS defensive bonus, which is different against each attacker."""

from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.steps import Play
from rmwidgets._maps.grid import Hex
from rmwidgets._systems.rmss import charts, offense, switches, weapons
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster import defense, hands, martial_arts, positions
from rmwidgets._systems.rolemaster.charts import Against, defensive, shield_bonus
from rmwidgets._systems.rolemaster.orders import why_unusable

_HELMETS = {"none": "no helmet", "full": "full helmet"}
_OUT_OF_SIGHT = 100
"""The DB of full cover, for the GM who allows the attack all the same."""


def defensive_bonus(
    play: Play,
    me: Fighter,
    attacker: str,
    kind: Against,
    side: str = "front",
    *,
    one_handed: bool = False,
    origin: Hex | None = None,
) -> Bonus:
    """The DB against one attacker, whose weapon may be `one_handed`. `origin` is where a ball bursts."""
    origin = origin or positions.place_of(play.state, attacker)
    cover = _cover(me, kind, origin)
    if kind == "basic_spell":
        return (Modifier("DB", 0), *adding(*defense.effect_modifiers(me, kind, side)), *cover)
    shielded = defense.shield_faces(me, play.tables, attacker, side)
    shield = shield_bonus(me.sheet.shield, kind) if shielded else 0
    parry: Bonus = ()
    if kind == "melee" and _parried_foe(me, attacker, side) == attacker:
        parry = _parry(play, me, attacker, shielded=bool(shield), one_handed=one_handed)
    elif kind == "missile" and me.missile_parry and not me.turn.missile_parried:
        behind = cover or (me.sheet.wears("shield") and defense.shield_is_up(me, play.tables, side))
        parry = adding((defense.MISSILE_PARRY, _missile_parry(play, me, attacker) if behind else 0))
    return (
        Modifier("DB", me.sheet.db),
        *_dodge_modifiers(play, me, kind),
        *adding(
            ("armor against a ball", defense.armor_db_lost(me, kind)),
            ("helmet", _helmet(me, kind)),
            *defense.effect_modifiers(me, kind, side),
            (defense.SHIELD, shield),
        ),
        *parry,
        *cover,
    )


def _cover(me: Fighter, kind: Against, origin: Hex | None) -> Bonus:
    cover = positions.cover_of(me, origin)
    if not cover:
        return ()
    value = defensive(cover, kind)
    return adding((cover, _OUT_OF_SIGHT if value is None else value))


def _dodge_modifiers(play: Play, me: Fighter, kind: Against) -> Bonus:
    """Quickness is part of the sheet's DB, so it shows here only when it does not count."""
    sheet = me.sheet
    free = me.aware and not me.under("pinned")
    if free and not (sheet.bonuses or sheet.skills):
        return ()
    quickness = charts.quickness_db(sheet.bonus("Qu"), at=sheet.at)
    lost = 0 if free else defense.dodge_db(me, quickness if "Qu" in sheet.bonuses else None)
    return adding(
        ("pinned" if me.aware else "unaware", -lost),
        ("slowness waived", 0 if switches.SLOWNESS.on(me.state) else max(0, -quickness)),
        ("adrenal", hands.adrenal_defense(me, play.tables, kind)),
    )


def _helmet(me: Fighter, kind: Against) -> int:
    """An unknown helm counts as an ordinary one, which is worth 0."""
    return defensive(_HELMETS.get(me.sheet.headgear or "", "helmet"), kind) or 0


def _parried_foe(me: Fighter, attacker: str, side: str) -> str:
    """Only the foe being attacked is parried. If there is none yet, it is the first to be seen coming."""
    if martial_arts.engages(me, me.orders.target or me.turn.struck, attacker):
        return attacker
    if known := me.turn.parried or me.turn.struck:
        return known
    if me.standing(me.orders.target):
        return me.orders.target
    return "" if side == "rear" else attacker


def _missile_parry(play: Play, me: Fighter, attacker: str) -> int:
    weapon = weapons.parrying_weapon(me, play.tables, attacker) if me.stunned else ""
    if not weapon:
        return me.missile_parry
    attack = me.sheet.attack(weapon)
    return min(me.missile_parry, max(0, attack.total_ob + total(me.condition()) + 1) // 2)


def _parry(play: Play, me: Fighter, attacker: str, *, shielded: bool, one_handed: bool) -> Bonus:
    forced = me.must_parry and me.aware
    weapon = weapons.parrying_weapon(me, play.tables, attacker) if me.parry or forced else ""
    if not weapon:
        return ()
    swing = weapons.swing(me, play.tables, weapon, attacker, "plain" if me.hindrance else None)
    natural = swing.weapon.kind == "natural"
    empty_handed = not natural and (me.under("disarmed") or why_unusable(me, weapon, swing.weapon))
    if swing.kind != "melee" or (empty_handed and not me.sheet.shield):
        return ()

    own = offense.own_bonus(me, swing)
    declared, all_out = offense.parry_split(me, swing, own)
    halved = one_handed and swing.weapon.kind == "two-handed"
    parry = me.parry_db(max(0, total(own)), declared, halved=halved)
    all_out = (all_out or forced) and not (halved or me.stunned)

    # A weapon given over to parrying also serves as a small shield.
    stacks = switches.FULL_PARRY.on(me.state) or not shielded
    guard = 0
    if all_out and stacks and not (natural or empty_handed):
        kind = "main gauche" if swing.weapon.name == "main gauche" else "other weapon"
        guard = shield_bonus(kind, "melee")
    return adding((defense.PARRY, parry), ("all-out parry", guard))
