"""Taking harm away: hits, bleeding, stun, penalties and whole wounds."""

from msgspec.structs import replace

from rmwidgets._core.clauses import Clause
from rmwidgets._core.steps import Play
from rmwidgets._systems.rolemaster import reviving
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.health import FATAL, SOUL_GONE, Health, Injury, mended, severity, shortened
from rmwidgets._tables.parsing import anatomy

_ALL = 1_000_000
_RESTORED = {"limb": ("arm", "hand", "leg", "foot"), "organ": anatomy.ORGANS}


def healed(
    health: Health,
    *,
    hits: int = 0,
    stun: int = 0,
    bleed: int = 0,
    penalty: int = 0,
    pp: int = 0,
    exhaustion: int = 0,
) -> Health:
    """Rounds of `stun` come off stun and no parry alike, and what is over comes off must parry."""
    health = shortened(health, "must parry", max(0, stun - health.dazed))
    health = shortened(shortened(health, "stun", stun), "no parry", stun)
    return replace(
        mended(health, bleed=bleed, penalty=penalty),
        taken=max(0, health.taken - hits),
        pp_spent=max(0, health.pp_spent - pp),
        fatigue=max(0, health.fatigue - 60 * exhaustion),
    )


def give_back_fatal_hits(play: Play, me: BaseFighter) -> None:
    """Whoever is saved is left with no more hits than can be lived through."""
    sheet = me.sheet
    if (excess := me.health.taken - sheet.hits - max(0, min(sheet.constitution, sheet.hits) - 1)) > 0:
        me.health = replace(me.health, taken=me.health.taken - excess)
        play.say("effect", f"{me.name}: {excess} hits are given back, which would have been fatal.")


def undergo(play: Play, me: BaseFighter, clause: Clause, amount: int | None) -> None:
    """Carry out a clause that heals, mends, restores or revives."""
    if clause.verb == "revive":
        if me.health.dead or me.health.dies_in:
            reviving.revive(play, me)
            give_back_fatal_hits(play, me)
    elif clause.verb == "restore":
        _restore(play, me, clause.what)
    elif clause.verb == "mend":
        _mend(play, me, clause.what.split())
    elif amount != 0:
        before = me.health
        me.health = healed(before, **{clause.what: amount or _ALL})
        if before.dead:
            play.say("note", f"{me.name} is dead, and stays so unless revived.")
        elif clause.what == "hits":
            left = f"{me.sheet.hits - me.health.taken} of {me.sheet.hits}"
            play.say("effect", f"{play.name(me.name)}: heals {before.taken - me.health.taken}, {left} hits")
        elif clause.what == "bleed" and before.bleed:
            play.say("effect", f"{play.name(me.name)}: bleeding {before.bleed} → {me.health.bleed}")


def _restore(play: Play, me: BaseFighter, what: str) -> None:
    parts = [
        each.part for each in me.health.lasting if anatomy.unsided(each.part) in _RESTORED.get(what, (what,))
    ]
    if parts or what == "all" or (what == "soul" and me.health.effect(SOUL_GONE)):
        play.say("effect", f"{me.name}: {reviving.restore(play, me, next(iter(parts), what))}")


def _mend(play: Play, me: BaseFighter, words: list[str]) -> None:
    """Mend the worst wound that the words allow, or all of them. With no severity said, any will do."""
    limit = next(
        (anatomy.WOUND_SEVERITIES.index(each) for each in words if each in anatomy.WOUND_SEVERITIES), 2
    )
    kind = next((each for each in words if each in anatomy.WOUND_KINDS), None)

    def rank(injury: Injury) -> tuple[int, int, int]:
        return anatomy.WOUND_SEVERITIES.index(severity(injury)), injury.bleed, -injury.penalty

    left = list(me.health.injuries)
    fitting = sorted(
        (each for each in left if kind in (None, each.wound) and rank(each)[0] <= limit), key=rank
    )
    for injury in fitting if "all" in words else fitting[-1:]:
        left.remove(injury)
        play.say("effect", f"{me.name}: the {severity(injury)} {injury.label} is mended")
    was_mortal = any(each.mortal for each in me.health.injuries)
    me.health = replace(me.health, injuries=tuple(left))
    if was_mortal and not me.health.dead and not any(each.mortal for each in left):
        me.health = me.health.without(FATAL[0])
    if not fitting:
        play.say("note", f"{me.name} has no {' '.join(each for each in words if each != 'all')} to mend.")
