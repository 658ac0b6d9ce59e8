"""What the players' screen is sent. It is built from what they may know, never by hiding the rest."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from rmwidgets._core.forms import Badge, Status
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._maps import map_state, scene
from rmwidgets._maps.grid import Grid, Hex, Point
from rmwidgets._maps.layers import Wall
from rmwidgets._maps.scene import TOKENS
from rmwidgets._secrets import audience
from rmwidgets._views import hex_map, narration
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import GroundView, Piece, PlayersRow, PlayersView


def view(game: Snapshot) -> PlayersView:
    if game.curtain != "open":
        return PlayersView(0, "", hex_map.empty_ground(), {}, [], [], [], None, curtain=True)
    state, (_, _, seen, lit) = game.state, game.known
    theirs = _without_unseen(game)
    known = list(theirs.schedule.ranking)
    pieces = [_piece(theirs, piece, known) for piece in hex_map.pieces(theirs) if piece.placed]
    fog = None
    if seen is not None:
        remembered = map_state.with_marks({}, sorted(seen), ".")
        fog = remembered | map_state.with_marks(remembered, sorted(lit or ()), "#")
    return PlayersView(
        round=scene.scene(state).round,
        phase=theirs.due[0][0] if theirs.due else "",
        ground=_ground(hex_map.ground(theirs), state, seen),
        fog=fog,
        focus=_corners([piece.hex for piece in pieces] + list(lit or ())),
        pieces=pieces,
        order=[
            PlayersRow(name, theirs.side_of(name), _health(theirs, name), name in theirs.acting)
            for name in known
        ],
        critical=_last_critical(game),
        note=_shown_note(game),
    )


def _without_unseen(game: Snapshot) -> Snapshot:
    """The game without anyone unseen. A missing color, or a gap in the order of play, would give one away."""
    state = game.state.draft()
    for name in game.state.all(ROSTER).keys() - game.known.names:
        for part in game.rules.parts:
            if part.personal and name in state.all(part):
                state.put(part, name, None)
    theirs = Snapshot(game.rules, state, game.tables, game.prompt, None)
    if not theirs.due:
        theirs.acting = tuple(name for name in game.acting if not game.due and name in game.known.ours)
    return theirs


def _public_badges(status: Status) -> list[Badge]:
    shown = (badge if badge.public is None else replace(badge, text=badge.public) for badge in status.badges)
    return [badge for badge in shown if badge.text]


def _rough_health(status: Status) -> tuple[float, str]:
    """A foe's health as the players can judge it: the length of its bar, and a word."""
    if not status.conscious:
        return 0, "down"
    if status.health == status.full_health:
        return 1, "unhurt"
    return (0.7, "hurt") if 2 * status.health >= status.full_health else (0.3, "badly hurt")


def _health(game: Snapshot, name: str) -> str:
    status = game.statuses[name]
    if game.state[ROSTER, name].ours:
        badges = [badge.text for badge in _public_badges(status)]
        return ", ".join([f"{status.health}/{status.full_health}", *badges])
    return _rough_health(status)[1]


def _piece(game: Snapshot, piece: Piece, known: list[str]) -> Piece:
    piece = replace(
        piece,
        # An idle token may have been turned to face someone whom the players have not seen.
        facing=0 if game.state[TOKENS, piece.name].idle else piece.facing,
        marks="".join(dict.fromkeys(badge.mark for badge in _public_badges(game.statuses[piece.name]))),
        conditions="",
        target=piece.target if piece.target in known else "",
        hidden=False,
    )
    if game.state[ROSTER, piece.name].ours:
        return piece
    # A stun and blood can be seen from across the room. Whom a foe means to attack cannot.
    visible = "".join(mark for mark in piece.marks if mark in "✶♦")
    return replace(piece, health=_rough_health(game.statuses[piece.name])[0], marks=visible, target="")


def _corners(hexes: list[Hex]) -> list[Hex]:
    """The opposite corners of the box around some hexes."""
    if not hexes:
        return []
    columns, rows = zip(*hexes, strict=True)
    return [(min(columns), min(rows)), (max(columns), max(rows))]


def _shown_note(game: Snapshot) -> str:
    shown = (each for each in game.recent_moments(lambda facts: facts.told) if each.action == "show")
    return next((text for each in shown for text in each.card.facts.told or ()), "")


def _last_critical(game: Snapshot) -> tuple[str, str] | None:
    """The last critical or fumble that they saw, in the recap's own words."""
    for moment in game.recent_moments(lambda facts: facts.results):
        then = audience.known(moment.after)
        if all(name in game.known.names for name in moment.card.who if name in then.names):
            for passage in narration.narrate(moment, then, game.rules.roles):
                if quotes := [quote.text for quote in passage.quotes if quote.text]:
                    return passage.text, quotes[-1]
    return None


def _ground(ground: GroundView, state: State, seen: set[Hex] | None) -> GroundView:
    """The ground without whatever is secret or unexplored."""
    grid, hex_of = scene.scene(state).grid, map_state.ground(state).hex_of

    def is_seen(point: Point) -> bool:
        """What is just behind a wall may lie on a hex that is in view."""
        return seen is None or (grid.hex_at(point) in seen and hex_of(point) in seen)

    # A picture shows its own walls and doors, and one of its closed doors may be a secret one.
    walls = [] if ground.pictured else list(ground.walls.values())
    doors = [each for each in ground.doors.values() if each.open or not ground.pictured]
    labels = [each for each in ground.labels.values() if not each.secret]
    terrain = ground.terrain
    if seen is not None:
        stretches = (each for wall in walls for each in _stretches(wall, grid))
        walls = [each for each in stretches if _borders_seen(is_seen, grid, *each)]
        doors = [each for each in doors if _borders_seen(is_seen, grid, each.start, each.end)]
        labels = [each for each in labels if hex_of(each.at) in seen]
        terrain = _explored_terrain(terrain, seen)
    return replace(
        ground,
        walls={str(n): wall for n, wall in enumerate(walls)},
        doors={str(n): door for n, door in enumerate(doors)},
        labels={str(n): label for n, label in enumerate(labels)},
        terrain=terrain,
    )


def _explored_terrain(terrain: dict[str, str], seen: set[Hex]) -> dict[str, str]:
    rows = {
        row: "".join(each if (column, int(row)) in seen else " " for column, each in enumerate(letters, 1))
        for row, letters in terrain.items()
    }
    return {row: letters.rstrip() for row, letters in sorted(rows.items()) if letters.strip()}


def _borders_seen(is_seen: Callable[[Point], bool], grid: Grid, a: Point, b: Point) -> bool:
    """Whether a short stretch of wall has a seen hex on either side of it."""
    start, end = complex(*a), complex(*b)
    aside = 0.3j * grid.hex_pixels * (end - start) / (abs(end - start) or 1)
    spots = ((start + end) / 2 + way * aside for way in (-1, 1))
    return any(is_seen((spot.real, spot.imag)) for spot in spots)


def _stretches(wall: Wall, grid: Grid) -> Iterator[tuple[Point, Point]]:
    """A wall in pieces of at most a hex, so that only the pieces in view need be sent."""
    for a, b in pairwise(wall):
        count = min(2000, math.ceil(math.dist(a, b) / grid.hex_pixels))
        stops = [(a[0] + (b[0] - a[0]) * n / count, a[1] + (b[1] - a[1]) * n / count) for n in range(count)]
        yield from pairwise([*stops, b])
