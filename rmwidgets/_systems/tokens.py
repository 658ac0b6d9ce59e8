"""Putting tokens on the map, moving them and turning them."""

from collections.abc import Iterable

from rmwidgets._core import hexes, scene
from rmwidgets._core.checking import Name
from rmwidgets._core.errors import RulesError
from rmwidgets._core.hexes import Hex
from rmwidgets._core.scene import FIGURES, TOKENS, Token
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play

Place = str | Hex


def place_near(state: State, places: Iterable[tuple[str, Place]]) -> None:
    """Put each on the free hex nearest to the one asked for."""
    grid = scene.scene(state).grid
    wanted = {name: grid.hex(place) for name, place in places}
    taken = {token.hex for name, token in state.all(TOKENS).items() if name not in wanted}
    spirals = {centre: grid.around(centre) for centre in wanted.values()}
    for name, centre in wanted.items():
        free = next((each for each in spirals[centre] if each not in taken), centre)
        taken.add(free)
        state.put(TOKENS, name, Token(free))


def face_the_enemy(state: State, names: Iterable[str]) -> None:
    figures, tokens = state.all(FIGURES), dict(state.all(TOKENS))
    for name in names:
        enemies = [other for other in tokens if figures[other].side != figures[name].side]
        if name in tokens and enemies:
            here = tokens[name].hex
            nearest = min(
                enemies, key=lambda other: (hexes.distance(here, tokens[other].hex), figures[other].seat)
            )
            scene.face(state, name, nearest)


def go(play: Play, name: str, to: Place | None, distance: float | None, target: str) -> int:
    """Move a token, which then faces its target or the way it went. Returns the hexes crossed."""
    state = play.state
    play.title = f"{name} moves"
    play.facts["actor"] = name
    if to is None:
        if distance is None:
            raise RulesError("Say where to, as a hex such as '0812', or how far.")
        return 0
    place, start = scene.scene(state).grid.hex(to), state.all(TOKENS).get(name)
    play.title = f"{name} {'moves to' if start else 'stands at'} {hexes.label(place)}"
    for other in sorted(state.all(TOKENS)):
        there = state[TOKENS, other].hex == place and other != name and not state[FIGURES, other].reserve
        if there and play.rules.status(state, other).conscious:
            play.warn(f"{other} is on that hex.")
    heading = start.facing if start else 0
    if start and start.hex != place:
        heading = hexes.towards(start.hex, place)
    state.put(TOKENS, name, Token(place, heading))
    if target in state.all(TOKENS) and play.rules.status(state, target).conscious:
        scene.face(state, name, target)
    elif start is None:
        face_the_enemy(state, [name])
    return hexes.distance(start.hex, place) if start else 0


def face(play: Play, *, name: Name, towards: Name | int) -> None:
    """Turn to a compass point, or to another combatant."""
    name = play.name(name)
    if name not in play.state.all(TOKENS):
        raise RulesError(f"{name} is not on the map yet. Drag the token to a hex first.")
    if isinstance(towards, str) and towards.upper() not in hexes.FACINGS:
        scene.face(play.state, name, play.name(towards))
    else:
        play.state.update(TOKENS, name, facing=hexes.facing_of(towards))
    play.title = f"{name} faces {hexes.FACINGS[play.state[TOKENS, name].facing]}"
