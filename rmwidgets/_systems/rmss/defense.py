"""The defensive bonus, which is different against each attacker."""

from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import charts, offense, switches
from rmwidgets._systems.rmss.charts import Against
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.harm import weapon_in_hand
from rmwidgets._systems.rolemaster.reading import library

SHIELD, PARRY, MISSILE_PARRY = "shield", "foe's parry", "foe's missile parry"


def defensive_bonus(
    play: Play, me: Fighter, attacker: str, kind: Against, side: str = "front", *, one_handed: bool = False
) -> Bonus:
    sheet = me.sheet
    covers = [(cover, charts.defensive(cover, kind)) for cover in charts.covers() if me.under(cover)]
    for cover, value in covers:
        if value is None:
            play.warn(f"{me.name} is out of sight behind {cover}.")
    cover_bonus = adding(*((cover, 100 if value is None else value) for cover, value in covers))
    if kind == "basic_spell":
        return (Modifier("DB", 0), *cover_bonus)
    quickness = charts.quickness_db(sheet.bonus("Qu"), at=sheet.at)
    adrenal = (sheet.skill("adrenal defense") or 0) if me.aware and sheet.at <= 4 and not sheet.shield else 0
    helmet = {None: "helmet", "none": "no helmet", "full": "full helmet"}.get(sheet.headgear, "helmet")
    shield = charts.shield_bonus(sheet.shield, kind) if _shield_covers(me, attacker, side) else 0
    missile_parry = me.orders.missile_parry if kind == "missile" and _can_parry(me) and sheet.shield else 0
    return (
        Modifier("DB", sheet.db),
        *adding(
            ("unaware", 0 if me.aware else -max(0, min(quickness, sheet.db))),
            ("slowness waived", 0 if switches.SLOWNESS.on(me.state) else -min(0, quickness)),
            ("adrenal", {"melee": adrenal, "missile": (adrenal + 1) // 2}.get(kind, 0)),
            ("helmet", charts.defensive(helmet, kind) or 0),
            *((f"foe's {timer.label}", timer.db) for timer in me.health.of("effect")),
            (SHIELD, shield),
            (MISSILE_PARRY, 0 if me.turn.missile_parried else missile_parry),
        ),
        *(_parry(play, me, attacker, bool(shield), one_handed) if kind == "melee" else ()),
        *cover_bonus,
    )


def commit(me: Fighter, attacker: str, db: Bonus) -> None:
    """A shield or a parry that has met one foe stays with that foe for the round."""
    used = {step.label for step in db if step.value}
    if SHIELD in used:
        me.mark(shielded=attacker)
    if PARRY in used:
        me.mark(parried=attacker)
    if MISSILE_PARRY in used:
        me.mark(missile_parried=True)


def _shield_covers(me: Fighter, attacker: str, side: str) -> bool:
    if not me.conscious or side not in ("front", "left"):
        return False
    named = (foe for foe in (me.orders.shield, me.orders.target) if me.standing(foe))
    return attacker == (me.turn.shielded or next(named, attacker))


def _can_parry(me: Fighter) -> bool:
    return me.aware and not me.cannot_parry


def _parry(play: Play, me: Fighter, attacker: str, shielded: bool, one_handed: bool) -> Bonus:
    orders, turn = me.orders, me.turn
    fighting = orders.action == "attack" and turn.cancelled is None
    if not (me.must_parry or (orders.parry and fighting)) or not _can_parry(me):
        return ()
    foe = turn.parried or turn.struck or (orders.target if me.standing(orders.target) else attacker)
    if foe != attacker or not (weapon := weapon_in_hand(me)):
        return ()
    swing = offense.swing(me, library(play), weapon, attacker, "plain" if me.hindrance else None)
    if swing.kind != "melee":
        return ()
    own = offense.own_bonus(me, swing)
    pool = max(0, total(own))
    parry, all_out = offense.parry_split(me, swing, own)
    if me.must_parry:
        parry, all_out = max(0, pool + me.health.running("must parry")[0].value), True
    if me.stunned or (one_handed and swing.weapon.kind == "two-handed"):
        parry, all_out = min(parry, (pool + 1) // 2), False
    guard = "main gauche" if swing.weapon.name == "main gauche" else "other weapon"
    counts = all_out and swing.weapon.kind != "natural" and (switches.FULL_PARRY.on(me.state) or not shielded)
    return adding((PARRY, parry), ("all-out parry", counts and charts.shield_bonus(guard, "melee")))
