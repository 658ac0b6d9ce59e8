"""The actions that change a character's record: ranks, stats, gear and other fields."""

import re
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rmwidgets._core import money, requests
from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import total
from rmwidgets._core.names import find, fold, match
from rmwidgets._core.steps import Play, Question
from rmwidgets._core.validation import Name, Number, Words, check, plain
from rmwidgets._systems.rmss.character import parsing, stat_line, stats
from rmwidgets._systems.rmss.character.record import (
    ListEntry,
    Ranks,
    Record,
    level_kept,
    level_stage,
    present_stage,
)
from rmwidgets._systems.rmss.character.totals import totals_of
from rmwidgets._systems.rmss.character.training import GIVEN
from rmwidgets._systems.shared import characters
from rmwidgets._systems.shared.things import Thing


def open_record(play: Play, name: str) -> tuple[str, Record]:
    name = play.name(name)
    return name, characters.record(play, name)


def save_record(play: Play, name: str, record: Record, **fields: Any) -> Record:
    """Check the changed record as if it had been typed, and put it in place."""
    new = parsing.read(name, plain(record) | fields)
    characters.rewrite(play, name, new)
    return new


def _stage(record: Record, typed: str | int) -> str:
    return parsing.stage_named(record, str(typed)) if typed else present_stage(record)


def develop(play: Play, *, name: Name, ranks: dict[Name, Ranks], stage: Words | int = "") -> None:
    """Set how many ranks are bought at a stage, which is the present level unless named."""
    name, record = open_record(play, name)
    stage = _stage(record, stage)
    for typed in ranks:
        if (listed := play.tables.lists.spell_lists.get(fold(typed))) and not find(typed, record.lists):
            entry = ListEntry(parsing.list_kind(record, play.tables.lists, typed))
            record = replace(record, lists=record.lists | {listed.name: entry})
    new = save_record(play, name, record, ranks=record.ranks | {stage: record.ranks.get(stage, {}) | ranks})
    me = totals_of(new)
    for typed in ranks:
        skill = stat_line.skill_named(me, typed) or typed
        play.say("note", f"{plural(me.ranks.get(skill, 0), 'rank')}, {total(me.trained(skill)):+}", skill)
        if skill in new.skills or find(skill, new.attacks):
            play.say("note", "Its total is given outright, so ranks do not change it.", skill)
    play.title = f"{name}, {stage}"
    play.outcome = "ranks given" if stage == GIVEN or stage not in me.pools else str(me.pool(stage))


def buy(play: Play, *, name: Name, skill: Name, stage: Words = "", by: Number = 1) -> None:
    """Add `by` ranks to a skill at a stage, or take some away."""
    name, record = open_record(play, name)
    me, stage = totals_of(record), _stage(record, stage)
    count = me.bought(stage).get(stat_line.skill_named(me, skill) or "", 0)
    develop(play, name=name, ranks={skill: max(0, count + by)}, stage=stage)


def convert_stat(play: Play, *, name: Name, stat: Name, score: Number) -> None:
    """Set a stat from another game's score of 3 to 18."""
    name, record = open_record(play, name)
    stat, value = parsing.stat_named(stat), stats.stat_from_3_18(score)
    save_record(play, name, record, stats={**record.stats, stat: value})
    play.title, play.outcome = f"{name}'s sheet", f"{stat} 5 × {score} + 5 = {value}"


def carry(play: Play, *, name: Name, item: Name = "", details: dict[str, Any] | None = None) -> None:
    """Add a thing to the gear, change it, or pick it up again."""
    name, record = open_record(play, name)
    item, given = _details(record, item, details)
    _carry(play, name, record, item, given, paid=money.tin(record.gear.get(item, Thing()).price or 0))


def acquire(play: Play, *, name: Name, item: Name = "", details: dict[str, Any] | None = None) -> None:
    """Get some more of a thing. Its `count` adds to what is held, and its `price` is that of the new ones."""
    name, record = open_record(play, name)
    item, given = _details(record, item, details)
    if item in record.gear and (given.get("count") is not None or given.get("price") is not None):
        more = check({"count": 1 if given.get("count") is None else given["count"]}, Thing, item).count
        given = {key: value for key, value in given.items() if value}
        given["count"] = record.gear[item].count + more
        play.say("effect", f"{item}: {record.gear[item].count} + {more} = {given['count']}")
    _carry(play, name, record, item, given, paid=0)


def _details(record: Record, item: str, details: dict[str, Any] | None) -> tuple[str, dict[str, Any]]:
    known = ("item", *Thing.__struct_fields__)
    given = {match(key, known, "detail"): value for key, value in (details or {}).items()}
    if not (item := item or str(given.pop("item", "")).strip()):
        raise RulesError("Say what to carry.")
    return find(item, record.gear) or item, given


def _carry(play: Play, name: str, record: Record, item: str, given: dict[str, Any], paid: int) -> None:
    thing = plain(record.gear.get(item, {})) | {"dropped": False} | given
    thing = {key: value for key, value in thing.items() if value is not None}
    if given.get("price") is not None:
        record, thing["price"] = _pay_for(play, record, item, money.tin(given["price"]), paid)
    new = save_record(play, name, record, gear=record.gear | {item: thing})
    play.title, play.outcome = f"{name} carries {item}", f"load {totals_of(new).load:g} lb"


def _pay_for(play: Play, record: Record, item: str, price: int, before: int) -> tuple[Record, str]:
    """Pay from the purse. What was paid `before` counts toward the price, so that a cell can be run again."""
    if price < 0:
        raise RulesError(f"The price of {item} cannot be less than nothing.")
    has = money.purse_value(record.money)
    if price - before > has:
        play.warn(f"The purse is {money.coins(price - before - has)} short of the price of {item}.")
    if paid := min(price - before, has):
        record = replace(record, money=money.after_paying(record.money, paid))
        play.say("effect", f"Pays {money.coins(paid)}, and has {money.coins(has - paid)} left")
    return record, money.coins(before + paid)


def put_down(play: Play, *, name: Name, item: Name) -> None:
    """Put a thing down, with all that is in it. It stays on the sheet."""
    name, record = open_record(play, name)
    item = match(item, record.gear, f"item of {name}'s")
    new = save_record(play, name, record, gear=record.gear | {item: replace(record.gear[item], dropped=True)})
    play.title, play.outcome = f"{name} drops {item}", f"load {totals_of(new).load:g} lb"


def enter(
    play: Play, *, name: Name, path: Annotated[tuple[Name, ...], Meta(min_length=1)], entry: dict[str, Any]
) -> None:
    """Add to a part of the record from a form: a "name", with a "value" or with fields of its own."""
    name, record = open_record(play, name)
    details = {key: value for key, value in entry.items() if value is not None}
    if not (title := str(details.pop("name", "")).strip()):
        raise RulesError("Give it a name.")
    holder = written = plain(record)
    for key in path[:-1]:
        holder = holder.setdefault(key, {})
        if not isinstance(holder, dict):
            raise RulesError(f"Nothing can be entered in {key}.")
    entries = holder.get(path[-1], {} if details or path[-1] in ("lists", "talents") else [])
    if isinstance(entries, dict):
        title = find(title, entries) or title
        # Whatever the form does not ask for, such as a list's spells, stays.
        known = entries[title] if isinstance(entries.get(title), dict) else {}
        holder[path[-1]] = entries | {title: details.get("value", known | details)}
    elif isinstance(entries, list):
        holder[path[-1]] = [*entries, title]
    else:
        raise RulesError(f"Nothing can be entered in {path[-1]}.")
    save_record(play, name, record, **written)
    play.title, play.outcome = f"{name}'s sheet", f"{' '.join(path)}: {title}"


def withstand(play: Play, *, name: Name, against: Name) -> None:
    """A resistance roll from the sheet's button. It asks for the level of the attack."""

    def read(typed: object) -> int:
        if not re.fullmatch("[0-9]{1,3}", str(typed).strip()):
            raise RulesError(f"{typed!r:.40} is not a level.")
        return int(str(typed))

    question = Question("text", f"Level of the {against} attack", "a level", required=True)
    play.also(requests.resist(name, play.ask("level", question, read), against))


def revise(play: Play, *, name: Name, fields: dict[str, Any]) -> None:
    """Set fields of a record. A fall in experience can take the level down, but never the ranks."""
    name, record = open_record(play, name)
    now = fields.get(find("experience", fields) or "")
    if str(now).removeprefix("-").isdecimal() and len(str(now)) < 12 and not find("level", fields):
        level = level_kept(record.level, record.experience, int(str(now)))
        if level < record.level:
            # Noting their points marks the levels as held, so that regaining them brings nothing new.
            me = totals_of(record)
            lost = range(level + 1, record.level + 1)
            unnoted = (each for each in lost if level_stage(each) not in record.points)
            held = {f"points.{level_stage(each)}": me.development_points(each) for each in unnoted}
            fields = fields | {"level": level} | held
            play.say("effect", f"{name} falls to level {level}, and keeps all ranks.")
    characters.revise(play, name=name, fields=fields)
