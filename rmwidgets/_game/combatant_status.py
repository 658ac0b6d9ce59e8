"""The rows of `game.roster()`, and the object that `game[name]` gives."""

from typing import Any

from rmwidgets._core.names import match
from rmwidgets._core.roster import ROSTER, everyone_in, mount_of
from rmwidgets._core.validation import unknown_attribute
from rmwidgets._engine.engine import Engine
from rmwidgets._maps import bodies
from rmwidgets._maps.grid import label
from rmwidgets._maps.scene import TOKENS, scene
from rmwidgets._systems.shared.equipping import gear_of
from rmwidgets._systems.shared.gear.belongings import money_of
from rmwidgets._systems.shared.things import find_thing
from rmwidgets._views import static_html

COMMON_COLUMNS = [
    *("name", "side", "hits", "hits_taken", "stun", "bleed", "penalty", "conscious", "alive"),
    *("hex", "facing", "hidden", "reserve", "stance"),
]
"""The roster's columns in every system."""


_PROPERTIES = ("gear", "money", "mount", "height")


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
        "stance": member.stance,
    }


def roster(engine: Engine) -> list[dict[str, Any]]:
    with engine.lock:
        return [_row(engine, name) for name in everyone_in(engine.state)]


class _Counts(dict[str, int]):
    """It answers to a thing's plural too, and has 0 of whatever is not there."""

    def __missing__(self, item: str) -> int:
        return self.get(find_thing(item, self) or "", 0)


class CombatantStatus:
    """A combatant as it is now, read-only. Its attributes are the roster's columns, and those below."""

    __slots__ = ("_engine", "_name")

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self._name = name

    def _current_row(self) -> dict[str, Any]:
        with self._engine.lock:
            return _row(self._engine, self._current_name())

    def _current_name(self) -> str:
        return match(self._name, self._engine.state.all(ROSTER), "combatant")

    @property
    def gear(self) -> dict[str, int]:
        """How many it has of each thing."""
        with self._engine.lock:
            gear = gear_of(self._engine.state, self._current_name())
        return _Counts({item: thing.count for item, thing in gear.items()})

    @property
    def money(self) -> int:
        """What its coins come to, in tin pieces."""
        with self._engine.lock:
            return money_of(self._engine.state, self._current_name())

    @property
    def mount(self) -> str | None:
        """The name of what it rides."""
        with self._engine.lock:
            return mount_of(self._engine.state, self._current_name()) or None

    @property
    def height(self) -> float:
        """How far it is above the ground, in the system's unit."""
        with self._engine.lock:
            rules, state = self._engine.rules, self._engine.state
            hexes = bodies.height(state, self._current_name())
        return round(hexes * scene(state).grid.width(rules.unit, rules.hex_size), 2)

    def __getattr__(self, attribute: str) -> Any:
        known = {} if attribute.startswith("_") else self._current_row()
        if attribute not in known:
            raise unknown_attribute(attribute, [*known, *_PROPERTIES])
        return known[attribute]

    def __setattr__(self, attribute: str, value: object) -> None:
        if attribute not in self.__slots__:
            raise AttributeError(f"A change is a command: use game.edit({self._name!r}, {attribute}=...).")
        super().__setattr__(attribute, value)

    def __dir__(self) -> list[str]:
        return [*self._current_row(), *_PROPERTIES]

    def __repr__(self) -> str:
        return static_html.table_text([self._current_row()])

    def _repr_html_(self) -> str:
        return static_html.table_html(self._name, [self._current_row()])
