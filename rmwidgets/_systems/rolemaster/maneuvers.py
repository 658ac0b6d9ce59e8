"""Who makes a maneuver, the roll on the moving maneuver table, and the record of its score."""

from collections.abc import Callable, Sequence

from rmwidgets._core.dice import D100, OPEN
from rmwidgets._core.modifiers import Bonus, total
from rmwidgets._core.roster import called
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems.rolemaster import charts, critical_results, harm
from rmwidgets._systems.rolemaster.fighter import AnyFighter, BaseFighter
from rmwidgets._systems.rolemaster.odds import maneuvers
from rmwidgets._systems.shared.rolling import sentence, steady_sum

_WORDED_PERCENT = {"fail": 0, "special": 150}


def group_of(play: Play, who: Sequence[str], view: Callable[[State, str], AnyFighter]) -> list[AnyFighter]:
    """The combatants named, less any who are unconscious, unless all of them are."""
    named = [view(play.state, name) for name in called(play.state, who)]
    able = [me for me in named if me.conscious] or named
    for me in able:
        play.name(me.name)
    return able


def set_title(play: Play, group: Sequence[BaseFighter], who: Sequence[str], what: str) -> None:
    """A maneuver that is a part of first aid keeps the title that names the patient."""
    if play.request.do not in play.rules.roles.aid:
        play.title = f"{group[0].name if len(group) == 1 else sentence(', '.join(who))}: {what}"


def record_score(play: Play, me: BaseFighter, score: int, bonus: Bonus, *, passed: bool) -> None:
    play.facts.add_roll(score, bonus)
    play.facts.totals[me.name] = score
    if passed:
        play.facts.passed.append(me.name)


def roll_moving(
    play: Play, what: str, me: BaseFighter, bonus: Bonus, difficulty: str, mod: int, *, harmless: bool = False
) -> int:
    """Roll for a percentage on the moving maneuver table. A worded result applies, unless `harmless`."""
    key = f"{what} {me.name}"
    bonus = steady_sum(play, key, bonus, mod, me.name)
    roll = play.roll(
        key,
        OPEN,
        f"{sentence(what)} for {me.name}, {difficulty}",
        me.name,
        odds=lambda: maneuvers.of_moving(total(bonus), difficulty),
    )
    score = roll.total + total(bonus)
    cell = charts.moving_result(difficulty, score)
    in_words = cell in _WORDED_PERCENT
    percent = _WORDED_PERCENT[cell] if in_words else int(cell)
    play.say("roll", f"{roll} {total(bonus):+} = {score}: {cell if in_words else f'{cell}%'}", me.name)
    record_score(play, me, score, bonus, passed=percent >= 100)
    if in_words and not harmless:
        result = critical_results.read_result(play, key, "moving maneuver", difficulty, score, me.name)
        harm.apply_result(play, me, result, me, key)
    return percent


def roll_chance(play: Play, me: BaseFighter, percent: int, key: str = "chance") -> bool:
    """Treat a maneuver's percentage as the chance of success, and roll for it."""
    if not 0 < percent < 100:
        return percent >= 100
    roll = play.roll(f"{key} {me.name}", D100, f"{percent}% chance for {me.name}", me.name)
    succeeds = roll.total <= percent
    play.say("roll", f"{roll} against {percent}%: {'succeeds' if succeeds else 'fails'}", me.name)
    if succeeds:
        play.facts.passed.append(me.name)
    return succeeds
