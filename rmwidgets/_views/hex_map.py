"""The views of the GM's map: its tokens, its ground and the cost of a drag."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import get_args

from rmwidgets._core import forms, roster
from rmwidgets._core.caching import cached
from rmwidgets._core.forms import Form
from rmwidgets._core.names import match
from rmwidgets._core.roster import ROSTER, SHOWN_PICTURE
from rmwidgets._core.state import State
from rmwidgets._maps import bodies, light, map_state, scene
from rmwidgets._maps.geometry import shapes
from rmwidgets._maps.grid import Grid, Hex
from rmwidgets._maps.layers import (
    DOORS,
    GLIMPSED,
    LABELS,
    LIGHTS,
    ROOMS,
    SEEN,
    STAIRS,
    TERRAIN,
    TRAPS,
    WALLS,
    Population,
    fog_setting,
    terrains,
    terrains_for,
)
from rmwidgets._maps.map_state import FARTHEST
from rmwidgets._maps.pictures import art
from rmwidgets._maps.pictures.rendering import Marker
from rmwidgets._maps.scene import TOKENS, Token
from rmwidgets._views import blows, faces
from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import Blow, Faces, GridView, GroundView, MapView, Mark, Piece, Reach, TerrainView


def view(game: Snapshot, *, playing: bool, takes_foes: bool = True) -> MapView:
    """The dormant are left out of it, since they may be many and seldom change."""
    state, grid = game.state, scene.scene(game.state).grid
    return MapView(
        frame=game.frame,
        game=game.channel,
        playing=playing,
        hex_size=round(grid.scale or 1 if grid.overland else _hex_size(game), 2),
        unit=grid.unit if grid.overland else game.rules.unit,
        pieces=pieces(game, [name for name in game.names if state[ROSTER, name].stance != "dormant"]),
        area=_spell_area(game) if playing else [],
        seen=None if map_state.board(state).fog == "off" else _whole_hexes(state),
        settings=_settings_form(game, playing=playing),
        calm=game.calm,
        takes_foes=takes_foes,
        noticed=[name for name in game.listed if state[ROSTER, name].stance],
        blow=_last_blow(game) if playing else None,
        showing=bool(state[SHOWN_PICTURE, ""]),
    )


def _last_blow(game: Snapshot) -> Blow | None:
    return next((blows.for_gm(number, card) for number, _, card in game.recent_entries[:1]), None)


@cached(SEEN)
def _whole_hexes(state: State) -> dict[str, str]:
    rows = {row: letters.replace(GLIMPSED, " ").rstrip() for row, letters in state.all(SEEN).items()}
    return {row: letters for row, letters in rows.items() if letters}


def _hex_size(game: Snapshot) -> float:
    return scene.scene(game.state).grid.width(game.rules.unit, game.rules.hex_size)


def pieces(game: Snapshot, names: Sequence[str] | None = None) -> list[Piece]:
    """Overland, one token stands for the whole party."""
    state, names = game.state, game.names if names is None else names
    tokens = {**_unplaced_tokens(game), **state.all(TOKENS)}
    if not scene.scene(state).grid.overland:
        return [_piece(game, name, tokens[name]) for name in names]
    ours = [name for name in names if state[ROSTER, name].ours]
    party = [
        Piece(
            name,
            "",
            0,
            tokens[name].hex,
            tokens[name].facing,
            name in state.all(TOKENS),
            1,
            1,
            conditions="and the party",
            band=True,
        )
        for name in ours[:1]
    ]
    return [*party, *(_piece(game, name, tokens[name]) for name in names if name not in ours)]


def _piece(game: Snapshot, name: str, token: Token) -> Piece:
    state, status = game.state, game.statuses[name]
    riding = bool(roster.mount_of(state, name))
    body = bodies.filled(state, name, token.hex) if status.size > 1 or riding else ()
    return Piece(
        name=name,
        short=token_label(name) if name in game.lookalikes else "",
        side=game.side_of(name),
        hex=token.hex,
        facing=token.facing,
        placed=name in game.state.all(TOKENS),
        health=round(max(0, status.health) / status.full_health, 2),
        # One who is squeezed into a passage is drawn no wider than it.
        size=1 if riding else min(status.size, len(body) or 1),
        body=tuple(body) if len(body) > 1 else (),
        aside=bool(state[ROSTER, name].stance),
        riding=riding,
        marks="".join(dict.fromkeys(badge.mark for badge in status.badges)),
        conditions=", ".join([f"{status.health}/{status.full_health}", *(b.text for b in status.badges)]),
        target=status.target,
        acting=name in game.acting,
        down=not status.conscious,
        hidden=game.state[ROSTER, name].hidden,
    )


def markers(shown: Iterable[Piece], looks: Faces) -> list[Marker]:
    """The tokens that are on the map, as a picture of it draws them."""

    def marker(p: Piece) -> Marker:
        face = (
            (faces.PARTY_FIGURE, "") if p.band else (looks.figures[p.name], looks.portraits.get(p.name, ""))
        )
        return Marker(p.hex, p.facing, p.short, p.side, p.size, p.down, p.body, *face, p.health, p.marks)

    return [marker(piece) for piece in shown if piece.placed]


def all_markers(game: Snapshot) -> list[Marker]:
    return markers(pieces(game), faces.view(game.rules, game.state, game.names))


@lru_cache(maxsize=1024)
def token_label(name: str) -> str:
    """What tells a token from others with its figure: 3 for Orc 3, Br for Brenna, and OC for Orc Chief."""
    words = name.split()
    if len(words) > 1 and words[-1].isdecimal():
        return words[-1]
    initials = words[0][0] + "".join(word[0] for word in words[1:] if word[0].isalpha())[-1:]
    return initials if len(initials) > 1 else name[:2]


def _unplaced_tokens(game: Snapshot) -> dict[str, Token]:
    """Temporary tokens for those who are not on the map yet, clustered by side."""
    grid, tokens = scene.scene(game.state).grid, game.state.all(TOKENS)
    taken = {token.hex for token in tokens.values()}
    unplaced: dict[str, Token] = {}
    spirals: dict[int, Iterator[Hex]] = {}
    for name in game.names:
        if name not in tokens:
            side = game.side_of(name)
            center = (min(grid.columns, 3 + 6 * side), min(grid.rows, 4))
            spiral = spirals.setdefault(side, grid.around(center))
            unplaced[name] = Token(next((each for each in spiral if each not in taken), center))
            taken.add(unplaced[name].hex)
    return unplaced


def _spell_area(game: Snapshot) -> list[Hex]:
    """The area of the spell being cast, or else of the one just cast."""
    cards = (game.prompt.card, game.latest)
    return next((card.facts.area for card in cards if card and card.facts.area is not None), [])


def _settings_form(game: Snapshot, *, playing: bool) -> Form:
    grid, shown = scene.scene(game.state).grid, map_state.board(game.state)
    fog = fog_setting(shown)
    if shown.size:
        size = [forms.text("hex_pixels", f"{grid.hex_pixels:.3f}".rstrip("0").rstrip("."), "pixels a hex")]
    else:
        size = [forms.number("columns", grid.columns), forms.number("rows", grid.rows)]
    fields = (
        forms.text("scale", f"{grid.scale or game.rules.hex_size:g}", "a hex is"),
        forms.choice("unit", ("ft", "m", "mi"), grid.unit if grid.scale else game.rules.unit),
        *size,
        forms.toggle("pointy", grid.pointy),
        forms.toggle("grid", shown.show_grid, "draw hexes"),
        forms.toggle("labels", shown.show_labels, "number them"),
        forms.choice("fog", dict.fromkeys((fog if playing else "auto", "off", "sight", "painted")), fog),
        forms.number("sight", shown.sight, "sight in hexes"),
        forms.choice("population", get_args(Population), shown.population)
        if grid.overland
        else forms.toggle("dark", shown.dark),
    )
    return Form("Grid and fog", "set_map", fields=fields)


def _grid_view(grid: Grid) -> GridView:
    return GridView(grid.columns, grid.rows, grid.pointy, grid.odd, grid.origin, grid.pitch)


def ground(game: Snapshot, *, keyed: bool = True) -> GroundView:
    state, grid, shown = game.state, scene.scene(game.state).grid, map_state.board(game.state)
    return GroundView(
        grid=_grid_view(grid),
        size=shown.size or grid.extent,
        pictured=bool(shown.picture),
        show_grid=shown.show_grid,
        show_labels=shown.show_labels,
        walls=dict(state.all(WALLS)),
        doors=dict(state.all(DOORS)),
        labels=dict(state.all(LABELS)),
        terrain=dict(state.all(TERRAIN)),
        kinds=terrain_kinds(state.all(TERRAIN), overland=grid.overland),
        marks=list(_marks(state)) if keyed else [],
        dark=shapes.rings(light.darkness(map_state.ground(state)))
        if keyed and light.has_darkness(state)
        else [],
    )


def terrain_kinds(rows: Mapping[str, str], *, overland: bool) -> list[TerrainView]:
    """The kinds that can be painted on such a map, and any others that are on it."""
    painted, usual = set("".join(rows.values())), terrains_for(overland=overland)
    return [
        TerrainView(each.name, each.letter, art.terrain_art(each, overland=overland) if drawn else None)
        for each in terrains().values()
        if (drawn := not painted.isdisjoint(each.letter + each.under)) or each in usual
    ]


def _marks(state: State) -> Iterator[Mark]:
    labelled = {each.text for each in state.all(LABELS).values()}
    labelled |= {each.to for each in state.all(STAIRS).values()}
    for key, room in state.all(ROOMS).items():
        caption = "" if room.name in labelled else room.name
        yield Mark("room", caption, room.at, shapes.rings(map_state.ground(state).rooms[key]))
    for lamp in state.all(LIGHTS).values():
        yield Mark("light", "", lamp.at, reach=round(lamp.feet / light.hex_feet(state), 2))
    for trap in state.all(TRAPS).values():
        yield Mark(
            "trap", trap.name + f", {trap.status}" * (trap.status != "hidden"), trap.at, spent=not trap.armed
        )
    yield from (Mark("stairs", each.to, each.at) for each in state.all(STAIRS).values())


def empty_ground() -> GroundView:
    """The ground that the players see while the curtain is drawn."""
    grid = Grid.blank(1, 1)
    return GroundView(_grid_view(grid), grid.extent, False, False, False, {}, {}, {}, {}, [])


def reach(game: Snapshot, name: str) -> Reach:
    """What it would cost to drag a token to each hex within range."""
    state, size = game.state, _hex_size(game)
    name, grid = match(name, game.names, "combatant"), scene.scene(state).grid
    distances = [round(hexes * size, 1) for hexes in range(max(FARTHEST + 1, grid.columns + grid.rows))]
    steps = game.rules.stride(state, name, distances)
    allowed = next((n - 1 for n, (_, fine) in enumerate(steps) if not fine), 0)
    obstacles, start = map_state.obstructed(state), state[TOKENS, name].hex
    walker = map_state.ground(state, flying=bodies.flies(state, name), across=bodies.across(state, name))
    costs = walker.reach(start, FARTHEST if obstacles else min(FARTHEST, max(0, allowed)))
    by_hex = {f"{column},{row}": cost for (column, row), cost in costs.items()}
    return Reach(steps, by_hex, allowed, FARTHEST, obstacles)
