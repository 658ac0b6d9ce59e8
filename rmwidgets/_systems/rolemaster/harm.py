"""Taking wounds and named effects; unconsciousness and death."""

import math

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.effects import Critical, Effects
from rmwidgets._core.names import find
from rmwidgets._core.steps import Play
from rmwidgets._systems.rolemaster import charts, criticals, immunity, reviving
from rmwidgets._systems.rolemaster.attack_tables import SPELL_KINDS
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.health import SOUL_GONE, Timer, hurt
from rmwidgets._tables.parsing.effect_notation import describe

NAMED_EFFECTS = ("haste", "surprised", "prone", "mounted", "sleep", "out", "disarmed")
"""The named effects that the rules act on, along with the kinds of cover."""

_FURTHER = " further"


def inflict(
    play: Play, victim: BaseFighter, effects: Effects, *, location: str = "", wound: str = ""
) -> None:
    was_conscious = victim.conscious
    victim.health = hurt(
        victim.health, effects, late=victim.late, location=location, wound=wound, secret=play.withheld
    )
    if effects.weapon_breaks and (held := _held(play, victim)):
        weapon = weapon_in_hand(victim)
        break_weapon(victim, weapon if weapon in held else held[0])
    take_stock(play, victim, was_conscious)


def suffer(play: Play, victim: BaseFighter, result: Critical, dealer: BaseFighter | None, key: str) -> None:
    """Apply a worded result. Its bonus goes to whoever dealt it, if anyone did, and starts next round."""
    effects = _felt(play, victim, result)
    on_victim = replace(effects, bonus=0, bonus_rounds=0)
    if play.told and (on_victim != Effects() or not (result.doubt or effects.bonus)):
        play.say("effect", f"{victim.name}: {describe(on_victim)}")
    # A GM's own table may not say where a blow lands, and a mortal wound needs a place.
    location = result.location or ("body" if result.table and effects.dies_in is not None else "")
    inflict(play, victim, effects, location=location, wound=result.wound)
    if effects.bonus:
        rounds = effects.bonus_rounds or 1
        bonus = f"{effects.bonus:+} for the next {plural(rounds, 'round')}"
        if dealer:
            label = result.table if result.table.endswith("maneuver") else ""
            known = False if play.withheld else None
            timer = Timer("bonus", rounds, True, effects.bonus, label, known=known)
            dealer.health = dealer.health.adding(timer)
            play.say("effect", f"{dealer.name}: {bonus}")
        else:
            play.say("note", f"No attacker takes the {bonus}.")
    # A further critical calls for no more, so that a table cannot chain them without end.
    if effects.critical and not key.endswith(_FURTHER):
        attacker = None if dealer is victim else dealer
        by = attacker.name if attacker else ""
        for further in criticals.further(play, key + _FURTHER, effects.critical, victim.name, by):
            suffer(play, victim, further, attacker, key + _FURTHER)


def _felt(play: Play, victim: BaseFighter, result: Critical) -> Effects:
    effects, immunities = immunity.felt(result.effects, victim.sheet, result.wound)
    if immunities:
        play.say("note", f"Ignored: {victim.name} is immune to {' and '.join(immunities)}.")
    if (effects.disarmed or effects.weapon_breaks) and victim.sheet.attacks and not _held(play, victim):
        play.say("note", f"Ignored: {victim.name} has no weapon to drop or break.")
        return replace(effects, disarmed=False, weapon_breaks=False)
    return effects


def _held(play: Play, fighter: BaseFighter) -> list[str]:
    """Its attacks that are things, and not its own teeth, fists or breath."""
    tables, inborn = play.tables, ("natural", *SPELL_KINDS)
    return [name for name in fighter.sheet.attacks if fighter.armed_with(tables, name)[1].kind not in inborn]


def weapon_in_hand(fighter: BaseFighter) -> str:
    """The last one used this round, or the declared one, or the first that is unbroken."""
    attacks = fighter.sheet.attacks
    for name in fighter.weapons_in_mind:
        if name in attacks:
            return name
    for name in attacks:
        if not fighter.under(f"broken {name}"):
            return name
    return next(iter(attacks), "")


def break_weapon(fighter: BaseFighter, weapon: str) -> None:
    fighter.health = fighter.health.under(Timer("effect", None, label=f"broken {weapon}"))


def set_effect(
    play: Play,
    fighter: BaseFighter,
    label: str,
    rounds: int | None,
    bonus: int = 0,
    db: int = 0,
    *,
    anew: bool = False,
) -> None:
    """Leave a named effect for some rounds, or with None until it is ended. 0 rounds ends it.

    Unless it is laid `anew`, it takes nothing from one of that name: neither its numbers nor its time.
    """
    was_conscious, health = fighter.conscious, fighter.health
    label = find(label, (*NAMED_EFFECTS, *charts.covers())) or label
    if rounds == 0:
        fighter.health = reviving.ended(health, label)
    elif find(label, fighter.sheet.immune):
        play.say("note", f"Ignored: {fighter.name} is immune to {label}.")
    else:
        if label in charts.covers():
            for other in charts.covers():
                health = health.ending(other)
        if label == "surprised":
            rounds = rounds or 1
        waits = fighter.late and rounds is not None
        effect = Timer("effect", rounds, waits, bonus, label, db, play.known_to_players)
        earlier = None if anew else health.effect(label)
        fighter.health = health.under(_renewed(earlier, effect) if earlier else effect)
    take_stock(play, fighter, was_conscious)


def _renewed(earlier: Timer, effect: Timer) -> Timer:
    def lasts(timer: Timer) -> float:
        return math.inf if timer.rounds is None else timer.rounds + timer.waits

    return replace(
        max(effect, earlier, key=lasts), value=effect.value or earlier.value, db=effect.db or earlier.db
    )


def take_stock(play: Play, fighter: BaseFighter, was_conscious: bool) -> None:
    """Start or stop the dying count, and say who has dropped, died or come round."""
    fighter.count_the_hits(play)
    health, name = fighter.health, fighter.name
    if health.dead:
        if not (health.of("soul") or health.effect(SOUL_GONE)):
            fighter.health = replace(health, timers=(fighter.remains,))
            play.say("effect", f"{play.name(name)} is dead.")
            play.facts.dead.append(name)
    elif was_conscious and not fighter.conscious:
        play.say("effect", f"{play.name(name)} is unconscious.")
        play.facts.down.append(name)
    elif fighter.conscious and not was_conscious:
        play.say("effect", f"{play.name(name)} comes round.")
