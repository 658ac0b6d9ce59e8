"""Preparing and casting a spell in RMSS, automatically or with a casting maneuver."""

from collections.abc import Iterator, Mapping
from typing import Literal

from rmwidgets._core import roster
from rmwidgets._core.cards import plural
from rmwidgets._core.lists import SpellKind
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._systems.rmss import charts, defense, maneuver_rolls, schedule
from rmwidgets._systems.rmss.character import casting_load
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.other_actions import warn_if_busy
from rmwidgets._systems.rmss.state import begun
from rmwidgets._systems.rolemaster import idle_rounds, spell_costs, spell_effects
from rmwidgets._systems.rolemaster.charts import spent_penalty
from rmwidgets._systems.rolemaster.sheet import Spell
from rmwidgets._systems.rolemaster.state import CAST, LIGHT_EFFORT, PREPARE
from rmwidgets._systems.shared.tokens import Place

Hands = Literal["none", "one", "two"]
Voice = Literal["none", "whisper", "normal", "shout"]

_AUTOMATIC_LISTS = ("own base", "own realm open", "own realm closed")


def prepare(play: Play, *, caster: Name) -> None:
    me = Fighter(play.state, play.name(caster))
    idle_rounds.make_time(play, me, PREPARE, begun)
    play.object(schedule.objections(me))
    warn_if_busy(play, me, PREPARE)
    # It takes the place of a declared cast or of the default attack, unless haste leaves room for both.
    step = me.next_step("prepare")
    if step is None and me.left - PREPARE < CAST:
        step = me.next_step("cast", "attack")
    me.spend(PREPARE, step)
    spell_costs.add_preparation(play, me)


def cast(
    play: Play,
    *,
    caster: Name,
    spell: Name,
    target: tuple[Words, ...] = (),
    level: Count | None = None,
    kind: SpellKind | None = None,
    ob: Number | None = None,
    rounds: Count | None = None,
    feet: Count | None = None,
    center: Place | None = None,
    pp: Count | None = None,
    effects: Words | None = None,
    item: bool = False,
    adder: bool = True,
    hands: Hands = "one",
    voice: Voice = "whisper",
    metal: Count | None = None,
    organic: Count | None = None,
    living: Count | None = None,
    mod: Number = 0,
) -> None:
    """`metal`, `organic` and `living` are pounds carried, in place of those on a character's sheet."""
    me = Fighter(play.state, play.name(caster))
    name, known = spell_costs.spell_of(
        play, me, spell, item=item, level=level, kind=kind, ob=ob, rounds=rounds, effects=effects
    )
    activity = spell_costs.casting_activity(known)
    # A round allows only one spell, however little activity that spell took.
    idle_rounds.make_time(play, me, me.left + 1 if me.turn.cast else activity, begun)
    burst, names, feet = spell_costs.find_targets(play, me, name, known, target, center, feet)
    cost, by_adder = spell_costs.price(me, known, pp, adder=adder)
    play.object(schedule.objections(me))
    if me.turn.cast:
        play.warn(f"{me.name} has already cast a spell this round.")
    else:
        warn_if_busy(play, me, activity)
    play.object(spell_costs.objections(me, known, cost, feet, names))

    step = me.next_step("cast", "prepare", "attack")
    carried = casting_load.carried(play.state, me.name, metal=metal, organic=organic, living=living)
    timing = me.phase_modifier(step.phase) if step and not me.turn.held else ()
    maneuver = _maneuver_needed(play, me, known, timing, _interference(me, known, hands, voice, carried))
    # An instantaneous spell leaves room for whatever else was to be done.
    me.spend(activity, None if known.instant and step and step.what != "cast" else step)
    me.set_turn(cast=True, held=False, effort=me.turn.effort + LIGHT_EFFORT)
    roster.reveal(play.state, me.name)

    result, failure_modifier = _maneuver(play, me, *maneuver) if maneuver else ("success", None)
    play.facts.cast = False
    if result == "partial success":
        play.outcome = "not cast; may try again next round"
        me.set_turn(preparing=True)
        return
    targets = [Fighter(play.state, each) for each in names]
    casting = spell_effects.Casting(
        play,
        me,
        name,
        known,
        targets,
        feet,
        timing,
        mod,
        burst,
        defense.defensive_bonus,
        known.level if item else me.sheet.level,
    )
    failure = casting.take_effect() if failure_modifier is None else casting.fail(failure_modifier)
    if not known.instant:
        me.set_turn(prepared=0)
    spell_costs.pay(play, me, cost, failure, by_adder=by_adder)


def _interference(
    me: Fighter, spell: Spell, hands: Hands, voice: Voice, carried: Mapping[str, float]
) -> Bonus:
    """The casting modifiers for armor, helmet, hands, voice and load, which depend on the spell's realms."""
    sheet = me.sheet
    realms = spell.realm or sheet.realm
    helm = "metal" if sheet.headgear == "full" else sheet.headgear or "none"
    return adding(
        ("armor", charts.casting_in_armor(sheet.at, realms)),
        ("helmet", charts.casting("helmet", helm, realms)),
        ("hands", charts.casting("free hands", hands, realms)),
        ("voice", charts.casting("voice", voice, realms)),
        *casting_load.interference(carried, realms),
    )


def _maneuver_needed(
    play: Play, me: Fighter, spell: Spell, timing: Bonus, interference: Bonus
) -> tuple[Bonus, Bonus] | None:
    """The casting maneuver's whole bonus and the spell's own part of it; None if casting is automatic."""
    sheet = me.sheet
    snap = total(timing) < 0 and not spell.instant
    obstacles = [] if spell.item else list(_why_not_automatic(me, spell, snap, interference))
    prepared = None if spell.instant else me.turn.prepared
    own = (
        *adding(
            ("preparation", charts.preparation(sheet.level - spell.level, prepared)),
            ("list", charts.casting("list", spell.list, ["essence"])),
            ("snap", -20 if snap else 0),
            ("PP spent", spent_penalty(me.health.pp_spent, sheet.pp) if sheet.pp else 0),
        ),
        *interference,
    )
    care = timing if total(timing) > 0 else ()
    skill = adding(("list skill", spell.skill))
    whole = (Modifier("casting", 50), *skill, *own, *care, *maneuver_rolls.hindrances(me))
    # Once the spell's own roll is made, nothing that happens while it waits calls for a maneuver before it.
    needs = (obstacles, whole, own)
    obstacles, whole, own = play.keep("casting", needs, tuple[list[str], Bonus, Bonus], "attack")
    play.say("note", f"Not automatic: {'; '.join(obstacles)}." if obstacles else "Automatic.")
    return (whole, own) if obstacles else None


def _why_not_automatic(me: Fighter, spell: Spell, snap: bool, interference: Bonus) -> Iterator[str]:
    """Why the spell cannot be cast without a maneuver."""
    sheet, prepared = me.sheet, me.turn.prepared
    if spell.level > sheet.level:
        yield f"level {spell.level} is above the caster's"
    elif not spell.instant and prepared < (needed := charts.preparation_needed(sheet.level - spell.level)):
        yield f"it needs {plural(needed, 'round')} of preparation, and has {prepared}"
    if spell.list not in _AUTOMATIC_LISTS:
        yield f"the list is {spell.list}"
    if snap:
        yield "it is a snap action"
    if sheet.pp and 4 * me.health.pp_spent > sheet.pp:
        yield "over a quarter of the PP are spent"
    for step in interference:
        if step.value < 0:
            yield f"{step.value} for {step.label}"


def _maneuver(play: Play, me: Fighter, whole: Bonus, own: Bonus) -> tuple[str, int | None]:
    """The casting maneuver's result and, if the spell fails by it, what is added to the failure roll."""
    _, row = maneuver_rolls.graded_roll(
        play, "casting", "Casting maneuver", me, play.sum(whole), "casting-results"
    )
    result, multiplier = row["result"], row["failure_mod_multiplier"]
    maneuver_rolls.apply_static_result(play, me, "casting maneuver", result, aloud=result != "success")
    return result, int(multiplier) * max(0, -total(own)) if multiplier else None
