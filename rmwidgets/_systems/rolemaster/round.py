"""The parts of the round that both systems share: initiative dice, passing, and the upkeep at its end."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from rmwidgets._core import requests
from rmwidgets._core.cards import plural
from rmwidgets._core.dice import D100, Dice, Roll
from rmwidgets._core.names import match
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play
from rmwidgets._maps.scene import SCENE, scene
from rmwidgets._systems.rolemaster import harm
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.health import FATAL, Timer, TimerKind, count_down
from rmwidgets._systems.shared import fight_end
from rmwidgets._systems.shared.effects import passing
from rmwidgets._systems.shared.exploring import hooks
from rmwidgets._systems.shared.gear import supplies


def supply_initiative(play: Play, rolled: Mapping[str, int] | None, dice: Dice) -> None:
    """Use the initiative dice that were given by name, in place of rolling them."""
    for name, thrown in (rolled or {}).items():
        play.supply(f"initiative {match(name, play.state.all(ROSTER), 'combatant')}", dice.read(thrown))


def roll_initiative(play: Play, me: BaseFighter, dice: Dice) -> Roll:
    return play.roll(f"initiative {me.name}", dice, f"Initiative for {me.name}", me.name, quiet=True)


def roll_tiebreak(play: Play, me: BaseFighter) -> None:
    me.set_turn(tiebreak=play.roll(f"tie {me.name}", D100, f"Tie-break for {me.name}", quiet=True).total)


def start_or_end(state: State, everyone: Iterable[BaseFighter], *, begun: bool) -> Request:
    """What comes next when it is nobody's turn: initiative, or the end of the round.

    Once the fight is decided, rounds pass without initiative unless someone has other things to do.
    """
    if begun:
        return requests.END_ROUND
    standing = {me.name: me for me in everyone if me.conscious}
    decided = fight_end.decided(state, standing.__contains__)
    needed = any(me.busy_without_foes for me in standing.values()) if decided else standing
    return requests.INITIATIVE if needed else requests.END_ROUND


def report_pass(play: Play, name: str, action: str) -> None:
    play.title = f"{play.name(name)} {'stays put' if action == 'move' else 'passes'}"
    play.facts.actor = name


def upkeep(play: Play, me: BaseFighter, effort: int) -> set[TimerKind]:
    """Count down durations, bleed and tire. Haste doubles the last two. Returns the timers that ran out."""
    before, was_conscious = me.health, me.conscious
    if not (before.timers or before.injuries or effort):
        return set()
    rate = 2 if me.hasted else 1
    bled = 0 if before.dead else rate * sum(injury.bleed for injury in before.injuries if not injury.fresh)
    health, expired = count_down(before)
    ended = {timer.kind for timer in expired}
    health = replace(
        health,
        taken=health.taken + bled,
        fatigue=health.fatigue + rate * effort,
        dead=health.dead or not ended.isdisjoint(FATAL),
    )
    if health == before:
        return ended
    me.health = health
    if play.narrated and (news := dict.fromkeys(_upkeep_notes(me, bled, expired))):
        play.say("effect", f"{play.name(me.name)}: {', '.join(news)}")
    if not before.dead:
        harm.check_condition(play, me, was_conscious)
    return ended


def _upkeep_notes(me: BaseFighter, bled: int, expired: tuple[Timer, ...]) -> Iterator[str]:
    """What it has bled, what has worn off, and how long it has left to live."""
    health = me.health
    if bled:
        yield f"bleeds {bled}, {me.sheet.hits - health.taken} hits left"
    if health.dead:
        return
    if health.bleed > bled:
        yield f"bleeds {health.bleed} from next round"
    for timer in expired:
        if timer.kind == "effect":
            yield f"{timer.label} ends"
        elif not health.of(timer.kind):
            yield f"{timer.kind} ends"
    if health.dies_in:
        yield f"{plural(health.dies_in, 'round')} to live"


def close_round(play: Play) -> None:
    number = scene(play.state).round
    passing.pass_rounds(play, 1, f"round {number}")
    supplies.gather_after_fight(play)
    play.state.update(SCENE, "", round=number + 1)
    hooks.after_the_round(play)
    fight_end.report_defeat(play)
    play.title, play.outcome = f"End of round {number}", ", ".join(play.facts.fates())
