"""The page on which a character is made, and then developed level by level."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.forms import Form, Item, Section, choice, number, reviser, text, toggle
from rmwidgets._core.library import Library
from rmwidgets._core.modifiers import total
from rmwidgets._core.state import State
from rmwidgets._systems.rmss.character import objections, rolling
from rmwidgets._systems.rmss.character.definitions import REALM_STATS
from rmwidgets._systems.rmss.character.pages import adder, in_words, setter, totals_in
from rmwidgets._systems.rmss.character.record import (
    MAX_LEVEL,
    STAT_NAMES,
    STATS,
    experience_for,
    level_earned,
    level_of,
    level_stage,
)
from rmwidgets._systems.rmss.character.totals import RESISTANCES, Totals, armor_skill
from rmwidgets._systems.rmss.character.training import (
    ADOLESCENCE,
    BACKGROUND,
    BOUGHT,
    GAIN_PRICE,
    HOBBY,
    HOURS_PER_RANK,
    LANGUAGES,
    written,
)
from rmwidgets._systems.rolemaster.sheet import SpellKind, SpellList
from rmwidgets._systems.shared.rolling import sentence

_FEW = 40
"""So many skills to choose from are shown without a search."""
_FREE_ARMOR = -10
"""A new character is given any armor in which its skill is this or better."""


def develop(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    return _sections(totals_in(state, name), name)


@lru_cache(maxsize=16)
def _sections(me: Totals, name: str) -> tuple[Section, ...]:
    """Until level 2 they follow the steps of creation. After it the level comes first."""
    broken = tuple(Item(each) for each in objections.objections(me.record))
    head = [Section("Rules broken", items=broken)] * bool(broken)
    now = level_stage(max(1, me.record.level))
    spending = _ranks(me, name, now, [*me.known, *me.book.categories, *me.book.skills])
    if me.record.level > 1:
        return (
            *head,
            _level(me, name),
            spending,
            _lists(me, name),
            _stats(me, name),
            _origin(me, name),
            _outright(me, name),
        )
    return (
        *head,
        *([] if me.new else [_level(me, name)]),
        *(_origin(me, name), _stats(me, name), _weapons(me, name), _lists(me, name)),
        _chosen(me, name, ADOLESCENCE),
        _ranks(me, name, HOBBY, [*me.known, *me.book.categories, *me.book.skills]),
        _languages(me, name),
        _background(me, name),
        _packages(me, name),
        *(_chosen(me, name, each) for each in me.record.packages if me.choices(each)),
        spending,
        _outfit(me, name),
        *([_level(me, name)] if me.new else []),
        _outright(me, name),
    )


def _roll(title: str, name: str, what: str, **args: object) -> Form:
    return Form(title, "roll_stats", {"name": name, "what": what, **args})


def _origin(me: Totals, name: str) -> Section:
    record, book = me.record, me.book
    fields = [choice("race", ("", *book.races), record.race)]
    if record.culture or (me.race and not me.race.culture):
        fields.append(choice("culture", ("", *book.cultures), record.culture))
    fields.append(choice("profession", ("", *book.professions), record.profession))
    if record.realm or not me.realm:
        fields.append(
            choice("realm", dict.fromkeys(("", *REALM_STATS, "/".join(me.realm))), "/".join(me.realm))
        )
    return Section("Origin", reviser(name, fields), note=" and ".join(me.realm))


def _stats(me: Totals, name: str) -> Section:
    record, primes = me.record, me.profession.primes if me.profession else ()
    items = tuple(
        Item(
            STAT_NAMES[stat],
            "prime" * (stat in primes),
            (
                reviser(
                    name,
                    (
                        number(f"stats.{stat}", record.stats.get(stat), stat),
                        number(f"potentials.{stat}", record.potentials.get(stat), f"{stat} potential"),
                    ),
                ),
            ),
        )
        for stat in STATS
    )
    actions = [_roll("Roll the pool", name, "pool")] * (me.new and "stats" not in record.points)
    if set(record.stats) - set(record.potentials):
        actions += [
            _roll("Roll potentials", name, "potentials"),
            _roll("Take fixed potentials", name, "potentials", fixed=True),
        ]
    elif record.appearance is None and "Pr" in record.potentials:
        actions.append(_roll("Roll appearance", name, "appearance"))
    if me.new:
        scores = choice("stat", STATS), number("score", 10)
        actions.append(Form("From 3-18", "convert_stat", {"name": name}, scores))
    return Section("Stats", items=items, actions=tuple(actions), note=str(me.pool("stats")) * me.new)


def _weapons(me: Totals, name: str) -> Section:
    order, items = me.weapon_order, []
    for place, category in enumerate(order):
        raised = [*order[: place - 1], category, *order[place - 1 : place]]
        forms = (setter("↑", name, {"weapon_order": raised}),) * bool(place)
        items.append(Item(category, "", forms, written(me.cost(category, HOBBY))))
    return Section("Weapon costs", items=tuple(items))


def _lists(me: Totals, name: str) -> Section:
    lists, items = me.record.lists, []
    for title, lore in lists.items():
        ranks = me.ranks.get(title, 0)
        remove = (setter("Remove", name, {f"lists.{title}": None}),) * (not ranks)
        items.append(Item(title, f"{lore.kind}, {plural(ranks, 'rank')}", remove))
        for spell, entry in lore.spells.items():
            detail = f"{title} {entry.level}, {entry.kind}" + ", not yet reached" * (entry.level > ranks)
            items.append(
                Item(spell, detail, (setter("Remove", name, {f"lists.{title}.spells.{spell}": None}),))
            )
    spell_fields = text("name", label="spell"), number("level", 1), choice("kind", get_args(SpellKind))
    return Section(
        "Spell lists",
        items=tuple(items),
        add=adder(
            "Spell list", name, ("lists",), text("name", label="list"), choice("kind", get_args(SpellList))
        ),
        actions=tuple(
            adder(f"Spell in {title}", name, ("lists", title, "spells"), *spell_fields, toggle("instant"))
            for title in lists
        ),
    )


def _rank(me: Totals, name: str, stage: str, skill: str, shown: bool) -> Item:
    bought, rate = me.bought(stage).get(skill, 0), me.rate(skill)
    facts = [f"{bought} here" * bool(bought), plural(me.ranks.get(skill, 0), "rank")]
    if level_of(stage):
        price = me.next_price(skill, stage)
        facts.append("no more" if price is None else f"next {price} DP")
    if level_of(stage) or stage == HOBBY:
        facts += [f"cost {written(me.cost(skill, stage, bought + 1))}", rate * (rate != "normal")]
    args = {"name": name, "skill": skill, "stage": stage}
    forms = (*[Form("−", "buy", args | {"by": -1})] * bool(bought), Form("+", "buy", args))
    detail = ", ".join(filter(None, facts))
    return Item(skill, detail, forms, f"{total(me.trained(skill)):+}", minor=not (shown or bought))


def _ranks(me: Totals, name: str, stage: str, offered: Iterable[str], *, shown: bool = False) -> Section:
    """What was bought here shows, and at a level so does all that has ranks. The rest waits for a search."""
    names = [
        each
        for each in dict.fromkeys([*offered, *me.bought(stage)])
        if me.skill(each)
        or (each in me.book.categories and (me.progression(each) == "standard" or each in me.bought(stage)))
    ]
    # A category stands above its skills, and nothing moves when a rank is bought.
    names.sort(key=lambda each: (me.category(each), each != me.category(each), each.casefold()))
    usual = {*me.ranks, *me.record.lists} if level_of(stage) else set()
    items = tuple(_rank(me, name, stage, each, shown or each in usual) for each in names)
    other = text("skill", label="skill (specialty)"), number("by", 1, "ranks")
    return Section(
        sentence(stage),
        items=items,
        add=Form("Ranks", "buy", {"name": name, "stage": stage}, other),
        note=str(me.pool(stage)),
        search="" if shown else f"Find a skill for {stage}",
    )


def _chosen(me: Totals, name: str, stage: str) -> Section:
    """The ranks of a culture or a package that are the player's to place."""
    room = me.placed(stage)[0]
    everything = dict.fromkeys([*me.known, *me.book.categories, *me.book.skills])
    offered = [skill for skill in everything if any(me.fits(skill, each) for each in room)]
    section = _ranks(me, name, stage, offered)
    open_now = {
        skill for skill in offered if any(left and me.fits(skill, each) for each, left in room.items())
    }
    if len(open_now) <= _FEW:
        shown = (replace(item, minor=item.minor and item.label not in open_now) for item in section.items)
        section = replace(section, items=tuple(shown))
    owed = [
        Item(sentence(str(each)), f"{plural(left, 'rank')} to place") for each, left in room.items() if left
    ]
    return replace(section, items=(*owed, *section.items))


def _languages(me: Totals, name: str) -> Section:
    known = [each for each in me.known if each.startswith(("spoken", "written"))]
    section = _ranks(me, name, LANGUAGES, known, shown=True)
    fields = text("skill", "spoken (Elvish)", "language"), number("by", 1, "ranks")
    return replace(section, add=Form("Language", "buy", {"name": name, "stage": LANGUAGES}, fields))


def _next_gain(me: Totals, kind: str) -> str:
    stages = (kind, *(f"{kind} {n}" for n in range(2, 10)))
    return next((each for each in stages if each not in me.record.gains), kind)


def _background(me: Totals, name: str) -> Section:
    record, options = me.record, me.record.background
    counts = [
        number(f"background.{each}", getattr(options, each), each) for each in ("languages", "money", "items")
    ]
    items = [
        Item(
            skill,
            "+10" if me.skill(skill) else "+5",
            (setter("Remove", name, {"background.skills": [*options.skills[:n], *options.skills[n + 1 :]]}),),
        )
        for n, skill in enumerate(options.skills)
    ]
    for title, talent in record.talents.items():
        detail = ", ".join(filter(None, (plural(talent.options, "option"), in_words(talent.bonuses))))
        items.append(Item(title, detail, (setter("Remove", name, {f"talents.{title}": None}),)))
    gifted = text("name", label="skill or category", options=(*me.known, *me.book.categories))
    actions = (
        adder("Skill bonus", name, ("background", "skills"), gifted),
        adder("Talent", name, ("talents",), text("name", label="talent"), number("options", 1), text("note")),
        _roll("Stat gain rolls", name, _next_gain(me, BACKGROUND)),
    )
    return Section(
        "Background", reviser(name, counts), tuple(items), actions=actions, note=str(me.pool(BACKGROUND))
    )


def _package(me: Totals, name: str, package: str) -> Item:
    record, row = me.record, me.book.packages[package]
    detail = f"{row.kind}, {row.months} months: " + ", ".join(f"{each} {n}" for each, n in row.ranks.items())
    price = f"{me.book.package_cost(package, record.profession)} DP"
    if package not in record.packages:
        return Item(
            package,
            detail,
            (setter("Take", name, {"packages": [*record.packages, package]}),),
            price,
            minor=True,
        )
    rest = [each for each in record.packages if each != package]
    # Once its stat gains are rolled, only Undo takes it back.
    drop = [setter("Remove", name, {"packages": rest, f"ranks.{package}": None})] * (
        package not in record.gains
    )
    return Item(package, detail, tuple(drop), price)


def _package_rolls(me: Totals, name: str) -> Iterator[Form]:
    for package in me.record.packages:
        named, free = rolling.package_gains(me, package)
        if len(rolled := me.record.gains.get(package, {})) < len(named) + free:
            left = [stat for stat in STATS if stat not in (*named, *rolled)]
            form = _roll(f"Stat gain for {package}", name, package)
            yield replace(form, fields=(choice("stats", left, label="stat"),) * bool(free))


def _packages(me: Totals, name: str) -> Section:
    taken = me.record.packages
    bought = replace(
        _roll(f"Buy a stat gain roll, {GAIN_PRICE} DP", name, _next_gain(me, BOUGHT)),
        fields=(choice("stats", STATS, label="stat"),),
    )
    return Section(
        "Training packages",
        items=tuple(_package(me, name, each) for each in me.book.packages),
        add=adder(
            "Package",
            name,
            ("packages",),
            choice("name", [p for p in me.book.packages if p not in taken], label="package"),
        ),
        actions=(*_package_rolls(me, name), bought),
        note=f"least age {me.least_age}",
        search="Find a package",
    )


def _outfit(me: Totals, name: str) -> Section:
    record = me.record
    items = [
        Item(
            skill,
            "weapon",
            (Form("Take", "carry", {"name": name, "item": skill}),) * (skill not in record.gear),
        )
        for skill in me.book.weapons
        if me.ranks.get(skill)
    ]
    for at in range(5, 21, 4):
        if (bonus := total(me.trained(armor_skill(at)))) >= _FREE_ARMOR:
            wear = (setter("Wear", name, {"at": at}),) * (armor_skill(record.at) != armor_skill(at))
            items.append(Item(armor_skill(at), f"AT {at} to {at + 3}, skill {bonus:+}", wear))
    purse = (setter("Take 2 gp", name, {"money.gp": 2}),) * (not record.money)
    return Section(
        "Outfit", items=tuple(items), actions=purse, note="two weapons, one armor and 2 gp are free"
    )


def _level(me: Totals, name: str) -> Section:
    record = me.record
    ahead, gains = record.level + 1, record.gains.get(level_stage(record.level), {})
    wanting = experience_for(ahead) - record.experience
    note = (
        f"level {level_earned(record.experience)} is earned"
        if wanting <= 0
        else f"{wanting:,} XP to level {ahead}"
    )
    rolled = [Item("Stat gains", in_words({stat: gain for stat, gain in gains.items() if gain}) or "none")]
    actions = [Form("Level up", "level_up", {"name": name, "to": ahead})] * (ahead <= MAX_LEVEL)
    if not me.new and (hours := HOURS_PER_RANK * sum(me.bought(level_stage(record.level)).values())):
        practice = {"who": name, "hours": hours, "activity": "active"}
        actions.append(Form(f"Practice {hours} hours", "rest", practice))
    return Section(
        "Experience",
        reviser(name, (number("experience", record.experience, "XP"), number("level", record.level))),
        tuple(rolled * bool(gains)),
        actions=tuple(actions),
        note=note + ", a Lord" * (record.level >= 20),
    )


def _outright(me: Totals, name: str) -> Section:
    """For a character copied from paper. A blank leaves the total to be worked out."""
    record = me.record
    labels = {"hits": "hits", "pp": "PP", "db": "DB", "move": "move", "mmp": "MMP"}
    fields = [number(field, getattr(record, field), label) for field, label in labels.items()]
    more = [number(f"bonuses.{stat}", record.bonuses.get(stat), f"{stat} bonus") for stat in STATS]
    more += [number(f"resist.{kind}", record.resist.get(kind), label) for label, kind in RESISTANCES.items()]
    items = tuple(
        Item(each, field[:-1], (setter("Remove", name, {f"{field}.{each}": None}),))
        for field in ("attacks", "skills", "spells")
        for each in getattr(record, field)
    )
    return Section("Totals given outright", reviser(name, fields, more), items)
