"""The exact odds of Rolemaster's maneuvers and resistance rolls, as a GM asks for them."""

from msgspec import Struct

from rmwidgets._analysis.odds.display import Chances
from rmwidgets._core.difficulty import DIFFICULTIES, Difficulty
from rmwidgets._core.validation import Count, Number, check
from rmwidgets._systems.rmss import maneuver_rolls, odds
from rmwidgets._systems.rolemaster import charts
from rmwidgets._systems.rolemaster.odds import maneuvers


class _Maneuver(Struct):
    bonus: Number
    difficulty: Difficulty


class _Resistance(Struct):
    attack_level: Count
    target_level: Count
    bonus: Number


def static_odds(bonus: int, *, difficulty: str = "medium") -> Chances:
    """The chance of each result of a static maneuver. The difficulty's modifier is added to `bonus`."""
    query = check({"bonus": bonus, "difficulty": difficulty}, _Maneuver, "Odds")
    whole = query.bonus + DIFFICULTIES[query.difficulty]
    results = odds.graded(maneuver_rolls.STATIC_DICE, "static-maneuver", whole)
    return Chances(
        f"Static maneuver at {query.bonus:+}, {query.difficulty}", results, maneuver_rolls.SUCCESSES
    )


def moving_odds(bonus: int, *, difficulty: str = "medium") -> Chances:
    """The chance of each result of a moving maneuver: "fail", a share such as "70%", or "special"."""
    query = check({"bonus": bonus, "difficulty": difficulty}, _Maneuver, "Odds")
    cells = maneuvers.moving(query.bonus, query.difficulty)
    names = {cell: f"{cell}%" if cell.isdecimal() else cell for cell in cells}
    return Chances(
        f"Moving maneuver at {query.bonus:+}, {query.difficulty}",
        {names[cell]: chance for cell, chance in cells.items()},
        [names[cell] for cell in cells if maneuvers.completes(cell)],
    )


def resistance_odds(attack_level: int, target_level: int, *, bonus: int = 0) -> Chances:
    """The chances that a target with this `bonus` "resists" and "fails"."""
    given = {"attack_level": attack_level, "target_level": target_level, "bonus": bonus}
    query = check(given, _Resistance, "Odds")
    resists = maneuvers.chance_to_reach(
        charts.resistance_target(query.attack_level, query.target_level) - query.bonus
    )
    title = f"Level {query.target_level} at {query.bonus:+} resisting level {query.attack_level}"
    return Chances(title, {"fails": 1 - resists, "resists": resists}, ("resists",))
