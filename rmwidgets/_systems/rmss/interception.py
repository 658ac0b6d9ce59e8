"""What foes can do about a move: contest a flight from melee, or intercept with a held attack."""

from rmwidgets._core.modifiers import Bonus, Modifier
from rmwidgets._core.steps import Play
from rmwidgets._maps import map_state, scene
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.rmss import schedule, switches, weapons
from rmwidgets._systems.rmss.fighter import Fighter, fighters
from rmwidgets._systems.rmss.state import Phase, begun
from rmwidgets._systems.rolemaster import maneuvers
from rmwidgets._systems.rolemaster.movement import Way

_INTERCEPTION_FEET = 10


def moving_phase(me: Fighter) -> Phase:
    """That of the declared move, or the one under way. After the last action, moves count as deliberate."""
    if step := me.next_step("move"):
        return step.phase
    if now := schedule.current(me.state):
        return now.phase
    return "deliberate" if begun(me.state) else "normal"


def first_of(play: Play, one: Fighter, two: Fighter, difficulty: str, other_difficulty: str) -> str:
    """The conflict rolls. Returns who has the higher result, or a blank for a draw."""

    def result(me: Fighter, difficulty: str) -> int:
        bonus = (Modifier("armor and load", me.mmp),)
        return maneuvers.moving(play, "conflict", me, bonus, difficulty, 0, harmless=True)

    first, second = result(one, difficulty), result(two, other_difficulty)
    winner = "" if first == second else one.name if first > second else two.name
    play.facts.passed = [winner] * bool(winner)
    return winner


def contest(
    play: Play, me: Fighter, foe: Fighter, difficulty: str = "medium", foes_difficulty: str = "medium"
) -> str:
    """A flight from melee. Unless the one who flees wins, the foe may strike before it moves."""
    winner = first_of(play, me, foe, difficulty, foes_difficulty)
    foe.mark(barred=(*foe.turn.barred, me.name))
    if winner == me.name:
        play.say("note", f"{me.name} gets away before {foe.name} can strike.")
    else:
        foe.mark(caught=me.name, drawn=not winner)
        how = "first" if winner else "now at half OB, or after the move at full OB"
        play.say("note", f"{foe.name} may strike {how}. To go on, move {me.name} again.")
    return winner


def _ready(play: Play, foe: Fighter, me: Fighter) -> bool:
    """Whether a foe has a melee attack in hand, and has not tried to stop this mover yet."""
    turn = foe.turn
    if turn.swung or me.name in turn.barred or foe.member.side == me.member.side or me.member.hidden:
        return False
    if foe.hindrance or not (foe.aware and foe.sheet.attacks and foe.next_step("attack")):
        return False
    tables = play.tables
    in_hand = weapons.swing(foe, tables, weapons.choose_weapon(foe, tables, me.name), me.name)
    return foe.name in play.state.all(TOKENS) and in_hand.kind == "melee"


def holding_back(play: Play, me: Fighter, way: Way, phase: Phase | None = None) -> Fighter | None:
    """Roll against each adjacent foe who means to melee with it in this phase. Returns one who stops it."""
    state = play.state
    get_clear(me)
    if me.turn.disengaged or not begun(state):
        return None
    grid = scene.scene(state).grid
    for foe in fighters(state):
        near = (foe.name in state.all(TOKENS)) and grid.distance(
            state[TOKENS, foe.name].hex, way.hexes[0]
        ) <= 1
        if not near or foe.turn.held or foe.likely_target() != me.name or not _ready(play, foe, me):
            continue
        place, step = state[TOKENS, foe.name].hex, foe.next_step("attack")
        leaves = grid.distance(place, way.hexes[-1]) > 1
        any_phase = foe.orders.style == "react" or not switches.PHASES.on(state)
        at_once = any_phase or (step is not None and step.phase == (phase or moving_phase(me)))
        if leaves and at_once and map_state.ground(state).sees(place, way.hexes[0]):
            play.name(foe.name)
            if contest(play, me, foe) != me.name:
                return foe
    return None


def ambush(play: Play, me: Fighter, way: Way) -> tuple[Fighter | None, Way]:
    """The first foe with a held attack whom the way passes, and the way as far as its nearest hex to them."""
    state, waiting = play.state, None
    for foe in fighters(state):
        if not (foe.turn.held and _ready(play, foe, me)):
            continue
        place, ground = state[TOKENS, foe.name].hex, map_state.ground(state)
        feet = {each: foe.feet_from(each) or 0 for each in way.stops()}
        near = [each for each in feet if feet[each] <= _INTERCEPTION_FEET and ground.sees(place, each)]
        if near:
            waiting, way = foe, way.up_to(min(near, key=feet.__getitem__))
    return waiting, way


def intercept(play: Play, foe: Fighter, me: Fighter, *, stopped: bool) -> str:
    """Returns what that adds to the move's outcome."""
    foe.mark(barred=(*foe.turn.barred, me.name), caught=me.name, drawn=False)
    then = f" To go on, move {me.name} again." if stopped else ""
    play.say("note", f"{play.name(foe.name)} has been waiting, and may intercept.{then}")
    return f", stopped by {foe.name}" if stopped else ""


def get_clear(me: Fighter) -> None:
    """Whoever stopped it, and has not struck by the time that it moves on, has chosen to wait."""
    for foe in fighters(me.state):
        if foe.turn.cuts_in == me.name:
            foe.mark(caught="", drawn=False)


def stay(me: Fighter) -> None:
    """One who cancels its flight after a draw faces the whole OB."""
    for foe in fighters(me.state):
        if foe.turn.cuts_in == me.name:
            foe.mark(drawn=False)


def hurried_blow(me: Fighter) -> Bonus:
    """What a drawn conflict does to the blow that is struck before the foe moves."""
    return (Modifier("drawn conflict", 50, "scale"),) if me.turn.drawn and me.turn.cuts_in else ()
