"""The static maneuver roll, and the modifiers that wounds give to every maneuver."""

from rmwidgets._core.dice import Dice
from rmwidgets._core.modifiers import Bonus, adding, total
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Effects
from rmwidgets._systems.rmss import charts, odds, switches
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster import harm
from rmwidgets._systems.rolemaster.maneuvers import record_score
from rmwidgets._systems.shared.rolling import sentence, steady_sum

STATIC_DICE = Dice(high=True, low=True, unmodified=frozenset({66, 100}))
SUCCESSES = ("success", "absolute success", "unusual success")


def hindrances(me: Fighter, skill: str = "") -> Bonus:
    """The modifiers that wounds and effects give to a maneuver.

    Only the worst of stun, no parry and must parry counts.
    """
    stun = min(0, -50 + 3 * me.sheet.bonus("SD"))
    daze: Bonus = ()
    if me.cannot_parry:
        daze = adding(("no parry", -75))
    elif me.stunned:
        daze = adding(("stunned", stun))
    elif me.must_parry:
        daze = adding(("must parry", -75 if switches.MUST_PARRY.on(me.state) else stun))
    boosts = (*me.boosts("maneuvers"), *me.boosts("skill", skill))
    return (*me.condition(), *boosts, *daze, *adding(("bleeding", -5 * me.health.bleed)))


def graded_roll(
    play: Play,
    key: str,
    label: str,
    me: Fighter,
    bonus: Bonus,
    chart: charts.GradedChart,
    *,
    quiet: bool = False,
) -> tuple[int, dict[str, str]]:
    """Roll on a chart, and return the total and its row. A natural 66 or 100 stands unmodified."""
    roll = play.roll(
        key,
        STATIC_DICE,
        label,
        me.name,
        quiet=quiet,
        odds=lambda: odds.of_graded(STATIC_DICE, chart, total(bonus), SUCCESSES),
    )
    if roll.natural in STATIC_DICE.unmodified:
        score, arithmetic = roll.natural, f"{roll.natural} unmodified"
    else:
        score = roll.total + total(bonus)
        arithmetic = f"{roll} {total(bonus):+} = {score}"
    row = charts.graded(chart, roll.natural, score)
    play.say("roll", f"{arithmetic}: {row['result']}", me.name)
    return score, row


def roll_static(play: Play, me: Fighter, bonus: Bonus, mod: int, *, quiet: bool = False) -> str:
    """Roll a static maneuver, and return the name of its result."""
    key = f"maneuver {me.name}"
    bonus = steady_sum(play, key, bonus, mod, me.name)
    label = f"{sentence(bonus[0].label)} for {me.name}"
    score, row = graded_roll(play, key, label, me, bonus, "static-maneuver", quiet=quiet)
    record_score(play, me, score, bonus, passed=row["result"] in SUCCESSES)
    return row["result"]


def apply_static_result(play: Play, me: Fighter, table: str, outcome: str, *, aloud: bool = True) -> None:
    """Show a static result's wording if `aloud`, and apply any bonus or penalty that it leaves."""
    result = play.tables.critical(table, outcome, 1)
    if result is None:
        return
    if aloud:
        play.say("text", result.text, f"{outcome} ({result.source})")
    if result.effects != Effects():
        harm.apply_result(play, me, result, me, f"{table} {me.name}")
