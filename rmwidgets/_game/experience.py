"""Experience as tables: totaled from the log for the GM to edit, and read back to be awarded."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rmwidgets import _cells
from rmwidgets._core.cards import Card
from rmwidgets._core.dice import nearest
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import spelled_out, total
from rmwidgets._core.names import fold
from rmwidgets._core.past_entries import AWARDED
from rmwidgets._core.roster import ROSTER, everyone_in
from rmwidgets._core.state import State
from rmwidgets._core.validation import ungrouped
from rmwidgets._engine.engine import Engine
from rmwidgets._game.results import Result

if TYPE_CHECKING:
    import pandas as pd

AWARD = "award_table"
_SPAN = "rmwidgets"
"""The key in a table's `attrs` for the entries that it covers, and the cell that made it."""


def _party(state: State) -> list[str]:
    return [name for name in everyone_in(state) if state[ROSTER, name].ours]


def _span(engine: Engine) -> dict[str, Any]:
    """The entries not yet awarded. A cell that is run again after its award gets the same span as before."""
    log, cell = engine.history.log, _cells.current()
    span = {"since": engine.state[AWARDED, ""], "through": log[-1].entry.number if log else 0}
    if cell is None:
        return span
    made_in = f"{engine.reruns.name(cell)} {cell.count((engine, AWARD))}"
    for entry, _ in reversed(log):
        args = entry.request.args
        if entry.request.do == AWARD and args.get("cell") == made_in and entry.changes:
            remark = "For what has been earned since, total the log in a new cell."
            card = Card("Experience", f"awarded in entry {entry.number}")
            Result(card, None, "recorded", remark)._show(cell)
            return {key: args[key] for key in (*span, "cell")}
    return span | {"cell": made_in}


def table(engine: Engine, options: Mapping[str, Any], *, itemized: bool) -> "pd.DataFrame":
    import pandas as pd

    campaign = engine.rules.campaign
    if campaign.earnings is None:
        raise RulesError(f"The {engine.rules.name} system does not total experience from the log.")
    with engine.lock:
        span = _span(engine)
        events = [event for event in engine.history.events(span["since"]) if event.number <= span["through"]]
        party = _party(events[-1].after if events else engine.state)
        earned = [each for each in campaign.earnings(events, span["since"], options) if each.name in party]
    if itemized:
        rows = [(*each[:-1], spelled_out(each.bonus), total(each.bonus)) for each in earned]
        frame = pd.DataFrame(rows, columns=["entry", "name", "source", "what", "arithmetic", "points"])
        frame = frame.astype({"entry": "Int64", "points": int})
    else:
        sums = {name: dict.fromkeys(campaign.sources, 0) for name in party}
        for each in earned:
            sums[each.name][each.source] += total(each.bonus)
        frame = pd.DataFrame(sums.values(), pd.Index(party, name="name"), list(campaign.sources))
    frame.attrs[_SPAN] = span
    return frame


def read(frame: "pd.DataFrame") -> dict[str, Any]:
    """An edited table of either shape, as the arguments of its award. A column of totals is passed over."""
    import pandas as pd

    named = frame.set_index("name") if "name" in frame else frame
    itemized = {"source", "points"} <= set(named.columns)
    earned: dict[str, dict[str, int]] = {}
    for name, row in named.iterrows():
        if itemized:
            cells = [("other" if pd.isna(row["source"]) else row["source"], row["points"])]
        else:
            cells = list(row.items())
        for source, value in cells:
            if fold(str(source)) != "total" and not pd.isna(value):
                points = earned.setdefault(str(name), {})
                points[str(source)] = points.get(str(source), 0) + _points(value, name, source)
    return {"earned": earned, **frame.attrs.get(_SPAN, {})}


def _points(value: Any, name: object, source: object) -> int:
    try:
        return nearest(float(ungrouped(value) if isinstance(value, str) else value))
    except (TypeError, ValueError, OverflowError):
        raise RulesError(
            f"The table has {value!r:.40} for {name}'s {source}, which is not a number."
        ) from None


def levels(engine: Engine) -> "pd.DataFrame":
    import pandas as pd

    standing = engine.rules.campaign.standing
    if standing is None:
        raise RulesError(f"The {engine.rules.name} system keeps no experience points.")
    with engine.lock:
        party = _party(engine.state)
        return pd.DataFrame([standing(engine.state, name) for name in party], pd.Index(party, name="name"))
