"""Undoing what rest cannot heal: death, a departed soul and lasting harm."""

from msgspec.structs import replace

from rmwidgets._core.names import fold, match
from rmwidgets._core.steps import Play
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.health import COMA, FATAL, SOUL_GONE, USELESS, Health, Injury
from rmwidgets._tables.parsing import anatomy

SOUL, ALL = "soul", "all"
_LEAST_SEVERE = -51


def revive(play: Play, me: BaseFighter) -> None:
    """Bring back the dead or dying. A mortal wound becomes severe, and a soulless body is in a coma."""
    health = me.health
    injuries = tuple(map(_made_survivable, health.injuries))
    for was, now in zip(health.injuries, injuries, strict=True):
        if was.mortal:
            play.say("effect", f"{me.name}: a severe wound stays, {now.label}, at {now.penalty}")
    health = replace(health, dead=False, injuries=injuries).without(*FATAL, "soul")
    me.health = health.comatose() if health.effect(SOUL_GONE) or health.effect(COMA) else health.ending("out")


def _made_survivable(injury: Injury) -> Injury:
    if not injury.mortal:
        return injury
    unstated = USELESS if injury.wound == "organ" else _LEAST_SEVERE
    return replace(injury, mortal=False, penalty=injury.penalty or unstated)


def restore(play: Play, me: BaseFighter, what: str) -> str:
    """Give back a part, the soul, or all of them. Returns what came back."""
    health = me.health
    names = [name for each in health.lasting for name in (each.part, anatomy.unsided(each.part), str(each))]
    names += [SOUL] * bool(health.effect(SOUL_GONE))
    what = match(what, list(dict.fromkeys([*names, ALL])), f"lasting harm of {me.name}'s")
    back = [each for each in health.lasting if what in (ALL, each.part, str(each))]
    back = back or [each for each in health.lasting if anatomy.unsided(each.part) == what]
    back = back if what == ALL else back[:1]
    lasting = list(health.lasting)
    for each in back:
        lasting.remove(each)
    me.health, restored = replace(health, lasting=tuple(lasting)), [each.part for each in back]
    if what in (SOUL, ALL) and health.effect(SOUL_GONE):
        restored.append(SOUL)
        me.health = me.health.ending(SOUL_GONE)
        wake(play, me)
    return f"{' and '.join(restored) or 'nothing'} restored"


def wake(play: Play, me: BaseFighter) -> None:
    """End a coma, unless the soul is still away or a stat is at 0."""
    record = play.rules.record(play.state, me.name)
    stats = record.stats.values() if record else (me.sheet.constitution,)
    if me.health.effect(COMA) and not (me.health.effect(SOUL_GONE) or 0 in stats):
        me.health = me.health.ending(COMA).ending("out")


def without_effect(health: Health, label: str) -> Health:
    """End a named effect. Ending any of a coma's three effects ends all three."""
    together = (COMA, "out", SOUL_GONE)
    if health.effect(COMA) and fold(label) in map(fold, together):
        for each in together:
            health = health.ending(each)
    return health.ending(label)
