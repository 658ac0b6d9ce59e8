"""Moving by MV, with engagement and facing."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain

from rmwidgets._core import roster
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._maps import bodies, map_state, scene
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.runequest import maneuvers, positions, schedule
from rmwidgets._systems.runequest.attack import Meters
from rmwidgets._systems.runequest.fighter import Fighter, fighter
from rmwidgets._systems.runequest.state import STAGE, TURNS, Stage
from rmwidgets._systems.shared import approaching, tokens
from rmwidgets._systems.shared.tokens import ground_for

BACKWARD = Fraction(2, 3)


def stage_of(state: State, me: Fighter) -> Stage:
    """Whether a move made now is the one before the blows, or the one after."""
    if state[STAGE, ""] != "move":
        return "after"
    return "after" if me.turn.stages and schedule.current(state)[0] in ("after", "") else "move"


def move(
    play: Play,
    *,
    name: Name,
    to: tokens.Place | None = None,
    meters: Meters | None = None,
    backward: bool | None = None,
    spend: bool | None = None,
) -> None:
    """Move by MV. One who leaves its target goes backward if its MV allows, and otherwise turns away."""
    state = play.state
    me = fighter(state, play.name(name))
    name, start, target = me.name, state.all(TOKENS).get(me.name), me.intent.target
    counts = spend is not False and (to is None or start is not None) and not state[ROSTER, name].stance
    stage = stage_of(state, me)
    left, over, gap = (
        schedule.meters_left(state, me, stage),
        not schedule.blows_due(state),
        _hexes_to_target(state, me),
    )
    if counts and not me.ready:
        play.warn(f"{name} cannot move.")
    if counts and start and to is not None:
        _warn_if_engaged(play, me, stage, start.hex, scene.scene(state).grid.hex(to))

    crossed = tokens.go(play, name, to, meters, "")
    meters = round(crossed * positions.hex_meters(state), 1) if meters is None else meters
    retreat = _hexes_to_target(state, me) > gap
    if backward is None:
        backward = retreat and meters <= left * BACKWARD
    if backward and start:
        scene.turn(state, name, start.facing)
    turns_away = counts and retreat and not backward
    if target in state.all(TOKENS) and fighter(state, target).standing and not turns_away:
        bodies.face(state, name, target)
    if meters:
        play.outcome = f"{meters:g} m{', backward' * (backward and counts)}"
    if not counts or not meters:
        return
    cost = float(meters / BACKWARD) if backward else meters
    if cost > left + 1e-9:
        allowed = round(float(left * BACKWARD) if backward else left, 1)
        play.warn(f"{name} can move {allowed:g} m{' more' * bool(me.turn.moved)}{' backward' * backward}.")
    state.update(TURNS, name, moved=round(me.turn.moved + cost, 2))
    if foes := positions.engaging(state, name):
        play.say("effect", f"{name} engages {', '.join(foes)}.")
        if target not in foes:
            bodies.face(state, name, foes[0])
    finish(state, name, stage, melee_over=over)


def _hexes_to_target(state: State, me: Fighter) -> int:
    return bodies.hexes_between(state, me.name, me.intent.target) or 0


def finish(state: State, name: str, stage: Stage, *, melee_over: bool) -> None:
    """Mark a move as made. After the phase's last move, everyone turns to face a foe."""
    stages = state[TURNS, name].stages
    state.update(TURNS, name, stages=stages if stage in stages else (*stages, stage))
    if stage == "after" and melee_over:
        state.put(STAGE, "", "after")
    if stage == "move" and schedule.current(state)[0] != "move":
        _face_foes(state)


def _face_foes(state: State) -> None:
    """The free change of facing, lowest MV first: whoever has no foe in front turns to one beside it."""
    fighters = [fighter(state, name) for name in roster.in_play(state) if name in state.all(TOKENS)]
    turns = []
    for me in sorted(fighters, key=lambda each: (each.body.move, each.sheet.dexterity)):
        foes = positions.foes_beside(state, me.name)
        arcs = [bodies.arc(state, me.name, each) for each in foes]
        if foes and me.ready and "front" not in arcs:
            turns.append((me.name, me.intent.target if me.intent.target in foes else foes[0]))
    for name, foe in turns:
        bodies.face(state, name, foe)


def _route(state: State, name: str, start: Hex, end: Hex) -> Sequence[Hex]:
    route = ground_for(state, name).path(start, end, limit=4 * map_state.FARTHEST)
    return route.hexes if route else ()


def _beside(state: State, name: str, foes: Iterable[str]) -> list[Hex]:
    """The places in which a combatant would be next to any of these foes."""
    grid, wide = scene.scene(state).grid, bodies.across(state, name) > 1
    places = []
    for foe in foes:
        for at in bodies.filled(state, foe):
            around = grid.around(at, 2) if wide else (each for each in grid.neighbours(at) if each in grid)
            near = (each for each in around if not wide or bodies.flat_gap(state, name, foe, each) == 1)
            places += [each for each in near if positions.sees(state, each, at)]
    return places


def _foes_on_the_map(state: State, name: str) -> list[str]:
    members, everyone = (
        state.all(ROSTER),
        dict.fromkeys(chain.from_iterable(positions.occupants(state).values())),
    )
    return [each for each in everyone if members[name].opposes(members[each]) and not members[each].hidden]


def _reachable(state: State, me: Fighter, stage: Stage) -> Mapping[Hex, int]:
    """The cost of each hex that it can get to without being engaged on the way."""
    name, grid, start = me.name, scene.scene(state).grid, state[TOKENS, me.name].hex
    steps = min(map_state.FARTHEST, int(schedule.meters_left(state, me, stage) / positions.hex_meters(state)))
    costs = ground_for(state, name).reach(start, steps)
    foes = _foes_on_the_map(state, name)
    zone = {*_beside(state, name, foes), *(state[TOKENS, each].hex for each in foes)}
    stops = {each for each in zone if each in costs and positions.engaging(state, name, each)}
    if not stops:
        return costs
    seen, frontier = {start}, {start}
    for _ in range(steps):
        ahead = ((place, each) for place in frontier for each in grid.neighbours(place))
        frontier = {
            each
            for place, each in ahead
            if each in costs and each not in seen and positions.sees(state, place, each)
        }
        seen |= frontier
        frontier -= stops
    return {each: cost for each, cost in costs.items() if each in seen}


def _warn_if_engaged(play: Play, me: Fighter, stage: Stage, start: Hex, end: Hex) -> None:
    state, name = play.state, me.name
    if start == end or state[ROSTER, name].hidden:
        return
    if foes := positions.engaging(state, name):
        play.warn(f"{name} is engaged with {', '.join(foes)}, and cannot move.")
        return
    passed = (positions.engaging(state, name, each) for each in _route(state, name, start, end)[1:-1])
    met = next(filter(None, passed), None)
    if met and end not in _reachable(state, me, stage):
        play.warn(f"{name} must stop on meeting {met[0]}.")


def can_open_doors(me: Fighter) -> bool:
    """Anyone but a beast can open doors. A beast is one whose attacks are all natural weapons."""
    return not me.sheet.attacks or any(
        me.body.all_weapons[name].kind != "natural" for name in me.sheet.attacks
    )


def destination(state: State, name: str, stage: Stage) -> Hex | None:
    """Where Enter moves it: towards its target, or away if it has disengaged. None if it cannot move."""
    me, grid = fighter(state, name), scene.scene(state).grid
    target = positions.likely_target(state, name)
    taken = bodies.taken(state, name, lambda other: fighter(state, other).standing).keys()
    if target not in state.all(TOKENS):
        return None
    start, there = state[TOKENS, name].hex, state[TOKENS, target].hex

    def is_free(place: Hex) -> bool:
        return place != start and taken.isdisjoint(bodies.filled(state, name, place))

    costs = {each: cost for each, cost in _reachable(state, me, stage).items() if is_free(each)}
    if me.turn.disengaged:
        clear = [each for each in costs if not positions.foes_beside(state, name, each)]
        return max(clear, key=lambda each: grid.distance(each, there), default=None)
    # If its target is surrounded, any foe will do.
    sides = (
        [each for each in _beside(state, name, foes) if is_free(each)]
        for foes in ([target], _foes_on_the_map(state, name))
    )
    goals = sorted(next(filter(None, sides), []), key=lambda each: grid.distance(start, each))
    if arrivals := [each for each in goals if each in costs]:
        return min(arrivals, key=costs.__getitem__)
    route = next(filter(None, (_route(state, name, start, goal) for goal in goals[:6])), ())
    route = route or approaching.route(state, name, there, opens_doors=can_open_doors(me))
    if not route:
        return None
    if onward := [each for each in route if each in costs]:
        return onward[-1]
    # A friend may be standing in the way, so any hex nearer to the goal will also do.
    nearer = [each for each in costs if grid.distance(each, route[-1]) < grid.distance(start, route[-1])]
    return min(nearer, key=lambda each: grid.distance(each, route[-1]), default=None)


def stride(state: State, name: str, distances: list[float]) -> list[tuple[str, bool]]:
    me = fighter(state, name)
    left, engaged = (
        schedule.meters_left(state, me, stage_of(state, me)),
        bool(positions.engaging(state, name)),
    )
    limit = "engaged" if engaged else f"{left:g} allowed"
    return [(f"{each:g} m, {limit}", not each or (each <= left and not engaged)) for each in distances]


def disengage(play: Play, name: str) -> None:
    """It must win a contest of Maneuver against each foe that engages it."""
    play.title = f"{name} disengages"
    foes = [play.name(each) for each in positions.engaging(play.state, name)]
    free = all(
        maneuvers.contest(play, (name, "maneuver"), (foe, "maneuver"), f"{foe} ") == name for foe in foes
    )
    play.state.update(TURNS, name, disengaged=free)
    play.outcome, play.facts.passed = "breaks away" if free else "is held", [name] * free
