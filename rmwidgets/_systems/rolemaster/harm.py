"""Taking wounds and named effects; unconsciousness and death."""

import math

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.names import find
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Critical, Effects
from rmwidgets._systems.rolemaster import charts, criticals, immunity, reviving
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.health import LIFEKEEPING, PRESERVATION, SOUL_GONE, Timer, hurt
from rmwidgets._systems.shared.effects import curing
from rmwidgets._systems.shared.effects.ongoing import rounds_under
from rmwidgets._tables.parsing.effect_notation import describe

NAMED_EFFECTS = ("haste", "surprised", "prone", "mounted", "sleep", "out", "disarmed")
"""The named effects that the rules act on, along with the kinds of cover."""

_FURTHER = " further"


def apply_effects(
    play: Play, victim: BaseFighter, effects: Effects, *, location: str = "", wound: str = ""
) -> None:
    was_conscious = victim.conscious
    victim.health = hurt(
        victim.health, effects, late=victim.late, location=location, wound=wound, secret=play.withheld
    )
    if effects.hits and victim.ongoing:
        curing.on_hurt(play, victim.name)
        was_conscious |= victim.conscious
    if effects.weapon_breaks and (held := _held_weapons(play, victim)):
        weapon = weapon_in_hand(victim)
        break_weapon(victim, weapon if weapon in held else held[0])
    check_condition(play, victim, was_conscious)


def apply_result(
    play: Play, victim: BaseFighter, result: Critical, dealer: BaseFighter | None, key: str
) -> None:
    """Apply a worded result. Its bonus goes to whoever dealt it, if anyone did, and starts next round."""
    effects = _applicable_effects(play, victim, result)
    on_victim = replace(effects, bonus=0, bonus_rounds=0)
    if play.narrated and (on_victim != Effects() or not (result.doubt or effects.bonus)):
        play.say("effect", f"{victim.name}: {describe(on_victim)}")
    # A GM's own table may not say where a blow lands, and a mortal wound needs a place.
    location = result.location or ("body" if result.table and effects.dies_in is not None else "")
    apply_effects(play, victim, effects, location=location, wound=result.wound)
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
        for further in criticals.roll_further(play, key + _FURTHER, effects.critical, victim.name, by):
            apply_result(play, victim, further, attacker, key + _FURTHER)


def _applicable_effects(play: Play, victim: BaseFighter, result: Critical) -> Effects:
    effects, immunities = immunity.after_immunities(result.effects, victim.sheet, result.wound)
    if immunities:
        play.say("note", f"Ignored: {victim.name} is immune to {' and '.join(immunities)}.")
    if effects.prone and victim.under("flying"):
        play.say("note", f"Ignored: {victim.name} is flying, and is not knocked down.")
        effects = replace(effects, prone=False)
    loses_weapon = effects.disarmed or effects.weapon_breaks
    if loses_weapon and victim.sheet.attacks and not _held_weapons(play, victim):
        play.say("note", f"Ignored: {victim.name} has no weapon to drop or break.")
        return replace(effects, disarmed=False, weapon_breaks=False)
    return effects


def _held_weapons(play: Play, fighter: BaseFighter) -> list[str]:
    """The attacks made with a weapon that can be dropped or broken, unlike teeth, fists or breath."""
    return [name for name in fighter.sheet.attacks if fighter.weapon(play.tables, name).is_held]


def weapon_in_hand(fighter: BaseFighter) -> str:
    """The last weapon used this round, or the declared one, or the first that is unbroken."""
    attacks = fighter.sheet.attacks
    for name in fighter.preferred_weapons:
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
    """Set a named effect for some rounds, or with None until it is ended. 0 rounds ends it.

    Unless it is set `anew`, an earlier effect of that name keeps its numbers and any longer duration.
    """
    was_conscious, health = fighter.conscious, fighter.health
    label = find(label, (*NAMED_EFFECTS, *charts.covers())) or label
    if rounds == 0:
        fighter.health = reviving.without_effect(health, label)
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
        fighter.health = health.under(_merge_effects(earlier, effect) if earlier else effect)
    check_condition(play, fighter, was_conscious)


def _merge_effects(earlier: Timer, effect: Timer) -> Timer:
    def lasts(timer: Timer) -> float:
        return math.inf if timer.rounds is None else timer.rounds + timer.waits

    return replace(
        max(effect, earlier, key=lasts), value=effect.value or earlier.value, db=effect.db or earlier.db
    )


def check_condition(play: Play, fighter: BaseFighter, was_conscious: bool) -> None:
    """Start or stop the dying count, and report if the fighter has dropped, died or come round."""
    fighter.check_death(play)
    health, name = fighter.health, fighter.name
    if health.dead:
        if not (health.of("soul") or health.effect(SOUL_GONE)):
            fighter.health = replace(health, timers=(fighter.soul_timer,))
            play.say("effect", f"{play.name(name)} is dead.")
            play.facts.dead.append(name)
        # Death keeps its own count of what holds the soul and stays decay.
        for flag in (LIFEKEEPING, PRESERVATION):
            if flag in fighter.influences.flags and not fighter.health.effect(flag):
                kept = Timer("effect", rounds_under(fighter.ongoing, flag), label=flag)
                fighter.health = fighter.health.adding(kept)
    elif was_conscious and not fighter.conscious:
        play.say("effect", f"{play.name(name)} is unconscious.")
        play.facts.down.append(name)
    elif fighter.conscious and not was_conscious:
        play.say("effect", f"{play.name(name)} comes round.")
