"""What a load is made of, and how it hinders each realm's spells."""

from collections.abc import Iterable, Mapping
from functools import cache

from rmwidgets._core.state import State
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._systems.rmss.character.record import RECORDS
from rmwidgets._systems.rmss.character.totals import Totals, totals_of
from rmwidgets._systems.shared.things import Thing


@cache
def _metal_shares() -> dict[str, int]:
    return {row["item"]: int(row["percent_metal"]) for row in builtin_csv("conditions/metal")}


def _shares(name: str, thing: Thing) -> dict[str, float]:
    """The percent of each material in a piece of gear. Anything unlisted is organic."""
    if thing.material:
        return {thing.material: 100}
    metal = thing.look_up(name, _metal_shares())
    return {"metal": metal, "organic": 100 - metal}


def pounds(me: Totals) -> dict[str, float]:
    """Its load by material. Armor and helm have modifiers of their own."""
    found: dict[str, float] = {}
    for name, weight in me.load_by_item.items():
        for material, percent in _shares(name, me.record.gear.get(name, Thing())).items():
            found[material] = round(found.get(material, 0) + weight * percent / 100, 2)
    return found


def carried(state: State, name: str, **said: int | None) -> dict[str, float]:
    """The pounds of each material carried: as given, or else from a full character's gear."""
    record = state.all(RECORDS).get(name)
    own = pounds(totals_of(record)) if record else {}
    return own | {material: weight for material, weight in said.items() if weight is not None}


def interference(load: Mapping[str, float], realms: Iterable[str]) -> list[tuple[str, int]]:
    """The casting penalty for each material over its allowance. A hybrid takes its realms' worst."""
    # The chart has no rows for arcane spells, which fare as essence does.
    wanted = {"essence" if realm == "arcane" else realm for realm in realms}
    worst: dict[str, int] = {}
    for row in builtin_csv("conditions/casting-load") if load else ():
        if row["realm"] in wanted:
            material = row["material"]
            steps = int(max(0, load.get(material, 0) - int(row["free_lb"])) // int(row["per_lb"]))
            worst[material] = min(worst.get(material, 0), steps * int(row["modifier"]))
    return [(f"{load[material]:g} lb {material}", value) for material, value in worst.items() if value]


def hindrance(me: Totals) -> int:
    """What its load does to the spells of its own realms."""
    return sum(value for _, value in interference(pounds(me), me.realm))
