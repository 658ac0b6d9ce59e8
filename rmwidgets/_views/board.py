"""The view of the map."""

import re
from collections.abc import Iterator

from rmwidgets._core import scene
from rmwidgets._core.hexes import Grid, Hex
from rmwidgets._core.names import match
from rmwidgets._core.scene import FIGURES, TOKENS, Token
from rmwidgets._views.panels import frame
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import MapView, Piece, Reach


def _scale(game: Snapshot) -> float:
    return scene.scene(game.state).grid.scale or game.rules.hex_size


def board(game: Snapshot) -> MapView:
    now, tokens = scene.scene(game.state), game.state.all(TOKENS)
    bench = _bench(game, now.grid, {token.hex for token in tokens.values()})
    pieces = []
    for name in game.names:
        status, token = game.statuses[name], tokens.get(name) or bench[name]
        pieces.append(
            Piece(
                *(name, _short(name), game.side_of(name), token.hex, token.facing),
                placed=name in tokens,
                health=round(max(0, status.health) / status.full_health, 2),
                size=status.size,
                marks="".join(dict.fromkeys(badge.mark for badge in status.badges)),
                conditions=", ".join(
                    [f"{status.health}/{status.full_health}", *(b.text for b in status.badges)]
                ),
                target=status.target,
                acting=name in game.acting,
                down=not status.conscious,
                hidden=game.state[FIGURES, name].hidden,
            )
        )
    return MapView(
        frame(game), now.name, now.grid.columns, now.grid.rows, f"{_scale(game):g} {game.rules.unit}", pieces
    )


def _short(name: str) -> str:
    """ "Br" for Brenna, "O3" for Orc 3."""
    numbered = re.fullmatch(r"(.).*?\s([0-9]+)", name, re.DOTALL)
    return numbered[1] + numbered[2] if numbered else name[:2]


def _bench(game: Snapshot, grid: Grid, taken: set[Hex]) -> dict[str, Token]:
    """Hexes on which to show those who are not on the map yet, a huddle for each side."""
    bench: dict[str, Token] = {}
    spirals: dict[int, Iterator[Hex]] = {}
    for name in game.names:
        if name not in game.state.all(TOKENS):
            side = game.side_of(name)
            centre = (min(grid.columns, 3 + 6 * side), min(grid.rows, 4))
            spirals.setdefault(side, grid.around(centre))
            bench[name] = Token(next((each for each in spirals[side] if each not in taken), centre))
            taken.add(bench[name].hex)
    return bench


def reach(game: Snapshot, name: str) -> Reach:
    grid, scale = scene.scene(game.state).grid, _scale(game)
    distances = [hexes * scale for hexes in range(grid.columns + grid.rows)]
    return Reach(game.rules.stride(game.state, match(name, game.names, "combatant"), distances))
