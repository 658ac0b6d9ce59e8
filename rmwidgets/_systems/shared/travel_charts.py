"""The charts of travel and of what is met on the way. They are RMSS's, and the other systems borrow them."""

from functools import cache
from typing import Literal

from rmwidgets._core.names import find, match
from rmwidgets._files.builtin import banded, builtin_csv
from rmwidgets._maps.layers import Population, terrain_named

Region = Literal["familiar", "civilized", "ordinary", "dangerous", "extreme"]
LEG = 4
"""The hours for which the chart gives miles, and between two encounter rolls."""
USUAL_DAY, LONGEST_DAY = 8, 12


def encounter_letters(population: Population, result: int) -> list[str]:
    """The letters for the folk and the beasts of an encounter result."""
    return banded("downtime/encounters", result)[population].split("/")


@cache
def factors(chart: str, group: str) -> dict[str, dict[str, str]]:
    return {row["factor"]: row for row in builtin_csv(f"downtime/{chart}-modifiers") if row["group"] == group}


@cache
def legs() -> dict[str, dict[str, dict[str, str]]]:
    """Four hours of travel, by mode and then terrain."""
    by_mode: dict[str, dict[str, dict[str, str]]] = {}
    for row in builtin_csv("downtime/travel"):
        by_mode.setdefault(row["mode"], {})[row["terrain"]] = row
    return by_mode


def factor(chart: str, group: str, name: str) -> dict[str, str]:
    known = factors(chart, group)
    return known[match(name, known, f"choice for {group}")]


def going(terrain: str) -> str:
    """The chart's word for a terrain, which may be given by the bestiary's."""
    known = legs()["walk"]
    return find(terrain, known) or match(
        terrain_named(terrain, overland=True).going or terrain, known, "terrain"
    )


def miles_in_words(miles: float) -> str:
    return f"{round(miles, 2):g} {'mile' if miles == 1 else 'miles'}"
