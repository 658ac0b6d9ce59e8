"""The secret skill rolls of exploring. A table says which skills each system uses for each."""

from collections.abc import Sequence
from functools import cache

from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.steps import Play
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._maps import game_time, light
from rmwidgets._systems.shared.effects.subject import Attempt, subject


@cache
def _tasks() -> dict[str, dict[str, str]]:
    return {row["task"]: row for row in builtin_csv("exploring/tasks")}


def seconds(task: str) -> int:
    return int(_tasks()[task]["minutes"]) * game_time.MINUTE


def _best_skill(play: Play, name: str, task: str) -> tuple[str, Bonus]:
    me, row = subject(play, name), _tasks()[task]
    skills = row[me.FAMILY].split("; ")
    known = {skill: bonus for skill in skills if (bonus := me.skill(skill))}
    skill = max(known, key=lambda each: total(known[each]), default=skills[0])
    blind = row["by_sight"] and light.cannot_see(play.state, name, name)
    return skill, known.get(skill, (Modifier(skill, 0),)) + adding(("darkness", me.IN_THE_DARK * bool(blind)))


def rank(play: Play, names: Sequence[str], task: str) -> list[str]:
    """Those named, with the best at a task first."""
    return sorted(names, key=lambda name: -total(_best_skill(play, name, task)[1]))


def attempt(play: Play, name: str, task: str, key: str, label: str, *more: tuple[str, int]) -> Attempt:
    skill, bonus = _best_skill(play, name, task)
    me = subject(play, name)
    result = me.attempt(bonus + adding(*more), key, label)
    if result.passed and seconds(task):
        me.learn_from(skill)
    return result
