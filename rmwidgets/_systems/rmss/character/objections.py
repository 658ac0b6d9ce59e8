"""The rules that a character breaks. Points that are merely unspent break none."""

from collections.abc import Iterator
from functools import lru_cache

from rmwidgets._core.cards import plural
from rmwidgets._systems.rmss.character import stats
from rmwidgets._systems.rmss.character.definitions import REALM_STATS
from rmwidgets._systems.rmss.character.record import Record, level_earned, level_of
from rmwidgets._systems.rmss.character.totals import POWER, Totals, totals_of
from rmwidgets._systems.rmss.character.training import GIVEN, HOBBY, LANGUAGES, cost_text
from rmwidgets._systems.shared.rolling import sentence

HOBBY_COST_LIMIT = 40
LANGUAGE_CAP = 10
_HIDES = (3, 4, 11, 12)


def objections(record: Record) -> list[str]:
    return list(_all(totals_of(record)))


@lru_cache(maxsize=64)
def _all(me: Totals) -> tuple[str, ...]:
    stages = (each for stage in me.stages[1:] for each in _of_stage(me, stage))
    return tuple(dict.fromkeys([*_of_origin(me), *_of_stats(me), *_of_background(me), *stages]))


def _of_origin(me: Totals) -> Iterator[str]:
    record, profession = me.record, me.profession
    developed = any(stage != GIVEN for stage in record.ranks)
    if developed and not profession:
        yield "Ranks have no cost until there is a profession."
    if developed and me.race and not me.culture:
        yield f"{record.race} need a culture."
    if profession and profession.realm and set(me.realm) != set(profession.realm):
        yield f"A {record.profession}'s realm is {' and '.join(profession.realm)}."
    if profession and not profession.realm and (len(me.realm) > 1 or set(me.realm) - set(REALM_STATS)):
        yield f"A {record.profession} has one realm: essence, channeling or mentalism."
    if not me.realm and (record.lists or me.ranks.get(POWER)):
        yield "Spell lists and power points need a realm."
    most = {"non": 0, "pure": 10}.get(profession.kind, 6) if profession else len(record.lists)
    if sum(lore.kind == "own base" for lore in record.lists.values()) > most:
        yield f"A {record.profession} has {plural(most, 'base list')}."
    if record.level > max(1, earned := level_earned(record.experience)):
        yield f"{record.experience:,} XP is enough for level {earned}, not level {record.level}."
    if record.at in _HIDES:
        yield f"AT {record.at} is a creature's hide, and no armor for a character."
    if record.age is not None and record.packages and record.age < me.least_age:
        yield f"With these packages the least age is {me.least_age}."
    if sum(me.book.packages[name].kind == "lifestyle" for name in record.packages) > 1:
        yield "A character takes one lifestyle package at most."


def _of_stats(me: Totals) -> Iterator[str]:
    record = me.record
    for stat, value in record.stats.items():
        if value > record.potentials.get(stat, value):
            yield f"{stat} {value} is above its potential, {record.potentials[stat]}."
    if not me.new:
        return
    for stat, value in stats.before(record, record.gains).items():
        if me.profession and stat in me.profession.primes and value < 90:
            yield f"{stat} is a prime stat, and starts at 90 or more."
        elif value < 20:
            yield f"{stat} starts at 20 or more."
    if (pool := me.pool("stats")).left < 0:
        yield f"Stats: {pool}."


def _of_background(me: Totals) -> Iterator[str]:
    chosen = me.record.background.skills
    if me.race and (pool := me.pool("background")).left < 0:
        yield f"Background: {pool}."
    for name in chosen:
        if chosen.count(name) > 1:
            yield f"{name} can have only one background bonus."
        if me.progression(name) not in ("standard", "combined"):
            yield f"{name} takes no background bonus, as its progression is not standard or combined."


def _of_stage(me: Totals, stage: str) -> Iterator[str]:
    title, level, pool = sentence(stage), level_of(stage), me.pool(stage)
    if level > max(1, me.record.level) and stage not in me.record.points:
        yield f"{title} has not been reached."
    if level or stage in (HOBBY, LANGUAGES):
        if pool.left < 0:
            yield f"{title}: {pool}."
    elif stage not in me.record.points:
        for name, count in me.placed(stage)[1].items():
            yield f"{title} has no choice left for {plural(count, 'rank')} of {name}."
    for name, count in me.bought(stage).items():
        cost = me.cost(name, stage)
        if not me.skill(name) and me.progression(name) != "standard":
            yield f"Ranks in the category {name} add nothing. Develop its skills."
        if stage == LANGUAGES and name.partition(" (")[0] not in ("spoken", "written"):
            yield f"Language ranks go in skills such as 'spoken (Elvish)', not in {name}."
        elif stage == LANGUAGES and me.held(stage, name) + count > LANGUAGE_CAP:
            yield f"Language ranks take {name} no higher than {LANGUAGE_CAP}."
        if not (me.profession and (level or stage == HOBBY)):
            continue
        if not cost:
            yield f"A {me.record.profession} cannot develop {name}."
        elif not me.allows(name, stage, count):
            figures = cost_text(me.cost(name, stage, count))
            yield f"{title}: {name} costs {figures}, which does not allow {count} ranks."
        if stage == HOBBY and cost and cost[0] >= HOBBY_COST_LIMIT:
            yield f"A hobby costs under {HOBBY_COST_LIMIT} DP, and {name} costs {cost[0]}."
