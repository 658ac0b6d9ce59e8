"""The Arms Law offensive bonus, and its split between two parries and the attack."""

from typing import NamedTuple

from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._systems.arms_law import switches, weapons
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.state import CANCELLED, Phase
from rmwidgets._systems.arms_law.weapons import HeldWeapon
from rmwidgets._systems.rolemaster import charts, hands, martial_arts, positions
from rmwidgets._systems.rolemaster.charts import Against
from rmwidgets._systems.rolemaster.sheet import Attack

_KINDS: dict[str, Against] = {"bolt": "directed_spell", "ball": "area_spell"}


class Swing(NamedTuple):
    """An attack in its phase. It is `paired` if a throw and a melee attack are made together."""

    held: HeldWeapon
    phase: Phase
    off_hand: bool = False
    paired: bool = False

    @property
    def kind(self) -> Against:
        return "melee" if self.held.melee else _KINDS.get(self.held.weapon.kind, "missile")


def swing(me: Fighter, tables: Library, held: HeldWeapon, phase: Phase, *, other_hand: bool = False) -> Swing:
    """An attack with this weapon in this phase. A shield bash always counts as off-hand."""
    second = weapons.second(me, tables)
    first = second and weapons.main(me, tables, me.turn.against)
    paired = bool(first and second and {first.use, second.use} == {"melee", "thrown"})
    handed = (
        other_hand and held.weapon.kind != "natural" and first is not None and first.use == held.use != "shot"
    )
    return Swing(held, phase, handed or held.bashes, paired)


def on_the_move(me: Fighter, blow: Swing) -> bool:
    return not blow.held.melee and me.orders.phase == "move" and me.turn.moved > 0


def thrown_in_melee(me: Fighter, blow: Swing) -> bool:
    in_melee = blow.held.use == "thrown" and blow.phase == "melee" and me.turn.held is None
    return in_melee and switches.MELEE_THROW.on(me.state)


def own_bonus(me: Fighter, blow: Swing) -> Bonus:
    """OB before the parries and before anything that depends on the target."""
    sheet, turn, held = me.sheet, me.turn, blow.held
    attack = sheet.attack(held.name)
    pairing = Modifier("throw and melee", -20) if held.melee else Modifier("throw and melee", 80, "scale")
    moved = turn.moved if blow.phase in ("fire B", "melee") and turn.held is None else 0
    return (
        Modifier("OB", attack.ob),
        *((pairing,) if blow.paired else ()),
        *adding(
            ("weapon", _weapon_bonus(me, attack)),
            ("off hand", hands.off_hand_penalty(me, attack, held.weapon, second_hand=blow.off_hand)),
            ("on the move", -50) if on_the_move(me, blow) else ("moved", 5 * (-moved // 5)),
            ("cancelled", CANCELLED if turn.instead else 0),
            ("first strike", -me.orders.first_strike if held.melee else 0),
            ("reloading", weapons.reloading_penalty(me, held) or 0),
            ("armor", charts.armor(sheet.at).missile if blow.kind == "missile" else 0),
        ),
        *martial_arts.ob_penalties(me, attack, melee=held.melee),
        *me.condition(),
        *me.boosts("ob", charts.FAMILY[blow.kind]),
    )


def _weapon_bonus(me: Fighter, attack: Attack) -> int:
    bow, arrow = attack.bonus, attack.ammunition
    if arrow is None:
        return bow
    if switches.LESSER_BONUS.on(me.state):
        return min(bow, arrow)
    return bow + arrow if switches.BOTH_BONUSES.on(me.state) else charts.missile_bonus(bow, arrow)


def parry_split(me: Fighter, blow: Swing, own: Bonus) -> tuple[int, int]:
    """The OB that parries a missile, and then as much of the declared melee parry as is left."""
    orders, pool = me.orders, max(0, total(own))
    if orders.action not in ("attack", "none") and me.turn.instead != "melee":
        return 0, 0
    missile = min(orders.missile_parry, pool)
    return missile, min(orders.parry, pool - missile) if can_parry(blow.held) else 0


def can_parry(held: HeldWeapon) -> bool:
    """A parry needs a melee weapon or a martial art."""
    return held.melee and (held.martial or held.weapon.kind != "natural")


def retarget_penalty(me: Fighter, target: str, phase: Phase, degrees: int | None) -> int | None:
    """The penalty for changing targets, or None if there is no time to turn."""
    turn = me.turn
    if not switches.RETARGETING.on(me.state) or turn.foe in ("", target) or turn.held is not None:
        return 0
    if degrees is None:
        degrees = positions.angle(me, turn.foe, target) or 0
    last = turn.phases[-1] if turn.phases else None
    if (last, phase) == ("fire B", "melee"):
        return -30 if degrees <= 90 else None
    if last == "fire A" or (last is None and phase == "fire A" and turn.fought_late):
        return -20 if degrees <= 90 else -40
    return 0


def offensive_bonus(
    me: Fighter, target: Fighter, blow: Swing, side: str, feet: int | None, degrees: int | None = None
) -> Bonus:
    own, attack = own_bonus(me, blow), me.sheet.attack(blow.held.name)
    missile_parry, parry = parry_split(me, blow, own)
    turned = retarget_penalty(me, target.name, blow.phase, degrees)
    return (
        *own,
        *adding(
            ("missile parry", -missile_parry),
            ("parry", -parry),
            ("new target", -30 if turned is None else turned),
        ),
        *positions.target_modifiers(target, attack, blow.held.weapon, blow.kind, side, feet),
        *positions.darkness(me, target),
    )
