"""The actions with which the GM deals out wounds, criticals, healing and named effects directly."""

from contextlib import suppress

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.roster import ROSTER, called
from rmwidgets._core.ruleset import named
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Critical, Effects
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._systems.rolemaster import (
    critical_results,
    criticals,
    editing,
    harm,
    healing,
    immunity,
    reviving,
)
from rmwidgets._systems.rolemaster.criticals import CriticalRoll, Lookup
from rmwidgets._systems.rolemaster.fighter import fighter_of
from rmwidgets._systems.rolemaster.health import COMA, SOUL_GONE
from rmwidgets._systems.shared.effects import gm_actions
from rmwidgets._systems.shared.group_actions import several
from rmwidgets._systems.shared.notes import gives_away
from rmwidgets._systems.shared.rolling import sentence
from rmwidgets._systems.shared.table_rulings import SETTLED
from rmwidgets._tables.parsing.clause_notation import is_effect
from rmwidgets._tables.parsing.effect_notation import combine, describe, parse_effects
from rmwidgets._tables.parsing.spellings import SEVERITIES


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
    victim = fighter_of(play, name)
    numbers = Effects(
        hits=hits,
        stun=stun,
        no_parry=no_parry,
        must_parry=must_parry,
        bleed=bleed,
        penalty=-abs(penalty),
        dies_in=dies_in,
    )
    try:
        typed = parse_effects(effects or "no effect")
    except RulesError:
        # What no critical can do, such as dice or a condition, is an effect.
        if numbers != Effects() or not is_effect(effects):
            raise
        gm_actions.lay(play, [victim.name], "wound", effects, None, 1)
        return
    dealt = [each for each in (numbers, typed) if each != Effects()]
    if typed.lost or typed.useless or typed.severity or typed.wound:
        # These say what the wound is, so the numbers given beside them belong to the same one.
        dealt = [combine(numbers, typed)]
    play.title = f"{victim.name} is wounded"
    play.outcome = ", ".join(map(describe, dealt)) or "no effect"
    play.facts.add_wound(victim.name, sum(each.hits for each in dealt))
    for each in dealt:
        harm.apply_result(play, victim, Critical(effects=each, location=location), victim, "wound")


def settle(
    play: Play,
    *,
    name: Name,
    about: Words,
    text: Words,
    known: Words,
    entry: Words = "",
    by: Words = "",
    location: Words = "",
    kind: Words = "",
) -> None:
    """Ask the GM about a doubtful result that a cell left open, and remember the answer for its `entry`."""
    victim = fighter_of(play, name)
    play.title = f"What happens to {victim.name}"
    play.say("text", text, about)
    play.say("note", f"Applied so far: {known}.")
    effects = critical_results.ask_effects(play, "What else does it do?")
    play.outcome = describe(effects)
    if entry:
        # What one result cannot hold, such as two penalties of different lengths, is asked for each time.
        with suppress(RulesError):
            play.state.put(SETTLED, entry, combine(parse_effects(known), effects))
    dealer = fighter_of(play, by) if by in play.state.all(ROSTER) else None
    result = Critical(about, effects=effects, location=location, wound=kind)
    harm.apply_result(play, victim, result, dealer, "settle")


def critical(
    play: Play, *, table: Name, severity: Words = "", target: Words = "", mod: Number = 0, by: Words = ""
) -> None:
    """Roll on any worded table, for a victim or just to read it. Any bonus goes to the attacker, `by`."""
    table, column = critical_results.table_and_column(play.tables, table, severity)
    victim = fighter_of(play, target) if target else None
    play.title = sentence(critical_results.title(table, column))
    dealt = CriticalRoll((Lookup(table, column, "large" in table),))
    if victim:
        play.title += f" on {victim.name}"
        play.facts.target, play.facts.hits = victim.name, 0
        if column in SEVERITIES:
            dealt = criticals.plan_lone_roll(play.tables, table, column, victim.sheet)
    for note in dealt.notes:
        play.say("note", note)
    if not dealt.readings:
        play.outcome = "ignored"
        return
    roll = play.roll("critical", dealt.dice, play.title)
    play.facts.total = total = roll.total + mod
    if mod:
        play.say("roll", f"{roll} {mod:+} = {total}")
    elif len(roll.throws) > 1:
        play.say("roll", f"{roll} = {total}")
    if victim:
        # The bonus of a maneuver or a mishap is for whoever made it.
        own = table.endswith(("maneuver", "fumble", "failure"))
        dealer = victim if own else fighter_of(play, by) if by else None
        results, by = [], dealer.name if dealer else ""
        for table, column, whole in dealt.readings:
            score = total if whole else roll.natural + mod
            results.append(
                critical_results.read_result(play, "critical", table, column, score, victim.name, by)
            )
        for result in results:
            harm.apply_result(play, victim, result, dealer, "critical")
        play.facts.hits = sum(result.hits for result in results)
        shown = [
            replace(r, effects=immunity.after_immunities(r.effects, victim.sheet, r.wound)[0])
            for r in results
        ]
    else:
        result = critical_results.look_up(play, table, column, total)
        for branch in result.branches:
            play.say("effect", f"{branch.label}: {describe(branch.effects)}")
        if not result.branches:
            play.say("effect", _describe_result(result))
        shown = results = [result]
    play.facts.criticals = results
    play.outcome = f"{total}, {'; '.join(map(_describe_result, shown))}"


def _describe_result(result: Critical) -> str:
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
    restore: Words = "",
) -> None:
    """Rounds of `stun` come off stun and no parry alike, and what is over comes off must parry.

    `restore` gives back a lost or useless part, the "soul", or "all" of them.
    """
    patient = fighter_of(play, name)
    was_conscious = patient.conscious
    saved = revive and (patient.health.dead or patient.health.dies_in is not None)
    said = [reviving.restore(play, patient, restore)] if restore.strip() else []
    if revive:
        reviving.revive(play, patient)
        if patient.health.effect(COMA):
            said.append("in a coma")
        if patient.health.effect(SOUL_GONE):
            play.warn(f"{patient.name}'s soul has left, so the body lies in a coma until that is restored.")
    elif patient.health.dead:
        play.warn(f"{patient.name} is dead, and stays so unless revived.")
    patient.health = healing.healed(
        patient.health, hits=hits, stun=stun, bleed=bleed, penalty=abs(penalty), pp=pp, exhaustion=exhaustion
    )
    if revive:
        healing.give_back_fatal_hits(play, patient)
    amounts = {
        "hits": hits,
        "stun": stun,
        "bleed": bleed,
        "penalty": abs(penalty),
        "PP": pp,
        "exhaustion": exhaustion,
    }
    play.title = f"{patient.name} is {'saved from death' if saved else 'healed'}"
    play.outcome = ", ".join([*(f"{amount} {label}" for label, amount in amounts.items() if amount), *said])
    harm.check_condition(play, patient, was_conscious)


def effect(
    play: Play,
    *,
    who: tuple[Name, ...],
    name: Name,
    rounds: Count | None = None,
    bonus: Number = 0,
    db: Number = 0,
    effects: Words = "",
    level: Count = 1,
) -> None:
    """Set a named effect, for some rounds or until it is ended. `rounds=0` ends it."""
    names = called(play.state, who)
    fighters = [fighter_of(play, each) for each in names]
    play.secret = rounds != 0 and gives_away(play, name)
    notation = gm_actions.notation_for(name, effects, rounds, has_numbers=bool(bonus or db))
    if rounds != 0 and notation:
        gm_actions.lay(play, names, name, notation, rounds, level)
        return
    gm_actions.note_near_miss(play, name, harm.NAMED_EFFECTS)
    if rounds == 0 and not (gm_actions.end(play, names, name) or any(each.under(name) for each in fighters)):
        raise RulesError(f"There is no {name!r} on {', '.join(names)} to end.")
    details = [plural(rounds, "round")] if rounds else []
    if bonus:
        details.append(f"{bonus:+}")
    if db:
        details.append(f"{db:+} DB")
    play.title = f"{sentence(name)} {'ends for' if rounds == 0 else 'on'} {', '.join(names)}"
    play.outcome = ", ".join(details)
    for fighter in fighters:
        harm.set_effect(play, fighter, name, rounds, bonus, db, anew=True)


ACTIONS = named(
    several(wound, "wounded"),
    several(heal, "healed"),
    several(editing.edit, "edited"),
    critical,
    settle,
    effect,
)
