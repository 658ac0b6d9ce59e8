"""Taking wounds and being rid of them; unconsciousness and death."""

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.checking import Count, Name, Number, Words
from rmwidgets._core.dice import D100, HIGH_OPEN
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold
from rmwidgets._core.scene import called
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import charts, switches
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster import reading
from rmwidgets._systems.rolemaster.health import Timer, hurt, mended, shortened
from rmwidgets._tables.notation import describe, parse_effects
from rmwidgets._tables.results import Critical, Effects

NAMED_EFFECTS = ("haste", "surprised", "prone", "mounted", "sleep", "out", "disarmed")
"""The named effects that the rules act on, along with the kinds of cover."""


def inflict(play: Play, victim: Fighter, effects: Effects, *, location: str = "", wound: str = "") -> None:
    was_conscious = victim.conscious
    victim.health = hurt(victim.health, effects, late=victim.late, location=location, wound=wound)
    if effects.weapon_breaks and (weapon := weapon_in_hand(victim)):
        victim.health = victim.health.under(Timer("effect", None, label=f"broken {weapon}"))
    take_stock(play, victim, was_conscious)


def suffer(play: Play, victim: Fighter, result: Critical, dealer: Fighter, key: str) -> None:
    """Apply a worded result. Its bonus goes to whoever dealt it."""
    effects = result.effects
    if effects != Effects() or not result.doubt:
        play.say("effect", f"{victim.name}: {describe(replace(effects, bonus=0, bonus_rounds=0))}")
    inflict(play, victim, effects, location=result.location, wound=result.wound)
    if effects.bonus:
        rounds = effects.bonus_rounds or 1
        dealer.health = dealer.health.adding(Timer("bonus", rounds, True, effects.bonus))
        play.say("effect", f"{dealer.name}: {effects.bonus:+} for the next {plural(rounds, 'round')}")
    if effects.critical and not key.endswith("further"):
        for further in reading.further_critical(play, key, effects.critical, victim.name):
            suffer(play, victim, further, victim, f"{key} further")


def weapon_in_hand(fighter: Fighter) -> str:
    attacks = fighter.sheet.attacks
    whole = [name for name in attacks if not fighter.under(f"broken {name}")]
    known = (*fighter.turn.swung[-1:], fighter.orders.weapon, *whole, *attacks)
    return next((name for name in known if name in attacks), "")


def take_stock(play: Play, fighter: Fighter, was_conscious: bool) -> None:
    """Start or stop the dying count, and say who has dropped, died or come round."""
    health, sheet, name = fighter.health, fighter.sheet, fighter.name
    limit = sheet.hits + sheet.constitution
    if not switches.DYING.on(play.state):
        health = replace(health, dead=health.dead or health.taken >= limit)
    elif health.taken <= limit:
        health = health.without("dying")
    elif not health.dead and not health.of("dying"):
        rounds = max(1, sheet.soul + sheet.bonus("Co"))
        health = health.adding(Timer("dying", rounds, fighter.late))
        play.say(
            "effect", f"{name} is dying: {health.taken} hits is past {limit}. {plural(rounds, 'round')} left."
        )
    if health.dead and not health.of("soul") and not health.effect("soul gone"):
        soul = Timer("soul", max(1, sheet.soul))
        health = replace(health, timers=(soul,))
        play.say("effect", f"{name} is dead.")
        play.facts.setdefault("dead", []).append(name)
    fighter.health = health
    if was_conscious != fighter.conscious and not health.dead:
        play.say("effect", f"{name} is unconscious." if was_conscious else f"{name} comes round.")
        if was_conscious:
            play.facts.setdefault("down", []).append(name)


def wound(
    play: Play,
    *,
    name: Name,
    hits: Count = 0,
    stun: Count = 0,
    no_parry: Count = 0,
    must_parry: Count = 0,
    bleed: Count = 0,
    penalty: Number = 0,
    dies_in: Count | None = None,
    location: Words = "",
    effects: Words = "",
) -> None:
    victim = Fighter(play.state, play.name(name))
    numbers = Effects(
        hits=hits,
        stun=stun,
        no_parry=no_parry,
        must_parry=must_parry,
        bleed=bleed,
        penalty=-abs(penalty),
        dies_in=dies_in,
    )
    dealt = [each for each in (numbers, parse_effects(effects or "no effect")) if each != Effects()]
    play.title = f"{victim.name} is wounded"
    play.outcome = ", ".join(map(describe, dealt)) or "no effect"
    play.facts |= {"target": victim.name, "hits": sum(each.hits for each in dealt)}
    for each in dealt:
        suffer(play, victim, Critical("", "", 0, "", "", each, location=location), victim, "wound")


def settle(play: Play, *, name: Name, about: Words, text: Words, known: Words) -> None:
    """Put to the GM a result that a cell could not read for itself."""
    victim = Fighter(play.state, play.name(name))
    play.title = f"What happens to {victim.name}"
    play.say("text", text, about)
    play.say("note", f"Applied so far: {known}.")
    effects = reading.ask_effects(play, "What else does it do?")
    play.outcome = describe(effects)
    suffer(play, victim, Critical("", "", 0, text, "", effects), victim, "settle")


def critical(play: Play, *, table: Name, severity: Words = "", target: Words = "", mod: Number = 0) -> None:
    """Roll on any worded table, for a victim or just to read it."""
    table, column = reading.table_and_column(reading.library(play), table, severity)
    victim = Fighter(play.state, play.name(target)) if target else None
    play.title = f"{column} {table}" if len(column) == 1 else f"{table.capitalize()}, {column}"
    play.title += f" on {victim.name}" if victim else ""
    roll = play.roll("critical", HIGH_OPEN if "large" in table else D100, play.title)
    total = roll.total + mod
    play.facts["total"] = total
    if mod or len(roll.throws) > 1:
        play.say("roll", f"{roll}{f' {mod:+}' if mod else ''} = {total}")
    if victim:
        result = reading.read_result(play, "critical", table, column, total, victim.name)
        suffer(play, victim, result, victim, "critical")
        play.facts |= {"target": victim.name, "hits": result.hits}
    else:
        result = reading.look_up(play, table, column, total)
        for text in [f"{b.label}: {describe(b.effects)}" for b in result.branches] or [_known(result)]:
            play.say("effect", text)
    play.facts["criticals"] = [result]
    play.outcome = f"{total}, {_known(result)}"


def _known(result: Critical) -> str:
    if not result.doubt:
        return describe(result.effects)
    known = "" if result.effects == Effects() else f"{describe(result.effects)}; "
    return f"{known}for the GM to judge"


def heal(
    play: Play,
    *,
    name: Name,
    hits: Count = 0,
    stun: Count = 0,
    bleed: Count = 0,
    penalty: Number = 0,
    pp: Count = 0,
    exhaustion: Count = 0,
    revive: bool = False,
) -> None:
    patient = Fighter(play.state, play.name(name))
    health, was_conscious = patient.health, patient.conscious
    if revive:
        if health.effect("soul gone"):
            play.warn(f"{patient.name}'s soul has left.")
        health = (
            replace(health, dead=False).without("dies", "dying", "soul").ending("out").ending("soul gone")
        )
    elif health.dead:
        play.warn(f"{patient.name} is dead, and stays so unless revived.")
    health = mended(health, bleed=bleed, penalty=abs(penalty))
    health = (
        shortened(health, "must parry", stun - health.rounds("stun"))
        if stun > health.rounds("stun")
        else health
    )
    health = shortened(shortened(health, "stun", stun), "no parry", stun)
    patient.health = replace(
        health,
        taken=max(0, health.taken - hits),
        pp_spent=max(0, health.pp_spent - pp),
        fatigue=max(0, health.fatigue - 60 * exhaustion),
    )
    amounts = {
        "hits": hits,
        "stun": stun,
        "bleed": bleed,
        "penalty": abs(penalty),
        "PP": pp,
        "exhaustion": exhaustion,
    }
    play.title = f"{patient.name} is {'saved from death' if revive else 'healed'}"
    play.outcome = ", ".join(f"{amount} {label}" for label, amount in amounts.items() if amount)
    take_stock(play, patient, was_conscious)


def effect(
    play: Play,
    *,
    who: tuple[Name, ...],
    name: Name,
    rounds: Count | None = None,
    bonus: Number = 0,
    db: Number = 0,
) -> None:
    """Leave a named effect, until it is ended or for some rounds. For 0 rounds ends it."""
    names = [play.name(each) for each in called(play.state, who)]
    fighters = [Fighter(play.state, each) for each in names]
    play.title = f"{name.capitalize()} {'ends for' if rounds == 0 else 'on'} {', '.join(names)}"
    if rounds == 0 and not any(fighter.under(name) for fighter in fighters):
        raise RulesError(f"There is no {name!r} on {', '.join(names)} to end.")
    details = (plural(rounds, "round") if rounds else "", f"{bonus:+}" * bool(bonus), f"{db:+} DB" * bool(db))
    play.outcome = ", ".join(filter(None, details))
    for fighter in fighters:
        enchant(play, fighter, name, rounds, bonus, db)


def enchant(
    play: Play, fighter: Fighter, label: str, rounds: int | None, bonus: int = 0, db: int = 0
) -> None:
    was_conscious = fighter.conscious
    label = find(label, (*NAMED_EFFECTS, *charts.covers())) or label
    if label.endswith("cover"):
        for cover in charts.covers():
            fighter.health = fighter.health.ending(cover)
    if rounds is None and fold(label) == "surprised":
        rounds = 1
    timer = Timer("effect", rounds, fighter.late and rounds is not None, bonus, label, db)
    fighter.health = fighter.health.ending(label) if rounds == 0 else fighter.health.under(timer)
    take_stock(play, fighter, was_conscious)
