"""Putting tokens on the map, moving them and turning them."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rmwidgets._core import requests, roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, match
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Number
from rmwidgets._maps import bodies, map_state, scene
from rmwidgets._maps.bodies import HEIGHTS
from rmwidgets._maps.geometry.ground import Ground
from rmwidgets._maps.grid import Hex, label
from rmwidgets._maps.layers import terrains
from rmwidgets._maps.map_state import FARTHEST
from rmwidgets._maps.scene import TOKENS, Token
from rmwidgets._secrets import audience
from rmwidgets._systems.shared.effects.ongoing import ONGOING, influences

Place = str | Hex

_MAX_SPREAD = 12
"""How many hexes a group may walk to find room, before some are placed beyond a wall."""


def place_near(state: State, places: Iterable[tuple[str, Place]], across: Callable[[str], int]) -> None:
    """Put each where it has room, nearest to the hex asked for. The first to ask for a hex gets it.

    `across` is the width of a token in hexes.
    """
    grid = scene.scene(state).grid
    wanted = {name: grid.hex(place) for name, place in places}
    if grid.overland:
        for name, center in wanted.items():
            state.put(TOKENS, name, Token(center))
        return
    ground = map_state.ground(state)

    def body(name: str, place: Hex) -> Sequence[Hex]:
        return ground.filled(place, width) if (width := across(name)) > 1 else (place,)

    taken = {
        each
        for name, token in state.all(TOKENS).items()
        if name not in wanted
        for each in body(name, token.hex)
    }
    firsts = {center: name for name, center in reversed(wanted.items()) if center not in taken}
    taken.update(each for center, name in firsts.items() for each in body(name, center))
    spirals = {center: nearest_first(state, center) for center in wanted.values()}
    for name, center in wanted.items():
        free = (each for each in spirals[center] if taken.isdisjoint(body(name, each)))
        place = center if firsts.get(center) == name else next(free, center)
        taken.update(body(name, place))
        state.put(TOKENS, name, Token(place, idle=True))


def nearest_first(state: State, center: Hex) -> Iterator[Hex]:
    """Hexes in order of walking distance, so that a group is not placed on both sides of a wall."""
    grid = scene.scene(state).grid
    for spread in (2, _MAX_SPREAD) if map_state.obstructed(state) else ():
        costs = map_state.ground(state).reach(center, spread)
        reached = (each for each in grid.around(center, spread) if each in costs)
        yield from sorted(reached, key=costs.__getitem__)
    yield from grid.around(center)


def face_the_enemy(state: State) -> None:
    """Turn whoever has had nothing to face towards the nearest enemy.

    The party prefers one that it can see. With none, it stays idle, so that its facing gives nothing away.
    """
    members, tokens, grid = state.all(ROSTER), dict(state.all(TOKENS)), scene.scene(state).grid
    idle = [name for name, token in tokens.items() if token.idle]
    in_view = set(audience.known(state).names if any(members[name].ours for name in idle) else ())
    for name in idle:
        me, here = members[name], tokens[name].hex
        enemies = [
            (me.ours and other not in in_view, grid.distance(here, token.hex), members[other].seat, other)
            for other, token in tokens.items()
            if me.opposes(members[other]) and not members[other].reserve
        ]
        if enemies:
            unseen, _, _, nearest = min(enemies)
            bodies.face(state, name, nearest)
            if unseen:
                state.update(TOKENS, name, idle=True)


def go(play: Play, name: str, to: Place | None, distance: float | None, target: str) -> int:
    """Move a token, which then faces its target or the way it went. Returns the cost in open hexes."""
    state, grid = play.state, scene.scene(play.state).grid
    play.title = f"{name} moves"
    play.facts.actor = name
    if to is None:
        if distance is None:
            raise RulesError("Say where to, as a hex such as '0812', or how far.")
        return 0
    place, start = grid.hex(to), state.all(TOKENS).get(name)
    play.title = f"{name} {'moves to' if start else 'stands at'} {label(place)}"
    _warn_if_occupied(play, name, place)
    if start is None:
        state.put(TOKENS, name, Token(place, idle=True))
        face_the_enemy(state)
        cost = 0
    else:
        cost, last = _walk(play, name, start.hex, place)
        state.put(TOKENS, name, Token(place, start.facing if last == place else grid.towards(last, place)))
    if target in state.all(TOKENS) and play.rules.stands(state, target):
        bodies.face(state, name, target)
    if state.all(HEIGHTS):
        _swoop(play, name)
    for partner in filter(None, (roster.mount_of(state, name), roster.riders(state).get(name))):
        state.put(TOKENS, partner, state[TOKENS, name])
    return cost


def _swoop(play: Play, name: str) -> None:
    """A flyer that ends its move beside a foe comes down to within reach."""
    state = play.state
    flyer = roster.mount_of(state, name) or name
    if not ((aloft := state.all(HEIGHTS).get(flyer)) and aloft.flying):
        return
    near = (
        each
        for each in bodies.foes(state, name)
        if each in state.all(TOKENS) and play.rules.stands(state, each)
    )
    foe = next((each for each in near if bodies.flat_gap(state, name, each) <= 1), "")
    if foe and (bodies.hexes_between(state, name, foe) or 0) > 1:
        state.update(HEIGHTS, flyer, hexes=bodies.height(state, foe) + 1)
        play.say("note", f"{name} swoops to within reach of {play.name(foe)}.")


def _warn_if_occupied(play: Play, name: str, place: Hex) -> None:
    """Warn if somebody is in the way, unless it has fallen or is leaving in the same group move."""
    state, marching = play.state, play.request.args.get("moves", {})
    if not play.narrated or scene.scene(state).grid.overland:
        return

    def stays(other: str) -> bool:
        key = find(other, marching) if marching else None
        leaving = key and scene.scene(state).grid.hex(marching[key]) != state[TOKENS, other].hex
        level = abs(bodies.height(state, other) - bodies.height(state, name)) < 1
        return level and not leaving and play.rules.stands(state, other)

    taken = bodies.taken(state, name, stays)
    for other in dict.fromkeys(taken[each] for each in bodies.filled(state, name, place) if each in taken):
        play.warn(f"{other} is on that hex.")


def ground_for(state: State, name: str, doors: map_state.Doors = "open") -> Ground:
    """The map as that combatant, or its mount, moves over it."""
    mover = roster.mount_of(state, name) or name
    effects, aloft = state[ONGOING, mover], state.all(HEIGHTS).get(mover)
    flying = bool(aloft and aloft.flying) or (
        bool(effects) and "flying" in influences(effects, "rolemaster").flags
    )
    across = bodies.across(state, name) if map_state.obstructed(state) else 1
    return map_state.ground(state, doors=doors, flying=flying, across=across)


def _walk(play: Play, name: str, start: Hex, end: Hex) -> tuple[int, Hex]:
    """A move's cost, and the hex from which it arrives. A wall in the way gives only a warning."""
    straight = scene.scene(play.state).grid.distance(start, end)
    if not straight or straight > FARTHEST or not map_state.obstructed(play.state):
        return straight, start
    costliest = max(terrain.cost for terrain in terrains().values())
    route = ground_for(play.state, name).path(
        start, end, limit=max(FARTHEST, costliest * straight * bodies.across(play.state, name))
    )
    if route is None:
        play.warn(f"{name} finds no way through, and is moved in a straight line.")
        return straight, start
    if route.cost > straight:
        play.say("note", f"Walls and terrain make {route.cost} hexes of {straight}.")
    went_round = len(route.hexes) > straight + 1
    return route.cost, route.hexes[-2] if went_round else start


def march(play: Play, *, moves: dict[Name, Place], spend: bool | None = None) -> None:
    """Move several at once, so that one undo takes them all back."""
    if not moves:
        raise RulesError("Say who moves, and where to.")
    outcomes = []
    for name, to in moves.items():
        play.outcome = ""
        play.also(requests.move(name, to, spend=spend))
        outcomes.append(f"{play.name(name)} {play.outcome}".strip())
    play.title, play.outcome = "A group moves", "; ".join(outcomes)


def face(play: Play, *, name: Name, towards: Name | int | None = None, by: Number = 0) -> None:
    """Turn to a compass point or another combatant, or `by` some sixths of a turn clockwise."""
    state, name, grid = play.state, play.name(name), scene.scene(play.state).grid
    if name not in state.all(TOKENS):
        raise RulesError(f"{name} is not on the map yet. Drag the token to a hex first.")
    if isinstance(towards, str) and not towards.isdigit():
        towards = match(towards, [*state.all(ROSTER), *grid.facings], "facing or combatant")
    if towards is None:
        scene.turn(state, name, (state[TOKENS, name].facing + by) % 6)
    elif isinstance(towards, str) and towards in state.all(ROSTER):
        if towards not in state.all(TOKENS):
            raise RulesError(f"{towards} is not on the map, so there is no way to face.")
        bodies.face(state, name, towards)
    else:
        scene.turn(state, name, grid.facing(towards))
    play.title = f"{name} faces {grid.facings[state[TOKENS, name].facing]}"
