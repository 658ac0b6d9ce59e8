"""Reading a record from what a GM typed, with every name spelled as the tables have it."""

import difflib
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from rmwidgets._core import errors
from rmwidgets._core.errors import RulesError
from rmwidgets._core.lists import Lists
from rmwidgets._core.money import tin
from rmwidgets._core.names import find, fold, match, unknown
from rmwidgets._core.validation import check, plain
from rmwidgets._systems.rmss.character import house_rules
from rmwidgets._systems.rmss.character.definitions import Book, Culture, Race, book_of, within
from rmwidgets._systems.rmss.character.record import (
    MAX_LEVEL,
    NO_BACKGROUND,
    STAT_NAMES,
    Record,
    experience_for,
    level_stage,
)
from rmwidgets._systems.rmss.character.totals import ADJUSTABLE
from rmwidgets._systems.rmss.character.training import BACKGROUND, BOUGHT, EARLY_STAGES
from rmwidgets._systems.rolemaster.sheet import SpellList, check_spells
from rmwidgets._systems.rolemaster.spellbook import kind_of_list
from rmwidgets._systems.shared import things
from rmwidgets._systems.shared.things import Thing
from rmwidgets._tables.lists.reading import built_in

T = TypeVar("T")


def read(name: str, fields: Mapping[str, Any]) -> Record:
    with errors.at(name):
        given = {match(key, Record.__struct_fields__, "field"): value for key, value in plain(fields).items()}
        given = _expand_short_forms({key: value for key, value in given.items() if value is not None})
    given = things.spelled_out(given, name, spell_cost="level")
    unsaid = _lists_of_no_kind(given)
    record = check({"experience": 0} | given, Record, name)
    things.check_notation(name, record.gear, record.talents)
    for spells in (record.spells, *(each.spells for each in record.lists.values())):
        check_spells(name, spells)
    if "experience" not in given:
        record = replace(record, experience=experience_for(min(record.level, MAX_LEVEL)))
    with errors.at(name):
        record = _Speller(record, book_of(record.house)).record()
    kinds = {
        title: replace(record.lists[title], kind=list_kind(record, built_in(), title)) for title in unsaid
    }
    return replace(record, lists=record.lists | kinds)


def _lists_of_no_kind(given: dict[str, Any]) -> list[str]:
    """Give a kind for now to the lists that have none, and add the built-in ones that it has ranks in."""
    lists, stages = given["lists"], given.get("ranks")
    if not isinstance(lists, dict):
        return []
    for ranks in stages.values() if isinstance(stages, dict) else ():
        for typed, count in ranks.items() if isinstance(ranks, dict) else ():
            if count and (listed := built_in().spell_lists.get(fold(typed))) and not find(typed, lists):
                lists[listed.name] = {}
    unsaid = [title for title, entry in lists.items() if not entry.get(find("kind", entry))]
    lists |= {title: lists[title] | {"kind": "own base"} for title in unsaid}
    return unsaid


def list_kind(record: Record, lists: Lists, title: str) -> SpellList:
    profession = book_of(record.house).professions.get(record.profession)
    return kind_of_list(
        lists, title, record.realm or (profession.realm if profession else ()), record.profession
    )


def _expand_short_forms(given: dict[str, Any]) -> dict[str, Any]:
    """Expand the short ways to write a field, such as a height in feet or gear as a list."""

    def expanded(entries: Any, field: str) -> Any:
        if not isinstance(entries, dict):
            return entries
        return {key: each if isinstance(each, dict) else {field: each} for key, each in entries.items()}

    if rules := given.pop("house", None):
        with errors.at("house"):
            given["house"] = house_rules.checked(rules)
    if feet := re.fullmatch(r"""(\d{1,2}) ?(?:['’]|ft) ?(\d{0,2}) ?(?:["”]|in)?""", str(given.get("height"))):
        given["height"] = 12 * int(feet[1]) + int(feet[2] or 0)
    if isinstance(given.get("realm"), str):
        given["realm"] = re.findall(r"[^/+ ]+", given["realm"])
    for field in ("gear", "lists"):
        if isinstance(given.get(field), list):
            given[field] = {str(each): {} for each in given[field]}
    if isinstance(given.get("talents"), list):
        given["talents"] = {str(each): {} for each in given["talents"]}
    given["lists"] = expanded(given.get("lists", {}), "kind")
    if isinstance(talents := given.get("talents"), dict):
        given["talents"] = {title: _talent(title, each) for title, each in talents.items()}
    for lore in given["lists"].values() if isinstance(given["lists"], dict) else ():
        if key := find("spells", lore):
            lore[key] = expanded(lore[key], "level")
    for field in ("stats", "potentials", "bonuses"):
        if isinstance(given.get(field), dict):
            with errors.at(field):
                given[field] = {stat_named(key): value for key, value in given[field].items()}
    return given


def _talent(title: str, given: Any) -> Any:
    """A bare number is its options. A listed one that is only named costs what the list says."""
    if isinstance(given, int) or re.fullmatch(r"-?[0-9]+", str(given)):
        return {"options": given}
    listed = built_in().talents.get(fold(title))
    return {"options": listed.options} if listed and given == {} else given


def stat_named(typed: str) -> Any:
    spellings = {name: stat for stat, long in STAT_NAMES.items() for name in (stat, long)}
    return spellings[match(typed, spellings, "stat")]


def stage_named(record: Record, typed: str, others: tuple[str, ...] = EARLY_STAGES) -> str:
    """One of the `others`, a package that it has taken, or a level."""
    number = re.fullmatch(r"(?:level)?([0-9]{1,3})", fold(typed).replace("apprenticeship", "1"))
    if number and 1 <= int(number[1]) <= MAX_LEVEL:
        return level_stage(int(number[1]))
    return match(typed, [*others, *record.packages, level_stage(1)], "stage")


def gain_named(record: Record, typed: str) -> str:
    """A second background option for stat gains is "background 2", and so on."""
    if again := re.fullmatch(rf"({BACKGROUND}|{BOUGHT})([2-9])", fold(typed)):
        return f"{again[1]} {again[2]}"
    return stage_named(record, typed, (BACKGROUND, BOUGHT))


class _Speller:
    def __init__(self, record: Record, book: Book) -> None:
        self._record, self._book = record, book
        # A specialty is spelled as it first was, by the race and the culture if they have it.
        peoples: list[Race | Culture] = [*book.races.values(), *book.cultures.values()]
        self._seen = {fold(name): name for each in peoples for name in each.ranks}

    def record(self) -> Record:
        record, book = self._record, self._book
        for title in record.lists:
            if find(title, book.categories) or book.spelling(title) in book.skills:
                raise RulesError(f"lists: {title!r} is a skill or a category. Give the list another name.")
        weapons = [name for name in book.categories if within(name, "Weapon")]
        with errors.at("packages"):
            packages = tuple(dict.fromkeys(match(each, book.packages, "package") for each in record.packages))
        with errors.at("weapon_order"):
            spelled = (book.spelling(each) or each for each in record.weapon_order)
            order = [match(each, weapons, "weapon category") for each in spelled]
        with errors.at("background.skills"):
            background = replace(record.background, skills=tuple(map(self._skill, record.background.skills)))
        self._record = record = replace(record, packages=packages)
        record = replace(
            record,
            race=self._row("race", book.races),
            culture=self._row("culture", book.cultures),
            profession=self._row("profession", book.professions),
            weapon_order=tuple(dict.fromkeys(order)),
            background=NO_BACKGROUND if background == NO_BACKGROUND else background,
            ranks=self._staged("ranks", record.ranks),
            part_paid=self._staged("part_paid", record.part_paid),
            gains=_keyed("gains", record.gains, lambda typed: gain_named(record, typed)),
            points=_keyed("points", record.points, self._pool),
            rates=_keyed("rates", record.rates, self._skill),
            skills=_keyed("skills", record.skills, self._any_skill),
            special=_keyed("special", record.special, self._total),
            gear={name: self._thing(name, thing) for name, thing in record.gear.items()},
            talents={
                name: replace(talent, bonuses=_keyed(f"talents.{name}", talent.bonuses, self._total))
                for name, talent in record.talents.items()
            },
            money={coin: count for coin, count in record.money.items() if count},
        )
        return replace(record, house=house_rules.needed(record))

    def _row(self, field: str, known: Mapping[str, Any]) -> str:
        """The race, culture or profession as the tables spell it. A race may be named in the singular."""
        if not (typed := getattr(self._record, field)):
            return ""
        plural = re.sub("man$", "men", re.sub("f$", "ves", fold(typed)))
        found = find(typed, known) or find(plural, known) or find(f"{typed}s", known)
        with errors.at(field):
            return found or match(typed, known, field)

    def _pool(self, typed: str) -> str:
        return stage_named(self._record, typed, ("stats", BACKGROUND, *EARLY_STAGES[1:]))

    def _staged(self, field: str, stages: Mapping[str, dict[str, int]]) -> dict[str, dict[str, int]]:
        """Respell ranks by stage. Zero ranks are kept only in the "given" stage."""
        spelled = {}
        for stage, ranks in _keyed(field, stages, lambda typed: stage_named(self._record, typed)).items():
            named = _keyed(f"{field}.{stage}", ranks, self._skill)
            spelled[stage] = {name: count for name, count in named.items() if count or stage == "given"}
        return {stage: ranks for stage, ranks in spelled.items() if ranks}

    def _known(self, typed: str) -> str | None:
        name = find(typed, self._record.lists) or self._book.spelling(typed)
        return name and self._seen.setdefault(fold(name), name)

    def _skill(self, typed: str, others: tuple[str, ...] = (), what: str = "skill, category or list") -> str:
        if name := find(typed, others) or self._known(typed):
            return name
        raise unknown(typed, [*others, *self._record.lists, *self._book.skills, *self._book.categories], what)

    def _total(self, typed: str) -> str:
        spelled = {long: stat for stat, long in STAT_NAMES.items()}
        name = self._skill(typed, (*ADJUSTABLE, *spelled), "total")
        return spelled.get(name, name)

    def _any_skill(self, typed: str) -> str:
        """A skill that the tables lack may be given a total, unless its name looks like a typo."""
        known = self._known(typed)
        if known in self._book.categories:
            raise RulesError(f"{known} is a category. Give its ranks, or the totals of its skills.")
        alike = [fold(name) for name in self._book.skills if abs(len(name) - len(typed)) <= 2]
        if not known and difflib.get_close_matches(fold(typed), alike, cutoff=0.85):
            raise unknown(typed, self._book.skills, "skill")
        return known or typed

    def _thing(self, name: str, thing: Thing) -> Thing:
        book, place = self._book, f"gear.{name}"
        with errors.at(place):
            if thing.weapon and not book.weapon(thing.weapon):
                raise unknown(thing.weapon, book.weapons, "weapon")
            if thing.price:
                tin(thing.price)
            shot = (row.ammunition in fold(name) for row in book.skills.values() if row.ammunition)
            if thing.bonus and not (book.weapon(thing.weapon or name) or any(shot)):
                raise RulesError("Say which weapon has this bonus, or give bonuses such as {'DB': 10}.")
        return replace(
            thing,
            weapon=thing.weapon and self._skill(thing.weapon),
            pack=find(thing.pack, self._record.gear) or thing.pack,
            bonuses=_keyed(f"{place}.bonuses", thing.bonuses, self._total),
        )


def _keyed(place: str, entries: Mapping[str, T], spelling: Callable[[str], str]) -> dict[str, T]:
    """Respell the keys. If two become the same, the later one's value is kept."""
    with errors.at(place):
        return {spelling(typed): value for typed, value in entries.items()}
