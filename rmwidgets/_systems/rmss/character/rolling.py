"""The rolls of creation and of a new level. Earlier rolls are kept, so a cell can be run again."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rmwidgets._core.dice import D10, Dice
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._systems.rmss.character import parsing
from rmwidgets._systems.rmss.character import stats as sums
from rmwidgets._systems.rmss.character.actions import open_record, save_record
from rmwidgets._systems.rmss.character.definitions import REALM_STATS
from rmwidgets._systems.rmss.character.record import (
    MAX_LEVEL,
    STATS,
    Record,
    experience_for,
    level_earned,
    level_of,
    level_stage,
)
from rmwidgets._systems.rmss.character.totals import Totals, totals_of
from rmwidgets._systems.rmss.character.training import BACKGROUND, BOUGHT
from rmwidgets._systems.rolemaster.sheet import Stat


def _roll(play: Play, name: str, key: str, dice: Dice, label: str) -> int:
    """Roll for a character. The console asks only a player for these dice."""
    return play.roll(key, dice, label, name, quiet=True).natural


def roll_stats(
    play: Play,
    *,
    name: Name,
    what: Name = "potentials",
    stats: tuple[Name, ...] = (),
    fixed: bool = False,
    again: bool = False,
) -> None:
    """Roll `what`: "pool", "potentials", "appearance", or a stage's stat gains."""
    name, record = open_record(play, name)
    chosen: list[Stat] = [parsing.stat_named(each) for each in stats]
    kinds = ("pool", "potentials", "appearance")
    if not (what[-1].isdigit() or find(what, [*kinds, "apprenticeship"])):
        what = match(what, [*kinds, BACKGROUND, BOUGHT, *record.packages], "roll")
    what = find(what, kinds) or parsing.gain_named(record, what)
    play.title = f"{name}, {what}"
    if what == "pool":
        new = _roll_pool(play, name, record) if again or "stats" not in record.points else record
    elif what == "appearance":
        new = _roll_appearance(play, name, record) if again or record.appearance is None else record
    elif what == "potentials":
        wanted = [s for s in chosen or STATS if s in record.stats and (again or s not in record.potentials)]
        if not record.stats:
            raise RulesError(f"Give {name} temporary stats first. Potentials follow from them.")
        new = _roll_potentials(play, name, record, wanted, fixed)
    else:
        due = _gains_due(play, totals_of(record), what, chosen)
        new = _roll_gains(play, name, _undo_gains(record, what, due) if again else record, what, due)
    play.outcome = play.outcome or "already rolled"
    save_record(play, name, new)


def _roll_pool(play: Play, name: str, record: Record) -> Record:
    roll = _roll(play, name, "pool", Dice(10, 10), "Stat points")
    play.say("roll", f"600 + {roll} on 10d10")
    play.outcome = f"{600 + roll} points"
    return replace(record, points=record.points | {"stats": 600 + roll})


def _roll_appearance(play: Play, name: str, record: Record) -> Record:
    if "Pr" not in record.potentials:
        raise RulesError("Appearance follows from potential Presence. Roll potentials first.")
    roll, presence = _roll(play, name, "appearance", Dice(5, 10), "Appearance"), record.potentials["Pr"]
    looks = min(100, max(1, presence - 25 + roll))
    play.say("roll", f"potential Pr {presence} - 25 + {roll} on 5d10")
    play.outcome = str(looks)
    return replace(record, appearance=looks)


def _roll_potentials(play: Play, name: str, record: Record, wanted: Sequence[Stat], fixed: bool) -> Record:
    found = {}
    for stat in wanted:
        value = record.stats[stat]
        row = sums.potential(value)
        if fixed:
            base, more, source = value, row.fixed, "fixed"
        else:
            base, more = row.base, _roll(play, name, f"potential {stat}", row.dice, f"Potential {stat}")
            source = f"on {row.dice}"
        found[stat] = min(101, max(value, base + more))
        play.say("roll", f"{base} + {more} {source}: {found[stat]}", stat)
        play.outcome = ", ".join(f"{stat} {value}" for stat, value in found.items())
    return replace(record, potentials=record.potentials | found)


def package_gains(me: Totals, package: str) -> tuple[list[Stat], int]:
    """The stats for which a package gives a roll, and how many more are the player's choice."""
    gains = me.book.packages[package].gains
    realm = [REALM_STATS[each] for each in me.realm if each in REALM_STATS][:1] * ("realm" in gains)
    named = [*realm, *(stat for each in gains for stat in STATS if stat == each)]
    return named, len(gains) - len(named)


def _gains_due(play: Play, me: Totals, stage: str, chosen: list[Stat]) -> list[Stat]:
    if stage in me.record.packages:
        named, free = package_gains(me, stage)
        due = list(dict.fromkeys([*named, *chosen]))
        if len({*due, *me.record.gains.get(stage, ())} - set(named)) > free:
            play.warn(f"{stage} gives a choice of {free} stat gain rolls, and no more.")
        if due or not free:
            return due
    elif chosen or not stage.startswith(BOUGHT):
        if level_of(stage) == 1 or level_of(stage) > me.record.level:
            play.warn(f"No stat gain rolls are due for {stage}.")
        return chosen or list(STATS)
    raise RulesError(f"Say which stats to roll for {stage}, as in stats=['Ag'].")


def _undo_gains(record: Record, stage: str, stats: Sequence[Stat]) -> Record:
    gains = record.gains.get(stage, {})
    back = {s: min(101, max(0, v - gains.get(s, 0))) for s, v in record.stats.items() if s in stats}
    kept = {stat: gain for stat, gain in gains.items() if stat not in stats}
    return replace(record, stats=record.stats | back, gains=record.gains | {stage: kept})


def _roll_gains(play: Play, name: str, record: Record, stage: str, due: Sequence[Stat]) -> Record:
    stats, gains = dict(record.stats), dict(record.gains.get(stage, {}))
    due = [stat for stat in due if stat in stats and stat not in gains]
    if lacking := [stat for stat in due if stat not in record.potentials]:
        play.say("note", f"No stat gain roll for {', '.join(lacking)}, for want of a potential.")
        play.outcome = "nothing rolled"
    for stat in (each for each in due if each not in lacking):
        first = _roll(play, name, f"{stage} {stat} 1", D10, f"{stat} gain, die 1")
        second = _roll(play, name, f"{stage} {stat} 2", D10, f"{stat} gain, die 2")
        was, most = stats[stat], record.potentials[stat]
        stats[stat], why = sums.after_gain(was, most, (first, second), record.low_doubles)
        gains[stat] = stats[stat] - was
        play.say("roll", f"{first} and {second}, {why}: {was} → {stats[stat]} of {most}", stat)
        play.outcome = ", ".join(f"{stat} {gain:+}" for stat, gain in gains.items() if gain) or "no change"
    return replace(record, stats=stats, gains=record.gains | ({stage: gains} if gains else {}))


def level_up(play: Play, *, name: Name, to: Annotated[int, Meta(ge=1, le=MAX_LEVEL)] | None = None) -> None:
    """Go up `to` a level, or as far as experience allows. A level held before gives no new rolls."""
    name, record = open_record(play, name)
    goal = level_earned(record.experience) if to is None else to
    play.title = f"{name}'s level"
    if goal <= record.level:
        xp_needed = experience_for(record.level + 1) - record.experience
        short = f", {xp_needed:,} XP short of the next" if to is None and xp_needed > 0 else ""
        play.outcome = f"already {record.level}{short}"
        return
    for level in range(record.level + 1, goal + 1):
        stage = level_stage(level)
        if level > 1 and stage not in record.points:
            # Each level's points are noted, so that a later change of stats does not alter them.
            left = {level_stage(level - 1): totals_of(record).development_points(level - 1)}
            record = _roll_gains(play, name, record, stage, STATS)
            points = record.points | left | {stage: sums.development_points(record.stats)}
            record = replace(record, points=points)
        record = replace(record, level=level)
    new = save_record(play, name, record)
    play.title, play.outcome = f"{name} reaches level {goal}", str(totals_of(new).pool(level_stage(goal)))
