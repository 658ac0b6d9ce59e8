"""An RMSS combatant at a glance, and as numbers."""

from collections.abc import Iterator
from typing import Any

from rmwidgets._core.forms import Badge, Status
from rmwidgets._core.scene import scene
from rmwidgets._core.state import State
from rmwidgets._systems.rmss import orders, switches
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster.health import Kind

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
        plan=(orders.summary(me) or turn.foe) * conscious,
        target=target if conscious and me.standing(target) else "",
        badges=tuple(badges(me)),
        attention=orders.attention(me),
        size={"normal": 1, "large": 2, "super-large": 3}[sheet.size],
    )


def _span(first: int, rounds: int | None) -> str:
    """The rounds that something covers, as in " R3-4"."""
    return "" if rounds is None else f" R{first}" if rounds == 1 else f" R{first}-{first + rounds - 1}"


def badges(me: Fighter) -> Iterator[Badge]:
    health, now, turn = me.health, scene(me.state).round, me.turn
    if health.dead:
        soul = health.rounds("soul")
        yield Badge(f"dead, soul leaves R{now + soul - 1}" if soul else "dead", "✝", "harm")
        return
    if not me.conscious:
        yield Badge("unconscious", "z", "harm")
    ends = [
        now + timer.waits + (timer.rounds or 0) - 1 for timer in (*health.of("dies"), *health.of("dying"))
    ]
    if ends:
        yield Badge(f"dies R{min(ends)}", "✝", "harm")
    clear = now
    for kind, mark in _DAZES.items():
        if rounds := health.rounds(kind):
            first = now + (not health.running(kind))
            if kind == "must parry" and (first > now or me.stunned or me.cannot_parry):
                first = max(first, clear)
            clear = max(clear, first + rounds)
            yield Badge(kind + _span(first, rounds), mark, "daze")
    if health.bleed:
        yield Badge(f"bleed {health.bleed}", "♦", "harm")
    if health.lasting_penalty:
        yield Badge(str(health.lasting_penalty), "↓", "harm")
    for timer in health.timers:
        if timer.kind in ("penalty", "bonus"):
            span = _span(now + timer.waits, timer.rounds)
            yield Badge(f"{timer.value:+}{span}", *(("↑", "boon") if timer.value > 0 else ("↓", "daze")))
        elif timer.kind == "effect" and timer.label != "out":
            yield Badge(timer.label + _span(now, timer.rounds and timer.rounds + timer.waits), "•")
    if turn.held:
        yield Badge("waiting", "…")
    if turn.prepared:
        yield Badge(f"prepared {turn.prepared}", "•", "boon")
    if turn.allowed < 100:
        yield Badge(f"{turn.allowed}% activity", "•", "daze")
    for task in turn.tasks:
        yield Badge(f"{'reload' if task.what.startswith('reload ') else task.what} {task.owed}%", "")


def numbers(state: State, name: str) -> dict[str, Any]:
    me = Fighter(state, name)
    sheet, health = me.sheet, me.health
    deaths = [timer.rounds or 0 for timer in (*health.of("dies"), *health.of("dying"))]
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
        "dies_in": min(deaths, default=None),
        "conscious": me.conscious,
        "alive": not health.dead,
        "initiative": me.turn.initiative,
        "activity": me.turn.used,
        "pp_spent": health.pp_spent,
        "exhaustion_spent": health.fatigue / 60 if switches.EXHAUSTION.on(state) else 0.0,
        "effects": tuple(timer.label for timer in health.of("effect")),
    }
