"""A round's cost in exhaustion points, multiplied by wounds, weather, ground and lack of sleep."""

import math

from rmwidgets._core.steps import Play
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._systems.rmss import switches
from rmwidgets._systems.rmss.fighter import Fighter

_CHART = "conditions/exhaustion"


def hardships() -> list[str]:
    """The hardships that the GM sets as named effects. Wounds count without being set."""
    return [row["hardship"] for row in builtin_csv(_CHART) if not row["hits_over"]]


def _applies(me: Fighter, row: dict[str, str]) -> bool:
    if row["hits_over"]:
        return 100 * me.health.taken > int(row["hits_over"]) * me.sheet.hits
    return me.under(row["hardship"])


def round_cost(play: Play, me: Fighter) -> int:
    """The cost in sixtieths of a point. The worst hardship of each kind counts, and the kinds multiply."""
    spent = me.turn.effort if switches.EXHAUSTION.on(play.state) else 0
    if not (spent and switches.HARDSHIPS.on(play.state)):
        return spent
    mildest_first = sorted(builtin_csv(_CHART), key=lambda row: int(row["times"]))
    worst = {row["kind"]: row for row in mildest_first if _applies(me, row)}.values()
    result = spent * math.prod(int(row["times"]) for row in worst)
    if worst and not me.member.hidden:
        factors = " ".join(f"× {row['times']} {row['hardship']}" for row in worst)
        play.say("note", f"{spent / 60:.3g} {factors} = {result / 60:.3g} exhaustion", play.name(me.name))
    return result
