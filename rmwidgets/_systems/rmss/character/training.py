"""Ranks: where each came from, what it cost, and what is left to spend at each stage."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rmwidgets._core.modifiers import Bonus, Modifier, adding
from rmwidgets._core.names import find, fold
from rmwidgets._systems.rmss.character import stats
from rmwidgets._systems.rmss.character.definitions import Choice, Cost, Skill, book_of, within
from rmwidgets._systems.rmss.character.record import Record, level_of, level_stage

GIVEN, ADOLESCENCE, HOBBY, LANGUAGES = EARLY_STAGES = ("given", "adolescence", "hobby", "languages")
BACKGROUND, BOUGHT = "background", "bought"
GAIN_PRICE = 8
HOURS_PER_RANK = 2

_WEAPON_ORDER = ("1-H Edged", "Missile", "1-H Concussion", "2-Handed", "Pole Arms", "Thrown")
_HALF_RANKS = {"occupational": 6, "everyman": 4, "normal": 2, "restricted": 1}


class Pool(NamedTuple):
    """What a stage has to spend, and what it went on."""

    unit: str
    size: int
    spent: tuple[tuple[str, int], ...]

    @property
    def left(self) -> int:
        return self.size - sum(amount for _, amount in self.spent)

    @property
    def terms(self) -> Bonus:
        return (Modifier(self.unit, self.size), *adding(*((label, -amount) for label, amount in self.spent)))

    def __str__(self) -> str:
        if self.left < 0:
            return f"{-self.left} over {self.size} {self.unit}"
        return f"{self.left} of {self.size} {self.unit} left"


def cost_text(cost: tuple[int, ...]) -> str:
    return "/".join(map(str, cost)) or "–"


class Training:
    """A record's ranks and their costs, worked out from the tables."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.book = book = book_of(record.house)
        self.race = book.races.get(record.race)
        self.profession = book.professions.get(record.profession)
        self.culture = book.cultures.get(record.culture or (self.race.culture if self.race else ""))
        self.realm = record.realm or (self.profession.realm if self.profession else ())

    def skill(self, name: str) -> Skill | None:
        """None for a category, and for a skill known only by its total."""
        if lore := self.record.lists.get(name):
            return Skill(find(f"Spells {lore.kind}", self.book.categories) or "", "special")
        return self.book.skill(name)

    def category(self, name: str) -> str:
        skill = self.skill(name)
        return skill.category if skill else name

    # Ranks

    @cached_property
    def stages(self) -> list[str]:
        """The stages of development, in order."""
        record = self.record
        levels = {1, record.level, *map(level_of, (*record.ranks, *record.part_paid, *record.points))}
        return [*EARLY_STAGES, *record.packages, *map(level_stage, sorted(levels - {0}))]

    def bought(self, stage: str) -> dict[str, int]:
        return self.record.ranks.get(stage, {})

    def rate(self, name: str) -> str:
        """A skill's rate, such as "everyman": the record's, or else the profession's, race's or skill's."""
        skill = self.skill(name)
        if skill is None:
            return "normal"
        for rates in self._rates:
            if rate := rates.get(fold(name)) or rates.get(fold(name.partition(" (")[0])):
                return rate
        return skill.rate or "normal"

    @cached_property
    def _rates(self) -> list[dict[str, str]]:
        sources = (each.rates for each in (self.record, self.profession, self.race) if each and each.rates)
        return [{fold(name): rate for name, rate in rates.items()} for rates in sources]

    @cached_property
    def _history(self) -> tuple[dict[str, dict[str, int]], dict[str, int]]:
        """The ranks held before each stage, and after the last. They are counted in half ranks."""
        born: Counter[str] = Counter()
        born.update(self.race.ranks if self.race else {})
        born.update(self.culture.ranks if self.culture else {})
        halves = Counter({name: 2 * count for name, count in {**born, **self.bought(GIVEN)}.items()})
        held = {}
        for stage in self.stages[1:]:
            held[stage] = {name: count // 2 for name, count in halves.items()}
            if stage in self.record.packages:
                halves.update({name: 2 * count for name, count in self.book.packages[stage].ranks.items()})
            developed = stage == HOBBY or level_of(stage)
            for name, count in self.bought(stage).items():
                halves[name] += count * (_HALF_RANKS[self.rate(name)] if developed else 2)
        return held, {name: count // 2 for name, count in halves.items() if count}

    @property
    def ranks(self) -> dict[str, int]:
        return self._history[1]

    def held(self, stage: str, name: str) -> int:
        """The ranks with which a stage begins."""
        return self._history[0].get(stage, self.ranks).get(name, 0)

    # Costs

    @cached_property
    def weapon_order(self) -> list[str]:
        """The weapon categories, from the cheapest to the dearest."""
        weapons = [name for name in self.book.categories if within(name, "Weapon")]
        usual = (f"Weapon {name}" for name in _WEAPON_ORDER)
        return list(dict.fromkeys([*self.record.weapon_order, *usual, *weapons]))

    def _cost(self, category: str) -> Cost:
        if self.profession is None:
            return ()
        if category in self.weapon_order and (weapons := self.profession.weapons):
            return weapons[min(self.weapon_order.index(category), len(weapons) - 1)]
        return self.profession.costs.get(category, ())

    def cost(self, name: str, stage: str, nth: int = 1) -> tuple[int, ...]:
        """The figures that price a stage's nth rank. A spell list's depend on which rank that is."""
        bands = self._cost(self.category(name))
        if len(bands) <= 1:
            return bands[0] if bands else ()
        rank = self.held(stage, name) + nth
        return bands[min((rank - 1) // 5, len(bands) - 1)]

    def allows(self, name: str, stage: str, count: int) -> bool:
        return all(nth <= len(self.cost(name, stage, nth)) for nth in range(1, count + 1))

    def _price(self, name: str, stage: str, count: int) -> int:
        """A rank past the limit is priced as the last within it."""
        costs = [(nth, self.cost(name, stage, nth)) for nth in range(1, count + 1)]
        return sum(cost[min(nth, len(cost)) - 1] for nth, cost in costs if cost)

    def _prices(self, stage: str, bought: dict[str, int]) -> dict[str, int]:
        prices = {name: self._price(name, stage, count) for name, count in bought.items()}
        lists = [name for name in prices if name in self.record.lists]
        if self.record.list_order == "dearest first":
            lists.sort(key=lambda name: -prices[name])
        for place, name in enumerate(lists):
            prices[name] *= 2 ** min(2, place // 5)
        return prices

    def next_price(self, name: str, stage: str) -> int | None:
        """What one more rank would add to a level's bill. None if the rules allow no more."""
        bought = self.bought(stage)
        count = bought.get(name, 0)
        if not self.allows(name, stage, count + 1):
            return None
        if name not in self.record.lists:
            return self.cost(name, stage, count + 1)[count]
        more = self._prices(stage, bought | {name: count + 1})
        return sum(more.values()) - sum(self._prices(stage, bought).values())

    # Pools

    def gains_in(self, kind: str) -> list[str]:
        """The stages of stat gains that are "background", "background 2" and so on."""
        return [stage for stage in self.record.gains if stage.partition(" ")[0] == kind]

    def choices(self, stage: str) -> tuple[Choice, ...]:
        if stage == ADOLESCENCE:
            return self.culture.choices if self.culture else ()
        return self.book.packages[stage].choices if stage in self.record.packages else ()

    def fits(self, name: str, choice: Choice) -> bool:
        kind = "skill" if self.skill(name) else "category"
        # Missile artillery is no choice of missile weapon, though its name starts alike.
        groups = [group for group in choice.within if within(self.category(name), group)]
        exact = any(group == self.category(name) or group not in self.book.categories for group in groups)
        return kind == choice.kind and exact

    def placed(self, stage: str) -> tuple[dict[Choice, int], dict[str, int]]:
        """The ranks that each of a stage's choices has left, and those that fit in none."""
        room = {choice: choice.ranks for choice in self.choices(stage)}
        narrowest_first = sorted(room, key=lambda choice: (len(choice.within), -len(choice.within[0])))
        strays = {}
        for name, count in self.bought(stage).items():
            for choice in narrowest_first:
                if self.fits(name, choice):
                    taken = min(count, room[choice])
                    room[choice], count = room[choice] - taken, count - taken
            if count:
                strays[name] = count
        return room, strays

    def development_points(self, level: int) -> int:
        """As noted when the level was reached, or else from the stats without later gains."""
        if (noted := self.record.points.get(level_stage(level))) is not None:
            return noted
        later = [stage for stage in self.record.gains if level_of(stage) > level]
        if level == 1:
            later = [stage for stage in self.record.gains if stage not in self.gains_in(BACKGROUND)]
        return stats.development_points(stats.before(self.record, later))

    def _bill(self, stage: str) -> Iterator[tuple[str, int]]:
        record, bought = self.record, self.bought(stage)
        if level_of(stage) == 1:
            yield from ((name, self.book.package_cost(name, record.profession)) for name in record.packages)
            yield "stat gain rolls", GAIN_PRICE * sum(len(record.gains[s]) for s in self.gains_in(BOUGHT))
        prices = self._prices(stage, bought)
        yield from prices.items()
        yield from ((f"toward {name}", paid) for name, paid in record.part_paid.get(stage, {}).items())
        if record.part_paid:
            credit: Counter[str] = Counter()
            for earlier in self.stages[: self.stages.index(stage)]:
                for name in self.bought(earlier):
                    del credit[name]
                credit.update(record.part_paid.get(earlier, {}))
            yield from ((f"paid toward {name}", -min(credit[name], prices[name])) for name in prices)

    def pool(self, stage: str) -> Pool:
        """The points to spend in a stage, on "stats" or on "background"."""
        record, spent = self.record, tuple(self.bought(stage).items())
        if level := level_of(stage):
            return Pool("DP", self.development_points(level), tuple(self._bill(stage)))
        unit, size = "ranks", sum(choice.ranks for choice in self.choices(stage))
        if stage == "stats":
            first = stats.before(record, record.gains)
            unit, size = "points", stats.FLAT_POOL
            spent = tuple((stat, stats.price(value)) for stat, value in first.items())
        elif stage == BACKGROUND:
            options = record.background
            unit, size = "options", self.race.options if self.race else 0
            spent = (
                *(("languages", options.languages), ("money", options.money), ("items", options.items)),
                ("stat gain rolls", len(self.gains_in(BACKGROUND))),
                *((name, 1) for name in options.skills),
                *((name, talent.options) for name, talent in record.talents.items()),
            )
        elif stage == HOBBY:
            size = self.culture.hobby if self.culture else 0
        elif stage == LANGUAGES:
            size = (self.culture.languages if self.culture else 0) + 20 * record.background.languages
        return Pool(unit, record.points.get(stage, size), spent)

    @property
    def pools(self) -> list[str]:
        return ["stats", BACKGROUND, *self.stages[1:]]

    @property
    def new(self) -> bool:
        """Whether it has yet to see play, so that the rules of creation still bind it."""
        return self.record.level <= 1 and self.record.experience <= 10_000

    @property
    def least_age(self) -> int:
        return 16 + sum(self.book.packages[name].months for name in self.record.packages) // 12
