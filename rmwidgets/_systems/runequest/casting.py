"""Casting a spell: its roll, its cost in magic points, and its effect on each target."""

from msgspec.structs import asdict

from rmwidgets._core import roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.facts import Landing
from rmwidgets._core.modifiers import Modifier
from rmwidgets._core.names import find, unknown
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words, check
from rmwidgets._systems.runequest import harm, objections, schedule
from rmwidgets._systems.runequest.attack import roll_location
from rmwidgets._systems.runequest.fighter import Fighter, as_attacker, fighter
from rmwidgets._systems.runequest.formulas import Characteristic, Level
from rmwidgets._systems.runequest.maneuvers import force_of, group_outcome
from rmwidgets._systems.runequest.skill_rolls import earn_check, earn_power_roll, resistance_terms, skill_roll
from rmwidgets._systems.runequest.state import INTENTS, Effect, Spell
from rmwidgets._systems.shared.rolling import throw


def cast(
    play: Play,
    *,
    caster: Name,
    spell: Name,
    target: tuple[Name, ...] = (),
    mod: Number = 0,
    points: Count | None = None,
    resisted: bool | None = None,
    damage: Words | None = None,
    healing: Words | None = None,
    rounds: Count | None = None,
    bonus: Number | None = None,
    armor: Count | None = None,
    raises: dict[Characteristic, Number] | None = None,
) -> None:
    """Roll the skill of the spell's name if the caster has one, or else a multiple of POW."""
    state = play.state
    me = as_attacker(state, play.name(caster))
    listed = find(spell, me.sheet.spells)
    if not listed and points is None:
        error = unknown(spell, me.sheet.spells, f"spell of {me.name}")
        raise RulesError(f"{error} For another, give its points.")
    name = listed or spell
    given = dict(points=points, damage=damage, healing=healing, rounds=rounds, bonus=bonus, armor=armor)
    changes = {field: value for field, value in {**given, "raises": raises}.items() if value is not None}
    known = check(asdict(me.body.spell(name)) | changes, Spell, name)
    if known.damage and not target:
        raise RulesError(f"Say whom {name} is cast on.")
    targets = [play.name(each) for each in roster.called(state, target)] if target else [me.name]
    play.title = f"{me.name} casts {name}{' on ' + ', '.join(targets) if target else ''}"
    play.facts.actor, play.facts.spell, play.facts.target = me.name, name, targets[0]
    play.object(objections.to_cast(me, known.points))

    skill = me.body.find_skill(name) if find(name, me.sheet.skills) else None
    per_point = me.charts.customs["casting per POW"]
    by_power = (
        Modifier(f"POW {me.sheet.power} × {per_point}:", me.sheet.power * per_point),
        *me.effect_bonus,
    )
    result = skill_roll(play, "cast", me.chance(skill) if skill else by_power, "Casting roll", me.name, mod)
    schedule.spend_blow(state, me.name, targets[0], me.body.dex_rank + known.points)
    play.facts.cast = result.passed
    if result.passed or result.level is Level.FUMBLE:
        harm.spend_magic(play, me.name, known.points)
    if not result.passed:
        play.outcome = str(result.level)
        return
    if skill:
        earn_check(play, me.name, skill)
    if not known.damage and me.intent.spell == name:
        # Only an attack is worth casting round after round.
        friendly = me.intent.target in targets and known.helps
        state.update(INTENTS, me.name, spell="", target="" if friendly else me.intent.target)
    play.outcome = group_outcome(
        {each: _take_effect(play, me, each, name, known, resisted) for each in targets}
    )


def _take_effect(play: Play, me: Fighter, target: str, name: str, spell: Spell, resisted: bool | None) -> str:
    """Apply a spell to one target. A foe resists the magic points that the caster had before paying."""
    state, foe = play.state, fighter(play.state, target)
    if find(name, foe.sheet.immune):
        return "immune"
    if resisted or (resisted is None and state[ROSTER, target].side != state[ROSTER, me.name].side):
        chance = resistance_terms(play, force_of(me, "MP"), force_of(foe, "POW"))
        if not skill_roll(play, f"overcome {target}", chance, f"Overcoming {target}", me.name).passed:
            play.facts.passed.append(target)
            return "resisted"
        earn_power_roll(play, me.name)
    said = []
    if spell.damage:
        location = roll_location(play, me.name, f"location {target}")
        points = max(0, throw(play, f"damage {target}", spell.damage, "Damage", me.name))
        said.append(harm.injure(play, target, points, location))
        play.facts.add_hits(points)
        play.facts.blows.append(Landing(target, "", points))
    if spell.healing:
        points = throw(play, f"healing {target}", spell.healing, "Healing", me.name)
        said.append(harm.heal_damage(play, target, max(0, points)))
    if spell.effect != Effect():
        with harm.reporting(play, target):
            harm.add_effect(play, target, name, harm.merged_effect(play, target, name, spell.effect))
    return ", ".join(said) or "takes effect"
