"""The page on which a character is made, and then developed level by level."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.forms import Form, Item, Section, choice, number, reviser, text, toggle
from rmwidgets._core.library import Library
from rmwidgets._core.lists import SpellKind
from rmwidgets._core.modifiers import total
from rmwidgets._core.state import State
from rmwidgets._systems.rmss.character import creation_steps, objections, rolling
from rmwidgets._systems.rmss.character.definitions import REALM_STATS
from rmwidgets._systems.rmss.character.pages import (
    add_form,
    bonuses_text,
    remove_button,
    set_button,
    totals_in,
)
from rmwidgets._systems.rmss.character.record import (
    MAX_LEVEL,
    STAT_NAMES,
    STATS,
    experience_for,
    level_earned,
    level_of,
    level_stage,
    present_stage,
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
    cost_text,
)
from rmwidgets._systems.rolemaster.sheet import SpellList
from rmwidgets._systems.shared.rolling import sentence
from rmwidgets._tables.lists.reading import built_in

_FEW = 40
"""Up to this many skills to choose from are shown without a search."""
_FREE_ARMOR = -10
"""A new character is given any armor in which its skill is this or better."""


def develop(state: State, tables: Library, name: str) -> tuple[Section, ...]:
    return _sections(totals_in(state, name), name)


@lru_cache(maxsize=16)
def _sections(me: Totals, name: str) -> tuple[Section, ...]:
    """The page's sections. They follow the steps of creation until level 2, and then the level is first."""
    broken = tuple(Item(each) for each in objections.objections(me.record))
    head = [Section("Rules broken", items=broken)] * bool(broken)
    spending = _ranks(me, name, present_stage(me.record), _every_skill(me))
    if me.record.level > 1:
        rest = (_lists(me, name), _stats(me, name), _origin(me, name), _given_totals(me, name))
        return (*head, _level(me, name), spending, *rest)
    steps = (
        *(_origin(me, name), _stats(me, name), _weapons(me, name), _lists(me, name)),
        _choices(me, name, ADOLESCENCE),
        _ranks(me, name, HOBBY, _every_skill(me)),
        _languages(me, name),
        _background(me, name),
        _packages(me, name),
        *(_choices(me, name, each) for each in me.record.packages if me.choices(each)),
        spending,
        _outfit(me, name),
    )
    if not me.new:
        return (*head, _level(me, name), *steps, _given_totals(me, name))
    left = creation_steps.left_to_do(me)
    guided = (replace(each, to_do=left.get(each.title.casefold())) for each in steps)
    return (*head, *guided, _level(me, name), _given_totals(me, name))


def _every_skill(me: Totals) -> list[str]:
    return list(dict.fromkeys([*me.known, *me.book.categories, *me.book.skills]))


def _roll_button(title: str, name: str, what: str, **args: object) -> Form:
    return Form(title, "roll_stats", {"name": name, "what": what, **args})


def _origin(me: Totals, name: str) -> Section:
    record, book = me.record, me.book
    fields = [choice("race", ("", *book.races), record.race)]
    if record.culture or (me.race and not me.race.culture):
        fields.append(choice("culture", ("", *book.cultures), record.culture))
    fields.append(choice("profession", ("", *book.professions), record.profession))
    if record.realm or not me.realm:
        realm = "/".join(me.realm)
        fields.append(choice("realm", dict.fromkeys(("", *REALM_STATS, realm)), realm))
    return Section("Origin", reviser(name, fields), note=" and ".join(me.realm))


def _stats(me: Totals, name: str) -> Section:
    record, primes = me.record, me.profession.primes if me.profession else ()
    items = []
    for stat, title in STAT_NAMES.items():
        now = number(f"stats.{stat}", record.stats.get(stat), stat)
        potential = number(f"potentials.{stat}", record.potentials.get(stat), f"{stat} potential")
        items.append(Item(title, "prime" * (stat in primes), (reviser(name, (now, potential)),)))
    actions = [_roll_button("Roll the pool", name, "pool")] * (me.new and "stats" not in record.points)
    if set(record.stats) - set(record.potentials):
        actions += [
            _roll_button("Roll potentials", name, "potentials"),
            _roll_button("Take fixed potentials", name, "potentials", fixed=True),
        ]
    elif record.appearance is None and "Pr" in record.potentials:
        actions.append(_roll_button("Roll appearance", name, "appearance"))
    if me.new:
        scores = choice("stat", STATS), number("score", 10)
        actions.append(Form("From 3-18", "convert_stat", {"name": name}, scores))
    return Section("Stats", items=tuple(items), actions=tuple(actions), note=str(me.pool("stats")) * me.new)


def _weapons(me: Totals, name: str) -> Section:
    order, items = me.weapon_order, []
    for place, category in enumerate(order):
        raised = [*order[: place - 1], category, *order[place - 1 : place]]
        forms = (set_button("↑", name, {"weapon_order": raised}),) * bool(place)
        items.append(Item(category, "", forms, cost_text(me.cost(category, HOBBY))))
    return Section("Weapon costs", items=tuple(items))


def _lists(me: Totals, name: str) -> Section:
    lists, items = me.record.lists, []
    for title, lore in lists.items():
        ranks = me.ranks.get(title, 0)
        remove = (remove_button(name, f"lists.{title}"),) * (not ranks)
        items.append(Item(title, f"{lore.kind}, {plural(ranks, 'rank')}", remove))
        for spell, entry in lore.spells.items():
            detail = f"{title} {entry.level}, {entry.kind}" + ", not yet reached" * (entry.level > ranks)
            items.append(Item(spell, detail, (remove_button(name, f"lists.{title}.spells.{spell}"),)))
    spell_fields = text("name", label="spell"), number("level", 1), choice("kind", get_args(SpellKind))
    titles = (each.name for each in built_in().spell_lists.values())
    list_fields = text("name", label="list", options=titles), choice("kind", ("", *get_args(SpellList)))
    add = add_form("Spell list", name, ("lists",), *list_fields)
    actions = tuple(
        add_form(f"Spell in {title}", name, ("lists", title, "spells"), *spell_fields, toggle("instant"))
        for title in lists
    )
    return Section("Spell lists", items=tuple(items), add=add, actions=actions)


def _rank(me: Totals, name: str, stage: str, skill: str, shown: bool) -> Item:
    bought, rate = me.bought(stage).get(skill, 0), me.rate(skill)
    facts = [f"{bought} here" * bool(bought), plural(me.ranks.get(skill, 0), "rank")]
    if level_of(stage):
        price = me.next_price(skill, stage)
        facts.append("no more" if price is None else f"next {price} DP")
    if level_of(stage) or stage == HOBBY:
        facts += [f"cost {cost_text(me.cost(skill, stage, bought + 1))}", rate * (rate != "normal")]
    args = {"name": name, "skill": skill, "stage": stage}
    forms = (*[Form("−", "buy", args | {"by": -1})] * bool(bought), Form("+", "buy", args))
    detail = ", ".join(filter(None, facts))
    return Item(skill, detail, forms, f"{total(me.trained(skill)):+}", minor=not (shown or bought))


def _ranks(me: Totals, name: str, stage: str, offered: Iterable[str], *, shown: bool = False) -> Section:
    """A stage's skills. Those bought here show, and at a level all with ranks. The rest show to a search."""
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


def _choices(me: Totals, name: str, stage: str) -> Section:
    """The ranks of a culture or a package that are the player's to place."""
    room = me.placed(stage)[0]
    offered = [skill for skill in _every_skill(me) if any(me.fits(skill, each) for each in room)]
    section = _ranks(me, name, stage, offered)
    unfilled = {each: left for each, left in room.items() if left}
    open_now = {skill for skill in offered if any(me.fits(skill, each) for each in unfilled)}
    if len(open_now) <= _FEW:
        shown = (replace(item, minor=item.minor and item.label not in open_now) for item in section.items)
        section = replace(section, items=tuple(shown))
    owed = [Item(sentence(str(each)), f"{plural(left, 'rank')} to place") for each, left in unfilled.items()]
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
    items = []
    for n, skill in enumerate(options.skills):
        others = [*options.skills[:n], *options.skills[n + 1 :]]
        remove = set_button("Remove", name, {"background.skills": others})
        items.append(Item(skill, "+10" if me.skill(skill) else "+5", (remove,)))
    for title, talent in record.talents.items():
        detail = ", ".join(filter(None, (plural(talent.options, "option"), bonuses_text(talent.bonuses))))
        items.append(Item(title, detail, (remove_button(name, f"talents.{title}"),)))
    talent_name = text("name", label="talent", options=(each.name for each in built_in().talents.values()))
    gifted = text("name", label="skill or category", options=(*me.known, *me.book.categories))
    actions = (
        add_form("Skill bonus", name, ("background", "skills"), gifted),
        add_form("Talent", name, ("talents",), talent_name, number("options"), text("effects"), text("note")),
        _roll_button("Stat gain rolls", name, _next_gain(me, BACKGROUND)),
    )
    return Section(
        "Background", reviser(name, counts), tuple(items), actions=actions, note=str(me.pool(BACKGROUND))
    )


def _package(me: Totals, name: str, package: str) -> Item:
    record, row = me.record, me.book.packages[package]
    detail = f"{row.kind}, {row.months} months: " + ", ".join(f"{each} {n}" for each, n in row.ranks.items())
    price = f"{me.book.package_cost(package, record.profession)} DP"
    if package not in record.packages:
        take = set_button("Take", name, {"packages": [*record.packages, package]})
        return Item(package, detail, (take,), price, minor=True)
    rest = [each for each in record.packages if each != package]
    drop = set_button("Remove", name, {"packages": rest, f"ranks.{package}": None})
    # Once its stat gains are rolled, only Undo takes it back.
    return Item(package, detail, () if package in record.gains else (drop,), price)


def _package_rolls(me: Totals, name: str) -> Iterator[Form]:
    for package in me.record.packages:
        named, free = rolling.package_gains(me, package)
        if len(rolled := me.record.gains.get(package, {})) < len(named) + free:
            left = [stat for stat in STATS if stat not in (*named, *rolled)]
            form = _roll_button(f"Stat gain for {package}", name, package)
            yield replace(form, fields=(choice("stats", left, label="stat"),) * bool(free))


def _packages(me: Totals, name: str) -> Section:
    untaken = [each for each in me.book.packages if each not in me.record.packages]
    bought = _roll_button(f"Buy a stat gain roll, {GAIN_PRICE} DP", name, _next_gain(me, BOUGHT))
    bought = replace(bought, fields=(choice("stats", STATS, label="stat"),))
    return Section(
        "Training packages",
        items=tuple(_package(me, name, each) for each in me.book.packages),
        add=add_form("Package", name, ("packages",), choice("name", untaken, label="package")),
        actions=(*_package_rolls(me, name), bought),
        note=f"least age {me.least_age}",
        search="Find a package",
    )


def _outfit(me: Totals, name: str) -> Section:
    record, items = me.record, []
    for skill in filter(me.ranks.get, me.book.weapons):
        take = Form("Take", "carry", {"name": name, "item": skill})
        items.append(Item(skill, "weapon", () if skill in record.gear else (take,)))
    for at in range(5, 21, 4):
        if (bonus := total(me.trained(armor_skill(at)))) >= _FREE_ARMOR:
            wear = (set_button("Wear", name, {"at": at}),) * (armor_skill(record.at) != armor_skill(at))
            items.append(Item(armor_skill(at), f"AT {at} to {at + 3}, skill {bonus:+}", wear))
    purse = (set_button("Take 2 gp", name, {"money.gp": 2}),) * (not record.money)
    return Section(
        "Outfit", items=tuple(items), actions=purse, note="two weapons, one armor and 2 gp are free"
    )


def _level(me: Totals, name: str) -> Section:
    record = me.record
    ahead, gains = record.level + 1, record.gains.get(level_stage(record.level), {})
    xp_needed = experience_for(ahead) - record.experience
    earned = f"level {level_earned(record.experience)} is earned"
    note = earned if xp_needed <= 0 else f"{xp_needed:,} XP to level {ahead}"
    rolled = [
        Item("Stat gains", bonuses_text({stat: gain for stat, gain in gains.items() if gain}) or "none")
    ]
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


def _given_totals(me: Totals, name: str) -> Section:
    """For a character copied from paper. A blank leaves the total to be worked out."""
    record = me.record
    labels = {"hits": "hits", "pp": "PP", "db": "DB", "move": "move", "mmp": "MMP"}
    fields = [number(field, getattr(record, field), label) for field, label in labels.items()]
    more = [number(f"bonuses.{stat}", record.bonuses.get(stat), f"{stat} bonus") for stat in STATS]
    more += [number(f"resist.{kind}", record.resist.get(kind), label) for label, kind in RESISTANCES.items()]
    items = tuple(
        Item(each, field[:-1], (remove_button(name, f"{field}.{each}"),))
        for field in ("attacks", "skills", "spells")
        for each in getattr(record, field)
    )
    return Section("Totals given outright", reviser(name, fields, more), items)
