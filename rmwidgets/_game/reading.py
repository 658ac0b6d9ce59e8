"""Reading a game from a cell: the play log, the roster and one combatant."""

from typing import TYPE_CHECKING, Any

from rmwidgets._core.cards import Card
from rmwidgets._core.grid import label
from rmwidgets._core.names import match
from rmwidgets._core.scene import FIGURES, TOKENS, scene, seated
from rmwidgets._game.engine import Engine
from rmwidgets._game.records import Entry
from rmwidgets._views import static

if TYPE_CHECKING:
    import pandas as pd

SHOWN = 500
_FACTS = ("actor", "target", "total", "cell", "hits")
_COLUMNS = ("entry", "time", "scene", "round", "action", *_FACTS, "summary", "rulings", "secret")


class Log:
    """Every command that stands, oldest first."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def _entries(self) -> list[tuple[Entry, Card]]:
        with self._engine.lock:
            return [(entry, entry.card) for entry, _ in self._engine.history.log if entry.card]

    def __len__(self) -> int:
        return len(self._entries())

    def to_pandas(self) -> "pd.DataFrame":
        """A row per command that stands."""
        import pandas as pd

        rows = [_row(entry, card) for entry, card in self._entries()]
        frame = pd.DataFrame(rows, columns=list(_COLUMNS)).astype({"total": "Int64", "hits": "Int64"})
        return frame.assign(time=pd.to_datetime(frame["time"], utc=True))

    def __repr__(self) -> str:
        shown = self._entries()[-SHOWN:]
        lines = [f"{entry.number:>4}  R{entry.round}  {card.summary}" for entry, card in shown]
        return "\n".join(lines) or "Nothing has happened yet."

    def _repr_html_(self) -> str:
        entries = self._entries()
        rows = [(_heading(entry), entry.number, card) for entry, card in entries[-SHOWN:]]
        return static.log_html(rows, earlier=max(0, len(entries) - SHOWN))


def _heading(entry: Entry) -> str:
    return f"{entry.scene}, round {entry.round}" if entry.scene else f"Round {entry.round}"


def _row(entry: Entry, card: Card) -> tuple[Any, ...]:
    when = (entry.number, entry.time, entry.scene, entry.round)
    facts = map(card.facts.get, _FACTS)
    return (*when, entry.request.do, *facts, card.summary, " ".join(card.rulings), card.secret)


def numbers(engine: Engine, name: str) -> dict[str, Any]:
    state = engine.state
    figure, token = state[FIGURES, name], state.all(TOKENS).get(name)
    return {
        "name": name,
        "side": figure.side,
        **engine.rules.numbers(state, name),
        "hex": token and label(token.hex),
        "facing": token and scene(state).grid.facings[token.facing],
        "hidden": figure.hidden,
        "reserve": figure.reserve,
    }


def roster(engine: Engine) -> list[dict[str, Any]]:
    with engine.lock:
        return [numbers(engine, name) for name in seated(engine.state)]


class Figure:
    """A combatant as it is now, read-only. Its attributes are the roster's columns."""

    __slots__ = ("_engine", "_name")

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self._name = name

    def _numbers(self) -> dict[str, Any]:
        with self._engine.lock:
            return numbers(self._engine, match(self._name, self._engine.state.all(FIGURES), "combatant"))

    def __getattr__(self, attribute: str) -> Any:
        known = {} if attribute.startswith("_") else self._numbers()
        if attribute not in known:
            raise AttributeError(f"A combatant has no {attribute!r}. It has: {', '.join(known)}.")
        return known[attribute]

    def __dir__(self) -> list[str]:
        return list(self._numbers())

    def __repr__(self) -> str:
        return static.table_text([self._numbers()])

    def _repr_html_(self) -> str:
        return static.table_html(self._name, [self._numbers()])
