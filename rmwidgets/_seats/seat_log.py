"""The seats' log: the latest of this encounter, in the recap's own words."""

from itertools import islice, takewhile

from rmwidgets._engine import log_queries
from rmwidgets._engine.engine import Engine
from rmwidgets._engine.records import Entry
from rmwidgets._maps.scene import scene
from rmwidgets._secrets import audience
from rmwidgets._views import narration
from rmwidgets._views.wire import Told

LINES = 30
_SEARCHED = 1000


class SeatLog:
    """What the party knew at an entry is slow to work out, so each is told once."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._told: dict[int, list[Told]] = {}
        self._rewritten = 0

    def lines(self) -> list[Told]:
        """Newest first."""
        history, roles = self._engine.history, self._engine.rules.roles
        if history.curtain != "open":
            return []
        state, now = history.state, scene(history.state).name
        told = self._told if history.last_rewrite == self._rewritten else {}
        self._told, self._rewritten = {}, history.last_rewrite
        lines: list[Told] = []
        for entry in takewhile(
            lambda e: e.scene == now, islice(history.until(history.revision + 1), _SEARCHED)
        ):
            if entry.card and narration.worth_telling(entry.moment(entry.card, state, state), roles):
                self._told[entry.number] = told[entry.number] if entry.number in told else self._tell(entry)
                if len(lines := lines + self._told[entry.number]) >= LINES:
                    break
        return lines

    def _tell(self, entry: Entry) -> list[Told]:
        (moment,) = log_queries.moments(self._engine.history, [entry])
        passages = list(narration.narrate(moment, audience.known(moment.after), self._engine.rules))
        quotes = [quote.text for each in passages for quote in each.quotes if quote.text]
        return [Told(entry.round, " ".join(each.text for each in passages), quotes)] if passages else []
