"""Preparing a spell and getting it cast: automatically, or by maneuver."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from rmwidgets._core import scene
from rmwidgets._core.cards import plural
from rmwidgets._core.checking import Count, Name, Number, Words
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import find, unknown
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import charts, checks, schedule, spells, switches
from rmwidgets._systems.rmss.deeds import object_if_spent
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.orders import CAST, PREPARE, casting_activity
from rmwidgets._systems.rmss.turn import LIGHT_EFFORT, Step
from rmwidgets._systems.rolemaster.sheet import Spell, SpellKind
from rmwidgets._systems.tokens import Place

Hands = Literal["none", "one", "two"]
Voice = Literal["none", "whisper", "normal", "shout"]

_AUTOMATIC_LISTS = ("own base", "own realm open", "own realm closed")


def prepare(play: Play, *, caster: Name) -> None:
    me = Fighter(play.state, play.name(caster))
    schedule.object_if_unable(play, me)
    object_if_spent(play, me, PREPARE)
    # It takes the place of a declared cast or of the default attack, unless haste leaves room for both.
    step = me.next_step("prepare")
    if step is None and me.left - PREPARE < CAST:
        step = me.next_step("cast", "attack")
    me.spend(PREPARE, step)
    me.mark(prepared=me.turn.prepared + 1, preparing=True, effort=me.turn.effort + LIGHT_EFFORT)
    play.title, play.outcome = f"{me.name} prepares a spell", plural(me.turn.prepared, "round")
    play.facts["actor"] = me.name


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
    hands: Hands = "one",
    voice: Voice = "whisper",
    mod: Number = 0,
) -> None:
    me = Fighter(play.state, play.name(caster))
    name = find(spell, me.sheet.spells) or spell
    known = _spell(me, name, level=level, kind=kind, ob=ob, rounds=rounds)
    said = [each for each in target if each]
    names = [play.name(each) for each in scene.called(play.state, said)] if said else []
    if center is not None and known.kind != "area":
        raise RulesError(f"{name} is not an area spell, so it has no center.")
    if known.kind != "utility" and not names and center is None:
        raise RulesError(f"{name} is an attack, so it needs a target.")
    play.title = f"{me.name} casts {name} on {', '.join(names)}" if names else f"{me.name} casts {name}"
    play.facts |= {"actor": me.name, "spell": name, "level": known.level, "target": next(iter(names), None)}
    burst = None
    if known.kind == "area":
        burst, names = spells.burst(play, me.name, known, names, center)
    if feet is None:
        feet = me.feet_from(burst) if burst else me.feet_to(names[0]) if names else None
    cost = known.cost if pp is None else pp
    _object(play, me, known, cost, feet)

    step = me.next_step("cast", "prepare", "attack")
    maneuver = _maneuver_needed(play, me, known, step, _interference(me, known, hands, voice))
    timing = me.phase_modifier(step.phase) if step else ()
    # An instantaneous spell leaves room for whatever else was to be done.
    me.spend(casting_activity(known), None if known.instant and step and step.what != "cast" else step)
    me.mark(cast=True, held=False, effort=me.turn.effort + LIGHT_EFFORT)
    scene.reveal(play.state, me.name)

    result, failure_modifier = _maneuver(play, me, *maneuver) if maneuver else ("success", None)
    play.facts["cast"] = False
    if result == "partial success":
        play.outcome = "not cast; may try again next round"
        me.mark(preparing=True)
        return
    targets = [Fighter(play.state, each) for each in names]
    casting = spells.Casting(play, me, name, known, targets, feet, timing, mod, burst)
    failure = casting.take_effect() if failure_modifier is None else casting.fail(failure_modifier)
    play.facts["cast"] = failure is None
    if not known.instant:
        me.mark(prepared=0)
    if failure is None or not failure.keeps_pp:
        _pay(play, me, cost)


def _spell(me: Fighter, name: str, **said: int | str | None) -> Spell:
    """The sheet's spell, with whatever was said at the casting in place of its own."""
    given = {field: value for field, value in said.items() if value is not None}
    if name not in me.sheet.spells and "level" not in given:
        error = unknown(name, me.sheet.spells, f"spell of {me.name}")
        raise RulesError(f"{error} For a new one, give its level and kind.")
    return replace(me.sheet.spells.get(name, Spell(1)), **given)


def _object(play: Play, me: Fighter, spell: Spell, cost: int, feet: int | None) -> None:
    schedule.object_if_unable(play, me)
    if me.turn.cast:
        play.warn(f"{me.name} has already cast a spell this round.")
    else:
        object_if_spent(play, me, casting_activity(spell))
    if not me.can_afford(cost):
        play.warn(f"{me.name} has {me.pp_left} PP left, and needs {cost}.")
    if spell.range is not None and (feet or 0) > spell.range:
        play.warn(f"{feet} ft is beyond the spell's {spell.range} ft.")


def _pay(play: Play, me: Fighter, cost: int) -> None:
    if cost:
        me.health = replace(me.health, pp_spent=me.health.pp_spent + cost)
        left = f", {me.pp_left} left" if me.sheet.pp else ""
        play.say("effect", f"{me.name}: {cost} PP{left}")


def _interference(me: Fighter, spell: Spell, hands: Hands, voice: Voice) -> Bonus:
    """What the spell's realms make of armor, helmet, hands and voice."""
    sheet = me.sheet
    realms = spell.realm or sheet.realm
    helm = "metal" if sheet.headgear == "full" else sheet.headgear or "none"
    return adding(
        ("armor", charts.casting_in_armor(sheet.at, realms)),
        ("helmet", charts.casting("helmet", helm, realms)),
        ("hands", charts.casting("free hands", hands, realms)),
        ("voice", charts.casting("voice", voice, realms)),
    )


def _maneuver_needed(
    play: Play, me: Fighter, spell: Spell, step: Step | None, interference: Bonus
) -> tuple[Bonus, Bonus] | None:
    """The casting maneuver's whole bonus and the spell's own part of it; None if casting is automatic."""
    sheet = me.sheet
    snap = bool(step and step.phase == "snap" and not spell.instant and switches.PHASES.on(play.state))
    # Once the spell's own roll is made, nothing that happens while it waits calls for a maneuver before it.
    under_way = "casting" in play.kept and "attack" in play.answers and "casting" not in play.answers
    obstacles = [] if spell.item or under_way else list(_obstacles(me, spell, snap, interference))
    prepared = None if spell.instant else me.turn.prepared
    own = (
        *adding(
            ("preparation", charts.preparation(sheet.level - spell.level, prepared)),
            ("list", charts.casting("list", spell.list, ["essence"])),
            ("snap", -20 if snap else 0),
            ("PP spent", charts.share_penalty(me.health.pp_spent, sheet.pp) if sheet.pp else 0),
        ),
        *interference,
    )
    whole = (Modifier("casting", 50), *adding(("list skill", spell.skill)), *own, *checks.hindrances(me))
    obstacles, whole, own = play.keep("casting", (obstacles, whole, own), tuple[list[str], Bonus, Bonus])
    play.say("note", f"Not automatic: {'; '.join(obstacles)}." if obstacles else "Automatic.")
    return (whole, own) if obstacles else None


def _obstacles(me: Fighter, spell: Spell, snap: bool, interference: Bonus) -> Iterator[str]:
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
    _, row = checks.graded_roll(play, "casting", "Casting maneuver", me, play.sum(whole), "casting-results")
    result, multiplier = row["result"], row["failure_mod_multiplier"]
    checks.tell(play, me, "casting maneuver", result, aloud=result != "success")
    return result, int(multiplier) * max(0, -total(own)) if multiplier else None
