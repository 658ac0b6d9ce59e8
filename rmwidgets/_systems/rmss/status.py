"""An RMSS combatant at a glance, and as numbers."""

from collections.abc import Iterator
from typing import Any

from rmwidgets._core.forms import Badge, Status
from rmwidgets._core.scene import scene
from rmwidgets._core.state import State
from rmwidgets._systems.rmss import orders, switches
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.turn import RELOAD
from rmwidgets._systems.rolemaster.health import FATAL, Kind, Timer

_TOKEN_SIZE = {"normal": 1, "large": 2, "super-large": 3}
_DAZES: dict[Kind, str] = {"stun": "✶", "no parry": "⊗", "must parry": "⊘", "no attack": "⊖"}


def status(state: State, name: str) -> Status:
    me = Fighter(state, name)
    sheet, turn = me.sheet, me.turn
    conscious = me.conscious
    target = me.orders.target or turn.foe
    return Status(
        health=sheet.hits - me.health.taken,
        full_health=sheet.hits,
        conscious=conscious,
        alive=not me.health.dead,
        order="" if turn.initiative is None else str(turn.initiative),
        plan=(orders.summary(me) or turn.foe) if conscious else "",
        target=target if conscious and me.standing(target) else "",
        badges=tuple(badges(me)),
        attention=orders.attention(me),
        size=_TOKEN_SIZE[sheet.size],
    )


def _span(first: int, rounds: int | None) -> str:
    """The rounds that something covers, as in " R3-4"."""
    if rounds is None:
        return ""
    return f" R{first}" if rounds == 1 else f" R{first}-{first + rounds - 1}"


def _start(timer: Timer, now: int) -> int:
    return now + 1 if timer.waits else now


def _end(timer: Timer, now: int) -> int:
    return _start(timer, now) + (timer.rounds or 0) - 1


def badges(me: Fighter) -> Iterator[Badge]:
    health, now = me.health, scene(me.state).round
    if health.dead:
        soul = health.of("soul")
        yield Badge(f"dead, soul leaves R{_end(soul[0], now)}" if soul else "dead", "✝", "harm")
        return
    if not me.conscious:
        yield Badge("unconscious", "z", "harm")
    if ends := [_end(timer, now) for timer in health.timers if timer.kind in FATAL]:
        yield Badge(f"dies R{min(ends)}", "✝", "harm")
    yield from _daze_badges(me, now)
    if health.bleed:
        yield Badge(f"bleed {health.bleed}", "♦", "harm")
    if health.lasting_penalty:
        yield Badge(str(health.lasting_penalty), "↓", "harm")
    for timer in health.timers:
        if timer.kind in ("penalty", "bonus"):
            text = f"{timer.value:+}{_span(_start(timer, now), timer.rounds)}"
            yield Badge(text, "↑", "boon") if timer.value > 0 else Badge(text, "↓", "daze")
        elif timer.kind == "effect" and timer.label != "out":
            # Any effect but haste is in force at once, even if this round is not counted against it.
            first = _start(timer, now) if timer.label == "haste" else now
            covered = None if timer.rounds is None else _end(timer, now) - first + 1
            yield Badge(timer.label + _span(first, covered), "•")
    yield from _turn_badges(me)


def _daze_badges(me: Fighter, now: int) -> Iterator[Badge]:
    """Must parry waits for stun and no parry to run off."""
    health, clear = me.health, now
    for kind, mark in _DAZES.items():
        if rounds := health.rounds(kind):
            first = now if health.running(kind) else now + 1
            if kind == "must parry" and not me.must_parry:
                first = max(first, clear)
            clear = max(clear, first + rounds)
            yield Badge(kind + _span(first, rounds), mark, "daze")


def _turn_badges(me: Fighter) -> Iterator[Badge]:
    turn = me.turn
    if turn.held:
        yield Badge("waiting", "…")
    if turn.prepared:
        yield Badge(f"prepared {turn.prepared}", "•", "boon")
    if turn.allowed < 100:
        yield Badge(f"{turn.allowed}% activity", "•", "daze")
    for task in turn.tasks:
        yield Badge(f"{RELOAD if task.loads else task.what} {task.owed}%", "")


def numbers(state: State, name: str) -> dict[str, Any]:
    me = Fighter(state, name)
    sheet, health = me.sheet, me.health
    return {
        "level": sheet.level,
        "hits": sheet.hits,
        "hits_taken": health.taken,
        "at": sheet.at,
        "db": sheet.db,
        "stun": health.rounds("stun"),
        "no_parry": health.rounds("no parry"),
        "must_parry": health.rounds("must parry"),
        "bleed": health.bleed,
        "penalty": health.lasting_penalty + sum(timer.value for timer in health.of("penalty")),
        "dies_in": health.dies_in,
        "conscious": me.conscious,
        "alive": not health.dead,
        "initiative": me.turn.initiative,
        "activity": me.turn.used,
        "pp_spent": health.pp_spent,
        "exhaustion_spent": health.fatigue / 60 if switches.EXHAUSTION.on(state) else 0.0,
        "effects": tuple(timer.label for timer in health.of("effect")),
    }
