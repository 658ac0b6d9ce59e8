"""Weapon breakage, an optional rule."""

from rmwidgets._core.dice import OPEN
from rmwidgets._core.modifiers import Modifier, adding, total
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.weapons import Swing
from rmwidgets._systems.rolemaster import harm

_AGAINST_AN_EDGE = {"wooden": -15, "soft": -30}


def check(play: Play, me: Fighter, foe: Fighter, swing: Swing, natural: int) -> None:
    """Test the weapon if the attack roll is a double whose digit is one of its breakage numbers."""
    weapon, quality = swing.weapon, me.sheet.attack(swing.name).bonus
    # Each +10 of quality takes away the highest number, but never the last.
    highest = max(1, weapon.breakage - max(0, quality) // 10)
    if not weapon.breakage or not 1 <= _doubled_digit(natural) <= highest:
        return
    meets_an_edge = swing.kind == "melee" and _holds_an_edge(play, foe)
    material = _AGAINST_AN_EDGE.get(weapon.material, 0) if meets_an_edge else 0
    steps = (Modifier("strength", weapon.strength), *adding(("quality", quality), ("material", material)))
    strength = total(play.sum(steps))
    roll = play.roll("breakage", OPEN, f"Breakage of the {swing.name}", me.name)
    score = roll.total + strength
    verdict = "breaks" if score < 100 else "holds"
    play.say("roll", f"{roll} {strength:+} = {score}: the {swing.name} {verdict}")
    if score < 100:
        harm.break_weapon(me, swing.name)
        play.outcome += f", {swing.name} broken"


def _doubled_digit(natural: int) -> int:
    """3 for 33 and 10 for 00. It is 0 if the dice differ."""
    if natural == 100:
        return 10
    return natural // 11 if natural % 11 == 0 else 0


def _holds_an_edge(play: Play, foe: Fighter) -> bool:
    held = harm.weapon_in_hand(foe)
    return bool(held) and not foe.under("disarmed") and foe.weapon(play.tables, held).edged
