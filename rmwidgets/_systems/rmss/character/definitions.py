"""The tables of races, cultures, professions, skills and packages, with the GM's house rules."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, get_args

import msgspec

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold, match, unknown
from rmwidgets._files.builtin import builtin_csv, parts
from rmwidgets._systems.rmss.character.record import STATS, House, Rate
from rmwidgets._systems.rolemaster.sheet import Realm, Stat
from rmwidgets._tables.lists.reading import built_in

TABLES = {
    "category": "categories",
    "skill": "skills",
    "culture": "cultures",
    "race": "races",
    "profession": "professions",
    "package": "packages",
    "item": "equipment",
}
"""Each table, by the heading of its name column. A table refers only to those before it."""

REALM_STATS: dict[Realm, Stat] = {"essence": "Em", "channeling": "In", "mentalism": "Pr"}

T = TypeVar("T")
Cells = Mapping[str, str]
Progression = tuple[float, ...]
Cost = tuple[tuple[int, ...], ...]
"""The prices of a level's first, second and third rank, for each five ranks held. Empty forbids."""


class RowError(RulesError):
    def __init__(self, row: str, cause: RulesError) -> None:
        super().__init__(f"{row}: {cause}")
        self.row = row


class Category(NamedTuple):
    stats: tuple[str, ...]
    progression: str


class Skill(NamedTuple):
    category: str
    kind: str = "static"
    rate: str = ""
    table: str = ""
    ammunition: str = ""


class Choice(NamedTuple):
    """Ranks to put in any skill, or any category, whose category starts with one of `within`."""

    kind: str
    within: tuple[str, ...]
    ranks: int

    def __str__(self) -> str:
        return f"{self.kind} in {' or '.join(self.within)}"


class Culture(NamedTuple):
    hobby: int
    languages: int
    choices: tuple[Choice, ...]
    ranks: dict[str, int]


class Race(NamedTuple):
    culture: str
    bonuses: dict[str, int]
    """To stats and to resistances."""
    body: Progression
    power: dict[str, Progression]
    options: int
    soul: int
    height: int
    weight: int
    ranks: dict[str, int]
    rates: dict[str, Rate]


class Profession(NamedTuple):
    kind: str
    realm: tuple[Any, ...]
    primes: tuple[Any, ...]
    bonuses: dict[str, int]
    rates: dict[str, Rate]
    weapons: tuple[Cost, ...]
    costs: dict[str, Cost]


class Package(NamedTuple):
    kind: str
    months: int
    gains: tuple[str, ...]
    cost: int
    choices: tuple[Choice, ...]
    ranks: dict[str, int]


def within(category: str, group: str) -> bool:
    return fold(category).startswith(fold(group))


def without_bullets(name: str) -> str:
    return " ".join(re.sub("[•·]", " ", name).split())


def _number(text: str, what: str) -> float:
    text = text.replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,6}([.,][0-9]{1,3})?", text.strip()):
        raise RulesError(f"{what} should be a number, not {text[:40]!r}.")
    return float(text.replace(",", "."))


def _whole(cells: Cells, column: str, blank: int = 0, least: int = -1000) -> int:
    value = _number(cells[column], column) if cells.get(column) else blank
    if value != int(value) or not least <= value <= 1000:
        raise RulesError(f"{column} should be a whole number from {least} to 1000, not {cells[column]}.")
    return int(value)


def _counted(cells: Cells, column: str, least: int = 0) -> list[tuple[str, int]]:
    """Read "climbing 2; Athletic Gymnastics 1"."""
    pairs = [each.rpartition(" ") for each in parts(cells.get(column, ""), ";")]
    return [(without_bullets(name), _whole({column: count}, column, least=least)) for name, _, count in pairs]


def _progression(cells: Cells, column: str) -> Progression:
    steps = tuple(_number(each, column) for each in re.split("[/•]", cells.get(column) or "0/6/5/4/3"))
    if len(steps) != 5:
        raise RulesError(f"{column} should be five figures, such as 0/6/4/2/1, not {cells[column]!r}.")
    return steps


def _cost(text: str, column: str) -> Cost:
    if not text.strip("-–— "):
        return ()
    if not re.fullmatch(r"([0-9]{1,3}(/[0-9]{1,3}){0,2}( +|$)){1,10}", text):
        raise RulesError(f"{column} should be a cost such as 6, 2/5 or 3/3/3, not {text[:40]!r}.")
    return tuple(tuple(map(int, band.split("/"))) for band in text.split())


def _among(text: str, known: Collection[str], what: str) -> tuple[str, ...]:
    return tuple(match(each, known, what) for each in parts(text, "/"))


def _built_in_rows(table: str) -> Iterable[Cells]:
    """The weights of equipment are those of the price list."""
    if table != "equipment":
        return builtin_csv(f"characters/{table}")
    listed = built_in().items.values()
    return ({"item": each.name, "weight": f"{each.weight:g}"} for each in listed if each.weight is not None)


class Book:
    """The parsed tables. A GM's row replaces cells of the row that it is `like`, or that has its name."""

    def __init__(self, house: House) -> None:
        self.rows: dict[str, dict[str, Cells]] = {table: {} for table in TABLES.values()}
        for key, table in TABLES.items():
            rows = self.rows[table]
            rows |= {row[key]: row for row in _built_in_rows(table)}
            for name, cells in house.get(table, {}).items():
                model = find(like := cells.get("like", name), rows)
                if "like" in cells and not model:
                    raise RowError(name, unknown(like, rows, key))
                rows[find(name, rows) or name] = {**rows.get(model or "", {}), **cells}
        self.categories: dict[str, Category] = self._parsed("categories", self._category)
        self.skills: dict[str, Skill] = self._parsed("skills", self._skill)
        self.cultures: dict[str, Culture] = self._parsed("cultures", self._culture)
        self.races = self._parsed("races", self._race)
        self.professions: dict[str, Profession] = self._parsed("professions", self._profession)
        self.packages = self._parsed("packages", self._package)
        self.weights = self._parsed("equipment", self._item)

    def _parsed(self, table: str, read: Callable[[Cells], T]) -> dict[str, T]:
        parsed = {}
        for name, cells in self.rows[table].items():
            try:
                parsed[name] = read(cells)
            except RulesError as error:
                raise RowError(name, error) from None
        return parsed

    # Names

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Each name by its folded form. A category's group may be left out if that is unambiguous."""
        short = [(fold(name.partition(" ")[2]), name) for name in self.categories]
        spellings = {key: name for key, name in short if key and [k for k, _ in short].count(key) == 1}
        return spellings | {fold(name): name for name in (*self.categories, *self.skills)}

    def spelling(self, typed: str) -> str | None:
        """A skill, a category, or a skill with a specialty, such as "riding (horses)"."""
        name = without_bullets(typed)
        if known := self._spellings.get(fold(name)):
            return known
        base, _, specialty = name.partition("(")
        skill, specialty = self._spellings.get(fold(base)), specialty.rstrip(") ").strip()
        return f"{skill} ({specialty})" if skill in self.skills and specialty and name.endswith(")") else None

    @cached_property
    def weapons(self) -> list[str]:
        return [name for name, row in self.skills.items() if within(row.category, "Weapon")]

    def weapon(self, typed: str) -> str:
        """The skill of a weapon, or blank for anything else."""
        name = self.spelling(typed) or ""
        return name if name.partition(" (")[0] in self.weapons else ""

    def skill(self, name: str) -> Skill | None:
        return self.skills.get(name) or self.skills.get(name.partition(" (")[0])

    def _name(self, typed: str) -> str:
        if known := self.spelling(typed):
            return known
        raise unknown(typed, [*self.skills, *self.categories], "skill or category")

    def _group(self, typed: str) -> str:
        if not typed or not any(within(category, typed) for category in self.categories):
            raise unknown(typed, self.categories, "category")
        return typed

    def package_cost(self, package: str, profession: str) -> int:
        """A package's DP cost: the profession's column, that of a profession it is like, or `cost`."""
        cells, tried = self.rows["packages"][package], set()
        while profession and profession not in tried:
            if column := find(profession, cells):
                return _whole(cells, column)
            tried.add(profession)
            like = self.rows["professions"][profession].get("like", "")
            profession = find(like, self.professions) or ""
        return self.packages[package].cost

    # Rows

    def _category(self, cells: Cells) -> Category:
        kinds = ("standard", "combined", "limited", "body", "power")
        stats = _among(cells.get("stats", ""), (*STATS, "realm"), "stat")
        return Category(stats, match(cells.get("progression", "standard"), kinds, "progression"))

    def _skill(self, cells: Cells) -> Skill:
        return Skill(
            match(without_bullets(cells.get("category", "")), self.categories, "category"),
            match(cells.get("kind", "static"), ("static", "moving", "attack", "special"), "kind"),
            match(cells.get("rate") or "normal", get_args(Rate), "rate"),
            cells.get("table", ""),
            cells.get("ammunition", ""),
        )

    def _ranks(self, cells: Cells) -> dict[str, int]:
        return {self._name(name): count for name, count in _counted(cells, "ranks")}

    def _choices(self, cells: Cells) -> tuple[Choice, ...]:
        choices = []
        for text, count in _counted(cells, "choices"):
            kind, _, groups = text.partition(" in ")
            kind = match(kind, ("skill", "category"), "kind of choice")
            choices.append(Choice(kind, tuple(map(self._group, groups.split(" or "))), count))
        return tuple(choices)

    def _rates(self, cells: Cells) -> dict[str, Rate]:
        return {self._name(n): rate for rate in get_args(Rate) for n in parts(cells.get(rate, ""), ";")}

    def _culture(self, cells: Cells) -> Culture:
        pools = _whole(cells, "hobby", least=0), _whole(cells, "languages", least=0)
        return Culture(*pools, self._choices(cells), self._ranks(cells))

    def _race(self, cells: Cells) -> Race:
        return Race(
            culture=match(cells["culture"], self.cultures, "culture") if cells.get("culture") else "",
            bonuses={key: _whole(cells, key) for key in (*STATS, *REALM_STATS, "poison", "disease")},
            body=_progression(cells, "body"),
            power={realm: _progression(cells, f"pp_{realm}") for realm in REALM_STATS},
            options=_whole(cells, "options", least=0),
            soul=_whole(cells, "soul", 12, least=0),
            height=_whole(cells, "height", 72, least=1),
            weight=_whole(cells, "weight", 170, least=1),
            ranks=self._ranks(cells),
            rates=self._rates(cells),
        )

    def _profession(self, cells: Cells) -> Profession:
        groups = [(self._group(group), value) for group, value in _counted(cells, "bonuses", -1000)]
        return Profession(
            kind=match(cells.get("kind", "non"), ("non", "semi", "pure", "hybrid"), "kind"),
            realm=_among(cells.get("realm", ""), REALM_STATS, "realm"),
            primes=_among(cells.get("primes", ""), STATS, "stat"),
            bonuses={
                name: value for name in self.categories for group, value in groups if within(name, group)
            },
            rates=self._rates(cells),
            weapons=tuple(_cost(each, "weapons") for each in cells.get("weapons", "").split()),
            costs={name: _cost(cells.get(name, ""), name) for name in self.categories},
        )

    def _package(self, cells: Cells) -> Package:
        for profession in self.professions:
            _whole(cells, profession, least=0)
        return Package(
            kind=match(cells.get("kind", "vocational"), ("lifestyle", "vocational"), "kind"),
            months=_whole(cells, "months", least=0),
            gains=_among(cells.get("gains", ""), (*STATS, "realm", "any"), "stat"),
            cost=_whole(cells, "cost", least=0),
            choices=self._choices(cells),
            ranks=self._ranks(cells),
        )

    def _item(self, cells: Cells) -> float:
        return abs(_number(cells.get("weight", "0"), "weight"))


def book_of(house: House) -> Book:
    return _book(msgspec.json.encode(house))


@lru_cache(maxsize=32)
def _book(house: bytes) -> Book:
    return Book(msgspec.json.decode(house))
