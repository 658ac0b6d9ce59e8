"""The exact odds of RuneQuest's rolls: levels of success, skill against skill, and a blow."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rmwidgets._core.dice import D20, formula
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import total
from rmwidgets._core.names import fold
from rmwidgets._core.probability import FACES, sums
from rmwidgets._core.state import State
from rmwidgets._systems.runequest import offense, switches
from rmwidgets._systems.runequest.body import UNKNOWN
from rmwidgets._systems.runequest.defense import (
    damage_absorbed,
    damage_stopped,
    declared_defense,
    defenses_against,
    legal_defenses,
)
from rmwidgets._systems.runequest.fighter import Fighter
from rmwidgets._systems.runequest.formulas import Level, contest_rank, level_of
from rmwidgets._systems.runequest.offense import Blow
from rmwidgets._systems.runequest.state import MAGIC, Defense
from rmwidgets._tables.readers.runequest_charts import Location


class Strike(NamedTuple):
    """One way that a blow can go, before its damage roll. With no `location` it misses or is stopped."""

    chance: float
    level: Level
    location: Location | None = None
    absorbed: int = 0


class Summary(NamedTuple):
    p_fumble: float
    p_hit: float
    p_critical: float
    p_down: float
    p_kill: float
    mean_hits: float


@lru_cache(maxsize=512)
def levels(skill: int) -> dict[Level, float]:
    counts = Counter(level_of(roll, skill) for roll in FACES)
    return {level: counts[level] / 100 for level in Level if counts[level]}


def chance_of_success(skill: int) -> float:
    return sum(chance for level, chance in levels(skill).items() if level >= Level.SUCCESS)


def contest(one: int, other: int, tie: int | None) -> dict[str, float]:
    """The odds of skill against skill. `tie` is the first's chance on the tie-break roll, if there is one."""
    mine, theirs = (
        sorted(filter(None, (contest_rank(level_of(roll, skill), roll) for roll in FACES)))
        for skill in (one, other)
    )
    wins = sum(bisect_left(theirs, each) + 100 - len(theirs) for each in mine)
    heats, neither = len(set(mine) & set(theirs)), (100 - len(mine)) * (100 - len(theirs))
    losses = 10_000 - wins - heats - neither
    won = 0.0 if tie is None else chance_of_success(tie)
    lost = 0.0 if tie is None else 1 - won
    counts = {
        "loses": losses + heats * lost,
        "nobody wins": neither + heats * (tie is None),
        "wins": wins + heats * won,
    }
    return {result: count / 10_000 for result, count in counts.items()}


def strikes(
    state: State, blow: Blow, skill: int, defense: Defense | None, location: Location | None
) -> Iterator[Strike]:
    """Each way that a blow can go. With no `defense`, the target uses its declared or its better one."""
    foe, defenses = blow.target, defenses_against(state, blow)
    options = legal_defenses(defenses)
    name = defense or declared_defense(foe, options) or next(iter(options), "none")
    if name not in (*defenses, "none"):
        raise RulesError(f"{foe.name} has nothing to parry with.")
    places = Counter(location or foe.charts.location(face) for face in range(1, D20.sides + 1))
    for level, chance in levels(skill).items():
        stops: dict[int | None, float] = defaultdict(float)
        if level < Level.SUCCESS or name == "none":
            stops[0 if level >= Level.SUCCESS else None] = 1.0
        else:
            for defended, share in levels(total(defenses[name].chance)).items():
                stops[damage_stopped(defenses[name], level, defended)] += share
        for blocked, share in stops.items():
            if blocked is None:
                yield Strike(chance * share, level)
                continue
            for place, faces in places.items():
                absorbed = -total(damage_absorbed(foe, level, place, blocked))
                yield Strike(chance * share * faces / D20.sides, level, place, absorbed)


def damages(blow: Blow, level: Level) -> dict[int, float]:
    """The chance of each damage, before a parry and armor."""
    if blow.weapon.damage == UNKNOWN:
        raise RulesError(f"The damage of {blow.weapon.weapon} is not known. Give it on the sheet.")
    usual = _damages(blow.weapon.damage, blow.attacker.body.damage_bonus, offense.bonus_share(blow), level)
    more = total(blow.more_damage)
    return {points + more: chance for points, chance in usual.items()} if more else usual


@lru_cache(maxsize=256)
def _damages(dice: str, bonus: str, share: int, level: Level) -> dict[int, float]:
    rolls = {formula(dice).highest: 1.0} if level is Level.CRITICAL else sums(formula(dice))
    bonuses: dict[int, float] = defaultdict(float)
    for whole, chance in sums(formula(bonus)).items():
        bonuses[total(offense.damage(level, 0, whole, share))] += chance
    found: dict[int, float] = defaultdict(float)
    for rolled, chance in rolls.items():
        own = total(offense.damage(level, rolled, 0, share))
        for more, share_of_it in bonuses.items():
            found[own + more] += chance * share_of_it
    return found


def after_wound(state: State, foe: Fighter, location: Location, points: int) -> Fighter:
    """The foe as a wound would leave it."""
    if not points:
        return foe
    wounds = replace(foe.wounds, at=foe.wounds.at | {location: foe.wounds.at.get(location, 0) + points})
    effects = {label: each for label, each in foe.effects.items() if fold(label) != "heroic"}
    magic, severe = state[MAGIC, foe.name], switches.SEVERE.on(state)
    return Fighter(
        foe.name, foe.body, wounds, magic, effects, foe.intent, foe.turn, severe, foe.ongoing, foe.lacking
    )


def _thresholds(state: State, foe: Fighter, location: Location, most: int) -> tuple[int, int]:
    """The least damage in a location that fells the foe, and that kills it. Over `most` means never."""
    worst, points = after_wound(state, foe, location, most), range(most + 1)
    if worst.standing:
        return most + 1, most + 1
    fells = bisect_left(
        points, True, 1, key=lambda each: not after_wound(state, foe, location, each).standing
    )
    if worst.alive:
        return fells, most + 1
    kills = bisect_left(
        points, True, fells, key=lambda each: not after_wound(state, foe, location, each).alive
    )
    return fells, kills


def summary(state: State, blow: Blow, struck: list[Strike]) -> Summary:
    landing = [each for each in struck if each.location]
    dealt = {level: damages(blow, level) for level in {each.level for each in landing}}
    most = max([0, *(max(dealt[each.level]) - each.absorbed for each in landing)])
    places = {each.location for each in landing}
    limits: dict[Location | None, tuple[int, int]]
    limits = {place: _thresholds(state, blow.target, place, most) for place in places if place}
    p_hit = p_critical = p_down = p_kill = mean_hits = 0.0
    for chance, level, location, absorbed in landing:
        fells, kills = limits[location]
        p_hit += chance
        p_critical += chance * (level is Level.CRITICAL)
        for damage, share in dealt[level].items():
            if (points := damage - absorbed) > 0:
                mean_hits += chance * share * points
                if points >= fells:
                    p_down += chance * share
                    p_kill += chance * share * (points >= kills)
    p_fumble = sum(each.chance for each in struck if each.level is Level.FUMBLE)
    return Summary(p_fumble, p_hit, p_critical, p_down, p_kill, mean_hits)


# For the console, which shows these before it asks for the roll


def of_skill_roll(skill: int) -> dict[str, float]:
    rare = {str(each): levels(skill).get(each, 0.0) for each in (Level.CRITICAL, Level.FUMBLE)}
    return {"success": chance_of_success(skill), **rare}


def of_blow(
    state: State, blow: Blow, defense: Defense | None, location: Location | None, skill: int
) -> dict[str, float]:
    try:
        odds = summary(state, blow, list(strikes(state, blow, skill, defense, location)))
    except RulesError:
        # Play will ask for what is lacking, or say what is wrong. The skill roll's own chances still hold.
        return of_skill_roll(skill)
    return {"hit": odds.p_hit, "critical": odds.p_critical, "down": odds.p_down, "kill": odds.p_kill}
