"""The state that every system shares: the scene's name, round and grid, and the tokens."""

from msgspec import Struct

from rmwidgets._core.state import Change, Part, State
from rmwidgets._maps.grid import Grid, Hex


class Token(Struct, frozen=True, omit_defaults=True):
    """A combatant's place. An `idle` token has had nobody to face, and turns to the first enemy to arrive."""

    hex: Hex
    facing: int = 0
    idle: bool = False


class Scene(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    round: int = 1
    grid: Grid = Grid()


TOKENS = Part("token", Token)
SCENE = Part("scene", Scene, Scene(), personal=False)
TABLE_FILES = Part("tables", tuple[str, ...], (), travels=True, personal=False)
"""The GM's own table files, as the game has stored them."""
SHELF = Part("shelf", tuple[Change, ...], travels=True, personal=False)
"""The state of each encounter that was set aside for another, by name."""


def scene(state: State) -> Scene:
    return state[SCENE, ""]


def turn(state: State, name: str, facing: int) -> None:
    if (turned := Token(state[TOKENS, name].hex, facing)) != state[TOKENS, name]:
        state.put(TOKENS, name, turned)
