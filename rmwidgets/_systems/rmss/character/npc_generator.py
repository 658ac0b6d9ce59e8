"""Generating a plausible NPC from a race, a profession and a level, within the rules."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import total
from rmwidgets._core.names import find, match
from rmwidgets._core.validation import plain
from rmwidgets._files.builtin import builtin_csv, parts
from rmwidgets._systems.rmss.character import casting_load, parsing, stats
from rmwidgets._systems.rmss.character.definitions import REALM_STATS, book_of, within
from rmwidgets._systems.rmss.character.objections import HOBBY_COST_LIMIT, LANGUAGE_CAP
from rmwidgets._systems.rmss.character.record import (
    MAX_LEVEL,
    STATS,
    Background,
    ListEntry,
    Record,
    level_stage,
)
from rmwidgets._systems.rmss.character.totals import BODY, POWER, Totals, armor_skill
from rmwidgets._systems.rmss.character.training import ADOLESCENCE, BACKGROUND, HOBBY, LANGUAGES, Training
from rmwidgets._systems.rolemaster import charts
from rmwidgets._systems.rolemaster.sheet import Stat
from rmwidgets._systems.shared.things import Thing
from rmwidgets._tables.lists.reading import built_in

_HAND_WEAPONS = ("broadsword", "short sword", "scimitar", "handaxe", "mace", "war hammer", "spear")
_ARMOR = (("plate", 17), ("chain", 13), ("rigid leather", 9))
_COMMON_SKILLS = (
    "observation",
    "alertness",
    "climbing",
    "swimming",
    "stalking",
    "hiding",
    "first aid",
    "riding",
)
_AMMUNITION = {"arrow": "arrows", "bolt": "crossbow bolts", "stone": "sling stones"}
_PACKED = {"bedroll": 1, "waterskin": 1, "day of rations": 3}
_OPEN_LIST = "Open list"


def npc(name: str, options: Mapping[str, Any], random: Random) -> Record:
    """Generate a record. The option `weapon` is its favorite; any other is a field, kept as given."""
    fields = dict(options)
    weapon = fields.pop(find("weapon", fields) or "", None)
    asked = parsing.read(name, fields)
    if not 1 <= asked.level <= MAX_LEVEL:
        raise RulesError(f"{name}: an NPC's level is from 1 to {MAX_LEVEL}.")
    made = _Developer(_starting_record(asked, random), random, weapon).developed()
    kept = {key: value for key, value in plain(asked).items() if key not in ("stats", "potentials")}
    whole = plain(made)
    for key, value in kept.items():
        whole[key] = whole.get(key, {}) | value if isinstance(value, dict) else value
    return parsing.read(name, whole)


def _starting_record(record: Record, random: Random) -> Record:
    book = book_of(record.house)
    race, profession = record.race or "Common Men", record.profession or "Fighter"
    row, trade = book.races[race], book.professions[profession]
    lands = [each for each in book.cultures if each not in book.races]
    favored: list[Stat] = ["Co", "Ag", "Qu", "St", "SD"]
    first: dict[Stat, int] = {s: random.randint(90, 93) if s in trade.primes else 35 for s in STATS}
    first |= record.stats
    free = [s for s in (*STATS, *favored, *favored) if s not in (*trade.primes, *record.stats)]
    left = stats.FLAT_POOL - sum(map(stats.price, first.values()))
    while left > 0 and (room := [stat for stat in free if first[stat] < 90]):
        stat = random.choice(room)
        step = min(left, 90 - first[stat], random.randint(1, 12))
        first[stat], left = first[stat] + step, left - step
    rows = {stat: stats.potential(value) for stat, value in first.items()}
    potentials = {s: max(first[s], row.base + row.dice.throw(random)) for s, row in rows.items()}
    return replace(
        record,
        race=race,
        profession=profession,
        culture=record.culture or ("" if row.culture else random.choice(lands)),
        realm=record.realm or (() if trade.realm else (random.choice(list(REALM_STATS)),)),
        stats=first,
        potentials=potentials | record.potentials,
        height=max(1, row.height + random.randint(-3, 3)),
        weight=max(1, round(row.weight * random.uniform(0.9, 1.1))),
        age=17 + record.level + random.randint(0, 6),
        appearance=min(100, max(1, potentials["Pr"] - 25 + sum(random.choices(range(1, 11), k=5)))),
    )


class _Developer:
    """Develops an NPC. Each stage buys down one list of priorities for as long as its points last."""

    def __init__(self, record: Record, random: Random, weapon: object) -> None:
        self.random, me = random, Training(record)
        assert me.profession
        book, self.trade = me.book, me.profession
        self.caster = self.trade.kind in ("pure", "hybrid")
        usual = ("quarterstaff", "dagger") if self.caster else _HAND_WEAPONS
        self.unarmed = weapon is None and self.trade.bonuses.get("Martial Arts Striking", 0) > 0
        self.weapon = random.choice(usual) if weapon is None else match(weapon, book.weapons, "weapon")
        shoots = me.category(self.weapon) == "Weapon Missile"
        self.second = "short sword" if shoots else random.choice(("short bow", "light crossbow", "sling"))
        two_handed = shoots or within(me.category(self.weapon), "Weapon 2")
        self.shield = not (self.caster or self.unarmed or two_handed)
        affordable = [at for skill, at in _ARMOR if sum(me.cost(skill, HOBBY)[:1] or [9]) <= 2]
        unhindered = self.caster or self.unarmed or "essence" in self.trade.realm
        at = 1 if unhindered or not affordable else affordable[-1 if record.level < 3 else 0]
        self.at = record.at if record.at > 1 else min(at, 13) if record.level < 6 else at
        self.calling = next(
            (row for row in builtin_csv("characters/trades") if row["profession"] == record.profession), {}
        )
        lists = record.lists or self._spell_lists(record)
        self.lists = list(lists)
        order = record.weapon_order or tuple(dict.fromkeys(map(me.category, (self.weapon, self.second))))
        self.record = replace(record, lists=lists, weapon_order=order, ranks={})
        self.priorities = list(dict.fromkeys(self._priorities(Training(self.record))))

    def _spell_lists(self, record: Record) -> dict[str, ListEntry]:
        """Its base lists, and for a pure or hybrid caster three more of its realm."""
        if self.trade.kind == "non":
            return {}
        kinds = {
            each.name: parsing.list_kind(record, built_in(), each.name)
            for each in built_in().spell_lists.values()
        }
        base = [title for title, kind in kinds.items() if kind == "own base"]
        others = [
            title for kind in ("closed", "open") for title in kinds if kinds[title] == f"own realm {kind}"
        ]
        chosen = [*base, *others][: 5 if self.caster else 2]
        # A pure spell user takes some of its realm's lists as base lists.
        return {
            title: ListEntry("own base" if self.trade.kind == "pure" else kinds[title]) for title in chosen
        }

    def _bolts(self) -> list[str]:
        """The skills for its first bolt, and for the best that it can cast."""
        spells = (
            row for title in self.lists for row in built_in().spells_on(title) if row.kind == "directed"
        )
        bolts = sorted((row.level, row.table) for row in spells if row.level <= self.record.level + 1)
        return [table for _, table in (*bolts[-1:], *bolts[:1])]

    def _priorities(self, me: Training) -> Iterator[str]:
        def paired(*skills: str) -> Iterator[str]:
            for skill in filter(None, skills):
                yield skill
                if me.book.categories[me.category(skill)].progression == "standard":
                    yield me.category(skill)

        magic = [POWER, *self.lists] if self.lists else []
        if self.caster:
            yield from paired(*magic, *self._bolts())
        attack = "martial arts striking 1" if self.unarmed else self.weapon
        yield from paired(attack, BODY, armor_skill(self.at))
        yield from paired(*magic, "adrenal defense" * self.unarmed, self.second * (not self.caster))
        yield from paired(*parts(self.calling.get("skills", "")))
        professional = []
        rolled = {name: row for name, row in me.book.skills.items() if row.kind in ("static", "moving")}
        for category in sorted(self.trade.bonuses, key=lambda each: -self.trade.bonuses[each]):
            if skills := [name for name, row in rolled.items() if row.category == category]:
                professional.append(self.random.choice(skills))
        yield from paired(*_COMMON_SKILLS[:2], *professional[:4], *_COMMON_SKILLS[2:])

    def _set_ranks(self, stage: str, ranks: Mapping[str, int]) -> None:
        self.record = replace(self.record, ranks=self.record.ranks | {stage: dict(ranks)})

    def _adolescence(self) -> None:
        me, ranks = Training(self.record), dict[str, int]()
        others = self.random.sample(list(me.book.skills), len(me.book.skills))
        for choice in me.choices(ADOLESCENCE):
            if choice.within == ("Spells Own Realm Open",):
                titles = (
                    each.name
                    for each in built_in().spell_lists.values()
                    if each.name not in self.record.lists
                )
                fitting = (
                    each
                    for each in titles
                    if parsing.list_kind(self.record, built_in(), each) == "own realm open"
                )
                lists = self.record.lists | {next(fitting, _OPEN_LIST): ListEntry("own realm open")}
                self.record = replace(self.record, lists=lists)
                me = Training(self.record)
            offered = (*self.priorities, *self.record.lists, *others, *me.book.categories)
            if name := next((each for each in offered if me.fits(each, choice)), None):
                ranks[name] = ranks.get(name, 0) + choice.ranks
        self._set_ranks(ADOLESCENCE, ranks)

    def _free_ranks(self) -> None:
        me, hobby, languages = Training(self.record), dict[str, int](), dict[str, int]()
        left = me.pool(HOBBY).left
        for name in self.priorities:
            cost = me.cost(name, HOBBY)
            count = min(left, 2 if me.allows(name, HOBBY, 2) else 1)
            if count and cost and cost[0] < HOBBY_COST_LIMIT:
                hobby[name], left = count, left - count
        left = me.pool(LANGUAGES).left
        for name, held in me.ranks.items():
            if name.startswith(("spoken", "written")) and (count := min(left, LANGUAGE_CAP - held)) > 0:
                languages[name], left = count, left - count
        self._set_ranks(HOBBY, hobby)
        self._set_ranks(LANGUAGES, languages)
        gifted = [n for n in self.priorities if me.book.categories[me.category(n)].progression == "standard"]
        options = max(0, me.pool(BACKGROUND).left)
        self.record = replace(self.record, background=Background(skills=tuple(gifted[:options])))

    def _gain(self, stage: str) -> None:
        record, now = self.record, {}
        for stat, value in record.stats.items():
            dice = self.random.randint(1, 10), self.random.randint(1, 10)
            now[stat] = stats.after_gain(value, record.potentials[stat], dice, record.low_doubles)[0]
        self.record = replace(record, stats=now)

    def _level(self, level: int) -> None:
        stage = level_stage(level)
        if level > 1:
            self._gain(stage)
        left = stats.development_points(self.record.stats)
        self.record = replace(self.record, points=self.record.points | {stage: left})
        me, bought = Training(self.record), dict[str, int]()
        armor = armor_skill(self.at)
        gap = charts.armor(self.at).best_maneuver - charts.armor(self.at).worst_maneuver
        mastered = armor and total(Totals(self.record).trained(armor)) >= gap
        priorities = [
            name for name in self.priorities if not (mastered and name in (armor, me.category(armor)))
        ]
        core = priorities[: priorities.index(_COMMON_SKILLS[0])]
        # A second rank of what matters most comes before a first of the rest, if it is cheap.
        for names, max_cost in ((core, 20), (core, 5), (priorities[len(core) :], 6), (priorities, 12)):
            for name in names:
                nth = bought.get(name, 0) + 1
                cost = me.cost(name, stage, nth)
                ahead = name in self.lists and me.held(stage, name) + nth > level + 3
                crowded = ahead or name in self.lists[5:]
                if nth <= len(cost) and cost[nth - 1] <= min(left, max_cost) and not crowded:
                    bought[name], left = nth, left - cost[nth - 1]
        self._set_ranks(stage, bought)

    def developed(self) -> Record:
        self._adolescence()
        self._free_ranks()
        for level in range(1, self.record.level + 1):
            self._level(level)
        armed = replace(
            self.record,
            at=self.at,
            helm="metal" if self.at >= 13 else "leather" if self.at >= 9 else "none",
            gear={} if self.unarmed else self._arms(self.weapon.removeprefix("thrown ")),
            money={"gp": self.record.level, "sp": self.random.randint(1, 9)},
        )
        return self._with_equipment(armed)

    def _arms(self, weapon: str) -> dict[str, Thing]:
        row = book_of(self.record.house).skills.get(weapon)
        shot = _AMMUNITION.get(row.ammunition, row.ammunition) if row else ""
        return {weapon: Thing()} | ({shot: Thing(count=20)} if shot else {})

    def _with_equipment(self, record: Record) -> Record:
        """Add a shield, a second weapon and a pack, unless one would slow it much or hinder its spells."""
        packed = {name: Thing(count, pack="backpack") for name, count in _PACKED.items()}
        extras: list[dict[str, Any]] = [
            {"shield": "normal" if self.shield and self.at >= 13 else 0},
            {"gear": {} if self.caster else self._arms(self.second)},
            *(
                {"gear": {item: Thing(int(count))}}
                for count, _, item in (each.partition(" ") for each in parts(self.calling.get("gear", "")))
            ),
            {"gear": {"backpack": Thing(), **packed}},
        ]
        for extra in extras:
            heavier = replace(record, **extra | {"gear": record.gear | extra.get("gear", {})})
            before, after = Totals(record), Totals(heavier)
            hinders = self.lists and casting_load.hindrance(after) < casting_load.hindrance(before)
            if total(after.weight_penalty()) >= min(-8, total(before.weight_penalty())) and not hinders:
                record = heavier
        return record
