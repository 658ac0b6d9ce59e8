"""Journeys and pursuits, in miles and hours."""

import math
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rmwidgets._core.cards import plural
from rmwidgets._core.dice import OPEN
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import match
from rmwidgets._core.requests import arguments
from rmwidgets._core.roster import called, party
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Number, check
from rmwidgets._maps.game_time import DAY, HOUR
from rmwidgets._systems.rmss.charts import graded
from rmwidgets._systems.rmss.downtime import first_aid
from rmwidgets._systems.rmss.downtime.charts import scales
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.maneuver_rolls import STATIC_DICE, SUCCESSES
from rmwidgets._systems.rmss.resting import NIGHT, Stretch, pass_time
from rmwidgets._systems.rolemaster import bleeding_out
from rmwidgets._systems.shared import clock, travel_charts
from rmwidgets._systems.shared.clock import Hours
from rmwidgets._systems.shared.road import journeys
from rmwidgets._systems.shared.rolling import steady_sum
from rmwidgets._systems.shared.tokens import Place
from rmwidgets._systems.shared.travel_charts import LEG, LONGEST_DAY, USUAL_DAY, Region, miles_in_words

Miles = Annotated[float, Meta(ge=0, le=100_000)]
VOYAGES = ("sea", "air")
_JOLTING = ("jog", "fast ride")
_LOST_GROUND = 200 / 5280


def _leg(mode: str, terrain: str) -> dict[str, str]:
    terrains = travel_charts.legs()[match(mode, travel_charts.legs(), "mode of travel")]
    return terrains[travel_charts.going(terrain)]


def _slowing(weather: str, night: str | None, overgrown: bool) -> Bonus:
    def percent(group: str, factor: str) -> int:
        return int(travel_charts.factor("travel", group, factor)["percent"])

    return scales(
        (weather, percent("weather", weather)),
        ("night", percent("night", night or "all")),
        ("overgrown", 50 if overgrown else 100),
    )


def travel_rate(
    mode: str = "walk",
    terrain: str = "road",
    *,
    weather: str = "fair",
    night: str | None = None,
    overgrown: bool = False,
) -> float:
    """Miles in four hours. By `night`, say who can see in the dark: "all", "half", "few" or "none"."""
    slowing = math.prod(step.value / 100 for step in _slowing(weather, night, overgrown))
    return float(_leg(mode, terrain)["miles"]) * slowing


def travel(
    play: Play,
    *,
    to: Place | None = None,
    hours: Hours | None = None,
    days: Annotated[int, Meta(ge=1, le=10_000)] | None = None,
    miles: Miles | None = None,
    who: tuple[Name, ...] | None = None,
    mode: Name | None = None,
    terrain: Name = "road",
    weather: Name | None = None,
    night: Name | None = None,
    overgrown: bool = False,
    region: Region = "ordinary",
    anyway: bool = False,
) -> None:
    """Make a journey. With `days`, `hours` are each day's march. Given miles and a time, both are used."""
    if to is not None:
        if miles or who or night or overgrown or terrain != "road":
            raise RulesError(
                "On a map the whole party goes by day, and the map gives the miles and the terrain."
            )
        given = {"to": to, "hours": hours, "days": days, "mode": mode, "weather": weather}
        journey = check(given | {"region": region, "anyway": anyway}, arguments(journeys.travel), "travel")
        journeys.travel(play, **asdict(journey))
        return
    mode, weather = mode or "walk", weather or "fair"
    names = party(play.state) if who is None else called(play.state, who)
    mode = match(mode, [*travel_charts.legs(), *VOYAGES], "mode of travel")
    if 0 in (hours, miles) or (days and (hours or 0) > 24):
        raise RulesError("A journey takes some miles and some hours, and no more than 24 of those in a day.")
    play.title = "Travel"
    if mode in VOYAGES:
        if miles is None or not (hours or days):
            raise RulesError(f"There are no rates for travel by {mode}. Give the miles, and hours or days.")
        seconds = clock.span(hours=hours or 0, days=days or 0)
        stretches = [Stretch("active", seconds % DAY), *_days_on_the_road(seconds // DAY, DAY - NIGHT)]
    else:
        rate = travel_rate(mode, terrain, weather=weather, night=night, overgrown=overgrown)
        if miles is None or hours or days:
            march = clock.span(hours=hours or (USUAL_DAY if days else LEG))
            stretches = _days_on_the_road(days, march) if days else [Stretch("active", march)]
            miles = miles or rate * (days or 1) * march / (LEG * HOUR)
        else:
            stretches = _split_into_days(clock.span(hours=LEG * miles / rate))
        leg = _leg(mode, terrain)
        sum_ = [leg["miles"], *map(str, _slowing(weather, night, overgrown))]
        rated = f"{' '.join(sum_)} = " * (len(sum_) > 1) + f"{miles_in_words(rate)} in {LEG} hours"
        play.say("note", f"{mode.capitalize()}, {leg['terrain']}: {rated}.")
        if leg["maneuver_hours"]:
            play.say("note", f"This pace calls for a maneuver every {leg['maneuver_hours']} hours.")

    seconds = sum(each.seconds * each.times for each in stretches)
    everyone = [Fighter(play.state, name) for name in names]
    torn = [me for me in everyone if mode in _JOLTING and any(each.bound for each in me.health.injuries)]
    reopening = (f"{me.name}'s wounds reopen" for me in torn)
    if not bleeding_out.may_go_on(play, names, seconds, anyway=anyway, more=reopening):
        return
    for me in torn:
        first_aid.reopen_all(me)
    awake = [me for me in everyone if me.conscious]
    if mode not in VOYAGES:
        _camps(play, stretches)
    pass_time(play, names, stretches, f"{miles_in_words(miles)} in {clock.in_words(seconds)}")
    play.facts.miles, play.facts.mode, play.facts.region = round(miles, 2), mode, region
    play.facts.travelers = [me.name for me in awake if me.conscious]


def _days_on_the_road(days: int, march: int) -> list[Stretch]:
    sleep = min(NIGHT, DAY - march)
    return [
        Stretch("active", march, days),
        Stretch("sleep", sleep, days),
        Stretch("rest", DAY - march - sleep, days),
    ]


def _split_into_days(seconds: int) -> list[Stretch]:
    """Days of the usual length, until what is left can be done in one."""
    days = max(0, math.ceil((seconds / HOUR - LONGEST_DAY) / USUAL_DAY))
    last = Stretch("active", seconds // 60 * 60 - days * USUAL_DAY * HOUR)
    return [*_days_on_the_road(days, USUAL_DAY * HOUR), last]


def _camps(play: Play, stretches: Sequence[Stretch]) -> None:
    """Roll for a camp site after a long march, and say how many encounter rolls are due."""
    marches = [each for each in stretches if each.activity == "active" and each.times]
    longest = max(each.seconds for each in marches)
    if longest > LONGEST_DAY * HOUR:
        play.warn(f"A day's travel is at most {LONGEST_DAY} hours.")
    if longest > USUAL_DAY * HOUR:
        roll = play.roll("camp", OPEN, "Camp site", quiet=True)
        play.say("roll", f"{roll}: the higher, the better", "Camp site")
    legs = sum(each.times * math.ceil(each.seconds / (LEG * HOUR)) for each in marches)
    play.say("note", f"{plural(legs, 'encounter roll')} due, and one for each camp.")


class Chase(Struct, frozen=True, omit_defaults=True):
    """A pursuit under way, in miles and hours. `covering` is the quarry's skill, if it hides its tracks."""

    gap: float
    speed: float
    quarry_speed: float
    tracking: int = 0
    covering: int | None = None
    rain: bool = False


CHASE = Part("chase", Chase, travels=True, personal=False)


def pursue(
    play: Play,
    *,
    gap: Miles | None = None,
    speed: Miles | None = None,
    quarry_speed: Miles | None = None,
    tracking: Number | None = None,
    covering: Number | None = None,
    rain: bool | None = None,
    mod: Number = 0,
    anyway: bool = False,
) -> None:
    """An hour of pursuit. A `gap` begins a new one; without it, whatever is not said is as it was."""
    walking = travel_rate() / LEG
    chase = play.state.all(CHASE).get("") if gap is None else Chase(gap, walking, walking)
    if chase is None:
        raise RulesError("No pursuit is under way. Begin one with the gap in miles.")
    said = dict(speed=speed, quarry_speed=quarry_speed, tracking=tracking, covering=covering, rain=rain)
    chase = replace(chase, **{field: value for field, value in said.items() if value is not None})
    play.title = "Pursuit"
    if not bleeding_out.may_go_on(play, (), HOUR, anyway=anyway):
        return
    gap, result = _track(play, chase, mod)
    if result in SUCCESSES:
        gap += chase.quarry_speed - chase.speed
    elif result == "partial success":
        gap += chase.quarry_speed
    gap = round(gap, 6)
    if result not in (*SUCCESSES, "partial success"):
        ending = "the trail is lost"
    elif gap <= 0:
        ending = "the quarry is overtaken"
    else:
        ending = "the trail is washed out" * (chase.rain and gap > chase.speed)
    play.state.put(CHASE, "", None if ending else replace(chase, gap=gap))
    pass_time(play, (), [Stretch("active", HOUR)], ending or f"{miles_in_words(gap)} behind")


def _track(play: Play, chase: Chase, mod: int) -> tuple[float, str]:
    """The hour's result, and the gap once each near success has cost its 200 feet."""
    hiding = ("plain trail", 40) if chase.covering is None else ("covered tracks", -chase.covering)
    bonus = steady_sum(play, "tracking 0", (Modifier("tracking", chase.tracking), *adding(hiding)), mod)
    near = 0
    while True:
        roll = play.roll(f"tracking {near}", STATIC_DICE, "Tracking")
        bare = roll.natural in STATIC_DICE.unmodified
        play.facts.total = score = roll.natural if bare else roll.total + total(bonus)
        result = graded("static-maneuver", roll.natural, score)["result"]
        arithmetic = f"{score} unmodified" if bare else f"{roll} {total(bonus):+} = {score}"
        play.say("roll", f"{arithmetic}: {result}")
        if result != "near success":
            return chase.gap + near * _LOST_GROUND, result
        near += 1
