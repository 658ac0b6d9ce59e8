"""The secret rolls for random encounters and for reactions to the party."""

import math
from typing import Annotated

from msgspec import Meta

from rmwidgets._core.dice import OPEN, Dice
from rmwidgets._core.modifiers import Bonus, Modifier, total
from rmwidgets._core.names import match
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Number, Words
from rmwidgets._systems.rmss.downtime import charts
from rmwidgets._systems.rmss.downtime.charts import Population
from rmwidgets._systems.rmss.downtime.travel import LEG
from rmwidgets._systems.rmss.resting import party

STAYS = ("camp", "town")
_MEETINGS = {
    "s": "a sighting of {}",
    "e": "a meeting with {}",
    "h": "hostile {}",
    "a": "an attack by {}",
    "t": "a trap set by {}",
}
_MOODS = ((5, "hostile"), (35, "unfriendly"), (65, "neutral"), (95, "friendly"), (math.inf, "eager to help"))


def _factor(group: str, name: str) -> dict[str, str]:
    known = charts.factors("encounter", group)
    return known[match(name, known, group)]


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
    mode = match(mode, [*charts.factors("encounter", "mode"), *STAYS], "mode of travel")
    size = size or len(party(play.state)) or 1
    band = [row for least, row in charts.factors("encounter", "size").items() if size >= int(least)][-1]
    rows = [_factor("terrain", terrain), *(_factor("condition", each) for each in dict.fromkeys(conditions))]
    rows += [band | {"factor": f"group of {size}"}, *([] if mode in STAYS else [_factor("mode", mode)])]

    def bonus(roll: str) -> Bonus:
        return tuple(Modifier(row["factor"], int(row["mod"])) for row in rows if row["roll"] == roll)

    play.title, play.secret = f"Encounter roll, {population} population", True
    activity = play.sum(bonus("activity"), mod, "Activity")
    avoidance = play.sum(bonus("avoidance"), label="Avoidance")
    hunted = any(row["factor"] == "hue and cry" for row in rows)
    interval = 1 if hunted else 24 if mode in STAYS else LEG
    count = math.ceil((hours or interval) / interval)
    for n in range(count):
        about = play.roll(f"activity {n}", OPEN, "Activity roll")
        away = play.roll(f"avoidance {n}", OPEN, "Avoidance roll")
        play.facts.total = result = about.total + total(activity) - away.total - total(avoidance)
        found = zip(charts.encounter_letters(population, result), ("folk", "beasts"), strict=True)
        play.outcome = " or ".join(_MEETINGS[letter].format(kind) for letter, kind in found if letter != "-")
        arithmetic = f"({about} {total(activity):+}) - ({away} {total(avoidance):+}) = {result}"
        play.say("roll", f"{arithmetic}: {play.outcome or 'nothing'}")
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
