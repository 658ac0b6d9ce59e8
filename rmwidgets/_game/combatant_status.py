"""The rows of `game.roster()`, and the object that `game[name]` gives."""

from typing import Any

from rmwidgets._core.names import match
from rmwidgets._core.roster import ROSTER, everyone_in
from rmwidgets._core.validation import unknown_attribute
from rmwidgets._engine.engine import Engine
from rmwidgets._maps.grid import label
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._views import static_html

COMMON_COLUMNS = [
    *("name", "side", "hits", "hits_taken", "stun", "bleed", "penalty", "conscious", "alive"),
    *("hex", "facing", "hidden", "reserve"),
]
"""The roster's columns in every system."""


def _row(engine: Engine, name: str) -> dict[str, Any]:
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
        return [_row(engine, name) for name in everyone_in(engine.state)]


class CombatantStatus:
    """A combatant as it is now, read-only. Its attributes are the roster's columns."""

    __slots__ = ("_engine", "_name")

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self._name = name

    def _current_row(self) -> dict[str, Any]:
        with self._engine.lock:
            return _row(self._engine, match(self._name, self._engine.state.all(ROSTER), "combatant"))

    def __getattr__(self, attribute: str) -> Any:
        known = {} if attribute.startswith("_") else self._current_row()
        if attribute not in known:
            raise unknown_attribute(attribute, known)
        return known[attribute]

    def __setattr__(self, attribute: str, value: object) -> None:
        if attribute not in self.__slots__:
            raise AttributeError(f"A change is a command: use game.edit({self._name!r}, {attribute}=...).")
        super().__setattr__(attribute, value)

    def __dir__(self) -> list[str]:
        return list(self._current_row())

    def __repr__(self) -> str:
        return static_html.table_text([self._current_row()])

    def _repr_html_(self) -> str:
        return static_html.table_html(self._name, [self._current_row()])
