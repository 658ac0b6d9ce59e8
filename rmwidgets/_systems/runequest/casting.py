"""Casting a spell: its roll, its cost in magic points, and its effect on each target."""

from msgspec.structs import asdict

from rmwidgets._core import roster
from rmwidgets._core.clauses import Amount, Span
from rmwidgets._core.errors import RulesError
from rmwidgets._core.facts import Landing
from rmwidgets._core.modifiers import Modifier
from rmwidgets._core.names import find, unknown
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words, check
from rmwidgets._maps import bodies
from rmwidgets._systems.runequest import harm, objections, positions, schedule
from rmwidgets._systems.runequest.attack import roll_location
from rmwidgets._systems.runequest.fighter import Fighter, as_attacker, fighter
from rmwidgets._systems.runequest.formulas import Characteristic, Level
from rmwidgets._systems.runequest.maneuvers import force_of, group_outcome
from rmwidgets._systems.runequest.skill_rolls import earn_check, earn_power_roll, resistance_terms, skill_roll
from rmwidgets._systems.runequest.spellbook import as_spell, listed_spell
from rmwidgets._systems.runequest.state import INTENTS, Effect, Spell
from rmwidgets._systems.shared.effects import applying, curing
from rmwidgets._systems.shared.effects.applying import Source
from rmwidgets._systems.shared.rolling import throw
from rmwidgets._tables.parsing.amounts import parse_span
from rmwidgets._tables.parsing.clause_notation import parse_effect


def cast(
    play: Play,
    *,
    caster: Name,
    spell: Name,
    target: tuple[Words, ...] = (),
    mod: Number = 0,
    points: Count | None = None,
    resisted: bool | None = None,
    damage: Words | None = None,
    healing: Words | None = None,
    rounds: Count | None = None,
    bonus: Number | None = None,
    armor: Count | None = None,
    raises: dict[Characteristic, Number] | None = None,
    effects: Words | None = None,
    item: bool = False,
) -> None:
    """Roll the skill of the spell's name if the caster has one, or else a multiple of POW."""
    state = play.state
    me = as_attacker(state, play.name(caster))
    own, row = find(spell, me.sheet.spells), listed_spell(play.tables.lists, spell, any_system=item)
    if not (own or row) and points is None:
        error = unknown(spell, me.sheet.spells, f"spell of {me.name}")
        raise RulesError(f"{error} For another, give its points.")
    name, usual = own or spell, me.body.spell(own or spell)
    if row and (item or not (own or points is not None)):
        name, usual = row.name, as_spell(row)
        if not item:
            play.warn(f"{me.name} does not know {name}.")
    given = dict(
        points=points,
        damage=damage,
        healing=healing,
        rounds=rounds,
        bonus=bonus,
        armor=armor,
        effects=effects,
    )
    changes = {field: value for field, value in {**given, "raises": raises}.items() if value is not None}
    known = check(asdict(usual) | changes, Spell, name)
    target = tuple(filter(None, target))
    if known.hostile and not target:
        raise RulesError(f"Say whom {name} is cast on.")
    targets = [play.name(each) for each in roster.called(state, target)] if target else [me.name]
    play.title = f"{me.name} casts {name}{' on ' + ', '.join(targets) if target else ''}"
    play.facts.actor, play.facts.spell, play.facts.target = me.name, name, targets[0]
    cost = 0 if item else known.points
    play.object(objections.to_cast(me, cost))
    for each in targets if known.range is not None else ():
        meters = (
            positions.meters_between(state, me.name, each)
            if bodies.hexes_between(state, me.name, each)
            else 0
        )
        if each != me.name and (not known.range or (meters or 0) > (known.range or 0)):
            play.warn(f"{each} is beyond the spell's range.")

    skill = me.body.find_skill(name) if find(name, me.sheet.skills) else None
    per_point = me.charts.customs["casting per POW"]
    by_power = (
        Modifier(f"POW {me.sheet.power} × {per_point}:", me.sheet.power * per_point),
        *me.effect_bonus,
    )
    result = skill_roll(play, "cast", me.chance(skill) if skill else by_power, "Casting roll", me.name, mod)
    schedule.spend_blow(state, me.name, targets[0], me.body.dex_rank + known.points)
    play.facts.cast = result.passed
    curing.on_acting(play, me.name, hostile=known.hostile)
    if (result.passed or result.level is Level.FUMBLE) and not item:
        harm.spend_magic(play, me.name, cost)
    if not result.passed:
        play.outcome = str(result.level)
        return
    if skill:
        earn_check(play, me.name, skill)
    if not known.hostile and me.intent.spell == name:
        # Only an attack is worth casting round after round.
        friendly = me.intent.target in targets and known.helps
        state.update(INTENTS, me.name, spell="", target="" if friendly else me.intent.target)
    if row and row.description and row.effects == known.effects:
        play.say("text", row.description, name)
    play.outcome = group_outcome(
        {each: _take_effect(play, me, each, name, known, resisted) for each in targets}
    )


def _take_effect(play: Play, me: Fighter, target: str, name: str, spell: Spell, resisted: bool | None) -> str:
    """Apply a spell to one target. A foe resists the magic points that the caster had before paying."""
    state, foe = play.state, fighter(play.state, target)
    span = Span(Amount(str(spell.rounds))) if spell.rounds else parse_span(spell.duration)
    source, margin = Source(name, parse_effect(spell.effects), "spell", spell.points, me.name, span), 0
    if exempt := applying.exemptions(play, source, [target])[target]:
        return exempt
    if resisted or (resisted is None and state[ROSTER, target].side != state[ROSTER, me.name].side):
        chance = resistance_terms(play, force_of(me, "MP"), force_of(foe, "POW"))
        chance += tuple(
            Modifier(f"foe's {each.label}", -each.value) for each in foe.influences.to("rr", "magic")
        )
        rolled = skill_roll(play, f"overcome {target}", chance, f"Overcoming {target}", me.name)
        margin = max(1, rolled.chance - rolled.roll)
        if not rolled.passed:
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
    if spell.effects:
        key = f"effect {target}"
        said.append(
            applying.take_effect(play, source, target, key, margin)
            if margin
            else applying.apply(play, source, target, key)
        )
    if spell.effect != Effect() and not (spell.effects and spell.effect == Effect(spell.rounds)):
        with harm.reporting(play, target):
            harm.add_effect(play, target, name, harm.merged_effect(play, target, name, spell.effect))
    return ", ".join(said) or "takes effect"
