"""The objections to an action that RMSS and Arms Law share."""

from collections.abc import Iterator

from rmwidgets._core.objections import Objection
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Weapon
from rmwidgets._systems.rolemaster.charts import Pace
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.orders import why_unusable


def to_weapon(me: BaseFighter, name: str, weapon: Weapon) -> Iterator[Objection]:
    if me.health.lost("eye") == 2:
        yield Objection("unable", f"{me.name} is blind.")
    if (why := me.influences.why("no attack")) and not me.hindrance:
        yield Objection("unable", f"{me.name} {why}.")
    if why := why_unusable(me, name, weapon):
        yield Objection("weapon", why)
    elif me.under("disarmed") and weapon.kind != "natural":
        yield Objection("disarmed", f"{me.name} has been disarmed.")
    if me.under("prone") and "crossbow" not in weapon.name:
        yield Objection("down", f"{me.name} is down, and must get up first.")


def to_target(me: BaseFighter, foe: BaseFighter, *, bound_by_parry: bool) -> Iterator[str]:
    """If the attack is `bound_by_parry`, it must be made on the foe who has been parried."""
    if foe.name == me.name:
        yield f"{me.name} is attacking {me.name}."
    if foe.health.dead:
        yield f"{foe.name} is already dead."
    elif foe.member.peaceful:
        yield f"{foe.name} {foe.member.at_peace}."
    if bound_by_parry and me.turn.parried != foe.name and me.standing(me.turn.parried):
        yield f"{me.name} has parried {me.turn.parried}, and should attack that foe."


def to_pace(me: BaseFighter, pace: Pace) -> Iterator[str]:
    if me.legless:
        yield f"{me.name} has no legs to walk on."
    elif me.rooted:
        yield f"{me.name} {me.influences.why('no moving') or 'cannot move'}."
    elif me.why_slowed and pace.multiplier > 1:
        yield f"{me.name} {me.why_slowed}: no {pace.name}."


def warn_if_spent(play: Play, me: BaseFighter, activity: int) -> None:
    """Warn if the combatant cannot act, or has too little of the round left."""
    if not me.can_act:
        play.warn(f"{me.name} {me.hindrance}.")
    elif activity > me.left:
        play.warn(f"That makes {me.turn.used + activity}% of {me.name}'s round.")
