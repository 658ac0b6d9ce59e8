"""The secret rolls for random encounters and for reactions to the party."""

import math
from typing import Annotated

from msgspec import Meta

from rmwidgets._core.dice import OPEN, Dice
from rmwidgets._core.names import find, match
from rmwidgets._core.roster import party
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Number, Words
from rmwidgets._maps.layers import Population
from rmwidgets._systems.shared import travel_charts
from rmwidgets._systems.shared.road import meetings
from rmwidgets._systems.shared.road.meetings import STAYS
from rmwidgets._systems.shared.travel_charts import LEG

_MOODS = ((5, "hostile"), (35, "unfriendly"), (65, "neutral"), (95, "friendly"), (math.inf, "eager to help"))


def encounter_roll(
    play: Play,
    *,
    population: Population = "light",
    hours: Annotated[float, Meta(gt=0, le=1000)] | None = None,
    mode: Name = "walk",
    terrain: Name = "road",
    conditions: tuple[Name, ...] = (),
    size: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None,
    watches: Annotated[int, Meta(ge=1, le=24)] = 4,
    mod: Number = 0,
) -> None:
    """Make the rolls that fall due in these hours, up to the first that brings something."""
    mode = match(mode, [*travel_charts.factors("encounter", "mode"), *STAYS], "mode of travel")
    activity, avoidance = meetings.modifiers(terrain, mode, size or len(party(play.state)) or 1, conditions)
    play.title, play.secret = f"Encounter roll, {population} population", True
    activity, avoidance = play.sum(activity, mod, "Activity"), play.sum(avoidance, label="Avoidance")
    hunted = find("hue and cry", conditions)
    interval = 1 if hunted else 24 if mode in STAYS else LEG
    count = math.ceil((hours or interval) / interval)
    for n in range(count):
        result = meetings.roll(play, str(n), population, activity, avoidance, quiet=False)
        play.facts.total, play.outcome = result.total, result.words
        play.say("roll", f"{result.arithmetic}: {play.outcome or 'nothing'}")
        if play.outcome:
            if count > 1:
                play.outcome += f", on day {n + 1}" if interval == 24 else f", by hour {(n + 1) * interval}"
            if mode == "camp" and watches > 1:
                watch = play.roll("watch", Dice(1, watches), "Which watch", quiet=True)
                play.outcome += f", in watch {watch} of {watches}"
            return
    play.outcome = "nothing"


def reaction(play: Play, *, label: Words = "", mod: Number = 0) -> None:
    play.title, play.secret = f"Reaction of {label}" if label else "Reaction", True
    roll = play.roll("reaction", OPEN, play.title)
    play.facts.total = score = roll.total + mod
    play.outcome = next(mood for top, mood in _MOODS if score <= top)
    play.say("roll", f"{roll} {mod:+} = {score}: {play.outcome}")
