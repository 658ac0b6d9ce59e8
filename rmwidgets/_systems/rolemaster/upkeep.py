"""What the end of a round does to a combatant."""

from collections.abc import Iterator

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.steps import Play
from rmwidgets._maps.scene import SCENE, scene
from rmwidgets._systems.rolemaster import harm
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.health import FATAL, Timer, TimerKind, a_round_later
from rmwidgets._systems.shared import fight_end


def wear(play: Play, me: BaseFighter, effort: int) -> set[TimerKind]:
    """Durations, bleeding and fatigue. Haste doubles the last two. Returns what ran out."""
    before, was_conscious = me.health, me.conscious
    if not (before.timers or before.injuries or effort):
        return set()
    rate = 2 if me.hasted else 1
    bled = 0 if before.dead else rate * sum(injury.bleed for injury in before.injuries if not injury.fresh)
    health, expired = a_round_later(before)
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
    if play.told and (news := dict.fromkeys(_news(me, bled, expired))):
        play.say("effect", f"{play.name(me.name)}: {', '.join(news)}")
    if not before.dead:
        harm.take_stock(play, me, was_conscious)
    return ended


def _news(me: BaseFighter, bled: int, expired: tuple[Timer, ...]) -> Iterator[str]:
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
    play.state.update(SCENE, "", round=number + 1)
    fight_end.tell_of_defeat(play)
    play.title, play.outcome = f"End of round {number}", ", ".join(play.facts.fates())
