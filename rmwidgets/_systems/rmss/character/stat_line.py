"""A character's stat line for a fight, and any of its totals by name."""

from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from rmwidgets._core.dice import nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.money import purse_value
from rmwidgets._core.names import find, fold, unknown
from rmwidgets._core.validation import plain
from rmwidgets._systems.rmss.character import stats
from rmwidgets._systems.rmss.character.definitions import within
from rmwidgets._systems.rmss.character.record import (
    RECORDS,
    STAT_NAMES,
    STATS,
    Record,
    level_earned,
    present_stage,
)
from rmwidgets._systems.rmss.character.totals import BODY, POWER, RESISTANCES, Totals, totals_of
from rmwidgets._systems.rmss.character.training import HOURS_PER_RANK, cost_text
from rmwidgets._systems.rolemaster import charts
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.sheet import Attack, Spell, Study
from rmwidgets._systems.shared.things import Thing

_ALWAYS = ("alertness", "sprinting")
"""The rules of a fight read these from the stat line, ranked or not."""
_CAPS = ("mounted combat", "two-weapon combat")
"""These limit an OB, ranked or not. A fight does not know the mount or the pair, so the best counts."""


class AttackTotal(NamedTuple):
    attack: Attack
    terms: Bonus


def _attack_with(me: Totals, title: str, skill: str, thing: Thing) -> AttackTotal:
    row, bonus, label = me.book.skill(skill), thing.bonus, "weapon"
    assert row
    if row.ammunition:
        shot = [
            each.bonus
            for name, each in me.carried.items()
            if row.ammunition in fold(name) and not me.book.weapon(each.weapon or name)
        ]
        bonus, label = charts.missile_bonus(bonus, max(shot, default=0)), f"weapon and {row.ammunition}"
    table = row.table or skill.partition(" (")[0].removeprefix("thrown ")
    terms = me.trained(skill)
    own_table = "" if title.removeprefix("thrown ") == table else table
    attack = Attack(total(terms), own_table, bonus, thing.quality, thing.slaying)
    return AttackTotal(attack, (*terms, *adding((label, bonus))))


@lru_cache(maxsize=64)
def attacks(me: Totals) -> dict[str, AttackTotal]:
    """Those given outright, each weapon at hand, the throws that it has learned, and its unarmed skills."""
    armed = {}
    for name, thing in me.carried.items():
        if skill := me.book.weapon(thing.weapon or name):
            armed[name] = _attack_with(me, name, skill, thing)
            if (throw := f"thrown {skill}") in me.known and me.skill(throw):
                armed[f"thrown {name}"] = _attack_with(me, f"thrown {name}", throw, thing)
    for skill in me.known:
        if (row := me.skill(skill)) and row.table and not within(row.category, "Weapon"):
            blow = {skill: _attack_with(me, skill, skill, Thing())}
            # The first attack is the one that a fight reaches for.
            best = all(blow[skill].attack.ob > each.attack.ob for each in armed.values())
            armed = blow | armed if best else armed | blow
    given = {}
    for name, entry in me.record.attacks.items():
        attack = entry if isinstance(entry, Attack) else Attack(entry)
        given[name] = AttackTotal(
            attack, (Modifier("as given", attack.ob), *adding(("weapon", attack.bonus)))
        )
    return given | {name: each for name, each in armed.items() if not find(name, given)}


def _directed_ob(me: Totals, name: str, spell: Spell) -> int:
    """A bolt is aimed with the skill that is named for it, or else with "directed spell (its name)"."""
    wanted = fold(spell.table or name)
    bolts = (skill for skill, row in me.book.skills.items() if row.category == "Directed Spells")
    own = f"directed spell ({name})"
    skill = next((bolt for bolt in bolts if wanted.startswith(fold(bolt))), find(own, me.known) or own)
    return total(me.trained(skill))


def spells(me: Totals) -> dict[str, Spell]:
    """Those given outright, and those of each list as far as its ranks go."""
    known = {}
    for title, lore in me.record.lists.items():
        ranks, skill = me.ranks.get(title, 0), total(me.trained(title))
        for name, spell in lore.spells.items():
            if spell.level <= ranks:
                ob = _directed_ob(me, name, spell) if spell.kind == "directed" else ranks
                known[name] = replace(
                    spell,
                    ob=ob if spell.ob is None else spell.ob,
                    skill=spell.skill or skill,
                    list=lore.kind,
                    realm=spell.realm or lore.realm,
                )
    return known | me.record.spells


def _cap(me: Totals, skill: str) -> int:
    specialties = [name for name in me.known if name.partition(" (")[0] == skill]
    return max(total(me.trained(name)) for name in specialties or [skill])


def limiting_skill(me: BaseFighter, skill: str) -> int | None:
    """The total of a skill that caps an OB. An old game's stat line may lack it, so try the record."""
    if (known := me.sheet.skill(skill)) is not None:
        return known
    record = me.state.all(RECORDS).get(me.name)
    return _cap(totals_of(record), skill) if record else None


def numbers(record: Record) -> dict[str, Any]:
    """The stat line. Unranked skills are left off to keep the journal small; a maneuver looks them up."""
    me = totals_of(record)
    fight_totals = {name: total(terms) for name, terms in me.fight_totals.items()}
    skills = [name for name in (*me.known, *_ALWAYS) if name not in (BODY, POWER, *record.lists)]
    studied = {
        title: Study(me.ranks[title], total(me.trained(title)), entry.kind)
        for title, entry in record.lists.items()
        if me.ranks.get(title) and not entry.spells
    }
    skills += [
        name
        for name, row in me.book.skills.items()
        if studied and row.category == "Directed Spells" and "bolt" in name
    ]
    resist = {kind: total(me.resistance_bonus(kind)) for kind in RESISTANCES.values()}
    copied = ("level", "race", "at", "shield", "helm", "greaves", "size")
    line = {
        **{field: getattr(record, field) for field in copied},
        **{name.lower(): fight_totals[name] for name in ("hits", "PP", "DB", "move", "MMP", "encumbrance")},
        "attacks": {
            name: attack.ob if attack == Attack(attack.ob) else attack
            for name, (attack, _) in attacks(me).items()
        },
        "constitution": record.stats.get("Co", stats.AVERAGE),
        "soul": me.race.soul if me.race else 12,
        "bonuses": {stat: me.bonuses[stat] for stat in STATS if me.bonuses[stat]},
        "skills": {name: total(me.trained(name)) for name in skills}
        | {name: _cap(me, name) for name in _CAPS},
        "resist": {kind: value for kind, value in resist.items() if value},
        "realm": me.realm,
        "spells": spells(me),
        "lists": studied,
    }
    if bonus := total(me.extras("exhaustion")):
        line["exhaustion_bonus"] = bonus
    stored: dict[str, Any] = plain(line)
    return stored


def main_totals(record: Record) -> dict[str, int]:
    me = totals_of(record)
    return {
        **{name: total(terms) for name, terms in me.fight_totals.items() if name != "weight penalty"},
        **{name: total(me.trained(name)) for name in me.known if name not in (BODY, POWER)},
        **{name: total(each.terms) for name, each in attacks(me).items()},
    }


def _named_totals(me: Totals) -> dict[str, Bonus]:
    record, now = me.record, present_stage(me.record)
    single = {
        "load": (f"{me.load:g} lb, rounded", nearest(me.load)),
        "level earned": (f"for {record.experience:,} XP", level_earned(record.experience)),
        "money": ("tin pieces' worth", purse_value(record.money)),
        "least age": ("16 years and the packages' months", me.least_age),
        "DP": ("average of Ag, Co, Me, Re and SD", me.pool(now).size),
        "practice hours": (f"{HOURS_PER_RANK} for each rank", HOURS_PER_RANK * sum(me.bought(now).values())),
    }
    return {
        **me.fight_totals,
        **{name: me.resistance(kind) for name, kind in RESISTANCES.items()},
        **{name: me.stat(stat) for stat in STATS for name in (stat, STAT_NAMES[stat])},
        **{name: each.terms for name, each in attacks(me).items()},
        **{f"{stage} left": me.pool(stage).terms for stage in me.pools},
        "DP left": me.pool(now).terms,
        **{name: (Modifier(*step),) for name, step in single.items()},
    }


def skill_named(me: Totals, typed: str) -> str | None:
    """A skill, a list or a category, as this character spells it."""
    return find(typed, me.known) or me.book.spelling(typed)


def _ranks_or_cost(me: Totals, name: str, aspect: str) -> Bonus:
    if aspect == "ranks":
        return (Modifier("ranks", me.ranks.get(name, 0)),)
    now = present_stage(me.record)
    cost = cost_text(me.cost(name, now, me.bought(now).get(name, 0) + 1))
    if (price := me.next_price(name, now)) is None:
        raise RulesError(f"{name} costs {cost}, which allows no further rank at {now}.")
    return (Modifier(f"next rank at {cost}, in DP", price),)


def explain(record: Record, typed: str) -> tuple[str, Bonus, int]:
    me = totals_of(record)
    totals = _named_totals(me)
    head, _, aspect = typed.strip().replace("_", " ").rpartition(" ")
    if name := find(typed, totals):
        terms = totals[name]
    elif name := skill_named(me, typed):
        terms = me.trained(name)
    elif aspect.lower() in ("ranks", "cost") and (skill := skill_named(me, head)):
        name, terms = f"{skill} {aspect.lower()}", _ranks_or_cost(me, skill, aspect.lower())
    else:
        raise unknown(typed, [*totals, *me.known, *me.book.skills, *me.book.categories], "total")
    return name, terms, total(terms)
