"""Initiative, and the order in which the round's actions come."""

from collections import Counter
from typing import NamedTuple

from rmwidgets._core.checking import Count, Name
from rmwidgets._core.dice import D100, Dice
from rmwidgets._core.forms import Phase, Schedule, Slot
from rmwidgets._core.modifiers import Bonus, adding, total
from rmwidgets._core.names import match
from rmwidgets._core.scene import FIGURES, scene
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import switches, turn
from rmwidgets._systems.rmss.fighter import Fighter, fighters
from rmwidgets._systems.rmss.turn import PHASES, TURNS, Step
from rmwidgets._systems.rolemaster.harm import weapon_in_hand
from rmwidgets._systems.rolemaster.reading import library, wielded
from rmwidgets._tables.results import Weapon

TWO_D10 = Dice(2, 10)


class Entry(NamedTuple):
    """A step in its place in the round."""

    phase: turn.Phase
    fighter: Fighter
    step: Step

    @property
    def slot(self) -> Slot:
        me, name = self.fighter, self.fighter.name
        if self.step.key in me.turn.done:
            return Slot((name,), "done")
        unable = me.hindrance if self.step.what in ("attack", "cast", "prepare") else not me.conscious
        if unable or not me.allowance:
            return Slot((name,), "lost")
        return Slot((name,), "held" if me.turn.held else "due")


def begun(state: State) -> bool:
    return any(each.initiative is not None for each in state.all(TURNS).values())


def ranking(state: State) -> list[Fighter]:
    """Highest initiative first. Whoever has none comes last, in order of arrival."""
    by_quickness = switches.TIES.on(state)

    def rank(me: Fighter) -> tuple[bool, int, int, int]:
        rolled = me.turn.initiative
        if rolled is None:
            return (True, 0, 0, 0)
        if by_quickness:
            return (False, -rolled, -me.sheet.bonus("Qu"), -me.turn.tiebreak)
        return (False, -rolled, 0 if state[FIGURES, me.name].player else 1, 0)

    return sorted(fighters(state), key=rank)


def entries(state: State, ranked: list[Fighter] | None = None) -> list[Entry]:
    """Every step of the round, in order. A newcomer waits for the end of the phase that it joined in."""
    queue = []
    for me in ranked or ranking(state):
        joined = me.turn.joined
        own = [
            Entry(max(s.phase, joined, key=PHASES.index) if joined else s.phase, me, s) for s in me.steps()
        ]
        queue += sorted(own, key=lambda entry: PHASES.index(entry.phase)) if len(own) > 1 else own
    # Sorting is stable, so initiative decides wherever these keys do not.
    if switches.PHASES.on(state):
        return sorted(queue, key=lambda e: (PHASES.index(e.phase), e.phase == e.fighter.turn.joined))
    return sorted(queue, key=lambda entry: entry.fighter.turn.joined is not None)


def _order_of_play(state: State) -> tuple[Schedule, tuple[turn.Phase, str, Step] | None]:
    """The schedule, and the step that is due. Every command asks for these several times."""
    ranked = ranking(state)
    queue = [(entry, entry.slot) for entry in entries(state, ranked)]
    if switches.PHASES.on(state):
        phases = tuple(Phase(label, tuple(slot for e, slot in queue if e.phase == label)) for label in PHASES)
    else:
        phases = (Phase("action", tuple(slot for _, slot in queue)),)
    due = next(((e.phase, e.fighter.name, e.step) for e, slot in queue if slot.standing == "due"), None)
    return Schedule(phases, tuple(me.name for me in ranked), begun(state)), due


def schedule(state: State) -> Schedule:
    return state.derived(_order_of_play)[0]


def current(state: State) -> Entry | None:
    """Whose turn it is."""
    if not begun(state) or (due := state.derived(_order_of_play)[1]) is None:
        return None
    phase, name, step = due
    return Entry(phase, Fighter(state, name), step)


def object_if_unable(play: Play, me: Fighter) -> None:
    """Warn of an attack or a spell by someone in no state for it, or out of turn."""
    if me.hindrance:
        play.warn(f"{me.name} {me.hindrance}.")
    elif play.state[FIGURES, me.name].reserve:
        play.warn(f"{me.name} is still in reserve.")
    elif not me.turn.held and me.orders.style != "react":
        now = current(play.state)
        if now and now.fighter.name != me.name:
            play.warn(f"It is {now.fighter.name}'s turn.")


def initiative(play: Play, *, rolled: dict[Name, Count] | None = None) -> None:
    """Players roll first, in their seats' order. `rolled` gives dice by name."""
    state = play.state
    play.title = f"Initiative for round {scene(state).round}"
    if any(me.turn.initiative is not None and me.turn.done for me in fighters(state)):
        play.warn("The round is already under way.")
    typed = {
        match(name, state.all(FIGURES), "combatant"): TWO_D10.read(n) for name, n in (rolled or {}).items()
    }
    play.answers |= {f"initiative {name}": [n] for name, n in typed.items()}
    standing = [me for me in fighters(state) if me.conscious]
    for me in sorted(standing, key=lambda me: not state[FIGURES, me.name].player):
        roll_initiative(play, me)
    _break_ties(play, standing)
    first = current(state)
    play.outcome = f"{first.fighter.name} acts first" if first else "nobody can act"


def roll_initiative(play: Play, me: Fighter) -> None:
    roll = play.roll(f"initiative {me.name}", TWO_D10, f"Initiative for {me.name}", me.name, quiet=True)
    bonus = _modifiers(play, me)
    me.mark(initiative=roll.total + total(bonus), tiebreak=0)
    arithmetic = f"{roll} {' '.join(map(str, bonus))} = {me.turn.initiative}" if bonus else str(roll)
    play.say("roll", arithmetic, me.name)
    play.facts.setdefault("totals", {})[me.name] = me.turn.initiative


def join(play: Play, name: str) -> None:
    me = Fighter(play.state, name)
    if begun(play.state) and me.turn.initiative is None and me.conscious:
        others = [e for e in entries(play.state) if e.fighter.turn.initiative is not None]
        me.mark(joined=next((e.phase for e in others if e.slot.standing == "due"), "deliberate"))
        roll_initiative(play, me)


def _break_ties(play: Play, standing: list[Fighter]) -> None:
    counts = Counter((me.turn.initiative, me.sheet.bonus("Qu")) for me in standing)
    for me in standing:
        if switches.TIES.on(play.state) and counts[me.turn.initiative, me.sheet.bonus("Qu")] > 1:
            me.mark(tiebreak=play.roll(f"tie {me.name}", D100, f"Tie-break for {me.name}", quiet=True).total)


def _modifiers(play: Play, me: Fighter) -> Bonus:
    sheet = me.sheet
    return adding(
        ("Qu", sheet.bonus("Qu")),
        ("surprised", -4 if me.under("surprised") else 0),
        ("hurt", -4 if 2 * me.health.taken > sheet.hits else 0),
        ("load", -(abs(sheet.encumbrance) // 10)),
        ("moving", -(_moving(me) // 10)),
        *_duel(play, me),
    )


def _moving(me: Fighter) -> int:
    return sum(deed.activity for deed in me.orders.deeds if deed.what == "move")


def _duel(play: Play, me: Fighter) -> list[tuple[str, int]]:
    """The edges that count between two who have declared melee on each other."""
    foe = Fighter(play.state, me.orders.target)
    if not me.standing(foe.name) or foe.orders.target != me.name:
        return []
    mine, theirs = _melee_weapon(play, me), _melee_weapon(play, foe)
    if not (mine and theirs):
        return []
    edges = []
    if me.sheet.bonus("St") > foe.sheet.bonus("St"):
        edges.append(("stronger", 1))
    if mine.kind == "one-handed" and not (me.sheet.shield or me.orders.second_weapon):
        edges.append(("hand free", 1))
    if mine.kind == "pole arm":
        already_closed = me.turn.foe == foe.name or foe.turn.foe == me.name
        edges.append(("pole arm", -1 if already_closed else 5))
    if mine.length > theirs.length:
        charging = _moving(me) or _moving(foe)
        edges.append(("longer weapon", 3 if charging else 1))
    return edges


def _melee_weapon(play: Play, me: Fighter) -> Weapon | None:
    held = weapon_in_hand(me)
    if not held or me.orders.action != "attack":
        return None
    weapon = wielded(library(play), me.sheet, held)
    return weapon if weapon.kind in ("one-handed", "two-handed", "pole arm", "natural") else None
