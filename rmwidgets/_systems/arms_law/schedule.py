"""Arms Law initiative and phases, and the order in which the round's actions come."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta

from rmwidgets._core import forms
from rmwidgets._core.caching import cached
from rmwidgets._core.dice import Dice
from rmwidgets._core.errors import RulesError
from rmwidgets._core.forms import Schedule, Slot
from rmwidgets._core.modifiers import adding, spelled_out
from rmwidgets._core.objections import Objection
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name
from rmwidgets._maps.scene import scene
from rmwidgets._systems.arms_law import planning, switches
from rmwidgets._systems.arms_law.fighter import Fighter, fighters
from rmwidgets._systems.arms_law.state import PHASES, PLACE, ROUND, SIMULTANEOUS, Phase, Step, begun
from rmwidgets._systems.rolemaster.round import roll_initiative, roll_tiebreak, supply_initiative

MOVE_AND_ATTACK = 50
"""The most movement that leaves room for an attack."""


class Due(NamedTuple):
    name: str
    step: Step


def _slot(me: Fighter, step: Step) -> Slot:
    turn, names = me.turn, (me.name,)
    if step.key in turn.done:
        return Slot(names, "done")
    if step.what in ("attack", "cast", "prepare"):
        too_far = turn.moved > MOVE_AND_ATTACK and not me.hasted
        unable = me.acting_in(step.phase).hindrance or too_far or step.activity > me.left
    else:
        unable = not me.conscious or (step.what != "orient" and not me.left)
    return Slot(names, "lost" if unable else "due" if turn.held is None or step.what == "orient" else "held")


def _rank(me: Fighter) -> tuple[int, int]:
    return -me.at_start_of("melee").points, -me.sheet.quickness


def _group_simultaneous(slots: list[Slot]) -> tuple[Slot, ...]:
    """Merge the slots of a simultaneous phase into one for each status, such as done or due."""
    groups: dict[str, Slot] = {}
    for slot in slots:
        earlier = groups[slot.standing].names if slot.standing in groups else ()
        groups[slot.standing] = Slot(earlier + slot.names, slot.standing)
    return tuple(groups.values())


@cached()
def _order_of_play(state: State) -> tuple[Schedule, Due | None]:
    """The schedule, and the step that is due. Every command asks for these several times."""
    ranked = fighters(state)
    if not begun(state):
        empty = tuple(forms.Phase(label, ()) for label in PHASES)
        return Schedule(empty, tuple(me.name for me in ranked), False), None
    ranked.sort(key=lambda me: (*_rank(me), -me.turn.tiebreak))
    queue = [(me, step) for me in ranked for step in me.steps()]
    queue.sort(
        key=lambda each: (PLACE[each[1].phase], each[1].second, -each[0].points if each[1].second else 0)
    )
    slots: dict[Phase, list[Slot]] = {phase: [] for phase in PHASES}
    due = None
    for me, step in queue:
        slots[step.phase].append(slot := _slot(me, step))
        if due is None and slot.standing == "due":
            due = Due(me.name, step)
    phases = (
        forms.Phase(label, _group_simultaneous(own) if label in SIMULTANEOUS else tuple(own))
        for label, own in slots.items()
    )
    return Schedule(tuple(phases), tuple(me.name for me in ranked)), due


def schedule(state: State) -> Schedule:
    return _order_of_play(state)[0]


def current(state: State) -> Due | None:
    return _order_of_play(state)[1] if begun(state) else None


def phase_now(state: State) -> Phase:
    due = current(state)
    return due.step.phase if due else state[ROUND, ""].reached or "spell"


def objections(me: Fighter, phase: Phase, step: Step | None) -> Iterator[Objection]:
    """Object to an action outside its phase, or a blow out of turn. A held action may come at any time."""
    if me.member.reserve:
        yield Objection("turn", f"{me.name} is still in reserve.")
    elif me.member.stance and phase != "move":
        yield Objection("turn", f"{me.name} is {me.member.stance}, and out of the order of play.")
    reached, due = me.state[ROUND, ""].reached, current(me.state)
    if reached is None or me.turn.held is not None:
        return
    if due and PLACE[due.step.phase] < PLACE[phase]:
        yield Objection("turn", f"{due.name} has yet to act in the {due.step.phase} phase.")
    elif due and phase == due.step.phase == "melee" and due.name != me.name:
        yield Objection("turn", f"It is {due.name}'s turn.")
    elif PLACE[phase] < PLACE[reached] and not (step and step.phase == phase):
        yield Objection("turn", f"The {phase} phase is over.")


def initiative(
    play: Play,
    *,
    rolled: dict[Name, Count] | None = None,
    dice: Annotated[int, Meta(ge=1, le=20)] | None = None,
) -> None:
    """Begin the round. With initiative dice on, `dice` d10 count from now on; `rolled` gives them by name."""
    state = play.state
    play.title = f"Initiative for round {scene(state).round}"
    if (rolled or dice) and not switches.INITIATIVE_DICE.on(state):
        raise RulesError("Initiative is not rolled unless the switch 'initiative dice' is on.")
    if begun(state):
        play.warn("The round is already under way.")
    before = state[ROUND, ""]
    state.update(ROUND, "", reached=before.reached or "spell", dice=dice or before.dice)
    supply_initiative(play, rolled, _dice(state))
    for me in sorted(fighters(state), key=lambda me: not me.member.player):
        if not me.health.dead or me.turn.before:
            _count_points(play, me)
    _break_ties(play)
    due = current(state)
    play.outcome = f"{due.name} acts first, in the {due.step.phase} phase" if due else "nobody can act"


def _break_ties(play: Play) -> None:
    """Roll off ties between sides, or fixed points would favor one side every round. Friends do not roll."""
    standing = [(me, _rank(me), me.member.side) for me in fighters(play.state) if me.conscious]
    sides: dict[tuple[int, int], set[str]] = {}
    for _, rank, side in standing:
        sides.setdefault(rank, set()).add(side)
    for me, rank, _ in standing:
        if len(sides[rank]) > 1:
            roll_tiebreak(play, me)


def join(play: Play, name: str) -> None:
    me = Fighter(play.state, name)
    if begun(play.state) and me.conscious:
        _count_points(play, me)


def _dice(state: State) -> Dice:
    return Dice(state[ROUND, ""].dice, 10)


def _count_points(play: Play, me: Fighter) -> None:
    points = planning.plan(me, play.tables)
    if not me.conscious:
        return
    if switches.INITIATIVE_DICE.on(play.state):
        me.set_turn(luck=roll_initiative(play, me, _dice(play.state)).total)
    if not play.narrated:
        return
    if any(step.phase == "melee" for step in me.turn.steps) or me.turn.luck:
        modifiers = (*points, *me.initiative_penalties(), *adding(("dice", me.turn.luck)))
        play.say("roll", spelled_out(modifiers), me.name)
    play.facts.totals[me.name] = me.points
