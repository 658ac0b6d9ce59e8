"""What foes can do about a move: contest a flight from melee, or intercept with a held attack."""

from rmwidgets._core.modifiers import Bonus, Modifier
from rmwidgets._core.steps import Play
from rmwidgets._maps import bodies, map_state
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.rmss import schedule, switches, weapons
from rmwidgets._systems.rmss.fighter import Fighter, fighters
from rmwidgets._systems.rmss.state import Phase, begun
from rmwidgets._systems.rolemaster import maneuvers
from rmwidgets._systems.rolemaster.movement import Route

_INTERCEPTION_FEET = 10


def moving_phase(me: Fighter) -> Phase:
    """The phase of the declared move, or else the current one. After the last action it is deliberate."""
    if step := me.next_step("move"):
        return step.phase
    if now := schedule.current(me.state):
        return now.phase
    return "deliberate" if begun(me.state) else "normal"


def roll_conflict(play: Play, one: Fighter, two: Fighter, difficulty: str, other_difficulty: str) -> str:
    """The conflict rolls. Returns who has the higher result, or a blank for a draw."""

    def result(me: Fighter, difficulty: str) -> int:
        bonus = (Modifier("armor and load", me.mmp),)
        return maneuvers.roll_moving(play, "conflict", me, bonus, difficulty, 0, harmless=True)

    first, second = result(one, difficulty), result(two, other_difficulty)
    winner = "" if first == second else one.name if first > second else two.name
    play.facts.passed = [winner] * bool(winner)
    return winner


def contest_flight(
    play: Play, me: Fighter, foe: Fighter, difficulty: str = "medium", foes_difficulty: str = "medium"
) -> str:
    """Roll for a flight from melee. Unless the one who flees wins, the foe may strike before it moves."""
    winner = roll_conflict(play, me, foe, difficulty, foes_difficulty)
    foe.set_turn(barred=(*foe.turn.barred, me.name))
    if winner == me.name:
        play.say("note", f"{me.name} gets away before {foe.name} can strike.")
    else:
        foe.set_turn(caught=me.name, drawn=not winner)
        how = "first" if winner else "now at half OB, or after the move at full OB"
        play.say("note", f"{foe.name} may strike {how}. To go on, move {me.name} again.")
    return winner


def _can_intercept(play: Play, foe: Fighter, me: Fighter) -> bool:
    """Whether a foe has a melee attack in hand, and has not tried to stop this mover yet."""
    turn = foe.turn
    if turn.swung or me.name in turn.barred or foe.member.side == me.member.side or me.member.hidden:
        return False
    if foe.hindrance or not (foe.aware and foe.sheet.attacks and foe.next_step("attack")):
        return False
    tables = play.tables
    in_hand = weapons.swing(foe, tables, weapons.choose_weapon(foe, tables, me.name), me.name)
    return foe.name in play.state.all(TOKENS) and in_hand.kind == "melee"


def stop_flight(play: Play, me: Fighter, route: Route, phase: Phase | None = None) -> Fighter | None:
    """Contest the move against each adjacent foe about to melee the mover. Returns a foe who stops it."""
    state = play.state
    release(me)
    if me.turn.disengaged or not begun(state):
        return None
    for foe in fighters(state):
        near = foe.member.side != me.member.side and bodies.hexes_between(state, me.name, foe.name) in (0, 1)
        if not near or foe.turn.held or foe.likely_target() != me.name or not _can_intercept(play, foe, me):
            continue
        place, step = state[TOKENS, foe.name].hex, foe.next_step("attack")
        leaves = bodies.flat_gap(state, me.name, foe.name, route.hexes[-1]) > 1
        any_phase = foe.orders.style == "react" or not switches.PHASES.on(state)
        at_once = any_phase or (step is not None and step.phase == (phase or moving_phase(me)))
        if leaves and at_once and map_state.ground(state).sees(place, route.hexes[0]):
            play.name(foe.name)
            if contest_flight(play, me, foe) != me.name:
                return foe
    return None


def find_interceptor(play: Play, me: Fighter, route: Route) -> tuple[Fighter | None, Route]:
    """The first foe with a held attack whom the route passes, and the route up to the nearest hex to it."""
    state, waiting = play.state, None
    for foe in fighters(state):
        if not (foe.turn.held and _can_intercept(play, foe, me)):
            continue
        place, ground = state[TOKENS, foe.name].hex, map_state.ground(state)
        feet = {each: foe.feet_from(each) or 0 for each in route.stops()}
        near = [each for each in feet if feet[each] <= _INTERCEPTION_FEET and ground.sees(place, each)]
        if near:
            waiting, route = foe, route.up_to(min(near, key=feet.__getitem__))
    return waiting, route


def intercept(play: Play, foe: Fighter, me: Fighter, *, stopped: bool) -> str:
    """Let a waiting foe strike the mover. Returns the words to add to the move's outcome."""
    foe.set_turn(barred=(*foe.turn.barred, me.name), caught=me.name, drawn=False)
    then = f" To go on, move {me.name} again." if stopped else ""
    play.say("note", f"{play.name(foe.name)} has been waiting, and may intercept.{then}")
    return f", stopped by {foe.name}" if stopped else ""


def release(me: Fighter) -> None:
    """When the mover goes on, a foe who stopped it and has not struck loses the chance to strike first."""
    for foe in fighters(me.state):
        if foe.turn.cuts_in == me.name:
            foe.set_turn(caught="", drawn=False)


def cancel_draw(me: Fighter) -> None:
    """A mover who cancels its flight after a drawn conflict faces the foe's whole OB."""
    for foe in fighters(me.state):
        if foe.turn.cuts_in == me.name:
            foe.set_turn(drawn=False)


def drawn_conflict_modifier(me: Fighter) -> Bonus:
    """After a drawn conflict, a blow struck before the foe moves is at half OB."""
    return (Modifier("drawn conflict", 50, "scale"),) if me.turn.drawn and me.turn.cuts_in else ()
