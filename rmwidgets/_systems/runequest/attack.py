"""An attack: the skill roll, the target's parry or dodge, the hit location, the damage and any fumble."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from rmwidgets._core import roster
from rmwidgets._core.cards import plural
from rmwidgets._core.dice import D20, D100, formula
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import match
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play, Question
from rmwidgets._core.table_results import Critical
from rmwidgets._core.validation import Name, Number, Words
from rmwidgets._maps import bodies
from rmwidgets._systems.runequest import harm, objections, odds, offense, schedule
from rmwidgets._systems.runequest.body import RANGED, UNKNOWN
from rmwidgets._systems.runequest.charts import charts
from rmwidgets._systems.runequest.defense import (
    damage_absorbed,
    damage_stopped,
    declared_defense,
    defenses_against,
    legal_defenses,
)
from rmwidgets._systems.runequest.fighter import as_attacker, fighter, standing
from rmwidgets._systems.runequest.formulas import Level
from rmwidgets._systems.runequest.offense import Blow, Position
from rmwidgets._systems.runequest.skill_rolls import earn_check, labeled_for, skill_roll
from rmwidgets._systems.runequest.state import TURNS, Defense, Effect
from rmwidgets._systems.runequest.weapons import choose_weapon
from rmwidgets._systems.shared.effects import curing
from rmwidgets._systems.shared.equipping import gear_of, weapon_as_seen
from rmwidgets._systems.shared.gear import supplies
from rmwidgets._systems.shared.hazards import envenom
from rmwidgets._systems.shared.rolling import throw
from rmwidgets._systems.shared.things import stock
from rmwidgets._tables.readers.runequest_charts import FumbleKind, Location, WeaponRow

Meters = Annotated[float, Meta(ge=0, le=1_000_000)]


def attack(
    play: Play,
    *,
    attacker: Name,
    target: Name,
    weapon: Words = "",
    mod: Number = 0,
    defense: Defense | None = None,
    location: Location | None = None,
    thrown: bool | None = None,
    position: Position | None = None,
    meters: Meters | None = None,
    cover: Words | None = None,
) -> None:
    state = play.state
    me, foe = as_attacker(state, play.name(attacker)), fighter(state, play.name(target))
    held = choose_weapon(state, me, foe.name, weapon)
    cover = cover and match(cover, me.charts.covers, "cover")
    blow = offense.blow(state, me, foe, held, thrown=thrown, position=position, meters=meters, cover=cover)
    manner = ", thrown" if blow.thrown and held.kind != "thrown" else ""
    play.title = f"{me.name} → {foe.name}, {held.weapon}{manner}"
    play.facts.actor, play.facts.target = me.name, foe.name
    play.facts.weapon, play.facts.hits = weapon_as_seen(play.state, me.name, held.weapon), 0
    play.object(objections.to_attack(state, blow))

    odds_for = partial(odds.of_blow, state, blow, defense, location)
    level = skill_roll(play, "attack", offense.to_hit(blow), "Attack roll", me.name, mod, odds_for).level
    schedule.spend_blow(state, me.name, foe.name, me.body.strike_rank(held, thrown=blow.thrown))
    if held.reload:
        harm.add_effect(play, me.name, f"reloading {held.weapon}", Effect(held.reload + 1))
    elif (
        blow.thrown and held.kind != "thrown" and not stock(gear_of(state, me.name), held.weapon, held.weapon)
    ):
        harm.add_effect(play, me.name, f"dropped {held.weapon}", Effect())
    if level is Level.FUMBLE:
        kind: FumbleKind = "missile" if blow.flies else "natural" if held.kind == "natural" else "melee"
        play.facts.miss = "fumble"
        play.outcome = f"fumble, {_fumble(play, me.name, kind, held)}".removesuffix(", ")
    elif level is Level.FAILURE:
        play.outcome = play.facts.miss = "miss"
    else:
        earn_check(play, me.name, me.body.skill(held.weapon))
        play.outcome = _hit(play, blow, level, defense, location)
    curing.on_acting(play, me.name, hostile=True)
    if blow.flies:
        supplies.spend(play, me.name, held.weapon, held.weapon)


def _hit(play: Play, blow: Blow, level: Level, defense: Defense | None, location: Location | None) -> str:
    me, foe = blow.attacker, blow.target
    used, blocked = _defend(play, blow, level, defense)
    if blocked is None:
        play.facts.miss = "dodged" if used == "dodge" else "parried"
        return play.facts.miss
    location = location or roll_location(play, me.name)
    taken = damage_absorbed(foe, level, location, blocked)
    damage = play.sum((*_roll_damage(play, blow, level), *blow.more_damage, *taken), label="Damage")
    if blocked and total(damage) <= 0:
        play.facts.miss = "parried"
        return f"parried, and nothing reaches the {location}"
    if total(damage) > 0 and play.state[ROSTER, me.name].ours:
        roster.reveal(play.state, foe.name)
    hits = max(0, total(damage))
    play.facts.hits, play.facts.location = hits, location
    said = f"{level}, {harm.injure(play, foe.name, hits, location)}"
    venom = envenom(play, me.name, blow.weapon.weapon, foe.name, "attack") if hits and me.sheet.venom else ""
    return f"{said}, {venom}" if venom else said


def roll_location(play: Play, who: str, key: str = "location") -> Location:
    d20 = play.roll(key, D20, "Hit location", who).total
    location = charts(play.state).location(d20)
    play.say("roll", f"{d20}: {location}", "Location")
    return location


def _defend(play: Play, blow: Blow, level: Level, chosen: Defense | None) -> tuple[str, int | None]:
    """Choose and roll the target's defense. Returns its name and the damage stopped, or None for all."""
    me, defenses = blow.target, defenses_against(play.state, blow)
    options = legal_defenses(defenses)
    name: str = chosen or "none"
    if options and not chosen:
        if declared := declared_defense(me, options):
            name = declared
        elif len(options) == 1 and not play.state[ROSTER, me.name].player:
            name = options[0]
        else:
            skills = [f"{each} {total(defenses[each].chance)}%" for each in options]
            play.say("note", f"{me.name} can {' or '.join(skills)}.")
            name = play.choose("defense", f"{me.name}'s answer", [*options, "none"], me.name)
    if me.standing and not (options or chosen):
        play.say("note", f"{me.name} {next(iter(defenses.values())).objection}.")
    if name == "none":
        return name, 0
    if name not in defenses:
        raise RulesError(f"{me.name} has nothing to parry with.")
    option = defenses[name]
    if option.objection:
        play.warn(f"{me.name} {option.objection}.")
    chance = (option.chance[0], *labeled_for(me.name, option.chance[1:]))
    defended = skill_roll(play, name, chance, f"{me.name}'s {name}", me.name)
    play.state.update(TURNS, me.name, defenses=me.turn.defenses + 1)
    if defended.passed:
        earn_check(play, me.name, option.skill)
    elif defended.level is Level.FUMBLE:
        _fumble(play, me.name, "parry" if option.guard else "dodge", option.guard)
    return name, damage_stopped(option, level, defended.level)


def _damage_dice(play: Play, weapon: WeaponRow) -> str:
    """The weapon's damage dice. The GM is asked if neither the charts nor the sheet give them."""
    if weapon.damage != UNKNOWN:
        return weapon.damage

    def read(typed: object) -> str:
        formula(str(typed))
        return str(typed)

    hint = "dice such as 1d8+1, or a number"
    question = Question("text", f"Damage of {weapon.weapon}", hint, required=True)
    return play.ask(f"dice of {weapon.weapon}", question, read)


def _roll_damage(play: Play, blow: Blow, level: Level) -> Bonus:
    """Roll the damage and the damage bonus. A critical does the weapon's maximum."""
    me, dice, share = blow.attacker, _damage_dice(play, blow.weapon), offense.bonus_share(blow)
    critical = level is Level.CRITICAL
    rolled = formula(dice).highest if critical else throw(play, "damage", dice, "Damage", me.name)
    bonus = 0
    if share and me.body.damage_bonus != "0":
        bonus = throw(play, "bonus", me.body.damage_bonus, "Damage bonus", me.name)
    return offense.damage(level, rolled, bonus, share)


def _fumble(play: Play, name: str, kind: FumbleKind, weapon: WeaponRow | None) -> str:
    """Roll and apply a fumble. Returns its effect in a few words."""
    me = fighter(play.state, name)
    roll = play.roll(f"{kind} fumble", D100, f"{name}'s fumble", name).total
    row = me.charts.fumble(kind, roll)
    play.say("text", row.text, f"{kind.capitalize()} fumble {roll}")
    play.facts.results.append(Critical(text=row.text))
    label: str = row.effect
    if label in ("hits self", "hits friend"):
        return _stray_blow(play, name, weapon, at_friend=label == "hits friend") if weapon else ""
    if label in ("disarmed", "broken"):
        label = f"{'broken' if label == 'broken' else 'dropped'} {weapon.weapon}" if weapon else ""
    if not label:
        return ""
    rounds = max(1, throw(play, "lasting", row.rounds, "Rounds", name)) if "d" in row.rounds.lower() else 0
    rounds = rounds or (formula(row.rounds).constant if row.rounds else 0)
    bonus = me.charts.customs["hampered"] * (label == "hampered")
    # The extra round is what is left of this one.
    harm.add_effect(play, name, label, Effect(rounds + 1 if rounds else None, bonus))
    said = f"{label} for {plural(rounds, 'round')}" if rounds else label
    play.say("effect", f"{name}: {said}")
    return said


def _stray_blow(play: Play, name: str, weapon: WeaponRow, *, at_friend: bool) -> str:
    """A fumbled blow does the weapon's damage to the nearest friend in reach, or else to its owner."""
    state, victim = play.state, name
    if at_friend:
        side = state[ROSTER, name].side
        friends = [each for each in roster.present(state) if state[ROSTER, each].side == side]
        up = [each for each in friends if each != name and standing(state, each)]
        gaps = {each: bodies.hexes_between(state, name, each) or 0 for each in up}
        near = [each for each, gap in gaps.items() if gap <= 1 or weapon.kind in RANGED]
        victim = play.name(min(near, key=gaps.__getitem__, default=name))
    location = roll_location(play, name, "stray location")
    rolled = throw(play, "stray", _damage_dice(play, weapon), "Damage", name)
    armor = adding(*((each.label, -each.value) for each in fighter(state, victim).armor(location)))
    damage = play.sum((Modifier("damage", rolled), *armor), label="Damage")
    said = harm.injure(play, victim, max(0, total(damage)), location)
    return f"{victim} takes {said}"
