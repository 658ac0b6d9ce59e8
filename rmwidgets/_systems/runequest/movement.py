"""Moving by MV, with engagement and facing."""

from collections.abc import Sequence
from fractions import Fraction

from rmwidgets._core import scene, survey
from rmwidgets._core.checking import Name
from rmwidgets._core.grid import Hex
from rmwidgets._core.scene import FIGURES, TOKENS
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems import tokens
from rmwidgets._systems.runequest import field, rolls, schedule
from rmwidgets._systems.runequest.attack import Meters
from rmwidgets._systems.runequest.fighter import Fighter, fighter
from rmwidgets._systems.runequest.stored import STAGE, TURNS, Stage

BACKWARD = Fraction(2, 3)


def stage_of(state: State, me: Fighter) -> Stage:
    """Whether a move made now is the one before the blows, or the one after."""
    if state[STAGE, ""] != "move":
        return "after"
    return "after" if me.turn.stages and schedule.upcoming(state)[0] in ("after", "") else "move"


def move(
    play: Play,
    *,
    name: Name,
    to: tokens.Place | None = None,
    meters: Meters | None = None,
    backward: bool | None = None,
    spend: bool | None = None,
) -> None:
    """Moving away from a declared target is backing off, if the MV allows it, and otherwise turning away."""
    state = play.state
    me = fighter(state, play.name(name))
    name, start, target = me.name, state.all(TOKENS).get(me.name), me.intent.target
    counts = spend is not False and (to is None or start is not None)
    stage = stage_of(state, me)
    left, over, gap = schedule.allowance(me, stage), not schedule.blows_due(state), _gap(state, me)
    if counts and not me.ready:
        play.warn(f"{name} cannot move.")
    if counts and start and to is not None:
        _object_if_engaged(play, name, start.hex, scene.scene(state).grid.hex(to))

    crossed = tokens.go(play, name, to, meters, "")
    meters = round(crossed * field.hex_meters(state), 1) if meters is None else meters
    retreat = _gap(state, me) > gap
    if backward is None:
        backward = retreat and meters <= left * BACKWARD
    if backward and start:
        scene.turn(state, name, start.facing)
    if (
        target in state.all(TOKENS)
        and fighter(state, target).standing
        and (backward or not retreat or not counts)
    ):
        scene.face(state, name, target)
    if meters:
        play.outcome = f"{meters:g} m{', backward' * (backward and counts)}"
    if not counts or not meters:
        return
    cost = float(meters / BACKWARD) if backward else meters
    if cost > left + 1e-9:
        allowed = round(float(left * BACKWARD) if backward else left, 1)
        play.warn(f"{name} can move {allowed:g} m{' more' * bool(me.turn.moved)}{' backward' * backward}.")
    state.update(TURNS, name, moved=round(me.turn.moved + cost, 2))
    if foes := field.engaging(state, name):
        play.say("effect", f"{name} engages {', '.join(foes)}.")
        if target not in foes:
            scene.face(state, name, foes[0])
    finish(state, name, stage, melee_over=over)


def _gap(state: State, me: Fighter) -> int:
    return scene.hexes_between(state, me.name, me.intent.target) or 0


def finish(state: State, name: str, stage: Stage, *, melee_over: bool) -> None:
    """Mark a move as made. After the last of a phase, everyone turns to meet the foe."""
    stages = state[TURNS, name].stages
    state.update(TURNS, name, stages=stages if stage in stages else (*stages, stage))
    if stage == "after" and melee_over:
        state.put(STAGE, "", "after")
    if stage == "move" and schedule.upcoming(state)[0] != "move":
        _square_up(state)


def _square_up(state: State) -> None:
    """The free change of facing, lowest MV first: whoever has no foe in front turns to one beside it."""
    grid = scene.scene(state).grid
    fighters = [fighter(state, name) for names in field.occupants(state).values() for name in names]
    turns = []
    for me in sorted(fighters, key=lambda each: (each.body.move, each.sheet.dexterity)):
        foes, token = field.foes_beside(state, me.name), state[TOKENS, me.name]
        arcs = [grid.arc(token.hex, token.facing, state[TOKENS, each].hex) for each in foes]
        if foes and me.ready and "front" not in arcs:
            turns.append((me.name, me.intent.target if me.intent.target in foes else foes[0]))
    for name, foe in turns:
        scene.face(state, name, foe)


def _route(state: State, start: Hex, end: Hex) -> Sequence[Hex]:
    route = survey.ground(state).path(start, end, limit=4 * survey.FARTHEST)
    return route.hexes if route else ()


def _object_if_engaged(play: Play, name: str, start: Hex, end: Hex) -> None:
    state = play.state
    if start == end or state[FIGURES, name].hidden:
        return
    if foes := field.engaging(state, name):
        play.warn(f"{name} is engaged with {', '.join(foes)}, and cannot move.")
        return
    met = _first_met(state, name, _route(state, start, end)[1:-1])
    if met and not _way_round(state, name, start, end):
        play.warn(f"{name} must stop on meeting {met}.")


def _first_met(state: State, name: str, hexes: Sequence[Hex]) -> str:
    return next((foes[0] for each in hexes if (foes := field.engaging(state, name, each))), "")


def _way_round(state: State, name: str, start: Hex, end: Hex) -> bool:
    """Whether some way within its move gets there without being engaged before the end."""
    me = fighter(state, name)
    steps = int(schedule.allowance(me, stage_of(state, me)) / field.hex_meters(state))
    ground, grid = survey.ground(state), scene.scene(state).grid
    seen, frontier = {start}, {start}
    for left in range(min(steps, survey.FARTHEST), 0, -1):
        reached = {
            each
            for place in frontier
            for each in grid.neighbours(place)
            if each not in seen and grid.distance(each, end) < left and ground.sees(place, each)
        }
        if end in reached:
            return True
        seen |= reached
        frontier = {each for each in reached if each in grid and not field.engaging(state, name, each)}
    return False


def destination(state: State, name: str, stage: Stage) -> Hex | None:
    """Where Enter takes it: towards its target, or away if it has disengaged. None if it cannot stir."""
    me, grid, ground = fighter(state, name), scene.scene(state).grid, survey.ground(state)
    start, taken, target = state[TOKENS, name].hex, field.occupants(state), field.likely_target(state, name)
    if target not in state.all(TOKENS):
        return None
    there = state[TOKENS, target].hex
    costs = ground.reach(
        start, min(survey.FARTHEST, int(schedule.allowance(me, stage) / field.hex_meters(state)))
    )
    if me.turn.disengaged:
        clear = [each for each in costs if each not in taken and not field.foes_beside(state, name, each)]
        return max(clear, key=lambda each: grid.distance(each, there), default=None)
    free = [each for each in grid.neighbours(there) if each in grid and each not in taken]
    goals = sorted(
        (each for each in free if field.sees(state, each, there)), key=lambda g: grid.distance(start, g)
    )
    best = None
    for place in next(filter(None, (_route(state, start, goal) for goal in (*goals, there))), ())[1:]:
        if place not in costs:
            break
        if place not in taken:
            best = place
        if field.engaging(state, name, place):
            break
    return best


def stride(state: State, name: str, distances: list[float]) -> list[tuple[str, bool]]:
    me = fighter(state, name)
    left, engaged = schedule.allowance(me, stage_of(state, me)), bool(field.engaging(state, name))
    limit = "engaged" if engaged else f"{left:g} allowed"
    return [(f"{each:g} m, {limit}", not each or (each <= left and not engaged)) for each in distances]


def disengage(play: Play, name: str) -> None:
    """It must win a contest of Maneuver against each foe that engages it."""
    play.title = f"{name} disengages"
    foes = [play.name(each) for each in field.engaging(play.state, name)]
    free = all(rolls.contest(play, (name, "maneuver"), (foe, "maneuver"), f"{foe} ") == name for foe in foes)
    play.state.update(TURNS, name, disengaged=free)
    play.outcome, play.facts["passed"] = "breaks away" if free else "is held", [name] * free
