"""What the players' screen is sent. It is built from what they may know, never by hiding the rest."""

import math
from collections.abc import Container, Iterator
from itertools import pairwise

from msgspec.structs import replace

from rmwidgets._core import scene, survey
from rmwidgets._core.board import SEEN, Wall
from rmwidgets._core.forms import Status
from rmwidgets._core.grid import Grid, Hex, Point
from rmwidgets._core.scene import FIGURES, TOKENS
from rmwidgets._views import board
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import GroundView, Piece, Place, PlayersView


def explored(game: Snapshot) -> set[Hex] | None:
    """None when there is no fog."""
    return None if survey.board(game.state).fog == "off" else set(survey.marked(game.state.all(SEEN)))


def players(game: Snapshot) -> PlayersView:
    state, seen = game.state, explored(game)
    lit = survey.in_sight(state) if survey.board(state).fog == "sight" else seen
    known = [name for name in game.schedule.ranking if _known(game, name, lit)]
    pieces = [
        _piece(game, piece, known) for piece in board.pieces(game) if piece.placed and piece.name in known
    ]
    fog = None
    if seen is not None:
        remembered = survey.with_marks({}, seen, ".")
        fog = remembered | survey.with_marks(remembered, lit or (), "#")
    ground = _ground(board.ground(game), scene.scene(state).grid, seen, known)
    return PlayersView(
        round=scene.scene(state).round,
        phase=game.due[0][0] if game.due and set(game.acting) <= set(known) else "",
        ground=ground,
        fog=fog,
        focus=_corners([piece.hex for piece in pieces] + list(lit or ())),
        pieces=pieces,
        order=[Place(name, game.side_of(name), _health(game, name), name in game.acting) for name in known],
        critical=_critical(game, known),
    )


def _known(game: Snapshot, name: str, lit: Container[Hex] | None) -> bool:
    figure, token = game.state[FIGURES, name], game.state.all(TOKENS).get(name)
    in_view = lit is None or (token is not None and token.hex in lit)
    return figure.ours or (in_view and not figure.hidden)


def _roughly(status: Status) -> tuple[float, str]:
    if not status.conscious:
        return 0, "down"
    if status.health == status.full_health:
        return 1, "unhurt"
    return (0.7, "hurt") if 2 * status.health >= status.full_health else (0.3, "badly hurt")


def _health(game: Snapshot, name: str) -> str:
    status = game.statuses[name]
    if game.state[FIGURES, name].ours:
        return ", ".join([f"{status.health}/{status.full_health}", *(badge.text for badge in status.badges)])
    return _roughly(status)[1]


def _piece(game: Snapshot, piece: Piece, known: list[str]) -> Piece:
    piece = replace(piece, conditions="", target=piece.target if piece.target in known else "")
    if game.state[FIGURES, piece.name].ours:
        return piece
    # A stun and blood can be seen from across the room. Whom a foe means to attack cannot.
    visible = "".join(mark for mark in piece.marks if mark in "✶♦")
    return replace(piece, health=_roughly(game.statuses[piece.name])[0], marks=visible, target="")


def _corners(hexes: list[Hex]) -> list[Hex]:
    if not hexes:
        return []
    columns, rows = zip(*hexes, strict=True)
    return [(min(columns), min(rows)), (max(columns), max(rows))]


def _critical(game: Snapshot, known: list[str]) -> tuple[str, str] | None:
    """The last critical or fumble among those whom the players can see, as the GM told it."""
    for card in game.cards:
        told = any(line.kind == "text" and line.text for line in card.lines)
        if told and card.facts.get("results") and not card.secret and set(card.who) <= set(known):
            return card.title, card.facts["results"][-1]["text"]
    return None


def _ground(ground: GroundView, grid: Grid, seen: set[Hex] | None, known: list[str]) -> GroundView:
    # A picture shows its own walls and doors, and one of its closed doors may be a secret one.
    walls = [] if ground.pictured else list(ground.walls.values())
    doors = [each for each in ground.doors.values() if each.open or not ground.pictured]
    labels = [each for each in ground.labels.values() if not each.secret]
    terrain = ground.terrain
    if seen is not None:
        walls = [each for wall in walls for each in _stretches(wall, grid) if _borders(seen, grid, *each)]
        doors = [each for each in doors if _borders(seen, grid, each.start, each.end)]
        labels = [each for each in labels if grid.hex_at(each.at) in seen]
        terrain = _explored_terrain(terrain, seen)
    return replace(
        ground,
        walls={str(n): wall for n, wall in enumerate(walls)},
        doors={str(n): door for n, door in enumerate(doors)},
        labels={str(n): label for n, label in enumerate(labels)},
        terrain=terrain,
        portraits={name: image for name, image in ground.portraits.items() if name in known},
    )


def _explored_terrain(terrain: dict[str, str], seen: set[Hex]) -> dict[str, str]:
    rows = {
        row: "".join(each if (column, int(row)) in seen else " " for column, each in enumerate(letters, 1))
        for row, letters in terrain.items()
    }
    return {row: letters.rstrip() for row, letters in rows.items() if letters.strip()}


def _borders(seen: set[Hex], grid: Grid, a: Point, b: Point) -> bool:
    """Whether a known hex lies against a short stretch, on either side."""
    start, end = complex(*a), complex(*b)
    aside = 0.3j * grid.hex_pixels * (end - start) / (abs(end - start) or 1)
    spots = ((start + end) / 2 + way * aside for way in (-1, 1))
    return any(grid.hex_at((spot.real, spot.imag)) in seen for spot in spots)


def _stretches(wall: Wall, grid: Grid) -> Iterator[tuple[Point, Point]]:
    """A wall in pieces of at most a hex, so that only the pieces in view need be sent."""
    for a, b in pairwise(wall):
        count = min(2000, math.ceil(math.dist(a, b) / grid.hex_pixels))
        stops = [(a[0] + (b[0] - a[0]) * n / count, a[1] + (b[1] - a[1]) * n / count) for n in range(count)]
        yield from pairwise([*stops, b])
