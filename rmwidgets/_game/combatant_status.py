"""Reading a game from a cell: the roster and one combatant."""

from typing import Any

from rmwidgets._core.names import match
from rmwidgets._core.roster import ROSTER, everyone_in
from rmwidgets._engine.engine import Engine
from rmwidgets._maps.grid import label
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._views import static_html

ALWAYS = [
    *("name", "side", "hits", "hits_taken", "stun", "bleed", "penalty", "conscious", "alive"),
    *("hex", "facing", "hidden", "reserve"),
]
"""The roster's columns in every system."""


def numbers(engine: Engine, name: str) -> dict[str, Any]:
    state = engine.state
    member, token = state[ROSTER, name], state.all(TOKENS).get(name)
    return {
        "name": name,
        "side": member.side,
        **engine.rules.numbers(state, name),
        "hex": token and label(token.hex),
        "facing": token and scene(state).grid.facings[token.facing],
        "hidden": member.hidden,
        "reserve": member.reserve,
    }


def roster(engine: Engine) -> list[dict[str, Any]]:
    with engine.lock:
        return [numbers(engine, name) for name in everyone_in(engine.state)]


class CombatantStatus:
    """A combatant as it is now, read-only. Its attributes are the roster's columns."""

    __slots__ = ("_engine", "_name")

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self._name = name

    def _numbers(self) -> dict[str, Any]:
        with self._engine.lock:
            return numbers(self._engine, match(self._name, self._engine.state.all(ROSTER), "combatant"))

    def __getattr__(self, attribute: str) -> Any:
        known = {} if attribute.startswith("_") else self._numbers()
        if attribute not in known:
            raise AttributeError(f"A combatant has no {attribute!r}. It has: {', '.join(known)}.")
        return known[attribute]

    def __dir__(self) -> list[str]:
        return list(self._numbers())

    def __repr__(self) -> str:
        return static_html.table_text([self._numbers()])

    def _repr_html_(self) -> str:
        return static_html.table_html(self._name, [self._numbers()])
