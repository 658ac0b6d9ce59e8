"""RMSS initiative, and the order in which the round's actions come."""

from collections.abc import Iterator
from operator import attrgetter

from rmwidgets._core.caching import cached
from rmwidgets._core.dice import Dice
from rmwidgets._core.forms import Phase, Schedule, Slot
from rmwidgets._core.modifiers import Bonus, adding, total
from rmwidgets._core.objections import Objection
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Weapon
from rmwidgets._core.validation import Count, Name
from rmwidgets._maps.scene import scene
from rmwidgets._systems.rmss import switches
from rmwidgets._systems.rmss.fighter import Due, Fighter, fighters
from rmwidgets._systems.rmss.state import PHASES, begun
from rmwidgets._systems.rolemaster.harm import weapon_in_hand
from rmwidgets._systems.rolemaster.round import roll_initiative, roll_tiebreak, supply_initiative

TWO_D10 = Dice(2, 10)

_DUE = attrgetter("due")


def schedule(state: State) -> Schedule:
    everyone = fighters(state)
    queue = sorted(entry for me in everyone for entry in me.agenda)
    slots = [(entry.phase, Slot((entry.fighter.name,), entry.standing)) for entry in queue]
    if switches.PHASES.on(state):
        phases = tuple(Phase(label, tuple(slot for when, slot in slots if when == label)) for label in PHASES)
    else:
        phases = (Phase("action", tuple(slot for _, slot in slots)),)
    return Schedule(phases, tuple(me.name for me in sorted(everyone, key=lambda me: me.rank)), begun(state))


@cached()
def current(state: State) -> Due | None:
    """The step that is due now, if any."""
    return min(filter(None, map(_DUE, fighters(state))), default=None) if begun(state) else None


def objections(me: Fighter) -> Iterator[Objection]:
    """Object to an attack or a spell by someone who is in no state for it, or is out of turn."""
    if me.hindrance:
        yield Objection("unable", f"{me.name} {me.hindrance}.")
    elif me.member.reserve:
        yield Objection("turn", f"{me.name} is still in reserve.")
    elif me.member.stance:
        yield Objection("turn", f"{me.name} is {me.member.stance}, and out of the order of play.")
    elif not me.turn.held and me.orders.style != "react":
        now = current(me.state)
        if now and now.fighter.name != me.name:
            yield Objection("turn", f"It is {now.fighter.name}'s turn.")


def initiative(play: Play, *, rolled: dict[Name, Count] | None = None) -> None:
    """Roll initiative, the players first and in order of arrival. `rolled` gives dice by name."""
    state = play.state
    play.title = f"Initiative for round {scene(state).round}"
    if any(me.turn.initiative is not None and me.turn.done for me in fighters(state)):
        play.warn("The round is already under way.")
    supply_initiative(play, rolled, TWO_D10)
    standing = [me for me in fighters(state) if me.conscious]
    for me in sorted(standing, key=lambda me: not me.member.player):
        _count_initiative(play, me)
    _break_ties(play, standing)
    first = current(state)
    play.outcome = f"{first.fighter.name} acts first" if first else "nobody can act"


def _count_initiative(play: Play, me: Fighter) -> None:
    roll = roll_initiative(play, me, TWO_D10)
    bonus = _modifiers(play, me)
    score = roll.total + total(bonus)
    me.set_turn(initiative=score, tiebreak=0)
    if play.narrated:
        arithmetic = f"{roll} {' '.join(map(str, bonus))} = {score}" if bonus else str(roll)
        play.say("roll", arithmetic, me.name)
        play.facts.totals[me.name] = score


def join(play: Play, name: str) -> None:
    """Roll initiative for a newcomer to a round that is under way."""
    me = Fighter(play.state, name)
    if begun(play.state) and me.turn.initiative is None and me.conscious:
        due = [each.due for each in fighters(play.state) if each.due and each.turn.initiative is not None]
        me.set_turn(joined=min(due).phase if due else "deliberate")
        _count_initiative(play, me)


def _break_ties(play: Play, standing: list[Fighter]) -> None:
    marks = [(me.turn.initiative, me.sheet.bonus("Qu")) for me in standing]
    for me, mark in zip(standing, marks, strict=True) if switches.TIES.on(play.state) else ():
        if marks.count(mark) > 1:
            roll_tiebreak(play, me)


def _modifiers(play: Play, me: Fighter) -> Bonus:
    sheet = me.sheet
    return adding(
        ("Qu", sheet.bonus("Qu")),
        ("surprised", -4 if me.under("surprised") else 0),
        ("hurt", -4 if 2 * me.health.taken > sheet.hits else 0),
        ("load", -(abs(sheet.encumbrance) // 10)),
        ("moving", -(_declared_movement(me) // 10)),
        *_duel_modifiers(play, me),
    ) + me.boosts("initiative")


def _declared_movement(me: Fighter) -> int:
    deeds = me.orders.deeds
    return sum(deed.activity for deed in deeds if deed.what == "move") if deeds else 0


def _duel_modifiers(play: Play, me: Fighter) -> list[tuple[str, int]]:
    """The initiative modifiers that count between two who have declared melee on each other."""
    foe = Fighter(play.state, me.orders.target)
    if foe.orders.target != me.name or not me.standing(foe.name):
        return []
    mine, theirs = _melee_weapon(play, me), _melee_weapon(play, foe)
    if not (mine and theirs):
        return []
    modifiers = []
    if me.sheet.bonus("St") > foe.sheet.bonus("St"):
        modifiers.append(("stronger", 1))
    if mine.kind == "one-handed" and not (me.sheet.shield or me.orders.second_weapon):
        modifiers.append(("hand free", 1))
    if mine.kind == "pole arm":
        already_closed = me.turn.foe == foe.name or foe.turn.foe == me.name
        modifiers.append(("pole arm", -1 if already_closed else 5))
    if mine.length > theirs.length:
        charging = _declared_movement(me) or _declared_movement(foe)
        modifiers.append(("longer weapon", 3 if charging else 1))
    return modifiers


def _melee_weapon(play: Play, me: Fighter) -> Weapon | None:
    held = weapon_in_hand(me)
    if not held or me.orders.action != "attack":
        return None
    weapon = me.weapon(play.tables, held)
    return weapon if weapon.kind in ("one-handed", "two-handed", "pole arm", "natural") else None
