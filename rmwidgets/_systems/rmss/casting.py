"""Preparing a spell and getting it cast: automatically, or by maneuver."""

from msgspec.structs import replace

from rmwidgets._core import scene
from rmwidgets._core.cards import plural
from rmwidgets._core.checking import Count, Name, Number, Words
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import find, unknown
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import charts, schedule, spells, switches
from rmwidgets._systems.rmss.deeds import object_if_spent
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.maneuvers import STATIC_DICE, hindrances
from rmwidgets._systems.rolemaster.reading import library
from rmwidgets._systems.rolemaster.sheet import Spell, SpellKind


def prepare(play: Play, *, caster: Name) -> None:
    me = Fighter(play.state, play.name(caster))
    schedule.object_if_unable(play, me)
    object_if_spent(play, me, 90)
    me.spend(90, me.next_step("prepare", "cast"))
    me.mark(prepared=me.turn.prepared + 1, preparing=True, effort=me.turn.effort + 10)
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
    mod: Number = 0,
) -> None:
    me = Fighter(play.state, play.name(caster))
    name = find(spell, me.sheet.spells) or spell
    known = _spell(me, name, level=level, kind=kind, ob=ob, rounds=rounds)
    targets = [
        Fighter(play.state, play.name(each)) for each in scene.called(play.state, [t for t in target if t])
    ]
    if known.kind != "utility" and not targets:
        raise RulesError(f"{name} is an attack, so it needs a target.")
    play.title = f"{me.name} casts {name}" + (f" on {', '.join(t.name for t in targets)}" if targets else "")
    play.facts |= {
        "actor": me.name,
        "spell": name,
        "level": known.level,
        "target": targets[0].name if targets else None,
    }
    feet = me.feet_to(targets[0].name) if targets and feet is None else feet

    activity, cost = 10 if known.instant else 75, 0 if known.item else known.level
    step = me.next_step("cast", "prepare", "attack")
    snap = bool(step and step.phase == "snap" and not known.instant and switches.PHASES.on(play.state))
    _object(play, me, known, activity, cost, feet)
    obstacles = [] if known.item else _obstacles(me, known, snap)
    play.say("note", f"Not automatic: {'; '.join(obstacles)}." if obstacles else "Automatic.")
    modifiers = _modifiers(me, known, snap)
    timing = me.phase_modifier(step.phase) if step else ()
    me.spend(activity, None if known.instant and step and step.what == "attack" else step)
    me.mark(cast=True, held=False, effort=me.turn.effort + 10)
    scene.reveal(play.state, me.name)

    casting = spells.Casting(play, me, name, known, targets, feet, timing, mod)
    result, multiplier = _maneuver(play, me, known, modifiers) if obstacles else ("success", 0)
    if result == "partial success":
        play.outcome = "not cast; may try again next round"
        me.mark(preparing=True)
        return
    failure = casting.fail(multiplier * max(0, -total(modifiers))) if multiplier else casting.take_effect()
    me.mark(prepared=0)
    if cost and not (failure and failure.keeps_pp):
        me.health = replace(me.health, pp_spent=me.health.pp_spent + cost)
        left = f", {me.sheet.pp - me.health.pp_spent} left" if me.sheet.pp else ""
        play.say("effect", f"{me.name}: {cost} PP{left}")
    play.facts["cast"] = failure is None


def _spell(me: Fighter, name: str, **said: int | str | None) -> Spell:
    given = {field: value for field, value in said.items() if value is not None}
    if name not in me.sheet.spells and "level" not in given:
        raise RulesError(
            f"{unknown(name, me.sheet.spells, f'spell of {me.name}')} For a new one, give its level and kind."
        )
    return replace(me.sheet.spells.get(name, Spell(1)), **given)


def _object(play: Play, me: Fighter, spell: Spell, activity: int, cost: int, feet: int | None) -> None:
    schedule.object_if_unable(play, me)
    left = me.sheet.pp - me.health.pp_spent
    if me.turn.cast:
        play.warn(f"{me.name} has already cast a spell this round.")
    else:
        object_if_spent(play, me, activity)
    if me.sheet.pp and cost > left:
        play.warn(f"{me.name} has {left} PP left, and needs {cost}.")
    if spell.range is not None and (feet or 0) > spell.range:
        play.warn(f"{feet} ft is beyond the spell's {spell.range} ft.")


def _interference(me: Fighter, spell: Spell) -> Bonus:
    sheet = me.sheet
    realms = spell.realm or sheet.realm
    helm = {None: "none", "full": "metal"}.get(sheet.headgear) or str(sheet.headgear)
    return adding(
        ("armor", charts.casting_in_armor(sheet.at, realms)),
        ("helmet", charts.casting("helmet", helm, realms)),
    )


def _obstacles(me: Fighter, spell: Spell, snap: bool) -> list[str]:
    """Why the spell cannot be cast without a maneuver."""
    sheet, over, prepared = me.sheet, me.sheet.level - spell.level, me.turn.prepared
    needed = next((n for n in range(10) if charts.preparation(over, n) >= 0), 0)
    checks = (
        (over < 0, f"level {spell.level} is above the caster's"),
        (not spell.list.startswith("own") or "other" in spell.list, f"the list is {spell.list}"),
        (snap, "it is a snap action"),
        (sheet.pp and 4 * me.health.pp_spent > sheet.pp, "over a quarter of the PP are spent"),
        (
            not spell.instant and prepared < needed,
            f"it needs {plural(needed, 'round')} of preparation, and has {prepared}",
        ),
        *((True, f"{step.label} interferes") for step in _interference(me, spell)),
    )
    return [text for holds, text in checks if holds]


def _modifiers(me: Fighter, spell: Spell, snap: bool) -> Bonus:
    sheet = me.sheet
    return (
        *adding(
            (
                "preparation",
                charts.preparation(sheet.level - spell.level, None if spell.instant else me.turn.prepared),
            ),
            ("list", charts.casting("list", spell.list, ["essence"])),
            ("snap", -20 * snap),
            ("PP spent", sheet.pp and charts.share_penalty(me.health.pp_spent, sheet.pp)),
        ),
        *_interference(me, spell),
    )


def _maneuver(play: Play, me: Fighter, spell: Spell, modifiers: Bonus) -> tuple[str, int]:
    """The casting maneuver's result and, if it fails, how many times its penalties count in the failure."""
    bonus = play.sum(
        (Modifier("casting", 50), *adding(("list skill", spell.skill)), *modifiers, *hindrances(me))
    )
    roll = play.roll("casting", STATIC_DICE, "Casting maneuver", me.name)
    unmodified = roll.natural in STATIC_DICE.unmodified
    score = roll.natural if unmodified else roll.total + total(bonus)
    row = charts.graded("casting-results", roll.natural, score)
    arithmetic = f"{score} unmodified" if unmodified else f"{roll} {total(bonus):+} = {score}"
    play.say("roll", f"{arithmetic}: {row['result']}")
    worded = library(play).critical("casting maneuver", row["result"], 1)
    if worded and row["result"] != "success":
        play.say("note", worded.text)
    return row["result"], int(row["failure_mod_multiplier"] or 0)
