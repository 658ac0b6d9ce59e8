"""The actions and sheet sections for the days between fights, described as forms."""

from functools import cache
from typing import get_args

from rmwidgets._core.difficulty import DIFFICULTIES
from rmwidgets._core.forms import Form, Item, Section, choice, number, text, toggle, who, whom
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._maps.layers import Population
from rmwidgets._systems.rmss.downtime import awards, charts, experience_multipliers, first_aid, recovery
from rmwidgets._systems.rmss.downtime.stat_loss import LOSSES
from rmwidgets._systems.rmss.downtime.travel import VOYAGES
from rmwidgets._systems.rmss.resting import Activity
from rmwidgets._systems.rolemaster.health import HEALTH, Injury
from rmwidgets._systems.shared import travel_charts
from rmwidgets._systems.shared.road.meetings import STAYS
from rmwidgets._systems.shared.travel_charts import Region


def options(state: State, name: str) -> tuple[Form, ...]:
    return _menu()


@cache
def _menu() -> tuple[Form, ...]:
    terrain, mod = choice("terrain", travel_charts.legs()["walk"]), number("mod")
    rest = (number("hours"), number("days"), choice("activity", ("", *get_args(Activity))), whom("who"))
    place = (toggle("sacred", label="sacred place"), toggle("holy", label="holy ground"))
    return (
        Form("Rest", "rest", {}, rest, place),
        Form(
            "Experience",
            "experience",
            fields=(
                choice("danger", experience_multipliers.DANGER),
                choice("novelty", experience_multipliers.NOVELTY),
                toggle("intelligent", label="intelligent foes"),
            ),
        ),
        Form("Award", "award", {}, (whom("who", "party"), number("points"), text("label", label="for"))),
        Form(
            "Travel",
            "travel",
            fields=(
                *map(number, ("hours", "days", "miles")),
                choice("mode", (*travel_charts.legs(), *VOYAGES), "walk"),
                terrain,
            ),
            more=(
                choice("weather", travel_charts.factors("travel", "weather")),
                choice("night", ("", *travel_charts.factors("travel", "night")), label="by night, seeing"),
                toggle("overgrown"),
                choice("region", get_args(Region), "ordinary"),
            ),
        ),
        Form(
            "Encounter",
            "encounter_roll",
            fields=(
                choice("population", get_args(Population), "light"),
                number("hours"),
                choice("mode", (*travel_charts.legs(), *STAYS), "walk"),
                terrain,
                choice("conditions", ("", *travel_charts.factors("encounter", "condition"))),
                mod,
            ),
        ),
        Form("Reaction", "reaction", {}, (text("label", label="of"), mod)),
        Form(
            "Pursuit",
            "pursue",
            fields=(
                number("gap", label="gap, miles"),
                number("speed", label="pursuer's mph"),
                number("quarry_speed", label="quarry's mph"),
                number("tracking"),
                number("covering", label="quarry's tracking"),
                choice("rain", ("", "true", "false")),
            ),
        ),
    )


def sections(state: State, name: str) -> tuple[Section, ...]:
    health, member, found = state[HEALTH, name], state[ROSTER, name], []
    if health.injuries:
        found.append(_recovery(name, health.injuries))
    if member.ours:
        found.append(_experience(state, name))
    return tuple(found)


def _recovery(name: str, injuries: tuple[Injury, ...]) -> Section:
    days, which = recovery.days_to_mend(injuries), number("wound", label="wound no.")
    aid = (who("by"), which, choice("difficulty", DIFFICULTIES, "medium"), number("mod"))
    ruling = (
        number("wound", len(injuries), "wound no."),
        choice("kind", ("", *recovery.TISSUES)),
        choice("severity", ("", *get_args(charts.Severity))),
        number("days"),
        number("permanent", label="penalty for good"),
        toggle("useless"),
    )
    return Section(
        "Recovery",
        items=tuple(_wound(name, n, injury) for n, injury in enumerate(injuries, 1)),
        actions=(
            Form("First aid", "first_aid", {"name": name}, aid),
            Form("Diagnose", "diagnose", {"name": name}, ruling),
        ),
        note=f"{recovery.in_days(days)} to mend" if days else "",
    )


def _wound(name: str, n: int, injury: Injury) -> Item:
    this = {"name": name, "wound": n}
    buttons = [Form("First aid", "first_aid", this)] * first_aid.can_be_aided(injury)
    buttons += [Form("Reopen", "diagnose", this | {"reopen": True})] * injury.bound
    return Item(f"{n}. {injury.label}", recovery.described(injury), tuple(buttons))


def _experience(state: State, name: str) -> Section:
    now, loss = awards.standing(state, name), state[LOSSES, name]
    due = now["level_reached"] > now["level"]
    ahead = f"enough for level {now['level_reached']}" if due else f"next level at {now['next_level_at']:,}"
    items = [Item("total", ahead, value=f"{now['experience']:,}")]
    if loss.decayed:
        items.append(Item("lost to death", ", ".join(f"{stat} -{n}" for stat, n in loss.decayed.items())))
    if loss.drained:
        items.append(Item("drained", f"Co -{loss.drained}"))
    lose = (number("rounds", label="rounds dead"), number("drain", label="or Co drained"))
    award = Form("Award", "award", {"who": name}, (number("points"), text("label", label="for")))
    stat_loss = Form("Stat loss", "lose_stats", {"name": name}, lose)
    return Section("Experience", items=tuple(items), actions=(award, stat_loss))
