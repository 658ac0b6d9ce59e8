"""The encounter roll, and drawing what is met from the bestiary or the GM's own table."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

from msgspec import Struct

from rmwidgets._core.dice import OPEN, Dice
from rmwidgets._core.modifiers import Bonus, Modifier, total
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._maps.layers import Population
from rmwidgets._systems.shared import travel_charts
from rmwidgets._systems.shared.recruits import WANDERERS, Recruit
from rmwidgets._systems.shared.rolling import throw

How = Literal["s", "e", "h", "a", "t"]
HOW: dict[How, str] = {
    "s": "a sighting of {}",
    "e": "a meeting with {}",
    "h": "hostile {}",
    "a": "an attack by {}",
    "t": "a trap set by {}",
}
"""From the mildest to the worst."""
STAYS = ("camp", "town")
_USUAL = {"person": 4, "animal": 4}
"""How much likelier than a monster each kind of creature is."""
_MOST = 100


class Meeting(Struct, frozen=True, omit_defaults=True):
    """What the party has met and has yet to deal with. One from the GM's own table brings its `recruit`."""

    creature: str
    count: int
    how: How
    terrain: str
    night: bool = False
    recruit: Recruit | None = None

    def __str__(self) -> str:
        return HOW[self.how].format(self.creature + f" × {self.count}" * (self.count > 1))


MEETING = Part("meeting", Meeting, personal=False)


def modifiers(terrain: str, mode: str, size: int, conditions: Sequence[str]) -> tuple[Bonus, Bonus]:
    """Those of the activity roll, and those of the avoidance roll."""
    band = [row for least, row in travel_charts.factors("encounter", "size").items() if size >= int(least)][
        -1
    ]
    rows = [travel_charts.factor("encounter", "terrain", travel_charts.going(terrain))]
    rows += [travel_charts.factor("encounter", "condition", each) for each in dict.fromkeys(conditions)]
    rows += [band | {"factor": f"group of {size}"}]
    rows += [] if mode in STAYS else [travel_charts.factor("encounter", "mode", mode)]

    def bonus(roll: str) -> Bonus:
        return tuple(Modifier(row["factor"], int(row["mod"])) for row in rows if row["roll"] == roll)

    return bonus("activity"), bonus("avoidance")


class Result(NamedTuple):
    """`met` has how "folk" and "beasts" are met, where they are."""

    total: int
    met: dict[str, How]
    arithmetic: str

    @property
    def words(self) -> str:
        return " or ".join(HOW[how].format(kind) for kind, how in self.met.items())


def roll(
    play: Play, key: str, population: Population, activity: Bonus, avoidance: Bonus, *, quiet: bool
) -> Result:
    about = play.roll(f"activity {key}", OPEN, "Activity roll", quiet=quiet)
    away = play.roll(f"avoidance {key}", OPEN, "Avoidance roll", quiet=quiet)
    result = about.total + total(activity) - away.total - total(avoidance)
    letters = zip(("folk", "beasts"), travel_charts.encounter_letters(population, result), strict=True)
    met = {kind: cast(How, letter) for kind, letter in letters if letter != "-"}
    return Result(result, met, f"({about} {total(activity):+}) - ({away} {total(avoidance):+}) = {result}")


class _Candidate(NamedTuple):
    creature: str
    number: str
    weight: int
    recruit: Recruit | None = None


def _candidates(play: Play, habitat: str, kind: str) -> list[_Candidate]:
    """The GM's own rows for a habitat. With none, the bestiary's, of the right kind if it has any."""
    own = [each for each in play.state[WANDERERS, ""] if habitat in each.habitats or not each.habitats]
    if own:
        return [_Candidate(each.recruit.name, each.number, each.weight, each.recruit) for each in own]
    everything = builtin_csv(f"bestiary/{play.rules.bestiary}")
    native = [row for row in everything if habitat in row["habitat"].split(", ")]
    native = native or [row for row in everything if "plains" in row["habitat"]]
    fitting = [row for row in native if (row["kind"] == "person") == (kind == "folk")] or native
    return [_Candidate(row["name"], row["usual_number"], _USUAL.get(row["kind"], 1)) for row in fitting]


def draw(play: Play, key: str, result: Result, habitat: str) -> Meeting:
    """The worse of the two ways to meet something is the one that happens."""
    kind, how = max(result.met.items(), key=lambda each: list(HOW).index(each[1]))
    lots = [each for each in _candidates(play, habitat, kind) for _ in range(each.weight)]
    drawn = lots[
        play.roll(f"creature {key} of {len(lots)}", Dice(1, len(lots)), "Creature", quiet=True).total - 1
    ]
    if how == "s":
        return Meeting(drawn.creature, 1, how, habitat)
    count = throw(play, f"number {key}", drawn.number, f"Number of {drawn.creature}", quiet=True)
    return Meeting(drawn.creature, max(1, min(_MOST, count)), how, habitat, recruit=drawn.recruit)
