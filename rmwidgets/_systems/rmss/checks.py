"""The static and moving maneuver rolls, on which the actions that need one are built."""

from collections.abc import Sequence
from typing import Literal

from rmwidgets._core.dice import OPEN, Dice
from rmwidgets._core.modifiers import Bonus, adding, total
from rmwidgets._core.scene import called
from rmwidgets._core.steps import Play
from rmwidgets._systems.common import sentence, steady_sum
from rmwidgets._systems.rmss import charts, harm, switches
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster import worded
from rmwidgets._systems.rolemaster.reading import library
from rmwidgets._tables.results import Effects

STATIC_DICE = Dice(high=True, low=True, unmodified=frozenset({66, 100}))
SUCCESSES = ("success", "absolute success", "unusual success")

_WORDED_PERCENT = {"fail": 0, "special": 150}


def hindrances(me: Fighter) -> Bonus:
    """What wounds do to a maneuver. Of stun, no parry and must parry, the worst counts."""
    stun = min(0, -50 + 3 * me.sheet.bonus("SD"))
    daze: Bonus = ()
    if me.cannot_parry:
        daze = adding(("no parry", -75))
    elif me.stunned:
        daze = adding(("stunned", stun))
    elif me.must_parry:
        daze = adding(("must parry", -75 if switches.MUST_PARRY.on(me.state) else stun))
    return (*me.condition(), *daze, *adding(("bleeding", -5 * me.health.bleed)))


def group_of(play: Play, who: Sequence[str]) -> list[Fighter]:
    """Those named; of a side or group, those who are conscious."""
    named = [Fighter(play.state, name) for name in called(play.state, who)]
    able = [me for me in named if me.conscious] or named
    for me in able:
        play.name(me.name)
    return able


def title_for(group: Sequence[Fighter], who: Sequence[str]) -> str:
    return group[0].name if len(group) == 1 else sentence(", ".join(who))


def keep_score(play: Play, me: Fighter, score: int, bonus: Bonus, *, passed: bool) -> None:
    """Put a roll among the result's facts, whose `total` and `modifiers` are those of the first."""
    play.facts.setdefault("total", score)
    play.facts.setdefault("modifiers", bonus)
    play.facts.setdefault("totals", {})[me.name] = score
    play.facts.setdefault("passed", [])
    if passed:
        play.facts["passed"].append(me.name)


def graded_roll(
    play: Play,
    key: str,
    label: str,
    me: Fighter,
    bonus: Bonus,
    chart: Literal["static-maneuver", "casting-results"],
    *,
    quiet: bool = False,
) -> tuple[int, dict[str, str]]:
    """The total and the chart's row. A natural 66 or 100 stands unmodified."""
    roll = play.roll(key, STATIC_DICE, label, me.name, quiet=quiet)
    if roll.natural in STATIC_DICE.unmodified:
        score, arithmetic = roll.natural, f"{roll.natural} unmodified"
    else:
        score = roll.total + total(bonus)
        arithmetic = f"{roll} {total(bonus):+} = {score}"
    row = charts.graded(chart, roll.natural, score)
    play.say("roll", f"{arithmetic}: {row['result']}", me.name)
    return score, row


def static(play: Play, me: Fighter, bonus: Bonus, mod: int, *, quiet: bool = False) -> str:
    """Roll a static maneuver, and return the name of its result."""
    key = f"maneuver {me.name}"
    bonus = steady_sum(play, key, bonus, mod, me.name)
    label = f"{sentence(bonus[0].label)} for {me.name}"
    score, row = graded_roll(play, key, label, me, bonus, "static-maneuver", quiet=quiet)
    keep_score(play, me, score, bonus, passed=row["result"] in SUCCESSES)
    return row["result"]


def tell(play: Play, me: Fighter, table: str, outcome: str, *, aloud: bool = True) -> None:
    """A static result in words, and the bonus or penalty that it may leave."""
    result = library(play).critical(table, outcome, 1)
    if result is None:
        return
    if aloud:
        play.say("text", result.text, f"{outcome} ({result.source})")
    if result.effects != Effects():
        harm.suffer(play, me, result, me, f"{table} {me.name}")


def moving(
    play: Play, what: str, me: Fighter, bonus: Bonus, difficulty: str, mod: int, *, harmless: bool = False
) -> int:
    """Roll for a percentage on the moving maneuver table. A worded result applies, unless `harmless`."""
    key = f"{what} {me.name}"
    bonus = steady_sum(play, key, bonus, mod, me.name)
    roll = play.roll(key, OPEN, f"{sentence(what)} for {me.name}, {difficulty}", me.name)
    score = roll.total + total(bonus)
    cell = charts.moving_result(difficulty, score)
    in_words = cell in _WORDED_PERCENT
    percent = _WORDED_PERCENT[cell] if in_words else int(cell)
    play.say("roll", f"{roll} {total(bonus):+} = {score}: {cell if in_words else f'{cell}%'}", me.name)
    keep_score(play, me, score, bonus, passed=percent >= 100)
    if in_words and not harmless:
        result = worded.read_result(play, key, "moving maneuver", difficulty, score, me.name)
        harm.suffer(play, me, result, me, key)
    return percent
