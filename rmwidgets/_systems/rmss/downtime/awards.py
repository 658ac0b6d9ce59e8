"""Giving experience, and the levels that it reaches."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from rmwidgets._core import forms, past_entries
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier, adding, spelled_out, total
from rmwidgets._core.names import match
from rmwidgets._core.past_entries import AWARDED
from rmwidgets._core.roster import adventurers, called
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Play, Question
from rmwidgets._core.validation import Count, Name, Number, Words, check
from rmwidgets._systems.rmss.character import actions
from rmwidgets._systems.rmss.character.record import RECORDS, experience_for, level_earned, level_kept
from rmwidgets._systems.rmss.downtime.experience import SOURCES, earnings
from rmwidgets._systems.rolemaster.sheet import SHEETS

EXPERIENCE = Part("experience", int, travels=True)
"""The totals of stat lines. A full character's is in its record."""

Earned = dict[Name, dict[Name, Number]]
"""Points by character, then by source."""


def standing(state: State, name: str) -> dict[str, int]:
    """A combatant's level and experience. Until its first award, a stat line has the least for its level."""
    level, record = state[SHEETS, name].level, state.all(RECORDS).get(name)
    points = record.experience if record else state.all(EXPERIENCE).get(name)
    points = experience_for(level) if points is None else points
    reached = level_earned(points)
    return {
        "level": level,
        "experience": points,
        "level_reached": reached,
        "next_level_at": experience_for(reached + 1),
    }


def _give(play: Play, name: str, points: int) -> None:
    before = standing(play.state, name)
    now = max(0, before["experience"] + points)
    level = level_earned(now)
    if name in play.state.all(RECORDS):
        actions.revise(play, name=name, fields={"experience": now})
    else:
        play.state.put(EXPERIENCE, name, now)
        if (kept := level_kept(before["level"], before["experience"], now)) < before["level"]:
            play.state.update(SHEETS, name, level=kept)
            play.say("effect", f"{name} falls to level {kept}.")
    play.facts.experience[name] = points
    play.say("effect", f"{name}: {now:,} in all")
    if level > before["level_reached"] and level > before["level"]:
        play.facts.levels[name] = level
    elif level < before["level_reached"] and level < play.state[SHEETS, name].level:
        play.warn(f"{name} falls below the experience for level {before['level']}.")


def _give_all(play: Play, sums: Mapping[str, Bonus]) -> None:
    given = {}
    for who, bonus in sums.items():
        name = play.name(who)
        given[name] = total(play.sum(bonus, label=name))
        _give(play, name, given[name])
    said = ", ".join(f"{name} {points}" for name, points in given.items()) or "nothing to award"
    levels = (f"{name} has the experience for level {level}" for name, level in play.facts.levels.items())
    play.title, play.outcome = "Experience", "; ".join([said, *levels])


def _sums(earned: Earned) -> dict[str, Bonus]:
    return {name: bonus for name, points in earned.items() if (bonus := adding(*points.items()))}


def award(play: Play, *, who: tuple[Name, ...], points: Number, label: Words = "") -> None:
    """Give each the same number of points, which may be negative."""
    _give_all(play, {name: (Modifier(label or "award", points),) for name in called(play.state, who)})


def award_table(
    play: Play, *, earned: Earned, since: Count | None = None, through: int | None = None, cell: Words = ""
) -> None:
    """Award a table that covers the entries after `since`. `cell` identifies it if it is run again."""
    if since is not None and since < play.state[AWARDED, ""]:
        play.title, play.outcome = "Experience", "already awarded"
        play.say("note", "Nothing is given twice. Total the log again for what has been earned since.")
        return
    if through is None:
        through = play.once("through", lambda: _last_entry(play, past_entries.events(play.state)))
    _give_all(play, _sums(earned))
    play.state.put(AWARDED, "", through)


def _last_entry(play: Play, events: list[past_entries.Moment]) -> int:
    return events[-1].number if events else play.state[AWARDED, ""]


class _Edited(Struct):
    points: dict[Name, Number]


def experience(
    play: Play, *, danger: Name = "some", novelty: Name = "usual", intelligent: bool = False
) -> None:
    """Total the log, put the totals to the GM, and award them."""
    rulings = {"danger": danger, "novelty": novelty, "intelligent": ["all"] * intelligent}
    since = play.once("since", lambda: play.state[AWARDED, ""])
    earned = play.once("earned", lambda: _earned(play.state, since, rulings))
    through = play.once("through", lambda: _last_entry(play, past_entries.events(play.state, since)))
    if not earned:
        raise RulesError("Experience is totaled for the party, and nobody is on that side.")
    play.title = "Experience"
    for name, bonus in _sums(earned).items():
        play.hint(f"{name}: {spelled_out(bonus)}")
    boxes = tuple(forms.Field(name, name, "number", sum(points.values())) for name, points in earned.items())
    question = Question("review", "Award these", fields=boxes)
    totals = play.ask("totals", question, lambda typed: _read(typed, earned))
    ruled = {name: points | {"GM": totals[name] - sum(points.values())} for name, points in earned.items()}
    award_table(play, earned=ruled, since=since, through=through)


def _earned(state: State, since: int, rulings: Mapping[str, Any]) -> Earned:
    tally: Earned = {name: dict.fromkeys(SOURCES, 0) for name in adventurers(state)}
    for each in earnings(past_entries.events(state, since), since, rulings):
        if each.name in tally:
            tally[each.name][each.source] += total(each.bonus)
    return tally


def _read(typed: Any, earned: Earned) -> dict[str, int]:
    """The totals that the GM typed. A blank answer accepts them all, and an empty box is 0."""
    if typed == "":
        return {name: sum(points.values()) for name, points in earned.items()}
    if not isinstance(typed, dict):
        raise RulesError("Change the totals in their boxes, or press Enter to award them as they are.")
    edited = check({"points": typed}, _Edited, "Experience").points
    named = {match(name, earned, "character"): points for name, points in edited.items()}
    return dict.fromkeys(earned, 0) | named
