"""What the players' screen is sent. It is built from what they may know, never by hiding the rest."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.forms import Badge, Status
from rmwidgets._core.roster import ROSTER
from rmwidgets._maps import fog, game_time, light, map_state, scene
from rmwidgets._maps.geometry import shapes
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS
from rmwidgets._secrets import audience
from rmwidgets._views import blows, faces, hex_map, narration, players_ground
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import Blow, Piece, PlayersRow, PlayersView

_MOST_BLOWS = 1000
_DAZES = ("✶", "⊘", "⊗", "⊖", "✕")
"""The marks of the conditions that no longer matter to the fight once someone is down."""


def view(game: Snapshot) -> PlayersView:
    if game.curtain != "open":
        return PlayersView(0, "", hex_map.empty_ground(), {}, [], [], [], None, curtain=True)
    state, (_, _, seen, lit) = game.state, game.known
    theirs = without_unseen(game)
    known = list(dict.fromkeys([*theirs.schedule.ranking, *theirs.names]))
    pieces = [_piece(theirs, piece, known) for piece in hex_map.pieces(theirs) if piece.placed]
    plan, rows, in_sight = map_state.plan(state), None, None
    if seen is not None:
        whole = fog.whole_hexes(plan.seen)
        remembered = map_state.with_marks({}, sorted(whole), ".")
        rows = remembered | map_state.with_marks(remembered, sorted(whole & (lit or set())), "#")
    if plan.board.fog == "sight" and not plan.grid.overland:
        in_sight = shapes.rings(shapes.grown(light.sight(state).area, fog.WALL_FACE * plan.grid.hex_pixels))
    return PlayersView(
        round=scene.scene(state).round,
        phase=theirs.due[0][0] if theirs.due else "",
        ground=players_ground.ground(theirs, seen),
        fog=rows,
        explored=[] if seen is None else shapes.rings(fog.explored(plan, fog.WALL_FACE)),
        in_sight=in_sight,
        time=_time(theirs),
        focus=_corners([piece.hex for piece in pieces] + list(lit or ())),
        pieces=pieces,
        order=[
            PlayersRow(
                name, theirs.side_of(name), _health(theirs, name), name in theirs.acting, _share(theirs, name)
            )
            for name in known
        ],
        critical=_last_critical(game),
        note=_shown_note(game),
        faces=faces.view(theirs.rules, theirs.state, known),
        blow=_last_blow(game),
    )


def _time(theirs: Snapshot) -> str:
    """The clock, while they are on a map with no foe in sight and no round under way."""
    state = theirs.state
    foes = (
        name
        for name in roster.in_play(state)
        if not state[ROSTER, name].ours and theirs.rules.stands(state, name)
    )
    calm = state.all(TOKENS) and not theirs.due and not any(foes)
    return game_time.shown(game_time.now(theirs.rules, state)).capitalize() if calm else ""


def without_unseen(game: Snapshot) -> Snapshot:
    """The game without anyone unseen. A missing color, or a gap in the order of play, would give one away."""
    state = game.state.draft()
    unseen = game.state.all(ROSTER).keys() - game.known.names
    for part in (each for each in game.rules.parts if each.personal):
        for name in unseen & state.all(part).keys():
            state.put(part, name, None)
    theirs = Snapshot(game.rules, state, game.tables, game.prompt, None)
    if not theirs.due:
        theirs.acting = tuple(name for name in game.acting if not game.due and name in game.known.ours)
    return theirs


def public_badges(status: Status) -> list[Badge]:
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
        badges = [each.text for each in public_badges(status) if status.conscious or each.mark not in _DAZES]
        return ", ".join([f"{status.health}/{status.full_health}", *badges])
    stance = game.state[ROSTER, name].stance
    return stance if stance == "surrendered" and status.conscious else _rough_health(status)[1]


def _share(game: Snapshot, name: str) -> float:
    status = game.statuses[name]
    if game.state[ROSTER, name].ours:
        return round(max(0, status.health) / status.full_health, 2)
    return _rough_health(status)[0]


def _piece(game: Snapshot, piece: Piece, known: list[str]) -> Piece:
    piece = replace(
        piece,
        # An idle token may have been turned to face someone whom the players have not seen.
        facing=0 if game.state[TOKENS, piece.name].idle else piece.facing,
        marks="".join(dict.fromkeys(badge.mark for badge in public_badges(game.statuses[piece.name]))),
        conditions="",
        target=piece.target if piece.target in known else "",
        hidden=False,
        aside=False,
    )
    if game.state[ROSTER, piece.name].ours:
        return piece
    # A stun and blood can be seen from across the room. Whom a foe means to attack cannot.
    visible = "".join(mark for mark in piece.marks if mark in "✶♦⚑⇡")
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


def _last_blow(game: Snapshot) -> Blow | None:
    """The last blow that the recap tells of. It is numbered among those, so that no gap betrays a secret."""
    told = list(islice(_blows_seen(game), _MOST_BLOWS))
    return replace(told[0], entry=_MOST_BLOWS * scene.scene(game.state).round + len(told)) if told else None


def _blows_seen(game: Snapshot) -> Iterator[Blow]:
    for moment in game.recent_moments(lambda facts: facts.weapon or facts.spell):
        if moment.round != scene.scene(game.state).round:
            return
        names = set(game.known.names) & set(audience.known(moment.after).names)
        blow = None if moment.card.withheld else blows.seen_by(0, moment.card, names)
        if blow and (blow.actor or any(each.hurt and each.name in game.known.ours for each in blow.landed)):
            yield blow


def _last_critical(game: Snapshot) -> tuple[str, str] | None:
    """The last critical or fumble that they saw, in the recap's own words. Of several, it is the worst."""
    for moment in game.recent_moments(lambda facts: facts.results or facts.clock):
        if not (moment.card.facts.results or moment.card.withheld):
            break  # They have walked on or rested since.
        then = audience.known(moment.after)
        if all(name in game.known.names for name in moment.card.who if name in then.names):
            for passage in narration.narrate(moment, then, game.rules):
                if quotes := [quote for quote in passage.quotes if quote.text]:
                    return passage.text, max(reversed(quotes), key=lambda quote: quote.weight).text
    return None
