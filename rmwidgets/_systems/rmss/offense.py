"""The RMSS offensive bonus, and the part of it that is set aside to parry."""

from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._systems.rmss import interception, schedule, switches
from rmwidgets._systems.rmss.character.stat_line import limiting_skill
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.state import MAIN, begun
from rmwidgets._systems.rmss.weapons import USUAL_ACTIVITY, Swing, activity
from rmwidgets._systems.rolemaster import hands, martial_arts, positions
from rmwidgets._systems.rolemaster.charts import FAMILY, armor, missile_bonus

_STYLE_MODIFIER = {"full": 10, "react": -10}


def own_bonus(me: Fighter, swing: Swing) -> Bonus:
    """OB before the parry split and before anything that depends on the target."""
    sheet = me.sheet
    attack = sheet.attack(swing.name)
    styled = _STYLE_MODIFIER.get(swing.style, 0) if switches.MELEE_TYPES.on(me.state) else 0
    arrow = attack.ammunition
    bonus = (
        Modifier("OB", attack.ob),
        *_pairing(me, swing),
        *interception.drawn_conflict_modifier(me),
        *adding(
            ("weapon", attack.bonus if arrow is None else missile_bonus(attack.bonus, arrow)),
            ("off hand", hands.off_hand_penalty(me, attack, swing.weapon, second_hand=swing.off_hand)),
            (swing.style, styled),
            ("activity", _shortfall(me, swing)),
            ("cancelled", 0 if me.turn.cancelled is None else -40),
            ("armor", armor(sheet.at).missile if swing.kind == "missile" else 0),
        ),
        *martial_arts.ob_penalties(me, attack, melee=swing.kind == "melee"),
        *_timing(me, swing),
        *me.condition(),
        *me.boosts("ob", FAMILY[swing.kind]),
    )
    riding = limiting_skill(me, "mounted combat") if me.under("mounted") else None
    return bonus if riding is None else (*bonus, Modifier("mounted", riding, "cap"))


def _pairing(me: Fighter, swing: Swing) -> Bonus:
    """The modifier for using two weapons in one action."""
    if swing.pairing == "throw and melee":
        thrown = swing.kind == "missile"
        return (Modifier(swing.pairing, 80, "scale") if thrown else Modifier(swing.pairing, -20),)
    skill = limiting_skill(me, "two-weapon combat") if swing.pairing else None
    return () if skill is None else (Modifier("two weapons", skill, "cap"),)


def _shortfall(me: Fighter, swing: Swing) -> int:
    """An attack is at -1 for each 1% short of its usual activity. In a press, movement costs only half."""
    short = max(0, USUAL_ACTIVITY[swing.kind] - activity(me, swing))
    if swing.style == "press":
        short -= (min(me.turn.moved, short) + 1) // 2
    return -short


def _timing(me: Fighter, swing: Swing) -> Bonus:
    """The phase's modifier. A react takes that of the phase under way, and a held attack none."""
    if me.turn.held or me.hindrance:
        return ()
    if swing.style == "react" and begun(me.state):
        now = schedule.current(me.state)
        return me.phase_modifier(now.phase if now else "deliberate")
    # An attack that has been made still shapes the parry for the rest of the round.
    step = me.next_step("attack") or next((s for s in me.steps if (s.key, s.what) == (MAIN, "attack")), None)
    return me.phase_modifier(step.phase) if step else ()


def parry_split(me: Fighter, swing: Swing, own: Bonus) -> tuple[int, bool]:
    """How much of the OB goes to parrying, and whether that is all of it."""
    declared = me.parry if swing.kind == "melee" else 0
    pool = max(0, total(own))
    attack = me.sheet.attack(swing.name)
    all_out = declared > 0 and declared >= min(pool, attack.total_ob)
    return min(declared, pool), all_out


def offensive_bonus(me: Fighter, target: Fighter, swing: Swing, side: str, feet: int | None) -> Bonus:
    own, attack = own_bonus(me, swing), me.sheet.attack(swing.name)
    parry, _ = parry_split(me, swing, own)
    return (
        *own,
        *adding(("parry", -parry), ("missile parry", -me.missile_parry)),
        *positions.target_modifiers(target, attack, swing.weapon, swing.kind, side, feet),
        *positions.darkness(me, target),
    )
