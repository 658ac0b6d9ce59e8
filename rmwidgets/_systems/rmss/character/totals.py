"""Every total of a character, each as the labelled steps that add up to it."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from statistics import mean
from typing import get_args

import msgspec

from rmwidgets._core.cards import plural
from rmwidgets._core.dice import nearest
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.money import coin_weight
from rmwidgets._core.names import find, fold
from rmwidgets._systems.rmss import charts
from rmwidgets._systems.rmss.character import stats
from rmwidgets._systems.rmss.character.definitions import REALM_STATS, Progression
from rmwidgets._systems.rmss.character.record import STATS, Record, Resistance
from rmwidgets._systems.rmss.character.training import Training
from rmwidgets._systems.rolemaster import charts as shared
from rmwidgets._systems.rolemaster import resistance
from rmwidgets._systems.rolemaster.sheet import ARMOR_GROUPS, Stat
from rmwidgets._systems.shared.things import Thing

BODY, POWER = "body development", "power point development"
RESISTANCES: dict[str, Resistance] = {f"{kind} RR": kind for kind in get_args(Resistance)}
ADJUSTABLE = ("hits", "PP", "DB", "move", "MMP", "exhaustion", *RESISTANCES, *STATS)
"""What a bonus may be given to, beside skills and categories."""

_CATEGORY: Progression = (-15, 2, 1, 0.5, 0)
_SKILL: dict[str, Progression] = {
    "standard": (-15, 3, 2, 1, 0.5),
    "combined": (-30, 5, 3, 1.5, 0.5),
    "limited": (0, 1, 1, 0.5, 0),
    "body": (0, 6, 4, 2, 1),
    "power": (0, 6, 5, 4, 3),
}


def rank_bonus(ranks: int, progression: Sequence[float]) -> int:
    if not ranks:
        return nearest(progression[0])
    tens = (min(ranks, 10), min(ranks, 20) - 10, min(ranks, 30) - 20, ranks - 30)
    return nearest(sum(max(0, count) * each for count, each in zip(tens, progression[1:], strict=True)))


def armor_skill(at: int) -> str:
    return ARMOR_GROUPS[(at - 1) // 4] if at > 4 else ""


def _at_least(least: int, bonus: Bonus) -> Bonus:
    return (*bonus, *adding((f"up to the least, {least}", max(0, least - total(bonus)))))


def _given(value: int | None, derived: Callable[[], Bonus]) -> Bonus:
    return derived() if value is None else (Modifier("as given", value),)


class Totals(Training):
    # Thing

    def is_carried(self, name: str) -> bool:
        """Whether a piece of gear is still carried: neither it nor any pack that holds it is dropped."""
        for _ in self.record.gear:
            if (thing := self.record.gear.get(name)) is None:
                break
            if thing.dropped:
                return False
            name = thing.pack
        return True

    @cached_property
    def carried(self) -> dict[str, Thing]:
        return {
            name: thing for name, thing in self.record.gear.items() if thing.count and self.is_carried(name)
        }

    def pounds(self, name: str, thing: Thing) -> float:
        each = thing.weight
        if each is None:
            each = thing.look_up(name, self.book.weights)
        return round(each * thing.count, 2)

    @cached_property
    def load_by_item(self) -> dict[str, float]:
        """What counts toward the load. A shield that is not among the gear has its usual weight."""
        record = self.record
        load_by_item = {
            name: self.pounds(name, thing) for name, thing in self.carried.items() if not thing.worn
        }
        shield = f"{shared.shield_kind(record.shield)} shield"
        # One that is listed as another size is a spare.
        own = (
            name for name in record.gear if fold(name) == fold(shield) or not find(name, self.book.weights)
        )
        if shield in self.book.weights and not any("shield" in fold(name) for name in own):
            load_by_item[shield] = self.book.weights[shield]
        return load_by_item | {
            "coins": load_by_item.get("coins", 0) + coin_weight(sum(record.money.values()))
        }

    @property
    def load(self) -> float:
        return round(sum(self.load_by_item.values()), 2)

    @property
    def height(self) -> int:
        return self.record.height or (self.race.height if self.race else 72)

    @property
    def weight(self) -> int:
        return self.record.weight or (self.race.weight if self.race else 170)

    # Bonuses

    @cached_property
    def _extras(self) -> dict[str, Bonus]:
        record, extras = self.record, dict[str, Bonus]()
        options = {name: 10 if self.skill(name) else 5 for name in record.background.skills}
        sources = [
            ("background", options),
            *((name, talent.bonuses) for name, talent in record.talents.items()),
            *((name, thing.bonuses) for name, thing in self.carried.items()),
            ("special", record.special),
        ]
        for source, bonuses in sources:
            for name, value in bonuses.items():
                extras[name] = (*extras.get(name, ()), *adding((source, value)))
        return extras

    def extras(self, name: str) -> Bonus:
        return self._extras.get(name, ())

    def stat(self, stat: Stat) -> Bonus:
        value = self.record.stats.get(stat, stats.AVERAGE)
        racial = adding((self.record.race, self.race.bonuses[stat] if self.race else 0))
        basic = Modifier(f"{stat} of {value}", stats.basic_bonus(value))
        return _given(self.record.bonuses.get(stat), lambda: (basic, *racial, *self.extras(stat)))

    @cached_property
    def bonuses(self) -> dict[str, int]:
        """The bonus of each stat, and the "realm" bonus, which for a hybrid is the average of two."""
        bonuses: dict[str, int] = {stat: total(self.stat(stat)) for stat in STATS}
        realms = [bonuses[stat] for realm in self.realm for stat in resistance.STATS[realm]]
        return bonuses | {"realm": nearest(mean(realms or [0]))}

    @cached_property
    def _categories(self) -> dict[str, Bonus]:
        categories = {}
        for name, category in self.book.categories.items():
            ranks, steps = self.ranks.get(name, 0), []
            if category.progression == "standard":
                steps.append(Modifier(plural(ranks, "category rank"), rank_bonus(ranks, _CATEGORY)))
            from_stats = sum(self.bonuses[stat] for stat in category.stats)
            steps.append(Modifier("/".join(category.stats) or "stats", from_stats))
            from_profession = self.profession.bonuses.get(name, 0) if self.profession else 0
            categories[name] = (
                *steps,
                *adding((self.record.profession, from_profession)),
                *self.extras(name),
            )
        return categories

    def progression(self, name: str) -> str:
        return self.book.categories[self.category(name)].progression

    def _steps(self, name: str) -> Sequence[float]:
        kind = self.progression(name)
        if self.race and kind == "body":
            return self.race.body
        if self.race and kind == "power":
            realms = [self.race.power[realm] for realm in self.realm if realm in REALM_STATS]
            return [mean(each) for each in zip(*realms or [_SKILL[kind]], strict=True)]
        return _SKILL[kind]

    def trained(self, name: str) -> Bonus:
        """The bonus of a skill or a category."""
        if name in self.record.skills:
            return (Modifier("as given", self.record.skills[name]),)
        if (skill := self.skill(name)) is None:
            return self._categories[name]
        ranks = self.ranks.get(name, 0)
        own = Modifier(plural(ranks, "rank"), rank_bonus(ranks, self._steps(name)))
        base = adding(("base", 10 * (name == BODY)))
        return (own, *base, *self._categories[skill.category], *self.extras(name))

    @cached_property
    def known(self) -> list[str]:
        """The skills and lists in which it has ranks, a bonus or a total."""
        named = {*self.ranks, *self._extras, *self.record.lists}
        return sorted({*filter(self.skill, named), *self.record.skills}, key=str.casefold)

    # The numbers of a fight

    def hits(self) -> Bonus:
        return _given(self.record.hits, lambda: _at_least(1, (*self.trained(BODY), *self.extras("hits"))))

    def pp(self) -> Bonus:
        own = self.trained(POWER) if self.realm else (Modifier("no realm", 0),)
        return _given(self.record.pp, lambda: _at_least(0, (*own, *self.extras("PP"))))

    def exhaustion(self) -> Bonus:
        own = adding(("base", 40), ("3 × Co", 3 * self.bonuses["Co"]))
        return _at_least(1, (*own, *self.extras("exhaustion")))

    def db(self) -> Bonus:
        quickness = self.bonuses["Qu"]
        armor = adding(("armor", charts.quickness_db(quickness, at=self.record.at) - 3 * quickness))
        return _given(self.record.db, lambda: (Modifier("3 × Qu", 3 * quickness), *armor, *self.extras("DB")))

    def encumbrance(self) -> Bonus:
        label = f"{self.load:g} lb on an allowance of {self.weight / 10:g} lb"
        return (Modifier(label, charts.encumbrance(self.load, self.weight)),)

    def _load_penalty(self, *penalties: tuple[str, int]) -> Bonus:
        """Encumbrance and other penalties, less what Strength makes up for."""
        steps = adding(("encumbrance", total(self.encumbrance())), *penalties)
        return (*steps, *adding(("3 × St", min(3 * self.bonuses["St"], -total(steps)))))

    def weight_penalty(self) -> Bonus:
        return self._load_penalty(("armor", shared.armor(self.record.at).quickness)) or (
            Modifier("unburdened", 0),
        )

    def move(self) -> Bonus:
        steps = adding(
            ("base", 50),
            ("stride", shared.stride(self.height)),
            ("3 × Qu", 3 * self.bonuses["Qu"]),
            ("weight penalty", total(self.weight_penalty())),
        )
        return _given(self.record.move, lambda: _at_least(1, (*steps, *self.extras("move"))))

    def mmp(self) -> Bonus:
        record, armor = self.record, shared.armor(self.record.at)
        steps: Bonus = (Modifier(f"worst of AT {record.at}", armor.worst_maneuver),)
        if skill := armor_skill(record.at):
            best = Modifier("this armor's best", armor.best_maneuver, "cap")
            steps += (Modifier(skill, total(self.trained(skill))), best)
        steps += self._load_penalty()
        if extras := self.extras("MMP"):
            steps += (*extras, Modifier("no penalty", 0, "cap"))
        return _given(record.mmp and -abs(record.mmp), lambda: steps)

    def resistance_bonus(self, kind: Resistance) -> Bonus:
        """The part of a resistance that is not from stats."""
        racial = adding((self.record.race, self.race.bonuses.get(kind, 0) if self.race else 0))
        return _given(self.record.resist.get(kind), lambda: (*racial, *self.extras(f"{kind} RR")))

    def resistance(self, kind: Resistance) -> Bonus:
        used = resistance.STATS[kind]
        label = "+".join(used) if len(used) > 1 else f"3 × {used[0]}"
        from_stats = Modifier(label, 3 * sum(self.bonuses[stat] for stat in used) // len(used))
        return (from_stats, *self.resistance_bonus(kind), *adding(("same realm", 15 * (kind in self.realm))))

    @cached_property
    def fight_totals(self) -> dict[str, Bonus]:
        return {
            "hits": self.hits(),
            "PP": self.pp(),
            "DB": self.db(),
            "move": self.move(),
            "MMP": self.mmp(),
            "exhaustion": self.exhaustion(),
            "encumbrance": self.encumbrance(),
            "weight penalty": self.weight_penalty(),
        }


def totals_of(record: Record) -> Totals:
    """A record's totals, worked out once for each version of it."""
    return _totals(msgspec.json.encode(record))


@lru_cache(maxsize=64)
def _totals(written: bytes) -> Totals:
    return Totals(msgspec.json.decode(written, type=Record))
