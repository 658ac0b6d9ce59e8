"""Playing out bleeding, dying and other counts of rounds when hours are about to pass."""

import math
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from rmwidgets._core import requests
from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play
from rmwidgets._maps.scene import SCENE
from rmwidgets._systems.rolemaster.fighter import BaseFighter, those_in_time, view_of
from rmwidgets._systems.rolemaster.health import HEALTH, LIFEKEEPING, SOUL_GONE, Health, mended
from rmwidgets._systems.shared import clock
from rmwidgets._systems.shared.effects import passing
from rmwidgets._systems.shared.effects.ongoing import ONGOING

MAX_ROUNDS = 2000
_EXACT_ROUNDS = 30
"""This many rounds are played one by one, so that stuns run off in order. Later ones are skipped over."""


def _everyone(play: Play) -> list[BaseFighter]:
    return those_in_time(play.state, view_of(play))


def _rounds_until_soul_leaves(health: Health) -> float:
    """This is infinite if the soul has left already, or if lifekeeping holds it for good."""
    kept = health.effect(LIFEKEEPING)
    if not health.rounds("soul") or (kept and kept.rounds is None):
        return math.inf
    return health.rounds("soul") + ((kept and kept.rounds) or 0)


def in_peril(health: Health) -> bool:
    """Whether it is bleeding or dying, or is dead and its soul is leaving."""
    if health.dead:
        return bool(health.rounds("soul")) and not health.effect(LIFEKEEPING)
    return bool(health.bleed or health.dies_in)


def _dangers(me: BaseFighter, rounds: int) -> Iterator[str]:
    health = me.health
    if health.dead:
        if in_peril(health) or _rounds_until_soul_leaves(health) <= rounds:
            yield f"{me.name}'s soul leaves in {plural(int(_rounds_until_soul_leaves(health)), 'round')}"
        return
    if health.bleed:
        yield f"{me.name} is bleeding {health.bleed} a round"
    if health.dies_in:
        yield f"{me.name} dies in {plural(health.dies_in, 'round')}"
    yield from passing.perils(me.state, me.name)


def may_go_on(
    play: Play, names: Sequence[str], seconds: int, *, anyway: bool, more: Iterable[str] = ()
) -> bool:
    """Whether time may pass. If that would kill one of the party or of `names`, the GM is asked first.

    A cell cannot ask, so it stops unless `anyway` is given. `more` are further dangers, in words.
    """
    ours = [me for me in _everyone(play) if me.name in names or me.member.ours]
    rounds = seconds // play.rules.campaign.round_seconds
    perils = [*(peril for me in ours for peril in _dangers(me, rounds)), *more]
    return clock.may_pass(play, perils, anyway=anyway)


def run_rounds(play: Play, seconds: int, watched: Sequence[str] = ()) -> tuple[int, list[str]]:
    """End rounds for as long as anything changes, and report only how each combatant ends up.

    It stops as soon as one of those `watched` is in danger. Returns the seconds passed, and the dangers.
    """
    rounds = seconds // play.rules.campaign.round_seconds
    with play.aside("meanwhile ") as side:
        passed, died, dangers = _end_rounds(side, rounds, watched)
    # A hidden foe's fate would make the whole card a secret.
    for me in _everyone(side):
        if not play.state[ROSTER, me.name].hidden:
            _report(play, play.state[HEALTH, me.name], me, died.get(me.name))
    # The clock counts these rounds, so the encounter does not.
    play.state.apply(change for change in side.state.changes() if change.part != SCENE.name)
    return (passed * play.rules.campaign.round_seconds if dangers else seconds), dangers


def _end_rounds(play: Play, rounds: int, watched: Sequence[str]) -> tuple[int, dict[str, int], list[str]]:
    """Returns the rounds that passed, who died after how many, and any danger that cut them short."""
    everyone, passed, played = _everyone(play), 0, 0
    died: dict[str, int] = {}
    seconds = play.rules.campaign.round_seconds
    safe = [me for me in everyone if me.name in watched and not in_peril(me.health)]
    dangers: list[str] = []
    while passed < rounds and not dangers:
        if played >= 2 and not any(_still_changing(me.health, played) for me in everyone):
            # Nothing can happen until the next duration ends.
            ends = (t.rounds for me in everyone for t in me.health.timers if t.rounds and t.kind != "soul")
            quiet = min([rounds - passed, *ends, *passing.quiet_rounds(play.state, seconds)])
            for me in everyone:
                me.health = _shorten_timers(me.health, quiet)
            living = [me for me in everyone if not me.health.dead]
            passing.pass_rounds(play, quiet, f"after {passed}")
            passed += quiet
            died |= {me.name: passed for me in living if me.health.dead}
            continue
        if played == MAX_ROUNDS:
            lingering = next(me.name for me in everyone if in_peril(me.health))
            raise RulesError(f"{lingering} would still be bleeding or dying after {MAX_ROUNDS} rounds.")
        living = [me for me in everyone if not me.health.dead]
        bleeding = [(me, me.health.taken) for me in living if me.health.bleed and me.ongoing]
        play.also(requests.END_ROUND)
        for me, taken in bleeding if played >= _EXACT_ROUNDS else ():
            # One who heals as fast as it bleeds would go on so for ever. In time its wounds close.
            if me.health.taken <= taken:
                me.health = mended(me.health, bleed=me.health.bleed, penalty=0)
        passed, played = passed + 1, played + 1
        died |= {me.name: passed for me in living if me.health.dead}
        dangers = [peril for me in safe if in_peril(me.health) for peril in _dangers(me, 0)]
    return passed, died, dangers


def _still_changing(health: Health, played: int) -> bool:
    return in_peril(health) or (played < _EXACT_ROUNDS and any(timer.rounds for timer in health.timers))


def _shorten_timers(health: Health, rounds: int) -> Health:
    timers = (
        timer
        if timer.rounds is None or timer.kind == "soul"
        else replace(timer, rounds=timer.rounds - rounds)
        for timer in health.timers
    )
    return replace(health, timers=tuple(t for t in timers if t.rounds is None or t.rounds > 0))


def _report(play: Play, before: Health, me: BaseFighter, died: int | None) -> None:
    health, news, effects = me.health, [], play.state[ONGOING, me.name]
    if health.taken > before.taken:
        news.append(f"{'takes' if effects else 'bleeds'} {health.taken - before.taken}")
    elif health.taken < before.taken:
        news.append(f"heals {before.taken - health.taken}")
    if died:
        news.append(f"dies after {plural(died, 'round')}")
        play.facts.dead.append(me.name)
    if health.effect(SOUL_GONE) and not before.effect(SOUL_GONE):
        news.append("the soul departs")
    if not health.dead:
        news += [f"{timer.label} ends" for timer in before.of("effect") if not health.effect(timer.label)]
        news += passing.changes(effects, me.ongoing)
    if news:
        play.say("effect", f"{play.name(me.name)}: {', '.join(news)}")
