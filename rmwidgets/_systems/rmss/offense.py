"""The offensive bonus: what an attack starts from, and what is set aside to parry."""

from typing import NamedTuple

from rmwidgets._core import hexes, scene
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.scene import TOKENS
from rmwidgets._systems.rmss import charts, switches
from rmwidgets._systems.rmss.charts import Against
from rmwidgets._systems.rmss.fighter import REACH, Fighter
from rmwidgets._systems.rmss.turn import Orders, Style
from rmwidgets._systems.rolemaster.reading import weapon_of
from rmwidgets._tables.library import Library
from rmwidgets._tables.results import Weapon

USUAL_ACTIVITY: dict[Against, int] = {"melee": 100, "missile": 60, "directed_spell": 75, "area_spell": 75}
LEAST_ACTIVITY: dict[Against, int] = {"melee": 60, "missile": 30, "directed_spell": 75, "area_spell": 75}


class Swing(NamedTuple):
    """One way of attacking: which of the sheet's attacks, on which table, and how."""

    name: str
    table: str
    weapon: Weapon
    kind: Against
    style: Style


def swing(me: Fighter, tables: Library, name: str, target: str = "", style: Style | None = None) -> Swing:
    table = me.sheet.table(name)
    weapon = weapon_of(tables, table)
    orders = me.orders
    if style is None and orders.action == "attack":
        style = orders.style
        # Naming the target in advance earns the +10, unless the attack is all parry.
        named = orders.target and target in ("", orders.target) and orders.parry < me.sheet.attack(name).ob
        style = style or ("full" if named else None)
    if weapon.kind in ("bolt", "ball"):
        return Swing(
            name, table, weapon, "directed_spell" if weapon.kind == "bolt" else "area_spell", "plain"
        )
    if weapon.kind == "missile":
        return Swing(name, table, weapon, "missile", "plain")
    if weapon.kind == "thrown" or style == "thrown" or name.lower().startswith("thrown "):
        return Swing(name, table, weapon, "missile", "thrown")
    return Swing(name, table, weapon, "melee", style or "plain")


def reloading(me: Fighter, swing: Swing) -> int:
    """Activity that a shot first spends on loading.

    With no orders a shot is at +0, so loading gets only what that leaves over.
    """
    task = me.task(f"reload {swing.name}")
    if task is None or me.next_step("reload"):
        return 0
    kept = (USUAL_ACTIVITY if me.orders == Orders() else LEAST_ACTIVITY)["missile"]
    return max(0, min(task.owed, me.allowance - me.turn.used - me.reserved - kept))


def activity(me: Fighter, swing: Swing) -> int:
    """The share of a round that this attack gets."""
    turn = me.turn
    left = me.allowance - turn.used - me.reserved - reloading(me, swing)
    if left < LEAST_ACTIVITY[swing.kind]:
        # One attack too many is a ruling, not a penalty; a second weapon shares the first one's activity.
        left += turn.fought
    wanted = me.orders.activity if me.orders.action == "attack" else None
    return max(0, min(left, USUAL_ACTIVITY[swing.kind], 100 if wanted is None else wanted))


def own_bonus(me: Fighter, swing: Swing) -> Bonus:
    """OB before the parry split and before anything that depends on the target."""
    sheet, turn = me.sheet, me.turn
    attack = sheet.attack(swing.name)
    paired = me.orders.second_weapon and swing.kind == "melee"
    pair_skill = sheet.skill("two-weapon combat") if paired else None
    shortfall = activity(me, swing) - USUAL_ACTIVITY[swing.kind]
    if swing.style == "press":
        shortfall += min(turn.moved, -shortfall) // 2
    typed = switches.MELEE_TYPES.on(me.state) and {"full": 10, "react": -10}.get(swing.style, 0)
    step = me.next_step("attack")
    bonus = (
        Modifier("OB", attack.ob),
        *([] if pair_skill is None else [Modifier("two weapons", pair_skill, "cap")]),
        *adding(
            ("weapon", attack.bonus),
            ("off hand", -20 * (attack.off_hand or (bool(paired) and swing.name == me.orders.second_weapon))),
            (swing.style, typed),
            ("activity", shortfall),
            ("cancelled", -40 * (turn.cancelled is not None)),
            ("armor", swing.kind == "missile" and charts.armor(sheet.at).missile),
        ),
        *(me.phase_modifier(step.phase) if step and not turn.held else ()),
        *me.condition(),
    )
    riding = sheet.skill("mounted combat") if me.under("mounted") else None
    return bonus if riding is None else (*bonus, Modifier("mounted", riding, "cap"))


def parry_split(me: Fighter, swing: Swing, own: Bonus) -> tuple[int, bool]:
    """How much of the OB goes to parrying, and whether that is all of it."""
    declared = me.orders.parry if swing.kind == "melee" else 0
    pool = max(0, total(own))
    return min(declared, pool), declared > 0 and declared >= min(pool, me.sheet.attack(swing.name).ob)


def side_attacked(attacker: Fighter, target: Fighter) -> str:
    """Front, left, right or rear. Off the map or without facing, everyone is in front."""
    state = attacker.state
    if not switches.FACING.on(state) or scene.hexes_between(state, attacker.name, target.name) is None:
        return "front"
    token = state[TOKENS, target.name]
    return hexes.arc(token.hex, token.facing, state[TOKENS, attacker.name].hex)


def advantage(target: Fighter, kind: Against, side: str) -> Bonus:
    """What the target's position and state give an attacker. Positions add up; of states, the worst counts."""
    states = (
        ("prone target", target.under("prone")),
        ("downed target", not target.conscious),
        ("static target", not target.conscious),
        ("stunned target", target.stunned),
    )
    worst = [factor for factor, holds in states if holds and charts.offensive(factor, kind)][:1]
    positions = (
        ("flank", side != "front"),
        ("rear", side == "rear"),
        ("surprise", target.under("surprised")),
    )
    factors = [factor for factor, holds in positions if holds] + worst
    return adding(*((factor, charts.offensive(factor, kind)) for factor in factors))


def range_modifier(weapon: Weapon, feet: int | None) -> Bonus:
    """Past the last band, the GM who shoots anyway gets that band's modifier."""
    if feet is None or not weapon.ranges:
        return ()
    return adding(
        ("range", next((mod for limit, mod in weapon.ranges if feet <= limit), weapon.ranges[-1][1]))
    )


def offensive_bonus(me: Fighter, target: Fighter, swing: Swing, side: str, feet: int | None) -> Bonus:
    own = own_bonus(me, swing)
    parry, all_out = parry_split(me, swing, own)
    near = feet is None or feet <= REACH
    return (
        *own,
        *adding(
            ("parry", -max(0, total(own)) if all_out else -parry), ("missile parry", -me.orders.missile_parry)
        ),
        *advantage(target, swing.kind, side if near else "front"),
        *(() if swing.kind == "melee" else range_modifier(swing.weapon, feet)),
    )
