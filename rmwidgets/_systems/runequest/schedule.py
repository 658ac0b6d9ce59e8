"""The order of a round: moves by MV, disengaging, blows by strike rank, and the move after melee.

Only those who have something to do get a slot, so a phase with nothing in it costs no key.
"""

from itertools import groupby
from typing import NamedTuple

from rmwidgets._core import roster
from rmwidgets._core.caching import cached
from rmwidgets._core.forms import Phase, Schedule, Slot, SlotStatus
from rmwidgets._core.modifiers import total
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._maps import bodies
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.runequest import positions
from rmwidgets._systems.runequest.fighter import Fighter, as_attacker, fighter
from rmwidgets._systems.runequest.state import STAGE, TURNS, BeforeBlow

PHASES = ("move", "disengage", "melee", "after")
_MOVE, _DISENGAGE, _MELEE, _AFTER = range(4)


class Due(NamedTuple):
    """One turn in the round. Those whose `phase` and `order` are equal act at the same moment."""

    phase: int
    order: tuple[int, int]
    standing: SlotStatus
    name: str


def preparation(me: Fighter) -> str:
    """The action that it needs before it can fight properly: "stand", "pick up" or none."""
    if me.under("prone") and not me.lame:
        return "stand"
    dropped = any(me.why_unusable(each) == "is dropped" for each in me.body.weapons.values())
    return "pick up" if dropped and all(each.kind == "natural" for each in me.usable) else ""


def rank(me: Fighter, aim: positions.Aim) -> int:
    """The strike rank of its first blow."""
    if preparation(me):
        return me.body.dex_rank
    usual = me.body.dex_rank + me.body.spell(me.spell).points if me.spell else me.body.strike_rank(aim.weapon)
    return max(0, usual - total(me.influences.to("initiative")))


def _blow_order(me: Fighter, first: int, blow: int) -> tuple[int, int]:
    return first + blow * me.charts.customs["ranks between blows"], -me.sheet.dexterity


def _blows(state: State, me: Fighter, aim: positions.Aim) -> list[Due]:
    turn, first = me.turn, rank(me, aim)
    entries = [Due(_MELEE, _blow_order(me, first, 0), "done", me.name)] * bool(turn.blows or turn.passed)
    if not me.blows_left:
        return entries
    standing: SlotStatus = "held" if turn.held else "due"
    able = preparation(me) or (aim.in_reach and (aim.weapon or me.spell))
    if not me.ready or me.under("no attack"):
        standing = "lost"
    elif not able or state[STAGE, ""] == "after" or "after" in turn.stages:
        return entries
    return [*entries, Due(_MELEE, _blow_order(me, first, turn.blows), standing, me.name)]


def meters_left(state: State, me: Fighter, stage: str) -> float:
    """How far it may still move. After melee, one who has not attacked gets its MV a second time."""
    steed = fighter(state, mount) if (mount := roster.mount_of(state, me.name)) else me
    return max(0, steed.move * (1 + (stage != "move" and not me.turn.blows)) - me.turn.moved)


def _moves(state: State, me: Fighter, aim: positions.Aim) -> list[Due]:
    turn, stage = me.turn, state[STAGE, ""]
    order = (-me.body.move, -me.sheet.dexterity)
    phases = {"move": _MOVE, "after": _AFTER}
    entries = [Due(phases[each], order, "done", me.name) for each in turn.stages]
    if turn.disengaged is not None:
        entries.append(Due(_DISENGAGE, (me.body.move, me.sheet.dexterity), "done", me.name))
    if not me.ready:
        return entries
    closing = aim.target and not aim.in_reach and me.blows_left and (aim.weapon or me.spell)
    leaving = me.intent.style == "disengage"
    if not (closing or leaving) or turn.held or preparation(me):
        return entries
    if positions.engaging(state, me.name):
        if leaving and turn.disengaged is None and stage == "move":
            entries.append(Due(_DISENGAGE, (me.body.move, me.sheet.dexterity), "due", me.name))
        return entries
    step, stayed = positions.hex_meters(state), turn.stages and not turn.moved
    if closing and stage == "move" and not turn.stages and meters_left(state, me, "move") >= step:
        entries.append(Due(_MOVE, order, "due", me.name))
    elif (
        (turn.disengaged or (closing and not stayed))
        and "after" not in turn.stages
        and meters_left(state, me, "after") >= step
    ):
        entries.append(Due(_AFTER, order, "due", me.name))
    return entries


@cached()
def _entries(state: State) -> list[Due]:
    entries, tokens = [], state.all(TOKENS)
    for name in roster.in_play(state):
        me = as_attacker(state, name)
        # Finding a target is slow, so it is skipped for one who is down or has no blow left.
        busy = me.standing and me.blows_left
        aim = positions.aim(state, name) if busy else positions.Aim(weapon=next(iter(me.usable), None))
        entries += _blows(state, me, aim)
        if name in tokens:
            entries += _moves(state, fighter(state, name), aim)
    return sorted(entries, key=lambda each: each[:3])


def current(state: State) -> tuple[str, str]:
    """The phase, and whose turn it is. Both are blank once the round is played out."""
    due = next((each for each in _entries(state) if each.standing == "due"), None)
    return (PHASES[due.phase], due.name) if due else ("", "")


def blows_due(state: State) -> bool:
    return any(each.phase == _MELEE and each.standing == "due" for each in _entries(state))


def first_rank(state: State, name: str) -> int:
    return rank(fighter(state, name), positions.aim(state, name))


def schedule(state: State) -> Schedule:
    slots: list[list[Slot]] = [[] for _ in PHASES]
    for (phase, _, standing), together in groupby(_entries(state), key=lambda each: each[:3]):
        slots[phase].append(Slot(tuple(each.name for each in together), standing))
    ranking = sorted(
        roster.in_play(state),
        key=lambda name: (first_rank(state, name), -fighter(state, name).sheet.dexterity),
    )
    phases = tuple(Phase(label, tuple(each)) for label, each in zip(PHASES, slots, strict=True))
    return Schedule(phases, tuple(ranking))


def spend_blow(state: State, name: str, target: str = "", first: int = 0) -> None:
    """Use up an action. If the `target` attacks at the same moment, keep how it was before this blow."""
    me = fighter(state, name)
    if target and target != name and not state[ROSTER, target].reserve:
        foe = fighter(state, target)
        if foe.sheet.dexterity == me.sheet.dexterity and not foe.turn.poised:
            due = Due(_MELEE, _blow_order(me, first, me.turn.blows), "due", target)
            if due in _blows(state, foe, positions.aim(state, target)):
                state.update(TURNS, target, poised=BeforeBlow(foe.wounds, foe.effects))
        bodies.face(state, name, target)
    state.update(TURNS, name, blows=me.turn.blows + 1, poised=None, held=False)
    if state[ROSTER, name].hidden and target not in ("", name):
        roster.reveal(state, name)
    if state[STAGE, ""] == "move":
        state.put(STAGE, "", "melee")
